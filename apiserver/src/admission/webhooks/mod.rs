//! The cluster's webhooks: the mutating ones in turn, and the validating ones at once.

mod endpoint;
mod response;
mod webhook;

use std::sync::Arc;

use apimachinery::meta::Status;
use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::{Error, Object, Value, json};
use apimachinery_api::admissionregistration::v1::{
    MutatingWebhook, MutatingWebhookConfiguration, ValidatingWebhookConfiguration,
};
use futures_util::future::join_all;

use self::webhook::Webhook;
use super::access::Evaluation;
use super::namespaces::Namespaces;
use super::watched::Prepared;
use super::{Attempt, add_warning};
use crate::Rejection;

/// The webhooks of one MutatingWebhookConfiguration.
pub(super) struct Mutating(Vec<Webhook>);

/// The webhooks of one ValidatingWebhookConfiguration.
pub(super) struct Validating(Vec<Webhook>);

impl Prepared for Mutating {
    type Kind = MutatingWebhookConfiguration;
    const IS_OPTIONAL: bool = false;

    fn prepare(configuration: Self::Kind) -> Result<Self, Error> {
        let webhooks = configuration.webhooks.into_iter().map(|webhook| Webhook::new(webhook, true));
        webhooks.collect::<Result<_, _>>().map(Self)
    }
}

impl Prepared for Validating {
    type Kind = ValidatingWebhookConfiguration;
    const IS_OPTIONAL: bool = false;

    fn prepare(configuration: Self::Kind) -> Result<Self, Error> {
        let mut webhooks = Vec::new();
        for webhook in &configuration.webhooks {
            let common: MutatingWebhook = json::from_slice(&json::to_vec(webhook)?)?;
            webhooks.push(Webhook::new(common, false)?);
        }
        Ok(Self(webhooks))
    }
}

/// Calls each webhook that matches the object as those before have left it.
///
/// A webhook that asks for reinvocation is called once more if any webhook has changed the object after it. There is no
/// third round.
pub(super) async fn mutate(
    configurations: &[Arc<Mutating>],
    attempt: &Attempt<'_>,
    mut object: Option<&mut Box<dyn Object>>,
    namespaces: &Namespaces,
    evaluation: &Evaluation,
    warnings: &mut Vec<String>,
) -> Result<(), Status> {
    let webhooks: Vec<&Webhook> = configurations.iter().flat_map(|configuration| &configuration.0).collect();
    let mut called = Vec::new();
    let mut outdated = Vec::new();
    for is_second_round in [false, true] {
        for (index, webhook) in webhooks.iter().enumerate() {
            if is_second_round && !outdated.contains(&index) {
                continue;
            }
            let current = object.as_deref().map(|object| &**object);
            let Some((review, mapping)) = webhook.review(attempt, current, namespaces, evaluation).await? else {
                continue;
            };
            if let Some(patch) = webhook.call(attempt, &review, warnings).await? {
                let Some(object) = object.as_deref_mut() else {
                    let why = "attempted to modify the object, which is not supported for this operation";
                    return Err(Status::internal(format_args!("admission webhook {:?} {why}", webhook.name.as_str())));
                };
                if let Some(changed) = apply(webhook, patch, &review.object)? {
                    *object = attempt
                        .versions
                        .decode(&changed, mapping.gvr().version())
                        .map_err(|error| unusable(webhook, error))?;
                    outdated.append(&mut called);
                }
            }
            if webhook.wants_reinvocation {
                called.push(index);
            }
        }
    }
    Ok(())
}

/// The patched object as JSON, unless the patch changes nothing.
fn apply(webhook: &Webhook, patch: Value, object: &Value) -> Result<Option<Vec<u8>>, Rejection> {
    let patched = Patcher::new().apply(&Patch::new(PatchType::Json, patch), object.clone());
    let patched = patched.map_err(|error| unusable(webhook, error))?;
    if patched == *object {
        return Ok(None);
    }
    json::to_vec(&patched).map(Some).map_err(|error| unusable(webhook, error))
}

/// As in Kubernetes, no failure policy excuses a well-formed patch that does not fit.
fn unusable(webhook: &Webhook, error: impl std::fmt::Display) -> Rejection {
    Status::internal(format_args!("cannot use the patch of admission webhook {:?}: {error}", webhook.name.as_str()))
        .into()
}

/// Calls all webhooks that match. Their warnings, and the first error, are taken in the order of the configurations.
pub(super) async fn validate(
    configurations: &[Arc<Validating>],
    attempt: &Attempt<'_>,
    object: Option<&dyn Object>,
    namespaces: &Namespaces,
    evaluation: &Evaluation,
    warnings: &mut Vec<String>,
) -> Result<(), Status> {
    let mut calls = Vec::new();
    for configuration in configurations {
        for webhook in &configuration.0 {
            if let Some((review, _)) = webhook.review(attempt, object, namespaces, evaluation).await? {
                calls.push(async move {
                    let mut warnings = Vec::new();
                    let verdict = webhook.call(attempt, &review, &mut warnings).await;
                    (verdict, warnings)
                });
            }
        }
    }
    let answers = join_all(calls).await;
    for warning in answers.iter().flat_map(|(_, warnings)| warnings) {
        add_warning(warnings, warning);
    }
    answers.into_iter().find_map(|(verdict, _)| verdict.err()).map_or(Ok(()), Err)
}
