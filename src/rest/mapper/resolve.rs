//! What people type after `kubectl get`, read by kubectl's rules.

use std::collections::HashSet;

use super::argument::{Reading, readings};
use super::index::{Groups, lower};
use super::{Found, RestMapper, miss, once_each};
use crate::Result;
use crate::rest::Mapping;

/// The reading of an argument that matched, with all that it matched.
struct Match<'a> {
    reading: Reading<'a>,
    how: How<'a>,
    found: Found<'a>,
}

enum How<'a> {
    Name,
    /// The name abbreviates `plural`. If it matched in a whole group, `owners` are all that have it.
    ShortName {
        plural: &'a str,
        owners: Option<Found<'a>>,
    },
    Kind,
}

impl<'a> Match<'a> {
    fn mappings(&self) -> impl Iterator<Item = &'a Mapping> + use<'a> {
        let version = self.reading.version;
        self.found.clone().filter(move |it| version.is_empty() || it.gvr().version() == version)
    }

    /// The resources that share the short name, the one that it was taken for first.
    fn owners(&self) -> impl Iterator<Item = &'a Mapping> + use<'a> {
        let owners = match &self.how {
            How::ShortName { owners, .. } => owners.clone(),
            How::Name | How::Kind => None,
        };
        once_each(owners.into_iter().flatten())
    }
}

impl RestMapper {
    /// The resource that `kubectl get NAME` would list.
    ///
    /// `name` is a plural, a singular, a short name or a kind, alone or followed by `.group` or
    /// `.version.group`. Of several matches the best wins; [`candidates`](Self::candidates) has
    /// them all. The error for an unknown name suggests the nearest.
    ///
    /// As in kubectl, a kind that is typed in lower case, and is not also the singular, is returned
    /// in lower case.
    pub fn resolve(&self, name: &str) -> Result<Mapping> {
        let Some(matched) = self.search(name) else { return Err(self.no_name(name)) };
        let typed = matched.reading.name;
        let listed = if let How::ShortName { plural, .. } = matched.how { plural } else { typed };
        let best = self.best(matched.mappings(), listed)?.ok_or_else(|| self.no_name(name))?;
        Ok(if let How::Kind = matched.how { best.respelled(typed) } else { best })
    }

    /// [`resolve`](Self::resolve), but a name with several [candidates](Self::candidates) is an
    /// error that lists them. It suits commands that delete.
    pub fn resolve_unique(&self, name: &str) -> Result<Mapping> {
        match self.candidates(name).as_slice() {
            [] | [_] => self.resolve(name),
            several => Err(miss::ambiguous(name, several)),
        }
    }

    /// The resources that a comma-separated list of names and categories stands for, each once:
    /// `all,ingress`. A category hides a resource of the same name.
    pub fn resolve_list(&self, names: &str) -> Result<Vec<Mapping>> {
        let mut mappings = Vec::new();
        let mut seen = HashSet::new();
        for name in names.split(',').filter(|name| seen.insert(*name)) {
            let mut members = once_each(self.find(&self.0.categories, name, Groups::Prefix(""))).peekable();
            match members.peek() {
                Some(_) => mappings.extend(members.cloned()),
                None => mappings.push(self.resolve(name)?),
            }
        }
        let mut seen = HashSet::new();
        mappings.retain(|mapping| seen.insert(mapping.gvr().clone()));
        Ok(mappings)
    }

    /// Every resource that `name` could mean, each in its best version, the best first.
    ///
    /// A group that is written out is not also taken as a prefix, and a final dot names the core
    /// group: `events.` has one candidate where `events` has two.
    pub fn candidates(&self, name: &str) -> Vec<Mapping> {
        let Some(matched) = self.search(name) else { return Vec::new() };
        let best = self.resolve(name).ok();
        let group = name.split_once('.').and(best.as_ref()).map(|best| best.gvr().group());
        let written_out = group.filter(|group| name.strip_suffix(group).is_some_and(|rest| rest.ends_with('.')));
        let is_expanded = matches!(matched.how, How::ShortName { .. }) && best.is_some();
        let all = best.iter().chain(matched.mappings().filter(|_| !is_expanded)).chain(matched.owners());
        once_each(all.filter(|it| written_out.is_none_or(|group| it.gvr().group() == group))).cloned().collect()
    }

    /// What kubectl warns of when it resolves `name`, in its words: a short name that other
    /// resources have too.
    pub fn warnings(&self, name: &str) -> Vec<String> {
        let Some(matched) = self.search(name) else { return Vec::new() };
        let short = matched.reading.name;
        let warn = |other: &Mapping| {
            format!("short name {short:?} could also match lower priority resource {}", other.gvr().group_resource())
        };
        matched.owners().skip(1).map(warn).collect()
    }

    fn search<'a>(&'a self, argument: &'a str) -> Option<Match<'a>> {
        let resources = readings(argument).map(|reading| self.as_resource(reading));
        let kinds = readings(argument).map(|reading| {
            let found = self.find(&self.0.kinds, reading.name, Groups::Only(reading.group));
            Match { reading, how: How::Kind, found }
        });
        resources.chain(kinds).find(|matched| matched.mappings().next().is_some())
    }

    fn as_resource<'a>(&'a self, typed: Reading<'a>) -> Match<'a> {
        let (how, reading) = self.expand(typed).unwrap_or((How::Name, typed));
        let name = if let How::ShortName { plural, .. } = how { plural } else { reading.name };
        // A group may be cut short, unless there is a version too.
        let is_exact = !reading.group.is_empty() && !reading.version.is_empty();
        let groups = if is_exact { Groups::Only(reading.group) } else { Groups::Prefix(reading.group) };
        Match { reading, how, found: self.find(&self.0.names, &lower(name), groups) }
    }

    /// What `typed` stands for, if it is a short name. Short names are case-sensitive.
    fn expand<'a>(&'a self, typed: Reading<'a>) -> Option<(How<'a>, Reading<'a>)> {
        let Reading { name, group, .. } = typed;
        let groups = if group.is_empty() { Groups::Prefix("") } else { Groups::Only(group) };
        let is_listed = |it: &Mapping| it.gvr().resource() == name || it.singular() == name;
        if self.find(&self.0.names, name, groups).any(is_listed) {
            return None;
        }
        let exact = self.find(&self.0.short_names, name, groups);
        // kubectl forgets the version after a short name in a whole group, and keeps it after a prefix.
        let (owner, version, owners) = match exact.clone().next() {
            Some(owner) => (owner, "", Some(exact)),
            None => (self.find(&self.0.short_names, name, Groups::Prefix(group)).next()?, typed.version, None),
        };
        let how = How::ShortName { plural: owner.gvr().resource(), owners };
        Some((how, Reading { name, version, group: owner.gvr().group() }))
    }
}
