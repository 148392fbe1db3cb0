//! [`Layout`]: an encoded list as the bytes before, between and after its items.
//!
//! A response is put together from items that were encoded for earlier responses. The codecs still write every byte:
//! an item is cut out of a list that has only that item, and is put into a list that has none.

use apimachinery::codec::Format;
use apimachinery::meta::Status;

use crate::Rejection;

/// What a protobuf document starts with.
const MAGIC_BYTES: usize = 4;
/// The first byte of a CBOR array that has no items.
const CBOR_ARRAY: u8 = 0x80;
/// What stands between the last item and the closing bracket of indented JSON.
const LAST_INDENT: &[u8] = b"\n  ";

/// An empty list, cut where its items belong.
pub(super) struct Layout {
    syntax: Syntax,
    before: Vec<u8>,
    after: Vec<u8>,
}

enum Syntax {
    /// The brackets are in neither part.
    Json { is_indented: bool },
    /// `before` ends with the colon of the member.
    Yaml,
    /// The head of the array is in neither part.
    Cbor,
    /// `before` ends where the envelope states the length of the list's message. The items follow `fields` there.
    Protobuf { fields: Vec<u8> },
}

impl Layout {
    /// `empty` is a list whose top-level `member` has no items.
    pub(super) fn new(format: Format, empty: &[u8], member: &str) -> Result<Self, Rejection> {
        let layout = match format {
            Format::Protobuf => split_envelope(empty).map(|(before, fields, after)| {
                let syntax = Syntax::Protobuf { fields: fields.to_vec() };
                Self { syntax, before: before.to_vec(), after: after.to_vec() }
            }),
            Format::Cbor => Self::cut(Syntax::Cbor, empty, member, &[&[CBOR_ARRAY]]),
            Format::Yaml => Self::cut(Syntax::Yaml, empty, &format!("\n{member}:"), &[b" []\n", b" null\n"]),
            _ => {
                let is_indented = empty.starts_with(b"{\n");
                let key = format!("\"{member}\":{}", if is_indented { " " } else { "" });
                Self::cut(Syntax::Json { is_indented }, empty, &key, &[b"[]", b"null"])
            }
        };
        layout.ok_or_else(unexpected)
    }

    /// Cuts out the one of `values` that follows `key`. No string can contain the two, since its quotes are escaped
    /// in JSON, its lines are indented in YAML, and it is UTF-8 in CBOR.
    fn cut(syntax: Syntax, empty: &[u8], key: &str, values: &[&[u8]]) -> Option<Self> {
        for end_of_key in (0..empty.len()).rev() {
            let (before, rest) = empty.split_at(end_of_key);
            if before.ends_with(key.as_bytes())
                && let Some(after) = values.iter().find_map(|value| rest.strip_prefix(*value))
            {
                return Some(Self { syntax, before: before.to_vec(), after: after.to_vec() });
            }
        }
        None
    }

    /// Whether this is a form for programs, and not indented JSON or YAML.
    pub(super) fn is_compact(&self) -> bool {
        !matches!(self.syntax, Syntax::Yaml | Syntax::Json { is_indented: true })
    }

    /// The item of `list`, which differs from the empty list only in having one.
    pub(super) fn only_item<'a>(&self, list: &'a [u8]) -> Result<&'a [u8], Rejection> {
        let between = || list.strip_prefix(&self.before[..])?.strip_suffix(&self.after[..]);
        let item = || match &self.syntax {
            Syntax::Json { is_indented } => {
                let item = between()?.strip_prefix(b"[")?.strip_suffix(b"]")?;
                if *is_indented { item.strip_suffix(LAST_INDENT) } else { Some(item) }
            }
            Syntax::Yaml => between()?.strip_prefix(b"\n"),
            Syntax::Cbor => between()?.strip_prefix(&[CBOR_ARRAY + 1]),
            Syntax::Protobuf { fields } => split_envelope(list)?.1.strip_prefix(&fields[..]),
        };
        item().ok_or_else(unexpected)
    }

    /// Appends what precedes `count` items. Only protobuf needs to know their `bytes`.
    pub(super) fn open(&self, count: usize, bytes: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.before);
        match &self.syntax {
            Syntax::Json { .. } => out.push(b'['),
            Syntax::Yaml if count == 0 => out.extend_from_slice(b" []\n"),
            Syntax::Yaml => out.push(b'\n'),
            Syntax::Cbor => put_cbor_array(count as u64, out),
            Syntax::Protobuf { fields } => {
                // This cannot fail, since a `Vec` grows.
                let _ = prost::encode_length_delimiter(fields.len() + bytes, out);
                out.extend_from_slice(fields);
            }
        }
    }

    /// Appends the item that has `index`.
    pub(super) fn push(&self, index: usize, item: &[u8], out: &mut Vec<u8>) {
        if index > 0 && matches!(self.syntax, Syntax::Json { .. }) {
            out.push(b',');
        }
        out.extend_from_slice(item);
    }

    /// Appends what follows `count` items.
    pub(super) fn close(&self, count: usize, out: &mut Vec<u8>) {
        if let Syntax::Json { is_indented } = self.syntax {
            if is_indented && count > 0 {
                out.extend_from_slice(LAST_INDENT);
            }
            out.push(b']');
        }
        out.extend_from_slice(&self.after);
    }
}

/// The bytes before the length of the message in a protobuf envelope, that message, and the bytes after it. The
/// envelope has the magic, a field with the kind, and then the field with the message. Each field's key is one byte.
fn split_envelope(document: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    let mut rest = document.get(MAGIC_BYTES + 1..)?;
    let kind_bytes = prost::decode_length_delimiter(&mut rest).ok()?;
    rest = rest.get(kind_bytes + 1..)?;
    let before = &document[..document.len() - rest.len()];
    let message_bytes = prost::decode_length_delimiter(&mut rest).ok()?;
    let (message, after) = rest.split_at_checked(message_bytes)?;
    Some((before, message, after))
}

/// Appends the shortest head of an array of `count` items.
fn put_cbor_array(count: u64, out: &mut Vec<u8>) {
    let (additional, width) = match count {
        0..24 => (count as u8, 0),
        24..0x100 => (24, 1),
        0x100..0x1_0000 => (25, 2),
        0x1_0000..0x1_0000_0000 => (26, 4),
        _ => (27, 8),
    };
    out.push(CBOR_ARRAY + additional);
    out.extend_from_slice(&count.to_be_bytes()[8 - width..]);
}

fn unexpected() -> Rejection {
    Status::internal("the resource's list is not encoded as a list of items").into()
}
