//! Finding and resolving kubeconfigs, and the pod's service account.

mod finding;
mod loading;
// Go's answers have the paths of Unix.
#[cfg(unix)]
mod recorded;

use std::path::{Path, PathBuf};

/// A kubeconfig whose current context, `x`, names no namespace.
const SHOP: &str = "current-context: x
contexts: [{name: x, context: {cluster: c, user: u}}, {name: other, context: {cluster: c, namespace: default}}]
clusters: [{name: c, cluster: {server: 'https://shop.test'}}]
users: [{name: u, user: {token: hush}}]
";

fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content).unwrap();
    path
}

/// The error's message, once it is known that neither it nor its sources hold a secret.
#[track_caller]
fn message(error: &apimachinery_client::Error) -> String {
    assert_eq!(error.kind(), apimachinery_client::ErrorKind::Config);
    let mut next: Option<&dyn std::error::Error> = Some(error);
    while let Some(error) = next {
        let shown = format!("{error} {error:?}");
        assert!(!shown.contains("hush"), "{shown}");
        next = error.source();
    }
    error.to_string()
}
