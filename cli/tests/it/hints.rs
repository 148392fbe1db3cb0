//! The commonest mistakes, each with its document, line, column, path and fix.

use crate::support::{config_map, convert};

const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  template:
    spec:
      containers:
      - name: web
        image: nginx
        imagePullPolicy: Always
        env:
        - name: DEBUG
          value: high
";

#[test]
fn a_mistake_in_a_later_document_has_its_place_its_path_and_its_fix() {
    let template = "this looks like an unrendered template";
    // `C` stands for the container's path. The Deployment starts on line 6.
    let cases = [
        ("nginx", "{{ .Values.image }}", "16:17: C.image", template),
        ("nginx", "{{ .Values.image }}:{{ .Values.tag }}", "16:17: C.image", template),
        ("replicas: 2", "replicas: {{ .Values.replicas }}", "11:14: spec.replicas", template),
        ("  replicas: 2", "  {{- if .Values.scaled }}", "11:5: spec", template),
        ("apps/v1", "extensions/v1", "6:1", "this kind exists in apps/v1"),
        ("apps/v1", "v1", "6:1", "this kind exists in apps/v1"),
        ("imagePullPolicy", "imagepullpolicy", "17:9: C.imagepullpolicy", "did you mean `imagePullPolicy`?"),
        ("high", "yes", "20:18: C.env[0].value", "found a boolean; quote this value"),
        ("high", "8080", "20:18: C.env[0].value", "found a number; quote this value"),
        ("        image:", "         image:", "16:15: C", "check the indentation"),
        ("        image:", "       image:", "16:8: spec.template.spec", "check the indentation"),
        ("          value:", "        value:", "20:9: C.value", "did you mean to put it in `env`?"),
        ("value: high", "image: high", "20:11: C.env[0].image", "did you mean to put it beside `env`?"),
        ("  replicas:", "replicas:", "12:11", "check the indentation"),
        ("  name: web", "name: web", "9:1: name", "did you mean to put it in `metadata`?"),
    ];
    let mut wrong = Vec::new();
    for (right, mistake, place, fix) in cases {
        let run = convert(&["--strict"], format!("{}---\n{}", config_map("a"), DEPLOYMENT.replacen(right, mistake, 1)));
        let start = format!("error: <stdin>:{}", place.replace('C', "spec.template.spec.containers[0]"));
        let [headline, line, _] = run.stderr.lines().collect::<Vec<_>>()[..] else { panic!("{run:?}") };
        let is_shown = line.trim_start().starts_with(place.split(':').next().unwrap());
        if !(headline.starts_with(&start) && headline.contains(fix) && headline.ends_with("(document 2)") && is_shown) {
            wrong.push(format!("{mistake}: {}", run.stderr));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

#[test]
fn an_old_version_of_a_kind_is_no_finding() {
    convert(&["--strict"], DEPLOYMENT.replace("apps/v1", "extensions/v1beta1")).clean();
}

#[test]
fn binary_input_is_not_taken_for_text_in_another_encoding() {
    let cases: [(&[u8], &str); 4] = [
        (b"\0\0\x01\x9c\x0a\x05ADDED\x12\x92\x03\x0a\x8f\x03k8s\0", "a protobuf watch stream"),
        (b"\x1f\x8b\x08\0", "compressed with gzip"),
        (b"\xa1\x44kind\x43Pod", "the input is binary"),
        (b"\x89PNG\r\n\x1a\n\0\0", "the input is binary"),
    ];
    for (input, explanation) in cases {
        let run = convert(&[], input);
        assert!(run.stderr.contains(explanation) && !run.stderr.contains("UTF-8"), "{run:?}");
    }
}
