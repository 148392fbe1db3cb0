//! What `patch`, `diff` and `apply` share: single documents, read and written just as they are.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use apimachinery::codec::{CodecFactory, Format, Typing};
use apimachinery::patch::{PatchType, Patcher};
use apimachinery::{Error, ErrorKind, FieldPath, GroupVersionKind, Unstructured, Value, cbor, json, yaml};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, value_parser};

use crate::input::{files, limits};
use crate::report::{DocumentReport, Excerpts, Reporter, Severity};
use crate::{Stop, output};

pub fn arguments() -> impl Iterator<Item = Arg> {
    let types = PossibleValuesParser::new(["json", "merge", "strategic"]).map(|name| match name.as_str() {
        "json" => PatchType::Json,
        "merge" => PatchType::Merge,
        _ => PatchType::Strategic,
    });
    let patch_type = Arg::new("type").long("type").value_name("TYPE").value_parser(types).default_value("strategic");
    [patch_type.help("The type of the patch")].into_iter().chain(output::arguments()).chain([limits::argument()])
}

/// An argument that names one file.
pub fn file(id: &'static str, name: &'static str) -> Arg {
    Arg::new(id).value_name(name).value_parser(value_parser!(PathBuf))
}

pub struct Document {
    name: PathBuf,
    bytes: Vec<u8>,
    pub value: Value,
}

/// Each method that gives `None` has reported why.
pub struct Session<'a> {
    pub patch_type: PatchType,
    pub format: Format,
    arguments: &'a ArgMatches,
    codecs: &'a CodecFactory,
    reporter: &'a mut Reporter,
}

impl<'a> Session<'a> {
    /// `inputs` are the arguments that name files.
    pub fn new(
        arguments: &'a ArgMatches,
        inputs: &[&str],
        codecs: &'a CodecFactory,
        reporter: &'a mut Reporter,
    ) -> Result<Self, Stop> {
        let paths = inputs.iter().filter_map(|id| arguments.get_one::<PathBuf>(id));
        if paths.filter(|path| path.as_os_str() == files::STDIN).count() > 1 {
            return Err(Stop::Usage("only one of the files can be standard input"));
        }
        let format = *arguments.get_one("output").expect("it has a default");
        if matches!(format, Format::Protobuf | Format::Cbor) && io::stdout().is_terminal() {
            return Err(Stop::Usage("binary output is not written to a terminal; redirect it to a file or a pipe"));
        }
        let patch_type = arguments.try_get_one("type").ok().flatten().copied().unwrap_or(PatchType::Apply);
        Ok(Self { patch_type, format, arguments, codecs, reporter })
    }

    /// The document in the file that the argument `id` names. An empty file holds `if_empty`.
    pub fn read(&mut self, id: &str, if_empty: Option<Value>) -> Option<Document> {
        let path: &PathBuf = self.arguments.get_one(id)?;
        if path.is_dir() {
            return self.fail(path, "expected a file, found a folder");
        }
        let file = match files::read(path, limits::file_bytes(self.arguments)).next()? {
            Ok(file) => file,
            Err(skipped) => return self.fail(&skipped.name, &skipped.reason),
        };
        let mut document = Document { name: file.name, bytes: file.bytes, value: Value::Null };
        document.value = match self.check(&document, self.parse(&document.bytes).map_err(with_advice))? {
            Value::Null if document.bytes.trim_ascii() != b"null" => {
                if_empty.or_else(|| self.fail(&document.name, "the file holds no document"))?
            }
            value => value,
        };
        Some(document)
    }

    fn parse(&self, bytes: &[u8]) -> apimachinery::Result<Value> {
        let limits = limits::of(self.arguments);
        if Format::detect(bytes) != Format::Protobuf {
            return Patcher::new().limits(limits).read(bytes);
        }
        let decoded = self.codecs.decoder().limits(limits).decode_as::<Unstructured>(bytes)?;
        // An unknown protobuf field has no name, so no document can hold it.
        if let Some(finding) = decoded.findings().iter().find(|finding| finding.kind() == ErrorKind::UnknownField) {
            return Err(finding.clone().with_hint("it would be lost; to accept that, run `apim convert` first"));
        }
        Ok(decoded.into_object().into())
    }

    /// A patcher for `documents`, of which the first that states a kind gives their type.
    pub fn patcher(&mut self, documents: &[&Document]) -> Option<Patcher> {
        let document = documents.iter().find(|it| !it.value["kind"].is_null()).or(documents.first())?;
        let found = kind_of(&document.value).and_then(|gvk| Patcher::for_kind(self.codecs.scheme(), &gvk));
        let patcher = match self.patch_type {
            PatchType::Strategic => self.check(document, found.map_err(only_for_built_in_kinds))?,
            _ => found.unwrap_or_default(),
        };
        Some(patcher.limits(limits::of(self.arguments)))
    }

    /// The result, or else its error reported as one of the `numbered` document that it names, or of `otherwise`.
    pub fn check_among<T>(
        &mut self,
        numbered: &[&Document],
        otherwise: &Document,
        outcome: apimachinery::Result<T>,
    ) -> Option<T> {
        let number = outcome.as_ref().err().and_then(Error::document);
        let document = number.and_then(|number| numbered.get(number - 1).copied());
        self.check(document.unwrap_or(otherwise), outcome)
    }

    /// The result, or else its error reported as one of `document`.
    pub fn check<T>(&mut self, document: &Document, outcome: apimachinery::Result<T>) -> Option<T> {
        outcome.inspect_err(|error| self.problems(Severity::Error, document, std::slice::from_ref(error))).ok()
    }

    /// Reports `problems` with their lines, which are found by their paths if need be.
    pub fn problems(&mut self, severity: Severity, document: &Document, problems: &[Error]) {
        let paths = Vec::from_iter(problems.iter().map(|problem| problem.path().clone()));
        self.at_each(document, &paths, |index, report| report.problem(severity, &problems[index]));
    }

    /// Reports an error with the line of the field at `path`.
    pub fn report_at(&mut self, document: &Document, path: &FieldPath, message: &str) {
        self.at_each(document, std::slice::from_ref(path), |_, report| {
            report.at(Severity::Error, report.start, message)
        });
    }

    fn at_each(&mut self, document: &Document, paths: &[FieldPath], say: impl Fn(usize, &mut DocumentReport<'_>)) {
        if paths.is_empty() {
            return;
        }
        let decoder = self.codecs.decoder().limits(limits::of(self.arguments)).typing(Typing::Unstructured);
        let (mut documents, excerpts) = (decoder.documents(&document.bytes), Excerpts::default());
        // It need not be an object with a kind, for its text to be searched.
        _ = documents.next();
        let (file, source) = (&document.name, excerpts.of(documents.text(), documents.span()));
        let mut report = DocumentReport { reporter: self.reporter, file, number: None, start: None, source };
        for (index, position) in documents.positions(paths).into_iter().enumerate() {
            report.start = position;
            say(index, &mut report);
        }
    }

    pub fn report(&mut self, severity: Severity, document: &Document, message: &str) {
        self.reporter.file(severity, &document.name, message);
    }

    /// Reports an error whose line breaks are meant.
    pub fn report_lines(&mut self, document: &Document, message: &str) {
        self.reporter.file_lines(&document.name, message);
    }

    pub fn print(&mut self, value: &Value) -> Result<(), Stop> {
        match self.encode(value) {
            Ok(bytes) => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(&bytes).and_then(|()| stdout.flush()).map_err(Stop::Write)
            }
            Err(error) => {
                self.reporter.message(Severity::Error, &format!("cannot write the result: {error}"));
                Ok(())
            }
        }
    }

    fn encode(&self, value: &Value) -> apimachinery::Result<Vec<u8>> {
        let line = |text: String| (text + "\n").into_bytes();
        match self.format {
            Format::Json if self.arguments.get_flag("pretty") => json::to_string_pretty(value).map(line),
            Format::Json => json::to_string(value).map(line),
            Format::Cbor => cbor::to_vec(value),
            Format::Protobuf => {
                let typed = self.codecs.decoder().decode(&json::to_vec(value)?)?;
                self.codecs.encoder(Format::Protobuf).to_vec(typed.object())
            }
            _ => yaml::to_string(value).map(String::into_bytes),
        }
    }

    fn fail<T>(&mut self, name: &Path, message: &str) -> Option<T> {
        self.reporter.file(Severity::Error, name, message);
        None
    }
}

/// A duplicate key, which other commands warn of, is refused here.
fn with_advice(error: Error) -> Error {
    match (error.kind(), error.hint()) {
        (ErrorKind::DuplicateField, None) => error.with_hint("remove one of the two"),
        _ => error,
    }
}

fn kind_of(document: &Value) -> apimachinery::Result<GroupVersionKind> {
    match (document["apiVersion"].as_str(), document["kind"].as_str()) {
        (Some(api_version), Some(kind)) => GroupVersionKind::from_type_meta(api_version, kind),
        _ => Err(Error::new(ErrorKind::MissingKind, "the document lacks an apiVersion or a kind")),
    }
}

fn only_for_built_in_kinds(error: Error) -> Error {
    match error.hint() {
        Some(_) => error,
        None => error.with_hint("strategic patches are for built-in kinds, so use --type merge or --type json"),
    }
}
