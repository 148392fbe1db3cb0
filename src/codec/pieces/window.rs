//! [`Window`]: a small, movable view of a large input, which knows its line and column.

use std::io::{self, Read, Seek, SeekFrom};

use crate::Position;

/// How much is asked of the reader at once.
const CHUNK: usize = 128 << 10;

/// How much stays in memory behind the current place, so that going back over one object reads nothing again.
const KEPT: usize = 1 << 20;

/// Stands for UTF-16 that cannot be decoded. UTF-8 never has this byte.
pub(super) const UNDECODABLE: u8 = 0xFF;

/// Reads two bytes of UTF-16 in the byte order of the input.
type CodeUnit = fn([u8; 2]) -> u16;

/// A place that the window has been at, and can return to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// In the input as the window shows it, which for UTF-16 is as UTF-8.
    pub(super) offset: u64,
    /// In the reader.
    pub(super) source_offset: u64,
    pub(super) position: Position,
    /// The last byte was a CR, so an LF that follows starts no further line.
    after_return: bool,
}

/// The input between two marks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) start: Mark,
    pub(super) end: Mark,
}

impl Span {
    pub(super) fn len(&self) -> usize {
        usize::try_from(self.end.offset - self.start.offset).unwrap_or(usize::MAX)
    }
}

/// Why the window shows no more, although the input goes on.
pub(super) enum Interruption {
    Read(io::Error),
    /// One object went on for longer than any may.
    Endless,
}

/// An interruption looks like the end of the input. That keeps the scanners free of I/O errors, and
/// whoever runs a scanner asks for the [`interruption`](Self::interruption) before trusting its result.
pub(super) struct Window<R> {
    reader: R,
    /// Set if the input is UTF-16.
    code_unit: Option<CodeUnit>,
    /// What has been read and is not yet in `buffer`: at most the start of one character.
    undecoded: Vec<u8>,
    buffer: Vec<u8>,
    /// The offset of the buffer's first byte.
    base: u64,
    place: Mark,
    /// The reader has nothing after the buffer.
    has_ended: bool,
    longest_object: u64,
    /// The offset past which the current object counts as endless.
    fence: u64,
    interruption: Option<Interruption>,
}

impl<R: Read + Seek> Window<R> {
    pub(super) fn new(reader: R, longest_object: usize) -> Self {
        let position = Position { line: 1, column: 1 };
        Self {
            reader,
            code_unit: None,
            undecoded: Vec::new(),
            buffer: Vec::new(),
            base: 0,
            place: Mark { offset: 0, source_offset: 0, position, after_return: false },
            has_ended: false,
            longest_object: longest_object as u64,
            fence: longest_object as u64,
            interruption: None,
        }
    }

    /// Takes the byte order mark, if there is one, and decodes what follows accordingly.
    pub(super) fn open(&mut self) {
        match self.reader.stream_position() {
            Ok(position) => self.place.source_offset = position,
            Err(error) => return self.interrupt(Interruption::Read(error)),
        }
        let (length, code_unit): (u64, Option<CodeUnit>) = match self.peek(4) {
            [0xEF, 0xBB, 0xBF, ..] => (3, None),
            // UTF-32, which is refused later.
            [0xFF, 0xFE, 0, 0, ..] => return,
            [0xFF, 0xFE, ..] => (2, Some(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] => (2, Some(u16::from_be_bytes)),
            _ => return,
        };
        self.code_unit = code_unit;
        self.place.source_offset += length;
        self.reload();
    }

    pub(super) fn reader_mut(&mut self) -> &mut R {
        &mut self.reader
    }

    pub(super) fn is_utf16(&self) -> bool {
        self.code_unit.is_some()
    }

    pub(super) fn mark(&self) -> Mark {
        self.place
    }

    /// The span from `start` to the current place.
    pub(super) fn since(&self, start: Mark) -> Span {
        Span { start, end: self.place }
    }

    /// Says that an object starts here. Input such as `/dev/zero` would otherwise be searched forever.
    pub(super) fn start_object(&mut self) {
        self.fence = self.place.offset.saturating_add(self.longest_object);
    }

    pub(super) fn has_met_endless_object(&self) -> bool {
        matches!(self.interruption, Some(Interruption::Endless))
    }

    pub(super) fn interruption(&mut self) -> Option<Interruption> {
        self.interruption.take()
    }

    /// The bytes from the current place on: at least `wanted`, unless the input ends first.
    pub(super) fn peek(&mut self, wanted: usize) -> &[u8] {
        while self.buffer.len() - self.index() < wanted && !self.has_ended {
            if self.place.offset > self.fence {
                self.interrupt(Interruption::Endless);
            } else if let Err(error) = self.fill() {
                self.interrupt(Interruption::Read(error));
            }
        }
        &self.buffer[self.index()..]
    }

    pub(super) fn next_byte(&mut self) -> Option<u8> {
        self.peek(1).first().copied()
    }

    pub(super) fn starts_with(&mut self, prefix: &[u8]) -> bool {
        self.peek(prefix.len()).starts_with(prefix)
    }

    /// Moves over `length` bytes that have been peeked at.
    pub(super) fn advance(&mut self, length: usize) {
        let passed = &self.buffer[self.index()..][..length];
        let Some(&last) = passed.last() else { return };
        let place = &mut self.place;
        let mut line_start = 0;
        for at in memchr::memchr2_iter(b'\n', b'\r', passed) {
            let after_return = if at == 0 { place.after_return } else { passed[at - 1] == b'\r' };
            if passed[at] == b'\r' || !after_return {
                place.position.line += 1;
            }
            place.position.column = 1;
            line_start = at + 1;
        }
        place.position.column += characters(&passed[line_start..]);
        place.after_return = last == b'\r';
        place.offset += length as u64;
        let source_length = if self.code_unit.is_some() { utf16_length(passed) } else { length };
        place.source_offset += source_length as u64;
    }

    /// Moves over `length` bytes, and tells whether there were that many.
    pub(super) fn skip(&mut self, mut length: u64) -> bool {
        while length > 0 {
            let step = length.min(self.peek(1).len() as u64);
            if step == 0 {
                return false;
            }
            self.advance(step as usize);
            length -= step;
        }
        true
    }

    /// Moves over ASCII white space.
    pub(super) fn skip_space(&mut self) {
        loop {
            let length = crate::json::scan::skip_space(self.peek(1), 0);
            if length == 0 {
                return;
            }
            self.advance(length);
        }
    }

    /// The current line without its end. Of a very long line, this is only the start.
    pub(super) fn line(&mut self) -> &[u8] {
        let bytes = self.peek(4096);
        &bytes[..memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())]
    }

    /// Moves to the start of the next line. Lines end in LF, CRLF or CR.
    pub(super) fn skip_line(&mut self) {
        loop {
            let bytes = self.peek(1);
            let Some(end) = memchr::memchr2(b'\n', b'\r', bytes) else {
                let length = bytes.len();
                if length == 0 {
                    return;
                }
                self.advance(length);
                continue;
            };
            let is_crlf = self.peek(end + 2)[end..].starts_with(b"\r\n");
            return self.advance(end + 1 + usize::from(is_crlf));
        }
    }

    pub(super) fn go_to(&mut self, mark: Mark) {
        self.place = mark;
        self.start_object();
        if !(self.base..=self.base + self.buffer.len() as u64).contains(&mark.offset) {
            self.reload();
        }
    }

    /// Appends the bytes of `span` to `out`, and moves to its end.
    pub(super) fn copy(&mut self, span: Span, out: &mut Vec<u8>) {
        if let Err(error) = out.try_reserve(span.len()) {
            return self.interrupt(Interruption::Read(error.into()));
        }
        self.go_to(span.start);
        let mut left = span.len();
        while left > 0 {
            let bytes = self.peek(1);
            let step = left.min(bytes.len());
            if step == 0 {
                return self.interrupt(Interruption::Read(io::Error::other("the file changed while it was read")));
            }
            out.extend_from_slice(&bytes[..step]);
            // The lines need no counting, since the mark at the end has them.
            self.place.offset += step as u64;
            left -= step;
        }
        self.place = span.end;
    }

    fn index(&self) -> usize {
        (self.place.offset - self.base) as usize
    }

    fn interrupt(&mut self, interruption: Interruption) {
        self.has_ended = true;
        self.interruption.get_or_insert(interruption);
    }

    /// Empties the buffer, and moves the reader to the current place.
    fn reload(&mut self) {
        self.buffer.clear();
        self.undecoded.clear();
        self.base = self.place.offset;
        self.has_ended = self.interruption.is_some();
        if let Err(error) = self.reader.seek(SeekFrom::Start(self.place.source_offset)) {
            self.interrupt(Interruption::Read(error));
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        let behind = self.index();
        if behind > 4 * KEPT {
            self.buffer.drain(..behind - KEPT);
            self.base += (behind - KEPT) as u64;
        }
        let target = if self.code_unit.is_some() { &mut self.undecoded } else { &mut self.buffer };
        self.has_ended = self.reader.by_ref().take(CHUNK as u64).read_to_end(target)? < CHUNK;
        if let Some(code_unit) = self.code_unit {
            self.decode_utf16(code_unit);
        }
        Ok(())
    }

    fn decode_utf16(&mut self, code_unit: CodeUnit) {
        let (mut pairs, odd_byte) = self.undecoded.as_chunks();
        // The first half of a surrogate pair waits for the second.
        if let [before @ .., last] = pairs
            && (0xD800..0xDC00).contains(&code_unit(*last))
            && !self.has_ended
        {
            pairs = before;
        }
        for character in char::decode_utf16(pairs.iter().map(|pair| code_unit(*pair))) {
            match character {
                Ok(ascii) if ascii.is_ascii() => self.buffer.push(ascii as u8),
                Ok(other) => self.buffer.extend_from_slice(other.encode_utf8(&mut [0; 4]).as_bytes()),
                Err(_) => self.buffer.push(UNDECODABLE),
            }
        }
        if self.has_ended && !odd_byte.is_empty() {
            self.buffer.push(UNDECODABLE);
        }
        let decoded = 2 * pairs.len();
        self.undecoded.drain(..decoded);
    }
}

fn characters(utf8: &[u8]) -> usize {
    if utf8.is_ascii() { utf8.len() } else { utf8.iter().filter(|byte| **byte & 0xC0 != 0x80).count() }
}

/// How many bytes `utf8` took as UTF-16.
fn utf16_length(utf8: &[u8]) -> usize {
    let pairs = utf8.iter().filter(|byte| matches!(byte, 0xF0..=0xF4)).count();
    2 * (characters(utf8) + pairs)
}
