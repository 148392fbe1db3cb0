//! [`Webhook`]: whether one webhook wants a write, and what it says to it.

use apimachinery::meta::Status;
use apimachinery::rest::Mapping;
use apimachinery::schema::expression::{ExpressionError, Inputs};
use apimachinery::{Error, Object, Str, Value};
use apimachinery_api::admissionregistration::v1::{
    FailurePolicyType, MatchResources, MutatingWebhook, ReinvocationPolicyType, SideEffectClass,
};

use super::endpoint::Endpoint;
use super::response;
use crate::admission::access::Evaluation;
use crate::admission::conditions::Conditions;
use crate::admission::matching::Matcher;
use crate::admission::namespaces::Namespaces;
use crate::admission::review::Review;
use crate::admission::{Attempt, add_warning};

pub(super) struct Webhook {
    pub(super) name: Str,
    pub(super) wants_reinvocation: bool,
    is_mutating: bool,
    matcher: Matcher,
    conditions: Conditions,
    ignores_failures: bool,
    supports_dry_run: bool,
    review_version: Option<&'static str>,
    endpoint: Endpoint,
}

impl Webhook {
    /// A validating webhook has the same fields but one, and is given in this form too.
    pub(super) fn new(webhook: MutatingWebhook, is_mutating: bool) -> Result<Self, Error> {
        let selection = MatchResources {
            match_policy: webhook.match_policy,
            namespace_selector: webhook.namespace_selector,
            object_selector: webhook.object_selector,
            ..MatchResources::default()
        };
        let harmless = [SideEffectClass::NONE, SideEffectClass::NONE_ON_DRY_RUN];
        Ok(Self {
            name: webhook.name,
            wants_reinvocation: webhook.reinvocation_policy == Some(ReinvocationPolicyType::IF_NEEDED),
            is_mutating,
            matcher: Matcher::of_webhook(webhook.rules, selection)?,
            conditions: Conditions::new(&webhook.match_conditions),
            ignores_failures: webhook.failure_policy == Some(FailurePolicyType::IGNORE),
            supports_dry_run: webhook.side_effects.is_some_and(|class| harmless.contains(&class)),
            review_version: webhook.admission_review_versions.iter().find_map(|version| match version.as_str() {
                "v1" => Some(response::V1),
                "v1beta1" => Some(response::V1BETA1),
                _ => None,
            }),
            endpoint: Endpoint::new(&webhook.client_config, webhook.timeout_seconds),
        })
    }

    /// The write as this webhook is to see it, and in which version, if it is to be called.
    pub(super) async fn review<'a>(
        &self,
        attempt: &Attempt<'a>,
        object: Option<&dyn Object>,
        namespaces: &Namespaces,
        evaluation: &Evaluation,
    ) -> Result<Option<(Review, &'a Mapping)>, Status> {
        let Some(mapping) = self.matcher.pick(attempt, object, namespaces).await? else { return Ok(None) };
        let review = Review::new(attempt, object, mapping)?;
        if self.conditions.is_empty() {
            return Ok(Some((review, mapping)));
        }
        let request = review.request_for_conditions();
        let values = [
            ("object", &review.object),
            ("oldObject", &review.old_object),
            ("request", &request),
            ("namespaceObject", &Value::Null),
        ];
        let inputs = Inputs { values: &values, ..Inputs::default() };
        let why = match evaluation.run(attempt, inputs, |evaluator| self.conditions.hold(evaluator)).await {
            Ok(holds) => return Ok(holds.then_some((review, mapping))),
            Err(ExpressionError::Failed(_)) if self.ignores_failures => return Ok(None),
            Err(ExpressionError::Failed(why)) => why,
            Err(ExpressionError::Undecided(why)) => {
                format!("cannot tell whether admission webhook {:?} applies: {why}", self.name.as_str())
            }
        };
        Err(Status::forbidden(&attempt.mapping.gvr().group_resource(), attempt.name, why))
    }

    /// Calls the webhook. If it allows the write, this gives its patch, if any.
    pub(super) async fn call(
        &self,
        attempt: &Attempt<'_>,
        review: &Review,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Value>, Status> {
        let name = self.name.as_str();
        if attempt.is_dry_run && !self.supports_dry_run {
            return Err(Status::bad_request(format_args!("admission webhook {name:?} does not support dry run")));
        }
        match self.ask(review, warnings).await {
            Ok(verdict) => verdict,
            Err(error) if self.ignores_failures => {
                tracing::warn!(webhook = name, %error, "a webhook has failed, and its policy lets the write pass");
                Ok(None)
            }
            Err(error) => Err(Status::internal(format_args!("failed calling webhook {name:?}: {error}"))),
        }
    }

    /// The outer error is a failure of the call, which the failure policy may excuse. The inner one is a denial.
    async fn ask(&self, review: &Review, warnings: &mut Vec<String>) -> Result<Result<Option<Value>, Status>, String> {
        let version = self.review_version.ok_or(
            "could not create admission objects: webhook does not accept known AdmissionReview versions (v1, v1beta1)",
        )?;
        let uid = uuid::Uuid::new_v4().to_string();
        // This depends on the client's object, so it must be no way around a webhook whose failures are ignored.
        let body = match review.to_json(version, &uid) {
            Ok(body) => body,
            Err(error) => return Ok(Err(Status::internal(error))),
        };
        let body = self.endpoint.post(body).await?;
        let response = response::read(&body, version, &uid, self.is_mutating)
            .map_err(|why| format!("received invalid webhook response: {why}"))?;
        for warning in &response.warnings {
            add_warning(warnings, warning);
        }
        if !response.allowed {
            return Ok(Err(response::denial(&self.name, response.status)));
        }
        let patch = if self.is_mutating { response::patch(&response)? } else { None };
        Ok(Ok(patch))
    }
}
