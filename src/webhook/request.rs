//! [`AdmissionRequest`]: what kube-apiserver asks an admission webhook about.

use std::any::TypeId;
use std::fmt;

use super::AdmissionResponse;
use super::review::ADMISSION;
use crate::codec::{CodecFactory, Decoder, FieldValidation, Format};
use crate::meta::{self, RawExtension, Status};
use crate::scheme::{Operation, Scheme};
use crate::validation::{FieldError, Rejection};
use crate::{Error, ErrorKind, GroupVersionKind, GroupVersionResource, Limits, Map, Object, Reflect, Result, Str};
#[cfg(feature = "patch")]
use crate::{Unstructured, Value, json};

/// Who made a request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub struct UserInfo {
    /// The user's name.
    #[api(omit_empty)]
    pub username: Str,
    /// What tells this user from an earlier one of the same name.
    #[api(omit_empty)]
    pub uid: Str,
    /// The user's groups.
    #[api(omit_empty)]
    pub groups: Vec<Str>,
    /// Whatever else the authenticator knows.
    #[api(omit_empty)]
    pub extra: Map<Vec<Str>>,
}

#[derive(Clone, Reflect)]
struct Wire {
    uid: Str,
    kind: meta::GroupVersionKind,
    resource: meta::GroupVersionResource,
    sub_resource: Str,
    request_kind: Option<meta::GroupVersionKind>,
    request_resource: Option<meta::GroupVersionResource>,
    request_sub_resource: Str,
    name: Str,
    namespace: Str,
    operation: Operation,
    user_info: UserInfo,
    object: RawExtension,
    old_object: RawExtension,
    dry_run: bool,
    options: RawExtension,
}

/// The request in an `AdmissionReview`, as an [`AdmissionWebhook`](super::AdmissionWebhook) read
/// it. Its objects are decoded when they are asked for.
#[derive(Clone)]
pub struct AdmissionRequest {
    scheme: Scheme,
    limits: Limits,
    version: &'static str,
    wire: Wire,
}

impl AdmissionRequest {
    pub(super) fn read(scheme: &Scheme, limits: Limits, body: &[u8]) -> Result<Self> {
        let (version, wire) = ADMISSION.open(body, &limits, |wire: &Wire| &wire.uid)?;
        Ok(Self { scheme: scheme.clone(), limits, version, wire })
    }

    /// What tells this call from others. It is not the object's UID.
    pub fn uid(&self) -> &str {
        &self.wire.uid
    }

    /// What the request does.
    pub fn operation(&self) -> &Operation {
        &self.wire.operation
    }

    /// The kind of the objects.
    pub fn gvk(&self) -> GroupVersionKind {
        (&self.wire.kind).into()
    }

    /// The resource, in the version that the webhook is registered for.
    pub fn gvr(&self) -> GroupVersionResource {
        (&self.wire.resource).into()
    }

    /// The subresource, such as `status`, or the empty string.
    pub fn subresource(&self) -> &str {
        &self.wire.sub_resource
    }

    /// The kind that the client sent, which the server may have converted for this webhook.
    pub fn request_gvk(&self) -> GroupVersionKind {
        self.wire.request_kind.as_ref().unwrap_or(&self.wire.kind).into()
    }

    /// The resource that the client addressed.
    pub fn request_gvr(&self) -> GroupVersionResource {
        self.wire.request_resource.as_ref().unwrap_or(&self.wire.resource).into()
    }

    /// The subresource that the client addressed, or the empty string.
    pub fn request_subresource(&self) -> &str {
        if self.wire.request_resource.is_some() { &self.wire.request_sub_resource } else { self.subresource() }
    }

    /// The object's name; empty if the server has yet to generate it.
    pub fn name(&self) -> &str {
        &self.wire.name
    }

    /// The object's namespace, or the empty string.
    pub fn namespace(&self) -> &str {
        &self.wire.namespace
    }

    /// Who made the request.
    pub fn user_info(&self) -> &UserInfo {
        &self.wire.user_info
    }

    /// Whether nothing will be stored, so that the webhook must have no side effects.
    pub fn is_dry_run(&self) -> bool {
        self.wire.dry_run
    }

    /// The object as it is to be; none on a delete.
    ///
    /// `T` is the type of its kind, which need not be registered, any type that the scheme converts
    /// that to, or [`Unstructured`](crate::Unstructured). No defaults are applied.
    pub fn object<T: Object + Reflect>(&self) -> Result<Option<T>> {
        self.decode_as(&self.wire.object).map_err(|error| error.in_member("object"))
    }

    /// The stored object, on an update or a delete. `T` is as for [`object`](Self::object).
    pub fn old_object<T: Object + Reflect>(&self) -> Result<Option<T>> {
        self.decode_as(&self.wire.old_object).map_err(|error| error.in_member("oldObject"))
    }

    /// The [`CreateOptions`](meta::CreateOptions), [`UpdateOptions`](meta::UpdateOptions) or
    /// [`DeleteOptions`](meta::DeleteOptions) that go with the operation.
    pub fn options<T: Object + Reflect>(&self) -> Result<Option<T>> {
        let options = (!self.wire.options.is_empty()).then(|| self.wire.options.parse_within(&self.limits));
        options.transpose().map_err(|error| error.in_member("options"))
    }

    /// The JSON of the object as it arrived, which is what a patch applies to.
    pub fn raw_object(&self) -> Option<&[u8]> {
        Some(self.wire.object.as_bytes()).filter(|bytes| !bytes.is_empty())
    }

    /// Allows the request with `modified` in place of its [object](Self::object).
    ///
    /// The patch holds only what differs from the object as a `T`, and applies to the object as it
    /// arrived. So fields that `T` lacks stay, and no zero value is added.
    ///
    /// ```
    /// use apimachinery::webhook::AdmissionWebhook;
    /// use apimachinery::{Metadata, Unstructured, scheme::Scheme};
    ///
    /// let request = AdmissionWebhook::new(Scheme::default()).read(
    ///     br#"{"kind": "AdmissionReview", "apiVersion": "admission.k8s.io/v1",
    ///          "request": {"uid": "7", "object": {"apiVersion": "v1", "kind": "Pod"}}}"#,
    /// )?;
    /// let mut pod: Unstructured = request.object()?.unwrap();
    /// pod.set_label("injected", "true");
    /// let answer = request.answer(request.allow_as(&pod)?)?;
    /// assert!(answer.ends_with(br#""patchType":"JSONPatch"}}"#));
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    #[cfg(feature = "patch")]
    pub fn allow_as<T: Object + Reflect>(&self, modified: &T) -> Result<AdmissionResponse> {
        let original = self.object::<T>()?.ok_or_else(|| Error::invalid("the request has no object"))?;
        let sent = json::from_slice_within(self.wire.object.as_bytes(), &self.limits)?;
        let shape = self.scheme.registry().require(&self.gvk()).map_or(T::shape(), |info| (info.shape)());
        let patch = crate::patch::Patch::rebased(
            &sent,
            &self.in_wire_version(&original)?,
            &self.in_wire_version(modified)?,
            shape,
        );
        Ok(AdmissionResponse::allow().json_patch(patch.to_vec()?))
    }

    /// The verdict of the scheme's [validation functions](crate::scheme::SchemeBuilder::validation).
    ///
    /// An update [ratchets](Scheme::validate_write), and a write to `status` is checked only there. The
    /// response has the functions' warnings.
    ///
    /// A write that sets status fields through the annotation that
    /// [carries](crate::scheme::SchemeBuilder::carry) them is denied, unless it is to a subresource.
    /// A delete or a connect is allowed. Whatever cannot be checked is denied, such as a kind that
    /// the scheme lacks.
    pub fn validate(&self) -> AdmissionResponse {
        let mut warnings = Vec::new();
        let response = match self.check(&mut warnings) {
            Ok(()) => AdmissionResponse::allow(),
            Err(rejection) => Status::from(rejection).into(),
        };
        warnings.into_iter().fold(response, AdmissionResponse::warn)
    }

    fn check(&self, warnings: &mut Vec<String>) -> Result<(), Rejection> {
        let is_update = match self.operation().as_str() {
            "CREATE" => false,
            "UPDATE" => true,
            "DELETE" | "CONNECT" => return Ok(()),
            _ => {
                return Err(Error::invalid("expected CREATE, UPDATE, DELETE or CONNECT").in_member("operation").into());
            }
        };
        let new = self.require(&self.wire.object, "object")?;
        let old = if is_update { Some(self.require(&self.wire.old_object, "oldObject")?) } else { None };
        let verdict = self.scheme.validate_write(&*new, old.as_deref(), self.subresource());
        *warnings = verdict.warnings;
        verdict.result?;
        // An object that does not convert has nothing restored.
        let sets_status = || self.scheme.carries_new_status(&*new, old.as_deref(), &self.request_gvk()) == Ok(true);
        if self.request_subresource().is_empty() && sets_status() {
            let detail = "the status fields that they carry may be changed only through the status subresource";
            let error = FieldError::forbidden("metadata.annotations", detail);
            return Err(Rejection::new(&self.gvk().group_kind(), self.name(), error.into()));
        }
        Ok(())
    }

    /// The JSON to send back with HTTP status 200: `response`, with this request's UID and in its
    /// version. It fails if the response has a patch that is no JSON list.
    pub fn answer(&self, response: AdmissionResponse) -> Result<Vec<u8>> {
        ADMISSION.seal(self.version, response.into_wire(self.uid(), &self.gvk().group_kind(), self.name())?)
    }

    #[cfg(feature = "patch")]
    fn in_wire_version<T: Object + Reflect>(&self, object: &T) -> Result<Value> {
        let kind = self.gvk();
        if self.scheme.gvks_of::<T>().contains(&kind) || !self.scheme.converts(&kind, TypeId::of::<T>()) {
            return Value::from_typed(object);
        }
        let converted = self.scheme.convert_to(object.erased_clone(), &kind.group_version())?;
        Unstructured::from_object(&*converted).map(Value::from)
    }

    fn decoder(&self) -> Decoder {
        let decoder = CodecFactory::new(self.scheme.clone()).decoder().format(Format::Json).limits(self.limits);
        decoder.field_validation(FieldValidation::Ignore).default_gvk(self.gvk())
    }

    fn require(&self, raw: &RawExtension, member: &str) -> Result<Box<dyn Object>> {
        if raw.is_empty() {
            return Err(Error::invalid(format!("the request has no {member}")));
        }
        Ok(self.decoder().decode(raw.as_bytes()).map_err(|error| error.in_member(member))?.into_object())
    }

    fn decode_as<T: Object + Reflect>(&self, raw: &RawExtension) -> Result<Option<T>> {
        if raw.is_empty() {
            return Ok(None);
        }
        let decoder = self.decoder();
        match decoder.decode_as::<T>(raw.as_bytes()) {
            Err(error)
                if error.kind() == ErrorKind::WrongKind && self.scheme.converts(&self.gvk(), TypeId::of::<T>()) =>
            {
                self.scheme.convert(decoder.decode(raw.as_bytes())?.into_object()).map(Some)
            }
            decoded => Ok(Some(decoded?.into_object())),
        }
    }
}

/// Leaves out the objects, which may be Secrets.
impl fmt::Debug for AdmissionRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AdmissionRequest")
            .field("uid", &self.uid())
            .field("operation", self.operation())
            .field("kind", &self.gvk())
            .field("namespace", &self.namespace())
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}
