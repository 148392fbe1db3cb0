//! [`TypeWalk`]: visiting every value of certain types within an object.
//!
//! Defaulting and validation functions are registered by type, and run wherever that type is nested.
//! A walk is planned once for each kind, and then enters only the fields that can lead to such a type.

use std::any::{Any, TypeId};
use std::collections::{HashMap, HashSet};

use crate::reflect::{Field, Mut, Ref, Shape, StructShape};
use crate::{Error, Result, Segment, Str};

/// An edit may add to the value that is being walked, and so never let the walk end.
const MAX_DEPTH: usize = 1000;

/// The paths from one root type to the types that the caller has marked. `M` is what it noted about each.
pub(crate) struct TypeWalk<M> {
    /// The first is the root's. There are none if the root holds no marked type.
    nodes: Vec<Node<M>>,
}

/// A struct, an enum, a struct variant, or all serde-only types together.
struct Node<M> {
    mark: Option<M>,
    /// The fields or variants that lead to a mark: the index of each, and that of the node of its type.
    edges: Vec<(usize, usize)>,
}

/// The Rust type of the values that a walk visits at `shape`. A struct variant has none, since it is
/// visited as its enum. A serde-only shape does not tell its type.
pub(crate) fn type_of(shape: Shape) -> Option<TypeId> {
    match shape {
        Shape::Struct(shape) if !shape.is(StructShape::VARIANT) => Some((shape.type_id)()),
        Shape::Enum(shape) if !shape.plain => Some((shape.type_id)()),
        _ => None,
    }
}

/// The struct, enum or serde-only type inside any options, lists, maps and newtypes of `shape`.
pub(super) fn walked_shape(mut shape: Shape) -> Option<Shape> {
    // A newtype may be a list of itself.
    let mut newtypes = HashSet::new();
    loop {
        shape = match shape {
            Shape::Option(inner) | Shape::List(inner) | Shape::Map(inner) => inner(),
            Shape::Newtype(newtype) if newtypes.insert((newtype.type_id)()) => (newtype.inner)(),
            Shape::Enum(shape) if shape.plain => return None,
            Shape::Struct(_) | Shape::Enum(_) | Shape::SerdeOnly(_) => return Some(shape),
            _ => return None,
        };
    }
}

/// The identity of `shape`, and its fields or variants. All serde-only types have the identity `None`.
pub(super) fn outline(shape: Shape) -> (Option<(TypeId, &'static str)>, &'static [Field]) {
    match shape {
        Shape::Struct(shape) => (Some(((shape.type_id)(), shape.name)), shape.fields),
        Shape::Enum(shape) => (Some(((shape.type_id)(), shape.name)), shape.variants),
        _ => (None, &[]),
    }
}

/// What a field adds to a path. A field of a union adds nothing, since JSON has only its content.
fn field_segment(shape: &StructShape, index: usize) -> Option<Segment> {
    segment_of(&shape.fields[index]).filter(|_| !shape.is(StructShape::UNION))
}

/// An inline field adds nothing to a path.
fn segment_of(field: &Field) -> Option<Segment> {
    (!field.is(Field::INLINE)).then(|| Segment::Field(Str::from_static(field.name)))
}

fn within(mut error: Error, segment: Option<Segment>) -> Error {
    if let Some(segment) = segment {
        error.prepend(segment);
    }
    error
}

impl<M> TypeWalk<M> {
    /// Asks `mark` once about each struct, struct variant and enum with payloads in `root`, and
    /// once about all serde-only types.
    pub(crate) fn new(root: Shape, mut mark: impl FnMut(Shape) -> Option<M>) -> Self {
        let mut shapes = Vec::from_iter(walked_shape(root));
        let mut known: HashMap<_, usize> = shapes.iter().map(|&shape| (outline(shape).0, 0)).collect();
        let mut nodes = Vec::new();
        // `shapes` is a queue: each gets its node in turn, and adds the new shapes that it holds.
        while let Some(&shape) = shapes.get(nodes.len()) {
            let mut edges = Vec::new();
            for (index, field) in outline(shape).1.iter().enumerate() {
                let Some(core) = walked_shape((field.shape)()) else { continue };
                let node = known.entry(outline(core).0).or_insert_with(|| {
                    shapes.push(core);
                    shapes.len() - 1
                });
                edges.push((index, *node));
            }
            nodes.push(Node { mark: mark(shape), edges });
        }
        let mut walk = Self { nodes };
        walk.prune();
        walk
    }

    /// Removes the edges that lead to no mark. It searches backward from the marks, because types may
    /// hold each other.
    fn prune(&mut self) {
        let mut holders = vec![Vec::new(); self.nodes.len()];
        for (holder, node) in self.nodes.iter().enumerate() {
            for &(_, held) in &node.edges {
                holders[held].push(holder);
            }
        }
        let mut live = vec![false; self.nodes.len()];
        let mut pending: Vec<usize> = (0..self.nodes.len()).filter(|&node| self.nodes[node].mark.is_some()).collect();
        while let Some(node) = pending.pop() {
            if !live[node] {
                live[node] = true;
                pending.append(&mut holders[node]);
            }
        }
        if !live.contains(&true) {
            self.nodes = Vec::new();
        }
        for node in &mut self.nodes {
            node.edges.retain(|&(_, held)| live[held]);
        }
    }

    /// Whether the root type holds no marked type.
    pub(crate) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Shows `visit` each marked value in `root` with its path, parents before children.
    pub(crate) fn walk<'v>(&self, root: Ref<'v>, visit: &mut Visit<'_, 'v, M>) {
        if !self.is_empty() {
            Reader { nodes: &self.nodes, path: Vec::new(), visit }.read(0, root);
        }
    }

    /// Lets `edit` change each marked value in `root`, parents before children, so that what it
    /// adds is walked too. Its error ends the walk, and gains the path.
    pub(crate) fn walk_mut(&self, root: Mut<'_>, edit: &mut Edit<'_, M>) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Editor { nodes: &self.nodes, edit }.edit(0, root, 0) }
    }
}

type Visit<'a, 'v, M> = dyn FnMut(&M, &'v dyn Any, &[Segment]) + 'a;
type Edit<'a, M> = dyn FnMut(&M, &mut dyn Any) -> Result<()> + 'a;

struct Reader<'a, 'v, M> {
    nodes: &'a [Node<M>],
    path: Vec<Segment>,
    visit: &'a mut Visit<'a, 'v, M>,
}

impl<'v, M> Reader<'_, 'v, M> {
    fn read(&mut self, node: usize, value: Ref<'v>) {
        let edges = &self.nodes[node].edges;
        match value {
            Ref::List(items) => {
                for index in 0..items.count() {
                    self.enter(Some(Segment::Index(index)), node, items.item(index));
                }
            }
            Ref::Map(entries) => {
                // `each` lends a value only for the call, so the closure looks it up for the lifetime `'v`.
                // It fails only if the closure does.
                let _ = entries.each(&mut |key, _| {
                    if let Some(value) = entries.entry_at(key) {
                        self.enter(Some(Segment::Key(key.into())), node, value);
                    }
                    Ok(())
                });
            }
            Ref::Struct(shape, fields) => {
                self.show(node, fields);
                for &(index, held) in edges {
                    self.enter(field_segment(shape, index), held, fields.field(index));
                }
            }
            Ref::Enum(shape, variants) => {
                self.show(node, variants);
                let (current, payload) = variants.variant();
                if let Some(&(_, held)) = edges.iter().find(|(index, _)| *index == current) {
                    self.enter(segment_of(&shape.variants[current]), held, payload);
                }
            }
            Ref::SerdeOnly(value) => self.show(node, value),
            _ => {}
        }
    }

    fn enter(&mut self, segment: Option<Segment>, node: usize, value: Ref<'v>) {
        let depth = self.path.len();
        if let Some(segment) = segment {
            self.path.push(segment);
        }
        self.read(node, value);
        self.path.truncate(depth);
    }

    fn show(&mut self, node: usize, value: &'v dyn Any) {
        if let Some(mark) = &self.nodes[node].mark {
            (self.visit)(mark, value, &self.path);
        }
    }
}

struct Editor<'a, M> {
    nodes: &'a [Node<M>],
    edit: &'a mut Edit<'a, M>,
}

impl<M> Editor<'_, M> {
    fn edit(&mut self, node: usize, place: Mut<'_>, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(Error::invalid(format!("the value nests more than {MAX_DEPTH} levels deep"))
                .with_hint("check for a default that holds a value of its own type"));
        }
        let edges = &self.nodes[node].edges;
        match place {
            Mut::Option(option) => {
                if let Some(place) = option.get_mut() {
                    self.edit(node, place, depth)?;
                }
            }
            Mut::List(items) => {
                for index in 0..items.count() {
                    self.edit(node, items.item_mut(index), depth + 1).map_err(|error| error.in_item(index))?;
                }
            }
            Mut::Map(entries) => {
                let mut result = Ok(());
                entries.each_mut(&mut |key, place| {
                    if result.is_ok() {
                        let edited = self.edit(node, place, depth + 1);
                        result = edited.map_err(|error| within(error, Some(Segment::Key(key.into()))));
                    }
                });
                result?;
            }
            Mut::Struct(shape, fields) => {
                self.offer(node, fields)?;
                for &(index, held) in edges {
                    let edited = self.edit(held, fields.field_mut(index), depth + 1);
                    edited.map_err(|error| within(error, field_segment(shape, index)))?;
                }
            }
            Mut::Enum(shape, variants) => {
                self.offer(node, variants)?;
                let (current, payload) = variants.variant_mut();
                if let Some(&(_, held)) = edges.iter().find(|(index, _)| *index == current) {
                    let edited = self.edit(held, payload, depth + 1);
                    edited.map_err(|error| within(error, segment_of(&shape.variants[current])))?;
                }
            }
            Mut::SerdeOnly(value) => self.offer(node, value)?,
            _ => {}
        }
        Ok(())
    }

    fn offer(&mut self, node: usize, value: &mut dyn Any) -> Result<()> {
        match &self.nodes[node].mark {
            Some(mark) => (self.edit)(mark, value),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meta::ObjectMeta;
    use crate::{FieldPath, Map, Reflect, json};

    #[derive(Reflect)]
    struct Menu {
        metadata: ObjectMeta,
        #[api(inline)]
        page: Page,
        nothing: Nothing,
    }

    #[derive(Reflect)]
    struct Page {
        entries: Map<Entry>,
        next: Option<Box<Page>>,
    }

    #[derive(Reflect)]
    enum Entry {
        Note(Str),
        Course { dishes: Vec<Dish> },
    }

    #[derive(Reflect)]
    struct Dish {}

    #[derive(Reflect)]
    struct Nothing(Vec<Nothing>);

    fn plan<Root: Reflect, Wanted: Reflect>() -> TypeWalk<()> {
        TypeWalk::new(Root::shape(), |shape| (type_of(shape) == Some(TypeId::of::<Wanted>())).then_some(()))
    }

    #[test]
    fn only_the_edges_to_a_mark_are_kept() {
        let edges = |plan: TypeWalk<()>| plan.nodes[0].edges.iter().map(|(field, _)| *field).collect::<Vec<_>>();
        assert_eq!(edges(plan::<Menu, Dish>()), [1]);
        assert_eq!(edges(plan::<Menu, ObjectMeta>()), [0]);
        assert_eq!(edges(plan::<Page, Dish>()), [0, 1]);
        assert_eq!(edges(plan::<Menu, Menu>()), [0_usize; 0]);
        assert!(plan::<Page, ObjectMeta>().is_empty());
    }

    #[test]
    fn a_walk_gives_paths_as_on_the_wire() {
        let menu = r#"{"entries":{"a":{"note":"x"}},"next":{"entries":{"b":{"course":{"dishes":[{},{}]}}}}}"#;
        let menu: Menu = json::from_str(menu).unwrap();
        let paths = |plan: TypeWalk<()>| {
            let mut paths = Vec::new();
            plan.walk(menu.view(), &mut |(), _, path| paths.push(FieldPath::from_iter(path.to_vec()).to_string()));
            paths
        };
        assert_eq!(
            paths(plan::<Menu, Dish>()),
            ["next.entries[b].course.dishes[0]", "next.entries[b].course.dishes[1]"]
        );
        assert_eq!(paths(plan::<Menu, Entry>()), ["entries[a]", "next.entries[b]"]);
    }
}
