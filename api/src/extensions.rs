// @generated from api/ledger by api/generator. Do not edit.

//! The `extensions` API group.

pub mod v1beta1;

use apimachinery::scheme::SchemeBuilder;

/// Registers every version of the group, preferring `v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .install(v1beta1::register)
        .version_priority("extensions", ["v1beta1"])
}
