//! [`Change`]: what a trip through another version does to a value, and how to undo it.
//!
//! A change leads from the *lossy* value, which is what comes back from the trip, to the *whole*
//! one. It knows the lossy value only by digests. That is enough to notice an edit, and keeps the
//! annotation small.

mod list;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

pub(super) use self::list::{ItemChange, ListChange};
use super::position::Position;
use crate::reflect::{EnumShape, Shape};
use crate::{Map, Str, Value, json};

/// A value that lies deeper is carried whole, so reading an annotation takes little stack.
pub(super) const MAX_DEPTH: usize = 64;

/// 48 bits tell the items of any real list apart. A digest guards against mistakes, not forgery.
const DIGEST_BYTES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Puts `value` in the place of the value with the digest `was`. `None` is an absent value.
    Replace {
        was: Option<Str>,
        value: Option<Value>,
    },
    Members(Map<Change>),
    Items(ListChange),
}

pub(super) fn digest(value: &Value) -> Str {
    // A value that came from JSON or from a typed object can always be written.
    let text = json::to_string(value).unwrap_or_default();
    URL_SAFE_NO_PAD.encode(&hmac_sha256::Hash::hash(text.as_bytes())[..DIGEST_BYTES]).into()
}

impl Change {
    pub(super) fn replace(lossy: Option<&Value>, whole: Option<&Value>) -> Self {
        Self::Replace { was: lossy.map(digest), value: whole.cloned() }
    }

    /// The change from `lossy` to `whole`, if they differ.
    pub(super) fn between(lossy: Option<&Value>, whole: Option<&Value>, at: &Position) -> Option<Self> {
        if lossy == whole {
            return None;
        }
        if at.depth() >= MAX_DEPTH {
            return Some(Self::replace(lossy, whole));
        }
        Some(match (lossy, whole) {
            (Some(Value::Map(lossy)), Some(Value::Map(whole))) => Self::Members(members_between(lossy, whole, at)),
            (Some(Value::List(lossy)), Some(Value::List(whole))) => Self::Items(ListChange::between(lossy, whole, at)),
            // The version shows none of the items. As a list change, they are merged with any that a client adds.
            (None, Some(Value::List(whole))) if !whole.is_empty() && at.has_distinct_items() => {
                Self::Items(ListChange::between(&[], whole, at))
            }
            _ => Self::replace(lossy, whole),
        })
    }

    /// Restores the carried values in `current`, except where the client has changed the field.
    pub(super) fn apply(&self, current: Option<Value>, at: &Position) -> Option<Value> {
        match (self, current) {
            (Self::Replace { was, value }, current) if *was == current.as_ref().map(digest) => value.clone(),
            // The client has created the object that the carried members belong in.
            (Self::Replace { was: None, value: Some(Value::Map(whole)) }, Some(Value::Map(mut current)))
                if enum_at(at).is_none() =>
            {
                for (name, value) in whole {
                    Self::replace(None, Some(value)).apply_to_member(&mut current, name, at);
                }
                Some(Value::Map(current))
            }
            (Self::Members(changes), Some(Value::Map(mut current))) => {
                if enum_at(at).is_none_or(|shape| has_same_variant(shape, changes, &current)) {
                    for (name, change) in changes {
                        change.apply_to_member(&mut current, name, at);
                    }
                }
                Some(Value::Map(current))
            }
            (Self::Items(list), Some(Value::List(items))) => Some(list.apply(items.into(), at).into()),
            (Self::Items(list), None) if list.was_empty() => Some(list.apply(Vec::new(), at).into()),
            (_, edited) => edited,
        }
    }

    /// `at` is the position of `members`.
    fn apply_to_member(&self, members: &mut Map<Value>, name: &Str, at: &Position) {
        if let Some(member) = self.apply(members.remove(name), &at.member(name)) {
            members.insert(name, member);
        }
    }

    /// The smallest changes that make sense alone. Applied in order, they add up to this one.
    pub(super) fn parts(&self, at: &Position) -> Vec<Self> {
        match self {
            Self::Members(changes) if enum_at(at).is_none() => {
                let mut parts = Vec::new();
                for (name, change) in changes {
                    for part in change.parts(&at.member(name)) {
                        parts.push(Self::Members(Map::from([(name, part)])));
                    }
                }
                parts
            }
            Self::Items(list) => list.parts().into_iter().map(Self::Items).collect(),
            _ => vec![self.clone()],
        }
    }
}

pub(super) fn members_between(lossy: &Map<Value>, whole: &Map<Value>, at: &Position) -> Map<Change> {
    let mut changes = Map::new();
    for name in lossy.keys().chain(whole.keys().filter(|name| !lossy.contains_key(name))) {
        let before = lossy.get(name);
        let after = whole.get(name);
        if before != after
            && let Some(change) = Change::between(before, after, &at.member(name))
        {
            changes.insert(name, change);
        }
    }
    // The variant is recorded even if it is the same, so that its fields are never restored into another.
    if let Some(key) = enum_at(at).and_then(|shape| shape.discriminator)
        && lossy.contains_key(key)
    {
        changes.insert(key, Change::replace(lossy.get(key), whole.get(key)));
    }
    changes
}

fn enum_at(at: &Position) -> Option<&'static EnumShape> {
    match at.shape() {
        Shape::Enum(shape) if !shape.plain => Some(shape),
        _ => None,
    }
}

/// Whether `changes` can be applied member by member without mixing two variants.
fn has_same_variant(shape: &EnumShape, changes: &Map<Change>, current: &Map<Value>) -> bool {
    let is_unedited = |name: &str, change: &Change| match change {
        Change::Replace { was, .. } => *was == current.get(name).map(digest),
        _ => true,
    };
    let nothing_is_edited = || changes.iter().all(|(name, change)| is_unedited(name, change));
    let Some(key) = shape.discriminator else {
        return changes.keys().any(|name| current.contains_key(name)) && nothing_is_edited();
    };
    match changes.get(key) {
        Some(change @ Change::Replace { value, .. }) if value.as_ref() == current.get(key) => is_unedited(key, change),
        Some(_) => nothing_is_edited(),
        // Format 1 does not record a variant that the trip kept, so only its fields tell.
        None => {
            let name = current.get(key).and_then(Value::as_str);
            let payload = shape.variants.iter().find(|variant| Some(variant.name) == name).and_then(|it| it.inlined());
            payload.is_some_and(|payload| changes.keys().all(|name| payload.member(name).is_some()))
        }
    }
}
