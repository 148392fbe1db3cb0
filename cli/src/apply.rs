//! `apim apply`: prints what a server would store after a server-side apply, a create or a replace.

use std::path::{Path, PathBuf};

use apimachinery::codec::CodecFactory;
use apimachinery::meta::Status;
use apimachinery::server::{Preview, PreviewError};
use apimachinery::{Error, ErrorKind, Object, Unstructured, Value};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use crate::Stop;
use crate::definitions::{CrdArguments, Definitions};
use crate::document::{Document, Session};
use crate::limits::{self, LimitArguments};
use crate::output::OutputArguments;
use crate::report::{Reporter, Severity};

const AFTER_HELP: &str = "\
Examples:
  apim apply deploy.yaml --field-manager ci > live.yaml                     Create an object
  apim apply scale.yaml --field-manager hpa --live live.yaml                See whether it conflicts
  apim apply pizza.yaml --field-manager chef --crd crds/ --live old.yaml    A custom resource

A custom resource is pruned, defaulted and validated. A built-in kind gets no defaults, and only its
types and metadata are checked. A conflict makes the exit status 1.";

const NO_MANAGERS: &str = "the live object has a uid but no managedFields, so who owns its fields is not known; \
get it with `kubectl get -o yaml --show-managed-fields`, or pass --no-managed-fields if it really has none";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// The object to apply, or - for standard input
    file: PathBuf,
    /// Who is writing
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    field_manager: String,
    /// The stored object, with its managedFields
    #[arg(long, value_name = "FILE")]
    live: Option<PathBuf>,
    /// The stored object really has no managedFields
    #[arg(long, requires = "live")]
    no_managed_fields: bool,
    #[command(flatten)]
    crds: CrdArguments,
    /// Take fields over from other managers
    #[arg(long)]
    force_conflicts: bool,
    /// Record a create or a replace instead of an apply
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    output: OutputArguments,
    #[command(flatten)]
    pub limits: LimitArguments,
}

pub fn run(arguments: &Arguments, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let definitions = Definitions::load(&arguments.crds, arguments.limits.get(), codecs, reporter);
    let inputs = std::iter::once(&arguments.file).chain(&arguments.live);
    let mut session = Session::new(inputs, &arguments.output, &arguments.limits, codecs, reporter)?;
    match applied(&mut session, arguments, codecs, &definitions) {
        Some(object) => session.print(&object.into()),
        None => Ok(()),
    }
}

fn applied(
    session: &mut Session<'_>,
    arguments: &Arguments,
    codecs: &CodecFactory,
    definitions: &Definitions,
) -> Option<Unstructured> {
    let file = session.read_object(&arguments.file)?;
    // Without one of its CRDs, the result would be wrong.
    if session.has_failed() {
        return None;
    }
    let body: Unstructured = session.check(&file, file.value.clone().try_into())?;
    session.check(&file, limits::check(&codecs.decoder().limits(arguments.limits.get()), &body))?;
    let (live_file, live) = match &arguments.live {
        Some(path) => {
            let (file, object) = read_live(session, path, arguments.no_managed_fields)?;
            (Some(file), Some(object))
        }
        None => (None, None),
    };

    let mut preview = Preview::new(codecs, &arguments.field_manager).force(arguments.force_conflicts);
    if let Some(gvk) = body.gvk()
        && let Some(definition) = session.check(&file, definitions.get(&gvk.group_kind()))?
    {
        preview = preview.definition(definition);
    }
    let live = live.filter(|live| !live.content().is_empty());
    let previewed = if arguments.update { preview.replace(body, live) } else { preview.apply(body, live) };

    session.report_all(Severity::Warning, &file, &previewed.findings);
    for warning in &previewed.warnings {
        session.report(Severity::Warning, &file, warning);
    }
    match previewed.result {
        Ok(object) => return Some(object),
        Err(PreviewError::Rejected(rejection)) => {
            let first = rejection.errors().first().map(|error| error.path().clone());
            session.report_at(&file, &first.unwrap_or_default(), &rejection.to_string());
        }
        // A conflict is a line for each field.
        Err(PreviewError::Input(error)) if error.kind() == ErrorKind::Conflict => {
            let hint = "leave these fields out, or pass --force-conflicts to take them over";
            session.report_lines(&file, &format!("{}\n{hint}", Status::from(error).message));
        }
        Err(PreviewError::Input(error)) => {
            // The body of an apply has no managedFields, so an error in them is the live object's.
            let is_of_live = !arguments.update && error.path().to_string().starts_with("metadata.managedFields[");
            let blamed = live_file.as_ref().filter(|_| is_of_live).unwrap_or(&file);
            session.report_all(Severity::Error, blamed, &[with_advice(error)]);
        }
    }
    None
}

fn read_live(session: &mut Session<'_>, path: &Path, has_no_managers: bool) -> Option<(Document, Unstructured)> {
    let file = session.read_object(path)?;
    let object = session.check(&file, file.value.clone().try_into())?;
    if hides_its_managers(&object) && !has_no_managers {
        session.report(Severity::Error, &file, NO_MANAGERS);
        return None;
    }
    Some((file, object))
}

/// Names the option or the command that helps, unless the error has a hint of its own.
fn with_advice(error: Error) -> Error {
    match error.kind() {
        _ if error.hint().is_some() => error,
        ErrorKind::NotRegistered => error.with_hint("pass its CustomResourceDefinition with --crd"),
        _ => error,
    }
}

/// Whether `live` came from a server, and has lost its `managedFields` on the way, as it does in `kubectl get`.
fn hides_its_managers(live: &Unstructured) -> bool {
    let has_uid = member(live, "uid").and_then(Value::as_str).is_some_and(|uid| !uid.is_empty());
    has_uid && member(live, "managedFields").and_then(Value::as_list).is_none_or(<[Value]>::is_empty)
}

fn member<'a>(object: &'a Unstructured, name: &str) -> Option<&'a Value> {
    object.content().get("metadata")?.as_map()?.get(name)
}
