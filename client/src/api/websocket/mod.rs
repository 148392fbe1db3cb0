//! Exec, attach and port-forward, over WebSocket.
//!
//! `handshake` opens the socket, and the task of `session` drives it. `channels` and `spdy` are the two ways in which
//! Kubernetes carries several streams on one socket.

mod attach;
mod channels;
mod command_line;
mod exec;
mod handshake;
mod input;
mod node_check;
mod output;
mod port_forward;
mod remote;
mod session;
mod spdy;

use apimachinery::{Namespaced, Object, Reflect};

pub use self::attach::{AttachRequest, Attachment};
pub use self::exec::{ExecOutput, ExecRequest, Process};
pub use self::input::RemoteWriter;
pub use self::output::RemoteReader;
pub use self::port_forward::PortStream;
pub use self::remote::Terminal;
use super::Api;
use crate::Result;

/// Streams to a pod. These need the feature `websocket`.
impl<T: Object + Reflect> Api<T, Namespaced> {
    /// Runs `command` in the pod `name`. It is a program and its arguments, which no shell interprets.
    pub fn exec(&self, name: &str, command: impl IntoIterator<Item: AsRef<str>>) -> ExecRequest {
        let words = command.into_iter().map(|word| word.as_ref().to_owned()).collect();
        ExecRequest::new(self.endpoint.clone(), name, words)
    }

    /// Connects to the main process of a container in the pod `name`.
    pub fn attach(&self, name: &str) -> AttachRequest {
        AttachRequest::new(self.endpoint.clone(), name)
    }

    /// Opens one TCP connection to `port` in the pod `name`.
    ///
    /// Kubernetes does not confirm that the port has accepted. If nothing listens there, the first read fails.
    pub async fn port_forward(&self, name: &str, port: u16) -> Result<PortStream> {
        port_forward::open(&self.endpoint, name, port).await
    }
}
