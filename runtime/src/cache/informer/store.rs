//! [`Store`]: the objects of one informer, their indexes, and those that are set aside.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;

use apimachinery::{Object, ObjectKey, StoredObject, Str};

use super::indexes::Table;
use super::packed::{Held, Packer};
use crate::cache::index::{Digest, IndexId, Lookup};
use crate::{Error, ErrorKind};

#[derive(Default)]
pub(super) struct Store {
    /// The latest state of each object that did decode.
    objects: BTreeMap<ObjectKey, Entry>,
    /// The objects whose latest state did not.
    set_aside: BTreeMap<ObjectKey, SetAside>,
    tables: Vec<Table>,
    has_news_of_owners: bool,
}

pub(super) struct Entry {
    pub(super) held: Held,
    pub(super) version: Str,
    pub(super) uid: Uid,
}

/// A hash of a UID, which is only ever compared with those of the same key.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Uid(u64);

struct SetAside {
    error: Error,
    owner: Owner,
    /// Whether the object has changed since the server was last asked for its owner.
    needs_lookup: bool,
}

/// The controller of an object that does not decode.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    /// The server is being asked.
    Awaited,
    /// The server did not say.
    Unknown,
    Nobody,
    /// The digest of its UID.
    Is(Digest),
}

/// What the store has under a key.
#[derive(Clone, Copy)]
pub(super) enum Holding<'a> {
    Nothing,
    Undecodable,
    Object(&'a Entry),
}

/// Which objects a read wants.
#[derive(Clone, Copy)]
pub(in crate::cache) enum Query<'a> {
    All,
    Namespace(&'a str),
    Key(&'a ObjectKey),
    Index(&'a Lookup),
}

impl Store {
    pub(super) fn len(&self) -> usize {
        self.objects.len() + self.set_aside.len()
    }

    pub(super) fn holding(&self, key: &ObjectKey) -> Holding<'_> {
        if self.set_aside.contains_key(key) {
            return Holding::Undecodable;
        }
        self.objects.get(key).map_or(Holding::Nothing, Holding::Object)
    }

    /// Returns the earlier state. `object` is what the entry holds.
    pub(super) fn put(&mut self, key: &ObjectKey, entry: Entry, object: &dyn Object) -> Option<Held> {
        self.has_news_of_owners |= self.set_aside.remove(key).is_some();
        for table in &mut self.tables {
            table.put(key, object);
        }
        self.objects.insert(key.clone(), entry).map(|old| old.held)
    }

    pub(super) fn remove(&mut self, key: &ObjectKey) -> Option<Held> {
        self.has_news_of_owners |= self.set_aside.remove(key).is_some();
        for table in &mut self.tables {
            table.remove(key);
        }
        self.objects.remove(key).map(|old| old.held)
    }

    pub(super) fn pack(&mut self, packer: &Packer) {
        for entry in self.objects.values_mut() {
            if let Held::Plain(object) = &entry.held
                && let Some(packed) = packer.pack(&mut *object.erased_clone())
            {
                entry.held = packed;
            }
        }
    }

    /// The keys in `namespace`, or all keys. They include those of the objects that are set aside.
    pub(super) fn keys(&self, namespace: Option<&str>) -> Vec<ObjectKey> {
        let mut keys: Vec<ObjectKey> = within(&self.objects, namespace).map(|(key, _)| key.clone()).collect();
        if !self.set_aside.is_empty() {
            keys.extend(within(&self.set_aside, namespace).map(|(key, _)| key.clone()));
            keys.sort();
            keys.dedup();
        }
        keys
    }

    pub(super) fn entries(&self) -> Vec<(ObjectKey, Held)> {
        self.objects.iter().map(|(key, entry)| (key.clone(), entry.held.clone())).collect()
    }

    /// The objects that `query` wants. With `is_outdated_too`, that includes the earlier states of those that are
    /// set aside.
    pub(super) fn select(&mut self, query: Query<'_>, is_outdated_too: bool, packer: &Packer) -> Vec<Held> {
        let table = match query {
            Query::Index(lookup) => self.table_for(lookup, packer),
            _ => 0,
        };
        let held = |(key, entry): (&ObjectKey, &Entry)| {
            (is_outdated_too || !self.set_aside.contains_key(key)).then(|| entry.held.clone())
        };
        match query {
            Query::All => self.objects.iter().filter_map(held).collect(),
            Query::Namespace(namespace) => within(&self.objects, Some(namespace)).filter_map(held).collect(),
            Query::Key(key) => self.objects.get_key_value(key).and_then(held).into_iter().collect(),
            Query::Index(lookup) => {
                let keys = self.tables[table].find(&lookup.wanted);
                keys.filter_map(|key| self.objects.get_key_value(key)).filter_map(held).collect()
            }
        }
    }

    /// The position of the index's table, which is built if there is none.
    fn table_for(&mut self, lookup: &Lookup, packer: &Packer) -> usize {
        if let Some(position) = self.tables.iter().position(|table| table.id == lookup.id) {
            return position;
        }
        let mut table = Table::new(lookup);
        for (key, entry) in &self.objects {
            table.put(key, &*packer.open(entry.held.clone()));
        }
        self.tables.push(table);
        self.tables.len() - 1
    }

    /// It fails if what [`select`](Self::select) gave may lack an object.
    pub(super) fn check_complete(&self, query: Query<'_>) -> Result<(), Error> {
        let aside = match query {
            Query::Key(key) => self.set_aside.get(key),
            Query::Namespace(namespace) => within(&self.set_aside, Some(namespace)).next().map(|(_, aside)| aside),
            Query::Index(lookup) if lookup.id == IndexId::Controller => {
                self.set_aside.values().find(|aside| aside.owner.may_be(lookup.wanted))
            }
            Query::All | Query::Index(_) => self.set_aside.values().next(),
        };
        if let Some(aside) = aside {
            return Err(aside.error.clone());
        }
        if let Query::Index(lookup) = query
            && let Some(table) = self.tables.iter().find(|table| table.id == lookup.id)
            && let Some(key) = table.failed.first()
        {
            return Err(Error::new(ErrorKind::Decode, format!("the function of an index has panicked on {key}")));
        }
        Ok(())
    }
}

/// The objects that are set aside.
impl Store {
    pub(super) fn set_aside(&mut self, key: &ObjectKey, error: Error) {
        let owner = self.set_aside.get(key).map_or(Owner::Awaited, |earlier| earlier.owner);
        self.set_aside.insert(key.clone(), SetAside { error, owner, needs_lookup: true });
    }

    pub(super) fn undecodable(&self) -> Vec<(ObjectKey, Error)> {
        self.set_aside.iter().map(|(key, aside)| (key.clone(), aside.error.clone())).collect()
    }

    /// Whether the answer to `query` depends on an owner that the server is being asked for.
    pub(super) fn awaits_owner(&self, query: Query<'_>) -> bool {
        matches!(query, Query::Index(lookup) if lookup.id == IndexId::Controller)
            && self.set_aside.values().any(|aside| aside.owner == Owner::Awaited)
    }

    /// Whether an object has stopped being set aside since the last call.
    pub(super) fn take_news_of_owners(&mut self) -> bool {
        mem::take(&mut self.has_news_of_owners)
    }

    /// The objects whose owners to ask for. Answer each with [`set_owner`](Self::set_owner).
    pub(super) fn take_owner_lookups(&mut self) -> Vec<ObjectKey> {
        let mut keys = Vec::new();
        for (key, aside) in &mut self.set_aside {
            if mem::take(&mut aside.needs_lookup) {
                keys.push(key.clone());
            }
        }
        keys
    }

    pub(super) fn set_owner(&mut self, key: &ObjectKey, owner: Owner) {
        if let Some(aside) = self.set_aside.get_mut(key) {
            aside.owner = owner;
            aside.needs_lookup |= owner == Owner::Unknown;
        }
    }
}

impl Owner {
    fn may_be(self, uid: Digest) -> bool {
        match self {
            Self::Awaited | Self::Unknown => true,
            Self::Nobody => false,
            Self::Is(owner) => owner == uid,
        }
    }
}

impl Uid {
    pub(super) fn new(uid: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        uid.hash(&mut hasher);
        Self(hasher.finish())
    }
}

pub(super) fn uid_of(object: &dyn Object) -> Uid {
    match object.metadata() {
        Some(metadata) => Uid::new(metadata.uid()),
        None => Uid::new(&object.read_metadata().unwrap_or_default().uid),
    }
}

/// The entries in `namespace`, or all entries.
pub(super) fn within<'a, V>(
    map: &'a BTreeMap<ObjectKey, V>,
    namespace: Option<&'a str>,
) -> impl Iterator<Item = (&'a ObjectKey, &'a V)> {
    let start = ObjectKey::new(namespace.unwrap_or_default(), "");
    map.range(start..).take_while(move |(key, _)| namespace.is_none_or(|namespace| key.namespace() == namespace))
}
