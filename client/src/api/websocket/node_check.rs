//! Tells the success of a command from the loss of its node.
//!
//! kube-apiserver translates `v5.channel.k8s.io` for the node. If that connection ends without an exit code, it sends
//! the very bytes that it sends for a success. So the node is asked for something harmless, to see if it is still there.

use apimachinery::ObjectKey;
use apimachinery::rest::{Query, Verb};

use crate::api::endpoint::{Endpoint, http_request};
use crate::{Error, ErrorKind, Result};

/// How kube-apiserver's message starts when its own request to a node got no answer.
const NODE_DID_NOT_ANSWER: &str = "Get \"http";

/// Fails if the node of `pod` is known not to answer.
pub(super) async fn check_node(endpoint: &Endpoint, pod: &ObjectKey, container: Option<&str>) -> Result<()> {
    let mut query = Query::default();
    query.append("tailLines", "0");
    query.append("limitBytes", "1");
    if let Some(container) = container {
        query.append("container", container);
    }
    let request = endpoint.object_path(pod).subresource("log").request(Verb::Get)?.with_query(&query)?;
    match endpoint.sender.open(&http_request(&request, "*/*")?).await {
        Err(error) if is_about_node(&error) => {
            let context = "the node does not answer, so it is unknown whether the process has finished";
            Err(error.with_kind(ErrorKind::Interrupted).within(context))
        }
        // Any other error, as when the user may not read logs, says nothing against the success.
        _ => Ok(()),
    }
}

fn is_about_node(error: &Error) -> bool {
    match error.status() {
        Some(status) => status.code >= 500 && status.message.starts_with(NODE_DID_NOT_ANSWER),
        None => error.kind() == ErrorKind::Timeout,
    }
}
