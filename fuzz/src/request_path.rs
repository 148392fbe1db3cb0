//! Request paths and their queries, from both ends.

use apimachinery::meta::{DeleteOptions, ListOptions};
use apimachinery::rest::{Query, Request, ResourcePath, Verb};
use apimachinery::{GroupVersionResource, Reflect};
use apimachinery_api::core::v1::{PodExecOptions, PodLogOptions};

/// A request is read back from its URI, and a server finds in a built path the parts that went in.
pub fn request_path(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    for method in ["GET", "POST", "DELETE"] {
        let Ok(request) = Request::parse(method, text) else { continue };
        assert_eq!(Request::parse(method, &request.uri()), Ok(request));
    }
    if let Ok(query) = text.split_once('?').map_or(text, |(_, query)| query).parse::<Query>() {
        assert_eq!(query.to_string().parse().as_ref(), Ok(&query));
        options::<ListOptions>(&query);
        options::<DeleteOptions>(&query);
        options::<PodExecOptions>(&query);
        options::<PodLogOptions>(&query);
    }
    if let [group, version, resource, namespace, name, ref rest @ ..] = text.splitn(7, '\n').collect::<Vec<_>>()[..] {
        built(&GroupVersionResource::new(group, version, resource), namespace, name, rest);
    }
}

fn options<T: Reflect + PartialEq + std::fmt::Debug>(query: &Query) {
    let Ok(options) = query.to_options::<T>() else { return };
    let written = Query::from_options(&options).unwrap().to_string();
    assert_eq!(written.parse::<Query>().unwrap().to_options(), Ok(options), "{written}");
}

fn built(gvr: &GroupVersionResource, namespace: &str, name: &str, rest: &[&str]) {
    let mut path = ResourcePath::new(gvr, !namespace.is_empty()).namespace(namespace).name(name);
    if let Some(subresource) = rest.first() {
        path = path.subresource(subresource);
    }
    if let Some(subpath) = rest.get(1) {
        path = path.subpath(subpath);
    }
    // To a server, a namespace is within itself.
    let namespace = if namespace.is_empty() && gvr.resource() == "namespaces" { name } else { namespace };
    for verb in [Verb::Get, Verb::Watch, Verb::Update, Verb::Delete] {
        let Ok(sent) = path.request(verb) else { continue };
        let received = Request::parse(sent.method(), &sent.uri()).unwrap();
        assert_eq!((received.verb(), received.gvr()), (Some(verb), Some(gvr)), "{}", sent.uri());
        assert_eq!((received.name(), received.subresource()), (Some(name), rest.first().copied()), "{}", sent.uri());
        if verb != Verb::Watch {
            assert_eq!(received.namespace().unwrap_or_default(), namespace, "{}", sent.uri());
        }
    }
}
