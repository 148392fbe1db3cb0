//! [`Requirement`]: one test of one label.

use std::fmt;

use crate::base::order;
use crate::validation::NameFormat;
use crate::{Error, Result, Str};

/// How a [`Requirement`] tests its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operator {
    /// `key=value`.
    Equals,
    /// `key==value`, which means the same and keeps its spelling.
    DoubleEquals,
    /// `key!=value`, which also holds without the label.
    NotEquals,
    /// `key in (a,b)`.
    In,
    /// `key notin (a,b)`, which also holds without the label.
    NotIn,
    /// `key`.
    Exists,
    /// `!key`.
    DoesNotExist,
    /// `key>1`, for labels that are integers.
    GreaterThan,
    /// `key<1`, for labels that are integers.
    LessThan,
}

/// One term of a [`Selector`](super::Selector). Its key and its values are valid for labels, so
/// no value can smuggle in a term of its own.
///
/// ```
/// use apimachinery::selector::{Operator, Requirement};
///
/// assert_eq!(Requirement::new("tier", Operator::In, ["web", "db"])?.to_string(), "tier in (db,web)");
/// assert!(Requirement::new("tier", Operator::Equals, ["web,admin"]).is_err());
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    key: Str,
    operator: Operator,
    /// Sorted, and without repeats.
    values: Vec<Str>,
}

impl Requirement {
    /// Takes no values to test for existence, one to compare with, and at least one for a set.
    pub fn new<'a>(key: &str, operator: Operator, values: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let values: Vec<Str> = values.into_iter().map(Str::from).collect();
        check_key(key)?;
        for value in &values {
            check_value(operator, value)?;
        }
        let (fits, expected) = match operator {
            Operator::In | Operator::NotIn => (!values.is_empty(), "at least one value"),
            Operator::Exists | Operator::DoesNotExist => (values.is_empty(), "no values"),
            _ => (values.len() == 1, "exactly one value"),
        };
        if !fits {
            return Err(Error::invalid(format!("the operator {operator:?} takes {expected}")));
        }
        Ok(Self::from_checked(key, operator, values))
    }

    pub(super) fn from_checked(key: &str, operator: Operator, mut values: Vec<Str>) -> Self {
        order::sort(&mut values);
        values.dedup();
        Self { key: key.into(), operator, values }
    }

    /// The label.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The test.
    pub fn operator(&self) -> Operator {
        self.operator
    }

    /// The values, sorted and without repeats.
    pub fn values(&self) -> &[Str] {
        &self.values
    }

    /// Whether an object passes whose label has this value, or is absent.
    pub fn accepts(&self, label: Option<&str>) -> bool {
        let is_listed = || label.is_some_and(|label| self.values.binary_search_by(|it| it.as_str().cmp(label)).is_ok());
        // `None` unless the label is there and is an integer.
        let order = || Some(label?.parse::<i64>().ok()?.cmp(&self.values.first()?.parse().ok()?));
        match self.operator {
            Operator::Equals | Operator::DoubleEquals | Operator::In => is_listed(),
            Operator::NotEquals | Operator::NotIn => !is_listed(),
            Operator::Exists => label.is_some(),
            Operator::DoesNotExist => label.is_none(),
            Operator::GreaterThan => order().is_some_and(|order| order.is_gt()),
            Operator::LessThan => order().is_some_and(|order| order.is_lt()),
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, between, after) = match self.operator {
            Operator::Equals => ("", "=", ""),
            Operator::DoubleEquals => ("", "==", ""),
            Operator::NotEquals => ("", "!=", ""),
            Operator::In => ("", " in (", ")"),
            Operator::NotIn => ("", " notin (", ")"),
            Operator::Exists => ("", "", ""),
            Operator::DoesNotExist => ("!", "", ""),
            Operator::GreaterThan => ("", ">", ""),
            Operator::LessThan => ("", "<", ""),
        };
        write!(f, "{before}{}{between}", self.key)?;
        super::write_with_commas(f, &self.values)?;
        f.write_str(after)
    }
}

pub(super) fn check_key(key: &str) -> Result<()> {
    NameFormat::LabelKey.check(key).map_err(|error| error.explaining(crate::ErrorKind::Invalid, "invalid label key"))
}

pub(super) fn check_value(operator: Operator, value: &str) -> Result<()> {
    if matches!(operator, Operator::GreaterThan | Operator::LessThan) && value.parse::<i64>().is_err() {
        return Err(Error::invalid("`>` and `<` compare with an integer of at most 64 bits"));
    }
    let checked = NameFormat::LabelValue.check(value);
    checked.map_err(|error| error.explaining(crate::ErrorKind::Invalid, "invalid label value"))
}
