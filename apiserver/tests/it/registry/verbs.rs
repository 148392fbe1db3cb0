//! Every verb, in every version, format and view.

use std::time::Duration;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::{DeleteOptions, ObjectMeta, Status, Time};
use apimachinery::rest::{Request, Verb};
use apimachinery::scheme::Scheme;
use apimachinery::{Metadata, Resource as _};
use apimachinery_api::core::v1::Pod;
use apimachinery_apiserver::registry::{Column, Computed, Resource};
use apimachinery_client::Change;
use serde_json::json;

use super::harness::{JSON, MERGE, Server, TABLE, request, settings};
use super::kinds::{Hub, OVENS, OldOven, Oven, oven, ovens, scheme};

#[tokio::test(start_paused = true)]
async fn a_hub_is_served_in_each_of_its_versions() {
    let client = Server::new(scheme(), settings(), ovens()).client();
    for (name, new, old) in [
        ("in-protobuf", client.api::<Oven>(), client.api::<OldOven>()),
        ("in-json", client.api::<Oven>().json(), client.api::<OldOven>().json()),
    ] {
        let mut watch = old.watch().stream();
        assert!(matches!(watch.next().await.unwrap().unwrap(), Change::Synced { .. }));

        let created = new.create(&oven(name, 200)).await.unwrap();
        assert_eq!(new.get(name).await.unwrap(), created);
        assert_eq!(old.edit(name, |oven| oven.temperature += 1).await.unwrap().temperature, 201);
        assert_eq!(new.force().apply(&oven(name, 202)).await.unwrap().metadata.generation, 3);
        new.status().edit(name, |oven| oven.status.measured = 7).await.unwrap();
        let listed = old.list().await.unwrap();
        assert_eq!((listed.len(), listed[0].temperature, listed[0].status.measured), (1, 202, 7));
        assert_eq!(new.metadata().list().await.unwrap()[0].metadata, listed[0].metadata);
        assert_eq!(new.metadata().get(name).await.unwrap().metadata, listed[0].metadata);
        assert_eq!(new.delete(name).await.unwrap(), None);

        let mut seen = Vec::new();
        while seen.last() != Some(&None) {
            seen.push(watch.next().await.unwrap().unwrap().into_current().map(|oven| oven.temperature));
        }
        assert_eq!(seen, [Some(200), Some(201), Some(202), Some(202), None]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_delete_answers_with_a_status_in_each_format_and_view() {
    let server = Server::new(scheme(), settings(), ovens());
    let codecs = CodecFactory::new(Scheme::builder().kind::<Status>().build().unwrap());
    for format in Format::ALL {
        // The garbage collector asks for metadata in protobuf.
        for view in ["", ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1"] {
            server.client().api().create(&oven("a", 1)).await.unwrap();
            let accept = format!("{}{view}", format.media_type());
            let response = server.respond(request(&format!("DELETE {OVENS}/a"), &[("accept", &accept)], b"")).await;
            assert_eq!(response.status(), 200, "{accept}");
            let body = response.into_body().next().await.unwrap().unwrap();
            let decoded = codecs.decoder().decode_as::<Status>(&body).unwrap();
            assert_eq!((decoded.format(), &decoded.object().status), (*format, &Status::success().status), "{accept}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_table_has_the_columns_and_selectors_have_the_fields() {
    let resource = ovens()
        .column(Column::integer("Celsius", |oven: &Hub| oven.celsius.into()))
        .column(Column::string("Fuel", |oven: &Hub| oven.fuel.to_string()).wide())
        .selectable("fuel");
    let server = Server::new(scheme(), settings(), resource);
    let body = r#"{"metadata": {"name": "a"}, "celsius": 9, "fuel": "gas"}"#;
    let created = server.send(&format!("POST {OVENS}"), &[("accept", TABLE)], body).await;
    server.client().api().create(&oven("b", 1)).await.unwrap();

    let listed = server.send(&format!("GET {OVENS}?fieldSelector=fuel%3Dgas"), &[("accept", TABLE)], "").await;
    for table in [created.json, listed.json] {
        assert_eq!(table["rows"].as_array().unwrap().len(), 1);
        assert_eq!(table["rows"][0]["cells"], json!(["a", 9, "gas"]));
        assert_eq!(table["columnDefinitions"][2]["priority"], 1);
    }
    assert_eq!(server.get(&format!("{OVENS}?fieldSelector=celsius%3D9")).await.code, 400);
}

#[tokio::test(start_paused = true)]
async fn an_age_is_coarser_the_longer_it_is() {
    const HOUR: i64 = 3600;
    const DAY: i64 = 24 * HOUR;
    let cases = [
        (-HOUR, "<invalid>"),
        (HOUR, "60m"),
        (3 * HOUR + 60, "3h1m"),
        (47 * HOUR, "47h"),
        (2 * DAY, "2d"),
        (7 * DAY + HOUR, "7d1h"),
        (729 * DAY, "729d"),
        (731 * DAY, "2y1d"),
        (3000 * DAY, "8y"),
    ];
    let mut resource = ovens();
    for (seconds, _) in cases {
        resource = resource
            .column(Column::date("Ago", move |_| Some(Time::from_unix_seconds(Time::now().unix_seconds() - seconds))));
    }
    let api = Server::new(scheme(), settings(), resource).client().api::<Oven>();
    api.create(&oven("a", 1)).await.unwrap();
    assert_eq!(api.get_table("a").await.unwrap().rows[0].cells[1..], cases.map(|(_, text)| text.into()));
}

#[tokio::test(start_paused = true)]
async fn delete_collection_deletes_each_selected_object_by_its_rules() {
    let server = Server::new(scheme(), settings(), ovens());
    let api = server.client().api::<Oven>();
    for name in ["held", "kept", "plain"] {
        let mut oven = oven(name, 1);
        oven.metadata.set_label("doomed", if name == "kept" { "no" } else { "yes" });
        if name == "held" {
            oven.metadata.insert_finalizer("example.com/cool");
        }
        api.create(&oven).await.unwrap();
    }
    api.namespace("other").create(&oven("elsewhere", 1)).await.unwrap();
    let remaining = async || {
        let all = api.all_namespaces().list().await.unwrap();
        Vec::from_iter(all.iter().map(|it| format!("{} {}", it.metadata.name, it.metadata.is_being_deleted())))
    };

    api.dry_run().delete_collection().await.unwrap();
    assert_eq!(server.send(&format!("DELETE {OVENS}"), &[], r#"{"dryRun": ["All"]}"#).await.code, 200);
    assert_eq!(server.send("DELETE /apis/example.com/v2/ovens", &[], "").await.code, 405);
    assert_eq!(server.send(&format!("DELETE {OVENS}?labelSelector=no&propagationPolicy=Odd"), &[], "").await.code, 422);
    assert_eq!(remaining().await.len(), 4);

    let answer = server.send(&format!("DELETE {OVENS}?labelSelector=doomed%3Dyes"), &[], "").await.json;
    assert_eq!((&answer["kind"], answer["items"].as_array().unwrap().len()), (&json!("OvenList"), 2));
    assert_eq!(remaining().await, ["elsewhere false", "held true", "kept false"]);

    let again = api.create(&oven("held", 1)).await.unwrap_err();
    assert!(again.status().unwrap().message.starts_with("object is being deleted: "), "{again}");
    api.metadata().edit("held", |held| held.metadata.finalizers.clear()).await.unwrap();
    assert_eq!(remaining().await, ["elsewhere false", "kept false"]);
}

#[tokio::test(start_paused = true)]
async fn a_graceful_delete_leaves_the_object_until_it_has_no_grace() {
    let resource = ovens().strategy(|strategy| strategy.graceful_deletion(|_, asked| Some(asked.unwrap_or(30))));
    let api = Server::new(scheme(), settings(), resource).client().api::<Oven>();
    api.create(&oven("a", 1)).await.unwrap();
    let marked = api.delete("a").await.unwrap().unwrap();
    assert_eq!(marked.metadata.deletion_grace_period_seconds, Some(30));
    assert_eq!(api.get("a").await.unwrap(), marked);
    api.delete("a").grace_period(Duration::ZERO).await.unwrap();
    assert!(api.get("a").await.unwrap_err().is_not_found());
}

#[tokio::test(start_paused = true)]
async fn what_is_not_served_is_a_404_or_a_405() {
    let server = Server::new(scheme(), settings(), ovens().verbs([Verb::Get, Verb::Create]));
    server.client().api().create(&oven("a", 1)).await.unwrap();
    for (line, code) in [
        ("GET /apis/example.com/v2/namespaces/shop/ovens/a", 200),
        ("GET /apis/example.com/v2/namespaces/shop/ovens/a/status", 200),
        ("GET /apis/example.com/v2/ovens", 405),
        ("GET /apis/example.com/v2/ovens?watch=1", 405),
        ("DELETE /apis/example.com/v2/namespaces/shop/ovens", 405),
        ("DELETE /apis/example.com/v2/namespaces/shop/ovens/a", 405),
        ("OPTIONS /apis/example.com/v2/namespaces/shop/ovens/a", 405),
        ("POST /apis", 405),
        ("GET /apis/example.com/v2/ovens/a", 404),
        ("GET /apis/example.com/v3/ovens", 404),
        ("GET /apis/example.com/v2/namespaces/shop/ovens/a/scale", 404),
        ("GET /apis/example.com/v2/namespaces/shop/ovens/a/status/more", 404),
        ("GET /api/v1/pods", 404),
        ("GET /openapi/v2", 404),
        ("GET /", 404),
    ] {
        let answer = server.send(line, &[], "").await;
        assert_eq!(answer.code, code, "{line}");
        assert_eq!(answer.json["kind"] == "Status", code != 200, "{line}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_resource_that_cannot_be_served_says_why() {
    let server = Server::new(scheme(), settings(), Resource::<Pod>::new());
    let registry = &server.0;
    for (result, text) in [
        (registry.add(Resource::<Pod>::new()), "pods is already served"),
        (registry.add(ovens().storage_version("v9")), "has no version v9"),
        (registry.add(ovens().scale(".celsius", ".status.measured", None)), "the paths of the scale do not fit"),
        (registry.add(Resource::<apimachinery_api::core::v1::Node>::new()), "the scheme has no resource for Node"),
        (registry.add(Computed::<Hub>::new().delete(|_, _| async { Ok(()) })), "needs a handler for get"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(text), "{message}");
    }
}

#[tokio::test(start_paused = true)]
async fn removing_a_resource_or_draining_ends_its_watches() {
    let server = Server::new(scheme(), settings(), ovens());
    assert!(server.0.readiness().unwrap_err().contains("ovens.example.com"));
    server.0.ready().await;
    assert_eq!(server.0.readiness(), Ok(()));
    server.client().api().create(&oven("a", 1)).await.unwrap();

    let url = format!("{OVENS}?watch=1&labelSelector=none");
    assert!(server.0.is_long_running(&Request::parse("GET", &url).unwrap()));
    assert!(!server.0.is_long_running(&Request::parse("GET", OVENS).unwrap()));
    let watch = async || server.respond(request(&format!("GET {url}"), &[], b"")).await.into_body();
    let started = tokio::time::Instant::now();

    let mut body = watch().await;
    assert!(server.0.remove(&Oven::gvr().group_resource()));
    while body.next().await.is_some() {}
    assert_eq!(server.get(OVENS).await.code, 404);
    assert_eq!(server.get("/apis/example.com").await.code, 404);

    server.0.add(ovens()).unwrap();
    assert_eq!(server.get(&format!("{OVENS}/a")).await.code, 200);
    let mut body = watch().await;
    server.0.end_watches();
    while body.next().await.is_some() {}
    assert!(started.elapsed() < Duration::from_secs(5), "a watch lasted until its timeout");
}

#[tokio::test(start_paused = true)]
async fn a_computed_resource_has_only_the_verbs_with_a_handler() {
    fn hub(namespace: &str, name: &str) -> Hub {
        let metadata = ObjectMeta { name: name.into(), namespace: namespace.into(), ..Default::default() };
        Hub { metadata, celsius: 5, ..Default::default() }
    }
    let computed = Computed::<Hub>::new()
        .get(|call| async move { Ok((call.request.name() == Some("a")).then(|| hub("shop", "a"))) })
        .list(|_| async { Ok(vec![hub("shop", "a"), hub("other", "b")]) })
        .update(|_, oven| async move { Ok(Hub { fuel: "handled".into(), ..oven }) })
        .delete(|_, options: DeleteOptions| async move {
            assert!(options.dry_run.is_empty());
            Ok(())
        });
    let server = Server::new(scheme(), settings(), computed);
    let old = server.client().api::<OldOven>();

    let verbs = server.get("/apis/example.com/v1").await.json["resources"][0]["verbs"].clone();
    assert_eq!(verbs, json!(["delete", "get", "list", "patch", "update"]));
    assert_eq!(old.get("a").await.unwrap().temperature, 5);
    assert!(old.get("b").await.unwrap_err().is_not_found());
    assert_eq!(old.list().await.unwrap().len(), 1);
    assert_eq!(old.all_namespaces().list().await.unwrap().len(), 2);

    for (query, fuel) in [("", json!("handled")), ("?dryRun=All", json!(null))] {
        let patched =
            server.send(&format!("PATCH {OVENS}/a{query}"), &[("content-type", MERGE)], r#"{"celsius": 6}"#).await;
        assert_eq!((&patched.json["celsius"], &patched.json["fuel"]), (&json!(6), &fuel));
    }
    assert_eq!(old.dry_run().delete("a").await.unwrap(), None);
    assert_eq!(old.delete("a").await.unwrap(), None);
    for line in [format!("POST {OVENS}"), format!("GET {OVENS}?watch=1"), format!("DELETE {OVENS}")] {
        assert_eq!(server.send(&line, &[("content-type", JSON)], "{}").await.code, 405, "{line}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_review_is_created_without_a_name() {
    let review =
        Computed::<Hub>::new().create(|call, oven| async move { Ok(Hub { fuel: call.user.name.clone(), ..oven }) });
    let server = Server::new(scheme(), settings(), review);
    let answer = server.send(&format!("POST {OVENS}"), &[], r#"{"celsius": 3, "odd": 1}"#).await;
    assert_eq!((answer.code, &answer.json["fuel"], answer.warnings().len()), (201, &json!("alice"), 1));
    assert_eq!(server.get(OVENS).await.code, 405);
}
