//! Collecting the errors that do not stop decoding.

use crate::base::limits::exceeded;
use crate::{Error, ErrorKind, Limits, Segment};

/// Which findings a decoder is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Nothing,
    /// Everything but unknown fields.
    Losses,
    /// Losses, and the unknown fields that their struct has no place for.
    Dropped,
    All,
}

/// Each finding has its own copy of its path, so a long key above many would take their product.
const MOST_PATH_BYTES: usize = 32 << 20;

/// The findings of one document.
///
/// Their paths grow as decoding returns outward: take a [`mark`](Self::mark) before a member or
/// an item, and name it afterwards for whatever was found since.
#[derive(Debug)]
pub(crate) struct Findings {
    list: Vec<Error>,
    wanted: Wanted,
    limit: usize,
    overflowed: bool,
    path_bytes: usize,
}

impl Findings {
    pub(crate) fn new(wanted: Wanted, limits: &Limits) -> Self {
        Self { list: Vec::new(), wanted, limit: limits.max_findings, overflowed: false, path_bytes: 0 }
    }

    /// Records a finding. `make` runs only if it will be listed.
    #[cold]
    pub(crate) fn report(&mut self, make: impl FnOnce() -> Error) {
        if self.wanted == Wanted::Nothing {
            return;
        }
        if self.list.len() < self.limit && self.path_bytes <= MOST_PATH_BYTES {
            self.list.push(make());
        } else {
            self.overflowed = true;
        }
    }

    /// Like [`report`](Self::report), for an unknown field that may be kept.
    pub(crate) fn report_unknown(&mut self, is_kept: bool, make: impl FnOnce() -> Error) {
        if self.wanted == Wanted::All || (self.wanted == Wanted::Dropped && !is_kept) {
            self.report(make);
        }
    }

    pub(crate) fn wants_all(&self) -> bool {
        self.wanted == Wanted::All
    }

    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.list.len()
    }

    /// Places what was found since `mark` within the member `name`.
    #[inline]
    pub(crate) fn in_member(&mut self, mark: usize, name: &str) {
        if self.list.len() > mark {
            self.prepend(mark, Segment::member(name));
        }
    }

    /// Places what was found since `mark` within the item `index`.
    #[inline]
    pub(crate) fn in_item(&mut self, mark: usize, index: usize) {
        if self.list.len() > mark {
            self.prepend(mark, Segment::Index(index));
        }
    }

    #[cold]
    fn prepend(&mut self, mark: usize, segment: Segment) {
        let name = match &segment {
            Segment::Field(name) | Segment::Key(name) => name.len(),
            Segment::Index(_) => 0,
        };
        let added = (self.list.len() - mark).saturating_mul(size_of::<Segment>() + name);
        self.path_bytes = self.path_bytes.saturating_add(added);
        if self.path_bytes > MOST_PATH_BYTES && self.list.len() > mark + 1 {
            self.list.truncate(mark + 1);
            self.overflowed = true;
        }
        for finding in self.since(mark) {
            finding.prepend(segment.clone());
        }
    }

    pub(crate) fn since(&mut self, mark: usize) -> &mut [Error] {
        &mut self.list[mark..]
    }

    /// Forgets what was found since `mark`, before that part is read again.
    pub(crate) fn rewind(&mut self, mark: usize) {
        self.overflowed &= mark >= self.limit;
        self.list.truncate(mark);
        if mark == 0 {
            self.path_bytes = 0;
        }
    }

    pub(crate) fn into_vec(mut self) -> Vec<Error> {
        if self.overflowed {
            let what = "there are further findings";
            if self.list.len() < self.limit {
                self.list.push(Error::new(ErrorKind::Limit, format!("{what}, whose paths are too long to list")));
            } else {
                self.list.push(exceeded(what, "max_findings", self.limit));
            }
        }
        self.list
    }
}
