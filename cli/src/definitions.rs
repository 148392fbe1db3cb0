//! The option `--crd`, and the CustomResourceDefinitions that it names.

use std::collections::HashMap;
use std::path::PathBuf;

use apimachinery::codec::{CodecFactory, Decoder, Typing};
use apimachinery::schema::Definition;
use apimachinery::{Error, ErrorKind, GroupKind, Unstructured};
use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::input::files::{self, File};
use crate::input::{limits, objects};
use crate::report::{DocumentReport, Excerpts, Reporter, Severity};

const KIND: &str = "CustomResourceDefinition";

pub fn argument() -> Arg {
    Arg::new("crd")
        .long("crd")
        .value_name("FILE|DIR")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("CustomResourceDefinitions; other documents there are ignored")
}

/// Of two for one kind the later counts, as it would on a server.
#[derive(Default)]
pub struct Definitions(HashMap<GroupKind, Result<Definition, Error>>);

impl Definitions {
    /// Those of `--crd`, in a command that has `--limit` too. What cannot be used is reported.
    pub fn load(arguments: &ArgMatches, codecs: &CodecFactory, reporter: &mut Reporter) -> Self {
        let decoder = codecs.decoder().limits(limits::of(arguments)).typing(Typing::Unstructured);
        let mut definitions = Self::default();
        for path in arguments.get_many::<PathBuf>("crd").into_iter().flatten() {
            let mut is_fruitless = true;
            for file in files::read(path, limits::file_bytes(arguments)) {
                match file {
                    Ok(file) => is_fruitless &= !definitions.read(&file, &decoder, Some(reporter)),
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

    /// Adds those among `files` for the kinds that have none yet. Nothing is reported.
    pub fn complete<'a>(&mut self, files: impl Iterator<Item = &'a File>, decoder: &Decoder) {
        let mut found = Self::default();
        for file in files {
            found.read(file, decoder, None);
        }
        found.0.extend(self.0.drain());
        *self = found;
    }

    /// The definition of `kind`, or an error if it has one that cannot be used.
    pub fn get(&self, kind: &GroupKind) -> Result<Option<&Definition>, Error> {
        let unusable = |error| Error::invalid(format!("the {KIND} of {kind} cannot be used: {error}"));
        self.0.get(kind).map(|definition| definition.as_ref().map_err(unusable)).transpose()
    }

    /// Says whether `file` has any, good or bad.
    fn read(&mut self, file: &File, decoder: &Decoder, mut reporter: Option<&mut Reporter>) -> bool {
        let may_have_one = |text: &str| text.is_empty() || text.contains(KIND);
        let (mut documents, excerpts, mut has_any) = (decoder.documents(&file.bytes), Excerpts::default(), false);
        if !may_have_one(documents.text()) {
            return false;
        }
        for number in 1.. {
            let Some(result) = documents.next() else { break };
            let start = result.as_ref().ok().and_then(|decoded| decoded.position());
            let mut errors = Vec::new();
            match result {
                Ok(decoded) => {
                    for (path, crd) in objects::of(decoded).into_iter().filter(|(_, object)| is_definition(object)) {
                        if is_patch(&crd) {
                            continue;
                        }
                        has_any = true;
                        errors.extend(self.add(&crd).err().map(|error| error.within(&path)));
                    }
                }
                // Kustomize's own files name the kind without being objects.
                Err(error)
                    if error.kind() == ErrorKind::MissingKind && !declares_one(&documents.text()[documents.span()]) => {
                }
                Err(error) if may_have_one(&documents.text()[documents.span()]) => errors.push(error),
                Err(_) => {}
            }
            has_any |= !errors.is_empty();
            let Some(reporter) = reporter.as_deref_mut() else { continue };
            let positions = documents.positions(&Vec::from_iter(errors.iter().map(|error| error.path().clone())));
            let source = excerpts.of(documents.text(), documents.span());
            let mut report = DocumentReport { reporter, file: &file.name, number: Some(number), start, source };
            for (error, position) in errors.iter().zip(positions) {
                report.start = position.or(start);
                report.problem(Severity::Error, error);
            }
        }
        has_any
    }

    fn add(&mut self, crd: &Unstructured) -> Result<(), Error> {
        let text = |path: &[&str]| crd.get::<&str>(path).ok().flatten().unwrap_or_default();
        let definition = Definition::new(crd);
        self.0.insert(GroupKind::new(text(&["spec", "group"]), text(&["spec", "names", "kind"])), definition.clone());
        definition.map(drop)
    }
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
