// @generated from api/ledger by api/generator. Do not edit.

//! The `apiregistration.k8s.io` API group.

pub mod v1;

use apimachinery::scheme::SchemeBuilder;

/// Registers every version of the group, preferring `v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .install(v1::register)
        .version_priority("apiregistration.k8s.io", ["v1"])
}
