// @generated from api/ledger by api/generator. Do not edit.

//! The types of `admission.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Bytes, GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `admission.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .kind::<AdmissionReview>()
        .meta_kinds(GroupVersion::from_static("admission.k8s.io", "v1"))
}

/// See [`AdmissionRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#admissionrequest-v1-admission-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AdmissionRequest {
    /// `uid`.
    #[api(tag = 1, optional)]
    pub uid: Str,
    /// `kind`.
    #[api(tag = 2, optional)]
    pub kind: meta::GroupVersionKind,
    /// `resource`.
    #[api(tag = 3, optional)]
    pub resource: meta::GroupVersionResource,
    /// `subResource`.
    #[api(tag = 4, omit_empty)]
    pub sub_resource: Str,
    /// `requestKind`.
    #[api(tag = 13, omit_empty)]
    pub request_kind: Option<Box<meta::GroupVersionKind>>,
    /// `requestResource`.
    #[api(tag = 14, omit_empty)]
    pub request_resource: Option<Box<meta::GroupVersionResource>>,
    /// `requestSubResource`.
    #[api(tag = 15, omit_empty)]
    pub request_sub_resource: Str,
    /// `name`.
    #[api(tag = 5, omit_empty)]
    pub name: Str,
    /// `namespace`.
    #[api(tag = 6, omit_empty)]
    pub namespace: Str,
    /// `operation`.
    #[api(tag = 7, optional)]
    pub operation: Operation,
    /// `userInfo`.
    #[api(tag = 8, optional)]
    pub user_info: crate::authentication::v1::UserInfo,
    /// `object`.
    #[api(tag = 9, omit_empty)]
    pub object: meta::RawExtension,
    /// `oldObject`.
    #[api(tag = 10, omit_empty)]
    pub old_object: meta::RawExtension,
    /// `dryRun`.
    #[api(tag = 11, omit_empty)]
    pub dry_run: Option<bool>,
    /// `options`.
    #[api(tag = 12, omit_empty)]
    pub options: meta::RawExtension,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`AdmissionResponse` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#admissionresponse-v1-admission-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AdmissionResponse {
    /// `uid`.
    #[api(tag = 1, optional)]
    pub uid: Str,
    /// `allowed`.
    #[api(tag = 2, optional)]
    pub allowed: bool,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: Option<Box<meta::Status>>,
    /// `patch`.
    #[api(tag = 4, omit_empty, sensitive)]
    pub patch: Bytes,
    /// `patchType`.
    #[api(tag = 5, omit_empty)]
    pub patch_type: Option<PatchType>,
    /// `auditAnnotations`.
    #[api(tag = 6, omit_empty)]
    pub audit_annotations: Map<Str>,
    /// `warnings`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub warnings: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`AdmissionReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#admissionreview-v1-admission-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "admission.k8s.io", version = "v1")]
#[api(generated, debug)]
pub struct AdmissionReview {
    /// `request`.
    #[api(tag = 1, omit_empty)]
    pub request: Option<Box<AdmissionRequest>>,
    /// `response`.
    #[api(tag = 2, omit_empty)]
    pub response: Option<Box<AdmissionResponse>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct Operation {
        /// `"CREATE"`
        CREATE = "CREATE",
        /// `"UPDATE"`
        UPDATE = "UPDATE",
        /// `"DELETE"`
        DELETE = "DELETE",
        /// `"CONNECT"`
        CONNECT = "CONNECT",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PatchType {
        /// `"JSONPatch"`
        JSON_PATCH = "JSONPatch",
    }
}
