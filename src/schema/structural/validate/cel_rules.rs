//! Running a schema's rules over an object.

use std::cell::LazyCell;

use super::ratchet::{self, OldItems};
use crate::Value;
use crate::meta::CauseType;
use crate::schema::cel::{Budget, EvaluationError, Scope, with_stack};
use crate::schema::structural::node::{Node, Type};
use crate::schema::structural::place::Place;
use crate::schema::structural::report::ErrorReport;
use crate::schema::structural::rule::Rule;
use crate::validation::FieldError;

const MAX_MESSAGE_BYTES: usize = 5 << 10;

/// After one of these the object may not have the shape or the size that the rules rely on.
const BLOCKING: [CauseType; 5] = [
    CauseType::FIELD_VALUE_NOT_SUPPORTED,
    CauseType::FIELD_VALUE_REQUIRED,
    CauseType::FIELD_VALUE_TOO_LONG,
    CauseType::FIELD_VALUE_TOO_MANY,
    CauseType::FIELD_VALUE_TYPE_INVALID,
];

pub(crate) fn check(root: &Node, object: &Value, old: Option<&Value>, errors: &mut ErrorReport) {
    if !root.holds.rules {
        return;
    }
    if errors.iter().any(|error| BLOCKING.contains(error.reason())) {
        let detail = "some validation rules were not checked because the object was invalid; \
                      correct the existing errors to complete validation";
        return errors.add(|| FieldError::invalid("", &Value::Null, detail));
    }
    let subject = Subject { node: root, value: object, old, is_unchanged: false };
    with_stack(|| Runner { errors, budget: Budget::default(), is_exhausted: false }.visit(root, subject, &Place::Root));
}

/// A value with its schema, and what an update knows of it.
#[derive(Clone, Copy)]
struct Subject<'a> {
    node: &'a Node,
    value: &'a Value,
    old: Option<&'a Value>,
    /// Whether the update leaves this value unchanged, or a value that holds it.
    is_unchanged: bool,
}

impl<'a> Subject<'a> {
    fn child(&self, node: &'a Node, value: &'a Value, old: Option<&'a Value>) -> Self {
        let is_unchanged = self.is_unchanged || old.is_some_and(|old| ratchet::is_unchanged(node, value, old));
        Self { node, value, old: old.filter(|old| !old.is_null()), is_unchanged }
    }
}

struct Runner<'a> {
    errors: &'a mut ErrorReport,
    budget: Budget,
    is_exhausted: bool,
}

impl Runner<'_> {
    /// `holder` has the rules: the subject's own node, or its counterpart within an `allOf`.
    fn visit(&mut self, holder: &Node, subject: Subject<'_>, place: &Place<'_>) {
        if subject.value.is_null() || self.is_exhausted || self.errors.is_full() {
            return;
        }
        if !holder.rules.is_empty() {
            self.run(&holder.rules, subject, place);
        }
        for part in holder.all_of().iter().filter(|part| part.holds.rules) {
            self.visit(part, subject, place);
        }
        match (subject.value, holder.items.as_deref().zip(subject.node.items.as_deref())) {
            (Value::Map(members), _) => {
                for (name, value) in members {
                    let holder = holder.member(name).filter(|holder| holder.holds.rules);
                    let Some((holder, node)) = holder.zip(subject.node.member(name)) else { continue };
                    let mut child = subject.child(node, value, ratchet::member(subject.old, name));
                    // The old object may have been converted, so these two never count as unchanged.
                    if place.is_root() && matches!(name.as_str(), "apiVersion" | "kind") {
                        child.is_unchanged = false;
                    }
                    self.visit(holder, child, &place.member(subject.node, name));
                }
            }
            (Value::List(items), Some((holder, node))) if holder.holds.rules => {
                let olds = OldItems::new(subject.node, subject.old);
                for (index, item) in items.iter().enumerate() {
                    let old = olds.as_ref().and_then(|olds| olds.counterpart(item));
                    self.visit(holder, subject.child(node, item, old), &place.index(index));
                }
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn run(&mut self, rules: &[Rule], subject: Subject<'_>, place: &Place<'_>) {
        let type_name = subject.node.r#type.filter(|r#type| *r#type != Type::IntOrString).map_or("", Type::name);
        // Converting the values for CEL is costly, and is not needed if every rule is skipped.
        let scope = LazyCell::new(|| {
            let has_transition = rules.iter().any(|rule| rule.condition.uses_old_self());
            Scope::new(subject.node, subject.value, subject.old.filter(|_| has_transition))
        });
        for rule in rules {
            let is_transition = rule.condition.uses_old_self();
            let outcome = if is_transition && subject.old.is_none() && !rule.has_optional_old_self {
                self.budget.skip().map(|()| true)
            } else {
                scope.test(&rule.condition, rule.has_optional_old_self, &mut self.budget)
            };
            let error = match outcome {
                Ok(true) => continue,
                // Ratcheting: an unchanged value may break a rule, unless that compares it with `oldSelf`.
                Ok(false) if subject.is_unchanged && !is_transition => continue,
                Ok(false) => match self.message(rule, &scope) {
                    Ok(message) => {
                        self.errors.add(|| rule.error(&place.path(), type_name, message));
                        continue;
                    }
                    Err(error) => error,
                },
                Err(error) => error,
            };
            self.errors.add(|| FieldError::invalid(place.path(), type_name, error.explain(rule.name())));
            self.is_exhausted = error.is_final();
            if self.is_exhausted {
                return;
            }
        }
    }

    /// Evaluates the rule's `messageExpression`. If that fails or gives an unusable text, the fixed message is used.
    fn message(&mut self, rule: &Rule, scope: &Scope<'_>) -> Result<Option<String>, EvaluationError> {
        let Some(expression) = &rule.message_expression else { return Ok(None) };
        let is_fit = |text: &&str| !text.is_empty() && text.len() <= MAX_MESSAGE_BYTES && !text.contains('\n');
        match scope.text(expression, &mut self.budget) {
            Ok(text) => Ok(Some(text.trim()).filter(is_fit).map(String::from)),
            Err(error) if error.is_final() => Err(error),
            Err(_) => Ok(None),
        }
    }
}
