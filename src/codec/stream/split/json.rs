//! The punctuation of a JSON list.

use super::{Extent, Head, Inbox, content_after_the_list};
use crate::{Error, Result};

/// What comes next.
#[derive(Clone, Copy, Debug)]
pub(in crate::codec::stream) enum State {
    Start,
    FirstKey,
    Key,
    Colon,
    Value,
    AfterValue,
    FirstItem,
    Item,
    AfterItem,
    End,
}

impl State {
    pub(super) fn next_item(&mut self, inbox: &mut Inbox, head: &mut Head) -> Result<Option<Extent>> {
        while !head.releases_items(matches!(self, Self::End))
            && let Some(byte) = inbox.next_token()
        {
            *self = match (*self, byte) {
                (Self::FirstKey | Self::Key, b'"') if head.take_key(inbox)? => Self::Colon,
                (Self::FirstKey | Self::Key, b'"') => break,
                (Self::Value, _) if byte != b'[' || !head.is_at_items() => {
                    if !head.take_value(inbox)? {
                        break;
                    }
                    Self::AfterValue
                }
                (Self::FirstItem | Self::Item, _) if byte != b']' => {
                    *self = Self::AfterItem;
                    return Ok(Some(Extent::Value));
                }
                (Self::AfterItem, b',') => {
                    inbox.take(1);
                    Self::Item
                }
                _ => {
                    let next = self.after(byte)?;
                    head.append(inbox, &[byte])?;
                    inbox.take(1);
                    next
                }
            };
        }
        Ok(None)
    }

    /// The state after a mark that belongs to the head.
    fn after(self, mark: u8) -> Result<Self> {
        let expected = match (self, mark) {
            (Self::Start, b'{') => return Ok(Self::FirstKey),
            (Self::Colon, b':') => return Ok(Self::Value),
            (Self::Value, b'[') => return Ok(Self::FirstItem),
            (Self::FirstItem | Self::AfterItem, b']') => return Ok(Self::AfterValue),
            (Self::AfterValue, b',') => return Ok(Self::Key),
            (Self::FirstKey | Self::AfterValue, b'}') => return Ok(Self::End),
            (Self::End, _) => return Err(content_after_the_list()),
            (Self::Start, _) => "`{` to start a list",
            (Self::FirstKey | Self::Key, _) => "a key in double quotes",
            (Self::Colon, _) => "`:`",
            (Self::Value | Self::FirstItem | Self::Item, _) => "a value",
            (Self::AfterValue, _) => "`,` or `}`",
            (Self::AfterItem, _) => "`,` or `]`",
        };
        Err(Error::syntax(format!("invalid JSON: expected {expected}")))
    }
}
