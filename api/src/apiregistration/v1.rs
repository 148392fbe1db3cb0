// @generated from api/ledger by api/generator. Do not edit.

//! The types of `apiregistration.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Bytes, GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `apiregistration.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<APIService>()
        .meta_kinds(GroupVersion::from_static("apiregistration.k8s.io", "v1"))
}

/// See [`APIService` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservice-v1-apiregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apiregistration.k8s.io", version = "v1", plural = "apiservices", cluster, categories = ["api-extensions"])]
#[object(subresources = [
    ("status", "apiregistration.k8s.io", "v1", "APIService", &["get", "patch", "update"]),
])]
#[object(conditions = APIServiceCondition)]
#[api(generated, debug)]
pub struct APIService {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: APIServiceSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: APIServiceStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`APIServiceCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservicecondition-v1-apiregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct APIServiceCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: APIServiceConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `lastTransitionTime`.
    #[api(tag = 3, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 5, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct APIServiceConditionType {
        /// `"Available"`
        AVAILABLE = "Available",
    }
}

/// A list of [`APIService`].
pub type APIServiceList = meta::List<APIService>;

/// See [`APIServiceSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservicespec-v1-apiregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct APIServiceSpec {
    /// `service`.
    #[api(tag = 1, omit_empty)]
    pub service: Option<Box<ServiceReference>>,
    /// `group`.
    #[api(tag = 2, omit_empty)]
    pub group: Str,
    /// `version`.
    #[api(tag = 3, omit_empty)]
    pub version: Str,
    /// `insecureSkipTLSVerify`.
    #[api(tag = 4, rename = "insecureSkipTLSVerify", omit_empty)]
    pub insecure_skip_tls_verify: bool,
    /// `caBundle`.
    #[api(tag = 5, omit_empty)]
    pub ca_bundle: Bytes,
    /// `groupPriorityMinimum`, required.
    #[api(tag = 7)]
    pub group_priority_minimum: i32,
    /// `versionPriority`, required.
    #[api(tag = 8)]
    pub version_priority: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`APIServiceStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservicestatus-v1-apiregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct APIServiceStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<APIServiceCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ConditionStatus {
        /// `"True"`
        TRUE = "True",
        /// `"False"`
        FALSE = "False",
        /// `"Unknown"`
        UNKNOWN = "Unknown",
    }
}

/// See [`ServiceReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicereference-v1-apiregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceReference {
    /// `namespace`.
    #[api(tag = 1, omit_empty)]
    pub namespace: Str,
    /// `name`.
    #[api(tag = 2, omit_empty)]
    pub name: Str,
    /// `port`.
    #[api(tag = 3, omit_empty)]
    pub port: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
