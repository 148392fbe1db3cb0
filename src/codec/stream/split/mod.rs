//! Taking a list apart as it arrives: into its items, and a [`Head`] that holds all the rest.

mod cbor;
mod json;
mod protobuf;

use super::inbox::Inbox;
use super::{ITEMS, with_source};
use crate::base::identity::TypeMeta;
use crate::codec::Format;
use crate::format::document::duplicate_field;
use crate::format::model::{Source, Token};
use crate::{Error, ErrorKind, GroupVersionKind, Limits, Result, Str};

/// How to find the end of the item that is next in the inbox.
#[derive(Clone, Copy, Debug)]
pub(super) enum Extent {
    Value,
    Length(u64),
}

/// Where a decoder is within the list's own syntax.
#[derive(Debug)]
pub(super) enum Splitter {
    Json(json::State),
    Protobuf(protobuf::State),
    Cbor(cbor::State),
}

impl Splitter {
    pub(super) fn new(format: Format) -> Self {
        match format {
            Format::Protobuf => Self::Protobuf(protobuf::State::Magic),
            Format::Cbor => Self::Cbor(cbor::State::Start),
            _ => Self::Json(json::State::Start),
        }
    }

    /// Reads up to the next item, which the caller must take, or else as far as the bytes go.
    pub(super) fn next_item(&mut self, inbox: &mut Inbox, head: &mut Head) -> Result<Option<Extent>> {
        match self {
            Self::Json(state) => state.next_item(inbox, head),
            Self::Cbor(state) => state.next_item(inbox, head),
            Self::Protobuf(state) => state.next_item(inbox, head),
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(
            self,
            Self::Json(json::State::End) | Self::Protobuf(protobuf::State::End) | Self::Cbor(cbor::State::End)
        )
    }
}

/// The list without its items.
#[derive(Default)]
pub(super) struct Head {
    /// A document in the stream's format, or a bare message; whole once the list has ended.
    pub(super) bytes: Vec<u8>,
    pub(super) type_meta: TypeMeta,
    pub(super) has_items: bool,
    /// Items are held back until the list has said what it is.
    pub(super) is_awaited: bool,
    /// The member whose value is next.
    key: Str,
}

impl Head {
    /// Whether the list has said what it is.
    pub(super) fn is_identified(&self) -> bool {
        self.type_meta.members().count() == 2
    }

    /// Whether held items are to be handed out before more is read. If the splitter went on, their
    /// fate would depend on how much of the rest has arrived.
    fn releases_items(&self, has_ended: bool) -> bool {
        self.is_awaited && (has_ended || self.is_identified())
    }

    pub(super) fn is_status(&self) -> bool {
        self.type_meta.kind == "Status"
    }

    /// The identity of items that state none: that of a `PodList` is `Pod`.
    pub(super) fn item_gvk(&self) -> Option<GroupVersionKind> {
        let kind = self.type_meta.kind.strip_suffix("List").filter(|kind| !kind.is_empty() && self.is_identified())?;
        GroupVersionKind::from_type_meta(&self.type_meta.api_version, kind).ok()
    }

    pub(super) fn not_a_list(&self) -> Error {
        match &*self.type_meta.kind {
            "" => Error::new(ErrorKind::WrongKind, "expected a list, found an object without items"),
            _ => Error::new(ErrorKind::WrongKind, format!("expected a list, found {}", self.type_meta)),
        }
    }

    fn append(&mut self, inbox: &Inbox, bytes: &[u8]) -> Result<()> {
        inbox.check_size(self.bytes.len() + bytes.len())?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Takes the key of a member, if all of it is there.
    fn take_key(&mut self, inbox: &mut Inbox) -> Result<bool> {
        let Some(key) = self.take(inbox)? else { return Ok(false) };
        self.key = key.ok_or_else(|| Error::syntax("a key of the list is not a valid string"))?;
        // Of two `items` the later one counts, but the items of the first have already been handed out.
        if self.is_at_items() {
            if self.has_items {
                return Err(duplicate_field(ITEMS));
            }
            self.has_items = true;
        }
        Ok(true)
    }

    fn is_at_items(&self) -> bool {
        self.key == ITEMS
    }

    /// Takes the value of a member, if all of it is there.
    fn take_value(&mut self, inbox: &mut Inbox) -> Result<bool> {
        let Some(value) = self.take(inbox)? else { return Ok(false) };
        if let (Some(part), Some(text)) = (self.type_meta.part_mut(&self.key), value) {
            *part = text;
        }
        Ok(true)
    }

    /// Appends the next value once it is there, and gives its text if it is a string.
    fn take(&mut self, inbox: &mut Inbox) -> Result<Option<Option<Str>>> {
        let Some(frame) = inbox.value()? else { return Ok(None) };
        inbox.check_framing(&frame)?;
        let bytes = inbox.get(&frame);
        self.append(inbox, bytes)?;
        Ok(Some(with_source!(inbox.format, bytes, &Limits::DEFAULT, |source| text(source)).unwrap_or(None)))
    }
}

fn text<'a>(source: &mut impl Source<'a>) -> Result<Option<Str>> {
    Ok(if source.peek()? == Token::Str { Some(source.string()?.into()) } else { None })
}

fn content_after_the_list() -> Error {
    Error::syntax("unexpected content after the list")
}
