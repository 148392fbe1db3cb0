//! Between [`Selector`] and the [`LabelSelector`] that objects hold.

use super::{Operator, Requirement, Selector};
use crate::meta::{LabelSelector, LabelSelectorOperator, LabelSelectorRequirement};
use crate::{Error, Result, Str};

const OPERATORS: [(Operator, LabelSelectorOperator); 5] = [
    (Operator::In, LabelSelectorOperator::IN),
    (Operator::NotIn, LabelSelectorOperator::NOT_IN),
    (Operator::Exists, LabelSelectorOperator::EXISTS),
    (Operator::DoesNotExist, LabelSelectorOperator::DOES_NOT_EXIST),
    (Operator::NotEquals, LabelSelectorOperator::NOT_IN),
];

/// An empty `LabelSelector` picks everything. An absent one picks nothing in most APIs, which no
/// `Selector` stands for: keep the `Option`.
impl TryFrom<&LabelSelector> for Selector {
    type Error = Error;

    fn try_from(structured: &LabelSelector) -> Result<Self> {
        let labels = Self::from_labels(&structured.match_labels).map_err(|error| error.in_member("matchLabels"))?;
        let mut requirements = labels.requirements().to_vec();
        for (index, expression) in structured.match_expressions.iter().enumerate() {
            let in_expression = |error: Error| error.in_item(index).in_member("matchExpressions");
            requirements.push(requirement(expression).map_err(in_expression)?);
        }
        Ok(Self::from_iter(requirements))
    }
}

fn requirement(expression: &LabelSelectorRequirement) -> Result<Requirement> {
    let Some((operator, _)) = OPERATORS.into_iter().find(|(_, name)| *name == expression.operator) else {
        return Err(Error::invalid("expected In, NotIn, Exists or DoesNotExist").in_member("operator"));
    };
    Requirement::new(&expression.key, operator, expression.values.iter().map(Str::as_str))
}

/// Fails for `>` and `<`, which a `LabelSelector` lacks.
impl TryFrom<&Selector> for LabelSelector {
    type Error = Error;

    fn try_from(selector: &Selector) -> Result<Self> {
        let mut structured = Self::default();
        for requirement in selector.requirements() {
            let key = requirement.key();
            let operator = match (requirement.operator(), requirement.values()) {
                (Operator::Equals | Operator::DoubleEquals, [value]) => {
                    if structured.match_labels.get_or_insert_with(key, || value.clone()) == value {
                        continue;
                    }
                    // The map holds one value for a key, and dropping the other would pick more.
                    Operator::In
                }
                (operator, _) => operator,
            };
            let Some((_, operator)) = OPERATORS.into_iter().find(|(known, _)| *known == operator) else {
                return Err(Error::invalid("a LabelSelector has no `>` or `<`"));
            };
            structured.match_expressions.push(LabelSelectorRequirement {
                key: key.into(),
                operator,
                values: requirement.values().to_vec(),
                ..Default::default()
            });
        }
        Ok(structured)
    }
}
