//! [`ListDecoder`]: the body of a list to its items, one at a time.

use std::collections::VecDeque;
use std::fmt;

use super::StreamError;
use super::inbox::Inbox;
use super::items::Items;
use super::read::{Objects, read_bare};
use super::salvage::Salvaged;
use super::split::{Extent, Head, Splitter};
use crate::base::limits::exceeded;
use crate::codec::{Decoded, Decoder, Format};
use crate::meta::{List, ListMeta, RawExtension};
use crate::{Error, GroupVersionKind, Object, Reflect, Result};

/// What holding an item costs besides its bytes.
const HELD_OVERHEAD: usize = 48;

/// Turns the body of a list into items, from chunks that are cut at any byte, in constant memory.
///
/// As an iterator it gives the items that are complete, and `None` until the next
/// [`push`](Self::push). A bad item is an error after which the others follow. Only
/// [`finish`](Self::finish) can tell that the list was whole, and of the expected kind.
///
/// ```
/// use apimachinery::codec::{CodecFactory, Format, Typing};
///
/// let body = br#"{"kind":"PodList","apiVersion":"v1","metadata":{"resourceVersion":"7"},"items":[{},{}]}"#;
/// let mut list = CodecFactory::default().decoder().typing(Typing::Mixed).list(Format::Json)?;
/// for chunk in body.chunks(10) {
///     for item in list.push(chunk) {
///         assert_eq!(item?.gvk().kind(), "Pod");
///     }
/// }
/// let summary = list.finish()?;
/// assert_eq!((summary.count, &*summary.metadata.resource_version), (2, "7"));
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub struct ListDecoder<T: ?Sized = dyn Object> {
    items: Items<T>,
    inbox: Inbox,
    splitter: Splitter,
    head: Head,
    /// The item that has begun to arrive.
    arriving: Option<Extent>,
    /// Items that wait for the list to say what they are.
    held: VecDeque<Box<[u8]>>,
    held_bytes: usize,
    /// How many items have been handed out, good or bad.
    count: usize,
}

/// All of a list but its items.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListSummary {
    /// The identity of the list, such as `v1` `PodList`, if it stated one.
    pub gvk: Option<GroupVersionKind>,
    /// The resource version to watch from, and the token for the next page.
    pub metadata: ListMeta,
    /// How many items there were, bad ones included.
    pub count: usize,
    /// The findings outside the items.
    pub findings: Vec<Error>,
}

impl Decoder {
    /// Starts to read a list, whose items are decoded as by [`decode`](Self::decode). YAML is refused.
    ///
    /// Items that name no kind take it from the list. If they come before the list's kind, they
    /// take the [default](Self::default_gvk), or else are held back, up to
    /// [`max_held_bytes`](crate::Limits::max_held_bytes).
    pub fn list(&self, format: Format) -> Result<ListDecoder> {
        ListDecoder::new(Objects::any(self), format)
    }

    /// [`list`](Self::list), with items that are decoded as by [`decode_as`](Self::decode_as). The
    /// type's own kind serves as the default, unless the decoder is [versioning](Self::versioning).
    pub fn list_as<T: Object + Reflect>(&self, format: Format) -> Result<ListDecoder<T>> {
        ListDecoder::new(Objects::typed(self), format)
    }
}

impl<T: ?Sized> ListDecoder<T> {
    fn new(objects: Objects<T>, format: Format) -> Result<Self> {
        Ok(Self {
            inbox: Inbox::new(format.streamed()?, objects.decoder.limits),
            items: Items::new(objects, format),
            splitter: Splitter::new(format),
            head: Head::default(),
            arriving: None,
            held: VecDeque::new(),
            held_bytes: 0,
            count: 0,
        })
    }

    /// Takes the next chunk of the body, and returns the decoder to iterate over.
    pub fn push(&mut self, chunk: &[u8]) -> &mut Self {
        self.inbox.push(chunk);
        self
    }

    /// Says that the body has ended. It is an error if the list has not, if the stream has failed,
    /// if items were not taken, or if the body was something else, such as a
    /// [`Status`](StreamError::status).
    pub fn finish(mut self) -> Result<ListSummary, StreamError> {
        let has_more = self.next().is_some();
        if let Some(error) = self.inbox.error() {
            return Err(error.clone());
        }
        let fatal = |error| StreamError::fatal(error, None);
        if has_more {
            return Err(fatal(Error::invalid("the list has items that were not taken")));
        }
        if !self.splitter.has_ended() || !self.inbox.rest().is_empty() {
            return Err(self.inbox.cut_short("the list"));
        }
        if self.head.is_status() {
            let status = read_bare(self.inbox.format, &self.head.bytes, &mut self.items.objects.decoder.reading());
            return Err(status.map_or_else(fatal, |status| StreamError::unexpected_status(status, "list")));
        }
        self.summary().map_err(fatal)
    }

    fn summary(&self) -> Result<ListSummary> {
        let Head { bytes, type_meta, has_items, .. } = &self.head;
        if !has_items && !type_meta.kind.ends_with("List") {
            return Err(self.head.not_a_list());
        }
        self.items.confirm(&self.head)?;
        let mut reading = self.items.objects.decoder.reading();
        let List::<RawExtension> { metadata, .. } = read_bare(self.inbox.format, bytes, &mut reading)?;
        let gvk = self
            .head
            .is_identified()
            .then(|| GroupVersionKind::from_type_meta(&type_meta.api_version, &type_meta.kind));
        let findings = self.items.objects.validate(reading)?;
        Ok(ListSummary { gvk: gvk.transpose()?, metadata, count: self.count, findings })
    }

    /// The outer error is fatal.
    fn advance(&mut self) -> Result<Option<<Self as Iterator>::Item>> {
        let format = self.inbox.format;
        let limits = self.items.objects.decoder.limits;
        let index = self.count;
        let blame =
            |error, item: &[u8]| StreamError::of_piece(error, "item", index, Salvaged::of(format, item, &limits));
        loop {
            let can_wait = !self.head.is_identified() && !self.splitter.has_ended();
            if !can_wait && let Some(item) = self.held.pop_front() {
                return Ok(Some(self.items.decode(&item, &self.head)?.map_err(|error| blame(error, &item))));
            }
            let Some(extent) = self.arriving else {
                self.head.is_awaited = !self.held.is_empty();
                self.arriving = self.splitter.next_item(&mut self.inbox, &mut self.head)?;
                match self.arriving {
                    None if self.held.is_empty() || !(self.head.is_identified() || self.splitter.has_ended()) => {
                        return Ok(None);
                    }
                    Some(Extent::Value) if self.held.is_empty() => {
                        if let Some((length, item)) = self.items.decode_ahead(self.inbox.rest()) {
                            let frame = self.inbox.take(length);
                            self.arriving = None;
                            return Ok(Some(item.map_err(|error| blame(error, self.inbox.get(&frame)))));
                        }
                    }
                    _ => {}
                }
                continue;
            };
            let frame = match extent {
                Extent::Value => self.inbox.value(),
                Extent::Length(length) => self.inbox.counted(0, length),
            };
            let Some(frame) = frame? else { return Ok(None) };
            self.arriving = None;
            let item = self.inbox.get(&frame);
            if !self.held.is_empty() || (can_wait && self.items.must_wait(item)) {
                self.inbox.check_framing(&frame)?;
                self.held_bytes += item.len() + HELD_OVERHEAD;
                if self.held_bytes > limits.max_held_bytes {
                    let error =
                        exceeded("too many items come before the list's kind", "max_held_bytes", limits.max_held_bytes);
                    return Err(error.with_hint("name their type, or give the decoder a default kind"));
                }
                self.held.push_back(item.into());
                continue;
            }
            let decoded = self.items.decode(item, &self.head)?;
            if decoded.is_err() {
                self.inbox.check_framing(&frame)?;
            }
            return Ok(Some(decoded.map_err(|error| blame(error, item))));
        }
    }
}

impl<T: ?Sized> Iterator for ListDecoder<T> {
    type Item = Result<Decoded<T>, StreamError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.inbox.error().is_none() {
            match self.advance() {
                Ok(next) => {
                    if next.is_some() {
                        self.count += 1;
                    }
                    return next;
                }
                Err(error) => {
                    self.held = VecDeque::new();
                    self.inbox.fail(self.inbox.fatal(error));
                }
            }
        }
        self.inbox.report().map(Err)
    }
}

impl<T: ?Sized> fmt::Debug for ListDecoder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ListDecoder").field("inbox", &self.inbox).field("items", &self.count).finish_non_exhaustive()
    }
}
