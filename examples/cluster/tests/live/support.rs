//! Running kubectl and the programs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

pub const PATIENCE: Duration = Duration::from_secs(120);

/// Reading this first keeps a test away from the cluster of one's own kubeconfig.
pub fn setting(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set; run interop/live"))
}

/// A program that will find the test cluster.
pub fn program(path: &str, arguments: &str) -> Command {
    setting("APIMACHINERY_SERVER");
    let mut command = Command::new(path);
    command.args(arguments.split_whitespace());
    command
}

/// kubectl, with these arguments before all others.
#[derive(Clone, Default)]
pub struct Kubectl(pub String);

impl Kubectl {
    /// Within a new namespace.
    pub fn in_namespace(name: &str) -> Self {
        Self::default().feed("apply -f -", &format!("{{apiVersion: v1, kind: Namespace, metadata: {{name: {name}}}}}"));
        Self(format!("-n {name}"))
    }

    pub fn command(&self, arguments: &str) -> Command {
        program(&setting("APIMACHINERY_KUBECTL"), &format!("{} {arguments}", self.0))
    }

    pub fn attempt(&self, arguments: &str, input: &str) -> Output {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    #[track_caller]
    pub fn feed(&self, arguments: &str, input: &str) -> String {
        stdout(self.attempt(arguments, input))
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        self.feed(arguments, "")
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, input: &str, want: &str) {
        let output = self.attempt(arguments, input);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && complaint.contains(want), "{arguments}: {complaint}");
    }

    /// Repeats a command until what it prints on either stream contains `want`.
    #[track_caller]
    pub fn eventually(&self, arguments: &str, input: &str, want: &str) {
        let start = Instant::now();
        loop {
            let Output { stdout, stderr, .. } = self.attempt(arguments, input);
            let printed = String::from_utf8([stdout, stderr].concat()).unwrap();
            if printed.contains(want) {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "{arguments} never printed {want}: {printed}");
            std::thread::sleep(Duration::from_millis(200));
        }
    }
}

#[track_caller]
pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A program that runs until this is dropped.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// The lines up to and with the next that starts with `last`.
    #[track_caller]
    pub fn until(&self, last: &str) -> Vec<String> {
        let (mut seen, deadline) = (Vec::<String>::new(), Instant::now() + PATIENCE);
        while !seen.last().is_some_and(|line| line.starts_with(last)) {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            seen.push(line.unwrap_or_else(|why| panic!("no {last:?} after {seen:?}: {why}")));
        }
        seen
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn pod(name: &str, labels: &str) -> String {
    let spec = "{containers: [{name: main, image: bakery}]}";
    format!("---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {name}, labels: {{{labels}}}}}, spec: {spec}}}\n")
}
