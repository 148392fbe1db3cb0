//! Closed pipes, full disks and terminals.

use std::fs::File;
use std::io::{self, PipeWriter};
use std::process::Command;

use crate::support::{APIM, Folder, Run, as_json, config_map};

fn closed_pipe() -> PipeWriter {
    io::pipe().unwrap().1
}

/// One file whose output fits a buffer, and one whose output does not.
fn small_and_large(name: &str) -> Folder {
    let folder = Folder::new(name);
    folder.write("small", config_map("a"));
    folder.write("large", as_json(&["a"; 5000]));
    folder
}

#[test]
fn a_closed_standard_output_is_quiet() {
    let folder = small_and_large("closed-stdout");
    for file in ["small", "large"] {
        Run::from(folder.command(&[file]).stdout(closed_pipe()).output().unwrap()).clean();
    }
}

#[test]
fn a_closed_standard_error_changes_nothing_else() {
    let folder = small_and_large("closed-stderr");
    let run = Run::from(folder.command(&["gone", "small"]).stderr(closed_pipe()).output().unwrap());
    assert_eq!((run.status, run.text()), (Some(1), &*as_json(&["a"])));
}

#[test]
fn a_full_disk_is_reported_once() {
    let folder = small_and_large("full");
    for file in ["small", "large"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let run = Run::from(folder.command(&[file]).stdout(full).output().unwrap());
        assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 1));
        assert!(run.stderr.starts_with("error: cannot write the output: "), "{run:?}");
    }
}

#[test]
#[ignore = "needs util-linux's `script`, for a terminal"]
fn a_terminal_gets_whole_lines_and_no_binary() {
    let folder = small_and_large("terminal");
    let in_terminal = |options: &str| {
        let mut script = Command::new("script");
        script.current_dir(&folder.0).env("APIM", APIM).env("SHELL", "/bin/sh");
        Run::from(script.args(["-qec", &format!("\"$APIM\" convert small {options}"), "/dev/null"]).output().unwrap())
    };
    assert_eq!(in_terminal("-o cbor").status, Some(2));
    let binary = in_terminal("-o protobuf");
    assert_eq!(binary.status, Some(2));
    assert!(binary.text().contains("not written to a terminal") && !binary.text().contains("k8s"), "{binary:?}");
    assert!(
        in_terminal("small -o json --pretty")
            .clean()
            .text()
            .split_inclusive("\n}\r\n")
            .all(|document| { document.starts_with('{') && document.ends_with("\n}\r\n") })
    );
}
