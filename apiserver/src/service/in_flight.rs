//! [`InFlight`]: how many requests may be worked on at once.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Reads and writes are counted apart, so that neither can crowd the other out.
pub(crate) struct InFlight {
    pub(super) reads: Seats,
    pub(super) writes: Seats,
}

pub(super) struct Seats {
    /// Zero for any number.
    limit: usize,
    taken: AtomicUsize,
}

/// Dropping it frees the seat.
pub(super) struct Seat<'a>(&'a Seats);

impl InFlight {
    pub(crate) fn new(reads: usize, writes: usize) -> Self {
        let seats = |limit| Seats { limit, taken: AtomicUsize::new(0) };
        Self { reads: seats(reads), writes: seats(writes) }
    }
}

impl Seats {
    /// `None` if all are taken. Someone who `is_exempt` always gets one, so that an administrator can still act.
    pub(super) fn take(&self, is_exempt: bool) -> Option<Seat<'_>> {
        let taken = self.taken.fetch_add(1, Ordering::Relaxed);
        let seat = Seat(self);
        (is_exempt || self.limit == 0 || taken < self.limit).then_some(seat)
    }

    pub(super) fn taken(&self) -> usize {
        self.taken.load(Ordering::Relaxed)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.taken.fetch_sub(1, Ordering::Relaxed);
    }
}
