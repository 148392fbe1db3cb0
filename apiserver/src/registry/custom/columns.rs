//! The `additionalPrinterColumns` of a CRD's version.

use apimachinery::meta::Time;
use apimachinery::{Unstructured, Value, json};

use super::json_path::JsonPath;
use super::text;
use crate::registry::column::{AnyColumn, Column, age};

/// The columns after the name. The error completes a sentence about the CRD.
pub(super) fn read(entries: &[Value]) -> Result<Vec<AnyColumn>, String> {
    if entries.is_empty() {
        return Ok(vec![Column::<Unstructured>::age().erased]);
    }
    entries.iter().map(column).collect()
}

fn column(entry: &Value) -> Result<AnyColumn, String> {
    let name = text(&entry["name"]);
    let source = text(&entry["jsonPath"]);
    let path =
        JsonPath::parse(source).ok_or_else(|| format!("has a column {name:?} whose jsonPath is not understood"))?;
    let type_name = text(&entry["type"]).to_owned();
    let show = move |object: &Unstructured| match path.first(object.content()) {
        Some(value) => cell(&type_name, value).unwrap_or_default(),
        None => Value::Null,
    };

    let mut column = Column::new(name, text(&entry["type"]), show).erased;
    column.definition.format = text(&entry["format"]).into();
    column.definition.priority = entry["priority"].as_i64().and_then(|it| it.try_into().ok()).unwrap_or(0);
    column.definition.description = match text(&entry["description"]) {
        "" => format!("Custom resource definition column (in JSONPath format): {source}").into(),
        description => description.into(),
    };
    Ok(column)
}

/// A value of another type than the column's is not shown, except in a column of strings.
fn cell(type_name: &str, value: &Value) -> Option<Value> {
    match (type_name, value) {
        (_, Value::Null) => None,
        ("string", Value::Str(_)) | ("integer", Value::Int(_)) | ("boolean", Value::Bool(_)) => Some(value.clone()),
        ("string", _) => json::to_string(value).ok().map(Value::from),
        ("integer", Value::Float(number)) => Some(Value::Int(*number as i64)),
        ("number", Value::Int(_) | Value::Float(_)) => Some(value.clone()),
        ("date", Value::Str(time)) if time.is_empty() => Some(age(Time::ZERO).into()),
        ("date", Value::Str(time)) => Some(time.parse().map_or_else(|_| "<invalid>".to_owned(), age).into()),
        _ => None,
    }
}
