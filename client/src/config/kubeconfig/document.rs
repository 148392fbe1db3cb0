//! What one kubeconfig file holds. These types have no `Debug`, since they hold credentials as plain text.
//!
//! As in Go, an empty value means the same as an absent one.

use std::collections::{BTreeMap, BTreeSet};

use apimachinery::{Bytes, ErrorKind, Reflect, UnknownFields, Value, yaml};
use base64::prelude::{BASE64_STANDARD, Engine};

#[derive(Reflect)]
pub(super) struct Document {
    api_version: String,
    kind: String,
    preferences: Preferences,
    pub(super) clusters: Vec<NamedCluster>,
    pub(super) users: Vec<NamedUser>,
    pub(super) contexts: Vec<NamedContext>,
    #[api(rename = "current-context")]
    pub(super) current_context: String,
    extensions: Vec<Extension>,
    #[api(unknown)]
    pub(super) unknown: UnknownFields,
}

#[derive(Reflect)]
struct Preferences {
    colors: bool,
    extensions: Vec<Extension>,
}

#[derive(Reflect)]
pub(super) struct NamedCluster {
    pub(super) name: String,
    pub(super) cluster: Cluster,
}

#[derive(Reflect)]
pub(super) struct NamedUser {
    pub(super) name: String,
    pub(super) user: User,
}

#[derive(Reflect)]
pub(super) struct NamedContext {
    pub(super) name: String,
    pub(super) context: Context,
}

#[derive(Clone, Reflect)]
#[api(rename_all = "kebab-case")]
pub(super) struct Cluster {
    pub(super) server: String,
    pub(super) tls_server_name: String,
    pub(super) insecure_skip_tls_verify: bool,
    pub(super) certificate_authority: String,
    pub(super) certificate_authority_data: Bytes,
    pub(super) proxy_url: String,
    pub(super) disable_compression: bool,
    pub(super) extensions: Vec<Extension>,
    #[api(unknown)]
    pub(super) unknown: UnknownFields,
}

#[derive(Clone, Reflect)]
#[api(rename_all = "kebab-case")]
pub(super) struct User {
    pub(super) client_certificate: String,
    pub(super) client_certificate_data: Bytes,
    pub(super) client_key: String,
    pub(super) client_key_data: Bytes,
    pub(super) token: String,
    #[api(rename = "tokenFile")]
    pub(super) token_file: String,
    #[api(rename = "as")]
    pub(super) as_user: String,
    pub(super) as_uid: String,
    pub(super) as_groups: Vec<String>,
    pub(super) as_user_extra: BTreeMap<String, Vec<String>>,
    pub(super) username: String,
    pub(super) password: String,
    pub(super) auth_provider: Option<AuthProvider>,
    pub(super) exec: Option<Exec>,
    extensions: Vec<Extension>,
    #[api(unknown)]
    pub(super) unknown: UnknownFields,
}

#[derive(Clone, Reflect)]
pub(super) struct Context {
    pub(super) cluster: String,
    pub(super) user: String,
    pub(super) namespace: String,
    extensions: Vec<Extension>,
    #[api(unknown)]
    pub(super) unknown: UnknownFields,
}

#[derive(Clone, Reflect)]
pub(super) struct AuthProvider {
    pub(super) name: String,
    config: BTreeMap<String, String>,
}

#[derive(Clone, Reflect)]
pub(super) struct Exec {
    pub(super) command: String,
    pub(super) args: Vec<String>,
    pub(super) env: Vec<Variable>,
    pub(super) api_version: String,
    pub(super) install_hint: String,
    pub(super) provide_cluster_info: bool,
    pub(super) interactive_mode: String,
}

#[derive(Clone, Reflect)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) value: String,
}

#[derive(Clone, Reflect)]
pub(super) struct Extension {
    pub(super) name: String,
    pub(super) extension: Option<Value>,
}

impl Document {
    pub(super) fn read(content: &[u8]) -> apimachinery::Result<Self> {
        // The usual advice for these errors is meant for manifests.
        yaml::from_slice(content).map_err(|error| {
            if is_base64(content) {
                error.with_hint("this is a kubeconfig in base64; decode it, as with `base64 -d`")
            } else if error.kind() == ErrorKind::DuplicateField {
                error.with_hint("remove one; to merge kubeconfigs, list their files in KUBECONFIG")
            } else if error.path().to_string().ends_with("-data") && error.kind() != ErrorKind::Syntax {
                error.with_hint("give the content of the PEM file in base64")
            } else {
                error
            }
        })
    }

    /// Checks what makes the whole file unusable, whichever context is chosen.
    pub(super) fn check(&self) -> Result<(), String> {
        if !matches!(self.kind.as_str(), "" | "Config") {
            return Err("this is not a kubeconfig, since its `kind` is not Config".to_owned());
        }
        if !matches!(self.api_version.as_str(), "" | "v1") {
            return Err("this is not a kubeconfig, since its `apiVersion` is not v1".to_owned());
        }
        check_unique("clusters", self.clusters.iter().map(|entry| &entry.name))?;
        check_unique("users", self.users.iter().map(|entry| &entry.name))?;
        check_unique("contexts", self.contexts.iter().map(|entry| &entry.name))?;

        let mut lists = vec![&self.extensions, &self.preferences.extensions];
        lists.extend(self.clusters.iter().map(|entry| &entry.cluster.extensions));
        lists.extend(self.users.iter().map(|entry| &entry.user.extensions));
        lists.extend(self.contexts.iter().map(|entry| &entry.context.extensions));
        for list in lists {
            let with_content = list.iter().filter(|entry| entry.extension.is_some());
            check_unique("extensions", with_content.map(|entry| &entry.name))?;
        }
        Ok(())
    }
}

/// A Secret or a CI system's variable often holds a kubeconfig in that form.
fn is_base64(content: &[u8]) -> bool {
    let letters: Vec<u8> = content.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    BASE64_STANDARD.decode(letters).is_ok_and(|decoded| String::from_utf8_lossy(&decoded).contains("clusters"))
}

fn check_unique<'a>(list: &str, names: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    for name in names {
        if !seen.insert(name) {
            return Err(format!("two {list} are named {name:?}; rename or remove one"));
        }
    }
    Ok(())
}
