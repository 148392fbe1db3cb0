//! YAML, as Kubernetes reads and writes it.
//!
//! It is YAML 1.1 within JSON's data model, and in both directions it passes through JSON text.

mod characters;
mod read;
mod scalar;
#[cfg(test)]
mod tests;
mod timestamp;
mod write;

pub(crate) use read::split::Splitter;
use read::to_json;
pub(crate) use write::from_json;

use crate::base::lines::located;
use crate::format::document::{Reading, read_as};
use crate::reflect::Mut;
use crate::{Error, Limits, Reflect, Result, json};

/// Reads a `T` from a text that holds one document, by the rules of [`json::from_str`].
///
/// ```
/// use apimachinery::{Value, yaml};
///
/// let value: Value = yaml::from_str("enabled: yes\nmode: 0644\nport: 22:22\n")?;
/// assert_eq!(yaml::to_string(&value)?, "enabled: true\nmode: 420\nport: \"22:22\"\n");
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub fn from_str<T: Reflect>(text: &str) -> Result<T> {
    read_as(|place, reading| read_only_document(text, place, reading)).map_err(|error| located(error, text.as_bytes()))
}

/// [`from_str`], for bytes in UTF-8, or in UTF-16 with a byte order mark.
pub fn from_slice<T: Reflect>(bytes: &[u8]) -> Result<T> {
    Limits::DEFAULT.check_document(bytes.len())?;
    from_str(&crate::base::text::decode(bytes)?)
}

/// Writes one document, with no `---` before it. A kind gets its `apiVersion` and `kind`.
pub fn to_string<T: Reflect>(value: &T) -> Result<String> {
    let mut out = Vec::new();
    from_json(&json::to_string(value)?, &mut out, &Limits::DEFAULT)?;
    json::into_string(out)
}

/// Reads a text that must hold at most one document that is not empty.
pub(crate) fn read_only_document(text: &str, place: Mut<'_>, reading: &mut Reading<'_>) -> Result<()> {
    let mut splitter = Splitter::default();
    // The first document that is not empty takes the place.
    let mut place = Some(place);
    while let Some(range) = splitter.next(text).transpose()? {
        read_document(text, range, reading, |json, reading| match place.take() {
            Some(place) => json::read(json, place, reading),
            None => Err(second_document().at(0)),
        })?;
    }
    match place {
        Some(place) => json::read("null", place, reading),
        None => Ok(()),
    }
}

/// Hands the JSON of the document at `range` to `read`, unless the document is empty. The offsets
/// of all errors and findings end up counting from the start of `text`.
pub(crate) fn read_document<T>(
    text: &str,
    range: std::ops::Range<usize>,
    reading: &mut Reading<'_>,
    read: impl FnOnce(&str, &mut Reading<'_>) -> Result<T>,
) -> Result<Option<T>> {
    let start = range.start;
    reading.limits.check_document(range.len()).map_err(|error| error.at(start))?;
    reading.expansion.end_after(range.len());
    let limits = reading.limits;
    let transcoded = reading
        .with_offsets(|offset| Some(start + offset), |reading| to_json(&text[range], limits, &mut reading.findings))?;
    let Some(transcoded) = transcoded else { return Ok(None) };
    let in_yaml = |offset: usize| Some(start + transcoded.source_offset(offset));
    reading.with_offsets(in_yaml, |reading| read(transcoded.json(), reading)).map(Some)
}

pub(crate) fn second_document() -> Error {
    Error::syntax("expected one document, found a second").with_hint("split them, or read them as a stream")
}
