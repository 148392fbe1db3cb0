//! [`Inbox`]: the bytes of a stream that have arrived and are not yet read, cut into frames.

use std::ops::Range;
use std::{fmt, mem};

use super::json_end::JsonEnd;
use super::{SPARE_DEPTH, StreamError};
use crate::base::error::Subject;
use crate::base::limits::exceeded;
use crate::cbor::scan::Scanner;
use crate::codec::Format;
use crate::json::scan::{skip_space, skip_value};
use crate::{Error, Limits, Result};

/// A buffer up to this size is kept for reuse, even when the frame that needed it is gone.
const KEPT_CAPACITY: usize = 1 << 20;

/// It grows with the bytes that arrive, never with a length that they declare. Its errors carry
/// offsets from the start of the stream.
pub(super) struct Inbox {
    pub(super) format: Format,
    limits: Limits,
    bytes: Vec<u8>,
    /// Where the unread bytes start.
    start: usize,
    /// How many bytes of the stream came before `bytes`.
    dropped: usize,
    /// The search for the end of the next value, once it has begun.
    search: Option<Search>,
    /// The fatal error, once there is one.
    error: Option<StreamError>,
    /// The error has been handed out since the last chunk.
    is_reported: bool,
}

enum Search {
    Json(JsonEnd),
    Cbor(Scanner),
}

impl Search {
    fn new(format: Format, limits: Limits) -> Self {
        if format != Format::Cbor {
            return Self::Json(JsonEnd::default());
        }
        // A value that is past the limits of a document is bad, but its end can still be found.
        let depth = limits.max_depth.saturating_add(SPARE_DEPTH);
        Self::Cbor(Scanner::within(&limits.max_document_bytes(usize::MAX), 0, depth))
    }
}

impl Inbox {
    pub(super) fn new(format: Format, limits: Limits) -> Self {
        Self { format, limits, bytes: Vec::new(), start: 0, dropped: 0, search: None, error: None, is_reported: false }
    }

    /// Adds `chunk`, which ends the life of every range given out.
    pub(super) fn push(&mut self, chunk: &[u8]) {
        if self.error.is_some() {
            self.is_reported = false;
            return;
        }
        // No more bytes are moved than have been read, which keeps the time linear.
        if self.start > 0 && self.start >= self.rest().len() {
            self.bytes.drain(..self.start);
            self.dropped = self.dropped.saturating_add(mem::take(&mut self.start));
            self.bytes.shrink_to(KEPT_CAPACITY.max(4 * (self.bytes.len() + chunk.len())));
        }
        self.bytes.extend_from_slice(chunk);
    }

    /// The unread bytes.
    pub(super) fn rest(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// How many bytes of the stream have been read.
    pub(super) fn position(&self) -> usize {
        self.dropped.saturating_add(self.start)
    }

    pub(super) fn get(&self, frame: &Range<usize>) -> &[u8] {
        &self.bytes[frame.clone()]
    }

    /// Reads `length` bytes, which must be there.
    pub(super) fn take(&mut self, length: usize) -> Range<usize> {
        self.start += length;
        self.start - length..self.start
    }

    /// Reads JSON's white space, and gives the byte after it.
    pub(super) fn next_token(&mut self) -> Option<u8> {
        self.start = skip_space(&self.bytes, self.start);
        self.rest().first().copied()
    }

    /// Reads a frame of a declared `length` and the `prefix` that declared it, once they are there.
    pub(super) fn counted(&mut self, prefix: usize, length: u64) -> Result<Option<Range<usize>>> {
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        self.check_size(length)?;
        if self.rest().len().saturating_sub(prefix) < length {
            return Ok(None);
        }
        self.take(prefix);
        Ok(Some(self.take(length)))
    }

    /// Reads one value of a format with named members, once it is there.
    pub(super) fn value(&mut self) -> Result<Option<Range<usize>>> {
        let position = self.position();
        let rest = &self.bytes[self.start..];
        let window = &rest[..rest.len().min(self.limits.max_frame_bytes.saturating_add(1))];
        let found = match self.search.get_or_insert_with(|| Search::new(self.format, self.limits)) {
            Search::Json(end) => end.find(window),
            Search::Cbor(scanner) => scanner.advance(window),
        };
        let length = found.map_err(|error| moved(error, position))?;
        self.check_size(length.unwrap_or(window.len()))?;
        let Some(length) = length else { return Ok(None) };
        self.search = None;
        Ok(Some(self.take(length)))
    }

    /// Checks the grammar of a [`value`](Self::value). If it is malformed, its end was a guess, and
    /// nothing after it can be trusted.
    pub(super) fn check_framing(&self, frame: &Range<usize>) -> Result<()> {
        if self.format != Format::Json {
            return Ok(());
        }
        let checked = skip_value(self.get(frame), 0, usize::MAX, &Limits::NONE).and_then(|skipped| match skipped.end {
            end if end < frame.len() => Err(Error::syntax("invalid JSON: unexpected content after a value").at(end)),
            _ => Ok(()),
        });
        checked.map_err(|error| moved(error, self.dropped.saturating_add(frame.start)))
    }

    pub(super) fn check_size(&self, length: usize) -> Result<()> {
        if length > self.limits.max_frame_bytes {
            return Err(exceeded("a part of the stream is too large", "max_frame_bytes", self.limits.max_frame_bytes)
                .about(Subject::Size));
        }
        Ok(())
    }

    /// The fatal form of `error`.
    pub(super) fn fatal(&self, error: Error) -> StreamError {
        let byte = error.offset().unwrap_or(self.position());
        StreamError::fatal(error, Some(byte))
    }

    /// The error for a stream that ends within `what`.
    pub(super) fn cut_short(&self, what: &str) -> StreamError {
        let error = Error::syntax(format!("the stream ends in the middle of {what}"));
        self.fatal(error.at(self.dropped.saturating_add(self.bytes.len())))
    }

    pub(super) fn error(&self) -> Option<&StreamError> {
        self.error.as_ref()
    }

    /// Gives up on the stream, and on its bytes.
    pub(super) fn fail(&mut self, error: StreamError) {
        self.error = Some(error);
        self.bytes = Vec::new();
        self.start = 0;
    }

    /// The error, once for each chunk, so that a loop that logs errors and goes on still ends.
    pub(super) fn report(&mut self) -> Option<StreamError> {
        if self.is_reported || self.error.is_none() {
            return None;
        }
        self.is_reported = true;
        self.error.clone()
    }
}

fn moved(mut error: Error, by: usize) -> Error {
    error.map_offset(|offset| Some(offset.saturating_add(by)));
    error
}

/// Without the bytes, which may be a Secret's.
impl fmt::Debug for Inbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inbox").field("format", &self.format).field("read", &self.position()).finish_non_exhaustive()
    }
}
