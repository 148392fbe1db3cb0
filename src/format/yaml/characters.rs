//! The line breaks and escapes of YAML 1.1, which the reader and the writer share.

/// The five line breaks of YAML 1.1.
pub(super) fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The letters that may follow a backslash, and the characters that they stand for.
pub(super) const SHORT_ESCAPES: [(char, char); 15] = [
    ('n', '\n'),
    ('"', '"'),
    ('\\', '\\'),
    ('t', '\t'),
    ('r', '\r'),
    ('0', '\0'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('v', '\x0b'),
    ('f', '\x0c'),
    ('e', '\x1b'),
    ('N', '\u{85}'),
    ('_', '\u{a0}'),
    ('L', '\u{2028}'),
    ('P', '\u{2029}'),
];
