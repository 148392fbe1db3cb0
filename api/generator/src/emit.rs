//! Turns the ledger into the crate's files: the module tree, registration and features.

mod items;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::files::Files;
use crate::ledger::{Ledger, Package};

const HEADER: &str = "// @generated from api/ledger by api/generator. Do not edit.\n\n";

/// Everything from this line to the end of `Cargo.toml` is generated.
pub const FEATURES_MARK: &str = "# @generated from api/ledger by api/generator, to the end of the file.\n";

/// The library has these types; the ledger only records their facts.
const META: &str = "meta/v1";

const REGISTER: &str = "pub fn register(builder: SchemeBuilder) -> SchemeBuilder {\n";

type Groups<'a> = BTreeMap<&'a str, Vec<&'a Package>>;

pub fn all(ledger: &Ledger, manifest: &str) -> Result<Files> {
    let mut files = Files::new();
    let mut groups = Groups::new();
    for (path, package) in ledger {
        let name = path.replace('/', ".");
        files.insert(format!("ledger/{name}.jsonl"), package.to_text());
        if path != META {
            let code = items::module(package)?;
            files.insert(format!("src/{path}.rs"), format!("{HEADER}{code}"));
            groups.entry(package.module()).or_default().push(package);
        }
    }
    for (module, versions) in &mut groups {
        versions.sort_by_key(|package| priority(package.version()));
        files.insert(format!("src/{module}.rs"), group_module(versions));
    }
    files.insert("src/lib.rs".into(), crate_root(&groups));
    let Some((written_by_hand, _)) = manifest.split_once(FEATURES_MARK) else {
        return Err(format!("api/Cargo.toml lacks the line: {FEATURES_MARK}"));
    };
    let manifest = format!("{written_by_hand}{FEATURES_MARK}{}", features(&groups));
    files.insert("Cargo.toml".into(), manifest);
    Ok(files)
}

/// Kubernetes' order: stable before beta before alpha, and then higher numbers first.
fn priority(version: &str) -> (usize, Reverse<Vec<u32>>) {
    let stage = if version.contains("alpha") {
        2
    } else if version.contains("beta") {
        1
    } else {
        0
    };
    let numbers = version.split(char::is_alphabetic).flat_map(str::parse).collect();
    (stage, Reverse(numbers))
}

fn group_module(packages: &[&Package]) -> String {
    let group = &packages[0].group;
    let versions: Vec<_> = packages.iter().map(|package| package.version()).collect();
    let title = match group.as_str() {
        "" => "core".to_owned(),
        named => format!("`{named}`"),
    };
    let mut code = format!("{HEADER}//! The {title} API group.\n\n");
    for version in &versions {
        code += &format!("pub mod {version};\n");
    }
    code += "\nuse apimachinery::scheme::SchemeBuilder;\n\n";
    code += &format!("/// Registers every version of the group, preferring `{}`.\n", versions[0]);
    code += &format!("{REGISTER}    builder\n");
    for version in &versions {
        code += &format!("        .install({version}::register)\n");
    }
    code + &format!("        .version_priority({group:?}, {versions:?})\n}}\n")
}

fn crate_root(groups: &Groups) -> String {
    let mut code = format!(
        "{HEADER}#![doc = include_str!(\"../README.md\")]\n\
         // What Kubernetes has removed is deprecated, and still derived and registered.\n\
         #![allow(deprecated)]\n\n"
    );
    for module in groups.keys() {
        code += &format!("#[cfg(feature = {module:?})]\n#[rustfmt::skip]\npub mod {module};\n");
    }
    code += "\nuse apimachinery::scheme::SchemeBuilder;\n\n";
    code += "/// Registers `meta.k8s.io`, and every version of every group whose feature is enabled.\n";
    code += REGISTER;
    for module in groups.keys() {
        code += &format!("    #[cfg(feature = {module:?})]\n");
        code += &format!("    let builder = builder.install({module}::register);\n");
    }
    code + "    builder.meta_group()\n}\n"
}

fn features(groups: &Groups) -> String {
    let mut table = String::from("[features]\ndefault = [\"apps\", \"core\"]\nall = [\n");
    for module in groups.keys() {
        table += &format!("    {module:?},\n");
    }
    table += "]\n";
    for (module, packages) in groups {
        let mut needed = modules_used_by(packages);
        needed.retain(|other| other != module && groups.contains_key(other));
        table += &format!("{module} = {:?}\n", Vec::from_iter(needed));
    }
    table
}

/// The modules that the fields of these packages name: `core` for a field of type `[]core/v1.Volume`.
fn modules_used_by<'a>(packages: &[&'a Package]) -> BTreeSet<&'a str> {
    let mut modules = BTreeSet::new();
    for item in packages.iter().flat_map(|package| package.types.values()) {
        for name in item.fields.iter().flat_map(|field| [&field.go_type, &field.enumeration]) {
            let element = name.rsplit(['*', ']']).next().unwrap_or(name);
            if let Some((module, _)) = element.split_once('/') {
                modules.insert(module);
            }
        }
    }
    modules
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_sort_as_kubernetes_prefers_them() {
        let preferred = ["v10", "v2", "v1", "v2beta1", "v1beta3", "v1beta1", "v3alpha1"];
        let mut versions = preferred;
        versions.sort_unstable();
        versions.sort_by_key(|version| priority(version));
        assert_eq!(versions, preferred);
    }
}
