//! Files that are read in pieces.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use apimachinery::codec::{CodecFactory, Decoded, Decoder, PieceKind, Pieces, Typing};
use apimachinery::{Limits, Unstructured, Value};

fn decoder() -> Decoder {
    CodecFactory::default().decoder().typing(Typing::Unstructured)
}

/// The items of a list, or else the object itself.
fn objects(decoded: Decoded) -> Vec<Value> {
    let object = Value::from(decoded.object().downcast_ref::<Unstructured>().unwrap().clone());
    object["items"].as_list().map_or_else(|| vec![object.clone()], <[Value]>::to_vec)
}

/// `None` if any piece fails.
fn in_pieces(input: &[u8], limit: usize) -> Option<Vec<Value>> {
    let pieces = Pieces::new(Cursor::new(input), Limits::new().max_document_bytes(limit));
    let decoded = Vec::from_iter(pieces.map(|piece| piece.unwrap().decode(&decoder()).ok()));
    Some(decoded.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flat_map(objects).collect())
}

fn whole(input: &[u8]) -> Option<Vec<Value>> {
    let decoded: Option<Vec<_>> = decoder().documents(input).map(Result::ok).collect();
    Some(decoded?.into_iter().flat_map(objects).collect())
}

/// Cutting by lines and brackets may refuse what a parser takes. It must never read it as something else.
#[test]
fn no_edit_makes_the_pieces_say_something_else_than_the_whole() {
    let yaml = "apiVersion: v1\nitems:\n- a: &x \"one two\"\n  b: *x\n- c: |+\n    text\n\n# note\n- d: [1, 2]\n  e: 'three four'\n- f: five six seven\nkind: List\n---\napiVersion: v1\nkind: B\n";
    let json = r#"{"apiVersion":"v1","items":[{"a":"one \" ] two"},{"b":[1,{}]},{"c":"three four five six seven"}],"kind":"List"} {"apiVersion":"v1","kind":"B"}"#;
    let insertions = [
        "",
        "\n",
        "\r",
        " ",
        "\t",
        "\"",
        "'",
        "-",
        "\n- ",
        "\n---\n",
        "\n...\n",
        "\nitems:\n",
        "#",
        ",",
        "]",
        "}",
        "\\",
        "*x ",
    ];
    for sample in [yaml, json] {
        assert_eq!(in_pieces(sample.as_bytes(), 70).unwrap(), whole(sample.as_bytes()).unwrap());
        for at in 0..sample.len() {
            // A third of the insertions at each place keeps the test quick.
            for insertion in insertions.iter().skip(at % 3).step_by(3) {
                let rest = &sample[at + usize::from(insertion.is_empty())..];
                let edited = format!("{}{insertion}{rest}", &sample[..at]);
                let want = whole(edited.as_bytes());
                assert_eq!(in_pieces(edited.as_bytes(), 1000), want, "{edited:?}");
                if let (Some(found), Some(want)) = (in_pieces(edited.as_bytes(), 70), want) {
                    assert_eq!(found, want, "{edited:?}");
                }
            }
        }
    }
}

/// The list is longer than what stays in memory, and its characters lie across the ends of the chunks.
#[test]
fn a_large_list_in_utf16_is_read_again_from_the_right_place() {
    let text = "a😀é".repeat(3000);
    let items = format!("- a: {text}\r\n").repeat(220);
    let file = format!("\u{feff}# 😀\r\n---\r\napiVersion: v1\r\nitems:\r\n{items}- [\r\nkind: List\r\n");
    let bytes = Vec::from_iter(file.encode_utf16().flat_map(u16::to_le_bytes));
    let pieces = Vec::from_iter(Pieces::new(Cursor::new(bytes), Limits::new()).map(Result::unwrap));
    let [list, good @ .., bad] = &pieces[..] else { panic!("{pieces:?}") };
    assert_eq!((list.kind(), good.len()), (PieceKind::EmptyList, 220));
    assert!(good.iter().all(|piece| piece.text() == format!("- a: {text}\n")));
    let error = bad.decode(&decoder()).unwrap_err();
    assert_eq!((error.position().unwrap().line, error.path().to_string().starts_with("items[220]")), (225, true));
}

#[test]
fn broken_utf16_fails_only_its_document() {
    let mut units = Vec::from_iter("\u{feff}kind: ?\n---\napiVersion: v1\nkind: B\n".encode_utf16());
    units[7] = 0xD800;
    let bytes = Vec::from_iter(units.into_iter().flat_map(u16::to_be_bytes));
    let results =
        Vec::from_iter(Pieces::new(Cursor::new(bytes), Limits::new()).map(|piece| piece.unwrap().decode(&decoder())));
    let [Err(error), Ok(_)] = &results[..] else { panic!("{results:?}") };
    assert!(error.to_string().starts_with("document 1, line 1, column 7: the UTF-16 text"), "{error}");
}

#[test]
fn a_failing_reader_is_not_taken_for_the_end() {
    struct Failing(Cursor<&'static [u8]>);

    impl Read for Failing {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            match self.0.read(buffer)? {
                0 => Err(io::Error::other("the disk is gone")),
                length => Ok(length),
            }
        }
    }

    impl Seek for Failing {
        fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
            self.0.seek(target)
        }
    }

    let results = Vec::from_iter(Pieces::new(Failing(Cursor::new(b"apiVersion: v1\nkind: Pod\n")), Limits::new()));
    assert!(matches!(&results[..], [Err(error)] if error.to_string() == "the disk is gone"), "{results:?}");
}
