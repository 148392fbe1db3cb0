//! [`FieldErrors`], all the errors in an object.

use std::fmt;
use std::ops::Deref;

use indexmap::IndexSet;

use super::FieldError;

/// The errors in an object, in the order in which they were found. It reads like a slice, and has
/// a method to add each class of [`FieldError`].
///
/// ```
/// use apimachinery::validation::FieldErrors;
///
/// let mut errors = FieldErrors::new();
/// errors.too_many("toppings", 9, 8);
/// assert_eq!(errors.len(), 1);
/// assert_eq!(errors.to_string(), "toppings: Too many: 9: must have at most 8 items");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use = "these errors are not reported anywhere"]
pub struct FieldErrors(Vec<FieldError>);

impl FieldErrors {
    /// No errors.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds one.
    pub fn push(&mut self, error: FieldError) {
        self.0.push(error);
    }

    /// Takes the errors.
    pub fn into_vec(self) -> Vec<FieldError> {
        self.0
    }

    /// `Ok` if there are none.
    pub fn into_result(self) -> Result<(), Self> {
        if self.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl Deref for FieldErrors {
    type Target = [FieldError];

    fn deref(&self) -> &[FieldError] {
        &self.0
    }
}

/// As Go prints them: each text once, and in brackets if there are several.
impl fmt::Display for FieldErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let distinct: IndexSet<String> = self.iter().map(FieldError::to_string).collect();
        let (open, close) = if distinct.len() > 1 { ("[", "]") } else { ("", "") };
        write!(f, "{open}{}{close}", Vec::from_iter(distinct).join(", "))
    }
}

impl std::error::Error for FieldErrors {}

impl From<FieldError> for FieldErrors {
    fn from(error: FieldError) -> Self {
        Self(vec![error])
    }
}

impl Extend<FieldError> for FieldErrors {
    fn extend<I: IntoIterator<Item = FieldError>>(&mut self, errors: I) {
        self.0.extend(errors);
    }
}

impl FromIterator<FieldError> for FieldErrors {
    fn from_iter<I: IntoIterator<Item = FieldError>>(errors: I) -> Self {
        Self(errors.into_iter().collect())
    }
}

impl IntoIterator for FieldErrors {
    type Item = FieldError;
    type IntoIter = std::vec::IntoIter<FieldError>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a FieldErrors {
    type Item = &'a FieldError;
    type IntoIter = std::slice::Iter<'a, FieldError>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
