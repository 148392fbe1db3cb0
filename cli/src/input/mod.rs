//! The files that the arguments name, the limits for reading them, and the objects in them.

pub mod files;
pub mod limits;
pub mod objects;
mod source;
mod spool;

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use self::files::Skipped;
pub use self::source::Source;

pub fn argument() -> Arg {
    Arg::new("paths")
        .value_name("FILE|DIR|-")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .default_value(files::STDIN)
        .help("Files, folders to search for manifests, or - for standard input")
}

/// The files that [`argument`] stands for, in order. Each is opened only when its turn comes.
pub fn sources(arguments: &ArgMatches) -> impl Iterator<Item = Result<Source, Skipped>> {
    arguments.get_many::<PathBuf>("paths").into_iter().flatten().flat_map(|path| Source::all(path))
}
