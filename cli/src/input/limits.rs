//! The option `--limit`.

use apimachinery::codec::Decoder;
use apimachinery::{Error, ErrorKind, Limits, Unstructured, json};
use clap::{Arg, ArgAction, ArgMatches};

const DOCUMENT: &str = "max_document_bytes";
const DEFAULT_DOCUMENT_BYTES: usize = 256 << 20;

const DEPTH: &str = "max_depth";
/// Go's JSON reader stops there too.
const MAX_DEPTH: usize = 10_000;
/// What a level takes of the stack in a debug build, with room to spare.
const LEVEL_BYTES: usize = 16 << 10;

const FINDINGS: &str = "max_findings";
const DEFAULT_FINDINGS: usize = 100;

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
    (FINDINGS, Limits::max_findings),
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

fn changed(arguments: &ArgMatches, name: &str) -> Option<usize> {
    changes(arguments).filter(|change| change.name == name).last().map(|change| change.value)
}

/// The default limits, with the changes that `arguments` ask for.
pub fn of(arguments: &ArgMatches) -> Limits {
    let defaults = Limits::new().max_document_bytes(DEFAULT_DOCUMENT_BYTES).max_findings(DEFAULT_FINDINGS);
    changes(arguments).fold(defaults, |limits, change| (change.set)(limits, change.value))
}

/// The bound on a file that holds one document, and is read whole.
pub fn file_bytes(arguments: &ArgMatches) -> usize {
    changed(arguments, DOCUMENT).unwrap_or(DEFAULT_DOCUMENT_BYTES)
}

/// The stack that the deepest document needs, if `arguments` change how deep that is.
pub fn stack_bytes(arguments: &ArgMatches) -> Option<usize> {
    changed(arguments, DEPTH).map(|depth| (8 << 20) + depth * LEVEL_BYTES)
}

/// How many problems of one document are printed.
pub fn findings(arguments: &ArgMatches) -> usize {
    changed(arguments, FINDINGS).unwrap_or(DEFAULT_FINDINGS)
}

/// Holds an object that was read without its type to the limits that only the type shows.
pub fn check(typed: &Decoder, object: &Unstructured) -> Result<(), Error> {
    match typed.decode(&json::to_vec(object)?) {
        // The lines of this text are not the file's.
        Err(error) if error.kind() == ErrorKind::Limit => {
            Err(Error::new(ErrorKind::Limit, error.message().to_owned()).within(error.path()))
        }
        _ => Ok(()),
    }
}

/// What to do about `error`, if it is that an object is too large.
pub fn advice(error: &Error) -> Option<String> {
    let is_too_large = error.kind() == ErrorKind::Limit && error.message().contains(DOCUMENT);
    is_too_large.then(|| format!("pass --limit {DOCUMENT}=NUMBER"))
}

/// Why a file of more than `limit` bytes is refused.
pub(super) fn too_large(limit: usize) -> String {
    format!("the input is too large: the limit {DOCUMENT} is {limit}; split it, or pass --limit {DOCUMENT}=NUMBER")
}
