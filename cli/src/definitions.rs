//! The option `--crd`, and the CustomResourceDefinitions that it names.

use std::collections::HashMap;
use std::path::PathBuf;

use apimachinery::codec::{CodecFactory, Decoder, Piece, Typing};
use apimachinery::schema::Definition;
use apimachinery::{Error, ErrorKind, FieldPath, GroupKind, Limits, Unstructured, Value, json};
use clap::Args;

use crate::input::{Source, objects};
use crate::report::{DocumentReport, Reporter, Severity, escape};

const KIND: &str = "CustomResourceDefinition";

#[derive(Args)]
pub struct CrdArguments {
    /// CustomResourceDefinitions; other documents there are ignored
    #[arg(long, value_name = "FILE|DIR")]
    crd: Vec<PathBuf>,
}

/// A kind with two different definitions has none that can be used: which one a cluster ends up with
/// depends on the order in which they are applied.
#[derive(Default)]
pub struct Definitions(HashMap<GroupKind, Entry>);

struct Entry {
    definition: Result<Definition, Error>,
    /// To compare with a second definition.
    spec: Value,
    /// The file and the line.
    place: String,
}

/// Where a definition comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// `--crd`. Nothing else reads those files, so their errors are reported here.
    Option,
    /// The objects to validate, whose errors are reported in their turn.
    Input,
}

impl Definitions {
    /// Reads those of `--crd`. What cannot be used is reported.
    pub fn load(arguments: &CrdArguments, limits: Limits, codecs: &CodecFactory, reporter: &mut Reporter) -> Self {
        let decoder = codecs.decoder().limits(limits).typing(Typing::Unstructured);
        let mut definitions = Self::default();
        for path in &arguments.crd {
            let mut is_fruitless = true;
            for source in Source::all(path) {
                match source {
                    Ok(source) => {
                        // This fails only if the closure does.
                        let _ = source.read(limits, reporter, |piece, report| {
                            if definitions.read(piece, &decoder, Origin::Option, report) {
                                is_fruitless = false;
                            }
                            Ok(())
                        });
                    }
                    Err(skipped) => {
                        reporter.file(skipped.severity, &skipped.name, &skipped.reason);
                        is_fruitless = false;
                    }
                }
            }
            if is_fruitless {
                reporter.file(Severity::Warning, path, &format!("there is no {KIND} here"));
            }
        }
        definitions
    }

    /// Adds those in a `piece` of the input. Only a conflict is reported.
    pub fn add_from_input(&mut self, piece: &Piece, decoder: &Decoder, report: &mut DocumentReport<'_>) {
        self.read(piece, decoder, Origin::Input, report);
    }

    /// The definition of `kind`, or an error if it has one that cannot be used.
    pub fn get(&self, kind: &GroupKind) -> Result<Option<&Definition>, Error> {
        let unusable = |error| Error::invalid(format!("the {KIND} of {kind} cannot be used: {error}"));
        self.0.get(kind).map(|entry| entry.definition.as_ref().map_err(unusable)).transpose()
    }

    /// Adds the CRDs in `piece`, and says whether it has any, good or bad.
    fn read(&mut self, piece: &Piece, decoder: &Decoder, origin: Origin, report: &mut DocumentReport<'_>) -> bool {
        // Searching the text spares decoding a dump twice. Binary input has no text.
        let text = piece.text();
        if !(text.is_empty() || text.contains(KIND) || piece.list_kind().is_some_and(|kind| kind.starts_with(KIND))) {
            return false;
        }
        let decoded = match piece.decode(decoder) {
            Ok(decoded) => decoded,
            // Kustomize's own files name the kind without being objects.
            Err(error) if error.kind() == ErrorKind::MissingKind && !declares_one(text) => return false,
            Err(error) => {
                if origin == Origin::Option {
                    report.add(Severity::Error, &error);
                }
                return true;
            }
        };
        let start = decoded.position();
        let mut crds = objects::of(decoded, piece.first_index());
        crds.retain(|(_, object)| is_definition(object) && !is_patch(object));
        let positions = piece.positions(&Vec::from_iter(crds.iter().map(|(path, _)| path.clone())));
        for ((path, crd), position) in crds.iter().zip(positions) {
            report.start = position.or(start);
            if let Err(error) = self.add(crd, path, decoder, report)
                && origin == Origin::Option
            {
                let error = error.within(path);
                report.start = piece.positions(&[error.path().clone()])[0].or(report.start);
                report.add(Severity::Error, &error);
            }
        }
        !crds.is_empty()
    }

    /// Reports a conflict, and returns an error in `crd` itself.
    fn add(
        &mut self,
        crd: &Unstructured,
        path: &FieldPath,
        decoder: &Decoder,
        report: &mut DocumentReport<'_>,
    ) -> Result<(), Error> {
        let spec = stored_spec(crd, decoder);
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let kind = GroupKind::new(&text(&spec["group"]), &text(&spec["names"]["kind"]));
        let line = report.start.map(|start| format!(":{}", start.line)).unwrap_or_default();
        let place = format!("{}{line}", escape::path(report.file));
        let definition = Definition::new(crd);
        let outcome = definition.as_ref().map(drop).map_err(Error::clone);
        match self.0.get_mut(&kind) {
            None => {
                self.0.insert(kind, Entry { definition, spec, place });
            }
            Some(first) if first.spec == spec => {}
            Some(first) => {
                let message = format!("this {KIND} of {kind} differs from the one at {}", first.place);
                report.add(Severity::Error, &Error::invalid(message).with_hint("keep one of them").within(path));
                first.definition = Err(Error::invalid(format!("{} and {place} define it differently", first.place)));
            }
        }
        outcome
    }
}

/// The `spec` as a server stores it, so that a CRD equals the copy of it that `kubectl get` prints.
fn stored_spec(crd: &Unstructured, decoder: &Decoder) -> Value {
    // A CRD that does not fit its type is compared as it is written.
    let mut crd = through_its_type(crd, decoder).unwrap_or_else(|_| crd.clone());
    // Where the webhook is, and its certificate, are filled in on each cluster. No verdict depends on them.
    // This and the changes below fail only in a `spec` of the wrong shape, which is compared as it is.
    let _ = crd.remove(["spec", "conversion", "webhook", "clientConfig"]);
    let kind = crd.get::<&str>(["spec", "names", "kind"]).ok().flatten().unwrap_or_default().to_owned();
    let defaults: [(&[&str], Value); 4] = [
        (&["spec", "names", "singular"], kind.to_lowercase().into()),
        (&["spec", "names", "listKind"], format!("{kind}List").into()),
        (&["spec", "conversion", "strategy"], "None".into()),
        (&["spec", "preserveUnknownFields"], false.into()),
    ];
    for (path, default) in defaults {
        if matches!(crd.get::<&Value>(path), Ok(None)) {
            let _ = crd.set(path, default);
        }
    }
    crd.content_mut().remove("spec").unwrap_or_default()
}

/// This drops what a server drops, such as `nullable: false` and `required: []`.
fn through_its_type(crd: &Unstructured, decoder: &Decoder) -> Result<Unstructured, Error> {
    let decoder = decoder.clone().typing(Typing::Mixed).drop_unknown(true);
    Unstructured::from_object(decoder.decode(&json::to_vec(crd)?)?.object())
}

/// A project keeps beside its CRDs the patches that add a webhook or an annotation to them.
fn is_patch(crd: &Unstructured) -> bool {
    crd.content().get("spec").is_none_or(|spec| spec["group"].is_null() && spec["names"].is_null())
}

/// Whether `text` has the kind at its top level, as a CRD that lacks only its `apiVersion` does.
fn declares_one(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("kind:") && line.contains(KIND))
}

pub fn is_definition(object: &Unstructured) -> bool {
    object.kind() == KIND && object.api_version().starts_with("apiextensions.k8s.io/")
}
