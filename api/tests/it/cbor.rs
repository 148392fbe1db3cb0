//! CBOR as kube-apiserver sends it, with its keys shuffled.

use apimachinery::codec::{CodecFactory, FieldValidation, Format, Typing};
use apimachinery::meta::{List, PartialObjectMetadata};
use apimachinery::scheme::Scheme;

#[test]
fn a_recorded_body_is_the_object_that_its_json_twin_is() {
    let scheme = Scheme::builder().install(apimachinery_api::core::v1::register).kind::<List<PartialObjectMetadata>>();
    let codecs = CodecFactory::new(scheme.build().unwrap());
    let lists = ["list-page1", "list-page2", "partial-metadata-list"];
    for name in lists.into_iter().chain(["status-404", "status-409-conflict", "status-409-exists", "status-422"]) {
        for typing in [Typing::Typed, Typing::Unstructured] {
            let decoder = codecs.decoder().typing(typing).field_validation(FieldValidation::Strict);
            let [cbor, json] = ["cbor", "json"].map(|extension| {
                let path = format!("{}/../tests/data/wire/{name}.{extension}", env!("CARGO_MANIFEST_DIR"));
                decoder.decode(&std::fs::read(path).unwrap()).unwrap()
            });
            assert_eq!(cbor.format(), Format::Cbor);
            assert_eq!((cbor.gvk(), cbor.object()), (json.gvk(), json.object()), "{name}");
        }
    }
}
