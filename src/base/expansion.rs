//! Keeping the memory that a document decodes to in proportion to its size.
//!
//! `{}` is two bytes, and the container that it stands for is several hundred.

use crate::base::error::Subject;
use crate::base::limits::exceeded;
use crate::{Error, Limits, Result};

/// What the items, entries and optional structs of one document take, and what they may.
#[derive(Debug)]
pub(crate) struct Expansion {
    spent: usize,
    /// As last worked out. The input is looked at again only once this is used up.
    allowed: usize,
    ratio: usize,
    allowance: usize,
    /// Where in its source the document starts.
    origin: usize,
    /// The most input that counts.
    length: usize,
}

impl Expansion {
    pub(crate) fn new(limits: &Limits) -> Self {
        let ratio = limits.max_expansion;
        let allowance = limits.expansion_allowance_bytes;
        Self { spent: 0, allowed: allowance, ratio, allowance, origin: 0, length: usize::MAX }
    }

    /// Counts the input from `position` on.
    pub(crate) fn start_at(&mut self, position: usize) {
        self.origin = position;
    }

    /// Counts no more input than `length`, since what YAML aliases expand to earns no memory.
    pub(crate) fn end_after(&mut self, length: usize) {
        self.length = length;
    }

    /// Counts `length` bytes of input, whether or not they have been read.
    pub(crate) fn earn(&mut self, length: usize) {
        self.allowed = self.allowed.max(self.ratio.saturating_mul(length).saturating_add(self.allowance));
    }

    /// Accounts for `bytes` of memory, with the source at `position`.
    #[inline(always)]
    pub(crate) fn charge(&mut self, bytes: usize, position: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.allowed { self.settle(position) } else { Ok(()) }
    }

    #[cold]
    fn settle(&mut self, position: usize) -> Result<()> {
        self.earn(position.saturating_sub(self.origin).min(self.length));
        if self.spent <= self.allowed {
            return Ok(());
        }
        Err(too_expansive(self.ratio))
    }
}

pub(crate) fn too_expansive(ratio: usize) -> Error {
    exceeded("the document takes too much memory for its size", "max_expansion", ratio).about(Subject::Size)
}
