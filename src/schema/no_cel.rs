//! Stands in for the evaluator without the feature `cel`: each rule is reported as not evaluated.

use std::marker::PhantomData;

use super::node::Node;
use crate::Value;

#[derive(Debug)]
pub(super) struct Expression;

#[derive(Default)]
pub(super) struct Budget(());

pub(super) struct Scope<'a>(PhantomData<&'a Value>);

pub(super) struct Failure;

pub(super) fn with_stack(run: impl FnOnce()) {
    run();
}

impl Expression {
    pub(super) fn new(_: &str) -> Self {
        Self
    }

    /// Unknown without a parser, and so not a reason to skip the rule.
    pub(super) fn uses_old_self(&self) -> bool {
        false
    }
}

impl Budget {
    pub(super) fn skip(&mut self) -> Result<(), Failure> {
        Ok(())
    }
}

impl Scope<'_> {
    pub(super) fn new(_: &Node, _: &Value, _: Option<&Value>) -> Self {
        Self(PhantomData)
    }

    pub(super) fn test(&self, _: &Expression, _: bool, _: &mut Budget) -> Result<bool, Failure> {
        Err(Failure)
    }

    pub(super) fn text(&self, _: &Expression, _: &mut Budget) -> Result<String, Failure> {
        Err(Failure)
    }
}

impl Failure {
    pub(super) fn explain(&self, rule: &str) -> String {
        format!("apimachinery was built without its feature `cel`, and cannot evaluate the rule: {rule}")
    }

    pub(super) fn is_final(&self) -> bool {
        false
    }
}
