//! CEL expressions over values that have no schema, as in match conditions and admission policies.
//!
//! They have the functions and the cost limits of a CRD's rules.
//!
//! ```
//! use apimachinery::schema::expression::{Expression, Inputs};
//! use apimachinery::{Value, json};
//!
//! let object: Value = json::from_str(r#"{"spec": {"slices": 8}}"#)?;
//! let variables = [("slices".into(), Expression::new("object.spec.slices"))];
//! let inputs = Inputs { values: &[("object", &object)], variables: &variables, ..Inputs::default() };
//!
//! let is_even = Expression::new("variables.slices % 2 == 0");
//! assert_eq!(inputs.run(|evaluator| evaluator.evaluate(&is_even)), Ok(Value::Bool(true)));
//! # Ok::<(), apimachinery::Error>(())
//! ```

use std::fmt;
use std::sync::OnceLock;

use cel::common::ast::Expr;
use cel::common::ast::operators::{LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR};
use cel::common::types::{CelBool, CelNull, CelString};
use cel::common::value::Val;
use cel::{Context, ExecutionError};

use super::access::Question;
pub use super::access::{AccessAnswers, AccessCheck};
use super::library::LIBRARY;
use super::rewrite::{Program, VARIABLE_PREFIX};
use super::values::Opaque;
use super::{EvaluationError, convert, meter, sums};
use crate::{Str, Value};

/// An expression. It is parsed on its first use, so keep it.
#[derive(Debug)]
pub struct Expression {
    source: Str,
    program: OnceLock<Result<Program, String>>,
}

/// What expressions can refer to.
#[derive(Clone, Copy, Default)]
pub struct Inputs<'a> {
    /// Values by name, such as `object`.
    pub values: &'a [(&'a str, &'a Value)],
    /// The members of `variables`. Each may use those before it, and is evaluated at most once.
    pub variables: &'a [(Str, Expression)],
    /// What `authorizer` knows, and what `authorizer.requestResource` stands for.
    pub authorizer: Option<(&'a AccessAnswers, &'a AccessCheck)>,
}

/// Evaluates expressions over the same [`Inputs`], within one budget.
pub struct Evaluator<'a> {
    inputs: Inputs<'a>,
    context: Context<'a, 'a>,
    /// How each of the variables has fared, once it was needed.
    outcomes: Vec<Option<Result<(), ExpressionError>>>,
    budget: u64,
}

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExpressionError {
    /// It fails in Kubernetes too, as on a missing key.
    Failed(String),
    /// Kubernetes may have a value for it. Do not let a failure policy excuse this.
    Undecided(String),
}

impl Expression {
    /// An expression with this text. An error in it shows when it is evaluated.
    pub fn new(source: &str) -> Self {
        Self { source: source.into(), program: OnceLock::new() }
    }

    /// Its text.
    pub fn source(&self) -> &str {
        &self.source
    }

    fn program(&self) -> Result<&Program, ExpressionError> {
        let program = self.program.get_or_init(|| Program::free(&self.source));
        program.as_ref().map_err(|message| ExpressionError::Undecided(format!("cannot parse it: {message}")))
    }
}

impl<'a> Inputs<'a> {
    /// Calls `work` with an evaluator, on a stack that is large enough for the deepest expression.
    pub fn run<T>(self, work: impl FnOnce(&mut Evaluator<'a>) -> T) -> T {
        stacker::grow(super::STACK_BYTES, || work(&mut Evaluator::new(self)))
    }
}

impl<'a> Evaluator<'a> {
    fn new(inputs: Inputs<'a>) -> Self {
        let mut context = Context::with_env(LIBRARY.env());
        for (name, value) in inputs.values {
            context.add_variable_as_val(*name, convert::value(None, value));
        }
        if let Some((answers, resource)) = inputs.authorizer {
            for (name, check) in
                [("authorizer", AccessCheck::default()), ("authorizer.requestResource", resource.clone())]
            {
                let question = Question { check, answers: answers.clone(), is_allowed: false };
                context.add_variable_as_val(name, Box::new(Opaque(question)));
            }
        }
        Self { inputs, context, outcomes: vec![None; inputs.variables.len()], budget: meter::PER_OBJECT }
    }

    /// The value of `expression`, which must be a boolean, a string or null.
    pub fn evaluate(&mut self, expression: &Expression) -> Result<Value, ExpressionError> {
        let program = expression.program()?;
        self.define_variables(program);
        let value = self.resolve(program)?;
        if let Some(flag) = value.downcast_ref::<CelBool>() {
            Ok(Value::Bool(*flag.inner()))
        } else if let Some(text) = value.downcast_ref::<CelString>() {
            Ok(Value::Str(text.inner().into()))
        } else if value.downcast_ref::<CelNull>().is_some() {
            Ok(Value::Null)
        } else {
            Err(ExpressionError::Undecided("its result is no boolean, string or null".into()))
        }
    }

    /// Evaluates the variables that `program` needs, directly or not. An error is kept until the variable is read.
    fn define_variables(&mut self, program: &Program) {
        let variables = self.inputs.variables;
        let mut names: Vec<&str> = program.variables.iter().map(String::as_str).collect();
        let mut needed = Vec::new();
        for (index, (name, expression)) in variables.iter().enumerate().rev() {
            if self.outcomes[index].is_none() && names.contains(&name.as_str()) {
                needed.push(index);
                if let Ok(program) = expression.program() {
                    names.extend(program.variables.iter().map(String::as_str));
                }
            }
        }
        for index in needed.into_iter().rev() {
            let (name, expression) = &variables[index];
            let value = expression.program().and_then(|program| self.resolve(program));
            let outcome =
                value.map(|value| self.context.add_variable_as_val(format!("{VARIABLE_PREFIX}{name}"), value));
            self.outcomes[index] = Some(outcome);
        }
    }

    fn resolve(&mut self, program: &Program) -> Result<Box<dyn Val + 'a>, ExpressionError> {
        let mut context = self.context.new_inner_scope();
        for (name, pattern) in &program.patterns {
            context.add_variable_as_val(name, Box::new(Opaque(pattern.clone())));
        }
        if let Some(parsed) = &program.parsed_with_sums {
            for (name, zero) in sums::zeros(parsed, None) {
                context.add_variable_as_val(name, zero);
            }
        }
        let allowance = self.budget.min(meter::PER_RULE);
        let mut hidden = Vec::new();
        let (outcome, left) = meter::within(allowance, || {
            meter::charge(program.cost)?;
            let value = cel::Value::resolve_val(&program.root, &context);
            let value = value.inspect_err(|_| hidden = hidden_errors(program, &context))?;
            meter::charge_for(value.as_ref())?;
            Ok(value.into_owned())
        });
        let has_missed = self.inputs.authorizer.is_some_and(|(answers, _)| answers.take_missed());
        self.budget -= allowance - left.unwrap_or(0);
        if left.is_none() {
            // Our units are not Kubernetes', so its limit may lie elsewhere.
            return Err(ExpressionError::Undecided("the cost limit is exceeded".into()));
        }
        outcome.map_err(|error| {
            // Of two errors beside `||` or `&&` only one is reported, and the other may be the one that matters.
            if has_missed {
                return ExpressionError::Undecided("the authorizer has no answer".into());
            }
            let inherited = program.variables.iter().filter_map(|name| self.error_of(name));
            let mut others = inherited.chain(hidden.into_iter().map(|error| self.explain(error)));
            others.find(ExpressionError::is_undecided).unwrap_or_else(|| self.explain(error))
        })
    }

    fn error_of(&self, variable: &str) -> Option<ExpressionError> {
        let index = self.inputs.variables.iter().position(|(name, _)| name == variable)?;
        let error = self.outcomes[index].as_ref()?.as_ref().err()?;
        let message = format!("composited variable {variable:?} fails to evaluate: {error}");
        Some(if error.is_undecided() { ExpressionError::Undecided(message) } else { ExpressionError::Failed(message) })
    }

    fn explain(&self, error: ExecutionError) -> ExpressionError {
        if let ExecutionError::UndeclaredReference(name) = &error {
            let inherited = name.strip_prefix(VARIABLE_PREFIX).and_then(|variable| self.error_of(variable));
            return inherited.unwrap_or_else(|| ExpressionError::Undecided(format!("{name} is not supported here")));
        }
        let is_certain = matches!(
            error,
            ExecutionError::NoSuchKey(_)
                | ExecutionError::DivisionByZero(_)
                | ExecutionError::RemainderByZero(_)
                | ExecutionError::Overflow(..)
                | ExecutionError::IndexOutOfBounds(cel::Value::Int(_))
                | ExecutionError::FunctionError { .. }
        );
        match EvaluationError::from(error) {
            EvaluationError::Other(message) if is_certain => ExpressionError::Failed(message),
            // The types may be wrong, or we may lack an overload that Kubernetes has.
            _ => ExpressionError::Undecided("no such overload".into()),
        }
    }
}

/// The calls of unknown functions anywhere in `program`, and the errors of the operands of its outer `||` and `&&`.
fn hidden_errors(program: &Program, context: &Context<'_, '_>) -> Vec<ExecutionError> {
    let error_of = |expression| cel::Value::resolve_val(expression, context).err();
    let mut errors: Vec<_> = program.probes.iter().filter_map(error_of).collect();
    errors.retain(|error| matches!(error, ExecutionError::UndeclaredReference(_)));

    let mut pending = vec![&program.root];
    while let Some(expression) = pending.pop() {
        let Some(error) = error_of(expression) else { continue };
        match &expression.expr {
            Expr::Call(call) if [LOGICAL_AND, LOGICAL_OR, LOGICAL_NOT].contains(&call.func_name.as_str()) => {
                pending.extend(&call.args);
            }
            _ => errors.push(error),
        }
    }
    errors
}

impl ExpressionError {
    /// Whether it is [`Undecided`](Self::Undecided).
    pub fn is_undecided(&self) -> bool {
        matches!(self, Self::Undecided(_))
    }
}

impl fmt::Display for ExpressionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Failed(message) | Self::Undecided(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for ExpressionError {}

impl fmt::Debug for Inputs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inputs").finish_non_exhaustive()
    }
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").field("budget", &self.budget).finish_non_exhaustive()
    }
}
