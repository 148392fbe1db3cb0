//! An API server for Pizza, in memory. It has no authentication, so it listens on loopback only.

mod read;
mod routes;
mod store;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use apimachinery::server::MAX_BODY_BYTES;
use clap::Parser;
use kitchen::listener::Listener;

#[derive(Parser)]
struct Arguments {
    /// Where to write the certificate that clients must trust.
    certificate: PathBuf,
    /// The port on 127.0.0.1; any free one by default.
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// The name by which kube-apiserver calls the server, if an APIService leads here.
    #[arg(long, default_value = "pizzeria.default.svc")]
    service: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Arguments { certificate, port, service } = Arguments::parse();
    let server = Arc::new(routes::Server::new()?);
    let listener = Listener::bind(port, &[&service]).await?;
    std::fs::write(certificate, &listener.certificate)?;
    println!("This server has no authentication: anyone on this machine can read and write.");
    println!("listening on https://127.0.0.1:{}", listener.port);
    listener.serve(MAX_BODY_BYTES, move |request| server.answer(&request)).await
}
