//! From a request to its answer.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use apimachinery::codec::{CodecFactory, Format, Negotiated};
use apimachinery::meta::Status;
use apimachinery::rest::{Discovery, Mapping, Request, Verb};
use apimachinery::schema::OpenApi;
use apimachinery::server::{MAX_NAME_ATTEMPTS, Outcome, Strategy, Write};
use apimachinery::validation::Rejection;
use apimachinery::{Bytes, Kind, Object, Result};
use http::header::WARNING;
use kitchen::listener::{Response, refuse, respond};
use kitchen::pizza::{internal, v1alpha1, v1beta1};

use crate::store::Store;

const VERBS: [&str; 7] = ["create", "delete", "get", "list", "patch", "update", "watch"];

pub struct Server {
    versions: [Strategy<internal::Pizza>; 2],
    discovery: Discovery,
    openapi: OpenApi,
    store: Mutex<Store>,
}

impl Server {
    pub fn new() -> Result<Self> {
        let codecs = CodecFactory::new(kitchen::menu::scheme().build()?);
        let serve = |mapping: Mapping| -> Result<_> {
            Ok(Strategy::<internal::Pizza>::new(&codecs, mapping.with_verbs(VERBS))?.status(|pizza| &mut pizza.status))
        };
        let versions = [serve(Mapping::of::<v1beta1::Pizza>())?, serve(Mapping::of::<v1alpha1::Pizza>())?];
        let discovery = Discovery::from_iter(versions.iter().map(|version| version.mapping().clone()));
        let openapi = OpenApi::builder(codecs.scheme(), &discovery).build()?;
        let store = Store::new(codecs.storage(v1beta1::Pizza::GVK.group_version(), Format::Protobuf));
        Ok(Self { versions, discovery, openapi, store: Mutex::new(store) })
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn answer(self: &Arc<Self>, http: &http::Request<Bytes>) -> Response {
        self.route(http).unwrap_or_else(|rejection| refuse(rejection.status()))
    }

    fn route(self: &Arc<Self>, http: &http::Request<Bytes>) -> Result<Response, Rejection> {
        let request = Request::parse(http.method().as_str(), http.uri().path_and_query().map_or("", |it| it.as_str()))?;
        let header = |name: &str| http.headers().get(name)?.to_str().ok();
        let Some(version) = self.versions.iter().find(|version| version.serves(&request)) else {
            return self.describe(&request, header("accept").unwrap_or_default());
        };
        let negotiated = version.negotiate(&request, header)?;

        let namespace = request.namespace().unwrap_or_default();
        let name = request.name().unwrap_or_default();
        match request.verb() {
            Some(Verb::List) => self.list(&request, &negotiated),
            Some(Verb::Watch) => self.clone().watch(&request, negotiated),
            Some(Verb::Get) => match self.store().get(namespace, name)? {
                Some(pizza) => send(200, &negotiated, &*crate::read::show(pizza, &negotiated)?),
                None => Err(Status::not_found(&version.mapping().gvr().group_resource(), name).into()),
            },
            _ => {
                let outcome = self.write(&version.decode(&request, header, http.body())?)?;
                let mut response = send(outcome.code, &negotiated, outcome.answer())?;
                response.headers_mut().extend(outcome.warnings().filter_map(|it| Some((WARNING, it.try_into().ok()?))));
                Ok(response)
            }
        }
    }

    /// The store stays locked from the read to the commit, so the stored object cannot change in between.
    fn write(&self, write: &Write<internal::Pizza>) -> Result<Outcome<internal::Pizza>, Rejection> {
        let request = write.request();
        let namespace = request.namespace().unwrap_or_default();
        let mut store = self.store();
        let stored = store.get(namespace, request.name().unwrap_or_default())?;
        let proposal = write.propose(stored.as_ref())?;
        let mut outcome = proposal.clone().validate()?;
        for _ in 1..MAX_NAME_ATTEMPTS {
            if !outcome.has_generated_name || store.get(namespace, &outcome.object.metadata.name)?.is_none() {
                break;
            }
            outcome = proposal.clone().validate()?;
        }
        store.commit(outcome.effect, &mut outcome.object)?;
        Ok(outcome)
    }

    /// Discovery and OpenAPI.
    fn describe(&self, request: &Request, accept: &str) -> Result<Response, Rejection> {
        let openapi = || Some(("application/json", self.openapi.document(request.path())?.into()));
        match self.discovery.document(request.path(), accept)?.or_else(openapi) {
            Some((content_type, body)) if request.method() == "GET" => Ok(respond(200, content_type, body)),
            _ => Err(Status::not_served().into()),
        }
    }
}

pub fn send(code: u16, negotiated: &Negotiated, object: &dyn Object) -> Result<Response, Rejection> {
    let mut body = Vec::new();
    let content_type = negotiated.encode(object, &mut body)?;
    Ok(respond(code, content_type, body))
}
