//! A client for any resource. It takes its connection from kube-rs and all else from apimachinery.

mod apply;
mod edit;
mod follow;

use std::path::PathBuf;

use anyhow::Result;
use apimachinery::codec::CodecFactory;
use apimachinery::meta::ListOptions;
use apimachinery::rest::{ListWatch, Mapping, RefreshingMapper, RestMapper};
use apimachinery::scheme::Scheme;
use clap::{Parser, Subcommand};
use kitchen::connection::Connection;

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
    Follow {
        resource: String,
        #[arg(long, default_value_t = 500)]
        page_size: i64,
        /// Resumes from this resource version instead of listing.
        #[arg(long)]
        from: Option<String>,
        /// Asks for the list as the first events of the watch, and falls back to pages.
        #[arg(long)]
        watch_list: bool,
    },
    /// Adds one to an object's annotation `count`, several times at once.
    Count {
        resource: String,
        name: String,
        #[arg(long, default_value_t = 1)]
        times: usize,
    },
}

struct Client {
    connection: Connection,
    codecs: CodecFactory,
    mapper: RefreshingMapper,
    namespace: String,
}

impl Client {
    /// Asks the mapper, which reloads discovery if it has no answer.
    async fn find(&self, query: impl Fn(&RestMapper) -> apimachinery::Result<Mapping>) -> Result<Mapping> {
        Ok(self.mapper.find_async(query, || self.connection.discover()).await?)
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Arguments { namespace, command } = Arguments::parse();
    let connection = Connection::open().await?;
    let client = Client {
        namespace: namespace.unwrap_or_else(|| connection.0.default_namespace().into()),
        connection,
        // The core kinds travel as protobuf, and all others as JSON.
        codecs: CodecFactory::new(Scheme::builder().install(apimachinery_api::core::v1::register).build()?),
        mapper: RefreshingMapper::new(),
    };
    match command {
        Command::Resources => {
            for mapping in RestMapper::new(client.connection.discover().await?).preferred_resources() {
                println!("{} {} {}", mapping.gvr().resource(), mapping.gvk().api_version(), mapping.gvk().kind());
            }
            Ok(())
        }
        Command::Apply { folder } => client.apply_folder(&folder).await,
        Command::Follow { resource, page_size, from, watch_list } => {
            let mapping = client.find(|mapper| mapper.resolve(&resource)).await?;
            let options = ListOptions { limit: page_size, timeout_seconds: Some(240), ..Default::default() };
            let mut place = ListWatch::new(mapping.path().namespace(&client.namespace), options).watch_list(watch_list);
            place.watched(&from.unwrap_or_default());
            client.follow(mapping.gvk(), place).await
        }
        Command::Count { resource, name, times } => {
            let mapping = client.find(|mapper| mapper.resolve(&resource)).await?;
            futures::future::try_join_all((0..times).map(|_| client.count(&mapping, &name))).await.map(drop)
        }
    }
}
