//! `scale` of typed kinds, and subresources with handlers.

use std::sync::Arc;

use apimachinery::meta::{DeleteOptions, ObjectMeta, Status};
use apimachinery::rest::{Request, Verb};
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, Str};
use apimachinery_api::core::v1::{Pod, ReplicationController};
use apimachinery_apiserver::registry::{Handle, Resource, Settings};
use apimachinery_apiserver::{Body, Response};
use futures_util::stream;
use serde_json::json;

use super::admission::Recorder;
use super::harness::{APPLY, Server, settings};
use super::kinds::{Hub, OVENS, OldOven, Oven, oven, ovens, scheme};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v2")]
struct Order {
    metadata: ObjectMeta,
    more: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v2")]
struct Receipt {
    text: Str,
}

fn recorded(resource: Resource<impl apimachinery::Kind>) -> (Server, Arc<Recorder>) {
    let recorder = Arc::new(Recorder::default());
    (Server::new(scheme(), Settings { admission: vec![recorder.clone()], ..settings() }, resource), recorder)
}

#[tokio::test(start_paused = true)]
async fn a_hub_is_scaled_by_the_paths_of_each_version() {
    let resource =
        ovens().scale(".celsius", ".status.measured", None).scale_in("v1", ".temperature", ".status.measured", None);
    let (server, recorder) = recorded(resource);
    let new = server.client().api::<Oven>();
    let old = server.client().api::<OldOven>();
    new.apply(&oven("a", 3)).await.unwrap();
    new.list().await.unwrap();
    recorder.take();

    let body = "{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: a}, spec: {replicas: 4}}";
    for (query, code) in [("", 409), ("&force=true", 200)] {
        let line = format!("PATCH /apis/example.com/v1/namespaces/shop/ovens/a/scale?fieldManager=scaler{query}");
        assert_eq!(server.send(&line, &[("content-type", APPLY)], body).await.code, code);
    }
    assert_eq!(recorder.take(), ["UPDATE Scale a UpdateOptions new old"]);
    assert_eq!(new.replicas("a").await.unwrap(), 4);
    let conflict = new.apply(&oven("a", 3)).await.unwrap_err();
    assert!(conflict.to_string().contains("scaler"), "{conflict}");

    assert_eq!(old.scale("a", 0).await.unwrap(), 0);
    assert_eq!(new.scale("a", 501).await.unwrap_err().status().unwrap().code, 422);
    assert_eq!(new.get("a").await.unwrap().celsius, 0);
}

#[tokio::test(start_paused = true)]
async fn a_scale_has_the_selector_as_text() {
    let scheme = Scheme::builder().resource::<ReplicationController>().build().unwrap();
    let resource =
        Resource::<ReplicationController>::new().scale(".spec.replicas", ".status.replicas", Some(".spec.selector"));
    let server = Server::new(scheme, settings(), resource);
    let url = "/api/v1/namespaces/shop/replicationcontrollers";
    server
        .send(&format!("POST {url}"), &[], r#"{"metadata": {"name": "a"}, "spec": {"selector": {"b": "1", "a": "2"}}}"#)
        .await;
    assert_eq!(
        server.get(&format!("{url}/a/scale")).await.json["status"],
        json!({"replicas": 0, "selector": "a=2,b=1"})
    );
}

#[tokio::test(start_paused = true)]
async fn a_post_is_admitted_and_can_edit_the_object() {
    let heat = |oven: Handle<Hub>, order: Order| async move {
        let add = |hub: &mut Hub| {
            hub.celsius += order.more;
            Ok(())
        };
        let heated = oven.edit(add).await?;
        let measure = |hub: &mut Hub| {
            hub.status.measured = hub.celsius;
            Ok(())
        };
        oven.edit_status(measure).await?;
        Ok(Receipt { text: format!("{} is at {}", oven.name(), heated.celsius).into() })
    };
    let (server, recorder) = recorded(
        ovens().on_post("heat", heat).on_put("heat", heat).on_get("copy", |oven| async move { oven.get().await }),
    );
    let api = server.client().api::<Oven>();
    api.create(&oven("a", 1)).await.unwrap();
    recorder.take();

    let order = Order { more: 2, ..Default::default() };
    assert_eq!(api.dry_run().subresource::<Receipt>("heat").create("a", &order).await.unwrap().text, "a is at 3");
    assert_eq!(api.subresource::<Receipt>("heat").create("a", &order).await.unwrap().text, "a is at 3");
    assert_eq!(recorder.take(), ["CREATE Order a CreateOptions new dry", "CREATE Order a CreateOptions new"]);
    let stored = api.subresource::<Oven>("copy").get("a").await.unwrap();
    assert_eq!((stored.celsius, stored.status.measured), (3, 3));
    assert!(stored.metadata.managed_fields.iter().any(|entry| entry.subresource == "heat"));

    for (method, rest, body, code) in [
        ("POST", "a/heat", r#"{"more": 900}"#, 422),
        ("POST", "a/heat", r#"{"metadata": {"name": "b"}}"#, 400),
        ("POST", "a/heat", r#"{"apiVersion": "example.com/v2", "kind": "Oven"}"#, 400),
        ("POST", "a/heat?fieldValidation=Strict", r#"{"odd": 1}"#, 400),
        ("POST", "a/heat?dryRun=Some", "{}", 422),
        ("POST", "refused/heat", "{}", 403),
        ("POST", "absent/heat", "{}", 404),
        ("POST", "a/heat/more", "{}", 404),
        ("PUT", "a/heat?dryRun=All", r#"{"more": 1}"#, 200),
        ("GET", "a/heat", "", 405),
    ] {
        assert_eq!(
            server.send(&format!("{method} {OVENS}/{rest}"), &[], body).await.code,
            code,
            "{method} {rest} {body}"
        );
    }
    assert_eq!(api.get("a").await.unwrap(), stored);
}

#[tokio::test(start_paused = true)]
async fn a_handler_can_delete_the_object() {
    let scrap = |oven: Handle<Hub>, _: Order| async move {
        oven.delete(DeleteOptions::default()).await?;
        Ok(Status::success())
    };
    let server = Server::new(scheme(), settings(), ovens().on_post("scrap", scrap));
    server.client().api().create(&oven("a", 1)).await.unwrap();
    for (query, code) in [("?dryRun=All", 200), ("", 404)] {
        assert_eq!(server.send(&format!("POST {OVENS}/a/scrap{query}"), &[], "{}").await.code, 201);
        assert_eq!(server.get(&format!("{OVENS}/a")).await.code, code);
    }
}

#[tokio::test(start_paused = true)]
async fn a_stream_is_admitted_as_a_connect() {
    let pods = Resource::<Pod>::new().on_connect("log", [Verb::Get], |pod| async move {
        let lines = [pod.get().await?.metadata.name.to_string(), "\nend\n".to_owned()];
        Ok(Response::new(Body::from_stream(stream::iter(lines.map(|line| Ok(line.into()))))))
    });
    let (server, recorder) = recorded(pods);
    let api = server.client().api::<Pod>();
    api.create(&Pod { metadata: oven("web", 0).metadata, ..Default::default() }).await.unwrap();
    recorder.take();

    assert_eq!(api.logs("web").await.unwrap(), "web\nend\n");
    assert_eq!(recorder.take(), ["CONNECT Pod web"]);
    // The handler runs all the same, so a plugin must not take this for harmless.
    assert_eq!(server.get("/api/v1/namespaces/shop/pods/web/log?dryRun=All").await.code, 200);
    assert_eq!(recorder.take(), ["CONNECT Pod web"]);
    assert!(api.logs("refused").await.unwrap_err().is_forbidden());
    for (below, code) in [("a..b/c", 200), ("../../db/log", 400), ("a/%2E%2E/%2E%2E", 400)] {
        assert_eq!(server.get(&format!("/api/v1/namespaces/shop/pods/web/log/{below}")).await.code, code, "{below}");
    }
    for (rest, is_long) in [("log", true), ("log/below", true), ("status", false)] {
        let request = Request::parse("GET", &format!("/api/v1/namespaces/shop/pods/web/{rest}")).unwrap();
        assert_eq!(server.0.is_long_running(&request), is_long);
    }
}
