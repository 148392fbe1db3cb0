//! What `etcdctl get` prints besides objects: keys, and values that cannot be read.
//!
//! It prints a line with the key, then the value as it is stored, then a newline.

use std::io::{Read, Seek};

use super::window::Window;
use crate::protobuf::envelope;
use crate::{Error, ErrorKind, cbor};

/// What kube-apiserver puts before a value that it encrypts at rest.
pub(super) const ENCRYPTED: &[u8] = b"k8s:enc:";

/// How the values that Kubernetes stores start.
const VALUES: [&[u8]; 5] = [envelope::MAGIC, ENCRYPTED, cbor::MAGIC, b"{\"apiVersion\"", b"{\"kind\""];

/// Whether `line` is a key such as `/registry/pods/default/web`, and not a comment or a line of YAML.
pub(super) fn is_key(line: &[u8]) -> bool {
    let is_yaml = line.ends_with(b":") || memchr::memmem::find(line, b": ").is_some();
    matches!(line, [b'/', next, ..] if next.is_ascii_alphanumeric()) && !is_yaml
}

/// Takes the line of a key. Keys are names, so errors may show them.
pub(super) fn take_key(window: &mut Window<impl Read + Seek>) -> String {
    let key = String::from_utf8_lossy(window.line()).chars().take(512).flat_map(char::escape_debug).collect();
    window.skip_line();
    key
}

/// Passes over a value that is no object, and says why it cannot be read.
pub(super) fn skip_unreadable(window: &mut Window<impl Read + Seek>, key: Option<&str>) -> Error {
    let value = key.map_or("the value".to_owned(), |key| format!("the value of {key}"));
    let error = if window.starts_with(ENCRYPTED) {
        Error::new(ErrorKind::Unsupported, format!("{value} is encrypted at rest"))
            .with_hint("only kube-apiserver can decrypt it, so get the object with kubectl")
    } else if window.line().is_empty() {
        Error::syntax(format!("{value} is missing")).with_hint("run etcdctl without --keys-only")
    } else {
        Error::syntax(format!("{value} is not a Kubernetes object"))
    };
    // Such a value has no length and may hold any byte, so the search is for what can follow it. The
    // keys of one cluster share their first step, which is too long to occur in random bytes.
    let root = key.and_then(|key| key.split_inclusive('/').nth(1)).map(|step| format!("/{step}"));
    loop {
        window.skip_line();
        let is_next = match &root {
            Some(root) => window.starts_with(root.as_bytes()) || window.starts_with(b"/registry/"),
            None => VALUES.iter().any(|start| window.starts_with(start)),
        };
        if is_next || window.next_byte().is_none() {
            return error;
        }
    }
}

/// `error`, with a hint if `document` is the JSON in which `etcdctl` wraps its answer.
pub(super) fn explain(error: Error, document: &[u8]) -> Error {
    if error.kind() == ErrorKind::MissingKind && document.starts_with(b"{\"header\":{\"cluster_id\"") {
        return error.with_hint("run etcdctl without -w json");
    }
    error
}
