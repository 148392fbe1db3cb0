//! `apim convert`: writes the documents of its inputs in one format.

mod filter;
mod review;

use apimachinery::codec::{CodecFactory, Format, PieceKind};
use apimachinery::selector::Selector;
use clap::Args;

use self::review::Review;
use crate::Stop;
use crate::input::InputArguments;
use crate::limits::LimitArguments;
use crate::output::{Output, OutputArguments};
use crate::report::Reporter;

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

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(flatten)]
    output: OutputArguments,
    /// Keep only the objects with matching labels, such as 'app=web,tier in (a,b),!canary'
    #[arg(short = 'l', long, value_parser = filter::parse)]
    selector: Option<Selector>,
    #[command(flatten)]
    input: InputArguments,
    /// Write built-in kinds as Go's types do, which drops and adds empty fields; protobuf always does
    #[arg(long, conflicts_with = "unstructured")]
    typed: bool,
    /// Read built-in kinds like custom resources, with no field checked
    #[arg(long)]
    unstructured: bool,
    /// Leave out the fields that a built-in kind does not have
    #[arg(long)]
    drop_unknown: bool,
    /// Treat warnings about an object as errors, and leave that object out
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    pub limits: LimitArguments,
}

pub fn run(arguments: &Arguments, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    if arguments.unstructured && arguments.output.format() == Format::Protobuf {
        return Err(Stop::Usage("unstructured objects have no protobuf form; leave out --unstructured"));
    }
    let limits = arguments.limits.get();
    let mut output = Output::new(&arguments.output, limits, codecs, reporter.progress.clone())?;
    let review = Review::new(arguments, codecs, output.encoder().clone());
    for source in arguments.input.sources() {
        let source = match source {
            Ok(source) => source,
            Err(skipped) => {
                reporter.file(skipped.severity, &skipped.name, &skipped.reason);
                continue;
            }
        };
        source.read(limits, reporter, |piece, report| {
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
