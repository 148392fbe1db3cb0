//! [`FieldSelector`]: comparisons of fields with strings, all of which must hold.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::lookup::Lookup;
use crate::base::order;
use crate::{Error, Limits, Object, Result, Str};

/// What a value has a backslash before.
const ESCAPED: [char; 3] = ['\\', ',', '='];

/// Picks objects by their fields. The default one is empty, and picks everything.
///
/// It parses from and prints as the syntax of `kubectl --field-selector`. Equality ignores the
/// order of the terms.
///
/// ```
/// use apimachinery::{Unstructured, selector::FieldSelector, yaml};
///
/// let selector = FieldSelector::default().equals("spec.nodeName", "a")?.not_equals("status.phase", "Failed")?;
/// assert_eq!(selector, "spec.nodeName==a,status.phase!=Failed".parse()?);
///
/// let pod: Unstructured = yaml::from_str("{apiVersion: v1, kind: Pod, spec: {nodeName: a}}")?;
/// assert!(selector.matches(&pod));
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default, Eq)]
pub struct FieldSelector {
    terms: Vec<FieldTerm>,
}

/// One comparison of a [`FieldSelector`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldTerm {
    field: Str,
    value: Str,
    is_negated: bool,
}

impl FieldSelector {
    /// Parses `text` within other limits than the default ones.
    pub fn parse_with(text: &str, limits: &Limits) -> Result<Self> {
        super::check_length(text, limits)?;
        let mut spelled = Vec::new();
        let mut start = 0;
        let mut is_escaped = false;
        let is_separator = |next| {
            let separates = next == ',' && !is_escaped;
            is_escaped = next == '\\' && !is_escaped;
            separates
        };
        for piece in text.split(is_separator) {
            if !piece.is_empty() {
                let term = FieldTerm::parse(piece).map_err(|(error, at)| super::placed(error, text, start + at))?;
                spelled.push((piece, term));
            }
            start += piece.len() + 1;
        }
        // Go orders the terms by their spelling, and drops a bare operator.
        order::sort_by_key(&mut spelled, |(piece, _)| *piece);
        let terms = spelled.into_iter().map(|(_, term)| term);
        Ok(Self { terms: terms.filter(|term| !term.field.is_empty() || !term.value.is_empty()).collect() })
    }

    /// Also requires that `field` is `value`, which may be any string.
    pub fn equals(self, field: &str, value: &str) -> Result<Self> {
        self.and(field, value, false)
    }

    /// Also requires that `field` is not `value`, which may be any string.
    pub fn not_equals(self, field: &str, value: &str) -> Result<Self> {
        self.and(field, value, true)
    }

    fn and(mut self, field: &str, value: &str, is_negated: bool) -> Result<Self> {
        // Only values have escapes.
        if field.is_empty() || field.contains(ESCAPED) || field.contains('!') {
            return Err(Error::invalid("a selector's field may not be empty or contain `=`, `!`, `,` or `\\`"));
        }
        self.terms.push(FieldTerm { field: field.into(), value: value.into(), is_negated });
        Ok(self)
    }

    /// The comparisons.
    pub fn terms(&self) -> &[FieldTerm] {
        &self.terms
    }

    /// Whether it has no terms, and so picks everything.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// The value that `field` must have, if there is one: what an index can look up.
    pub fn exact_value(&self, field: &str) -> Option<&str> {
        self.terms.iter().find(|term| !term.is_negated && term.field == field).map(FieldTerm::value)
    }

    /// Refuses fields other than `metadata.name`, `metadata.namespace` and `selectable`, as a
    /// server does. A misspelt field would otherwise read as empty.
    pub fn check_fields(&self, selectable: &[&str]) -> Result<()> {
        let is_known = |field| matches!(field, "metadata.name" | "metadata.namespace") || selectable.contains(&field);
        match self.terms.iter().find(|term| !is_known(term.field())) {
            Some(term) => Err(Error::invalid(format!("field label not supported: {}", term.field))),
            None => Ok(()),
        }
    }

    /// Whether it picks `object`, typed or not. A field is a path of names with dots between them;
    /// one that is absent, or is a list or an object, reads as the empty string.
    pub fn matches(&self, object: &dyn Object) -> bool {
        let lookup = Lookup::new(object);
        self.matches_with(|field| lookup.text(field))
    }

    /// Whether it picks an object whose fields `field` looks up. `None` reads as the empty string.
    pub fn matches_with<V: AsRef<str>>(&self, mut field: impl FnMut(&str) -> Option<V>) -> bool {
        self.terms.iter().all(|term| {
            let value = field(&term.field);
            let is_equal = value.as_ref().map_or("", V::as_ref) == term.value();
            is_equal != term.is_negated
        })
    }

    fn sorted(&self) -> Vec<&FieldTerm> {
        let mut terms = Vec::from_iter(&self.terms);
        order::sort(&mut terms);
        terms
    }
}

impl FieldTerm {
    /// The field, such as `spec.nodeName`.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// The value, without escapes.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Whether the field must differ from the value.
    pub fn is_negated(&self) -> bool {
        self.is_negated
    }

    /// An error comes with its offset in `text`.
    fn parse(text: &str) -> Result<Self, (Error, usize)> {
        let Some((left, right)) = text.split_once('=') else {
            return Err((Error::syntax("expected `field=value` or `field!=value`"), 0));
        };
        let (field, spelled, is_negated) = match left.strip_suffix('!') {
            Some(field) => (field, right, true),
            None => (left, right.strip_prefix('=').unwrap_or(right), false),
        };
        let mut value = String::with_capacity(spelled.len());
        let mut characters = spelled.char_indices();
        while let Some((at, next)) = characters.next() {
            let error = |message, hint| (Error::syntax(message).with_hint(hint), text.len() - spelled.len() + at);
            match next {
                '=' => return Err(error("a value has an unescaped `=`", "write it as \\=")),
                '\\' => match characters.next() {
                    Some((_, escaped)) if ESCAPED.contains(&escaped) => value.push(escaped),
                    _ => return Err(error("only `\\`, `,` and `=` can be escaped", "write a backslash as \\\\")),
                },
                _ => value.push(next),
            }
        }
        Ok(Self { field: field.into(), value: value.into(), is_negated })
    }
}

impl PartialEq for FieldSelector {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}

impl Hash for FieldSelector {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sorted().hash(state);
    }
}

impl FromStr for FieldTerm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        super::only_term(text.parse::<FieldSelector>()?.terms())
    }
}

impl FromStr for FieldSelector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Limits::DEFAULT)
    }
}

impl fmt::Display for FieldSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::write_with_commas(f, &self.terms)
    }
}

impl fmt::Display for FieldTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.field, if self.is_negated { "!=" } else { "=" })?;
        for next in self.value.chars() {
            if ESCAPED.contains(&next) {
                f.write_char('\\')?;
            }
            f.write_char(next)?;
        }
        Ok(())
    }
}
