//! Adds a newer ledger's facts to the checked-in one, so that the generated API only grows.

use crate::Result;
use crate::ledger::{Field, Ledger, Type};

/// A type, field or constant that Kubernetes removed is kept, and marked as removed. A change that would
/// break users' code or stored data is an error, which lists every such change.
pub fn merge(known: Ledger, mut fresh: Ledger) -> Result<Ledger> {
    let mut refused = Vec::new();
    for (path, old) in known {
        let package = fresh.entry(path.clone()).or_insert_with(|| {
            let mut emptied = old.clone();
            emptied.types.clear();
            emptied
        });
        if package.group != old.group {
            refused.push(format!("{path}: the group changed"));
        }
        for (name, mut item) in old.types {
            if let Some(newer) = package.types.get_mut(&name) {
                for change in merge_type(item, newer, &old.source) {
                    refused.push(format!("{path}.{name}{change}"));
                }
            } else {
                mark_removed(&mut item.removed, &old.source);
                package.types.insert(name, item);
            }
        }
    }
    if refused.is_empty() {
        return Ok(fresh);
    }
    Err(format!("upstream made changes that the API cannot follow by adding:\n  {}", refused.join("\n  ")))
}

fn mark_removed(removed: &mut String, last_source: &str) {
    if removed.is_empty() {
        last_source.clone_into(removed);
    }
}

/// Returns the changes that are refused.
fn merge_type(old: Type, new: &mut Type, last_source: &str) -> Vec<String> {
    let mut refused = Vec::new();
    let kind_changed = !old.kind.is_empty() && old.kind != new.kind;
    let resource_changed = !old.plural.is_empty() && (&old.plural, old.namespaced) != (&new.plural, new.namespaced);
    if old.form != new.form || kind_changed || resource_changed {
        refused.push(": the form, kind, plural or scope changed".to_owned());
    }

    // Fields take upstream's order, which is JSON's. A removed field stays after the one that it followed.
    let mut next_place = 0;
    for mut field in old.fields {
        let name = field.name().to_owned();
        if let Some(place) = new.fields.iter().position(|newer| newer.name() == name) {
            if let Some(change) = merge_field(&field, &mut new.fields[place]) {
                refused.push(format!(".{name}: {change}"));
            }
            next_place = place + 1;
            continue;
        }
        if let Some(successor) = new.fields.iter().find(|newer| field.tag != 0 && newer.tag == field.tag) {
            refused.push(format!(".{name}: its tag went to {}", successor.name()));
        }
        mark_removed(&mut field.removed, last_source);
        // Newer servers do not know the field, so it is written only when it is set.
        field.omit_empty = !field.inline;
        field.omit_zero = !field.inline;
        field.required = false;
        new.fields.insert(next_place, field);
        next_place += 1;
    }

    // Constants keep tsuccessor order and tsuccessor Go names, since tsuccessor Rust names follow from both.
    let mut added = std::mem::replace(&mut new.constants, old.constants);
    for constant in &mut new.constants {
        if let Some(place) = added.iter().position(|newer| newer.value == constant.value) {
            added.remove(place);
            constant.removed.clear();
        } else {
            mark_removed(&mut constant.removed, last_source);
        }
    }
    new.constants.append(&mut added);
    refused
}

/// Returns the change, if it is refused.
fn merge_field(old: &Field, new: &mut Field) -> Option<String> {
    // On the wire an enum is a string, so a field keeps the Rust type that it was released with.
    new.enumeration.clone_from(&old.enumeration);
    if old.go_type != new.go_type {
        Some(format!("the type changed from {} to {}", old.go_type, new.go_type))
    } else if old.tag != new.tag {
        Some(format!("the tag changed from {} to {}", old.tag, new.tag))
    } else if (old.inline, old.wrapped) != (new.inline, new.wrapped) {
        Some("the nesting changed".to_owned())
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ledger::Package;

    const PEAR: &str = r#"{"name":"Pear","form":"struct","kind":"Pear","plural":"pears"}"#;
    const SIZE: &str = r#"{"field":"Size","json":"size","type":"int32","tag":1}"#;
    const SKIN: &str = r#"{"field":"Skin","json":"skin","type":"string","tag":2}"#;
    const STEM: &str = r#"{"field":"Stem","json":"stem","type":"*bool","tag":3}"#;
    const TASTE: &str = r#"{"name":"Taste","form":"enum"}"#;
    const SOUR: &str = r#"{"constant":"TasteSour","value":"Sour"}"#;
    const SWEET: &str = r#"{"constant":"TasteSweet","value":"Sweet"}"#;

    fn ledger(minor: u32, lines: &[&str]) -> Ledger {
        let header = format!(r#"{{"package":"fruit/v1","source":"api@v0.{minor}.0"}}"#);
        let package = Package::parse(&format!("{header}\n{}", lines.join("\n"))).unwrap();
        Ledger::from([(package.path.clone(), package)])
    }

    fn code(ledger: &Ledger) -> String {
        let mut files = crate::emit::all(ledger, crate::emit::FEATURES_MARK).unwrap();
        let code = files.remove("src/fruit/v1.rs").unwrap();
        let lines = code.lines().map(str::trim);
        lines.filter(|line| !line.starts_with("//")).collect()
    }

    #[test]
    fn additions_are_taken_in_upstreams_order() {
        let fresh = ledger(2, &[PEAR, STEM, SIZE, TASTE, SOUR]);
        assert_eq!(merge(ledger(1, &[PEAR, SIZE]), fresh.clone()), Ok(fresh));
    }

    #[test]
    fn removals_become_deprecations_and_stay_so() {
        let deprecated = r#"#[deprecated = "Kubernetes removed this after 1.1"]"#;
        let cases: [(&[&str], &str); 3] = [
            (
                &[PEAR, SIZE, STEM, TASTE, SOUR, SWEET],
                "#[api(tag = 2, omit_empty, omit_zero)]pub skin: Str,#[api(tag = 3",
            ),
            (&[PEAR, SIZE, SKIN, STEM, TASTE, SWEET], "SOUR = \"Sour\","),
            (&[TASTE, SOUR, SWEET], "#[derive("),
        ];
        for (remaining, item) in cases {
            let known = ledger(1, &[PEAR, SIZE, SKIN, STEM, TASTE, SOUR, SWEET]);
            let once = merge(known, ledger(2, remaining)).unwrap();
            let code = code(&merge(once, ledger(3, remaining)).unwrap());
            assert!(code.contains(&format!("{deprecated}{item}")), "{code}");
            assert_eq!(code.matches("#[deprecated").count(), 1, "{code}");
        }
    }

    #[test]
    fn a_removed_package_is_kept() {
        let code = code(&merge(ledger(1, &[PEAR, SIZE]), Ledger::new()).unwrap());
        assert!(code.contains("#[deprecated") && code.contains("pub size: i32"));
    }

    #[test]
    fn what_returns_upstream_is_no_longer_deprecated() {
        let whole = ledger(3, &[PEAR, SIZE, SKIN, TASTE, SOUR, SWEET]);
        let cut = merge(whole.clone(), ledger(2, &[PEAR, SIZE, TASTE, SOUR])).unwrap();
        assert_eq!(merge(cut, whole.clone()), Ok(whole));
    }

    #[test]
    fn a_string_that_gains_constants_stays_a_string() {
        let typed = SKIN.replace(r#""tag""#, r#""enum":"Taste","tag""#);
        let merged = merge(ledger(1, &[PEAR, SKIN]), ledger(2, &[PEAR, &typed, TASTE, SOUR]));
        assert!(code(&merged.unwrap()).contains("pub skin: Str,"));
    }

    #[test]
    fn breaking_changes_stop_the_merge() {
        for (from, to, message) in [
            ("int32", "*int32", "Pear.size: the type changed from int32 to *int32"),
            (":1}", ":7}", "Pear.size: the tag changed from 1 to 7"),
            (":1}", r#":1,"wrapped":true}"#, "Pear.size: the nesting changed"),
            (r#""size""#, r#""girth""#, "Pear.size: its tag went to girth"),
            ("pears", "peers", "Pear: the form, kind, plural or scope changed"),
        ] {
            let changed = [PEAR, SIZE].join("\n").replace(from, to);
            let error = merge(ledger(1, &[PEAR, SIZE]), ledger(2, &[&changed])).unwrap_err();
            assert!(error.ends_with(message), "{error}");
        }
    }
}
