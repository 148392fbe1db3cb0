//! [`FieldError`]: what is wrong with one field, and a constructor for each of Go's.

mod list;

use std::fmt::{self, Display};

pub use list::FieldErrors;

use super::{BadValue, quote};
use crate::meta::{CauseType, StatusCause};
use crate::{FieldPath, Segment};

/// What is wrong with one field. It prints as Go's `field.Error` does.
///
/// Unlike an [`Error`](crate::Error) it shows the value that it was given. For one that may be
/// secret, use [`without_value`](Self::without_value).
///
/// ```
/// use apimachinery::validation::FieldError;
///
/// let error = FieldError::not_supported("crust", "soggy", ["thin", "deep"]);
/// assert_eq!(error.to_string(), r#"crust: Unsupported value: "soggy": supported values: "thin", "deep""#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FieldError {
    reason: CauseType,
    title: &'static str,
    path: FieldPath,
    value: Option<String>,
    detail: String,
}

/// Declares each constructor, and the method of the same name that adds to a list.
macro_rules! constructors {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($argument:ident: $type:ty),*) => $reason:ident, $title:literal, $value:expr, $detail:expr;
    )*) => {
        impl FieldError {$(
            $(#[$doc])*
            pub fn $name(path: impl Into<FieldPath>, $($argument: $type),*) -> Self {
                Self { reason: CauseType::$reason, title: $title, path: path.into(), value: $value, detail: $detail }
            }
        )*}

        impl FieldErrors {$(
            #[doc = concat!("Adds a [`FieldError::", stringify!($name), "`].")]
            pub fn $name(&mut self, path: impl Into<FieldPath>, $($argument: $type),*) {
                self.push(FieldError::$name(path, $($argument),*));
            }
        )*}
    };
}

constructors! {
    /// The field is missing or empty. `detail` may be empty, here and elsewhere.
    fn required(detail: impl Display) => FIELD_VALUE_REQUIRED, "Required value", None, detail.to_string();

    /// The value is malformed or out of range.
    fn invalid(value: &(impl BadValue + ?Sized), detail: impl Display)
        => FIELD_VALUE_INVALID, "Invalid value", value.print(), detail.to_string();

    /// The value has the wrong type.
    fn type_invalid(value: &(impl BadValue + ?Sized), detail: impl Display)
        => FIELD_VALUE_TYPE_INVALID, "Invalid value", value.print(), detail.to_string();

    /// The value is none of the `supported` ones.
    fn not_supported(value: &(impl BadValue + ?Sized), supported: impl IntoIterator<Item: Display>)
        => FIELD_VALUE_NOT_SUPPORTED, "Unsupported value", value.print(), choices(supported);

    /// The value must be unique, and has occurred before.
    fn duplicate(value: &(impl BadValue + ?Sized))
        => FIELD_VALUE_DUPLICATE, "Duplicate value", value.print(), String::new();

    /// The value names something that does not exist.
    fn not_found(value: &(impl BadValue + ?Sized)) => FIELD_VALUE_NOT_FOUND, "Not found", value.print(), String::new();

    /// The field may not be set, or changed, in these circumstances.
    fn forbidden(detail: impl Display) => FIELD_VALUE_FORBIDDEN, "Forbidden", None, detail.to_string();

    /// The value has more than `max` bytes.
    fn too_long(max: usize) => FIELD_VALUE_TOO_LONG, "Too long", None, bound("may not be more than", max, "byte");

    /// The value has more than `max` characters.
    fn too_long_characters(max: usize)
        => FIELD_VALUE_TOO_LONG, "Too long", None, bound("may not be more than", max, "character");

    /// The value has fewer than `min` characters.
    fn too_short(min: usize) => FIELD_VALUE_TOO_SHORT, "Too short", None, bound("must be at least", min, "character");

    /// The list or map has `count` entries, which is more than `max`.
    fn too_many(count: usize, max: usize)
        => FIELD_VALUE_TOO_MANY, "Too many", Some(count.to_string()), bound("must have at most", max, "item");

    /// The list or map has `count` entries, which is fewer than `min`.
    fn too_few(count: usize, min: usize)
        => FIELD_VALUE_TOO_FEW, "Too few", Some(count.to_string()), bound("must have at least", min, "item");

    /// The field could not be checked, for a reason that is not in the input.
    fn internal(cause: impl Display) => INTERNAL_ERROR, "Internal error", None, cause.to_string();
}

fn bound(rule: &str, count: usize, unit: &str) -> String {
    format!("{rule} {count} {unit}{}", if count == 1 { "" } else { "s" })
}

fn choices(supported: impl IntoIterator<Item: Display>) -> String {
    let quoted: Vec<String> = supported.into_iter().map(|choice| quote(&choice.to_string())).collect();
    if quoted.is_empty() { String::new() } else { format!("supported values: {}", quoted.join(", ")) }
}

impl FieldError {
    /// The class of the error.
    pub fn reason(&self) -> &CauseType {
        &self.reason
    }

    /// The field in error; empty for the object as a whole.
    pub fn path(&self) -> &FieldPath {
        &self.path
    }

    /// The explanation that follows the value; it may be empty.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// The whole text but for the path.
    pub fn message(&self) -> String {
        let detail = Some(self.detail.as_str()).filter(|detail| !detail.is_empty());
        let parts: Vec<&str> = [Some(self.title), self.value.as_deref(), detail].into_iter().flatten().collect();
        parts.join(": ")
    }

    /// Leaves the value out of the text.
    #[must_use]
    pub fn without_value(mut self) -> Self {
        self.value = None;
        self
    }

    /// Places the error within `path`, which goes before the path that it has.
    #[must_use]
    pub fn within(self, path: &FieldPath) -> Self {
        self.below(path.segments())
    }

    pub(crate) fn below(mut self, steps: &[Segment]) -> Self {
        self.path = steps.iter().chain(self.path.segments()).cloned().collect();
        self
    }

    /// Go's path of the object itself is a nil pointer, and prints as one.
    fn field(&self) -> String {
        if self.path.is_empty() { "<nil>".into() } else { self.path.to_string() }
    }
}

impl Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field(), self.message())
    }
}

impl std::error::Error for FieldError {}

impl From<&FieldError> for StatusCause {
    fn from(error: &FieldError) -> Self {
        let message = error.message().into();
        let field = error.field().into();
        Self { reason: error.reason.clone(), message, field, ..Self::default() }
    }
}
