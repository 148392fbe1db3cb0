//! Help and shell completions.

use std::process::Command;

use crate::support::{APIM, Run};

const COMMANDS: [&str; 8] = ["apply", "completions", "convert", "diff", "patch", "proxy", "resolve", "validate"];

fn apim(arguments: &[&str]) -> Run {
    Command::new(APIM).args(arguments).output().unwrap().into()
}

#[test]
fn the_help_of_every_command_shows_an_example() {
    for command in COMMANDS {
        let help = apim(&[command, "--help"]).clean();
        let (_, examples) = help.text().split_once("Examples:").expect(command);
        assert!(examples.contains(&format!("apim {command} ")), "{examples}");
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = apim(&["completions", shell]).clean();
        assert!(COMMANDS.iter().chain(&["field-manager"]).all(|word| script.text().contains(word)), "{shell}");
    }
    assert_eq!(apim(&["completions", "cmd"]).status, Some(2));
}
