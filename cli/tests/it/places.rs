//! Every command shows where a problem is, and keeps to the limits.

use std::process::Command;

use crate::support::{APIM, Folder, Run};

const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n  - name: a\n";

/// Runs `line` beside the files `pod`, which is good, and `f`.
fn run(test: &str, line: &str, f: &str) -> Run {
    let folder = Folder::new(test);
    folder.write("pod", POD);
    folder.write("f", f);
    Command::new(APIM).args(line.split(' ')).current_dir(folder.0).output().unwrap().into()
}

#[test]
fn a_problem_comes_with_its_line_unless_that_may_be_of_a_secret() {
    let (number, broken) = (format!("{POD}    image: 1\n"), format!("{POD}    image: \"x\n"));
    for (line, f, want, shows_line) in [
        ("apply f --field-manager m", &*number, "f:8:5: spec.containers[0].image: expected a string", true),
        ("apply f --field-manager m", &number, "quote this value", true),
        ("apply f --field-manager m --update", &number, "f:8:5: spec.containers[0].image: expected a string", true),
        ("diff pod f", &broken, "f:8:12: ", true),
        ("patch f --patch-file pod", &broken, "f:8:12: ", true),
        ("patch f --patch-file pod", &broken.replace("Pod", "Secret"), "f:8:12: ", false),
        (
            "patch pod --type json --patch-file f",
            "- {op: test, path: /kind, value: Pod}\n- op: remove\n  path: /a\n",
            "f:",
            false,
        ),
        ("patch pod --patch-file f", "a: 1\n---\nb: 2\n", "f:3:1: expected one document", false),
    ] {
        let run = run("places", line, f);
        assert!(run.status == Some(1) && run.stderr.contains(want), "{line}: {run:?}");
        assert_eq!(run.stderr.contains(" | "), shows_line, "{line}: {run:?}");
    }
}

#[test]
fn validate_and_apply_keep_to_the_limits_of_typed_objects() {
    let empty = format!("{POD}{}", "  - {}\n".repeat(2000));
    let quantity = format!("{POD}    resources: {{limits: {{cpu: '1e30'}}}}\n");
    for command in ["validate f", "apply f --field-manager m"] {
        for (f, limit, name) in [
            (&empty, "expansion_allowance_bytes=100000", "max_expansion"),
            (&quantity, "max_quantity_exponent=20", "max_quantity_exponent is 20"),
        ] {
            let run = run("typed-limits", &format!("{command} --limit {limit}"), f);
            assert!(run.status == Some(1) && run.stderr.contains(name), "{command} {limit}: {run:?}");
        }
    }
    let run = run("typed-limits", "validate f --limit max_findings=5", &empty);
    assert_eq!(run.stderr.matches("error: ").count(), 6, "{run:?}");
    assert!(run.stderr.contains("1995 more problems are not listed"), "{run:?}");
}
