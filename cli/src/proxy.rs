//! `apim proxy`: a caching proxy between clients and a cluster.

use std::error::Error;
use std::path::PathBuf;

use apimachinery_apiserver::{Proxy, ProxyOptions};
use apimachinery_client::config::Kubeconfig;
use apimachinery_client::{Client, Config};
use clap::Args;

use crate::Stop;
use crate::report::{Reporter, Severity};

const AFTER_HELP: &str = "\
Examples:
  apim proxy --cert-dir certs                       Serve on https://127.0.0.1:8443
  apim proxy --cache v1/pods --serve-stale-for 10m  Keep the pods, and serve them through an outage";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// The cluster, and the proxy's own credentials. By default they are found as kubectl finds them
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The context to use in place of the current one
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
    #[command(flatten)]
    options: ProxyOptions,
}

pub fn run(arguments: &Arguments, reporter: &mut Reporter) -> Result<(), Stop> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    if let Err(error) = serve(arguments) {
        reporter.message(Severity::Error, &error.to_string());
    }
    Ok(())
}

fn serve(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let config = match (&arguments.kubeconfig, arguments.context.as_deref()) {
        (Some(path), context) => Kubeconfig::from_file(path)?.resolve(context)?,
        (None, Some(context)) => Config::from_context(context)?,
        (None, None) => Config::infer()?,
    };
    let serving = async { Proxy::start(Client::new(config)?, arguments.options.clone())?.run().await };
    Ok(tokio::runtime::Runtime::new()?.block_on(serving)?)
}
