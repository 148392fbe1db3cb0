//! Runs the Go program in `interop/reference`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

fn command() -> Command {
    Command::new(crate::path_from("APIMACHINERY_REFERENCE"))
}

/// A running `reference serve`.
pub struct Reference {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Reference {
    /// Starts the program. It ends when this is dropped.
    pub fn start() -> Self {
        let child = command().arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.expect("the reference program starts");
        Self { replies: BufReader::new(child.stdout.take().expect("stdout is piped")), child }
    }

    /// Go's result for `{"op": ..., ...}`, or its error message.
    pub fn call(&mut self, request: &Value) -> Result<Value, String> {
        let requests = self.child.stdin.as_mut().expect("stdin is piped");
        requests.write_all(format!("{request}\n").as_bytes()).expect("the reference program reads");
        let mut line = String::new();
        self.replies.read_line(&mut line).expect("the reference program answers");
        let reply: Value = serde_json::from_str(&line).expect("the reply is JSON");
        match reply["error"].as_str() {
            // This is a fault of the test, and must not pass for Go refusing the input.
            Some(message) if message.starts_with("bad request") => panic!("{message}"),
            Some(message) => Err(message.to_owned()),
            None => Ok(reply),
        }
    }

    /// Go's JSON for each input, a line a document, or its error message. The flag says whether to
    /// read known kinds as their types.
    pub fn read<'a>(&mut self, inputs: impl Iterator<Item = (&'a [u8], bool)>) -> Vec<Result<Vec<u8>, String>> {
        let file =
            |(input, typed)| json!({"input": to_base64(input), "mode": if typed { "typed" } else { "unstructured" }});
        let files: Vec<Value> = inputs.map(file).collect();
        let reply = self.call(&json!({"op": "read", "files": files})).expect("each file has an error of its own");
        let outcome = |index: usize| match &reply["files"][index] {
            Value::Null => panic!("a file has no answer"),
            file if let Some(message) = file["error"].as_str() => Err(message.to_owned()),
            file => Ok(from_base64(file["json"].as_str().unwrap_or_default())),
        };
        (0..files.len()).map(outcome).collect()
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        // Waiting closes stdin, which is the program's signal to end.
        let _ = self.child.wait();
    }
}

/// The output of `reference samples`. `APIMACHINERY_SEED` chooses other random objects.
pub fn samples() -> Vec<Value> {
    samples_per_kind(20)
}

/// [`samples`], with `count` random objects for each kind.
pub fn samples_per_kind(count: usize) -> Vec<Value> {
    let seed = std::env::var("APIMACHINERY_SEED").unwrap_or_else(|_| "1".to_owned());
    let output = command().args(["samples", "-seed", &seed, "-count", &count.to_string()]).output();
    let output = output.expect("the reference program starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    lines.collect::<Result<_, _>>().expect("the samples are JSON")
}

/// Bytes as the Go program takes them.
pub fn to_base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// Bytes as the Go program gives them.
pub fn from_base64(text: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(text).expect("Go writes base64")
}
