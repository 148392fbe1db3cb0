//! The signals that ask a process to stop.

use std::io;

use super::config_error;
use crate::Error;

/// Catches SIGTERM and Ctrl-C from now on. The future ends at the first of them.
///
/// They no longer end the process, even after the future is dropped.
pub fn shutdown_signal() -> Result<impl Future<Output = ()>, Error> {
    catch().map_err(|error| config_error("cannot catch signals").with_source(error))
}

#[cfg(unix)]
fn catch() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn catch() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
