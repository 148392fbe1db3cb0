//! The push interface through which JSON, CBOR and [`Value`](crate::Value) are encoded.

use crate::Result;

/// Takes a document in JSON's data model, token by token.
pub(crate) trait Sink {
    /// Whether it sorts keys as CBOR does. If so, a caller saves it that work with [`open_sorted`](Self::open_sorted).
    const SORTS: bool = false;

    fn null(&mut self);
    fn boolean(&mut self, flag: bool);
    fn int(&mut self, number: i64);
    fn uint(&mut self, number: u64) -> Result<()>;
    fn float32(&mut self, number: f32) -> Result<()>;
    fn float64(&mut self, number: f64) -> Result<()>;
    fn string(&mut self, text: &str);
    fn bytes(&mut self, bytes: &[u8]);
    /// Writes a whole value that is given as JSON. A `canonical` one is already valid and in Go's form. The sink
    /// must check any other, and hold it to `max_depth`.
    fn json(&mut self, json: &[u8], canonical: bool, max_depth: usize) -> Result<()>;
    /// Copies in a whole value in CBOR, which has not been checked. A sink that cannot do that returns
    /// `false`, and is then given the value as JSON.
    fn copy_cbor(&mut self, _fragment: &[u8], _max_depth: usize) -> Result<bool> {
        Ok(false)
    }
    fn open_list(&mut self);
    fn close_list(&mut self);
    fn open_map(&mut self);
    fn close_map(&mut self);
    fn key(&mut self, key: &str);
    /// A key that needs no escaping, such as the name of a field.
    fn name(&mut self, name: &'static str) {
        self.key(name);
    }
    /// Opens a map whose keys will come through `sorted_name`, already in CBOR's order.
    fn open_sorted(&mut self) {
        self.open_map();
    }
    fn sorted_name(&mut self, name: &'static str) {
        self.name(name);
    }
    fn close_sorted(&mut self) {
        self.close_map();
    }
}
