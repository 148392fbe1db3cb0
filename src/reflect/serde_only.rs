//! Access to values that have nothing but serde impls.

use std::any::Any;

use serde_core::Serialize;
use serde_core::de::DeserializeOwned;

use crate::{Error, ErrorKind, FieldPath, Result, Segment};

/// A value that is read and written as a piece of JSON.
pub trait SerdeOnly: Any {
    fn to_json(&self) -> Result<String>;
    /// The JSON of the member that `path` leads to, if there is one.
    fn member_json(&self, path: &[&str]) -> Result<Option<String>>;
    /// Replaces the value, and returns the paths of the first `most` fields that its type ignored.
    fn set_json(&mut self, json: &str, most: usize) -> Result<Vec<FieldPath>>;
    /// What `json` becomes when a value of this type is read from it and written again, if it can be read.
    fn round_trip(&self, json: &str) -> Option<String>;
}

impl<T: Serialize + DeserializeOwned + 'static> SerdeOnly for T {
    fn to_json(&self) -> Result<String> {
        serde_json::to_string(self)
            .map_err(|error| Error::new(ErrorKind::Unsupported, error.to_string()).with_source(error))
    }

    fn member_json(&self, path: &[&str]) -> Result<Option<String>> {
        super::serde_member::member(self, path)
            .map_err(|error| Error::new(ErrorKind::Unsupported, error.to_string()).with_source(error))
    }

    fn set_json(&mut self, json: &str, most: usize) -> Result<Vec<FieldPath>> {
        let mut ignored = Vec::new();
        let mut note = |path: serde_ignored::Path<'_>| {
            if ignored.len() < most {
                ignored.push(ignored_path(&path));
            }
        };
        let mut reader = serde_json::Deserializer::from_str(json);
        *self = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&mut reader, &mut note))
            .map_err(|error| from_serde_error(&error))?;
        Ok(ignored)
    }

    fn round_trip(&self, json: &str) -> Option<String> {
        serde_json::from_str::<T>(json).ok()?.to_json().ok()
    }
}

fn ignored_path(path: &serde_ignored::Path<'_>) -> FieldPath {
    use serde_ignored::Path;
    let mut segments = Vec::new();
    let mut rest = path;
    loop {
        rest = match rest {
            Path::Root => return segments.into_iter().rev().collect(),
            Path::Seq { parent, index } => {
                segments.push(Segment::Index(*index));
                parent
            }
            Path::Map { parent, key } => {
                segments.push(Segment::member(key));
                parent
            }
            Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => parent,
        };
    }
}

/// Our error for one of serde, with its path and without the value that it quotes.
fn from_serde_error(error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    use serde_path_to_error::Segment as SerdeSegment;
    let path = error.path().iter().filter_map(|segment| match segment {
        SerdeSegment::Seq { index } => Some(Segment::Index(*index)),
        SerdeSegment::Map { key: name } | SerdeSegment::Enum { variant: name } => Some(Segment::member(name)),
        SerdeSegment::Unknown => None,
    });
    let text = error.inner().to_string();
    // Its line and column count from the start of the fragment, and would mislead a reader of the document.
    let text = text.rsplit_once(" at line ").map_or(text.as_str(), |(message, _)| message);
    // serde quotes the value that it refuses, and that may be a secret.
    let quotes_value = ["invalid type", "invalid value", "unknown variant"].into_iter().find(|it| text.starts_with(it));
    let error = match (quotes_value, text.rsplit_once(", expected ")) {
        (Some("invalid type"), Some((_, expected))) => Error::new(ErrorKind::Type, format!("expected {expected}")),
        (Some(_), Some((_, expected))) => Error::invalid(format!("expected {expected}")),
        (Some(class), None) => Error::invalid(class),
        (None, _) => Error::invalid(text.to_owned()),
    };
    error.within(&path.collect())
}
