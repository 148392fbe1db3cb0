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
        let mut parts = text.split('/');
        if parts.next() != Some("") {
            return Err(Error::invalid("a path starts with a slash").in_member(member));
        }
        let steps = parts.map(unescape).collect::<Option<_>>().ok_or_else(|| {
            Error::invalid("a tilde starts an escape").with_hint("write ~0 for ~, and ~1 for /").in_member(member)
        })?;
        Ok(Self { text, steps, member })
    }

    pub(super) fn depth(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn starts_with(&self, other: &Pointer<'_>) -> bool {
        self.steps.starts_with(&other.steps)
    }

    pub(super) fn find<'v>(&self, document: &'v mut Value) -> Result<&'v mut Value> {
        self.descend(document, self.depth())
    }

    pub(super) fn insert(&self, document: &mut Value, value: Value, budget: &mut Budget) -> Result<()> {
        let Some(last) = self.steps.last() else {
            *document = value;
            return Ok(());
        };
        match self.descend(document, self.depth() - 1)? {
            Value::Map(members) => drop(members.insert(&**last, value)),
            Value::List(items) if last == "-" => items.push(value),
            Value::List(items) => match index(last).filter(|at| *at <= items.len()) {
                Some(at) => {
                    budget.charge_slide(items.len() - at)?;
                    items.insert(at, value);
                }
                None => return Err(self.fault(format!("{self} is no place in a list of {}", items.len()))),
            },
            other => return Err(self.fault(format!("{self} would be within {}", other.type_name()))),
        }
        Ok(())
    }

    pub(super) fn remove(&self, document: &mut Value, budget: &mut Budget) -> Result<Value> {
        let last = self.steps.last().ok_or_else(|| self.fault("the whole document cannot be removed".into()))?;
        let removed = match self.descend(document, self.depth() - 1)? {
            Value::Map(members) => members.remove(last),
            Value::List(items) => {
                let at = index(last).filter(|at| *at < items.len());
                at.map(|at| budget.charge_slide(items.len() - at).map(|()| items.remove(at))).transpose()?
            }
            _ => None,
        };
        removed.ok_or_else(|| self.missing(self.depth()))
    }

    /// The value that the first `count` steps lead to.
    fn descend<'v>(&self, document: &'v mut Value, count: usize) -> Result<&'v mut Value> {
        self.steps[..count].iter().enumerate().try_fold(document, |parent, (taken, step)| {
            let child = match parent {
                Value::Map(members) => members.get_mut(step),
                Value::List(items) => index(step).and_then(|at| items.get_mut(at)),
                _ => None,
            };
            child.ok_or_else(|| self.missing(taken + 1))
        })
    }

    fn missing(&self, count: usize) -> Error {
        let end = self.text.match_indices('/').nth(count).map_or(self.text.len(), |(at, _)| at);
        self.fault(format!("the document has no {}", &self.text[..end]))
    }

    fn fault(&self, message: String) -> Error {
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

fn unescape(step: &str) -> Option<Cow<'_, str>> {
    if !step.contains('~') {
        return Some(step.into());
    }
    let is_well_formed = step.split('~').skip(1).all(|rest| rest.starts_with(['0', '1']));
    is_well_formed.then(|| step.replace("~1", "/").replace("~0", "~").into())
}

/// An index has no sign and no leading zero.
fn index(step: &str) -> Option<usize> {
    (step == "0" || step.starts_with(|first| matches!(first, '1'..='9'))).then(|| step.parse().ok())?
}
