//! Random edits of a document: of its bytes, and of the structure that its format has.

use apimachinery::codec::Format;
use apimachinery_conformance::Random;
use serde_json::Value;

use super::records;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", "\n", "\t", "\r\n", "\r", "\"", "'", "\\", ",", ":", ": ", "- ", "? ", "#", " #", "[", "]", "{", "}", "|", ">",
    "&a ", "*a", "!", "%", "-", "+", ".", "0", "e", "/", "=", "---\n", "\n---\n", "\n...\n", "null", "é", "\u{85}",
    "\u{a0}", "\u{2028}", "\u{2029}", "\u{feff}", "\u{1f600}", "\\u0000", "\\ud800", "\\n",
];

#[rustfmt::skip]
const JSON_VALUES: &[&str] = &[
    "null", "true", "0", "-0", "-1", "1.0", "1.5", "1e2", "1E-7", "1e21", "1e999", "-0.0", "2147483648", "-2147483649",
    "9223372036854775807", "9223372036854775808", "[]", "{}", "[null]", "[[]]", "[{}]", "[1]", r#"["a"]"#, r#"{"a":null}"#,
    r#"{"a":"b"}"#, r#"{"a":1,"a":2}"#, r#""""#, r#""a""#, r#""1""#, r#""null""#, r#"" 1Gi ""#, r#""1.5e3""#, r#""+.1m""#,
    r#""YQ==""#, r#""YQ""#, r#""YR==\n""#, r#""1h2.5m""#, r#""<\u2028\u0000""#, r#""v1""#, r#""/v1""#, r#""a/b/c""#,
    r#""2024-02-29T23:59:59.5+01:00""#, r#""2024-02-29T1:02:03Z""#, r#""0001-01-01T00:00:00Z""#,
    r#""2024-02-29T00:00:00.000001Z""#, r#""9999-12-31T23:59:59-01:00""#,
];

#[rustfmt::skip]
const YAML_VALUES: &[&str] = &[
    "", "~", "yes", "Off", "010", "08", "0x1F", "0o7", "-0b1", "1_0", "+1", ".5", "1.", "1e3", ".inf", "22:22", "2024-01-02",
    "2024-01-02T03:04:05Z", "18446744073709551615", "<<", "=", "a b", "a: b", "'it''s'", "\"\\x41\\_\\\n  b\"", "&a b",
    "&a {b: c}", "*a", "{<<: *a}", "!!str 1", "!!int \"1\"", "!!float 1", "!!null", "!!binary YQ==", "!!map {}", "! 1", "!x y",
    "[a, b: c, -]", "{a, b: }", "[a,\n b]", "|\n        a\n\n         b", ">-\n        a\n        b\n", "|+\n        a\n",
    "a\n        b",
];

/// `seed`, after one to three edits.
pub fn document(seed: &[u8], random: &mut Random) -> Vec<u8> {
    let mut document = seed.to_vec();
    for _ in 0..*random.pick(&[1, 1, 1, 2, 2, 3]) {
        let edited = match Format::detect(&document) {
            _ if random.below(3) == 0 => None,
            Format::Protobuf => records::edit(&document[4..], random).map(|body| [&document[..4], &body].concat()),
            Format::Json => json(&document, random),
            _ => yaml(&document, random),
        };
        document = edited.unwrap_or_else(|| bytes(&document, random));
    }
    document
}

pub fn bytes(document: &[u8], random: &mut Random) -> Vec<u8> {
    let start = random.below(document.len() + 1);
    let (before, rest) = document.split_at(start);
    let (some, after) = rest.split_at(rest.len().min(1 + random.below(8)));
    let past_one = rest.get(1..).unwrap_or_default();
    match random.below(12) {
        0 => before.to_vec(),
        1 => [before, after].concat(),
        2 => [before, some, rest].concat(),
        3 => [before, past_one].concat(),
        4 => [before, &[random.below(256) as u8], past_one].concat(),
        5 | 6 => [before, &[rest.first().unwrap_or(&0) ^ 1 << random.below(7)], past_one].concat(),
        7 => [before, random.pick(PIECES).as_bytes(), past_one].concat(),
        _ => [before, random.pick(PIECES).as_bytes(), rest].concat(),
    }
}

fn json(document: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    // A tree cannot hold every spelling, nor a key twice, so these stand in until it is text again.
    const KEY: &str = "\u{1}key";
    const VALUE: &str = "\u{1}value";

    let mut root: Value = serde_json::from_slice(document).ok()?;
    let mut pointers = Vec::new();
    collect_pointers(&root, "", &mut pointers);
    let pointer = pointers.get(random.below(pointers.len()))?;
    let (parent, name) = pointer.rsplit_once('/')?;
    let (own, other) = (root.pointer(pointer)?.clone(), root.pointer(random.pick(&pointers).as_str())?.clone());
    let new = random.pick(&[&VALUE.into(), &VALUE.into(), &own, &other]).to_owned().clone();
    match (root.pointer_mut(parent)?, random.below(5)) {
        (Value::Object(members), 0) => drop(members.remove(name)),
        (Value::Object(members), 1) => drop(members.insert(KEY.into(), new)),
        (Value::Array(items), 0 | 1) => items.push(new),
        _ => *root.pointer_mut(pointer)? = new,
    }
    let key = if random.below(4) == 0 { name.to_uppercase() } else { name.to_owned() };
    let text = if random.below(4) == 0 { format!("{root:#}") } else { root.to_string() };
    let text = text.replace(&Value::from(KEY).to_string(), &Value::from(key).to_string());
    Some(text.replace(&Value::from(VALUE).to_string(), random.pick::<&str>(JSON_VALUES)).into())
}

fn collect_pointers(value: &Value, pointer: &str, all: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => {
            members.iter().map(|(key, it)| (key.replace('~', "~0").replace('/', "~1"), it)).collect()
        }
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        _ => return,
    };
    for (name, child) in children {
        let pointer = format!("{pointer}/{name}");
        collect_pointers(child, &pointer, all);
        all.push(pointer);
    }
}

fn yaml(document: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let mut lines: Vec<String> = str::from_utf8(document).ok()?.split('\n').map(String::from).collect();
    let (at, other) = (random.below(lines.len()), random.below(lines.len()));
    let line = lines[at].clone();
    let (lead, content) = line.split_at(line.len() - line.trim_start_matches([' ', '-']).len());
    let key = content.split_once(':').map(|(key, _)| key);
    let values = *random.pick(&[YAML_VALUES, YAML_VALUES, JSON_VALUES]);
    let value = random.pick(values);
    match (random.below(12), key) {
        (0, _) => drop(lines.remove(at)),
        (1, _) => lines.insert(other, line),
        (2, _) => lines.swap(at, other),
        (3, _) => {
            lines[at] = line.strip_prefix(' ').filter(|_| other % 2 == 0).map_or(format!(" {line}"), String::from)
        }
        (4, _) => lines.insert(at, random.pick(&["", "  ", "# note", "    # note", "---", "..."]).to_string()),
        (5, _) => lines[at].push_str(random.pick::<&str>(PIECES)),
        (6, Some(_)) => lines.insert(at, format!("{lead}{value}: a")),
        (_, Some(key)) => lines[at] = format!("{lead}{key}: {value}"),
        (_, None) => lines[at] = format!("{lead}{value}"),
    }
    Some(lines.join("\n").into())
}
