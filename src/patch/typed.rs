//! Computing and applying a [`Patch`] on typed objects.

use super::{Patch, PatchType, Patcher};
use crate::object::unseen;
use crate::reflect::Ref;
use crate::{Reflect, Result, Value};

impl Patch {
    /// The patch that turns `before` into `after`, and holds nothing else.
    ///
    /// Where a strategic patch cannot merge, as among ports with one number, it replaces the nearest
    /// list or object. Neither kind of merge patch can set `null` in untyped content, so that is an error.
    pub fn between<T: Reflect>(patch_type: PatchType, before: &T, after: &T) -> Result<Self> {
        let view = before.view();
        let before = Value::from_typed(before)?;
        let after = Value::from_typed(after)?;
        // Only a JSON Patch needs the zero value. If that cannot be encoded, `before` does not contain it either.
        let zero = match patch_type {
            PatchType::Json => Value::from_typed(&T::zero()).unwrap_or_default(),
            _ => Value::Null,
        };
        let mut patch = Patcher::for_type::<T>().typed_diff(patch_type, &before, &after, &zero)?;
        patch.may_drop_unknown_fields = changes_list_with_unseen_fields(view, &before, &after);
        Ok(patch)
    }

    /// Patches `object`, or leaves it as it is and fails. The result is read as by [`Value::to_typed`].
    /// A strategic patch is refused if it would lose one of several items with the same merge key.
    pub fn apply<T: Reflect>(&self, object: &mut T) -> Result<()> {
        let mut patched: T = Patcher::for_type::<T>().apply(self, Value::from_typed(object)?)?.to_typed()?;
        unseen::restore_nameless(object.view(), patched.place())?;
        *object = patched;
        Ok(())
    }
}

/// Whether the edit changes a list whose items may have fields that `before` does not show. `typed` is what
/// `before` was written from.
fn changes_list_with_unseen_fields(typed: Ref<'_>, before: &Value, after: &Value) -> bool {
    match (before, after) {
        _ if before == after => false,
        (Value::Map(members), Value::Map(_)) => members.iter().any(|(name, value)| {
            // A serde-only value cannot be looked into, so it stands for each of its parts.
            let member = if matches!(typed, Ref::SerdeOnly(_)) { Some(typed) } else { typed.member(name) };
            member.is_some_and(|member| changes_list_with_unseen_fields(member, value, &after[name.as_str()]))
        }),
        (Value::List(items), Value::List(_)) => {
            let has_objects = items.iter().any(|item| matches!(item, Value::Map(_) | Value::List(_)));
            has_objects && (unseen::has_nameless(typed) || unseen::drops_undeclared(typed))
        }
        _ => false,
    }
}
