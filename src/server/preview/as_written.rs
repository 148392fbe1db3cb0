//! An untyped object of a registered kind, which is kept as its author wrote it.

use crate::codec::CodecFactory;
use crate::server::rules::{Content, Context};
use crate::validation::{FieldErrors, Rejection};
use crate::{Error, Map, Object, Result, Unstructured, Value, json};

/// The field manager has checked the types already, and no more is known of the content.
pub(super) struct AsWritten;

impl Content for AsWritten {
    fn validate(
        &self,
        _: &mut dyn Object,
        _: Option<&dyn Object>,
        _: &Context<'_>,
        errors: FieldErrors,
        _: &mut Vec<String>,
    ) -> Result<FieldErrors, Rejection> {
        Ok(errors)
    }
}

/// What is left of `object` once it is decoded and encoded, without the zeros that this adds.
pub(super) fn decoded_part(object: &Unstructured, codecs: &CodecFactory) -> Result<Unstructured> {
    let decoded = codecs.decoder().decode(&json::to_vec(object)?).map_err(without_position)?;
    let mut encoded = Unstructured::from_object(decoded.object())?;
    keep_written_members(encoded.content_mut(), object.content());
    Ok(encoded)
}

/// The lines of the decoded text are not those of the author's file, so only the path is reported.
fn without_position(error: Error) -> Error {
    let bare = Error::new(error.kind(), error.message().to_owned()).within(error.path());
    match error.hint() {
        Some(hint) => bare.with_hint(hint.to_owned()),
        None => bare,
    }
}

fn keep_written_members(encoded: &mut Map<Value>, written: &Map<Value>) {
    encoded.retain(|name, value| {
        let Some(written) = written.get(name) else { return false };
        keep_written(value, written);
        true
    });
}

fn keep_written(encoded: &mut Value, written: &Value) {
    match (encoded, written) {
        (Value::Map(encoded), Value::Map(written)) => keep_written_members(encoded, written),
        (Value::List(encoded), Value::List(written)) => {
            for (encoded, written) in encoded.iter_mut().zip(written.iter()) {
                keep_written(encoded, written);
            }
        }
        _ => {}
    }
}
