//! `apim patch`: applies a patch to a document.

use std::path::PathBuf;

use apimachinery::codec::CodecFactory;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Error, FieldPath, Value};
use clap::Args;

use crate::Stop;
use crate::document::{PatchTypeArgument, Session};
use crate::limits::LimitArguments;
use crate::output::OutputArguments;
use crate::report::{Reporter, Severity};

/// The members of a list's `metadata`.
const LIST_METADATA: [&str; 4] = ["continue", "remainingItemCount", "resourceVersion", "selfLink"];

const AFTER_HELP: &str = "\
Examples:
  apim patch deploy.yaml --patch-file image.yaml                 Merge containers by their names
  apim patch pizza.yaml --type merge --patch-file crust.yaml     Patch a custom resource
  apim diff a.yaml b.yaml | apim patch c.yaml --patch-file -     Repeat an edit in another file

The document is taken as it is written: no field is added, defaulted or checked.";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// The document, or - for standard input
    file: PathBuf,
    /// The patch, in JSON or YAML
    #[arg(long, value_name = "FILE")]
    patch_file: PathBuf,
    #[command(flatten)]
    patch_type: PatchTypeArgument,
    #[command(flatten)]
    output: OutputArguments,
    #[command(flatten)]
    pub limits: LimitArguments,
}

pub fn run(arguments: &Arguments, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let inputs = [&arguments.file, &arguments.patch_file];
    let mut session = Session::new(inputs, &arguments.output, &arguments.limits, codecs, reporter)?;
    match patched(&mut session, arguments) {
        Some(result) => session.print(&result),
        None => Ok(()),
    }
}

fn patched(session: &mut Session<'_>, arguments: &Arguments) -> Option<Value> {
    let patch_type = arguments.patch_type.get();
    // Both files are read before giving up, so that the errors of both are reported.
    let document = session.read(&arguments.file, None);
    let patch = session.read(&arguments.patch_file, None)?;
    let document = document?;
    if let Some(mistake) = mistaken_type(patch_type, &document.value, &patch.value) {
        session.report(Severity::Error, &patch, mistake);
        return None;
    }
    if document.is_list() && is_meant_for_an_item(patch_type, &patch.value, &document.value) {
        session.report_list(&document, "the patch is for one object and does not mention `items`");
        return None;
    }
    if patch_type == PatchType::Json {
        session.report_all(Severity::Warning, &patch, &paths_without_slash(&patch.value));
    }
    let patcher = session.patcher(patch_type, &[&document])?;
    let outcome = patcher.apply(&Patch::new(patch_type, patch.value.clone()), document.value.clone());
    session.check_among(&[&document], &patch, outcome)
}

/// A merge patch that is no object replaces the whole document. This says what was more likely meant.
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

/// Whether `patch` leaves the items of `list` alone, and touches a member that a list does not have.
fn is_meant_for_an_item(patch_type: PatchType, patch: &Value, list: &Value) -> bool {
    let touched = if patch_type == PatchType::Json { touched_by_operations(patch) } else { touched_by_merge(patch) };
    if touched.iter().any(|(member, _)| *member == "items") {
        return false;
    }
    touched.into_iter().any(|path| match path {
        ("metadata", Some(name)) => !LIST_METADATA.contains(&name) && list["metadata"][name].is_null(),
        ("metadata", None) => false,
        // The directives of a strategic patch start with `$`.
        (member, _) => !member.starts_with('$') && list[member].is_null(),
    })
}

/// A top-level member, and perhaps a member within it.
type Touched<'a> = (&'a str, Option<&'a str>);

fn touched_by_merge(patch: &Value) -> Vec<Touched<'_>> {
    let Some(members) = patch.as_map() else { return Vec::new() };
    members.iter().flat_map(|(member, value)| touched_by_setting(member, value)).collect()
}

fn touched_by_operations(patch: &Value) -> Vec<Touched<'_>> {
    let mut touched = Vec::new();
    for operation in patch.as_list().unwrap_or_default() {
        for pointer in [&operation["from"], &operation["path"]].into_iter().filter_map(Value::as_str) {
            let mut steps = pointer.split('/').skip(1);
            match (steps.next(), steps.next()) {
                (Some(member), None) => touched.extend(touched_by_setting(member, &operation["value"])),
                (Some(member), inner) => touched.push((member, inner)),
                // The empty pointer is the whole list.
                (None, _) => touched.push(("items", None)),
            }
        }
    }
    touched
}

fn touched_by_setting<'a>(member: &'a str, value: &'a Value) -> Vec<Touched<'a>> {
    let mut touched = vec![(member, None)];
    if let Some(inner) = value.as_map() {
        touched.extend(inner.keys().map(|name| (member, Some(name.as_str()))));
    }
    touched
}

/// A warning for each path that lacks its leading slash. A server accepts it, and ignores its first part.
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
