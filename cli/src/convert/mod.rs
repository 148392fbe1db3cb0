//! `apim convert`: writes the documents of its inputs in one format.

mod filter;
mod review;

use apimachinery::codec::{CodecFactory, PieceKind};
use clap::{Arg, ArgAction, ArgMatches, Command};

use self::review::Review;
use crate::Stop;
use crate::input::{self, limits};
use crate::output::{self, Output};
use crate::report::Reporter;

pub const NAME: &str = "convert";

const AFTER_HELP: &str = "\
Examples:
  apim convert deploy.yaml -o json --pretty      Indented JSON
  apim convert manifests/ -o json                A whole folder, one line a document
  apim convert pod.yaml -o protobuf > pod.pb     The form that etcd stores
  etcdctl get /registry --prefix | apim convert  And back to YAML
  apim convert manifests/ -l app=web             Only the objects with that label
  helm template . | apim convert --strict        Fail on misspelt and duplicate fields

Each object keeps its content as written, and built-in kinds are checked against their types.
A bad object is reported and the others are still converted; the exit status is then 1.";

pub fn command() -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let typed = "Write built-in kinds as Go's types do, which drops and adds empty fields; protobuf always does";
    Command::new(NAME)
        .about("Converts objects between YAML, JSON, protobuf and CBOR, detecting the input's format")
        .after_help(AFTER_HELP)
        .args(output::arguments())
        .arg(filter::argument())
        .arg(input::argument())
        .arg(flag("typed").conflicts_with("unstructured").help(typed))
        .arg(flag("unstructured").help("Read built-in kinds like custom resources, with no field checked"))
        .arg(flag("drop-unknown").help("Leave out the fields that a built-in kind does not have"))
        .arg(flag("strict").help("Treat warnings about an object as errors, and leave that object out"))
        .arg(limits::argument())
}

pub fn run(arguments: &ArgMatches, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let mut output = Output::new(arguments, codecs, arguments.get_flag("unstructured"), reporter.progress.clone())?;
    let review = Review::new(arguments, codecs, output.encoder().clone());
    for source in input::sources(arguments) {
        let source = match source {
            Ok(source) => source,
            Err(skipped) => {
                reporter.file(skipped.severity, &skipped.name, &skipped.reason);
                continue;
            }
        };
        source.read(limits::of(arguments), reporter, |piece, report| {
            if piece.kind() != PieceKind::Item {
                output.end_list()?;
            }
            let Some(decoded) = review.piece(piece, report) else { return Ok(()) };
            output.write(piece.kind(), &decoded, report)
        })?;
        output.end_list()?;
    }
    output.finish()
}
