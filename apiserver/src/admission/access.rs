//! [`Evaluation`]: runs expressions, and answers what they ask of `authorizer`.

use std::sync::Arc;

use apimachinery::rest::{Request, Verb};
use apimachinery::schema::expression::{AccessAnswers, AccessCheck, Evaluator, Inputs};
use apimachinery_api::authorization::v1::{
    FieldSelectorAttributes, LabelSelectorAttributes, NonResourceAttributes, ResourceAttributes, SubjectAccessReview,
};
use apimachinery_client::Client;

use super::Attempt;
use crate::auth::{Access, Authorizer, User};

/// Kubernetes' cost budget for one policy pays for 28 checks.
const MAX_CHECKS: usize = 32;

pub(super) struct Evaluation {
    pub(super) client: Client,
    pub(super) authorizer: Arc<dyn Authorizer>,
}

impl Evaluation {
    /// Calls `work` until no check is open. One that cannot be answered leaves its expression undecided.
    pub(super) async fn run<T>(
        &self,
        attempt: &Attempt<'_>,
        inputs: Inputs<'_>,
        work: impl Fn(&mut Evaluator<'_>) -> T,
    ) -> T {
        let answers = AccessAnswers::default();
        let resource = request_resource(attempt);
        let inputs = Inputs { authorizer: Some((&answers, &resource)), ..inputs };
        for _ in 0..MAX_CHECKS {
            let outcome = inputs.run(|evaluator| work(evaluator));
            let Some(check) = answers.take_open() else { return outcome };
            match self.is_allowed(attempt.user, &check).await {
                Ok(is_allowed) => answers.answer(check, is_allowed),
                Err(error) => {
                    tracing::warn!(%error, "cannot answer the access check of an admission expression");
                    return outcome;
                }
            }
        }
        inputs.run(|evaluator| work(evaluator))
    }

    async fn is_allowed(&self, sender: &User, check: &AccessCheck) -> Result<bool, String> {
        let account = check.service_account.as_ref().map(|(namespace, name)| service_account(namespace, name));
        let user = account.as_ref().unwrap_or(sender);
        if let Some((request, verb)) = as_request(check) {
            return match self.authorizer.authorize(Access { user, request: &request, verb: Some(verb) }).await {
                Ok(()) => Ok(true),
                Err(status) if status.code == 403 => Ok(false),
                Err(status) => Err(status.message.to_string()),
            };
        }
        // An authorizer knows only what a URL can say, and a check may have any verb, such as `breakglass`.
        let review = self.client.api().create(&access_review(user, check)).await.map_err(|error| error.to_string())?;
        if !review.status.allowed && !review.status.evaluation_error.is_empty() {
            return Err(review.status.evaluation_error.to_string());
        }
        Ok(review.status.allowed)
    }
}

fn request_resource(attempt: &Attempt<'_>) -> AccessCheck {
    let mut check = AccessCheck::default();
    check.group = attempt.mapping.gvr().group().into();
    check.resource = attempt.mapping.gvr().resource().into();
    check.subresource = attempt.request.subresource().unwrap_or("").into();
    check.namespace = attempt.request.namespace().unwrap_or("").into();
    check.name = attempt.name.into();
    check
}

fn service_account(namespace: &str, name: &str) -> User {
    User {
        name: format!("system:serviceaccount:{namespace}:{name}").into(),
        groups: vec!["system:serviceaccounts".into(), format!("system:serviceaccounts:{namespace}").into()],
        ..User::default()
    }
}

/// The request that means exactly `check`, if there is one.
fn as_request(check: &AccessCheck) -> Option<(Request, Verb)> {
    let verb: Verb = check.verb.parse().ok()?;
    if !(check.path.is_empty() && check.field_selector.is_empty() && check.label_selector.is_empty()) {
        return None;
    }
    let prefix = if check.group.is_empty() { "api" } else { "apis" };
    let namespaces = if check.namespace.is_empty() { "" } else { "namespaces" };
    let wanted: [&str; 5] = [&check.group, &check.namespace, &check.resource, &check.name, &check.subresource];
    let mut segments = vec![prefix, wanted[0], "*", namespaces];
    segments.extend(&wanted[1..]);
    segments.retain(|segment| !segment.is_empty());

    let request = Request::parse("GET", &format!("/{}", segments.join("/"))).ok()?;
    let gvr = request.gvr()?;
    let parsed = [Some(gvr.group()), request.namespace(), Some(gvr.resource()), request.name(), request.subresource()];
    let is_exact = parsed.map(Option::unwrap_or_default) == wanted && verb.as_str() == check.verb.as_str();
    is_exact.then_some((request, verb))
}

fn access_review(user: &User, check: &AccessCheck) -> SubjectAccessReview {
    let mut review = SubjectAccessReview::default();
    let spec = &mut review.spec;
    spec.user = user.name.clone();
    spec.uid = user.uid.clone();
    spec.groups = user.groups.clone();
    spec.extra = user.extra.clone().into_iter().collect();

    let AccessCheck {
        verb, path, group, resource, subresource, namespace, name, field_selector, label_selector, ..
    } = check.clone();
    if !path.is_empty() {
        spec.non_resource_attributes = Some(Box::new(NonResourceAttributes { path, verb, ..Default::default() }));
        return review;
    }
    let version = "*".into();
    let mut attributes =
        ResourceAttributes { verb, group, version, resource, subresource, namespace, name, ..Default::default() };
    if !field_selector.is_empty() {
        let selector = FieldSelectorAttributes { raw_selector: field_selector, ..Default::default() };
        attributes.field_selector = Some(Box::new(selector));
    }
    if !label_selector.is_empty() {
        let selector = LabelSelectorAttributes { raw_selector: label_selector, ..Default::default() };
        attributes.label_selector = Some(Box::new(selector));
    }
    spec.resource_attributes = Some(Box::new(attributes));
    review
}
