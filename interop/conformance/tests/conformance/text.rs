//! Text stays text: Go reads back any string that we write, as a key or a value, in every format.

use apimachinery::codec::Format;
use apimachinery::{Map, Object, Unstructured, json};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_conformance::{Random, Reference, Tally, number_from};
use serde_json::{Value, json};

use crate::document::CODECS;

#[path = "../../../../tests/it/text/pieces.rs"]
mod pieces;

fn text(random: &mut Random) -> String {
    let piece = |random: &mut Random| match random.below(8) {
        0 => char::from(random.below(256) as u8).to_string(),
        1 => char::from_u32(random.below(0x11_0000) as u32).map(String::from).unwrap_or_default(),
        _ => random.pick(pieces::PIECES).to_string(),
    };
    let (count, repeats) = (*random.pick(&[0, 1, 1, 1, 2, 2, 3, 4, 8, 16]), *random.pick(&[1, 1, 1, 1, 1, 1, 1, 40]));
    (0..count).map(|_| piece(random)).collect::<String>().repeat(repeats)
}

#[test]
fn go_reads_back_any_string() {
    let (mut random, mut reference, mut tally) = (Random::seeded(), Reference::start(), Tally::default());
    let count = number_from("APIMACHINERY_STRINGS", 1000);
    for _ in 0..count {
        let (key, value) = (text(&mut random), text(&mut random));
        let typed = ConfigMap { data: Map::from([(&*key, &*value)]), ..Default::default() };
        // `z` sorts last, and the end of a YAML document is a special place.
        let content = json!({"apiVersion": "a/v1", "kind": "A", "z": [{&key: [&value, {&value: &key}]}, &key]});
        let untyped: Unstructured = json::from_str(&content.to_string()).unwrap();
        let of_typed = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {}, "data": {&key: &value}});

        let mut cases = Vec::new();
        for &format in Format::ALL {
            let write = |object: &dyn Object| CODECS.encoder(format).to_vec(object).unwrap();
            cases.push((format, write(&typed), true, &of_typed));
            // Protobuf is always written from a type.
            cases.push(match format {
                Format::Protobuf => (format, write(&typed), false, &of_typed),
                _ => (format, write(&untyped), false, &content),
            });
        }
        let answers = reference.read(cases.iter().map(|(_, bytes, typed, _)| (&bytes[..], *typed)));
        for ((format, _, _, wanted), answer) in cases.iter().zip(answers) {
            let read = answer.map(|line| serde_json::from_slice::<Value>(&line).unwrap().to_string().into_bytes());
            tally.same(format!("{key:?}: {value:?} in {format}"), read, wanted.to_string().as_bytes());
        }
    }
    assert_eq!(tally.finish(), count * 8);
}
