//! `apim completions`: a script with which a shell completes commands and options.

use std::io::{self, Write};

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::Stop;

pub const NAME: &str = "completions";

const AFTER_HELP: &str = "\
Examples:
  source <(apim completions bash)                                Complete in this shell
  apim completions fish > ~/.config/fish/completions/apim.fish   Complete from now on";

pub fn command() -> Command {
    let shell = Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell));
    Command::new(NAME).about("Prints a shell's completion script").after_help(AFTER_HELP).arg(shell)
}

pub fn run(arguments: &ArgMatches) -> Result<(), Stop> {
    let shell = *arguments.get_one::<Shell>("shell").ok_or(Stop::Usage("name a shell"))?;
    // The generator would panic on a failed write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::command(), "apim", &mut script);
    io::stdout().write_all(&script).and_then(|()| io::stdout().flush()).map_err(Stop::Write)
}
