//! The derive macros of `apimachinery`. Use them through that crate.
