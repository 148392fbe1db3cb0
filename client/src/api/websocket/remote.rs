//! What exec and attach have in common: the standard streams of a process in a container.

use std::{fmt, io};

use apimachinery::ObjectKey;
use apimachinery::codec::Format;
use apimachinery::meta::Status;
use apimachinery::rest::Query;
use bytes::Bytes;
use tokio::io::AsyncWriteExt;

use super::channels::{self, V4, V5};
use super::command_line::CommandLine;
use super::handshake;
use super::input::{End, RemoteWriter};
use super::node_check::check_node;
use super::output::{self, Outlet, RemoteReader};
use super::session::{Incoming, Protocol, Session, cut, malformed};
use crate::api::endpoint::{Endpoint, plain_decoder};
use crate::{Error, ErrorKind, Result};

const STDIN: u8 = 0;
const STDOUT: u8 = 1;
const STDERR: u8 = 2;
const STATUS: u8 = 3;
const RESIZE: u8 = 4;

/// The process to connect to, and the streams that are wanted.
#[derive(Clone)]
pub(super) struct Target {
    endpoint: Endpoint,
    pod: ObjectKey,
    /// `None` for the container's main process.
    command: Option<CommandLine>,
    pub(super) container: Option<String>,
    pub(super) has_stdin: bool,
    pub(super) has_tty: bool,
}

pub(super) struct Streams {
    pub(super) stdin: Option<RemoteWriter>,
    pub(super) stdout: Option<RemoteReader>,
    pub(super) stderr: Option<RemoteReader>,
    pub(super) terminal: Option<Terminal>,
    pub(super) session: Session,
}

impl Target {
    pub(super) fn new(endpoint: Endpoint, name: &str, command: Option<CommandLine>) -> Self {
        Self { pod: endpoint.key(name), endpoint, command, container: None, has_stdin: false, has_tty: false }
    }

    pub(super) async fn connect(&self) -> Result<Streams> {
        let subresource = if self.command.is_some() { "exec" } else { "attach" };
        // kube-apiserver translates v5, and reports a success if it loses the node meanwhile. It passes v4 through,
        // and we then see the loss. So v5 is offered only where its end of input is needed.
        let protocols: &[&str] = if self.has_stdin { &[V5, V4] } else { &[V4] };
        let opened = async { handshake::open(&self.endpoint, &self.pod, subresource, &self.query()?, protocols).await };
        let (socket, protocol) = opened.await.map_err(|error| self.blame(error))?;

        let (session, driver) = Session::new();
        let (stdout_outlet, stdout) = output::pipe(&session);
        let (stderr_outlet, stderr) = output::pipe(&session);
        let receiver = Receiver { target: self.clone(), protocol, stdout: stdout_outlet, stderr: stderr_outlet };
        driver.spawn(socket, receiver);

        let end = if protocol == V5 { End::Message(channels::close(STDIN)) } else { End::Unsupported };
        let terminal = || Terminal(RemoteWriter::new(&session, channels::frame::<RESIZE>, End::Unneeded));
        Ok(Streams {
            stdin: self.has_stdin.then(|| RemoteWriter::new(&session, channels::frame::<STDIN>, end)),
            stdout: Some(stdout),
            stderr: (!self.has_tty).then_some(stderr),
            terminal: self.has_tty.then(terminal),
            session,
        })
    }

    fn query(&self) -> Result<Query> {
        let mut query = Query::default();
        if let Some(CommandLine(words)) = &self.command {
            if words.first().is_none_or(String::is_empty) {
                return Err(Error::new(ErrorKind::Request, "the command is empty"));
            }
            for word in words {
                query.append("command", word);
            }
        }
        if let Some(container) = &self.container {
            query.append("container", container);
        }
        if self.has_stdin {
            query.append("stdin", "true");
        }
        query.append("stdout", "true");
        // A terminal has only one output.
        query.append(if self.has_tty { "tty" } else { "stderr" }, "true");
        Ok(query)
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        match &self.command {
            Some(command) => {
                let names = [self.pod.name(), self.pod.namespace(), self.container.as_deref().unwrap_or_default()];
                self.endpoint.blame(command.hide_in(error, &names), "run a command in", &self.pod)
            }
            None => self.endpoint.blame(error, "attach to", &self.pod),
        }
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target").field("pod", &self.pod).field("container", &self.container).finish_non_exhaustive()
    }
}

struct Receiver {
    target: Target,
    protocol: &'static str,
    stdout: Outlet,
    stderr: Outlet,
}

impl Receiver {
    async fn until_end(&mut self, incoming: &mut Incoming) -> Result<i32> {
        let code = self.until_status(incoming).await?;
        if code == 0 && self.protocol == V5 {
            let Target { endpoint, pod, container, .. } = &self.target;
            check_node(endpoint, pod, container.as_deref()).await?;
        }
        Ok(code)
    }

    async fn until_status(&mut self, incoming: &mut Incoming) -> Result<i32> {
        loop {
            let message = incoming.next().await?.ok_or_else(cut)?;
            match message.split_first() {
                Some((&STDOUT, data)) => self.stdout.deliver_unless_ignored(data).await,
                Some((&STDERR, data)) => self.stderr.deliver_unless_ignored(data).await,
                Some((&STATUS, status)) if !status.is_empty() => return exit_code(status),
                // The server greets with an empty message.
                _ => {}
            }
        }
    }
}

impl Protocol for Receiver {
    fn keepalive(&self) -> Bytes {
        Bytes::new()
    }

    async fn receive(&mut self, incoming: &mut Incoming) -> Result<i32> {
        self.until_end(incoming).await.map_err(|error| self.target.blame(error))
    }
}

fn exit_code(json: &[u8]) -> Result<i32> {
    let unreadable = || malformed("an exit status that cannot be read");
    let status = plain_decoder().format(Format::Json).decode_as::<Status>(json).map_err(|_| unreadable())?;
    let status = status.into_object();
    match (status.status.as_str(), status.reason.as_str()) {
        ("Success", _) => Ok(0),
        ("Failure", "NonZeroExitCode") => {
            let cause = status.causes().iter().find(|cause| cause.reason.as_str() == "ExitCode");
            let code = cause.and_then(|cause| cause.message.parse::<i64>().ok());
            // The codes of Windows are unsigned, and wrap as they do in `std::process::ExitStatus`.
            code.map(|code| code as i32).filter(|code| *code != 0).ok_or_else(unreadable)
        }
        ("Failure", _) => Err(Error::refused(status)),
        _ => Err(unreadable()),
    }
}

/// The terminal of a process in a container.
#[derive(Debug)]
pub struct Terminal(RemoteWriter);

impl Terminal {
    /// Sets the terminal's size, in characters.
    pub async fn resize(&mut self, columns: u16, rows: u16) -> io::Result<()> {
        self.0.write_all(format!("{{\"Width\":{columns},\"Height\":{rows}}}\n").as_bytes()).await?;
        self.0.flush().await
    }
}
