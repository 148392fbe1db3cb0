//! Our OpenAPI documents against the server's own, and in the hands of kubectl.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::mpsc;

use apimachinery::meta::{ObjectMeta, Quantity};
use apimachinery::rest::{Discovery, Mapping};
use apimachinery::schema::OpenApi;
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, Str};
use apimachinery_conformance::Server;
use serde_json::{Value, json};

/// Calls `compare` with our document and the server's, for each group version that the server has built in.
fn for_each_document(mut compare: impl FnMut(&Value, &Value)) {
    let server = Server::connect();
    let scheme = Scheme::builder().install(apimachinery_api::register).build().unwrap();
    let openapi = OpenApi::builder(&scheme, &Discovery::from_scheme(&scheme)).build().unwrap();
    let index = server.get("/openapi/v3").success();
    let mut compared = 0;
    for (path, _) in members(&index["paths"]) {
        let is_group_version = path == "api/v1" || (path.starts_with("apis/") && path.split('/').count() == 3);
        // The other tests install custom resources.
        if !is_group_version || path.contains("example") {
            continue;
        }
        let path = format!("/openapi/v3/{path}");
        let ours = openapi.document(&path).unwrap_or_else(|| panic!("we have no {path}"));
        compare(&serde_json::from_slice(&ours).unwrap(), &server.get(&path).success());
        compared += 1;
    }
    assert!(compared > 20, "{compared}");
}

/// Fails unless the differences are exactly those of a file, so that an entry cannot outlive its reason.
#[track_caller]
fn assert_listed(differences: &BTreeSet<String>, file: &str) {
    let text = std::fs::read_to_string(format!("{}/tests/live/openapi/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let listed: BTreeSet<String> = lines.map(String::from).collect();
    let new: Vec<_> = differences.difference(&listed).collect();
    let gone: Vec<_> = listed.difference(differences).collect();
    assert!(new.is_empty() && gone.is_empty(), "not listed: {new:#?}\nlisted, but no difference: {gone:#?}");
}

#[test]
fn the_built_in_kinds_have_the_servers_schemas_and_merge_rules() {
    let mut differences = BTreeSet::new();
    for_each_document(|ours, theirs| {
        for (name, schema) in members(&theirs["components"]["schemas"]) {
            let Some(own) = ours["components"]["schemas"].get(name) else {
                differences.insert(format!("missing {name}"));
                continue;
            };
            for (field, property) in members(&schema["properties"]) {
                let own = &own["properties"][field];
                if own.is_null() {
                    differences.insert(format!("missing {name}.{field}"));
                } else if outline(own) != outline(property) {
                    println!("{name}.{field}: ours is {}, the server's is {}", outline(own), outline(property));
                    differences.insert(format!("different {name}.{field}"));
                }
            }
        }
    });
    assert_listed(&differences, "schemas.txt");
}

#[test]
fn the_built_in_kinds_have_the_servers_operations() {
    let mut differences = BTreeSet::new();
    for_each_document(|ours, theirs| {
        for (path, method, operation) in operations(theirs) {
            // We do not describe the discovery document, the deprecated paths for watches, or what lies
            // behind a proxy.
            let is_discovery = path.ends_with('/');
            if is_discovery || path.contains("/watch/") || path.ends_with("/proxy/{path}") {
                continue;
            }
            let own = &ours["paths"][path][method];
            if own.is_null() {
                differences.insert(format!("missing {method} {path}"));
                continue;
            }
            for key in ["operationId", "x-kubernetes-action", "x-kubernetes-group-version-kind"] {
                assert_eq!(own[key], operation[key], "{method} {path}");
            }
        }
        for (path, method, _) in operations(ours) {
            if theirs["paths"][path].is_null() {
                differences.insert(format!("extra {path}"));
            } else if theirs["paths"][path][method].is_null() {
                differences.insert(format!("extra {method} {path}"));
            }
        }
    });
    assert_listed(&differences, "operations.txt");
}

/// Each operation of a document, after its path and its method.
fn operations(document: &Value) -> Vec<(&String, &String, &Value)> {
    let mut operations = Vec::new();
    for (path, item) in members(&document["paths"]) {
        for (method, operation) in members(item) {
            if method != "parameters" {
                operations.push((path, method, operation));
            }
        }
    }
    operations
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// A field's type, and how it is merged.
fn outline(schema: &Value) -> Value {
    if schema.is_null() {
        return Value::Null;
    }
    let reference = schema.get("$ref").unwrap_or(&schema["allOf"][0]["$ref"]).as_str();
    // We spell these out, where the server refers to an object without properties.
    if schema["x-kubernetes-preserve-unknown-fields"] == true
        || reference.is_some_and(|it| [".RawExtension", ".FieldsV1", ".JSON"].iter().any(|name| it.ends_with(name)))
    {
        return json!("anything");
    }
    let rules = ["patch-strategy", "patch-merge-key", "list-type", "list-map-keys", "map-type"];
    let rules = rules.map(|rule| &schema[format!("x-kubernetes-{rule}")]);
    json!([reference, schema["type"], rules, outline(&schema["items"]), outline(&schema["additionalProperties"])])
}

/// A flat bread.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "restaurant.example.com", version = "v1", plural = "pizzas", namespaced)]
struct Pizza {
    metadata: ObjectMeta,
    /// What goes on top.
    #[api(list_keys = ["name"])]
    toppings: Vec<Topping>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Topping {
    name: Str,
    weight: Option<Quantity>,
}

/// A server of the test's own, with one Pizza. It reports each write, as its first lines and its body.
fn serve() -> (String, mpsc::Receiver<(String, Value)>) {
    let scheme = Scheme::builder().resource::<Pizza>().build().unwrap();
    let discovery = Discovery::from_iter([Mapping::of::<Pizza>()]);
    let openapi = OpenApi::builder(&scheme, &discovery).build().unwrap();
    let (listener, (writes, written)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let (head, body) = read_request(&stream);
            let Some(path) = head.split([' ', '?']).nth(1) else { continue };
            let answer = match openapi.document(path) {
                Some(document) => Some(document.to_vec()),
                None if path.ends_with("/pizzas/lunch") => Some(pizza(json!([{"name": "ham"}])).into_bytes()),
                None => discovery.document(path, "application/json").unwrap().map(|(_, body)| body),
            };
            if head.starts_with("PATCH") {
                writes.send((head.clone(), serde_json::from_slice(&body).unwrap())).unwrap();
            }
            let (status, answer) = answer.map_or(("404 Not Found", Vec::new()), |answer| ("200 OK", answer));
            let head = format!("HTTP/1.1 {status}\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n");
            stream.write_all(&[head.as_bytes(), &answer].concat()).unwrap();
        }
    });
    (address, written)
}

fn read_request(stream: &TcpStream) -> (String, Vec<u8>) {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head).unwrap() > "\r\n".len() {}
    let length = head.lines().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).unwrap();
    (head, body)
}

fn pizza(toppings: Value) -> String {
    let metadata = json!({"name": "lunch", "namespace": "default"});
    json!({"apiVersion": "restaurant.example.com/v1", "kind": "Pizza", "metadata": metadata, "toppings": toppings})
        .to_string()
}

fn kubectl(address: &str, arguments: &[&str], input: &str) -> String {
    let program = std::env::var("APIMACHINERY_KUBECTL").unwrap_or("kubectl".into());
    let mut command = Command::new(program);
    command.args(["--kubeconfig=/dev/null", "--cache-dir", env!("CARGO_TARGET_TMPDIR"), "--server", address]);
    let piped = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().expect("kubectl is installed");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn kubectl_explains_a_field() {
    let text = kubectl(&serve().0, &["explain", "pizzas.toppings"], "");
    for part in ["FIELD: toppings <[]Topping>", "What goes on top.", "name\t<string> -required-", "weight\t<Quantity>"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn kubectl_leaves_validation_to_the_server_and_merges_by_our_keys() {
    let (address, written) = serve();
    kubectl(&address, &["apply", "-f", "-"], &pizza(json!([{"name": "basil"}])));
    let (head, patch) = written.try_recv().unwrap();
    assert!(head.contains("fieldValidation=Strict") && head.contains("strategic-merge-patch+json"), "{head}");
    assert_eq!(patch["$setElementOrder/toppings"], json!([{"name": "basil"}]));
}
