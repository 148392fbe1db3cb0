// @generated from api/ledger by api/generator. Do not edit.

#![doc = include_str!("../README.md")]
// What Kubernetes has removed is deprecated, and still derived and registered.
#![allow(deprecated)]

#[cfg(feature = "admission")]
#[rustfmt::skip]
pub mod admission;
#[cfg(feature = "admissionregistration")]
#[rustfmt::skip]
pub mod admissionregistration;
#[cfg(feature = "apidiscovery")]
#[rustfmt::skip]
pub mod apidiscovery;
#[cfg(feature = "apiextensions")]
#[rustfmt::skip]
pub mod apiextensions;
#[cfg(feature = "apiregistration")]
#[rustfmt::skip]
pub mod apiregistration;
#[cfg(feature = "apiserverinternal")]
#[rustfmt::skip]
pub mod apiserverinternal;
#[cfg(feature = "apps")]
#[rustfmt::skip]
pub mod apps;
#[cfg(feature = "authentication")]
#[rustfmt::skip]
pub mod authentication;
#[cfg(feature = "authorization")]
#[rustfmt::skip]
pub mod authorization;
#[cfg(feature = "autoscaling")]
#[rustfmt::skip]
pub mod autoscaling;
#[cfg(feature = "batch")]
#[rustfmt::skip]
pub mod batch;
#[cfg(feature = "certificates")]
#[rustfmt::skip]
pub mod certificates;
#[cfg(feature = "coordination")]
#[rustfmt::skip]
pub mod coordination;
#[cfg(feature = "core")]
#[rustfmt::skip]
pub mod core;
#[cfg(feature = "discovery")]
#[rustfmt::skip]
pub mod discovery;
#[cfg(feature = "events")]
#[rustfmt::skip]
pub mod events;
#[cfg(feature = "extensions")]
#[rustfmt::skip]
pub mod extensions;
#[cfg(feature = "flowcontrol")]
#[rustfmt::skip]
pub mod flowcontrol;
#[cfg(feature = "imagepolicy")]
#[rustfmt::skip]
pub mod imagepolicy;
#[cfg(feature = "lifecycle")]
#[rustfmt::skip]
pub mod lifecycle;
#[cfg(feature = "networking")]
#[rustfmt::skip]
pub mod networking;
#[cfg(feature = "node")]
#[rustfmt::skip]
pub mod node;
#[cfg(feature = "policy")]
#[rustfmt::skip]
pub mod policy;
#[cfg(feature = "rbac")]
#[rustfmt::skip]
pub mod rbac;
#[cfg(feature = "resource")]
#[rustfmt::skip]
pub mod resource;
#[cfg(feature = "scheduling")]
#[rustfmt::skip]
pub mod scheduling;
#[cfg(feature = "storage")]
#[rustfmt::skip]
pub mod storage;
#[cfg(feature = "storagemigration")]
#[rustfmt::skip]
pub mod storagemigration;

use apimachinery::scheme::SchemeBuilder;

/// Registers `meta.k8s.io`, and every version of every group whose feature is enabled.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    #[cfg(feature = "admission")]
    let builder = builder.install(admission::register);
    #[cfg(feature = "admissionregistration")]
    let builder = builder.install(admissionregistration::register);
    #[cfg(feature = "apidiscovery")]
    let builder = builder.install(apidiscovery::register);
    #[cfg(feature = "apiextensions")]
    let builder = builder.install(apiextensions::register);
    #[cfg(feature = "apiregistration")]
    let builder = builder.install(apiregistration::register);
    #[cfg(feature = "apiserverinternal")]
    let builder = builder.install(apiserverinternal::register);
    #[cfg(feature = "apps")]
    let builder = builder.install(apps::register);
    #[cfg(feature = "authentication")]
    let builder = builder.install(authentication::register);
    #[cfg(feature = "authorization")]
    let builder = builder.install(authorization::register);
    #[cfg(feature = "autoscaling")]
    let builder = builder.install(autoscaling::register);
    #[cfg(feature = "batch")]
    let builder = builder.install(batch::register);
    #[cfg(feature = "certificates")]
    let builder = builder.install(certificates::register);
    #[cfg(feature = "coordination")]
    let builder = builder.install(coordination::register);
    #[cfg(feature = "core")]
    let builder = builder.install(core::register);
    #[cfg(feature = "discovery")]
    let builder = builder.install(discovery::register);
    #[cfg(feature = "events")]
    let builder = builder.install(events::register);
    #[cfg(feature = "extensions")]
    let builder = builder.install(extensions::register);
    #[cfg(feature = "flowcontrol")]
    let builder = builder.install(flowcontrol::register);
    #[cfg(feature = "imagepolicy")]
    let builder = builder.install(imagepolicy::register);
    #[cfg(feature = "lifecycle")]
    let builder = builder.install(lifecycle::register);
    #[cfg(feature = "networking")]
    let builder = builder.install(networking::register);
    #[cfg(feature = "node")]
    let builder = builder.install(node::register);
    #[cfg(feature = "policy")]
    let builder = builder.install(policy::register);
    #[cfg(feature = "rbac")]
    let builder = builder.install(rbac::register);
    #[cfg(feature = "resource")]
    let builder = builder.install(resource::register);
    #[cfg(feature = "scheduling")]
    let builder = builder.install(scheduling::register);
    #[cfg(feature = "storage")]
    let builder = builder.install(storage::register);
    #[cfg(feature = "storagemigration")]
    let builder = builder.install(storagemigration::register);
    builder.meta_group()
}
