//! Tests of the built `apim`, as a shell would run it.

mod convert;
mod files;
mod problems;
mod resolve;
mod selector;
#[cfg(target_os = "linux")]
mod streams;
mod support;
