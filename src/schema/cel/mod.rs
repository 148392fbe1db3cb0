//! Evaluating rules with the `cel` crate, in Kubernetes' environment and at a bounded cost.
//!
//! `rewrite` parses a rule, and changes it so that it charges the `meter` as it runs. `convert` gives it the
//! object's values, and `library` has the functions that it can call.

mod access;
mod convert;
mod declaration;
mod escape;
mod expand;
pub mod expression;
mod library;
mod meter;
mod rewrite;
mod sums;
mod unordered;
mod values;

use std::sync::OnceLock;

use cel::common::types::{CelBool, CelOptional, CelString};
use cel::common::value::Val;
use cel::{Context, ExecutionError};

pub(crate) use self::declaration::{Declaration, DeclaredType};
use self::library::LIBRARY;
use self::rewrite::Program;
use self::values::Opaque;
use crate::{Str, Value};

/// A CEL expression. It is parsed on first use, since most rules of a CRD never run.
#[derive(Debug)]
pub(crate) struct Expression {
    source: Str,
    program: OnceLock<Result<Program, String>>,
}

/// What the rules of one object may still spend.
pub(crate) struct Budget(u64);

/// The values that the rules of one node see.
pub(crate) struct Scope<'a> {
    declaration: &'a dyn Declaration,
    variables: Context<'a, 'a>,
}

/// Why an expression has no value.
pub(crate) enum EvaluationError {
    Syntax(String),
    NoOverload,
    Other(String),
    RuleTooCostly,
    ObjectTooCostly,
}

/// The crate's parser and evaluator recurse, and without optimisation the deepest rule takes more than 8 MiB.
const STACK_BYTES: usize = 32 << 20;

/// Runs the rules of one object.
pub(crate) fn with_stack(run: impl FnOnce()) {
    stacker::grow(STACK_BYTES, run);
}

impl Expression {
    pub(crate) fn new(source: &str) -> Self {
        Self { source: source.into(), program: OnceLock::new() }
    }

    pub(crate) fn uses_old_self(&self) -> bool {
        self.program().is_ok_and(|program| program.uses_old_self)
    }

    fn program(&self) -> Result<&Program, &String> {
        self.program.get_or_init(|| Program::new(&self.source)).as_ref()
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self(meter::PER_OBJECT)
    }
}

impl Budget {
    /// Pays for passing over a rule that does not apply.
    pub(crate) fn skip(&mut self) -> Result<(), EvaluationError> {
        self.0 = self.0.checked_sub(meter::NODE).ok_or(EvaluationError::ObjectTooCostly)?;
        Ok(())
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn new(declaration: &'a dyn Declaration, value: &'a Value, old: Option<&'a Value>) -> Self {
        let mut context = Context::with_env(LIBRARY.env());
        context.add_variable_as_val("self", convert::value(Some(declaration), value));
        if let Some(old) = old {
            context.add_variable_as_val("oldSelf", convert::value(Some(declaration), old));
        }
        Self { declaration, variables: context }
    }

    pub(crate) fn test(
        &self,
        rule: &Expression,
        is_old_optional: bool,
        budget: &mut Budget,
    ) -> Result<bool, EvaluationError> {
        self.evaluate(rule, is_old_optional, budget, |value| value.downcast_ref::<CelBool>().map(|flag| *flag.inner()))
    }

    pub(crate) fn text(&self, message: &Expression, budget: &mut Budget) -> Result<String, EvaluationError> {
        self.evaluate(message, false, budget, |value| value.downcast_ref::<CelString>().map(|text| text.inner().into()))
    }

    fn evaluate<T>(
        &self,
        expression: &Expression,
        is_old_optional: bool,
        budget: &mut Budget,
        read: fn(&dyn Val) -> Option<T>,
    ) -> Result<T, EvaluationError> {
        let program = expression.program().map_err(|message| EvaluationError::Syntax(message.clone()))?;
        let mut context = self.variables.new_inner_scope();
        if is_old_optional {
            let old = self.variables.get_variable("oldSelf").map(|old| old.into_owned());
            context.add_variable_as_val("oldSelf", Box::new(CelOptional::from(old)));
        }
        for (name, pattern) in &program.patterns {
            context.add_variable_as_val(name, Box::new(Opaque(pattern.clone())));
        }
        if let Some(parsed) = &program.parsed_with_sums {
            for (name, zero) in sums::zeros(parsed, Some(self.declaration)) {
                context.add_variable_as_val(name, zero);
            }
        }
        let allowance = budget.0.min(meter::PER_RULE);
        let (outcome, left) = meter::within(allowance, || {
            meter::charge(program.cost)?;
            cel::Value::resolve_val(&program.root, &context).map(|value| read(value.as_ref()))
        });
        // `||` can absorb the meter's error, so the outcome alone does not tell.
        let too_costly = if allowance == meter::PER_RULE {
            EvaluationError::RuleTooCostly
        } else {
            EvaluationError::ObjectTooCostly
        };
        budget.0 -= allowance - left.ok_or(too_costly)?;
        outcome?.ok_or_else(|| EvaluationError::Other("a result of the wrong type".into()))
    }
}

impl EvaluationError {
    /// The error's text, in the server's words.
    pub(crate) fn explain(&self, rule: &str) -> String {
        const STOP: &str = "no further validation rules will be run";
        match self {
            Self::Syntax(message) => format!("rule compile error: {message}"),
            Self::NoOverload => format!(
                "'no such overload': call arguments did not match a supported operator, function or macro signature \
                 for rule: {rule}"
            ),
            Self::Other(message) => format!("{message} evaluating rule: {rule}"),
            Self::RuleTooCostly => format!(
                "'operation cancelled: actual cost limit exceeded': {STOP} due to call cost exceeds limit for rule: {rule}"
            ),
            Self::ObjectTooCostly => format!("validation failed due to running out of cost budget, {STOP}"),
        }
    }

    /// Whether it ends the evaluation of the object's rules.
    pub(crate) fn is_final(&self) -> bool {
        matches!(self, Self::RuleTooCostly | Self::ObjectTooCostly)
    }
}

impl From<ExecutionError> for EvaluationError {
    fn from(error: ExecutionError) -> Self {
        Self::Other(match error {
            ExecutionError::NoSuchOverload(_)
            | ExecutionError::UnexpectedType { .. }
            | ExecutionError::UnsupportedBinaryOperator(..)
            | ExecutionError::ValuesNotComparable(..) => return Self::NoOverload,
            ExecutionError::NoSuchKey(key) => format!("no such key: {key}"),
            ExecutionError::DivisionByZero(_) => "division by zero".into(),
            ExecutionError::RemainderByZero(_) => "modulus by zero".into(),
            ExecutionError::Overflow(..) => "integer overflow".into(),
            ExecutionError::IndexOutOfBounds(cel::Value::Int(index)) => format!("index out of bounds: {index}"),
            ExecutionError::FunctionError { message, .. } => message,
            other => other.to_string(),
        })
    }
}
