//! `apim patch`: applies a patch to a document.

use apimachinery::codec::CodecFactory;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Error, FieldPath, Value};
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
    if let Some(mistake) = mistaken_type(session.patch_type, &document.value, &patch.value) {
        session.report(Severity::Error, &patch, mistake);
        return None;
    }
    if session.patch_type == PatchType::Json {
        session.problems(Severity::Warning, &patch, &paths_without_slash(&patch.value));
    }
    let patcher = session.patcher(&[&document])?;
    let outcome = patcher.apply(&Patch::new(session.patch_type, patch.value.clone()), document.value.clone());
    session.check_among(&[&document], &patch, outcome)
}

/// A merge patch that is no object replaces the whole document, which nobody means by these.
fn mistaken_type(patch_type: PatchType, document: &Value, patch: &Value) -> Option<&'static str> {
    let is_operation = |item: &Value| !item["op"].is_null();
    match patch {
        _ if patch_type == PatchType::Json => None,
        Value::Map(_) => None,
        Value::List(items) if items.iter().any(is_operation) || (items.is_empty() && document.as_map().is_some()) => {
            Some("this is a JSON Patch, which needs --type json")
        }
        Value::List(_) => None,
        _ if patch_type == PatchType::Merge && !document["kind"].is_null() => {
            Some("this patch is no object, and would replace the whole document; write `name: value`, with a space")
        }
        _ => None,
    }
}

/// A server accepts these, but not as their writer expects.
fn paths_without_slash(patch: &Value) -> Vec<Error> {
    let mut warnings = Vec::new();
    for (at, operation) in patch.as_list().unwrap_or_default().iter().enumerate() {
        for member in ["from", "path"] {
            if operation[member].as_str().is_some_and(|path| path.contains('/') && !path.starts_with('/')) {
                let warning = Error::invalid("what stands before the first slash is ignored, as it is by a server");
                let place = FieldPath::default().index(at).field(member);
                warnings.push(warning.with_hint("start the path with a slash").within(&place));
            }
        }
    }
    warnings
}
