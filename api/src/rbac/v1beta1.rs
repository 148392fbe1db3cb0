// @generated from api/ledger by api/generator. Do not edit.

//! The types of `rbac.authorization.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `rbac.authorization.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<ClusterRole>()
        .resource::<ClusterRoleBinding>()
        .resource::<Role>()
        .resource::<RoleBinding>()
        .meta_kinds(GroupVersion::from_static("rbac.authorization.k8s.io", "v1beta1"))
}

/// See [`AggregationRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#aggregationrule-v1beta1-rbac-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AggregationRule {
    /// `clusterRoleSelectors`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub cluster_role_selectors: Vec<meta::LabelSelector>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ClusterRole` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrole-v1beta1-rbac-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "rbac.authorization.k8s.io", version = "v1beta1", plural = "clusterroles", cluster)]
#[api(generated, debug)]
pub struct ClusterRole {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `rules`.
    #[api(tag = 2, nullable, optional, list_type = "atomic")]
    pub rules: Vec<PolicyRule>,
    /// `aggregationRule`.
    #[api(tag = 3, omit_empty)]
    pub aggregation_rule: Option<Box<AggregationRule>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ClusterRoleBinding` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrolebinding-v1beta1-rbac-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "rbac.authorization.k8s.io", version = "v1beta1", plural = "clusterrolebindings", cluster)]
#[api(generated, debug)]
pub struct ClusterRoleBinding {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `subjects`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub subjects: Vec<Subject>,
    /// `roleRef`, required.
    #[api(tag = 3)]
    pub role_ref: RoleRef,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ClusterRoleBinding`].
pub type ClusterRoleBindingList = meta::List<ClusterRoleBinding>;

/// A list of [`ClusterRole`].
pub type ClusterRoleList = meta::List<ClusterRole>;

/// See [`PolicyRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#policyrule-v1beta1-rbac-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PolicyRule {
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
    /// `nonResourceURLs`.
    #[api(tag = 5, rename = "nonResourceURLs", omit_empty, list_type = "atomic")]
    pub non_resource_urls: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Role` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#role-v1beta1-rbac-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "rbac.authorization.k8s.io", version = "v1beta1", plural = "roles", namespaced)]
#[api(generated, debug)]
pub struct Role {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `rules`.
    #[api(tag = 2, nullable, optional, list_type = "atomic")]
    pub rules: Vec<PolicyRule>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RoleBinding` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rolebinding-v1beta1-rbac-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "rbac.authorization.k8s.io", version = "v1beta1", plural = "rolebindings", namespaced)]
#[api(generated, debug)]
pub struct RoleBinding {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `subjects`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub subjects: Vec<Subject>,
    /// `roleRef`, required.
    #[api(tag = 3)]
    pub role_ref: RoleRef,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`RoleBinding`].
pub type RoleBindingList = meta::List<RoleBinding>;

/// A list of [`Role`].
pub type RoleList = meta::List<Role>;

/// See [`RoleRef` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#roleref-v1beta1-rbac-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RoleRef {
    /// `apiGroup`.
    #[api(tag = 1, optional)]
    pub api_group: Str,
    /// `kind`, required.
    #[api(tag = 2)]
    pub kind: Str,
    /// `name`, required.
    #[api(tag = 3)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Subject` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subject-v1beta1-rbac-authorization-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Subject {
    /// `kind`, required.
    #[api(tag = 1)]
    pub kind: Str,
    /// `apiGroup`.
    #[api(tag = 2, omit_empty)]
    pub api_group: Str,
    /// `name`, required.
    #[api(tag = 3)]
    pub name: Str,
    /// `namespace`.
    #[api(tag = 4, omit_empty)]
    pub namespace: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
