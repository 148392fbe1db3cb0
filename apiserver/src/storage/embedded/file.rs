//! [`DataFile`]: creates the file, locks it, and checks that it is ours.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use redb::{Builder, Database};

use super::backend::{Direct, Overlay};
use super::tables::{self, FORMAT};

pub(super) const NAME: &str = "objects.redb";
/// The file's name until it is complete, so that a crash cannot leave half of one.
const DRAFT_NAME: &str = "objects.redb.new";
/// The watch cache serves most reads, and the system caches the file too.
const CACHE_BYTES: usize = 2 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum OpenError {
    #[error("another server is using it; stop that one, or choose another folder")]
    InUse,
    #[error("it is damaged, or is not an API server's storage; restore it from a backup, or choose another folder")]
    Unreadable(#[source] Option<redb::Error>),
    #[error("it is not an API server's storage; choose another folder")]
    Foreign,
    #[error("it has format {0}, and this version reads format {FORMAT}; use a newer version of the server")]
    Newer(u64),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] redb::Error),
}

/// The file, which no other process can open while this exists.
pub(super) struct DataFile(File);

impl DataFile {
    pub(super) fn open(folder: &Path) -> Result<Self, OpenError> {
        let path = folder.join(NAME);
        if !exists(&path)?
            && let Some(created) = Self::create(folder)?
        {
            return Ok(created);
        }
        let file = Self::lock(OpenOptions::new().read(true).write(true).open(path)?)?;
        // redb panics on some kinds of damage.
        catch_unwind(AssertUnwindSafe(|| file.check())).unwrap_or(Err(OpenError::Unreadable(None)))?;
        Ok(file)
    }

    /// Returns `None` if another process was faster.
    fn create(folder: &Path) -> Result<Option<Self>, OpenError> {
        let mut folders = DirBuilder::new();
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
            folders.mode(0o700);
            options.mode(0o600);
        }
        let folder = std::path::absolute(folder)?;
        let new_folders = folder.ancestors().take_while(|ancestor| !ancestor.exists()).count();
        folders.recursive(true).create(&folder)?;

        let draft = folder.join(DRAFT_NAME);
        let file = Self::lock(options.read(true).write(true).create(true).truncate(false).open(&draft)?)?;
        if exists(&folder.join(NAME))? {
            return Ok(None);
        }
        file.0.set_len(0)?;
        tables::initialize(&file.writable()?)?;
        fs::rename(draft, folder.join(NAME))?;

        // A new name is durable only once the folder that holds it is.
        if cfg!(unix) {
            for changed in folder.ancestors().take(new_folders + 1) {
                File::open(changed)?.sync_all()?;
            }
        }
        Ok(Some(file))
    }

    fn lock(file: File) -> Result<Self, OpenError> {
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Verifies every checksum and the format, without changing a byte.
    fn check(&self) -> Result<(), OpenError> {
        // redb would take it for a new database, but ours has its name only when it has content.
        if self.0.metadata()?.len() == 0 {
            return Err(OpenError::Unreadable(None));
        }
        let opened = builder().set_check_integrity_on_open(true).create_with_backend(Overlay::new(&self.0)?);
        let database = opened.map_err(|error| OpenError::Unreadable(Some(error.into())))?;
        match tables::format(&database)? {
            Some(FORMAT) => Ok(()),
            Some(format) if format > FORMAT => Err(OpenError::Newer(format)),
            _ => Err(OpenError::Foreign),
        }
    }

    pub(super) fn writable(&self) -> Result<Database, redb::Error> {
        Ok(builder().create_with_backend(Direct::new(&self.0)?)?)
    }

    /// A database that opens even if the disk takes no write at all. What is committed to it is lost.
    pub(super) fn read_only(&self) -> Result<Database, redb::Error> {
        Ok(builder().create_with_backend(Overlay::new(&self.0)?)?)
    }
}

impl Drop for DataFile {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the descriptor.
        let _ = self.0.unlock();
    }
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

/// A link whose target is missing exists too, so that it is not replaced with an empty storage.
fn exists(path: &Path) -> io::Result<bool> {
    match path.symlink_metadata() {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}
