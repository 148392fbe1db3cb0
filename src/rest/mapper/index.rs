//! Finding resources by name, at a cost that does not grow with their number.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::Str;
use crate::rest::Mapping;

/// The place of a resource in the order of priority.
pub(super) type Rank = usize;

/// The groups that a search covers.
#[derive(Clone, Copy)]
pub(super) enum Groups<'a> {
    Only(&'a str),
    /// The empty prefix covers all.
    Prefix(&'a str),
}

#[derive(Default)]
pub(super) struct Index(HashMap<Str, Namesakes>);

/// The resources that share a name. Hundreds of groups can each have a `providerconfigs`.
#[derive(Default)]
struct Namesakes {
    by_rank: Vec<Rank>,
    /// Sorted by group and then by rank, which makes a group or a prefix one run.
    by_group: Vec<Rank>,
}

impl Index {
    /// Files each of `mappings` under its `names`.
    pub(super) fn new<'a, N>(mappings: &'a [Mapping], names: impl Fn(&'a Mapping) -> N) -> Self
    where
        N: IntoIterator<Item: Into<Str>>,
    {
        let mut index = Self::default();
        for (rank, mapping) in mappings.iter().enumerate() {
            for name in names(mapping).into_iter().map(Into::into).filter(|name| !name.is_empty()) {
                let ranks = &mut index.0.entry(name).or_default().by_rank;
                if ranks.last() != Some(&rank) {
                    ranks.push(rank);
                }
            }
        }
        for namesakes in index.0.values_mut() {
            namesakes.by_group = namesakes.by_rank.clone();
            namesakes.by_group.sort_by_key(|&rank| mappings[rank].gvr().group());
        }
        index
    }

    /// The resources called `name` in `groups`, the best first.
    pub(super) fn find(&self, mappings: &[Mapping], name: &str, groups: Groups<'_>) -> Cow<'_, [Rank]> {
        let Some(namesakes) = self.0.get(name) else { return Cow::Borrowed(&[]) };
        let group_of = |rank: &Rank| mappings[*rank].gvr().group();
        let (Groups::Only(start) | Groups::Prefix(start)) = groups;
        let rest = || &namesakes.by_group[namesakes.by_group.partition_point(|rank| group_of(rank) < start)..];
        let run = match groups {
            Groups::Prefix("") => return Cow::Borrowed(&namesakes.by_rank),
            Groups::Prefix(prefix) => leading(rest(), |rank| group_of(rank).starts_with(prefix)),
            Groups::Only(group) => leading(rest(), |rank| group_of(rank) == group),
        };
        let mut ranks = Cow::Borrowed(run);
        if !ranks.is_sorted() {
            ranks.to_mut().sort_unstable();
        }
        ranks
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(Str::as_str)
    }
}

fn leading(ranks: &[Rank], belongs: impl Fn(&Rank) -> bool) -> &[Rank] {
    &ranks[..ranks.partition_point(belongs)]
}

/// Lowers each character to exactly one, as Go does.
pub(super) fn lower(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return name.into();
    }
    name.chars().filter_map(|character| character.to_lowercase().next()).collect()
}
