//! Reading a patch, which unlike an object may be any value and has no kind.

use crate::base::lines::located;
use crate::base::text;
use crate::codec::Format;
use crate::format::document::{Reading, read_within};
use crate::format::model;
use crate::reflect::Mut;
use crate::{ErrorKind, Limits, Reflect, Result, Value, cbor, json, yaml};

/// The value in `bytes`, whatever their format. A duplicate key is an error.
pub(super) fn detected(bytes: &[u8], limits: &Limits) -> Result<Value> {
    limits.check_document(bytes.len())?;
    if bytes.starts_with(cbor::MAGIC) {
        return read_within(limits, |place, reading| read_cbor(bytes, place, reading));
    }
    let text = text::decode(bytes)?;
    let read = |format| read_within(limits, |place, reading| read_text(format, &text, place, reading));
    // JSON is tried first because it is faster. If neither parser accepts the text, the error is that of the
    // format which its author meant.
    let outcome = match read(Format::Json) {
        Err(in_json) if in_json.kind() == ErrorKind::Syntax => {
            read(Format::Yaml).map_err(|in_yaml| if looks_like_json(&text) { in_json } else { in_yaml })
        }
        outcome => outcome,
    };
    outcome.map_err(|error| located(error, text.as_bytes()))
}

/// Flow YAML opens with brackets too, but usually goes on with an unquoted word.
fn looks_like_json(text: &str) -> bool {
    let text = text.trim_start();
    let content = text.trim_start_matches(|next: char| matches!(next, '{' | '[') || next.is_whitespace());
    text.starts_with(['{', '[']) && !content.starts_with(char::is_alphabetic)
}

/// The value in `bytes`. A duplicate key is among the findings, and the later one counts.
pub(super) fn leniently(format: Format, bytes: &[u8], reading: &mut Reading<'_>) -> Result<Value> {
    reading.limits.check_document(bytes.len())?;
    let mut value = Value::Null;
    if format == Format::Cbor {
        read_cbor(bytes, value.place(), reading)?;
    } else {
        let text = text::decode(bytes)?;
        read_text(format, &text, value.place(), reading).map_err(|error| located(error, text.as_bytes()))?;
    }
    Ok(value)
}

fn read_text(format: Format, text: &str, place: Mut<'_>, reading: &mut Reading<'_>) -> Result<()> {
    if format == Format::Yaml {
        yaml::read_only_document(text, place, reading)
    } else {
        json::read(text, place, reading)
    }
}

fn read_cbor(bytes: &[u8], place: Mut<'_>, reading: &mut Reading<'_>) -> Result<()> {
    let mut reader = cbor::reader::Reader::new(bytes, reading.limits);
    model::read(&mut reader, place, reading)?;
    reader.finish()
}
