//! [`Output`]: objects on standard output, and the options for writing them.

use std::io::{self, BufWriter, IsTerminal, Seek, StdoutLock, Write};

use apimachinery::codec::{CodecFactory, Decoded, Encoder, Format, ListJoiner, PieceKind};
use apimachinery::{ErrorKind, Limits, Unstructured};
use clap::{Args, ValueEnum};
use tempfile::SpooledTempFile;

use crate::Stop;
use crate::report::{DocumentReport, Progress, Severity};

/// The waiting items of a binary list stay in memory up to this size, and then move to a temporary file.
const IN_MEMORY: usize = 32 << 20;

#[derive(Args)]
pub struct OutputArguments {
    /// The format to write
    #[arg(short, long, value_name = "FORMAT", ignore_case = true, default_value = "yaml")]
    output: FormatName,
    /// Indent JSON
    #[arg(long)]
    pub pretty: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    #[value(alias = "yml")]
    Yaml,
    Json,
    #[value(alias = "pb")]
    Protobuf,
    Cbor,
}

impl OutputArguments {
    pub fn format(&self) -> Format {
        match self.output {
            FormatName::Yaml => Format::Yaml,
            FormatName::Json => Format::Json,
            FormatName::Protobuf => Format::Protobuf,
            FormatName::Cbor => Format::Cbor,
        }
    }

    pub fn check_terminal(&self) -> Result<(), Stop> {
        if matches!(self.format(), Format::Protobuf | Format::Cbor) && io::stdout().is_terminal() {
            return Err(Stop::Usage("binary output is not written to a terminal; redirect it to a file or a pipe"));
        }
        Ok(())
    }
}

/// Writes the whole output of a command.
pub fn print(bytes: &[u8]) -> Result<(), Stop> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).map_err(Stop::Write)?;
    stdout.flush().map_err(Stop::Write)
}

pub struct Output {
    encoder: Encoder,
    stdout: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
    /// What goes between two documents.
    separator: &'static [u8],
    is_first: bool,
    buffer: Vec<u8>,
    list: Option<OpenList>,
    progress: Progress,
}

/// A large list whose items are still coming.
struct OpenList {
    joiner: ListJoiner,
    /// Set for protobuf and CBOR, which state the size of a list before its items.
    waiting: Option<SpooledTempFile>,
    has_begun: bool,
}

enum WriteError {
    /// This object cannot be written, but the next one may be.
    Object(apimachinery::Error),
    Output(io::Error),
}

impl Output {
    pub fn new(
        arguments: &OutputArguments,
        limits: Limits,
        codecs: &CodecFactory,
        progress: Progress,
    ) -> Result<Self, Stop> {
        arguments.check_terminal()?;
        let format = arguments.format();
        let pretty = arguments.pretty;
        let is_terminal = io::stdout().is_terminal();
        let separator: &[u8] = match format {
            Format::Yaml => b"---\n",
            // Go's indented JSON has no final newline.
            Format::Json if pretty && !is_terminal => b"\n",
            _ => b"",
        };
        Ok(Self {
            encoder: codecs.encoder(format).pretty(pretty).limits(limits),
            stdout: BufWriter::with_capacity(64 << 10, io::stdout().lock()),
            is_terminal,
            separator,
            is_first: true,
            buffer: Vec::new(),
            list: None,
            progress,
        })
    }

    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    /// Writes one piece under the identity that it was read with, or reports why it cannot be. The items
    /// of a list that was not written are left out with it.
    pub fn write(&mut self, kind: PieceKind, decoded: &Decoded, report: &mut DocumentReport<'_>) -> Result<(), Stop> {
        if kind == PieceKind::Item && self.list.is_none() {
            return Ok(());
        }
        match self.write_piece(kind, decoded, report) {
            Ok(()) => Ok(()),
            Err(WriteError::Object(error)) => {
                report.add(Severity::Error, &error);
                Ok(())
            }
            Err(WriteError::Output(error)) => Err(Stop::Write(error)),
        }
    }

    fn write_piece(
        &mut self,
        kind: PieceKind,
        decoded: &Decoded,
        report: &mut DocumentReport<'_>,
    ) -> Result<(), WriteError> {
        self.buffer.clear();
        self.encode(decoded, report).map_err(WriteError::Object)?;
        match kind {
            PieceKind::Document => self.write_document().map_err(WriteError::Output),
            PieceKind::EmptyList => self.start_list().map_err(WriteError::Object),
            PieceKind::Item => self.write_item(),
        }
    }

    /// Writes the rest of the large list that is open, if one is.
    pub fn end_list(&mut self) -> Result<(), Stop> {
        match self.list.take() {
            Some(list) => self.close(list).map_err(Stop::Write),
            None => Ok(()),
        }
    }

    /// Writes what is still buffered. A full disk may show only now.
    pub fn finish(mut self) -> Result<(), Stop> {
        self.stdout.flush().map_err(Stop::Write)
    }

    fn encode(&mut self, decoded: &Decoded, report: &mut DocumentReport<'_>) -> apimachinery::Result<()> {
        let object = decoded.object();
        let gvk = decoded.gvk();
        let has_dropped = match self.encoder.encode_as(object, gvk, &mut self.buffer) {
            Err(error) if error.kind() == ErrorKind::UnknownField => {
                self.encoder.clone().drop_unknown(true).encode_as(object, gvk, &mut self.buffer)?;
                true
            }
            Err(error) => return Err(error),
            // Unknown protobuf fields have no names, so they never reached an unstructured object.
            Ok(()) => {
                decoded.format() == Format::Protobuf
                    && object.is::<Unstructured>()
                    && decoded.findings().iter().any(|finding| finding.kind() == ErrorKind::UnknownField)
            }
        };
        if has_dropped {
            // The findings have named each of them.
            let from = decoded.format();
            let to = self.encoder.format();
            report.warning(&format!("the unknown fields are dropped, since they cannot pass from {from} to {to}"));
        }
        Ok(())
    }

    fn write_document(&mut self) -> io::Result<()> {
        self.begin_document()?;
        self.stdout.write_all(&self.buffer)?;
        self.end_document(self.buffer.ends_with(b"\n"))
    }

    fn start_list(&mut self) -> apimachinery::Result<()> {
        let format = self.encoder.format();
        let waiting = matches!(format, Format::Protobuf | Format::Cbor).then(|| SpooledTempFile::new(IN_MEMORY));
        self.list = Some(OpenList { joiner: ListJoiner::new(format, &self.buffer)?, waiting, has_begun: false });
        Ok(())
    }

    fn write_item(&mut self) -> Result<(), WriteError> {
        let mut item = Vec::with_capacity(self.buffer.len());
        if let Some(list) = &mut self.list {
            list.joiner.add(&self.buffer, &mut item).map_err(WriteError::Object)?;
        }
        self.send_item(&item).map_err(WriteError::Output)
    }

    fn send_item(&mut self, item: &[u8]) -> io::Result<()> {
        // The selector may have left nothing of it.
        let Some(list) = self.list.as_mut().filter(|_| !item.is_empty()) else { return Ok(()) };
        if let Some(waiting) = &mut list.waiting {
            let explain = |error| format!("the items of a list have to wait in a temporary file: {error}; set TMPDIR");
            return waiting.write_all(item).map_err(|error| io::Error::other(explain(error)));
        }
        if !list.has_begun {
            list.has_begun = true;
            let opening = list.joiner.opening();
            self.begin_document()?;
            self.stdout.write_all(&opening)?;
        }
        self.stdout.write_all(item)
    }

    fn close(&mut self, list: OpenList) -> io::Result<()> {
        if !list.has_begun {
            self.begin_document()?;
            self.stdout.write_all(&list.joiner.opening())?;
        }
        if let Some(mut waiting) = list.waiting {
            waiting.rewind()?;
            io::copy(&mut waiting, &mut self.stdout)?;
        }
        let closing = list.joiner.closing();
        self.stdout.write_all(&closing)?;
        self.end_document(closing.ends_with(b"\n"))
    }

    fn begin_document(&mut self) -> io::Result<()> {
        // Output on the terminal shows progress enough, and would run into the line.
        if self.is_terminal {
            self.progress.end();
        }
        if !self.is_first {
            self.stdout.write_all(self.separator)?;
        }
        self.is_first = false;
        Ok(())
    }

    fn end_document(&mut self, has_newline: bool) -> io::Result<()> {
        if !self.is_terminal {
            return Ok(());
        }
        if !has_newline {
            self.stdout.write_all(b"\n")?;
        }
        // A reader should see each document beside its warnings.
        self.stdout.flush()
    }
}
