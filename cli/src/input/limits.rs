//! The option `--limit`.

use apimachinery::Limits;
use clap::{Arg, ArgAction, ArgMatches};

const DOCUMENT: &str = "max_document_bytes";
const DEFAULT_DOCUMENT_BYTES: usize = 256 << 20;

const DEPTH: &str = "max_depth";
/// Go's JSON reader stops there too.
const MAX_DEPTH: usize = 10_000;
/// What a level takes of the stack in a debug build, with room to spare.
const LEVEL_BYTES: usize = 16 << 10;

type Setter = fn(Limits, usize) -> Limits;

/// The limits that apply to files.
const SETTERS: [(&str, Setter); 12] = [
    (DOCUMENT, Limits::max_document_bytes),
    (DEPTH, Limits::max_depth),
    ("max_alias_nodes", Limits::max_alias_nodes),
    ("max_alias_bytes", Limits::max_alias_bytes),
    ("max_expansion", Limits::max_expansion),
    ("expansion_allowance_bytes", Limits::expansion_allowance_bytes),
    ("max_indent_bytes", Limits::max_indent_bytes),
    ("max_findings", Limits::max_findings),
    ("max_quantity_digits", Limits::max_quantity_digits),
    ("max_quantity_exponent", Limits::max_quantity_exponent),
    ("max_patch_operations", Limits::max_patch_operations),
    ("max_patch_copy_bytes", Limits::max_patch_copy_bytes),
];

#[derive(Clone)]
struct Change {
    name: &'static str,
    set: Setter,
    value: usize,
}

pub fn argument() -> Arg {
    Arg::new("limit")
        .long("limit")
        .value_name("NAME=NUMBER")
        .value_parser(parse)
        .action(ArgAction::Append)
        .help("Change a limit that an error names, such as max_document_bytes=1000000000")
}

fn parse(text: &str) -> Result<Change, String> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let Some((name, set)) = SETTERS.into_iter().find(|(known, _)| *known == name) else {
        return Err(format!("the limits are {}", SETTERS.map(|(name, _)| name).join(", ")));
    };
    let value = value.parse().map_err(|_| format!("expected {name}= and a whole number"))?;
    if name == DEPTH && value > MAX_DEPTH {
        return Err(format!("{DEPTH} is at most {MAX_DEPTH}"));
    }
    Ok(Change { name, set, value })
}

fn changes(arguments: &ArgMatches) -> impl Iterator<Item = &Change> {
    arguments.try_get_many("limit").into_iter().flatten().flatten()
}

/// The default limits, with the changes that `arguments` ask for.
pub fn of(arguments: &ArgMatches) -> Limits {
    let defaults = Limits::new().max_document_bytes(DEFAULT_DOCUMENT_BYTES);
    changes(arguments).fold(defaults, |limits, change| (change.set)(limits, change.value))
}

/// A file is held whole, so it may be no larger than a document.
pub fn file_bytes(arguments: &ArgMatches) -> usize {
    changes(arguments).filter(|change| change.name == DOCUMENT).last().map_or(DEFAULT_DOCUMENT_BYTES, |it| it.value)
}

/// The stack that the deepest document needs, if `arguments` change how deep that is.
pub fn stack_bytes(arguments: &ArgMatches) -> Option<usize> {
    changes(arguments).filter(|change| change.name == DEPTH).last().map(|it| (8 << 20) + it.value * LEVEL_BYTES)
}

/// Why a file of more than `limit` bytes is refused.
pub(super) fn too_large(limit: usize) -> String {
    format!("the input is too large: the limit {DOCUMENT} is {limit}; split it, or pass --limit {DOCUMENT}=NUMBER")
}
