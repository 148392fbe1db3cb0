//! The documents under `/openapi/v3`.

use apimachinery::patch::PatchType;
use apimachinery::rest::{Discovery, Mapping};
use apimachinery::schema::OpenApi;
use apimachinery::scheme::Scheme;
use apimachinery::{Reflect, Resource, Value, json};

use super::assert_yaml;
use super::kinds::*;

const PATH: &str = "/openapi/v3/apis/generated.example.com/v1";
const OVEN: &str = "/apis/generated.example.com/v1/namespaces/{namespace}/ovens/{name}";

fn read(openapi: &OpenApi, path: &str) -> Value {
    json::from_slice(&openapi.document(path).unwrap()).unwrap()
}

fn serving<T: Resource>(mapping: Mapping) -> OpenApi {
    let scheme = Scheme::builder().resource::<T>().build().unwrap();
    OpenApi::builder(&scheme, &Discovery::from_iter([mapping])).build().unwrap()
}

fn keys(value: &Value) -> Vec<&str> {
    value.as_map().unwrap().keys().map(|key| key.as_str()).collect()
}

fn references<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    found.extend(value["$ref"].as_str());
    value.as_map().into_iter().flat_map(|it| it.values()).for_each(|inner| references(inner, found));
    value.as_list().into_iter().flatten().for_each(|inner| references(inner, found));
}

#[test]
fn the_index_leads_to_each_document_under_a_url_that_changes_with_it() {
    let url = |openapi: &OpenApi| {
        let index = read(openapi, "/openapi/v3");
        index["paths"]["apis/generated.example.com/v1"]["serverRelativeURL"].as_str().unwrap().to_owned()
    };
    let openapi = serving::<Oven>(Mapping::of::<Oven>());
    assert_yaml(&read(&openapi, &url(&openapi))["openapi"], "3.0.0");
    assert_eq!(url(&openapi), url(&serving::<Oven>(Mapping::of::<Oven>())));
    assert_ne!(url(&openapi), url(&serving::<Oven>(Mapping::of::<Oven>().with_status())));
    assert_eq!(openapi.document("/openapi/v3/apis/generated.example.com/v2"), None);
}

#[test]
fn paths_follow_the_verbs_and_subresources() {
    let mapping = Mapping::of::<Oven>().with_verbs(["get", "list", "patch"]).with_scale();
    let document = read(&serving::<Oven>(mapping), PATH);
    let paths = document["paths"].as_map().unwrap().iter();
    let paths = paths.map(|(path, item)| (path.trim_start_matches("/apis/generated.example.com/v1/"), keys(item)));
    assert_eq!(
        paths.collect::<Vec<_>>(),
        [
            ("namespaces/{namespace}/ovens", vec!["get", "parameters"]),
            ("namespaces/{namespace}/ovens/{name}", vec!["get", "parameters", "patch"]),
            ("namespaces/{namespace}/ovens/{name}/scale", vec!["get", "parameters", "patch", "put"]),
            ("ovens", vec!["get", "parameters"]),
        ]
    );
}

#[test]
fn a_patch_says_what_kubectl_looks_for() {
    let (scheme, discovery) = (ovens(), Discovery::from_iter([Mapping::of::<Oven>()]));
    let builder = OpenApi::builder(&scheme, &discovery).patch_types([PatchType::Merge]);
    let document = read(&builder.info("Kitchen", "2").build().unwrap(), PATH);
    assert_yaml(&document["info"], "{title: Kitchen, version: '2'}");
    let patch = &document["paths"][OVEN]["patch"];
    assert_yaml(&patch["x-kubernetes-group-version-kind"], "{group: generated.example.com, version: v1, kind: Oven}");
    assert_eq!(keys(&patch["requestBody"]["content"]), ["application/merge-patch+json"]);
    let names: Value = patch["parameters"].as_list().unwrap().iter().map(|it| it["name"].clone()).collect();
    assert_yaml(&names, "[dryRun, force, fieldManager, fieldValidation]");

    let schemas = &document["components"]["schemas"];
    let slots = &schemas["com.example.generated.v1.OvenSpec"]["properties"]["slots"];
    assert_yaml(&slots["x-kubernetes-patch-strategy"], "merge");
    assert_yaml(&slots["x-kubernetes-patch-merge-key"], "name");
    let list = &schemas["com.example.generated.v1.OvenList"]["x-kubernetes-group-version-kind"];
    assert_yaml(list, "[{group: generated.example.com, version: v1, kind: OvenList}]");
}

#[test]
fn recursive_and_generic_types_are_referred_to_by_names_of_their_own() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Tree {
        /// The one above.
        parent: Option<Box<Tree>>,
        nest: Nest,
        one: Pair<Keyed, Heat>,
        other: Pair<Loose, Leaves>,
    }
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Nest(Vec<Nest>);

    let document = read(&serving::<Holder<Tree>>(Mapping::of::<Holder<Tree>>()), PATH);
    let schemas = &document["components"]["schemas"];
    let tree = &schemas["com.example.generated.v1.Tree"]["properties"];
    let own = "#/components/schemas/com.example.generated.v1";
    assert_yaml(&tree["parent"], &format!("{{description: The one above., allOf: [{{$ref: '{own}.Tree'}}]}}"));
    assert_yaml(&tree["one"], &format!("{{$ref: '{own}.Pair'}}"));
    assert_yaml(&tree["other"], &format!("{{$ref: '{own}.Pair2'}}"));
    assert_yaml(&schemas["com.example.generated.v1.Nest"], &format!("{{type: array, items: {{$ref: '{own}.Nest'}}}}"));

    let mut found = Vec::new();
    references(&document, &mut found);
    for reference in found {
        assert!(schemas[reference.trim_start_matches("#/components/schemas/")].as_map().is_some(), "{reference}");
    }
}

#[test]
fn a_resource_without_a_type_is_an_error() {
    let error =
        OpenApi::builder(&Scheme::default(), &Discovery::from_iter([Mapping::of::<Oven>()])).build().unwrap_err();
    assert!(error.to_string().contains("the resource ovens has the kind"), "{error}");
}
