//! Label and field selectors: parsing, printing and matching.
//!
//! ```
//! use apimachinery::{Metadata, meta::ObjectMeta, selector::Selector};
//!
//! let selector: Selector = "tier in (front, back), !canary".parse()?;
//! assert_eq!(selector.to_string(), "!canary,tier in (back,front)");
//!
//! let mut object = ObjectMeta::default();
//! object.set_label("tier", "front");
//! assert!(selector.matches(&object));
//! # Ok::<(), apimachinery::Error>(())
//! ```

mod fields;
mod labels;
mod lookup;
mod parse;
mod requirement;
mod structured;

use std::fmt;

pub use fields::{FieldSelector, FieldTerm};
pub use labels::Selector;
pub use requirement::{Operator, Requirement};

use crate::base::limits::exceeded;
use crate::{Error, Limits, Position, Result};

fn check_length(text: &str, limits: &Limits) -> Result<()> {
    if text.len() > limits.max_selector_bytes {
        return Err(exceeded("the selector is too long", "max_selector_bytes", limits.max_selector_bytes));
    }
    Ok(())
}

/// Places `error` at the byte `offset` of the selector `text`.
#[cold]
fn placed(mut error: Error, text: &str, offset: usize) -> Error {
    let before = &text[..offset];
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    error.set_position(Position { line: before.split('\n').count(), column: last_line.chars().count() + 1 });
    error
}

fn write_with_commas(f: &mut fmt::Formatter<'_>, items: &[impl fmt::Display]) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(f, "{comma}{item}")?;
    }
    Ok(())
}

fn only_term<T: Clone>(terms: &[T]) -> Result<T> {
    match terms {
        [term] => Ok(term.clone()),
        _ => Err(Error::syntax("expected exactly one term")),
    }
}
