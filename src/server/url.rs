//! What the URL of a request says about its object.

use super::rules::metadata;
use crate::Object;
use crate::meta::Status;
use crate::rest::Request;
use crate::validation::Rejection;

/// Each Namespace is within itself by its URL, but has no namespace of its own.
pub(super) fn namespace_of(request: &Request) -> Option<&str> {
    let is_namespace = request.gvr().is_some_and(|gvr| gvr.group().is_empty() && gvr.resource() == "namespaces");
    request.namespace().filter(|_| !is_namespace)
}

/// Gives `object` the namespace of the URL, and refuses it if it names another namespace or name.
pub(super) fn match_url(object: &mut dyn Object, request: &Request) -> Result<(), Rejection> {
    let namespace = namespace_of(request).unwrap_or_default();
    let mut is_elsewhere = false;
    let meta = metadata::edit(object, |meta| {
        is_elsewhere = !namespace.is_empty() && !meta.namespace.is_empty() && meta.namespace != namespace;
        meta.namespace = namespace.into();
    })?;
    if is_elsewhere {
        let message = "the namespace of the provided object does not match the namespace sent on the request";
        return Err(Status::bad_request(message).into());
    }
    if let Some(name) = request.name().filter(|name| meta.name != *name) {
        let message = format!("the name of the object ({}) does not match the name on the URL ({name})", meta.name);
        return Err(Status::bad_request(message).into());
    }
    Ok(())
}
