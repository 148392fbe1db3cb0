//! Prints the public items in a file of rustdoc's JSON output, and then the traits of each type.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::error::Error;

/// Traits that stable programs cannot name.
const UNSTABLE: [&str; 3] = ["Freeze", "StructuralPartialEq", "UnsafeUnpin"];

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).ok_or("usage: apimachinery-listing RUSTDOC_JSON")?;
    let api = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
    let (mut traits, mut trait_impls) = (BTreeMap::<String, BTreeSet<String>>::new(), HashSet::new());
    for item in api.items() {
        let line = item.to_string();
        match line.strip_prefix("impl").and_then(|rest| rest.split_once(" for ")) {
            Some((name, owner)) => {
                trait_impls.insert(item.id());
                let name = short(name.trim_start());
                if !UNSTABLE.iter().any(|unstable| name.ends_with(unstable)) {
                    traits.entry(short(owner)).or_default().insert(name);
                }
            }
            // The trait dictates the signature.
            None if line.contains(" fn ") && item.parent_id().is_some_and(|id| trait_impls.contains(&id)) => {}
            None => println!("{}", short(&line)),
        }
    }
    for (owner, traits) in traits {
        println!("{owner}: {}", Vec::from_iter(traits).join(" + "));
    }
    Ok(())
}

/// Drops our crates' names, and the modules of the standard library, which move between compilers.
fn short(line: &str) -> String {
    let is_in_path = |character: char| character.is_alphanumeric() || "_:".contains(character);
    let words = line.split_inclusive(|character| !is_in_path(character)).map(|word| match word.split_once("::") {
        Some((name, rest)) if name.starts_with("apimachinery") => rest,
        Some(("alloc" | "core" | "std", rest)) => rest.rsplit("::").next().unwrap_or(rest),
        _ => word,
    });
    words.collect()
}
