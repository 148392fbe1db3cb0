//! Pizzas as the bytes that etcd would hold, and their recent changes.

use std::collections::{BTreeMap, VecDeque};

use apimachinery::codec::StorageCodec;
use apimachinery::meta::Status;
use apimachinery::server::Effect;
use apimachinery::validation::Rejection;
use apimachinery::{Resource, Result, Str};
use kitchen::pizza::internal::Pizza;
use kitchen::pizza::v1beta1;
use tokio::sync::watch;

/// How many changes a watch may be behind.
const HISTORY: usize = 1000;

pub struct Store {
    codec: StorageCodec,
    /// By namespace and name.
    objects: BTreeMap<(Str, Str), Vec<u8>>,
    history: VecDeque<Change>,
    /// Counts the writes, and wakes the watches.
    pub revision: watch::Sender<u64>,
}

pub struct Change {
    pub revision: u64,
    pub old: Option<Pizza>,
    pub new: Option<Pizza>,
}

impl Store {
    pub fn new(codec: StorageCodec) -> Self {
        // To a client, version 0 means any.
        Self { codec, objects: BTreeMap::new(), history: VecDeque::new(), revision: watch::Sender::new(1) }
    }

    pub fn get(&self, namespace: &str, name: &str) -> Result<Option<Pizza>> {
        self.objects.get(&(namespace.into(), name.into())).map(|stored| self.decode(stored)).transpose()
    }

    pub fn all(&self) -> Result<Vec<Pizza>> {
        self.objects.values().map(|stored| self.decode(stored)).collect()
    }

    /// Carries out `effect`, and gives `pizza` its resource version.
    pub fn commit(&mut self, effect: Effect, pizza: &mut Pizza) -> Result<(), Rejection> {
        let key = (pizza.metadata.namespace.clone(), pizza.metadata.name.clone());
        let old = self.get(&key.0, &key.1)?;
        let revision = *self.revision.borrow() + 1;
        match effect {
            Effect::Create | Effect::CheckName if old.is_some() => {
                return Err(Status::already_exists(&v1beta1::Pizza::gvr().group_resource(), &key.1).into());
            }
            Effect::CheckName | Effect::None => return Ok(()),
            Effect::Create | Effect::Update => {
                pizza.metadata.resource_version = revision.to_string().into();
                self.objects.insert(key, self.codec.encode(pizza)?);
            }
            Effect::Delete => {
                self.objects.remove(&key);
            }
        }
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(Change { revision, old, new: (effect != Effect::Delete).then(|| pizza.clone()) });
        self.revision.send_replace(revision);
        Ok(())
    }

    /// The changes after `revision`, unless some are forgotten or it is from an earlier run.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = &Change>> {
        let behind = usize::try_from(self.revision.borrow().checked_sub(revision)?).ok()?;
        Some(self.history.range(self.history.len().checked_sub(behind)?..))
    }

    fn decode(&self, stored: &[u8]) -> Result<Pizza> {
        Ok(self.codec.decode_as::<Pizza>(stored)?.into_object())
    }
}
