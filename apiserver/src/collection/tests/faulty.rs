//! A memory storage whose watches can be stalled and broken.

use std::sync::Mutex;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tokio::sync::watch::Sender;

use crate::BoxFuture;
use crate::storage::{Changes, Entry, Memory, Page, Range, Revision, Storage, StorageError, Written};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Fault {
    #[default]
    None,
    /// Watches say nothing.
    Stalled,
    /// Watches fail.
    Broken,
    /// Watches fail, and so do lists of many entries, as a cache's are.
    Overloaded,
}

#[derive(Default)]
pub(super) struct Faulty {
    memory: Mutex<Memory>,
    fault: Sender<Fault>,
}

impl Faulty {
    pub(super) fn memory(&self) -> Memory {
        self.memory.lock().unwrap().clone()
    }

    pub(super) fn inject(&self, fault: Fault) {
        self.fault.send_replace(fault);
    }

    /// Goes back to revision 1.
    pub(super) fn wipe(&self) {
        *self.memory.lock().unwrap() = Memory::new();
    }
}

fn unavailable() -> StorageError {
    StorageError::Unavailable("an injected fault".into())
}

impl Storage for Faulty {
    fn get<'a>(&'a self, key: &'a str) -> BoxFuture<'a, Result<Option<Entry>, StorageError>> {
        Box::pin(async move { self.memory().get(key).await })
    }

    fn list<'a>(&'a self, range: Range<'a>) -> BoxFuture<'a, Result<Page, StorageError>> {
        let fails = *self.fault.borrow() == Fault::Overloaded && range.limit > 100;
        Box::pin(async move { if fails { Err(unavailable()) } else { self.memory().list(range).await } })
    }

    fn write<'a>(
        &'a self,
        key: &'a str,
        expected: Option<Revision>,
        value: Option<Bytes>,
    ) -> BoxFuture<'a, Result<Written, StorageError>> {
        Box::pin(async move { self.memory().write(key, expected, value).await })
    }

    fn watch(&self, prefix: &str, after: Revision) -> Changes {
        let state = (self.memory().watch(prefix, after), self.fault.subscribe());
        Box::pin(stream::unfold(state, |(mut changes, mut faults)| async move {
            let next = loop {
                let fault = *faults.borrow_and_update();
                if matches!(fault, Fault::Broken | Fault::Overloaded) {
                    break Err(unavailable());
                }
                tokio::select! {
                    biased;
                    _ = faults.changed() => {}
                    next = changes.next(), if fault == Fault::None => break next?,
                }
            };
            Some((next, (changes, faults)))
        }))
    }

    fn revision(&self) -> BoxFuture<'_, Result<Revision, StorageError>> {
        Box::pin(async move { self.memory().revision().await })
    }

    fn request_progress(&self) {
        self.memory().request_progress();
    }
}
