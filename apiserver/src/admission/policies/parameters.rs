//! The objects that a binding gives its policy as `params`.
//!
//! They may be of any kind, so they are read for each write that needs them. A cache would need the right to list and
//! watch that kind in the whole cluster.

use std::fmt::Display;
use std::time::Duration;

use apimachinery::schema::expression::ExpressionError;
use apimachinery::selector::Selector;
use apimachinery::{GroupVersionKind, Unstructured, Value};
use apimachinery_api::admissionregistration::v1::{ParamKind, ParamRef, ParameterNotFoundActionType};
use apimachinery_client::Client;

const TIMEOUT: Duration = Duration::from_secs(10);

/// The policy is evaluated once for each of these. An object that we cannot read leaves it undecided.
pub(super) async fn read(
    client: &Client,
    kind: Option<&ParamKind>,
    reference: Option<&ParamRef>,
    write_namespace: Option<&str>,
) -> Result<Vec<Value>, ExpressionError> {
    let (Some(kind), Some(reference)) = (kind, reference) else { return Ok(vec![Value::Null]) };
    let client = client.clone().with_timeout(TIMEOUT);
    let gvk = GroupVersionKind::from_type_meta(&kind.api_version, &kind.kind).map_err(unreadable)?;
    let mapping = client.mapping(&gvk).await.map_err(unreadable)?;

    let mut api = client.api_for::<Unstructured>(&mapping);
    let named = Some(reference.namespace.as_str()).filter(|namespace| !namespace.is_empty());
    if mapping.is_namespaced() {
        let why = "cannot use namespaced paramRef in policy binding that matches cluster-scoped resources";
        api = api.namespace(named.or(write_namespace).ok_or_else(|| ExpressionError::Failed(why.into()))?);
    } else if named.is_some() {
        let why = "paramRef.namespace must not be provided for a cluster-scoped `paramKind`";
        return Err(ExpressionError::Failed(why.into()));
    }

    let objects = match &reference.selector {
        Some(selector) => {
            let selector = Selector::try_from(&**selector).map_err(unreadable)?;
            api.list().labels(selector).await.map_err(unreadable)?.items
        }
        None => Vec::from_iter(api.get_optional(&reference.name).await.map_err(unreadable)?),
    };
    if objects.is_empty() && reference.parameter_not_found_action == Some(ParameterNotFoundActionType::DENY) {
        let why = "no params found for policy binding with `Deny` parameterNotFoundAction";
        return Err(ExpressionError::Failed(why.into()));
    }
    Ok(objects.into_iter().map(Value::from).collect())
}

fn unreadable(error: impl Display) -> ExpressionError {
    ExpressionError::Undecided(format!("cannot read its parameters: {error}"))
}
