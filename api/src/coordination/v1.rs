// @generated from api/ledger by api/generator. Do not edit.

//! The types of `coordination.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `coordination.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<Lease>()
        .meta_kinds(GroupVersion::from_static("coordination.k8s.io", "v1"))
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct CoordinatedLeaseStrategy {
        /// `"OldestEmulationVersion"`
        OLDEST_EMULATION_VERSION = "OldestEmulationVersion",
    }
}

/// See [`Lease` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#lease-v1-coordination-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "coordination.k8s.io", version = "v1", plural = "leases", namespaced)]
#[api(generated, debug)]
pub struct Lease {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: LeaseSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Lease`].
pub type LeaseList = meta::List<Lease>;

/// See [`LeaseSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leasespec-v1-coordination-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LeaseSpec {
    /// `holderIdentity`.
    #[api(tag = 1, omit_empty)]
    pub holder_identity: Option<Str>,
    /// `leaseDurationSeconds`.
    #[api(tag = 2, omit_empty)]
    pub lease_duration_seconds: Option<i32>,
    /// `acquireTime`.
    #[api(tag = 3, omit_empty)]
    pub acquire_time: Option<meta::MicroTime>,
    /// `renewTime`.
    #[api(tag = 4, omit_empty)]
    pub renew_time: Option<meta::MicroTime>,
    /// `leaseTransitions`.
    #[api(tag = 5, omit_empty)]
    pub lease_transitions: Option<i32>,
    /// `strategy`.
    #[api(tag = 6, omit_empty)]
    pub strategy: Option<CoordinatedLeaseStrategy>,
    /// `preferredHolder`.
    #[api(tag = 7, omit_empty)]
    pub preferred_holder: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
