//! Lets a YAML 1.2 parser read the YAML 1.1 that Kubernetes accepts.
//!
//! A few character sequences are syntax in one version and text in the other. Each is masked by a
//! harmless one of the same length, which needs no knowledge of its context and keeps every offset.
//! A scalar that overlaps a mask is then read again from the original.

use std::borrow::Cow;
use std::ops::Range;

use granit_parser::{ScalarStyle, Span};

use super::{errors, unfold};
use crate::Result;
use crate::base::order;

/// A document as it was written, and as the parser is to see it.
pub(crate) struct Source<'a> {
    original: &'a str,
    masked: Cow<'a, str>,
    /// The offsets of the masks, in order.
    masks: Vec<usize>,
    /// The masks that replace a tab in indentation. Those are valid only within brackets.
    tabs: Vec<usize>,
}

/// The bytes at which [`Source::new`] has to look around.
const NOTABLE: [bool; 256] = {
    let mut notable = [false; 256];
    let mut byte = 0;
    while byte < notable.len() {
        notable[byte] = matches!(
            byte as u8,
            0..=9 | 0x0b..0x20 | 0x7f | 0xc2 | 0xe2 | 0xef | b',' | b']' | b'}' | b'\''
        );
        byte += 1;
    }
    notable
};

impl<'a> Source<'a> {
    /// Masks `original`, or refuses it for holding a control character.
    pub(crate) fn new(original: &'a str) -> Result<Self> {
        let bytes = original.as_bytes();
        let mut masked = String::new();
        let mut masks = Vec::new();
        for (at, _) in bytes.iter().enumerate().filter(|(_, b)| NOTABLE[usize::from(**b)]) {
            let (before, after) = bytes.split_at(at);
            let (start, mask) = match (before, after) {
                // `[-f, -]`: a dash alone in a flow collection.
                ([.., b' ' | b'\t' | b'\n' | b'\r' | b'[' | b'{' | b',' | b':', b'-'], [b',' | b']' | b'}', ..]) => {
                    (at - 1, "x")
                }
                // `[C:, D:]`: a colon that ends a word in a flow collection.
                ([.., last, b':'], [b',' | b']' | b'}', ..]) if !b" \t\r\n\"'[]{},".contains(last) => (at - 1, "x"),
                // `"it\'s"`
                (_, [b'\'', ..]) if ends_in_an_escape(before) => (at - 1, "x"),
                // `key:<tab>value`
                ([.., b':'], [b'\t', ..]) => (at, " "),
                // A file that got its CRs twice. kubectl takes one off before it parses.
                (_, [b'\r', b'\r', b'\n', ..]) => (at, " "),
                (_, [b'\r', ..]) => continue,
                // U+0085, U+2028 and U+2029 break lines.
                (_, [0xc2, 0x85, ..]) => (at, "\r\n"),
                (_, [0xe2, 0x80, 0xa8 | 0xa9, ..]) => (at, " \r\n"),
                (_, [0..9 | 0x0b..0x20 | 0x7f, ..] | [0xc2, 0x80..0xa0, ..] | [0xef, 0xbf, 0xbe | 0xbf, ..]) => {
                    return Err(errors::control_character(at));
                }
                _ => continue,
            };
            masked.push_str(&original[masked.len()..start]);
            masked.push_str(mask);
            masks.push(start);
        }
        let masked = if masks.is_empty() {
            Cow::Borrowed(original)
        } else {
            masked.push_str(&original[masked.len()..]);
            Cow::Owned(masked)
        };
        Ok(Self { original, masked, masks, tabs: Vec::new() })
    }

    /// The same, with spaces for the tabs that indent what looks like a line within brackets, as in
    /// pasted JSON. `None` if there are none.
    pub(super) fn with_tabs_in_brackets(&self) -> Option<Self> {
        let mut masked = String::new();
        let mut tabs = Vec::new();
        let mut follows_bracket = false;
        for line in self.masked.split_inclusive('\n') {
            let content = line.trim_start_matches([' ', '\t']);
            let indentation = &line[..line.len() - content.len()];
            if follows_bracket || content.starts_with([']', '}']) {
                tabs.extend(indentation.match_indices('\t').map(|(at, _)| masked.len() + at));
                masked.extend(std::iter::repeat_n(' ', indentation.len()));
            } else {
                masked.push_str(indentation);
            }
            masked.push_str(content);
            if !content.trim_end().is_empty() && !content.starts_with('#') {
                let before_comment = content.split(" #").next().unwrap_or(content);
                follows_bracket = [content, before_comment].iter().any(|it| it.trim_end().ends_with(['[', '{', ',']));
            }
        }
        if tabs.is_empty() {
            return None;
        }
        let mut masks = [&*self.masks, &tabs].concat();
        order::sort(&mut masks);
        Some(Self { original: self.original, masked: masked.into(), masks, tabs })
    }

    /// Refuses a masked tab in `range`, which is outside all brackets.
    pub(super) fn check_tabs(&self, range: Range<usize>) -> Result<()> {
        match self.tabs.get(self.tabs.partition_point(|&at| at < range.start)) {
            Some(tab) if range.contains(tab) => Err(errors::indenting_tab(*tab)),
            _ => Ok(()),
        }
    }

    pub(super) fn original(&self) -> &'a str {
        self.original
    }

    pub(super) fn masked(&self) -> &str {
        &self.masked
    }

    /// Whether any line ends in one of the breaks that only YAML 1.1 knows.
    pub(super) fn has_masked_line_breaks(&self) -> bool {
        self.masks.iter().any(|&at| !self.original.as_bytes()[at].is_ascii())
    }

    /// Where the first U+0085 is, which Go turns into a newline or a space.
    pub(super) fn first_next_line_character(&self) -> Option<usize> {
        self.masks.iter().copied().find(|&at| self.original[at..].starts_with('\u{85}'))
    }

    /// The true text of the scalar at `span`, if the parser's reading of it may be wrong.
    pub(super) fn unmask(&self, style: ScalarStyle, span: &Span) -> Option<String> {
        if self.masks.is_empty() {
            return None;
        }
        let mut range = span.byte_range()?;
        let block = style.block_syntax();
        if let Some(block) = block {
            range.start = block.header_byte_range(span)?.start;
        }
        let next_mask = self.masks.get(self.masks.partition_point(|&at| at < range.start))?;
        if !range.contains(next_mask) {
            return None;
        }
        let source = self.original.get(range)?;
        Some(match block {
            Some(block) => unfold::block(source, block.content_indent as usize, block.chomping),
            None => unfold::inline(source),
        })
    }
}

fn ends_in_an_escape(text: &[u8]) -> bool {
    text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}
