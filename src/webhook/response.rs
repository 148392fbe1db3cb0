//! [`AdmissionResponse`]: a verdict, and what goes with it.

use std::fmt::{self, Display};

use crate::meta::{Status, StatusReason};
use crate::validation::FieldErrors;
use crate::{Bytes, Error, GroupKind, Map, Reflect, Result, Str, Value, json};

/// An admission webhook's verdict. A [`Status`] converts to a denial.
///
/// ```
/// use apimachinery::webhook::AdmissionResponse;
///
/// let response = AdmissionResponse::allow()
///     .warn("pineapple is deprecated")
///     .audit("crust", "defaulted")
///     .json_patch(r#"[{"op": "add", "path": "/spec/crust", "value": "thin"}]"#);
/// assert!(response.is_allowed());
/// ```
#[derive(Clone, PartialEq, Eq)]
#[must_use]
pub struct AdmissionResponse {
    verdict: Verdict,
    patch: Bytes,
    audit_annotations: Map<Str>,
    warnings: Vec<Str>,
}

/// It shows only the length of the patch, which may be for a Secret.
impl fmt::Debug for AdmissionResponse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AdmissionResponse")
            .field("verdict", &self.verdict)
            .field("patch", &format_args!("<{} bytes>", self.patch.len()))
            .field("audit_annotations", &self.audit_annotations)
            .field("warnings", &self.warnings)
            .finish()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Verdict {
    Allowed,
    Denied(Box<Status>),
    /// Becomes a status once the kind and the name are known.
    Invalid(FieldErrors),
}

#[derive(Reflect)]
pub(super) struct Wire {
    uid: Str,
    allowed: bool,
    status: Option<Status>,
    #[api(omit_empty)]
    patch: Bytes,
    patch_type: Option<Str>,
    #[api(omit_empty)]
    audit_annotations: Map<Str>,
    #[api(omit_empty)]
    warnings: Vec<Str>,
}

impl AdmissionResponse {
    fn new(verdict: Verdict) -> Self {
        Self { verdict, patch: Bytes::new(), audit_annotations: Map::new(), warnings: Vec::new() }
    }

    /// Lets the request through.
    pub fn allow() -> Self {
        Self::new(Verdict::Allowed)
    }

    /// Refuses the request with a 403 and `message`.
    pub fn deny(message: impl Display) -> Self {
        Status::failure(403, StatusReason::FORBIDDEN, message).into()
    }

    /// Refuses the request with a 422 that lists `errors`, or allows it if there are none.
    pub fn from_errors(errors: impl Into<FieldErrors>) -> Self {
        Self::new(errors.into().into_result().map_or_else(Verdict::Invalid, |()| Verdict::Allowed))
    }

    /// Adds a warning for the client, whatever the verdict. Keep it short: the server may cut one past
    /// 256 characters. Line breaks and other control characters become spaces, since the server drops
    /// a warning that has any.
    pub fn warn(mut self, warning: impl Display) -> Self {
        self.warnings.push(warning.to_string().replace(char::is_control, " ").into());
        self
    }

    /// Adds an annotation to the audit event. The server puts the webhook's name and a slash before
    /// `key`.
    pub fn audit(mut self, key: impl Into<Str>, value: impl Into<Str>) -> Self {
        self.audit_annotations.insert(key, value.into());
        self
    }

    /// Sets the JSON Patch (RFC 6902) to apply to the [object](super::AdmissionRequest::raw_object), which
    /// only a mutating webhook may do. One without operations is not sent, nor is that of a denial.
    /// `AdmissionRequest::allow_as` computes it from an edited object.
    pub fn json_patch(mut self, patch: impl Into<Bytes>) -> Self {
        self.patch = patch.into();
        self
    }

    /// Whether the request is let through.
    pub fn is_allowed(&self) -> bool {
        self.verdict == Verdict::Allowed
    }

    /// `uid` is that of the request, and `kind` and `name` are those of its object.
    pub(super) fn into_wire(self, uid: &str, kind: &GroupKind, name: &str) -> Result<Wire> {
        let Self { verdict, patch, audit_annotations, warnings } = self;
        let status = match verdict {
            Verdict::Allowed => None,
            Verdict::Denied(status) => Some(*status),
            Verdict::Invalid(errors) => Some(Status::invalid(kind, name, &errors)),
        };
        let allowed = status.is_none();
        // The server wants a patch and its type together, or neither.
        let patch_type = (allowed && has_operations(&patch)?).then(|| "JSONPatch".into());
        let patch = if patch_type.is_some() { patch } else { Bytes::new() };
        Ok(Wire { uid: uid.into(), allowed, status, patch, patch_type, audit_annotations, warnings })
    }
}

fn has_operations(patch: &[u8]) -> Result<bool> {
    if patch.is_empty() {
        return Ok(false);
    }
    let operations = json::from_slice::<Vec<Map<Value>>>(patch).map_err(|error| {
        Error::invalid(format!("the response's patch is not a JSON list of operations ({error})")).with_source(error)
    })?;
    Ok(!operations.is_empty())
}

impl From<Status> for AdmissionResponse {
    fn from(status: Status) -> Self {
        Self::new(Verdict::Denied(Box::new(status)))
    }
}
