//! The least server that the script can be played against.

use std::collections::HashMap;

use apimachinery::meta::Status;
use apimachinery::rest::Request;
use apimachinery::server::{self, Effect, Filter, Strategy};
use apimachinery::validation::Rejection;
use apimachinery::{Object, Reflect, json};

use super::script::Answer;

/// It holds JSON, so that the type of a kind can change between requests.
#[derive(Default)]
pub struct Memory {
    objects: HashMap<String, Vec<u8>>,
    revision: u64,
}

impl Memory {
    pub fn sender<T: Object + Reflect + Clone>(
        &mut self,
        strategy: &Strategy<T>,
    ) -> impl FnMut(&str, &str, &str, &[u8]) -> Answer {
        move |method, url, media_type, body| {
            let request = Request::parse(method, url).unwrap();
            self.answer(strategy, &request, media_type, body).unwrap_or_else(|rejection| {
                (rejection.status().code as u16, serde_json::to_value(rejection.status()).unwrap(), Vec::new())
            })
        }
    }

    fn answer<T: Object + Reflect + Clone>(
        &mut self,
        strategy: &Strategy<T>,
        request: &Request,
        media_type: &str,
        body: &[u8],
    ) -> Result<Answer, Rejection> {
        if request.method() == "GET" {
            server::list_options(request)?;
            Filter::new(request, &[])?;
            return Ok((200, serde_json::json!({}), Vec::new()));
        }
        let header = |name: &str| (name == "content-type").then_some(media_type);
        let stored = request.name().and_then(|name| self.objects.get(name));
        let stored: Option<T> = stored.map(|bytes| json::from_slice(bytes).unwrap());
        let mut outcome = strategy.write(request, header, body, stored.as_ref())?;

        let name = outcome.object.metadata().unwrap().name().to_owned();
        match outcome.effect {
            Effect::Create | Effect::CheckName if self.objects.contains_key(&name) => {
                return Err(Status::already_exists(&strategy.mapping().gvr().group_resource(), &name).into());
            }
            Effect::Create | Effect::Update => {
                self.revision += 1;
                outcome.object.metadata_mut().unwrap().set_resource_version(&self.revision.to_string());
                self.objects.insert(name, json::to_vec(&outcome.object).unwrap());
            }
            Effect::Delete => {
                self.objects.remove(&name);
            }
            Effect::CheckName | Effect::None => {}
        }
        let mut answer = Vec::new();
        strategy.negotiate(request, header)?.encode(outcome.answer(), &mut answer)?;
        Ok((outcome.code, serde_json::from_slice(&answer).unwrap(), outcome.warnings().collect()))
    }
}
