//! Converting an object whose enums do not each have exactly one variant.
//!
//! While it works out an apply, a server converts objects that it has merged but not yet pruned, and
//! ones that it has pruned too far. An enum in them may hold two variants, or none, or lack its
//! discriminator. The server reads from the answer which fields exist in the other version, so a
//! variant must be neither dropped nor made up.
//!
//! No Rust enum can hold such a value. So the object is converted once for each way to read it, and the
//! results are combined: what any variant that is there gives is kept, and what depends on a guess is not.
//!
//! There are three ways in which an enum can be partial:
//!
//! - *Rivals* are several variants that are present, with nothing to say which is meant.
//! - *Leftovers* are the fields of other variants, beside the one that a discriminator names.
//! - A *guess* is needed when the enum names no variant at all.

mod combine;
mod reading;

use super::Shape;
use crate::{Result, Value};
use reading::Choice;

/// An object with an enum that does not have exactly one variant.
pub(crate) struct Partial<'a> {
    object: &'a Value,
    shape: Shape,
}

/// A [`Partial`] in another version.
pub(crate) struct Converted {
    pub(crate) object: Value,
    /// Whether two variants needed the same field, so that converting back cannot tell them apart.
    #[cfg_attr(not(feature = "webhook"), expect(dead_code, reason = "only kube-apiserver sends two variants"))]
    pub(crate) is_ambiguous: bool,
}

type Convert<'a> = &'a dyn Fn(Value) -> Result<Value>;

impl<'a> Partial<'a> {
    /// `None` if `object` is whole, or is wrong in a way that only the decoder can explain.
    pub(crate) fn of(object: &'a Value, shape: Shape) -> Option<Self> {
        reading::read(object, shape, Choice::default()).is_partial.then_some(Self { object, shape })
    }

    /// Converts to the type `target`. `convert` does that for a whole object.
    pub(crate) fn convert(&self, target: Shape, convert: Convert<'_>) -> Result<Converted> {
        let mut is_ambiguous = false;
        let mut choice = Choice::default();
        let (mut object, mut rivals) = self.with_leftovers(choice, target, convert)?;
        while choice.rival + 1 < rivals {
            choice.rival += 1;
            let (other, count) = self.with_leftovers(choice, target, convert)?;
            is_ambiguous |= combine::add_rival(&mut object, other, target);
            rivals = rivals.max(count);
        }
        Ok(Converted { object, is_ambiguous })
    }

    /// The result for one of the rivals, and how many of those there are.
    fn with_leftovers(&self, choice: Choice, target: Shape, convert: Convert<'_>) -> Result<(Value, usize)> {
        let (mut object, counts) = self.without_guesses(choice, target, convert)?;
        for leftover in 1..counts.leftover {
            let (other, _) = self.without_guesses(Choice { leftover, ..choice }, target, convert)?;
            combine::add_missing(&mut object, other);
        }
        Ok((object, counts.rival))
    }

    /// The result for `choice`, less the enums that come out differently with another guess.
    fn without_guesses(&self, choice: Choice, target: Shape, convert: Convert<'_>) -> Result<(Value, Choice)> {
        let first = reading::read(self.object, self.shape, choice);
        let mut object = convert(first.object)?;
        if first.counts.guess > 1 {
            let probe = |guess| {
                let mut probe = reading::read(self.object, self.shape, Choice { guess, ..choice }).object;
                // A made-up variant may decide whether carried fields are restored, which must not count as a difference.
                if let Some(Value::Map(metadata)) = probe.make_map().get_mut("metadata") {
                    metadata.remove("annotations");
                }
                // A conversion may refuse a made-up variant, which says nothing of the object.
                convert(probe).ok()
            };
            let mut probes = (0..first.counts.guess).filter_map(probe);
            let reference = probes.next().unwrap_or_default();
            for other in probes {
                combine::forget_guesses(&mut object, [&reference, &other], target, first.has_unnamed);
            }
        }
        Ok((object, first.counts))
    }
}
