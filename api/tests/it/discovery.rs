//! The names and subresources of the built-in kinds, against the discovery of kube-apiserver 1.34.

use apimachinery::rest::{Mapping, RestMapper};
use apimachinery::scheme::Scheme;
use apimachinery::{GroupVersionKind, Kind};
use apimachinery_api::{apps, core, lifecycle};
use serde_json::{Value, json};

/// The subresources that the recorded server did not have yet, each after its resource.
const ADDED_AFTER_1_34: [(&str, &str); 1] = [("csinodes", "status")];

fn mapper() -> RestMapper {
    RestMapper::from_scheme(&Scheme::builder().install(apimachinery_api::register).build().unwrap())
}

/// The groups that the server listed, without those of custom resources.
fn built_in_groups() -> Vec<Value> {
    let mut groups = Vec::new();
    for name in ["api", "apis"] {
        let path = format!("{}/../tests/data/discovery/aggregated/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let document: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        groups.extend_from_slice(list(&document["items"]));
    }
    groups.retain(|group| !text(&group["metadata"]["name"]).contains("example"));
    groups
}

// Discovery leaves out empty lists and strings.

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The kind of an entry, where an empty version stands for the group and version that list it.
fn kind_of(entry: &Value, group: &str, version: &str) -> GroupVersionKind {
    let kind = &entry["responseKind"];
    match text(&kind["version"]) {
        "" => GroupVersionKind::new(group, version, text(&kind["kind"])),
        version => GroupVersionKind::new(text(&kind["group"]), version, text(&kind["kind"])),
    }
}

fn assert_same(ours: &Mapping, served: &Value) {
    let gvr = ours.gvr();
    assert_eq!(gvr.resource(), served["resource"]);
    assert_eq!(ours.singular(), served["singularResource"]);
    assert_eq!(ours.is_namespaced(), served["scope"] == "Namespaced", "{gvr}");
    assert_eq!(json!(ours.short_names()), json!(list(&served["shortNames"])), "{gvr}");
    assert_eq!(json!(ours.categories()), json!(list(&served["categories"])), "{gvr}");
    let is_newer = |name: &str| ADDED_AFTER_1_34.contains(&(gvr.resource(), name));
    let subresources: Vec<_> = ours.subresources().iter().filter(|it| !is_newer(it.name())).collect();
    assert_eq!(subresources.len(), list(&served["subresources"]).len(), "{gvr}");
    for (ours, served) in subresources.into_iter().zip(list(&served["subresources"])) {
        assert_eq!(ours.name(), served["subresource"], "{gvr}");
        assert_eq!(ours.gvk(), Some(&kind_of(served, gvr.group(), gvr.version())), "{gvr}");
        assert_eq!(json!(ours.verbs()), served["verbs"], "{gvr}");
    }
}

#[test]
fn every_served_resource_has_the_servers_names_and_subresources() {
    let mapper = mapper();
    let mut compared = 0;
    for group in built_in_groups() {
        for version in list(&group["versions"]) {
            for served in list(&version["resources"]) {
                let gvk = kind_of(served, text(&group["metadata"]["name"]), text(&version["version"]));
                assert_same(&mapper.for_kind(&gvk).unwrap(), served);
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 66);
}

#[test]
fn a_short_name_resolves_to_the_preferred_version() {
    let mapper = mapper();
    assert_eq!(mapper.resolve("po"), Ok(Mapping::of::<core::v1::Pod>()));
    assert_eq!(mapper.resolve("deploy"), Ok(Mapping::of::<apps::v1::Deployment>()));
    assert_eq!(mapper.resolve("ev"), Ok(Mapping::of::<core::v1::Event>()));
}

#[test]
fn versions_that_the_server_does_not_serve_are_described_too() {
    let old = Mapping::of::<apps::v1beta2::Deployment>();
    assert_eq!(old.short_names(), ["deploy"]);
    assert_eq!(old.subresource("scale").unwrap().gvk(), Some(&apps::v1beta2::Scale::GVK));
    assert!(Mapping::of::<lifecycle::v1alpha1::EvictionRequest>().subresource("status").is_some());
}
