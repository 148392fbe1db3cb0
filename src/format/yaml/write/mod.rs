//! Lays JSON out as the block YAML that Kubernetes writes.

mod order;
mod printer;
mod style;

use std::borrow::Cow;

use self::printer::{INDENT, Printer};
use self::style::{Analysis, Style};
use super::scalar::{self, Meaning};
use crate::format::model::{Number, Source, Token};
use crate::json::reader::Reader;
use crate::{Limits, Result};

/// A key of more bytes than this is written after a `?`, and its value after a `:` below it.
const LONGEST_SIMPLE_KEY: usize = 128;

/// Appends the YAML that Go's `JSONToYAML` gives for `json`. On an error, nothing is appended.
pub(crate) fn from_json(json: &str, out: &mut Vec<u8>, limits: &Limits) -> Result<()> {
    let nodes = read(json)?;
    let start = out.len();
    out.reserve(json.len());
    let printer = Printer::new(out, limits.indentation_for(json.len()));
    let mut layout = Layout { nodes: &nodes, printer, members: Vec::new() };
    layout.node(0, Place::Root, true);
    layout.printer.new_line(0);
    if layout.printer.is_out_of_spaces() {
        out.truncate(start);
        return Err(limits.too_indented());
    }
    Ok(())
}

/// A value, followed in the list of nodes by all that it holds.
struct Node<'a> {
    /// Empty, unless it is a member of an object.
    key: Cow<'a, str>,
    value: Value<'a>,
    /// The index of the first node that is not within this one.
    end: usize,
}

enum Value<'a> {
    /// Anything that is written as it stands.
    Word(Cow<'a, str>),
    Int(i64),
    String(Cow<'a, str>),
    List,
    Object,
}

/// Lists the values of `json` in document order. Keys must be sorted, so nothing can be written while reading.
fn read(json: &str) -> Result<Vec<Node<'_>>> {
    let mut reader = Reader::new(json, &Limits::NONE);
    let mut nodes = Vec::with_capacity(json.len().min(1 << 20) / 16);
    let mut open = Vec::new();
    // The key of the value that comes next: empty outside an object, and `None` if a collection has just closed.
    let mut next_key = Some(Cow::Borrowed(""));
    loop {
        if let Some(key) = next_key {
            let value = match reader.peek()? {
                Token::Str => Value::String(reader.string()?),
                Token::Null => {
                    reader.null()?;
                    Value::Word("null".into())
                }
                Token::Bool => Value::Word(if reader.boolean()? { "true" } else { "false" }.into()),
                Token::Number => number(reader.number()?),
                Token::List => Value::List,
                Token::Map => Value::Object,
            };
            if matches!(value, Value::List | Value::Object) {
                reader.enter()?;
                open.push(nodes.len());
            }
            nodes.push(Node { key, value, end: nodes.len() + 1 });
        }
        let Some(&parent) = open.last() else {
            reader.finish()?;
            return Ok(nodes);
        };
        let is_first = nodes.len() == parent + 1;
        next_key = match nodes[parent].value {
            Value::List => reader.next_item(is_first)?.then_some(Cow::Borrowed("")),
            _ => reader.next_key(is_first)?,
        };
        if next_key.is_none() {
            nodes[parent].end = nodes.len();
            open.pop();
        }
    }
}

/// Go reads the JSON as YAML, so a number is respelled by YAML's rules.
fn number(number: Number<'_>) -> Value<'_> {
    match number {
        Number::Int(value) => Value::Int(value),
        Number::Uint(value) => Value::Word(value.to_string().into()),
        Number::Float(value) => Value::Word(scalar::spell_float(value).into()),
        Number::Literal(text) => Value::Word(match scalar::resolve(text) {
            Meaning::Int(value) => value.to_string().into(),
            // Go would round an integer in a raw fragment. Here it keeps its digits.
            Meaning::Float(value) if !number.is_rounded_to(value) => scalar::spell_float(value).into(),
            _ => text.into(),
        }),
    }
}

/// What stands before a node on its line, and the column of that.
#[derive(Clone, Copy)]
enum Place {
    Root,
    /// After `key:`. A collection starts on the next line.
    AfterKey(usize),
    /// After `-`, or the `:` of a long key. A collection starts on the same line.
    AfterIndicator(usize),
}

struct Layout<'a, 'o> {
    nodes: &'a [Node<'a>],
    printer: Printer<'o>,
    /// The keys and node indices of the objects that are being written, each in its final order.
    members: Vec<(&'a str, usize)>,
}

impl Layout<'_, '_> {
    /// Writes the node at `index`. With `is_last`, nothing follows it in the document.
    fn node(&mut self, index: usize, place: Place, is_last: bool) {
        let node = &self.nodes[index];
        let has_members = node.end > index + 1;
        let indent = match (place, &node.value) {
            (Place::Root, _) if has_members => 0,
            (Place::Root, _) => INDENT,
            // The dashes of a list stand right below its key.
            (Place::AfterKey(column), Value::List) => column,
            (Place::AfterKey(column) | Place::AfterIndicator(column), _) => column + INDENT,
        };
        match place {
            Place::Root => {}
            Place::AfterKey(_) if has_members => self.printer.new_line(indent),
            _ => self.printer.ascii(" "),
        }
        match &node.value {
            Value::Word(word) => self.printer.ascii(word),
            Value::Int(value) => self.printer.ascii(itoa::Buffer::new().format(*value)),
            Value::String(text) => self.printer.string(text, value_style(text, is_last), Some(indent)),
            Value::List if has_members => self.list(index, indent, is_last),
            Value::Object if has_members => self.object(index, indent, is_last),
            Value::List => self.printer.ascii("[]"),
            Value::Object => self.printer.ascii("{}"),
        }
    }

    fn list(&mut self, index: usize, indent: usize, is_last: bool) {
        for item in children(self.nodes, index) {
            if item > index + 1 {
                self.printer.new_line(indent);
            }
            self.printer.ascii("-");
            self.node(item, Place::AfterIndicator(indent), is_last && self.nodes[item].end == self.nodes[index].end);
        }
    }

    fn object(&mut self, index: usize, indent: usize, is_last: bool) {
        let start = self.members.len();
        self.push_sorted_members(index);
        let end = self.members.len();
        for position in start..end {
            if position > start {
                self.printer.new_line(indent);
            }
            let (key, member) = self.members[position];
            let place = self.key(key, indent);
            self.node(member, place, is_last && position + 1 == end);
        }
        self.members.truncate(start);
    }

    fn push_sorted_members(&mut self, index: usize) {
        let nodes = self.nodes;
        let start = self.members.len();
        self.members.extend(children(nodes, index).map(|member| (&*nodes[member].key, member)));
        // Sorting by bytes first brings duplicates together, of which Go keeps the last, and makes
        // the result the same for any order of the input.
        self.members[start..].sort_unstable();
        let mut kept = start;
        for position in start + 1..self.members.len() {
            if self.members[position].0 != self.members[kept].0 {
                kept += 1;
            }
            self.members[kept] = self.members[position];
        }
        self.members.truncate(kept + 1);
        order::sort(&mut self.members[start..]);
    }

    /// Writes a key up to its colon.
    fn key(&mut self, key: &str, indent: usize) -> Place {
        let mut analysis = style::analyse(key);
        // Go leaves it bare, and then reads it back as a merge.
        if key == "<<" {
            analysis.style = Style::DoubleQuoted;
        }
        if key.len() <= LONGEST_SIMPLE_KEY && !analysis.has_line_break {
            self.printer.string(key, analysis, None);
            self.printer.ascii(":");
            return Place::AfterKey(indent);
        }
        self.printer.ascii("? ");
        self.printer.string(key, analysis, Some(indent + INDENT));
        self.printer.new_line(indent);
        self.printer.ascii(":");
        Place::AfterIndicator(indent)
    }
}

fn children<'a>(nodes: &'a [Node<'a>], index: usize) -> impl Iterator<Item = usize> + 'a {
    let end = nodes[index].end;
    std::iter::successors(Some(index + 1), move |&child| Some(nodes[child].end).filter(|&next| next < end))
}

fn value_style(text: &str, is_last: bool) -> Analysis {
    let mut analysis = style::analyse(text);
    // As a block, it would end the document without a newline and swallow the next `---`.
    if is_last && analysis.style == Style::Literal && text.ends_with(['\u{2028}', '\u{2029}']) {
        analysis.style = Style::DoubleQuoted;
    }
    analysis
}
