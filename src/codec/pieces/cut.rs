//! [`Cutter`]: copying a stretch of the input into a [`Piece`] that decodes on its own.

use std::io::{Read, Seek};

use super::outline::{Items, Outline, Style};
use super::piece::{Piece, PieceKind, Seam};
use super::window::{Mark, Span, UNDECODABLE, Window};
use super::yaml::ends_with_unicode_break;
use crate::base::identity::TypeMeta;
use crate::base::lines::located;
use crate::codec::Format;
use crate::{Error, FieldPath, Limits, Result};

/// Makes the pieces of one document.
pub(super) struct Cutter<'a, R> {
    pub(super) window: &'a mut Window<R>,
    pub(super) limits: Limits,
    pub(super) format: Format,
    pub(super) number: usize,
}

impl<R: Read + Seek> Cutter<'_, R> {
    /// A piece that only gives `error`, which is placed at `at`.
    pub(super) fn failed_piece(&self, error: Error, at: Mark) -> Piece {
        let mut piece = self.blank(PieceKind::Document);
        self.add_seam(&mut piece, b"", at);
        piece.bytes = Err(error);
        piece
    }

    pub(super) fn document(&mut self, span: Span) -> Piece {
        if span.len() > self.limits.max_document_bytes {
            return self.failed_piece(self.limits.too_large(), span.start);
        }
        let mut piece = self.blank(PieceKind::Document);
        let mut bytes = Vec::new();
        self.append(&mut piece, &mut bytes, span);
        piece.verbatim = 0..bytes.len();
        piece.bytes = self.checked(bytes);
        piece
    }

    /// The document of `outline` without its `items`.
    pub(super) fn empty_list(&mut self, outline: &Outline, items: &Items) -> Piece {
        let whole = match &items.style {
            Style::Protobuf { message, .. } => *message,
            _ => outline.span,
        };
        if whole.len() - items.cut.len() > self.limits.max_document_bytes {
            return self.failed_piece(self.limits.too_large(), whole.start);
        }
        let mut piece = self.blank(PieceKind::EmptyList);
        let mut bytes = Vec::new();
        self.append(&mut piece, &mut bytes, Span { start: whole.start, end: items.cut.start });
        bytes.extend_from_slice(items.style.no_items());
        self.append(&mut piece, &mut bytes, Span { start: items.cut.end, end: whole.end });
        piece.bytes = self.checked(bytes).and_then(|bytes| items.style.seal(bytes));
        piece
    }

    /// The item at `span`, within a list of `type_meta`.
    pub(super) fn item(&mut self, span: Span, index: usize, style: &Style, type_meta: &TypeMeta) -> Piece {
        let mut piece = self.blank(PieceKind::Item);
        piece.first_index = index;
        piece.list_kind = Some(type_meta.kind.to_string());
        if span.len() > self.limits.max_document_bytes {
            self.add_seam(&mut piece, b"", span.start);
            piece.bytes = Err(self.limits.too_large().within(&FieldPath::new().field("items").index(index)));
            return piece;
        }
        piece.bytes = style.wrapping(type_meta).and_then(|(mut bytes, after)| {
            let start = bytes.len();
            self.append(&mut piece, &mut bytes, span);
            piece.verbatim = start..bytes.len();
            // Reading adds a final newline, which would become part of a string that ends the item.
            if self.format == Format::Yaml && ends_with_unicode_break(&bytes) {
                bytes.extend_from_slice(b"#\n");
            }
            bytes.extend_from_slice(after);
            style.seal(self.checked(bytes)?)
        });
        piece
    }

    /// The end of a JSON list that breaks off in or after the item `index`. Decoding it gives the error.
    pub(super) fn broken_list(&mut self, span: Span, index: usize) -> Piece {
        if span.len() > self.limits.max_document_bytes {
            return self.failed_piece(self.limits.too_large(), span.start);
        }
        let mut piece = self.blank(PieceKind::Document);
        piece.first_index = index;
        let mut bytes = b"{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [\n".to_vec();
        // It has no text to show: the list's kind is unknown, and its items may be bare Secrets.
        self.append(&mut piece, &mut bytes, span);
        piece.bytes = self.checked(bytes);
        piece
    }

    fn blank(&self, kind: PieceKind) -> Piece {
        Piece {
            kind,
            format: self.format,
            resembles_json: false,
            bytes: Ok(Vec::new()),
            verbatim: 0..0,
            seams: Vec::new(),
            number: self.number,
            first_index: 0,
            list_kind: None,
            limits: self.limits,
        }
    }

    fn add_seam(&self, piece: &mut Piece, before: &[u8], at: Mark) {
        if matches!(self.format, Format::Json | Format::Yaml) {
            piece.seams.push(Seam::after(before, at.position));
        }
    }

    fn append(&mut self, piece: &mut Piece, bytes: &mut Vec<u8>, span: Span) {
        self.add_seam(piece, bytes, span.start);
        let start = bytes.len();
        self.window.copy(span, bytes);
        if self.format == Format::Yaml {
            remove_returns(bytes, start);
        }
    }

    fn checked(&self, bytes: Vec<u8>) -> Result<Vec<u8>> {
        if self.window.is_utf16()
            && let Some(at) = memchr::memchr(UNDECODABLE, &bytes)
        {
            let error = Error::syntax("the UTF-16 text holds half of a character").with_hint("save the file as UTF-8");
            return Err(located(error.at(at), &bytes));
        }
        Ok(bytes)
    }
}

/// Turns CRLF into LF from `start` on. The YAML means the same, its lines and columns stay, and the
/// fast parser takes it. A CR after a CR stays, since taking it away would join two line ends.
fn remove_returns(bytes: &mut Vec<u8>, start: usize) {
    if memchr::memchr(b'\r', &bytes[start..]).is_none() {
        return;
    }
    let text = bytes.split_off(start);
    let mut copied = 0;
    for at in memchr::memmem::find_iter(&text, b"\r\n") {
        if !text[..at].ends_with(b"\r") {
            bytes.extend_from_slice(&text[copied..at]);
            copied = at + 1;
        }
    }
    bytes.extend_from_slice(&text[copied..]);
}
