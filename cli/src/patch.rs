//! `apim patch`: applies a patch to a document.

use apimachinery::Value;
use apimachinery::codec::CodecFactory;
use apimachinery::patch::{Patch, PatchType};
use clap::{ArgMatches, Command};

use crate::Stop;
use crate::document::{self, Session};
use crate::report::{Reporter, Severity};

pub const NAME: &str = "patch";

const AFTER_HELP: &str = "\
Examples:
  apim patch deploy.yaml --patch-file image.yaml                 Merge containers by their names
  apim patch pizza.yaml --type merge --patch-file crust.yaml     Patch a custom resource
  apim diff a.yaml b.yaml | apim patch c.yaml --patch-file -     Repeat an edit in another file

The document is taken as it is written: no field is added, defaulted or checked.";

pub fn command() -> Command {
    Command::new(NAME)
        .about("Applies a JSON, merge or strategic merge patch to a document, and prints the result")
        .after_help(AFTER_HELP)
        .arg(document::file("file", "FILE").required(true).help("The document, or - for standard input"))
        .arg(document::file("patch", "FILE").long("patch-file").required(true).help("The patch, in JSON or YAML"))
        .args(document::arguments())
}

pub fn run(arguments: &ArgMatches, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let mut session = Session::new(arguments, &["file", "patch"], codecs, reporter)?;
    patched(&mut session).map_or(Ok(()), |result| session.print(&result))
}

fn patched(session: &mut Session<'_>) -> Option<Value> {
    let (document, patch) = session.read("file", None).zip(session.read("patch", None))?;
    let patcher = session.patcher(&[&document])?;
    let has_operations = patch.value.as_list().is_some_and(|items| items.iter().any(|item| !item["op"].is_null()));
    // As a merge patch it is valid, and replaces the whole document.
    if has_operations && session.patch_type != PatchType::Json {
        session.report(Severity::Warning, &patch, "this looks like a JSON Patch, which needs --type json");
    }
    let outcome = patcher.apply(&Patch::new(session.patch_type, patch.value.clone()), document.value);
    session.check(&patch, outcome)
}
