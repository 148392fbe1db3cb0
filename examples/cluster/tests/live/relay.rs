//! A way to the test cluster that can be cut.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use tempfile::NamedTempFile;

use crate::support::setting;

pub struct Relay {
    pub kubeconfig: NamedTempFile,
    open: Arc<Mutex<Vec<TcpStream>>>,
}

impl Relay {
    pub fn start() -> Self {
        let server = setting("APIMACHINERY_SERVER").replace("http://", "");
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { kubeconfig: NamedTempFile::new().unwrap(), open: Arc::default() };
        let config = format!(
            "{{clusters: [{{name: a, cluster: {{server: 'http://{}'}}}}], \
             contexts: [{{name: a, context: {{cluster: a}}}}], current-context: a}}",
            listener.local_addr().unwrap()
        );
        std::fs::write(&relay.kubeconfig, config).unwrap();

        let open = relay.open.clone();
        thread::spawn(move || {
            for near in listener.incoming().map_while(Result::ok) {
                let far = TcpStream::connect(&server).unwrap();
                open.lock().unwrap().push(near.try_clone().unwrap());
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Both)));
                }
            }
        });
        relay
    }

    /// Cuts every connection, and lets no new one through until `meanwhile` has run.
    pub fn cut(&self, meanwhile: impl FnOnce()) {
        let mut open = self.open.lock().unwrap();
        open.drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
        meanwhile();
    }
}
