//! [`Configuration`]: the objects that make a cluster call the webhooks.

use std::time::Duration;

use apimachinery::meta::LabelSelector;
use apimachinery::patch::apply_body;
use apimachinery::schema::CrdBuilder;
use apimachinery::selector::Selector;
use apimachinery::validation::{self, NameFormat};
use apimachinery::webhook::Operation;
use apimachinery::{Metadata, Str, Unstructured};
use apimachinery_api::admissionregistration::v1 as admission;
use apimachinery_api::core::v1::{Service, ServicePort};

use super::Webhooks;
use super::hook::{Hook, Phase};
use super::resources::is_custom;
use super::site::{NAME_LABEL, SERVICE_PORT, Site, own_metadata};
use crate::Error;
use crate::serving::config_error;

/// The webhooks of one operator in one namespace.
pub(crate) struct Configuration<'a> {
    webhooks: &'a Webhooks,
    site: Site,
}

impl<'a> Configuration<'a> {
    pub(crate) fn new(webhooks: &'a Webhooks, name: &str, namespace: &str) -> Result<Self, Error> {
        if let Err(errors) = validation::annotations("annotations", &webhooks.annotations).into_result() {
            return Err(config_error(format!("the annotations of the webhooks are invalid: {errors}")));
        }
        Ok(Self { webhooks, site: webhooks.site(name, namespace)? })
    }

    /// Builds a CRD, which names this server if that converts its objects.
    ///
    /// A CRD with one version names it too, though it is never called. When an operator drops its last old version,
    /// an apply could not remove the stanza, since the injected bundle is part of it.
    pub(crate) fn build_crd(&self, builder: CrdBuilder) -> apimachinery::Result<Unstructured> {
        let kind = builder.stored().group_kind();
        let resource = self.webhooks.resources().into_iter().find(|resource| resource.kind() == kind);
        if !resource.is_some_and(|resource| resource.is_converted || resource.versions.len() == 1) {
            return builder.build();
        }
        let mut address = self.site.conversion_address();
        if !self.webhooks.ca_bundle.is_empty() {
            address = address.ca_bundle(&self.webhooks.ca_bundle);
        }
        let mut crd = builder.conversion_webhook(address).build()?;
        for (key, value) in &self.webhooks.annotations {
            crd.set_annotation(key, value);
        }
        Ok(crd)
    }

    /// The Service, unless there is a URL, and the two webhook configurations.
    ///
    /// A configuration is there even if it is empty, so that applying it removes the hooks of an earlier release.
    pub(crate) fn objects(&self) -> Result<Vec<Unstructured>, Error> {
        let mut metadata = own_metadata(&self.site.name, "");
        metadata.annotations = self.webhooks.annotations.clone();
        let mut mutating = admission::MutatingWebhookConfiguration { metadata: metadata.clone(), ..Default::default() };
        let mut validating = admission::ValidatingWebhookConfiguration { metadata, ..Default::default() };
        for hook in self.webhooks.hooks()? {
            let entry = self.entry(&hook).map_err(|reason| {
                config_error(format!("the rule of the webhook {} is invalid: {reason}", hook.path()))
            })?;
            match hook.phase {
                Phase::Mutating => mutating.webhooks.push(as_mutating(entry)),
                Phase::Validating => validating.webhooks.push(entry),
            }
        }

        let mut objects = Vec::new();
        if self.site.is_service() {
            objects.push(apply_body(&self.service()?)?);
        }
        objects.push(apply_body(&mutating)?);
        objects.push(apply_body(&validating)?);
        Ok(objects)
    }

    fn service(&self) -> Result<Service, Error> {
        let port = self.webhooks.listen_or_default().port()?;
        if port == 0 {
            return Err(config_error("a Service cannot reach webhooks on port 0; listen on a fixed port"));
        }
        let mut service =
            Service { metadata: own_metadata(&self.site.name, &self.site.namespace), ..Default::default() };
        service.spec.selector = service.metadata.labels.clone();
        // A pod is ready when its caches are, and they may be waiting for conversion.
        service.spec.publish_not_ready_addresses = true;
        service.spec.ports = vec![ServicePort {
            name: "webhooks".into(),
            port: SERVICE_PORT.into(),
            target_port: i32::from(port).into(),
            ..Default::default()
        }];
        Ok(service)
    }

    fn entry(&self, hook: &Hook) -> Result<admission::ValidatingWebhook, String> {
        let rule = &hook.rule;
        if !(Duration::from_secs(1)..=Duration::from_secs(30)).contains(&rule.timeout) {
            return Err("the timeout must be from 1 to 30 seconds".into());
        }
        let mut client_config = self.site.client_config(&hook.path());
        client_config.ca_bundle = self.webhooks.ca_bundle.clone();
        let failure_policy = match rule.ignores_failures {
            true => admission::FailurePolicyType::IGNORE,
            false => admission::FailurePolicyType::FAIL,
        };
        Ok(admission::ValidatingWebhook {
            name: hook.name(&self.site.name).into(),
            client_config,
            rules: vec![requests_of(hook)?],
            failure_policy: Some(failure_policy),
            match_policy: Some(admission::MatchPolicyType::EQUIVALENT),
            namespace_selector: selector(&rule.namespace_labels)?,
            object_selector: selector(&rule.labels)?,
            side_effects: Some(admission::SideEffectClass::NONE_ON_DRY_RUN),
            timeout_seconds: Some(rule.timeout.as_secs() as i32),
            admission_review_versions: vec!["v1".into()],
            match_conditions: self.exemption(hook).into_iter().collect(),
            ..Default::default()
        })
    }

    /// An operator that had to admit its own pods or its own Secret could never start. So the built-in objects that
    /// have its label are exempt, but only in its namespace, since anyone can set a label.
    fn exemption(&self, hook: &Hook) -> Option<admission::MatchCondition> {
        if is_custom(hook.resource.group()) || !hook.is_namespaced {
            return None;
        }
        let Site { name, namespace, .. } = &self.site;
        let labels = "object.metadata.labels";
        let expression = format!(
            "!(request.namespace == '{namespace}' && object != null && has({labels}) \
             && '{NAME_LABEL}' in {labels} && {labels}['{NAME_LABEL}'] == '{name}')"
        );
        Some(admission::MatchCondition {
            name: "not-the-operator-itself".into(),
            expression: expression.into(),
            ..Default::default()
        })
    }
}

fn requests_of(hook: &Hook) -> Result<admission::RuleWithOperations, String> {
    let mut operations = Vec::new();
    for operation in &hook.rule.operations {
        let is_validated_delete = *operation == Operation::DELETE && hook.phase == Phase::Validating;
        if *operation != Operation::CREATE && *operation != Operation::UPDATE && !is_validated_delete {
            return Err("the operations are CREATE, UPDATE, and for a validating handler DELETE".into());
        }
        operations.push(operation.as_str().into());
    }
    if operations.is_empty() {
        return Err("it has no operations".into());
    }
    let mut resources = vec![Str::from(hook.resource.resource())];
    for subresource in &hook.rule.subresources {
        NameFormat::DnsLabel.check(subresource).map_err(|error| format!("the name of a subresource: {error}"))?;
        resources.push(format!("{}/{subresource}", hook.resource.resource()).into());
    }
    let rule = admission::Rule {
        api_groups: vec![hook.resource.group().into()],
        api_versions: hook.versions.clone(),
        resources,
        ..Default::default()
    };
    Ok(admission::RuleWithOperations { operations, rule, ..Default::default() })
}

fn selector(texts: &[String]) -> Result<Option<Box<LabelSelector>>, String> {
    let texts: Vec<&str> = texts.iter().map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
    if texts.is_empty() {
        return Ok(None);
    }
    let selector = texts.join(",").parse::<Selector>().and_then(|selector| LabelSelector::try_from(&selector));
    selector.map(|selector| Some(Box::new(selector))).map_err(|error| error.to_string())
}

fn as_mutating(entry: admission::ValidatingWebhook) -> admission::MutatingWebhook {
    admission::MutatingWebhook {
        name: entry.name,
        client_config: entry.client_config,
        rules: entry.rules,
        failure_policy: entry.failure_policy,
        match_policy: entry.match_policy,
        namespace_selector: entry.namespace_selector,
        object_selector: entry.object_selector,
        side_effects: entry.side_effects,
        timeout_seconds: entry.timeout_seconds,
        admission_review_versions: entry.admission_review_versions,
        match_conditions: entry.match_conditions,
        ..Default::default()
    }
}
