//! [`Strategy`]: reading a write, whatever its verb.

use std::sync::Arc;
use std::{fmt, mem};

use super::lifecycle::meta_mut;
use super::options::{WriteOptions, check_delete, manager_or};
use super::{Effect, Outcome, namespace_of};
use crate::codec::{CodecFactory, Decoder, Endpoint, Negotiated};
use crate::meta::{DeleteOptions, PatchOptions, Status};
use crate::patch::{FieldManager, PatchRequest};
use crate::rest::{Mapping, Request, Verb};
use crate::validation::{NameFormat, Rejection};
use crate::{Error, ErrorKind, Kind, Limits, Result};

const STATUS: &str = "status";

/// How one version of a resource is written, by the rules that kube-apiserver has for custom
/// resources. `T` is the type that the server works with: the version's own, or its hub.
///
/// ```
/// use apimachinery::rest::{Mapping, Request};
/// use apimachinery::server::{Effect, Strategy};
/// use apimachinery::{Object, Reflect, codec::CodecFactory, meta::ObjectMeta, scheme::Scheme};
///
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1", plural = "ovens", cluster)]
/// struct Oven {
///     metadata: ObjectMeta,
///     degrees: i32,
/// }
///
/// let codecs = CodecFactory::new(Scheme::builder().resource::<Oven>().build()?);
/// let ovens = Strategy::<Oven>::new(&codecs, Mapping::of::<Oven>())?;
///
/// let request = Request::parse("POST", "/apis/example.com/v1/ovens")?;
/// let outcome = ovens.write(&request, |_| None, br#"{"metadata": {"generateName": "left-"}}"#, None)?;
/// assert_eq!((outcome.effect, outcome.code), (Effect::Create, 201));
/// assert!(outcome.object.metadata.name.starts_with("left-") && outcome.object.metadata.generation == 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Strategy<T> {
    pub(super) codecs: CodecFactory,
    pub(super) mapping: Mapping,
    pub(super) name_format: NameFormat,
    /// Exchanges the status of two objects, if it is a subresource.
    pub(super) swap_status: Option<Arc<Swap<T>>>,
    fields: FieldManager,
    status_fields: FieldManager,
    limits: Limits,
}

type Swap<T> = dyn Fn(&mut T, &mut T) + Send + Sync;

/// The parts of a write.
struct Write<'a, T> {
    request: &'a Request,
    content_type: &'a str,
    user_agent: &'a str,
    body: &'a [u8],
    stored: Option<&'a T>,
}

impl<T: Kind> Strategy<T> {
    /// For the version and the resource of `mapping`, whose kind is `T` or converts to it.
    pub fn new(codecs: &CodecFactory, mapping: Mapping) -> Result<Self> {
        let (scheme, gvk) = (codecs.scheme(), mapping.gvk());
        let fields = FieldManager::new(scheme, gvk)?;
        if !scheme.gvks_of::<T>().contains(gvk) && !scheme.converts(gvk, std::any::TypeId::of::<T>()) {
            let message = format!("`{gvk}` does not convert to {}", std::any::type_name::<T>());
            return Err(Error::new(ErrorKind::Registration, message));
        }
        meta_mut(&mut T::zero())?;
        // A write to the status puts back every other field, so it must claim none of them.
        let mut status_fields = fields.clone().subresource(STATUS).reset_field(["metadata"]).reset_field(["spec"]);
        for name in fields.top_level_fields().filter(|name| *name != STATUS) {
            status_fields = status_fields.reset_field([name]);
        }
        Ok(Self {
            codecs: codecs.clone(),
            mapping,
            name_format: NameFormat::DnsSubdomain,
            swap_status: None,
            status_fields,
            fields,
            limits: Limits::for_server(),
        })
    }

    /// Makes `status` a subresource: it is written there alone, and nothing else is.
    pub fn status<S: 'static>(self, status: fn(&mut T) -> &mut S) -> Self {
        let swap = move |a: &mut T, b: &mut T| mem::swap(status(a), status(b));
        let (mapping, fields) = (self.mapping.with_status(), self.fields.reset_field([STATUS]));
        Self { mapping, fields, swap_status: Some(Arc::new(swap)), ..self }
    }

    /// Sets what a name must be, instead of a DNS subdomain.
    pub fn name_format(self, name_format: NameFormat) -> Self {
        Self { name_format, ..self }
    }

    /// Replaces [`Limits::for_server`], by which a body may have 3 MiB.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The resource, for discovery.
    pub fn mapping(&self) -> &Mapping {
        &self.mapping
    }

    /// How to answer `request`: in this version, and in the format and the view that it asks for.
    /// `header` looks up a header by its name in lower case.
    pub fn negotiate<'a>(&self, request: &Request, header: impl Fn(&str) -> Option<&'a str>) -> Result<Negotiated> {
        let [accept, user_agent] = ["accept", "user-agent"].map(|name| header(name).unwrap_or_default());
        let negotiated = match request.verb() {
            Some(Verb::Watch) => self.endpoint().negotiate_watch(accept)?,
            _ => self.endpoint().negotiate(accept)?,
        };
        Ok(negotiated
            .to_version(self.mapping.gvk().group_version())
            .pretty_for(request.query().get("pretty"), user_agent)
            .table_options(request.options()?))
    }

    /// Whether the URL of `request` is one of this resource's, in this version.
    pub fn serves(&self, request: &Request) -> bool {
        let is_in_scope = match request.verb() {
            _ if namespace_of(request).is_some() => self.mapping.is_namespaced(),
            Some(Verb::List | Verb::Watch) => true,
            _ => request.name().is_none() || !self.mapping.is_namespaced(),
        };
        let has_subresource = request.subresource().is_none_or(|name| name == STATUS && self.swap_status.is_some());
        request.gvr() == Some(self.mapping.gvr()) && is_in_scope && has_subresource && request.subpath().is_none()
    }

    /// Carries out a create, an update, a patch or a delete on `stored`, the object that `request`
    /// names, if there is one. `header` looks up a header by its name in lower case. A verb that the
    /// mapping lacks is a 405.
    ///
    /// The body is decoded, defaulted and converted, its fields get their managers, the server's
    /// part of the metadata is filled in, and the scheme's validation runs.
    pub fn write<'a>(
        &self,
        request: &'a Request,
        header: impl Fn(&str) -> Option<&'a str>,
        body: &'a [u8],
        stored: Option<&'a T>,
    ) -> Result<Outcome<T>, Rejection> {
        let [content_type, user_agent] = ["content-type", "user-agent"].map(|name| header(name).unwrap_or_default());
        let write = Write { request, content_type, user_agent, body, stored };
        let is_offered = |verb: &Verb| request.subresource().is_some() || self.mapping.supports(verb.as_str());
        let mut outcome = match (request.verb().filter(is_offered), request.name(), request.subresource()) {
            _ if !self.serves(request) => Err(Status::not_served().into()),
            (Some(_), ..) if body.len() > self.limits.max_document_bytes => {
                Err(Status::request_too_large(format_args!("limit is {}", self.limits.max_document_bytes)).into())
            }
            (Some(Verb::Create), None, _) if !self.lacks_namespace(request) => self.post(&write),
            (Some(Verb::Update), Some(_), _) => self.put(&write),
            (Some(Verb::Patch), Some(_), _) => self.patch(&write),
            (Some(Verb::Delete), Some(_), None) => self.delete(&write),
            _ => {
                let action = request.verb().map(Verb::as_str).unwrap_or(request.method());
                Err(Status::method_not_supported(&self.mapping.gvr().group_resource(), action).into())
            }
        }?;
        if request.query().get("dryRun").is_some() {
            outcome.effect = outcome.effect.in_dry_run();
        }
        Ok(outcome)
    }

    fn endpoint(&self) -> Endpoint {
        self.codecs.endpoint_for(self.mapping.gvk())
    }

    fn lacks_namespace(&self, request: &Request) -> bool {
        self.mapping.is_namespaced() && request.namespace().is_none()
    }

    fn post(&self, write: &Write<'_, T>) -> Result<Outcome<T>, Rejection> {
        let options = WriteOptions::read(write.request, "CreateOptions", write.user_agent)?;
        let (mut object, mut findings) = self.decode(write, &options)?;
        findings.extend(self.fields.update_or_warn(None, &mut object, &options.manager));
        Ok(Outcome { findings, ..self.create(object)? })
    }

    fn put(&self, write: &Write<'_, T>) -> Result<Outcome<T>, Rejection> {
        let options = WriteOptions::read(write.request, "UpdateOptions", write.user_agent)?;
        let (mut object, mut findings) = self.decode(write, &options)?;
        let old = self.require(write)?;
        findings.extend(self.fields_for(write).update_or_warn(Some(old), &mut object, &options.manager));
        Ok(Outcome { findings, ..self.update(object, old, write.request.subresource().is_some())? })
    }

    fn patch(&self, write: &Write<'_, T>) -> Result<Outcome<T>, Rejection> {
        let mut options: PatchOptions = write.request.options()?;
        let is_apply = PatchRequest::new(write.content_type, &options)?.patch_type().is_apply();
        options.field_manager = manager_or(options.field_manager, write.user_agent);
        let patch = PatchRequest::new(write.content_type, &options)?.limits(self.limits);

        let creates = is_apply && write.stored.is_none() && write.request.subresource().is_none();
        let mut object = if creates { T::zero() } else { self.require(write)?.clone() };
        let findings = patch.apply(write.body, &mut object, self.fields_for(write))?;
        self.place(&mut object, write.request)?;
        let outcome = match write.stored {
            Some(old) => self.update_by_patch(object, old, write.request.subresource().is_some()),
            None => self.create_by_apply(object),
        };
        Ok(Outcome { findings, ..outcome? })
    }

    fn delete(&self, write: &Write<'_, T>) -> Result<Outcome<T>, Rejection> {
        let options: DeleteOptions = match write.body {
            [] => write.request.options()?,
            body => self.decoder(write)?.decode_as::<DeleteOptions>(body)?.into_object(),
        };
        check_delete(&options)?;
        let outcome = self.remove(self.require(write)?, &options)?;
        Ok(if options.dry_run.is_empty() { outcome } else { Outcome { effect: Effect::None, ..outcome } })
    }

    fn decode(&self, write: &Write<'_, T>, options: &WriteOptions) -> Result<(T, Vec<Error>), Rejection> {
        let gvk = self.mapping.gvk();
        let decoder = self.decoder(write)?.default_gvk(gvk.clone());
        let decoder = decoder.field_validation(options.field_validation).drop_unknown(true).versioning();
        let decoded = decoder.decode_as::<T>(write.body).map_err(|error| match error.kind() {
            // It is the body that does not convert.
            ErrorKind::Conversion => Status::bad_request(error).into(),
            _ => Rejection::from(error),
        })?;
        if decoded.gvk() != gvk {
            let (sent, expected) = (decoded.gvk().api_version(), gvk.api_version());
            let problem =
                format!("the API version in the data ({sent}) does not match the expected API version ({expected})");
            return Err(Status::bad_request(problem).into());
        }
        let (findings, mut object) = (decoded.findings().to_vec(), decoded.into_object());
        self.place(&mut object, write.request)?;
        Ok((object, findings))
    }

    fn decoder(&self, write: &Write<'_, T>) -> Result<Decoder> {
        Ok(self.endpoint().decoder(write.content_type)?.limits(self.limits))
    }

    fn require<'a>(&self, write: &Write<'a, T>) -> Result<&'a T, Rejection> {
        let name = write.request.name().unwrap_or_default();
        write.stored.ok_or_else(|| Status::not_found(&self.mapping.gvr().group_resource(), name).into())
    }

    fn fields_for(&self, write: &Write<'_, T>) -> &FieldManager {
        if write.request.subresource().is_some() { &self.status_fields } else { &self.fields }
    }
}

impl<T> fmt::Debug for Strategy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("mapping", &self.mapping).finish_non_exhaustive()
    }
}
