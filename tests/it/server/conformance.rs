//! A typed kind and its CRD both give kube-apiserver's answers.

use apimachinery::codec::CodecFactory;
use apimachinery::meta::ObjectMeta;
use apimachinery::rest::{Mapping, Request};
use apimachinery::schema::{CrdBuilder, Definition};
use apimachinery::scheme::Scheme;
use apimachinery::server::Strategy;
use apimachinery::{Map, Object, Reflect, Resource, Unstructured, yaml};

use super::memory::Memory;
use super::script::{self, Cone, Kiln, Player, loose, tight};
use super::{kilns, sizes};

fn scheme<R: Resource>() -> Scheme {
    Scheme::builder().resource::<R>().build().unwrap()
}

fn typed<R: Resource>() -> apimachinery::Result<Strategy<R>> {
    Strategy::new(&CodecFactory::new(scheme::<R>()), Mapping::of::<R>())
}

fn custom<R: Resource>() -> Strategy<Unstructured> {
    let definition = Definition::new(&CrdBuilder::new::<R>(&scheme::<R>()).build().unwrap()).unwrap();
    Strategy::for_definition(&definition, Mapping::of::<R>()).unwrap()
}

#[test]
fn a_typed_kind_is_written_as_by_kube_apiserver() {
    Player::new("Kiln").play(script::KILNS, Memory::default().sender(&kilns()));
    sizes::play(Memory::default().sender(&kilns()));
}

#[test]
fn a_custom_resource_is_written_as_by_kube_apiserver() {
    Player::new("Kiln").play(script::KILNS, Memory::default().sender(&custom::<Kiln>()));
    sizes::play(Memory::default().sender(&custom::<Kiln>()));
}

#[test]
fn a_typed_kind_enforces_and_ratchets_its_schema_options() {
    let mut memory = Memory::default();
    let mut player = Player::new("Glaze");
    let before = typed::<loose::Glaze>().unwrap().status(|glaze| &mut glaze.status);
    player.play(script::LOOSE_GLAZES, memory.sender(&before));
    let after = typed::<tight::Glaze>().unwrap().status(|glaze| &mut glaze.status);
    player.play(script::TIGHT_GLAZES, memory.sender(&after));
}

#[test]
fn a_custom_resource_enforces_and_ratchets_its_schema() {
    let mut memory = Memory::default();
    let mut player = Player::new("Glaze");
    player.play(script::LOOSE_GLAZES, memory.sender(&custom::<loose::Glaze>()));
    player.play(script::TIGHT_GLAZES, memory.sender(&custom::<tight::Glaze>()));
}

#[test]
fn rules_are_enforced_or_the_strategy_is_not_made() {
    if !cfg!(feature = "cel") {
        assert_eq!(typed::<Cone>().unwrap_err().hint(), Some("enable apimachinery's feature `cel`"));
        return;
    }
    let cones = typed::<Cone>().unwrap().status(|cone| &mut cone.status);
    Player::new("Cone").play(script::CONES, Memory::default().sender(&cones));
    Player::new("Cone").play(script::CONES, Memory::default().sender(&custom::<Cone>()));
}

#[test]
fn a_required_field_may_be_absent_only_if_its_zero_is_encoded() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "script.example.com", version = "v1", plural = "trays", cluster)]
    struct Tray {
        metadata: ObjectMeta,
        list: Vec<i32>,
        map: Map<i32>,
        text: String,
        #[api(required)]
        size: Option<i32>,
    }

    let trays = typed::<Tray>().unwrap();
    let request = Request::parse("POST", "/apis/script.example.com/v1/trays").unwrap();
    let create = |body: &str| trays.write(&request, |_| None, body.as_bytes(), None);
    assert_eq!(create(r#"{"metadata": {"name": "a"}, "size": 0}"#).unwrap().code, 201);
    assert_eq!(create(r#"{"metadata": {"name": "a"}}"#).unwrap_err().errors().to_string(), "size: Required value");
}

#[test]
fn a_kind_may_be_served_without_its_schema() {
    let codecs = CodecFactory::new(scheme::<tight::Glaze>());
    let glazes = Strategy::<tight::Glaze>::without_schema(&codecs, Mapping::of::<tight::Glaze>()).unwrap();
    let glazes = glazes.status(|glaze| &mut glaze.status);
    Player::new("Glaze").play(script::LOOSE_GLAZES, Memory::default().sender(&glazes));
}

#[test]
fn a_stored_custom_resource_is_read_in_the_version_of_the_request() {
    let strategy = |conversion: &str| {
        let crd = format!(
            "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: script.example.com
  names: {{kind: Kiln}}
  scope: Namespaced
  conversion: {{strategy: {conversion}}}
  versions:
  - {{name: v0, storage: true, schema: {{openAPIV3Schema: {{type: object, properties: {{old: {{type: integer}}}}}}}}}}
  - {{name: v1, served: true, schema: {{openAPIV3Schema: {{type: object, properties: {{new: {{type: integer, default: 2}}}}}}}}}}"
        );
        let definition = Definition::new(&yaml::from_str(&crd).unwrap()).unwrap();
        Strategy::for_definition(&definition, Mapping::of::<Kiln>()).unwrap()
    };
    let kiln = |rest: &str| -> Unstructured {
        yaml::from_str(&format!("{{kind: Kiln, metadata: {{name: a}}, apiVersion: script.example.com/{rest}}}"))
            .unwrap()
    };
    assert_eq!(strategy("None").read_stored(kiln("v0, old: 1")).unwrap(), kiln("v1, new: 2"));
    assert_eq!(strategy("Webhook").read_stored(kiln("v0, old: 1")).unwrap_err().status().code, 500);

    let request = Request::parse("PATCH", &format!("{}/a", super::KILNS)).unwrap();
    let written = strategy("None").write(&request, |_| Some("application/strategic-merge-patch+json"), b"{}", None);
    assert_eq!(written.unwrap_err().status().code, 415);
}
