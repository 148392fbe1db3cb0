//! [`Versions`]: the versions of one kind, and turning its objects into plain values and back.

use std::mem;

use super::from_shape::Shapes;
use super::in_apply;
use super::structure::{ScalarRule, Structure, Type};
use crate::base::findings::Wanted;
use crate::base::identity::TypeMeta;
use crate::format::document::Reading;
use crate::format::model;
use crate::meta::ManagedFieldsEntry;
use crate::object::traits::StoreMut;
use crate::reflect::partial::Partial;
use crate::scheme::Scheme;
use crate::{Error, ErrorKind, GroupVersionKind, Limits, Object, Result, Str, Unstructured, Value};

const MANAGED_FIELDS: [&str; 2] = ["metadata", "managedFields"];

pub(super) struct Version {
    /// The `apiVersion`.
    pub(super) name: Str,
    pub(super) gvk: GroupVersionKind,
    structure: Structure,
}

impl Version {
    pub(super) fn new(gvk: GroupVersionKind, structure: Structure) -> Self {
        Self { name: gvk.api_version().into(), gvk, structure }
    }

    pub(super) fn root(&self) -> Type<'_> {
        self.structure.root()
    }
}

pub(super) struct Versions {
    pub(super) source: Source,
    /// The version of the requests, and then those that it converts to.
    pub(super) versions: Vec<Version>,
    /// The versions that exist but that it does not convert to.
    pub(super) unreachable: Vec<Str>,
}

/// Where a kind's types and defaults come from.
pub(in crate::patch) enum Source {
    Scheme(Scheme),
    /// A custom resource, whose versions differ only in `apiVersion`.
    #[cfg(feature = "schema")]
    Custom(crate::schema::Schema),
}

impl Source {
    /// The scheme, unless this is a custom resource.
    pub(in crate::patch) fn scheme(&self) -> Option<&Scheme> {
        match self {
            Self::Scheme(scheme) => Some(scheme),
            #[cfg(feature = "schema")]
            Self::Custom(_) => None,
        }
    }
}

impl Versions {
    pub(super) fn of_scheme(scheme: &Scheme, gvk: &GroupVersionKind) -> Result<Self> {
        let registry = scheme.registry();
        let own = registry.require(gvk)?;
        let aliases = own.gvks.iter().filter(|alias| alias.kind() == gvk.kind()).cloned();
        let mut versions = Vec::<Version>::new();
        for gvk in [gvk.clone()].into_iter().chain(aliases).chain(scheme.convertible(gvk)) {
            if (versions.is_empty() || !gvk.is_internal()) && versions.iter().all(|known| known.gvk != gvk) {
                let structure = Shapes::structure_of((registry.require(&gvk)?.shape)())?;
                versions.push(Version::new(gvk, structure));
            }
        }
        let mut unreachable = Vec::new();
        for version in scheme.versions(gvk.group()) {
            let other = version.with_kind(gvk.kind());
            if scheme.recognizes(&other) && versions.iter().all(|known| known.gvk != other) {
                unreachable.push(other.api_version().into());
            }
        }
        Ok(Self { source: Source::Scheme(scheme.clone()), versions, unreachable })
    }

    pub(super) fn own(&self) -> &Version {
        &self.versions[0]
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Version> {
        self.versions.iter()
    }

    /// The version called `name`, or `None` if the kind has no such version.
    pub(super) fn find(&self, name: &str) -> Result<Option<&Version>> {
        if self.unreachable.iter().any(|known| known == name) {
            let message = format!("a manager of the object used {name}, to which {} does not convert", self.own().name);
            return Err(Error::new(ErrorKind::Conversion, message));
        }
        Ok(self.all().find(|version| version.name == name))
    }

    pub(super) fn convert(&self, mut value: Value, from: &Version, to: &Version) -> Result<Value> {
        if from.name == to.name {
            return Ok(value);
        }
        let Some(scheme) = self.source.scheme() else {
            value.make_map().insert(TypeMeta::API_VERSION, (&to.name).into());
            return Ok(value);
        };
        let convert = |whole: Value| {
            let typed = read(&whole, scheme.new_object(&from.gvk)?)?;
            write(&*scheme.convert_to(typed, &to.gvk.group_version())?, &to.gvk)
        };
        let shape = |version: &Version| scheme.registry().require(&version.gvk).map(|info| (info.shape)());
        // Pruning can leave an enum incomplete, and such an object cannot be decoded as it is.
        match Partial::of(&value, shape(from)?) {
            Some(partial) => Ok(partial.convert(shape(to)?, &convert)?.object),
            None => convert(value),
        }
    }

    /// What a new object is compared with.
    pub(super) fn empty(&self) -> Result<Value> {
        let gvk = &self.own().gvk;
        match self.source.scheme() {
            Some(scheme) => write(&*scheme.new_object(gvk)?, gvk),
            None => Ok(Unstructured::new(gvk).into()),
        }
    }

    /// Converts `object` to the version of the requests, and splits off its `managedFields`. Those have a result
    /// of their own, since an update goes on if they cannot be read.
    pub(super) fn open(&self, object: &dyn Object) -> Result<(Value, Result<Vec<ManagedFieldsEntry>>)> {
        let own = self.own();
        let mut object = match object.erased_clone().downcast::<Unstructured>() {
            Ok(object) => return self.open_untyped(object),
            Err(object) => object,
        };
        // `managedFields` is often half of an object's size, so it is taken out before converting and encoding.
        let entries = match object.metadata_mut().map(|metadata| metadata.store_mut()) {
            Some(StoreMut::Typed(metadata)) => Some(mem::take(&mut metadata.managed_fields)),
            _ => None,
        };
        let mut value = match self.source.scheme() {
            Some(scheme) => {
                let target = scheme.registry().require(&own.gvk)?;
                write(&*scheme.convert_to_type(object, target.id, target.name)?, &own.gvk)?
            }
            None => write(&*object, &object.gvk().unwrap_or_else(|| own.gvk.clone()))?,
        };
        if value[TypeMeta::API_VERSION].as_str() != Some(&own.name)
            || value[TypeMeta::KIND].as_str() != Some(own.gvk.kind())
        {
            return Err(self.wrong_kind("object", &value.try_into()?));
        }
        let entries = match entries {
            Some(entries) => Ok(entries),
            None => take_entries(&mut value),
        };
        Ok((value, entries))
    }

    fn open_untyped(&self, mut object: Unstructured) -> Result<(Value, Result<Vec<ManagedFieldsEntry>>)> {
        let own = self.own();
        if object.content().is_empty() {
            object.set_gvk(&own.gvk);
        }
        let is_its = |version: &&Version| version.name == object.api_version() && version.gvk.kind() == object.kind();
        let Some(version) = self.all().find(is_its) else { return Err(self.wrong_kind("object", &object)) };
        let mut value = Value::from(object);
        let entries = take_entries(&mut value);
        Ok((self.convert(value, version, own)?, entries))
    }

    /// The outcome of an apply, with its defaults, as an object of the type of `live`.
    pub(super) fn close(&self, mut value: Value, live: &dyn Object) -> Result<Box<dyn Object>> {
        let own = self.own();
        match &self.source {
            Source::Scheme(scheme) => {
                let mut typed = read(&value, scheme.new_object(&own.gvk)?).map_err(in_apply)?;
                if live.is::<Unstructured>() {
                    drop_nulls(&mut value, own.root());
                    typed = Box::new(Unstructured::try_from(value)?);
                }
                scheme.apply_defaults(&mut *typed)?;
                scheme.convert_to_type(typed, live.concrete_type(), live.erased_type_name())
            }
            #[cfg(feature = "schema")]
            Source::Custom(schema) => {
                schema.apply_defaults(&mut value)?;
                if live.is::<Unstructured>() {
                    return Ok(Box::new(Unstructured::try_from(value)?));
                }
                read(&value, live.erased_zero()).map_err(in_apply)
            }
        }
    }

    #[cold]
    pub(super) fn wrong_kind(&self, what: &str, found: &Unstructured) -> Error {
        let expected = TypeMeta::from(&self.own().gvk);
        if found.gvk().is_none() {
            return Error::new(ErrorKind::MissingKind, format!("the {what} must say that it is {expected}"))
                .with_hint("set its apiVersion and kind");
        }
        Error::new(ErrorKind::WrongKind, format!("the {what} is {}, not {expected}", found.type_meta()))
    }
}

fn write(object: &dyn Object, gvk: &GroupVersionKind) -> Result<Value> {
    model::to_value(object.erased_view(), Some(&gvk.into()), false)
}

fn read(value: &Value, mut zero: Box<dyn Object>) -> Result<Box<dyn Object>> {
    let mut reading = Reading::new(&Limits::DEFAULT, Wanted::Losses, false);
    model::from_value(value, zero.erased_place(), &mut reading)?;
    Ok(zero)
}

/// A typed object holds no `null`: a field is left out instead, and a string in a map is empty.
fn drop_nulls(value: &mut Value, ty: Type<'_>) {
    match (value, &ty.node.list) {
        // The only member of an enum names its variant, whatever it holds.
        (Value::Map(entries), _)
            if ty.variants().is_some() && entries.len() == 1 && entries.values().all(Value::is_null) => {}
        (Value::Map(entries), _) => entries.retain(|name, value| {
            let (inner, is_declared) = ty.entry(name);
            if is_declared && value.is_null() {
                return false;
            }
            drop_nulls(value, inner);
            true
        }),
        (Value::List(items), Some(rule)) => {
            for item in items {
                drop_nulls(item, ty.at(rule.items));
            }
        }
        (value @ Value::Null, _) if ty.node.scalar == Some(ScalarRule::String) => *value = "".into(),
        _ => {}
    }
}

fn take_entries(object: &mut Value) -> Result<Vec<ManagedFieldsEntry>> {
    let [outer, inner] = MANAGED_FIELDS;
    let metadata = object.as_map_mut().and_then(|content| content.get_mut(outer)?.as_map_mut());
    let entries = metadata.and_then(|metadata| metadata.remove(inner));
    entries.map_or(Ok(Vec::new()), |it| it.to_typed()).map_err(|error| error.in_member(inner).in_member(outer))
}

/// Gives `new` the `managedFields` of `old` as they are, without converting either.
pub(super) fn copy_entries(old: &dyn Object, new: &mut dyn Object) -> Result<()> {
    let mut stored = model::to_value(old.erased_view(), None, true)?;
    set_entries(new, take_entries(&mut stored)?)
}

/// Replaces the `managedFields` of any object.
pub(super) fn set_entries(object: &mut dyn Object, entries: Vec<ManagedFieldsEntry>) -> Result<()> {
    if let Some(StoreMut::Typed(metadata)) = object.metadata_mut().map(|metadata| metadata.store_mut()) {
        metadata.managed_fields = entries;
    } else if let Some(object) = object.downcast_mut::<Unstructured>() {
        if entries.is_empty() {
            object.remove(MANAGED_FIELDS)?;
        } else {
            object.set(MANAGED_FIELDS, Value::from_typed(&entries)?)?;
        }
    } else {
        // Only its JSON shows where a foreign type keeps its metadata.
        let mut untyped = Unstructured::from_object(object)?;
        set_entries(&mut untyped, entries)?;
        let typed = read(&untyped.into(), object.erased_zero())?;
        object.erased_assign(typed);
    }
    Ok(())
}
