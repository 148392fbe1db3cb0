//! [`Expectations`]: the writes that the store does not show yet.
//!
//! Each is judged by its own key, and never by how far the watch has come. A list comes in the order of names, so
//! one object's version says nothing about another's.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::time::Duration;

use apimachinery::rest::compare_resource_versions;
use apimachinery::{ObjectKey, Str};
use tokio::time::Instant;

use super::store::{Holding, Query, Store, Uid, within};

/// How long an event may take before the server is asked.
pub(super) const GRACE: Duration = Duration::from_secs(1);

/// How often the server is asked about one write. After that the watch counts as stalled, and lists again.
const MAX_CHECKS: u32 = 3;

/// Beyond this many, one new list stands for them all.
const MAX_UNMET: usize = 20_000;

/// Between this many guards and twice as many are kept.
const KEPT_GUARDS: usize = 2048;

/// What the store must show for a key.
#[derive(Clone)]
pub(super) enum Condition {
    /// The object at this version or a later one, or its deletion after that.
    AtLeast(Str),
    /// Nothing, or an object at this version or a later one.
    NotBefore(Str),
    /// Anything but the object with this UID.
    Gone(Uid),
    /// Only the server can tell. Under a key without a name, this is about all names with the prefix.
    Unknown { name_prefix: Str },
}

struct Expectation {
    id: u64,
    /// The reads that begin at this moment or later wait for it.
    since: u64,
    condition: Condition,
    /// When to ask the server.
    due: Instant,
    checks: u32,
}

/// A key without a name stands for its namespace, and the empty key for everything.
#[derive(Default)]
pub(super) struct Expectations {
    /// No list in it is empty.
    unmet: BTreeMap<ObjectKey, Vec<Expectation>>,
    count: usize,
    /// Conditions that hold only because the store has no object. The watch may be so far behind that an old
    /// state is still to come, and the condition is then unmet again.
    guards: HashMap<ObjectKey, Condition>,
    older_guards: HashMap<ObjectKey, Condition>,
    moment: u64,
    /// Nothing is due before this.
    next_due: Option<Instant>,
    has_new_due: bool,
}

/// Names one expectation.
pub(super) struct Ticket {
    pub(super) key: ObjectKey,
    id: u64,
}

/// What to ask the server.
pub(super) enum Check {
    Survey(Vec<Ticket>),
    Relist(Vec<Ticket>),
}

enum Verdict {
    Met,
    /// It is met for now, and this condition is the guard.
    Guarded(Condition),
    Unmet,
}

/// Recording writes, and holding reads up.
impl Expectations {
    /// A number that grows with each expectation.
    pub(super) fn moment(&self) -> u64 {
        self.moment
    }

    /// Makes the reads that begin from now on wait for `condition`. The server is asked after `wait`.
    pub(super) fn expect(&mut self, key: &ObjectKey, condition: Condition, wait: Duration, store: &Store) {
        let verdict = match store.holding(key) {
            // The write may have mended the object.
            Holding::Undecodable => Verdict::Unmet,
            holding => judge(&condition, holding),
        };
        match verdict {
            Verdict::Met => {}
            Verdict::Guarded(guard) => self.guard(key, guard),
            Verdict::Unmet => self.insert(key, condition, self.moment + 1, wait),
        }
    }

    /// Whether a read that began at the moment `start` must wait.
    pub(super) fn hold_up(&self, query: Query<'_>, start: u64) -> bool {
        if self.unmet.is_empty() {
            return false;
        }
        let is_earlier = |expectation: &Expectation| expectation.since <= start;
        let under = |key: &ObjectKey| self.unmet.get(key).into_iter().flatten();
        let for_everything = under(&ObjectKey::default());
        match query {
            Query::All | Query::Index(_) => self.unmet.values().flatten().any(is_earlier),
            Query::Namespace(namespace) => {
                within(&self.unmet, Some(namespace)).flat_map(|(_, list)| list).chain(for_everything).any(is_earlier)
            }
            Query::Key(key) => {
                let broad = under(&ObjectKey::new(key.namespace(), "")).chain(for_everything);
                broad.filter(|it| key.name().starts_with(it.name_prefix())).chain(under(key)).any(is_earlier)
            }
        }
    }

    fn insert(&mut self, key: &ObjectKey, condition: Condition, since: u64, wait: Duration) {
        if self.count >= MAX_UNMET {
            self.unmet.clear();
            self.count = 0;
            return self.insert(&ObjectKey::default(), Condition::Unknown { name_prefix: Str::new() }, 0, GRACE);
        }
        self.moment += 1;
        self.count += 1;
        let due = Instant::now() + wait;
        let expectation = Expectation { id: self.moment, since, condition, due, checks: 0 };
        self.unmet.entry(key.clone()).or_default().push(expectation);
        self.note_due(due);
    }

    fn guard(&mut self, key: &ObjectKey, condition: Condition) {
        if self.guards.len() >= KEPT_GUARDS {
            self.older_guards = mem::take(&mut self.guards);
        }
        self.guards.insert(key.clone(), condition);
    }

    /// Keeps the expectations for `key` that `keep` is true for, and tells whether any was dropped.
    fn retain(&mut self, key: &ObjectKey, keep: impl FnMut(&mut Expectation) -> bool) -> bool {
        let Some(list) = self.unmet.get_mut(key) else { return false };
        let before = list.len();
        list.retain_mut(keep);
        let dropped = before - list.len();
        if list.is_empty() {
            self.unmet.remove(key);
        }
        self.count -= dropped;
        dropped > 0
    }
}

/// Following the store.
impl Expectations {
    /// Judges the expectations for `key` by what the store has, and tells whether any has come or gone.
    pub(super) fn review(&mut self, key: &ObjectKey, store: &Store) -> bool {
        let older_guard = take_guard(&mut self.older_guards, key);
        let guard = take_guard(&mut self.guards, key).or(older_guard);
        if guard.is_none() && !self.unmet.contains_key(key) {
            return false;
        }
        let holding = store.holding(key);
        let mut next_guard = None;
        let mut has_changed = false;
        if let Some(guard) = guard {
            match judge(&guard, holding) {
                Verdict::Met => {}
                Verdict::Guarded(guard) => next_guard = Some(guard),
                Verdict::Unmet => {
                    self.insert(key, guard, 0, GRACE);
                    has_changed = true;
                }
            }
        }
        has_changed |= self.retain(key, |expectation| match judge(&expectation.condition, holding) {
            Verdict::Met => false,
            Verdict::Guarded(guard) => {
                next_guard = Some(guard);
                false
            }
            Verdict::Unmet => true,
        });
        if let Some(guard) = next_guard {
            self.guard(key, guard);
        }
        has_changed
    }

    /// The object `key` has left the store at `version`. Tells whether that meets any expectation.
    pub(super) fn deleted_at(&mut self, key: &ObjectKey, version: &str) -> bool {
        self.retain(key, |expectation| !expectation.condition.is_reached_by(version))
    }

    /// The store shows the whole collection as it was at `version`.
    pub(super) fn listed_at(&mut self, version: &str) {
        self.unmet.retain(|_, list| {
            list.retain(|expectation| !expectation.condition.is_reached_by(version));
            !list.is_empty()
        });
        self.count = self.unmet.values().map(Vec::len).sum();
    }
}

/// Asking the server.
impl Expectations {
    pub(super) fn next_due(&self) -> Option<Instant> {
        self.next_due
    }

    /// Whether [`next_due`](Self::next_due) has become earlier since the last call.
    pub(super) fn take_new_due(&mut self) -> bool {
        mem::take(&mut self.has_new_due)
    }

    fn note_due(&mut self, due: Instant) {
        if self.next_due.is_none_or(|next| due < next) {
            self.next_due = Some(due);
            self.has_new_due = true;
        }
    }

    /// What to ask now. Each ticket must be handed back before the next call.
    pub(super) fn take_due(&mut self) -> Check {
        let now = Instant::now();
        let all = || self.unmet.iter().flat_map(|(key, list)| list.iter().map(move |expectation| (key, expectation)));
        let is_hopeless = |key: &ObjectKey, it: &Expectation| it.checks >= MAX_CHECKS || *key == ObjectKey::default();
        let needs_relist = all().any(|(key, it)| it.due <= now && is_hopeless(key, it));

        let mut tickets = Vec::new();
        let mut next_due: Option<Instant> = None;
        for (key, expectation) in all() {
            // A list shows every write that has ended. One whose answer was lost is given its time first.
            let has_ended = !matches!(expectation.condition, Condition::Unknown { .. });
            if expectation.due <= now || (needs_relist && has_ended) {
                tickets.push(Ticket { key: key.clone(), id: expectation.id });
            } else if next_due.is_none_or(|next| expectation.due < next) {
                next_due = Some(expectation.due);
            }
        }
        self.next_due = next_due;
        if needs_relist { Check::Relist(tickets) } else { Check::Survey(tickets) }
    }

    /// The store shows what the ticket was waiting for.
    pub(super) fn settle(&mut self, ticket: &Ticket) {
        self.retain(&ticket.key, |expectation| expectation.id != ticket.id);
    }

    /// Waits again, for `condition` if the server has told us one.
    pub(super) fn renew(&mut self, ticket: &Ticket, condition: Option<Condition>) {
        let Some(expectation) = self.find(ticket) else { return };
        if let Some(condition) = condition {
            expectation.condition = condition;
        }
        expectation.due = Instant::now() + GRACE * 2u32.pow(expectation.checks);
        expectation.checks += 1;
        let due = expectation.due;
        self.note_due(due);
    }

    /// Replaces the ticket for a namespace by the `conditions` for the objects in it.
    pub(super) fn split(&mut self, ticket: &Ticket, conditions: &[(ObjectKey, Condition)], store: &Store) {
        let Some(expectation) = self.find(ticket) else { return };
        let since = expectation.since;
        let name_prefix = Str::from(expectation.name_prefix());
        self.settle(ticket);
        for (key, condition) in conditions {
            if key.name().starts_with(name_prefix.as_str())
                && let Verdict::Unmet = judge(condition, store.holding(key))
            {
                self.insert(key, condition.clone(), since, GRACE);
            }
        }
    }

    fn find(&mut self, ticket: &Ticket) -> Option<&mut Expectation> {
        self.unmet.get_mut(&ticket.key)?.iter_mut().find(|expectation| expectation.id == ticket.id)
    }
}

impl Expectation {
    fn name_prefix(&self) -> &str {
        match &self.condition {
            Condition::Unknown { name_prefix } => name_prefix,
            _ => "",
        }
    }
}

impl Condition {
    /// Whether it holds in any state of `version`.
    fn is_reached_by(&self, version: &str) -> bool {
        match self {
            // An extension server's versions need not be numbers, and can then only be equal.
            Self::AtLeast(wanted) | Self::NotBefore(wanted) => {
                wanted == version || compare_resource_versions(version, wanted).is_ok_and(|order| order.is_gt())
            }
            Self::Gone(_) | Self::Unknown { .. } => false,
        }
    }
}

fn judge(condition: &Condition, holding: Holding<'_>) -> Verdict {
    match (condition, holding) {
        (Condition::Gone(uid), Holding::Object(entry)) if entry.uid != *uid => Verdict::Met,
        (_, Holding::Object(entry)) if condition.is_reached_by(&entry.version) => Verdict::Met,
        (Condition::NotBefore(_) | Condition::Gone(_), Holding::Nothing) => Verdict::Guarded(condition.clone()),
        // Its version is unknown, but no read hands it out.
        (Condition::AtLeast(version), Holding::Undecodable) => Verdict::Guarded(Condition::NotBefore(version.clone())),
        (Condition::NotBefore(_), Holding::Undecodable) => Verdict::Guarded(condition.clone()),
        _ => Verdict::Unmet,
    }
}

/// Most informers have no guards, and need not hash the key.
fn take_guard(guards: &mut HashMap<ObjectKey, Condition>, key: &ObjectKey) -> Option<Condition> {
    if guards.is_empty() { None } else { guards.remove(key) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: usize) -> ObjectKey {
        ObjectKey::new("shop", number.to_string())
    }

    #[tokio::test(start_paused = true)]
    async fn too_many_unmet_writes_become_one_new_list() {
        let mut expectations = Expectations::default();
        for number in 0..=MAX_UNMET {
            expectations.expect(&key(number), Condition::AtLeast("7".into()), GRACE, &Store::default());
        }
        assert_eq!(expectations.count, 1);
        assert!(expectations.hold_up(Query::Key(&key(0)), 1), "a read that was waiting goes on waiting");

        tokio::time::advance(GRACE).await;
        let Check::Relist(tickets) = expectations.take_due() else { panic!("no new list is due") };
        expectations.settle(&tickets[0]);
        assert!(!expectations.hold_up(Query::All, expectations.moment()));
    }

    #[test]
    fn only_the_latest_guards_are_kept() {
        let mut expectations = Expectations::default();
        for number in 0..KEPT_GUARDS * 5 {
            expectations.expect(&key(number), Condition::NotBefore("7".into()), GRACE, &Store::default());
        }
        assert_eq!(expectations.guards.len() + expectations.older_guards.len(), KEPT_GUARDS * 2);
        assert!(expectations.older_guards.contains_key(&key(KEPT_GUARDS * 3)));
    }

    #[test]
    fn versions_that_are_not_numbers_must_be_equal() {
        for (wanted, stored, is_reached) in
            [("9", "10", true), ("10", "9", false), ("9", "9", true), ("a", "a", true), ("a", "b", false)]
        {
            assert_eq!(Condition::AtLeast(wanted.into()).is_reached_by(stored), is_reached, "{wanted}, {stored}");
        }
    }
}
