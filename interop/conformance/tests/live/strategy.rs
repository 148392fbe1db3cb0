//! The answers that `server::Strategy` is tested against are kube-apiserver's.

#[path = "../../../../tests/it/server/script.rs"]
mod script;
#[path = "../../../../tests/it/server/sizes.rs"]
mod sizes;

use apimachinery::schema::CrdBuilder;
use apimachinery::scheme::Scheme;
use apimachinery_conformance::Server;
use script::Kiln;

#[test]
fn the_server_answers_as_the_script_says() {
    let (server, scheme) = (Server::connect(), Scheme::builder().resource::<Kiln>().build().unwrap());
    server.install(&CrdBuilder::new::<Kiln>(&scheme).every_version(|it| it.status(true)).build().unwrap().into());
    script::play(|method, url, media_type, body| {
        let reply = server.send(method, url, media_type, body);
        (reply.code, reply.body)
    });
    sizes::play(|method, url, media_type, body| {
        let reply = server.send(method, url, media_type, body);
        (reply.code, reply.body, reply.warnings)
    });
}
