//! [`Kubeconfig`]: reads and merges kubeconfig files, and picks a context.

mod document;
mod entry;
mod exec;
mod ignored;
mod resolve;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Config, files, invalid};
use crate::{Error, Result};
use document::Document;
use entry::{Entry, Source, non_empty};

/// How many names an error offers in place of one that does not exist.
const NAMES_IN_ERROR: usize = 10;

/// The clusters, users and contexts of one or more kubeconfig files. `Debug` shows no credentials.
///
/// ```
/// use apimachinery_client::config::Kubeconfig;
///
/// let kubeconfig = Kubeconfig::from_text(
///     "
/// clusters: [{name: shop, cluster: {server: 'https://shop.example.com'}}]
/// contexts: [{name: checkout, context: {cluster: shop, namespace: checkout}}]
/// ",
/// )?;
/// let config = kubeconfig.resolve(Some("checkout"))?;
/// assert_eq!(config.server, "https://shop.example.com");
/// assert_eq!(config.namespace, "checkout");
/// # Ok::<(), apimachinery_client::Error>(())
/// ```
#[derive(Clone)]
pub struct Kubeconfig {
    files: Vec<PathBuf>,
    /// The name, and the file that chose it.
    current_context: Option<(String, Source)>,
    clusters: BTreeMap<String, Entry<document::Cluster>>,
    users: BTreeMap<String, Entry<document::User>>,
    contexts: BTreeMap<String, Entry<document::Context>>,
    /// Whether a file has top-level keys that no kubeconfig has, as a file of another kind would.
    has_unknown_keys: bool,
}

/// A context of a [`Kubeconfig`]: a cluster, a user and a namespace under one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Context<'a> {
    /// The name to give to [`Kubeconfig::resolve`].
    pub name: &'a str,
    /// The name of its cluster.
    pub cluster: Option<&'a str>,
    /// The name of its user.
    pub user: Option<&'a str>,
    /// Its namespace.
    pub namespace: Option<&'a str>,
}

impl Kubeconfig {
    /// Reads one file, like kubectl's `--kubeconfig`.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_files([path])
    }

    /// Merges files, all of which must exist. The first file that defines a name, or the current context, wins.
    pub fn from_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut kubeconfig = Self::empty();
        for path in paths {
            kubeconfig.add_file(path.as_ref(), Missing::IsError)?;
        }
        Ok(kubeconfig)
    }

    /// Reads YAML or JSON, as text or as bytes. Relative paths in it count from the working directory.
    ///
    /// A kubeconfig can name programs to run and files to send to its server, so trust it as you would a script.
    pub fn from_text(text: impl AsRef<[u8]>) -> Result<Self> {
        let mut kubeconfig = Self::empty();
        kubeconfig.add(text.as_ref(), &Source::Text)?;
        Ok(kubeconfig)
    }

    /// The absolute paths of the files that were read, in order.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The name in `current-context`.
    pub fn current_context(&self) -> Option<&str> {
        self.current_context.as_ref().map(|(name, _)| name.as_str())
    }

    /// The contexts, sorted by name.
    pub fn contexts(&self) -> impl Iterator<Item = Context<'_>> {
        self.contexts.values().map(|entry| Context {
            name: &entry.name,
            cluster: non_empty(&entry.settings.cluster),
            user: non_empty(&entry.settings.user),
            namespace: non_empty(&entry.settings.namespace),
        })
    }

    /// The settings of the named context, or of the current one. Only its own cluster and user are checked.
    pub fn resolve(&self, context: Option<&str>) -> Result<Config> {
        let Some(context) = self.contexts.get(self.chosen(context)) else {
            return Err(self.missing_context(context));
        };
        let settings = &context.settings;
        let Some(cluster) = self.clusters.get(&settings.cluster) else {
            let choices = choices("cluster", &self.clusters);
            return Err(match non_empty(&settings.cluster) {
                Some(name) => context.error(format_args!("its cluster {name:?} does not exist; {choices}")),
                None => context.error(format_args!("`cluster` is missing; {choices}")),
            });
        };
        let user = self.users.get(&settings.user);
        let ignored_keys = [
            ignored::describe(context, |context| &mut context.unknown),
            ignored::describe(cluster, |cluster| &mut cluster.unknown),
            user.and_then(|user| ignored::describe(user, |user| &mut user.unknown)),
        ];
        let ignored_keys: Vec<String> = ignored_keys.into_iter().flatten().collect();
        for sentence in &ignored_keys {
            tracing::warn!("{context}: {sentence}");
        }
        let mut config = match resolve::config(cluster, user) {
            Ok(config) => config,
            Err(error) if ignored_keys.is_empty() => return Err(error),
            Err(error) => return Err(error.with_advice(ignored_keys.join("; "))),
        };
        // Go would carry on as an anonymous user, and leave the reader to puzzle over a 403.
        if user.is_none() && !settings.user.is_empty() && resolve::is_encrypted(&config) {
            let choices = choices("user", &self.users);
            return Err(context.error(format_args!("its user {:?} does not exist; {choices}", settings.user)));
        }
        if let Some(namespace) = non_empty(&settings.namespace) {
            config.namespace = namespace.to_owned();
        }
        config.origin = Some(context.to_string());
        config.user = user.map(|user| user.name.clone());
        config.ignored_keys = ignored_keys;
        Ok(config)
    }

    pub(super) fn from_existing_files(paths: Vec<PathBuf>) -> Result<Self> {
        let mut kubeconfig = Self::empty();
        for path in paths {
            kubeconfig.add_file(&path, Missing::IsSkipped)?;
        }
        Ok(kubeconfig)
    }

    /// The namespace that the context itself names.
    pub(super) fn namespace(&self, context: Option<&str>) -> Option<&str> {
        non_empty(&self.contexts.get(self.chosen(context))?.settings.namespace)
    }

    /// Whether nothing here points to a cluster or a user, so that a pod's service account contradicts nothing.
    /// A context that only sets a namespace is such a case.
    pub(super) fn leaves_cluster_open(&self, context: Option<&str>) -> bool {
        let name = self.chosen(context);
        match self.contexts.get(name) {
            Some(entry) => {
                entry.settings.cluster.is_empty() && entry.settings.user.is_empty() && self.clusters.is_empty()
            }
            None => {
                let has_entries = !self.clusters.is_empty() || !self.users.is_empty() || !self.contexts.is_empty();
                name.is_empty() && !has_entries && !self.has_unknown_keys
            }
        }
    }

    fn empty() -> Self {
        Self {
            files: Vec::new(),
            current_context: None,
            clusters: BTreeMap::new(),
            users: BTreeMap::new(),
            contexts: BTreeMap::new(),
            has_unknown_keys: false,
        }
    }

    fn add_file(&mut self, path: &Path, missing: Missing) -> Result<()> {
        let unreadable = |error: io::Error| {
            if files::is_content(&path.to_string_lossy()) {
                return invalid("kubeconfig", "the path seems to be a file's content; use `Kubeconfig::from_text`");
            }
            let error = invalid(Source::File(path.to_owned()), "cannot read the file").with_source(error);
            if files::is_unexpanded(path) { error.with_advice(files::WRITE_IN_FULL) } else { error }
        };
        // The working directory may change before the paths in the file are resolved.
        let absolute = files::locate(Path::new("."), path).map_err(unreadable)?;
        // A pipe that is listed twice can be read only once.
        if self.files.contains(&absolute) {
            return Ok(());
        }
        let content = match files::read(path) {
            Ok(content) => content,
            Err(error) if error.kind() == io::ErrorKind::NotFound && missing == Missing::IsSkipped => return Ok(()),
            Err(error) => return Err(unreadable(error)),
        };
        self.add(&content, &Source::File(absolute.clone()))?;
        self.files.push(absolute);
        Ok(())
    }

    fn add(&mut self, content: &[u8], source: &Source) -> Result<()> {
        let document = Document::read(content).map_err(|error| invalid(source, &error).with_source(error))?;
        document.check().map_err(|message| invalid(source, message))?;

        if self.current_context.is_none() && !document.current_context.is_empty() {
            self.current_context = Some((document.current_context, source.clone()));
        }
        for named in document.clusters {
            add_entry(&mut self.clusters, source, "cluster", named.name, named.cluster);
        }
        for named in document.users {
            add_entry(&mut self.users, source, "user", named.name, named.user);
        }
        for named in document.contexts {
            add_entry(&mut self.contexts, source, "context", named.name, named.context);
        }
        self.has_unknown_keys |= !document.unknown.is_empty();
        Ok(())
    }

    /// The name of the context to use. It is empty if there is none, which in Go matches an entry without a name.
    fn chosen<'a>(&'a self, context: Option<&'a str>) -> &'a str {
        context.and_then(non_empty).or(self.current_context()).unwrap_or_default()
    }

    fn missing_context(&self, asked: Option<&str>) -> Error {
        let paths: Vec<String> = self.files.iter().map(|path| path.display().to_string()).collect();
        let all = if paths.is_empty() { "kubeconfig".to_owned() } else { format!("kubeconfig {}", paths.join(", ")) };
        let choices = choices("context", &self.contexts);
        match (asked.and_then(non_empty), &self.current_context) {
            (Some(name), _) => invalid(all, format_args!("the context {name:?} does not exist; {choices}")),
            (None, Some((name, source))) => {
                invalid(source, format_args!("the `current-context` {name:?} does not exist; {choices}"))
            }
            (None, None) if self.contexts.is_empty() => invalid(all, choices),
            (None, None) => {
                invalid(all, format_args!("`current-context` is not set; {choices} with `kubectl config use-context`"))
            }
        }
    }
}

impl fmt::Debug for Kubeconfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kubeconfig")
            .field("files", &self.files)
            .field("current_context", &self.current_context())
            .field("contexts", &self.contexts().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

/// What becomes of a file that does not exist.
#[derive(Clone, Copy, PartialEq)]
enum Missing {
    IsError,
    IsSkipped,
}

/// An entry of an earlier file wins as a whole: no field of a later one is mixed into it.
fn add_entry<T>(
    entries: &mut BTreeMap<String, Entry<T>>,
    source: &Source,
    noun: &'static str,
    name: String,
    settings: T,
) {
    entries.entry(name.clone()).or_insert_with(|| Entry { source: source.clone(), noun, name, settings });
}

/// The advice for a name that is not among `entries`.
fn choices<T>(noun: &str, entries: &BTreeMap<String, Entry<T>>) -> String {
    if entries.is_empty() {
        return format!("no {noun} is defined, so add one under `{noun}s`");
    }
    let names: Vec<String> = entries.keys().take(NAMES_IN_ERROR).map(|name| format!("{name:?}")).collect();
    match entries.len() - names.len() {
        0 => format!("choose one of {}", names.join(", ")),
        more => format!("choose one of {} and {more} more", names.join(", ")),
    }
}
