//! The files that the arguments name, and the objects in them.

pub mod files;
pub mod objects;
mod source;
mod spool;

use std::path::PathBuf;

use clap::Args;

use self::files::Skipped;
pub use self::source::Source;

#[derive(Args)]
pub struct InputArguments {
    /// Files, folders to search for manifests, or - for standard input
    #[arg(value_name = "FILE|DIR|-", default_value = files::STDIN)]
    paths: Vec<PathBuf>,
}

impl InputArguments {
    /// The files that the arguments stand for, in order. Each is opened only when its turn comes.
    pub fn sources(&self) -> impl Iterator<Item = Result<Source, Skipped>> {
        self.paths.iter().flat_map(|path| Source::all(path))
    }
}
