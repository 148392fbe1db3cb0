//! Splitting input into documents as kubectl does, and placing errors within the whole of it.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, mem};

use super::target::{Identified, Target};
use super::{Decoder, FieldValidation, first_line};
use crate::base::lines::LineCursor;
use crate::base::order;
use crate::base::text;
use crate::codec::{Decoded, Format, locate};
use crate::format::document::Reading;
use crate::format::model::{Source, Token};
use crate::json::reader::Reader;
use crate::json::scan::{skip_space, skip_value};
use crate::protobuf::envelope;
use crate::yaml::{self, Splitter};
use crate::{Error, ErrorKind, FieldPath, Limits, Position, Result, cbor};

/// The documents of one input; see [`Decoder::documents`].
#[must_use]
pub struct Documents<'a> {
    decoder: &'a Decoder,
    target: Option<Target>,
    /// Empty unless the input is text.
    text: Cow<'a, str>,
    state: State<'a>,
    /// How many documents have been handed out.
    count: usize,
    /// Where the latest of them lies in `text`.
    span: Range<usize>,
    lines: LineCursor,
}

enum State<'a> {
    Json {
        at: usize,
    },
    Yaml(Splitter),
    Protobuf(&'a [u8]),
    Cbor {
        bytes: &'a [u8],
        at: usize,
    },
    /// At a document that was refused for its size. Its end is looked for only if more is asked for.
    OversizedJson {
        at: usize,
    },
    OversizedCbor {
        bytes: &'a [u8],
        at: usize,
    },
    Failed(Error),
    Done,
}

/// One document, with offsets that are not yet lines.
struct Outcome {
    result: Result<Identified>,
    findings: Vec<Error>,
    format: Format,
    start: Option<usize>,
}

impl Outcome {
    fn new(result: Result<Identified>, reading: Reading<'_>, format: Format, start: Option<usize>) -> Self {
        Self { result, findings: reading.findings.into_vec(), format, start }
    }
}

impl<'a> Documents<'a> {
    pub(in crate::codec) fn new(decoder: &'a Decoder, bytes: &'a [u8], target: Option<Target>) -> Self {
        let (text, state) = match decoder.format.unwrap_or_else(|| Format::detect(bytes)) {
            Format::Protobuf => (Cow::default(), State::Protobuf(bytes)),
            Format::Cbor => (Cow::default(), State::Cbor { bytes, at: 0 }),
            format => match text::decode(bytes) {
                Ok(text) if format == Format::Json => (text, State::Json { at: 0 }),
                Ok(text) => (text, State::Yaml(Splitter::default())),
                Err(error) => (Cow::default(), State::Failed(error)),
            },
        };
        Self { decoder, target, text, state, count: 0, span: 0..0, lines: LineCursor::START }
    }

    /// The text that [positions](Error::position) refer to: the input in UTF-8, without its byte
    /// order mark. It is empty if the input is binary or cannot be decoded.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where in [`text`](Self::text) the latest document lies, be it good or bad.
    ///
    /// ```
    /// let decoder = apimachinery::codec::CodecFactory::default().decoder();
    /// let mut documents = decoder.documents(b"---\nkind: [\n---\nkind: B\n");
    /// assert!(documents.next().unwrap().is_err());
    /// assert_eq!(&documents.text()[documents.span()], "kind: [\n");
    /// ```
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Where each of `paths` is in the latest document or, if it is not there, the nearest field above
    /// it. This reads the document again, so ask for all at once. Binary input has no positions.
    ///
    /// ```
    /// use apimachinery::{FieldPath, codec::CodecFactory, codec::Typing};
    ///
    /// let decoder = CodecFactory::default().decoder().typing(Typing::Unstructured);
    /// let mut documents = decoder.documents(b"apiVersion: a.b/v1\nkind: A\nspec:\n  size: 3\n");
    /// documents.next().unwrap()?;
    /// let found = documents.positions(&[FieldPath::from("spec").field("size")]);
    /// assert_eq!(found[0].map(|at| (at.line, at.column)), Some((4, 3)));
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn positions(&self, paths: &[FieldPath]) -> Vec<Option<Position>> {
        let mut positions = vec![None; paths.len()];
        let is_json = match self.state {
            State::Json { .. } if !paths.is_empty() => true,
            State::Yaml(_) if !paths.is_empty() => false,
            _ => return positions,
        };
        let sought = Vec::from_iter(paths.iter().map(|path| (path.clone(), locate::Spot::Key)));
        let offsets =
            locate::offsets(&self.text, self.span(), is_json, &sought, &self.decoder.limits).unwrap_or_default();
        let mut found = Vec::from_iter(offsets.into_iter().enumerate().filter_map(|(index, at)| Some((at?, index))));
        order::sort(&mut found);
        let mut lines = self.lines;
        for (offset, index) in found {
            positions[index] = Some(lines.seek(self.text.as_bytes(), offset));
        }
        positions
    }

    /// The document of an input that must hold exactly one.
    pub(in crate::codec) fn only(mut self) -> Result<Decoded> {
        let first = self.advance().ok_or_else(|| Error::syntax("the input holds no document"))?;
        let decoded = self.conclude(first, None)?;
        match self.advance() {
            None => Ok(decoded),
            Some(Outcome { result: Err(error), .. }) if error.kind() == ErrorKind::Syntax => {
                Err(self.placed(error, None))
            }
            Some(second) => Err(self.placed(yaml::second_document(), second.start)),
        }
    }

    fn advance(&mut self) -> Option<Outcome> {
        match mem::replace(&mut self.state, State::Done) {
            State::Json { at } => self.next_json(at),
            State::Yaml(splitter) => self.next_yaml(splitter),
            State::Protobuf(rest) => self.next_protobuf(rest),
            State::Cbor { bytes, at } => self.next_cbor(bytes, at),
            State::OversizedJson { at } => {
                let end = skip_value(self.text.as_bytes(), at, self.decoder.limits.max_depth, &Limits::NONE).ok()?.end;
                self.next_json(end)
            }
            State::OversizedCbor { bytes, at } => {
                let end = cbor_scanner(&self.decoder.limits, at).finish(bytes).ok()?;
                self.next_cbor(bytes, end)
            }
            State::Failed(error) => Some(Outcome::new(Err(error), self.decoder.reading(), Format::Yaml, None)),
            State::Done => None,
        }
    }

    fn next_protobuf(&mut self, rest: &'a [u8]) -> Option<Outcome> {
        if rest.is_empty() {
            return None;
        }
        let mut reading = self.decoder.reading();
        let result = envelope::first_length(rest).and_then(|length| {
            self.state = State::Protobuf(&rest[length..]);
            self.decoder.read_protobuf(&rest[..length], self.target, &mut reading)
        });
        self.count += 1;
        Some(Outcome::new(result, reading, Format::Protobuf, None))
    }

    fn next_cbor(&mut self, bytes: &'a [u8], at: usize) -> Option<Outcome> {
        if at == bytes.len() {
            return None;
        }
        let limits = &self.decoder.limits;
        // The end of a document is not looked for unless it might be too far, or reading fails.
        let end = || cbor_scanner(limits, at).finish(bytes);
        let mut fits = Ok(());
        if bytes.len() - at > limits.max_document_bytes {
            match cbor_scanner(limits, at).advance(&bytes[..at + limits.max_document_bytes]) {
                Ok(None) => return self.oversized(State::OversizedCbor { bytes, at }, Format::Cbor, None),
                scanned => fits = scanned.map(drop),
            }
        }
        let mut reading = self.decoder.reading();
        let mut reader = cbor::reader::Reader::new(bytes, limits).starting_at(at);
        let mut result = fits.and_then(|()| self.decoder.read_named(&mut reader, self.target, &mut reading));
        let next_start = if result.is_ok() { Ok(reader.position()) } else { end() };
        match next_start {
            Ok(at) => self.state = State::Cbor { bytes, at },
            // Reading knows the field's path, and scanning does not.
            Err(error) => result = Err(result.err().filter(|first| first.kind() == error.kind()).unwrap_or(error)),
        }
        self.count += 1;
        Some(Outcome::new(result, reading, Format::Cbor, None))
    }

    fn next_json(&mut self, mut at: usize) -> Option<Outcome> {
        let decoder = self.decoder;
        let text = &*self.text;
        let mut reader = Reader::new(text, &decoder.limits).starting_at(at);
        while reader.peek() == Ok(Token::Null) && reader.null().is_ok() {
            at = reader.position();
        }
        let start = skip_space(text.as_bytes(), at);
        if start == text.len() {
            return None;
        }
        // The end of a document is not looked for unless it might be too far, or reading fails.
        let end = || reader.clone().fragment().map(|(_, skipped)| skipped.end);
        let mut reading = decoder.reading();
        let mut ahead = reader.clone();
        self.span = start..text.len();
        let result = match json_fits(text.as_bytes(), start, &decoder.limits) {
            Ok(false) => return self.oversized(State::OversizedJson { at: start }, Format::Json, Some(start)),
            fits => fits.and_then(|_| decoder.read_named(&mut ahead, self.target, &mut reading)),
        };
        let next_start = if result.is_ok() { Ok(ahead.position()) } else { end() };
        let result = match next_start {
            Ok(at) => {
                self.state = State::Json { at };
                self.span.end = at;
                result
            }
            // Like kubectl, fall back to YAML unless two JSON documents have been read.
            Err(error) if error.kind() == ErrorKind::Syntax && decoder.format.is_none() && self.count < 2 => {
                return self.retry_as_yaml(at, error);
            }
            // Reading knows the field's path, and skipping does not.
            Err(error) => Err(result.err().filter(|first| first.offset() == error.offset()).unwrap_or(error)),
        };
        self.count += 1;
        Some(Outcome::new(result, reading, Format::Json, Some(start)))
    }

    fn oversized(&mut self, state: State<'a>, format: Format, start: Option<usize>) -> Option<Outcome> {
        self.state = state;
        self.count += 1;
        Some(Outcome::new(Err(self.decoder.limits.too_large()), self.decoder.reading(), format, start))
    }

    /// If the text is no YAML either, the format that got further has the better explanation.
    fn retry_as_yaml(&mut self, at: usize, as_json: Error) -> Option<Outcome> {
        let line_end =
            self.text[at..].find(|next: char| next == '\n' || !next.is_whitespace()).map_or(at, |gap| at + gap);
        let start = line_end + usize::from(self.text[line_end..].starts_with('\n'));
        let mut outcome = self.next_yaml(Splitter::starting_at(start))?;
        if let Err(as_yaml) = &mut outcome.result {
            let is_json = match as_yaml.kind() {
                ErrorKind::Syntax => as_yaml.hint().is_none() && as_yaml.offset() <= as_json.offset(),
                ErrorKind::MissingKind => as_json.hint().is_some(),
                _ => false,
            };
            if is_json {
                *as_yaml = as_json;
            }
        }
        Some(outcome)
    }

    fn next_yaml(&mut self, mut splitter: Splitter) -> Option<Outcome> {
        loop {
            let mut reading = self.decoder.reading();
            let from = splitter.position();
            let range = splitter.next(&self.text)?;
            self.span = range.as_ref().map_or(from..splitter.position(), Range::clone);
            let start = range.as_ref().ok().map(|range| {
                let fits = range.len() <= self.decoder.limits.max_document_bytes;
                if fits { first_content(&self.text, range) } else { range.start }
            });
            let result = range.and_then(|range| {
                yaml::read_document(&self.text, range, &mut reading, |json, reading| {
                    self.decoder.read_named(&mut Reader::new(json, &self.decoder.limits), self.target, reading)
                })
            });
            // An empty document may still have had a finding, such as content after its end.
            let result = match result.transpose() {
                Some(result) => result,
                None if let Some(finding) = reading.findings.since(0).first() => Err(finding.clone()),
                None => continue,
            };
            let result = result.map_err(|error| match start {
                Some(start) => first_line::explain(error, &self.text[start..self.span.end], start),
                None => error,
            });
            self.state = State::Yaml(splitter);
            self.count += 1;
            return Some(Outcome::new(result, reading, Format::Yaml, start));
        }
    }

    /// `error` with its line and column, or with those of `fallback` if it has no place of its own.
    fn placed(&self, mut error: Error, fallback: Option<usize>) -> Error {
        if let Some(offset) = fallback {
            error = error.at(offset);
        }
        if !self.text.is_empty() {
            // A copy, so that the cursor stays at the start of the document.
            let mut lines = self.lines;
            lines.locate(self.text.as_bytes(), &mut error);
        }
        error
    }

    /// Gives the errors their lines, and applies the decoder's field validation.
    fn conclude(&mut self, outcome: Outcome, number: Option<usize>) -> Result<Decoded> {
        let Outcome { result, mut findings, format, start } = outcome;
        if number.is_some() {
            // No error lies before this, so none has to be counted from the start of the stream.
            self.lines.seek(self.text.as_bytes(), self.span.start);
        }
        let mut position = None;
        if let (Some(_), Some(start)) = (number, start) {
            let mut lines = self.lines;
            position = Some(lines.seek(self.text.as_bytes(), start));
        }
        let place = |error: Error| {
            let mut error = self.placed(error, start);
            if let Some(number) = number {
                error.set_document(number);
            }
            error
        };
        let (object, gvk) = result.map_err(place)?;
        order::sort_by_key(&mut findings, |finding| finding.offset().unwrap_or(usize::MAX));
        // In that order, one pass over the text places them all.
        let mut lines = self.lines;
        for finding in &mut findings {
            match finding.offset() {
                Some(_) if !self.text.is_empty() => lines.locate(self.text.as_bytes(), finding),
                _ => *finding = self.placed(finding.clone(), start),
            }
            if let Some(number) = number {
                finding.set_document(number);
            }
        }
        if self.decoder.field_validation == FieldValidation::Strict && !findings.is_empty() {
            return Err(place(Error::strict()).with_causes(findings));
        }
        let object = self.decoder.complete(object, self.target).map_err(place)?;
        Ok(Decoded { object, gvk, format, findings, position })
    }
}

/// Whether the value at `start` ends within the size limit, beyond which it is not scanned.
fn json_fits(text: &[u8], start: usize, limits: &Limits) -> Result<bool> {
    let furthest = start.saturating_add(limits.max_document_bytes);
    if text.len() <= furthest {
        return Ok(true);
    }
    // With room for the longest escape, a token that is cut off fails beyond the limit.
    let window = &text[..text.len().min(furthest + r"\u0000".len())];
    match skip_value(window, start, limits.max_depth, limits) {
        Ok(skipped) => Ok(skipped.end <= furthest),
        Err(error) if error.offset() >= Some(furthest) => Ok(false),
        Err(error) => Err(error),
    }
}

/// Finds the end of the item at `at`, however far that is.
fn cbor_scanner(limits: &Limits, at: usize) -> cbor::scan::Scanner {
    cbor::scan::Scanner::within(&limits.max_document_bytes(usize::MAX), at, limits.max_depth)
}

/// Where a YAML document's first line that is neither blank nor a comment starts.
fn first_content(text: &str, range: &Range<usize>) -> usize {
    let lines = text[range.clone()].split_inclusive(['\n', '\r']);
    let skipped = lines.take_while(|line| matches!(line.trim_start().bytes().next(), None | Some(b'#')));
    range.start + skipped.map(str::len).sum::<usize>()
}

impl Iterator for Documents<'_> {
    type Item = Result<Decoded>;

    fn next(&mut self) -> Option<Self::Item> {
        let outcome = self.advance()?;
        Some(self.conclude(outcome, (self.count > 0).then_some(self.count)))
    }
}

impl fmt::Debug for Documents<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Documents").field("read", &self.count).finish_non_exhaustive()
    }
}
