// @generated from api/ledger by api/generator. Do not edit.

//! The `apidiscovery.k8s.io` API group.

pub mod v2;
pub mod v2beta1;

use apimachinery::scheme::SchemeBuilder;

/// Registers every version of the group, preferring `v2`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .install(v2::register)
        .install(v2beta1::register)
        .version_priority("apidiscovery.k8s.io", ["v2", "v2beta1"])
}
