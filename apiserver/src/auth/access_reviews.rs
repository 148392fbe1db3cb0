//! [`AccessReviews`]: the cluster decides who may do what.

use std::fmt;
use std::time::Duration;

use apimachinery::meta::Status;
use apimachinery::rest::Verb;
use apimachinery::{Str, protobuf};
use apimachinery_api::authorization::v1::{NonResourceAttributes, ResourceAttributes, SubjectAccessReview};
use apimachinery_client::Client;

use super::answers::{Answers, DEFAULT_LIFETIME, REVIEW_TIMEOUT, digest};
use super::{Access, Authorizer};
use crate::{BoxFuture, Error};

/// Asks a cluster about each access, by a SubjectAccessReview. If the cluster does not answer, the access is refused.
pub struct AccessReviews {
    client: Client,
    allowed_for: Duration,
    refused_for: Duration,
    /// The error is the cluster's reason.
    answers: Answers<Result<(), Str>>,
}

impl AccessReviews {
    /// Asks through `client`, whose user needs the role `system:auth-delegator`.
    pub fn new(client: Client) -> Self {
        let client = client.with_timeout(REVIEW_TIMEOUT);
        Self { client, allowed_for: DEFAULT_LIFETIME, refused_for: DEFAULT_LIFETIME, answers: Answers::new() }
    }

    /// Sets how long the answers are used that allow and that refuse; 10 seconds each by default.
    #[must_use]
    pub fn cache_for(mut self, allowed: Duration, refused: Duration) -> Self {
        self.allowed_for = allowed;
        self.refused_for = refused;
        self
    }

    async fn send(&self, review: &SubjectAccessReview) -> Result<(Result<(), Str>, Duration), Error> {
        let status = self.client.api().create(review).await?.status;
        if status.allowed && !status.denied {
            return Ok((Ok(()), self.allowed_for));
        }
        Ok((Err(status.reason), self.refused_for))
    }
}

impl Authorizer for AccessReviews {
    fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), Status>> {
        Box::pin(async move {
            let review = review_of(access);
            let question = digest([protobuf::to_vec(&review)?.as_slice()]);
            self.answers.get(question, || self.send(&review)).await?.map_err(|reason| access.forbidden(&reason))
        })
    }
}

fn review_of(access: Access<'_>) -> SubjectAccessReview {
    let Access { user, request, verb } = access;
    let mut review = SubjectAccessReview::default();
    review.spec.user = user.name.clone();
    review.spec.uid = user.uid.clone();
    review.spec.groups = user.groups.clone();
    review.spec.extra = user.extra.clone().into_iter().collect();

    let Some(gvr) = request.gvr() else {
        let path = NonResourceAttributes {
            path: request.path().into(),
            verb: access.verb_name().into(),
            ..Default::default()
        };
        review.spec.non_resource_attributes = Some(Box::new(path));
        return review;
    };
    let mut resource = ResourceAttributes {
        verb: access.verb_name().into(),
        group: gvr.group().into(),
        version: gvr.version().into(),
        resource: gvr.resource().into(),
        subresource: request.subresource().unwrap_or_default().into(),
        namespace: request.namespace().unwrap_or_default().into(),
        name: request.name().unwrap_or_default().into(),
        ..Default::default()
    };
    // Other verbs ignore selectors, so there a selector must not make the access look narrower than it is.
    if matches!(verb, Some(Verb::List | Verb::Watch | Verb::DeleteCollection)) {
        let selector = |name| request.query().get(name).filter(|selector| !selector.is_empty());
        if let Some(labels) = selector("labelSelector") {
            resource.label_selector.get_or_insert_default().raw_selector = labels.into();
        }
        if let Some(fields) = selector("fieldSelector") {
            resource.field_selector.get_or_insert_default().raw_selector = fields.into();
        }
    }
    review.spec.resource_attributes = Some(Box::new(resource));
    review
}

impl fmt::Debug for AccessReviews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AccessReviews").finish_non_exhaustive()
    }
}
