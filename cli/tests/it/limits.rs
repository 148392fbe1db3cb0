//! Input past a limit, with 1 GiB of address space.

use crate::support::{config_map, convert};

#[test]
fn a_limit_can_be_changed() {
    let input = config_map("a");
    let limit = |bytes: usize| format!("--limit=max_document_bytes={bytes}");
    convert(&[&limit(input.len())], &input).clean();
    for (argument, status, message) in [
        (&*limit(input.len() - 1), 1, "pass --limit max_document_bytes="),
        ("--limit=max_depth=1", 1, "the limit max_depth is 1"),
        ("--limit=depth=1", 2, "the limits are max_document_bytes, max_depth"),
        ("--limit=max_depth", 2, "a whole number"),
    ] {
        let run = convert(&[argument], &input);
        assert!(run.status == Some(status) && run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn each_finding_on_one_long_line_is_shown_in_its_place() {
    let fields: String = (0..100).map(|index| format!(r#","x{index}":"{}""#, "é".repeat(200))).collect();
    let run = convert(&[], format!(r#"{{"apiVersion":"v1","kind":"Pod"{fields}}}"#));
    let lines: Vec<_> = run.stderr.lines().collect();
    assert_eq!(lines.len(), 300);
    for (index, finding) in lines.chunks(3).enumerate() {
        let at_the_caret: String = finding[1].chars().skip(finding[2].len() - 1).collect();
        assert!(at_the_caret.starts_with(&format!(r#""x{index}""#)), "{finding:?}");
    }
}

#[cfg(target_os = "linux")]
mod capped {
    use std::fs::File;
    use std::process::Command;

    use apimachinery::{Value, cbor, json};

    use crate::support::{APIM, Folder, Run};

    #[track_caller]
    fn assert_refused(folder: &Folder, arguments: &str, limit: &str) {
        let script = format!("ulimit -v 1048576 && exec \"$0\" convert {arguments}");
        let run = Run::from(Command::new("sh").current_dir(&folder.0).args(["-c", &script, APIM]).output().unwrap());
        assert!(run.status == Some(1) && run.stderr.contains(limit), "{arguments}: {:?} {}", run.status, run.stderr);
    }

    /// A protobuf record of bytes.
    fn record(tag: u8, content: &[u8]) -> Vec<u8> {
        let (mut out, mut length) = (vec![tag << 3 | 2], content.len());
        while length >= 0x80 {
            out.push(length as u8 | 0x80);
            length >>= 7;
        }
        [&out, &[length as u8][..], content].concat()
    }

    fn envelope(kind: &str, message: &[u8]) -> Vec<u8> {
        let type_meta = [record(1, b"v1"), record(2, kind.as_bytes())].concat();
        [b"k8s\0".to_vec(), record(1, &type_meta), record(2, message)].concat()
    }

    #[test]
    fn a_huge_file_and_endless_input_are_refused() {
        let folder = Folder::new("huge");
        // It is sparse, and takes no space.
        File::create(folder.0.join("huge.json")).unwrap().set_len(2 << 30).unwrap();
        assert_refused(&folder, "huge.json", "max_document_bytes");
        assert_refused(&folder, "< /dev/zero", "max_document_bytes");
        std::fs::remove_file(folder.0.join("huge.json")).unwrap();
    }

    /// Two million empty containers take more than the cap.
    #[test]
    fn small_input_that_would_decode_to_gigabytes_is_refused() {
        let (folder, count) = (Folder::new("expansion"), 2_000_000);
        let pod =
            |containers: &str| format!(r#"{{"apiVersion":"v1","kind":"Pod","spec":{{"containers":[{containers}]}}}}"#);
        folder.write("json", pod(&("{},".repeat(count) + "{}")));
        folder.write("protobuf", envelope("Pod", &record(2, &b"\x12\0".repeat(count))));
        let empty = cbor::to_vec(&json::from_str::<Value>(r#"{"apiVersion":"v1","kind":"Pod"}"#).unwrap()).unwrap();
        let spec = b"\x44spec\xa1\x4acontainers\x9f";
        folder.write("cbor", [b"\xd9\xd9\xf7\xa3", &empty[4..], spec, &vec![0xa0; count], b"\xff"].concat());
        let pod = format!("- &p {{spec: {{containers: [{}]}}}}\n", "{},".repeat(990));
        folder.write("yaml", format!("apiVersion: v1\nkind: PodList\nitems:\n{pod}{}", "- *p\n".repeat(300)));
        for arguments in ["json", "json --typed", "protobuf", "cbor", "yaml --typed"] {
            assert_refused(&folder, arguments, "max_expansion");
        }
    }

    #[test]
    fn small_input_that_would_be_written_as_gigabytes_is_refused() {
        let folder = Folder::new("indentation");
        let deep = "[".repeat(100_000) + &"]".repeat(100_000);
        folder.write("raw", envelope("List", &record(2, &record(1, deep.as_bytes()))));
        for output in ["yaml", "json", "json --pretty", "cbor"] {
            assert_refused(&folder, &format!("raw -o {output}"), "max_depth");
        }
        let wide = format!("{}{}0{}", "[".repeat(250), "0,".repeat(150_000), "]".repeat(250));
        folder.write("wide", format!(r#"{{"apiVersion":"a.b/v1","kind":"A","spec":{wide}}}"#));
        for output in ["yaml", "json --pretty"] {
            assert_refused(&folder, &format!("wide -o {output}"), "max_indent_bytes");
        }
    }

    #[test]
    fn a_declared_length_is_not_allocated() {
        let folder = Folder::new("declared");
        folder.write("protobuf", b"k8s\0\x12\xff\xff\xff\xff\x0f");
        folder.write("string", b"\xd9\xd9\xf7\xa1\x44kind\x5a\xff\xff\xff\xff");
        folder.write("map", b"\xd9\xd9\xf7\xba\xff\xff\xff\xff");
        for file in ["protobuf", "string", "map"] {
            assert_refused(&folder, file, "(document 1)");
        }
    }
}

#[test]
fn a_raised_depth_gets_the_stack_for_it() {
    let deep = format!(r#"{{"a":{}{},"apiVersion":"a/v1","kind":"A"}}"#, "[".repeat(9999), "]".repeat(9999));
    assert_eq!(convert(&["-o", "json", "--limit", "max_depth=10000"], &deep).clean().text(), deep + "\n");
    assert_eq!(convert(&["--limit", "max_depth=10001"], "").status, Some(2));
}
