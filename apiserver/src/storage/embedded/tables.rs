//! The file's format, and the reads and writes on it.
//!
//! There are three tables from bytes to bytes. Numbers have eight bytes, big-endian, so that they sort.
//!
//! | Table | Key | Value |
//! |---|---|---|
//! | `apimachinery` | `format`, `revision`, `compacted` or `history_bytes` | A number |
//! | `log` | A revision | The [`Record`] of that write |
//! | `keys` | A key | The revision of its latest record |
//!
//! The log has every record after `compacted`. Of the others, it has those that held a key's value at `compacted`.

use apimachinery::Str;
use bytes::Bytes;
use redb::{Database, ReadOnlyTable, ReadableDatabase, ReadableTable, Table, TableDefinition, TableError};

use super::unavailable;
use crate::storage::{Batch, Change, Entry, Page, Range, Revision, StorageError, Written};

pub(super) const FORMAT: u64 = 1;

type Raw = &'static [u8];
const META: TableDefinition<Raw, Raw> = TableDefinition::new("apimachinery");
const LOG: TableDefinition<Raw, Raw> = TableDefinition::new("log");
const KEYS: TableDefinition<Raw, Raw> = TableDefinition::new("keys");

/// About how much of the log a watch reads at a time.
const BATCH_BYTES: usize = 1 << 20;

/// The arguments of [`Storage::write`](crate::storage::Storage::write).
pub(super) struct Write {
    pub(super) key: Str,
    pub(super) expected: Option<Revision>,
    pub(super) value: Option<Bytes>,
}

impl Write {
    pub(super) fn size(&self) -> usize {
        self.key.len() + self.value.as_ref().map_or(0, Bytes::len)
    }
}

/// One write. It is stored as `previous`, the key's length, the key, and then 0 for a deletion or 1 and the value.
struct Record<'a> {
    /// The revision of the key's record before this one, or 0.
    previous: Revision,
    key: &'a str,
    value: Option<&'a [u8]>,
}

impl<'a> Record<'a> {
    fn encode(&self) -> Vec<u8> {
        let previous = self.previous.to_be_bytes();
        let key_length = (self.key.len() as u64).to_be_bytes();
        let has_value = [u8::from(self.value.is_some())];
        [&previous[..], &key_length, self.key.as_bytes(), &has_value, self.value.unwrap_or_default()].concat()
    }

    fn decode(bytes: &'a [u8]) -> Result<Self, redb::Error> {
        let (previous, rest) = bytes.split_at_checked(8).ok_or_else(damaged)?;
        let (key_length, rest) = rest.split_at_checked(8).ok_or_else(damaged)?;
        let (key, rest) = rest.split_at_checked(number(key_length)? as usize).ok_or_else(damaged)?;
        let value = match rest {
            [0] => None,
            [1, value @ ..] => Some(value),
            _ => return Err(damaged()),
        };
        Ok(Self { previous: number(previous)?, key: str::from_utf8(key).map_err(|_| damaged())?, value })
    }
}

fn damaged() -> redb::Error {
    redb::Error::Corrupted("a record is missing or malformed".to_owned())
}

fn number(bytes: &[u8]) -> Result<u64, redb::Error> {
    bytes.try_into().map(u64::from_be_bytes).map_err(|_| damaged())
}

fn get_number(table: &impl ReadableTable<Raw, Raw>, key: &str) -> Result<Option<u64>, redb::Error> {
    table.get(key.as_bytes())?.map(|found| number(found.value())).transpose()
}

fn set_number(table: &mut Table<Raw, Raw>, key: &str, value: u64) -> Result<(), redb::Error> {
    table.insert(key.as_bytes(), &value.to_be_bytes()[..])?;
    Ok(())
}

struct Counters {
    revision: Revision,
    /// The oldest state that can be read.
    compacted: Revision,
    /// The size of the records after `compacted`.
    history_bytes: u64,
}

impl Counters {
    fn load(meta: &impl ReadableTable<Raw, Raw>) -> Result<Self, redb::Error> {
        let get = |name| get_number(meta, name)?.ok_or_else(damaged);
        Ok(Self { revision: get("revision")?, compacted: get("compacted")?, history_bytes: get("history_bytes")? })
    }

    fn save(&self, meta: &mut Table<Raw, Raw>) -> Result<(), redb::Error> {
        set_number(meta, "revision", self.revision)?;
        set_number(meta, "compacted", self.compacted)?;
        set_number(meta, "history_bytes", self.history_bytes)
    }
}

pub(super) fn initialize(database: &Database) -> Result<(), redb::Error> {
    let transaction = database.begin_write()?;
    {
        let mut meta = transaction.open_table(META)?;
        set_number(&mut meta, "format", FORMAT)?;
        Counters { revision: 1, compacted: 1, history_bytes: 0 }.save(&mut meta)?;
        transaction.open_table(LOG)?;
        transaction.open_table(KEYS)?;
    }
    Ok(transaction.commit()?)
}

/// The version of the format, or `None` for another program's database.
pub(super) fn format(database: &Database) -> Result<Option<u64>, redb::Error> {
    match database.begin_read()?.open_table(META) {
        Ok(meta) => get_number(&meta, "format"),
        Err(TableError::Storage(error)) => Err(error.into()),
        Err(_) => Ok(None),
    }
}

/// The revision of the latest commit.
pub(super) fn revision(database: &Database) -> Result<Revision, redb::Error> {
    Ok(Counters::load(&database.begin_read()?.open_table(META)?)?.revision)
}

/// The entry that a key had at the revision `at`, given the revision of its latest record.
fn entry_at(log: &impl ReadableTable<Raw, Raw>, latest: Revision, at: Revision) -> Result<Option<Entry>, redb::Error> {
    let mut revision = latest;
    // The chain ends at 0, or at a deletion that has been compacted. The log has neither.
    while let Some(stored) = log.get(&revision.to_be_bytes()[..])? {
        let record = Record::decode(stored.value())?;
        if revision <= at {
            let value = record.value.map(Bytes::copy_from_slice);
            return Ok(value.map(|value| Entry { key: record.key.into(), value, revision }));
        }
        if record.previous >= revision {
            return Err(damaged());
        }
        revision = record.previous;
    }
    Ok(None)
}

/// Makes `writes` in one durable transaction. Returns how each ended, and the revision after them.
pub(super) fn commit(
    database: &Database,
    writes: &[Write],
    max_history_bytes: u64,
) -> Result<(Vec<Written>, Revision), redb::Error> {
    let mut transaction = database.begin_write()?;
    // With one phase, redb would take damage to the last commit for a crash within it, and silently undo it.
    transaction.set_two_phase_commit(true);

    let mut meta = transaction.open_table(META)?;
    let mut editor = Editor {
        log: transaction.open_table(LOG)?,
        keys: transaction.open_table(KEYS)?,
        counters: Counters::load(&meta)?,
    };
    let before = editor.counters.revision;
    let outcomes = writes.iter().map(|write| editor.write(write)).collect::<Result<Vec<_>, _>>()?;
    let after = editor.counters.revision;
    if after == before {
        return Ok((outcomes, after));
    }
    // Readers stay at `before` until they are told of this commit, so that state must remain.
    while editor.counters.history_bytes > max_history_bytes && editor.counters.compacted < before {
        editor.compact_one()?;
    }
    editor.counters.save(&mut meta)?;
    drop((editor, meta));
    transaction.commit()?;
    Ok((outcomes, after))
}

struct Editor<'a> {
    log: Table<'a, Raw, Raw>,
    keys: Table<'a, Raw, Raw>,
    counters: Counters,
}

impl Editor<'_> {
    fn write(&mut self, write: &Write) -> Result<Written, redb::Error> {
        let previous = get_number(&self.keys, &write.key)?.unwrap_or(0);
        let current = entry_at(&self.log, previous, self.counters.revision)?;
        if current.as_ref().map(|entry| entry.revision) != write.expected {
            return Ok(Written::Conflict(current));
        }
        // As in etcd, deleting a key that is absent takes no revision.
        if current.is_none() && write.value.is_none() {
            return Ok(Written::At(self.counters.revision));
        }
        let record = Record { previous, key: &write.key, value: write.value.as_deref() }.encode();
        self.counters.revision += 1;
        self.counters.history_bytes += record.len() as u64;
        self.log.insert(&self.counters.revision.to_be_bytes()[..], &record[..])?;
        set_number(&mut self.keys, &write.key, self.counters.revision)?;
        Ok(Written::At(self.counters.revision))
    }

    /// Gives up the oldest state, and removes the records that only it needed.
    fn compact_one(&mut self) -> Result<(), redb::Error> {
        let revision = self.counters.compacted + 1;
        let stored = self.log.get(&revision.to_be_bytes()[..])?.ok_or_else(damaged)?;
        let record = Record::decode(stored.value())?;
        let previous = record.previous;
        let deleted_key = record.value.is_none().then(|| record.key.to_owned());
        self.counters.compacted = revision;
        self.counters.history_bytes = self.counters.history_bytes.saturating_sub(stored.value().len() as u64);
        drop(stored);

        self.log.remove(&previous.to_be_bytes()[..])?;
        if let Some(key) = deleted_key {
            self.log.remove(&revision.to_be_bytes()[..])?;
            if get_number(&self.keys, &key)? == Some(revision) {
                self.keys.remove(key.as_bytes())?;
            }
        }
        Ok(())
    }
}

/// One state of the file, with its history.
pub(super) struct Snapshot {
    log: ReadOnlyTable<Raw, Raw>,
    keys: ReadOnlyTable<Raw, Raw>,
    revision: Revision,
    compacted: Revision,
}

impl Snapshot {
    pub(super) fn new(database: &Database) -> Result<Self, redb::Error> {
        let transaction = database.begin_read()?;
        let Counters { revision, compacted, .. } = Counters::load(&transaction.open_table(META)?)?;
        Ok(Self { log: transaction.open_table(LOG)?, keys: transaction.open_table(KEYS)?, revision, compacted })
    }

    pub(super) fn hide_after(&mut self, revision: Revision) {
        self.revision = self.revision.min(revision);
    }

    pub(super) fn get(&self, key: &str) -> Result<Option<Entry>, StorageError> {
        match get_number(&self.keys, key).map_err(unavailable)? {
            Some(latest) => entry_at(&self.log, latest, self.revision).map_err(unavailable),
            None => Ok(None),
        }
    }

    pub(super) fn list(&self, range: Range<'_>) -> Result<Page, StorageError> {
        let at = range.at.unwrap_or(self.revision);
        if at > self.revision {
            return Err(StorageError::FutureRevision);
        }
        if at < self.compacted {
            return Err(StorageError::Compacted);
        }
        self.read_page(range, at).map_err(unavailable)
    }

    fn read_page(&self, range: Range<'_>, at: Revision) -> Result<Page, redb::Error> {
        let mut page = Page { entries: Vec::new(), revision: at, has_more: false };
        for row in self.keys.range(range.start.max(range.prefix).as_bytes()..)? {
            let (key, latest) = row?;
            if !key.value().starts_with(range.prefix.as_bytes()) {
                break;
            }
            if let Some(entry) = entry_at(&self.log, number(latest.value())?, at)? {
                if page.entries.len() == range.limit {
                    page.has_more = true;
                    break;
                }
                page.entries.push(entry);
            }
        }
        Ok(page)
    }

    /// The next changes under `prefix`. The snapshot must have reached `after`.
    pub(super) fn changes(&self, prefix: &str, after: Revision) -> Result<Batch, StorageError> {
        if after < self.compacted {
            return Err(StorageError::Compacted);
        }
        self.read_batch(prefix, after).map_err(unavailable)
    }

    fn read_batch(&self, prefix: &str, after: Revision) -> Result<Batch, redb::Error> {
        let mut batch = Batch { changes: Vec::new(), revision: after };
        let mut bytes_read = 0;
        let first = (after + 1).to_be_bytes();
        for row in self.log.range(&first[..]..)? {
            let (revision, stored) = row?;
            let revision = number(revision.value())?;
            if revision > self.revision || bytes_read >= BATCH_BYTES {
                break;
            }
            let record = Record::decode(stored.value())?;
            if record.key.starts_with(prefix) {
                let value = record.value.map(Bytes::copy_from_slice);
                batch.changes.push(Change { key: record.key.into(), value, revision });
            }
            batch.revision = revision;
            bytes_read += stored.value().len();
        }
        if batch.revision == after && after < self.revision {
            return Err(damaged());
        }
        Ok(batch)
    }
}
