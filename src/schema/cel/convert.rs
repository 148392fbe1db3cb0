//! An object's values as rules see them, typed by the schema.

use std::collections::HashMap;

use cel::common::types::{
    CelBool, CelBytes, CelDouble, CelDuration, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString, CelTimestamp,
};
use cel::common::value::Val;
use chrono::{DateTime, NaiveDate, TimeDelta};

use super::unordered::Unordered;
use crate::format::model;
use crate::schema::formats;
use crate::schema::structural::node::{ListType, Node, Type};
use crate::{Map, Value};

pub(super) fn value<'a>(node: Option<&'a Node>, value: &'a Value) -> Box<dyn Val + 'a> {
    match (value, node.and_then(|node| node.r#type)) {
        (Value::Null, _) => Box::new(CelNull),
        (&Value::Bool(flag), _) => Box::new(CelBool::from(flag)),
        (&Value::Int(number), Some(Type::Number)) => Box::new(CelDouble::from(number as f64)),
        (&Value::Int(number), _) => Box::new(CelInt::from(number)),
        (&Value::Float(number), Some(Type::Integer | Type::IntOrString)) => Box::new(CelInt::from(number as i64)),
        (&Value::Float(number), _) => Box::new(CelDouble::from(number)),
        (Value::Str(text), _) => {
            let format = node.and_then(|node| node.format.as_ref());
            format
                .and_then(|format| formatted(format.name(), text))
                .unwrap_or_else(|| Box::new(CelString::from(&**text)))
        }
        (Value::List(items), _) => list(node, items),
        (Value::Map(members), _) => map(node, members),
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

fn list<'a>(node: Option<&'a Node>, items: &'a [Value]) -> Box<dyn Val + 'a> {
    let item_node = node.and_then(|node| node.items.as_deref());
    let items = CelList::from(Vec::from_iter(items.iter().map(|item| value(item_node, item))));
    match node.map(|node| &node.list_type) {
        None | Some(ListType::Atomic) => Box::new(items),
        Some(ListType::Set) => Box::new(Unordered { items, keys: &[] }),
        Some(ListType::Map(keys)) => Box::new(Unordered { items, keys }),
    }
}

fn map<'a>(node: Option<&'a Node>, members: &'a Map<Value>) -> Box<dyn Val + 'a> {
    let mut entries = HashMap::with_capacity(members.len());
    for (name, member) in members {
        // A field that is null counts as absent, unlike the value of a map.
        if !(member.is_null() && node.is_some_and(|node| node.properties.contains_key(name))) {
            entries.insert(CelMapKey::from(name.as_str()), value(node.and_then(|node| node.member(name)), member));
        }
    }
    Box::new(CelMap::from(entries))
}
