//! Computing and applying a [`Patch`] on typed objects.

use super::{Patch, PatchType, Patcher};
use crate::{Reflect, Result, Value};

impl Patch {
    /// The patch that turns `before` into `after`, and holds nothing else.
    ///
    /// Where a strategic patch cannot merge, as among ports with one number, it replaces the nearest
    /// list or object. Neither kind of merge patch can set `null` in untyped content, so that is an error.
    pub fn between<T: Reflect>(patch_type: PatchType, before: &T, after: &T) -> Result<Self> {
        let before = Value::from_typed(before)?;
        let after = Value::from_typed(after)?;
        // Only a JSON Patch needs the zero value. If that cannot be encoded, `before` does not contain it either.
        let zero = match patch_type {
            PatchType::Json => Value::from_typed(&T::zero()).unwrap_or_default(),
            _ => Value::Null,
        };
        Patcher::for_type::<T>().typed_diff(patch_type, &before, &after, &zero)
    }

    /// Patches `object`, or leaves it as it is and fails. The result is read as by [`Value::to_typed`].
    /// A strategic patch is refused if it would lose one of several items with the same merge key.
    pub fn apply<T: Reflect>(&self, object: &mut T) -> Result<()> {
        *object = Patcher::for_type::<T>().apply(self, Value::from_typed(object)?)?.to_typed()?;
        Ok(())
    }
}
