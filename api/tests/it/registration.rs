//! What the `register` functions put in a scheme.

use apimachinery::rest::RestMapper;
use apimachinery::scheme::Scheme;
use apimachinery::{GroupVersionKind, Kind};
use apimachinery_api::{apps, core, rbac};

#[test]
fn a_version_registers_its_kinds_their_lists_and_the_meta_kinds() {
    let scheme = Scheme::builder().install(apps::v1::register).build().unwrap();
    for kind in ["Deployment", "DeploymentList", "DeleteOptions", "Status"] {
        assert!(scheme.recognizes(&GroupVersionKind::new("apps", "v1", kind)), "{kind}");
    }
    assert!(!scheme.recognizes(&apps::v1beta2::Deployment::GVK));
    assert!(!scheme.recognizes(&core::v1::Pod::GVK));
}

#[test]
fn a_resource_without_a_list_is_registered_as_one() {
    let scheme = Scheme::builder().install(core::v1::register).build().unwrap();
    let bindings = RestMapper::from_scheme(&scheme).for_kind(&core::v1::Binding::GVK).unwrap();
    assert_eq!(bindings.gvr().resource(), "bindings");
    assert_eq!(bindings.verbs(), ["create"]);
}

#[test]
fn a_group_prefers_its_stable_version() {
    let scheme = Scheme::builder().install(apps::register).build().unwrap();
    let versions: Vec<_> = scheme.versions("apps").iter().map(|version| version.version()).collect();
    assert_eq!(versions, ["v1", "v1beta2", "v1beta1"]);
}

#[test]
fn the_crate_registers_every_enabled_group() {
    let scheme = Scheme::builder().install(apimachinery_api::register).build().unwrap();
    for gvk in [core::v1::List::GVK, core::v1::PodList::GVK, apps::v1beta1::Scale::GVK, rbac::v1::Role::GVK] {
        assert!(scheme.recognizes(&gvk), "{gvk}");
    }
}

#[test]
fn the_crate_registers_the_forms_that_any_resource_comes_in() {
    let scheme = Scheme::builder().install(apimachinery_api::register).build().unwrap();
    for kind in ["Table", "TableOptions", "PartialObjectMetadata", "PartialObjectMetadataList"] {
        assert!(scheme.recognizes(&GroupVersionKind::new("meta.k8s.io", "v1", kind)), "{kind}");
    }
}
