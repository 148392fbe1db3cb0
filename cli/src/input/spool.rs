//! [`Spool`]: a pipe that can be read again.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

/// A copy of up to this size stays in memory. A larger one moves to a temporary file that has no name.
const IN_MEMORY: usize = 32 << 20;

/// Keeps a copy of what it has read, so that it can seek back.
pub struct Spool {
    pipe: Box<dyn Read>,
    /// The bytes of the pipe from `start` to `end`.
    copy: SpooledTempFile,
    start: u64,
    end: u64,
    position: u64,
    /// The first error in reading the pipe. Bytes may have been lost, so every later read repeats it.
    error: Option<String>,
}

impl Spool {
    pub fn new(pipe: impl Read + 'static) -> Self {
        Self { pipe: Box::new(pipe), copy: SpooledTempFile::new(IN_MEMORY), start: 0, end: 0, position: 0, error: None }
    }

    /// Drops the copy up to `position`, so that a long stream of small documents never reaches the disk.
    pub fn forget_before(&mut self, position: u64) -> io::Result<()> {
        // The rest has to be moved, which is worth it only when it is the far smaller part.
        let dropped = position.saturating_sub(self.start);
        let rest = self.end.saturating_sub(position);
        if dropped < IN_MEMORY as u64 / 8 || rest > dropped / 8 {
            return Ok(());
        }
        let mut copy = SpooledTempFile::new(IN_MEMORY);
        self.copy.seek(SeekFrom::Start(dropped))?;
        io::copy(&mut self.copy, &mut copy)?;
        self.copy = copy;
        self.start = position;
        Ok(())
    }

    fn read_pipe(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        self.copy.write_all(&buffer[..length]).map_err(|error| {
            io::Error::other(format!(
                "a temporary copy is needed, and writing it failed: {error}; set TMPDIR, or name a file"
            ))
        })?;
        self.end += length as u64;
        Ok(length)
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.copy.seek(SeekFrom::Start(self.position - self.start))?;
        let length = if self.position < self.end {
            self.copy.read(buffer)?
        } else if let Some(error) = &self.error {
            return Err(io::Error::other(error.clone()));
        } else {
            self.read_pipe(buffer).inspect_err(|error| {
                if error.kind() != io::ErrorKind::Interrupted {
                    self.error = Some(error.to_string());
                }
            })?
        };
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Spool {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        match target {
            SeekFrom::Current(0) => {}
            SeekFrom::Start(position) if (self.start..=self.end).contains(&position) => self.position = position,
            _ => return Err(io::Error::new(io::ErrorKind::NotSeekable, "that part of the pipe was not kept")),
        }
        Ok(self.position)
    }
}
