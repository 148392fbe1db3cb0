//! [`Selector`]: requirements on labels, all of which must hold.

use std::fmt;
use std::str::FromStr;

use super::{Operator, Requirement};
use crate::base::order;
use crate::{Error, Limits, Map, Metadata, Result, Str};

/// Picks objects by their labels. The default one is empty, and picks everything.
///
/// It parses from and prints as the syntax of `kubectl -l`, and converts to and from
/// [`LabelSelector`](crate::meta::LabelSelector) with `try_from`.
///
/// ```
/// use apimachinery::{Map, meta::LabelSelector, selector::Selector};
///
/// let selector: Selector = "app=web,tier notin (db)".parse()?;
/// assert!(selector.matches_labels(&Map::from([("app", "web")])));
///
/// let structured = LabelSelector::try_from(&selector)?;
/// assert_eq!(Selector::try_from(&structured)?, selector);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector {
    /// Sorted by key.
    requirements: Vec<Requirement>,
}

impl Selector {
    /// Parses `text` within other limits than the default ones.
    pub fn parse_with(text: &str, limits: &Limits) -> Result<Self> {
        super::check_length(text, limits)?;
        super::parse::requirements(text).map(Self::from_iter)
    }

    /// Picks the objects that have all of `labels`, as a Service's `spec.selector` does.
    pub fn from_labels(labels: &Map<Str>) -> Result<Self> {
        let equals = |(key, value): (&Str, &Str)| {
            Requirement::new(key, Operator::Equals, [value.as_str()]).map_err(|error| error.in_member(key))
        };
        labels.iter().map(equals).collect()
    }

    /// Picks what both this and `requirement` pick.
    #[must_use]
    pub fn and(mut self, requirement: Requirement) -> Self {
        let index = self.requirements.partition_point(|other| other.key() <= requirement.key());
        self.requirements.insert(index, requirement);
        self
    }

    /// The requirements, in the order of their keys.
    pub fn requirements(&self) -> &[Requirement] {
        &self.requirements
    }

    /// Whether it has no requirements, and so picks everything.
    pub fn is_empty(&self) -> bool {
        self.requirements.is_empty()
    }

    /// The one value that the label `key` must have, if there is one: what an index can look up.
    pub fn exact_value(&self, key: &str) -> Option<&str> {
        self.requirements.iter().filter(|it| it.key() == key).find_map(|it| match (it.operator(), it.values()) {
            (Operator::Equals | Operator::DoubleEquals | Operator::In, [value]) => Some(value.as_str()),
            _ => None,
        })
    }

    /// Whether it picks `object`.
    pub fn matches(&self, object: &(impl Metadata + ?Sized)) -> bool {
        self.matches_with(|key| object.label(key))
    }

    /// Whether it picks an object with these labels.
    pub fn matches_labels(&self, labels: &Map<Str>) -> bool {
        self.matches_with(|key| labels.get(key))
    }

    /// Whether it picks an object whose labels `label` looks up, as in a std map.
    pub fn matches_with<V: AsRef<str>>(&self, mut label: impl FnMut(&str) -> Option<V>) -> bool {
        self.requirements.iter().all(|it| it.accepts(label(it.key()).as_ref().map(V::as_ref)))
    }
}

impl FromIterator<Requirement> for Selector {
    fn from_iter<I: IntoIterator<Item = Requirement>>(requirements: I) -> Self {
        let mut requirements = Vec::from_iter(requirements);
        order::sort_by(&mut requirements, |left, right| left.key().cmp(right.key()));
        Self { requirements }
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Limits::DEFAULT)
    }
}

impl FromStr for Requirement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        super::only_term(text.parse::<Selector>()?.requirements())
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::write_with_commas(f, &self.requirements)
    }
}
