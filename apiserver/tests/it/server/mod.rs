//! A whole server on loopback, with a fake cluster to ask.

mod certificates;
mod cluster;
mod proxy;
mod serving;
mod tokens;
mod urls;

use std::path::Path;
use std::sync::{Arc, Mutex};

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, Str};
use apimachinery_apiserver::auth::{Access, Authorizer, StaticTokens, User};
use apimachinery_apiserver::registry::Resource;
use apimachinery_apiserver::storage::Memory;
use apimachinery_apiserver::{ApiServer, BoxFuture, Listening, Options, Service, Started};
use apimachinery_client::config::Pem;
use apimachinery_client::{Client, Config};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", plural = "notes", namespaced)]
struct Note {
    metadata: ObjectMeta,
    text: Str,
}

const NOTES: &str = "/apis/example.com/v1/namespaces/default/notes";

fn note(name: &str, text: &str) -> Note {
    Note { metadata: ObjectMeta { name: name.into(), ..Default::default() }, text: text.into() }
}

/// A server with no authenticator and no storage, but for those of `flags`.
fn bare(flags: &[&str]) -> ApiServer {
    let options = Options::from_flags(["--standalone", "--secure-port=0"].iter().chain(flags)).unwrap();
    ApiServer::new(Scheme::builder().resource::<Note>().build().unwrap(), options).resource(Resource::<Note>::new())
}

/// A server in memory, which knows the tokens `root` and `guest`.
fn server(flags: &[&str]) -> ApiServer {
    let tokens =
        StaticTokens::new().with("root", User::new("admin", &["system:masters"])).with("guest", User::new("gus", &[]));
    bare(flags).storage(Memory::new()).authenticator(tokens)
}

async fn ready(server: ApiServer) -> Started {
    let health = server.health();
    let started = server.start().await.unwrap();
    for _ in 0..3000 {
        if health.readiness().is_ok() {
            return started;
        }
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
    panic!("{:?}", health.readiness());
}

/// The code and the body of the answer.
async fn send(service: &Service, request: http::request::Builder, body: impl Into<Vec<u8>>) -> (u16, String) {
    let mut response = service.respond(request.body(body.into().into()).unwrap()).await;
    let mut body = Vec::new();
    while let Some(chunk) = response.body_mut().next().await {
        body.extend_from_slice(&chunk.unwrap());
    }
    (response.status().as_u16(), String::from_utf8_lossy(&body).into_owned())
}

async fn get(service: &Service, token: &str, path: &str) -> (u16, String) {
    send(service, http::Request::get(path).header("authorization", format!("Bearer {token}")), "").await
}

fn config(listening: &Listening) -> Config {
    let mut config = Config::new(format!("https://{}", listening.address()).parse().unwrap());
    config.tls.certificate_authority = Some(Pem::File(listening.certificate_file().to_owned()));
    config
}

fn admin(listening: &Listening) -> Client {
    let mut config = config(listening);
    config.credentials.token = Some("root".into());
    Client::new(config).unwrap()
}

fn flag(name: &str, path: &Path) -> String {
    format!("--{name}={}", path.display())
}

/// Allows everything, and remembers the last user.
#[derive(Clone, Default)]
struct Witness(Arc<Mutex<Option<User>>>);

impl Witness {
    fn take(&self) -> Option<User> {
        self.0.lock().unwrap().take()
    }
}

impl Authorizer for Witness {
    fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), apimachinery::meta::Status>> {
        *self.0.lock().unwrap() = Some(access.user.clone());
        Box::pin(async { Ok(()) })
    }
}
