//! [`Server`]: the built program on a loopback port, with a folder of its own.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{Kubectl, PATIENCE};

/// The administrator's token on a server that stands alone.
pub const TOKEN: &str = "a-token-for-tests";

pub struct Server {
    pub port: u16,
    folder: TempDir,
    flags: Vec<String>,
    process: Option<Child>,
}

pub struct Answer {
    /// It is 0 if no answer came.
    pub code: u16,
    pub body: String,
}

impl Server {
    /// A server that is not started yet. Relative paths in `flags` lead into its folder.
    pub fn new(flags: &[&str]) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let flags = flags.iter().map(ToString::to_string).collect();
        Self { port, folder: TempDir::new().unwrap(), flags, process: None }
    }

    pub fn standalone(flags: &[&str]) -> Self {
        let server = Self::new(&[flags, &["--standalone", "--token-auth-file", "tokens.csv"]].concat());
        server.write("tokens.csv", &format!("{TOKEN},admin,1,system:masters\n"));
        server
    }

    /// Returns once it is ready.
    pub fn start(&mut self) {
        let log = File::options().create(true).append(true).open(self.file("log")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_pizza-server"));
        command.args(&self.flags).args(["--secure-port", &self.port.to_string(), "--cert-dir", "certificates"]);
        self.process = Some(command.current_dir(&self.folder).stderr(log).spawn().unwrap());
        wait_for("the server's readiness", || {
            assert_eq!(self.process.as_mut().unwrap().try_wait().unwrap(), None, "the server has ended");
            self.get("/readyz", &[]).code == 200
        });
    }

    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            _ = process.kill();
            _ = process.wait();
        }
    }

    pub fn url(&self) -> String {
        format!("https://127.0.0.1:{}", self.port)
    }

    pub fn certificate(&self) -> String {
        self.file("certificates/apiserver.crt")
    }

    pub fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// Writes a file in its folder, and returns the path.
    pub fn write(&self, name: &str, text: &str) -> String {
        fs::write(self.file(name), text).unwrap();
        self.file(name)
    }

    /// The administrator's kubectl for a server that stands alone.
    pub fn kubectl(&self) -> Kubectl {
        let path = self.write("kubeconfig", &kubeconfig(&self.url(), &self.certificate(), TOKEN));
        Kubectl(format!("--kubeconfig {path} --cache-dir {}", self.file("cache")))
    }

    /// Sends a request straight to the server. `options` are curl's.
    pub fn get(&self, path: &str, options: &[&str]) -> Answer {
        let mut curl = Command::new("curl");
        curl.args(["--silent", "--noproxy", "*", "--max-time", "60", "--write-out", "\n%{http_code}"]);
        curl.args(["--cacert", &self.certificate()]).args(options).arg(self.url() + path);
        let output = String::from_utf8(curl.output().unwrap().stdout).unwrap();
        let (body, code) = output.rsplit_once('\n').unwrap_or(("", "0"));
        Answer { code: code.parse().unwrap(), body: body.to_owned() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        // The test harness shows this only if the test fails.
        println!("The server's log:\n{}", fs::read_to_string(self.file("log")).unwrap_or_default());
    }
}

pub fn kubeconfig(url: &str, certificate: &str, token: &str) -> String {
    format!(
        "apiVersion: v1\nkind: Config\ncurrent-context: live\n\
         clusters: [{{name: live, cluster: {{server: '{url}', certificate-authority: '{certificate}'}}}}]\n\
         users: [{{name: live, user: {{token: {token}}}}}]\n\
         contexts: [{{name: live, context: {{cluster: live, user: live}}}}]\n"
    )
}

/// Builds the Go program in `folder` of `interop/`.
pub fn go_program(folder: &str) -> Command {
    let interop = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../interop");
    let program = interop.join(".cache").join(Path::new(folder).file_name().unwrap());
    let mut go = Command::new("go");
    go.current_dir(interop.join(folder)).args(["build", "-o"]).arg(&program);
    assert!(go.status().expect("Go is installed").success());
    Command::new(program)
}

#[track_caller]
pub fn wait_for(what: &str, mut has_come: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_come() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}
