//! `apim`: Kubernetes' API machinery on the command line.
//!
//! Each subcommand is a module. They share `input` (files to objects), `output` (objects to
//! standard output) and `report` (problems to standard error, and the exit status).

mod apply;
mod completions;
mod convert;
mod definitions;
mod diff;
mod document;
mod input;
mod output;
mod patch;
mod report;
mod resolve;
mod validate;

use std::process::ExitCode;
use std::{io, thread};

use apimachinery::codec::CodecFactory;
use apimachinery::scheme::Scheme;
use clap::{ArgMatches, Command};

use crate::report::Reporter;

const AFTER_HELP: &str = "\
Examples:
  apim convert deploy.yaml -o json    Print a manifest as JSON
  apim resolve po --discovery DIR     Find the resource that a name stands for
  apim validate app/ --crd crds/      Check objects as a server would
  apim help convert                   Show the options of a command

Exit status: 0 on success, 1 on bad input or a failed write, 2 on bad usage.";

/// What ends a command early. A bad file or document does not: it is reported, and the rest follow.
enum Stop {
    /// The arguments ask for something that cannot be done.
    Usage(&'static str),
    /// Standard output takes no more.
    Write(io::Error),
}

fn command() -> Command {
    Command::new("apim")
        .about("Reads and writes Kubernetes objects exactly as Kubernetes does")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(AFTER_HELP)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(apply::command())
        .subcommand(completions::command())
        .subcommand(convert::command())
        .subcommand(diff::command())
        .subcommand(patch::command())
        .subcommand(resolve::command())
        .subcommand(validate::command())
}

fn main() -> ExitCode {
    let matches = command().get_matches();
    let Some(stack) = matches.subcommand().and_then(|(_, arguments)| input::limits::stack_bytes(arguments)) else {
        return run(&matches);
    };
    match thread::Builder::new().stack_size(stack).spawn(move || run(&matches)) {
        Ok(running) => running.join().unwrap_or(ExitCode::FAILURE),
        Err(_) => Reporter::default().conclude(Err(Stop::Usage("there is no memory for a stack of that max_depth"))),
    }
}

fn run(matches: &ArgMatches) -> ExitCode {
    let scheme = Scheme::builder().install(apimachinery_api::register).build();
    let codecs = CodecFactory::new(scheme.expect("the built-in kinds do not contradict each other"));
    let mut reporter = Reporter::default();
    let outcome = match matches.subcommand() {
        Some((apply::NAME, arguments)) => apply::run(arguments, &codecs, &mut reporter),
        Some((completions::NAME, arguments)) => completions::run(arguments),
        Some((convert::NAME, arguments)) => convert::run(arguments, &codecs, &mut reporter),
        Some((diff::NAME, arguments)) => diff::run(arguments, &codecs, &mut reporter),
        Some((patch::NAME, arguments)) => patch::run(arguments, &codecs, &mut reporter),
        Some((resolve::NAME, arguments)) => resolve::run(arguments, &mut reporter),
        Some((validate::NAME, arguments)) => validate::run(arguments, &codecs, &mut reporter),
        _ => unreachable!("clap requires one of the subcommands"),
    };
    reporter.conclude(outcome)
}
