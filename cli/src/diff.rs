//! `apim diff`: prints the patch between two documents.

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::patch::Patch;
use apimachinery::{Error, FieldPath, Map, Value};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::Stop;
use crate::document::{self, Session};
use crate::report::Reporter;

pub const NAME: &str = "diff";

const AFTER_HELP: &str = "\
Examples:
  apim diff old.yaml new.yaml                        A strategic merge patch
  apim diff old.yaml new.yaml --type json -o json    A JSON Patch
  apim diff old.yaml new.yaml --current live.yaml    What client-side `kubectl apply` would send

The exit status is 0 whether or not the documents differ, and 1 on an error or a conflict.";

pub fn command() -> Command {
    let current = document::file("current", "FILE").long("current");
    let no_overwrite = Arg::new("no-overwrite").long("no-overwrite").action(ArgAction::SetTrue);
    Command::new(NAME)
        .about("Prints the JSON, merge or strategic merge patch that turns one document into another")
        .after_help(AFTER_HELP)
        .arg(document::file("original", "ORIGINAL").required(true).help("The document as it was"))
        .arg(document::file("modified", "MODIFIED").required(true).help("The document as it should be"))
        .arg(current.help("The live document: make a three-way patch for it, which keeps what others have added"))
        .arg(no_overwrite.requires("current").help("Fail if the patch would undo a change in the live document"))
        .args(document::arguments())
}

pub fn run(arguments: &ArgMatches, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let mut session = Session::new(arguments, &["original", "modified", "current"], codecs, reporter)?;
    if session.format == Format::Protobuf {
        return Err(Stop::Usage("a patch has no protobuf form"));
    }
    difference(&mut session, arguments).map_or(Ok(()), |patch| session.print(patch.body()))
}

fn difference(session: &mut Session<'_>, arguments: &ArgMatches) -> Option<Patch> {
    // An object that was never applied has no original.
    let original = session.read("original", Some(Value::Map(Map::new())));
    let (original, modified) = original.zip(session.read("modified", None))?;
    if !arguments.contains_id("current") {
        let outcome =
            session.patcher(&[&modified, &original])?.diff(session.patch_type, &original.value, &modified.value);
        return session.check_among(&[&original, &modified], &modified, outcome);
    }
    let current = session.read("current", None)?;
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
    let patcher = session.patcher(&[&modified, &current, &original])?.overwrite(!arguments.get_flag("no-overwrite"));
    let outcome = patcher.three_way(session.patch_type, &original.value, &modified.value, &current.value);
    session.check_among(&[&original, &modified, &current], &modified, outcome)
}
