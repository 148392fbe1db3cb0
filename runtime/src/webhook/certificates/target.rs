//! [`Target`]: a webhook configuration or a CRD that needs the CA bundle.

use apimachinery::rest::Mapping;
use apimachinery::{Bytes, GroupVersionResource, Unstructured, Value};
use apimachinery_api::admissionregistration::v1::{MutatingWebhookConfiguration, ValidatingWebhookConfiguration};
use apimachinery_client::{Api, Client};

use crate::Error;
use crate::webhook::site::Site;

/// The resource and the name of each target of an operator.
pub(super) fn list(operator: &str, crds: &[String]) -> Vec<(Mapping, String)> {
    let definitions = GroupVersionResource::new("apiextensions.k8s.io", "v1", "customresourcedefinitions");
    let definitions = Mapping::new(definitions, "CustomResourceDefinition", false);
    let mut targets = vec![
        (Mapping::of::<MutatingWebhookConfiguration>(), operator.to_owned()),
        (Mapping::of::<ValidatingWebhookConfiguration>(), operator.to_owned()),
    ];
    targets.extend(crds.iter().map(|name| (definitions.clone(), name.clone())));
    targets
}

pub(super) struct Target {
    api: Api<Unstructured>,
    name: String,
}

impl Target {
    pub(super) fn new(client: &Client, mapping: &Mapping, name: String) -> Self {
        Self { api: client.api_for(mapping), name }
    }

    pub(super) fn watched(&self) -> (Api<Unstructured>, String) {
        (self.api.clone(), self.name.clone())
    }

    pub(super) async fn read(&self) -> Result<Option<Unstructured>, Error> {
        self.api.get_optional(&self.name).await
    }

    /// It is a conflict if the object has changed since it was read.
    pub(super) async fn write(&self, object: &Unstructured) -> Result<(), Error> {
        match self.api.update(object).await {
            Ok(_) => tracing::info!(kind = object.kind(), name = self.name, "injected the CA bundle"),
            Err(error) if error.is_not_found() => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// `object` with `bundle` in each webhook that points at `site`, or `None` if that changes nothing.
pub(super) fn with_bundle(object: &Unstructured, site: &Site, bundle: &str) -> Option<Unstructured> {
    let base64 = Value::from_typed(&Bytes::from(bundle.to_owned())).ok()?;
    let inject = |webhook: &mut Value| {
        if site.is_called_by(&webhook["clientConfig"])
            && let Some(Value::Map(config)) = webhook.as_map_mut().and_then(|webhook| webhook.get_mut("clientConfig"))
        {
            config.insert("caBundle", base64.clone());
        }
    };
    let mut changed = object.clone();
    if let Ok(Some(webhooks)) = changed.get_mut::<Vec<Value>>(["webhooks"]) {
        webhooks.iter_mut().for_each(inject);
    }
    if let Ok(Some(webhook)) = changed.get_mut::<Value>(["spec", "conversion", "webhook"]) {
        inject(webhook);
    }
    (changed != *object).then_some(changed)
}
