// @generated from api/ledger by api/generator. Do not edit.

//! The types of `authentication.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `authentication.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .create_only_resource::<SelfSubjectReview>()
        .create_only_resource::<TokenReview>()
        .meta_kinds(GroupVersion::from_static("authentication.k8s.io", "v1beta1"))
}

/// See [`SelfSubjectReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectreview-v1beta1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authentication.k8s.io", version = "v1beta1", plural = "selfsubjectreviews", cluster)]
#[object(subresources = [
    ("status", "authentication.k8s.io", "v1beta1", "SelfSubjectReview", &["get", "patch", "update"]),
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

/// See [`SelfSubjectReviewStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectreviewstatus-v1beta1-authentication-k8s-io).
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

/// See [`TokenReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreview-v1beta1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authentication.k8s.io", version = "v1beta1", plural = "tokenreviews", cluster)]
#[object(subresources = [
    ("status", "authentication.k8s.io", "v1beta1", "TokenReview", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct TokenReview {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: TokenReviewSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: TokenReviewStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TokenReviewSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreviewspec-v1beta1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TokenReviewSpec {
    /// `token`, required.
    #[api(tag = 1, omit_empty, sensitive, required)]
    pub token: Str,
    /// `audiences`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub audiences: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TokenReviewStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreviewstatus-v1beta1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TokenReviewStatus {
    /// `authenticated`.
    #[api(tag = 1, omit_empty)]
    pub authenticated: bool,
    /// `user`.
    #[api(tag = 2, omit_empty)]
    pub user: UserInfo,
    /// `audiences`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub audiences: Vec<Str>,
    /// `error`.
    #[api(tag = 3, omit_empty)]
    pub error: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`UserInfo` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#userinfo-v1beta1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct UserInfo {
    /// `username`.
    #[api(tag = 1, omit_empty)]
    pub username: Str,
    /// `uid`.
    #[api(tag = 2, omit_empty)]
    pub uid: Str,
    /// `groups`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub groups: Vec<Str>,
    /// `extra`.
    #[api(tag = 4, omit_empty)]
    pub extra: Map<Vec<Str>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
