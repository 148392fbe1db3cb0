//! [`Input`]: the objects in the files that the arguments name, and the options for reading them.

pub mod files;
pub mod limits;
pub mod objects;

use std::path::PathBuf;

use apimachinery::codec::{CodecFactory, Decoded, Decoder, Typing};
use apimachinery::scheme::Scheme;
use apimachinery::{Error, FieldPath, GroupVersionKind};
use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::Stop;
use crate::report::{DocumentReport, Excerpts, Reporter, Severity};

pub fn arguments() -> [Arg; 5] {
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    [
        Arg::new("paths")
            .value_name("FILE|DIR|-")
            .value_parser(value_parser!(PathBuf))
            .action(ArgAction::Append)
            .default_value(files::STDIN)
            .help("Files, folders to search for manifests, or - for standard input"),
        flag("unstructured").help("Read built-in kinds like custom resources: as they are, with no field checked"),
        flag("drop-unknown").help("Leave out the fields that a built-in kind does not have"),
        flag("strict").help("Treat warnings about a document as errors, and leave that document out"),
        limits::argument(),
    ]
}

pub struct Input {
    paths: Vec<PathBuf>,
    most_bytes: usize,
    scheme: Scheme,
    decoder: Decoder,
    typing: Typing,
    /// How much a finding weighs.
    findings: Severity,
}

impl Input {
    pub fn new(arguments: &ArgMatches, codecs: &CodecFactory) -> Self {
        let typing = if arguments.get_flag("unstructured") { Typing::Unstructured } else { Typing::Mixed };
        Self {
            paths: arguments.get_many("paths").into_iter().flatten().cloned().collect(),
            most_bytes: limits::file_bytes(arguments),
            scheme: codecs.scheme().clone(),
            decoder: codecs
                .decoder()
                .limits(limits::of(arguments))
                .typing(typing)
                .drop_unknown(arguments.get_flag("drop-unknown")),
            typing,
            findings: if arguments.get_flag("strict") { Severity::Error } else { Severity::Warning },
        }
    }

    pub fn is_unstructured(&self) -> bool {
        self.typing == Typing::Unstructured
    }

    /// Hands each good document to `visit`, in order, and reports the rest.
    pub fn for_each(
        &self,
        reporter: &mut Reporter,
        mut visit: impl FnMut(Decoded, &mut DocumentReport<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for file in self.paths.iter().flat_map(|path| files::read(path, self.most_bytes)) {
            match file {
                Ok(file) => self.decode(&file, reporter, &mut visit)?,
                Err(skipped) => reporter.file(skipped.severity, &skipped.name, &skipped.reason),
            }
        }
        Ok(())
    }

    fn decode(
        &self,
        file: &files::File,
        reporter: &mut Reporter,
        visit: &mut impl FnMut(Decoded, &mut DocumentReport<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut documents = self.decoder.documents(&file.bytes);
        let excerpts = Excerpts::default();
        for number in 1.. {
            let Some(result) = documents.next() else { break };
            let mut report = DocumentReport {
                reporter,
                file: &file.name,
                number: Some(number),
                start: result.as_ref().ok().and_then(Decoded::position),
                source: excerpts.of(documents.text(), documents.span()),
            };
            match result {
                Ok(decoded) if self.accepts(&decoded, &mut report) => visit(decoded, &mut report)?,
                Ok(_) => {}
                Err(error) => report.problem(Severity::Error, &error),
            }
        }
        Ok(())
    }

    /// Reports the findings, and says whether the document goes on despite them.
    fn accepts(&self, decoded: &Decoded, report: &mut DocumentReport<'_>) -> bool {
        let near_miss = self.near_miss(decoded.gvk());
        near_miss.iter().chain(decoded.findings()).for_each(|finding| report.problem(self.findings, finding));
        self.findings == Severity::Warning || (near_miss.is_none() && decoded.findings().is_empty())
    }

    /// The finding for a kind that is more likely a mistake than a custom resource.
    fn near_miss(&self, gvk: &GroupVersionKind) -> Option<Error> {
        if self.is_unstructured() || self.scheme.recognizes(gvk) {
            return None;
        }
        if gvk.kind().contains(|next: char| !next.is_ascii_alphanumeric() && next != '-') {
            let error = Error::invalid("a kind has only ASCII letters, digits and hyphens");
            let hint = "check its spelling, and the indentation of the next line";
            return Some(error.with_hint(hint).within(&FieldPath::new().field("kind")));
        }
        // The group of a custom resource must have a dot.
        if gvk.group().contains('.') && self.scheme.versions(gvk.group()).is_empty() {
            return None;
        }
        self.scheme.new_object(gvk).err().filter(|error| error.hint().is_some())
    }
}
