//! Serves a webhook on loopback for kube-apiserver to call. `openssl s_server` does the TLS.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// A webhook that answers until this is dropped.
pub struct Webhook {
    /// Where it listens.
    pub url: String,
    /// Its self-signed certificate, in PEM.
    pub certificate: String,
    tls: Child,
    directory: PathBuf,
}

impl Webhook {
    /// Answers the body of each request with what `handle` makes of it.
    pub fn serve(mut handle: impl FnMut(&[u8]) -> Vec<u8> + Send + 'static) -> Self {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| it.local_addr()).expect("a free port");
        let directory = std::env::temp_dir().join(format!("apimachinery-webhook-{}", address.port()));
        std::fs::create_dir(&directory).expect("a new directory");
        let openssl = |arguments: &str| {
            let mut command = Command::new("openssl");
            command.args(arguments.split_whitespace()).current_dir(&directory).stderr(Stdio::null());
            command
        };
        let request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=webhook \
                       -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem";
        assert!(openssl(request).status().expect("openssl runs").success());
        let certificate = std::fs::read_to_string(directory.join("certificate.pem")).expect("openssl wrote it");

        let mut command = openssl(&format!("s_server -quiet -accept {address} -key key.pem -cert certificate.pem"));
        let mut tls = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("openssl runs");
        let mut requests = BufReader::new(tls.stdout.take().expect("it is piped"));
        let mut answers = tls.stdin.take().expect("it is piped");
        std::thread::spawn(move || {
            while let Some(body) = read_request(&mut requests) {
                let answer = handle(&body);
                // openssl serves one connection at a time, so none may stay open.
                let head = "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: application/json";
                let head = format!("{head}\r\nContent-Length: {}\r\n\r\n", answer.len());
                if answers.write_all(&[head.as_bytes(), &answer].concat()).is_err() {
                    break;
                }
            }
        });

        let webhook = Self { url: format!("https://{address}/"), certificate, tls, directory };
        let start = Instant::now();
        while TcpStream::connect(address).is_err() {
            assert!(start.elapsed() < Duration::from_secs(120), "openssl does not listen");
            std::thread::sleep(Duration::from_millis(50));
        }
        webhook
    }
}

/// The body of the next request.
fn read_request(requests: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = 0;
    loop {
        let line = requests.by_ref().lines().next()?.ok()?;
        if line.is_empty() {
            break;
        }
        if let Some(number) = line.strip_prefix("Content-Length: ") {
            length = number.parse().ok()?;
        }
    }
    let mut body = vec![0; length];
    requests.read_exact(&mut body).ok()?;
    Some(body)
}

impl Drop for Webhook {
    fn drop(&mut self) {
        _ = self.tls.kill();
        _ = self.tls.wait();
        _ = std::fs::remove_dir_all(&self.directory);
    }
}
