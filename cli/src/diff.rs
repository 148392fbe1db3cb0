//! `apim diff`: prints the patch between two documents.

use std::collections::HashSet;
use std::path::PathBuf;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Error, FieldPath, Map, Value, json};
use clap::Args;

use crate::Stop;
use crate::document::{Document, PatchTypeArgument, Session};
use crate::limits::LimitArguments;
use crate::output::OutputArguments;
use crate::report::{Reporter, Severity};

/// The member that holds a directive in a strategic patch.
const DIRECTIVE: &str = "$patch";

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
    match &arguments.current {
        None => two_way(session, patch_type, &original, &modified),
        Some(current) => {
            let current = session.read(current, None)?;
            three_way(session, arguments, &original, &modified, &current)
        }
    }
}

fn two_way(
    session: &mut Session<'_>,
    patch_type: PatchType,
    original: &Document,
    modified: &Document,
) -> Option<Patch> {
    check_lists(session, &[original, modified])?;
    // The other types describe the difference between any two documents. This one follows the rules of one kind.
    if patch_type == PatchType::Strategic && kinds_differ(original, modified) {
        return wrong_kind(session, modified, "the modified document is of another kind than the original");
    }
    let outcome =
        session.patcher(patch_type, &[modified, original])?.diff(patch_type, &original.value, &modified.value);
    let patch = session.check_among(&[original, modified], modified, outcome)?;
    if patch_type == PatchType::Strategic {
        let mut replaced = Vec::new();
        find_replaced(patch.body(), &FieldPath::new(), &mut replaced);
        for part in replaced {
            let message = format!(
                "the patch replaces {part} whole, so a live object would lose what others have set there; \
                 to keep that, pass the live object with --current"
            );
            session.report(Severity::Warning, modified, &message);
        }
    }
    Some(patch)
}

fn three_way(
    session: &mut Session<'_>,
    arguments: &Arguments,
    original: &Document,
    modified: &Document,
    current: &Document,
) -> Option<Patch> {
    let patch_type = arguments.patch_type.get();
    check_lists(session, &[original, modified, current])?;
    // The error names the document that differs from the other two.
    if kinds_differ(modified, current) {
        if original.kind() == current.kind() {
            let message = "the modified document is of another kind than the original and the live one";
            return wrong_kind(session, modified, message);
        }
        return wrong_kind(session, current, "the live document is of another kind than the modified one");
    }
    if patch_type == PatchType::Strategic && (kinds_differ(original, modified) || kinds_differ(original, current)) {
        return wrong_kind(
            session,
            original,
            "the original is of another kind than the modified and the live document",
        );
    }
    let patcher = session.patcher(patch_type, &[modified, current, original])?.overwrite(!arguments.no_overwrite);
    let outcome = patcher.three_way(patch_type, &original.value, &modified.value, &current.value);
    session.check_among(&[original, modified, current], modified, outcome)
}

/// Lists can be compared with each other, but not with one object.
fn check_lists(session: &mut Session<'_>, documents: &[&Document]) -> Option<()> {
    let (lists, others): (Vec<&Document>, Vec<&Document>) = documents.iter().partition(|document| document.is_list());
    if let Some(list) = lists.first()
        && others.iter().any(|other| other.kind().is_some_and(|kind| Some(kind) != list.kind()))
    {
        session.report_list(list, "it is compared with one object");
        return None;
    }
    Some(())
}

/// A document that states no kind fits any.
fn kinds_differ(one: &Document, other: &Document) -> bool {
    one.kind().is_some() && other.kind().is_some() && one.kind() != other.kind()
}

fn wrong_kind(session: &mut Session<'_>, document: &Document, message: &'static str) -> Option<Patch> {
    session.check(document, Err(Error::invalid(message).within(&FieldPath::new().field("kind"))))
}

/// Names the parts that a strategic `patch` replaces instead of merging into them. It has to where items
/// share a merge key. The paths are those in the patch.
fn find_replaced(patch: &Value, path: &FieldPath, found: &mut Vec<String>) {
    match patch {
        Value::Map(_) if patch[DIRECTIVE].as_str() == Some("replace") => {
            found.push(if path.is_empty() { "the object".into() } else { path.to_string() });
        }
        Value::Map(members) => {
            for (name, member) in members {
                find_replaced(member, &path.field(name), found);
            }
        }
        Value::List(items) if items.iter().any(|item| item[DIRECTIVE].as_str() == Some("replace")) => {
            found.push(path.to_string());
        }
        Value::List(items) => {
            if adds_a_deleted_key(items) {
                found.push(format!("an item of {path}"));
            }
            for (index, item) in items.iter().enumerate() {
                find_replaced(item, &path.index(index), found);
            }
        }
        _ => {}
    }
}

/// That is how a patch replaces one item. A deletion holds only the directive and the merge key.
fn adds_a_deleted_key(items: &[Value]) -> bool {
    let (deletions, additions): (Vec<&Value>, Vec<&Value>) =
        items.iter().partition(|item| item[DIRECTIVE].as_str() == Some("delete"));
    let members = deletions.first().and_then(|deletion| deletion.as_map());
    let Some(merge_key) = members.and_then(|members| members.keys().find(|name| *name != DIRECTIVE)) else {
        return false;
    };
    let key_of = |item: &&Value| json::to_vec(&item[merge_key.as_str()]).ok();
    let deleted: HashSet<_> = deletions.iter().map(key_of).collect();
    additions.iter().any(|item| deleted.contains(&key_of(item)))
}
