//! What the comparisons with Go share: the reference program, kube-apiserver, upstream's data, and a
//! tally of differences. Everything here panics when its setup is missing, so that no test passes idly.

mod random;
mod reference;
mod server;
mod tally;
mod webhook;

use std::path::{Path, PathBuf};

pub use random::Random;
pub use reference::{Reference, from_base64, samples, samples_per_kind, to_base64};
pub use server::{Reply, Server};
pub use tally::Tally;
pub use webhook::Webhook;

fn path_from(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set; run interop/test")).into()
}

/// The number in an environment variable, if that is set.
pub fn number_from(variable: &str, default: usize) -> usize {
    std::env::var(variable).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{variable} is no number")))
}

/// The fixtures of a release, in the module `k8s.io/api` that the reference program is built with.
/// `HEAD` is the module's own release.
pub fn fixtures(release: &str) -> PathBuf {
    path_from("APIMACHINERY_FIXTURES").join(release)
}

/// A path within the folder of other projects' files.
pub fn upstream(relative: &str) -> PathBuf {
    path_from("APIMACHINERY_UPSTREAM").join(relative)
}

/// The files with this extension, at any depth, in order.
pub fn files_under(directory: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in directory.read_dir().unwrap_or_else(|error| panic!("{}: {error}", directory.display())) {
        let path = entry.expect("a directory entry").path();
        if path.is_dir() {
            found.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|actual| actual == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// The contents of a file.
pub fn read(path: &Path) -> Vec<u8> {
    std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
