//! Every verb, with every sort of type.

mod deleting;
mod editing;
mod errors;
mod secrets;
mod subresources;
mod validation;

use std::sync::{Arc, Mutex};

use apimachinery::codec::FieldValidation;
use apimachinery::meta::PartialObjectMetadata;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::rest::Mapping;
use apimachinery::{Foreign, Metadata, Object, Reflect, StoredObject, Unstructured, Value, json};
use apimachinery_api::core::v1::{ConfigMap, Namespace};
use apimachinery_api::rbac::v1::ClusterRole;
use apimachinery_client::{Api, Bytes, ErrorKind, Outcome, ResponseFuture, Transport, http};

use crate::support::pizza::{self, Pizza, SerdePizza};
use crate::support::{self, PATIENCE, parse};

fn named<T: Reflect>(name: &str) -> T {
    parse(&format!("metadata: {{name: '{name}'}}"))
}

fn label(object: &dyn Object, key: &str) -> Option<String> {
    object.read_metadata().unwrap().label(key).map(str::to_owned)
}

fn set_label(object: &mut dyn Object, key: &str, value: &str) {
    object.edit_metadata(|metadata| metadata.set_label(key, value)).unwrap();
}

/// `blank` has no name, and the collection of `api` has nothing with the label `test=ID`.
async fn use_every_verb<T: StoredObject + Reflect + Clone + PartialEq, S>(api: Api<T, S>, blank: T, id: &str) {
    let new = |suffix: &str| {
        let mut object = blank.clone();
        object.edit_metadata(|metadata| metadata.set_name(&format!("{id}-{suffix}"))).unwrap();
        set_label(&mut object, "test", id);
        object
    };
    let name = &format!("{id}-a");
    let selector = &format!("test={id}");

    api.dry_run().create(&new("a")).await.unwrap();
    api.dry_run().apply(&new("a")).await.unwrap();
    assert!(api.get_optional(name).await.unwrap().is_none());
    assert!(api.get(name).await.unwrap_err().is_not_found());

    let created = api.create(&new("a")).await.unwrap();
    assert!(api.create(&new("a")).await.unwrap_err().is_already_exists());
    let mut object = api.get(name).await.unwrap();
    assert!(created == object);

    set_label(&mut object, "update", "1");
    assert_eq!(label(&api.dry_run().update(&object).await.unwrap(), "update").unwrap(), "1");
    assert!(api.dry_run().edit(name, |object| set_label(object, "dry", "1")).await.is_ok());
    api.dry_run().delete(name).wait(PATIENCE).await.unwrap();
    api.dry_run().delete_collection().labels(selector).await.unwrap();
    assert!(created == api.get(name).await.unwrap(), "a dry run has written");

    api.update(&object).await.unwrap();
    assert!(api.update(&object).await.unwrap_err().is_conflict());
    api.patch(name, &Patch::new(PatchType::Merge, parse("metadata: {labels: {merge: '1'}}"))).await.unwrap();
    let operations = parse("[{op: add, path: /metadata/labels/json, value: '1'}]");
    api.force().patch(name, &Patch::new(PatchType::Json, operations)).await.unwrap();
    api.edit(name, |object| set_label(object, "edit", "1")).await.unwrap();

    let mut applied = new("a");
    set_label(&mut applied, "edit", "2");
    assert!(api.field_manager("other").apply(&applied).await.unwrap_err().is_conflict());
    let object = api.field_manager("other").force().apply(&applied).await.unwrap();
    let labels = ["update", "merge", "json", "edit"].map(|key| label(&object, key).unwrap());
    assert_eq!(labels, ["1", "1", "1", "2"]);
    let metadata = api.metadata().get(name).await.unwrap().metadata;
    let mut managers: Vec<_> = metadata.managed_fields.iter().map(|entry| entry.manager.as_str()).collect();
    managers.sort_unstable();
    assert_eq!(managers, ["other", "tests"]);

    api.apply(&new("b")).await.unwrap();
    for (value, expected) in [("1", Outcome::Created), ("1", Outcome::Unchanged), ("2", Outcome::Updated)] {
        let (object, outcome) = api.create_or_update(&new("c"), |object| set_label(object, "n", value)).await.unwrap();
        assert_eq!((label(&object, "n").unwrap().as_str(), outcome), (value, expected));
    }

    let names = ["a", "b", "c"].map(|suffix| format!("{id}-{suffix}"));
    let name_of = |object: &dyn Object| object.key().name().to_owned();
    let list = api.list().labels(selector).page_size(2).await.unwrap();
    assert_eq!(list.iter().map(|object| name_of(object)).collect::<Vec<_>>(), names);
    let mut stream = api.list().labels(selector).page_size(1).stream();
    for name in &names {
        assert_eq!(&name_of(&stream.next().await.unwrap().unwrap()), name);
    }
    assert!(stream.next().await.is_none());
    assert_eq!(api.list().labels(selector).fields(format!("metadata.name={name}")).await.unwrap().len(), 1);

    let table = api.list().labels(selector).page_size(2).table().await.unwrap();
    assert_eq!(table.column_definitions[0].name, "Name");
    assert_eq!(table.rows.iter().map(|row| row.cells[0].as_str().unwrap()).collect::<Vec<_>>(), names);
    assert_eq!(api.get_table(name).await.unwrap().rows[0].cells[0].as_str().unwrap(), name);

    let (waited, edited) = tokio::join!(
        api.wait_until(name, PATIENCE, |object| label(object, "ready").is_some()),
        api.edit(name, |object| set_label(object, "ready", "yes")),
    );
    assert_eq!(waited.unwrap().read_resource_version(), edited.unwrap().read_resource_version());

    assert!(api.delete(name).await.unwrap().is_none());
    api.wait_until_deleted(name, PATIENCE).await.unwrap();
    assert!(api.delete(name).await.unwrap_err().is_not_found());
    api.delete_collection().labels(selector).labels("n=2").await.unwrap();
    assert_eq!(api.list().labels(selector).await.unwrap().len(), 1);
}

#[tokio::test]
async fn every_verb_works_for_a_built_in_kind() {
    let client = support::in_new_namespace().await;
    use_every_verb(client.api(), ConfigMap::default(), "protobuf").await;
    use_every_verb(client.api().json(), ConfigMap::default(), "json").await;
}

#[tokio::test]
async fn every_verb_works_for_a_kind_without_namespaces() {
    let client = support::in_new_namespace().await;
    use_every_verb(client.api(), ClusterRole::default(), client.namespace()).await;
}

#[tokio::test]
async fn every_verb_works_for_a_custom_kind() {
    use_every_verb(pizza::client().await.api(), Pizza::default(), "typed").await;
}

#[tokio::test]
async fn every_verb_works_for_unstructured_objects() {
    let client = pizza::client().await;
    for (id, mapping) in [("built-in", Mapping::of::<ConfigMap>()), ("custom", Mapping::of::<Pizza>())] {
        let api = client.unstructured(mapping.gvk()).await.unwrap();
        use_every_verb(api, Unstructured::new(mapping.gvk()), id).await;
    }
}

#[tokio::test]
async fn every_verb_works_for_metadata() {
    let client = pizza::client().await;
    use_every_verb(client.api::<ConfigMap>().metadata(), PartialObjectMetadata::default(), "built-in").await;
    use_every_verb(client.api::<Pizza>().metadata(), PartialObjectMetadata::default(), "custom").await;
}

#[tokio::test]
async fn every_verb_works_for_foreign_types() {
    let client = pizza::client().await;
    use_every_verb(client.api_for(&Mapping::of::<Pizza>()), Foreign(SerdePizza::default()), "custom").await;
    let blank = serde_json::json!({"apiVersion": "v1", "kind": "ConfigMap"});
    use_every_verb(client.api_for(&Mapping::of::<ConfigMap>()), Foreign(blank), "built-in").await;
}

/// Notes the content types of each request and of its response.
struct Formats(Arc<dyn Transport>, Arc<Mutex<Vec<String>>>);

impl Transport for Formats {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async move {
            let sent = request.headers()["content-type"].to_str().unwrap().to_owned();
            let response = self.0.send(request).await?;
            let received = response.headers()["content-type"].to_str().unwrap().to_owned();
            self.1.lock().unwrap().extend([sent, received]);
            Ok(response)
        })
    }
}

#[tokio::test]
async fn built_in_kinds_travel_as_protobuf_and_others_as_json() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let client = pizza::client().await.wrap_transport(|inner| Formats(inner, seen.clone()));
    client.api::<ConfigMap>().create(&named("a")).await.unwrap();
    client.api::<ConfigMap>().json().create(&named("b")).await.unwrap();
    client.api::<Pizza>().create(&named("c")).await.unwrap();
    let seen = seen.lock().unwrap();
    assert_eq!(seen[..2], ["application/vnd.kubernetes.protobuf"; 2]);
    assert_eq!(seen[2..], ["application/json"; 4]);
}

#[tokio::test]
async fn an_object_goes_to_its_own_namespace_and_lists_can_span_all() {
    let first = support::in_new_namespace().await;
    let second = support::in_new_namespace().await;
    let mut object: ConfigMap = named(first.namespace());
    first.api().create(&object).await.unwrap();
    object.set_namespace(second.namespace());
    assert_eq!(first.api().create(&object).await.unwrap().namespace(), second.namespace());

    let all = first.api::<ConfigMap>().all_namespaces();
    let by_name = format!("metadata.name={}", first.namespace());
    assert_eq!(all.list().fields(&by_name).await.unwrap().len(), 2);
    assert_eq!(all.metadata().list().fields(&by_name).await.unwrap().len(), 2);
    assert_eq!(first.api::<Namespace>().get(second.namespace()).await.unwrap().status.phase.as_str(), "Active");
}

#[tokio::test]
async fn a_list_can_show_an_earlier_state() {
    let maps = support::in_new_namespace().await.api::<ConfigMap>();
    let first = maps.create(&named("a")).await.unwrap();
    let second = maps.create(&named("b")).await.unwrap();
    assert_eq!(maps.list().exactly_at(first.resource_version()).await.unwrap().items, std::slice::from_ref(&first));
    assert_eq!(
        maps.list().not_older_than(second.resource_version()).page_size(1).await.unwrap().items,
        [first, second]
    );
}

#[tokio::test]
async fn unknown_fields_are_a_warning_once_or_an_error_or_ignored() {
    support::warnings();
    let client = support::in_new_namespace().await;
    let maps = client.api::<ConfigMap>().dry_run().field_validation(FieldValidation::Warn);
    let with_field = |field: &str| parse::<ConfigMap>(&format!("{{metadata: {{name: a}}, {field}: 1}}"));

    for _ in 0..3 {
        maps.create(&with_field("warnedOf")).await.unwrap();
        client
            .clone()
            .api()
            .dry_run()
            .field_validation(FieldValidation::Warn)
            .create(&with_field("alsoWarnedOf"))
            .await
            .unwrap();
    }
    maps.field_validation(FieldValidation::Ignore).create(&with_field("neverWarnedOf")).await.unwrap();
    let error = maps.field_validation(FieldValidation::Strict).create(&with_field("refused")).await.unwrap_err();
    assert!(error.to_string().contains(r#"unknown field "refused""#), "{error}");

    let log = support::warnings();
    let counts = ["warnedOf", "alsoWarnedOf", "neverWarnedOf"].map(|field| log.matches(field).count());
    assert_eq!(counts, [1, 1, 0], "{log}");
}

#[tokio::test]
async fn raw_requests_reach_any_path() {
    let client = support::in_new_namespace().await;
    let version: Value = json::from_slice(&client.get_raw("/version").await.unwrap()).unwrap();
    assert_eq!(version["major"].as_str(), Some("1"));

    let path = format!("/api/v1/namespaces/{}/configmaps", client.namespace());
    let post = http::Request::post(&path).header("content-type", "application/yaml").body("metadata: {name: raw}");
    assert_eq!(client.request(post.unwrap()).await.unwrap().status(), 201);

    let watch = http::Request::get(format!("{path}?watch=1")).body("").unwrap();
    let mut body = client.request_stream(watch).await.unwrap().into_body();
    assert!(body.next().await.unwrap().unwrap().starts_with(br#"{"type":"ADDED""#));

    let error = client.get_raw(&format!("{path}/absent?token=hidden")).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Status);
    assert_eq!(error.to_string(), format!(r#"cannot GET {path}/absent: configmaps "absent" not found (404 NotFound)"#));
}
