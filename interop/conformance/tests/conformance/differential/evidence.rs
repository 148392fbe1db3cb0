//! What the classes of differences ask about a [`Case`].

use std::collections::BTreeSet;
use std::sync::LazyLock;

use apimachinery::codec::Format;
use apimachinery::{ErrorKind, FieldPath, Segment};
use apimachinery_conformance::{files_under, read};
use serde_json::Value;

use super::{Case, REFERENCE, root};

pub const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// The names of the fields that are maps, in any built-in kind.
static MAPS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let ledger: Vec<u8> = files_under(&root().join("api/ledger"), "jsonl").iter().flat_map(|path| read(path)).collect();
    let maps = values(&ledger).filter(|row| row["type"].as_str().is_some_and(|name| name.starts_with("map[")));
    maps.filter_map(|row| row["json"].as_str().map(String::from)).collect()
});

fn values(lines: &[u8]) -> impl Iterator<Item = Value> {
    serde_json::Deserializer::from_slice(lines).into_iter().map_while(Result::ok)
}

fn names(path: &FieldPath) -> impl DoubleEndedIterator<Item = String> {
    path.segments().iter().map(|segment| match segment {
        Segment::Field(name) | Segment::Key(name) => name.to_string(),
        Segment::Index(index) => index.to_string(),
        _ => unreachable!("a path has no other steps"),
    })
}

impl Case {
    pub fn format(&self) -> Format {
        Format::detect(&self.input)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.input).into_owned()
    }

    pub fn contains(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    pub fn we_refuse(&self, words: &str) -> bool {
        self.ours.as_ref().is_err_and(|error| error.to_string().contains(words))
    }

    pub fn found(&self, words: &str) -> bool {
        self.findings.iter().any(|finding| finding.message().contains(words))
    }

    pub fn go_refuses(&self, words: &str) -> bool {
        self.go.as_ref().is_err_and(|message| message.contains(words))
    }

    /// Whether the difference is gone, or of another class, once Go's output is edited.
    pub fn agrees_if_go_wrote(&self, from: &str, to: &str) -> bool {
        let go = String::from_utf8_lossy(self.go.as_deref().unwrap_or_default());
        self.ours.is_ok()
            && go.contains(from)
            && Self { go: Ok(go.replace(from, to).into()), ..self.clone() }.class().is_some()
    }

    /// Whether the difference is gone, or of another class, once Go alone is given an edited text.
    pub fn agrees_if_go_read(&self, edit: fn(&str) -> String) -> bool {
        let Some(input) = str::from_utf8(&self.input).ok().map(|text| edit(text).into_bytes()) else { return false };
        if input == self.input {
            return false;
        }
        let go = REFERENCE.lock().unwrap().read([(&input[..], self.typed)].into_iter()).remove(0);
        Self { input, go, ..self.clone() }.class().is_some()
    }

    /// Whether both wrote the same values, once `blank` has been applied wherever we found a duplicate.
    fn is_equal_but_for_duplicates(&self, blank: fn(&str, &mut Value)) -> bool {
        let (Ok(ours), Ok(go)) = (&self.ours, &self.go) else { return false };
        let blanked = |mut document: Value| {
            for duplicate in self.findings.iter().filter(|finding| finding.kind() == ErrorKind::DuplicateField) {
                let step = |name: String| format!("/{}", name.replace('~', "~0").replace('/', "~1"));
                let pointer: String = names(duplicate.path()).map(step).collect();
                document.pointer_mut(&pointer).into_iter().for_each(|value| blank(&pointer, value));
            }
            document
        };
        values(ours).count() > 0 && values(ours).map(blanked).eq(values(go).map(blanked))
    }

    /// Go escapes the replacement character, and writes both of two keys that become one.
    pub fn differs_in_replaced_bytes(&self) -> bool {
        self.found("replaced by U+FFFD")
            && self.is_equal_but_for_duplicates(|pointer, value| {
                if pointer.contains('\u{fffd}') {
                    value.take();
                }
            })
    }

    pub fn differs_within_a_duplicate_list(&self) -> bool {
        self.findings.iter().any(|finding| finding.kind() == ErrorKind::DuplicateField)
            && self.is_equal_but_for_duplicates(|_, value| {
                value.as_array_mut().into_iter().for_each(|it| it.fill(Value::Null))
            })
    }

    /// Go holds `true` and `"true"` apart until it writes JSON, and then keeps one by chance.
    pub fn differs_in_a_key_spelled_twice(&self) -> bool {
        self.found("duplicate key")
            && self.is_equal_but_for_duplicates(|pointer, value| {
                let key = pointer.rsplit('/').next().unwrap_or_default();
                if key.parse::<bool>().is_ok() || key.parse::<f64>().is_ok() {
                    value.take();
                }
            })
    }

    pub fn is_not_utf8(&self) -> bool {
        self.we_refuse("the text is not valid UTF-8") && str::from_utf8(&self.input).is_err()
    }

    /// If JSON is malformed and names no kind as YAML, the error is about the JSON.
    pub fn lacks_identity(&self) -> bool {
        self.ours.as_ref().is_err_and(|error| match error.kind() {
            ErrorKind::Syntax => self.format() == Format::Json && error.hint().is_some(),
            kind => kind == ErrorKind::MissingKind,
        })
    }

    pub fn go_wrote_no_version(&self) -> bool {
        let lacks = |it: Value| it["apiVersion"].as_str().is_none_or(|text| text.is_empty() || text.ends_with('/'));
        values(self.go.as_deref().unwrap_or_default()).any(lacks)
    }

    pub fn has_miscased_identity(&self) -> bool {
        let is_miscased =
            |word: &str| ["kind", "apiVersion"].iter().any(|&it| word != it && word.eq_ignore_ascii_case(it));
        self.text().split(|c: char| !c.is_alphabetic()).any(is_miscased)
    }

    /// Whether the error is at one of `fields`, or at an entry of it.
    pub fn fails_at(&self, fields: &[&str]) -> bool {
        self.ours.as_ref().is_err_and(|error| names(error.path()).rev().take(2).any(|name| fields.contains(&&*name)))
    }

    pub fn fails_at_a_protobuf_map(&self) -> bool {
        (self.we_refuse("invalid protobuf") || self.we_refuse("expected a length-delimited field"))
            && self.fails_at(&MAPS.iter().map(String::as_str).collect::<Vec<_>>())
    }

    pub fn has_wide_varint(&self) -> bool {
        self.input.windows(10).any(|bytes| bytes[..9].iter().all(|&byte| byte >= 0x80) && bytes[9] > 1)
    }

    /// The lines before our error, its own, and its column.
    fn failure(&self) -> Option<(String, String, usize)> {
        let (place, text) = (self.ours.as_ref().err()?.position()?, self.text());
        let mut lines = text.split_inclusive('\n');
        Some((lines.by_ref().take(place.line - 1).collect(), lines.next()?.to_owned(), place.column))
    }

    pub fn failing_line(&self) -> String {
        self.failure().map(|(_, line, _)| line).unwrap_or_default()
    }

    /// Whether our error follows a `...` or a closing brace, and Go made nothing of the text from there on.
    pub fn fails_after_the_root(&self) -> bool {
        let Some((mut before, line, column)) = self.failure() else { return false };
        before.extend(line.chars().take(column - 1));
        let end = before.rfind("\n...").or(before.rfind('}').filter(|_| self.format() == Format::Json));
        let root = end.map(|end| &before.as_bytes()[..=end]).filter(|root| root.len() < self.input.len());
        root.is_some_and(|root| Self::new(root.into(), self.typed, self.go.clone()).class().is_some())
    }

    /// Whether Go stumbles in flow style, where `test` holds for some character and the text before it.
    pub fn go_refuses_in_flow_at(&self, test: fn(&str, char) -> bool) -> bool {
        let text = self.text();
        // After a JSON document, Go gives the JSON error of what it cannot read as YAML either.
        ["expected ',' or", "expected node content", "':' looking for beginning"].iter().any(|it| self.go_refuses(it))
            && text.char_indices().any(|(at, next)| text[..at].contains(['[', '{']) && test(&text[..at], next))
    }
}
