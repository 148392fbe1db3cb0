//! [`AttachRequest`]: a connection to the main process of a container.

use std::fmt;
use std::future::IntoFuture;

use futures_core::future::BoxFuture;

use super::input::RemoteWriter;
use super::output::RemoteReader;
use super::remote::{Streams, Target, Terminal};
use super::session::Session;
use crate::Result;
use crate::api::endpoint::Endpoint;

/// A request to attach to a container, which has not been sent. Await it for an [`Attachment`].
#[derive(Debug)]
#[must_use = "await it"]
pub struct AttachRequest(Target);

impl AttachRequest {
    pub(super) fn new(endpoint: Endpoint, name: &str) -> Self {
        Self(Target::new(endpoint, name, None))
    }

    /// Names the container, which a pod with several needs.
    pub fn container(mut self, name: &str) -> Self {
        self.0.container = Some(name.to_owned());
        self
    }

    /// Connects to the standard input too. The container's spec must have `stdin: true`.
    pub fn stdin(mut self) -> Self {
        self.0.has_stdin = true;
        self
    }

    /// Connects to the terminal of a container whose spec has `tty: true`.
    pub fn tty(mut self) -> Self {
        self.0.has_tty = true;
        self
    }
}

impl IntoFuture for AttachRequest {
    type Output = Result<Attachment>;
    type IntoFuture = BoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            let Streams { stdin, stdout, stderr, terminal, session } = self.0.connect().await?;
            Ok(Attachment { stdin, stdout, stderr, terminal, session })
        })
    }
}

/// The streams of a container's main process. Dropping this and all the streams detaches.
pub struct Attachment {
    /// The standard input, if it was [asked for](AttachRequest::stdin).
    pub stdin: Option<RemoteWriter>,
    /// The standard output.
    pub stdout: Option<RemoteReader>,
    /// The standard error, unless there is a terminal.
    pub stderr: Option<RemoteReader>,
    /// The terminal, if it was [asked for](AttachRequest::tty).
    pub terminal: Option<Terminal>,
    session: Session,
}

impl Attachment {
    /// Closes the standard input unless it was taken, and waits until the server ends the session.
    ///
    /// Kubernetes sends no exit code here. The pod's status has it.
    pub async fn wait(&mut self) -> Result<()> {
        self.stdin = None;
        self.session.wait().await.map(drop)
    }
}

impl fmt::Debug for Attachment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attachment").finish_non_exhaustive()
    }
}
