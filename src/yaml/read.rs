//! Turns one YAML document into JSON text.

use std::borrow::Cow;

use super::compose::compose;
use super::dialect::Source;
use super::faults;
use super::tree::Transcoded;
use crate::findings::Findings;
use crate::{Limits, Result};

/// The JSON that Go's `YAMLToJSON` gives for `document`, or `None` if that is `null`, as it is for
/// an empty one. The offsets of errors and findings count from the start of `document`.
pub(crate) fn to_json(document: &str, limits: &Limits, findings: &mut Findings) -> Result<Option<Transcoded>> {
    limits.check_document(document.len())?;
    // kubectl ends the last line before it parses, which matters if that line is in a block.
    let text = if document.ends_with('\n') { Cow::Borrowed(document) } else { Cow::Owned(format!("{document}\n")) };
    let within_document = |offset: usize| Some(offset.min(document.len()));

    let source = Source::new(&text)?;
    if let Some(offset) = source.first_next_line_character() {
        findings.report(|| faults::next_line_character(offset));
    }
    let composed = compose(&source, limits, findings).map_err(|mut error| {
        error.map_offset(within_document);
        error
    })?;
    composed.map(|(tree, root)| Transcoded::new(&tree, &root, document.len())).transpose()
}
