//! Reading what `etcdctl get` prints.

use crate::support::{as_json, config_map, convert};

/// A ConfigMap as a server may store it. Its name could pass for the key of the next value.
fn stored(format: &str, name: &str) -> Vec<u8> {
    convert(&["-o", format], config_map(name) + "data: {a: \"\\n/registry/x\\nk8s\\0\"}\n").clean().stdout
}

fn names(input: &[u8]) -> (Vec<String>, String) {
    let run = convert(&["-o", "json"], input);
    let name = |line: &str| Some(line.split(r#""name":""#).nth(1)?.split('"').next()?.to_owned());
    assert_eq!(run.status, Some(i32::from(!run.stderr.is_empty())));
    (run.text().lines().filter_map(name).collect(), run.stderr)
}

fn printed(values: &[Vec<u8>], with_keys: bool) -> Vec<u8> {
    let mut out = Vec::new();
    for (index, value) in values.iter().enumerate() {
        if with_keys {
            out.extend(format!("/registry/configmaps/default/k:{index}\n").bytes());
        }
        out.extend(value);
        out.push(b'\n');
    }
    out
}

#[test]
fn values_in_any_mix_of_formats_are_read_with_or_without_their_keys() {
    let formats = ["protobuf", "json", "cbor"];
    for with_keys in [true, false] {
        for first in formats {
            let alone = printed(&[stored(first, "a")], with_keys);
            assert_eq!(names(&alone), (vec!["a".into()], String::new()));
            for second in formats {
                let values = [stored(first, "a"), stored(second, "b"), stored(first, "c")];
                assert_eq!(
                    names(&printed(&values, with_keys)),
                    (["a", "b", "c"].map(String::from).into(), String::new())
                );
            }
        }
    }
}

#[test]
fn an_encrypted_value_is_named_and_the_others_are_read() {
    let encrypted = b"k8s:enc:aescbc:v1:key1:\x8f\n/\xff\n{\r\x01hunter2".to_vec();
    for with_keys in [true, false] {
        let values = [encrypted.clone(), stored("protobuf", "a"), encrypted.clone(), as_json(&["b"]).into()];
        let (found, stderr) = names(&printed(&values, with_keys));
        assert_eq!(found, ["a", "b"]);
        assert_eq!(stderr.matches("is encrypted at rest").count(), 2, "{stderr}");
        assert_eq!(stderr.contains("/registry/configmaps/default/k:2"), with_keys);
        assert!(!stderr.contains("hunter2"));
    }
}

#[test]
fn what_is_no_object_is_explained() {
    let cases: [(&[u8], &str); 3] = [
        (b"/registry/pods/a/b\n\n", "--keys-only"),
        (b"/other/program\nhunter2\n", "the value of /other/program is not a Kubernetes object"),
        (br#"{"header":{"cluster_id":1},"kvs":[]}"#, "without -w json"),
    ];
    for (input, explanation) in cases {
        let (found, stderr) = names(input);
        assert!(found.is_empty() && stderr.contains(explanation) && !stderr.contains("hunter2"), "{stderr}");
    }
}
