//! [`Source`]: one file or pipe, read piece by piece.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use apimachinery::Limits;
use apimachinery::codec::{Piece, Pieces};

use super::files::{self, Opened, Skipped};
use super::spool::Spool;
use crate::Stop;
use crate::report::{DocumentReport, Excerpts, Progress, Reporter, Severity};

pub struct Source {
    pub name: PathBuf,
    /// `None` for a regular file. That is opened for each pass, so a folder may have more files than can be open.
    pipe: Option<Spool>,
}

impl Source {
    /// The files that `argument` stands for.
    pub fn all(argument: &Path) -> impl Iterator<Item = Result<Self, Skipped>> {
        files::open(argument).map(|opened| {
            Ok(match opened? {
                Opened::Stdin => Self { name: files::STDIN_NAME.into(), pipe: Some(Spool::new(io::stdin())) },
                Opened::File(name, file) if file.metadata().is_ok_and(|it| it.is_file()) => Self { name, pipe: None },
                Opened::File(name, file) => Self { name, pipe: Some(Spool::new(file)) },
            })
        })
    }

    /// Whether another program feeds it. One that gives nothing has likely failed.
    pub fn is_pipe(&self) -> bool {
        self.pipe.is_some()
    }

    /// Hands each piece to `visit`, and reports an error in reading.
    pub fn read(
        mut self,
        limits: Limits,
        reporter: &mut Reporter,
        mut visit: impl FnMut(&Piece, &mut DocumentReport<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut stopped = Ok(());
        let outcome = self.pass(limits, true, reporter, |piece, report| {
            stopped = visit(piece, report);
            stopped.is_ok()
        });
        if let Err(error) = outcome {
            reporter.file(Severity::Error, &self.name, &format!("cannot read: {error}"));
        }
        stopped
    }

    /// A pass before the one of [`read`](Self::read), which will meet any error again and report it.
    pub fn preview(
        &mut self,
        limits: Limits,
        reporter: &mut Reporter,
        mut visit: impl FnMut(&Piece, &mut DocumentReport<'_>),
    ) {
        let _ = self.pass(limits, false, reporter, |piece, report| {
            visit(piece, report);
            true
        });
    }

    /// Goes on while `visit` returns true.
    fn pass(
        &mut self,
        limits: Limits,
        is_last: bool,
        reporter: &mut Reporter,
        mut visit: impl FnMut(&Piece, &mut DocumentReport<'_>) -> bool,
    ) -> io::Result<()> {
        let content = match &mut self.pipe {
            Some(spool) => {
                spool.rewind()?;
                Content::Pipe(spool)
            }
            None => Content::File(File::open(&self.name)?),
        };
        reporter.progress.start_file(&self.name);
        let mut pieces = Pieces::new(Reader { content, position: 0, progress: reporter.progress.clone() }, limits);
        while let Some(piece) = pieces.next().transpose()? {
            // The items of a SecretList do not name their kind, so their text cannot give them away.
            let is_secret = piece.list_kind().is_some_and(|kind| kind.to_ascii_lowercase().contains("secret"));
            let text = if is_secret { "" } else { piece.text() };
            let excerpts = Excerpts::starting_at(piece.start());
            let source = excerpts.of(text, 0..text.len());
            let mut report = DocumentReport {
                reporter,
                file: &self.name,
                number: Some(piece.number()),
                start: piece.start(),
                source,
            };
            if !visit(&piece, &mut report) {
                break;
            }
            let consumed = pieces.consumed();
            if is_last && let Content::Pipe(spool) = &mut pieces.reader_mut().content {
                spool.forget_before(consumed)?;
            }
        }
        Ok(())
    }
}

enum Content<'a> {
    File(File),
    Pipe(&'a mut Spool),
}

/// Tells the progress line how far the input has been read.
struct Reader<'a> {
    content: Content<'a>,
    position: u64,
    progress: Progress,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = match &mut self.content {
            Content::File(file) => file.read(buffer)?,
            Content::Pipe(spool) => spool.read(buffer)?,
        };
        self.position += length as u64;
        self.progress.read_to(self.position);
        Ok(length)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.position = match &mut self.content {
            Content::File(file) => file.seek(target)?,
            Content::Pipe(spool) => spool.seek(target)?,
        };
        Ok(self.position)
    }
}
