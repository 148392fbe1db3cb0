//! Two replicas on one etcd must act as one server. The program in `interop/histories` writes, watches and judges.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};

use crate::members::{CURRENT, Members};
use crate::server::{Server, TOKEN, go_program};
use crate::support::PATIENCE;

#[test]
fn histories_are_linearizable_while_replicas_and_members_restart() {
    let mut members = Members::spawn(&CURRENT, 3, "http", &[]);
    let mut replicas = [replica(&members, "/registry"), replica(&members, "/registry")];
    let mut clients = Clients::start(&replicas);
    clients.make_progress();
    // Each member is killed once, so the leader is too.
    for member in 0..3 {
        members.kill(member);
        clients.make_progress();
        members.revive(member);

        let replica = &mut replicas[member % 2];
        replica.kill();
        clients.make_progress();
        replica.start();
        // A new replica has no history, so the watchers must be past its start before the other one goes.
        clients.make_progress();
    }
    assert_eq!(clients.verdicts(), ["linearizable: Ok", "watcher: Ok", "watcher: Ok"]);
}

#[test]
fn histories_of_replicas_that_share_no_objects_fail_the_checks() {
    let members = Members::spawn(&CURRENT, 1, "http", &[]);
    let replicas = [replica(&members, "/one"), replica(&members, "/other")];
    let mut clients = Clients::start(&replicas);
    clients.make_progress();
    let verdicts = clients.verdicts();
    assert_eq!(verdicts[0], "linearizable: Illegal");
    assert!(verdicts[1..].iter().all(|verdict| verdict.contains(" came after ")), "{verdicts:?}");
}

/// It does not compact, since those writes would take revisions that no watcher sees.
fn replica(members: &Members, prefix: &str) -> Server {
    let urls = members.urls.join(",");
    let mut server =
        Server::standalone(&["--etcd-servers", &urls, "--etcd-prefix", prefix, "--etcd-compaction-interval", "0"]);
    server.start();
    server
}

struct Clients {
    process: Child,
    lines: Receiver<String>,
}

impl Clients {
    fn start(replicas: &[Server]) -> Self {
        let mut command = go_program("histories");
        command.arg(TOKEN);
        for replica in replicas {
            command.arg(replica.url()).arg(replica.certificate());
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { process, lines }
    }

    #[track_caller]
    fn make_progress(&mut self) {
        writeln!(self.process.stdin.as_mut().unwrap()).unwrap();
        assert_eq!(self.lines.recv_timeout(PATIENCE).unwrap(), "progress");
    }

    fn verdicts(mut self) -> [String; 3] {
        drop(self.process.stdin.take());
        let next_line = || self.lines.recv_timeout(PATIENCE).unwrap();
        println!("{}", next_line());
        [next_line(), next_line(), next_line()]
    }
}

impl Drop for Clients {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
