//! [`PatchRequest`]: a server's side of PATCH, in every media type.

use super::apply::Source;
use super::{FieldManager, Patch, PatchType, Patcher, json, read};
use crate::base::findings::Wanted;
use crate::base::identity::TypeMeta;
use crate::codec::{FieldValidation, Format};
use crate::format::document::{Reading, unknown_field};
use crate::format::model;
use crate::meta::{PatchOptions, Status, StatusReason};
use crate::validation::{self, FieldError, FieldErrors, Rejection};
use crate::{Error, ErrorKind, Limits, Object, Result, Str, Unstructured, Value};

/// A PATCH request, which a server applies to the live object. Each refusal has the code and the
/// reason that kube-apiserver gives.
///
/// ```
/// use apimachinery::meta::{ObjectMeta, PatchOptions};
/// use apimachinery::patch::{FieldManager, PatchRequest};
/// use apimachinery::scheme::Scheme;
/// use apimachinery::{Kind, Object, Reflect};
///
/// #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1")]
/// struct Oven {
///     metadata: ObjectMeta,
///     degrees: i32,
/// }
///
/// let fields = FieldManager::new(&Scheme::builder().kind::<Oven>().build()?, &Oven::GVK)?;
/// let request = PatchRequest::new("application/merge-patch+json", &PatchOptions::default())?;
///
/// let mut oven = Oven::default();
/// let warnings = request.apply(br#"{"degrees": 220, "fuel": "wood"}"#, &mut oven, &fields)?;
/// assert_eq!((oven.degrees, warnings[0].path().to_string()), (220, "fuel".into()));
///
/// let rejection = request.apply(br#"{"degrees": "hot"}"#, &mut oven, &fields).unwrap_err();
/// assert_eq!(rejection.status().code, 422);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatchRequest {
    patch_type: PatchType,
    manager: Str,
    force: bool,
    field_validation: FieldValidation,
    limits: Limits,
}

impl PatchRequest {
    /// Checks the request's `Content-Type` and its options. A dry run is left to the caller.
    pub fn new(media_type: &str, options: &PatchOptions) -> Result<Self, Rejection> {
        let patch_type = PatchType::from_media_type(media_type)
            .map_err(|_| Rejection::from(Status::unsupported_media_type(PatchType::ALL)))?;
        let mut errors = FieldErrors::new();
        check_options(patch_type, options, &mut errors);
        let field_validation = FieldValidation::from_option(&options.field_validation, &mut errors);
        validation::judge_options("PatchOptions", errors)?;
        let (manager, force) = (options.field_manager.clone(), options.force == Some(true));
        Ok(Self { patch_type, manager, force, field_validation, limits: Limits::for_server() })
    }

    /// Replaces [`Limits::for_server`], for the body and for the patched object.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The type of the patch. Only an [apply](PatchType::is_apply) creates an object that is absent.
    pub fn patch_type(&self) -> PatchType {
        self.patch_type
    }

    /// Patches `live` with `body`, in the version that `fields` is for, or leaves it as it is and fails.
    /// Gives the findings, which a server sends as warnings. One of them may say that the write could
    /// not be recorded in `managedFields`.
    ///
    /// The result has its defaults and its `managedFields`, and no unknown fields. From here on it is an
    /// update like any other: the server has yet to validate it and to compare its `resourceVersion`.
    pub fn apply(&self, body: &[u8], live: &mut dyn Object, fields: &FieldManager) -> Result<Vec<Error>, Rejection> {
        if body.len() > self.limits.max_document_bytes {
            return Err(Status::request_too_large(format_args!("limit is {}", self.limits.max_document_bytes)).into());
        }
        let (mut patched, findings) = match self.patch_type.is_apply() {
            true => self.server_side(body, live, fields)?,
            false => self.edit(body, live, fields)?,
        };
        keep_identity(live, &mut *patched)?;
        live.erased_assign(patched);
        Ok(findings)
    }

    fn server_side(&self, body: &[u8], live: &dyn Object, fields: &FieldManager) -> Result<Patched> {
        let format = if self.patch_type == PatchType::ApplyCbor { Format::Cbor } else { Format::Yaml };
        let mut reading = self.reading();
        let body = Unstructured::try_from(read::leniently(format, body, &mut reading)?)?;
        let (mut patched, findings) = (live.erased_clone(), self.judge(reading.findings.into_vec())?);
        match self.force {
            true => fields.force_apply(&mut *patched, &body, &self.manager)?,
            false => fields.apply(&mut *patched, &body, &self.manager)?,
        }
        Ok((patched, findings))
    }

    fn edit(&self, body: &[u8], live: &dyn Object, fields: &FieldManager) -> Result<Patched, Rejection> {
        let patcher = match fields.source() {
            Source::Scheme(scheme) => {
                Patcher::for_kind(scheme, fields.gvk())?.merge_ambiguous(true).limits(self.limits)
            }
            #[cfg(feature = "schema")]
            Source::Custom(_) => Patcher::new().limits(self.limits),
        };
        if self.patch_type == PatchType::Strategic && !patcher.has_type() {
            let others = PatchType::ALL.iter().filter(|other| **other != PatchType::Strategic);
            return Err(Rejection::from(Status::unsupported_media_type(others)));
        }
        let mut reading = self.reading();
        let patch = self.parse(body, &mut reading)?;
        let unprocessable = |error: Error| {
            let detail =
                if error.kind() == ErrorKind::Strict { Status::from(error).message } else { error.to_string().into() };
            let name = live.metadata().map(|metadata| metadata.name()).unwrap_or_default();
            Rejection::new(
                &fields.gvk().group_kind(),
                name,
                FieldError::invalid("patch", "", detail).without_value().into(),
            )
        };
        let document = patcher.apply(&patch, fields.document_of(live)?).map_err(|error| match error.kind() {
            _ if self.patch_type == PatchType::Json => unprocessable(error),
            ErrorKind::Unsupported => unprocessable(error),
            ErrorKind::Syntax | ErrorKind::Limit => error.into(),
            // kube-apiserver has no better code for the rest, such as a missing merge key.
            _ => Rejection::from(Status::failure(500, StatusReason::UNKNOWN, error)),
        })?;

        let (mut patched, mut findings) = self.decode(document, live, fields, reading).map_err(unprocessable)?;
        if let Some(scheme) = fields.source().scheme() {
            scheme.apply_defaults(&mut *patched)?;
            patched = scheme.convert_to_type(patched, live.concrete_type(), live.erased_type_name())?;
        }
        findings.extend(fields.update_or_warn(Some(live), &mut *patched, &self.manager));
        Ok((patched, findings))
    }

    /// The patch, if `body` has the outline of one.
    fn parse(&self, body: &[u8], reading: &mut Reading<'_>) -> Result<Patch> {
        let body = match (self.patch_type, read::leniently(Format::Json, body, reading)?) {
            (PatchType::Json, Value::Null) => Value::from_iter(None::<Value>),
            (PatchType::Json, body) => {
                for (at, operation) in json::operations(&body, &self.limits)?.into_iter().enumerate() {
                    let unknown =
                        operation.keys().filter(|name| !["op", "path", "from", "value"].contains(&name.as_str()));
                    unknown.for_each(|name| reading.findings.report(|| unknown_field(name).in_item(at)));
                }
                body
            }
            (PatchType::Strategic, body @ Value::Null) | (_, body @ Value::Map(_)) => body,
            (_, other) => return Err(Error::mismatch("an object", other.type_name())),
        };
        Ok(Patch::new(self.patch_type, body))
    }

    /// The patched document as an object: of the request's version, or for a custom resource of the type of `live`.
    fn decode(
        &self,
        document: Value,
        #[cfg_attr(not(feature = "schema"), expect(unused_variables))] live: &dyn Object,
        fields: &FieldManager,
        mut reading: Reading<'_>,
    ) -> Result<Patched> {
        let mut untyped = Unstructured::try_from(document)?;
        let expected = TypeMeta::from(fields.gvk());
        let may_omit = fields.source().scheme().is_some();
        let is_kept =
            |(name, text): (&str, &str)| untyped.content().get(name).map_or(may_omit, |it| it.as_str() == Some(text));
        // kube-apiserver does not look at what a strategic patch makes of the two.
        if self.patch_type != PatchType::Strategic && !expected.members().all(is_kept) {
            return Err(untyped.type_meta().wrong_kind(&expected));
        }
        untyped.set_gvk(fields.gvk());
        let document = Value::from(untyped);
        let (document, mut object) = match fields.source() {
            Source::Scheme(scheme) => (document, scheme.new_object(fields.gvk())?),
            #[cfg(feature = "schema")]
            Source::Custom(schema) => {
                let mut document = document;
                for finding in schema.prune(&mut document)? {
                    reading.findings.report(|| finding);
                }
                schema.apply_defaults(&mut document)?;
                (document, live.erased_zero())
            }
        };
        model::from_value(&document, object.erased_place(), &mut reading)?;
        Ok((object, self.judge(reading.findings.into_vec())?))
    }

    fn reading(&self) -> Reading<'_> {
        let wanted = if self.field_validation == FieldValidation::Ignore { Wanted::Nothing } else { Wanted::All };
        Reading::new(&self.limits, wanted, true)
    }

    fn judge(&self, findings: Vec<Error>) -> Result<Vec<Error>> {
        if self.field_validation == FieldValidation::Strict && !findings.is_empty() {
            return Err(Error::new(ErrorKind::Strict, "strict decoding found problems").with_causes(findings));
        }
        Ok(findings)
    }
}

/// An object and the findings about it.
type Patched = (Box<dyn Object>, Vec<Error>);

fn check_options(patch_type: PatchType, options: &PatchOptions, errors: &mut FieldErrors) {
    let manager = &options.field_manager;
    if patch_type.is_apply() && manager.is_empty() {
        errors.required("fieldManager", "is required for apply patch");
    }
    if !patch_type.is_apply() && options.force.is_some() {
        errors.forbidden("force", "may not be specified for non-apply patch");
    }
    validation::check_manager("fieldManager", manager, errors);
    validation::check_dry_run(&options.dry_run, errors);
}

/// A patch cannot rename or move an object. What an apply creates has only its URL to agree with.
fn keep_identity(live: &dyn Object, patched: &mut dyn Object) -> Result<()> {
    let Some((old, new)) = live.metadata().zip(patched.metadata_mut()) else { return Ok(()) };
    if new.namespace().is_empty() && !old.namespace().is_empty() {
        new.set_namespace(old.namespace());
    }
    let changed = match (old.name(), old.namespace()) {
        (name, _) if !name.is_empty() && name != new.name() => "name",
        (_, namespace) if !namespace.is_empty() && namespace != new.namespace() => "namespace",
        _ => return Ok(()),
    };
    Err(Error::invalid(format!("the {changed} of the object does not match the one on the URL")))
}
