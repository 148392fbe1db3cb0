//! Running `apim`, and the documents that several tests share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{fs, thread};

pub const APIM: &str = env!("CARGO_BIN_EXE_apim");
pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/manifests");

pub fn config_map(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n")
}

/// What `-o json` gives for the [`config_map`] of each name.
pub fn as_json(names: &[&str]) -> String {
    let line = |name| format!(r#"{{"apiVersion":"v1","kind":"ConfigMap","metadata":{{"name":"{name}"}}}}"#) + "\n";
    names.iter().map(line).collect()
}

/// [`as_json`], in the order of Go's type.
pub fn as_typed_json(names: &[&str]) -> String {
    as_json(names).replace(r#""apiVersion":"v1","kind":"ConfigMap""#, r#""kind":"ConfigMap","apiVersion":"v1""#)
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }
}

impl Run {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    /// Asserts success without a warning.
    #[track_caller]
    pub fn clean(self) -> Self {
        assert_eq!((self.status, &*self.stderr), (Some(0), ""));
        self
    }
}

/// Runs `apim convert` with `input` on standard input.
pub fn convert(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    piped(&[&["convert"], arguments].concat(), input)
}

/// Runs `apim` with `input` on standard input.
pub fn piped(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(APIM);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    thread::scope(|scope| {
        // A run that is refused does not read its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap().into()
    })
}

/// A scratch folder, which is emptied when its test next runs.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("apim").join(name);
        if path.exists() {
            fs::remove_dir_all(&path).unwrap();
        }
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// `apim convert -o json`, within this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(APIM);
        command.current_dir(&self.0).args(["convert", "-o", "json"]).args(arguments);
        command
    }

    pub fn convert(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }
}
