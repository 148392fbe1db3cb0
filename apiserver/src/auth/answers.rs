//! [`Answers`]: what the cluster has said lately, so that it is not asked for each request.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use apimachinery::meta::Status;
use tokio::sync::{OnceCell, Semaphore};
use tokio::time::Instant;

use crate::Error;

/// How long an answer is used, as in Go.
pub(super) const DEFAULT_LIFETIME: Duration = Duration::from_secs(10);

/// How long the cluster has for one review.
pub(super) const REVIEW_TIMEOUT: Duration = Duration::from_secs(10);

const MAX_ANSWERS: usize = 8192;

/// Anyone can send made-up tokens, and that must not become as many reviews at once.
const MAX_REVIEWS_AT_ONCE: usize = 100;

/// Stands for a question, so that no token stays in memory.
pub(crate) type Digest = [u8; 32];

pub(crate) fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Digest {
    let mut context = ring::digest::Context::new(&ring::digest::SHA256);
    for part in parts {
        context.update(&part.len().to_be_bytes());
        context.update(part);
    }
    context.finish().as_ref().try_into().expect("SHA-256 has 32 bytes")
}

/// An answer, and when it expires. It is empty while the question is being asked.
type Slot<V> = Arc<OnceCell<(V, Instant)>>;

/// Requests with the same question share one review. An error is not kept, so the next request asks again.
pub(super) struct Answers<V> {
    slots: Mutex<HashMap<Digest, Slot<V>>>,
    reviews: Semaphore,
}

impl<V: Clone> Answers<V> {
    pub(super) fn new() -> Self {
        Self { slots: Mutex::default(), reviews: Semaphore::new(MAX_REVIEWS_AT_ONCE) }
    }

    /// `ask` gives the answer, and how long it may be used.
    pub(super) async fn get<F>(&self, question: Digest, ask: impl FnOnce() -> F) -> Result<V, Status>
    where
        F: Future<Output = Result<(V, Duration), Error>>,
    {
        let slot = self.slot(question);
        let review = || async {
            let _permit = self.reviews.acquire().await;
            // The answer may be as old as the question.
            let asked = Instant::now();
            // Most requests never get here, and should not carry the large future of a client's call.
            let (answer, lifetime) = Box::pin(ask()).await?;
            Ok::<_, Error>((answer, asked.checked_add(lifetime).unwrap_or(asked)))
        };
        match slot.get_or_try_init(review).await {
            Ok((answer, _)) => Ok(answer.clone()),
            Err(error) => {
                tracing::warn!(%error, "refusing a request, because the cluster has not reviewed it");
                Err(Status::service_unavailable("the cluster could not be asked about this request"))
            }
        }
    }

    fn slot(&self, question: Digest) -> Slot<V> {
        let now = Instant::now();
        let is_usable = |slot: &Slot<V>| slot.get().is_none_or(|(_, expires)| now < *expires);
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = slots.get(&question).filter(|slot| is_usable(slot)) {
            return slot.clone();
        }
        if slots.len() >= MAX_ANSWERS {
            slots.retain(|_, slot| slot.initialized() && is_usable(slot));
            // Otherwise a table that stays full would be searched for each new question.
            if slots.len() >= MAX_ANSWERS / 2 {
                slots.clear();
            }
        }
        let slot = Slot::default();
        slots.insert(question, slot.clone());
        slot
    }
}
