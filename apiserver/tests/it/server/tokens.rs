use std::time::Duration;

use apimachinery_apiserver::auth::{AccessReviews, TokenReviews};
use futures_util::future::join_all;
use tokio::time::sleep;

use super::cluster::Cluster;
use super::*;

#[tokio::test]
async fn a_server_does_not_start_without_an_authenticator_or_a_storage() {
    let error = bare(&[]).storage(Memory::new()).start().await.unwrap_err();
    assert!(error.to_string().contains("--token-auth-file"), "{error}");
    let error = bare(&[]).authenticator(StaticTokens::new()).start().await.unwrap_err();
    assert!(error.to_string().contains("--data-dir"), "{error}");
}

#[tokio::test]
async fn a_server_on_its_own_admits_only_masters_and_shows_others_only_discovery() {
    let service = ready(server(&[])).await.service;
    for (token, path, code) in [
        ("root", NOTES, 200),
        ("root", "/metrics", 200),
        ("guest", NOTES, 403),
        ("guest", "/metrics", 403),
        ("guest", "/apis", 200),
        ("guest", "/apis/example.com/v1", 200),
        ("wrong", "/apis", 401),
        ("", "/apis", 401),
        ("wrong", "/readyz", 200),
    ] {
        assert_eq!(get(&service, token, path).await.0, code, "{token} {path}");
    }
    for (name, value) in
        [("accept", "*/*"), ("x-remote-user", "admin"), ("authorization", "Basic cm9vdDo="), ("authorization", "root")]
    {
        let request = http::Request::get("/apis").header("x-remote-group", "system:masters").header(name, value);
        assert_eq!(send(&service, request, "").await.0, 401, "{name}");
    }
    let as_guest = http::Request::get(NOTES).header("authorization", "Bearer root").header("impersonate-user", "gus");
    assert_eq!(send(&service, as_guest, "").await.0, 403);

    let expected = r#"notes.example.com \"a\" is forbidden: User \"gus\" cannot get resource \"notes\" in API group \"example.com\" in the namespace \"default\""#;
    assert!(get(&service, "guest", &format!("{NOTES}/a")).await.1.contains(expected));
}

#[tokio::test]
async fn a_token_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tokens.csv");
    let clean = "s3cret,ada,7,\"cooks,bakers\"\nother,bob,8\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = "\u{feff}\r\n s3cret , ada ,7,\"cooks, bakers\"\r\n\r\nother,bob,8";
    for content in [clean.as_bytes(), &utf16, untidy.as_bytes()] {
        std::fs::write(&path, content).unwrap();
        let witness = Witness::default();
        let server = bare(&[&flag("token-auth-file", &path)]).storage(Memory::new()).authorizer(witness.clone());
        assert_eq!(get(&ready(server).await.service, "s3cret", NOTES).await.0, 200);
        assert_eq!(
            witness.take(),
            Some(User { uid: "7".into(), ..User::new("ada", &["cooks", "bakers", "system:authenticated"]) })
        );
    }

    for (content, reason) in [
        ("", "has no token"),
        ("a,b,c\ns3cret;ada;7\n", "line 2: expected a token"),
        ("s3cret,ada,7,cooks,bakers\n", "line 1: the groups must be"),
        ("s3cret,ada,7, \"cooks\"\n", "line 1: the groups must be"),
        ("s3cret,ada,7\ns3cret,bob,8\n", "line 2: an earlier line"),
        ("Token,User,UID\ns3cret,ada,7\n", "line 1: this looks like a heading"),
        ("#s3cret,ada,7\n", "line 1: the file cannot have comments"),
        (",ada,7\n", "must not be empty"),
    ] {
        std::fs::write(&path, content).unwrap();
        let error = StaticTokens::from_file(&path).unwrap_err().to_string();
        assert!(error.contains(reason) && error.contains("tokens.csv") && !error.contains("s3cret"), "{error}");
    }
}

async fn delegating() -> (Cluster, Service) {
    let cluster = Cluster::default();
    cluster.state().users.extend(["ada", "bob"]);
    cluster.state().allowed.insert("ada");
    let server =
        server(&[]).authenticator(TokenReviews::new(cluster.client())).authorizer(AccessReviews::new(cluster.client()));
    (cluster, ready(server).await.service)
}

#[tokio::test(start_paused = true)]
async fn reviews_are_shared_and_kept_for_ten_seconds_and_those_that_refuse_too() {
    let (cluster, service) = delegating().await;
    for (token, code) in [("token-of-ada", 200), ("token-of-bob", 403), ("token-of-eve", 401), ("root", 200)] {
        for (answer, _) in join_all((0..20).map(|_| get(&service, token, NOTES))).await {
            assert_eq!(answer, code, "{token}");
        }
    }
    assert_eq!(cluster.state().token_reviews, 3);
    assert_eq!(cluster.state().access_reviews.len(), 2);

    // Ada's token expires, and Bob gets a role.
    cluster.state().users.remove("ada");
    cluster.state().allowed.insert("bob");
    for (seconds, ada, bob) in [(8, 200, 403), (3, 401, 200)] {
        sleep(Duration::from_secs(seconds)).await;
        assert_eq!(get(&service, "token-of-ada", NOTES).await.0, ada);
        assert_eq!(get(&service, "token-of-bob", NOTES).await.0, bob);
    }
}

#[tokio::test(start_paused = true)]
async fn a_cluster_that_does_not_answer_lets_nobody_new_in() {
    let (cluster, service) = delegating().await;
    assert_eq!(get(&service, "token-of-ada", NOTES).await.0, 200);
    cluster.state().is_down = true;
    for (token, path) in [("token-of-ada", "/apis"), ("token-of-bob", NOTES), ("guest", NOTES)] {
        assert_eq!(get(&service, token, path).await.0, 503, "{token}");
    }
    sleep(Duration::from_secs(11)).await;
    assert_eq!(get(&service, "token-of-ada", NOTES).await.0, 503);
    cluster.state().is_down = false;
    assert_eq!(get(&service, "token-of-ada", NOTES).await.0, 200);
}

#[tokio::test(start_paused = true)]
async fn a_review_names_the_whole_access_and_selectors_only_where_they_count() {
    let (cluster, service) = delegating().await;
    for (path, expected) in [
        (
            format!("{NOTES}?labelSelector=a%3Db&fieldSelector=metadata.name%3Dx"),
            r#""verb":"list","group":"example.com","version":"v1","resource":"notes","name":"x","fieldSelector":{"rawSelector":"metadata.name=x"},"labelSelector":{"rawSelector":"a=b"}}"#,
        ),
        (
            format!("{NOTES}/x/status?labelSelector=a%3Db"),
            r#"{"namespace":"default","verb":"get","group":"example.com","version":"v1","resource":"notes","subresource":"status","name":"x"}"#,
        ),
        (
            "/metrics".to_owned(),
            r#"{"nonResourceAttributes":{"path":"/metrics","verb":"get"},"user":"ada","groups":["system:authenticated"]}"#,
        ),
    ] {
        get(&service, "token-of-ada", &path).await;
        let review = apimachinery::json::to_string(&cluster.state().access_reviews.pop().unwrap().spec).unwrap();
        assert!(review.contains(expected), "{review}");
    }
}
