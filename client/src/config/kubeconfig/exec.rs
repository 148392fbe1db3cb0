//! Makes an [`ExecPlugin`] of a user's `exec`, and names the plugins that replace each `auth-provider`.

use super::document::{Cluster, Exec, User};
use super::entry::{Entry, non_empty};
use crate::Result;
use crate::config::{ClusterInfo, ExecPlugin, InteractiveMode};

const V1: &str = "client.authentication.k8s.io/v1";
const V1BETA1: &str = "client.authentication.k8s.io/v1beta1";
const V1ALPHA1: &str = "client.authentication.k8s.io/v1alpha1";

/// The extension of a cluster that is passed on to the plugin.
const EXTENSION: &str = "client.authentication.k8s.io/exec";

pub(super) fn plugin(user: &Entry<User>, exec: &Exec, cluster: &Cluster) -> Result<ExecPlugin> {
    if exec.command.is_empty() {
        return Err(user.error("`exec.command` is missing; set it to the program that prints the credentials"));
    }
    if exec.api_version.is_empty() {
        return Err(user.error(format_args!("`exec.apiVersion` is missing; set it to {V1} or {V1BETA1}")));
    }
    if let Some(index) = exec.env.iter().position(|variable| variable.name.is_empty()) {
        return Err(user.error(format_args!("`exec.env[{index}]` has no `name`; give it one")));
    }
    let interactive_mode = match (exec.interactive_mode.as_str(), exec.api_version.as_str()) {
        ("Never", _) => InteractiveMode::Never,
        ("IfAvailable", _) | ("", V1BETA1 | V1ALPHA1) => InteractiveMode::IfAvailable,
        ("Always", _) => InteractiveMode::Always,
        _ => return Err(user.error("`exec.interactiveMode` must be set to Never, IfAvailable or Always")),
    };
    // A bare name is looked for in PATH, and not beside the kubeconfig.
    let command = if exec.command.contains(std::path::is_separator) {
        user.locate("exec.command", &exec.command)?
    } else {
        exec.command.as_str().into()
    };
    Ok(ExecPlugin {
        command,
        args: exec.args.iter().map(|argument| argument.as_str().into()).collect(),
        env: exec.env.iter().map(|variable| (variable.name.clone(), variable.value.as_str().into())).collect(),
        api_version: exec.api_version.clone(),
        install_hint: non_empty(&exec.install_hint).map(printable),
        interactive_mode,
        cluster_info: exec.provide_cluster_info.then(|| cluster_info(cluster)),
    })
}

pub(super) fn check_version(user: &Entry<User>, plugin: &ExecPlugin) -> Result<()> {
    if plugin.api_version == V1 || plugin.api_version == V1BETA1 {
        return Ok(());
    }
    Err(user.error(format_args!(
        "`exec.apiVersion` must be {V1} or {V1BETA1}; update the plugin, and let it write the kubeconfig again"
    )))
}

/// What to tell someone whose user has an `auth-provider`.
pub(super) fn instead_of_provider(name: &str) -> String {
    let advice = match name {
        "gcp" => {
            "use the exec plugin gke-gcloud-auth-plugin, which `gcloud container clusters get-credentials` sets up"
        }
        "azure" => "use the exec plugin kubelogin, which `kubelogin convert-kubeconfig` sets up",
        "oidc" => "use the exec plugin kubelogin (`kubectl oidc-login`)",
        "openstack" => "use the exec plugin client-keystone-auth",
        _ => "use the provider's exec plugin, under `exec`",
    };
    format!("the `auth-provider` {name:?} is not supported; {advice}")
}

fn cluster_info(cluster: &Cluster) -> ClusterInfo {
    let mut named = cluster.extensions.iter().filter(|entry| entry.name == EXTENSION);
    ClusterInfo { config: named.find_map(|entry| entry.extension.clone()) }
}

/// Spells out control characters, so that a hint cannot send commands to the terminal that shows it.
fn printable(text: &str) -> String {
    let mut printable = String::new();
    for character in text.chars() {
        if character.is_control() && !('\t'..='\r').contains(&character) {
            printable.push_str(&format!("U+{:04X}", u32::from(character)));
        } else {
            printable.push(character);
        }
    }
    printable
}
