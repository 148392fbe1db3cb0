//! The envelope that both kinds of review share.

use crate::base::identity::TypeMeta;
use crate::{Error, ErrorKind, Limits, Reflect, Result, Str, json};

/// A kind of review. Its `v1` and `v1beta1` have the same fields.
pub(super) struct Review {
    kind: &'static str,
    versions: [&'static str; 2],
}

pub(super) const ADMISSION: Review =
    Review { kind: "AdmissionReview", versions: ["admission.k8s.io/v1", "admission.k8s.io/v1beta1"] };

pub(super) const CONVERSION: Review =
    Review { kind: "ConversionReview", versions: ["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"] };

#[derive(Reflect)]
struct Question<T> {
    kind: Str,
    api_version: Str,
    request: Option<T>,
}

#[derive(Reflect)]
struct Answer<T> {
    kind: Str,
    api_version: Str,
    response: T,
}

impl Review {
    /// The `apiVersion` to answer in, and the request.
    pub(super) fn open<T: Reflect>(
        &self,
        body: &[u8],
        limits: &Limits,
        uid: fn(&T) -> &str,
    ) -> Result<(&'static str, T)> {
        let Question { kind, api_version, request } = json::from_slice_within::<Question<T>>(body, limits)?;
        let Some(version) = self.versions.into_iter().find(|version| api_version == *version && kind == self.kind)
        else {
            if kind.is_empty() || api_version.is_empty() {
                let message = format!("expected a kind and an apiVersion: {} in {}", self.kind, self.versions[0]);
                return Err(Error::new(ErrorKind::MissingKind, message));
            }
            let wanted = TypeMeta { api_version: self.versions[0].into(), kind: self.kind.into() };
            return Err(TypeMeta { api_version, kind }.wrong_kind(&wanted));
        };
        match request {
            None => Err(Error::invalid("the review has no request")),
            Some(request) if uid(&request).is_empty() => Err(Error::invalid("the request has no uid")),
            Some(request) => Ok((version, request)),
        }
    }

    pub(super) fn seal<T: Reflect>(&self, version: &'static str, response: T) -> Result<Vec<u8>> {
        json::to_vec(&Answer { kind: Str::from_static(self.kind), api_version: Str::from_static(version), response })
    }
}
