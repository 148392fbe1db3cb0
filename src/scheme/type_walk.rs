//! [`TypeWalk`]: which parts of a type lead to the types that a table has entries for, and walks
//! that go only there.

use std::any::{Any, TypeId};
use std::collections::{HashMap, HashSet};

use crate::reflect::{Field, Mut, Ref, Shape, StructShape};
use crate::{Error, Result, Segment, Str};

/// An edit may add to the value that is being walked, and so never let the walk end.
const MAX_DEPTH: usize = 1000;

/// The ways from one root type to the types that have a mark, `M`.
pub(crate) struct TypeWalk<M> {
    /// The root's is the first, if it has one.
    nodes: Vec<Node<M>>,
}

/// A struct, an enum, a struct variant, or all serde-only types together.
struct Node<M> {
    mark: Option<M>,
    /// The fields or variants that lead to a mark, each with the node of what it holds.
    ways: Vec<(usize, usize)>,
}

/// The type of which the walks show a value as `shape`. Struct variants have none, since the value
/// is shown as the enum. Of a serde-only type, only the value itself tells.
pub(crate) fn type_of(shape: Shape) -> Option<TypeId> {
    match shape {
        Shape::Struct(shape) if !shape.is(StructShape::VARIANT) => Some((shape.type_id)()),
        Shape::Enum(shape) if !shape.plain => Some((shape.type_id)()),
        _ => None,
    }
}

/// What is left of `shape` behind options, lists, maps and newtypes, if it can have a mark.
pub(super) fn core_of(mut shape: Shape) -> Option<Shape> {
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

/// What tells a node from the others, and its fields or variants.
pub(super) fn outline(shape: Shape) -> (Option<(TypeId, &'static str)>, &'static [Field]) {
    match shape {
        Shape::Struct(shape) => (Some(((shape.type_id)(), shape.name)), shape.fields),
        Shape::Enum(shape) => (Some(((shape.type_id)(), shape.name)), shape.variants),
        _ => (None, &[]),
    }
}

/// The step into a field, unless the named formats write its content in its parent's place.
fn step(shape: &StructShape, index: usize) -> Option<Segment> {
    named(&shape.fields[index]).filter(|_| !shape.is(StructShape::UNION))
}

fn named(field: &Field) -> Option<Segment> {
    (!field.is(Field::INLINE)).then(|| Segment::Field(Str::from_static(field.name)))
}

fn within(mut error: Error, step: Option<Segment>) -> Error {
    step.into_iter().for_each(|step| error.prepend(step));
    error
}

impl<M> TypeWalk<M> {
    /// Asks `mark` once about each struct, struct variant and enum with payloads in `root`, and
    /// once about all serde-only types.
    pub(crate) fn new(root: Shape, mut mark: impl FnMut(Shape) -> Option<M>) -> Self {
        let mut shapes = Vec::from_iter(core_of(root));
        let mut known: HashMap<_, usize> = shapes.iter().map(|&shape| (outline(shape).0, 0)).collect();
        let mut nodes = Vec::new();
        while let Some(&shape) = shapes.get(nodes.len()) {
            let mut ways = Vec::new();
            for (index, field) in outline(shape).1.iter().enumerate() {
                let Some(core) = core_of((field.shape)()) else { continue };
                let node = known.entry(outline(core).0).or_insert_with(|| {
                    shapes.push(core);
                    shapes.len() - 1
                });
                ways.push((index, *node));
            }
            nodes.push(Node { mark: mark(shape), ways });
        }
        let mut reach = Self { nodes };
        reach.close_dead_ends();
        reach
    }

    /// Searches backward from the marks, which also settles the types that hold each other.
    fn close_dead_ends(&mut self) {
        let mut holders = vec![Vec::new(); self.nodes.len()];
        for (holder, node) in self.nodes.iter().enumerate() {
            node.ways.iter().for_each(|&(_, held)| holders[held].push(holder));
        }
        let mut live = vec![false; self.nodes.len()];
        let mut pending: Vec<usize> = (0..self.nodes.len()).filter(|&node| self.nodes[node].mark.is_some()).collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut live[node], true) {
                pending.append(&mut holders[node]);
            }
        }
        if !live.contains(&true) {
            self.nodes = Vec::new();
        }
        self.nodes.iter_mut().for_each(|node| node.ways.retain(|&(_, held)| live[held]));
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
        let ways = &self.nodes[node].ways;
        match value {
            Ref::List(items) => {
                (0..items.count()).for_each(|index| self.enter(Some(Segment::Index(index)), node, items.item(index)));
            }
            Ref::Map(entries) => {
                // Only the closure could fail. It is lent each value for too short a time, so it looks it up.
                let _ = entries.each(&mut |key, _| {
                    if let Some(value) = entries.entry_at(key) {
                        self.enter(Some(Segment::Key(key.into())), node, value);
                    }
                    Ok(())
                });
            }
            Ref::Struct(shape, fields) => {
                self.show(node, fields);
                ways.iter().for_each(|&(index, held)| self.enter(step(shape, index), held, fields.field(index)));
            }
            Ref::Enum(shape, variants) => {
                self.show(node, variants);
                let (current, payload) = variants.variant();
                if let Some(&(_, held)) = ways.iter().find(|(index, _)| *index == current) {
                    self.enter(named(&shape.variants[current]), held, payload);
                }
            }
            Ref::SerdeOnly(value) => self.show(node, value),
            _ => {}
        }
    }

    fn enter(&mut self, step: Option<Segment>, node: usize, value: Ref<'v>) {
        let depth = self.path.len();
        self.path.extend(step);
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
        let (ways, depth) = (&self.nodes[node].ways, depth + 1);
        match place {
            Mut::Option(option) => option.get_mut().map_or(Ok(()), |place| self.edit(node, place, depth - 1)),
            Mut::List(items) => (0..items.count()).try_for_each(|index| {
                self.edit(node, items.item_mut(index), depth).map_err(|error| error.in_item(index))
            }),
            Mut::Map(entries) => {
                let mut result = Ok(());
                entries.each_mut(&mut |key, place| {
                    if result.is_ok() {
                        result = self.edit(node, place, depth).map_err(|it| within(it, Some(Segment::Key(key.into()))));
                    }
                });
                result
            }
            Mut::Struct(shape, fields) => {
                self.offer(node, fields)?;
                ways.iter().try_for_each(|&(index, held)| {
                    self.edit(held, fields.field_mut(index), depth).map_err(|error| within(error, step(shape, index)))
                })
            }
            Mut::Enum(shape, variants) => {
                self.offer(node, variants)?;
                let (current, payload) = variants.variant_mut();
                let Some(&(_, held)) = ways.iter().find(|(index, _)| *index == current) else { return Ok(()) };
                self.edit(held, payload, depth).map_err(|error| within(error, named(&shape.variants[current])))
            }
            Mut::SerdeOnly(value) => self.offer(node, value),
            _ => Ok(()),
        }
    }

    fn offer(&mut self, node: usize, value: &mut dyn Any) -> Result<()> {
        self.nodes[node].mark.as_ref().map_or(Ok(()), |mark| (self.edit)(mark, value))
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

    fn reach<Root: Reflect, Wanted: Reflect>() -> TypeWalk<()> {
        TypeWalk::new(Root::shape(), |shape| (type_of(shape) == Some(TypeId::of::<Wanted>())).then_some(()))
    }

    #[test]
    fn only_the_ways_to_a_mark_stay_open() {
        let ways = |reach: TypeWalk<()>| reach.nodes[0].ways.iter().map(|(field, _)| *field).collect::<Vec<_>>();
        assert_eq!(ways(type_walk::<Menu, Dish>()), [1]);
        assert_eq!(ways(type_walk::<Menu, ObjectMeta>()), [0]);
        assert_eq!(ways(type_walk::<Page, Dish>()), [0, 1]);
        assert_eq!(ways(type_walk::<Menu, Menu>()), [0_usize; 0]);
        assert!(type_walk::<Page, ObjectMeta>().is_empty());
    }

    #[test]
    fn a_walk_gives_paths_as_on_the_wire() {
        let menu = r#"{"entries":{"a":{"note":"x"}},"next":{"entries":{"b":{"course":{"dishes":[{},{}]}}}}}"#;
        let menu: Menu = json::from_str(menu).unwrap();
        let paths = |reach: TypeWalk<()>| {
            let mut paths = Vec::new();
            reach.walk(menu.view(), &mut |(), _, path| paths.push(FieldPath::from_iter(path.to_vec()).to_string()));
            paths
        };
        assert_eq!(
            paths(type_walk::<Menu, Dish>()),
            ["next.entries[b].course.dishes[0]", "next.entries[b].course.dishes[1]"]
        );
        assert_eq!(paths(type_walk::<Menu, Entry>()), ["entries[a]", "next.entries[b]"]);
    }
}
