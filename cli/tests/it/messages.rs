//! How errors and warnings are printed, and when their line is withheld.

use crate::files::saved_forms;
use crate::support::{as_json, config_map, convert};

#[test]
fn a_bad_document_is_shown_in_place_however_it_was_saved() {
    let text = format!("{}---\n{}data: {{é日: 1}}\n---\n{}", config_map("a"), config_map("b"), config_map("c"));
    let expected = "\
error: <stdin>:10:12: data.é日: expected a string, found a number; quote this value (document 2)
   10 | data: {é日: 1}
      |             ^
";
    for saved in saved_forms(&text) {
        let run = convert(&["-o", "json"], saved);
        assert_eq!((run.status, run.text(), &*run.stderr), (Some(1), &*as_json(&["a", "c"]), expected));
    }
}

#[test]
fn common_mistakes_come_with_their_fix_and_their_line() {
    let pod = "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - env: [{valueFrom: {secretKeyRef: {key: data}}}]\n";
    let cases = [
        (format!("{pod}    imagePullPolicey: Always\n"), "did you mean `imagePullPolicy`?", "6 |     imagePull"),
        (format!("{pod}    image: {{{{ .Values.image }}}}\n"), "unrendered template", "6 |     image: {{"),
        (format!("{pod}\timage: a\n"), "indent with spaces", r"6 | \timage: a"),
        (format!("{pod}--- a\n"), "only a comment may follow", "6 | --- a"),
        (format!("```yaml\n{pod}```\n"), "Markdown code fence", "1 | ```yaml"),
        (format!("// exported\n{}", as_json(&["a"])), "remove the comment", "1 | // exported"),
        (pod.replacen(": ", ":\u{a0}", 1), "no-break space follows the colon", r"1 | apiVersion:\u{a0}v1"),
        (pod.replacen(": ", ":", 1), "no space follows the colon", "1 | apiVersion:v1"),
        (format!("[{}]", as_json(&["a"])), "the items of a List", "1 | [{"),
        ("apiVersion: a.b/v1\nkind: Pizza\n  large\n".into(), "kind: a kind has only ASCII", "1 | apiVersion"),
        (config_map("a") + &config_map("b"), "is a --- missing", "5 | apiVersion: v1"),
        ("apiVersion: v1\nkind: Deployment\n".into(), "this kind exists in apps/v1", "1 | apiVersion: v1"),
        ("apiVersion: app/v1\nkind: Deployment\n".into(), "this kind exists in apps/v1", "1 | apiVersion: app/v1"),
        ("apiVersion: apps/v1\nkind: Deploymnet\n".into(), "did you mean `Deployment`?", "1 | apiVersion"),
        ("{\"kind\":\"Secret\"}\n{\"kind\":\"Pod\",\"apiVersion\":\"v1\",\"spec\":1}".into(), "spec: ", "2 | {"),
    ];
    for (input, hint, line) in cases {
        let run = convert(&[], input);
        assert!(run.stderr.contains(hint) && run.stderr.contains(line), "{hint}: {}", run.stderr);
    }
}

#[test]
fn a_custom_resource_may_share_its_name_with_a_built_in_kind() {
    convert(&["--strict"], "apiVersion: serving.knative.dev/v1\nkind: Service\n").clean();
}

#[test]
fn no_line_of_what_may_be_a_secret_is_shown() {
    let secret = r#"{"apiVersion":"v1","kind":"Secret","stringData":{"a":"hunter2"}}"#;
    let bad_pod = r#"{"apiVersion":"v1","kind":"Pod","spec":1}"#;
    let cases = [
        "apiVersion: v1\nkind: Secret\ndata:\n  a: hunter2!\n",
        "apiVersion: v1\nkind: Secret\npassword: hunter2\n",
        "password: \"hunter2\napiVersion: v1\nkind: 'Secret'\n",
        "apiVersion: v1\nkind:\n  Secret\npassword: hunter2\n",
        "apiVersion: v1\nkind: \"Sec\\x72et\"\npassword: hunter2\n",
        "apiVersion: v1\ntype: &k Secret\nkind: *k\npassword: hunter2\n",
        "apiVersion: v1\nkind: {{ .Kind }}hunter2\n",
        "apiVersion: v1\nkind: Secrte\ndata:\n  a: hunter2: b\n",
        "apiVersion: v1\nkind: Secret\n  hunter2\n",
        "stringData: {a: hunter2}\n",
        "apiVersion: v1\nkind: Secret\n---\npassword: hunter2: b\n",
        "apiVersion: v1\nkind: Secret\nstringData:\n  a: |\n-----BEGIN hunter2\n",
        "apiVersion: v1\nkind: Secret\nkind: Pod\npassword: hunter2\n",
        "apiVersion: v1\nkind: SecretList\nitems:\n- password: hunter2\n",
        "apiVersion: v1\nkind: List\nitems:\n- kind: Pod\n- kind: Secret\n  a: hunter2: b\n",
        "apiVersion: v1\nkind: List\nitems:\n- kind: ConfigMap\n  data: {}\n- data:\n    a: hunter2: b\n",
        r#"{"apiVersion":"v1","kind":"Pod","spec":"{\"kind\":\"Secret\",\"a\":\"hunter2\"}"}"#,
        &format!("{secret}{bad_pod}"),
        &format!("{bad_pod} {secret}"),
        &format!("{bad_pod}\n{}", &secret[..secret.len() - 3]),
    ];
    for input in cases {
        for saved in saved_forms(input) {
            let run = convert(&["--strict"], saved);
            assert!(run.stderr.starts_with("error: <stdin>:"), "{input}: {run:?}");
            assert!(!run.stderr.contains("hunter2"), "{input}: {}", run.stderr);
        }
    }
}

#[test]
fn a_long_line_is_cut_around_the_place() {
    let filler = "é".repeat(5000);
    let input = format!(r#"{{"apiVersion":"v1","kind":"ConfigMap","data":{{"a":"{filler}","b":7,"c":"{filler}"}}}}"#);
    let run = convert(&[], input);
    let [_, line, caret] = run.stderr.lines().collect::<Vec<_>>()[..] else { panic!("{run:?}") };
    assert!(line.starts_with("    1 | ...é") && line.ends_with("é...") && line.chars().count() < 120, "{line}");
    assert_eq!(line.chars().nth(caret.len() - 1), Some('7'));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    for tail in ["a: \x1b[2J\n", "\"\\e[2J\": 1\n", "\u{202e}a: 1\n"] {
        let run = convert(&[], config_map("a") + tail);
        assert!(run.stderr.contains(r"\u{") && run.stderr.is_ascii() && !run.stderr.contains('\x1b'), "{run:?}");
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_with_their_place() {
    let run = convert(&[], b"kind: Pod\na: caf\xe9\n");
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.starts_with("error: <stdin>:2:7: the text is not valid UTF-8"), "{run:?}");
}
