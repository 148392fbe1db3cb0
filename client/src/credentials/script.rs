//! Finds out why an exec plugin that is a script does not run.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// No system reads more of a `#!` line.
const MAX_LINE_BYTES: u64 = 512;

/// What is wrong with the first line of `command`, as the rest of a sentence about the plugin.
///
/// A system reports a missing interpreter as if the script were missing, so `was_not_found` points to that.
pub(super) fn diagnose(command: &Path, was_not_found: bool) -> Option<&'static str> {
    let mut start = Vec::new();
    File::open(locate(command)?).ok()?.take(MAX_LINE_BYTES).read_to_end(&mut start).ok()?;
    let line = start.split(|byte| *byte == b'\n').next()?;
    match line {
        [b'#', b'!', .., b'\r'] => Some("is a script with CRLF line endings; save it with LF"),
        [0xef, 0xbb, 0xbf, b'#', b'!', ..] | [0xff, 0xfe, b'#', 0, b'!', ..] => {
            Some("is a script that starts with a byte order mark; save it as UTF-8 without one")
        }
        [b'#', b'!', ..] if was_not_found => Some("exists, but the interpreter in its #! line does not; install that"),
        _ => None,
    }
}

fn locate(command: &Path) -> Option<PathBuf> {
    if command.components().count() > 1 {
        return Some(command.to_owned()).filter(|path| path.is_file());
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(command)).find(|path| path.is_file())
}
