//! [`Preview`]: what a server would store, worked out from files.

mod as_written;

use self::as_written::{AsWritten, decoded_part};
use super::rules::{Context, CustomContent, Part, Remarks, Rules, STATUS, metadata};
use crate::codec::CodecFactory;
use crate::patch::FieldManager;
use crate::schema::{self, Definition};
use crate::validation::{self, FieldErrors, NameFormat, Rejection};
use crate::{Error, ErrorKind, GroupVersionKind, Metadata, Object, Result, Str, Unstructured};

/// Works out what a server would store after an apply, a create or a replace, with its `managedFields`.
/// It is what `apim apply` does.
///
/// The metadata that a server sets, such as `uid`, is that of the live object, and none is made up.
///
/// ```
/// use apimachinery::{Metadata, Object, Reflect, codec::CodecFactory, meta::ObjectMeta};
/// use apimachinery::{scheme::Scheme, server::Preview, yaml};
///
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1")]
/// struct Oven {
///     metadata: ObjectMeta,
///     degrees: i32,
/// }
///
/// let codecs = CodecFactory::new(Scheme::builder().kind::<Oven>().build()?);
/// let body = yaml::from_str("{apiVersion: example.com/v1, kind: Oven, metadata: {name: a}, degrees: 220}")?;
/// let stored = Preview::new(&codecs, "baker").apply(body, None).result?;
/// assert_eq!(stored.object_meta()?.managed_fields[0].manager, "baker");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Preview {
    codecs: CodecFactory,
    definition: Option<Definition>,
    manager: Str,
    force: bool,
}

/// What a [`Preview`] of a write has come to.
#[derive(Clone, Debug)]
#[must_use = "the write may have been refused"]
#[non_exhaustive]
pub struct Previewed {
    /// The object that would be stored.
    pub result: Result<Unstructured, PreviewError>,
    /// The fields that were dropped, and the reason if the write could not be recorded in `managedFields`.
    pub findings: Vec<Error>,
    /// The server's other warnings.
    pub warnings: Vec<String>,
}

/// Why a [`Preview`] gives no object.
#[derive(Clone, Debug, thiserror::Error)]
pub enum PreviewError {
    /// The body cannot be merged with the live object, or conflicts with another manager.
    #[error(transparent)]
    Input(#[from] Error),
    /// The server would refuse the result.
    #[error(transparent)]
    Rejected(#[from] Rejection),
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Apply,
    Replace,
}

impl Preview {
    /// For writes by `manager` to the kinds that `codecs` knows. Such an object is taken as it is written:
    /// its types and its metadata are checked, but it gets no zero values.
    pub fn new(codecs: &CodecFactory, manager: &str) -> Self {
        Self { codecs: codecs.clone(), definition: None, manager: manager.into(), force: false }
    }

    /// For the custom resource of `definition` instead, which is pruned, defaulted and validated.
    pub fn definition(self, definition: &Definition) -> Self {
        Self { definition: Some(definition.clone()), ..self }
    }

    /// Whether an apply takes conflicting fields from their owners.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// A server-side apply of `body` to `live`. Without `live`, the object is created.
    pub fn apply(&self, body: Unstructured, live: Option<Unstructured>) -> Previewed {
        self.preview(Method::Apply, body, live)
    }

    /// The replacement of `live` by `body`. Without `live`, it is a create.
    pub fn replace(&self, body: Unstructured, live: Option<Unstructured>) -> Previewed {
        self.preview(Method::Replace, body, live)
    }

    fn preview(&self, method: Method, body: Unstructured, live: Option<Unstructured>) -> Previewed {
        let mut remarks = Remarks::default();
        let result = self.write(method, body, live, &mut remarks);
        Previewed { result, findings: remarks.findings, warnings: remarks.warnings }
    }

    fn write(
        &self,
        method: Method,
        mut object: Unstructured,
        mut live: Option<Unstructured>,
        remarks: &mut Remarks,
    ) -> Result<Unstructured, PreviewError> {
        let no_kind = || Error::new(ErrorKind::MissingKind, "the document lacks an apiVersion or a kind");
        let gvk = object.gvk().ok_or_else(no_kind)?;
        self.check_manager()?;
        check_identity(method, &object, live.as_ref())?;

        let (rules, fields) = match &self.definition {
            Some(definition) => {
                let content = CustomContent::new(definition, definition.version_of(&object)?);
                if let Some(live) = &mut live {
                    content.read_stored(live).map_err(with_advice)?;
                }
                // A server prunes and defaults whatever it reads, but for the body of an apply.
                if method == Method::Replace {
                    remarks.findings = content.prune(&mut object)?;
                    content.apply_defaults(&mut object)?;
                }
                (content.rules(), FieldManager::for_definition(definition, gvk.version())?)
            }
            None => {
                let of_type = self.rules_of_type(&gvk)?;
                if method == Method::Replace {
                    remarks.findings = schema::prune_by_type(self.codecs.scheme(), &mut object)?;
                }
                of_type
            }
        };
        match method {
            Method::Apply => object = self.merge(&fields, &object, live.as_ref())?,
            Method::Replace => self.record(&fields, &mut object, live.as_ref(), remarks)?,
        }
        let context = Context::untyped("", method == Method::Replace);
        match &live {
            Some(live) => rules.update(&mut object, live, &context, remarks)?,
            None => rules.create(&mut object, &context, remarks)?,
        }
        Ok(object)
    }

    fn rules_of_type(&self, gvk: &GroupVersionKind) -> Result<(Rules, FieldManager)> {
        let zero = self.codecs.scheme().new_object(gvk)?;
        let mut fields = FieldManager::new(self.codecs.scheme(), gvk)?;
        // A type tells neither its scope, nor the format of its names, nor what raises its generation.
        let mut rules = Rules::new(&gvk.group_kind(), true, AsWritten);
        rules.name_format = NameFormat::PathSegment;
        rules.counts_generations = false;
        // The stored kinds that have a status write it through a subresource.
        if Unstructured::from_object(&*zero)?.content().contains_key(STATUS) {
            fields = fields.reset_field([STATUS]);
            rules.parts.push(Part::member(STATUS));
        }
        Ok((rules, fields))
    }

    fn merge(&self, fields: &FieldManager, body: &Unstructured, live: Option<&Unstructured>) -> Result<Unstructured> {
        let mut object = live.cloned().unwrap_or_default();
        if self.force {
            fields.force_apply(&mut object, body, &self.manager)?;
        } else {
            fields.apply(&mut object, body, &self.manager)?;
        }
        Ok(object)
    }

    /// Gives `object` the `managedFields` of a create or a replace.
    fn record(
        &self,
        fields: &FieldManager,
        object: &mut Unstructured,
        live: Option<&Unstructured>,
        remarks: &mut Remarks,
    ) -> Result<()> {
        metadata::edit(object, |meta| {
            if live.is_none() {
                metadata::clear_server_fields(meta);
            }
            metadata::merge_repeated_owners(meta, false, &mut remarks.warnings);
        })?;
        let mut new = object.clone();
        let mut old = live.cloned();
        // A server compares the two objects as it has decoded them, so nobody comes to own a zero that its
        // type leaves out. The object itself stays as it is written.
        if self.definition.is_none() {
            new = decoded_part(&new, &self.codecs)?;
            old = old.map(|old| decoded_part(&old, &self.codecs).unwrap_or(old));
        }
        match fields.update(old.as_ref().map(|old| old as &dyn Object), &mut new, &self.manager) {
            Err(error) if matches!(error.kind(), ErrorKind::Type | ErrorKind::Invalid) => {
                remarks.findings.push(error.with_hint("the update is then not recorded in managedFields"));
            }
            result => result?,
        }
        metadata::copy_managed_fields(&new, object)
    }

    fn check_manager(&self) -> Result<()> {
        let mut errors = FieldErrors::new();
        validation::check_manager("fieldManager", &self.manager, &mut errors);
        if !errors.is_empty() {
            return Err(Error::invalid("a field manager's name has at most 128 bytes, all printable"));
        }
        Ok(())
    }
}

fn with_advice(error: Error) -> Error {
    if error.kind() == ErrorKind::Conversion {
        return error.with_hint("get it in this version, with `kubectl get RESOURCE.VERSION.GROUP`");
    }
    error
}

/// There is no URL and no storage to hold the body against, so the live object stands in for both.
fn check_identity(method: Method, body: &Unstructured, live: Option<&Unstructured>) -> Result<()> {
    let is_generated = method == Method::Replace && live.is_none() && !body.generate_name().is_empty();
    if text(body, "name")?.is_empty() && !is_generated {
        return Err(Error::invalid("metadata.name: the object needs a name"));
    }
    let Some(live) = live else {
        let name = if method == Method::Replace { "resourceVersion" } else { "uid" };
        if text(body, name)?.is_empty() {
            return Ok(());
        }
        let error = Error::invalid(format!("metadata.{name}: an object that is to be created has none"));
        return Err(error.with_hint("remove it, or give the live object"));
    };
    for name in ["name", "namespace", "uid", "resourceVersion"] {
        let sent = text(body, name)?;
        let stored = text(live, name)?;
        // A file may leave its namespace to the request, but it cannot meet a precondition that it lacks.
        let is_open = sent.is_empty() || (name == "namespace" && stored.is_empty());
        if !is_open && sent != stored {
            return Err(Error::invalid(format!("metadata.{name}: it differs from that of the live object")));
        }
    }
    Ok(())
}

fn text<'a>(object: &'a Unstructured, name: &str) -> Result<&'a str> {
    Ok(object.get(["metadata", name])?.unwrap_or_default())
}
