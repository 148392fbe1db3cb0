//! Which files are read, in which order, and however they were saved.

use std::fs;

use crate::support::{EXAMPLES, Folder, as_json, as_typed_json, config_map, convert};

#[test]
fn folders_are_searched_in_order_for_manifests() {
    let folder = Folder::new("order");
    folder.write("z.txt", config_map("named"));
    folder.write("in/c.YML", config_map("c"));
    folder.write("in/b côté/日本 語.json", as_json(&["b"]));
    folder.write("in/a.yaml", config_map("a"));
    folder.write("in/d.yaml/d.pb", convert(&["-o", "protobuf"], config_map("d")).stdout);
    folder.write("in/e.cbor", convert(&["-o", "cbor"], config_map("e")).stdout);
    for ignored in ["README.md", "a.yaml~", "._a.yaml", ".github/ci.yml"] {
        folder.write(format!("in/{ignored}"), "not: [a manifest");
    }
    assert_eq!(
        folder.convert(&["--typed", "z.txt", "in"]).clean().text(),
        as_typed_json(&["named", "a", "b", "c", "d", "e"])
    );
}

#[test]
fn what_is_named_outright_may_have_any_name() {
    let folder = Folder::new("names");
    folder.write(".hidden/a.yaml", config_map("a"));
    folder.write("-o", config_map("b"));
    assert_eq!(folder.convert(&[".hidden", "--", "-o"]).clean().text(), as_json(&["a", "b"]));
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let folder = Folder::new("missing");
    folder.write("a.yaml", config_map("a"));
    let run = folder.convert(&["gone.yaml", "a.yaml"]);
    assert_eq!((run.status, run.text()), (Some(1), &*as_json(&["a"])));
    assert!(run.stderr.starts_with("error: gone.yaml: cannot read: "), "{run:?}");
}

#[test]
fn a_folder_without_manifests_is_pointed_out() {
    let run = Folder::new("empty").convert(&["."]);
    assert_eq!(run.status, Some(0));
    assert!(run.stderr.starts_with("warning: .: the folder holds no manifests"), "{run:?}");
}

#[test]
fn the_output_is_not_read_as_input() {
    let folder = Folder::new("own-output");
    folder.write("a.yaml", config_map("a"));
    for (argument, status) in [(".", 0), ("out.json", 1)] {
        let out = fs::File::create(folder.0.join("out.json")).unwrap();
        let run = folder.command(&[argument]).stdout(out).output().unwrap();
        assert_eq!(run.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&run.stderr).contains("out.json: skipped, since the output"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn links_are_followed_and_odd_entries_reported() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let folder = Folder::new("links");
    folder.write("elsewhere/a.yaml", config_map("a"));
    folder.write(OsStr::from_bytes(b"in/z\xff\n\x1b.yaml"), "{}");
    let links = [
        (".#lock.yaml", "gone"),
        ("broken.txt", "gone"),
        ("broken.yaml", "gone"),
        ("device.yaml", "/dev/null"),
        ("linked", "../elsewhere"),
        ("loop", "."),
        ("self.yaml", "self.yaml"),
    ];
    for (name, target) in links {
        symlink(target, folder.0.join("in").join(name)).unwrap();
    }
    let run = folder.convert(&["in"]);
    assert_eq!((run.status, run.text()), (Some(1), &*as_json(&["a"])));
    let expected = [
        "error: in/broken.yaml: cannot read",
        "warning: in/device.yaml: skipped",
        "warning: in/loop: skipped",
        "error: in/self.yaml: cannot read",
        r"error: in/z\xff\n\u{1b}.yaml:1:1: ",
    ];
    assert_eq!(run.stderr.lines().count(), expected.len(), "{run:?}");
    assert!(run.stderr.lines().zip(expected).all(|(line, start)| line.starts_with(start)), "{run:?}");
}

/// `text` in the ways that editors and shells save it.
pub fn saved_forms(text: &str) -> [Vec<u8>; 6] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn the_examples_mean_the_same_however_they_are_saved() {
    for entry in fs::read_dir(EXAMPLES).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap().replace("\r\n", "\n");
        let expected = convert(&[], &text).clean();
        let indented = text.replace("\n ", "\n   ");
        for saved in saved_forms(&text).into_iter().chain([format!("\n# note\n\n{indented}\n# end\n").into()]) {
            assert_eq!(convert(&[], saved).clean().text(), expected.text());
        }
    }
}
