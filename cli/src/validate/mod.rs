//! `apim validate`: gives kube-apiserver's verdict on objects, without a cluster.

mod verdict;

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use apimachinery::codec::{CodecFactory, Decoded, Decoder, Piece, PieceKind, Typing};
use apimachinery::meta::Status;
use apimachinery::{FieldPath, Position, json};
use clap::{Arg, ArgAction, ArgMatches, Command};

use self::verdict::{Judge, Outcome, Problem};
use crate::Stop;
use crate::definitions::{self, Definitions};
use crate::input::{self, limits, objects};
use crate::report::{DocumentReport, Reporter, Severity};

pub const NAME: &str = "validate";

const AFTER_HELP: &str = "\
Examples:
  apim validate app/ --crd crds/                  Custom resources get the server's own verdict
  helm template . | apim validate --strict        Unknown fields and unknown kinds are errors too
  apim validate route.yaml --crd crds/ -o json    The object as it would be stored, or a Status

CRDs among the input are used too. Built-in kinds are checked for types, unknown fields, required
fields and metadata, which is less than a server checks. The exit status is 1 if any object is
invalid, if there is none, or if two different CRDs define one kind.";

pub fn command() -> Command {
    let strict = "Treat warnings as errors: unknown and duplicate fields, and kinds with no schema";
    let output = Arg::new("output").short('o').long("output").value_name("FORMAT").value_parser(["json"]);
    Command::new(NAME)
        .about("Checks objects against their CRDs and the built-in kinds, without a cluster")
        .after_help(AFTER_HELP)
        .arg(input::argument())
        .arg(definitions::argument())
        .arg(Arg::new("strict").long("strict").action(ArgAction::SetTrue).help(strict))
        .arg(output.help("Print a line for each object: the object pruned and defaulted, or a Status"))
        .arg(limits::argument())
}

pub fn run(arguments: &ArgMatches, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let typed = codecs.decoder().limits(limits::of(arguments));
    let decoder = typed.clone().typing(Typing::Unstructured);
    let mut definitions = Definitions::load(arguments, codecs, reporter);
    // A CRD may come after its objects, so all the input is searched for them first.
    let mut sources = Vec::new();
    for mut source in input::sources(arguments) {
        if let Ok(source) = &mut source {
            source.preview(limits::of(arguments), reporter, |piece, report| {
                definitions.add_from_input(piece, &decoder, report)
            });
        }
        sources.push(source);
    }

    let mut validation = Validation {
        judge: Judge { scheme: codecs.scheme(), typed, definitions, is_strict: arguments.get_flag("strict") },
        json: arguments.contains_id("output").then(|| BufWriter::new(io::stdout().lock())),
        most_problems: limits::findings(arguments),
        tally: Tally::default(),
        failed_write: None,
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
        source.read(limits::of(arguments), reporter, |piece, report| {
            validation.piece(piece, &decoder, report);
            Ok(())
        })?;
        if validation.tally.total() == count {
            empty_pipes.extend(pipe);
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
    judge: Judge<'a>,
    json: Option<BufWriter<StdoutLock<'static>>>,
    /// Of one object. Its Status has them all.
    most_problems: usize,
    tally: Tally,
    /// It does not stop the run: the exit status must tell of every object, even after `| head`.
    failed_write: Option<io::Error>,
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
                report.problem(Severity::Error, &error);
                self.record(Outcome::Invalid(verdict::status_of(&error)));
            }
        }
    }

    fn document(&mut self, decoded: Decoded, piece: &Piece, report: &mut DocumentReport<'_>) {
        if piece.kind() != PieceKind::Item {
            report.start = decoded.position();
        }
        let findings = decoded.findings().to_vec();
        findings.iter().for_each(|finding| report.problem(self.judge.finding_severity(), finding));
        let mut problems = Vec::new();
        for (within, object) in objects::of(decoded, piece.first_index()) {
            let own = findings.iter().filter(|finding| finding.path().segments().starts_with(within.segments()));
            let (outcome, mut found) = self.judge.object(object, own.cloned().collect());
            found.sort_by_key(|problem| problem.severity != Severity::Error);
            if let Some(&Problem { severity, .. }) = found.get(self.most_problems) {
                let (more, most) = (found.drain(self.most_problems..).count(), self.most_problems);
                let text = format!("{more} more problems are not listed: the limit max_findings is {most}");
                found.push(Problem { severity, path: FieldPath::new(), text });
            }
            problems.extend(found.into_iter().map(|problem| problem.within(&within)));
            self.record(outcome);
            report.reporter.progress.count_object();
        }
        let paths: Vec<FieldPath> = problems.iter().map(|problem| problem.path.clone()).collect();
        let mut placed: Vec<(Option<Position>, Problem)> = piece.positions(&paths).into_iter().zip(problems).collect();
        placed.sort_by_key(|(position, _)| (position.is_none(), *position));
        for (position, problem) in placed {
            report.at(problem.severity, position, &problem.text);
        }
    }

    fn record(&mut self, outcome: Outcome) {
        self.tally.count(&outcome);
        let Some(stdout) = self.json.as_mut().filter(|_| self.failed_write.is_none()) else { return };
        let line = match &outcome {
            Outcome::Valid(object) | Outcome::Unchecked(object) => json::to_vec(object),
            Outcome::Invalid(status) => json::to_vec::<Status>(status),
        };
        self.failed_write = line
            .map_err(io::Error::other)
            .and_then(|line| stdout.write_all(&line).and_then(|()| stdout.write_all(b"\n")))
            .err();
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
        self.failed_write.map_or_else(|| stdout.flush(), Err)?;
        writeln!(io::stderr(), "{summary}")
    }
}
