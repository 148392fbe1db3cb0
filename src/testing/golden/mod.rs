//! [`Golden`]: files that hold a scheme to the wire forms that it once had.

mod listing;
mod sample;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind::NotFound};
use std::path::{Path, PathBuf};

use self::listing::Listing;
use self::sample::sample;
use super::diff::{self, Empty};
use super::outcome::{CheckError, Failure, Report, Step, StepError, attempt, name};
use super::overrides::Overrides;
use super::slot::Slot;
use super::subject::Subject;
use crate::codec::{CodecFactory, Format};
use crate::scheme::{Scheme, TypeInfo};
use crate::{Error, GroupVersionKind, Object, Result, json};

const UPDATE_VARIABLE: &str = "APIMACHINERY_UPDATE_GOLDEN";
const LISTING_EXTENSION: &str = "fields";

/// A test that what a scheme once wrote still means the same, so that a renamed field or a changed
/// tag cannot slip by. The [manual](crate::manual::testing#golden-files) has the guide.
///
/// ```no_run
/// # let scheme = apimachinery::scheme::Scheme::default();
/// apimachinery::testing::Golden::new(&scheme, "tests/golden").run()?;
/// # Ok::<(), apimachinery::testing::Failure>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing is checked until `run`"]
pub struct Golden {
    codecs: CodecFactory,
    directory: PathBuf,
    update: bool,
    samples: Vec<Box<dyn Object>>,
}

/// A file, and what it would hold if it were written today.
type Fresh = (PathBuf, Vec<u8>);

impl Golden {
    /// A test of the kinds in `scheme` against the files in `directory`, which serves this scheme alone.
    pub fn new(scheme: &Scheme, directory: impl Into<PathBuf>) -> Self {
        let update = std::env::var_os(UPDATE_VARIABLE).is_some_and(|value| !value.is_empty() && value != "0");
        Self { codecs: CodecFactory::new(scheme.clone()), directory: directory.into(), update, samples: Vec::new() }
    }

    /// Writes the files that are missing or lack new fields, provided that all the others pass. By
    /// default, `APIMACHINERY_UPDATE_GOLDEN=1` in the environment asks for this.
    pub fn update(self, update: bool) -> Self {
        Self { update, ..self }
    }

    /// Writes `object` for its type, instead of a generated one. Serde-only fields need this, since
    /// they cannot be filled in.
    pub fn sample(mut self, object: impl Object) -> Self {
        self.samples.push(Box::new(object));
        self
    }

    /// Checks every kind but internal hubs and this crate's own, and stops at the first that fails.
    pub fn run(&self) -> Result<Report, Failure> {
        let subjects = self.subjects()?;
        let mut report = Report { kinds: subjects.len(), ..Report::default() };
        let mut files = Vec::new();
        for subject in &subjects {
            let fresh = self.check(subject, &mut report);
            files.extend(fresh.map_err(|error| Failure::without_object(error, Some(&subject.gvk)))?);
        }
        self.refuse_strays(&files).map_err(|error| Failure::without_object(error, None))?;
        // Nothing is written until every file has passed, so that an update cannot hide a break.
        for (file, fresh) in &files {
            let refreshed = in_file(file, || self.refresh(file, fresh, &mut report));
            refreshed.map_err(|error| Failure::without_object(error, None))?;
        }
        Ok(report)
    }

    /// Each identity of a type has files of its own, since each is a name on the wire.
    fn subjects(&self) -> Result<Vec<Subject>, Failure> {
        let scheme = self.codecs.scheme();
        let subject = |gvk: GroupVersionKind| {
            let info = scheme.registry().find(&gvk).filter(|info| !gvk.is_internal() && !is_meta_kind(info))?;
            Some(Subject::new(&self.codecs, info, gvk))
        };
        let subjects: Vec<Subject> = scheme.gvks().into_iter().filter_map(subject).collect();
        match self.samples.iter().find(|sample| subjects.iter().all(|it| it.of.id != sample.concrete_type())) {
            Some(unused) => {
                Err(Failure::setup(format!("{} has a sample but no golden files", (**unused).erased_type_name())))
            }
            None if subjects.is_empty() => Err(Failure::setup("the scheme has no kinds to check".into())),
            None => Ok(subjects),
        }
    }

    fn file(&self, gvk: &GroupVersionKind, extension: &str) -> PathBuf {
        let group = if gvk.group().is_empty() { "core" } else { gvk.group() };
        self.directory.join(format!("{group}.{}.{}.{extension}", gvk.version(), gvk.kind()))
    }

    /// Checks the files of one kind that exist.
    fn check(&self, subject: &Subject, report: &mut Report) -> Result<Vec<Fresh>, StepError> {
        let file = self.file(&subject.gvk, LISTING_EXTENSION);
        let mut listing = Listing::of(subject.of.shape);
        in_file(&file, || match read(&file)? {
            Some(old) => Ok(listing.check_against(&Listing::parse(json::utf8(&old)?)?)?),
            None => Ok(()),
        })?;
        let mut files = vec![(file, listing.to_string().into_bytes())];

        let object = match self.samples.iter().rfind(|sample| sample.concrete_type() == subject.of.id) {
            Some(sample) => sample.clone(),
            None => {
                for path in &listing.serde_only {
                    let place = if path.is_empty() { String::new() } else { format!("{path} of ") };
                    let kind = name(&subject.gvk);
                    report
                        .notes
                        .push(format!("{place}{kind} is serde-only, and has its default for want of a `sample`"));
                }
                attempt(Step::Generate, || {
                    let mut object = (subject.new)();
                    let shape = subject.of.shape;
                    Overrides::default().build(&sample(shape), shape, Slot::Object(&mut *object))?;
                    Ok(object)
                })?
            }
        };

        // The files may lack today's new fields, so they are compared with each other.
        let mut reference: Option<Box<dyn Object>> = None;
        for &format in Format::ALL {
            let file = self.file(&subject.gvk, &extension(format));
            in_file(&file, || {
                if let Some(old) = read(&file)? {
                    let decoded = subject.decode(format, &old)?;
                    if format == Format::Json {
                        let written = subject.encode(format, &*decoded)?;
                        diff::untyped(&json::from_slice(&old)?, &json::from_slice(&written)?, true)?;
                    }
                    let first = reference.get_or_insert_with(|| decoded.clone());
                    diff::objects(&**first, &*decoded, Empty::Absent)?;
                    report.objects += 1;
                }
                if subject.formats.contains(&format) {
                    files.push((file.clone(), subject.encode(format, &*object)?));
                }
                Ok(())
            })?;
        }
        Ok(files)
    }

    /// A file that no kind claims is that of one that was renamed or removed.
    fn refuse_strays(&self, files: &[Fresh]) -> Result<(), StepError> {
        let list = || fs::read_dir(&self.directory)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>();
        let mut found: BTreeSet<PathBuf> = in_file(&self.directory, || Ok(if_found(list())?.unwrap_or_default()))?;
        for (file, _) in files {
            found.remove(file);
        }
        let extensions: Vec<String> =
            Format::ALL.iter().map(|it| extension(*it)).chain([LISTING_EXTENSION.into()]).collect();
        match found.into_iter().find(|file| extensions.iter().any(|known| file.extension() == Some(known.as_ref()))) {
            Some(stray) => {
                let error = Error::invalid("no kind in the scheme is written to this file");
                Err(StepError::new(
                    Step::Golden(stray),
                    error.with_hint("delete it if the kind was removed on purpose"),
                ))
            }
            None => Ok(()),
        }
    }

    fn refresh(&self, file: &Path, fresh: &[u8], report: &mut Report) -> Result<(), CheckError> {
        let hint = format!("run the test with {UPDATE_VARIABLE}=1 to write it");
        match read(file)? {
            Some(old) if old == fresh => {}
            _ if self.update => {
                fs::create_dir_all(&self.directory).map_err(io_error)?;
                fs::write(file, fresh).map_err(io_error)?;
                report.notes.push(format!("{} was written", file.display()));
            }
            Some(_) => report.notes.push(format!("{} passes but is out of date; {hint}", file.display())),
            None => return Err(Error::invalid("the file is missing").with_hint(hint).into()),
        }
        Ok(())
    }
}

/// Whether this is `Status` or another kind of [`meta`](crate::meta), which this crate's own tests cover.
/// A `List` is not one, since its items are the user's.
fn is_meta_kind(info: &TypeInfo) -> bool {
    info.name.starts_with("apimachinery::object::") && !info.name.contains('<')
}

fn extension(format: Format) -> String {
    if format == Format::Protobuf { "pb".into() } else { format.to_string().to_lowercase() }
}

fn in_file<T>(file: &Path, run: impl FnOnce() -> Result<T, CheckError>) -> Result<T, StepError> {
    attempt(Step::Golden(file.into()), run)
}

fn read(file: &Path) -> Result<Option<Vec<u8>>> {
    if_found(fs::read(file))
}

fn if_found<T>(outcome: io::Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == NotFound => Ok(None),
        other => other.map(Some).map_err(io_error),
    }
}

fn io_error(error: io::Error) -> Error {
    Error::invalid(error.to_string()).with_source(error)
}
