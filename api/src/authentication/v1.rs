// @generated from api/ledger by api/generator. Do not edit.

//! The types of `authentication.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `authentication.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .create_only_resource::<SelfSubjectReview>()
        .kind::<TokenRequest>()
        .create_only_resource::<TokenReview>()
        .meta_kinds(GroupVersion::from_static("authentication.k8s.io", "v1"))
}

/// See [`BoundObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#boundobjectreference-v1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct BoundObjectReference {
    /// `kind`.
    #[api(tag = 1, omit_empty)]
    pub kind: Str,
    /// `apiVersion`.
    #[api(tag = 2, omit_empty)]
    pub api_version: Str,
    /// `name`.
    #[api(tag = 3, omit_empty)]
    pub name: Str,
    /// `uid`.
    #[api(tag = 4, omit_empty)]
    pub uid: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SelfSubjectReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectreview-v1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authentication.k8s.io", version = "v1", plural = "selfsubjectreviews", cluster)]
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

/// See [`SelfSubjectReviewStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectreviewstatus-v1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SelfSubjectReviewStatus {
    /// `userInfo`.
    #[api(tag = 1, omit_empty)]
    pub user_info: UserInfo,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TokenRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenrequest-v1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authentication.k8s.io", version = "v1")]
#[api(generated, debug)]
pub struct TokenRequest {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, optional)]
    pub spec: TokenRequestSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: TokenRequestStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TokenRequestSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenrequestspec-v1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TokenRequestSpec {
    /// `audiences`.
    #[api(tag = 1, nullable, optional, list_type = "atomic")]
    pub audiences: Vec<Str>,
    /// `expirationSeconds`.
    #[api(tag = 4, nullable)]
    pub expiration_seconds: Option<i64>,
    /// `boundObjectRef`.
    #[api(tag = 3, nullable)]
    pub bound_object_ref: Option<Box<BoundObjectReference>>,
    /// `attestations`.
    #[api(tag = 5, omit_empty)]
    pub attestations: Map<Vec<Str>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TokenRequestStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenrequeststatus-v1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TokenRequestStatus {
    /// `token`.
    #[api(tag = 1, sensitive, optional)]
    pub token: Str,
    /// `expirationTimestamp`.
    #[api(tag = 2, optional)]
    pub expiration_timestamp: meta::Time,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TokenReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreview-v1-authentication-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authentication.k8s.io", version = "v1", plural = "tokenreviews", cluster)]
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

/// See [`TokenReviewSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreviewspec-v1-authentication-k8s-io).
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

/// See [`TokenReviewStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreviewstatus-v1-authentication-k8s-io).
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

/// See [`UserInfo` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#userinfo-v1-authentication-k8s-io).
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
