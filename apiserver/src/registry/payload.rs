//! [`Payload`]: the kind that a subresource takes, if that is not the resource's own.

use std::sync::Arc;

use apimachinery::codec::{CodecFactory, Decoder, FieldValidation, Format};
use apimachinery::meta::{CreateOptions, Status, UpdateOptions};
use apimachinery::rest::{Mapping, Verb};
use apimachinery::validation::FieldErrors;
use apimachinery::{Error, GroupKind, GroupVersionKind, Kind, Limits, Object};

use super::version::Version;
use crate::admission::Versions;
use crate::{Call, Rejection};

type Read = fn(&Decoder, &[u8]) -> apimachinery::Result<(Box<dyn Object>, Vec<Error>)>;

#[derive(Clone)]
pub(super) struct Payload {
    pub(super) gvk: GroupVersionKind,
    read: Read,
}

impl Payload {
    pub(super) fn of<T: Kind>() -> Self {
        let read: Read = |decoder, body| {
            let (object, findings) = decoder.decode_as::<T>(body)?.into_parts();
            Ok((object, findings))
        };
        Self { gvk: T::GVK, read }
    }

    /// The body of a POST or a PUT. The texts of its findings go into `warnings`.
    pub(super) fn decode(
        &self,
        codecs: &CodecFactory,
        call: &Call,
        warnings: &mut Vec<String>,
    ) -> Result<Box<dyn Object>, Rejection> {
        let field_validation = check_options(call)?;
        let decoder = codecs.endpoint_for(&self.gvk).decoder(call.header("content-type").unwrap_or_default())?;
        let (object, findings) = (self.read)(&self.complete(decoder).field_validation(field_validation), &call.body)?;
        warnings.extend(findings.iter().map(|finding| format!("{} \"{}\"", finding.message(), finding.path())));

        // Admission and the handler must not be misled about which object is meant.
        if let Some(metadata) = object.metadata() {
            let request = &call.request;
            let parts =
                [("name", metadata.name(), request.name()), ("namespace", metadata.namespace(), request.namespace())];
            for (part, sent, in_url) in parts {
                if !sent.is_empty() && Some(sent) != in_url {
                    let message = format!("the {part} of the object does not match the {part} on the URL");
                    return Err(Status::bad_request(message).into());
                }
            }
        }
        Ok(object)
    }

    fn complete(&self, decoder: Decoder) -> Decoder {
        decoder.default_gvk(self.gvk.clone()).limits(Limits::for_server()).drop_unknown(true).with_defaults(true)
    }
}

/// Refuses a `dryRun` or a `fieldValidation` that means nothing.
fn check_options(call: &Call) -> Result<FieldValidation, Rejection> {
    let options: UpdateOptions = call.request.options()?;
    let mut errors = FieldErrors::new();
    if options.dry_run.iter().any(|value| value != "All") {
        errors.not_supported("dryRun", &options.dry_run, ["All"]);
    }
    let field_validation = match options.field_validation.as_str() {
        "" | "Warn" => FieldValidation::Warn,
        "Ignore" => FieldValidation::Ignore,
        "Strict" => FieldValidation::Strict,
        other => {
            errors.not_supported("fieldValidation", other, ["", "Ignore", "Strict", "Warn"]);
            FieldValidation::Warn
        }
    };
    if errors.is_empty() {
        return Ok(field_validation);
    }
    let gvk = if call.request.verb() == Some(Verb::Create) { CreateOptions::GVK } else { UpdateOptions::GVK };
    Err(Status::invalid(&GroupKind::new("meta.k8s.io", gvk.kind()), "", &errors).into())
}

/// Converts a payload for admission. It is of the same kind in every version of its resource.
pub(super) struct PayloadVersions<'a> {
    pub(super) all: &'a [Arc<Version>],
    pub(super) codecs: &'a CodecFactory,
    pub(super) payload: &'a Payload,
}

impl Versions for PayloadVersions<'_> {
    fn served(&self) -> Vec<&Mapping> {
        self.all.iter().map(|version| version.mapping()).collect()
    }

    fn encode(&self, object: &dyn Object, _version: &str) -> Result<Vec<u8>, Rejection> {
        Ok(self.codecs.encoder(Format::Json).to_vec(object)?)
    }

    fn decode(&self, json: &[u8], _version: &str) -> Result<Box<dyn Object>, Rejection> {
        let decoder = self.payload.complete(self.codecs.decoder().format(Format::Json));
        Ok((self.payload.read)(&decoder, json)?.0)
    }
}
