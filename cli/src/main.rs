//! `apim`: Kubernetes' API machinery on the command line.
//!
//! Each subcommand is a module. They share `input` (files to objects), `output` (objects to
//! standard output) and `report` (errors and warnings to standard error, and the exit status).

mod apply;
mod completions;
mod convert;
mod definitions;
mod diff;
mod document;
mod input;
mod limits;
mod output;
mod patch;
mod proxy;
mod report;
mod resolve;
mod validate;

use std::process::ExitCode;
use std::{io, thread};

use apimachinery::codec::CodecFactory;
use apimachinery::scheme::Scheme;
use clap::{Parser, Subcommand};

use crate::limits::LimitArguments;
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

/// Reads and writes Kubernetes objects exactly as Kubernetes does
#[derive(Parser)]
#[command(name = "apim", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Does a server-side apply without a cluster, and prints the object that would be stored
    Apply(apply::Arguments),
    /// Prints a shell's completion script
    Completions(completions::Arguments),
    /// Converts objects between YAML, JSON, protobuf and CBOR, detecting the input's format
    Convert(convert::Arguments),
    /// Prints the JSON, merge or strategic merge patch that turns one document into another
    Diff(diff::Arguments),
    /// Applies a JSON, merge or strategic merge patch to a document, and prints the result
    Patch(patch::Arguments),
    /// Runs a proxy that serves many clients' watches and reads from one watch of a cluster
    Proxy(Box<proxy::Arguments>),
    /// Finds the resource that `kubectl get NAME` would list, and its path
    Resolve(resolve::Arguments),
    /// Checks objects against their CRDs and the built-in kinds, without a cluster
    Validate(validate::Arguments),
}

impl Command {
    fn limits(&self) -> Option<&LimitArguments> {
        match self {
            Self::Apply(arguments) => Some(&arguments.limits),
            Self::Convert(arguments) => Some(&arguments.limits),
            Self::Diff(arguments) => Some(&arguments.limits),
            Self::Patch(arguments) => Some(&arguments.limits),
            Self::Validate(arguments) => Some(&arguments.limits),
            Self::Completions(_) | Self::Proxy(_) | Self::Resolve(_) => None,
        }
    }
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let Some(stack) = command.limits().and_then(LimitArguments::stack_bytes) else { return run(&command) };
    // The main thread's stack has a fixed size, which deeper documents would overflow.
    match thread::Builder::new().stack_size(stack).spawn(move || run(&command)) {
        Ok(running) => running.join().unwrap_or(ExitCode::FAILURE),
        Err(_) => Reporter::default().conclude(Err(Stop::Usage("there is no memory for a stack of that max_depth"))),
    }
}

fn run(command: &Command) -> ExitCode {
    let scheme = Scheme::builder().install(apimachinery_api::register).build();
    let codecs = CodecFactory::new(scheme.expect("the built-in kinds do not contradict each other"));
    let mut reporter = Reporter::default();
    let outcome = match command {
        Command::Apply(arguments) => apply::run(arguments, &codecs, &mut reporter),
        Command::Completions(arguments) => completions::run(arguments),
        Command::Convert(arguments) => convert::run(arguments, &codecs, &mut reporter),
        Command::Diff(arguments) => diff::run(arguments, &codecs, &mut reporter),
        Command::Patch(arguments) => patch::run(arguments, &codecs, &mut reporter),
        Command::Proxy(arguments) => proxy::run(arguments, &mut reporter),
        Command::Resolve(arguments) => resolve::run(arguments, &mut reporter),
        Command::Validate(arguments) => validate::run(arguments, &codecs, &mut reporter),
    };
    reporter.conclude(outcome)
}
