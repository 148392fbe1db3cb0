//! HTTP, HTTPS and SOCKS5 proxies. Which one the environment chooses is tested beside the code.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use apimachinery_client::{Connection, ErrorKind, HttpTransport};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

use super::mock::*;
use super::pki::{Authority, data, params};

/// `me:p@ss`
const BASIC: &str = "Basic bWU6cEBzcw==";

type Log = Arc<Mutex<Vec<String>>>;

/// Notes the head of a CONNECT, and relays to `server` whatever it names.
async fn tunnel(mut client: impl Connection, server: SocketAddr, log: Log) {
    let head = read_head(&mut client).await.unwrap();
    log.lock().unwrap().push(head);
    client.write_all(b"HTTP/1.1 200 Connection established\r\n\r\n").await.unwrap();
    let _ = copy_bidirectional(&mut client, &mut TcpStream::connect(server).await.unwrap()).await;
}

async fn counted(client: &mut TcpStream) -> String {
    let mut bytes = vec![0; client.read_u8().await.unwrap().into()];
    client.read_exact(&mut bytes).await.unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Notes the name, the password and the target of a SOCKS5 client, and relays to `server`.
async fn socks(mut client: TcpStream, server: SocketAddr, log: Log) {
    assert_eq!(client.read_u8().await.unwrap(), 5);
    counted(&mut client).await;
    client.write_all(&[5, 2]).await.unwrap();
    client.read_u8().await.unwrap();
    let (name, password) = (counted(&mut client).await, counted(&mut client).await);
    client.write_all(&[1, 0]).await.unwrap();
    assert_eq!(client.read_u32().await.unwrap().to_be_bytes(), [5, 1, 0, 3], "a connect by name");
    let (host, port) = (counted(&mut client).await, client.read_u16().await.unwrap());
    log.lock().unwrap().push(format!("{name} {password} {host}:{port}"));
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).await.unwrap();
    let _ = copy_bidirectional(&mut client, &mut TcpStream::connect(server).await.unwrap()).await;
}

#[tokio::test]
async fn each_kind_of_proxy_gets_its_own_credentials_and_the_servers_name() {
    let authority = Authority::new();
    let acceptor = TlsAcceptor::from(Arc::new(authority.issue(params("127.0.0.1")).server("http/1.1")));
    let mock = Mock::start(Some(authority.issue(params("cluster.invalid")).server("h2")), ok).await;
    let connect = format!(
        "CONNECT cluster.invalid:443 HTTP/1.1\r\nHost: cluster.invalid:443\r\nProxy-Authorization: {BASIC}\r\n\r\n"
    );

    for (scheme, expected) in [("http", &*connect), ("https", &connect), ("socks5", "me p@ss cluster.invalid:443")] {
        let log = Log::default();
        let shared = (log.clone(), acceptor.clone(), mock.address);
        let proxy = listen(move |client, _| {
            let (log, acceptor, server) = shared.clone();
            async move {
                match scheme {
                    "http" => tunnel(client, server, log).await,
                    "https" => tunnel(acceptor.accept(client).await.unwrap(), server, log).await,
                    _ => socks(client, server, log).await,
                }
            }
        })
        .await;
        let mut config = config("https://cluster.invalid");
        config.tls.certificate_authority = data(&authority.pem());
        config.credentials.token = Some("token".into());
        config.proxy_url = Some(format!("{scheme}://me:p%40ss@{proxy}").into());
        assert_eq!(get(&transport(&config)).await.unwrap(), "ok");
        assert_eq!(*log.lock().unwrap(), [expected]);
    }
    assert_eq!(mock.headers("authorization"), ["Bearer token"; 3]);
    assert_eq!(mock.headers("proxy-authorization"), [""; 3]);
}

#[tokio::test]
async fn a_plain_request_is_left_to_the_proxy_to_forward() {
    let proxy = Mock::plain(ok).await;
    let mut config = config("http://cluster.invalid:8080");
    config.proxy_url = Some(format!("http://me:p%40ss@{}", proxy.address).into());
    call(&transport(&config), "GET", "/api?a=b").await.unwrap();
    assert_eq!(proxy.seen()[0].request.uri(), "http://cluster.invalid:8080/api?a=b");
    assert_eq!(proxy.headers("proxy-authorization"), [BASIC]);
}

#[tokio::test]
async fn errors_name_the_proxy_without_its_password() {
    let proxy = Mock::plain(|_: &Seen| code(407)).await.address;
    let mut config = config("https://cluster.invalid");
    config.tls.insecure_skip_verify = true;
    config.proxy_url = Some(format!("http://me:s3cret@{proxy}").into());
    let expected = format!("through the proxy {proxy} (from proxy-url): tunnel error: proxy authorization required");
    assert_error(get(&transport(&config)).await, ErrorKind::Connect, &expected);

    for url in ["ftp://me:s3cret@127.0.0.1", "socks4://127.0.0.1", "http://me:s3cret@127.0.0.1:port", "s3cret word"] {
        config.proxy_url = Some(url.into());
        assert_error(HttpTransport::new(config.clone()), ErrorKind::Config, "proxy-url is not the URL");
    }
}
