//! Tests of the built `apim`, as a shell would run it.

mod apply;
mod as_written;
mod commands;
mod convert;
mod dumps;
mod etcd;
mod files;
mod help;
mod hints;
mod limits;
mod messages;
mod mistaken_files;
mod patch;
mod places;
mod required;
mod resolve;
mod selector;
#[cfg(target_os = "linux")]
mod streams;
mod support;
mod validate;
