//! Telling the cluster about the kinds and the webhooks.

use anyhow::Result;
use apimachinery::meta::ObjectMeta;
use apimachinery::rest::Mapping;
use apimachinery::schema::WebhookAddress;
use apimachinery::{Foreign, GroupVersionResource, Resource};
use apimachinery_api::admissionregistration::v1 as admission;
use apimachinery_client::Client;
use kitchen::pizza::{self, v1beta1};
use kube::CustomResourceExt;

use crate::ovens::Oven;

/// Where the webhooks are served.
pub struct Site {
    pub url: String,
    /// The certificate, in PEM.
    pub ca: String,
}

pub async fn install(client: &Client, site: &Site) -> Result<()> {
    let definitions = GroupVersionResource::new("apiextensions.k8s.io", "v1", "customresourcedefinitions");
    let definitions = Mapping::new(definitions, "CustomResourceDefinition", false);
    let conversion = WebhookAddress::url(&format!("{}/convert", site.url)).ca_bundle(&site.ca);
    client.api_for(&definitions).force().apply(&pizza::crd(conversion)?).await?;
    client.api_for(&definitions).force().apply(&Foreign(Oven::crd())).await?;

    let metadata = ObjectMeta { name: pizza::GROUP.into(), ..Default::default() };
    let pizzas = rule(&v1beta1::Pizza::gvr());
    let ovens = rule(&crate::ovens::gvr());
    let validating = admission::ValidatingWebhook {
        name: format!("validate.{}", pizza::GROUP).into(),
        client_config: site.at("validate"),
        rules: vec![pizzas.clone(), ovens],
        side_effects: Some(admission::SideEffectClass::NONE),
        admission_review_versions: vec!["v1".into()],
        ..Default::default()
    };
    let mutating = admission::MutatingWebhook {
        name: format!("mutate.{}", pizza::GROUP).into(),
        client_config: site.at("mutate"),
        rules: vec![pizzas],
        side_effects: Some(admission::SideEffectClass::NONE),
        admission_review_versions: vec!["v1".into()],
        ..Default::default()
    };
    let validating = admission::ValidatingWebhookConfiguration {
        metadata: metadata.clone(),
        webhooks: vec![validating],
        ..Default::default()
    };
    let mutating = admission::MutatingWebhookConfiguration { metadata, webhooks: vec![mutating], ..Default::default() };
    client.api().force().apply(&validating).await?;
    client.api().force().apply(&mutating).await?;
    Ok(())
}

impl Site {
    fn at(&self, path: &str) -> admission::WebhookClientConfig {
        let url = Some(format!("{}/{path}", self.url).into());
        admission::WebhookClientConfig { url, ca_bundle: self.ca.clone().into(), ..Default::default() }
    }
}

/// Creates and updates of a resource, in whichever version they are sent.
fn rule(gvr: &GroupVersionResource) -> admission::RuleWithOperations {
    let rule = admission::Rule {
        api_groups: vec![gvr.group().into()],
        api_versions: vec!["*".into()],
        resources: vec![gvr.resource().into()],
        ..Default::default()
    };
    let operations = vec![admission::OperationType::CREATE, admission::OperationType::UPDATE];
    admission::RuleWithOperations { operations, rule, ..Default::default() }
}
