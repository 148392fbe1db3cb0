//! The core's script of requests, whose answers are kube-apiserver's.

#[path = "../../../../tests/it/server/script.rs"]
mod script;
#[path = "../../../../tests/it/server/sizes.rs"]
mod sizes;

use std::sync::Arc;

use apimachinery::schema::CrdBuilder;
use apimachinery::scheme::Scheme;
use apimachinery_apiserver::registry::{CustomResource, Registration, Resource, Settings};
use apimachinery_apiserver::storage::Storage;
use script::{Cone, Kiln, Player, loose, tight};
use tokio::runtime::Runtime;

use super::harness::{Server, settings};

pub fn runtime() -> Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

/// Plays each script against a typed kind, and then against its CRD.
pub fn play(runtime: &Runtime, storage: Arc<dyn Storage>) {
    for is_custom in [false, true] {
        let prefix = if is_custom { "/custom" } else { "/typed" }.into();
        let stage = Stage { runtime, settings: Settings { storage: storage.clone(), prefix, ..settings() }, is_custom };

        let kilns = || Resource::<Kiln>::new().status(|kiln| &mut kiln.status);
        Player::new("Kiln").play(script::KILNS, stage.sender(kilns()));
        sizes::play(stage.sender(kilns()));
        Player::new("Cone").play(script::CONES, stage.sender(Resource::<Cone>::new().status(|cone| &mut cone.status)));

        let mut player = Player::new("Glaze");
        player.play(script::LOOSE_GLAZES, stage.sender(Resource::<loose::Glaze>::new().status(|it| &mut it.status)));
        player.play(script::TIGHT_GLAZES, stage.sender(Resource::<tight::Glaze>::new().status(|it| &mut it.status)));
    }
}

struct Stage<'a> {
    runtime: &'a Runtime,
    settings: Settings,
    is_custom: bool,
}

impl Stage<'_> {
    fn sender<R: apimachinery::Resource>(
        &self,
        typed: Resource<R>,
    ) -> impl FnMut(&str, &str, &str, &[u8]) -> script::Answer {
        let scheme = Scheme::builder().resource::<R>().build().unwrap();
        let resource: Registration = match self.is_custom {
            true => CustomResource::new(CrdBuilder::new::<R>(&scheme).build().unwrap()).into(),
            false => typed.into(),
        };
        let server = self.runtime.block_on(async { Server::new(scheme, self.settings.clone(), resource) });
        move |method, url, media_type, body| {
            let answer =
                self.runtime.block_on(server.send(&format!("{method} {url}"), &[("content-type", media_type)], body));
            (answer.code, answer.json.clone(), answer.warnings())
        }
    }
}
