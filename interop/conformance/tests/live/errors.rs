use apimachinery::json;
use apimachinery::meta::Status;
use apimachinery_conformance::Server;

#[test]
fn a_missing_object_is_not_found() {
    let reply = Server::connect().get("/api/v1/namespaces/default/configmaps/absent");
    let status: Status = json::from_str(&reply.body.to_string()).unwrap();
    assert!(status.is_not_found(), "{status:?}");
}
