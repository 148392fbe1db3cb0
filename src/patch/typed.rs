//! Computing and applying a [`Patch`] on typed objects.

use super::{Patch, PatchType, Patcher, is_zero};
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
        patch.may_drop_unknown_fields = replaces_unseen_fields(patch_type, patch.body(), view, &before, &after);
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

/// Whether a patch for this edit replaces a value that may have fields which `before` does not show. `typed` is
/// what `before` was written from, and `body` is the part of a strategic patch for this place.
fn replaces_unseen_fields(patch_type: PatchType, body: &Value, typed: Ref<'_>, before: &Value, after: &Value) -> bool {
    match (before, after) {
        _ if before == after => false,
        (Value::Map(members), Value::Map(_)) => {
            let is_replaced = match patch_type {
                // An object that looks empty may not be stored, so it is added as a whole.
                PatchType::Json => is_zero(before),
                PatchType::Strategic => body["$patch"].as_str() == Some("replace") || !body["$retainKeys"].is_null(),
                _ => false,
            };
            if is_replaced && may_hide_fields(typed) {
                return true;
            }
            members.iter().any(|(name, old)| {
                // A serde-only value cannot be looked into, so it stands for each of its parts.
                let member = if matches!(typed, Ref::SerdeOnly(_)) { Some(typed) } else { typed.member(name) };
                let Some(member) = member else { return false };
                let new = &after[name.as_str()];
                if patch_type == PatchType::Strategic && has_strategy_replace(typed, name) {
                    return old != new && may_hide_fields(member);
                }
                replaces_unseen_fields(patch_type, &body[name.as_str()], member, old, new)
            })
        }
        (Value::List(items), Value::List(_)) => {
            let has_objects = items.iter().any(|item| matches!(item, Value::Map(_) | Value::List(_)));
            has_objects && may_hide_fields(typed)
        }
        _ => false,
    }
}

fn may_hide_fields(typed: Ref<'_>) -> bool {
    unseen::has_nameless(typed) || unseen::drops_undeclared(typed)
}

fn has_strategy_replace(holder: Ref<'_>, name: &str) -> bool {
    let Ref::Struct(shape, _) = holder else { return false };
    shape.member(name).is_some_and(|field| field.patch_strategy().replace)
}
