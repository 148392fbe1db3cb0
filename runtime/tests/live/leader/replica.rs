//! Replicas as processes, each behind a relay of its own, and the log of their steps.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use apimachinery::meta::MicroTime;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Client, Config};
use apimachinery_relay::Relay;
use apimachinery_runtime::leader::LeaderElection;
use apimachinery_runtime::{Action, Context, Controller, Manager, Result};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::task::yield_now;
use tokio::time::sleep;

pub const LEASE: &str = "busy";
const RENEW_SECONDS: u64 = 3;
const RETRY_MILLIS: u64 = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Go,
}

/// When a replica worked, in microseconds of the machine's clock, and which one did.
pub type Steps = Arc<Mutex<Vec<(i64, usize)>>>;

pub struct Replica {
    pub language: Language,
    pub relay: Relay,
    command: Command,
    process: Option<Child>,
    index: usize,
    steps: Steps,
}

impl Replica {
    pub async fn new(language: Language, index: usize, namespace: &str, lease_seconds: u64, steps: Steps) -> Self {
        let relay = Relay::start().await;
        let server = relay.url().to_string();
        let mut command;
        if language == Language::Rust {
            command = Command::new(std::env::current_exe().unwrap());
            command.args(["--exact", "leader::replica::process", "--ignored", "--nocapture"]);
            command.env("APIMACHINERY_REPLICA", format!("{server} {namespace} {lease_seconds}"));
        } else {
            command = Command::new(go_candidate());
            command.args(["-server", &server, "-namespace", namespace, "-lease", LEASE, "-identity", "go"]);
            command.arg(format!("-lease-duration={lease_seconds}s"));
            command.arg(format!("-renew-deadline={RENEW_SECONDS}s"));
            command.arg(format!("-retry-period={RETRY_MILLIS}ms"));
            command.stderr(Stdio::null());
        }
        command.stdout(Stdio::piped()).kill_on_drop(true);
        Self { language, relay, command, process: None, index, steps }
    }

    /// A Rust replica always does.
    pub fn release_on_shutdown(&mut self) {
        if self.language == Language::Go {
            self.command.arg("-release");
        }
    }

    pub fn start(&mut self) {
        let mut process = self.command.spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let (steps, index) = (self.steps.clone(), self.index);
        tokio::spawn(async move {
            while let Ok(Some(line)) = lines.next_line().await {
                if let Some(time) = line.strip_prefix("step ") {
                    steps.lock().unwrap().push((time.parse().unwrap(), index));
                }
            }
        });
        self.process = Some(process);
    }

    /// The process has not been waited for, so its id cannot have passed to another.
    pub async fn signal(&self, name: &str) {
        let id = self.process.as_ref().and_then(Child::id).unwrap().to_string();
        let status = Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, &id]).status().await.unwrap();
        assert!(status.success());
    }

    pub async fn kill(&mut self) {
        self.process.take().unwrap().kill().await.unwrap();
    }

    pub async fn shut_down(&mut self) {
        self.signal("TERM").await;
        assert!(self.process.take().unwrap().wait().await.unwrap().success());
    }
}

fn go_candidate() -> &'static Path {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    PROGRAM.get_or_init(|| {
        let interop = Path::new(env!("CARGO_MANIFEST_DIR")).join("../interop");
        let program = interop.join(".cache/candidate");
        let mut go = std::process::Command::new("go");
        go.current_dir(interop.join("candidate")).args(["build", "-o"]).arg(&program);
        assert!(go.status().expect("Go is installed").success());
        program
    })
}

/// It makes as many steps as the ConfigMap says, and is then run again at once.
async fn reconcile(work: Arc<ConfigMap>, _: Context<ConfigMap>) -> Result<Action> {
    for _ in 0..work.data["steps"].parse::<u32>()? {
        let time = MicroTime::now().unix_micros();
        // A SIGSTOP may come in the middle of a poll, which no fence can end. So a time is printed by the next poll.
        yield_now().await;
        println!("\nstep {time}");
        sleep(Duration::from_millis(10)).await;
    }
    Ok(Action::requeue_after(Duration::from_millis(1)))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "the other tests run this as a process"]
async fn process() {
    let settings = std::env::var("APIMACHINERY_REPLICA").unwrap();
    let settings: Vec<&str> = settings.split(' ').collect();
    let [server, namespace, lease_seconds] = settings[..] else { panic!("three settings are needed") };
    let client = Client::new(Config::new(server.parse().unwrap())).unwrap().with_namespace(namespace);
    let election = LeaderElection::new()
        .lease_duration(Duration::from_secs(lease_seconds.parse().unwrap()))
        .renew_deadline(Duration::from_secs(RENEW_SECONDS))
        .retry_period(Duration::from_millis(RETRY_MILLIS));
    let manager = Manager::new(LEASE).namespaces([namespace]).leader_election_with(election);
    let manager = manager.controller(Controller::new(reconcile)).shutdown_grace(Duration::from_secs(60));
    manager.run(client).await.unwrap();
}
