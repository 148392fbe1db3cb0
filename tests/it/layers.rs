//! The sources keep to their layers, and no two modules depend on each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The folders of `src/`. Each imports only from those before it.
const LAYERS: [&str; 11] =
    ["base", "reflect", "format", "object", "scheme", "codec", "rest", "schema", "patch", "server", "webhook"];

/// The test kit may use any layer, and none may use it.
const TESTING: &str = "testing";

/// The names that lead from a crate's root to a module or an item.
type Name = Vec<String>;

/// The modules of a crate, each with the paths that its source mentions.
struct Modules(BTreeMap<Name, Vec<Mention>>);

/// A path from the root, and the name that it is given if a `use` declares it.
struct Mention {
    path: Name,
    alias: Option<String>,
}

impl Modules {
    fn read(folder: &str) -> Self {
        let mut sources = Vec::new();
        collect_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), "", &mut sources);
        Self::new(sources.iter().map(|(name, source)| (name.as_str(), source.as_str())))
    }

    /// Takes each module's path, such as `format/json`, and its source.
    fn new<'a>(sources: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut modules = BTreeMap::new();
        for (path, source) in sources {
            let name: Name = path.split('/').filter(|part| !part.is_empty()).map(String::from).collect();
            let mut mentions = Vec::new();
            collect_mentions(source.parse().unwrap(), &name, &mut mentions);
            modules.insert(name, mentions);
        }
        Self(modules)
    }

    /// The module that defines what `path` names, behind any re-exports.
    fn home_of(&self, path: &[String]) -> Name {
        let length = (0..=path.len()).rfind(|&length| self.0.contains_key(&path[..length])).unwrap_or(0);
        let (module, rest) = path.split_at(length);
        let mut declared = self.0.get(module).into_iter().flatten();
        match declared.find(|mention| !rest.is_empty() && mention.alias.as_ref() == rest.first()) {
            Some(export) if !path.starts_with(&export.path) => self.home_of(&[&export.path, &rest[1..]].concat()),
            _ => module.to_vec(),
        }
    }

    /// Which module uses which other of the same folder, each time with a file that shows it.
    ///
    /// A module and its children are parts of one thing, so what passes between them does not count.
    fn dependencies(&self) -> BTreeMap<(Name, Name), String> {
        let mut dependencies = BTreeMap::new();
        for (user, mentions) in &self.0 {
            for mention in mentions {
                let used = self.home_of(&mention.path);
                if let Some(depth) = user.iter().zip(&used).position(|(ours, theirs)| ours != theirs) {
                    let example = format!("{} uses {}", user.join("/"), mention.path.join("::"));
                    dependencies.entry((user[..=depth].to_vec(), used[..=depth].to_vec())).or_insert(example);
                }
            }
        }
        dependencies
    }

    /// An example of each dependency that is part of a cycle.
    fn cycles(&self) -> Vec<String> {
        let dependencies = self.dependencies();
        let leads_to = |start: &Name, goal: &Name| {
            let mut seen = BTreeSet::from([start]);
            let mut waiting = vec![start];
            while let Some(next) = waiting.pop() {
                let used = dependencies.keys().filter(|(user, _)| user == next).map(|(_, used)| used);
                waiting.extend(used.filter(|used| seen.insert(used)));
            }
            seen.contains(goal)
        };
        let in_cycles = dependencies.iter().filter(|((user, used), _)| leads_to(used, user));
        in_cycles.map(|(_, example)| example.clone()).collect()
    }
}

fn collect_sources(folder: &Path, module: &str, sources: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = match path.file_stem().unwrap().to_str().unwrap() {
            "mod" | "lib" | "main" => module.to_owned(),
            stem => format!("{module}/{stem}"),
        };
        if name == "/manual" {
            // It holds only documentation.
            continue;
        }
        if path.is_dir() {
            collect_sources(&path, &name, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.push((name, fs::read_to_string(&path).unwrap()));
        }
    }
}

/// Finds what each `use` names, and every other path that starts at `crate` or `super`.
fn collect_mentions(code: TokenStream, module: &Name, mentions: &mut Vec<Mention>) {
    let tokens = Vec::from_iter(code);
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        rest = match first {
            TokenTree::Ident(word) if word == "use" => read_path(after, module.clone(), true, mentions),
            TokenTree::Ident(word) if (word == "crate" || word == "super") && after.first().is_some_and(is_colon) => {
                read_path(rest, module.clone(), false, mentions)
            }
            TokenTree::Group(group) => {
                collect_mentions(group.stream(), module, mentions);
                after
            }
            _ => after,
        };
    }
}

/// Reads the path or the tree of paths that `tokens` start with, below `path`, and returns what follows it.
fn read_path<'a>(
    mut tokens: &'a [TokenTree],
    mut path: Name,
    is_use: bool,
    found: &mut Vec<Mention>,
) -> &'a [TokenTree] {
    loop {
        match tokens.first() {
            Some(TokenTree::Ident(word)) if word == "crate" => path.clear(),
            Some(TokenTree::Ident(word)) if word == "super" => _ = path.pop(),
            Some(TokenTree::Ident(word)) if word == "self" => {}
            Some(TokenTree::Ident(word)) => path.push(word.to_string()),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                let branches = Vec::from_iter(group.stream());
                for branch in branches.split(|token| token.to_string() == ",").filter(|branch| !branch.is_empty()) {
                    read_path(branch, path.clone(), is_use, found);
                }
                return &tokens[1..];
            }
            _ => break,
        }
        tokens = &tokens[1..];
        match tokens {
            [first, second, rest @ ..] if is_colon(first) && is_colon(second) => tokens = rest,
            _ => break,
        }
    }
    let alias = match tokens {
        [TokenTree::Ident(word), alias, ..] if word == "as" => Some(alias.to_string()),
        _ => path.last().cloned(),
    };
    found.push(Mention { path, alias: alias.filter(|_| is_use) });
    tokens
}

fn is_colon(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == ':')
}

#[test]
fn no_layer_imports_from_a_later_one() {
    let modules = Modules::read("src");
    let rank = |name: &Name| {
        let position = LAYERS.iter().chain([&TESTING]).position(|layer| *layer == name[0]);
        position.unwrap_or_else(|| panic!("`{}` is in no layer", name[0]))
    };
    for module in modules.0.keys().filter(|module| !module.is_empty()) {
        rank(module);
    }
    let dependencies = modules.dependencies();
    let upward = dependencies.iter().filter(|((user, used), _)| rank(used) > rank(user));
    let examples = Vec::from_iter(upward.map(|(_, example)| example.as_str()));
    assert!(examples.is_empty(), "\n{}", examples.join("\n"));
}

#[test]
fn no_modules_depend_on_each_other() {
    let mut examples = Vec::new();
    for folder in ["src", "derive/src", "cli/src", "client/src", "runtime/src", "apiserver/src", "api/generator/src"] {
        examples.extend(Modules::read(folder).cycles().iter().map(|example| format!("{folder}/{example}")));
    }
    assert!(examples.is_empty(), "\n{}", examples.join("\n"));
}

#[test]
fn a_cycle_is_seen_in_every_form_of_import() {
    let cycles = |source| {
        let root = "pub use top::a::Thing; pub use top::a as renamed;";
        Modules::new([("", root), ("top", ""), ("top/a", "use super::b;"), ("top/b", ""), ("top/b/c", source)]).cycles()
    };
    for source in [
        "use crate::top::a::{One, Two};",
        "use crate::{Other, top::{b, a::{self}}};",
        "use super::super::a::*;",
        "use crate::Thing;",
        "use crate::renamed::Other;",
        "fn f() { g!(crate::Thing::new()) }",
    ] {
        assert_eq!(cycles(source).len(), 2, "{source}");
    }
    for source in ["/// See [`crate::Thing`].\nfn f() {}", "use std::fmt;", "pub(crate) use super::Near;"] {
        assert_eq!(cycles(source), [""; 0], "{source}");
    }
}
