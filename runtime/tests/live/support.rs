//! What every live test starts from: a client, and a namespace of its own.

use std::time::Duration;

use apimachinery_api::core::v1::Namespace;
use apimachinery_client::Client;

/// How long a test waits for something that must happen. The machine may be very busy.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// An administrator's client. This is the one place that knows which cluster the tests run on.
pub async fn client() -> Client {
    // Without the variable, the tests would write to whatever cluster the developer uses.
    assert!(std::env::var_os("APIMACHINERY_SERVER").is_some(), "run the live tests with `interop/live`");
    Client::connect().await.unwrap().with_field_manager("tests")
}

/// A [`client`] whose namespace is new and empty. [`Client::namespace`] gives its name, which is unique, and so
/// also serves to name objects that have no namespace.
pub async fn in_new_namespace() -> Client {
    let client = client().await;
    let mut namespace = Namespace::default();
    namespace.metadata.generate_name = "test-".into();
    let namespace = client.api().create(&namespace).await.unwrap();
    client.with_namespace(&namespace.metadata.name)
}
