//! Cutting a stream into documents.

use crate::yaml::Splitter;

/// Each document, or the offset of its error.
fn split(text: &str) -> Vec<Result<&str, usize>> {
    let mut splitter = Splitter::default();
    let documents = std::iter::from_fn(|| splitter.next(text));
    documents.map(|next| next.map(|range| &text[range]).map_err(|error| error.offset().unwrap())).collect()
}

#[test]
fn documents_end_at_lines_of_three_dashes() {
    let cases: [(&str, &[&str]); 8] = [
        ("", &[]),
        ("---\n---\n---", &[]),
        ("a\n---\nb", &["a\n", "b"]),
        ("--- # c\na\n---# c\nb\n---  \n", &["a\n", "b\n"]),
        ("a\r\n---\r\nb\r\n", &["a\r\n", "b\r\n"]),
        ("a\r---\rb\r", &["a\r", "b\r"]),
        ("a: |\n  ---\nb: ---\n", &["a: |\n  ---\nb: ---\n"]),
        ("# c\n---\na\n...\n", &["# c\n", "a\n...\n"]),
    ];
    for (text, documents) in cases {
        assert_eq!(split(text), documents.iter().copied().map(Ok).collect::<Vec<_>>(), "{text:?}");
    }
}

#[test]
fn a_malformed_separator_spoils_only_the_text_around_it() {
    for line in ["----", "--- b", "---b: 1"] {
        assert_eq!(split(&format!("a\n---\nx\n{line}\ny\n---\nc")), [Ok("a\n"), Err(8), Ok("c")]);
    }
}

#[test]
fn the_comment_on_an_opening_separator_hides_nothing_that_kubectl_would_see() {
    use crate::{Value, yaml};

    for text in ["---#\0one\na: 1", "--- # \u{1b}\na: 1", "---# o\u{85}ne\na: 1"] {
        assert!(yaml::from_str::<Value>(text).is_err(), "{text:?}");
    }
    let value: Value = yaml::from_str("--- # one\u{2028}b: 2\na: 1").unwrap();
    assert_eq!(value["b"], Value::Int(2));
    // A separator that ends a document is dropped whole.
    assert_eq!(split("a\n--- # \0\nb"), [Ok("a\n"), Ok("b")]);
    assert_eq!(split("---\n---\u{b}\nb"), [Ok("b")]);
}
