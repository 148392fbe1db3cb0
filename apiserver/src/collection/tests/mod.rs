//! Tests of a collection on the memory storage, with a paused clock.
