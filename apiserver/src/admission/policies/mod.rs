//! The cluster's admission policies. The validating ones are enforced, and a write that a mutating one matches is refused.

mod parameters;
mod policy;

use std::sync::Arc;

use apimachinery::meta::{ObjectMeta, Status, StatusCause, StatusReason};
use apimachinery::schema::expression::{ExpressionError, Inputs};
use apimachinery::{Object, Unstructured, Value};
use apimachinery_api::admissionregistration::v1::ValidationAction;
use apimachinery_api::core::v1::Namespace;

use self::policy::Violation;
pub(super) use self::policy::{Binding, Policy};
use super::access::Evaluation;
use super::namespaces::Namespaces;
use super::review::Review;
use super::{Attempt, add_warning};

/// The policies at work on one write.
pub(super) struct Enforcement<'a> {
    pub(super) attempt: &'a Attempt<'a>,
    pub(super) object: Option<&'a dyn Object>,
    pub(super) namespaces: &'a Namespaces,
    pub(super) evaluation: &'a Evaluation,
}

impl Enforcement<'_> {
    /// Runs each policy with each of its bindings. The first denial is the answer, but all warnings are collected.
    pub(super) async fn enforce<const IS_MUTATING: bool>(
        &self,
        policies: &[Arc<Policy<IS_MUTATING>>],
        bindings: &[Arc<Binding<IS_MUTATING>>],
        warnings: &mut Vec<String>,
    ) -> Result<(), Status> {
        let kind = if IS_MUTATING { "MutatingAdmissionPolicy" } else { "ValidatingAdmissionPolicy" };
        let mut denial = None;
        for policy in policies {
            for binding in bindings {
                if binding.policy != policy.name {
                    continue;
                }
                for violation in self.violations(policy, binding).await? {
                    let who = format!("{kind} '{}' with binding '{}'", policy.name, binding.name);
                    let warns = binding.actions.contains(&ValidationAction::WARN);
                    let audits = binding.actions.contains(&ValidationAction::AUDIT);
                    if audits {
                        // The message may quote the object.
                        let path = self.attempt.request.path();
                        let user = &self.attempt.user.name;
                        tracing::warn!(policy = %policy.name, binding = %binding.name, path, %user, "a write violates a policy");
                    }
                    // An action that we do not know may be a strict one.
                    let is_lenient = binding.actions.len() == usize::from(warns) + usize::from(audits);
                    if violation.always_denies || !is_lenient {
                        denial.get_or_insert_with(|| self.denial(&who, violation));
                    } else if warns {
                        let message = violation.message.replace(char::is_control, " ");
                        add_warning(warnings, &format!("Validation failed for {who}: {message}"));
                    }
                }
            }
        }
        denial.map_or(Ok(()), Err)
    }

    async fn violations<const IS_MUTATING: bool>(
        &self,
        policy: &Policy<IS_MUTATING>,
        binding: &Binding<IS_MUTATING>,
    ) -> Result<Vec<Violation>, Status> {
        let Self { attempt, object, namespaces, evaluation } = *self;
        let Some(mapping) = policy.matcher.pick(attempt, object, namespaces).await? else { return Ok(Vec::new()) };
        if binding.matcher.pick(attempt, object, namespaces).await?.is_none() {
            return Ok(Vec::new());
        }
        let kind = policy.parameter_kind.as_deref();
        let reference = binding.parameters.as_deref();
        let parameters = match parameters::read(&evaluation.client, kind, reference, attempt.request.namespace()).await
        {
            Ok(parameters) => parameters,
            Err(ExpressionError::Failed(why)) => {
                let error = ExpressionError::Failed(format!("failed to configure binding: {why}"));
                return Ok(Vec::from_iter(policy.violation_for(error, true)));
            }
            Err(undecided) => return Ok(Vec::from_iter(policy.violation_for(undecided, false))),
        };

        let review = Review::new(attempt, object, mapping)?;
        let request = Value::from(review.request.clone());
        let request_for_conditions = review.request_for_conditions();
        let namespace = self.namespace_object().await?;
        let mut violations = Vec::new();
        for params in &parameters {
            let values = |request, namespace| {
                [
                    ("object", &review.object),
                    ("oldObject", &review.old_object),
                    ("params", params),
                    ("request", request),
                    ("namespaceObject", namespace),
                ]
            };
            if !policy.conditions.is_empty() {
                // Kubernetes gives match conditions no namespace.
                let values = values(&request_for_conditions, &Value::Null);
                let inputs = Inputs { values: &values, variables: &policy.variables, authorizer: None };
                match evaluation.run(attempt, inputs, |evaluator| policy.conditions.hold(evaluator)).await {
                    Ok(true) => {}
                    Ok(false) => continue,
                    Err(error) => {
                        violations.extend(policy.violation_for(error, false));
                        continue;
                    }
                }
            }
            let values = values(&request, &namespace);
            let inputs = Inputs { values: &values, variables: &policy.variables, authorizer: None };
            violations.extend(evaluation.run(attempt, inputs, |evaluator| policy.violations(evaluator)).await);
        }
        Ok(violations)
    }

    async fn namespace_object(&self) -> Result<Value, Status> {
        let Some(name) = self.attempt.request.namespace() else { return Ok(Value::Null) };
        let mut namespace = Namespace::clone(&*self.namespaces.get(name).await?);
        namespace.metadata =
            ObjectMeta { owner_references: Vec::new(), managed_fields: Vec::new(), ..namespace.metadata };
        Unstructured::from_object(&namespace).map(Value::from).map_err(Status::internal)
    }

    fn denial(&self, who: &str, violation: Violation) -> Status {
        let message = format!("{who} denied request: {}", violation.message);
        let mut status = self.attempt.forbidden(self.object, &message);
        let codes = [
            (StatusReason::UNAUTHORIZED, 401),
            (StatusReason::FORBIDDEN, 403),
            (StatusReason::REQUEST_ENTITY_TOO_LARGE, 413),
        ];
        status.code = codes.into_iter().find(|(reason, _)| *reason == violation.reason).map_or(422, |(_, code)| code);
        status.reason = violation.reason;
        status.with_causes([StatusCause { message: message.into(), ..StatusCause::default() }])
    }
}
