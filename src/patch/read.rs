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
    // JSON is tried first because it is faster. If neither parser accepts the text, its first character decides
    // whose error is the more useful.
    let outcome = match read(Format::Json) {
        Err(error) if error.kind() == ErrorKind::Syntax => {
            let looks_like_json = text.trim_start().starts_with(['{', '[']);
            read(Format::Yaml).map_err(|in_yaml| if looks_like_json { error } else { in_yaml })
        }
        outcome => outcome,
    };
    outcome.map_err(|error| located(error, text.as_bytes()))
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
