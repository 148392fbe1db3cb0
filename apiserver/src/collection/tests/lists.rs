//! Gets, lists and their resource versions.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use tokio::time::Instant;

use super::faulty::Fault;
use super::*;

fn token(revision: i64, start: &str) -> String {
    URL_SAFE_NO_PAD.encode(format!(r#"{{"v":"meta.k8s.io/v1","rv":{revision},"start":{}}}"#, Json::from(start)))
}

#[tokio::test(start_paused = true)]
async fn a_list_without_a_version_waits_for_the_cache_and_no_longer() {
    let fixture = Fixture::with(&["a/x"]).await;
    let started = Instant::now();
    fixture.put(&oven("a/y", "")).await;
    fixture.write_elsewhere().await;
    let list = fixture.list("").await.unwrap();
    assert_eq!(items(&list), ["a/x@2", "a/y@3"]);
    assert_eq!(list["metadata"]["resourceVersion"], "4");
    fixture.write_elsewhere().await;
    assert_eq!(fixture.list("").await.unwrap()["metadata"]["resourceVersion"], "5");
    assert_eq!(started.elapsed(), Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn a_cache_that_lags_answers_only_those_who_accept_that() {
    let fixture = Fixture::with(&["a/x"]).await;
    fixture.storage.inject(Fault::Stalled);
    fixture.put(&oven("a/x", "new")).await;
    for (query, version) in [("", 3), ("resourceVersion=0", 2), ("resourceVersion=2", 2)] {
        assert_eq!(items(&fixture.list(query).await.unwrap()), [format!("a/x@{version}")]);
        let got = fixture.json(&format!("v2/namespaces/a/ovens/x?{query}")).await.unwrap();
        assert_eq!(brief(&got), format!("a/x@{version}"));
    }
    assert_eq!(items(&fixture.list("resourceVersion=3&resourceVersionMatch=Exact").await.unwrap()), ["a/x@3"]);
    assert_eq!(fixture.list("resourceVersion=3").await.unwrap_err().code, 504);
}

#[tokio::test(start_paused = true)]
async fn a_version_in_the_future_is_a_504_after_three_seconds() {
    let fixture = Fixture::with(&["a/x"]).await;
    for path in [
        "v2/ovens?resourceVersion=99",
        "v2/ovens?resourceVersion=99&resourceVersionMatch=Exact",
        &format!("v2/ovens?continue={}", token(99, "x")),
        "v2/namespaces/a/ovens/x?resourceVersion=99",
    ] {
        let started = Instant::now();
        let status = fixture.json(path).await.unwrap_err();
        assert_eq!(status, Status::resource_version_too_large(99, 2, 1), "{path}");
        assert_eq!(started.elapsed().as_secs(), 3);
    }
}

#[tokio::test(start_paused = true)]
async fn bad_requests_get_their_codes() {
    let fixture = Fixture::with(&["a/x"]).await;
    for (path, code) in [
        ("v2/ovens?resourceVersion=abc", 400),
        ("v2/ovens?resourceVersion=-1", 400),
        ("v2/ovens?watch=1&resourceVersion=abc", 400),
        ("v2/namespaces/a/ovens/x?resourceVersion=abc", 400),
        ("v2/namespaces/a/ovens/absent", 404),
        ("v2/namespaces/a/ovens/absent?resourceVersion=0", 404),
        ("v2/ovens?fieldSelector=colour%3Dred", 400),
        ("v2/ovens?labelSelector=%3D%3D%3D", 400),
        ("v2/ovens?resourceVersionMatch=Exact", 422),
        (&format!("v2/ovens?resourceVersion=2&continue={}", token(2, "x")), 400),
    ] {
        assert_eq!(fixture.json(path).await.unwrap_err().code, code, "{path}");
    }
    for (namespace, name) in [("", "x"), ("a", ""), ("a/b", "x"), ("a", "../x")] {
        let written = fixture.collection.write(namespace, name, None, Some("value".into())).await;
        assert_eq!(written.err().unwrap().status().code, 400);
    }
}

#[tokio::test(start_paused = true)]
async fn selectors_pick_by_label_field_and_namespace() {
    let fixture = Fixture::with(&["a/x", "ab/x"]).await;
    fixture.put(&Oven { note: "hot".into(), lit: true, ..oven("a/y", "web") }).await;
    for (path, expected) in [
        ("namespaces/a/ovens", &["a/x@2", "a/y@4"][..]),
        ("namespaces/a/ovens?fieldSelector=metadata.namespace%3Dab", &[]),
        ("namespaces/a/ovens?fieldSelector=metadata.name%3Dx", &["a/x@2"]),
        ("namespaces/a/ovens?fieldSelector=metadata.name%3Dw", &[]),
        ("ovens?fieldSelector=metadata.name%3Dx", &["a/x@2", "ab/x@3"]),
        ("ovens?fieldSelector=metadata.namespace!%3Da", &["ab/x@3"]),
        ("ovens?fieldSelector=metadata.namespace%3Dab", &["ab/x@3"]),
        ("ovens?labelSelector=tier%3Dweb", &["a/y@4"]),
        ("ovens?labelSelector=!tier", &["a/x@2", "ab/x@3"]),
        ("ovens?fieldSelector=note%3Dhot,lit%3Dtrue", &["a/y@4"]),
        ("ovens?fieldSelector=note%3D,lit%3Dfalse", &["a/x@2", "ab/x@3"]),
    ] {
        assert_eq!(items(&fixture.json(&format!("v2/{path}")).await.unwrap()), expected, "{path}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_resource_without_namespaces_has_keys_without_them() {
    let fixture = Fixture::on(Arc::default(), false);
    fixture.put(&oven("x", "")).await;
    fixture.put(&oven("y", "")).await;
    assert!(fixture.storage.get(&format!("{PREFIX}/x")).await.unwrap().is_some());
    assert_eq!(brief(&fixture.json("v2/ovens/y").await.unwrap()), "/y@3");
    assert_eq!(items(&fixture.list("fieldSelector=metadata.name%3Dy").await.unwrap()), ["/y@3"]);
    assert_eq!(token_of(&fixture.list("limit=1").await.unwrap()), token(3, "x\0"));
}

/// The expectations are kube-apiserver's answers.
#[tokio::test(start_paused = true)]
async fn a_first_page_has_gos_token_and_count() {
    let fixture = Fixture::with(&["a/x", "a/y", "a/z", "b/w"]).await;
    for (path, count, start, remaining) in [
        ("ovens?limit=1", 1, "a/x\0", Some(3)),
        ("namespaces/a/ovens?limit=1", 1, "x\0", Some(2)),
        ("namespaces/a/ovens?limit=1&resourceVersion=2&resourceVersionMatch=NotOlderThan", 1, "x\0", Some(2)),
        ("namespaces/a/ovens?limit=1&labelSelector=!tier", 1, "x\0", None),
        ("ovens?limit=1&fieldSelector=metadata.namespace%3Da", 1, "x\0", None),
        ("namespaces/a/ovens?limit=1&fieldSelector=metadata.name%3Dx", 1, "", None),
        ("namespaces/a/ovens?limit=3", 3, "", None),
        ("namespaces/a/ovens?limit=-1", 3, "", None),
        ("namespaces/a/ovens?limit=1&resourceVersion=0", 3, "", None),
    ] {
        let list = fixture.json(&format!("v2/{path}")).await.unwrap();
        assert_eq!(items(&list).len(), count, "{path}");
        assert_eq!(token_of(&list), if start.is_empty() { String::new() } else { token(5, start) }, "{path}");
        assert_eq!(list["metadata"]["remainingItemCount"].as_i64(), remaining, "{path}");
    }
}

#[tokio::test(start_paused = true)]
async fn pages_show_one_state_on_any_replica_until_it_is_compacted() {
    let fixture = Fixture::with(&["a/w", "a/x", "a/y", "a/z"]).await;
    let first = fixture.list("limit=1").await.unwrap();
    fixture.delete("a/x").await;
    fixture.put(&oven("a/xx", "")).await;
    let latest = fixture.put(&oven("a/y", "new")).await;
    settle().await;

    let replica = Fixture::on(fixture.storage.clone(), true);
    replica.collection.ready().await;
    let next = format!("limit=2&continue={}", token_of(&first));
    for (server, remaining) in [(&fixture, Some(1)), (&replica, None)] {
        let second = server.list(&next).await.unwrap();
        assert_eq!(items(&second), ["a/x@3", "a/y@4"]);
        assert_eq!(second["metadata"]["resourceVersion"], "5");
        assert_eq!(second["metadata"]["remainingItemCount"].as_i64(), remaining);
        let third = server.list(&format!("limit=2&continue={}", token_of(&second))).await.unwrap();
        assert_eq!(items(&third), ["a/z@5"]);
        assert_eq!(token_of(&third), "");
        assert_eq!(items(&server.list("resourceVersion=3&limit=5").await.unwrap()), ["a/w@2", "a/x@3"]);
    }

    fixture.storage.memory().compact(latest);
    assert_eq!(replica.list("resourceVersion=3&resourceVersionMatch=Exact").await.unwrap_err().code, 410);
    let expired = replica.list(&next).await.unwrap_err();
    assert_eq!(expired.code, 410);
    assert_eq!(expired.metadata.r#continue, token(-1, "a/w\0"));
    let rest = replica.list(&format!("continue={}", expired.metadata.r#continue)).await.unwrap();
    assert_eq!(items(&rest), ["a/xx@7", "a/y@8", "a/z@5"]);
}

#[tokio::test(start_paused = true)]
async fn a_token_cannot_leave_its_namespace_or_resource() {
    let fixture = Fixture::with(&["a/x", "a/y", "b/z"]).await;
    fixture.write_elsewhere().await;
    fixture.write_elsewhere().await;
    // The replica has no history, and so asks the storage.
    let replica = Fixture::on(fixture.storage.clone(), true);
    for server in [&fixture, &replica] {
        let list = async |token: &str| server.json(&format!("v2/namespaces/a/ovens?continue={token}")).await;
        for start in ["", "../b/z", "/../../ovensx/a/4", "x/../../b", "./x", "x//y", "x/", "//x", ".."] {
            assert_eq!(list(&token(5, start)).await.unwrap_err().code, 400, "{start}");
        }
        let other_version = URL_SAFE_NO_PAD.encode(r#"{"v":"v2","rv":5,"start":"x"}"#);
        for bad in ["zz", "%21", &token(0, "x"), &other_version] {
            assert_eq!(list(bad).await.unwrap_err().code, 400, "{bad}");
        }
        for start in ["x\0", "/x\0"] {
            assert_eq!(items(&list(&token(5, start)).await.unwrap()), ["a/y@3"]);
        }
        for start in ["b/z", "/registry/example.com/ovensx/a/4"] {
            assert_eq!(items(&list(&token(5, start)).await.unwrap()), ["a/x@2", "a/y@3"]);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_large_list_comes_in_chunks_and_its_items_are_encoded_once() {
    let fixture = Fixture::with(&[]).await;
    for index in 0..1200 {
        fixture.put(&Oven { note: "n".repeat(1000).into(), ..oven(&format!("a/o{index:04}"), "") }).await;
    }
    let exact = format!("resourceVersionMatch=Exact&resourceVersion={}", fixture.write_elsewhere().await);
    fixture.write_elsewhere().await;
    let mut body = fixture.send("v2/ovens", "").await.unwrap();
    let mut sizes = Vec::new();
    while let Some(chunk) = body.next().await {
        sizes.push(chunk.unwrap().len() >> 10);
    }
    assert!(sizes.len() == 5 && sizes[..4].iter().all(|size| (256..258).contains(size)), "{sizes:?}");
    let all = items(&fixture.list("").await.unwrap());
    assert_eq!(all.len(), 1200);
    assert_eq!(fixture.decodes(), 1200);

    // This one fills its cache, and reads the older state, in several pages.
    let replica = Fixture::on(fixture.storage.clone(), true);
    assert_eq!(items(&replica.list("").await.unwrap()), all);
    assert_eq!(items(&replica.list(&exact).await.unwrap()), all);
    assert_eq!(replica.decodes(), 1200);
}
