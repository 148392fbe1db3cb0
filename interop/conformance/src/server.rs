//! Calls the kube-apiserver that `interop/live` started.

use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::Agent;
use ureq::http::Request;

const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// A connection with an administrator's rights.
pub struct Server {
    agent: Agent,
    address: String,
}

/// What the server answered.
#[derive(Debug)]
pub struct Reply {
    /// The HTTP status.
    pub code: u16,
    /// The object, or a Status.
    pub body: Value,
    /// The `Warning` headers.
    pub warnings: Vec<String>,
}

impl Reply {
    /// The body of a success.
    #[track_caller]
    pub fn success(self) -> Value {
        assert!(self.code < 300, "the server answered {}: {}", self.code, self.body);
        self.body
    }
}

impl Server {
    /// Finds the server in `APIMACHINERY_SERVER`.
    pub fn connect() -> Self {
        let address = std::env::var("APIMACHINERY_SERVER").expect("APIMACHINERY_SERVER is set; run interop/live");
        let config = Agent::config_builder().http_status_as_error(false).proxy(None);
        Self { agent: config.timeout_global(Some(Duration::from_secs(120))).build().into(), address }
    }

    /// Sends `body` as `media_type`. `path` may end in a query.
    pub fn send(&self, method: &str, path: &str, media_type: &str, body: &[u8]) -> Reply {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.address));
        let request = request.header("Content-Type", media_type).body(body).expect("the request is well formed");
        let mut response = self.agent.run(request).unwrap_or_else(|error| panic!("{method} {path}: {error}"));
        let warnings = response.headers().get_all("Warning").iter();
        let warnings = warnings.map(|header| String::from_utf8_lossy(header.as_bytes()).into_owned()).collect();
        let body = serde_json::from_reader(std::io::BufReader::new(response.body_mut().as_reader()));
        Reply { code: response.status().as_u16(), body: body.expect("the server answers in JSON"), warnings }
    }

    /// Sends `body` as JSON.
    pub fn send_json(&self, method: &str, path: &str, body: &Value) -> Reply {
        self.send(method, path, "application/json", body.to_string().as_bytes())
    }

    /// Reads an object or a list.
    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "application/json", b"")
    }

    /// Deletes an object, if it exists.
    pub fn delete(&self, path: &str) {
        let reply = self.send("DELETE", path, "application/json", b"");
        assert!(reply.code < 300 || reply.code == 404, "{reply:?}");
    }

    /// Creates or replaces a CustomResourceDefinition, and waits until it is served.
    pub fn install(&self, definition: &Value) {
        let path = format!("{DEFINITIONS}/{}", definition["metadata"]["name"].as_str().expect("it has a name"));
        let apply = format!("{path}?fieldManager=tests&force=true&fieldValidation=Strict");
        self.send("PATCH", &apply, "application/apply-patch+yaml", definition.to_string().as_bytes()).success();
        let is_established = |condition: &Value| condition["type"] == "Established" && condition["status"] == "True";
        let start = Instant::now();
        while !self.get(&path).success()["status"]["conditions"]
            .as_array()
            .is_some_and(|it| it.iter().any(is_established))
        {
            assert!(start.elapsed() < Duration::from_secs(120), "{path} was not established");
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}
