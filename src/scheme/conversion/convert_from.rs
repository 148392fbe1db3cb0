//! [`ConvertFrom`], and its impls for the containers that fields are made of.

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use super::{Context, Convertible};
use crate::scheme::SchemeBuilder;
use crate::{Map, Result, Segment, Str};

/// A conversion from the same thing in another API version.
/// [`#[derive(Convert)]`](derive@crate::Convert) writes both directions.
///
/// Options, boxes, lists and maps convert if their items do, and add the index or key to an error.
/// No type converts from itself: the derive moves such fields as they are.
///
/// ```
/// use apimachinery::scheme::{Context, ConvertFrom};
/// use apimachinery::{Error, Result};
///
/// struct Minutes(u32);
/// struct Seconds(u32);
///
/// impl ConvertFrom<Minutes> for Seconds {
///     fn convert_from(minutes: Minutes, _: &Context<'_>) -> Result<Self> {
///         minutes.0.checked_mul(60).map(Self).ok_or_else(|| Error::invalid("the time is too long"))
///     }
/// }
///
/// fn timers(minutes: Vec<Minutes>, context: &Context<'_>) -> Result<Vec<Seconds>> {
///     Vec::convert_from(minutes, context)
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{T}` does not convert to `{Self}`",
    note = "add `#[derive(Convert)]` and `#[convert(with = ..)]` to one of the two, or implement `ConvertFrom`"
)]
pub trait ConvertFrom<T>: Sized {
    /// Converts `value`. An error's path starts within `value`.
    fn convert_from(value: T, context: &Context<'_>) -> Result<Self>;
}

impl SchemeBuilder {
    /// [`spoke`](Self::spoke), for a version `S` and a hub `H` that [convert from](ConvertFrom)
    /// each other.
    pub fn spoke_of<S: Convertible + ConvertFrom<H>, H: Convertible + ConvertFrom<S>>(self) -> Self {
        self.spoke(H::convert_from, S::convert_from)
    }
}

impl ConvertFrom<Str> for String {
    fn convert_from(value: Str, _: &Context<'_>) -> Result<Self> {
        Ok(value.into())
    }
}

impl ConvertFrom<String> for Str {
    fn convert_from(value: String, _: &Context<'_>) -> Result<Self> {
        Ok(value.into())
    }
}

impl<A, B: ConvertFrom<A>> ConvertFrom<Option<A>> for Option<B> {
    fn convert_from(value: Option<A>, context: &Context<'_>) -> Result<Self> {
        value.map(|value| B::convert_from(value, context)).transpose()
    }
}

impl<A, B: ConvertFrom<A>> ConvertFrom<Box<A>> for Box<B> {
    fn convert_from(value: Box<A>, context: &Context<'_>) -> Result<Self> {
        B::convert_from(*value, context).map(Box::new)
    }
}

impl<A, B: ConvertFrom<A>> ConvertFrom<Vec<A>> for Vec<B> {
    fn convert_from(items: Vec<A>, context: &Context<'_>) -> Result<Self> {
        let mut converted = Vec::with_capacity(items.len());
        for (index, item) in items.into_iter().enumerate() {
            converted.push(B::convert_from(item, context).map_err(|error| error.in_item(index))?);
        }
        Ok(converted)
    }
}

impl<A, B: ConvertFrom<A>> ConvertFrom<Map<A>> for Map<B> {
    fn convert_from(entries: Map<A>, context: &Context<'_>) -> Result<Self> {
        entries.into_iter().map(|entry| convert_entry(entry, context)).collect()
    }
}

impl<K: Borrow<str> + Ord, A, B: ConvertFrom<A>> ConvertFrom<BTreeMap<K, A>> for BTreeMap<K, B> {
    fn convert_from(entries: BTreeMap<K, A>, context: &Context<'_>) -> Result<Self> {
        entries.into_iter().map(|entry| convert_entry(entry, context)).collect()
    }
}

impl<K, A, B, S> ConvertFrom<HashMap<K, A, S>> for HashMap<K, B, S>
where
    K: Borrow<str> + Eq + Hash,
    B: ConvertFrom<A>,
    S: BuildHasher + Default,
{
    fn convert_from(entries: HashMap<K, A, S>, context: &Context<'_>) -> Result<Self> {
        entries.into_iter().map(|entry| convert_entry(entry, context)).collect()
    }
}

fn convert_entry<K: Borrow<str>, A, B: ConvertFrom<A>>((key, value): (K, A), context: &Context<'_>) -> Result<(K, B)> {
    match B::convert_from(value, context) {
        Ok(value) => Ok((key, value)),
        Err(mut error) => {
            error.prepend(Segment::Key(key.borrow().into()));
            Err(error)
        }
    }
}
