//! `apim diff`: prints the patch between two documents.

use std::path::PathBuf;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::patch::Patch;
use apimachinery::{Error, FieldPath, Map, Value};
use clap::Args;

use crate::Stop;
use crate::document::{PatchTypeArgument, Session};
use crate::limits::LimitArguments;
use crate::output::OutputArguments;
use crate::report::Reporter;

const AFTER_HELP: &str = "\
Examples:
  apim diff old.yaml new.yaml                        A strategic merge patch
  apim diff old.yaml new.yaml --type json -o json    A JSON Patch
  apim diff old.yaml new.yaml --current live.yaml    What client-side `kubectl apply` would send

The exit status is 0 whether or not the documents differ, and 1 on an error or a conflict.";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// The document as it was
    original: PathBuf,
    /// The document as it should be
    modified: PathBuf,
    /// The live document: make a three-way patch for it, which keeps what others have added
    #[arg(long, value_name = "FILE")]
    current: Option<PathBuf>,
    /// Fail if the patch would undo a change in the live document
    #[arg(long, requires = "current")]
    no_overwrite: bool,
    #[command(flatten)]
    patch_type: PatchTypeArgument,
    #[command(flatten)]
    output: OutputArguments,
    #[command(flatten)]
    pub limits: LimitArguments,
}

pub fn run(arguments: &Arguments, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let inputs = [&arguments.original, &arguments.modified].into_iter().chain(&arguments.current);
    let mut session = Session::new(inputs, &arguments.output, &arguments.limits, codecs, reporter)?;
    if arguments.output.format() == Format::Protobuf {
        return Err(Stop::Usage("a patch has no protobuf form"));
    }
    match difference(&mut session, arguments) {
        Some(patch) => session.print(patch.body()),
        None => Ok(()),
    }
}

fn difference(session: &mut Session<'_>, arguments: &Arguments) -> Option<Patch> {
    let patch_type = arguments.patch_type.get();
    // An object that was never applied has no original.
    let original = session.read(&arguments.original, Some(Value::Map(Map::new())));
    let modified = session.read(&arguments.modified, None)?;
    let original = original?;
    let Some(current) = &arguments.current else {
        let outcome =
            session.patcher(patch_type, &[&modified, &original])?.diff(patch_type, &original.value, &modified.value);
        return session.check_among(&[&original, &modified], &modified, outcome);
    };
    let current = session.read(current, None)?;
    let (live_kind, kind) = (&current.value["kind"], &modified.value["kind"]);
    if !live_kind.is_null() && !kind.is_null() && live_kind != kind {
        // The fault is in the one that differs from the other two.
        let (odd_one, message) = if original.value["kind"] == *live_kind {
            (&modified, "the modified document is of another kind than the original and the live one")
        } else {
            (&current, "the live document is of another kind than the modified one")
        };
        return session.check(odd_one, Err(Error::invalid(message).within(&FieldPath::default().field("kind"))));
    }
    let patcher = session.patcher(patch_type, &[&modified, &current, &original])?.overwrite(!arguments.no_overwrite);
    let outcome = patcher.three_way(patch_type, &original.value, &modified.value, &current.value);
    session.check_among(&[&original, &modified, &current], &modified, outcome)
}
