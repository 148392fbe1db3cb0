//! `apim completions`: a script with which a shell completes commands and options.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{Stop, output};

const AFTER_HELP: &str = "\
Examples:
  source <(apim completions bash)                                Complete in this shell
  apim completions fish > ~/.config/fish/completions/apim.fish   Complete from now on";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    // The generator would panic on a failed write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut crate::Arguments::command(), "apim", &mut script);
    output::print(&script)
}
