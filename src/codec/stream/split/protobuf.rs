//! The records of a protobuf list, and of the envelope around it.

use super::{Extent, Head, Inbox};
use crate::codec::stream::ITEMS_TAG;
use crate::protobuf::envelope::{self, CONTENT_TYPE, MAGIC, RAW, TYPE_META};
use crate::protobuf::wire::{DELIMITED, FIXED32, FIXED64, VARINT, take_varint};
use crate::{Error, Result};

/// What comes next.
#[derive(Clone, Copy, Debug)]
pub(in crate::codec::stream) enum State {
    Magic,
    BeforeContent,
    Content {
        left: u64,
    },
    AfterContent,
    /// The envelope's last field has been read. Go writes it even when it is empty, and nothing else
    /// marks the end.
    End,
}

impl State {
    pub(super) fn next_item(&mut self, inbox: &mut Inbox, head: &mut Head) -> Result<Option<Extent>> {
        while !head.releases_items(matches!(self, Self::End)) {
            match (*self, inbox.rest()) {
                (Self::Magic, rest) if rest.starts_with(MAGIC) => {
                    inbox.take(MAGIC.len());
                    *self = Self::BeforeContent;
                }
                (Self::Magic, rest) if MAGIC.starts_with(rest) => return Ok(None),
                (Self::Magic, _) => return Err(envelope::no_magic()),
                (Self::Content { left: 0 }, _) => *self = Self::AfterContent,
                _ => {}
            }
            let Some(record) = Record::starting(inbox.rest())? else { return Ok(None) };
            match *self {
                Self::Content { left } => {
                    let left = left.checked_sub(record.length.saturating_add(record.prefix as u64));
                    let next = Self::Content { left: left.ok_or_else(crate::protobuf::wire::truncated)? };
                    if record.is(ITEMS_TAG) && !head.is_status() {
                        inbox.take(record.prefix);
                        *self = next;
                        return Ok(Some(Extent::Length(record.length)));
                    }
                    let Some(payload) = inbox.counted(record.prefix, record.length)? else { return Ok(None) };
                    head.append(inbox, inbox.get(&(payload.start - record.prefix..payload.end)))?;
                    *self = next;
                }
                Self::BeforeContent if record.is(RAW) => {
                    // In any other kind, the tag of the items means something else.
                    let kind = &head.type_meta.kind;
                    if !(kind.is_empty() || kind.ends_with("List") || head.is_status()) {
                        return Err(head.not_a_list());
                    }
                    head.has_items = true;
                    inbox.take(record.prefix);
                    *self = Self::Content { left: record.length };
                }
                _ if record.is(RAW) => return Err(Error::syntax("the protobuf envelope has a second content")),
                _ => {
                    let Some(payload) = inbox.counted(record.prefix, record.length)? else { return Ok(None) };
                    if record.is(TYPE_META) {
                        envelope::read_type_meta(inbox.get(&payload), &mut head.type_meta)?;
                    } else if record.is(CONTENT_TYPE) && matches!(self, Self::AfterContent) {
                        *self = Self::End;
                    }
                }
            }
        }
        Ok(None)
    }
}

/// The start of a record, whose payload may be yet to come.
struct Record {
    key: u64,
    /// The bytes of the key, and of any length or varint after it.
    prefix: usize,
    /// The bytes after those.
    length: u64,
}

impl Record {
    fn starting(bytes: &[u8]) -> Result<Option<Self>> {
        let Some((key, prefix)) = varint(bytes)? else { return Ok(None) };
        Ok(match key as u8 & 7 {
            _ if key >> 3 == 0 => return Err(Error::syntax("invalid protobuf: a field number is out of range")),
            DELIMITED => varint(&bytes[prefix..])?.map(|(length, width)| Self { key, prefix: prefix + width, length }),
            VARINT => varint(&bytes[prefix..])?.map(|(_, width)| Self { key, prefix: prefix + width, length: 0 }),
            FIXED32 => Some(Self { key, prefix, length: 4 }),
            FIXED64 => Some(Self { key, prefix, length: 8 }),
            _ => return Err(Error::syntax("invalid protobuf: unknown wire type")),
        })
    }

    /// Whether it is length-delimited and has `tag`.
    fn is(&self, tag: u32) -> bool {
        self.key == u64::from(tag) << 3 | u64::from(DELIMITED)
    }
}

/// The varint that `bytes` start with and its width, if all of it is there.
fn varint(mut bytes: &[u8]) -> Result<Option<(u64, usize)>> {
    let available = bytes.len();
    if available < 10 && bytes.iter().all(|&byte| byte >= 0x80) {
        return Ok(None);
    }
    let number = take_varint(&mut bytes).ok_or_else(|| Error::syntax("invalid protobuf: a varint is too long"))?;
    Ok(Some((number, available - bytes.len())))
}
