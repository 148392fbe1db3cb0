//! Reading the ledger from disk, and comparing or replacing generated files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::ledger::{Ledger, Package};

/// Contents by path, relative to the crate.
pub type Files = BTreeMap<String, String>;

/// Puts the path into the error.
fn with_path<T>(path: &Path, outcome: std::io::Result<T>) -> Result<T> {
    outcome.map_err(|cause| format!("{}: {cause}", path.display()))
}

/// Reads a text file, undoing any line-ending conversion by git.
pub fn read(path: &Path) -> Result<String> {
    Ok(with_path(path, fs::read_to_string(path))?.replace("\r\n", "\n"))
}

fn walk(directory: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in with_path(directory, fs::read_dir(directory))? {
        let path = with_path(directory, entry)?.path();
        if path.is_dir() {
            found.extend(walk(&path, extension)?);
        } else if path.extension().is_some_and(|actual| actual == extension) {
            found.push(path);
        }
    }
    Ok(found)
}

pub fn read_ledger(directory: &Path) -> Result<Ledger> {
    let mut ledger = Ledger::new();
    for path in walk(directory, "jsonl")? {
        let package = Package::parse(&read(&path)?).map_err(|cause| format!("{}:{cause}", path.display()))?;
        ledger.insert(package.path.clone(), package);
    }
    Ok(ledger)
}

/// The files that are missing, different, or in `src` without being generated.
pub fn stale(root: &Path, wanted: &Files) -> Result<Vec<String>> {
    let mut stale = Vec::new();
    for (name, text) in wanted {
        if read(&root.join(name)).as_ref() != Ok(text) {
            stale.push(name.clone());
        }
    }
    for path in walk(&root.join("src"), "rs")? {
        let relative = path.strip_prefix(root).unwrap_or(&path);
        let name = relative.to_string_lossy().replace('\\', "/");
        if !wanted.contains_key(&name) {
            stale.push(name);
        }
    }
    Ok(stale)
}

pub fn update(root: &Path, wanted: &Files, stale: &[String]) -> Result<()> {
    for name in stale {
        let path = root.join(name);
        let Some(text) = wanted.get(name) else {
            return Err(format!("api/{name} is not generated; move it out of src"));
        };
        with_path(&path, fs::create_dir_all(path.with_file_name("")))?;
        with_path(&path, fs::write(&path, text))?;
    }
    Ok(())
}
