// @generated from api/ledger by api/generator. Do not edit.

//! The types of `authorization.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `authorization.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .create_only_resource::<LocalSubjectAccessReview>()
        .create_only_resource::<SelfSubjectAccessReview>()
        .create_only_resource::<SelfSubjectRulesReview>()
        .create_only_resource::<SubjectAccessReview>()
        .meta_kinds(GroupVersion::from_static("authorization.k8s.io", "v1beta1"))
}

/// See [`LocalSubjectAccessReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#localsubjectaccessreview-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authorization.k8s.io", version = "v1beta1", plural = "localsubjectaccessreviews", namespaced)]
#[object(subresources = [
    ("status", "authorization.k8s.io", "v1beta1", "LocalSubjectAccessReview", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct LocalSubjectAccessReview {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: SubjectAccessReviewSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: SubjectAccessReviewStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NonResourceAttributes` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nonresourceattributes-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NonResourceAttributes {
    /// `path`.
    #[api(tag = 1, omit_empty)]
    pub path: Str,
    /// `verb`.
    #[api(tag = 2, omit_empty)]
    pub verb: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NonResourceRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nonresourcerule-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NonResourceRule {
    /// `verbs`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub verbs: Vec<Str>,
    /// `nonResourceURLs`.
    #[api(tag = 2, rename = "nonResourceURLs", omit_empty, list_type = "atomic")]
    pub non_resource_urls: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceAttributes` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceattributes-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceAttributes {
    /// `namespace`.
    #[api(tag = 1, omit_empty)]
    pub namespace: Str,
    /// `verb`.
    #[api(tag = 2, omit_empty)]
    pub verb: Str,
    /// `group`.
    #[api(tag = 3, omit_empty)]
    pub group: Str,
    /// `version`.
    #[api(tag = 4, omit_empty)]
    pub version: Str,
    /// `resource`.
    #[api(tag = 5, omit_empty)]
    pub resource: Str,
    /// `subresource`.
    #[api(tag = 6, omit_empty)]
    pub subresource: Str,
    /// `name`.
    #[api(tag = 7, omit_empty)]
    pub name: Str,
    /// `fieldSelector`.
    #[api(tag = 8, omit_empty)]
    pub field_selector: Option<Box<crate::authorization::v1::FieldSelectorAttributes>>,
    /// `labelSelector`.
    #[api(tag = 9, omit_empty)]
    pub label_selector: Option<Box<crate::authorization::v1::LabelSelectorAttributes>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcerule-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceRule {
    /// `verbs`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub verbs: Vec<Str>,
    /// `apiGroups`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub api_groups: Vec<Str>,
    /// `resources`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub resources: Vec<Str>,
    /// `resourceNames`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub resource_names: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SelfSubjectAccessReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectaccessreview-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authorization.k8s.io", version = "v1beta1", plural = "selfsubjectaccessreviews", cluster)]
#[object(subresources = [
    ("status", "authorization.k8s.io", "v1beta1", "SelfSubjectAccessReview", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct SelfSubjectAccessReview {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: SelfSubjectAccessReviewSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: SubjectAccessReviewStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SelfSubjectAccessReviewSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectaccessreviewspec-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SelfSubjectAccessReviewSpec {
    /// `resourceAttributes`.
    #[api(tag = 1, omit_empty)]
    pub resource_attributes: Option<Box<ResourceAttributes>>,
    /// `nonResourceAttributes`.
    #[api(tag = 2, omit_empty)]
    pub non_resource_attributes: Option<Box<NonResourceAttributes>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SelfSubjectRulesReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectrulesreview-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authorization.k8s.io", version = "v1beta1", plural = "selfsubjectrulesreviews", cluster)]
#[object(subresources = [
    ("status", "authorization.k8s.io", "v1beta1", "SelfSubjectRulesReview", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct SelfSubjectRulesReview {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: SelfSubjectRulesReviewSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: SubjectRulesReviewStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SelfSubjectRulesReviewSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectrulesreviewspec-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SelfSubjectRulesReviewSpec {
    /// `namespace`.
    #[api(tag = 1, omit_empty)]
    pub namespace: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SubjectAccessReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subjectaccessreview-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "authorization.k8s.io", version = "v1beta1", plural = "subjectaccessreviews", cluster)]
#[object(subresources = [
    ("status", "authorization.k8s.io", "v1beta1", "SubjectAccessReview", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct SubjectAccessReview {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: SubjectAccessReviewSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: SubjectAccessReviewStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SubjectAccessReviewSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subjectaccessreviewspec-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SubjectAccessReviewSpec {
    /// `resourceAttributes`.
    #[api(tag = 1, omit_empty)]
    pub resource_attributes: Option<Box<ResourceAttributes>>,
    /// `nonResourceAttributes`.
    #[api(tag = 2, omit_empty)]
    pub non_resource_attributes: Option<Box<NonResourceAttributes>>,
    /// `user`.
    #[api(tag = 3, omit_empty)]
    pub user: Str,
    /// `group`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub group: Vec<Str>,
    /// `extra`.
    #[api(tag = 5, omit_empty)]
    pub extra: Map<Vec<Str>>,
    /// `uid`.
    #[api(tag = 6, omit_empty)]
    pub uid: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SubjectAccessReviewStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subjectaccessreviewstatus-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SubjectAccessReviewStatus {
    /// `allowed`, required.
    #[api(tag = 1)]
    pub allowed: bool,
    /// `denied`.
    #[api(tag = 4, omit_empty)]
    pub denied: bool,
    /// `reason`.
    #[api(tag = 2, omit_empty)]
    pub reason: Str,
    /// `evaluationError`.
    #[api(tag = 3, omit_empty)]
    pub evaluation_error: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SubjectRulesReviewStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subjectrulesreviewstatus-v1beta1-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SubjectRulesReviewStatus {
    /// `resourceRules`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub resource_rules: Vec<ResourceRule>,
    /// `nonResourceRules`, required.
    #[api(tag = 2, nullable, list_type = "atomic")]
    pub non_resource_rules: Vec<NonResourceRule>,
    /// `incomplete`, required.
    #[api(tag = 3)]
    pub incomplete: bool,
    /// `evaluationError`.
    #[api(tag = 4, omit_empty)]
    pub evaluation_error: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
