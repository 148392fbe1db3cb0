//! Replacements for the functions in which the `cel` crate and the server disagree. `rewrite` redirects calls to them.

use std::collections::HashMap;

use cel::ExecutionError;
use cel::common::types::{
    CelBool, CelDouble, CelDuration, CelInt, CelList, CelMap, CelMapKey, CelNull, CelOptional, CelString, CelTimestamp,
    Kind,
};
use cel::common::value::{CowVal, Val};
use chrono::{SecondsFormat, TimeDelta};

use super::{ANY, INT, LIST, Library, STRING};
use crate::Value;
use crate::meta::Duration;
use crate::schema::cel::values::{arg, function_error, int, items, optional, string, text};
use crate::validation::{print, quote};

pub(super) fn add(library: &mut Library) {
    library.global("@duration", [ANY], |mut args| {
        if arg::<CelDuration>(&args, 0).is_ok() {
            return Ok(args.swap_remove(0));
        }
        let duration = text(&args, 0)?.parse::<Duration>();
        let duration = duration
            .map_err(|_| function_error("type conversion error from 'string' to 'google.protobuf.Duration'"))?;
        Ok(CowVal::owned(CelDuration::from(TimeDelta::nanoseconds(duration.as_nanos()))))
    });
    // The server finds no members in null, where the crate finds a wrong type. `oldObject` is null in a create.
    library.global("@members", [ANY], |mut args| {
        let content = arg::<CelOptional>(&args, 0).ok().and_then(|optional| optional.inner());
        if content.is_some_and(|content| content.downcast_ref::<CelNull>().is_some()) {
            return optional(None);
        }
        if arg::<CelNull>(&args, 0).is_ok() {
            return Ok(CowVal::owned(CelMap::from(HashMap::<CelMapKey, Box<dyn Val>>::new())));
        }
        Ok(args.swap_remove(0))
    });
    // With no zone given, the parts of a time are those in UTC, and not in its own.
    library.global("@utc", [ANY], |mut args| match arg::<CelTimestamp>(&args, 0) {
        Ok(time) => Ok(CowVal::owned(CelTimestamp::from(time.inner().to_utc().fixed_offset()))),
        Err(_) => Ok(args.swap_remove(0)),
    });
    library.global("@printed", [ANY], |mut args| {
        if let Ok(number) = arg::<CelDouble>(&args, 0) {
            return string(print(&Value::Float(*number.inner())));
        }
        let Ok(time) = arg::<CelTimestamp>(&args, 0) else { return Ok(args.swap_remove(0)) };
        let text = time.inner().to_rfc3339_opts(SecondsFormat::Nanos, true);
        let (clock, zone) = text.split_at(text.rfind(['Z', '+', '-']).unwrap_or(0));
        string(clock.trim_end_matches('0').trim_end_matches('.').to_owned() + zone)
    });
    library.method(STRING, "@indexOf", [STRING, INT], |args| {
        int(index_of(&args, |text, wanted, from| Some(from + text[from..].find(wanted)?))?)
    });
    library.method(STRING, "@lastIndexOf", [STRING, INT], |args| {
        int(index_of(&args, |text, wanted, from| text[..text.floor_char_boundary(from + wanted.len())].rfind(wanted))?)
    });
    library.global("@spelled", [LIST], |args| {
        let values = items(&*args[0]).map(|value| match value.get_type().kind() {
            Kind::List | Kind::Map if let Some(text) = spell(value) => Box::new(CelString::from(text)),
            _ => value.clone_as_boxed(),
        });
        Ok(CowVal::owned(CelList::from(Vec::from_iter(values))))
    });
}

/// An offset past the end finds nothing, and is no error. `search` works in bytes.
fn index_of(args: &[CowVal<'_, '_>], search: fn(&str, &str, usize) -> Option<usize>) -> Result<i64, ExecutionError> {
    let subject = text(args, 0)?;
    let wanted = text(args, 1)?;
    let offset = *arg::<CelInt>(args, 2)?.inner();
    let skipped = usize::try_from(offset).map_err(|_| function_error(format_args!("index out of range: {offset}")))?;
    if wanted.is_empty() {
        return Ok(offset);
    }
    let found = subject.char_indices().nth(skipped).and_then(|(from, _)| search(subject, wanted, from));
    Ok(found.map_or(-1, |at| subject[..at].chars().count() as i64))
}

/// How `%s` writes a list or a map: with the strings within it quoted.
fn spell(value: &dyn Val) -> Option<String> {
    if let Some(map) = value.downcast_ref::<CelMap>() {
        let entries =
            map.inner().iter().map(|(key, value)| Some(format!("{}:{}", spell(key.inner())?, spell(&**value)?)));
        let mut entries = entries.collect::<Option<Vec<_>>>()?;
        entries.sort();
        return Some(format!("{{{}}}", entries.join(", ")));
    }
    Some(match value.get_type().kind() {
        Kind::List => format!("[{}]", items(value).map(spell).collect::<Option<Vec<_>>>()?.join(", ")),
        Kind::String => quote(value.downcast_ref::<CelString>()?.inner()),
        Kind::Int => value.downcast_ref::<CelInt>()?.inner().to_string(),
        Kind::Double => format!("{:.6}", value.downcast_ref::<CelDouble>()?.inner()),
        _ => value.downcast_ref::<CelBool>()?.inner().to_string(),
    })
}
