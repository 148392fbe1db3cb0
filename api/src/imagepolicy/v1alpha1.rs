// @generated from api/ledger by api/generator. Do not edit.

//! The types of `imagepolicy.k8s.io/v1alpha1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `imagepolicy.k8s.io/v1alpha1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .kind::<ImageReview>()
        .meta_kinds(GroupVersion::from_static("imagepolicy.k8s.io", "v1alpha1"))
}

/// See [`ImageReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#imagereview-v1alpha1-imagepolicy-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "imagepolicy.k8s.io", version = "v1alpha1")]
#[api(generated, debug)]
pub struct ImageReview {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, optional)]
    pub spec: ImageReviewSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ImageReviewStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ImageReviewContainerSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#imagereviewcontainerspec-v1alpha1-imagepolicy-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ImageReviewContainerSpec {
    /// `image`.
    #[api(tag = 1, omit_empty)]
    pub image: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ImageReviewSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#imagereviewspec-v1alpha1-imagepolicy-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ImageReviewSpec {
    /// `containers`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub containers: Vec<ImageReviewContainerSpec>,
    /// `annotations`.
    #[api(tag = 2, omit_empty)]
    pub annotations: Map<Str>,
    /// `namespace`.
    #[api(tag = 3, omit_empty)]
    pub namespace: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ImageReviewStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#imagereviewstatus-v1alpha1-imagepolicy-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ImageReviewStatus {
    /// `allowed`.
    #[api(tag = 1, optional)]
    pub allowed: bool,
    /// `reason`.
    #[api(tag = 2, omit_empty)]
    pub reason: Str,
    /// `auditAnnotations`.
    #[api(tag = 3, omit_empty)]
    pub audit_annotations: Map<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
