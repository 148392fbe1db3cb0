//! Stands in for the evaluator without the feature `cel`: each rule is reported as not evaluated.

use super::node::Node;
use crate::Value;

#[derive(Debug)]
pub(super) struct Expression;

pub(super) struct Session;

pub(super) struct Failure;

impl Expression {
    pub(super) fn new(_: &str) -> Self {
        Self
    }

    /// Unknown without a parser, and so not a reason to skip the rule.
    pub(super) fn uses_old_self(&self) -> bool {
        false
    }
}

impl Session {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn test(
        &self,
        _: &Expression,
        _: &Node,
        _: &Value,
        _: Option<&Value>,
        _: bool,
    ) -> Result<bool, Failure> {
        Err(Failure)
    }

    pub(super) fn text(&self, _: &Expression, _: &Node, _: &Value, _: Option<&Value>) -> Result<String, Failure> {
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
