//! A cluster that reviews tokens and accesses.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use apimachinery::meta::Status;
use apimachinery::{json, protobuf};
use apimachinery_api::authentication::v1::TokenReview;
use apimachinery_api::authorization::v1::SubjectAccessReview;
use apimachinery_client::{Body, Bytes, Client, Error, ErrorKind, ResponseFuture, Transport};

#[derive(Clone, Default)]
pub struct Cluster(pub Arc<Mutex<State>>);

#[derive(Default)]
pub struct State {
    /// The token `token-of-NAME` stands for each of these.
    pub users: BTreeSet<&'static str>,
    /// Who may do anything.
    pub allowed: BTreeSet<&'static str>,
    pub is_down: bool,
    pub token_reviews: usize,
    pub access_reviews: Vec<SubjectAccessReview>,
}

impl Cluster {
    pub fn client(&self) -> Client {
        Client::from_transport(self.clone())
    }

    pub fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    fn answer(&self, request: &http::Request<Bytes>) -> Result<http::Response<Body>, Error> {
        let mut state = self.state();
        if state.is_down {
            return Err(Error::new(ErrorKind::Connect, "the cluster is down"));
        }
        let body = if request.uri().path().ends_with("/tokenreviews") {
            state.token_reviews += 1;
            let mut review: TokenReview = protobuf::from_slice(request.body())?;
            if let Some(name) = review.spec.token.strip_prefix("token-of-").filter(|name| state.users.contains(name)) {
                review.status.user.username = name.into();
                review.status.authenticated = true;
            }
            json::to_vec(&review)?
        } else if request.uri().path().ends_with("/subjectaccessreviews") {
            let mut review: SubjectAccessReview = protobuf::from_slice(request.body())?;
            review.status.allowed = state.allowed.contains(review.spec.user.as_str());
            state.access_reviews.push(review.clone());
            json::to_vec(&review)?
        } else {
            return Ok(Status::not_served().into());
        };
        Ok(http::Response::new(body.into()))
    }
}

impl Transport for Cluster {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async move {
            tokio::time::sleep(std::time::Duration::from_millis(5)).await;
            self.answer(&request)
        })
    }
}
