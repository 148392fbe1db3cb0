//! The two ways in which redb reaches the file. Neither locks it, since our own lock must outlast a reopening.

use std::fs::File;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use redb::backends::FileBackend;
use redb::{BackendError, StorageBackend};

/// Reads and writes the file.
#[derive(Debug)]
pub(super) struct Direct(FileBackend);

impl Direct {
    pub(super) fn new(file: &File) -> io::Result<Self> {
        Ok(Self(FileBackend::new(file.try_clone()?)))
    }
}

impl StorageBackend for Direct {
    fn len(&self) -> Result<u64, BackendError> {
        self.0.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        self.0.read(offset, out)
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        self.0.set_len(length)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.0.sync_data()
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.0.write(offset, data)
    }
}

/// Reads the file, and keeps writes in memory.
///
/// redb cannot open a file that was not closed cleanly without writing a few pages. This lets it read a file that
/// must not be changed, or that cannot be.
#[derive(Debug)]
pub(super) struct Overlay {
    file: Direct,
    edits: Mutex<Edits>,
}

#[derive(Debug)]
struct Edits {
    length: u64,
    /// The file's own bytes count up to here. Zeros follow.
    file_length: u64,
    /// Offsets and bytes, the oldest first.
    writes: Vec<(u64, Vec<u8>)>,
}

impl Overlay {
    pub(super) fn new(file: &File) -> io::Result<Self> {
        let length = file.metadata()?.len();
        let edits = Edits { length, file_length: length, writes: Vec::new() };
        Ok(Self { file: Direct::new(file)?, edits: Mutex::new(edits) })
    }

    fn edits(&self) -> MutexGuard<'_, Edits> {
        self.edits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StorageBackend for Overlay {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.edits().length)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let edits = self.edits();
        let end = offset.saturating_add(out.len() as u64);
        if end > edits.length {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let (stored, beyond) = out.split_at_mut(end.min(edits.file_length).saturating_sub(offset) as usize);
        self.file.read(offset, stored)?;
        beyond.fill(0);

        for (start, data) in &edits.writes {
            let from = offset.max(*start);
            let to = end.min(start + data.len() as u64);
            if from < to {
                let written = &data[(from - start) as usize..(to - start) as usize];
                out[(from - offset) as usize..(to - offset) as usize].copy_from_slice(written);
            }
        }
        Ok(())
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        let mut edits = self.edits();
        edits.length = length;
        edits.file_length = edits.file_length.min(length);
        for (start, data) in &mut edits.writes {
            data.truncate(usize::try_from(length.saturating_sub(*start)).unwrap_or(usize::MAX));
        }
        Ok(())
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.edits().writes.push((offset, data.to_vec()));
        Ok(())
    }
}
