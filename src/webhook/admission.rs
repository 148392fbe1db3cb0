//! [`AdmissionWebhook`]: reading an `AdmissionReview` and answering it.

use super::{AdmissionRequest, AdmissionResponse, MAX_OBJECT_BYTES};
use crate::meta::Status;
use crate::scheme::Scheme;
use crate::{Limits, Result};

/// Answers kube-apiserver's `AdmissionReview`s. It is cheap to clone and to share.
///
/// Its methods fail only if the body is no review; answer then with the error's
/// [`Status`](Status::from).
///
/// ```
/// use apimachinery::scheme::Scheme;
/// use apimachinery::webhook::{AdmissionResponse, AdmissionWebhook, Operation};
///
/// let body = br#"{"kind": "AdmissionReview", "apiVersion": "admission.k8s.io/v1",
///                 "request": {"uid": "7", "operation": "CREATE"}}"#;
/// let answer = AdmissionWebhook::new(Scheme::default()).handle(body, |request| {
///     let is_delete = *request.operation() == Operation::DELETE;
///     Ok(if is_delete { AdmissionResponse::deny("nothing is deleted here") } else { AdmissionResponse::allow() })
/// })?;
/// assert!(answer.ends_with(br#""response":{"uid":"7","allowed":true}}"#));
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AdmissionWebhook {
    scheme: Scheme,
    limits: Limits,
}

impl AdmissionWebhook {
    /// The largest review that is taken by default: 40 MiB, which holds the largest object that
    /// kube-apiserver takes and its old one. Have the HTTP stack read no more than this.
    pub const MAX_BODY_BYTES: usize = 2 * MAX_OBJECT_BYTES;

    /// A webhook that converts and validates objects with `scheme`.
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme, limits: Limits::DEFAULT.max_document_bytes(Self::MAX_BODY_BYTES) }
    }

    /// Replaces the default limits, for a review and for each object in it.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The request in `body`, to [answer](AdmissionRequest::answer) later, as async code does.
    pub fn read(&self, body: &[u8]) -> Result<AdmissionRequest> {
        AdmissionRequest::read(&self.scheme, self.limits, body)
    }

    /// The JSON that answers `body` as `decide` says. An error from `decide` denies the request
    /// with the error's [`Status`], and a malformed patch with a 500.
    pub fn handle(
        &self,
        body: &[u8],
        decide: impl FnOnce(&AdmissionRequest) -> Result<AdmissionResponse>,
    ) -> Result<Vec<u8>> {
        let request = self.read(body)?;
        let response = decide(&request).unwrap_or_else(|error| Status::from(error).into());
        // An HTTP error would admit the object under `failurePolicy: Ignore`.
        request.answer(response).or_else(|error| request.answer(Status::internal(error).into()))
    }

    /// The JSON that answers `body` with [the scheme's verdict](AdmissionRequest::validate).
    pub fn validate(&self, body: &[u8]) -> Result<Vec<u8>> {
        self.handle(body, |request| Ok(request.validate()))
    }
}
