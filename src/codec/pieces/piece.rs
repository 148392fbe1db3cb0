//! [`Piece`]: one document, or one part of a large list, and its place in the input.

use std::fmt;
use std::ops::Range;

use super::etcd;
use crate::base::lines::LineCursor;
use crate::base::order;
use crate::codec::locate::{self, Spot};
use crate::codec::{Decoded, Decoder, Format};
use crate::{Error, ErrorKind, FieldPath, Limits, Position, Result, Segment, yaml};

/// What a [`Piece`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// A whole document. It may be a list that is small, or that cannot be cut apart.
    Document,
    /// A large list without its items. They follow it, up to the next piece of another kind.
    EmptyList,
    /// One item of that list. It decodes as a list of the same kind that has only this item.
    Item,
}

/// A part of an input that decodes on its own; see [`Pieces`](super::Pieces).
///
/// The lines and the paths in its errors are those of the whole input and the whole list.
pub struct Piece {
    pub(super) kind: PieceKind,
    pub(super) format: Format,
    /// It starts like JSON but is malformed. If it is not YAML either, the JSON error may be the more helpful one.
    pub(super) resembles_json: bool,
    /// A document, or the reason why there is none.
    pub(super) bytes: Result<Vec<u8>>,
    /// The part of `bytes` that is one stretch of the input.
    pub(super) verbatim: Range<usize>,
    /// Where each stretch of the input starts. Binary input has none.
    pub(super) seams: Vec<Seam>,
    pub(super) number: usize,
    pub(super) first_index: usize,
    pub(super) list_kind: Option<String>,
    pub(super) limits: Limits,
}

/// One place, in a piece and in the input.
pub(super) struct Seam {
    in_piece: Position,
    in_input: Position,
}

impl Seam {
    /// What comes after `before` in a piece is at `in_input`.
    pub(super) fn after(before: &[u8], in_input: Position) -> Self {
        let mut cursor = LineCursor::START;
        Self { in_piece: cursor.seek(before, before.len()), in_input }
    }
}

impl Piece {
    /// Whether this is a whole document, or which part of a list.
    pub fn kind(&self) -> PieceKind {
        self.kind
    }

    /// The format that it is in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The number of its document in the input, counted from 1. Empty documents do not count.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The index, in the whole list, of the first item that it decodes to.
    pub fn first_index(&self) -> usize {
        self.first_index
    }

    /// For an [item](PieceKind::Item), the `kind` of its list.
    pub fn list_kind(&self) -> Option<&str> {
        self.list_kind.as_deref()
    }

    /// The text of the document or the item, as UTF-8. It is empty for binary input and for an
    /// [empty list](PieceKind::EmptyList).
    pub fn text(&self) -> &str {
        match &self.bytes {
            Ok(bytes) if !self.seams.is_empty() => crate::json::utf8(&bytes[self.verbatim.clone()]).unwrap_or_default(),
            _ => "",
        }
    }

    /// Where the [text](Self::text) starts in the input.
    pub fn start(&self) -> Option<Position> {
        self.seams.first().map(|seam| seam.in_input)
    }

    /// Reads it with `decoder`. The size was checked against the limit that [`Pieces`](super::Pieces) has.
    pub fn decode(&self, decoder: &Decoder) -> Result<Decoded> {
        let bytes = self.bytes.as_ref().map_err(|error| self.moved(error.clone()))?;
        let mut decoder = decoder.clone();
        decoder.format = (!self.resembles_json).then_some(self.format);
        decoder.limits.max_document_bytes = usize::MAX;
        let mut documents = decoder.documents(bytes);
        let first = documents.next().unwrap_or_else(|| Err(Error::syntax("the document is empty")));
        let mut decoded = first.map_err(|error| self.moved(etcd::explain(error, bytes)))?;
        if let Some(second) = documents.next() {
            return Err(self.moved(second.err().unwrap_or_else(yaml::second_document)));
        }
        decoded.position = decoded.position.and_then(|position| self.in_input(position));
        decoded.findings = decoded.findings.into_iter().map(|finding| self.moved(finding)).collect();
        Ok(decoded)
    }

    /// Where each of `paths` is in the input or, if it is not there, the nearest field above it. This
    /// reads the piece again, so ask for all at once. Binary input has no positions.
    pub fn positions(&self, paths: &[FieldPath]) -> Vec<Option<Position>> {
        let sought: Vec<_> = paths.iter().map(|path| (self.through_item(path, 0), Spot::Key)).collect();
        self.find(&sought)
    }

    /// Gives their positions to `errors` that were found after decoding, such as by
    /// [`Decoder::check`]. A wrong value is placed at the value, and anything else at the key.
    pub fn place(&self, errors: &mut [Error]) {
        let spot = |error: &Error| match error.kind() {
            ErrorKind::Type | ErrorKind::Invalid | ErrorKind::Limit => Spot::Value,
            _ => Spot::Key,
        };
        let sought: Vec<_> = errors.iter().map(|error| (self.through_item(error.path(), 0), spot(error))).collect();
        for (error, position) in errors.iter_mut().zip(self.find(&sought)) {
            if let Some(position) = position {
                error.set_position(position);
            }
            error.set_document(self.number);
        }
    }

    fn find(&self, sought: &[(FieldPath, Spot)]) -> Vec<Option<Position>> {
        let mut positions = vec![None; sought.len()];
        let Ok(bytes) = &self.bytes else { return positions };
        if sought.is_empty() || self.seams.is_empty() {
            return positions;
        }
        let Ok(text) = crate::base::text::decode(bytes) else { return positions };
        let limits = self.limits.max_document_bytes(usize::MAX);
        let offsets = locate::offsets(&text, 0..text.len(), self.format == Format::Json, sought, &limits);
        let mut found = Vec::new();
        for (index, offset) in offsets.unwrap_or_default().into_iter().enumerate() {
            if let Some(offset) = offset {
                found.push((offset, index));
            }
        }
        // In that order, one pass over the text places them all.
        order::sort(&mut found);
        let mut cursor = LineCursor::START;
        for (offset, index) in found {
            positions[index] = self.in_input(cursor.seek(text.as_bytes(), offset));
        }
        positions
    }

    /// What lies in the text that was put around an item is placed at the item.
    fn in_input(&self, position: Position) -> Option<Position> {
        let Some(seam) = self.seams.iter().rfind(|seam| seam.in_piece <= position) else { return self.start() };
        let line = seam.in_input.line + (position.line - seam.in_piece.line);
        if position.line > seam.in_piece.line {
            return Some(Position { line, column: position.column });
        }
        Some(Position { line, column: seam.in_input.column + (position.column - seam.in_piece.column) })
    }

    /// `error`, with the place that it has in the input.
    fn moved(&self, error: Error) -> Error {
        let causes = error.causes().iter().map(|cause| self.moved(cause.clone())).collect();
        let mut moved = Error::new(error.kind(), error.message().to_owned())
            .within(&self.through_item(error.path(), self.first_index))
            .with_causes(causes)
            .with_source_of(&error);
        if let Some(hint) = error.hint() {
            moved = moved.with_hint(hint.to_owned());
        }
        if let Some(subject) = error.subject() {
            moved = moved.about(subject);
        }
        let position = match error.position() {
            Some(position) => self.in_input(position),
            None if self.bytes.is_err() => self.start(),
            None => None,
        };
        if let Some(position) = position {
            moved.set_position(position);
        }
        moved.set_document(self.number);
        moved
    }

    /// `path`, through the item `index` if this piece is one item of a list.
    fn through_item(&self, path: &FieldPath, index: usize) -> FieldPath {
        match path.segments() {
            [items @ Segment::Field(name), Segment::Index(_), rest @ ..] if name == "items" && self.first_index > 0 => {
                [items.clone(), Segment::Index(index)].into_iter().chain(rest.iter().cloned()).collect()
            }
            _ => path.clone(),
        }
    }
}

/// Without the bytes, which may be a Secret's.
impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Piece").field("kind", &self.kind).field("number", &self.number).finish_non_exhaustive()
    }
}
