//! Starts etcd on loopback, from the programs that `interop/live` installs.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use apimachinery_apiserver::storage::{Etcd, EtcdOptions, Storage};
use tempfile::TempDir;

pub static CURRENT: LazyLock<PathBuf> = LazyLock::new(|| {
    // The tests of the example server use this file too, from a deeper folder.
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let interop = folders.map(|folder| folder.join("interop")).find(|folder| folder.is_dir()).unwrap();
    let programs =
        std::env::var_os("APIMACHINERY_CLUSTER_PROGRAMS").map_or(interop.join(".cache/cluster"), PathBuf::from);
    let output = Command::new(interop.join("cluster/install")).arg(programs).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "etcd cannot be installed");
    String::from_utf8(output.stdout).unwrap().trim().into()
});

pub static OLD: LazyLock<PathBuf> = LazyLock::new(|| CURRENT.with_file_name("etcd"));

/// Dropping it kills them.
pub struct Members {
    pub urls: Vec<String>,
    commands: Vec<Command>,
    processes: Vec<Child>,
    _data: TempDir,
}

impl Members {
    pub fn spawn(program: &Path, count: usize, scheme: &str, flags: &[String]) -> Self {
        let data = tempfile::tempdir().unwrap();
        let listeners: Vec<_> = (0..2 * count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
        let addresses: Vec<_> = listeners.into_iter().map(|listener| listener.local_addr().unwrap()).collect();
        let urls: Vec<_> = addresses[..count].iter().map(|address| format!("{scheme}://{address}")).collect();
        let peers: Vec<_> = addresses[count..].iter().map(|address| format!("http://{address}")).collect();
        let cluster: Vec<_> = peers.iter().enumerate().map(|(index, peer)| format!("m{index}={peer}")).collect();

        let mut commands = Vec::new();
        for (index, (url, peer)) in urls.iter().zip(&peers).enumerate() {
            let mut command = Command::new(program);
            command.arg("--data-dir").arg(data.path().join(index.to_string()));
            command.args(["--name", &format!("m{index}"), "--initial-cluster", &cluster.join(",")]);
            command.args(["--listen-client-urls", url, "--advertise-client-urls", url]);
            command.args(["--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer]);
            command.args(flags).stdout(Stdio::null()).stderr(Stdio::null());
            commands.push(command);
        }
        let processes = commands.iter_mut().map(|command| command.spawn().unwrap()).collect();
        Self { urls, commands, processes, _data: data }
    }

    /// Without compaction, whose writes would take revisions.
    pub fn options(&self) -> EtcdOptions {
        EtcdOptions { servers: self.urls.clone(), compaction_interval: Duration::ZERO, ..Default::default() }
    }

    pub fn kill(&mut self, index: usize) {
        self.processes[index].kill().unwrap();
        self.processes[index].wait().unwrap();
    }

    pub fn revive(&mut self, index: usize) {
        self.processes[index] = self.commands[index].spawn().unwrap();
    }

    /// Makes a member fall silent while its connections stay open.
    pub fn freeze(&self, index: usize) {
        let stop = format!("kill -STOP {}", self.processes[index].id());
        assert!(Command::new("sh").args(["-c", &stop]).status().unwrap().success());
    }

    pub fn etcdctl(&self, arguments: &[&str]) -> String {
        let mut command = Command::new(CURRENT.with_file_name("etcdctl"));
        command.args(["--endpoints", &self.urls[0], "--dial-timeout=60s", "--command-timeout=60s"]);
        let output = command.args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Members {
    fn drop(&mut self) {
        for index in 0..self.processes.len() {
            self.kill(index);
        }
    }
}

/// A storage whose etcd answers.
pub async fn connect(options: EtcdOptions) -> Etcd {
    let storage = Etcd::new(options).unwrap();
    for _ in 0..20 {
        if storage.revision().await.is_ok() {
            break;
        }
    }
    storage.revision().await.unwrap();
    storage
}

pub async fn single(program: &Path) -> (Etcd, Members) {
    let members = Members::spawn(program, 1, "http", &[]);
    (connect(members.options()).await, members)
}
