//! [`Listen`]: where a server accepts connections.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};

use tokio::net::TcpListener;

use super::config_error;
use crate::Error;

/// Where a server accepts connections. It is made with `into` from one of these:
///
/// | From | Listens on |
/// |---|---|
/// | A `SocketAddr`, `"127.0.0.1:8080"`, `"[::1]:8080"` or `"localhost:8080"` | That address |
/// | `":8080"` | That port of all addresses |
/// | A bound `std::net::TcpListener` | That socket, which the first server to start takes |
///
/// Port 0 stands for any free port. A malformed address is reported when the server starts.
#[derive(Clone, Debug)]
pub struct Listen(Place);

#[derive(Clone, Debug)]
enum Place {
    Address(String),
    /// The server takes the socket out, so that no clone keeps the port open after it has stopped.
    Socket {
        port: u16,
        listener: Arc<Mutex<Option<std::net::TcpListener>>>,
    },
}

impl Listen {
    pub(crate) fn port(&self) -> Result<u16, Error> {
        match &self.0 {
            Place::Address(address) => Ok(split(address)?.1),
            Place::Socket { port, .. } => Ok(*port),
        }
    }

    pub(crate) async fn bind(&self) -> Result<TcpListener, Error> {
        match &self.0 {
            Place::Address(address) => {
                let bound = match split(address)? {
                    ("", port) => bind_everywhere(port).await,
                    _ => TcpListener::bind(address.as_str()).await,
                };
                bound.map_err(|error| config_error(format!("cannot listen on {address:?}")).with_source(error))
            }
            Place::Socket { port, listener } => {
                let taken = listener.lock().unwrap_or_else(PoisonError::into_inner).take();
                let Some(listener) = taken else {
                    return Err(config_error(format!("another server has taken the socket on port {port}")));
                };
                let adopted = listener.set_nonblocking(true).and_then(|()| TcpListener::from_std(listener));
                adopted.map_err(|error| config_error(format!("cannot listen on port {port}")).with_source(error))
            }
        }
    }
}

fn split(address: &str) -> Result<(&str, u16), Error> {
    if let Some((host, port)) = address.rsplit_once(':')
        && let Ok(port) = port.parse()
    {
        return Ok((host, port));
    }
    Err(config_error(format!("cannot listen on {address:?}: expected HOST:PORT, or :PORT for all addresses")))
}

/// On Linux, an IPv6 socket takes IPv4 connections too. But some nodes have no IPv6.
async fn bind_everywhere(port: u16) -> io::Result<TcpListener> {
    match TcpListener::bind((Ipv6Addr::UNSPECIFIED, port)).await {
        Err(error) if error.kind() != io::ErrorKind::AddrInUse => {
            TcpListener::bind((Ipv4Addr::UNSPECIFIED, port)).await
        }
        bound => bound,
    }
}

impl From<String> for Listen {
    fn from(address: String) -> Self {
        Self(Place::Address(address))
    }
}

impl From<&str> for Listen {
    fn from(address: &str) -> Self {
        address.to_owned().into()
    }
}

impl From<SocketAddr> for Listen {
    fn from(address: SocketAddr) -> Self {
        address.to_string().into()
    }
}

impl From<std::net::TcpListener> for Listen {
    fn from(listener: std::net::TcpListener) -> Self {
        let port = listener.local_addr().map_or(0, |address| address.port());
        Self(Place::Socket { port, listener: Arc::new(Mutex::new(Some(listener))) })
    }
}
