//! What kube-apiserver lets a conversion do to an object's metadata.

use crate::validation::{MAX_ANNOTATION_BYTES, NameFormat, annotation_key_errors};
use crate::{Error, ErrorKind, FieldPath, Map, Result, Unstructured, Value};

/// Gives `converted` the metadata of `original`, but for labels and annotations. The server does
/// the same, and refuses what this refuses, but without saying which object it was.
pub(super) fn restore(original: &Unstructured, converted: &mut Unstructured) -> Result<()> {
    let before = original.content().get("metadata").unwrap_or(&Value::Null);
    let after = converted.content_mut().remove("metadata").unwrap_or_default();
    for field in ["name", "namespace", "uid"] {
        if before[field].as_str().unwrap_or_default() != after[field].as_str().unwrap_or_default() {
            return Err(metadata_error(field, "a conversion must not change this").with_hint("pass the metadata on"));
        }
    }
    let mut restored = before.as_map().cloned().unwrap_or_default();
    for (field, check) in
        [("labels", check_labels as fn(&Map<Value>) -> Result<()>), ("annotations", check_annotations)]
    {
        match after[field].as_map() {
            // Stored objects may predate a rule, so what is unchanged is not checked.
            _ if after[field] == before[field] => {}
            Some(entries) => {
                check(entries)?;
                restored.insert(field, entries.clone().into());
            }
            None if after[field].is_null() => {
                restored.remove(field);
            }
            None => return Err(metadata_error(field, "this must be a map of strings")),
        }
    }
    converted.content_mut().insert("metadata", restored.into());
    Ok(())
}

fn check_labels(labels: &Map<Value>) -> Result<()> {
    for (key, value) in labels {
        if !NameFormat::LabelKey.is_valid(key) {
            return Err(bad_entry("labels", key, "key"));
        }
        if !value.as_str().is_some_and(|value| NameFormat::LabelValue.is_valid(value)) {
            return Err(bad_entry("labels", key, "value"));
        }
    }
    Ok(())
}

fn check_annotations(annotations: &Map<Value>) -> Result<()> {
    let mut bytes = 0;
    for (key, value) in annotations {
        if !annotation_key_errors(key).is_empty() {
            return Err(bad_entry("annotations", key, "key"));
        }
        bytes += key.len() + value.as_str().ok_or_else(|| bad_entry("annotations", key, "value"))?.len();
    }
    if bytes > MAX_ANNOTATION_BYTES {
        let message = format!("the conversion gives {bytes} bytes, and at most {MAX_ANNOTATION_BYTES} are allowed");
        return Err(metadata_error("annotations", &message));
    }
    Ok(())
}

fn metadata_error(field: &str, message: &str) -> Error {
    Error::new(ErrorKind::Conversion, message.to_owned()).in_member(field).in_member("metadata")
}

fn bad_entry(field: &str, key: &str, part: &str) -> Error {
    Error::new(ErrorKind::Conversion, format!("the conversion gives a {part} that Kubernetes does not allow"))
        .within(&FieldPath::from("metadata").field(field).key(key))
}
