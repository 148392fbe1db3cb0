//! Finding and reading the files that one argument stands for.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use same_file::Handle;
use walkdir::{DirEntry, WalkDir};

use crate::limits::too_large;
use crate::report::Severity;

/// The argument that stands for standard input.
pub const STDIN: &str = "-";

/// What messages call it.
pub(super) const STDIN_NAME: &str = "<stdin>";

/// What is read of a folder. A file that is named outright may be called anything.
const EXTENSIONS: [&str; 9] = ["yaml", "yml", "kyaml", "json", "jsonl", "ndjson", "pb", "protobuf", "cbor"];

pub struct File {
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

pub(super) enum Opened {
    Stdin,
    File(PathBuf, fs::File),
}

/// A file or folder that was not read.
pub struct Skipped {
    pub name: PathBuf,
    pub severity: Severity,
    pub reason: String,
}

impl Skipped {
    fn new(severity: Severity, name: &Path, reason: impl Into<String>) -> Self {
        Self { name: name.into(), severity, reason: reason.into() }
    }

    fn unreadable(name: &Path, error: &io::Error) -> Self {
        Self::new(Severity::Error, name, format!("cannot read: {error}"))
    }
}

/// The files of `argument`, each opened only when its turn comes.
pub(super) fn open(argument: &Path) -> Box<dyn Iterator<Item = Result<Opened, Skipped>> + '_> {
    if argument.as_os_str() == STDIN {
        Box::new(iter::once(Ok(Opened::Stdin)))
    } else if argument.is_dir() {
        Box::new(search(argument).into_iter().map(|found| open_file(&found?, Severity::Warning)))
    } else {
        Box::new(iter::once(open_file(argument, Severity::Error)))
    }
}

/// The files of `argument`, each read whole, and no further than `limit`.
pub fn read(argument: &Path, limit: usize) -> impl Iterator<Item = Result<File, Skipped>> {
    open(argument).map(move |opened| match opened? {
        Opened::Stdin => read_all(Path::new(STDIN_NAME), io::stdin().lock(), 0, limit),
        Opened::File(name, file) => {
            let length = file.metadata().map_or(0, |metadata| metadata.len());
            read_all(&name, file, usize::try_from(length).unwrap_or(usize::MAX), limit)
        }
    })
}

/// The manifests below `folder`: depth first, and by name within each folder.
fn search(folder: &Path) -> Vec<Result<PathBuf, Skipped>> {
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
    let mut found: Vec<_> = entries.filter_map(|entry| classify(folder, entry)).collect();
    // The walk's own sorting would put some of its errors first.
    found.sort_by_cached_key(|entry| entry.as_ref().unwrap_or_else(|skipped| &skipped.name).clone());
    if found.is_empty() {
        let reason = format!("the folder holds no manifests; their names end in .{}", EXTENSIONS.join(", ."));
        found.push(Err(Skipped::new(Severity::Warning, folder, reason)));
    }
    found
}

/// What becomes of one entry of `folder`; nothing, if it is of no interest.
fn classify(folder: &Path, entry: Result<DirEntry, walkdir::Error>) -> Option<Result<PathBuf, Skipped>> {
    let skipped = match entry {
        Ok(entry) if entry.file_type().is_dir() || !is_manifest(entry.path()) => return None,
        Ok(entry) if entry.file_type().is_file() => return Some(Ok(entry.into_path())),
        // Reading a named pipe that nobody writes to would never end.
        Ok(entry) => Skipped::new(Severity::Warning, entry.path(), "skipped, since it is not a regular file"),
        Err(error) => {
            let path = error.path().unwrap_or(folder);
            let is_wanted = path == folder || (!is_hidden(path) && (is_manifest(path) || path.is_dir()));
            match error.io_error() {
                _ if !is_wanted => return None,
                Some(error) => Skipped::unreadable(path, error),
                None => Skipped::new(Severity::Warning, path, "skipped, since it links to a folder that holds it"),
            }
        }
    };
    Some(Err(skipped))
}

/// Such as `.git`, the `._` files of macOS, and the second copy that a mounted ConfigMap has in `..data`.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_manifest(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// `if_output` is how grave it is if standard output is redirected to this very file.
fn open_file(path: &Path, if_output: Severity) -> Result<Opened, Skipped> {
    let file = fs::File::open(path).map_err(|error| Skipped::unreadable(path, &error))?;
    if is_standard_output(&file).unwrap_or(false) {
        return Err(Skipped::new(if_output, path, "skipped, since the output is being written to it"));
    }
    Ok(Opened::File(path.into(), file))
}

/// Otherwise `apim convert . > all.yaml` would read what it has just written, and repeat it.
fn is_standard_output(file: &fs::File) -> io::Result<bool> {
    Ok(file.metadata()?.is_file() && Handle::from_file(file.try_clone()?)? == Handle::stdout()?)
}

/// Pipes and devices state no `length`, and may never end.
fn read_all(name: &Path, reader: impl Read, length: usize, limit: usize) -> Result<File, Skipped> {
    let mut bytes = Vec::new();
    if length <= limit {
        bytes.try_reserve_exact(length).map_err(|error| Skipped::unreadable(name, &error.into()))?;
        // One byte more than the limit shows that the input is too large.
        let mut bounded = reader.take((limit as u64).saturating_add(1));
        bounded.read_to_end(&mut bytes).map_err(|error| Skipped::unreadable(name, &error))?;
    }
    if length.max(bytes.len()) > limit {
        return Err(Skipped::new(Severity::Error, name, too_large(limit)));
    }
    bytes.shrink_to_fit();
    Ok(File { name: name.into(), bytes })
}
