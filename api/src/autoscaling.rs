// @generated from api/ledger by api/generator. Do not edit.

//! The `autoscaling` API group.

pub mod v2;
pub mod v1;

use apimachinery::scheme::SchemeBuilder;

/// Registers every version of the group, preferring `v2`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .install(v2::register)
        .install(v1::register)
        .version_priority("autoscaling", ["v2", "v1"])
}
