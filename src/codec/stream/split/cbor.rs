//! The map of a CBOR list, and the array of its items.

use super::{Extent, Head, Inbox, content_after_the_list};
use crate::cbor::MAGIC;
use crate::cbor::head::{self, BREAK, LIST, MAP};
use crate::{Error, Result};

/// The head is a map that a break ends, since its members are not counted.
const OPEN_MAP: u8 = MAP | 31;

/// The entries that are yet to come; `None` if a break ends them.
type Left = Option<u64>;

/// What comes next.
#[derive(Clone, Copy, Debug)]
pub(in crate::codec::stream) enum State {
    Start,
    Key { members: Left },
    Value { members: Left },
    Item { members: Left, items: Left },
    End,
}

impl State {
    pub(super) fn next_item(&mut self, inbox: &mut Inbox, head: &mut Head) -> Result<Option<Extent>> {
        while !head.releases_items(matches!(self, Self::End)) {
            *self = match (*self, inbox.rest().first()) {
                // A map or an array ends when its count runs out or, without a count, at a break byte.
                (Self::Key { members: members @ Some(0) }, _)
                | (Self::Key { members: members @ None }, Some(&BREAK)) => {
                    if members.is_none() {
                        inbox.take(1);
                    }
                    head.append(inbox, &[BREAK])?;
                    Self::End
                }
                (Self::Item { members, items: items @ Some(0) }, _)
                | (Self::Item { members, items: items @ None }, Some(&BREAK)) => {
                    if items.is_none() {
                        inbox.take(1);
                    }
                    Self::Key { members }
                }
                (_, None) => return Ok(None),
                (Self::End, _) => return Err(content_after_the_list()),
                (Self::Item { members, items }, _) => {
                    *self = Self::Item { members, items: items.map(|left| left - 1) };
                    return Ok(Some(Extent::Value));
                }
                (Self::Key { members }, _) => {
                    if !head.take_key(inbox)? {
                        return Ok(None);
                    }
                    Self::Value { members: members.map(|left| left - 1) }
                }
                (Self::Value { members }, _) if !head.is_at_items() => {
                    if !head.take_value(inbox)? {
                        return Ok(None);
                    }
                    Self::Key { members }
                }
                (Self::Start | Self::Value { .. }, _) => match self.open(inbox, head)? {
                    Some(next) => next,
                    None => return Ok(None),
                },
            };
        }
        Ok(None)
    }

    /// Steps into the list's map or into its items, once the head of that is there.
    fn open(self, inbox: &mut Inbox, head: &mut Head) -> Result<Option<Self>> {
        while inbox.rest().starts_with(MAGIC) {
            inbox.take(MAGIC.len());
        }
        let Some(opening) = head::Head::read(inbox.rest(), 0)? else { return Ok(None) };
        let count = (!opening.is_indefinite()).then_some(opening.argument);
        let (empty, next) = match (self, opening.major()) {
            (Self::Start, MAP) => (OPEN_MAP, Self::Key { members: count }),
            (Self::Value { members }, LIST) => (LIST, Self::Item { members, items: count }),
            (Self::Value { members }, _) if opening.first == head::NULL => (LIST, Self::Key { members }),
            (Self::Start, _) => return Err(Error::syntax("invalid CBOR: expected a map to start a list")),
            _ => return Err(Error::mismatch("a list", "another value").in_member(super::ITEMS)),
        };
        head.append(inbox, &[empty])?;
        inbox.take(opening.end);
        Ok(Some(next))
    }
}
