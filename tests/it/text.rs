//! Text stays text: any string, as a key or a value, is read back unchanged from every format.

mod pieces;

use apimachinery::codec::{FieldValidation, Format, Typing};
use apimachinery::{Map, Object, Unstructured, Value, yaml};
use proptest::prelude::*;
use proptest::{collection, sample};

use crate::kitchen::{Oven, codecs};

fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        3 => sample::select(pieces::PIECES).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    let pieces = prop_oneof![collection::vec(piece.clone(), 0..4), collection::vec(piece, 0..16)];
    (pieces, prop_oneof![7 => Just(1), 1 => Just(40)]).prop_map(|(pieces, repeats)| pieces.concat().repeat(repeats))
}

fn read_back(object: &dyn Object, format: Format, typing: Typing) -> Box<dyn Object> {
    let codecs = codecs();
    let decoder = codecs.decoder().typing(typing).field_validation(FieldValidation::Strict);
    decoder.decode(&codecs.encoder(format).to_vec(object).unwrap()).unwrap().into_object()
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_typed_object_keeps_any_string(key in text(), value in text()) {
        let mut oven = Oven::default();
        oven.spec.fuel = key.as_str().into();
        oven.spec.notes = Map::from([(&*key, &*value)]);
        for &format in Format::ALL {
            let typed = read_back(&oven, format, Typing::Typed);
            prop_assert_eq!(typed.downcast_ref(), Some(&oven), "{}", format);
            let untyped = read_back(&oven, format, Typing::Unstructured).downcast::<Unstructured>().unwrap();
            prop_assert_eq!(untyped.content()["spec"]["notes"][&*key].as_str(), Some(&*value), "{}", format);
        }
    }

    #[test]
    fn an_unstructured_object_keeps_any_string(key in text(), value in text()) {
        // `z` sorts last, and the end of a YAML document is a special place.
        let content = serde_json::json!({"apiVersion": "a/v1", "kind": "A", "z": [{&key: [&value, {&value: &key}]}, &key]});
        let object = Unstructured::try_from(Value::from(content)).unwrap();
        for format in [Format::Json, Format::Yaml, Format::Cbor] {
            let again = read_back(&object, format, Typing::Unstructured);
            prop_assert_eq!(again.downcast_ref(), Some(&object), "{}", format);
        }
    }

    #[test]
    fn a_string_alone_is_a_yaml_document(value in text()) {
        prop_assert_eq!(yaml::from_str::<String>(&yaml::to_string(&value).unwrap()), Ok(value));
    }
}
