//! What `patch`, `diff` and `apply` share: single documents, read and written just as they are.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use apimachinery::codec::{CodecFactory, Format, Piece, Pieces, Typing, is_list_of_objects};
use apimachinery::patch::{PatchType, Patcher};
use apimachinery::{Error, ErrorKind, FieldPath, GroupVersionKind, Unstructured, Value, cbor, json, yaml};
use clap::{Args, ValueEnum};

use crate::Stop;
use crate::input::files;
use crate::limits::LimitArguments;
use crate::output::{self, OutputArguments};
use crate::report::{DocumentReport, Excerpts, Reporter, Severity};

#[derive(Args)]
pub struct PatchTypeArgument {
    /// The type of the patch
    #[arg(long = "type", value_name = "TYPE", default_value = "strategic")]
    patch_type: PatchTypeName,
}

#[derive(Clone, Copy, ValueEnum)]
enum PatchTypeName {
    Json,
    Merge,
    Strategic,
}

impl PatchTypeArgument {
    pub fn get(&self) -> PatchType {
        match self.patch_type {
            PatchTypeName::Json => PatchType::Json,
            PatchTypeName::Merge => PatchType::Merge,
            PatchTypeName::Strategic => PatchType::Strategic,
        }
    }
}

pub struct Document {
    name: PathBuf,
    bytes: Vec<u8>,
    pub value: Value,
}

impl Document {
    /// Whether this is a list of objects, as `kubectl get` prints unless it is given one name.
    pub fn is_list(&self) -> bool {
        self.kind().is_some_and(|kind| kind.ends_with("List"))
            && Unstructured::try_from(self.value.clone()).is_ok_and(|object| is_list_of_objects(&object))
    }

    pub fn kind(&self) -> Option<&str> {
        self.value["kind"].as_str()
    }
}

/// Reads the documents of one command, reports their errors and prints the result. A method that gives
/// `None` has reported why.
pub struct Session<'a> {
    output: &'a OutputArguments,
    limits: &'a LimitArguments,
    codecs: &'a CodecFactory,
    reporter: &'a mut Reporter,
}

impl<'a> Session<'a> {
    /// `inputs` are the files that will be read.
    pub fn new(
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        output: &'a OutputArguments,
        limits: &'a LimitArguments,
        codecs: &'a CodecFactory,
        reporter: &'a mut Reporter,
    ) -> Result<Self, Stop> {
        if inputs.into_iter().filter(|path| path.as_os_str() == files::STDIN).count() > 1 {
            return Err(Stop::Usage("only one of the files can be standard input"));
        }
        output.check_terminal()?;
        Ok(Self { output, limits, codecs, reporter })
    }

    /// The document in the file at `path`. An empty file holds `if_empty`, or else is an error.
    pub fn read(&mut self, path: &Path, if_empty: Option<Value>) -> Option<Document> {
        if path.is_dir() {
            return self.fail(path, "expected a file, found a folder");
        }
        let file = match files::read(path, self.limits.file_bytes()).next()? {
            Ok(file) => file,
            Err(skipped) => return self.fail(&skipped.name, &skipped.reason),
        };
        let mut document = Document { name: file.name, bytes: file.bytes, value: Value::Null };
        let parsed = self.parse(&document.bytes);
        // Each parser takes a second document for a syntax error of its own, so this says what it is.
        if parsed.as_ref().is_err_and(|error| error.kind() == ErrorKind::Syntax)
            && let Some(second) = self.second_document(&document.bytes)
        {
            let message = "expected one document, found a second; put each in a file of its own";
            self.reporter.file_at(&document.name, second.start(), message);
            return None;
        }
        document.value = self.check(&document, parsed.map_err(with_advice))?;
        if document.value.is_null() && document.bytes.trim_ascii() != b"null" {
            let Some(value) = if_empty else { return self.fail(&document.name, "the file holds no document") };
            document.value = value;
        }
        Some(document)
    }

    /// Like [`read`](Self::read), for a file that must hold one object and not a list.
    pub fn read_object(&mut self, path: &Path) -> Option<Document> {
        let document = self.read(path, None)?;
        if document.is_list() {
            self.report_list(&document, "one object is needed here");
            return None;
        }
        Some(document)
    }

    /// Reports that `document` is a list, with the `reason` that it must not be.
    pub fn report_list(&mut self, document: &Document, reason: &str) {
        let kind = document.kind().unwrap_or_default();
        let hint = "get the object by its name, as in `kubectl get KIND NAME -o yaml`, or take it out of `items`";
        self.report(Severity::Error, document, &format!("the file holds a {kind}, but {reason}; {hint}"));
    }

    /// The second document in `bytes`. Stray text after the first one does not count.
    fn second_document(&self, bytes: &[u8]) -> Option<Piece> {
        let pieces = Pieces::new(Cursor::new(bytes), self.limits.get());
        let second = pieces.map_while(Result::ok).find(|piece| piece.number() > 1)?;
        let decoder = self.codecs.decoder().limits(self.limits.get()).typing(Typing::Unstructured);
        let is_stray = second.decode(&decoder).is_err_and(|error| error.kind() == ErrorKind::Syntax);
        if is_stray { None } else { Some(second) }
    }

    fn parse(&self, bytes: &[u8]) -> apimachinery::Result<Value> {
        let limits = self.limits.get();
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
    pub fn patcher(&mut self, patch_type: PatchType, documents: &[&Document]) -> Option<Patcher> {
        let document = documents.iter().find(|it| !it.value["kind"].is_null()).or(documents.first())?;
        let found = kind_of(&document.value).and_then(|gvk| Patcher::for_kind(self.codecs.scheme(), &gvk));
        let patcher = match patch_type {
            PatchType::Strategic => self.check(document, found.map_err(only_for_built_in_kinds))?,
            _ => found.unwrap_or_default(),
        };
        Some(patcher.limits(self.limits.get()))
    }

    /// Like [`check`](Self::check), for an error that gives the number of its document among `numbered`.
    /// One that gives none is about `otherwise`.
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

    /// Gives the value of `outcome`, or reports its error as one in `document`.
    pub fn check<T>(&mut self, document: &Document, outcome: apimachinery::Result<T>) -> Option<T> {
        match outcome {
            Ok(value) => Some(value),
            Err(error) => {
                self.report_all(Severity::Error, document, &[error]);
                None
            }
        }
    }

    /// Reports `errors` with their lines, which are found by their paths if need be.
    pub fn report_all(&mut self, severity: Severity, document: &Document, errors: &[Error]) {
        let paths = Vec::from_iter(errors.iter().map(|error| error.path().clone()));
        self.at_each(document, &paths, |index, report| report.add(severity, &errors[index]));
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
        let decoder = self.codecs.decoder().limits(self.limits.get()).typing(Typing::Unstructured);
        let mut documents = decoder.documents(&document.bytes);
        let excerpts = Excerpts::default();
        // This moves to the document. Its text can be searched even if it does not decode as an object.
        documents.next();
        let source = excerpts.of(documents.text(), documents.span());
        let mut report =
            DocumentReport { reporter: self.reporter, file: &document.name, number: None, start: None, source };
        for (index, position) in documents.positions(paths).into_iter().enumerate() {
            report.start = position;
            say(index, &mut report);
        }
    }

    /// Whether the command has reported an error, even before this session.
    pub fn has_failed(&self) -> bool {
        self.reporter.has_failed()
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
            Ok(bytes) => output::print(&bytes),
            Err(error) => {
                self.reporter.message(Severity::Error, &format!("cannot write the result: {error}"));
                Ok(())
            }
        }
    }

    fn encode(&self, value: &Value) -> apimachinery::Result<Vec<u8>> {
        let line = |text: String| (text + "\n").into_bytes();
        match self.output.format() {
            Format::Json if self.output.pretty => json::to_string_pretty(value).map(line),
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
