//! Takes a Secret's values out of the server's reason for refusing it.
//!
//! When a patch does not decode, kube-apiserver quotes the whole patched object, with the values that were stored.

use apimachinery::Str;
use apimachinery::meta::Status;
use apimachinery::rest::Request;
use bytes::Bytes;

/// What kube-apiserver writes just before a value.
const BEFORE_A_VALUE: [&str; 3] = ["Invalid value: ", ", got ", "cannot unmarshal number "];

/// Hides the values in `status`, if `request` was about objects that hold secrets.
pub(super) fn secrets(request: &http::Request<Bytes>, status: &mut Status) {
    let is_secret =
        |request: Request| request.gvr().is_some_and(|gvr| matches!(gvr.resource(), "secrets" | "tokenreviews"));
    if !Request::try_from(request).is_ok_and(is_secret) {
        return;
    }
    status.message = without_values(&status.message);
    if let Some(details) = &mut status.details {
        for cause in &mut details.causes {
            cause.message = without_values(&cause.message);
        }
    }
}

fn without_values(mut text: &str) -> Str {
    let mut kept = String::new();
    while let Some(start) = BEFORE_A_VALUE.iter().filter_map(|words| Some(text.find(words)? + words.len())).min() {
        kept.push_str(&text[..start]);
        kept.push_str("<redacted>");
        // Only a string has an end that can be found for certain.
        text = after_string(&text[start..]).unwrap_or_default();
    }
    kept.push_str(text);
    kept.into()
}

/// What follows the quoted string that `text` starts with.
fn after_string(text: &str) -> Option<&str> {
    let mut characters = text.strip_prefix('"')?.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => characters.next()?,
            _ => continue,
        };
    }
}
