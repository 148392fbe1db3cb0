//! Turns one YAML document into JSON text.

use std::borrow::Cow;

use super::compose::Composer;
use super::dialect::Source;
use super::tree::Transcoded;
use super::{events, faults, quick};
use crate::base::findings::Findings;
use crate::{Limits, Result};

/// The JSON that Go's `YAMLToJSON` gives for `document`, or `None` if that is `null`, as it is for
/// an empty one. The offsets of errors and findings count from the start of `document`.
pub(crate) fn to_json(document: &str, limits: &Limits, findings: &mut Findings) -> Result<Option<Transcoded>> {
    limits.check_document(document.len())?;
    // kubectl ends the last line before it parses, which matters if that line is in a block.
    let text = if document.ends_with('\n') { Cow::Borrowed(document) } else { Cow::Owned(format!("{document}\n")) };
    let source = Source::new(&text)?;

    if !source.has_masked_line_breaks() {
        let mark = findings.mark();
        let mut composer = Composer::new(&text, limits, findings);
        if quick::scan(&text, &mut composer).is_some() {
            return composer.finish();
        }
        composer.check_room()?;
        findings.rewind(mark);
    }
    let mark = findings.mark();
    let outcome = with_the_full_parser(&source, limits, findings).or_else(|error| {
        let Some(source) = source.with_tabs_in_brackets().filter(|_| faults::is_about_tabs(&error)) else {
            return Err(error);
        };
        findings.rewind(mark);
        with_the_full_parser(&source, limits, findings)
    });
    outcome.map_err(|mut error| {
        error.map_offset(|offset| Some(offset.min(document.len())));
        error
    })
}

pub(super) fn with_the_full_parser(
    source: &Source<'_>,
    limits: &Limits,
    findings: &mut Findings,
) -> Result<Option<Transcoded>> {
    if let Some(offset) = source.first_next_line_character() {
        findings.report(|| faults::next_line_character(offset));
    }
    let mut composer = Composer::new(source.original(), limits, findings);
    events::parse(source, limits, &mut composer).map_err(|error| error.within(&composer.path()))?;
    composer.finish()
}
