//! A command-line client for any resource of the current kubeconfig's cluster.

mod apply;
mod count;
mod follow;

use std::path::PathBuf;

use anyhow::Result;
use apimachinery_client::Client;
use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Arguments {
    /// Instead of the kubeconfig's.
    #[arg(short, long, global = true)]
    namespace: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Lists what the server serves.
    Resources,
    /// Applies the manifests in a folder, on the server's side.
    Apply { folder: PathBuf },
    /// Lists a resource, and then prints its changes.
    Follow(follow::Options),
    /// Adds one to an object's annotation `count`, several times at once.
    Count {
        resource: String,
        name: String,
        #[arg(long, default_value_t = 1)]
        times: usize,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut client = Client::connect().await?.with_field_manager("client");
    if let Some(namespace) = &arguments.namespace {
        client = client.with_namespace(namespace);
    }
    match arguments.command {
        Command::Resources => resources(&client).await,
        Command::Apply { folder } => apply::apply(&client, &folder).await,
        Command::Follow(options) => follow::follow(&client, &options).await,
        Command::Count { resource, name, times } => count::count(&client, &resource, &name, times).await,
    }
}

async fn resources(client: &Client) -> Result<()> {
    for mapping in client.discover().await?.preferred_resources() {
        println!("{} {} {}", mapping.gvr().resource(), mapping.gvk().api_version(), mapping.gvk().kind());
    }
    Ok(())
}
