//! Waiting for an object to reach a state, or to be gone.

use std::time::Duration;

use apimachinery::meta::PartialObjectMetadata;
use apimachinery::{Object, ObjectKey};
use tokio::time::timeout;

use super::endpoint::{Endpoint, ObjectType};
use super::watch::{Change, Follower, Settings};
use crate::{Error, ErrorKind, Result};

impl Endpoint {
    pub(super) async fn wait_until(
        &self,
        key: &ObjectKey,
        limit: Duration,
        condition: &mut (dyn FnMut(&dyn Object) -> bool + Send),
    ) -> Result<Box<dyn Object>> {
        let mut follower = self.follow(key);
        let mut state = "the server had not answered";
        let wait = async {
            loop {
                match follower.next().await? {
                    Change::Added(object) | Change::Modified(object) if condition(&*object) => return Ok(object),
                    Change::Added(_) | Change::Modified(_) => state = "the object did not meet the condition",
                    Change::Deleted { .. } => state = "the object was deleted",
                    Change::Synced { .. } if follower.is_empty() => state = "the object did not exist",
                    _ => {}
                }
            }
        };
        match timeout(limit, wait).await {
            Ok(outcome) => outcome,
            Err(_) => Err(self.timed_out(key, limit, state)),
        }
    }

    /// Waits until the object with `uid` is gone, or without one, the object that has the name now.
    pub(super) async fn wait_until_deleted(&self, key: &ObjectKey, uid: Option<&str>, limit: Duration) -> Result<()> {
        let mut follower = self.with_type(ObjectType::of::<PartialObjectMetadata>()).follow(key);
        let mut state = "the server had not answered".to_owned();
        let wait = async {
            loop {
                let object = match follower.next().await? {
                    Change::Added(object) | Change::Modified(object) => object,
                    Change::Deleted { .. } => return Ok(()),
                    Change::Synced { .. } if follower.is_empty() => return Ok(()),
                    _ => continue,
                };
                let Some(PartialObjectMetadata { metadata, .. }) = object.downcast_ref() else { continue };
                if uid.is_some_and(|uid| metadata.uid != uid) {
                    return Ok(());
                }
                state = match metadata.finalizers.as_slice() {
                    _ if !metadata.is_being_deleted() => "nobody had deleted the object".to_owned(),
                    [] => "the object still existed".to_owned(),
                    finalizers => format!("the object still had the finalizers {finalizers:?}"),
                };
            }
        };
        match timeout(limit, wait).await {
            Ok(outcome) => outcome,
            Err(_) => Err(self.timed_out(key, limit, &state)),
        }
    }

    fn follow(&self, key: &ObjectKey) -> Follower {
        let mut settings = Settings::new(self);
        settings.path = self.object_path(key);
        Follower::new(self.clone(), settings)
    }

    fn timed_out(&self, key: &ObjectKey, limit: Duration, state: &str) -> Error {
        self.blame(Error::new(ErrorKind::Timeout, format!("after {limit:?}, {state}")), "wait for", key)
    }
}
