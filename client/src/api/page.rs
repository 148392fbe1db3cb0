//! [`Page`]: one response to a list request, read item by item.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use apimachinery::codec::ListDecoder;
use apimachinery::meta::ListMeta;
use apimachinery::rest::Request;
use apimachinery::{Object, Str};

use super::endpoint::{Endpoint, Form, http_request, stream_error};
use crate::send::{Reply, Retries, format_of};
use crate::{Error, ErrorKind, Result};

/// How many items a page is asked to have, as in kubectl.
pub(super) const DEFAULT_PAGE_SIZE: u32 = 500;

/// After this many lists that expired between pages, one request asks for everything, which cannot expire.
pub(super) const MAX_EXPIRED_LISTS: usize = 2;

/// A server may ignore the page size. This is more than all the pods of the largest cluster.
const MAX_PAGE_BYTES: u64 = 4 << 30;

/// A page may be empty if a selector has passed over its items, but a server fills its pages if it can.
const MAX_EMPTY_PAGES: usize = 1000;

/// No list has more pages, even with one item on each.
const MAX_PAGES: usize = 1_000_000;

/// etcd is full long before a collection has this many objects.
const MAX_ITEMS: usize = 5_000_000;

pub(super) struct Page {
    reply: Reply,
    /// It is `None` once the page has ended.
    decoder: Option<ListDecoder>,
    bytes: u64,
    /// The kind of the items, if it is built in. The list of a custom resource may have any kind.
    built_in_kind: Option<Str>,
}

pub(super) enum Read {
    /// The error is about this item alone.
    Item(Result<Box<dyn Object>>),
    End {
        metadata: ListMeta,
        count: usize,
    },
}

impl Page {
    pub(super) async fn open(endpoint: &Endpoint, request: &Request, retries: &mut Retries) -> Result<Self> {
        let reply = endpoint.sender.open_within(&http_request(request, endpoint.accept_list())?, retries).await?;
        Self::new(endpoint, reply)
    }

    pub(super) fn new(endpoint: &Endpoint, reply: Reply) -> Result<Self> {
        let decoder = endpoint.object_type.decoder.list(format_of(reply.headers())?)?;
        let built_in_kind = (endpoint.object_type.form == Form::Protobuf).then(|| endpoint.gvk.kind().into());
        Ok(Self { reply, decoder: Some(decoder), bytes: 0, built_in_kind })
    }

    /// How much of the body has come.
    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The page must not be read after an error or its end.
    pub(super) async fn next(&mut self) -> Result<Read> {
        while let Some(decoder) = &mut self.decoder {
            match decoder.next() {
                Some(Ok(item)) => return Ok(Read::Item(Ok(item.into_object()))),
                Some(Err(error)) if error.is_fatal() => return Err(stream_error(error)),
                Some(Err(error)) => return Ok(Read::Item(Err(stream_error(error)))),
                None => {}
            }
            let Some(chunk) = self.reply.chunk().await? else { break };
            self.bytes += chunk.len() as u64;
            if self.bytes > MAX_PAGE_BYTES {
                return Err(endless());
            }
            decoder.push(&chunk);
        }
        let decoder = self.decoder.take().expect("a page is not read after its end");
        let summary = decoder.finish().map_err(stream_error)?;
        let Some(gvk) = &summary.gvk else {
            return Err(Error::new(ErrorKind::Response, "the answer names no kind, and is not a Kubernetes list"));
        };
        // An empty list has no item to show that it is the wrong one, and would make every object look deleted.
        let item_kind = gvk.kind().strip_suffix("List").unwrap_or(gvk.kind());
        if !item_kind.is_empty() && self.built_in_kind.as_ref().is_some_and(|kind| kind != item_kind) {
            return Err(Error::new(ErrorKind::Response, format!("the answer is of the kind {:?}", gvk.kind())));
        }
        Ok(Read::End { metadata: summary.metadata, count: summary.count })
    }
}

/// Notices a list whose pages or items would never end.
#[derive(Default)]
pub(super) struct Progress {
    hasher: RandomState,
    tokens: HashSet<u64>,
    empty_pages: usize,
    items: usize,
}

impl Progress {
    /// Takes note of an item.
    pub(super) fn count_item(&mut self) -> Result<()> {
        self.items += 1;
        if self.items > MAX_ITEMS { Err(endless()) } else { Ok(()) }
    }

    /// Takes note of a page that had `count` items.
    pub(super) fn check(&mut self, page: &ListMeta, count: usize) -> Result<()> {
        if page.r#continue.is_empty() {
            return Ok(());
        }
        self.empty_pages = if count == 0 { self.empty_pages + 1 } else { 0 };
        let is_new = self.tokens.insert(self.hasher.hash_one(&page.r#continue));
        if !is_new || self.empty_pages > MAX_EMPTY_PAGES || self.tokens.len() > MAX_PAGES {
            return Err(endless());
        }
        Ok(())
    }
}

fn endless() -> Error {
    Error::new(ErrorKind::Response, "the server's list does not end")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Decoding this many items would take minutes without optimization.
    #[test]
    fn endless_items_are_an_error() {
        let mut progress = Progress::default();
        let accepted = (0..MAX_ITEMS * 2).take_while(|_| progress.count_item().is_ok()).count();
        assert_eq!(accepted, MAX_ITEMS);
    }
}
