//! [`Pieces`]: a file of any size, cut into documents and into the items of large lists.
//!
//! Each document is passed over twice. The first pass only finds its end and its items, because kubectl
//! writes the `kind` of a list after them. The second copies one piece at a time.

mod cbor;
mod cut;
mod etcd;
mod join;
mod json;
mod outline;
mod piece;
mod protobuf;
mod window;
mod yaml;

use std::fmt;
use std::io::{self, Read, Seek};

pub use join::ListJoiner;
pub use piece::{Piece, PieceKind};

use self::cut::Cutter;
use self::outline::{Items, Outline, Style};
use self::window::{Interruption, Mark, Window};
use super::{CodecFactory, Decoded, Decoder, Format, Typing};
use crate::base::identity::TypeMeta;
use crate::base::text;
use crate::json::scan::skip_value;
use crate::protobuf::envelope;
use crate::{Error, ErrorKind, Limits, Position, Result, Unstructured};

/// A document up to this size is one piece, even if it is a list.
const SMALL_DOCUMENT: usize = 1 << 20;

/// A list whose head does not decode may have been cut in the wrong place. Up to this size it is tried whole.
const RETRIED_DOCUMENT: usize = 16 << 20;

/// A YAML document with no more content than this may be an empty one, such as `null`.
const TINY_DOCUMENT: usize = 32;

/// The documents of a file, with each large list cut into its items, in memory that does not grow with the file.
///
/// It reads YAML, JSON, protobuf and CBOR, and what `etcdctl get` prints. The limit
/// [`max_document_bytes`](Limits::max_document_bytes) applies to each [`Piece`]. A bad piece fails when it
/// is decoded, and the others follow wherever its end can be found. An error of the reader is the last item.
///
/// ```
/// use std::io::Cursor;
///
/// use apimachinery::Limits;
/// use apimachinery::codec::{CodecFactory, PieceKind, Pieces, Typing};
///
/// let file = "apiVersion: v1\nitems:\n- metadata: {name: a}\n- metadata: {name: [}\nkind: PodList\n";
/// let pieces = Pieces::new(Cursor::new(file), Limits::new().max_document_bytes(50));
/// let pieces = pieces.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((pieces[0].kind(), pieces[1].kind()), (PieceKind::EmptyList, PieceKind::Item));
///
/// let decoder = CodecFactory::default().decoder().typing(Typing::Unstructured);
/// assert_eq!(pieces[1].decode(&decoder)?.gvk().kind(), "PodList");
/// assert_eq!(pieces[2].decode(&decoder).unwrap_err().position().map(|at| at.line), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pieces<R> {
    window: Window<R>,
    limits: Limits,
    /// Reads the heads of lists.
    decoder: Decoder,
    state: State,
    /// The list whose items are being handed out.
    list: Option<OpenList>,
    /// How many documents have been handed out.
    count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unopened,
    /// Documents that show their own format and end: JSON, protobuf and CBOR, in any mix.
    Values,
    /// The same, from `etcdctl`, so no YAML can follow.
    Etcd,
    Yaml,
    Done,
}

struct OpenList {
    format: Format,
    items: Items,
    type_meta: TypeMeta,
    next_index: usize,
    next_item: Mark,
    /// Where the document after the list starts.
    next_document: Mark,
}

impl<R: Read + Seek> Pieces<R> {
    /// Reads from where `reader` is. It does its own buffering.
    pub fn new(reader: R, limits: Limits) -> Self {
        // An object past a lowered limit is passed over, so that the ones after it are still read.
        let longest_object = limits.max_document_bytes.max(Limits::DEFAULT.max_document_bytes);
        Self {
            window: Window::new(reader, longest_object),
            limits,
            decoder: CodecFactory::default().decoder().typing(Typing::Unstructured).limits(limits),
            state: State::Unopened,
            list: None,
            count: 0,
        }
    }

    /// The position in the reader before which nothing will be read again. A reader that keeps a
    /// copy of a pipe, so that it can seek, may drop that much.
    pub fn consumed(&self) -> u64 {
        self.list.as_ref().map_or(self.window.mark(), |list| list.next_item).source_offset
    }

    /// The reader. Its position must stay as it is.
    pub fn reader_mut(&mut self) -> &mut R {
        self.window.reader_mut()
    }

    fn cutter(&mut self, format: Format) -> Cutter<'_, R> {
        Cutter { window: &mut self.window, limits: self.limits, format, number: self.count + 1 }
    }

    /// The piece for an error after which the end of the document cannot be found.
    fn give_up(&mut self, format: Format, error: Error, at: Mark) -> Piece {
        self.state = State::Done;
        self.cutter(format).failed_piece(error, at)
    }

    fn next_document(&mut self) -> Option<Piece> {
        match self.state {
            State::Unopened => {
                self.window.open();
                self.state = State::Values;
                self.next_value()
            }
            State::Values | State::Etcd => self.next_value(),
            State::Yaml => self.next_yaml(),
            State::Done => None,
        }
    }

    fn next_value(&mut self) -> Option<Piece> {
        self.window.start_object();
        let before = self.window.mark();
        self.skip_filler();
        self.window.next_byte()?;
        let mut key = None;
        if self.window.starts_with(b"/") && etcd::is_key(self.window.line()) {
            self.state = State::Etcd;
            key = Some(etcd::take_key(&mut self.window));
        }
        let start = self.window.mark();
        if self.window.starts_with(envelope::MAGIC) {
            let outline = protobuf::outline(&mut self.window);
            return Some(self.binary(Format::Protobuf, outline, start));
        }
        if self.window.starts_with(crate::cbor::MAGIC) {
            let outline = cbor::outline(&mut self.window, &self.limits);
            return Some(self.binary(Format::Cbor, outline, start));
        }
        if self.window.starts_with(b"{") {
            return self.next_json(before);
        }
        if self.state == State::Etcd || self.window.starts_with(etcd::ENCRYPTED) {
            self.state = State::Etcd;
            let error = etcd::skip_unreadable(&mut self.window, key.as_deref());
            return Some(self.cutter(Format::Protobuf).failed_piece(error, start));
        }
        // No YAML object starts like this, so after JSON it is a stray bracket, which JSON explains better.
        let is_stray = self.count > 0 && matches!(self.window.next_byte(), Some(b',' | b'[' | b']' | b'}'));
        if self.may_be_yaml() && !is_stray {
            self.window.go_to(before);
            return self.start_yaml();
        }
        if json::skip_value(&mut self.window).is_none() {
            return Some(self.broken_json(start, None));
        }
        let span = self.window.since(start);
        Some(self.cutter(Format::Json).document(span))
    }

    /// Moves over what may stand between two values. `cat` leaves the byte order marks of its files there.
    fn skip_filler(&mut self) {
        loop {
            self.window.skip_space();
            let filler: &[u8] = match self.window.peek(5) {
                [0xEF, 0xBB, 0xBF, ..] => b"\xEF\xBB\xBF",
                [b'n', b'u', b'l', b'l', rest @ ..]
                    if self.count > 0 && rest.first().is_none_or(|next| *next <= b' ') =>
                {
                    b"null"
                }
                _ => return,
            };
            self.window.advance(filler.len());
        }
    }

    /// Like kubectl, allow YAML until two JSON documents have been read.
    fn may_be_yaml(&self) -> bool {
        self.state == State::Values && self.count < 2
    }

    fn binary(&mut self, format: Format, outline: Result<Outline>, start: Mark) -> Piece {
        match outline {
            Ok(outline) => self.first_piece(outline),
            Err(error) => self.give_up(format, error, start),
        }
    }

    /// `before` is the end of the document before this one.
    fn next_json(&mut self, before: Mark) -> Option<Piece> {
        let start = self.window.mark();
        match json::outline(&mut self.window) {
            Ok(outline) => {
                let piece = self.first_piece(outline);
                if !(self.may_be_yaml() && is_malformed_json(&piece)) {
                    return Some(piece);
                }
            }
            Err(broken) => {
                let is_large = self.window.since(start).len() > self.largest_whole_list();
                let last_item = broken.last_item.filter(|_| is_large);
                if last_item.is_some() || !self.may_be_yaml() {
                    return Some(self.broken_json(start, last_item));
                }
            }
        }
        self.window.go_to(before);
        self.state = State::Yaml;
        let mut piece = self.next_yaml()?;
        piece.resembles_json = piece.kind == PieceKind::Document;
        Some(piece)
    }

    /// The last piece of JSON whose end cannot be found. It reaches just past the error, so that decoding explains it.
    fn broken_json(&mut self, start: Mark, last_item: Option<(Mark, usize)>) -> Piece {
        self.state = State::Done;
        let line = self.window.line();
        let shown = line[..line.len().min(200)].utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
        self.window.skip(shown.max(1) as u64);
        let span = self.window.since(last_item.map_or(start, |(item, _)| item));
        match last_item {
            Some((_, index)) => self.cutter(Format::Json).broken_list(span, index),
            None => self.cutter(Format::Json).document(span),
        }
    }

    fn start_yaml(&mut self) -> Option<Piece> {
        let start = self.window.mark();
        let bytes = self.window.peek(4096);
        // These errors are about the file as a whole, such as that it is compressed.
        if let Err(error) = text::decode(&bytes[..bytes.len().min(4096)])
            && matches!(error.position(), None | Some(Position { line: 1, column: 1 }))
            && !self.window.is_utf16()
        {
            let format = if error.position().is_some() { Format::Yaml } else { Format::Protobuf };
            return Some(self.give_up(format, error, start));
        }
        self.state = State::Yaml;
        self.next_yaml()
    }

    fn next_yaml(&mut self) -> Option<Piece> {
        loop {
            self.window.start_object();
            let (outline, content) = yaml::outline(&mut self.window)?;
            if content == 0 {
                continue;
            }
            let piece = self.first_piece(outline);
            let is_empty =
                |bytes: &Vec<u8>| self.decoder.clone().format(Format::Yaml).documents(bytes).next().is_none();
            if content > TINY_DOCUMENT || !piece.bytes.as_ref().is_ok_and(is_empty) {
                return Some(piece);
            }
        }
    }

    fn largest_whole_list(&self) -> usize {
        SMALL_DOCUMENT.min(self.limits.max_document_bytes)
    }

    /// The document of `outline`, or the empty list that its items will follow.
    fn first_piece(&mut self, mut outline: Outline) -> Piece {
        let next_document = self.window.mark();
        let format = outline.format;
        let length = outline.span.len();
        if let Some(items) = outline.items.take().filter(|_| length > self.largest_whole_list()) {
            let mut head = self.cutter(format).empty_list(&outline, &items);
            let type_meta = match &items.style {
                Style::Protobuf { type_meta, .. } => Ok(Some(type_meta.clone())),
                _ => head.decode(&self.decoder).map(|decoded| type_of_empty_list(&decoded)),
            };
            match type_meta {
                Ok(Some(type_meta)) => {
                    let next_item = items.first;
                    self.list = Some(OpenList { format, items, type_meta, next_index: 0, next_item, next_document });
                    return head;
                }
                Err(_) if length > RETRIED_DOCUMENT.min(self.limits.max_document_bytes) => {
                    head.kind = PieceKind::Document;
                    self.window.go_to(next_document);
                    return head;
                }
                _ => {}
            }
        }
        let piece = self.cutter(format).document(outline.span);
        self.window.go_to(next_document);
        piece
    }

    fn next_item(&mut self) -> Option<Piece> {
        let list = self.list.as_mut()?;
        let window = &mut self.window;
        window.go_to(list.next_item);
        let span = match list.items.style {
            _ if list.next_item.offset >= list.items.cut.end.offset => None,
            Style::Json => json::next_item(window),
            Style::Dashes { indent } => Some(yaml::next_dashed_item(window, indent)),
            Style::Kyaml => Some(yaml::next_kyaml_item(window)),
            Style::Cbor => cbor::next_item(window, &self.limits),
            Style::Protobuf { .. } => protobuf::next_item(window),
        };
        let Some(span) = span else {
            window.go_to(list.next_document);
            self.list = None;
            return None;
        };
        let mut cutter = Cutter { window, limits: self.limits, format: list.format, number: self.count };
        let piece = cutter.item(span, list.next_index, &list.items.style, &list.type_meta);
        list.next_index += 1;
        list.next_item = span.end;
        Some(piece)
    }
}

fn is_malformed_json(piece: &Piece) -> bool {
    let is_malformed = |bytes: &Vec<u8>| skip_value(bytes, 0, usize::MAX, &Limits::NONE).is_err();
    piece.kind == PieceKind::Document && piece.bytes.as_ref().is_ok_and(is_malformed)
}

/// The identity of a document that had its items cut out, if it is a list and those were all its items.
fn type_of_empty_list(decoded: &Decoded) -> Option<TypeMeta> {
    let list = decoded.object().downcast_ref::<Unstructured>()?;
    let is_empty = list.content().get("items")?.as_list()?.is_empty();
    let has_them_twice =
        |finding: &Error| finding.kind() == ErrorKind::DuplicateField && finding.path().to_string() == "items";
    (is_empty && super::is_list_of_objects(list) && !decoded.findings().iter().any(has_them_twice))
        .then(|| list.type_meta())
}

impl<R: Read + Seek> Iterator for Pieces<R> {
    type Item = io::Result<Piece>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut piece = self.next_item();
        if piece.is_none() {
            let start = self.window.mark();
            piece = self.next_document();
            if self.window.has_met_endless_object() {
                let error = self.limits.too_large().with_hint("the rest of the input is not read");
                piece = Some(self.give_up(Format::Yaml, error, start));
            }
            self.count += 1;
        }
        let Some(interruption) = self.window.interruption() else { return piece.map(Ok) };
        self.state = State::Done;
        self.list = None;
        match interruption {
            Interruption::Read(error) => Some(Err(error)),
            Interruption::Endless => piece.map(Ok),
        }
    }
}

impl<R> fmt::Debug for Pieces<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pieces").field("read", &self.count).finish_non_exhaustive()
    }
}
