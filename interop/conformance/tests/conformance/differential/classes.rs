//! The known differences from Go, each with the test by which a case is one of them.

use apimachinery::codec::Format;

use super::Case;
use super::evidence::LINE_BREAKS;

pub struct Class {
    /// The words by which `docs/compatibility.md` or `docs/yaml.md` lists it.
    pub listed: &'static str,
    pub holds: fn(&Case) -> bool,
}

macro_rules! classes {
    ($($listed:literal => $holds:expr,)*) => {
        pub const CLASSES: &[Class] = &[$(Class { listed: $listed, holds: $holds }),*];
    };
}

classes! {
    // Both accept.
    "A protobuf string or a CBOR byte string that is not UTF-8" => Case::differs_in_replaced_bytes,
    "An `apiVersion` with an empty group" =>
        |it| it.typed && it.agrees_if_go_wrote(r#""apiVersion":"/"#, r#""apiVersion":""#),
    "A JSON list given twice" => Case::differs_within_a_duplicate_list,
    "Two spellings of one key" => Case::differs_in_a_key_spelled_twice,
    "A `Time` near −2⁶³ seconds" =>
        |it| it.agrees_if_go_wrote("292277026596-12-04T15:30:08Z", "-292277022657-01-27T08:29:52Z"),
    "a comma ends a tag here" =>
        |it| it.found("tag is dropped") && it.agrees_if_go_read(with_a_space_after_tags),

    // We refuse.
    "A quantity without digits" => |it| it.we_refuse("a quantity starts with a number"),
    "An unstructured object without `apiVersion`" => |it| it.lacks_identity() && it.go_wrote_no_version(),
    "`Kind` or `APIVersion` in another case" =>
        |it| it.has_miscased_identity() && (it.lacks_identity() || it.go_refuses("couldn't get version/kind")),
    "A schema's `items` or `dependencies` entry" =>
        |it| it.we_refuse("expected an object or a list") && it.fails_at(&["items", "dependencies"]),
    "Bytes written as a list of numbers" => |it| it.we_refuse("expected a base64 string, found a list"),
    "JSON that is not UTF-8, or has half a surrogate pair" =>
        |it| it.we_refuse("half of a surrogate pair") || it.format() == Format::Json && it.is_not_utf8(),
    "An envelope that ends before its content" => |it| it.we_refuse("the protobuf envelope has no content"),
    "A map entry that is malformed" => Case::fails_at_a_protobuf_map,
    "A varint of more than 64 bits" => |it| it.we_refuse("a varint is cut short or too long") && it.has_wide_varint(),
    "A field number out of range" => |it| it.we_refuse("a field number is out of range"),
    "A raw fragment that is not UTF-8" => |it| it.we_refuse("the raw content is not JSON (the text is not UTF-8)"),
    "An `IntOrString`, `apiVersion` or `kind` that is not UTF-8" =>
        |it| it.format() == Format::Protobuf && it.we_refuse("the string is not UTF-8"),
    "An `IntOrString` type other than 0 or 1" => |it| it.we_refuse("the type of an IntOrString must be 0 or 1"),
    "292,000 years from 1970" => |it| it.we_refuse("292,000 years"),
    "Bytes that are not UTF-8, also in `!!binary`" =>
        |it| it.is_not_utf8() || it.contains("!!binary") && it.we_refuse("UTF-8"),
    "Content after `...`, or after the end of the root value" =>
        |it| it.we_refuse("more follows the end of the document") || it.fails_after_the_root(),
    "`[?a]`" => |it| it.we_refuse("drops a leading ?"),
    "`{k :, j: 1}`" => |it| it.we_refuse("reads this colon as part of the word"),
    "`&a:b`, `&a?b`" => |it| it.we_refuse("an anchor's name may not hold"),
    "A byte order mark before a key or value within a document" => |it| it.we_refuse("a byte order mark stands within"),
    "an error if the document is empty" => |it| it.we_refuse("U+0085 is read as a line break"),
    "a comment with no space before it" => |it| {
        it.we_refuse("a comment needs a space")
            || it.we_refuse("JSON has no comments") && ["{#", "[#", ",#", "\"#", "}#", "]#"].iter().any(|text| it.contains(text))
    },
    "an empty block followed by a less indented comment" =>
        |it| it.we_refuse("wrongly indented line in block") && it.failing_line().trim_start().starts_with('#'),
    "a no-break space before a JSON document" =>
        |it| it.ours.is_err() && it.text().starts_with('\u{a0}') && it.text().trim_start().starts_with('{'),
    "`|` or `>` on a line of its own in its key's column" =>
        |it| it.we_refuse("expected a key") && it.failing_line().trim_start().starts_with(['|', '>']),
    "tags that hold `,`, `[` or `]`" =>
        |it| it.ours.is_err() && words_after('!', &it.failing_line()).any(|tag| tag.contains([',', '[', ']'])),
    "a stray `!` within a tag" => |it| {
        (it.we_refuse("tag URI") || it.we_refuse("special in YAML"))
            && it.failing_line().split_whitespace().any(|word| word.starts_with('!') && word.matches('!').count() > 1)
    },
    "`.inf`, `.nan` or a null key within a value that a duplicate replaces" =>
        |it| it.we_refuse("JSON has no infinity or NaN") || it.we_refuse("a key is missing or null"),

    // Go refuses.
    r"the escapes `\/` and `\ud83d\ude00`" => |it| {
        it.contains(r"\/") && it.go_refuses("unknown escape character")
            || it.contains(r"\ud") && it.go_refuses("invalid Unicode character escape")
    },
    "anchor names with characters such as `.`" => |it| {
        let is_odd = |name: &str| name.contains(|c: char| !c.is_ascii_alphanumeric());
        it.go_refuses("did not find expected alphabetic or numeric") && words_after('&', &it.text()).any(is_odd)
    },
    "an alias to a list after `<<`" => |it| it.contains("<<: *") && it.go_refuses("map merge requires map"),
    "integer keys above 2^63" => |it| it.go_refuses("unsupported map key of type: uint64"),
    "`?` within, or `:` before, a word in brackets" => |it| it.go_refuses_in_flow_at(|before, next| {
        next == '?' || next == ':' && before.trim_end().ends_with([':', ',', '[', '{'])
    }),
    "a key in braces whose colon is on a later line" => |it| it.go_refuses_in_flow_at(|before, next| {
        let quoted = before.strip_suffix('"').and_then(|rest| rest.rsplit('"').next());
        let key = quoted.filter(|key| key.contains('{')).or(before.rsplit([',', '{']).next().map(str::trim_ascii_start));
        let key = key.unwrap_or_default();
        next == ':' && key.contains(LINE_BREAKS) && !key.contains(['}', ']'])
    }),
    "a tag that holds `#` or stands right before a closing bracket" => |it| {
        ["whitespace", "',' or", "tag URI"].iter().any(|what| it.go_refuses(&format!("did not find expected {what}")))
            && words_after('!', &it.text()).any(|tag| tag.contains(['#', ',', ']', '}']))
    },
    "a tab after `-`, on an otherwise empty line, or first in a block's text" => |it| {
        (it.go_refuses("found a tab character") || it.go_refuses("cannot start any token"))
            && it.text().split(LINE_BREAKS).any(|line| line.trim_start_matches([' ', '-']).starts_with('\t'))
    },

    // Go agrees with us once the text is spelled its way.
    "an empty YAML document, such as a comment, after a JSON one" => |it| it.agrees_if_go_read(without_what_trails_json),
    "`---# comment` as the first line" => |it| it.agrees_if_go_read(|text| text.replace("---#", "--- #").replace("---\u{a0}", "--- ")),
    "`---` in a file whose lines end in CR" => |it| {
        (it.contains("\r---") || it.contains("---\r"))
            && it.agrees_if_go_read(|text| text.replace("\r\n", "\n").replace('\r', "\n"))
    },
    "`...` before any content" => |it| it.agrees_if_go_read(|text| without_opening(text, "...")),
    "a byte order mark that only comments precede" => |it| it.agrees_if_go_read(|text| without_opening(text, "\u{feff}")),
}

fn words_after(mark: char, text: &str) -> impl Iterator<Item = &str> {
    text.split(mark).skip(1).filter_map(|rest| rest.split(char::is_whitespace).next())
}

fn with_a_space_after_tags(text: &str) -> String {
    let edit = |word: &str| match word.split_once('!') {
        Some((before, tag)) if !tag.starts_with('!') => format!("{before}!{}", tag.replacen(',', " ,", 1)),
        _ => word.to_owned(),
    };
    text.split_inclusive(char::is_whitespace).map(edit).collect()
}

fn without_what_trails_json(text: &str) -> String {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde_json::Value>();
    let is_object = values.next().is_some_and(|first| first.is_ok_and(|first| first.is_object()));
    let (json, rest) = text.split_at(values.byte_offset());
    let is_blank = |line: &str| matches!(line.trim(), "" | "..." | "---" | "&a") || line.trim_start().starts_with('#');
    if is_object && rest.split(LINE_BREAKS).all(is_blank) { json } else { text }.to_owned()
}

/// Drops `mark` wherever it starts the content of a document.
fn without_opening(text: &str, mark: &str) -> String {
    let mut is_opening = true;
    let edit = |line: &str| {
        let line = line.strip_prefix(mark).filter(|_| is_opening).unwrap_or(line);
        is_opening = line.starts_with("---") || is_opening && matches!(line.trim().chars().next(), None | Some('#'));
        line.to_owned()
    };
    text.split_inclusive(LINE_BREAKS).map(edit).collect()
}
