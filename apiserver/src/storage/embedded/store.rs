//! [`Store`]: the open database, which is opened again after an I/O error, since redb refuses everything after one.
//!
//! A revision is published once it is durable, and before its write is acknowledged. Readers see nothing after the
//! published revision, so every read, watch and call of `revision` agrees on when a write happened.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use redb::Database;
use tokio::sync::watch;

use super::file::{self, DataFile, OpenError};
use super::tables::{self, Snapshot, Write};
use super::{closed, unavailable};
use crate::storage::{Revision, StorageError, Written};
use crate::{Error, ErrorKind};

/// Reads wait while the file is reopened. After that, writes are refused for this many times as long.
const PAUSE_FACTOR: u32 = 10;
const MIN_PAUSE: Duration = Duration::from_millis(250);

pub(super) struct Store {
    /// `None` after closing, or if the file could not be reopened. Replaced only by the holder of `control`.
    database: RwLock<Option<Database>>,
    /// Held from the start of a commit until the database has recovered from it. Taken before `database`.
    control: Mutex<Control>,
    published: watch::Sender<Published>,
    history_bytes: u64,
}

struct Control {
    /// `None` after closing.
    file: Option<DataFile>,
    is_writable: bool,
    pause: Option<Pause>,
}

/// The time after an error in which the file is left alone.
struct Pause {
    until: Instant,
    cause: Failure,
}

/// What watches wait for.
#[derive(Clone, Copy)]
pub(super) struct Published {
    pub(super) revision: Revision,
    pub(super) progress_requests: u64,
    pub(super) is_closed: bool,
}

/// Why a whole group of writes failed.
#[derive(Clone)]
pub(super) enum Failure {
    Full,
    Other(Arc<dyn std::error::Error + Send + Sync>),
}

impl Failure {
    pub(super) fn to_error(&self) -> StorageError {
        match self {
            Self::Full => StorageError::Full,
            Self::Other(cause) => unavailable(cause.clone()),
        }
    }
}

impl Control {
    fn current_pause(&self) -> Option<&Pause> {
        self.pause.as_ref().filter(|pause| Instant::now() < pause.until)
    }
}

impl Store {
    pub(super) fn open(folder: &Path, history_bytes: u64) -> Result<Self, Error> {
        Self::open_file(folder, history_bytes).map_err(|error| {
            let message = format!("cannot open the storage {}", folder.join(file::NAME).display());
            Error::new(ErrorKind::Config, message).with_source(error)
        })
    }

    fn open_file(folder: &Path, history_bytes: u64) -> Result<Self, OpenError> {
        let file = DataFile::open(folder)?;
        let database = file.writable()?;
        let published = Published { revision: tables::revision(&database)?, progress_requests: 0, is_closed: false };
        Ok(Self {
            database: RwLock::new(Some(database)),
            control: Mutex::new(Control { file: Some(file), is_writable: true, pause: None }),
            published: watch::Sender::new(published),
            history_bytes,
        })
    }

    pub(super) fn revision(&self) -> Revision {
        self.published.borrow().revision
    }

    pub(super) fn subscribe(&self) -> watch::Receiver<Published> {
        self.published.subscribe()
    }

    pub(super) fn request_progress(&self) {
        self.published.send_modify(|published| published.progress_requests += 1);
    }

    fn publish(&self, revision: Revision) {
        if revision > self.revision() {
            self.published.send_modify(|published| published.revision = revision);
        }
    }

    fn control(&self) -> MutexGuard<'_, Control> {
        self.control.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_database<T>(&self, work: impl FnOnce(&Database) -> Result<T, redb::Error>) -> Result<T, redb::Error> {
        let database = self.database.read().unwrap_or_else(PoisonError::into_inner);
        work(database.as_ref().ok_or(redb::Error::DatabaseClosed)?)
    }

    pub(super) fn read<T>(&self, reader: impl Fn(&Snapshot) -> Result<T, StorageError>) -> Result<T, StorageError> {
        let attempt = || {
            let result = self.with_database(|database| {
                let mut snapshot = Snapshot::new(database)?;
                // In this order, the snapshot cannot have compacted the published revision.
                snapshot.hide_after(self.revision());
                Ok(reader(&snapshot))
            });
            result.map_err(unavailable)?
        };
        let first = attempt();
        if !matches!(first, Err(StorageError::Unavailable(_))) {
            return first;
        }

        // A commit may have failed just now. The lock waits for its recovery, and holds off the next one.
        let mut control = self.control();
        if control.file.is_none() {
            return Err(closed());
        }
        match attempt() {
            Err(StorageError::Unavailable(cause)) if control.current_pause().is_none() => {
                tracing::error!("cannot read the storage's file: {cause}");
                let started = Instant::now();
                let _ = self.reopen(&mut control);
                pause(&mut control, started, Failure::Other(cause.into()));
                attempt()
            }
            second => second,
        }
    }

    pub(super) fn commit(&self, writes: &[Write]) -> Result<Vec<Written>, Failure> {
        let mut control = self.control();
        if let Some(pause) = control.current_pause() {
            return Err(pause.cause.clone());
        }
        if !control.is_writable {
            let started = Instant::now();
            if let Err(error) = self.reopen(&mut control) {
                return Err(pause(&mut control, started, failure(error, true)));
            }
        }

        let before = self.revision();
        match self.with_database(|database| tables::commit(database, writes, self.history_bytes)) {
            Ok((outcomes, revision)) => {
                self.publish(revision);
                Ok(outcomes)
            }
            Err(error) => {
                tracing::error!("cannot write to the storage's file: {error}");
                let started = Instant::now();
                let _ = self.reopen(&mut control);
                let is_unchanged = self.with_database(tables::revision).is_ok_and(|revision| revision == before);
                Err(pause(&mut control, started, failure(error, is_unchanged)))
            }
        }
    }

    /// If the file cannot be opened for writing, this fails, but still opens it for reading.
    fn reopen(&self, control: &mut Control) -> Result<(), redb::Error> {
        let file = control.file.as_ref().ok_or(redb::Error::DatabaseClosed)?;
        control.is_writable = false;
        let mut database = self.database.write().unwrap_or_else(PoisonError::into_inner);
        *database = None;
        match file.writable() {
            Ok(reopened) => {
                // A commit that reported an error may be in the file all the same. Opening has synced it.
                self.publish(tables::revision(&reopened)?);
                *database = Some(reopened);
                control.is_writable = true;
                Ok(())
            }
            Err(error) => {
                *database = file.read_only().ok();
                Err(error)
            }
        }
    }

    pub(super) fn close(&self) {
        let mut control = self.control();
        *self.database.write().unwrap_or_else(PoisonError::into_inner) = None;
        control.file = None;
        self.published.send_modify(|published| published.is_closed = true);
    }
}

fn pause(control: &mut Control, reopening_started: Instant, cause: Failure) -> Failure {
    let length = MIN_PAUSE.max(reopening_started.elapsed() * PAUSE_FACTOR);
    control.pause = Some(Pause { until: Instant::now() + length, cause: cause.clone() });
    cause
}

/// `Full` promises that the writes were not made, so it needs the file to be unchanged.
fn failure(error: redb::Error, is_unchanged: bool) -> Failure {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    match &error {
        redb::Error::Io(cause)
            if is_unchanged && matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge) =>
        {
            Failure::Full
        }
        _ => Failure::Other(Arc::new(error)),
    }
}
