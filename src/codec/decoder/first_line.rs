//! Explains a document that fails because of how it starts.
//!
//! YAML reads almost any first line as text, so its parser complains only further on, and about
//! something else.

use crate::{Error, ErrorKind};

/// `error`, or the likelier cause in the first line of `document`, which lies at `offset`.
#[cold]
pub(super) fn explain(error: Error, document: &str, offset: usize) -> Error {
    let is_not_an_object = error.kind() == ErrorKind::Type && error.path().is_empty();
    if error.kind() != ErrorKind::Syntax && !is_not_an_object {
        return error;
    }
    let line = document.lines().next().unwrap_or_default().trim_start();
    let after_key = ["apiVersion:", "kind:"].iter().find_map(|key| line.strip_prefix(key)?.chars().next());
    let (message, hint) = match after_key {
        Some('\u{a0}') => ("a no-break space follows the colon", "use an ordinary space"),
        Some(next) if next.is_alphanumeric() => ("no space follows the colon", "add one"),
        _ if line.starts_with("```") => ("this is a Markdown code fence", "remove the ``` lines"),
        _ if line.starts_with("//") || line.starts_with("/*") => {
            ("neither JSON nor YAML has such comments", "remove the comment")
        }
        _ if is_not_an_object && (line.starts_with('[') || line.starts_with("- ")) => {
            return error.with_hint("make each item a document of its own, or put them in the items of a List");
        }
        _ => return error,
    };
    Error::new(error.kind(), message).with_hint(hint).at(offset)
}
