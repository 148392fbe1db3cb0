//! Building a [`Value`] from a reflected one, with no text in between.

use super::read::parse_fragment;
use super::write::write;
use crate::base::identity::TypeMeta;
use crate::format::document::type_meta_of;
use crate::format::syntax::base64::encode_base64;
use crate::format::syntax::{Sink, number};
use crate::reflect::Ref;
use crate::{Map, Reflect, Result, Str, Value};

impl Value {
    /// What `typed` is in JSON's data model. A kind gets its `apiVersion` and `kind`.
    ///
    /// An integer beyond `i64` that would be rounded, in a `u64` or in a raw fragment, is an error.
    ///
    /// ```
    /// use apimachinery::{Value, meta::ObjectMeta};
    ///
    /// let metadata = ObjectMeta { name: "web".into(), ..Default::default() };
    /// let value = Value::from_typed(&metadata)?;
    /// assert_eq!(value["name"].as_str(), Some("web"));
    /// assert_eq!(value.to_typed::<ObjectMeta>()?, metadata);
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn from_typed<T: Reflect>(typed: &T) -> Result<Self> {
        to_value(typed.view(), type_meta_of::<T>().as_ref(), false)
    }
}

pub(crate) fn to_value(value: Ref<'_>, type_meta: Option<&TypeMeta>, drop_unknown: bool) -> Result<Value> {
    let mut sink = ValueSink::default();
    write(&mut sink, value, type_meta, drop_unknown)?;
    Ok(sink.values.pop().unwrap_or_default())
}

#[derive(Default)]
struct ValueSink {
    /// The finished values of all open collections, and the keys of those in maps.
    values: Vec<Value>,
    keys: Vec<Str>,
    /// Where in `values` each open collection starts.
    open: Vec<usize>,
}

impl Sink for ValueSink {
    fn null(&mut self) {
        self.values.push(Value::Null);
    }

    fn boolean(&mut self, flag: bool) {
        self.values.push(flag.into());
    }

    fn int(&mut self, number: i64) {
        self.values.push(number.into());
    }

    fn uint(&mut self, number: u64) -> Result<()> {
        self.values.push(match i64::try_from(number) {
            Ok(integer) => Value::Int(integer),
            Err(_) => Value::Float(number::as_float(number)?),
        });
        Ok(())
    }

    fn float32(&mut self, number: f32) -> Result<()> {
        // It is widened by way of its shortest digits, so that 0.1 stays 0.1.
        self.float64(zmij::Buffer::new().format(number).parse().unwrap_or(f64::NAN))
    }

    fn float64(&mut self, number: f64) -> Result<()> {
        if !number.is_finite() {
            return Err(number::not_finite());
        }
        self.values.push(number.into());
        Ok(())
    }

    fn string(&mut self, text: &str) {
        self.values.push(text.into());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.values.push(encode_base64(bytes).into());
    }

    fn json(&mut self, json: &[u8], _: bool, max_depth: usize) -> Result<()> {
        self.values.push(parse_fragment(json, max_depth)?);
        Ok(())
    }

    fn open_list(&mut self) {
        self.open.push(self.values.len());
    }

    fn close_list(&mut self) {
        let items = self.values.split_off(self.open.pop().unwrap_or(0));
        self.values.push(Value::List(items.into()));
    }

    fn open_map(&mut self) {
        self.open.push(self.values.len());
    }

    fn close_map(&mut self) {
        let values = self.values.drain(self.open.pop().unwrap_or(0)..);
        let entries: Map<Value> = self.keys.drain(self.keys.len() - values.len()..).zip(values).collect();
        self.values.push(Value::Map(entries));
    }

    fn key(&mut self, key: &str) {
        self.keys.push(key.into());
    }
}
