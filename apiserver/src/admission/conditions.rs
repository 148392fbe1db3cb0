//! Match conditions, and the errors of expressions in Kubernetes' words.

use apimachinery::Value;
use apimachinery::schema::expression::{Evaluator, Expression, ExpressionError};
use apimachinery_api::admissionregistration::v1::MatchCondition;

pub(super) struct Conditions(Vec<Expression>);

impl Conditions {
    pub(super) fn new(conditions: &[MatchCondition]) -> Self {
        Self(conditions.iter().map(|condition| Expression::new(&condition.expression)).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether all hold. One that is false decides, whatever errors the others have.
    pub(super) fn hold(&self, evaluator: &mut Evaluator<'_>) -> Result<bool, ExpressionError> {
        let mut errors = Vec::new();
        for condition in &self.0 {
            match test(evaluator, condition) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(error) if errors.contains(&error) => {}
                Err(error) => errors.push(error),
            }
        }
        if errors.len() < 2 {
            return errors.pop().map_or(Ok(true), Err);
        }
        let message = format!("[{}]", Vec::from_iter(errors.iter().map(ToString::to_string)).join(", "));
        if errors.iter().any(ExpressionError::is_undecided) {
            return Err(ExpressionError::Undecided(message));
        }
        Err(ExpressionError::Failed(message))
    }
}

pub(super) fn test(evaluator: &mut Evaluator<'_>, expression: &Expression) -> Result<bool, ExpressionError> {
    let value = evaluate(evaluator, expression)?;
    value.as_bool().ok_or_else(|| ExpressionError::Undecided(describe(expression, "the result is no boolean")))
}

pub(super) fn evaluate(evaluator: &mut Evaluator<'_>, expression: &Expression) -> Result<Value, ExpressionError> {
    evaluator.evaluate(expression).map_err(|error| match error {
        ExpressionError::Failed(why) => ExpressionError::Failed(describe(expression, &why)),
        ExpressionError::Undecided(why) => ExpressionError::Undecided(describe(expression, &why)),
    })
}

fn describe(expression: &Expression, why: &str) -> String {
    format!("expression '{}' resulted in error: {why}", expression.source())
}
