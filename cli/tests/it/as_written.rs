//! `apim convert` keeps what a manifest says, and still checks it against its type.

use apimachinery::{Value, cbor, json};
use apimachinery_api::core::v1::Pod;

use crate::support::convert;

fn value(text: &str) -> Value {
    json::from_str(text).unwrap()
}

fn list(items: &[&str]) -> String {
    format!("{{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[\n{}\n]}}", items.join(",\n"))
}

const DENY_ALL: &str =
    r#"{"apiVersion":"networking.k8s.io/v1","kind":"NetworkPolicy","spec":{"ingress":[],"podSelector":{}}}"#;
const MISSPELT: &str = r#"{"apiVersion":"v1","kind":"Pod","spec":{"hostNetwork":false,"hostPid":true,"volumes":[]}}"#;
const MISTYPED: &str = r#"{"apiVersion":"apps/v1","kind":"Deployment","spec":{"replicas":"two"}}"#;

#[test]
fn nothing_is_dropped_or_added_in_any_format() {
    let documents = [
        DENY_ALL,
        r#"{"apiVersion":"apps/v1","kind":"Deployment","spec":{"replicas":5}}"#,
        r#"{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"ClusterRole","metadata":{"labels":null,"name":""}}"#,
        r#"{"apiVersion":"v1","kind":"Pod","spec":{"hostNetwork":false,"overhead":{"cpu":"1000m"}}}"#,
        r#"{"apiVersion":"v1","kind":"Secret","data":{"a":"/w==","b":""}}"#,
        r#"{"apiVersion":"v1","kind":"PodList","items":[{"spec":{"volumes":[]}}]}"#,
        &list(&[DENY_ALL, &list(&[DENY_ALL])]),
    ];
    for document in documents {
        for format in ["yaml", "json", "cbor"] {
            let written = convert(&["-o", format], document).clean().stdout;
            assert_eq!(value(convert(&["-o", "json"], written).clean().text()), value(document), "{format}");
        }
    }
}

#[test]
fn drop_unknown_drops_nothing_else() {
    let pruned = MISSPELT.replace(r#""hostPid":true,"#, "");
    for (input, want) in [(MISSPELT.to_owned(), pruned.clone()), (list(&[MISSPELT]), list(&[&pruned]))] {
        let run = convert(&["-o", "json", "--drop-unknown"], input);
        assert!(run.stderr.contains("spec.hostPid: unknown field; did you mean `hostPID`?"), "{run:?}");
        assert_eq!((run.status, value(run.text())), (Some(0), value(&want)));
    }
}

#[test]
fn drop_unknown_goes_on_past_the_findings_that_are_listed() {
    let fields: String = (0..300).map(|index| format!("x{index}: 1\n")).collect();
    let run = convert(&["--drop-unknown"], format!("apiVersion: v1\nkind: Pod\n{fields}"));
    assert_eq!(run.text(), "apiVersion: v1\nkind: Pod\n");
}

#[test]
fn a_list_is_written_without_its_bad_items() {
    let nested = list(&[MISTYPED]).replace('\n', "");
    let cases = [
        (MISTYPED, "<stdin>:3:64: items[1].spec.replicas: expected an integer"),
        (MISSPELT, "<stdin>:3:61: items[1].spec.hostPid: unknown field"),
        (r#"{"apiVersion":"v1","kind":"Deployment"}"#, "<stdin>:3:1: items[1]: no kind Deployment"),
        (r#"{"apiVersion":"v1","kind":"Pod","kind":"Pod"}"#, "<stdin>:3:33: items[1].kind: duplicate field"),
        (r#"{"metadata":{}}"#, "<stdin>:3:1: items[1]: the object has no"),
        ("7", "<stdin>:3:1: items[1]: expected an object"),
    ];
    for options in [&[][..], &["--typed"]] {
        let arguments = [&["-o", "json", "--strict"], options].concat();
        for (item, problem) in cases {
            let run = convert(&arguments, list(&[DENY_ALL, item]));
            assert!(run.stderr.starts_with(&format!("error: {problem}")), "{options:?} {run:?}");
            assert_eq!((run.status, &value(run.text())["items"]), (Some(1), &vec![value(DENY_ALL)].into()));
        }
        assert!(convert(&arguments, list(&[&nested])).stderr.contains("items[0].items[0].spec.replicas"));
    }
}

#[test]
fn cbor_is_spelt_as_a_server_reads_it() {
    let pod = r#"{"apiVersion":"v1","kind":"Pod","spec":{"priority":1.0,"overhead":{"cpu":0.5,"pods":2},
        "containers":[{"livenessProbe":{"tcpSocket":{"port":80.0}}}]}}"#;
    let written = convert(&["-o", "cbor"], pod).clean().stdout;
    assert_eq!(cbor::from_slice::<Pod>(&written).unwrap(), value(pod).to_typed().unwrap());
    let in_list: Value = cbor::from_slice(&convert(&["-o", "cbor"], list(&[pod])).clean().stdout).unwrap();
    assert_eq!(in_list["items"][0]["spec"]["overhead"], value(r#"{"cpu":"0.5","pods":"2"}"#));
}

#[test]
fn a_list_keeps_its_items_through_protobuf() {
    let input = list(&[DENY_ALL, r#"{"apiVersion":"a.b/v1","kind":"Pie","size":[]}"#]);
    let written = convert(&["-o", "protobuf"], &input).clean().stdout;
    assert_eq!(value(convert(&["-o", "json"], written).clean().text())["items"], value(&input)["items"]);
}

#[test]
fn a_custom_resource_that_is_called_a_list_is_one_object() {
    let allowed = r#"{"apiVersion":"a.b/v1","items":[{"host":"a"},"b"],"kind":"AllowList","metadata":{"labels":{"a":"b"},"name":"x"}}"#;
    assert_eq!(convert(&["-o", "json", "-l", "a=b"], allowed).clean().text().trim_end(), allowed);
    assert_eq!(convert(&["-o", "json", "-l", "a=c"], allowed).clean().text(), "");
}

#[test]
fn an_integer_that_is_rounded_is_one_finding() {
    let large = r#"{"apiVersion":"a.b/v1","kind":"A","id":18446744073709551615}"#;
    for input in [large.to_owned(), list(&[large]), format!("---\n{large}"), format!("---\n{}", list(&[large]))] {
        for options in [&[][..], &["--typed"], &["--unstructured"]] {
            let run = convert(&[&["--strict"], options].concat(), &input);
            assert_eq!((run.status, run.stderr.matches("id: ").count()), (Some(1), 1), "{options:?} {}", run.stderr);
            assert!(!run.text().contains("id:"));
        }
    }
}
