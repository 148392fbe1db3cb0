//! [`Pager`]: a list, across its pages.

use std::collections::VecDeque;

use apimachinery::meta::{ListOptions, ResourceVersionMatch, Status};
use apimachinery::rest::Verb;
use apimachinery::{Object, Str};
use tokio::time::sleep;

use super::endpoint::{Endpoint, typed};
use super::page::{MAX_EXPIRED_LISTS, Page, Progress, Read};
use crate::send::Retries;
use crate::{Error, ErrorKind, Result};

/// Items are held back until their page is whole, so a page that breaks off can be read again with no item twice.
/// A page with more than this is handed out as it comes, to keep memory constant.
const MAX_HELD_ITEMS: usize = 1000;
const MAX_HELD_BYTES: u64 = 32 << 20;

/// The most that one response may add to a list that is kept in memory, if it was asked to be only a page.
const MAX_COLLECTED_PAGE_BYTES: u64 = 256 << 20;

/// A `Vec` of any type of object. Unboxing each item as it comes lets the next page reuse the memory of the boxes.
pub(super) trait Items: Send {
    fn push(&mut self, item: Box<dyn Object>);
    fn clear(&mut self);
}

impl<T: Object> Items for Vec<T> {
    fn push(&mut self, item: Box<dyn Object>) {
        Vec::push(self, typed(item));
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }
}

pub(super) struct Pager {
    endpoint: Endpoint,
    /// Those of the page that is being read, or is next.
    options: ListOptions,
    page: Option<Page>,
    held: VecDeque<Result<Box<dyn Object>>>,
    /// Whether some items of `page` have been handed out.
    is_page_begun: bool,
    progress: Progress,
    /// The bytes of the pages that have ended.
    bytes: u64,
    /// It is set when the last page has ended, or the list has failed.
    resource_version: Option<Str>,
}

impl Pager {
    pub(super) fn new(endpoint: Endpoint, options: ListOptions) -> Self {
        Self {
            endpoint,
            options,
            page: None,
            held: VecDeque::new(),
            is_page_begun: false,
            progress: Progress::default(),
            bytes: 0,
            resource_version: None,
        }
    }

    /// The next item. More may follow an error only if that is of the kind `Decode`.
    pub(super) async fn next(&mut self) -> Option<Result<Box<dyn Object>>> {
        while self.held.is_empty() && self.resource_version.is_none() {
            if let Err(error) = self.fill().await {
                self.page = None;
                self.held = VecDeque::from([Err(error)]);
                self.resource_version = Some(Str::new());
            }
        }
        let item = self.held.pop_front()?;
        Some(item.map_err(|error| self.endpoint.blame(error, "list", &self.endpoint.key(""))))
    }

    /// The state that the list shows, once its last page has ended.
    pub(super) fn resource_version(&self) -> Option<&str> {
        self.resource_version.as_deref().filter(|version| !version.is_empty())
    }

    async fn fill(&mut self) -> Result<()> {
        let mut retries = Retries::for_read(self.endpoint.sender.timeout);
        loop {
            let page = match self.page.take() {
                Some(page) => page,
                None => {
                    let request = self.endpoint.collection_path().request(Verb::List)?.with_options(&self.options)?;
                    Page::open(&self.endpoint, &request, &mut retries).await?
                }
            };
            match self.read(page).await {
                Err(error) if !self.is_page_begun => {
                    self.held.clear();
                    sleep(retries.wait_after(error)?).await;
                }
                outcome => return outcome,
            }
        }
    }

    async fn read(&mut self, mut page: Page) -> Result<()> {
        let start = page.bytes();
        loop {
            let (metadata, count) = match page.next().await? {
                Read::End { metadata, count } => (metadata, count),
                Read::Item(item) => {
                    self.progress.count_item()?;
                    self.held.push_back(item);
                    if self.held.len() <= MAX_HELD_ITEMS && page.bytes() - start <= MAX_HELD_BYTES {
                        continue;
                    }
                    self.is_page_begun = true;
                    self.page = Some(page);
                    return Ok(());
                }
            };
            self.progress.check(&metadata, count)?;
            self.bytes += page.bytes();
            self.is_page_begun = false;
            if metadata.r#continue.is_empty() {
                self.resource_version = Some(metadata.resource_version);
            }
            // The token names the state, and a server refuses a version beside it.
            self.options.r#continue = metadata.r#continue;
            self.options.resource_version = Str::new();
            self.options.resource_version_match = ResourceVersionMatch::default();
            return Ok(());
        }
    }

    /// Fills `items`, and returns the resource version of the list. They may have taken `max_bytes` on the wire.
    pub(super) async fn collect(
        endpoint: Endpoint,
        options: ListOptions,
        max_bytes: u64,
        items: &mut dyn Items,
    ) -> Result<Str> {
        for _ in 0..MAX_EXPIRED_LISTS {
            let mut pager = Self::new(endpoint.clone(), options.clone());
            match pager.take_all(max_bytes, items).await {
                // The server has dropped the state of the first pages. Nothing was handed out, so start again.
                Err(error) if error.is_status(Status::is_expired) && !pager.options.r#continue.is_empty() => {}
                outcome => return outcome,
            }
        }
        Self::new(endpoint, ListOptions { limit: 0, ..options }).take_all(max_bytes, items).await
    }

    async fn take_all(&mut self, max_bytes: u64, items: &mut dyn Items) -> Result<Str> {
        // An earlier attempt may have left some.
        items.clear();
        // An empty item is three bytes on the wire, so each also counts with the size of its struct.
        let mut struct_bytes = 0;
        let mut page_start = 0;
        while let Some(item) = self.next().await {
            let item = item?;
            struct_bytes += size_of_val(&*item) as u64;
            items.push(item);

            let bytes = struct_bytes + self.bytes + self.page.as_ref().map_or(0, Page::bytes);
            if self.page.is_none() {
                page_start = bytes;
            }
            let is_page_endless = self.options.limit > 0 && bytes.saturating_sub(page_start) > MAX_COLLECTED_PAGE_BYTES;
            if bytes > max_bytes || is_page_endless {
                let remedy = if bytes > max_bytes {
                    format!("raise `max_bytes` from {max_bytes}")
                } else {
                    "lower `page_size`".to_owned()
                };
                let message = format!("the list is too large to keep in memory; read it with `stream`, or {remedy}");
                let error = Error::new(ErrorKind::Response, message);
                return Err(self.endpoint.blame(error, "list", &self.endpoint.key("")));
            }
        }
        Ok(self.resource_version.take().unwrap_or_default())
    }
}
