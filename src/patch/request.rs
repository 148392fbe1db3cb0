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

/// A PATCH request, which a server applies to the live object. Each rejection has the code and the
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
        let manager = options.field_manager.clone();
        let force = options.force == Some(true);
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
        let (findings, _) = self.apply_read(&self.read(body), live, fields)?;
        Ok(findings)
    }

    /// Parses `body` once, for any number of [applications](Self::apply_read).
    pub(crate) fn read(&self, body: &[u8]) -> PatchBody {
        let mut reading = self.reading();
        let patch = self.parse(body, &mut reading);
        PatchBody { patch, findings: reading.findings.into_vec() }
    }

    /// [`apply`](Self::apply), which also gives the untyped document that shows the fields as the client wants
    /// them: the body of an apply, or the result of any other patch.
    pub(crate) fn apply_read(
        &self,
        body: &PatchBody,
        live: &mut dyn Object,
        fields: &FieldManager,
    ) -> Result<(Vec<Error>, Value), Rejection> {
        let mut patched = if self.patch_type.is_apply() {
            self.server_side(body, live, fields)?
        } else {
            self.edit(body, live, fields)?
        };
        keep_identity(live, &mut *patched.object)?;
        live.erased_assign(patched.object);
        Ok((patched.findings, patched.document))
    }

    /// The answer to a strategic merge patch of a kind that has no type.
    pub(crate) fn strategic_is_unsupported() -> Rejection {
        let others = PatchType::ALL.iter().filter(|other| **other != PatchType::Strategic);
        Status::unsupported_media_type(others).into()
    }

    fn server_side(&self, body: &PatchBody, live: &dyn Object, fields: &FieldManager) -> Result<Patched> {
        let applied = Unstructured::try_from(body.patch()?.body().clone())?;
        let findings = self.judge(body.findings.clone())?;
        let mut object = live.erased_clone();
        if self.force {
            fields.force_apply(&mut *object, &applied, &self.manager)?;
        } else {
            fields.apply(&mut *object, &applied, &self.manager)?;
        }
        Ok(Patched { object, findings, document: applied.into() })
    }

    fn edit(&self, body: &PatchBody, live: &dyn Object, fields: &FieldManager) -> Result<Patched, Rejection> {
        let patcher = match fields.source() {
            Source::Scheme(scheme) => {
                Patcher::for_kind(scheme, fields.gvk())?.merge_ambiguous(true).limits(self.limits)
            }
            #[cfg(feature = "schema")]
            Source::Custom(_) => Patcher::new().limits(self.limits),
        };
        if self.patch_type == PatchType::Strategic && !patcher.has_type() {
            return Err(Self::strategic_is_unsupported());
        }
        let patch = body.patch()?;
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
        let document = patcher.apply(patch, fields.document_of(live)?).map_err(|error| match error.kind() {
            _ if self.patch_type == PatchType::Json => unprocessable(error),
            ErrorKind::Unsupported => unprocessable(error),
            ErrorKind::Syntax | ErrorKind::Limit => error.into(),
            // kube-apiserver has no better code for the rest, such as a missing merge key.
            _ => Rejection::from(Status::failure(500, StatusReason::UNKNOWN, error)),
        })?;

        let mut reading = self.reading();
        for finding in &body.findings {
            reading.findings.report(|| finding.clone());
        }
        let mut patched = self.decode(document, live, fields, reading).map_err(unprocessable)?;
        if let Some(scheme) = fields.source().scheme() {
            scheme.apply_defaults(&mut *patched.object)?;
            patched.object = scheme.convert_to_type(patched.object, live.concrete_type(), live.erased_type_name())?;
        }
        if let Some(finding) = fields.update_or_warn(Some(live), &mut *patched.object, &self.manager) {
            patched.findings.push(finding);
        }
        Ok(patched)
    }

    /// The patch, if `body` has the outline of one.
    fn parse(&self, body: &[u8], reading: &mut Reading<'_>) -> Result<Patch> {
        if self.patch_type.is_apply() {
            let format = if self.patch_type == PatchType::ApplyCbor { Format::Cbor } else { Format::Yaml };
            return Ok(Patch::new(self.patch_type, read::leniently(format, body, reading)?));
        }
        let body = match (self.patch_type, read::leniently(Format::Json, body, reading)?) {
            (PatchType::Json, Value::Null) => Value::from_iter(None::<Value>),
            (PatchType::Json, body) => {
                for (at, operation) in json::operations(&body, &self.limits)?.into_iter().enumerate() {
                    let unknown =
                        operation.keys().filter(|name| !["op", "path", "from", "value"].contains(&name.as_str()));
                    for name in unknown {
                        reading.findings.report(|| unknown_field(name).in_item(at));
                    }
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
        Ok(Patched { object, findings: self.judge(reading.findings.into_vec())?, document })
    }

    fn reading(&self) -> Reading<'_> {
        let wanted = if self.field_validation == FieldValidation::Ignore { Wanted::Nothing } else { Wanted::All };
        Reading::new(&self.limits, wanted, true)
    }

    fn judge(&self, findings: Vec<Error>) -> Result<Vec<Error>> {
        if self.field_validation == FieldValidation::Strict && !findings.is_empty() {
            return Err(Error::strict().with_causes(findings));
        }
        Ok(findings)
    }
}

/// The parsed body of a PATCH.
pub(crate) struct PatchBody {
    /// An error waits here, because a server first answers 404 if the object is absent.
    patch: Result<Patch>,
    findings: Vec<Error>,
}

impl PatchBody {
    fn patch(&self) -> Result<&Patch> {
        self.patch.as_ref().map_err(Error::clone)
    }
}

struct Patched {
    object: Box<dyn Object>,
    findings: Vec<Error>,
    document: Value,
}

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
