//! The grammar of label selectors.

use super::requirement::{check_key, check_value};
use super::{Operator, Requirement};
use crate::{Error, Result, Str};

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];
const SYMBOLS: [char; 7] = ['=', '!', '(', ')', ',', '<', '>'];

/// A spelling comes before any that it starts with.
const COMPARISONS: [(&str, Operator); 5] = [
    ("==", Operator::DoubleEquals),
    ("=", Operator::Equals),
    ("!=", Operator::NotEquals),
    (">", Operator::GreaterThan),
    ("<", Operator::LessThan),
];

pub(super) fn requirements(text: &str) -> Result<Vec<Requirement>> {
    let mut parser = Parser { text, rest: text.trim_start_matches(SPACE) };
    let mut requirements = Vec::new();
    while !parser.rest.is_empty() {
        if !requirements.is_empty() && !parser.eat(",") {
            return Err(parser.expected("`,` or the end"));
        }
        requirements.push(parser.requirement()?);
    }
    Ok(requirements)
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    text: &'a str,
    /// What is left to read. It never starts with white space.
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn requirement(&mut self) -> Result<Requirement> {
        let is_negated = self.eat("!");
        let start = *self;
        let key = self.word();
        if key.is_empty() {
            return Err(self.expected("a label key"));
        }
        check_key(key).map_err(|error| start.here(error))?;
        let is_key_alone = self.rest.is_empty() || self.rest.starts_with(',');
        if is_negated && !is_key_alone {
            return Err(self.expected("`,` or the end").with_hint("`!` goes with a key alone"));
        }
        let operator = if is_negated {
            Operator::DoesNotExist
        } else if is_key_alone {
            Operator::Exists
        } else {
            self.operator()?
        };
        let values = match operator {
            Operator::Exists | Operator::DoesNotExist => Vec::new(),
            Operator::In | Operator::NotIn => self.set(operator)?,
            _ => vec![self.value(operator)?],
        };
        Ok(Requirement::from_checked(key, operator, values))
    }

    fn operator(&mut self) -> Result<Operator> {
        for (spelling, operator) in COMPARISONS {
            if self.eat(spelling) {
                return Ok(operator);
            }
        }
        let start = *self;
        match self.word() {
            "in" => Ok(Operator::In),
            "notin" => Ok(Operator::NotIn),
            word => {
                let error = start.expected("one of `=`, `==`, `!=`, `in`, `notin`, `>` and `<`");
                Err(if word == "not" { error.with_hint("`notin` is one word") } else { error })
            }
        }
    }

    /// Any value may be empty, so `()` holds one.
    fn set(&mut self, operator: Operator) -> Result<Vec<Str>> {
        if !self.eat("(") {
            return Err(self.expected("`(`"));
        }
        let mut values = vec![self.value(operator)?];
        while self.eat(",") {
            values.push(self.value(operator)?);
        }
        if self.eat(")") { Ok(values) } else { Err(self.expected("`,` or `)`")) }
    }

    fn value(&mut self, operator: Operator) -> Result<Str> {
        let start = *self;
        let value = self.word();
        check_value(operator, value).map_err(|error| start.here(error))?;
        Ok(value.into())
    }

    /// Everything up to a symbol or a space, which may be nothing.
    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|next| SPACE.contains(&next) || SYMBOLS.contains(&next));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.trim_start_matches(SPACE);
        word
    }

    /// Skips `symbol` if it comes next, and tells whether it did.
    fn eat(&mut self, symbol: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(symbol) else { return false };
        self.rest = rest.trim_start_matches(SPACE);
        true
    }

    fn expected(&self, what: &str) -> Error {
        self.here(Error::syntax(match self.rest {
            "" => format!("the selector ends where {what} should follow"),
            _ => format!("expected {what}"),
        }))
    }

    fn here(&self, error: Error) -> Error {
        super::placed(error, self.text, self.text.len() - self.rest.len())
    }
}
