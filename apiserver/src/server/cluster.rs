//! [`Clusters`]: the cluster that a server leaves its decisions to.

use std::path::Path;

use apimachinery_client::config::Kubeconfig;
use apimachinery_client::{Client, Config};

use crate::{Error, Options};

/// A client for each decision. Go's flags allow three kubeconfigs, and most servers have one.
pub(super) struct Clusters {
    pub(super) authentication: Client,
    pub(super) authorization: Client,
    pub(super) admission: Client,
}

impl Clusters {
    pub(super) fn one(client: Client) -> Self {
        Self { authentication: client.clone(), authorization: client.clone(), admission: client }
    }

    /// It is `None` for a server that stands alone.
    ///
    /// Any one kubeconfig serves for all three, so that a forgotten flag skips nothing. `KUBECONFIG` is not read: a
    /// server must not let in the users of whichever cluster its owner last worked with.
    pub(super) fn from_options(options: &Options) -> Result<Option<Self>, Error> {
        let named = [&options.kubeconfig, &options.authentication_kubeconfig, &options.authorization_kubeconfig];
        let is_in_pod = std::env::var_os("KUBERNETES_SERVICE_HOST").is_some_and(|host| !host.is_empty());
        let mut clusters = match named.into_iter().flatten().next() {
            _ if options.standalone => return Ok(None),
            Some(path) => Self::one(client(path)?),
            None if is_in_pod => Self::one(Client::new(Config::in_cluster()?)?),
            None => return Ok(None),
        };
        if let Some(path) = &options.authentication_kubeconfig {
            clusters.authentication = client(path)?;
        }
        if let Some(path) = &options.authorization_kubeconfig {
            clusters.authorization = client(path)?;
        }
        Ok(Some(clusters))
    }
}

fn client(path: &Path) -> Result<Client, Error> {
    Client::new(Kubeconfig::from_file(path)?.resolve(None)?)
}
