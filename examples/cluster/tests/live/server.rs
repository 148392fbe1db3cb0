use apimachinery::codec::{CodecFactory, Format};
use apimachinery::rest::{Request, ResourcePath, Verb};
use apimachinery_client::config::Kubeconfig;
use apimachinery_client::{Bytes, Client};
use http::header::{ACCEPT, CONTENT_TYPE};
use kitchen::pizza::v1alpha1;
use tempfile::TempDir;

use crate::support::{Kubectl, Running, pizza, program};

struct Server {
    _process: Running,
    url: String,
    /// Holds the certificate, a kubeconfig and kubectl's cache.
    folder: TempDir,
}

impl Server {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let process = Running::start(program(env!("CARGO_BIN_EXE_server"), "").arg(folder.path().join("ca.pem")));
        let said = process.until("listening on https://127.0.0.1:");
        assert!(said[0].contains("no authentication"));
        let url = said[1].replace("listening on ", "");
        let config = format!(
            "{{clusters: [{{name: a, cluster: {{server: '{url}', certificate-authority: ca.pem}}}}], \
             users: [{{name: a, user: {{token: none}}}}], \
             contexts: [{{name: a, context: {{cluster: a, user: a}}}}], current-context: a}}"
        );
        std::fs::write(folder.path().join("config"), config).unwrap();
        Self { _process: process, url, folder }
    }

    fn client(&self) -> Client {
        Client::new(Kubeconfig::from_file(self.file("config")).unwrap().resolve(None).unwrap()).unwrap()
    }

    fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }
}

#[test]
fn kubectl_works_against_the_server() {
    let server = Server::start();
    exercise(&Kubectl(format!("--kubeconfig {} --cache-dir {}", server.file("config"), server.file("cache"))));
}

#[test]
fn kubectl_works_through_an_api_service() {
    let server = Server::start();
    let (cluster, port) = (Kubectl::default(), server.url.rsplit(':').next().unwrap());
    cluster.run("create service externalname pizzeria --external-name localhost");
    let certificate = apimachinery::Bytes::from(std::fs::read(server.file("ca.pem")).unwrap());
    for version in ["v1alpha1", "v1beta1"] {
        let service = format!(
            "{{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {{name: {version}.restaurant.example.com}}, \
             spec: {{group: restaurant.example.com, version: {version}, groupPriorityMinimum: 100, versionPriority: 10, \
             service: {{namespace: default, name: pizzeria, port: {port}}}, caBundle: {}}}}}",
            apimachinery::json::to_string(&certificate).unwrap()
        );
        cluster.feed("create -f -", &service);
        cluster
            .run(&format!("wait --for condition=Available apiservice/{version}.restaurant.example.com --timeout 2m"));
    }
    let kubectl = Kubectl(format!("{} --cache-dir {}", Kubectl::in_namespace("dining").0, server.file("cache")));
    for version in ["v1alpha1", "v1beta1"] {
        kubectl.eventually("api-versions", "", &format!("restaurant.example.com/{version}"));
        kubectl.eventually(&format!("explain pizza --api-version restaurant.example.com/{version}"), "", "FIELDS");
    }
    exercise(&kubectl);
    cluster.run("delete apiservice v1alpha1.restaurant.example.com v1beta1.restaurant.example.com");
    cluster.run("delete service pizzeria");
}

fn exercise(kubectl: &Kubectl) {
    let resources = words(&kubectl.run("api-resources --api-group restaurant.example.com --no-headers"));
    assert_eq!(resources, "pizzas pz restaurant.example.com/v1beta1 true Pizza");
    assert!(words(&kubectl.run("explain pizza.spec.toppings")).contains("quantity <integer> How many portions."));
    create_and_get(kubectl);

    let watch = Running::start(&mut kubectl.command("get pz -w --output-watch-events --no-headers -l menu=dinner"));
    watch.until("ADDED");
    let next = |event: &str| words(watch.until(event).last().unwrap());
    kubectl.run("label pz lunch menu=dinner --overwrite");
    assert!(next("ADDED").starts_with("ADDED lunch "));
    patch(kubectl);
    assert!(next("MODIFIED").ends_with(" ham,olive"));
    apply(kubectl);
    replace(kubectl);

    kubectl.run("delete pz lunch");
    assert!(next("DELETED").starts_with("DELETED lunch "));
    kubectl.refuses("get pz lunch", "", r#"pizzas.restaurant.example.com "lunch" not found"#);
}

fn create_and_get(kubectl: &Kubectl) {
    kubectl.feed("create -f -", &pizza("v1alpha1", "lunch", "[basil, olive, basil]"));
    kubectl.feed("create -f -", &pizza("v1beta1", "supper", "[{name: egg}]"));
    kubectl.refuses("create -f -", &pizza("v1beta1", "lunch", "[]"), "already exists");
    kubectl.refuses("create -f -", &pizza("v1alpha1", "hawaii", "[pineapple]"), "spec.toppings[0].name: Forbidden");
    let misspelt = pizza("v1beta1", "odd", "[{name: egg, quantty: 2}]");
    kubectl.refuses("create -f -", &misspelt, r#"unknown field "spec.toppings[0].quantty""#);
    let warned = kubectl.attempt("create --validate=warn --dry-run=server -f -", &misspelt);
    assert_eq!(String::from_utf8(warned.stderr).unwrap(), "Warning: unknown field \"spec.toppings[0].quantty\"\n");

    kubectl.run("label pz supper menu=dinner");
    let table = words(&kubectl.run("get pz"));
    assert!(table.starts_with("NAME CREATED AT TOPPINGS lunch ") && table.contains(" basil,olive supper "), "{table}");
    assert_eq!(kubectl.run("get pz -l menu=dinner -o name"), "pizza.restaurant.example.com/supper\n");
    assert!(kubectl.run("get pz lunch -o yaml").contains("  toppings:\n  - name: basil\n    quantity: 2\n"));
    assert!(kubectl.run("get pizzas.v1alpha1.restaurant.example.com supper -o yaml").contains("toppings:\n  - egg\n"));
}

fn patch(kubectl: &Kubectl) {
    for (options, patch, want) in [
        ("--type json", r#"[{"op":"replace","path":"/spec/toppings/0/name","value":"ham"}]"#, "2 ham olive/2 1/"),
        ("--type strategic", r#"{"spec":{"toppings":[{"name":"olive","quantity":3}]}}"#, "3 ham olive/2 3/"),
        ("--type merge", r#"{"spec":{"toppings":[{"name":"egg"}]},"status":{"baked":true}}"#, "4 egg/1/"),
        ("--type merge --subresource status", r#"{"spec":{"toppings":[]},"status":{"baked":true}}"#, "4 egg/1/true"),
    ] {
        kubectl.run(&format!("patch pz lunch {options} -p {patch}"));
        let generation = kubectl.run("get pz lunch -o jsonpath={.metadata.generation}");
        assert_eq!(format!("{generation} {}", summary(kubectl, "lunch")), want, "{options}");
    }
}

fn apply(kubectl: &Kubectl) {
    kubectl.feed("apply -f -", &pizza("v1beta1", "client", "[{name: ham}, {name: egg}]"));
    kubectl.run(r#"patch pz client -p {"spec":{"toppings":[{"name":"salt"}]}}"#);
    let second = pizza("v1beta1", "client", "[{name: ham, quantity: 2}]");
    let version = || kubectl.feed("apply -f - -o jsonpath={.metadata.resourceVersion}", &second);
    assert_eq!(version(), version(), "a write that changes nothing is not stored");
    assert_eq!(summary(kubectl, "client"), "salt ham/1 2/");

    let by = |manager: &str| format!("apply --server-side --field-manager {manager} -f -");
    kubectl.feed(&by("chef"), &pizza("v1beta1", "shared", "[{name: ham, quantity: 2}, {name: egg}]"));
    kubectl.feed(&by("guest"), &pizza("v1beta1", "shared", "[{name: olive}]"));
    let more_ham = pizza("v1beta1", "shared", "[{name: olive}, {name: ham, quantity: 5}]");
    kubectl.refuses(&by("guest"), &more_ham, r#"conflict with "chef": .spec.toppings[name="ham"].quantity"#);
    kubectl.feed(&by("guest --force-conflicts"), &more_ham);
    kubectl.feed(&by("chef"), &pizza("v1beta1", "shared", "[]"));
    assert_eq!(summary(kubectl, "shared"), "olive ham/1 5/");
}

fn replace(kubectl: &Kubectl) {
    let read = kubectl.run("get pz supper -o yaml");
    kubectl.feed("replace -f -", &read.replace("egg", "ham"));
    kubectl.refuses("replace -f -", &read.replace("egg", "salt"), "the object has been modified");
    assert_eq!(summary(kubectl, "supper"), "ham/1/");
}

fn summary(kubectl: &Kubectl, name: &str) -> String {
    let fields = "{.spec.toppings[*].name}/{.spec.toppings[*].quantity}/{.status.baked}";
    kubectl.run(&format!("get pz {name} -o jsonpath={fields}"))
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `request`, with `format` for both its body and its answer.
fn in_format(request: &Request, format: Format, body: Vec<u8>) -> http::Request<Bytes> {
    let head = http::Request::builder().method(request.method()).uri(request.uri());
    head.header(ACCEPT, format.media_type()).header(CONTENT_TYPE, format.media_type()).body(body.into()).unwrap()
}

#[tokio::test]
async fn all_four_formats_are_read_and_written() {
    let server = Server::start();
    let client = server.client();
    let codecs = CodecFactory::new(kitchen::menu::scheme().build().unwrap());
    for &format in Format::ALL {
        let path = ResourcePath::of::<v1alpha1::Pizza>().namespace(&format.to_string().to_lowercase());
        let sent: v1alpha1::Pizza = apimachinery::yaml::from_str(&pizza("v1alpha1", "a", "[ham, ham]")).unwrap();
        let body = codecs.encoder(format).to_vec(&sent).unwrap();
        client.request(in_format(&path.request(Verb::Create).unwrap(), format, body)).await.unwrap();

        let request = path.clone().name("a").request(Verb::Get).unwrap();
        let body = client.request(in_format(&request, format, Vec::new())).await.unwrap().into_body();
        let read = codecs.decoder().decode_as::<v1alpha1::Pizza>(&body).unwrap();
        assert_eq!((read.format(), &read.object().spec), (format, &sent.spec));

        if format != Format::Yaml {
            let request = in_format(&path.request(Verb::Watch).unwrap(), format, Vec::new());
            let (head, mut body) = client.request_stream(request).await.unwrap().into_parts();
            assert_eq!(Format::from_watch_content_type(head.headers[CONTENT_TYPE].to_str().unwrap()), Ok(format));
            let mut watch = codecs.decoder().watch_as::<v1alpha1::Pizza>(format).unwrap();
            let event = watch.push(&body.next().await.unwrap().unwrap()).next().unwrap().unwrap();
            assert_eq!(event.object().unwrap().object(), read.object());
        }
    }
}

#[tokio::test]
async fn list_options_are_checked_and_a_watch_list_ends_in_a_bookmark() {
    let server = Server::start();
    let client = server.client();
    let get = |query: &str| {
        http::Request::get(format!("/apis/restaurant.example.com/v1alpha1/pizzas?{query}")).body(Bytes::new()).unwrap()
    };

    let error = client.request_stream(get("watch=1&sendInitialEvents=true")).await.unwrap_err();
    assert!(error.to_string().contains("sendInitialEvents requires"), "{error}");

    let watch_list = get("watch=1&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true");
    let mut body = client.request_stream(watch_list).await.unwrap().into_body();
    let codecs = CodecFactory::new(kitchen::menu::scheme().build().unwrap());
    let mut watch = codecs.decoder().watch_as::<v1alpha1::Pizza>(Format::Json).unwrap();
    let event = watch.push(&body.next().await.unwrap().unwrap()).next().unwrap().unwrap();
    assert!(event.is_initial_events_end());
}
