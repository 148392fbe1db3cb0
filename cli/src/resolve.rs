//! `apim resolve`: the resource that a name stands for, by saved discovery documents.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use apimachinery::rest::{Discovery, Mapping, RestMapper};
use apimachinery::{Error, Reflect, json};
use clap::{Args, ValueEnum};

use crate::report::{Reporter, Severity, escape};
use crate::{Stop, output};

const AFTER_HELP: &str = "\
DIR holds a server's answers: api.json and apis.json, and for the legacy form api/v1.json and
apis/GROUP/VERSION.json as well. `kubectl get --raw /apis` prints one.

Examples:
  apim resolve deploy --discovery saved/                 A short name
  apim resolve CronJob.v1.batch --discovery saved/ -o json
  apim resolve po --discovery saved/ -n shop             The path within a namespace
  apim resolve all,ing --discovery saved/ --list         A category and a name
  apim resolve events --discovery saved/ --strict        Fail if the name is ambiguous

An unknown name exits with 1.";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// A plural, singular, short name or kind, optionally with .GROUP or .VERSION.GROUP
    name: String,
    /// The folder of discovery documents, aggregated or legacy
    #[arg(long, value_name = "DIR")]
    discovery: PathBuf,
    /// The format to write
    #[arg(short, long, value_name = "FORMAT", ignore_case = true, default_value = "text")]
    output: AnswerFormat,
    /// Give the path within this namespace, if the resource has namespaces
    #[arg(short, long)]
    namespace: Option<String>,
    /// Take NAME as a comma-separated list of names and categories
    #[arg(long)]
    list: bool,
    /// Refuse a name that several resources answer to
    #[arg(long, conflicts_with = "list")]
    strict: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum AnswerFormat {
    Text,
    Json,
}

#[derive(Reflect)]
struct Answer {
    group: String,
    version: String,
    resource: String,
    kind: String,
    namespaced: bool,
    path: String,
}

pub fn run(arguments: &Arguments, reporter: &mut Reporter) -> Result<(), Stop> {
    let folder = &arguments.discovery;
    let mapper = match Discovery::fetch(|path| read(folder, path)) {
        Ok(discovery) => RestMapper::new(discovery),
        Err(error) => {
            reporter.file(Severity::Error, folder, &error.to_string());
            return Ok(());
        }
    };
    for (_, error) in mapper.discovery().failures() {
        reporter.file(Severity::Warning, folder, &error.to_string());
    }
    match answer(arguments, &mapper, reporter) {
        Ok(text) => output::print(text.as_bytes()),
        Err(error) => {
            // Its causes are failed versions, which have been reported.
            let hint = error.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
            reporter.message(Severity::Error, &format!("{}{hint}", error.message()));
            Ok(())
        }
    }
}

/// The saved answer to `path`. A missing file is no 404: most likely the folder is the wrong one.
fn read(folder: &Path, path: &str) -> Result<Option<Vec<u8>>, String> {
    let file = format!("{}.json", path.trim_start_matches('/'));
    match fs::read(folder.join(&file)) {
        Ok(body) => Ok(Some(body)),
        // An extension server has no core group.
        Err(error) if error.kind() == io::ErrorKind::NotFound && path == "/api" => Ok(None),
        Err(error) => Err(format!("{file}: {error}")),
    }
}

fn answer(arguments: &Arguments, mapper: &RestMapper, reporter: &mut Reporter) -> Result<String, Error> {
    let name = &arguments.name;
    let mappings = if arguments.list {
        mapper.resolve_list(name)?
    } else if arguments.strict {
        vec![mapper.resolve_unique(name)?]
    } else {
        vec![mapper.resolve(name)?]
    };
    for warning in name.split(',').flat_map(|name| mapper.warnings(name)) {
        reporter.message(Severity::Warning, &warning);
    }
    let namespace = arguments.namespace.as_deref();
    let answers = mappings.iter().map(|mapping| Answer::new(mapping, namespace)).collect::<Result<Vec<_>, _>>()?;
    if arguments.output == AnswerFormat::Json {
        return answers.iter().map(|answer| Ok(json::to_string(answer)? + "\n")).collect();
    }
    let mut text = answers.iter().map(Answer::to_text).collect::<Vec<_>>().join("\n");
    if !arguments.list {
        for other in mapper.candidates(name).iter().skip(1) {
            text += &row("also", &other.gvr().group_resource().to_string());
        }
    }
    Ok(text)
}

impl Answer {
    fn new(mapping: &Mapping, namespace: Option<&str>) -> Result<Self, Error> {
        let path = match namespace {
            Some(namespace) if mapping.is_namespaced() => mapping.path().namespace(namespace),
            _ => mapping.path(),
        };
        Ok(Self {
            group: mapping.gvr().group().into(),
            version: mapping.gvr().version().into(),
            resource: mapping.gvr().resource().into(),
            kind: mapping.gvk().kind().into(),
            namespaced: mapping.is_namespaced(),
            path: path.build()?,
        })
    }

    fn to_text(&self) -> String {
        [
            row("group", &self.group),
            row("version", &self.version),
            row("resource", &self.resource),
            row("kind", &self.kind),
            row("namespaced", &self.namespaced.to_string()),
            row("path", &self.path),
        ]
        .concat()
    }
}

fn row(label: &str, value: &str) -> String {
    let value = if value.is_empty() { r#""""#.into() } else { escape::text(value) };
    format!("{:<12}{value}\n", format!("{label}:"))
}
