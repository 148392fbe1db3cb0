//! [`Pieces`]: sorting the entries of maps that have been written already.
//!
//! Moving the bytes as each map closes would move them once for every level above them. Instead the
//! output is cut into pieces, sorting only relinks those, and one pass at the end puts them in order.

use std::cmp::Ordering;

/// A stretch of the output. It ends where the piece with the next index starts.
#[derive(Clone, Copy)]
struct Piece {
    start: usize,
    /// The index of the piece that follows it in the sorted output.
    next: usize,
}

/// An entry of a map that is still open, as a run of pieces.
struct Entry<K> {
    key: K,
    first: usize,
    /// Set only when the map is sorted.
    last: usize,
}

/// Where a list or a map was opened.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// The piece that ends with its opening byte.
    piece: usize,
    /// How many entries the maps around it had.
    entries: usize,
}

/// What sorting a map found.
pub(super) struct Sorted {
    /// How many entries stay. Of those with equal keys, only the last does.
    pub(super) count: usize,
    /// Where the entry that now comes last ends.
    pub(super) end: usize,
}

pub(super) struct Pieces<K> {
    pieces: Vec<Piece>,
    /// The entries of all open maps, the innermost last.
    entries: Vec<Entry<K>>,
    /// Up to this piece, links may have changed.
    relinked: usize,
}

impl<K> Pieces<K> {
    /// For output that starts at `start`.
    pub(super) fn new(start: usize) -> Self {
        let mut pieces = Vec::with_capacity(64);
        pieces.push(Piece { start, next: 1 });
        Self { pieces, entries: Vec::with_capacity(16), relinked: 0 }
    }

    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark { piece: self.pieces.len() - 1, entries: self.entries.len() }
    }

    /// Starts a piece at `start`, and returns its index.
    #[inline(always)]
    pub(super) fn cut(&mut self, start: usize) -> usize {
        let index = self.pieces.len();
        self.pieces.push(Piece { start, next: index + 1 });
        index
    }

    /// Starts an entry of the innermost map at `start`.
    #[inline(always)]
    pub(super) fn entry(&mut self, start: usize, key: K) {
        let first = self.cut(start);
        self.entries.push(Entry { key, first, last: first });
    }

    /// Closes the map that was opened at `mark` and ends at `end`. `repeated` is given each key
    /// that a later one displaces.
    #[inline]
    pub(super) fn sort(
        &mut self,
        mark: Mark,
        end: usize,
        compare: impl Fn(&K, &K) -> Ordering,
        mut repeated: impl FnMut(&K),
    ) -> Sorted {
        let mut sorted = Sorted { count: self.entries.len() - mark.entries, end };
        if !self.entries[mark.entries..].is_sorted_by(|left, right| compare(&left.key, &right.key).is_lt()) {
            let after = self.cut(end);
            let entries = &mut self.entries[mark.entries..];
            // Each entry ends just before the one that was written after it.
            let mut following = after;
            for entry in entries.iter_mut().rev() {
                entry.last = following - 1;
                following = entry.first;
            }
            entries.sort_unstable_by(|left, right| compare(&left.key, &right.key).then(left.first.cmp(&right.first)));
            let mut previous = mark.piece;
            for (index, entry) in entries.iter().enumerate() {
                if entries.get(index + 1).is_some_and(|next| compare(&entry.key, &next.key).is_eq()) {
                    repeated(&entry.key);
                    sorted.count -= 1;
                } else {
                    self.pieces[previous].next = entry.first;
                    previous = entry.last;
                }
            }
            self.pieces[previous].next = after;
            sorted.end = self.pieces[previous + 1].start;
            self.relinked = after;
        }
        self.entries.truncate(mark.entries);
        sorted
    }

    /// Moves the end of the output, from `start` to `end`, to just after `mark`.
    pub(super) fn move_to(&mut self, mark: Mark, start: usize, end: usize) {
        // The empty piece takes over whatever link led past the end.
        let gap = self.cut(start);
        let moved = self.cut(start);
        let after = self.cut(end);
        self.pieces[gap].next = after;
        self.pieces[moved].next = self.pieces[mark.piece].next;
        self.pieces[mark.piece].next = moved;
        self.relinked = after;
    }

    /// Forgets the cuts since `mark` that no link needs, which keeps the list of pieces short.
    #[inline(always)]
    pub(super) fn release(&mut self, mark: Mark) {
        self.pieces.truncate(mark.piece.max(self.relinked) + 1);
    }

    /// Puts `out` in order.
    pub(super) fn finish(mut self, out: &mut Vec<u8>) {
        if self.relinked == 0 {
            return;
        }
        let end = self.cut(out.len());
        let base = self.pieces[0].start;
        let written = out[base..].to_vec();
        out.truncate(base);
        let mut index = 0;
        while index != end {
            let Piece { start, next } = self.pieces[index];
            let rest = &written[start - base..];
            let length = self.pieces[index + 1].start - start;
            match rest.first_chunk::<32>() {
                // Most pieces are short. Copying a fixed size and cutting off the excess saves a call to `memcpy`.
                Some(chunk) if length <= chunk.len() && chunk.len() <= out.capacity() - out.len() => {
                    out.extend_from_slice(chunk);
                    out.truncate(out.len() - (chunk.len() - length));
                }
                _ => out.extend_from_slice(&rest[..length]),
            }
            index = next;
        }
    }
}
