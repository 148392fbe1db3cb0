//! Turning byte offsets into lines and columns.

use crate::{Error, Position};

/// A known place in a text. Later places are counted from it, so that a long stream of
/// documents is scanned only once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineCursor {
    offset: usize,
    position: Position,
}

impl LineCursor {
    pub(crate) const START: Self = Self { offset: 0, position: Position { line: 1, column: 1 } };

    /// Moves to `offset` in `text`, which must be UTF-8 up to there.
    pub(crate) fn seek(&mut self, text: &[u8], offset: usize) -> Position {
        let offset = offset.min(text.len());
        if offset < self.offset {
            *self = Self::START;
        }
        for (at, &byte) in text.iter().enumerate().take(offset).skip(self.offset) {
            if byte == b'\n' || (byte == b'\r' && text.get(at + 1) != Some(&b'\n')) {
                self.position = Position { line: self.position.line + 1, column: 1 };
            } else if byte & 0xC0 != 0x80 {
                // Only the first byte of a character counts.
                self.position.column += 1;
            }
        }
        self.offset = offset;
        self.position
    }

    /// Gives `error` the position of its offset in `text`.
    pub(crate) fn locate(&mut self, text: &[u8], error: &mut Error) {
        if let Some(offset) = error.offset() {
            error.set_position(self.seek(text, offset));
        }
    }
}

/// `error`, with the position of its offset in `text`.
pub(crate) fn located(mut error: Error, text: &[u8]) -> Error {
    let mut cursor = LineCursor::START;
    cursor.locate(text, &mut error);
    error
}
