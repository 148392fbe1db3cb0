//! Decoding JSON text, which the model meets in the raw fragments of every format.

use super::read;
use crate::base::findings::Wanted;
use crate::format::document::Reading;
use crate::format::syntax::json::reader::Reader;
use crate::format::syntax::json::{not_json, utf8};
use crate::reflect::Mut;
use crate::{ErrorKind, Limits, Reflect, Result, Value};

/// Reads `text`, which holds one value and nothing else. Errors carry offsets.
pub(crate) fn read_json(text: &str, place: Mut<'_>, reading: &mut Reading<'_>) -> Result<()> {
    reading.limits.check_document(text.len())?;
    let mut reader = Reader::new(text, reading.limits);
    read(&mut reader, place, reading)?;
    reader.finish()
}

/// The value of a raw fragment. Of two equal keys the later one counts. An integer that would be rounded is an error.
pub(crate) fn parse_fragment(json: &[u8], max_depth: usize) -> Result<Value> {
    let mut value = Value::Null;
    let limits = Limits::NONE.max_depth(max_depth);
    let mut reading = Reading::new(&limits, Wanted::Losses, false);
    let text = utf8(json).map_err(not_json)?;
    read_json(text, value.place(), &mut reading).map_err(not_json)?;
    match reading.findings.into_vec().into_iter().find(|finding| finding.kind() != ErrorKind::DuplicateField) {
        Some(loss) => Err(not_json(loss)),
        None => Ok(value),
    }
}
