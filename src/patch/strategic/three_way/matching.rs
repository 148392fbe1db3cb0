//! Finding each item of a merged list in the three documents of a three-way patch.
//!
//! The merge key decides, except among twins. Twins are items with the same merge key, such as port 53 for TCP
//! and for UDP, or a variable that is set twice. They are matched by their [`Likeness`].

use std::collections::{HashSet, VecDeque};

use crate::Value;
use crate::patch::strategic::Rule;
use crate::patch::strategic::key::{Groups, Key};
use crate::patch::strategic::rule::OtherKeys;

/// An item looks for its match among this many twins at most, so that the work stays linear.
const CANDIDATES: usize = 64;

pub(super) const ORIGINAL: usize = 0;
pub(super) const MODIFIED: usize = 1;
pub(super) const CURRENT: usize = 2;

/// One item: its index in the original, the modified and the current list.
pub(super) type Row = [Option<usize>; 3];

/// The rows of all items, and whether some of them share a key. `None` if an item lacks its key, which is
/// reported when the lists are compared.
pub(super) fn rows(lists: [&[Value]; 3], rule: Rule) -> Option<(Vec<Row>, bool)> {
    let [Ok(original), Ok(modified), Ok(current)] = lists.map(|list| Groups::of(list, rule.merge_key)) else {
        return None;
    };
    let matcher =
        Matcher { lists: [original, modified, current], merge_key: rule.merge_key, other_keys: rule.other_keys() };
    Some(matcher.rows())
}

/// The reasons to take two twins for the same item, from the surest to the weakest.
#[derive(Clone, Copy)]
enum Likeness {
    Equal,
    /// The later one has only gained fields, as it does from a server's defaults.
    Extended,
    /// They agree in the keys that server-side apply goes by, such as `protocol`.
    OtherKeys,
    Name,
    /// The type has no other keys, so the first left over here is the first left over there.
    Position,
}

struct Matcher<'a> {
    lists: [Groups<'a>; 3],
    merge_key: Option<&'a str>,
    other_keys: OtherKeys,
}

impl Matcher<'_> {
    fn rows(&self) -> (Vec<Row>, bool) {
        let mut rows = Vec::new();
        let mut seen = HashSet::new();
        for key in self.lists.iter().flat_map(|list| &list.keys) {
            if seen.insert(key) {
                rows.extend(self.rows_with_key(key));
            }
        }
        let has_twins = rows.len() > seen.len();
        (rows, has_twins)
    }

    fn rows_with_key(&self, key: &Key) -> Vec<Row> {
        let places = self.lists.each_ref().map(|list| list.places(key));
        if places.iter().all(|places| places.len() <= 1) {
            let row = places.map(|places| places.first().copied());
            if self.is_someone_elses(row) {
                return vec![[row[ORIGINAL], row[MODIFIED], None], [None, None, row[CURRENT]]];
            }
            return vec![row];
        }

        // Each twin starts in a row of its own. Rows are then joined, by the surest likeness first.
        let mut rows = Vec::new();
        for (side, places) in places.into_iter().enumerate() {
            for &at in places {
                let mut row = Row::default();
                row[side] = Some(at);
                rows.push(row);
            }
        }
        for likeness in [Likeness::Equal, Likeness::Extended, Likeness::OtherKeys, Likeness::Name, Likeness::Position] {
            for (earlier, later) in [(ORIGINAL, MODIFIED), (ORIGINAL, CURRENT), (MODIFIED, CURRENT)] {
                self.join(&mut rows, earlier, later, likeness);
            }
        }
        rows
    }

    /// Whether the live item of `row` only shares its key with ours, as 53 for UDP does with 53 for TCP.
    fn is_someone_elses(&self, row: Row) -> bool {
        let [original, modified, current] = std::array::from_fn(|side| row[side].map(|at| &self.lists[side].items[at]));
        let Some(live) = current.filter(|_| original.is_some() || modified.is_some()) else { return false };
        // An item that we applied may just have had its protocol edited, unless its name differs too.
        if original.is_some_and(|ours| ours["name"].is_null() || live["name"].is_null()) {
            return false;
        }
        let mut ours = original.into_iter().chain(modified);
        ours.all(|ours| !self.other_keys.agree(ours, live) && !self.are_alike(ours, live, Likeness::Name))
    }

    /// Makes one row of each two whose items in the lists `earlier` and `later` are alike.
    fn join(&self, rows: &mut Vec<Row>, earlier: usize, later: usize, likeness: Likeness) {
        let only_in = |side: usize, other: usize| {
            let mut found: Vec<(usize, usize)> = Vec::new();
            for (index, row) in rows.iter().enumerate() {
                if let (Some(at), None) = (row[side], row[other]) {
                    found.push((at, index));
                }
            }
            found.sort_unstable();
            found
        };
        let seekers = only_in(earlier, later);
        let mut waiting = VecDeque::from(only_in(later, earlier));
        for (at, index) in seekers {
            let item = &self.lists[earlier].items[at];
            let found = waiting.iter().take(CANDIDATES).position(|&(other_at, other)| {
                let is_free = (0..3).all(|side| rows[index][side].is_none() || rows[other][side].is_none());
                is_free && self.are_alike(item, &self.lists[later].items[other_at], likeness)
            });
            if let Some((_, other)) = found.and_then(|position| waiting.remove(position)) {
                let taken = std::mem::take(&mut rows[other]);
                rows[index] = std::array::from_fn(|side| rows[index][side].or(taken[side]));
            }
        }
        rows.retain(|row| row.iter().any(Option::is_some));
    }

    fn are_alike(&self, earlier: &Value, later: &Value, likeness: Likeness) -> bool {
        match likeness {
            Likeness::Equal => earlier == later,
            Likeness::Extended => self.other_keys.agree(earlier, later) && extends(later, earlier),
            Likeness::OtherKeys => !self.other_keys.is_empty() && self.other_keys.agree(earlier, later),
            Likeness::Name => {
                self.merge_key != Some("name") && !earlier["name"].is_null() && earlier["name"] == later["name"]
            }
            Likeness::Position => self.other_keys.is_empty(),
        }
    }
}

/// Whether `larger` has every member of `smaller`, at any depth.
fn extends(larger: &Value, smaller: &Value) -> bool {
    match (larger, smaller) {
        (Value::Map(_), Value::Map(members)) => members.iter().all(|(name, it)| extends(&larger[name.as_str()], it)),
        _ => larger == smaller,
    }
}
