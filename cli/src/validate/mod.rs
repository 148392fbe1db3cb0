//! `apim validate`: gives kube-apiserver's verdict on objects, without a cluster.

mod verdict;

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use apimachinery::codec::{CodecFactory, Decoded, Decoder, Piece, PieceKind, Typing};
use apimachinery::meta::Status;
use apimachinery::{FieldPath, Position, json};
use clap::{Args, ValueEnum};

use self::verdict::{Checker, Message, Outcome};
use crate::Stop;
use crate::definitions::{CrdArguments, Definitions};
use crate::input::{InputArguments, objects};
use crate::limits::LimitArguments;
use crate::report::{DocumentReport, Reporter, Severity};

const AFTER_HELP: &str = "\
Examples:
  apim validate app/ --crd crds/                  Custom resources get the server's own verdict
  helm template . | apim validate --strict        Unknown fields and unknown kinds are errors too
  apim validate route.yaml --crd crds/ -o json    The object as it would be stored, or a Status

CRDs among the input are used too. Built-in kinds are checked for types, unknown fields, required
fields and metadata, which is less than a server checks. The exit status is 1 if any object is
invalid, if there is none, or if two different CRDs define one kind.";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    crds: CrdArguments,
    /// Treat warnings as errors: unknown and duplicate fields, and kinds with no schema
    #[arg(long)]
    strict: bool,
    /// Print a line for each object: the object pruned and defaulted, or a Status
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<ResultFormat>,
    #[command(flatten)]
    pub limits: LimitArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum ResultFormat {
    Json,
}

pub fn run(arguments: &Arguments, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let limits = arguments.limits.get();
    let typed = codecs.decoder().limits(limits);
    let decoder = typed.clone().typing(Typing::Unstructured);
    let mut definitions = Definitions::load(&arguments.crds, limits, codecs, reporter);
    // A CRD may come after its objects, so all the input is searched for them first.
    let mut sources = Vec::new();
    for mut source in arguments.input.sources() {
        if let Ok(source) = &mut source {
            source.preview(limits, reporter, |piece, report| definitions.add_from_input(piece, &decoder, report));
        }
        sources.push(source);
    }

    let mut validation = Validation {
        checker: Checker { scheme: codecs.scheme(), typed, definitions, is_strict: arguments.strict },
        json: arguments.output.map(|ResultFormat::Json| BufWriter::new(io::stdout().lock())),
        max_messages: arguments.limits.findings(),
        tally: Tally::default(),
        write_error: None,
    };
    // Output on the terminal shows progress enough, and would run into the line.
    if validation.json.is_some() && io::stdout().is_terminal() {
        reporter.progress.end();
    }
    let mut empty_pipes = Vec::new();
    for source in sources {
        let source = match source {
            Ok(source) => source,
            Err(skipped) => {
                reporter.file(skipped.severity, &skipped.name, &skipped.reason);
                continue;
            }
        };
        let pipe = source.is_pipe().then(|| source.name.clone());
        let count = validation.tally.total();
        source.read(limits, reporter, |piece, report| {
            validation.piece(piece, &decoder, report);
            Ok(())
        })?;
        if let Some(name) = pipe
            && validation.tally.total() == count
        {
            empty_pipes.push(name);
        }
    }
    // An empty file among others is harmless. An empty pipe is what a failed `helm template` leaves.
    for name in &empty_pipes {
        reporter.file(Severity::Error, name, "there are no objects to validate; check the command that feeds it");
    }
    if validation.tally.total() == 0 && !reporter.has_failed() {
        reporter.message(Severity::Error, "there are no objects to validate");
    }
    reporter.progress.end();
    validation.finish().map_err(Stop::Write)
}

struct Validation<'a> {
    checker: Checker<'a>,
    json: Option<BufWriter<StdoutLock<'static>>>,
    /// How many are printed about one object. Its Status has them all.
    max_messages: usize,
    tally: Tally,
    /// It does not stop the run: the exit status must tell of every object, even after `| head`.
    write_error: Option<io::Error>,
}

#[derive(Default)]
struct Tally {
    valid: usize,
    invalid: usize,
    unchecked: usize,
}

impl Tally {
    fn count(&mut self, outcome: &Outcome) {
        match outcome {
            Outcome::Valid(_) => self.valid += 1,
            Outcome::Unchecked(_) => self.unchecked += 1,
            Outcome::Invalid(_) => self.invalid += 1,
        }
    }

    fn total(&self) -> usize {
        self.valid + self.invalid + self.unchecked
    }
}

impl Validation<'_> {
    fn piece(&mut self, piece: &Piece, decoder: &Decoder, report: &mut DocumentReport<'_>) {
        match piece.decode(decoder) {
            Ok(decoded) => self.document(decoded, piece, report),
            Err(error) => {
                report.add(Severity::Error, &error);
                self.record(Outcome::Invalid(verdict::status_of(&error)));
            }
        }
    }

    fn document(&mut self, decoded: Decoded, piece: &Piece, report: &mut DocumentReport<'_>) {
        if piece.kind() != PieceKind::Item {
            report.start = decoded.position();
        }
        let findings = decoded.findings().to_vec();
        for finding in &findings {
            report.add(self.checker.finding_severity(), finding);
        }
        let mut messages = Vec::new();
        for (within, object) in objects::of(decoded, piece.first_index()) {
            let own = findings.iter().filter(|finding| finding.path().segments().starts_with(within.segments()));
            let (outcome, mut found) = self.checker.object(object, own.cloned().collect());
            // Errors come first, so that they are the last to be cut off.
            found.sort_by_key(|message| message.severity != Severity::Error);
            if let Some(&Message { severity, .. }) = found.get(self.max_messages) {
                let most = self.max_messages;
                let more = found.len() - most;
                found.truncate(most);
                let text = format!("{more} more problems are not listed: the limit max_findings is {most}");
                found.push(Message { severity, path: FieldPath::new(), text });
            }
            messages.extend(found.into_iter().map(|message| message.within(&within)));
            self.record(outcome);
            report.reporter.progress.count_object();
        }
        let paths: Vec<FieldPath> = messages.iter().map(|message| message.path.clone()).collect();
        let mut placed: Vec<(Option<Position>, Message)> = piece.positions(&paths).into_iter().zip(messages).collect();
        placed.sort_by_key(|(position, _)| (position.is_none(), *position));
        for (position, message) in placed {
            report.at(message.severity, position, &message.text);
        }
    }

    fn record(&mut self, outcome: Outcome) {
        self.tally.count(&outcome);
        if let Some(stdout) = &mut self.json
            && self.write_error.is_none()
        {
            self.write_error = write_line(stdout, &outcome).err();
        }
    }

    fn finish(self) -> io::Result<()> {
        let Tally { valid, invalid, unchecked } = self.tally;
        let total = self.tally.total();
        let mut summary =
            format!("{total} object{}: {valid} valid, {invalid} invalid", if total == 1 { "" } else { "s" });
        if unchecked > 0 {
            summary += &format!(", {unchecked} with no schema");
        }
        let Some(mut stdout) = self.json else { return writeln!(io::stdout(), "{summary}") };
        if let Some(error) = self.write_error {
            return Err(error);
        }
        stdout.flush()?;
        writeln!(io::stderr(), "{summary}")
    }
}

fn write_line(stdout: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let line = match outcome {
        Outcome::Valid(object) | Outcome::Unchecked(object) => json::to_vec(object),
        Outcome::Invalid(status) => json::to_vec::<Status>(status),
    };
    stdout.write_all(&line.map_err(io::Error::other)?)?;
    stdout.write_all(b"\n")
}
