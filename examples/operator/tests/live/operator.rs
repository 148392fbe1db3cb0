//! [`Operator`]: the built program, installed and run as its service account.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{Kubectl, PATIENCE, program, stdout};

pub const USER: &str = "system:serviceaccount:hosting:website-operator";

pub struct Operator {
    /// Holds its kubeconfig and its log.
    folder: TempDir,
    webhooks: SocketAddr,
    monitor: SocketAddr,
    process: Option<Child>,
}

impl Operator {
    pub fn install_and_start(own: &Kubectl) -> Self {
        // The sockets are held together, so that the ports differ.
        let sockets = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [webhooks, monitor] = sockets.each_ref().map(|socket| socket.local_addr().unwrap());
        let mut operator = Self { folder: TempDir::new().unwrap(), webhooks, monitor, process: None };

        own.feed("apply --server-side -f -", &operator.manifests());
        own.run("wait --for condition=Established --timeout 120s crd/websites.hosting.example.com");
        own.eventually(&format!("auth can-i watch websites --all-namespaces --as {USER}"), "", "yes");
        own.eventually(&format!("auth can-i get lease/website-operator --as {USER}"), "", "yes");
        operator.write_kubeconfig(own);
        drop(sockets);
        operator.start();
        operator
    }

    fn write_kubeconfig(&self, own: &Kubectl) {
        let cluster = own.run("config view --minify --flatten -o jsonpath={.clusters[0].cluster}");
        let token = own.run("create token website-operator");
        let kubeconfig = format!(
            "apiVersion: v1\nkind: Config\ncurrent-context: live\n\
             clusters: [{{name: live, cluster: {cluster}}}]\n\
             users: [{{name: operator, user: {{token: {}}}}}]\n\
             contexts: [{{name: live, context: {{cluster: live, user: operator}}}}]\n",
            token.trim()
        );
        let path = self.folder.path().join("kubeconfig");
        fs::write(&path, kubeconfig).unwrap();
        let mut whoami = own.command("auth whoami -o jsonpath={.status.userInfo.username}");
        assert_eq!(stdout(whoami.env("KUBECONFIG", path).output().unwrap()), USER);
    }

    fn command(&self, name: &str) -> Command {
        let arguments = format!("{name} --webhooks {} --monitor {}", self.webhooks, self.monitor);
        let mut command = program(env!("CARGO_BIN_EXE_website-operator"), &arguments);
        command.env("KUBECONFIG", self.folder.path().join("kubeconfig"));
        command
    }

    fn manifests(&self) -> String {
        stdout(self.command("manifests").output().unwrap())
    }

    /// Returns once it is ready.
    pub fn start(&mut self) {
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        self.process = Some(self.command("run").stderr(log).spawn().unwrap());
        self.wait_for("readiness", || self.get("/readyz").as_deref() == Some("ok"));
    }

    /// Sends SIGTERM, and waits until it has ended well.
    pub fn terminate(&mut self) {
        let process = self.process.as_mut().unwrap();
        stdout(Command::new("sh").arg("-c").arg(format!("kill -TERM {}", process.id())).output().unwrap());
        let start = Instant::now();
        while process.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the operator does not stop");
            std::thread::sleep(Duration::from_millis(50));
        }
        assert!(process.wait().unwrap().success());
    }

    pub fn uninstall(&self, own: &Kubectl) {
        own.feed("delete --wait=false -f -", &self.manifests());
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }

    /// The body of the monitor's answer, if it listens.
    pub fn get(&self, path: &str) -> Option<String> {
        let mut stream = TcpStream::connect(self.monitor).ok()?;
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").ok()?;
        let mut answer = String::new();
        stream.read_to_string(&mut answer).ok()?;
        Some(answer.split_once("\r\n\r\n")?.1.to_owned())
    }

    /// The sum of the series of the metric `name` whose labels contain `label`.
    pub fn metric(&self, name: &str, label: &str) -> f64 {
        let metrics = self.get("/metrics").unwrap();
        let series: Vec<&str> = metrics.lines().filter(|line| line.starts_with(&format!("{name}{{"))).collect();
        assert!(!series.is_empty(), "no {name} in {metrics}");
        let chosen = series.iter().filter(|line| line.contains(label));
        chosen.map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap()).sum()
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, has_come: impl Fn() -> bool) {
        let start = Instant::now();
        while !has_come() {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            _ = process.kill();
            _ = process.wait();
        }
        // The test harness shows this only if the test fails.
        println!("The operator's log:\n{}", self.log());
    }
}
