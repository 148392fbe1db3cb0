//! Reading an object or a list of any kind as its metadata alone, by skipping the rest.

use std::any::TypeId;

use super::Decoder;
use super::target::{Identified, Target};
use crate::base::identity::TypeMeta;
use crate::format::document::Reading;
use crate::format::model::{self, Source};
use crate::meta::{List, ListMeta, ObjectMeta, PartialObjectMetadata};
use crate::protobuf::{self, envelope};
use crate::reflect::{Shape, StructShape};
use crate::{Error, GroupVersionKind, Kind, Object, Result};

/// The two types that a document of any kind decodes as.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::codec) enum Partial {
    Object,
    List,
}

impl Partial {
    #[inline]
    pub(in crate::codec) fn of(target: Option<Target>) -> Option<Self> {
        match target?.id {
            id if id == TypeId::of::<PartialObjectMetadata>() => Some(Self::Object),
            id if id == TypeId::of::<List<PartialObjectMetadata>>() => Some(Self::List),
            _ => None,
        }
    }

    fn gvk(self) -> GroupVersionKind {
        match self {
            Self::Object => PartialObjectMetadata::GVK,
            Self::List => PartialObjectMetadata::LIST_GVK,
        }
    }

    fn start(self, reading: &mut Reading<'_>) -> Box<dyn Object> {
        reading.partial = Some(TypeId::of::<PartialObjectMetadata>());
        match self {
            Self::Object => PartialObjectMetadata::default().into(),
            Self::List => List::<PartialObjectMetadata>::default().into(),
        }
    }

    /// Whether the tags of `shape` put the metadata where this type has it.
    fn fits(self, shape: Shape) -> bool {
        let tagged = |shape: Shape, name, tag| {
            let shape = shape.as_struct()?;
            shape.index_of(name, 0).map(|index| &shape.fields[index]).filter(|it| it.tag == tag).map(|it| (it.shape)())
        };
        let has_metadata =
            |shape, id| tagged(shape, "metadata", 1).and_then(Shape::as_struct).is_some_and(|it| is(it, id));
        match (self, tagged(shape, "items", 2)) {
            (Self::Object, _) => has_metadata(shape, TypeId::of::<ObjectMeta>()),
            (Self::List, Some(Shape::List(item))) => {
                has_metadata(shape, TypeId::of::<ListMeta>()) && Self::Object.fits(item())
            }
            (Self::List, _) => false,
        }
    }
}

fn is(shape: &StructShape, id: TypeId) -> bool {
    (shape.type_id)() == id
}

impl Decoder {
    /// Unlike a typed read, this needs no look ahead for the kind.
    pub(in crate::codec) fn read_partial_named<'a, S: Source<'a> + Clone>(
        &self,
        source: &mut S,
        partial: Partial,
        reading: &mut Reading<'_>,
    ) -> Result<Identified> {
        if source.peek()? != model::Token::Map {
            model::sniff(&mut source.clone(), false)?;
        }
        let mut object = partial.start(reading);
        let outcome = model::read(source, object.erased_place(), reading);
        let gvk = self.identify_partial(&std::mem::take(&mut reading.type_meta), partial)?;
        outcome.map(|()| (object, gvk))
    }

    pub(in crate::codec) fn read_partial_protobuf(
        &self,
        document: &[u8],
        partial: Partial,
        reading: &mut Reading<'_>,
    ) -> Result<Identified> {
        let (type_meta, message) = envelope::open(document)?;
        let gvk = self.identify_partial(&type_meta, partial)?;
        // Tags have no names. A kind that the scheme lacks is taken to follow the convention, which
        // all built-in kinds do but `List`, whose items are envelopes.
        let info = self.scheme.registry().find(&gvk);
        if info.map_or(gvk.kind() != "List", |info| partial.fits((info.shape)())) {
            let mut object = partial.start(reading);
            return protobuf::read(message, object.erased_place(), reading).map(|()| (object, gvk));
        }
        let target = Target::from(self.scheme.registry().require(&gvk)?);
        let (whole, _) = self.read_protobuf(document, Some(target), &mut self.clone().quiet().reading())?;
        let object = match partial {
            Partial::Object => PartialObjectMetadata::of(&*whole)?.into(),
            Partial::List => PartialObjectMetadata::list_of(&*whole)?.into(),
        };
        Ok((object, gvk))
    }

    fn quiet(self) -> Self {
        self.field_validation(super::FieldValidation::Ignore)
    }

    /// Refuses a list for an object and the reverse, and a `Status`: an error is not an object
    /// with empty metadata.
    fn identify_partial(&self, type_meta: &TypeMeta, partial: Partial) -> Result<GroupVersionKind> {
        let own = partial.gvk();
        let gvk = self.identify(type_meta, Some(&own))?;
        let is_list = gvk.kind().ends_with("List");
        let fits = match partial {
            Partial::Object if is_list => self.is_object_kind(&gvk),
            Partial::Object => gvk.kind() != "Status" || !matches!(gvk.group(), "" | "meta.k8s.io"),
            Partial::List => is_list,
        };
        if fits { Ok(gvk) } else { Err(wrong_kind(&gvk, &own)) }
    }

    /// The name of a kind may end in `List` without it being one, but only a scheme can know.
    fn is_object_kind(&self, gvk: &GroupVersionKind) -> bool {
        self.scheme.registry().find(gvk).is_some_and(|info| (info.new)().metadata().is_some())
    }
}

fn wrong_kind(found: &GroupVersionKind, expected: &GroupVersionKind) -> Error {
    TypeMeta::from(found).wrong_kind(&expected.into())
}
