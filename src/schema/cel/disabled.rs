//! Stands in for the evaluator without the feature `cel`: each rule is reported as not evaluated.

use std::marker::PhantomData;

use crate::Value;

#[derive(Debug)]
pub(crate) struct Expression;

#[derive(Default)]
pub(crate) struct Budget(());

pub(crate) struct Scope<'a>(PhantomData<&'a Value>);

pub(crate) struct EvaluationError;

pub(crate) fn with_stack(run: impl FnOnce()) {
    run();
}

impl Expression {
    pub(crate) fn new(_: &str) -> Self {
        Self
    }

    /// Unknown without a parser, and so not a reason to skip the rule.
    pub(crate) fn uses_old_self(&self) -> bool {
        false
    }
}

impl Budget {
    pub(crate) fn skip(&mut self) -> Result<(), EvaluationError> {
        Ok(())
    }
}

impl Scope<'_> {
    pub(crate) fn new<Declaration>(_: &Declaration, _: &Value, _: Option<&Value>) -> Self {
        Self(PhantomData)
    }

    pub(crate) fn test(&self, _: &Expression, _: bool, _: &mut Budget) -> Result<bool, EvaluationError> {
        Err(EvaluationError)
    }

    pub(crate) fn text(&self, _: &Expression, _: &mut Budget) -> Result<String, EvaluationError> {
        Err(EvaluationError)
    }
}

impl EvaluationError {
    pub(crate) fn explain(&self, rule: &str) -> String {
        format!("apimachinery was built without its feature `cel`, and cannot evaluate the rule: {rule}")
    }

    pub(crate) fn is_final(&self) -> bool {
        false
    }
}
