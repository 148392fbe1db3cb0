//! [`Outline`]: where one document lies in the input, and where its items do.

use super::window::{Mark, Span};
use crate::base::identity::TypeMeta;
use crate::codec::Format;
use crate::protobuf::envelope;
use crate::{Result, Value, cbor, json};

/// What a first pass over a document finds. That pass decodes nothing.
pub(super) struct Outline {
    pub(super) format: Format,
    pub(super) span: Span,
    /// Set if the document has a top-level `items` that can be cut apart.
    pub(super) items: Option<Items>,
}

pub(super) struct Items {
    pub(super) style: Style,
    /// What is taken out of the document to leave an empty list.
    pub(super) cut: Span,
    /// Where the search for the first item starts.
    pub(super) first: Mark,
}

/// How the items of a list are written.
pub(super) enum Style {
    Json,
    /// YAML, with each item after a dash in this column, counted from 0.
    Dashes {
        indent: usize,
    },
    /// The flow style of `kubectl get -o kyaml`.
    Kyaml,
    Cbor,
    /// Records in the `message` of an envelope that says `type_meta`.
    Protobuf {
        message: Span,
        type_meta: TypeMeta,
    },
}

impl Style {
    /// What stands in for the [cut](Items::cut).
    pub(super) fn no_items(&self) -> &'static [u8] {
        match self {
            Self::Dashes { .. } => b"items: []\n",
            Self::Cbor => &[cbor::head::LIST],
            Self::Json | Self::Kyaml | Self::Protobuf { .. } => b"",
        }
    }

    /// What goes before and after one item, to make a list of `type_meta` that has only that item.
    /// In text the item starts on a line of its own. Protobuf still needs its [envelope](Self::seal).
    pub(super) fn wrapping(&self, type_meta: &TypeMeta) -> Result<(Vec<u8>, &'static [u8])> {
        let api_version = json::to_string(&Value::from(&type_meta.api_version))?;
        let kind = json::to_string(&Value::from(&type_meta.kind))?;
        Ok(match self {
            Self::Json | Self::Kyaml => {
                (format!("{{\"apiVersion\": {api_version}, \"kind\": {kind}, \"items\": [\n").into(), b"]}")
            }
            Self::Dashes { .. } => (format!("apiVersion: {api_version}\nkind: {kind}\nitems:\n").into(), b""),
            Self::Cbor => {
                let mut before = cbor::MAGIC.to_vec();
                cbor::head::put(&mut before, cbor::head::MAP, 3);
                for text in ["apiVersion", &type_meta.api_version, "kind", &type_meta.kind, "items"] {
                    cbor::head::put(&mut before, cbor::head::BYTES, text.len() as u64);
                    before.extend_from_slice(text.as_bytes());
                }
                cbor::head::put(&mut before, cbor::head::LIST, 1);
                (before, b"")
            }
            Self::Protobuf { .. } => (Vec::new(), b""),
        })
    }

    /// The document for `content`, which in protobuf is only a message.
    pub(super) fn seal(&self, content: Vec<u8>) -> Result<Vec<u8>> {
        let Self::Protobuf { type_meta, .. } = self else { return Ok(content) };
        let mut document = Vec::with_capacity(content.len() + 64);
        envelope::seal(&mut document, type_meta, |out| {
            out.extend_from_slice(&content);
            Ok(())
        })?;
        Ok(document)
    }
}
