//! Strategic patches of lists in which a merge key repeats or is missing.

use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::{ErrorKind, Map, Reflect, Result, Str, Value, json};

use super::value;

#[derive(Reflect)]
struct Pod {
    #[api(patch_strategy = "merge", merge_key = "name")]
    containers: Vec<Container>,
    #[api(patch_strategy = "merge", merge_key = "port", list_keys = ["port", "protocol"])]
    ports: Vec<Port>,
    #[api(patch_strategy = "merge")]
    finalizers: Vec<Str>,
}

#[derive(Reflect)]
struct Container {
    name: Str,
    #[api(patch_strategy = "merge", merge_key = "name")]
    env: Vec<Variable>,
    #[api(patch_strategy = "merge", merge_key = "port", list_keys = ["port", "protocol"])]
    ports: Vec<Port>,
}

#[derive(Reflect)]
struct Variable {
    name: Str,
    value: Str,
}

#[derive(Reflect)]
struct Port {
    port: i32,
    #[api(default = "TCP")]
    protocol: Option<Str>,
}

fn client() -> Patcher {
    Patcher::for_type::<Pod>()
}

fn server() -> Patcher {
    client().merge_ambiguous(true)
}

/// `<TCP` and `<UDP` each open a port with the number 53.
fn pod(text: &str) -> Value {
    value(&text.replace("<TCP", "{port: 53, protocol: TCP").replace("<UDP", "{port: 53, protocol: UDP"))
}

fn with_env(variables: &str) -> String {
    let variable = |it: &str| format!("{{name: {}, value: '{}'}}", &it[..1], &it[2..]);
    let variables: Vec<_> = variables.split_whitespace().map(variable).collect();
    format!("containers: [{{name: a, env: [{}]}}]", variables.join(", "))
}

/// A computed patch has one effect on a server and on a client.
#[track_caller]
fn applied(patch: &Patch, document: &Value) -> Value {
    let result = server().apply(patch, document.clone()).unwrap();
    assert_eq!(client().apply(patch, document.clone()).unwrap(), result);
    result
}

fn three_way(documents: [&Value; 3]) -> Result<Patch> {
    client().three_way(PatchType::Strategic, documents[0], documents[1], documents[2])
}

#[test]
fn a_two_way_patch_replaces_no_more_than_it_must() {
    for (original, modified, want) in [
        (
            "ports: [<TCP}, <UDP}, {port: 80}]",
            "ports: [<TCP}, <UDP}, {port: 80, name: web}]",
            "{$setElementOrder/ports: [{port: 53}, {port: 53}, {port: 80}], ports: [{port: 80, name: web}]}",
        ),
        (
            "ports: [<TCP}, <UDP}]",
            "ports: [<UDP}]",
            "{$setElementOrder/ports: [{port: 53}], ports: [<UDP}, {port: 53, $patch: delete}]}",
        ),
        ("ports: [<TCP}, <UDP}]", "ports: [<TCP}, <UDP, to: 1}]", "ports: [<TCP}, <UDP, to: 1}, {$patch: replace}]"),
        ("ports: []", "ports: [<TCP}, <UDP}]", "ports: [<TCP}, <UDP}, {$patch: replace}]"),
        (
            "containers: [{name: a, ports: [<TCP}, {port: 80}]}, {name: b}]",
            "containers: [{name: a, ports: [<TCP}, {port: 80}, <UDP}]}, {name: b}]",
            "{$setElementOrder/containers: [{name: a}, {name: b}],
              containers: [{name: a, ports: [<TCP}, {port: 80}, <UDP}]}, {name: a, $patch: delete}]}",
        ),
        ("ports: [<TCP}]", "ports: [<TCP}, {port: 80}, <UDP}]", "{$patch: replace, ports: [<TCP}, {port: 80}, <UDP}]}"),
        ("{ports: [{}], a: 1}", "{ports: [{}], a: 2}", "a: 2"),
        ("finalizers: [a, a]", "finalizers: [a]", "{$setElementOrder/finalizers: [a], finalizers: [a]}"),
        ("finalizers: [b, a]", "finalizers: [a, b]", "$setElementOrder/finalizers: [a, b]"),
    ] {
        let patch = client().diff(PatchType::Strategic, &pod(original), &pod(modified)).unwrap();
        assert_eq!(patch.body(), &pod(want), "{original} to {modified}");
        assert_eq!(applied(&patch, &pod(original)), pod(modified));
    }
}

#[test]
fn a_three_way_patch_keeps_what_only_the_live_object_has() {
    let ports = [
        ["[<TCP}, <UDP}]", "[<TCP}]", "[<TCP, node: 1}, <UDP, node: 2}, {port: 80}]", "[<TCP, node: 1}, {port: 80}]"],
        ["[<TCP}]", "[]", "[<TCP}, <UDP}]", "[<UDP}]"],
        ["[{port: 53}]", "[{port: 53, to: 1}]", "[<UDP}, <TCP}]", "[<UDP}, <TCP, to: 1}]"],
        ["[<TCP}]", "[<TCP}, <UDP}]", "[<TCP, node: 1}, {port: 80}]", "[<TCP, node: 1}, <UDP}, {port: 80}]"],
        ["[]", "[<UDP}]", "[<TCP}]", "[<UDP}, <TCP}]"],
        ["[<TCP, name: a}]", "[]", "[<UDP, name: b}]", "[<UDP, name: b}]"],
        // One port that changes its protocol is still that port.
        ["[<TCP}]", "[<UDP}]", "[<TCP, node: 1}]", "[<UDP, node: 1}]"],
        ["[]", "[<UDP, name: a}]", "[<TCP, name: a}]", "[<UDP, name: a}]"],
    ];
    let variables = [
        ["A=1 B=1 A=1", "A=1 B=1", "A=1 B=1 A=1", "A=1 B=1"],
        ["A=1 B=1 A=2", "A=1 B=2 A=3", "A=1 B=1 A=2 C=1", "A=1 B=2 A=3 C=1"],
        ["A=1", "A=2", "A=9 A=1", "A=9 A=2"],
        ["A=1", "A=2", "A=1 A=2", "A=2"],
        ["A=1 A=2", "A=1 A=2", "A=1", "A=1 A=2"],
    ];
    let ports = ports.map(|row| row.map(|ports| format!("ports: {ports}")));
    for row in ports.into_iter().chain(variables.map(|row| row.map(with_env))) {
        let [original, modified, current, want] = row.each_ref().map(|text| pod(text));
        let patch = three_way([&original, &modified, &current]).unwrap();
        assert_eq!(applied(&patch, &current), want, "{row:?}");
    }
}

#[test]
fn a_dropped_list_is_removed_unless_others_have_added_to_it() {
    for (original, current, want) in [
        ("ports: [<TCP}, <UDP}]", "ports: [<TCP, node: 1}, <UDP}]", "{}"),
        ("ports: [<TCP}]", "ports: [<TCP}, <UDP}]", "ports: [<UDP}]"),
        ("ports: [<TCP}]", "ports: [<TCP}, {port: 80}]", "ports: [{port: 80}]"),
        ("finalizers: [ours]", "finalizers: [ours, theirs]", "finalizers: [theirs]"),
    ] {
        let patch = three_way([&pod(original), &pod("{}"), &pod(current)]).unwrap();
        assert_eq!(applied(&patch, &pod(current)), pod(want));
    }
}

#[test]
fn an_item_that_is_added_again_holds_no_directive() {
    let [original, modified, current] = [&with_env("A=1 B=1"), &with_env("A=1"), "containers: [{name: b}]"].map(pod);
    let patched = applied(&three_way([&original, &modified, &current]).unwrap(), &current);
    assert_eq!(patched["containers"][0], modified["containers"][0]);
}

#[test]
fn a_conflict_is_about_one_twin_and_has_its_index_in_the_modified_document() {
    let [original, modified] = ["ports: [<TCP, to: 1}, <UDP, to: 1}]", "ports: [<TCP, to: 1}, <UDP, to: 2}]"].map(pod);
    let careful =
        |current| client().overwrite(false).three_way(PatchType::Strategic, &original, &modified, &pod(current));
    careful("ports: [<TCP, to: 1, node: 1}, <UDP, to: 1, node: 2}]").unwrap();
    let error = careful("ports: [<UDP, to: 3}, <TCP, to: 1}]").unwrap_err();
    assert_eq!((error.kind(), error.path().to_string()), (ErrorKind::Conflict, "ports[1].to".into()));
}

#[test]
fn a_missing_key_is_reported_in_the_document_that_lacks_it() {
    let sound = pod("containers: [{name: a, env: [{name: A}]}]");
    let faulty = pod("containers: [{name: z}, {name: a, env: [{name: A}, {value: b}]}]");
    let patch = Patch::new(PatchType::Strategic, sound.clone());
    for (outcome, document) in [
        (client().diff(PatchType::Strategic, &faulty, &sound).map(drop), 1),
        (client().diff(PatchType::Strategic, &sound, &faulty).map(drop), 2),
        (three_way([&faulty, &sound, &sound]).map(drop), 1),
        (three_way([&sound, &faulty, &sound]).map(drop), 2),
        (three_way([&sound, &sound, &faulty]).map(drop), 3),
        (client().apply(&patch, faulty.clone()).map(drop), 1),
    ] {
        let want = format!("document {document}: containers[1].env[1]: an item lacks its merge key `name`");
        assert_eq!(outcome.unwrap_err().to_string(), want);
    }
}

#[test]
fn only_a_server_merges_a_patch_that_loses_an_item() {
    let (both, twice) = ("ports: [<TCP, name: t}, <UDP, name: u}]", &*with_env("A=1 A=2"));
    for (document, patch, refused_at) in [
        (both, "ports: [<UDP, to: 1}]", Some("ports[0]")),
        (both, "ports: [{port: 53, to: 1}]", Some("ports[0]")),
        (both, "ports: [{port: 80}, <UDP, $patch: delete}]", Some("ports[1]")),
        ("ports: [<TCP}]", "ports: [<UDP, $patch: delete}]", Some("ports[0]")),
        ("ports: []", "ports: [{port: 53}, <UDP}]", Some("ports[1]")),
        (twice, &with_env("A=3"), Some("containers[0].env[0]")),
        (&with_env("B=1"), twice, Some("containers[0].env[1]")),
        (both, "ports: [<TCP, to: 1}]", None),
        (both, "ports: [{port: 53, name: t, to: 1}]", None),
        (both, "ports: [{port: 80}]", None),
        (both, "ports: [{port: 53, $patch: delete}]", None),
        (both, "ports: [<TCP, $patch: delete}, <UDP, $patch: delete}]", None),
        (both, "ports: [<UDP}, <TCP}, {$patch: replace}]", None),
        ("ports: []", "ports: [{port: 80, name: web}, {port: 80, to: 1}]", None),
    ] {
        let patch = Patch::new(PatchType::Strategic, pod(patch));
        let on_a_server = server().apply(&patch, pod(document)).unwrap();
        let outcome = client().apply(&patch, pod(document)).map_err(|error| error.path().to_string());
        assert_eq!(outcome, refused_at.map_or(Ok(on_a_server), |path| Err(path.to_owned())), "{patch:?}");
    }
}

/// Seeded choices.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    /// Some of the nine ports, in any order. Three share each number, and each has a name of its own.
    fn ports(&mut self) -> Vec<Map<Value>> {
        let mut ports = Vec::new();
        for number in 1..4 {
            for protocol in ["TCP", "UDP", "SCTP"] {
                if self.below(5) < 2 {
                    let mut port = Map::from([("protocol", protocol), ("name", &format!("{protocol}{number}"))]);
                    port.insert("port", Value::Int(number));
                    port.insert("to", Value::Int(self.below(2) as i64));
                    ports.insert(self.below(ports.len() + 1), port);
                }
            }
        }
        ports
    }

    fn variables(&mut self) -> Value {
        let variable = |_| format!("{}={} ", ["A", "B", "C"][self.below(3)], self.below(3));
        let mut variables: Vec<String> = (0..5).map(variable).collect();
        variables.truncate(self.below(6));
        pod(&with_env(&variables.concat()))
    }
}

#[test]
fn random_variables_become_the_modified_ones() {
    let mut dice = Dice(1);
    for _ in 0..1000 {
        let (original, modified) = (dice.variables(), dice.variables());
        let two_way = client().diff(PatchType::Strategic, &original, &modified).unwrap();
        for patch in [two_way, three_way([&original, &modified, &original]).unwrap()] {
            assert_eq!(applied(&patch, &original), modified, "from {original:?} by {patch:?}");
        }
    }
}

#[test]
fn random_ports_become_the_modified_ones_beside_those_of_others() {
    let mut dice = Dice(2);
    let find = |ports: &[Map<Value>], port: &Map<Value>| ports.iter().position(|it| it["name"] == port["name"]);
    for round in 0..2000 {
        let (original, modified, mut current) = (dice.ports(), dice.ports(), dice.ports());
        for port in &mut current {
            port.insert("node", port["name"].clone());
        }
        // A list at the top is replaced with the whole document, and one in a container with that container.
        let wrap = |ports: &[Map<Value>]| {
            let mut holder = Map::<Value>::from([("ports", ports.to_vec())]);
            holder.insert("name", "a".into());
            if round % 2 == 0 { Value::from(holder) } else { Map::<Value>::from([("containers", [holder])]).into() }
        };
        let documents = [wrap(&original), wrap(&modified), wrap(&current)];
        let case = json::to_string(&Value::from(documents.clone())).unwrap();
        let patched = applied(&three_way(documents.each_ref()).unwrap(), &documents[2]);
        let again = three_way([&documents[1], &documents[1], &patched]).unwrap();
        assert_eq!(applied(&again, &patched), patched, "{case}");

        let holder = if round % 2 == 0 { &patched } else { &patched["containers"][0] };
        let ports = holder["ports"].as_list().unwrap().iter().map(|port| port.as_map().unwrap().clone());
        let (mut ours, mut theirs): (Vec<_>, Vec<_>) = ports.partition(|port| find(&modified, port).is_some());
        for port in &mut ours {
            let node = port.remove("node");
            assert!(find(&current, port).is_none() || node.as_ref() == Some(&port["name"]), "{case}");
        }
        assert_eq!(ours, modified, "{case}");
        current.retain(|port| find(&original, port).is_none() && find(&modified, port).is_none());
        theirs.sort_by_key(|port| find(&current, port));
        assert_eq!(theirs, current, "{case}");
    }
}
