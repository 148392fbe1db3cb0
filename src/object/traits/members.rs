//! Reading and editing single members of an object whose type only serde may know.
//!
//! Nothing is cached beside such an object, so what we read is always what its own fields say.

use super::Object;
use crate::format::model;
use crate::reflect::{Mut, Ref, SerdeOnly};
use crate::{Error, ErrorKind, Result, Str, Value, json};

type Members = serde_json::Map<String, serde_json::Value>;

/// The member that `path` leads to, or `null`.
pub(super) fn read(value: Ref<'_>, path: &[&str]) -> Result<Value> {
    if let Ref::SerdeOnly(value) = value {
        return value.member_json(path)?.map_or(Ok(Value::Null), |member| json::from_str(&member));
    }
    match path {
        [] => model::to_value(value, None, true),
        [name, rest @ ..] => value.member(name).map_or(Ok(Value::Null), |member| read(member, rest)),
    }
}

/// The string that `path` leads to, or the empty one.
pub(super) fn text(object: &(impl Object + ?Sized), path: &[&str]) -> Str {
    match read(object.erased_view(), path) {
        Ok(Value::Str(text)) => text,
        _ => Str::new(),
    }
}

/// Edits the top-level member `name`, which is serde-only or belongs to a serde-only object.
pub(super) fn edit(object: &mut dyn Object, name: &str, change: &dyn Fn(&mut Members)) -> Result<()> {
    check_lossless(object.erased_clone(), name)?;
    let is_whole = matches!(object.erased_view(), Ref::SerdeOnly(_));
    let holder = serde_holder(object, name)?;
    let mut content = content_of(holder)?;
    let member = match &mut content {
        serde_json::Value::Object(members) if is_whole => members.entry(name).or_insert(serde_json::Value::Null),
        _ if is_whole => return Err(no_member(name)),
        member => member,
    };
    let mut members = member.as_object().cloned().unwrap_or_default();
    change(&mut members);
    *member = members.into();
    match holder.set_json(&content.to_string(), 0) {
        Ok(_) => Ok(()),
        Err(error) if is_whole => Err(error),
        Err(error) => Err(error.in_member(name)),
    }
}

/// Fails if writing the member `name` through serde would change the rest of the object.
pub(super) fn check_lossless(object: Box<dyn Object>, name: &str) -> Result<()> {
    let mut copy = object.clone();
    let holder = serde_holder(&mut *copy, name)?;
    let json = holder.to_json()?;
    holder.set_json(&json, 0)?;
    if *copy == *object || differ_in_fractions_of_seconds(&format!("{object:?}"), &format!("{copy:?}")) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Unsupported, "the object holds something that serde does not write, which would be lost")
        .with_hint("edit the type's own fields"))
}

/// A time that was taken from the clock loses its fraction in JSON, as it does on any server.
/// That is no reason to refuse, and `Debug` is the only way to see that nothing else differs.
fn differ_in_fractions_of_seconds(before: &str, after: &str) -> bool {
    let whole_seconds = |text: &str| {
        let mut kept = String::new();
        for piece in text.split_inclusive('Z') {
            match piece.trim_end_matches('Z').trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix('.') {
                Some(seconds) if piece.ends_with('Z') => kept.extend([seconds, "Z"]),
                _ => kept.push_str(piece),
            }
        }
        kept
    };
    before != after && whole_seconds(before) == whole_seconds(after)
}

/// The object if it is serde-only, and else its field `name`.
fn serde_holder<'a>(object: &'a mut dyn Object, name: &str) -> Result<&'a mut dyn SerdeOnly> {
    match object.erased_place() {
        Mut::SerdeOnly(whole) => Ok(whole),
        place => match place.into_field(name) {
            Some(Mut::SerdeOnly(field)) => Ok(field),
            _ => Err(no_member(name)),
        },
    }
}

/// It is serde_json's `Value`, because ours would round a large `u64`.
fn content_of(value: &dyn SerdeOnly) -> Result<serde_json::Value> {
    serde_json::from_str(&value.to_json()?)
        .map_err(|error| Error::new(ErrorKind::Unsupported, error.to_string()).with_source(error))
}

fn no_member(name: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("the type has no {name}"))
}
