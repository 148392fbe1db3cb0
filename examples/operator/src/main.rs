//! An operator that runs websites.

mod api;
mod children;
mod controller;
mod directory;

use std::net::SocketAddr;

use apimachinery_client::Client;
use apimachinery_runtime::webhook::Webhooks;
use apimachinery_runtime::{Manager, Result};
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Arguments {
    command: Command,
    /// The operator's own namespace.
    #[arg(long, default_value = "hosting")]
    namespace: String,
    /// Where to serve the probes and the metrics.
    #[arg(long, default_value = "127.0.0.1:8080")]
    monitor: String,
    /// Outside a cluster: an address of this machine that kube-apiserver can call.
    #[arg(long)]
    webhooks: Option<SocketAddr>,
}

#[derive(Clone, ValueEnum)]
enum Command {
    /// Prints what must be installed. It needs no cluster.
    Manifests,
    /// Runs until SIGTERM or Ctrl-C.
    Run,
}

#[tokio::main]
async fn main() -> Result<()> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    let arguments = Arguments::parse();
    let scheme = api::scheme()?;
    let mut webhooks = Webhooks::new(scheme.clone());
    if let Some(address) = arguments.webhooks {
        webhooks = webhooks.listen(address).url(format!("https://{address}"));
    }
    let manager = Manager::new("website-operator")
        .crds(scheme)
        .webhooks(webhooks)
        .controller(controller::controller())
        .leader_election()
        .monitor(arguments.monitor);
    match arguments.command {
        Command::Manifests => print!("{}", manager.manifests(&arguments.namespace)?),
        Command::Run => manager.run(Client::connect().await?.with_namespace(&arguments.namespace)).await?,
    }
    Ok(())
}
