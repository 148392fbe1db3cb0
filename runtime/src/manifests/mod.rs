//! [`Manifests`]: the CRDs, the RBAC rules and the webhook configurations that an operator needs.
//!
//! The manual has a guide, on the page `manifests` of `apimachinery::manual`.

mod crds;
mod rbac;

use std::fmt;
use std::time::Duration;

use apimachinery::rest::Mapping;
use apimachinery::{Metadata, Str, Unstructured, Value, yaml};
use apimachinery_client::{Api, Client};

pub use self::crds::Crds;
use crate::serving::config_error;
use crate::webhook::{Configuration, Site, Webhooks};
use crate::{Error, Permission};

const ESTABLISH_TIMEOUT: Duration = Duration::from_secs(60);
const RECONSIDER_TIMEOUT: Duration = Duration::from_secs(5);
const CRD_KIND: &str = "CustomResourceDefinition";

/// What must be in a cluster for an operator to run, apart from its namespace and its Deployment.
///
/// It prints as a YAML stream for `kubectl apply`. The same program always gives the same text.
///
/// ```
/// use apimachinery_api::core::v1::Pod;
/// use apimachinery_runtime::{Permission, manifests::Manifests};
///
/// let permissions = [Permission::of::<Pod>(["get", "list", "watch"])];
/// let manifests = Manifests::build("pizzeria", "shop", None, &permissions, None, None)?;
/// let kinds: Vec<&str> = manifests.objects().iter().map(|object| object.kind()).collect();
/// assert_eq!(kinds, ["ServiceAccount", "ClusterRole", "ClusterRoleBinding"]);
/// print!("{manifests}");
/// # Ok::<(), apimachinery_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Manifests {
    objects: Vec<Unstructured>,
    yaml: String,
}

impl Manifests {
    /// The manifests of the operator `name` that runs in `namespace`. A manager calls this with what it knows.
    ///
    /// `watched` are the namespaces that it watches, or `None` for all. What the webhooks themselves need is added to
    /// `permissions`.
    pub fn build(
        name: &str,
        namespace: &str,
        watched: Option<&[Str]>,
        permissions: &[Permission],
        crds: Option<&Crds>,
        webhooks: Option<&Webhooks>,
    ) -> Result<Self, Error> {
        Site::check_names(name, namespace)?;
        let configuration = webhooks.map(|webhooks| Configuration::new(webhooks, name, namespace)).transpose()?;
        let mut permissions = permissions.to_vec();
        if let Some(webhooks) = webhooks {
            permissions.extend(webhooks.permissions(name));
        }

        let mut objects = Vec::new();
        if let Some(crds) = crds {
            objects.extend(crds.build(configuration.as_ref())?);
        }
        objects.extend(rbac::objects(name, namespace, watched, &permissions)?);
        // These come last, since they may refuse writes until the operator runs.
        if let Some(configuration) = &configuration {
            objects.extend(configuration.objects()?);
        }
        let documents: Vec<String> = objects.iter().map(yaml::to_string).collect::<Result<_, _>>()?;
        Ok(Self { objects, yaml: documents.join("---\n") })
    }

    /// The objects, in the order in which to apply them.
    pub fn objects(&self) -> &[Unstructured] {
        &self.objects
    }

    /// Applies the objects on the server's side, and waits until the CRDs are established. This takes an
    /// administrator's rights, and the namespaces must exist.
    ///
    /// It takes over the fields that it sets from other managers. It deletes nothing, and an injected CA bundle stays.
    pub async fn apply(&self, client: &Client) -> Result<(), Error> {
        for object in &self.objects {
            api_of(client, object)?.force().apply(object).await?;
        }
        for crd in self.objects.iter().filter(|object| object.kind() == CRD_KIND) {
            wait_until_established(&api_of(client, crd)?, crd.name()).await?;
        }
        Ok(())
    }
}

/// This needs no discovery, since the plural of each kind that we make is its name with an `s`.
fn api_of(client: &Client, object: &Unstructured) -> Result<Api<Unstructured>, Error> {
    let gvk = apimachinery::GroupVersionKind::from_type_meta(object.api_version(), object.kind())?;
    let gvr = gvk.group_version().with_resource(&format!("{}s", gvk.kind().to_lowercase()));
    Ok(client.api_for(&Mapping::new(gvr, gvk.kind(), !object.namespace().is_empty())))
}

async fn wait_until_established(api: &Api<Unstructured>, name: &str) -> Result<(), Error> {
    let is_decided = |crd: &Unstructured| {
        condition(crd, "Established", "True").is_some() || condition(crd, "NamesAccepted", "False").is_some()
    };
    let crd = api.wait_until(name, ESTABLISH_TIMEOUT, is_decided).await?;
    if !crd.content()["metadata"]["deletionTimestamp"].is_null() {
        return Err(config_error(format!("the CRD {name} is being deleted; apply it again when it is gone")));
    }
    // The rejection may be of the names that the CRD had before this apply.
    let is_accepted = |crd: &Unstructured| {
        condition(crd, "Established", "True").is_some() && condition(crd, "NamesAccepted", "True").is_some()
    };
    if let Some(rejection) = condition(&crd, "NamesAccepted", "False")
        && api.wait_until(name, RECONSIDER_TIMEOUT, is_accepted).await.is_err()
    {
        let reason = rejection["message"].as_str().unwrap_or_default();
        return Err(config_error(format!("the server does not accept the names of the CRD {name}: {reason}")));
    }
    Ok(())
}

fn condition<'a>(crd: &'a Unstructured, name: &str, status: &str) -> Option<&'a Value> {
    let conditions = crd.content().get("status")?["conditions"].as_list()?;
    conditions.iter().find(|it| it["type"].as_str() == Some(name) && it["status"].as_str() == Some(status))
}

impl fmt::Display for Manifests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.yaml)
    }
}
