//! [`PortStream`]: a connection to a port of a pod.
//!
//! kube-apiserver accepts two protocols. We prefer kubectl's, SPDY in a WebSocket, because it can close one direction.
//! Older servers have only the channel protocol, which cannot.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use apimachinery::ObjectKey;
use apimachinery::meta::{Status, StatusReason};
use apimachinery::rest::Query;
use bytes::{Bytes, BytesMut};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::input::{End, RemoteWriter};
use super::output::{self, Outlet, RemoteReader};
use super::session::{Incoming, Protocol, Session, cut};
use super::spdy::{self, DATA_STREAM, ERROR_STREAM, Frame};
use super::{channels, handshake};
use crate::api::endpoint::Endpoint;
use crate::{Error, ErrorKind, Result};

const DATA_CHANNEL: u8 = 0;

/// A TCP connection to a port of a pod, from [`Api::port_forward`](crate::Api::port_forward). Dropping it closes it.
///
/// `shutdown` closes only the direction to the pod. Before Kubernetes 1.31 it fails with
/// [`Unsupported`](io::ErrorKind::Unsupported). An error of the server, such as a refused connection, fails a read.
#[derive(Debug)]
pub struct PortStream {
    reader: RemoteReader,
    writer: RemoteWriter,
}

#[derive(Clone)]
struct Port {
    endpoint: Endpoint,
    pod: ObjectKey,
    number: u16,
}

impl Port {
    fn blame(&self, error: Error) -> Error {
        self.endpoint.blame(error, &format!("forward port {} of", self.number), &self.pod)
    }
}

pub(super) async fn open(endpoint: &Endpoint, name: &str, number: u16) -> Result<PortStream> {
    let port = Port { endpoint: endpoint.clone(), pod: endpoint.key(name), number };
    connect(&port).await.map_err(|error| port.blame(error))
}

async fn connect(port: &Port) -> Result<PortStream> {
    if port.number == 0 {
        return Err(Error::new(ErrorKind::Request, "a port is a number from 1 to 65535"));
    }
    let mut query = Query::default();
    query.append("ports", &port.number.to_string());
    let protocols = [spdy::TUNNEL, channels::V4];
    let (socket, protocol) = handshake::open(&port.endpoint, &port.pod, "portforward", &query, &protocols).await?;

    let (mut session, driver) = Session::new();
    let (outlet, reader) = output::pipe(&session);
    if protocol == channels::V4 {
        driver.spawn(socket, ChannelReceiver { port: port.clone(), outlet });
        let writer = RemoteWriter::new(&session, channels::frame::<DATA_CHANNEL>, End::Unneeded);
        return Ok(PortStream { reader, writer });
    }

    let (accept, accepted) = oneshot::channel();
    driver.spawn(socket, SpdyReceiver { port: port.clone(), outlet, accept: Some(accept) });
    drop(session.send(spdy::open_streams(port.number)));
    // The server may drop data for a stream that it has not yet accepted.
    match timeout(port.endpoint.sender.timeout, accepted).await {
        Ok(Ok(())) => {
            let writer = RemoteWriter::new(&session, spdy::data, End::Message(spdy::end_of_data()));
            Ok(PortStream { reader, writer })
        }
        Ok(Err(_)) => Err(session.wait().await.err().unwrap_or_else(cut)),
        Err(_) => Err(Error::new(ErrorKind::Timeout, "the node did not accept the stream in time")),
    }
}

/// The error for the text that the node has sent.
fn failure(text: &[u8]) -> Error {
    Error::refused(Status::failure(500, StatusReason::INTERNAL_ERROR, String::from_utf8_lossy(text)))
}

struct SpdyReceiver {
    port: Port,
    outlet: Outlet,
    accept: Option<oneshot::Sender<()>>,
}

impl SpdyReceiver {
    /// An error may follow the end of the data, so the connection has ended well only when both streams have.
    async fn until_end(&mut self, incoming: &mut Incoming) -> Result<i32> {
        let mut buffer = BytesMut::new();
        let mut has_data_ended = false;
        let mut have_errors_ended = false;
        while !(has_data_ended && have_errors_ended) {
            let Some(frame) = spdy::take_frame(&mut buffer)? else {
                buffer.extend_from_slice(&incoming.next().await?.ok_or_else(cut)?);
                continue;
            };
            match frame {
                Frame::Accepted { stream: DATA_STREAM } => {
                    if let Some(accept) = self.accept.take() {
                        _ = accept.send(());
                    }
                }
                Frame::Data { stream: DATA_STREAM, data, is_last } => {
                    self.outlet.deliver(&data).await;
                    has_data_ended |= is_last;
                }
                Frame::Data { stream: ERROR_STREAM, data, .. } if !data.is_empty() => return Err(failure(&data)),
                Frame::Data { stream: ERROR_STREAM, is_last, .. } => have_errors_ended |= is_last,
                Frame::Reset { stream: ERROR_STREAM } => have_errors_ended = true,
                Frame::Reset { stream: DATA_STREAM } if !has_data_ended => return Err(cut()),
                _ => {}
            }
        }
        Ok(0)
    }
}

impl Protocol for SpdyReceiver {
    fn keepalive(&self) -> Bytes {
        spdy::ping()
    }

    async fn receive(&mut self, incoming: &mut Incoming) -> Result<i32> {
        self.until_end(incoming).await.map_err(|error| self.port.blame(error))
    }
}

struct ChannelReceiver {
    port: Port,
    outlet: Outlet,
}

impl ChannelReceiver {
    async fn until_end(&mut self, incoming: &mut Incoming) -> Result<i32> {
        // The channel for data and that for errors each start with the port's number.
        let mut bytes_to_skip = [size_of::<u16>(); 2];
        while let Some(message) = incoming.next().await? {
            let Some((&channel, data)) = message.split_first() else { continue };
            let Some(to_skip) = bytes_to_skip.get_mut(usize::from(channel)) else { continue };
            let (skipped, data) = data.split_at(data.len().min(*to_skip));
            *to_skip -= skipped.len();
            if channel == DATA_CHANNEL {
                self.outlet.deliver(data).await;
            } else if !data.is_empty() {
                return Err(failure(data));
            }
        }
        Ok(0)
    }
}

impl Protocol for ChannelReceiver {
    fn keepalive(&self) -> Bytes {
        Bytes::new()
    }

    async fn receive(&mut self, incoming: &mut Incoming) -> Result<i32> {
        self.until_end(incoming).await.map_err(|error| self.port.blame(error))
    }
}

impl AsyncRead for PortStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.reader).poll_read(context, buffer)
    }
}

impl AsyncWrite for PortStream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, data: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.writer).poll_write(context, data)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.writer).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.writer).poll_shutdown(context)
    }
}
