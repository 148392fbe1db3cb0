//! The errors for what is not there, and the nearest thing that is.

use std::borrow::Borrow;

use super::argument::readings;
use super::index::{Groups, lower};
use super::{RestMapper, once_each};
use crate::base::error::did_you_mean;
use crate::rest::Mapping;
use crate::{Error, ErrorKind, GroupKind, GroupResource, GroupVersion};

/// How many names a hint lists.
const SHOWN: usize = 8;

impl RestMapper {
    #[cold]
    pub(super) fn no_kind(&self, wanted: &GroupKind, version: Option<&str>) -> Error {
        let kind = wanted.kind();
        let homes = self.find(&self.0.kinds, kind, Groups::Prefix("")).filter(|it| it.gvk().kind() == kind);
        let hint = served_in(homes, wanted.group())
            .or_else(|| nearest(kind, self.in_group(wanted.group()).map(|it| it.gvk().kind())));
        let message = format!("the server has no kind {} in {}", quoted(kind), place(wanted.group(), version));
        self.no_match(message, hint, |group| group == wanted.group())
    }

    #[cold]
    pub(super) fn no_resource(&self, wanted: &GroupResource, version: Option<&str>) -> Error {
        let plural = wanted.resource();
        let homes = self.find(&self.0.names, plural, Groups::Prefix("")).filter(|it| it.gvr().resource() == plural);
        let hint = served_in(homes, wanted.group())
            .or_else(|| nearest(plural, self.in_group(wanted.group()).map(|it| it.gvr().resource())));
        let message = format!("the server has no resource {} in {}", quoted(plural), place(wanted.group(), version));
        self.no_match(message, hint, |group| group == wanted.group())
    }

    #[cold]
    pub(super) fn no_name(&self, argument: &str) -> Error {
        let message = format!("the server doesn't have a resource type {}", quoted(argument));
        let may_hide = |group: &str| readings(argument).any(|reading| group.starts_with(reading.group));
        self.no_match(message, self.advice(argument), may_hide)
    }

    fn advice(&self, argument: &str) -> Option<String> {
        if argument.contains(['/', ',']) {
            return Some("give one resource type, without a name or a subresource".into());
        }
        if self.find(&self.0.categories, argument, Groups::Prefix("")).next().is_some() {
            return Some("it is a category, which stands for several".into());
        }
        let tables = &self.0;
        let name = lower(readings(argument).next()?.name);
        // The name is right but for its case, its group or its version.
        let namesakes = [&tables.names, &tables.short_names, &tables.kinds]
            .into_iter()
            .flat_map(|index| self.find(index, &name, Groups::Prefix("")));
        let spellings: Vec<String> = once_each(namesakes).map(full_name).collect();
        if !spellings.is_empty() {
            return Some(format!("did you mean {}?", listed(&spellings, " or ")));
        }
        // A full name is the better guess: most words of two letters are near some short name.
        nearest(&name, tables.names.names()).or_else(|| nearest(&name, tables.short_names.names()))
    }

    fn in_group(&self, group: &str) -> impl Iterator<Item = &Mapping> {
        self.0.mappings.iter().filter(move |it| it.gvr().group() == group)
    }

    /// The causes are the failures of the groups that `may_hide` what was asked for.
    fn no_match(&self, message: String, hint: Option<String>, may_hide: impl Fn(&str) -> bool) -> Error {
        let failures = self.discovery().failures().filter(|(version, _)| may_hide(version.group()));
        let causes: Vec<Error> = failures.map(|(_, why)| why.clone()).collect();
        let mut error = Error::new(ErrorKind::NoMatch, message);
        if let Some(first) = causes.first() {
            error = error.with_source(first.clone());
        }
        if let Some(hint) = hint {
            error = error.with_hint(hint);
        }
        error.with_causes(causes)
    }
}

#[cold]
pub(super) fn ambiguous(name: &str, candidates: impl IntoIterator<Item: Borrow<Mapping>>) -> Error {
    let names: Vec<String> = candidates.into_iter().map(|it| format!("`{}`", full_name(it.borrow()))).collect();
    let message = format!("{} is ambiguous: it matches {}", quoted(name), names.join(", "));
    Error::new(ErrorKind::Ambiguous, message).with_hint("name one of them")
}

/// `plural.version.group`, which `resolve` reads back.
fn full_name(mapping: &Mapping) -> String {
    let gvr = mapping.gvr();
    format!("{}.{}.{}", gvr.resource(), gvr.version(), gvr.group()).escape_debug().to_string()
}

/// Where `homes` are, those of the group that was asked for first.
fn served_in<'a>(homes: impl Iterator<Item = &'a Mapping>, group: &str) -> Option<String> {
    let mut versions: Vec<GroupVersion> = homes.map(|it| it.gvr().group_version()).collect();
    versions.sort_by_key(|version| version.group() != group);
    versions.dedup();
    let versions: Vec<String> = versions.iter().map(|it| it.to_string().escape_debug().to_string()).collect();
    (!versions.is_empty()).then(|| format!("it is served in {}", listed(&versions, ", ")))
}

fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    // No suggestion is more than three edits away, and lengths are cheaper to compare than names.
    did_you_mean(typed, names.filter(|name| name.len().abs_diff(typed.len()) <= 3))
}

fn listed(names: &[String], separator: &str) -> String {
    let mut shown: Vec<String> = names.iter().take(SHOWN).map(|name| format!("`{name}`")).collect();
    if names.len() > SHOWN {
        shown.push(format!("{} more", names.len() - SHOWN));
    }
    shown.join(separator)
}

fn place(group: &str, version: Option<&str>) -> String {
    match (group, version) {
        (group, Some(version)) => quoted(&GroupVersion::new(group, version).to_string()),
        ("", None) => "the core group".into(),
        (group, None) => quoted(group),
    }
}

/// Cut to the length of the longest real name: a plural, a version and a group.
fn quoted(name: &str) -> String {
    match name.char_indices().nth(384) {
        Some((end, _)) => format!("{:?}...", &name[..end]),
        None => format!("{name:?}"),
    }
}
