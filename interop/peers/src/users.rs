//! The cases on a user's type: the same structs, with our derive and with serde's.

use apimachinery::json;

use crate::{Case, Entry};

pub const CASES: &[Entry] = &[
    ("derived-json-decode", || {
        let text = sample();
        Case::ours(move || json::from_slice::<ours::Backup>(text).unwrap())
            .rust("serde's derive with serde_json", move || serde_json::from_slice::<theirs::Backup>(text).unwrap())
    }),
    ("derived-json-encode", || {
        let ours: ours::Backup = json::from_slice(sample()).unwrap();
        let theirs: theirs::Backup = serde_json::from_slice(sample()).unwrap();
        Case::ours(move || json::to_vec(&ours).unwrap())
            .rust("serde's derive with serde_json", move || serde_json::to_vec(&theirs).unwrap())
    }),
];

macro_rules! types {
    ($module:ident, $(#[$derive:meta])*) => {
        mod $module {
            use std::collections::BTreeMap;

            $(#[$derive])*
            pub struct Backup {
                schedule: String,
                keep_last: i32,
                suspended: bool,
                labels: BTreeMap<String, String>,
                targets: Vec<Target>,
            }

            $(#[$derive])*
            pub struct Target {
                name: String,
                storage_class: String,
                size_bytes: i64,
                compression_ratio: f64,
                encrypted: bool,
                retry_limit: Option<i32>,
                include_paths: Vec<String>,
            }
        }
    };
}

types!(ours, #[derive(apimachinery::Reflect)]);
types!(theirs, #[derive(serde::Serialize, serde::Deserialize)] #[serde(rename_all = "camelCase")]);

/// A document that both write back unchanged.
fn sample() -> &'static [u8] {
    let target = |index: i64| {
        format!(
            r#"{{"name":"volume-{index}","storageClass":"standard-regional","sizeBytes":{},"compressionRatio":0.{index}5,"encrypted":true,"retryLimit":{index},"includePaths":["/var/lib/postgresql/data","/etc/postgresql"]}}"#,
            (index + 1) << 30
        )
    };
    let targets: Vec<String> = (0..20).map(target).collect();
    let text = format!(
        r#"{{"schedule":"0 3 * * *","keepLast":14,"suspended":false,"labels":{{"app":"ledger","tier":"data"}},"targets":[{}]}}"#,
        targets.join(",")
    );
    assert_eq!(json::to_string(&json::from_str::<ours::Backup>(&text).unwrap()).unwrap(), text);
    assert_eq!(serde_json::to_string(&serde_json::from_str::<theirs::Backup>(&text).unwrap()).unwrap(), text);
    text.leak().as_bytes()
}
