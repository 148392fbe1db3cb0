// @generated from api/ledger by api/generator. Do not edit.

//! The types of `authentication.k8s.io/v1alpha1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, UnknownFields, meta};

/// Registers the kinds of `authentication.k8s.io/v1alpha1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .create_only_resource::<SelfSubjectReview>()
        .meta_kinds(GroupVersion::from_static("authentication.k8s.io", "v1alpha1"))
}

/// See [`SelfSubjectReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectreview-v1alpha1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authentication.k8s.io", version = "v1alpha1", plural = "selfsubjectreviews", cluster)]
#[object(subresources = [
    ("status", "authentication.k8s.io", "v1alpha1", "SelfSubjectReview", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct SelfSubjectReview {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `status`.
    #[api(tag = 2, omit_empty)]
    pub status: SelfSubjectReviewStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SelfSubjectReviewStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectreviewstatus-v1alpha1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SelfSubjectReviewStatus {
    /// `userInfo`.
    #[api(tag = 1, omit_empty)]
    pub user_info: crate::authentication::v1::UserInfo,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
