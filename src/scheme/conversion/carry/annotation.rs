//! The text of the annotation. It is stored in users' objects, so every format stays readable.
//! `docs/versions.md` describes both.

use super::change::{Change, ItemChange, ListChange, MAX_DEPTH, members_between};
use super::position::Position;
use crate::{Map, Result, Str, Value, json};

/// No real list has more keys. Each is compared with every member of every item, so an annotation
/// that a client has filled with thousands would stall each conversion of its object.
const MAX_LIST_KEYS: usize = 64;

/// What an annotation says.
pub(super) struct Carried {
    /// The `apiVersion` of the type whose fields these are. Format 1 does not name it.
    pub(super) of: Option<Str>,
    /// The changes to the members of the object.
    pub(super) changes: Map<Change>,
    /// The signature of the changes, if they touch the status.
    pub(super) signature: Option<Str>,
}

impl Carried {
    /// In format 2.
    pub(super) fn to_text(&self) -> Result<String> {
        let mut members = Map::from([("fields", write_members(&self.changes))]);
        if let Some(of) = &self.of {
            members.insert("of", Value::from(of));
        }
        if let Some(signature) = &self.signature {
            members.insert("signature", Value::from(signature));
        }
        // The format is written first, for those who read the text.
        let rest = json::to_string(&members)?;
        Ok(format!("{{\"format\":2,{}", &rest[1..]))
    }

    /// Nothing, if `text` is in no known format.
    pub(super) fn parse(text: &str, root: &Position) -> Option<Self> {
        let value: Value = json::from_str(text).ok()?;
        match value["format"].as_i64()? {
            1 => {
                let changes = members_between(value["lossy"].as_map()?, value["whole"].as_map()?, root);
                Some(Self { of: None, changes, signature: None })
            }
            2 => Some(Self {
                of: Some(value["of"].as_str()?.into()),
                changes: read_members(value["fields"].as_map()?, 0)?,
                signature: value["signature"].as_str().map(Str::from),
            }),
            _ => None,
        }
    }
}

pub(super) fn write_members(changes: &Map<Change>) -> Value {
    Value::Map(changes.iter().map(|(name, change)| (name, write(change))).collect())
}

fn write(change: &Change) -> Value {
    match change {
        Change::Replace { was, value } => {
            let was = Value::from(was.clone().unwrap_or_default());
            match value {
                Some(value) => vec![was, value.clone()].into(),
                None => vec![was].into(),
            }
        }
        Change::Members(changes) => write_members(changes),
        Change::Items(list) => vec![write_list(list)].into(),
    }
}

fn write_list(list: &ListChange) -> Value {
    let number = |number: usize| Value::Int(number as i64);
    let item = |item: &ItemChange| {
        let mut entry = vec![number(item.index), (&item.was).into(), (&item.key).into(), write(&item.change)];
        if item.equals > 1 {
            entry.extend([number(item.rank), number(item.equals)]);
        }
        Value::from(entry)
    };
    let hidden = |(index, item): &(usize, Value)| Value::from(vec![number(*index), item.clone()]);
    let mut members: Map<Value> = Map::from([
        ("was", Value::from(&list.was)),
        ("length", number(list.length)),
        ("keys", list.keys.iter().collect()),
        ("items", list.items.iter().map(item).collect()),
        ("hidden", list.hidden.iter().map(hidden).collect()),
        ("order", list.order.iter().copied().map(number).collect()),
    ]);
    members.retain(|_, value| value.as_list().is_none_or(|items| !items.is_empty()));
    Value::Map(members)
}

fn read_members(members: &Map<Value>, depth: usize) -> Option<Map<Change>> {
    members.iter().map(|(name, value)| Some((name, read(value, depth + 1)?))).collect()
}

fn read(value: &Value, depth: usize) -> Option<Change> {
    if depth > MAX_DEPTH {
        return None;
    }
    if let Value::Map(members) = value {
        return read_members(members, depth).map(Change::Members);
    }
    match value.as_list()? {
        [list @ Value::Map(_)] => read_list(list, depth).map(Change::Items),
        [Value::Str(was), rest @ ..] if rest.len() <= 1 => {
            Some(Change::Replace { was: (!was.is_empty()).then(|| was.clone()), value: rest.first().cloned() })
        }
        _ => None,
    }
}

fn read_list(list: &Value, depth: usize) -> Option<ListChange> {
    let keys = read_each(&list["keys"], |key| key.as_str().map(Str::from))?;
    if keys.len() > MAX_LIST_KEYS {
        return None;
    }
    let hidden = |entry: &Value| match entry.as_list()? {
        [index, item] => Some((read_index(index)?, item.clone())),
        _ => None,
    };
    Some(ListChange {
        was: list["was"].as_str()?.into(),
        length: read_index(&list["length"])?,
        keys,
        items: read_each(&list["items"], |item| read_item(item, depth))?,
        hidden: read_each(&list["hidden"], hidden)?,
        order: read_each(&list["order"], read_index)?,
    })
}

fn read_item(item: &Value, depth: usize) -> Option<ItemChange> {
    let [index, Value::Str(was), Value::Str(key), change, rest @ ..] = item.as_list()? else { return None };
    let (rank, equals) = match rest {
        [] => (0, 1),
        [rank, equals] => (read_index(rank)?, read_index(equals)?),
        _ => return None,
    };
    let change = read(change, depth + 1)?;
    Some(ItemChange { index: read_index(index)?, was: was.clone(), key: key.clone(), change, rank, equals })
}

/// An empty list is left out.
fn read_each<T>(list: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    if list.is_null() { Some(Vec::new()) } else { list.as_list()?.iter().map(read).collect() }
}

fn read_index(value: &Value) -> Option<usize> {
    value.as_i64()?.try_into().ok()
}
