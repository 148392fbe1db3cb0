//! The answers that `server::Strategy` is tested against are kube-apiserver's.

#[path = "../../../../tests/it/server/script.rs"]
mod script;
#[path = "../../../../tests/it/server/sizes.rs"]
mod sizes;

use std::time::Duration;

use apimachinery::Resource;
use apimachinery::schema::CrdBuilder;
use apimachinery::scheme::Scheme;
use apimachinery_conformance::Server;
use script::{Answer, Cone, Kiln, Player, loose, tight};

fn install<R: Resource>(server: &Server) {
    let scheme = Scheme::builder().resource::<R>().build().unwrap();
    server.install(&CrdBuilder::new::<R>(&scheme).build().unwrap().into());
}

fn sender(server: &Server) -> impl FnMut(&str, &str, &str, &[u8]) -> Answer {
    |method, url, media_type, body| {
        let reply = server.send(method, url, media_type, body);
        (reply.code, reply.body, reply.warnings)
    }
}

/// The script looks at objects that a garbage collector would already have removed.
#[test]
fn with_no_controllers_the_server_answers_as_the_script_says() {
    let server = Server::connect();
    install::<Kiln>(&server);
    Player::new("Kiln").play(script::KILNS, sender(&server));
    sizes::play(sender(&server));
}

#[test]
fn the_server_ratchets_as_the_script_says() {
    let server = Server::connect();
    let mut player = Player::new("Glaze");
    install::<loose::Glaze>(&server);
    player.play(script::LOOSE_GLAZES, sender(&server));

    install::<tight::Glaze>(&server);
    let probe = serde_json::json!({
        "apiVersion": "script.example.com/v1", "kind": "Glaze", "metadata": {"name": "probe"}, "spec": {"degrees": 9},
    });
    let is_tightened = |_| {
        std::thread::sleep(Duration::from_millis(100));
        server.send_json("POST", "/apis/script.example.com/v1/namespaces/default/glazes?dryRun=All", &probe).code == 422
    };
    assert!((0..600).any(is_tightened), "the server did not take up the new schema");
    player.play(script::TIGHT_GLAZES, sender(&server));
}

#[test]
fn the_server_runs_rules_as_the_script_says() {
    let server = Server::connect();
    install::<Cone>(&server);
    Player::new("Cone").play(script::CONES, sender(&server));
}
