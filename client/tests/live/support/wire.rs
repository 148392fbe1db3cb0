//! [`Wire`]: a relay of bytes, which breaks connections without looking inside their TLS.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::broadcast;
use tokio::task::JoinHandle;

/// What happens to the connections that are open.
#[derive(Clone, Copy, Debug)]
pub enum Break {
    Reset,
    /// Nothing more passes, and neither side is told.
    Stall,
    /// A reset after this many more bytes from the server.
    ResetAfter(usize),
    /// A stall after this many more bytes from the server.
    StallAfter(usize),
}

/// Listens on loopback until it is dropped.
pub struct Wire {
    pub port: u16,
    breaks: broadcast::Sender<Break>,
    connections: Arc<AtomicUsize>,
    accepting: JoinHandle<()>,
}

impl Wire {
    /// A relay to a `port` of loopback.
    pub async fn to(port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let own_port = listener.local_addr().unwrap().port();
        let (breaks, receiver) = broadcast::channel(16);
        let connections = Arc::new(AtomicUsize::new(0));
        let counter = connections.clone();
        let accepting = tokio::spawn(async move {
            loop {
                let (client, _) = listener.accept().await.unwrap();
                counter.fetch_add(1, Ordering::SeqCst);
                tokio::spawn(pass_on(client, port, receiver.resubscribe()));
            }
        });
        Self { port: own_port, breaks, connections, accepting }
    }

    pub fn cause(&self, what: Break) {
        self.breaks.send(what).unwrap();
    }

    /// How many connections it has accepted.
    pub fn connections(&self) -> usize {
        self.connections.load(Ordering::SeqCst)
    }

    /// Refuses new connections, and then resets the open ones.
    pub async fn vanish(mut self) {
        self.accepting.abort();
        (&mut self.accepting).await.unwrap_err();
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.accepting.abort();
    }
}

async fn pass_on(mut client: TcpStream, port: u16, mut breaks: broadcast::Receiver<Break>) -> std::io::Result<()> {
    let mut server = TcpStream::connect(("127.0.0.1", port)).await?;
    let mut upward = vec![0; 16 << 10];
    let mut downward = vec![0; 16 << 10];
    let mut bytes_left = usize::MAX;
    let mut stalls = false;
    while bytes_left > 0 {
        let room = bytes_left.min(downward.len());
        tokio::select! {
            biased;
            what = breaks.recv() => {
                let what = what.unwrap_or(Break::Reset);
                stalls = matches!(what, Break::Stall | Break::StallAfter(_));
                bytes_left = match what {
                    Break::Reset | Break::Stall => 0,
                    Break::ResetAfter(count) | Break::StallAfter(count) => count,
                };
            }
            count = client.read(&mut upward) => match count? {
                0 => return Ok(()),
                count => server.write_all(&upward[..count]).await?,
            },
            count = server.read(&mut downward[..room]) => match count? {
                0 => return Ok(()),
                count => {
                    client.write_all(&downward[..count]).await?;
                    bytes_left -= count;
                }
            },
        }
    }
    if stalls {
        tokio::io::copy(&mut client, &mut tokio::io::sink()).await?;
    }
    // Closing then sends a reset.
    client.set_zero_linger()
}
