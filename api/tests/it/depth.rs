//! Input at the depth limit fits the 2 MiB stack of a spawned thread, even in a debug build.

use apimachinery::codec::{CodecFactory, Format, Typing};
use apimachinery::scheme::Scheme;
use apimachinery::{ErrorKind, Unstructured, Value, json};
use apimachinery_api::apiextensions::v1::{CustomResourceDefinition, JSONSchemaProps};

const LIMIT: usize = 256;

/// Each way in which a schema holds another: what opens it, what closes it, and its levels.
const NESTINGS: [(&str, &str, usize); 6] = [
    (r#"{"not":"#, "}", 1),
    (r#"{"items":"#, "}", 1),
    (r#"{"additionalProperties":"#, "}", 1),
    (r#"{"allOf":["#, "]}", 2),
    (r#"{"properties":{"a":"#, "}}", 2),
    (r#"{"unknown":["#, "]}", 2),
];

fn on_a_small_stack(run: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

/// A schema of `depth` levels.
fn schema((open, close, levels): (&str, &str, usize), depth: usize) -> String {
    let (count, rest) = ((depth - 1) / levels, (depth - 1) % levels);
    format!("{}{}{}", open.repeat(count), ["{}", r#"{"not":{}}"#][rest], close.repeat(count))
}

/// A CRD of `depth` levels, of which five are around its schema.
fn crd(nesting: (&str, &str, usize), depth: usize) -> Vec<u8> {
    let spec = format!(r#"{{"versions":[{{"schema":{{"openAPIV3Schema":{}}}}}]}}"#, schema(nesting, depth - 5));
    format!(r#"{{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","spec":{spec}}}"#).into()
}

/// The JSON depth of the deepest CRD that protobuf's limit lets in.
fn deepest_in_protobuf((open, ..): (&str, &str, usize)) -> usize {
    let is_union = [r#"{"items":"#, r#"{"additionalProperties":"#].contains(&open);
    if !is_union {
        return LIMIT;
    }
    // A union is a message of its own, so each schema below the outermost takes two levels.
    let outermost_schema = 6;
    outermost_schema + (LIMIT - outermost_schema) / 2
}

fn codecs() -> CodecFactory {
    CodecFactory::new(Scheme::builder().install(apimachinery_api::apiextensions::v1::register).build().unwrap())
}

#[test]
fn the_deepest_crd_passes_through_every_format_typed_and_unstructured() {
    on_a_small_stack(|| {
        let codecs = codecs();
        for (nesting, typing) in NESTINGS.into_iter().flat_map(|it| [(it, Typing::Typed), (it, Typing::Unstructured)]) {
            let decoder = codecs.decoder().typing(typing).with_defaults(true);
            assert_eq!(decoder.decode(&crd(nesting, LIMIT + 1)).unwrap_err().kind(), ErrorKind::Limit);
            let object = decoder.decode(&crd(nesting, LIMIT)).unwrap().into_object();
            assert!(*object.clone() == *object && format!("{object:?}").len() > LIMIT);
            for format in [Format::Json, Format::Yaml, Format::Cbor] {
                let bytes = codecs.encoder(format).pretty(true).to_vec(&*object).unwrap();
                assert!(*decoder.decode(&bytes).unwrap().object() == *object, "{nesting:?} in {format}");
            }
        }
    });
}

#[test]
fn the_deepest_protobuf_is_read_and_written_in_every_format() {
    on_a_small_stack(|| {
        let codecs = codecs();
        let encoder = codecs.encoder(Format::Protobuf);
        let decoder = codecs.decoder();
        // The last nesting is an unknown field of JSON, which protobuf cannot hold.
        for nesting in &NESTINGS[..5] {
            let from_json = |depth| decoder.decode(&crd(*nesting, depth)).unwrap().into_object();
            let through_protobuf = |depth| decoder.decode(&encoder.to_vec(&*from_json(depth)).unwrap());
            let deepest = deepest_in_protobuf(*nesting);
            if deepest < LIMIT {
                assert_eq!(through_protobuf(deepest + 1).unwrap_err().kind(), ErrorKind::Limit, "{nesting:?}");
            }
            let object = through_protobuf(deepest).unwrap().into_object();
            assert!(*object == *from_json(deepest), "{nesting:?}");
            for &format in Format::ALL {
                let bytes = codecs.encoder(format).to_vec(&*object).unwrap();
                assert!(*decoder.decode(&bytes).unwrap().object() == *object, "{nesting:?} in {format}");
            }
        }
    });
}

#[test]
fn the_deepest_crd_converts_and_crosses_the_serde_bridge() {
    on_a_small_stack(|| {
        for nesting in &NESTINGS[..5] {
            let typed: CustomResourceDefinition = json::from_slice(&crd(*nesting, LIMIT)).unwrap();
            let untyped: Unstructured = Value::from_typed(&typed).unwrap().try_into().unwrap();
            assert!(untyped.to_typed::<CustomResourceDefinition>().unwrap() == typed);
            let bridged = serde_json::to_value(&typed).unwrap();
            assert!(serde_json::from_value::<CustomResourceDefinition>(bridged.clone()).unwrap() == typed);
            let deeper = serde_json::from_value::<JSONSchemaProps>(serde_json::json!({ "default": bridged }));
            assert!(deeper.unwrap_err().to_string().contains("max_depth"));
        }
    });
}
