//! The first stage: everything that needs no stored object.

use super::head::Head;
use crate::codec::{Decoder, FieldValidation, Format};
use crate::meta::{DeleteOptions, PatchOptions, Status};
use crate::patch::{PatchBody, PatchRequest, PatchType};
use crate::rest::Verb;
use crate::server::options::{WriteOptions, check_delete, manager_or};
use crate::server::rules::{Remarks, metadata};
use crate::server::url::match_url;
use crate::validation::Rejection;
use crate::{Error, ErrorKind, GroupVersionKind, Object, Result, Unstructured, Value};

/// The body of a write.
pub(super) enum Decoded {
    /// Of a POST or a PUT.
    Object {
        object: Box<dyn Object>,
        /// The body as it was sent, if `object` is typed and so does not show that.
        sent: Option<Value>,
        remarks: Remarks,
    },
    Patch(PatchRequest, PatchBody),
    Delete(DeleteOptions),
}

impl Decoded {
    pub(super) fn delete_options(&self) -> Option<&DeleteOptions> {
        match self {
            Self::Delete(options) => Some(options),
            _ => None,
        }
    }
}

/// An object of the strategy's type, fresh from a decoder.
pub(super) struct Document {
    pub(super) object: Box<dyn Object>,
    /// The kind that the body named.
    pub(super) gvk: GroupVersionKind,
    pub(super) findings: Vec<Error>,
}

type DecodeAs = fn(&Decoder, &[u8]) -> Result<Document>;

/// Reads a request, and completes `head` from its options.
pub(super) fn request<'a>(
    head: &mut Head,
    header: &dyn Fn(&str) -> Option<&'a str>,
    body: &[u8],
    decode_as: DecodeAs,
) -> Result<Decoded, Rejection> {
    let verb = allowed_verb(head)?;
    let limit = head.endpoint.limits.max_document_bytes;
    if body.len() > limit {
        return Err(Status::request_too_large(format_args!("limit is {limit}")).into());
    }
    let content_type = header("content-type").unwrap_or_default();
    let user_agent = header("user-agent").unwrap_or_default();
    match verb {
        Verb::Patch => patch(head, content_type, user_agent, body),
        Verb::Delete => delete(head, content_type, body),
        _ => {
            let kind = if verb == Verb::Create { "CreateOptions" } else { "UpdateOptions" };
            let options = WriteOptions::read(&head.request, kind, user_agent)?;
            head.manager = options.manager;
            object(head, content_type, options.field_validation, body, decode_as)
        }
    }
}

/// A write through a subresource of the server's own, which has made `object` of the request's body.
pub(super) fn replacement(
    head: &mut Head,
    user_agent: &str,
    mut object: Box<dyn Object>,
) -> Result<Decoded, Rejection> {
    let endpoint = &head.endpoint;
    if !endpoint.is_addressed_by(&head.request) || endpoint.mapping.subresource(head.subresource()).is_none() {
        return Err(Status::not_served().into());
    }
    head.manager = WriteOptions::read(&head.request, "UpdateOptions", user_agent)?.manager;
    match_url(&mut *object, &head.request)?;
    endpoint.apply_defaults(&mut *object)?;
    Ok(Decoded::Object { object, sent: None, remarks: Remarks::default() })
}

/// The verb of the request, if it is a write that this URL takes.
fn allowed_verb(head: &Head) -> Result<Verb, Rejection> {
    let Head { endpoint, request, .. } = head;
    if !endpoint.serves(request) {
        return Err(Status::not_served().into());
    }
    let is_subresource = request.subresource().is_some();
    let fits_url = |verb: &Verb| match verb {
        Verb::Create => {
            request.name().is_none() && (request.namespace().is_some() || !endpoint.mapping.is_namespaced())
        }
        Verb::Update | Verb::Patch => request.name().is_some(),
        Verb::Delete => request.name().is_some() && !is_subresource,
        _ => false,
    };
    let is_offered = |verb: &Verb| is_subresource || endpoint.mapping.supports(verb.as_str());
    request.verb().filter(fits_url).filter(is_offered).ok_or_else(|| {
        let action = request.verb().map(Verb::as_str).unwrap_or(request.method());
        Status::method_not_supported(&endpoint.mapping.gvr().group_resource(), action).into()
    })
}

fn object(
    head: &Head,
    content_type: &str,
    field_validation: FieldValidation,
    body: &[u8],
    decode_as: DecodeAs,
) -> Result<Decoded, Rejection> {
    let endpoint = &head.endpoint;
    let decoder = endpoint.decoder(content_type)?;
    let expected = endpoint.mapping.gvk();
    let mut remarks = Remarks::default();
    let mut sent = None;
    let mut object;
    if let Some(custom) = &endpoint.custom {
        let document = decode_as(&decoder.field_validation(FieldValidation::Warn), body)?;
        check_kind(&document.gvk, expected)?;
        object = document.object;
        let mut findings = document.findings;
        findings.extend(custom.prune(&mut *object)?);
        remarks.findings = judge(findings, field_validation)?;
        custom.apply_defaults(&mut *object)?;
    } else {
        let decoder = decoder.default_gvk(expected.clone()).drop_unknown(true);
        let document = decode_as(&decoder.clone().field_validation(field_validation).versioning(), body);
        let document = document.map_err(|error| match error.kind() {
            // It is the body that does not convert.
            ErrorKind::Conversion => Status::bad_request(error).into(),
            _ => Rejection::from(error),
        })?;
        check_kind(&document.gvk, expected)?;
        object = document.object;
        remarks.findings = document.findings;
        let untyped = decoder.field_validation(FieldValidation::Ignore).decode_as::<Unstructured>(body);
        // Protobuf writes its zeros whether or not the client has set them.
        let untyped = untyped.ok().filter(|untyped| untyped.format() != Format::Protobuf);
        sent = untyped.map(|untyped| untyped.into_object().into());
    }

    match_url(&mut *object, &head.request)?;
    metadata::edit(&mut *object, |meta| {
        if head.request.verb() == Some(Verb::Create) {
            metadata::clear_server_fields(meta);
        }
        metadata::merge_repeated_owners(meta, false, &mut remarks.warnings);
    })?;
    Ok(Decoded::Object { object, sent, remarks })
}

fn check_kind(sent: &GroupVersionKind, expected: &GroupVersionKind) -> Result<(), Rejection> {
    let message = if sent.group_version() != expected.group_version() {
        let sent = sent.api_version();
        let expected = expected.api_version();
        format!("the API version in the data ({sent}) does not match the expected API version ({expected})")
    } else if sent.kind() != expected.kind() {
        format!("the kind in the data ({}) does not match the expected kind ({})", sent.kind(), expected.kind())
    } else {
        return Ok(());
    };
    Err(Status::bad_request(message).into())
}

/// The findings that the client is to be warned of.
fn judge(findings: Vec<Error>, field_validation: FieldValidation) -> Result<Vec<Error>> {
    if field_validation == FieldValidation::Ignore {
        return Ok(Vec::new());
    }
    if field_validation == FieldValidation::Strict && !findings.is_empty() {
        return Err(Error::strict().with_causes(findings));
    }
    Ok(findings)
}

fn patch(head: &mut Head, content_type: &str, user_agent: &str, body: &[u8]) -> Result<Decoded, Rejection> {
    let mut options: PatchOptions = head.request.options()?;
    // An apply must name its manager, so the options are checked before the user agent fills that in.
    let patch_type = PatchRequest::new(content_type, &options)?.patch_type();
    if patch_type == PatchType::Strategic && head.endpoint.custom.is_some() {
        return Err(PatchRequest::strategic_is_unsupported());
    }
    options.field_manager = manager_or(options.field_manager, user_agent);
    let patch = PatchRequest::new(content_type, &options)?.limits(head.endpoint.limits);
    let body = patch.read(body);
    head.manager = options.field_manager;
    Ok(Decoded::Patch(patch, body))
}

fn delete(head: &mut Head, content_type: &str, body: &[u8]) -> Result<Decoded, Rejection> {
    let options: DeleteOptions = match body {
        [] => head.request.options()?,
        body => head.endpoint.decoder(content_type)?.decode_as::<DeleteOptions>(body)?.into_object(),
    };
    check_delete(&options)?;
    head.is_dry_run |= !options.dry_run.is_empty();
    Ok(Decoded::Delete(options))
}
