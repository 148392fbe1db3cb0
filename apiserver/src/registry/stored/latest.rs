//! [`Latest`]: the state that a write starts from, and when the write has to start again.

use apimachinery::GroupResource;
use apimachinery::meta::Status;

use crate::Rejection;
use crate::collection::{Collection, Stored};
use crate::registry::stages::Accepted;

/// Each lost race is another writer's success, so this is more than a server has writes in flight.
const MAX_CONFLICTS: usize = 1000;

/// How one try at a write ended.
pub(super) enum Try {
    /// The storage has taken it.
    Stored(Accepted),
    /// There was nothing to store.
    Unstored(Accepted),
    /// The object is in this other state.
    Conflict(Option<Stored>),
    /// The storage has failed, perhaps after it made the write. Another try could apply a patch twice.
    Failed(Rejection),
}

/// The best knowledge of one stored object.
///
/// The first try starts from the cache, which may be behind. That is safe because no answer rests on it alone: a
/// try either passes the storage's compare-and-swap, or its state is compared with the storage's before it counts.
pub(super) struct Latest<'a> {
    collection: &'a Collection,
    resource: &'a GroupResource,
    namespace: &'a str,
    name: &'a str,
    stored: Option<Stored>,
    /// Whether `stored` came from the storage during this request.
    is_confirmed: bool,
    conflicts: usize,
}

impl<'a> Latest<'a> {
    pub(super) async fn find(
        collection: &'a Collection,
        resource: &'a GroupResource,
        namespace: &'a str,
        name: &'a str,
    ) -> Result<Self, Rejection> {
        let cached = collection.cached(namespace, name);
        // If the cache only lags, guessing that the object is absent would show admission a create that is none.
        let is_confirmed = cached.is_none();
        let stored = if is_confirmed { collection.read(namespace, name).await? } else { cached };
        Ok(Self { collection, resource, namespace, name, stored, is_confirmed, conflicts: 0 })
    }

    pub(super) fn stored(&self) -> Option<&Stored> {
        self.stored.as_ref()
    }

    /// As [`stored`](Self::stored), for a write that cannot create the object.
    pub(super) fn existing(&self) -> Result<&Stored, Rejection> {
        self.stored().ok_or_else(|| Status::not_found(self.resource, self.name).into())
    }

    /// The result of the write, or `None` if it has to be tried again from the new state.
    pub(super) async fn settle(&mut self, tried: Result<Try, Rejection>) -> Result<Option<Accepted>, Rejection> {
        let result = match tried {
            Ok(Try::Stored(accepted)) => return Ok(Some(accepted)),
            Ok(Try::Failed(rejection)) => return Err(rejection),
            Ok(Try::Conflict(stored)) => {
                self.conflicts += 1;
                if self.conflicts == MAX_CONFLICTS {
                    let why = "other clients keep modifying the object; please try again";
                    return Err(Status::conflict(self.resource, self.name, why).into());
                }
                self.stored = stored;
                self.is_confirmed = true;
                return Ok(None);
            }
            Ok(Try::Unstored(accepted)) => Ok(Some(accepted)),
            Err(rejection) => Err(rejection),
        };
        if self.confirm().await? { result } else { Ok(None) }
    }

    /// Whether an answer may rest on [`stored`](Self::stored). If not, that is now the storage's state.
    pub(super) async fn confirm(&mut self) -> Result<bool, Rejection> {
        if self.is_confirmed {
            return Ok(true);
        }
        let stored = self.collection.read(self.namespace, self.name).await?;
        let is_same = stored.as_ref().map(Stored::revision) == self.stored().map(Stored::revision);
        self.stored = stored;
        self.is_confirmed = true;
        Ok(is_same)
    }
}
