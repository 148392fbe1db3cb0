//! Each case of `kubeconfigs.yaml` resolves as Go's clientcmd resolved it.

use std::collections::BTreeMap;
use std::path::Path;

use apimachinery::{Reflect, yaml};
use apimachinery_client::Config;
use apimachinery_client::config::{Environment, ExecPlugin, Pem, Secret};
use serde_json::{Value, json};

use super::{message, write};

/// The head of the data file explains the fields.
#[derive(Reflect)]
struct Case {
    name: String,
    files: BTreeMap<String, String>,
    kubeconfig: Option<Vec<String>>,
    context: Option<String>,
    error: Option<String>,
    stricter: bool,
}

#[test]
fn kubeconfigs_resolve_as_in_go() {
    let cases: Vec<Case> = yaml::from_str(include_str!("../../data/kubeconfigs.yaml")).unwrap();
    let answers: Vec<&str> = include_str!("../../data/kubeconfigs.jsonl").lines().collect();
    assert_eq!(cases.len(), answers.len());
    assert!(cases.len() >= 60);

    let mut differences = Vec::new();
    for (case, answer) in cases.iter().zip(answers) {
        let answer: Value = serde_json::from_str(answer).unwrap();
        assert_eq!(answer["name"], case.name);
        let go = &answer["go"];
        let ours = resolve(case);
        let agrees = match (&ours, &case.error) {
            (Ok(settings), None) => settings == go,
            (Err(message), Some(part)) => {
                let go_accepts = go["refused"].is_null();
                message.contains(part) && message.contains("$DIR") && go_accepts == case.stricter
            }
            _ => false,
        };
        if !agrees {
            let ours = ours.map_or_else(|message| message, |settings| settings.to_string());
            differences.push(format!("{}\n  here: {ours}\n  Go:   {go}", case.name));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// Our settings in the form of Go's answer, or our message. Either has `$DIR` for the case's folder.
fn resolve(case: &Case) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().to_str().unwrap();
    for (name, content) in &case.files {
        write(folder.path(), name, content.replace("$DIR", root));
    }
    let names = case.kubeconfig.clone().unwrap_or_else(|| vec!["config".to_owned()]);
    let paths = names.iter().map(|name| if name.is_empty() { String::new() } else { format!("{root}/{name}") });
    let mut environment = Environment::default();
    environment.kubeconfig = Some(std::env::join_paths(paths).unwrap());

    let config = environment.infer(case.context.as_deref()).map_err(|error| message(&error).replace(root, "$DIR"))?;
    let shown = format!("{config:?} {:?}", environment.load_kubeconfig());
    assert!(!shown.contains("hush"), "{shown}");
    assert!(config.origin.as_ref().unwrap().contains(root));
    Ok(serde_json::from_str(&describe(&config).to_string().replace(root, "$DIR")).unwrap())
}

fn describe(config: &Config) -> Value {
    let Config { tls, credentials, impersonation, .. } = config;
    let mut settings = json!({
        "server": config.server.to_string().trim_end_matches('/'),
        "namespace": config.namespace,
        "proxy-url": config.proxy_url.as_ref().map(Secret::expose),
        "disable-compression": config.disable_compression,
        "tls-server-name": tls.server_name,
        "insecure-skip-tls-verify": tls.insecure_skip_verify,
        "certificate-authority": file(&tls.certificate_authority),
        "certificate-authority-data": data(&tls.certificate_authority),
        "client-certificate": file(&credentials.client_certificate),
        "client-certificate-data": data(&credentials.client_certificate),
        "client-key": file(&credentials.client_key),
        "client-key-data": data(&credentials.client_key),
        "token": credentials.token.as_ref().map(Secret::expose),
        "tokenFile": credentials.token_file,
        "username": credentials.username,
        "password": credentials.password.as_ref().map(Secret::expose),
        "exec": credentials.exec.as_ref().map(describe_plugin),
        "as": impersonation.user,
        "as-uid": impersonation.uid,
        "as-groups": impersonation.groups,
        "as-user-extra": impersonation.extra,
    });
    let empty = [json!(null), json!(false), json!([]), json!({})];
    settings.as_object_mut().unwrap().retain(|_, value| !empty.contains(value));
    settings
}

fn describe_plugin(plugin: &ExecPlugin) -> Value {
    json!({
        "command": plugin.command,
        "args": plugin.args.iter().map(Secret::expose).collect::<Vec<_>>(),
        "env": plugin.env.iter().map(|(name, value)| (name, value.expose())).collect::<Vec<_>>(),
        "apiVersion": plugin.api_version,
        "installHint": plugin.install_hint.as_deref().unwrap_or_default(),
        "interactiveMode": format!("{:?}", plugin.interactive_mode),
        "provideClusterInfo": plugin.cluster_info.is_some(),
        "config": plugin.cluster_info.as_ref().map(|info| &info.config),
    })
}

fn file(pem: &Option<Pem>) -> Option<&Path> {
    match pem {
        Some(Pem::File(path)) => Some(path),
        _ => None,
    }
}

fn data(pem: &Option<Pem>) -> Option<&str> {
    match pem {
        Some(Pem::Data(data)) => Some(std::str::from_utf8(data).unwrap()),
        _ => None,
    }
}
