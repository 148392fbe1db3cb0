//! [`CommandLine`]: a program and its arguments. Those may hold a password, and are kept out of errors.
//!
//! kube-apiserver quotes the kubelet's URL, with the command in its query, and a container runtime may quote the words.

use apimachinery::Str;

use crate::{Error, ErrorKind};

const REDACTED: &str = "<redacted>";

#[derive(Clone)]
pub(super) struct CommandLine(pub(super) Vec<String>);

impl CommandLine {
    /// `error` without the arguments in the server's text. `names`, such as the pod's, are no secret and stay.
    pub(super) fn hide_in(&self, error: Error, names: &[&str]) -> Error {
        let (ErrorKind::Status, Some(status)) = (error.kind(), error.status()) else { return error };
        let mut names = names.to_vec();
        names.extend(self.program());
        let mut status = status.clone();
        status.message = self.hide(&status.message, &names);
        if let Some(details) = &mut status.details {
            for cause in &mut details.causes {
                cause.message = self.hide(&cause.message, &names);
            }
        }
        Error::refused(status)
    }

    /// The first word, unless it is a whole line that was meant for a shell.
    fn program(&self) -> Option<&str> {
        let is_in_path = |character: char| character.is_alphanumeric() || "/\\._-+".contains(character);
        self.0.first().map(String::as_str).filter(|word| word.chars().all(is_in_path))
    }

    fn hide(&self, text: &str, names: &[&str]) -> Str {
        let mut name_places = Vec::new();
        for name in names.iter().filter(|name| !name.is_empty()) {
            name_places.extend(text.match_indices(name).map(|(start, _)| start..start + name.len()));
        }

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
                    if name_places.iter().any(|place| place.start <= start && end <= place.end) {
                        continue;
                    }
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
