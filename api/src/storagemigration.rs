// @generated from api/ledger by api/generator. Do not edit.

//! The `storagemigration.k8s.io` API group.

pub mod v1;
pub mod v1beta1;

use apimachinery::scheme::SchemeBuilder;

/// Registers every version of the group, preferring `v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .install(v1::register)
        .install(v1beta1::register)
        .version_priority("storagemigration.k8s.io", ["v1", "v1beta1"])
}
