//! Whole commands on small files. Each expects what kube-apiserver does or, where Kubernetes' own
//! tools lose data, the result that loses none.

use std::process::Command;

use apimachinery::{Bytes, Map, Value, json};

use crate::support::{APIM, Folder, Run};

#[test]
fn each_command_has_its_recorded_outcome() {
    let mut errors = Vec::new();
    for line in include_str!("../data/commands.jsonl").lines() {
        let row: Value = json::from_str(line).unwrap();
        if let Err(error) = check(&row) {
            errors.push(format!("{}: {error}", row["name"].as_str().unwrap()));
        }
    }
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}

fn check(row: &Value) -> Result<(), String> {
    let folder = Folder::new(&format!("commands/{}", row["name"].as_str().unwrap()));
    for (name, text) in row["files"].as_map().into_iter().flatten() {
        folder.write(name.as_str(), text.as_str().unwrap());
    }
    for (name, bytes) in row["files_base64"].to_typed::<Map<Bytes>>().unwrap() {
        folder.write(name.as_str(), bytes);
    }

    let run = apim(&folder, &texts(&row["args"]));
    let printed = format!("{}{}", run.text(), run.stderr);
    let status = Value::Int(run.status.unwrap().into());
    if row["exit"] != status && !row["exit"].as_list().is_some_and(|allowed| allowed.contains(&status)) {
        return Err(format!("it exits with {status:?}: {printed}"));
    }
    if let Some(text) = texts(&row["mentions"]).iter().find(|text| !printed.contains(**text)) {
        return Err(format!("it does not mention {text}: {printed}"));
    }
    if let Some(text) = texts(&row["never"]).iter().find(|text| printed.contains(**text)) {
        return Err(format!("it mentions {text}: {printed}"));
    }
    if row["want"].is_null() && row["absent"].is_null() {
        return Ok(());
    }

    let result = match row["patches"].as_str() {
        Some(target) => {
            folder.write("output.json", &run.stdout);
            apim(&folder, &["patch", target, "--patch-file", "output.json", "-o", "json"]).clean()
        }
        None => run,
    };
    let output: Value = json::from_str(result.text()).unwrap();
    if !row["want"].is_null() && !contains(&output, &row["want"]) {
        return Err(format!("it prints {}", result.text()));
    }
    match texts(&row["absent"]).into_iter().find(|path| look_up(&output, path).is_some()) {
        Some(path) => Err(format!("it prints {path}: {}", result.text())),
        None => Ok(()),
    }
}

fn apim(folder: &Folder, arguments: &[&str]) -> Run {
    Command::new(APIM).current_dir(&folder.0).args(arguments).output().unwrap().into()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_list().into_iter().flatten().map(|text| text.as_str().unwrap()).collect()
}

/// Objects match as subsets, and lists item by item.
fn contains(value: &Value, want: &Value) -> bool {
    match (value, want) {
        (Value::Map(members), Value::Map(wanted)) => {
            wanted.iter().all(|(name, want)| members.get(name).is_some_and(|member| contains(member, want)))
        }
        (Value::List(items), Value::List(wanted)) => {
            items.len() == wanted.len() && items.iter().zip(wanted).all(|(item, want)| contains(item, want))
        }
        _ => value == want,
    }
}

fn look_up<'a>(value: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.').try_fold(value, |value, step| match value {
        Value::List(items) => items.get(step.parse::<usize>().unwrap()),
        _ => value.as_map()?.get(step),
    })
}
