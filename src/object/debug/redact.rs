//! Finding the secrets in untyped content, and replacing them.
//!
//! Each function that edits tells whether it found a secret.

use crate::{Map, Str, Value, json};

/// What is printed in place of a secret.
pub(super) const REDACTED: &str = "<redacted>";

/// kubectl keeps a copy of the whole manifest here.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The kinds that hold secrets, and where. The built-in types mark the same fields as `sensitive`.
const SECRETS: [(&str, &[&str]); 7] = [
    ("Secret", &["data"]),
    ("Secret", &["stringData"]),
    ("TokenReview", &["spec", "token"]),
    ("TokenRequest", &["status", "token"]),
    ("ExecCredential", &["status", "token"]),
    ("ExecCredential", &["status", "clientKeyData"]),
    // The patch may be for a Secret.
    ("AdmissionReview", &["response", "patch"]),
];

/// Redacts a whole object, a patch, or an array of these. Without a `kind` it may be of any kind.
pub(super) fn document(value: &mut Value) -> bool {
    match value {
        Value::Map(members) => object(members, ""),
        Value::List(items) => any(items.iter_mut(), |item| patch_operation(item) | document(item)),
        _ => false,
    }
}

/// Redacts the objects within a value. They are known by their `kind`.
pub(super) fn part(value: &mut Value) -> bool {
    match value {
        Value::Map(members) if !kind_of(members).is_empty() => object(members, ""),
        Value::Map(members) => any(members.iter_mut(), |(name, value)| member(name, value)),
        Value::List(items) => any(items.iter_mut(), part),
        _ => false,
    }
}

/// Whether an annotation's value is not to be shown.
///
/// kubectl's copy never is: it may hold a field that only the object's type knows to be sensitive.
pub(super) fn hides_annotation(key: &str, text: &str) -> bool {
    key == LAST_APPLIED || annotation_has_secret(key, text)
}

fn annotation_has_secret(key: &str, text: &str) -> bool {
    if key == LAST_APPLIED {
        return json::from_str(text).map_or(true, |mut manifest| document(&mut manifest));
    }
    // Other tools keep such copies under keys of their own.
    text.trim_start().starts_with('{') && json::from_str(text).is_ok_and(|mut content| part(&mut content))
}

/// `implied_kind` counts if the object names none, as the items of built-in lists do not.
fn object(members: &mut Map<Value>, implied_kind: &str) -> bool {
    let own_kind = kind_of(members);
    let kind = Str::from(if own_kind.is_empty() { implied_kind } else { own_kind });
    let mut found = false;
    for (secret_kind, path) in SECRETS {
        if kind.is_empty() || kind.eq_ignore_ascii_case(secret_kind) {
            found |= hide_at(members, path);
        }
    }
    let item_kind = if kind.is_empty() { Some("") } else { kind.strip_suffix("List") };
    for (name, value) in members.iter_mut() {
        found |= match (value, item_kind) {
            (Value::List(items), Some(item_kind)) if name == "items" => any(items.iter_mut(), |item| match item {
                Value::Map(members) => object(members, item_kind),
                other => part(other),
            }),
            (value, _) => member(name, value),
        };
    }
    found
}

fn member(name: &str, value: &mut Value) -> bool {
    match value {
        Value::Map(annotations) if name == "annotations" => any(annotations.iter_mut(), |(key, value)| {
            let Value::Str(text) = value else { return part(value) };
            let found = annotation_has_secret(key, text);
            if hides_annotation(key, text) {
                *value = REDACTED.into();
            }
            found
        }),
        _ => part(value),
    }
}

/// Redacts the value of a JSON Patch's operation, if its path may lead to a secret.
fn patch_operation(operation: &mut Value) -> bool {
    let Some(pointer) = operation["path"].as_str().map(Str::from) else { return false };
    let Some(value) = operation.as_map_mut().and_then(|members| members.get_mut("value")) else { return false };
    // The value is put where the path leads, so that the rules for objects apply.
    let mut patched = value.clone();
    let steps = Vec::from_iter(pointer.split('/').skip(1));
    // No secret lies deeper, and a path may be of any length.
    for step in steps.iter().take(8).rev() {
        patched = Value::Map(Map::from([(step.replace("~1", "/").replace("~0", "~"), patched)]));
    }
    let found = document(&mut patched);
    if found {
        *value = REDACTED.into();
    }
    found
}

/// Names match in any case and with underscores, since a manifest with such a mistake is what gets printed.
fn hide_at(members: &mut Map<Value>, path: &[&str]) -> bool {
    let [first, rest @ ..] = path else { return false };
    let matching = members.iter_mut().filter(|(name, _)| name.replace('_', "").eq_ignore_ascii_case(first));
    any(matching, |(_, value)| match value {
        Value::Null => false,
        Value::Map(members) if !rest.is_empty() => hide_at(members, rest),
        _ if !rest.is_empty() => false,
        // The keys of a Secret are no secret: `kubectl describe` shows them too.
        Value::Map(entries) => any(entries.values_mut(), hide),
        other => hide(other),
    })
}

fn hide(value: &mut Value) -> bool {
    *value = REDACTED.into();
    true
}

fn kind_of(members: &Map<Value>) -> &str {
    members.get("kind").and_then(Value::as_str).unwrap_or_default()
}

/// Like `Iterator::any`, but it visits every item.
fn any<T>(items: impl Iterator<Item = T>, mut redact: impl FnMut(T) -> bool) -> bool {
    let mut found = false;
    for item in items {
        found |= redact(item);
    }
    found
}
