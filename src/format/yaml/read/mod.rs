//! Turns one YAML document into JSON text.
//!
//! Two readers feed the same `compose`r, which builds a `tree`. The `quick` scanner is tried first. If it gives
//! up, `events` runs the full parser on the text as `dialect` has masked it.

pub(super) mod compose;
pub(super) mod dialect;
mod errors;
mod events;
pub(super) mod quick;
pub(super) mod split;
mod tags;
pub(super) mod tree;
mod unfold;

use std::borrow::Cow;

use self::compose::Composer;
use self::dialect::Source;
use self::tree::Transcoded;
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
        // If the scanner stopped at the limit on memory, the full parser need not try.
        composer.check_room()?;
        findings.rewind(mark);
    }
    let mark = findings.mark();
    let mut outcome = with_the_full_parser(&source, limits, findings);
    // Go allows tabs as indentation within brackets, as in pasted JSON. The parser does not, so try again with spaces.
    if outcome.as_ref().is_err_and(errors::is_about_tabs)
        && let Some(source) = source.with_tabs_in_brackets()
    {
        findings.rewind(mark);
        outcome = with_the_full_parser(&source, limits, findings);
    }
    if let Err(error) = &mut outcome {
        // The error may be at the newline that was added above.
        error.map_offset(|offset| Some(offset.min(document.len())));
    }
    outcome
}

pub(super) fn with_the_full_parser(
    source: &Source<'_>,
    limits: &Limits,
    findings: &mut Findings,
) -> Result<Option<Transcoded>> {
    if let Some(offset) = source.first_next_line_character() {
        findings.report(|| errors::next_line_character(offset));
    }
    let mut composer = Composer::new(source.original(), limits, findings);
    events::parse(source, limits, &mut composer).map_err(|error| error.within(&composer.path()))?;
    composer.finish()
}
