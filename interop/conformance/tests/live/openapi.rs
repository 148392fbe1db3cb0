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

/// The server gives this a list type, although it is no list.
const MISDESCRIBED: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.Status.details";

#[test]
fn the_built_in_kinds_have_the_servers_names_operations_and_merge_rules() {
    let server = Server::connect();
    let scheme = Scheme::builder().install(apimachinery_api::register).build().unwrap();
    let openapi = OpenApi::builder(&scheme, &Discovery::from_scheme(&scheme)).build().unwrap();
    let (mut fields, mut operations, mut differences) = (0, 0, BTreeSet::new());
    let groups = ["apps", "batch", "policy", "networking.k8s.io", "rbac.authorization.k8s.io", "apiextensions.k8s.io"];
    for path in groups.map(|group| format!("apis/{group}/v1")).into_iter().chain(["api/v1".into()]) {
        let path = format!("/openapi/v3/{path}");
        let ours: Value = serde_json::from_slice(&openapi.document(&path).unwrap()).unwrap();
        let theirs = server.get(&path).success();
        for (name, schema) in members(&theirs["components"]["schemas"]) {
            let Some(own) = ours["components"]["schemas"].get(name) else { continue };
            for (field, property) in members(&schema["properties"]) {
                let Some(own) = own["properties"].get(field) else { continue };
                fields += 1;
                if outline(own) != outline(property) && format!("{name}.{field}") != MISDESCRIBED {
                    differences.insert(format!("{name}.{field}: {} for {}", outline(own), outline(property)));
                }
            }
        }
        for (path, item) in members(&ours["paths"]) {
            for (method, own) in members(item).filter(|(method, _)| *method != "parameters") {
                let Some(operation) = theirs["paths"][path].get(method) else { continue };
                operations += 1;
                for key in ["operationId", "x-kubernetes-action", "x-kubernetes-group-version-kind"] {
                    assert_eq!(own[key], operation[key], "{method} {path}");
                }
            }
        }
    }
    println!("compared {fields} fields and {operations} operations");
    assert!(differences.is_empty(), "{differences:#?}");
    assert!(fields > 2000 && operations > 200);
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
