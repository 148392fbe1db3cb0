//! Helpers for the small parsers of formats, patterns and paths.

/// Splits `text` after the characters at its start for which `belongs` holds.
pub(super) fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|next| !belongs(next)).unwrap_or(text.len()))
}

/// The character that a backslash and `letter` stand for in Go, such as a line feed for `n`.
pub(super) fn control_character(letter: char) -> Option<char> {
    match letter {
        'a' => Some('\x07'),
        'b' => Some('\x08'),
        't' => Some('\t'),
        'n' => Some('\n'),
        'v' => Some('\x0b'),
        'f' => Some('\x0c'),
        'r' => Some('\r'),
        _ => None,
    }
}
