//! Names the keys of an entry that mean nothing. Go ignores them too, but most are misspellings.

use std::mem;

use apimachinery::{Reflect, UnknownFields, Value};

use super::entry::Entry;

/// The longest real key has 26 characters.
const MAX_KEY_LENGTH: usize = 30;

/// A sentence about the unknown keys of `entry`, if it has any. `unknown` says where its settings keep them.
pub(super) fn describe<T: Reflect + Clone>(
    entry: &Entry<T>,
    unknown: fn(&mut T) -> &mut UnknownFields,
) -> Option<String> {
    let mut settings = entry.settings.clone();
    if mem::take(unknown(&mut settings)).is_empty() {
        return None;
    }
    let all = Value::from_typed(&entry.settings).ok()?;
    let known = Value::from_typed(&settings).ok()?;
    let known = known.as_map()?;
    let keys: Vec<String> = all.as_map()?.keys().filter(|key| known.get(key).is_none()).map(|key| quote(key)).collect();
    Some(format!("the {} {:?} has keys that are unknown and ignored: {}", entry.noun, entry.name, keys.join(", ")))
}

/// A missing space or line break can make a token part of a key, so only what looks like a word is shown.
fn quote(key: &str) -> String {
    let is_word = key.bytes().all(|byte| byte.is_ascii_alphabetic() || matches!(byte, b'-' | b'_'));
    if is_word && key.len() <= MAX_KEY_LENGTH { format!("`{key}`") } else { "<redacted>".to_owned() }
}
