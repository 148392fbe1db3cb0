//! `apim convert --selector`.

use crate::support::convert;

fn labelled(api_version: &str, kind: &str, name: &str) -> String {
    format!(
        r#"{{"apiVersion":"{api_version}","kind":"{kind}","metadata":{{"labels":{{"app":"{name}"}},"name":"{name}"}}}}"#
    )
}

fn names(output: &str) -> Vec<&str> {
    output.split(r#""name":""#).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn only_matching_objects_are_written() {
    let bare = r#"{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"bare"}}"#;
    let input = [&labelled("v1", "ConfigMap", "web"), &labelled("example.com/v1", "Pizza", "db"), bare].join("\n");
    let cases: [(&str, &[&str]); 5] = [
        ("app=web", &["web"]),
        ("app in (web, db)", &["web", "db"]),
        ("app!=web", &["db", "bare"]),
        ("app=none", &[]),
        ("", &["web", "db", "bare"]),
    ];
    for (selector, want) in cases {
        assert_eq!(names(convert(&["-o", "json", "-l", selector], &input).clean().text()), want, "{selector}");
    }
}

#[test]
fn a_list_keeps_its_matching_items() {
    for (api_version, list, kind) in [("v1", "List", "Pod"), ("v1", "PodList", "Pod"), ("a.io/v1", "PieList", "Pie")] {
        let items = [labelled(api_version, kind, "web"), labelled(api_version, kind, "db")].join(",");
        let input = format!(r#"{{"apiVersion":"{api_version}","kind":"{list}","items":[{items}]}}"#);
        let run = convert(&["-o", "json", "--selector", "app=db"], input).clean();
        assert_eq!(names(run.text()), ["db"], "{list}");
        assert!(run.text().contains(&format!(r#""kind":"{list}""#)));
    }
}

#[test]
fn a_tested_label_that_is_no_string_gets_a_warning() {
    let pie = "{apiVersion: a.io/v1, kind: Pie, metadata: {name: apple, labels: {size: 1, app: web}}}";
    for input in [format!("---\n{pie}"), format!("apiVersion: v1\nkind: List\nitems: [{pie}]")] {
        let run = convert(&["-o", "json", "-l", "size=1"], &input);
        assert_eq!((run.status, names(run.text()).len()), (Some(0), 0));
        assert!(run.stderr.contains("the label size is not a string"), "{}", run.stderr);
        assert_eq!(names(convert(&["-o", "json", "-l", "app=web"], &input).clean().text()), ["apple"]);
    }
}

#[test]
fn a_bad_selector_is_a_usage_error_with_its_place() {
    let run = convert(&["-l", "app in web"], "");
    assert_eq!((run.status, run.text()), (Some(2), ""));
    assert!(run.stderr.contains(": column 8: expected `(`"), "{}", run.stderr);
}
