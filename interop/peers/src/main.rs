//! Measures this project beside Go and its Rust peers: `interop/bench [--json] [CASE]...`, or
//! `interop/bench --scale` for long lists and threads.

mod apply;
mod case;
mod meter;
mod mix;
mod pod;
mod scale;
mod users;

use std::process::ExitCode;

use apimachinery_conformance::Reference;

use crate::case::{Case, Outcome};

/// A case's name, and how to set it up. Setting up checks that our result is right.
type Entry = (&'static str, fn() -> Case);

fn main() -> ExitCode {
    let (flags, wanted): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|it| it.starts_with('-'));
    if let [flag] = &flags[..]
        && flag == "--scale"
    {
        scale::report(&wanted);
        return ExitCode::SUCCESS;
    }
    let all = [pod::CASES, apply::CASES, mix::CASES, users::CASES].concat();
    if flags.iter().any(|flag| flag != "--json") || wanted.iter().any(|it| all.iter().all(|(name, _)| name != it)) {
        let names: Vec<&str> = all.iter().map(|(name, _)| *name).collect();
        eprintln!("usage: interop/bench [--json] [CASE]... | --scale\ncases: {}", names.join(" "));
        return ExitCode::from(2);
    }
    let as_json = !flags.is_empty();
    if !as_json {
        println!("| Case | Ours | Rust peer | Its cost | vs_rust | Go | vs_go |\n|---|--:|---|--:|--:|--:|--:|");
    }
    let mut go = Reference::start();
    for (name, set_up) in all {
        if !wanted.is_empty() && !wanted.iter().any(|it| it == name) {
            continue;
        }
        if name.starts_with("mix-") && !mix::is_available() {
            eprintln!("{name}: not measured, as APIMACHINERY_UPSTREAM is not set");
            continue;
        }
        let outcome = set_up().measure(&mut go);
        println!("{}", if as_json { json_line(name, &outcome) } else { table_row(name, &outcome) });
    }
    ExitCode::SUCCESS
}

fn json_line(name: &str, outcome: &Outcome) -> String {
    let ratio = |cost: Option<f64>| cost.map(|cost| (cost / outcome.ours * 100.0).round() / 100.0);
    let (rust, go) = (ratio(outcome.rust.map(|(_, cost)| cost)), ratio(outcome.go));
    serde_json::json!({"case": name, "vs_rust": rust, "vs_go": go}).to_string()
}

fn table_row(name: &str, outcome: &Outcome) -> String {
    let cost = |cost: f64| format!("{:.1} {}", cost / 1000.0, outcome.thousands);
    let beside =
        |theirs: Option<f64>| theirs.map_or(" | ".into(), |it| format!("{} | {:.2}", cost(it), it / outcome.ours));
    let (peer, rust) = outcome.rust.unzip();
    format!(
        "| `{name}` | {} | {} | {} | {} |",
        cost(outcome.ours),
        peer.unwrap_or("none"),
        beside(rust),
        beside(outcome.go)
    )
}
