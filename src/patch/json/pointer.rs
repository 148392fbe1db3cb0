//! JSON Pointer (RFC 6901), and editing the place that one names.

use std::borrow::Cow;
use std::fmt;

use crate::patch::budget::Budget;
use crate::{Error, Result, Value};

pub(super) struct Pointer<'a> {
    text: &'a str,
    steps: Vec<Cow<'a, str>>,
    /// The member of the operation that holds the pointer.
    member: &'static str,
}

impl<'a> Pointer<'a> {
    pub(super) fn parse(text: &'a str, member: &'static str) -> Result<Self> {
        if !text.is_empty() && !text.contains('/') {
            return Err(Error::invalid("a path starts with a slash").in_member(member));
        }
        // kube-apiserver ignores whatever stands before the first slash.
        let steps = text.split('/').skip(1).map(unescape).collect();
        Ok(Self { text, steps, member })
    }

    pub(super) fn depth(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn starts_with(&self, other: &Pointer<'_>) -> bool {
        self.steps.starts_with(&other.steps)
    }

    /// The value here. A member that its object lacks is null.
    pub(super) fn read<'v>(&self, document: &'v mut Value) -> Result<&'v Value> {
        let Some(last) = self.steps.last() else { return Ok(document) };
        let parent: &Value = self.descend(document, self.depth() - 1)?;
        let found = match parent {
            Value::Map(members) => Some(members.get(last).unwrap_or(&Value::Null)),
            Value::List(items) => index(last, items.len()).map(|at| &items[at]),
            _ => None,
        };
        found.ok_or_else(|| self.missing(self.depth()))
    }

    pub(super) fn is_in_list(&self, document: &mut Value) -> bool {
        self.depth() > 0 && matches!(self.descend(document, self.depth() - 1), Ok(Value::List(_)))
    }

    /// An item must exist, but a member that its object lacks is added.
    pub(super) fn replace(&self, document: &mut Value, value: Value) -> Result<()> {
        if let Some(last) = self.steps.last()
            && let Value::Map(members) = self.descend(document, self.depth() - 1)?
        {
            members.insert(&**last, value);
            return Ok(());
        }
        *self.descend(document, self.depth())? = value;
        Ok(())
    }

    pub(super) fn insert(&self, document: &mut Value, value: Value, budget: &mut Budget) -> Result<()> {
        let Some(last) = self.steps.last() else {
            *document = value;
            return Ok(());
        };
        match self.descend(document, self.depth() - 1)? {
            Value::Map(members) => {
                members.insert(&**last, value);
            }
            Value::List(items) if last == "-" => items.push(value),
            Value::List(items) => match index(last, items.len() + 1) {
                Some(at) => {
                    budget.charge_slide(items.len() - at)?;
                    items.insert(at, value);
                }
                None => return Err(self.error(format!("{self} is no place in a list of {}", items.len()))),
            },
            other => return Err(self.error(format!("{self} would be within {}", other.type_name()))),
        }
        Ok(())
    }

    pub(super) fn remove(&self, document: &mut Value, budget: &mut Budget) -> Result<Value> {
        let last = self.steps.last().ok_or_else(|| self.error("the whole document cannot be removed".into()))?;
        let removed = match self.descend(document, self.depth() - 1)? {
            Value::Map(members) => members.remove(last),
            Value::List(items) if let Some(at) = index(last, items.len()) => {
                budget.charge_slide(items.len() - at)?;
                Some(items.remove(at))
            }
            _ => None,
        };
        removed.ok_or_else(|| self.missing(self.depth()))
    }

    /// The value that the first `count` steps lead to.
    fn descend<'v>(&self, document: &'v mut Value, count: usize) -> Result<&'v mut Value> {
        let mut value = document;
        for (taken, step) in self.steps[..count].iter().enumerate() {
            let child = match value {
                Value::Map(members) => members.get_mut(step),
                Value::List(items) => index(step, items.len()).map(|at| &mut items[at]),
                _ => None,
            };
            value = child.ok_or_else(|| self.missing(taken + 1))?;
        }
        Ok(value)
    }

    /// The error for a document that lacks the place after `count` steps.
    fn missing(&self, count: usize) -> Error {
        let end = self.text.match_indices('/').nth(count).map_or(self.text.len(), |(at, _)| at);
        self.error(format!("the document has no {}", &self.text[..end]))
    }

    fn error(&self, message: String) -> Error {
        Error::invalid(message).in_member(self.member)
    }
}

impl fmt::Display for Pointer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.text.is_empty() { "the document" } else { self.text })
    }
}

/// Appends the step to the member `name`.
pub(super) fn push_step(pointer: &mut String, name: &str) {
    pointer.push('/');
    for next in name.chars() {
        match next {
            '~' => pointer.push_str("~0"),
            '/' => pointer.push_str("~1"),
            _ => pointer.push(next),
        }
    }
}

/// A tilde that starts no escape stands for itself.
fn unescape(step: &str) -> Cow<'_, str> {
    if step.contains('~') { step.replace("~1", "/").replace("~0", "~").into() } else { step.into() }
}

/// Which of `count` places `step` names. As for kube-apiserver, it may have a sign and leading zeros, and
/// -1 is the last place.
fn index(step: &str, count: usize) -> Option<usize> {
    let number: isize = step.parse().ok()?;
    let at = if number < 0 { count.checked_add_signed(number)? } else { number.unsigned_abs() };
    (at < count).then_some(at)
}
