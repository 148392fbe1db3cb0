// @generated from api/ledger by api/generator. Do not edit.

//! The types of `internal.apiserver.k8s.io/v1alpha1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `internal.apiserver.k8s.io/v1alpha1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<StorageVersion>()
        .meta_kinds(GroupVersion::from_static("internal.apiserver.k8s.io", "v1alpha1"))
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

/// See [`ServerStorageVersion` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serverstorageversion-v1alpha1-internal-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServerStorageVersion {
    /// `apiServerID`, required.
    #[api(tag = 1, rename = "apiServerID", omit_empty, required)]
    pub api_server_id: Str,
    /// `encodingVersion`, required.
    #[api(tag = 2, omit_empty, required)]
    pub encoding_version: Str,
    /// `decodableVersions`, required.
    #[api(tag = 3, omit_empty, required, list_type = "set")]
    pub decodable_versions: Vec<Str>,
    /// `servedVersions`.
    #[api(tag = 4, omit_empty, list_type = "set")]
    pub served_versions: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StorageVersion` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversion-v1alpha1-internal-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "internal.apiserver.k8s.io", version = "v1alpha1", plural = "storageversions", cluster)]
#[object(subresources = [
    ("status", "internal.apiserver.k8s.io", "v1alpha1", "StorageVersion", &["get", "patch", "update"]),
])]
#[object(conditions = StorageVersionCondition)]
#[api(generated, debug)]
pub struct StorageVersion {
    /// `metadata`, required.
    #[api(tag = 1, omit_empty, required)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, optional)]
    pub spec: StorageVersionSpec,
    /// `status`.
    #[api(tag = 3, optional)]
    pub status: StorageVersionStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StorageVersionCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversioncondition-v1alpha1-internal-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageVersionCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: StorageVersionConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `observedGeneration`.
    #[api(tag = 3, omit_empty)]
    pub observed_generation: i64,
    /// `lastTransitionTime`.
    #[api(tag = 4, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`, required.
    #[api(tag = 5)]
    pub reason: Str,
    /// `message`, required.
    #[api(tag = 6, omit_empty, required)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct StorageVersionConditionType {
        /// `"AllEncodingVersionsEqual"`
        ALL_ENCODING_VERSIONS_EQUAL = "AllEncodingVersionsEqual",
    }
}

/// A list of [`StorageVersion`].
pub type StorageVersionList = meta::List<StorageVersion>;

/// See [`StorageVersionSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionspec-v1alpha1-internal-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageVersionSpec {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StorageVersionStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionstatus-v1alpha1-internal-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageVersionStatus {
    /// `storageVersions`, keyed by `apiServerID`.
    #[api(tag = 1, omit_empty, list_type = "map", list_keys = ["apiServerID"])]
    pub storage_versions: Vec<ServerStorageVersion>,
    /// `commonEncodingVersion`.
    #[api(tag = 2, omit_empty)]
    pub common_encoding_version: Option<Str>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 3, omit_empty, list_type = "map", list_keys = ["type"])]
    pub conditions: Vec<StorageVersionCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
