//! [`Installation`]: the server behind the cluster, with only the rights that its manifests give it.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::server::{Server, kubeconfig};
use crate::support::{Kubectl, setting};

const RBAC: &str = include_str!("../../manifests/rbac.yaml");
const DEPLOYMENT: &str = include_str!("../../manifests/deployment.yaml");
const API_SERVICES: &str = include_str!("../../manifests/api-services.yaml");
const NAMES: &str = "apiservice/v1alpha1.restaurant.example.com apiservice/v1beta1.restaurant.example.com";

/// Dropping it removes all that would disturb other tests, also after a failure.
pub struct Installation {
    pub server: Server,
}

impl Installation {
    pub fn new() -> Self {
        let flags =
            ["--data-dir", "data", "--kubeconfig", "account", "--external-hostname", "pizza-server.pizzeria.svc"];
        let mut installation = Self { server: Server::new(&flags) };
        let server = &mut installation.server;
        let kubectl = Kubectl("-n pizzeria".to_owned());
        Kubectl::default().feed("apply -f -", RBAC);
        // No pod would run here, so a Service that leads to this machine stands in for these.
        kubectl.feed("create --dry-run=server -f -", DEPLOYMENT);
        kubectl.run("create service externalname pizza-server --external-name localhost");
        server.write("account", &kubeconfig_of(&kubectl, "pizza-server"));
        server.start();

        let certificate = BASE64_STANDARD.encode(fs::read(server.certificate()).unwrap());
        let port = format!("port: {}", server.port);
        kubectl.feed("create -f -", &API_SERVICES.replace("port: 443", &port).replace("CA_BUNDLE", &certificate));
        installation.wait_until_available();
        for version in ["v1alpha1", "v1beta1"] {
            kubectl.eventually(&format!("explain pz --api-version restaurant.example.com/{version}"), "", "FIELDS");
        }
        installation
    }

    pub fn wait_until_available(&self) {
        Kubectl::default().run(&format!("wait --for condition=Available --timeout 120s {NAMES}"));
    }
}

impl Drop for Installation {
    fn drop(&mut self) {
        let kubectl = Kubectl::default();
        kubectl.attempt(&format!("delete --ignore-not-found {NAMES}"), "");
        kubectl.attempt("delete --ignore-not-found -n pizzeria service/pizza-server", "");
        kubectl.attempt("delete mutatingwebhookconfigurations,validatingwebhookconfigurations -l test=pizza", "");
    }
}

/// A file in the cluster's folder.
pub fn cluster_file(name: &str) -> String {
    format!("{}/{name}", setting("APIMACHINERY_CLUSTER"))
}

/// A kubeconfig for the cluster, with a token of `account` in the namespace of `kubectl`.
pub fn kubeconfig_of(kubectl: &Kubectl, account: &str) -> String {
    let url = fs::read_to_string(cluster_file("address")).unwrap();
    let token = kubectl.run(&format!("create token {account}"));
    kubeconfig(url.trim(), &cluster_file("certificates/apiserver.crt"), token.trim())
}
