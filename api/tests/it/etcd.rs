//! Values that kube-apiserver stored in etcd.

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::scheme::Scheme;

use crate::stored;

const NAMES: [&str; 6] = ["configmap", "deployment", "lease", "pod", "role", "service"];

fn codecs() -> CodecFactory {
    CodecFactory::new(Scheme::builder().install(apimachinery_api::register).build().unwrap())
}

#[test]
fn stored_values_decode_to_gos_json() {
    let codecs = codecs();
    for name in NAMES {
        let decoded = codecs.decoder().decode(&stored(&format!("{name}.bin"))).unwrap();
        assert_eq!(decoded.findings(), [], "{name}");
        let json = codecs.encoder(Format::Json).to_vec(decoded.object()).unwrap();
        assert_eq!(String::from_utf8(json), String::from_utf8(stored(&format!("{name}.json"))));
    }
}

#[test]
fn stored_values_and_their_json_encode_to_the_stored_bytes() {
    let codecs = codecs();
    for name in NAMES {
        let bytes = stored(&format!("{name}.bin"));
        for input in [&bytes, &stored(&format!("{name}.json"))] {
            let decoded = codecs.decoder().decode(input).unwrap();
            assert!(codecs.encoder(Format::Protobuf).to_vec(decoded.object()).unwrap() == bytes, "{name}");
        }
    }
}
