//! Pieces of text that mean something to one format or another. The comparison with Go uses them too.

#[rustfmt::skip]
pub const PIECES: &[&str] = &[
    // Spaces and line breaks, several times, since most faults lie next to one.
    " ", " ", " ", "  ", "\n", "\n", "\n", "\n\n", "\t", "\r", "\r\n", "\u{85}", "\u{a0}", "\u{2028}", "\u{2029}",
    // Characters that some writer escapes or some reader refuses.
    "\0", "\u{1b}", "\u{7f}", "\u{9f}", "\u{feff}", "\u{fffd}", "\u{fffe}", "\u{ffff}", "\u{1f600}", "é", "<", "\\", "\\u0041",
    // Syntax.
    "\"", "'", "#", ":", "-", "?", ",", "[", "]", "{", "}", "&", "*", "!", "|", ">", "%", "@", "`", "=", "<<", "---", "...",
    "k8s\0", "{{ a }}",
    // Values of other types.
    "~", "null", "y", "No", "on", "true", "0", "1", "9", ".", "_", "+", "e", "0x", "0o", "0b", "1e3", ".inf", ".NaN", "22:22",
    "2024-01-02", "T03:04:05Z", "18446744073709551616", "YQ==",
    // Enough to fold a line.
    "a", "word", "a run of plain words that is long enough to come close to column eighty",
];
