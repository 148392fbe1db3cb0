//! The sources keep to the layers that the design page lists.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const DESIGN: &str = include_str!("../../docs/design.md");
const ROOT: &str = include_str!("../../src/lib.rs");

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|next: char| !next.is_alphanumeric() && next != '_').filter(|word| !word.is_empty())
}

/// The layer of each module, from the page's table, and of each item that the root exports from one.
fn layers() -> HashMap<&'static str, u32> {
    let mut layers = HashMap::new();
    for row in DESIGN.lines().filter_map(|line| line.strip_prefix("| ")) {
        if let Some((Ok(layer), rest)) = row.split_once(". ").map(|(number, rest)| (number.parse(), rest)) {
            layers.extend(rest.split('`').skip(1).step_by(2).map(|module| (module, layer)));
        }
    }
    for export in ROOT.split("\npub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        if let Some(&layer) = names.next().and_then(|module| layers.get(module)) {
            layers.extend(names.map(|name| (name, layer)));
        }
    }
    layers
}

/// The first name of each path in `source` that starts at the root, which is `depth` modules up.
fn imports(source: &str, depth: usize) -> Vec<String> {
    let code = Vec::from_iter(source.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
    let mut names = Vec::new();
    for path in ["crate::", &"super::".repeat(depth)].into_iter().flat_map(|root| code.split(root).skip(1)) {
        let mut nesting = 0;
        for item in path.split_inclusive([',', '{', '}', ';']) {
            if nesting <= 1 {
                names.extend(words(item).next().map(String::from));
            }
            nesting += i32::from(item.ends_with('{')) - i32::from(item.ends_with('}'));
            if nesting == 0 || !path.starts_with('{') {
                break;
            }
        }
    }
    names
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn no_module_imports_from_a_later_layer() {
    let (layers, sources) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut faults = Vec::new();
    for file in files(&sources).into_iter().filter(|file| *file != sources.join("lib.rs")) {
        let name = file.strip_prefix(&sources).unwrap().with_extension("");
        let module = name.iter().next().unwrap().to_str().unwrap();
        let own = layers.get(module).unwrap_or_else(|| panic!("docs/design.md gives `{module}` no layer"));
        let depth = name.iter().filter(|part| *part != "mod").count();
        let imports = imports(&fs::read_to_string(&file).unwrap(), depth).into_iter();
        let upward = imports.filter(|import| layers.get(import.as_str()).is_some_and(|layer| layer > own));
        faults.extend(upward.map(|import| format!("{} imports {import}", file.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_form_of_import_is_seen() {
    for (source, want) in [
        ("use crate::codec::{Format, View};", &["codec"][..]),
        ("use crate::{\n Error, meta::{Time, Status},\n json};\nuse std::fmt;", &["Error", "meta", "json"]),
        ("impl crate::Object for A { fn a(b: B, c: C) {} }", &["Object"]),
        ("use super::super::rest::Verb; use super::Near;", &["rest"]),
        ("/// See [`crate::server`].", &[]),
    ] {
        assert_eq!(imports(source, 2), want, "{source}");
    }
    let layers = layers();
    assert!(layers["Str"] < layers["json"] && layers["json"] < layers["Unstructured"]);
}
