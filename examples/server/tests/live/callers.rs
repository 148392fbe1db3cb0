//! Requests that go straight to the server, so that only its own checks stand in their way.

use std::fs;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use serde_json::{Value, json};

use crate::create;
use crate::installation::{Installation, cluster_file, kubeconfig_of};
use crate::server::{Answer, Server, wait_for};
use crate::support::{Kubectl, stdout};

const PIZZAS: &str = "/apis/restaurant.example.com/v1beta1/namespaces/counter/pizzas";
const PRIVATE: &str = "/apis/restaurant.example.com/v1beta1/namespaces/counter-private/pizzas";
const AS_MASTER: [&str; 4] = ["--header", "X-Remote-User: admin", "--header", "X-Remote-Group: system:masters"];

pub fn only_real_credentials_count(installation: &Installation) {
    let server = &installation.server;
    let counter = Kubectl::in_namespace("counter");
    let private = Kubectl::in_namespace("counter-private");
    create(&counter, "public");
    create(&private, "a-secret");
    create(&private, "b-secret");
    counter.run("create serviceaccount guest");
    counter.run("create role guest --verb list --resource pizzas.restaurant.example.com");
    counter.run("create rolebinding guests --role guest --user alice --serviceaccount counter:guest");
    counter.eventually("auth can-i list pizzas.restaurant.example.com --as alice", "", "yes");

    let token = counter.run("create token guest").trim().to_owned();
    assert_eq!(with_token(server, PIZZAS, &token).code, 200);
    assert_eq!(with_token(server, PRIVATE, &token).code, 403);
    continue_tokens_stay_in_their_list(server, &token);
    assert_eq!(with_token(server, PIZZAS, &aged(&token, 60)).code, 200);
    assert_eq!(with_token(server, PIZZAS, &aged(&token, 86_400)).code, 401);
    counter.run("delete serviceaccount guest");

    only_the_proxy_names_users(server);
    authorities_follow_the_config_map(server);
    // Both the cluster and the server remember a good token for ten seconds.
    wait_for("the end of a deleted account's token", || with_token(server, PIZZAS, &token).code == 401);
}

fn only_the_proxy_names_users(server: &Server) {
    assert_eq!(server.get(PIZZAS, &AS_MASTER).code, 401);
    let proxy = cluster_file("aggregator");
    assert_eq!(with_certificate(server, PRIVATE, &proxy, &AS_MASTER).code, 200);
    assert_eq!(with_certificate(server, PRIVATE, &proxy, &["--header", "X-Remote-User: alice"]).code, 403);
    assert_eq!(with_certificate(server, PIZZAS, &proxy, &[]).code, 401);

    let alice = cluster_file("alice");
    assert_eq!(with_certificate(server, PIZZAS, &alice, &[]).code, 200);
    let answer = with_certificate(server, PRIVATE, &alice, &AS_MASTER);
    assert!(answer.code == 403 && answer.body.contains("alice"), "{}", answer.body);

    let stranger = issue(server, "/CN=front-proxy-ca", None);
    for (subject, authority, want) in [
        ("/CN=aggregator", stranger.clone(), 401),
        ("/CN=admin/O=system:masters", stranger, 401),
        // This is an ordinary user who happens to have the proxy's name.
        ("/CN=aggregator", cluster_file("client-ca"), 403),
        // The proxy's authority vouches for no user, and for no proxy of another name.
        ("/CN=admin/O=system:masters", cluster_file("front-proxy-ca"), 401),
    ] {
        let certificate = issue(server, subject, Some(&authority));
        assert_eq!(with_certificate(server, PIZZAS, &certificate, &AS_MASTER).code, want, "{subject} of {authority}");
    }
}

fn authorities_follow_the_config_map(server: &Server) {
    let authority = issue(server, "/CN=next-ca", None);
    let alice = issue(server, "/CN=alice", Some(&authority));
    assert_eq!(with_certificate(server, PIZZAS, &alice, &[]).code, 401);

    let original = fs::read_to_string(cluster_file("client-ca.crt")).unwrap();
    let both = original.clone() + &fs::read_to_string(format!("{authority}.crt")).unwrap();
    for (bundle, want) in [(both, 200), (original, 401)] {
        let patch = server.write("patch", &json!({"data": {"client-ca-file": bundle}}).to_string());
        Kubectl::default()
            .run(&format!("-n kube-system patch configmap extension-apiserver-authentication --patch-file {patch}"));
        wait_for("the changed authorities", || with_certificate(server, PIZZAS, &alice, &[]).code == want);
    }
}

fn continue_tokens_stay_in_their_list(server: &Server, token: &str) {
    let next_page = |position: &str| with_token(server, &format!("{PIZZAS}?limit=5&continue={position}"), token);
    let starting_at = |start: &str| {
        BASE64_URL_SAFE_NO_PAD.encode(json!({"v": "meta.k8s.io/v1", "rv": -1, "start": start}).to_string())
    };
    for start in ["../counter-private/a-secret", "/../counter-private/", "../../../secrets/kube-system/a"] {
        assert_eq!(next_page(&starting_at(start)).code, 400, "{start}");
    }

    let first_page = Kubectl::default().run(&format!("get --raw {PRIVATE}?limit=1"));
    let first_page: Value = serde_json::from_str(&first_page).unwrap();
    let of_another_list = first_page["metadata"]["continue"].as_str().unwrap().to_owned();
    let whole_key = "/registry/restaurant.example.com/pizzas/counter-private/a-secret";
    for position in [of_another_list, starting_at("-private/a-secret"), starting_at(whole_key)] {
        let answer = next_page(&position);
        assert!(answer.code == 200 && !answer.body.contains("secret"), "{}", answer.body);
    }
}

/// A decision that is left to an account without rights fails, which shows whose kubeconfig it uses.
pub fn each_kubeconfig_flag_is_used(installation: &Installation) {
    let counter = Kubectl::in_namespace("counter");
    counter.run("create serviceaccount idle");
    let idle = installation.server.write("idle", &kubeconfig_of(&counter, "idle"));
    let token = counter.run("create token idle");
    let own = installation.server.file("account");
    let cases: [(&[&str], u16, u16); 4] = [
        (&["--authentication-kubeconfig", &own], 200, 403),
        (&["--authorization-kubeconfig", &own], 200, 403),
        (&["--kubeconfig", &own, "--authorization-kubeconfig", &idle], 503, 503),
        (&["--kubeconfig", &own, "--authentication-kubeconfig", &idle, "--authentication-skip-lookup"], 401, 503),
    ];
    for (flags, for_certificate, for_token) in cases {
        let mut server = Server::new(&[flags, &["--data-dir", "data"]].concat());
        server.start();
        assert_eq!(with_certificate(&server, PIZZAS, &cluster_file("alice"), &[]).code, for_certificate, "{flags:?}");
        assert_eq!(with_token(&server, PIZZAS, token.trim()).code, for_token, "{flags:?}");
    }
}

fn with_token(server: &Server, path: &str, token: &str) -> Answer {
    server.get(path, &["--header", &format!("Authorization: Bearer {token}")])
}

/// `files` is the path of a certificate and of its key, without their extensions.
fn with_certificate(server: &Server, path: &str, files: &str, options: &[&str]) -> Answer {
    server.get(path, &[&["--cert", &format!("{files}.crt"), "--key", &format!("{files}.key")], options].concat())
}

/// Makes a client's certificate, or without an `authority` an authority's. Returns the path without an extension.
fn issue(server: &Server, subject: &str, authority: Option<&str>) -> String {
    let files = server.file(if authority.is_some() { "client" } else { "authority" });
    let mut openssl = Command::new("openssl");
    openssl.args("req -x509 -config /dev/null -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(' '));
    openssl.args(["-subj", subject, "-keyout", &format!("{files}.key"), "-out", &format!("{files}.crt")]);
    match authority {
        Some(authority) => openssl
            .args(["-CA", &format!("{authority}.crt"), "-CAkey", &format!("{authority}.key")])
            .args(["-addext", "basicConstraints=critical,CA:FALSE", "-addext", "extendedKeyUsage=clientAuth"]),
        None => openssl.args(["-addext", "basicConstraints=critical,CA:TRUE"]),
    };
    stdout(openssl.output().unwrap());
    files
}

/// `token` as if the test cluster had issued it `seconds` earlier. It issues none that lasts under ten minutes.
fn aged(token: &str, seconds: i64) -> String {
    let parts: Vec<&str> = token.split('.').collect();
    let mut claims: Value = serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(parts[1]).unwrap()).unwrap();
    for time in ["iat", "nbf", "exp"] {
        claims[time] = (claims[time].as_i64().unwrap() - seconds).into();
    }
    let signed = format!("{}.{}", parts[0], BASE64_URL_SAFE_NO_PAD.encode(claims.to_string()));

    let pem = fs::read_to_string(cluster_file("accounts.key")).unwrap();
    let encoded: String = pem.lines().filter(|line| !line.starts_with("-----")).collect();
    let random = SystemRandom::new();
    let key = BASE64_STANDARD.decode(encoded).unwrap();
    let key = EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &key, &random).unwrap();
    format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(key.sign(&random, signed.as_bytes()).unwrap()))
}
