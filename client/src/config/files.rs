//! Reads and names the files that settings are in, and those that they refer to.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// No kubeconfig is this large. The bound is for a path that names a device or a disk image by mistake.
const MAX_MEBIBYTES: u64 = 64;

pub(super) const WRITE_IN_FULL: &str = "only a shell expands ~ and variables, so write the path in full";

/// Whether `path` was meant for a shell, which has not seen it or has found it in quotes.
pub(super) fn is_unexpanded(path: &Path) -> bool {
    path.to_string_lossy().starts_with(['~', '$'])
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let limit = MAX_MEBIBYTES << 20;
    let mut content = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut content)?;
    if content.len() as u64 > limit {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than {MAX_MEBIBYTES} MiB")));
    }
    Ok(content)
}

/// Finds out now whether a file can be read later, while an error can still name the entry that refers to it.
pub(super) fn check_readable(path: &Path) -> io::Result<()> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // Opening a pipe would wait for its writer, and closing it would lose the content.
    if metadata.is_file() {
        File::open(path)?;
    }
    Ok(())
}

/// The absolute path of `path`, which counts from `folder` if it is relative.
///
/// As in kubectl, a `..` cancels the name before it, even if that is a symbolic link.
pub(super) fn locate(folder: &Path, path: &Path) -> io::Result<PathBuf> {
    if path.is_absolute() {
        return Ok(path.to_owned());
    }
    let mut located = PathBuf::new();
    for component in std::path::absolute(folder.join(path))?.components() {
        if component == Component::ParentDir {
            located.pop();
        } else {
            located.push(component);
        }
    }
    Ok(located)
}

/// Whether `path` looks like a file's content, given by mistake where its path belongs. An error must not quote that.
pub(super) fn is_content(path: &str) -> bool {
    let has_syntax = path.contains('\n') || path.contains(": ") || path.contains("\":") || path.contains("-----");
    // Keys and tokens in base64 or hexadecimal are long runs of letters and digits, and real paths have other marks.
    let is_base64 = |character: char| character.is_ascii_alphanumeric() || matches!(character, '+' | '/' | '=');
    let has_long_run =
        path.split(|character| !is_base64(character)).any(|run| run.len() > 100 && !run.starts_with('/'));
    has_syntax || has_long_run
}
