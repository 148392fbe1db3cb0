//! [`LogRequest`]: what a container has printed.

use std::fmt;
use std::future::IntoFuture;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use apimachinery::ObjectKey;
use apimachinery::meta::Time;
use apimachinery::rest::{Query, Verb};
use bytes::{Bytes, BytesMut};
use futures_core::Stream;
use futures_core::future::BoxFuture;
use futures_core::stream::BoxStream;
use futures_util::{StreamExt, stream};

use super::endpoint::{Endpoint, http_request};
use crate::send::{Reply, check_is_text};
use crate::{Error, Result};

/// A longer line is handed out in parts, so that a program that prints no newline cannot fill our memory.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The largest log that is awaited as a whole.
const MAX_LOG_BYTES: usize = 64 << 20;

/// A request for a pod's log, which has not been sent. Await it for the text so far, or read its
/// [`lines`](Self::lines) as they come. Bytes that are not UTF-8 become U+FFFD.
///
/// ```no_run
/// # async fn run(client: apimachinery_client::Client) -> apimachinery_client::Result<()> {
/// let pods = client.api::<apimachinery_api::core::v1::Pod>();
/// let mut lines = pods.logs("web").container("app").tail_lines(10).follow().lines().await?;
/// while let Some(line) = lines.next().await {
///     println!("{}", line?);
/// }
/// # Ok(()) }
/// ```
#[must_use = "await it, or call `lines` or `bytes`"]
pub struct LogRequest {
    endpoint: Endpoint,
    key: ObjectKey,
    query: Query,
}

impl LogRequest {
    pub(super) fn new(endpoint: Endpoint, name: &str) -> Self {
        Self { key: endpoint.key(name), endpoint, query: Query::default() }
    }

    /// Names the container, which a pod with several needs.
    pub fn container(self, name: &str) -> Self {
        self.with("container", name)
    }

    /// Goes on until the container ends. The client's timeout then bounds only the start.
    pub fn follow(self) -> Self {
        self.with("follow", "true")
    }

    /// Reads the log of the container's last run, as after a crash.
    pub fn previous(self) -> Self {
        self.with("previous", "true")
    }

    /// Starts each line with its time.
    pub fn timestamps(self) -> Self {
        self.with("timestamps", "true")
    }

    /// Starts `count` lines before the end.
    pub fn tail_lines(self, count: u32) -> Self {
        self.with("tailLines", &count.to_string())
    }

    /// Starts this long ago, in whole seconds and at least one.
    pub fn since(self, age: Duration) -> Self {
        self.with("sinceSeconds", &age.as_secs().max(1).to_string())
    }

    /// Starts at `time`.
    pub fn since_time(self, time: Time) -> Self {
        self.with("sinceTime", &time.to_string())
    }

    /// Ends after about `count` bytes.
    pub fn limit_bytes(self, count: u64) -> Self {
        self.with("limitBytes", &count.to_string())
    }

    /// Replaces any earlier value of the parameter.
    fn with(mut self, name: &str, value: &str) -> Self {
        let mut query = Query::default();
        query.append(name, value);
        for (name, value) in self.query.iter().filter(|(other, _)| *other != name) {
            query.append(name, value);
        }
        self.query = query;
        self
    }

    /// The lines as they come, without their ends. A line of more than 1 MiB comes in parts.
    pub async fn lines(self) -> Result<LogStream<String>> {
        let reader = self.open().await?;
        let lines =
            stream::try_unfold(reader, |mut reader| async { Ok(reader.line().await?.map(|line| (line, reader))) });
        Ok(LogStream(lines.fuse().boxed()))
    }

    /// The bytes as they come.
    pub async fn bytes(self) -> Result<LogStream<Bytes>> {
        let reader = self.open().await?;
        let chunks =
            stream::try_unfold(reader, |mut reader| async { Ok(reader.chunk().await?.map(|chunk| (chunk, reader))) });
        Ok(LogStream(chunks.fuse().boxed()))
    }

    async fn open(self) -> Result<Reader> {
        match self.send().await {
            Ok(reply) => Ok(Reader { request: self, reply, buffer: BytesMut::new() }),
            Err(error) => Err(self.blame(error)),
        }
    }

    async fn send(&self) -> Result<Reply> {
        let request = self.endpoint.object_path(&self.key).subresource("log").request(Verb::Get)?;
        let reply = self.endpoint.sender.open(&http_request(&request.with_query(&self.query)?, "*/*")?).await?;
        check_is_text(reply.headers())?;
        let follows = self.query.get("follow").is_some();
        Ok(if follows { reply.lasting(Duration::MAX, Duration::MAX) } else { reply })
    }

    fn blame(&self, error: Error) -> Error {
        self.endpoint.blame(error, "read the log of", &self.key)
    }
}

/// A log of more than 64 MiB is an error.
impl IntoFuture for LogRequest {
    type Output = Result<String>;
    type IntoFuture = BoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            let read = async { self.send().await?.whole(MAX_LOG_BYTES).await };
            let response = read.await.map_err(|error| self.blame(error))?;
            Ok(String::from_utf8_lossy(response.body()).into_owned())
        })
    }
}

impl fmt::Debug for LogRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LogRequest").field("key", &self.key).field("query", &self.query).finish()
    }
}

struct Reader {
    request: LogRequest,
    reply: Reply,
    /// What has come and is not yet a line.
    buffer: BytesMut,
}

impl Reader {
    async fn chunk(&mut self) -> Result<Option<Bytes>> {
        self.reply.chunk().await.map_err(|error| self.request.blame(error))
    }

    async fn line(&mut self) -> Result<Option<String>> {
        let mut searched = 0;
        let length = loop {
            // The longest line may be followed by CR and LF.
            let window = &self.buffer[..self.buffer.len().min(MAX_LINE_BYTES + 2)];
            if let Some(end) = window[searched..].iter().position(|byte| *byte == b'\n') {
                break searched + end + 1;
            }
            searched = window.len();
            if searched == MAX_LINE_BYTES + 2 {
                // A part ends between two characters, which have at most four bytes.
                let starts_character = |index: &usize| window[*index] & 0xC0 != 0x80;
                break (MAX_LINE_BYTES - 3..=MAX_LINE_BYTES).rfind(starts_character).unwrap_or(MAX_LINE_BYTES);
            }
            match self.chunk().await? {
                Some(chunk) => self.buffer.extend_from_slice(&chunk),
                None if self.buffer.is_empty() => return Ok(None),
                None => break searched,
            }
        };
        let line = self.buffer.split_to(length);
        let text = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(&line);
        Ok(Some(String::from_utf8_lossy(text).into_owned()))
    }
}

/// The lines or the chunks of a log. An error ends it.
#[must_use = "a stream does nothing until it is read"]
pub struct LogStream<T>(BoxStream<'static, Result<T>>);

impl<T> LogStream<T> {
    /// The next line or chunk, or `None` at the end. Nothing is lost if the future is dropped.
    pub async fn next(&mut self) -> Option<Result<T>> {
        self.0.next().await
    }
}

impl<T> Stream for LogStream<T> {
    type Item = Result<T>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.0.poll_next_unpin(context)
    }
}

impl<T> fmt::Debug for LogStream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LogStream").finish_non_exhaustive()
    }
}
