//! Reading the field that a selector names from any object, as a string.

use crate::base::findings::Wanted;
use crate::format::document::Reading;
use crate::reflect::{Ref, SerdeOnly};
use crate::{Limits, Object, Reflect, Str, Value, json};

pub(super) enum Lookup<'a> {
    Reflected(Ref<'a>),
    /// An object that only serde can read is written out once for all terms.
    Written(Value),
}

impl<'a> Lookup<'a> {
    pub(super) fn new(object: &'a dyn Object) -> Self {
        match object.erased_view() {
            Ref::SerdeOnly(value) => Self::Written(written(value).unwrap_or_default()),
            view => Self::Reflected(view),
        }
    }

    pub(super) fn text(&self, field: &str) -> Option<Str> {
        match self {
            Self::Reflected(view) => text_at(*view, Some(field)),
            Self::Written(value) => text_at(value.view(), Some(field)),
        }
    }
}

fn written(value: &dyn SerdeOnly) -> Option<Value> {
    parsed(&value.to_json().ok()?)
}

/// A duplicate key or a rounded integer in one field must not hide the others from a selector.
fn parsed(text: &str) -> Option<Value> {
    let mut value = Value::Null;
    json::read(text, value.place(), &mut Reading::new(&Limits::DEFAULT, Wanted::Nothing, false)).ok()?;
    Some(value)
}

fn text_at(view: Ref<'_>, path: Option<&str>) -> Option<Str> {
    match view {
        Ref::SerdeOnly(value) => return text_at(written(value)?.view(), path),
        Ref::Raw(raw) => return text_at(parsed(json::utf8(raw.bytes()).ok()?)?.view(), path),
        _ => {}
    }
    let Some(path) = path else { return view.to_text() };
    let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
    text_at(view.member(name)?, rest)
}
