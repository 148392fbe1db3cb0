//! Serving built-in kinds.

use apimachinery::codec::CodecFactory;
use apimachinery::rest::{Mapping, Request};
use apimachinery::scheme::Scheme;
use apimachinery::server::Strategy;
use apimachinery_api::core::v1::Pod;

/// The schema makes `name` the key of `env`, but kube-apiserver lets a later variable override an earlier one.
#[test]
fn a_built_in_kind_is_not_held_to_its_schema() {
    let codecs = CodecFactory::new(Scheme::builder().resource::<Pod>().build().unwrap());
    let pods = Strategy::<Pod>::new(&codecs, Mapping::of::<Pod>()).unwrap();
    let request = Request::parse("POST", "/api/v1/namespaces/shop/pods").unwrap();
    let body = br#"{"metadata": {"name": "web"}, "spec": {"containers": [
        {"name": "web", "image": "web", "env": [{"name": "A", "value": "1"}, {"name": "A", "value": "2"}]}
    ]}}"#;
    assert_eq!(pods.write(&request, |_| None, body, None).unwrap().code, 201);
}
