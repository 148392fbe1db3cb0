// @generated from api/ledger by api/generator. Do not edit.

//! The `lifecycle.k8s.io` API group.

pub mod v1alpha1;

use apimachinery::scheme::SchemeBuilder;

/// Registers every version of the group, preferring `v1alpha1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .install(v1alpha1::register)
        .version_priority("lifecycle.k8s.io", ["v1alpha1"])
}
