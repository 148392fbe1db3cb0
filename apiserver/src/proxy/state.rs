//! [`State`]: the objects of one resource, and their latest changes.

use std::collections::VecDeque;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;
use tokio::time::Instant;

use super::item::{Item, Kind};

const MAX_CHANGES: usize = 4096;
const MAX_HISTORY_BYTES: usize = 32 << 20;

/// By key. A clone is a cheap snapshot.
pub(super) type Objects = RedBlackTreeMapSync<String, Arc<Item>>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Filling,
    /// It follows the cluster.
    Live,
    /// It is full, but has lost the cluster at that time.
    Cut(Instant),
    /// The resource cannot be cached at present.
    Unfit,
}

#[derive(Clone)]
pub(super) struct Change {
    pub(super) before: Option<Arc<Item>>,
    /// The object of the cluster's event. It has the change's revision, also after a deletion.
    pub(super) item: Arc<Item>,
    pub(super) is_deletion: bool,
}

impl Change {
    fn bytes(&self) -> usize {
        self.item.json.len() + self.before.as_ref().map_or(0, |before| before.json.len())
    }
}

/// The invariant: `objects` is the cluster's state at `revision`, and `history` has every change after `oldest`, in
/// order. Only the follower writes it.
#[derive(Default)]
pub(super) struct State {
    pub(super) phase: Phase,
    pub(super) kind: Arc<Kind>,
    pub(super) objects: Objects,
    pub(super) bytes: usize,
    pub(super) revision: u64,
    pub(super) oldest: u64,
    /// Counts the times that the content was replaced. A watch cannot go on across that.
    pub(super) generation: u64,
    /// Counts the cluster's bookmarks.
    pub(super) bookmarks: u64,
    history: VecDeque<Change>,
    history_bytes: usize,
}

impl State {
    pub(super) fn clear(&mut self, phase: Phase) {
        *self = Self { phase, generation: self.generation + 1, ..Self::default() };
    }

    /// It is [`Phase::Filling`] until the watch is open.
    pub(super) fn fill(&mut self, kind: Arc<Kind>, objects: Objects, revision: u64) {
        self.clear(Phase::Filling);
        self.kind = kind;
        self.bytes = objects.values().map(|item| item.json.len()).sum();
        self.objects = objects;
        self.revision = revision;
        self.oldest = revision;
    }

    pub(super) fn apply(&mut self, item: Arc<Item>, is_deletion: bool) {
        let key = item.key();
        let before = self.objects.get(&key).cloned();
        self.bytes -= before.as_ref().map_or(0, |before| before.json.len());
        if is_deletion {
            self.objects.remove_mut(&key);
        } else {
            self.bytes += item.json.len();
            self.objects.insert_mut(key, item.clone());
        }
        self.revision = item.revision;

        let change = Change { before, item, is_deletion };
        self.history_bytes += change.bytes();
        self.history.push_back(change);
        while (self.history.len() > MAX_CHANGES || self.history_bytes > MAX_HISTORY_BYTES)
            && let Some(dropped) = self.history.pop_front()
        {
            self.history_bytes -= dropped.bytes();
            self.oldest = dropped.item.revision;
        }
    }

    /// `revision` must not precede `oldest`.
    pub(super) fn change_after(&self, revision: u64) -> Option<&Change> {
        self.history.get(self.history.partition_point(|change| change.item.revision <= revision))
    }
}
