//! OpenAPI's checks of a value, with the server's paths and words.

mod budget;
mod scalars;

use std::fmt::Display;

use self::budget::Budget;
use super::ratchet::{self, OldItems};
use crate::schema::structural::node::{Additional, Constraints, Count, Node};
use crate::schema::structural::place::Place;
use crate::schema::structural::report::ErrorReport;
use crate::validation::{BadValue, FieldError, quote};
use crate::{FieldPath, Map, Value};

/// Checks `value`. With an `old` one, what has not changed is let through.
pub(crate) fn check(node: &Node, value: &Value, old: Option<&Value>, place: &Place<'_>, errors: &mut ErrorReport) {
    let budget = Budget::new(value);
    Checker { errors: Some(errors), error_count: 0, budget: &budget }.value(node, value, old, place);
    if budget.is_overdrawn() {
        errors.add(|| FieldError::internal("", "the schema asks for too many checks of this object"));
    }
}

struct Checker<'a, 'o> {
    /// Absent while an alternative is tried, when only the verdict counts.
    errors: Option<&'a mut ErrorReport>,
    error_count: usize,
    budget: &'a Budget<'o>,
}

/// The outcome of trying an alternative.
struct Trial<'a> {
    node: &'a Node,
    is_valid: bool,
    score: Score,
}

/// A measure of how closely a value fits a schema. It grows with each check that applies.
///
/// If no alternative of `anyOf` or `oneOf` fits, the server shows the errors of the one with the highest score.
/// The amounts that are added in this file are those that rank alternatives as the server does.
type Score = usize;

/// The work of checking `value` itself, without its members or items.
fn steps(node: &Node, value: &Value) -> usize {
    let own = match value {
        Value::Map(members) => members.len() + node.required.len(),
        Value::Str(text) => text.len() / 8,
        _ => 0,
    };
    4 + own + node.constraints.as_ref().map_or(0, |constraints| constraints.choices.len())
}

impl Checker<'_, '_> {
    #[cold]
    fn fail(&mut self, place: &Place<'_>, error: impl FnOnce(FieldPath) -> FieldError) {
        self.error_count += 1;
        // Once the budget has run out, alternatives are cut short, and their errors would be wrong.
        if !self.budget.is_overdrawn()
            && let Some(errors) = &mut self.errors
        {
            errors.add(|| error(place.path()));
        }
    }

    /// Fails with the server's usual sentence.
    #[cold]
    fn should(&mut self, place: &Place<'_>, value: &(impl BadValue + ?Sized), what: impl Display) {
        self.fail(place, |path| FieldError::invalid(&path, value, format_args!("{path} in body should {what}")));
    }

    fn value(&mut self, node: &Node, value: &Value, old: Option<&Value>, place: &Place<'_>) -> Score {
        self.budget.spend(steps(node, value));
        if self.budget.is_overdrawn() || old.is_some_and(|old| ratchet::is_unchanged(node, value, old)) {
            return 0;
        }
        let has_type = scalars::check_type(self, node, value, place);
        let constraints = node.constraints.as_deref();
        let mut score = usize::from(has_type);
        if !value.is_null() {
            score = if node.r#type.is_some() || node.format.is_some() { score + 5 } else { 4 };
            if let Some(constraints) = constraints {
                score += self.junctions(constraints, value, place);
            }
        }
        score += match value {
            Value::Null | Value::Bool(_) | Value::Map(_) => 0,
            Value::Str(text) => {
                scalars::check_string(self, node, text, place);
                1 + usize::from(node.format.is_some())
            }
            Value::Int(_) | Value::Float(_) => {
                if let Some(constraints) = constraints {
                    scalars::check_number(self, constraints, value, place);
                }
                2
            }
            Value::List(items) => 2 + self.list(node, items, old, place),
        };
        if let Some(constraints) = constraints {
            scalars::check_choice(self, &constraints.choices, value, place);
        }
        if let Value::Map(members) = value {
            score += 1 + self.map(node, members, old, place);
        }
        score
    }

    fn list(&mut self, node: &Node, items: &[Value], old: Option<&Value>, place: &Place<'_>) -> Score {
        let mut score = 0;
        if let Some(item_node) = &node.items {
            let olds = OldItems::new(node, old);
            for (index, item) in items.iter().enumerate() {
                let old = olds.as_ref().and_then(|olds| olds.counterpart(item));
                score += self.value(item_node, item, old, &place.index(index));
            }
        }
        if let Some(constraints) = &node.constraints {
            self.count(constraints.items, items.len(), "items", place);
        }
        score
    }

    fn map(&mut self, node: &Node, members: &Map<Value>, old: Option<&Value>, place: &Place<'_>) -> Score {
        if let Some(constraints) = &node.constraints {
            self.count(constraints.properties, members.len(), "properties", place);
        }
        let mut score = 0;
        for (name, value) in members {
            if let Some(member) = node.member(name) {
                // The old object may have been converted, so its identity proves nothing.
                let is_identity = place.is_root() && matches!(name.as_str(), "apiVersion" | "kind");
                let old = ratchet::member(old, name).filter(|_| !is_identity);
                score += self.value(member, value, old, &place.field(name));
            } else if matches!(node.additional, Additional::Allowed(false)) {
                self.fail(place, |path| {
                    FieldError::invalid(&path, name, format_args!("{path}.{name} in body is a forbidden property"))
                });
            }
        }
        for name in node.required.iter().filter(|name| !members.contains_key(name)) {
            self.fail(&place.field(name), |path| FieldError::required(path, ""));
        }
        score
    }

    fn count(&mut self, allowed: Count, count: usize, unit: &str, place: &Place<'_>) {
        if let Some(min) = allowed.min.filter(|&min| count < min) {
            self.should(place, &(count as i64), format_args!("have at least {min} {unit}"));
        }
        if let Some(max) = allowed.max.filter(|&max| count > max) {
            self.fail(place, |path| FieldError::too_many(path, count, max));
        }
    }

    /// Checks `anyOf`, `oneOf`, `allOf` and `not`. Nothing ratchets within these.
    #[inline(never)]
    fn junctions(&mut self, constraints: &Constraints, value: &Value, place: &Place<'_>) -> Score {
        let budget = self.budget;
        let attempt = |node| {
            let mut checker = Checker { errors: None, error_count: 0, budget };
            let score = checker.value(node, value, None, place);
            Trial { node, is_valid: checker.error_count == 0, score }
        };
        let mut score = 0;
        if !constraints.any_of.is_empty() {
            let trials = Vec::from_iter(constraints.any_of.iter().map(attempt));
            if let Some(valid) = trials.iter().find(|trial| trial.is_valid) {
                score += valid.score;
            } else {
                self.must(place, "validate at least one schema (anyOf)");
                score += self.report_closest(&trials, value, place);
            }
        }
        if !constraints.one_of.is_empty() {
            const RULE: &str = "validate one and only one schema (oneOf). Found";
            let trials = Vec::from_iter(constraints.one_of.iter().map(attempt));
            match Vec::from_iter(trials.iter().filter(|trial| trial.is_valid))[..] {
                [only] => score += only.score,
                [] => {
                    self.must(place, format_args!("{RULE} none valid"));
                    score += self.report_closest(&trials, value, place);
                }
                ref several => self.must(place, format_args!("{RULE} {} valid alternatives", several.len())),
            }
        }
        let mut valid = 0;
        for node in &constraints.all_of {
            let before = self.error_count;
            score += self.value(node, value, None, place);
            if self.error_count == before {
                valid += 1;
            }
        }
        if valid < constraints.all_of.len() {
            let none = if valid == 0 { ". None validated" } else { "" };
            self.must(place, format_args!("validate all the schemas (allOf){none}"));
        }
        if constraints.not.as_deref().is_some_and(|node| attempt(node).is_valid) {
            self.must(place, "not validate the schema (not)");
        }
        score
    }

    fn report_closest(&mut self, trials: &[Trial<'_>], value: &Value, place: &Place<'_>) -> Score {
        // Reversed, so that the first of several equal scores wins.
        let Some(closest) = trials.iter().rev().max_by_key(|trial| trial.score) else { return 0 };
        if self.errors.is_some() {
            self.value(closest.node, value, None, place);
        }
        closest.score
    }

    /// The server names the field of these errors only in their text.
    fn must(&mut self, place: &Place<'_>, what: impl Display) {
        self.fail(place, |path| FieldError::invalid("", "", format_args!("{} must {what}", quote(&path.to_string()))));
    }
}
