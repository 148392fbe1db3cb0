//! [`Policy`] and [`Binding`]: the admission policies of both sorts, and what their expressions say to a write.

use apimachinery::meta::StatusReason;
use apimachinery::schema::expression::{Evaluator, Expression, ExpressionError};
use apimachinery::{Error, Str};
use apimachinery_api::admissionregistration::v1::{self, FailurePolicyType, ParamKind, ParamRef, ValidationAction};

use crate::admission::conditions::{self, Conditions};
use crate::admission::matching::Matcher;
use crate::admission::watched::Prepared;

/// A computed message that is longer gives way to the fixed one.
const MAX_MESSAGE_BYTES: usize = 5 << 10;

pub(in crate::admission) struct Policy<const IS_MUTATING: bool> {
    pub(super) name: Str,
    pub(super) matcher: Matcher,
    pub(super) parameter_kind: Option<Box<ParamKind>>,
    pub(super) conditions: Conditions,
    pub(super) variables: Vec<(Str, Expression)>,
    ignores_failures: bool,
    validations: Vec<Validation>,
    audit_annotations: Vec<Expression>,
}

pub(in crate::admission) struct Binding<const IS_MUTATING: bool> {
    pub(super) name: Str,
    pub(super) policy: Str,
    pub(super) matcher: Matcher,
    pub(super) parameters: Option<Box<ParamRef>>,
    pub(super) actions: Vec<ValidationAction>,
}

struct Validation {
    test: Expression,
    message: Str,
    message_expression: Option<Expression>,
    reason: StatusReason,
}

/// Something that a policy has against a write.
pub(super) struct Violation {
    pub(super) message: String,
    pub(super) reason: StatusReason,
    /// Whether it denies the write even if the binding only warns or audits.
    pub(super) always_denies: bool,
}

impl Prepared for Policy<false> {
    type Kind = v1::ValidatingAdmissionPolicy;
    const IS_OPTIONAL: bool = true;

    fn prepare(policy: Self::Kind) -> Result<Self, Error> {
        let spec = policy.spec;
        Ok(Self {
            name: policy.metadata.name,
            matcher: Matcher::of_resources(spec.match_constraints)?,
            parameter_kind: spec.param_kind,
            conditions: Conditions::new(&spec.match_conditions),
            variables: variables(&spec.variables),
            ignores_failures: spec.failure_policy == Some(FailurePolicyType::IGNORE),
            validations: spec.validations.into_iter().map(Validation::new).collect(),
            audit_annotations: spec.audit_annotations.iter().map(|it| Expression::new(&it.value_expression)).collect(),
        })
    }
}

impl Prepared for Policy<true> {
    type Kind = v1::MutatingAdmissionPolicy;
    const IS_OPTIONAL: bool = true;

    fn prepare(policy: Self::Kind) -> Result<Self, Error> {
        let spec = policy.spec;
        Ok(Self {
            name: policy.metadata.name,
            matcher: Matcher::of_resources(spec.match_constraints)?,
            parameter_kind: spec.param_kind,
            conditions: Conditions::new(&spec.match_conditions),
            variables: variables(&spec.variables),
            ignores_failures: spec.failure_policy == Some(FailurePolicyType::IGNORE),
            validations: Vec::new(),
            audit_annotations: Vec::new(),
        })
    }
}

impl Prepared for Binding<false> {
    type Kind = v1::ValidatingAdmissionPolicyBinding;
    const IS_OPTIONAL: bool = true;

    fn prepare(binding: Self::Kind) -> Result<Self, Error> {
        Ok(Self {
            name: binding.metadata.name,
            policy: binding.spec.policy_name,
            matcher: Matcher::of_resources(binding.spec.match_resources)?,
            parameters: binding.spec.param_ref,
            actions: binding.spec.validation_actions,
        })
    }
}

impl Prepared for Binding<true> {
    type Kind = v1::MutatingAdmissionPolicyBinding;
    const IS_OPTIONAL: bool = true;

    fn prepare(binding: Self::Kind) -> Result<Self, Error> {
        Ok(Self {
            name: binding.metadata.name,
            policy: binding.spec.policy_name,
            matcher: Matcher::of_resources(binding.spec.match_resources)?,
            parameters: binding.spec.param_ref,
            actions: vec![ValidationAction::DENY],
        })
    }
}

fn variables(variables: &[v1::Variable]) -> Vec<(Str, Expression)> {
    variables.iter().map(|variable| (variable.name.clone(), Expression::new(&variable.expression))).collect()
}

impl<const IS_MUTATING: bool> Policy<IS_MUTATING> {
    /// What the policy has against a write that its conditions match.
    pub(super) fn violations(&self, evaluator: &mut Evaluator<'_>) -> Vec<Violation> {
        if IS_MUTATING {
            let why = "this server cannot apply mutating policies; exclude the resource from it, or use a webhook";
            return vec![Violation { message: why.into(), reason: StatusReason::FORBIDDEN, always_denies: true }];
        }
        let mut violations = Vec::new();
        for validation in &self.validations {
            match conditions::test(evaluator, &validation.test) {
                Ok(true) => {}
                Ok(false) => violations.push(Violation {
                    message: validation.message(evaluator),
                    reason: validation.reason.clone(),
                    always_denies: false,
                }),
                Err(error) => violations.extend(self.violation_for(error, false)),
            }
        }
        for annotation in &self.audit_annotations {
            if let Err(error) = conditions::evaluate(evaluator, annotation) {
                violations.extend(self.violation_for(error, true));
            }
        }
        violations
    }

    /// The failure policy excuses only what fails in Kubernetes too.
    pub(super) fn violation_for(&self, error: ExpressionError, always_denies: bool) -> Option<Violation> {
        if self.ignores_failures && !error.is_undecided() {
            return None;
        }
        Some(Violation { message: error.to_string(), reason: StatusReason::INVALID, always_denies })
    }
}

impl Validation {
    fn new(validation: v1::Validation) -> Self {
        let computed = Some(validation.message_expression).filter(|source| !source.is_empty());
        Self {
            test: Expression::new(&validation.expression),
            message: validation.message,
            message_expression: computed.map(|source| Expression::new(&source)),
            reason: validation.reason.unwrap_or(StatusReason::INVALID),
        }
    }

    fn message(&self, evaluator: &mut Evaluator<'_>) -> String {
        let computed = self.message_expression.as_ref().and_then(|expression| evaluator.evaluate(expression).ok());
        let computed = computed.as_ref().and_then(|value| value.as_str()).unwrap_or("").trim();
        if !computed.is_empty() && computed.len() <= MAX_MESSAGE_BYTES && !computed.contains('\n') {
            return computed.to_owned();
        }
        match self.message.trim() {
            "" => format!("failed expression: {}", self.test.source().trim()),
            fixed => fixed.to_owned(),
        }
    }
}
