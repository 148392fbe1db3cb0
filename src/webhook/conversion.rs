//! [`ConversionWebhook`]: answering a `ConversionReview` from a scheme.

use super::review::CONVERSION;
use super::{MAX_OBJECT_BYTES, absent, ambiguous, metadata};
use crate::base::error::Subject;
use crate::base::limits::exceeded;
use crate::codec::{CodecFactory, Decoder, Format};
use crate::meta::{RawExtension, Status, StatusCause, StatusReason};
use crate::reflect::Shape;
use crate::reflect::partial::{Converted, Partial};
use crate::scheme::{Scheme, check_kept};
use crate::validation::quote;
use crate::{
    Error, ErrorKind, GroupVersion, GroupVersionKind, Limits, Metadata, Object, Reflect, Result, Segment, Str,
    Unstructured, Value,
};

#[derive(Reflect)]
struct Request {
    uid: Str,
    #[api(rename = "desiredAPIVersion")]
    desired_api_version: Str,
    objects: Vec<RawExtension>,
}

#[derive(Reflect)]
struct Response {
    uid: Str,
    #[api(nullable)]
    converted_objects: Vec<RawExtension>,
    result: Status,
}

/// Answers kube-apiserver's `ConversionReview`s with the conversions of a scheme. It is cheap to
/// clone and to share.
///
/// ```
/// use apimachinery::{meta::Status, scheme::Scheme, webhook::ConversionWebhook};
///
/// let webhook = ConversionWebhook::new(Scheme::default());
/// let answer = webhook.handle(
///     br#"{"kind": "ConversionReview", "apiVersion": "apiextensions.k8s.io/v1",
///          "request": {"uid": "7", "desiredAPIVersion": "restaurant.example.com/v1", "objects": []}}"#,
/// )?;
/// assert!(answer.ends_with(br#""status":"Success"}}}"#));
/// assert_eq!(Status::from(webhook.handle(b"hello").unwrap_err()).code, 400);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ConversionWebhook {
    scheme: Scheme,
    decoder: Decoder,
    limits: Limits,
    drop_unknown: bool,
}

impl ConversionWebhook {
    /// The largest review that is taken by default: 256 MiB, as for any list, since a review may hold a
    /// whole page of one. Have the HTTP stack read no more than this.
    pub const MAX_BODY_BYTES: usize = Limits::DEFAULT.max_document_bytes;

    /// A webhook for every kind that `scheme` converts.
    pub fn new(scheme: Scheme) -> Self {
        let decoder = CodecFactory::new(scheme.clone()).decoder().format(Format::Json);
        let limits = Limits::DEFAULT.max_frame_bytes(MAX_OBJECT_BYTES);
        Self { scheme, decoder, limits, drop_unknown: false }.limits(limits)
    }

    /// Replaces the default limits, for a review and for each object in it. `max_document_bytes` bounds
    /// the review, and `max_frame_bytes` each object, by default to 20 MiB. `max_findings` does not
    /// apply, since each unknown field is followed up.
    pub fn limits(self, limits: Limits) -> Self {
        Self { decoder: self.decoder.limits(limits.max_findings(usize::MAX)), limits, ..self }
    }

    /// Lets a conversion lose fields that the Rust types do not declare. By default that fails the
    /// review, since it means that the CRD is ahead of the webhook and stored data is at stake.
    pub fn drop_unknown(mut self, drop: bool) -> Self {
        self.drop_unknown = drop;
        self
    }

    /// The JSON to send back with HTTP status 200, also when an object fails to convert.
    ///
    /// An error means that `body` is no review; answer with [its `Status`](Status::from).
    pub fn handle(&self, body: &[u8]) -> Result<Vec<u8>> {
        let (version, request) = CONVERSION.open(body, &self.limits, |request: &Request| &request.uid)?;
        let (converted_objects, result) = match self.convert_all(request.objects, &request.desired_api_version) {
            Ok(objects) => (objects, Status::success()),
            Err(status) => (Vec::new(), *status),
        };
        CONVERSION.seal(version, Response { uid: request.uid, converted_objects, result })
    }

    fn convert_all(&self, objects: Vec<RawExtension>, desired: &str) -> Result<Vec<RawExtension>, Box<Status>> {
        let is_served = |version: &GroupVersion| !version.version().is_empty() && !version.with_kind("").is_internal();
        let Some(version) = desired.parse().ok().filter(is_served) else {
            return Err(Box::new(Status::bad_request(
                "desiredAPIVersion must name a served version, as group/version",
            )));
        };
        let convert = |(index, raw): (usize, RawExtension)| {
            let original = self.parse(&raw).map_err(|error| error_status(index, &Unstructured::default(), &error))?;
            if original.api_version() == desired {
                return Ok(raw);
            }
            self.convert(&raw, &original, &version).map_err(|error| error_status(index, &original, &error))
        };
        objects.into_iter().enumerate().map(convert).collect()
    }

    /// Objects are decoded one at a time, so the limit on each is what bounds the memory.
    fn parse(&self, raw: &RawExtension) -> Result<Unstructured> {
        let limit = self.limits.max_frame_bytes;
        if raw.as_bytes().len() > limit {
            return Err(exceeded("the object is too large", "max_frame_bytes", limit).about(Subject::Size));
        }
        raw.parse_within::<Value>(&self.limits)?.try_into()
    }

    /// Converts any object, also one that the server has merged or pruned halfway for an apply.
    fn convert(&self, raw: &RawExtension, original: &Unstructured, version: &GroupVersion) -> Result<RawExtension> {
        ambiguous::refuse_marked(original)?;
        let shape_of = |gvk: GroupVersionKind| self.scheme.registry().require(&gvk).ok().map(|info| (info.shape)());
        // Without the two types there is no conversion either, and trying it gives the reason.
        let source = original.gvk().and_then(shape_of).unwrap_or(Shape::Value);
        let target = shape_of(version.with_kind(original.kind())).unwrap_or(Shape::Value);
        let content = Value::from(original.clone());
        let mut converted = match Partial::of(&content, source) {
            None => Converted { object: self.convert_whole(raw, original, version)?.into(), is_ambiguous: false },
            Some(partial) => partial.convert(target, &|whole| {
                let whole = Unstructured::try_from(whole)?;
                self.convert_whole(&RawExtension::new(&whole)?, &whole, version).map(Value::from)
            })?,
        };
        absent::keep_absent(&content, &mut converted.object, [source, target]);
        let mut object = Unstructured::try_from(converted.object)?;
        if converted.is_ambiguous {
            ambiguous::mark(&mut object);
        }
        RawExtension::new(&object)
    }

    fn convert_whole(
        &self,
        raw: &RawExtension,
        original: &Unstructured,
        version: &GroupVersion,
    ) -> Result<Unstructured> {
        let decoded = self.decoder.decode(raw.as_bytes())?;
        let source = decoded.gvk().group_version();
        let mut unknown = Vec::new();
        for finding in decoded.findings() {
            match (finding.kind(), finding.path().segments()) {
                // Metadata is taken from the original.
                (_, [Segment::Field(first), ..]) if first == "metadata" => {}
                (ErrorKind::UnknownField, _) if self.drop_unknown => {}
                (ErrorKind::UnknownField, _) => unknown.push(finding.path().clone()),
                _ => return Err(finding.clone()),
            }
        }
        let mut converted = self.to_version(decoded.into_object(), version)?;
        if converted.kind() != original.kind() {
            let message = format!("a webhook cannot change the kind, but the scheme gives a {}", converted.kind());
            return Err(Error::new(ErrorKind::Conversion, message));
        }
        metadata::restore(original, &mut converted)?;
        if !unknown.is_empty() {
            let written = RawExtension::new(&converted)?;
            let back = self.to_version(self.decoder.decode(written.as_bytes())?.into_object(), &source)?;
            let hint = "declare it in the webhook's types, or let the webhook drop unknown fields";
            check_kept(original, &back, &unknown).map_err(|error| error.with_hint(hint))?;
        }
        Ok(converted)
    }

    fn to_version(&self, object: Box<dyn Object>, version: &GroupVersion) -> Result<Unstructured> {
        let goal = self.scheme.goal_in(&*object, Some(std::slice::from_ref(version)))?;
        let converted = self.scheme.convert_for_review(object, &goal)?;
        Unstructured::from_object_as(&*converted, Some(&version.with_kind_of(&goal.gvk)), false)
    }
}

/// kube-apiserver passes on nothing but the message, so that says everything.
fn error_status(index: usize, object: &Unstructured, error: &Error) -> Box<Status> {
    let field = format!("objects[{index}]");
    let name = match (object.namespace(), object.name()) {
        (_, "") => String::new(),
        ("", name) => format!(" {}", quote(name)),
        (namespace, name) => format!(" {}", quote(&format!("{namespace}/{name}"))),
    };
    let Status { code, reason, .. } = Status::from(error);
    let reason = if reason == StatusReason::UNKNOWN { StatusReason::INTERNAL_ERROR } else { reason };
    let status = Status::failure(code, reason, format_args!("{field}{name}: {error}"));
    let cause = StatusCause { field: field.into(), message: error.to_string().into(), ..StatusCause::default() };
    let mut status = status.with_causes([cause]);
    status.details.get_or_insert_default().name = object.name().into();
    Box::new(status)
}
