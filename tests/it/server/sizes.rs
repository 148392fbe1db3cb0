//! The size of bodies and of warnings, as kube-apiserver bounds them. The live tests confirm it.

use serde_json::{Value, json};

const KILNS: &str = "/apis/script.example.com/v1/namespaces/kube-public/kilns";
const LIMIT: usize = 3 << 20;

/// `send` takes the method, the URL, the body's type and the body, and gives the code, the answer and
/// the warnings. No object exists.
pub fn play(mut send: impl FnMut(&str, &str, &str, &[u8]) -> (u16, Value, Vec<String>)) {
    let kiln = json!({"apiVersion": "script.example.com/v1", "kind": "Kiln", "metadata": {"name": "a"}});
    let create = format!("{KILNS}?dryRun=All");
    let named = format!("{KILNS}/a?dryRun=All&fieldManager=m");

    for (method, url, media_type, code) in [
        ("POST", &create, "application/json", 201),
        ("PUT", &named, "application/json", 404),
        ("PATCH", &named, "application/merge-patch+json", 404),
        ("PATCH", &named, "application/apply-patch+yaml", 201),
    ] {
        let mut body = kiln.to_string().into_bytes();
        body.resize(LIMIT, b' ');
        assert_eq!(send(method, url, media_type, &body).0, code, "{method} {media_type}");
        body.push(b' ');
        let (code, answer, _) = send(method, url, media_type, &body);
        assert_eq!((code, &answer["reason"]), (413, &json!("RequestEntityTooLarge")), "{method} {media_type}");
        assert_eq!(answer["message"], "Request entity too large: limit is 3145728");
    }

    // The lengths of the unknown fields' names, and those of the headers. A whole header is 26 longer
    // than its name, and a cut one has 256 characters of text.
    for (names, want) in [
        (vec![4080], vec![4106]),
        (vec![4081], vec![265]),
        (vec![300; 20], vec![265; 16]),
        (vec![2000, 2000, 2000, 10, 300], vec![265, 265, 265, 36, 265]),
        (vec![30; 99], vec![56; 90]),
    ] {
        let mut body = kiln.clone();
        for (at, length) in names.iter().enumerate() {
            body[format!("{at:03}{}", "é".repeat(length - 3))] = 1.into();
        }
        let (_, _, warnings) = send("POST", &create, "application/json", body.to_string().as_bytes());
        assert_eq!(Vec::from_iter(warnings.iter().map(|it| it.chars().count())), want, "{names:?}");
    }
}
