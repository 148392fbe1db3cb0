//! What proves who we are, and how it is renewed.

mod certificates;
#[cfg(unix)]
mod exec;
mod headers;
