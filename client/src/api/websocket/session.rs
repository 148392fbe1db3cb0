//! [`Session`]: the task that drives one socket, and what its handles share.
//!
//! Sending and receiving never wait for each other. A failed send does not end the session, because the server's
//! last words may still be there to read. The task ends with the outcome, or soon after the last handle is dropped.

use std::future::pending;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::{Either, select};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::{Notify, mpsc, oneshot, watch};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error as SocketError, Message};

use super::handshake::Socket;
use crate::{Error, ErrorKind, Result};

/// Load balancers close a connection after as little as 30 seconds of silence.
const PING_INTERVAL: Duration = Duration::from_secs(10);

/// After this many pings without an answer, the server is taken to be gone.
const MAX_UNANSWERED_PINGS: u32 = 6;

/// How long the last writes may take to leave once all handles are dropped.
const LINGER: Duration = Duration::from_secs(5);

/// A message, and whom to tell when it has been written.
type Queued = (Bytes, oneshot::Sender<()>);

/// A handle on a session.
#[derive(Clone)]
pub(super) struct Session {
    /// Each writer queues one message at a time, and its end, which bounds this.
    queue: mpsc::UnboundedSender<Queued>,
    /// The exit code, which is 0 where there is no command.
    outcome: watch::Receiver<Option<Result<i32>>>,
    pub(super) activity: Arc<Activity>,
}

/// What the two directions and the handles know of each other.
#[derive(Default)]
pub(super) struct Activity {
    /// Whether the user has begun to read an output or to wait for the end.
    is_awaited: AtomicBool,
    /// How many of the user's messages we have begun to write, and how many are written.
    started: AtomicU64,
    written: AtomicU64,
    ping_is_due: Notify,
}

impl Activity {
    pub(super) fn note_waiting(&self) {
        self.is_awaited.store(true, Relaxed);
    }

    /// Whether the user may be stuck if we stop reading from the socket.
    pub(super) fn is_user_waiting(&self) -> bool {
        self.is_awaited.load(Relaxed) || self.started.load(Relaxed) != self.written.load(Relaxed)
    }
}

/// The task's side of a session that has not started.
pub(super) struct Driver {
    queue: mpsc::UnboundedReceiver<Queued>,
    outcome: watch::Sender<Option<Result<i32>>>,
    activity: Arc<Activity>,
}

impl Session {
    pub(super) fn new() -> (Self, Driver) {
        let (queue, queued) = mpsc::unbounded_channel();
        let (outcome_sender, outcome) = watch::channel(None);
        let activity = Arc::<Activity>::default();
        let driver = Driver { queue: queued, outcome: outcome_sender, activity: activity.clone() };
        (Self { queue, outcome, activity }, driver)
    }

    /// Queues `message`. The receipt fails if the message cannot be written.
    pub(super) fn send(&self, message: Bytes) -> oneshot::Receiver<()> {
        let (confirm, receipt) = oneshot::channel();
        _ = self.queue.send((message, confirm));
        receipt
    }

    pub(super) async fn wait(&mut self) -> Result<i32> {
        self.activity.note_waiting();
        _ = self.outcome.wait_for(Option::is_some).await;
        self.outcome().unwrap_or_else(|| Err(stopped()))
    }

    /// How the session has ended, if it has.
    pub(super) fn outcome(&self) -> Option<Result<i32>> {
        self.outcome.borrow().clone()
    }
}

/// The error for a session whose task is gone and has left no outcome.
pub(super) fn stopped() -> Error {
    Error::new(ErrorKind::Interrupted, "the runtime has shut down")
}

/// `error`, for `AsyncRead` and `AsyncWrite`.
pub(super) fn io_error(error: Error) -> io::Error {
    let kind = match (error.kind(), error.status()) {
        (ErrorKind::Timeout, _) => io::ErrorKind::TimedOut,
        // `io::ErrorKind::Interrupted` would ask the caller to try again.
        (ErrorKind::Interrupted, _) => io::ErrorKind::ConnectionAborted,
        (_, Some(status)) if status.message.contains("connection refused") => io::ErrorKind::ConnectionRefused,
        _ => io::ErrorKind::Other,
    };
    io::Error::new(kind, error)
}

/// Interprets what the server sends.
pub(super) trait Protocol: Send + 'static {
    /// A message without effect. A kubelet closes an idle session, and does not count a WebSocket ping as activity.
    fn keepalive(&self) -> Bytes;

    /// Passes the data on until the session ends, and returns the exit code.
    fn receive(&mut self, incoming: &mut Incoming) -> impl Future<Output = Result<i32>> + Send;
}

impl Driver {
    pub(super) fn spawn(self, socket: Socket, mut protocol: impl Protocol) {
        let Self { queue, outcome, activity } = self;
        let (sink, stream) = socket.split();
        tokio::spawn(async move {
            let mut incoming = Incoming { stream, activity: activity.clone(), confirmed: 0 };
            let keepalive = protocol.keepalive();
            let sending = pin!(async {
                _ = send_all(sink, queue, &activity, keepalive).await;
                pending::<()>().await;
            });
            let abandoned = pin!(async {
                outcome.closed().await;
                sleep(LINGER).await;
            });
            let receiving = pin!(protocol.receive(&mut incoming));
            // The outcome is stored before `protocol` is dropped, so a reader that meets the end finds it.
            if let Either::Left((result, _)) = select(receiving, select(sending, abandoned)).await {
                outcome.send_replace(Some(result));
            }
        });
    }
}

async fn send_all(
    mut sink: SplitSink<Socket, Message>,
    mut queue: mpsc::UnboundedReceiver<Queued>,
    activity: &Activity,
    keepalive: Bytes,
) -> Result<(), SocketError> {
    loop {
        match select(pin!(queue.recv()), pin!(activity.ping_is_due.notified())).await {
            Either::Left((Some((message, confirm)), _)) => {
                activity.started.fetch_add(1, Relaxed);
                sink.send(Message::Binary(message)).await?;
                activity.written.fetch_add(1, Relaxed);
                _ = confirm.send(());
            }
            Either::Left((None, _)) => return sink.close().await,
            Either::Right(_) => {
                // The pong repeats the number, and so tells how much the server has taken.
                let written = activity.written.load(Relaxed).to_be_bytes();
                sink.feed(Message::Ping(Bytes::copy_from_slice(&written))).await?;
                sink.send(Message::Binary(keepalive.clone())).await?;
            }
        }
    }
}

/// The server's messages.
pub(super) struct Incoming {
    stream: SplitStream<Socket>,
    activity: Arc<Activity>,
    /// How many of the user's messages the server is known to have taken.
    confirmed: u64,
}

impl Incoming {
    /// The next message, or `None` if the server has closed the socket in good order.
    ///
    /// Pings go out only from here, when there is nothing left to read. A server closes its socket as soon as it
    /// has written the last byte. A ping would then reset the connection, and lose what a slow reader has not yet got.
    pub(super) async fn next(&mut self) -> Result<Option<Bytes>> {
        let mut unanswered = 0;
        loop {
            let Ok(message) = timeout(PING_INTERVAL, self.stream.next()).await else {
                // A server answers no ping while the container leaves its input unread. Then TCP alone judges.
                if self.confirmed == self.activity.started.load(Relaxed) {
                    unanswered += 1;
                }
                if unanswered > MAX_UNANSWERED_PINGS {
                    return Err(Error::new(ErrorKind::Timeout, "the server has stopped answering pings"));
                }
                self.activity.ping_is_due.notify_one();
                continue;
            };
            unanswered = 0;
            match message.ok_or_else(cut)?.map_err(socket_error)? {
                Message::Binary(message) => return Ok(Some(message)),
                Message::Close(Some(close)) if close.code != CloseCode::Normal => return Err(cut()),
                Message::Close(_) => return Ok(None),
                Message::Pong(number) => {
                    if let Ok(number) = number[..].try_into() {
                        self.confirmed = u64::from_be_bytes(number);
                    }
                }
                Message::Text(_) => return Err(malformed("a text message")),
                Message::Ping(_) | Message::Frame(_) => {}
            }
        }
    }
}

pub(super) fn cut() -> Error {
    Error::new(ErrorKind::Interrupted, "the connection ended before the server had finished")
}

pub(super) fn malformed(what: &str) -> Error {
    Error::new(ErrorKind::Response, format!("the server has sent {what}"))
}

fn socket_error(error: SocketError) -> Error {
    match error {
        SocketError::Io(error) => cut().with_source(error),
        SocketError::Protocol(ProtocolError::ResetWithoutClosingHandshake) => cut(),
        SocketError::Capacity(_) => malformed("a message that is too large"),
        // The library's other errors may quote the data.
        _ => malformed("a malformed WebSocket frame"),
    }
}
