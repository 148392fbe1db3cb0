// @generated from api/ledger by api/generator. Do not edit.

//! The `scheduling.k8s.io` API group.

pub mod v1;
pub mod v1beta1;
pub mod v1alpha3;
pub mod v1alpha2;

use apimachinery::scheme::SchemeBuilder;

/// Registers every version of the group, preferring `v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .install(v1::register)
        .install(v1beta1::register)
        .install(v1alpha3::register)
        .install(v1alpha2::register)
        .version_priority("scheduling.k8s.io", ["v1", "v1beta1", "v1alpha3", "v1alpha2"])
}
