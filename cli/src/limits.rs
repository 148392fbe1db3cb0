//! The option `--limit`.

use apimachinery::codec::Decoder;
use apimachinery::{Error, ErrorKind, Limits, Unstructured, json};
use clap::Args;

const DOCUMENT: &str = "max_document_bytes";
const DEFAULT_DOCUMENT_BYTES: usize = 256 << 20;

const DEPTH: &str = "max_depth";
/// Go's JSON reader stops there too.
const MAX_DEPTH: usize = 10_000;
/// The usual size of a main thread's stack.
const BASE_STACK_BYTES: usize = 8 << 20;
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

#[derive(Args)]
pub struct LimitArguments {
    /// Change a limit that an error names, such as max_document_bytes=1000000000
    #[arg(long = "limit", value_name = "NAME=NUMBER", value_parser = parse)]
    changes: Vec<Change>,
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

impl LimitArguments {
    /// The default limits, with the changes that were asked for.
    pub fn get(&self) -> Limits {
        let mut limits = Limits::new().max_document_bytes(DEFAULT_DOCUMENT_BYTES).max_findings(DEFAULT_FINDINGS);
        for change in &self.changes {
            limits = (change.set)(limits, change.value);
        }
        limits
    }

    /// The bound on a file that holds one document, and is read whole.
    pub fn file_bytes(&self) -> usize {
        self.changed(DOCUMENT).unwrap_or(DEFAULT_DOCUMENT_BYTES)
    }

    /// The stack that the deepest document needs, if the limit on depth was changed.
    pub fn stack_bytes(&self) -> Option<usize> {
        self.changed(DEPTH).map(|depth| BASE_STACK_BYTES + depth * LEVEL_BYTES)
    }

    /// How many errors and warnings about one document are printed.
    pub fn findings(&self) -> usize {
        self.changed(FINDINGS).unwrap_or(DEFAULT_FINDINGS)
    }

    fn changed(&self, name: &str) -> Option<usize> {
        self.changes.iter().rfind(|change| change.name == name).map(|change| change.value)
    }
}

/// Checks an untyped object against the limits that apply only to typed ones, such as those on quantities.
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
pub fn too_large(limit: usize) -> String {
    format!("the input is too large: the limit {DOCUMENT} is {limit}; split it, or pass --limit {DOCUMENT}=NUMBER")
}
