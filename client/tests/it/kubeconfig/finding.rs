//! The choice between `KUBECONFIG`, the home folder and the service account.

use apimachinery_client::config::{Environment, Pem};
use tempfile::TempDir;

use super::{SHOP, message, write};

const OWN_CLUSTER: &str = "https://192.0.2.1:443";

/// A pod in the namespace `mounted`, whose home folder is empty.
fn pod() -> (TempDir, Environment) {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "account/token", "hush");
    write(folder.path(), "account/ca.crt", "authority");
    write(folder.path(), "account/namespace", "mounted\n");
    let mut environment = Environment::default();
    environment.home = Some(folder.path().to_owned());
    environment.service_host = Some("192.0.2.1".to_owned());
    environment.service_port = Some("443".to_owned());
    environment.service_account = Some(folder.path().join("account"));
    (folder, environment)
}

#[test]
fn the_variable_comes_before_the_home_folder_and_that_before_the_service_account() {
    let (folder, mut environment) = pod();
    assert_eq!(environment.infer(None).unwrap().server, OWN_CLUSTER);

    write(folder.path(), ".kube/config", SHOP);
    assert_eq!(environment.infer(None).unwrap().server, "https://shop.test");
    assert_eq!(environment.in_cluster().unwrap().server, OWN_CLUSTER);
    environment.kubeconfig = Some("".into());
    assert_eq!(environment.infer(None).unwrap().server, "https://shop.test");

    environment.kubeconfig = Some(write(folder.path(), "other", SHOP.replace("shop", "other")).into());
    assert_eq!(environment.infer(None).unwrap().server, "https://other.test");

    // The home folder is not searched while the variable is set.
    environment.kubeconfig = Some(folder.path().join("gone").into());
    assert_eq!(environment.infer(None).unwrap().server, OWN_CLUSTER);
}

#[test]
fn the_service_account_is_named_by_its_files_so_that_rotation_is_seen() {
    let (folder, environment) = pod();
    let config = environment.in_cluster().unwrap();
    assert_eq!(config.credentials.token, None);
    assert_eq!(config.credentials.token_file, Some(folder.path().join("account/token")));
    assert_eq!(config.tls.certificate_authority, Some(Pem::File(folder.path().join("account/ca.crt"))));
    assert_eq!(config.origin.unwrap(), "the pod's service account");
}

#[test]
fn the_service_may_have_any_kind_of_address() {
    let (_folder, mut environment) = pod();
    for (host, server) in [
        ("2001:db8::1", "https://[2001:db8::1]:443"),
        ("[2001:db8::1]", "https://[2001:db8::1]:443"),
        ("api.test", "https://api.test:443"),
    ] {
        environment.service_host = Some(host.to_owned());
        assert_eq!(environment.in_cluster().unwrap().server, server);
    }
    environment.service_port = Some("https".to_owned());
    assert!(message(&environment.infer(None).unwrap_err()).contains("KUBERNETES_SERVICE_PORT"));
}

#[test]
fn a_kubeconfig_that_points_nowhere_leaves_the_service_account() {
    let (folder, environment) = pod();
    for (content, namespace) in [
        ("", "mounted"),
        ("apiVersion: v1\nkind: Config\nclusters: null\ncurrent-context: ''\npreferences: {}\n", "mounted"),
        ("current-context: x\ncontexts: [{name: x, context: {namespace: chosen}}]\n", "chosen"),
    ] {
        write(folder.path(), ".kube/config", content);
        let config = environment.infer(None).unwrap();
        assert_eq!(config.server, OWN_CLUSTER);
        assert_eq!(config.namespace, namespace);
    }
}

#[test]
fn a_broken_kubeconfig_never_falls_through_to_the_service_account() {
    let (folder, environment) = pod();
    for content in [
        "users: [",
        "Clusters: []",
        "current-context: gone",
        &SHOP.replace("current-context: x", ""),
        &SHOP.replace("cluster: c, user", "cluster: gone, user"),
        &SHOP.replace("cluster: c, user: u", ""),
        &SHOP.replace("server: 'https://shop.test'", ""),
    ] {
        let path = write(folder.path(), ".kube/config", content);
        let message = message(&environment.infer(None).expect_err(content));
        assert!(message.contains(path.to_str().unwrap()), "{message}");
    }
}

#[test]
fn a_named_context_never_falls_through_to_the_service_account() {
    let (folder, environment) = pod();
    assert!(message(&environment.infer(Some("x")).unwrap_err()).contains("no kubeconfig was found"));
    write(folder.path(), ".kube/config", "");
    assert!(message(&environment.infer(Some("x")).unwrap_err()).contains(r#""x" does not exist"#));
}

#[test]
fn the_namespace_is_the_contexts_then_the_variables_then_the_mounted_one() {
    let (folder, mut environment) = pod();
    write(folder.path(), ".kube/config", SHOP);
    assert_eq!(environment.infer(None).unwrap().namespace, "mounted");

    environment.pod_namespace = Some("variable".to_owned());
    assert_eq!(environment.infer(None).unwrap().namespace, "variable");
    assert_eq!(environment.in_cluster().unwrap().namespace, "variable");
    assert_eq!(environment.infer(Some("other")).unwrap().namespace, "default");

    environment.pod_namespace = Some(String::new());
    write(folder.path(), "account/namespace", " \n");
    assert_eq!(environment.in_cluster().unwrap().namespace, "default");

    // Outside a pod, the variable means nothing.
    environment.pod_namespace = Some("variable".to_owned());
    environment.service_host = None;
    assert_eq!(environment.infer(None).unwrap().namespace, "default");
}

#[test]
fn finding_nothing_says_what_was_missing() {
    let (folder, mut environment) = pod();
    std::fs::remove_file(folder.path().join("account/ca.crt")).unwrap();
    assert!(message(&environment.infer(None).unwrap_err()).contains("ca.crt"));

    std::fs::remove_file(folder.path().join("account/token")).unwrap();
    assert!(message(&environment.infer(None).unwrap_err()).contains("automountServiceAccountToken"));
    assert!(message(&environment.in_cluster().unwrap_err()).contains("token"));

    environment.service_port = Some(String::new());
    let home_file = folder.path().join(".kube").join("config");
    assert!(message(&environment.infer(None).unwrap_err()).contains(home_file.to_str().unwrap()));
    assert!(message(&environment.in_cluster().unwrap_err()).contains("this is not a pod"));
    assert!(message(&Environment::default().infer(None).unwrap_err()).contains("no home folder"));
}

#[test]
fn content_in_the_variable_is_an_error_that_does_not_quote_it() {
    let (_folder, mut environment) = pod();
    for content in [SHOP, r#"{"users":[{"user":{"token":"hush"}}]}"#, &"hush".repeat(40)] {
        environment.kubeconfig = Some(content.into());
        assert!(message(&environment.infer(None).unwrap_err()).contains("set it to a file's path"));
        assert!(!format!("{environment:?}").contains("hush"));
    }
}
