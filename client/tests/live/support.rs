//! What every live test starts from: a client, and a namespace of its own.

pub mod pizza;
pub mod wire;

use std::io::{self, Write};
use std::sync::{Mutex, Once};
use std::time::Duration;

use apimachinery::{Reflect, yaml};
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

/// The object that `text` describes.
pub fn parse<T: Reflect>(text: &str) -> T {
    yaml::from_str(text).unwrap()
}

static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// The warnings that all tests have sent to `tracing` since the first call.
pub fn warnings() -> String {
    static SUBSCRIBE: Once = Once::new();
    SUBSCRIBE.call_once(|| tracing_subscriber::fmt().with_max_level(tracing::Level::WARN).with_writer(|| Log).init());
    String::from_utf8(LOG.lock().unwrap().clone()).unwrap()
}

struct Log;

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
