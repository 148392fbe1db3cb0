//! A small server for one kind, behind links that delay, lose and refuse requests.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery::meta::Status;
use apimachinery::{Metadata, Resource, json, protobuf};
use apimachinery_client::{Body, Bytes, Client, Error, ErrorKind, ResponseFuture, Transport, http};
use tokio::time::sleep;

/// What happens to one request.
#[derive(Clone, Copy, Debug)]
pub enum Fate {
    Answered,
    /// The delays on the way there and back. The request arrives even if its sender has given up.
    Delayed(Duration, Duration),
    /// It never arrives, and the sender hears nothing.
    Lost,
    /// It is carried out, and then the connection breaks.
    Unanswered,
    Refused(i32),
}

#[derive(Clone, Default)]
pub struct Store<T>(Arc<Mutex<Contents<T>>>);

#[derive(Default)]
struct Contents<T> {
    objects: BTreeMap<String, T>,
    version: u64,
}

/// One client's way to the store.
#[derive(Clone)]
pub struct Link(Arc<Mutex<LinkState>>);

struct LinkState {
    decide: Box<dyn FnMut(&str) -> Fate + Send>,
    requests: Vec<String>,
}

impl Link {
    pub fn set(&self, fate: Fate) {
        self.decide(move |_| fate);
    }

    /// `decide` gets each request's method.
    pub fn decide(&self, decide: impl FnMut(&str) -> Fate + Send + 'static) {
        self.0.lock().unwrap().decide = Box::new(decide);
    }

    /// The method and the path of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.0.lock().unwrap().requests.clone()
    }
}

impl<T: Resource + Metadata + Clone + Default> Store<T> {
    pub fn client(&self) -> (Client, Link) {
        let link = Link(Arc::new(Mutex::new(LinkState { decide: Box::new(|_| Fate::Answered), requests: Vec::new() })));
        (Client::from_transport(Route { store: self.clone(), link: link.clone() }), link)
    }

    pub fn all(&self) -> Vec<T> {
        self.0.lock().unwrap().objects.values().cloned().collect()
    }

    pub fn only(&self) -> T {
        let mut all = self.all();
        assert_eq!(all.len(), 1);
        all.remove(0)
    }

    pub fn put(&self, object: T) {
        self.0.lock().unwrap().put(object);
    }

    pub fn edit(&self, mut edit: impl FnMut(&mut T)) {
        for mut object in self.all() {
            edit(&mut object);
            self.put(object);
        }
    }

    pub fn clear(&self) {
        self.0.lock().unwrap().objects.clear();
    }
}

impl<T: Resource + Metadata + Clone + Default> Contents<T> {
    fn put(&mut self, mut object: T) -> T {
        self.version += 1;
        object.set_resource_version(&self.version.to_string());
        if object.uid().is_empty() {
            object.set_uid(&format!("uid-{}", self.version));
        }
        self.objects.insert(object.name().to_owned(), object.clone());
        object
    }

    fn serve(&mut self, request: &http::Request<Bytes>) -> Result<T, Box<Status>> {
        let resource = T::gvr().group_resource();
        let sent = || protobuf::from_slice::<T>(request.body()).unwrap();
        if request.method() == "POST" {
            let object = sent();
            if self.objects.contains_key(object.name()) {
                return Err(Status::already_exists(&resource, object.name()).into());
            }
            return Ok(self.put(object));
        }

        let name = request.uri().path().rsplit('/').next().unwrap();
        let stored = self.objects.get(name).cloned().ok_or_else(|| Status::not_found(&resource, name))?;
        match request.method().as_str() {
            "GET" => Ok(stored),
            "PUT" if sent().resource_version() == stored.resource_version() => Ok(self.put(sent())),
            "PUT" => Err(Status::conflict(&resource, name, "it has changed").into()),
            "PATCH" => {
                let mut document: serde_json::Value = serde_json::from_slice(&json::to_vec(&stored).unwrap()).unwrap();
                let patch: BTreeMap<String, serde_json::Value> = serde_json::from_slice(request.body()).unwrap();
                document.as_object_mut().unwrap().extend(patch);
                Ok(self.put(json::from_str(&document.to_string()).unwrap()))
            }
            other => panic!("unexpected {other}"),
        }
    }
}

struct Route<T> {
    store: Store<T>,
    link: Link,
}

impl<T: Resource + Metadata + Clone + Default> Transport for Route<T> {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        let mut link = self.link.0.lock().unwrap();
        link.requests.push(format!("{} {}", request.method(), request.uri().path()));
        let fate = (link.decide)(request.method().as_str());
        let store = self.store.clone();
        let serve = move || match store.0.lock().unwrap().serve(&request) {
            Ok(object) => respond(200, json::to_vec(&object).unwrap()),
            Err(status) => respond(status.code, json::to_vec(&*status).unwrap()),
        };
        Box::pin(async move {
            match fate {
                Fate::Answered => Ok(serve()),
                Fate::Delayed(there, back) => {
                    let arrival = tokio::spawn(async move {
                        sleep(there).await;
                        serve()
                    });
                    let response = arrival.await.unwrap();
                    sleep(back).await;
                    Ok(response)
                }
                Fate::Lost => std::future::pending().await,
                Fate::Unanswered => {
                    serve();
                    Err(Error::new(ErrorKind::Interrupted, "the connection broke"))
                }
                Fate::Refused(code) => {
                    let status = Status::failure(code, Default::default(), "refused by the test");
                    Ok(respond(code, json::to_vec(&status).unwrap()))
                }
            }
        })
    }
}

fn respond(code: i32, body: Vec<u8>) -> http::Response<Body> {
    let response = http::Response::builder().status(u16::try_from(code).unwrap());
    response.header("content-type", "application/json").body(body.into()).unwrap()
}
