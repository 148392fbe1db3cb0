//! Refusing a computed merge patch that would drop a `null`, since there `null` means removal.

use super::strategic::Rule;
use crate::{Error, ErrorKind, Result, Value};

/// Fails at the first `null` member of `wanted` that is content, and that `actual` lacks.
///
/// A type reads a `null` field as it reads an absent one, and so does a server within `metadata`. Elsewhere, as in a
/// custom resource's nullable field or in raw JSON, the two differ.
pub(super) fn check(wanted: &Value, actual: &Value, rule: Option<Rule>) -> Result<()> {
    match wanted {
        Value::Map(members) => {
            let is_typed = rule.is_some_and(Rule::has_typed_members);
            for (name, member) in members.iter().filter(|(name, _)| *name != "metadata") {
                let found = actual.as_map().and_then(|actual| actual.get(name));
                if member.is_null() && found.is_none() && !is_typed {
                    let error =
                        Error::new(ErrorKind::Lossy, "this patch cannot set a member to null, but only remove it");
                    return Err(error.with_hint("leave the member out, or use a JSON Patch").in_member(name));
                }
                let rule = rule.and_then(|rule| rule.member(name).ok());
                // A field that the type lacks is a typed field of a newer server.
                if rule.is_some() || !is_typed {
                    check(member, found.unwrap_or(&Value::Null), rule).map_err(|error| error.in_member(name))?;
                }
            }
        }
        Value::List(items) => {
            for (at, item) in items.iter().enumerate() {
                check(item, &actual[at], rule.map(Rule::item)).map_err(|error| error.in_item(at))?;
            }
        }
        _ => {}
    }
    Ok(())
}
