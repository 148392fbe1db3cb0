//! Generates `apimachinery-api` from its ledger. Given a fresh ledger from the Go modules, it merges that in first.

mod emit;
mod files;
mod ledger;
mod merge;
mod names;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

const USAGE: &str = "usage: apimachinery-api-generator [--check] [FRESH_LEDGER_DIRECTORY]

Merges the fresh ledger, if there is one, into api/ledger, then writes api/src and the features in
api/Cargo.toml. With --check it writes nothing, and fails if a file would change.";

type Result<T> = std::result::Result<T, String>;

fn main() -> ExitCode {
    let mut check = false;
    let mut fresh = None;
    for argument in std::env::args().skip(1) {
        if argument == "--check" {
            check = true;
        } else if fresh.is_none() && !argument.starts_with('-') {
            fresh = Some(PathBuf::from(argument));
        } else {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    }
    match run(&crate_root(), fresh.as_deref(), check) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn crate_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

fn run(root: &Path, fresh: Option<&Path>, check: bool) -> Result<()> {
    let mut ledger = files::read_ledger(&root.join("ledger"))?;
    if let Some(directory) = fresh {
        let fresh = files::read_ledger(directory)?;
        if fresh.is_empty() {
            return Err(format!("{}: no .jsonl files", directory.display()));
        }
        ledger = merge::merge(ledger, fresh)?;
    }
    let wanted = emit::all(&ledger, &files::read(&root.join("Cargo.toml"))?)?;
    let stale = files::stale(root, &wanted)?;
    if !check {
        return files::update(root, &wanted, &stale);
    }
    if stale.is_empty() {
        return Ok(());
    }
    Err(format!("out of date in api/: {}\nrun interop/generate", stale.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checked_in_code_follows_from_the_checked_in_ledger() {
        assert_eq!(run(&crate_root(), None, true), Ok(()));
    }
}
