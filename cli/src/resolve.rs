//! `apim resolve`: the resource that a name stands for, by saved discovery documents.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use apimachinery::rest::{Discovery, Mapping, RestMapper};
use apimachinery::{Error, Reflect, json};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::Stop;
use crate::report::{Reporter, Severity, escape};

pub const NAME: &str = "resolve";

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

pub fn command() -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    Command::new(NAME)
        .about("Finds the resource that `kubectl get NAME` would list, and its path")
        .after_help(AFTER_HELP)
        .args([
            Arg::new("name")
                .value_name("NAME")
                .required(true)
                .help("A plural, singular, short name or kind, optionally with .GROUP or .VERSION.GROUP"),
            Arg::new("discovery")
                .long("discovery")
                .value_name("DIR")
                .value_parser(value_parser!(PathBuf))
                .required(true)
                .help("The folder of discovery documents, aggregated or legacy"),
            Arg::new("output")
                .short('o')
                .long("output")
                .value_name("FORMAT")
                .value_parser(["text", "json"])
                .ignore_case(true)
                .default_value("text")
                .help("The format to write"),
            Arg::new("namespace")
                .short('n')
                .long("namespace")
                .value_name("NAMESPACE")
                .help("Give the path within this namespace, if the resource has namespaces"),
            flag("list").help("Take NAME as a comma-separated list of names and categories"),
            flag("strict").conflicts_with("list").help("Refuse a name that several resources answer to"),
        ])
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

pub fn run(arguments: &ArgMatches, reporter: &mut Reporter) -> Result<(), Stop> {
    let folder: &PathBuf = arguments.get_one("discovery").expect("it is required");
    let mapper = match Discovery::fetch(|path| read(folder, path)) {
        Ok(discovery) => RestMapper::new(discovery),
        Err(error) => {
            reporter.file(Severity::Error, folder, &error.to_string());
            return Ok(());
        }
    };
    for (_, failure) in mapper.discovery().failures() {
        reporter.file(Severity::Warning, folder, &failure.to_string());
    }
    match answer(arguments, &mapper, reporter) {
        Ok(text) => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()).map_err(Stop::Write),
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

fn answer(arguments: &ArgMatches, mapper: &RestMapper, reporter: &mut Reporter) -> Result<String, Error> {
    let name: &String = arguments.get_one("name").expect("it is required");
    let is_list = arguments.get_flag("list");
    let mappings = if is_list {
        mapper.resolve_list(name)?
    } else if arguments.get_flag("strict") {
        vec![mapper.resolve_unique(name)?]
    } else {
        vec![mapper.resolve(name)?]
    };
    for warning in name.split(',').flat_map(|name| mapper.warnings(name)) {
        reporter.message(Severity::Warning, &warning);
    }
    let namespace = arguments.get_one::<String>("namespace");
    let answers = mappings.iter().map(|mapping| Answer::new(mapping, namespace)).collect::<Result<Vec<_>, _>>()?;
    if arguments.get_one::<String>("output").is_some_and(|format| format.eq_ignore_ascii_case("json")) {
        return answers.iter().map(|answer| Ok(json::to_string(answer)? + "\n")).collect();
    }
    let mut text = answers.iter().map(Answer::to_text).collect::<Vec<_>>().join("\n");
    if !is_list {
        text.extend(
            mapper.candidates(name).iter().skip(1).map(|it| row("also", &it.gvr().group_resource().to_string())),
        );
    }
    Ok(text)
}

impl Answer {
    fn new(mapping: &Mapping, namespace: Option<&String>) -> Result<Self, Error> {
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
