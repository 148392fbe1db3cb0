//! [`CommandLine`]: a program and its arguments, which may hold a password and are kept out of errors.
//!
//! kube-apiserver quotes the kubelet's URL, with the command in its query, and a container runtime may quote the words.

use apimachinery::Str;

use crate::{Error, ErrorKind};

const REDACTED: &str = "<redacted>";

#[derive(Clone)]
pub(super) struct CommandLine(pub(super) Vec<String>);

impl CommandLine {
    /// `error` without the command in the server's text.
    pub(super) fn hide_in(&self, error: Error) -> Error {
        let (ErrorKind::Status, Some(status)) = (error.kind(), error.status()) else { return error };
        let mut status = status.clone();
        status.message = self.hide(&status.message);
        if let Some(details) = &mut status.details {
            for cause in &mut details.causes {
                cause.message = self.hide(&cause.message);
            }
        }
        Error::refused(status)
    }

    fn hide(&self, text: &str) -> Str {
        // All places are marked first, since one word may be a part of another.
        let mut is_hidden = vec![false; text.len()];
        for (start, name) in text.match_indices("command=") {
            let start = start + name.len();
            let length = text[start..].find(['&', '"', ' ']).unwrap_or(text.len() - start);
            is_hidden[start..start + length].fill(true);
        }
        for word in self.0.iter().filter(|word| !word.is_empty()) {
            let quoted = format!("{word:?}");
            for spelling in [word, &quoted[1..quoted.len() - 1]] {
                for (start, _) in text.match_indices(spelling) {
                    let end = start + spelling.len();
                    // The argument "a" is not to take that letter out of the server's own words.
                    if !text[..start].ends_with(char::is_alphanumeric)
                        && !text[end..].starts_with(char::is_alphanumeric)
                    {
                        is_hidden[start..end].fill(true);
                    }
                }
            }
        }

        let mut kept = String::new();
        for (index, character) in text.char_indices() {
            if !is_hidden[index] {
                kept.push(character);
            } else if !kept.ends_with(REDACTED) {
                kept.push_str(REDACTED);
            }
        }
        kept.into()
    }
}
