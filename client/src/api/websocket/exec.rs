//! [`ExecRequest`]: a command to run in a container.

use std::{fmt, io};

use futures_util::future::try_join3;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::command_line::CommandLine;
use super::input::RemoteWriter;
use super::output::RemoteReader;
use super::remote::{Streams, Target, Terminal};
use super::session::Session;
use crate::api::endpoint::Endpoint;
use crate::{Error, ErrorKind, Result};

const DEFAULT_MAX_OUTPUT_BYTES: usize = 64 << 20;

/// A command for a container, which has not been started. Collect its [`output`](Self::output), or
/// [`spawn`](Self::spawn) it. The client's timeout bounds only the start.
///
/// ```no_run
/// # async fn run(client: apimachinery_client::Client) -> apimachinery_client::Result<()> {
/// let pods = client.api::<apimachinery_api::core::v1::Pod>();
/// let output = pods.exec("web", ["ls", "/"]).container("app").output().await?;
/// println!("{}: {}", output.code, String::from_utf8_lossy(&output.stdout));
/// # Ok(()) }
/// ```
#[derive(Debug)]
#[must_use = "call `output` or `spawn`"]
pub struct ExecRequest {
    target: Target,
    max_output_bytes: usize,
}

impl ExecRequest {
    pub(super) fn new(endpoint: Endpoint, name: &str, words: Vec<String>) -> Self {
        let target = Target::new(endpoint, name, Some(CommandLine(words)));
        Self { target, max_output_bytes: DEFAULT_MAX_OUTPUT_BYTES }
    }

    /// Names the container, which a pod with several needs.
    pub fn container(mut self, name: &str) -> Self {
        self.target.container = Some(name.to_owned());
        self
    }

    /// Gives the spawned process a standard input. Without this, its input is empty.
    pub fn stdin(mut self) -> Self {
        self.target.has_stdin = true;
        self
    }

    /// Runs the command in a terminal. All that it prints then comes on the standard output.
    pub fn tty(mut self) -> Self {
        self.target.has_tty = true;
        self
    }

    /// Sets how much [`output`](Self::output) collects of each stream before it fails. The default is 64 MiB.
    pub fn max_output_bytes(mut self, count: usize) -> Self {
        self.max_output_bytes = count;
        self
    }

    /// Starts the command, and returns its streams.
    pub async fn spawn(self) -> Result<Process> {
        let Streams { stdin, stdout, stderr, terminal, session } = self.target.connect().await?;
        Ok(Process { stdin, stdout, stderr, terminal, session })
    }

    /// Runs the command to its end. An exit code other than 0 is a result, and no error.
    pub async fn output(self) -> Result<ExecOutput> {
        self.output_with_input(&[]).await
    }

    /// [`output`](Self::output), with `input` as the standard input. The command need not read all of it.
    pub async fn output_with_input(mut self, input: &[u8]) -> Result<ExecOutput> {
        self.target.has_stdin = !input.is_empty();
        let Streams { stdin, stdout, stderr, mut session, .. } = self.target.connect().await?;
        let streams = try_join3(self.feed(stdin, input), self.collect(stdout), self.collect(stderr));
        let ((), stdout, stderr) = streams.await?;
        Ok(ExecOutput { code: session.wait().await?, stdout, stderr })
    }

    async fn feed(&self, stdin: Option<RemoteWriter>, input: &[u8]) -> Result<()> {
        let Some(mut stdin) = stdin else { return Ok(()) };
        let written = async {
            stdin.write_all(input).await?;
            stdin.shutdown().await
        };
        match written.await {
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                Err(self.target.blame(Error::new(ErrorKind::Response, error.to_string())))
            }
            // Any other error means that the session has ended, and its outcome says how.
            _ => Ok(()),
        }
    }

    async fn collect(&self, reader: Option<RemoteReader>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(reader) = reader {
            // Both outputs are read from the start, so an error can only be the session's, which `wait` reports.
            _ = reader.take((self.max_output_bytes as u64).saturating_add(1)).read_to_end(&mut bytes).await;
        }
        if bytes.len() > self.max_output_bytes {
            let message = format!(
                "the output is larger than {} bytes; use `spawn`, or raise `max_output_bytes`",
                self.max_output_bytes
            );
            return Err(self.target.blame(Error::new(ErrorKind::Response, message)));
        }
        Ok(bytes)
    }
}

/// What a command has printed, and how it has ended.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "the command may have failed"]
pub struct ExecOutput {
    /// The exit code.
    pub code: i32,
    /// The standard output.
    pub stdout: Vec<u8>,
    /// The standard error.
    pub stderr: Vec<u8>,
}

impl ExecOutput {
    /// Whether the exit code is 0.
    pub fn is_success(&self) -> bool {
        self.code == 0
    }
}

/// It shows only the sizes, since a command may print a secret.
impl fmt::Debug for ExecOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExecOutput")
            .field("code", &self.code)
            .field("stdout", &format_args!("{} bytes", self.stdout.len()))
            .field("stderr", &format_args!("{} bytes", self.stderr.len()))
            .finish()
    }
}

/// A command that runs in a container. Take its streams out to use them in other tasks.
///
/// The connection closes when this and all its streams are dropped. Kubernetes need not end the command then.
pub struct Process {
    /// The standard input, if it was [asked for](ExecRequest::stdin).
    pub stdin: Option<RemoteWriter>,
    /// The standard output.
    pub stdout: Option<RemoteReader>,
    /// The standard error, unless there is a terminal.
    pub stderr: Option<RemoteReader>,
    /// The terminal, if it was [asked for](ExecRequest::tty).
    pub terminal: Option<Terminal>,
    session: Session,
}

impl Process {
    /// Closes the standard input unless it was taken, and waits for the exit code.
    ///
    /// It is an error if the command cannot start, or if the connection ends without an exit code.
    pub async fn wait(&mut self) -> Result<i32> {
        self.stdin = None;
        self.session.wait().await
    }
}

impl fmt::Debug for Process {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Process").finish_non_exhaustive()
    }
}
