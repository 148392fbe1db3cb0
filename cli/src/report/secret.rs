//! Deciding whether a document's lines may be shown.
//!
//! The documents that get excerpts are the broken ones, so this goes by their words and not by
//! their structure. It looks for proof that there is no Secret: a wrong guess in one direction
//! costs a line of context, and in the other puts a password in a build log.

/// Whether `document` names its kinds plainly, and nothing at any depth in it looks like a Secret.
pub fn is_ruled_out(document: &str) -> bool {
    let document = document.to_ascii_lowercase();
    let mut kinds = 0;
    let mut config_maps = 0;
    for rest in after_word(&document, "kind") {
        let is_key = after_colon(rest).is_some();
        match plain_word(after_colon(rest).unwrap_or(rest)) {
            Some(kind) if kind.contains("secret") => return false,
            // An alias, an escape or a template could spell anything.
            None if is_key => return false,
            Some(kind) if is_key => {
                kinds += 1;
                if kind == "configmap" {
                    config_maps += 1;
                }
            }
            _ => {}
        }
    }
    // These give away a Secret whose kind is misspelt or missing.
    let keys = |name| after_word(&document, name).filter_map(after_colon).count();
    kinds > 0 && keys("stringdata") == 0 && (config_maps == kinds || keys("data") <= config_maps)
}

/// What follows each `word` that does not continue a longer name or a path.
fn after_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    let continues = |before: char| before.is_ascii_alphanumeric() || matches!(before, '/' | '.' | '_' | ':');
    let starts = text.match_indices(word).map(|(at, _)| at).filter(move |&at| !text[..at].ends_with(continues));
    starts.map(|at| &text[at + word.len()..]).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// What follows the colon, if `text` starts with the end of a key.
fn after_colon(text: &str) -> Option<&str> {
    text.trim_start_matches(is_padding).strip_prefix(':')
}

/// The word that `text` starts with, unless something other than letters and digits is part of it.
fn plain_word(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(|next| is_padding(next) && next != '\\');
    let (word, rest) = text.split_at(text.find(|next: char| !next.is_ascii_alphanumeric()).unwrap_or(text.len()));
    (!word.is_empty() && !rest.starts_with(|next: char| next.is_alphanumeric() || matches!(next, '\\' | '{' | '$')))
        .then_some(word)
}

/// Quotes have backslashes where a manifest is held in a string.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\'' | '\\')
}
