//! Serves the Flunders of Go's `k8s.io/sample-apiserver`, from the same keys and values in etcd.

mod flunder;

use apimachinery_apiserver::registry::Resource;
use apimachinery_apiserver::{ApiServer, Error, Options};

#[tokio::main]
async fn main() -> Result<(), Error> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    // Go's server prefers v1beta1, but stores v1alpha1.
    let flunders = Resource::<flunder::v1beta1::Flunder>::new().storage_version("v1alpha1");
    ApiServer::new(flunder::scheme()?, Options::from_args()).resource(flunders).run().await
}
