//! Exec plugins, played by shell scripts.

use std::fs;
use std::io::IsTerminal;
use std::process::{Command, Stdio};
use std::time::Duration;

use apimachinery_client::config::{ClusterInfo, ExecPlugin, InteractiveMode, Pem};
use apimachinery_client::{Client, Config, ErrorKind, HttpTransport, Transport};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures_util::future::join_all;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::network::mock::*;
use crate::network::pki::{Identity, params};

const V1: &str = "client.authentication.k8s.io/v1";
const V1BETA1: &str = "client.authentication.k8s.io/v1beta1";

/// A plugin with a folder of its own. `$RUN` in its script counts its runs from 1.
struct Plugin(TempDir);

impl Plugin {
    fn install(config: &mut Config, script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("cd \"$FOLDER\"; echo $$ >>runs; RUN=$(($(wc -l <runs))); {script}");
        let mut exec = ExecPlugin::new("sh");
        exec.args = vec!["-c".into(), script.into()];
        exec.env = vec![("FOLDER".to_owned(), folder.path().to_str().unwrap().into())];
        config.credentials.exec = Some(exec);
        Self(folder)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap_or_default()
    }

    fn runs(&self) -> usize {
        self.read("runs").lines().count()
    }

    fn is_running(&self) -> bool {
        let signal = format!("kill -0 {}", self.read("runs").trim());
        Command::new("sh").args(["-c", &signal]).stderr(Stdio::null()).status().unwrap().success()
    }
}

/// A script that prints `document`.
fn print(document: Value) -> String {
    format!("cat <<END\n{document}\nEND")
}

fn print_status(status: Value) -> String {
    print(json!({"apiVersion": V1, "kind": "ExecCredential", "status": status}))
}

#[tokio::test]
async fn concurrent_requests_share_one_run_and_one_renewal() {
    let handler = |seen: &Seen| match (seen.path(), seen.header("authorization").as_str()) {
        ("/later", "Bearer t1") => code(401),
        _ => ok(seen),
    };
    let mut mock = Mock::tls("h2", handler).await;
    let plugin = Plugin::install(&mut mock.config, &print_status(json!({"token": "t$RUN"})));
    let transport = mock.transport();
    assert_eq!(plugin.runs(), 0);
    for (path, runs) in [("/", 1), ("/", 1), ("/later", 2)] {
        let answers = join_all((0..20).map(|_| call(&transport, "POST", path))).await;
        assert!(answers.into_iter().all(|answer| answer.unwrap() == "ok"));
        assert_eq!(plugin.runs(), runs);
    }
}

#[tokio::test]
async fn a_failure_is_shared_and_not_kept() {
    let mut mock = Mock::plain(ok).await;
    let script = format!("[ $RUN = 1 ] && exit 3; {}", print_status(json!({"token": "t"})));
    let plugin = Plugin::install(&mut mock.config, &script);
    let transport = mock.transport();
    for answer in join_all((0..5).map(|_| get(&transport))).await {
        assert_error(answer, ErrorKind::Credentials, "the exec plugin sh failed (exit status: 3)");
    }
    assert_eq!(get(&transport).await.unwrap(), "ok");
    assert_eq!(plugin.runs(), 2);
}

#[tokio::test]
async fn a_credential_is_renewed_when_it_expires() {
    let in_an_hour = apimachinery::meta::Time::from_unix_seconds(apimachinery::meta::Time::now().unix_seconds() + 3600);
    for (expiry, expected) in [
        (json!(in_an_hour.to_string()), [1, 1, 2]),
        (json!("2001-01-01T00:00:00.123456+02:00"), [1, 2, 3]),
        (json!("9999-12-31T23:59:59Z"), [1, 1, 1]),
        (json!("0001-01-01T00:00:00Z"), [1, 1, 1]),
        (json!(null), [1, 1, 1]),
    ] {
        let mut mock = Mock::plain(ok).await;
        let script = print_status(json!({"token": "t$RUN", "expirationTimestamp": expiry}));
        let _plugin = Plugin::install(&mut mock.config, &script);
        let transport = mock.transport();
        for seconds in [0, 3000, 601] {
            skip(seconds).await;
            get(&transport).await.unwrap();
        }
        assert_eq!(mock.headers("authorization"), expected.map(|run| format!("Bearer t{run}")), "{expiry}");
    }
}

#[tokio::test]
async fn a_plugins_certificate_is_presented_and_renewed() {
    let identities = ["one", "two"].map(|name| Identity::self_signed(params(name)));
    let accepted = Some(identities[1].der());
    let mut mock =
        Mock::tls("h2", move |seen: &Seen| if seen.certificate == accepted { ok(seen) } else { code(401) }).await;
    let plugin = Plugin::install(&mut mock.config, "cat output$RUN");
    for (Identity { certificate, key }, file) in identities.iter().zip(["output1", "output2"]) {
        let output = json!({"apiVersion": V1, "status": {"clientCertificateData": certificate, "clientKeyData": key}});
        fs::write(plugin.0.path().join(file), output.to_string()).unwrap();
    }
    assert_eq!(get(&mock.transport()).await.unwrap(), "ok");
    assert_eq!(mock.seen()[0].certificate, Some(identities[0].der()));
}

#[tokio::test]
async fn a_plugin_is_told_its_version_and_if_it_asks_the_cluster() {
    let mut mock = Mock::tls("h2", ok).await;
    // This answer is YAML with a byte order mark.
    let script = format!(
        "printf %s \"$KUBERNETES_EXEC_INFO\" >info; printf '\\357\\273\\277apiVersion: {V1BETA1}\\nstatus: {{token: t}}'"
    );
    let plugin = Plugin::install(&mut mock.config, &script);
    let told = || serde_json::from_str::<Value>(&plugin.read("info")).unwrap();
    mock.config.credentials.exec.as_mut().unwrap().api_version = V1BETA1.to_owned();
    get(&mock.transport()).await.unwrap();
    assert_eq!(told(), json!({"kind": "ExecCredential", "apiVersion": V1BETA1, "spec": {"interactive": false}}));

    let mut info = ClusterInfo::default();
    info.config = Some(json!({"audience": "a"}).into());
    mock.config.credentials.exec.as_mut().unwrap().cluster_info = Some(info);
    mock.config.tls.server_name = Some("127.0.0.1".to_owned());
    mock.config.disable_compression = true;
    get(&mock.transport()).await.unwrap();
    let Some(Pem::Data(authority)) = &mock.config.tls.certificate_authority else { panic!() };
    let expected = json!({
        "server": format!("https://{}", mock.address),
        "tls-server-name": "127.0.0.1",
        "certificate-authority-data": BASE64_STANDARD.encode(authority),
        "disable-compression": true,
        "config": {"audience": "a"},
    });
    assert_eq!(told()["spec"]["cluster"], expected);
}

#[tokio::test]
async fn a_plugin_gets_standard_input_only_if_that_is_a_terminal_and_it_asks() {
    let has_terminal = std::io::stdin().is_terminal();
    let script = format!("[ -t 0 ] && INPUT=true || INPUT=false; {}", print_status(json!({"token": "$INPUT"})));
    let script = format!("printf %s \"$KUBERNETES_EXEC_INFO\" >info; {script}");
    for mode in [InteractiveMode::Never, InteractiveMode::IfAvailable, InteractiveMode::Always] {
        let mut mock = Mock::plain(ok).await;
        let plugin = Plugin::install(&mut mock.config, &script);
        mock.config.credentials.exec.as_mut().unwrap().interactive_mode = mode;
        let answer = get(&mock.transport()).await;
        if mode == InteractiveMode::Always && !has_terminal {
            assert_error(answer, ErrorKind::Credentials, "standard input is not a terminal");
        } else {
            let interactive = has_terminal && mode != InteractiveMode::Never;
            assert_eq!(mock.headers("authorization"), [format!("Bearer {interactive}")]);
            assert!(plugin.read("info").contains(&format!("\"interactive\":{interactive}")));
        }
    }
}

#[tokio::test]
async fn a_token_in_the_settings_wins_over_a_plugin() {
    let mut mock = Mock::plain(|_: &Seen| code(401)).await;
    let plugin = Plugin::install(&mut mock.config, "exit 1");
    mock.config.credentials.token = Some("own".into());
    assert_eq!(get(&mock.transport()).await.unwrap(), "401");
    assert_eq!(plugin.runs(), 0);
}

#[tokio::test]
async fn bad_output_is_explained_and_not_quoted() {
    let mut mock = Mock::plain(ok).await;
    mock.config.origin = Some("user \"me\"".to_owned());
    for (script, expected) in [
        ("true".to_owned(), "printed nothing"),
        ("echo s3cret; exit 1".to_owned(), "failed"),
        ("echo s3cret".to_owned(), "printed something other than an ExecCredential"),
        ("echo '{\"token\": \"s3cret'".to_owned(), "printed something other than an ExecCredential"),
        ("exec yes s3cret 2>/dev/null".to_owned(), "printed more than 1 MiB"),
        (print(json!({"apiVersion": V1, "kind": "s3cret"})), "printed something other than an ExecCredential"),
        (print(json!({"apiVersion": "s3cret"})), "did not print an ExecCredential of the apiVersion"),
        (print(json!({"apiVersion": V1BETA1})), "is configured for client.authentication.k8s.io/v1, but answered in"),
        (print(json!({"apiVersion": V1})), "printed no status with a token"),
        (print_status(json!({"token": ["s3cret"]})), "printed an ExecCredential whose token is not a string"),
        (print_status(json!({"token": "s3cret\nmore"})), "printed an unusable credential: the token has a line break"),
        (print_status(json!({"clientKeyData": "s3cret"})), "printed only one of"),
        (print_status(json!({"clientKeyData": "s3cret", "clientCertificateData": "s3cret"})), "printed an unusable"),
        (print_status(json!({"token": "t", "expirationTimestamp": "s3cret"})), "printed an expirationTimestamp"),
    ] {
        let _plugin = Plugin::install(&mut mock.config, &script);
        let expected = format!("user \"me\": the exec plugin sh {expected}");
        assert_error(get(&mock.transport()).await, ErrorKind::Credentials, &expected);
    }
    assert_eq!(mock.opened(), 0);
}

#[tokio::test]
async fn a_missing_plugin_gives_its_install_hint_and_an_old_version_is_refused() {
    let mut mock = Mock::plain(ok).await;
    let folder = tempfile::tempdir().unwrap();
    let mut exec = ExecPlugin::new(folder.path().join("login"));
    exec.install_hint = Some("Get it from your administrator.\n".to_owned());
    mock.config.credentials.exec = Some(exec.clone());
    let expected = "login was not found. Get it from your administrator.";
    assert_error(get(&mock.transport()).await, ErrorKind::Credentials, expected);

    exec.api_version = "client.authentication.k8s.io/v1alpha1".to_owned();
    mock.config.credentials.exec = Some(exec);
    assert_error(HttpTransport::new(mock.config), ErrorKind::Config, "the apiVersion of the exec plugin");
}

#[tokio::test]
async fn a_plugin_is_killed_when_it_runs_too_long_or_nobody_waits() {
    for is_cancelled in [false, true] {
        let mut mock = Mock::plain(ok).await;
        let plugin = Plugin::install(&mut mock.config, "exec sleep 600");
        let transport = mock.transport();
        let mut waiting = transport.send(request("GET", "/"));
        tokio::select! {
            _ = &mut waiting => panic!("the plugin has ended"),
            () = eventually(|| plugin.runs() == 1) => assert!(plugin.is_running()),
        }
        if is_cancelled {
            drop(waiting);
        } else {
            skip(61).await;
            assert_error(waiting.await, ErrorKind::Credentials, "did not finish within 60s");
        }
        eventually(|| !plugin.is_running()).await;
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_person_may_take_any_time_to_sign_in() {
    if !std::io::stdin().is_terminal() {
        // `script` runs this test again, in a terminal.
        let name = "credentials::exec::a_person_may_take_any_time_to_sign_in";
        let mut command = tokio::process::Command::new("script");
        command.args(["-qec", &format!("\"$TESTS\" --exact {name}"), "/dev/null"]);
        command.env("TESTS", std::env::current_exe().unwrap()).env("SHELL", "sh").stdin(Stdio::null());
        let printed = String::from_utf8(command.output().await.unwrap().stdout).unwrap();
        assert!(printed.contains(" 1 passed"), "{printed}");
        return;
    }

    let mut mock = Mock::plain(ok).await;
    let script = format!("until [ -e typed ]; do sleep 0.1; done; {}", print_status(json!({"token": "t"})));
    let plugin = Plugin::install(&mut mock.config, &script);
    mock.config.credentials.exec.as_mut().unwrap().interactive_mode = InteractiveMode::IfAvailable;
    let client = Client::from_transport(mock.transport());
    let person = async {
        eventually(|| plugin.runs() == 1).await;
        skip(3600).await;
        tokio::time::sleep(Duration::from_millis(10)).await;
        fs::write(plugin.0.path().join("typed"), "").unwrap();
    };
    let (first, second, ()) = tokio::join!(client.get_raw("/"), client.get_raw("/"), person);
    assert_eq!([first.unwrap(), second.unwrap()], ["ok", "ok"]);
    assert_eq!(plugin.runs(), 1);
}
