//! [`Output`]: objects on standard output, and the options for writing them.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use apimachinery::codec::{CodecFactory, Decoded, Encoder, Format};
use apimachinery::{ErrorKind, Unstructured};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches};

use crate::Stop;
use crate::input::limits;
use crate::report::{DocumentReport, Severity};

pub fn arguments() -> [Arg; 2] {
    let names = [
        PossibleValue::new("yaml").alias("yml"),
        PossibleValue::new("json"),
        PossibleValue::new("protobuf").alias("pb"),
        PossibleValue::new("cbor"),
    ];
    let formats = PossibleValuesParser::new(names).map(|name| match name.to_ascii_lowercase().as_str() {
        "json" => Format::Json,
        "protobuf" | "pb" => Format::Protobuf,
        "cbor" => Format::Cbor,
        _ => Format::Yaml,
    });
    [
        Arg::new("output")
            .short('o')
            .long("output")
            .value_name("FORMAT")
            .value_parser(formats)
            .ignore_case(true)
            .default_value("yaml")
            .help("The format to write"),
        Arg::new("pretty").long("pretty").action(ArgAction::SetTrue).help("Indent JSON"),
    ]
}

pub struct Output {
    encoder: Encoder,
    stdout: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
    /// What goes between two documents.
    separator: &'static [u8],
    is_first: bool,
    buffer: Vec<u8>,
}

impl Output {
    /// `all_unstructured` says that no object will have a type.
    pub fn new(arguments: &ArgMatches, codecs: &CodecFactory, all_unstructured: bool) -> Result<Self, Stop> {
        let format = *arguments.get_one("output").expect("it has a default");
        let pretty = arguments.get_flag("pretty");
        let is_terminal = io::stdout().is_terminal();
        let separator: &[u8] = match format {
            Format::Protobuf if all_unstructured => {
                return Err(Stop::Usage("unstructured objects have no protobuf form; leave out --unstructured"));
            }
            Format::Protobuf | Format::Cbor if is_terminal => {
                return Err(Stop::Usage("binary output is not written to a terminal; redirect it to a file or a pipe"));
            }
            Format::Yaml => b"---\n",
            // Go's indented JSON has no final newline.
            Format::Json if pretty && !is_terminal => b"\n",
            _ => b"",
        };
        Ok(Self {
            encoder: codecs.encoder(format).pretty(pretty).limits(limits::of(arguments)),
            stdout: BufWriter::with_capacity(64 << 10, io::stdout().lock()),
            is_terminal,
            separator,
            is_first: true,
            buffer: Vec::new(),
        })
    }

    /// Writes one document under the identity that it was read with, or reports why it cannot be.
    pub fn write(&mut self, decoded: &Decoded, report: &mut DocumentReport<'_>) -> Result<(), Stop> {
        self.buffer.clear();
        if !self.is_first {
            self.buffer.extend_from_slice(self.separator);
        }
        if let Err(error) = self.encode(decoded, report) {
            report.problem(Severity::Error, &error);
            return Ok(());
        }
        self.is_first = false;
        self.send().map_err(Stop::Write)
    }

    /// Writes what is still buffered. A full disk may show only now.
    pub fn finish(mut self) -> Result<(), Stop> {
        self.stdout.flush().map_err(Stop::Write)
    }

    fn encode(&mut self, decoded: &Decoded, report: &mut DocumentReport<'_>) -> apimachinery::Result<()> {
        let (object, gvk) = (decoded.object(), decoded.gvk());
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
            let (from, to) = (decoded.format(), self.encoder.format());
            report.warning(&format!("the unknown fields are dropped, since they cannot pass from {from} to {to}"));
        }
        Ok(())
    }

    fn send(&mut self) -> io::Result<()> {
        if self.is_terminal && !self.buffer.ends_with(b"\n") {
            self.buffer.push(b'\n');
        }
        self.stdout.write_all(&self.buffer)?;
        // A reader should see each document beside its warnings.
        if self.is_terminal { self.stdout.flush() } else { Ok(()) }
    }
}
