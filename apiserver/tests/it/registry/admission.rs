//! What plugins and the authorizer are asked, and what they can do.

use std::sync::{Arc, Mutex};

use apimachinery::Object;
use apimachinery::meta::Status;
use apimachinery::rest::Verb;
use apimachinery_apiserver::admission::{Attempt, Plugin};
use apimachinery_apiserver::auth::{Access, Authorizer};
use apimachinery_apiserver::registry::Settings;
use apimachinery_apiserver::storage::{Memory, Storage};
use apimachinery_apiserver::{BoxFuture, Rejection};
use serde_json::{Value, json};

use super::harness::{MERGE, Server, settings};
use super::kinds::{OVENS, Oven, oven, ovens, scheme};

/// Notes each attempt, and refuses those of an object called `refused`.
#[derive(Default)]
pub struct Recorder(Mutex<Vec<String>>);

impl Recorder {
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Plugin for Recorder {
    fn validate<'a>(
        &'a self,
        attempt: &'a Attempt<'a>,
        object: Option<&'a dyn Object>,
        warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        let Attempt { operation, name, .. } = attempt;
        let mut words = vec![operation.as_str().to_owned(), attempt.kind.kind().to_owned(), name.to_string()];
        words.extend(attempt.options.map(|options| options.gvk().unwrap().kind().to_owned()));
        let facts = [("new", object.is_some()), ("old", attempt.old_object.is_some()), ("dry", attempt.is_dry_run)];
        words.extend(facts.into_iter().filter(|(_, holds)| *holds).map(|(word, _)| word.to_owned()));
        self.0.lock().unwrap().push(words.join(" "));
        warnings.push("\"checked\"".into());
        let resource = attempt.mapping.gvr().group_resource();
        Box::pin(async move {
            if *name == "refused" { Err(Status::forbidden(&resource, name, "no").into()) } else { Ok(()) }
        })
    }
}

/// Edits the object as a webhook for that version would.
pub struct Editor(pub &'static str, pub fn(&mut Value));

impl Plugin for Editor {
    fn mutate<'a>(
        &'a self,
        attempt: &'a Attempt<'a>,
        object: Option<&'a mut Box<dyn Object>>,
        warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        Box::pin(async move {
            let Some(object) = object else { return Ok(()) };
            let mut document = serde_json::from_slice(&attempt.versions.encode(&**object, self.0)?).unwrap();
            (self.1)(&mut document);
            *object = attempt.versions.decode(document.to_string().as_bytes(), self.0)?;
            warnings.push("edited".into());
            Ok(())
        })
    }
}

fn server(admission: Vec<Arc<dyn Plugin>>) -> Server {
    Server::new(scheme(), Settings { admission, ..settings() }, ovens())
}

#[tokio::test(start_paused = true)]
async fn each_write_is_admitted_as_what_it_amounts_to() {
    let recorder = Arc::new(Recorder::default());
    let api = server(vec![recorder.clone()]).client().api::<Oven>();
    api.dry_run().create(&oven("a", 1)).await.unwrap();
    api.apply(&oven("a", 1)).await.unwrap();
    api.apply(&oven("a", 2)).await.unwrap();
    // The cache catches up, so that the delete is tried only once.
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    api.delete_collection().await.unwrap();
    let want = [
        "CREATE Oven a CreateOptions new dry",
        "CREATE Oven a CreateOptions new",
        "UPDATE Oven a UpdateOptions new old",
        "DELETE Oven a DeleteOptions old",
    ];
    assert_eq!(recorder.take(), want);
}

#[tokio::test(start_paused = true)]
async fn a_mutation_is_validated_and_warnings_survive_a_refusal() {
    let double = Editor("v1", |oven| oven["temperature"] = (oven["temperature"].as_i64().unwrap() * 2).into());
    let server = server(vec![Arc::new(Recorder::default()), Arc::new(double)]);
    for (name, celsius, code, warnings) in [("a", 200, 201, 2), ("hot", 300, 422, 1), ("refused", 1, 403, 2)] {
        let body = json!({"metadata": {"name": name}, "celsius": celsius}).to_string();
        let answer = server.send(&format!("POST {OVENS}"), &[], body).await;
        assert_eq!(answer.code, code, "{}", answer.json);
        assert_eq!(answer.warnings(), [r#"299 - "edited""#, r#"299 - "\"checked\"""#][..warnings]);
    }
    let stored = server.client().api::<Oven>().list().await.unwrap();
    assert_eq!(Vec::from_iter(stored.iter().map(|oven| oven.celsius)), [400]);
}

#[tokio::test(start_paused = true)]
async fn a_plugin_cannot_move_an_object() {
    let edits: [fn(&mut Value); 2] =
        [|oven| oven["metadata"]["name"] = "other".into(), |oven| oven["metadata"]["namespace"] = "other".into()];
    for edit in edits {
        let api = server(vec![Arc::new(Editor("v1", edit))]).client().api::<Oven>();
        for result in [api.create(&oven("a", 1)).await, api.apply(&oven("a", 1)).await] {
            assert_eq!(result.unwrap_err().status().unwrap().code, 400);
        }
        assert!(api.all_namespaces().list().await.unwrap().is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn admission_runs_again_after_a_conflict() {
    /// Rewrites the stored value behind the back of the first update.
    struct Rival(Memory);

    impl Plugin for Rival {
        fn validate<'a>(
            &'a self,
            _: &'a Attempt<'a>,
            _: Option<&'a dyn Object>,
            _: &'a mut Vec<String>,
        ) -> BoxFuture<'a, Result<(), Rejection>> {
            Box::pin(async {
                let Some(entry) = self.0.get("/registry/example.com/ovens/shop/a").await.unwrap() else {
                    return Ok(());
                };
                let mut value: Value = serde_json::from_slice(&entry.value).unwrap();
                if value["fuel"].is_null() {
                    value["fuel"] = "rival".into();
                    self.0.write(&entry.key, Some(entry.revision), Some(value.to_string().into())).await.unwrap();
                }
                Ok(())
            })
        }
    }

    let storage = Memory::new();
    let recorder = Arc::new(Recorder::default());
    let admission: Vec<Arc<dyn Plugin>> = vec![recorder.clone(), Arc::new(Rival(storage.clone()))];
    let server = Server::new(scheme(), Settings { storage: Arc::new(storage), admission, ..settings() }, ovens());
    server.client().api().create(&oven("a", 1)).await.unwrap();
    let answer = server.send(&format!("PATCH {OVENS}/a"), &[("content-type", MERGE)], r#"{"celsius": 2}"#).await;
    assert_eq!(
        (&answer.json["celsius"], &answer.json["fuel"], answer.warnings().len()),
        (&json!(2), &json!("rival"), 1)
    );
    assert_eq!(recorder.take()[1..], ["UPDATE Oven a UpdateOptions new old"; 2]);
}

#[tokio::test(start_paused = true)]
async fn a_patch_or_a_put_that_creates_needs_the_right_to_create() {
    struct NoCreates;

    impl Authorizer for NoCreates {
        fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), Status>> {
            assert_eq!((access.verb, access.user.name.as_str()), (Some(Verb::Create), "alice"));
            Box::pin(async move { Err(Status::forbidden(&access.request.gvr().unwrap().group_resource(), "", "no")) })
        }
    }

    let resource = ovens().strategy(|strategy| strategy.create_on_update(true));
    let server = Server::new(scheme(), Settings { authorizer: Arc::new(NoCreates), ..settings() }, resource);
    let api = server.client().api::<Oven>();
    assert!(api.apply(&oven("a", 1)).await.unwrap_err().is_forbidden());
    assert_eq!(server.send(&format!("PUT {OVENS}/a"), &[], r#"{"metadata": {"name": "a"}}"#).await.code, 403);
    api.create(&oven("a", 1)).await.unwrap();
    assert_eq!(api.force().apply(&oven("a", 2)).await.unwrap().celsius, 2);
}

#[tokio::test(start_paused = true)]
async fn delete_collection_spares_an_object_that_is_no_longer_selected() {
    let server = server(Vec::new());
    let api = server.client().api::<Oven>();
    for name in ["a", "b"] {
        let body = json!({"metadata": {"name": name, "labels": {"team": "mine"}}}).to_string();
        assert_eq!(server.send(&format!("POST {OVENS}"), &[], body).await.code, 201);
    }
    let before = api.list().await.unwrap().resource_version;
    let relabel = r#"{"metadata": {"labels": {"team": "yours"}}}"#;
    assert_eq!(server.send(&format!("PATCH {OVENS}/a"), &[("content-type", MERGE)], relabel).await.code, 200);

    let query = format!("labelSelector=team%3Dmine&resourceVersion={before}&resourceVersionMatch=Exact");
    // Without a body, the version would be a precondition too.
    let options = r#"{"apiVersion": "v1", "kind": "DeleteOptions"}"#;
    let deleted = server.send(&format!("DELETE {OVENS}?{query}"), &[], options).await;
    assert_eq!(deleted.code, 200, "{}", deleted.json);
    assert_eq!(Vec::from_iter(api.list().await.unwrap().iter().map(|oven| oven.metadata.name.clone())), ["a"]);
    assert_eq!(deleted.json["items"].as_array().unwrap().len(), 1);
    assert_eq!(deleted.json["items"][0]["metadata"]["name"], "b");
}

#[tokio::test(start_paused = true)]
async fn delete_collection_does_not_take_a_plugins_404_for_success() {
    struct NoDeletes;

    impl Plugin for NoDeletes {
        fn validate<'a>(
            &'a self,
            _: &'a Attempt<'a>,
            object: Option<&'a dyn Object>,
            _: &'a mut Vec<String>,
        ) -> BoxFuture<'a, Result<(), Rejection>> {
            let missing = Status::not_found(&apimachinery::GroupResource::new("", "namespaces"), "shop");
            Box::pin(async move { if object.is_some() { Ok(()) } else { Err(missing.into()) } })
        }
    }

    let server = server(vec![Arc::new(NoDeletes)]);
    server.client().api().create(&oven("a", 1)).await.unwrap();
    assert_eq!(server.send(&format!("DELETE {OVENS}"), &[], "").await.code, 404);
}
