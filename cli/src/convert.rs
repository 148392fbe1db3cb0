//! `apim convert`: writes the documents of its inputs in one format.

use apimachinery::codec::CodecFactory;
use clap::{ArgMatches, Command};

use crate::Stop;
use crate::filter::{self, Filter};
use crate::input::{self, Input};
use crate::output::{self, Output};
use crate::report::{Reporter, Severity};

pub const NAME: &str = "convert";

const AFTER_HELP: &str = "\
Examples:
  apim convert deploy.yaml -o json --pretty      Indented JSON
  apim convert manifests/ -o json                A whole folder, one line a document
  apim convert pod.yaml -o protobuf > pod.pb     The form that etcd stores
  apim convert pod.pb                            And back to YAML
  apim convert manifests/ -l app=web             Only the objects with that label
  helm template . | apim convert --strict        Fail on misspelt and duplicate fields

A bad document is reported and the others are still converted; the exit status is then 1.";

pub fn command() -> Command {
    Command::new(NAME)
        .about("Converts objects between YAML, JSON, protobuf and CBOR, detecting the input's format")
        .after_help(AFTER_HELP)
        .args(output::arguments())
        .arg(filter::argument())
        .args(input::arguments())
}

pub fn run(arguments: &ArgMatches, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let input = Input::new(arguments, codecs);
    let mut output = Output::new(arguments, codecs, input.is_unstructured())?;
    let mut filter = Filter::new(arguments, codecs);
    input.for_each(reporter, |decoded, report| match filter.apply(decoded, report) {
        Ok(kept) => kept.map_or(Ok(()), |decoded| output.write(&decoded, report)),
        Err(error) => {
            report.problem(Severity::Error, &error);
            Ok(())
        }
    })?;
    output.finish()
}
