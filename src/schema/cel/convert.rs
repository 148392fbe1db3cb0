//! An object's values as rules see them, typed by the schema.

use std::collections::HashMap;

use cel::common::types::{
    CelBool, CelBytes, CelDouble, CelDuration, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString, CelTimestamp,
};
use cel::common::value::Val;
use chrono::{DateTime, NaiveDate, TimeDelta};

use super::declaration::{Declaration, DeclaredType};
use super::unordered::Unordered;
use crate::format::model;
use crate::schema::formats;
use crate::{Map, Value};

pub(super) fn value<'a>(schema: Option<&'a dyn Declaration>, value: &'a Value) -> Box<dyn Val + 'a> {
    match (value, schema.map(Declaration::declared_type)) {
        (Value::Null, _) => Box::new(CelNull),
        (&Value::Bool(flag), _) => Box::new(CelBool::from(flag)),
        (&Value::Int(number), Some(DeclaredType::Number)) => Box::new(CelDouble::from(number as f64)),
        (&Value::Int(number), _) => Box::new(CelInt::from(number)),
        (&Value::Float(number), Some(DeclaredType::Integer)) => Box::new(CelInt::from(number as i64)),
        (&Value::Float(number), _) => Box::new(CelDouble::from(number)),
        (Value::Str(text), _) => {
            let format = schema.and_then(Declaration::format);
            format.and_then(|format| formatted(format, text)).unwrap_or_else(|| Box::new(CelString::from(&**text)))
        }
        (Value::List(items), _) => list(schema, items),
        (Value::Map(members), _) => map(schema, members),
    }
}

#[inline(never)]
fn formatted(format: &str, text: &str) -> Option<Box<dyn Val>> {
    Some(match format {
        "byte" => Box::new(CelBytes::from(model::decode_base64(text).ok()?.to_vec())),
        "duration" => Box::new(CelDuration::from(TimeDelta::nanoseconds(formats::duration(text)?))),
        "date" => {
            Box::new(CelTimestamp::from(text.parse::<NaiveDate>().ok()?.and_hms_opt(0, 0, 0)?.and_utc().fixed_offset()))
        }
        "date-time" => Box::new(CelTimestamp::from(DateTime::parse_from_rfc3339(text).ok()?)),
        _ => return None,
    })
}

fn list<'a>(schema: Option<&'a dyn Declaration>, items: &'a [Value]) -> Box<dyn Val + 'a> {
    let item_schema = schema.and_then(Declaration::items);
    let items = CelList::from(Vec::from_iter(items.iter().map(|item| value(item_schema, item))));
    match schema.and_then(Declaration::unordered_keys) {
        Some(keys) => Box::new(Unordered { items, keys }),
        None => Box::new(items),
    }
}

fn map<'a>(schema: Option<&'a dyn Declaration>, members: &'a Map<Value>) -> Box<dyn Val + 'a> {
    let mut entries = HashMap::with_capacity(members.len());
    for (name, member) in members {
        // A field that is null counts as absent, unlike the value of a map.
        if !(member.is_null() && schema.is_some_and(|schema| schema.has_field(name))) {
            entries
                .insert(CelMapKey::from(name.as_str()), value(schema.and_then(|schema| schema.member(name)), member));
        }
    }
    Box::new(CelMap::from(entries))
}
