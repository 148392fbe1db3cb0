//! `apim apply`: prints what a server would store after a server-side apply, a create or a replace.

use apimachinery::codec::CodecFactory;
use apimachinery::meta::Status;
use apimachinery::patch::FieldManager;
use apimachinery::schema::{self, Definition};
use apimachinery::validation::Rejection;
use apimachinery::{Error, ErrorKind, GroupVersionKind, Map, Metadata, Object, Unstructured, Value, json};
use clap::builder::NonEmptyStringValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::definitions::{self, Definitions};
use crate::document::{self, Session};
use crate::input::limits;
use crate::report::{Reporter, Severity};
use crate::{Stop, output};

pub const NAME: &str = "apply";

const AFTER_HELP: &str = "\
Examples:
  apim apply deploy.yaml --field-manager ci > live.yaml                     Create an object
  apim apply scale.yaml --field-manager hpa --live live.yaml                See whether it conflicts
  apim apply pizza.yaml --field-manager chef --crd crds/ --live old.yaml    A custom resource

A custom resource is pruned, defaulted and validated. A built-in kind gets no defaults, and only its
types are checked. A conflict makes the exit status 1.";

const NO_MANAGERS: &str = "the live object has a uid but no managedFields, so who owns its fields is not known; \
get it with `kubectl get -o yaml --show-managed-fields`, or pass --no-managed-fields if it really has none";

/// The members of `metadata` that are the server's, whatever a body says.
const SERVER_SET: [&str; 5] = ["uid", "resourceVersion", "generation", "creationTimestamp", "selfLink"];
/// Those that only a deletion sets.
const DELETION: [&str; 2] = ["deletionTimestamp", "deletionGracePeriodSeconds"];

pub fn command() -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let manager = Arg::new("manager").long("field-manager").value_name("NAME").required(true);
    Command::new(NAME)
        .about("Does a server-side apply without a cluster, and prints the object that would be stored")
        .after_help(AFTER_HELP)
        .arg(document::file("file", "FILE").required(true).help("The object to apply, or - for standard input"))
        .arg(manager.value_parser(NonEmptyStringValueParser::new()).help("Who is writing"))
        .arg(document::file("live", "FILE").long("live").help("The stored object, with its managedFields"))
        .arg(flag("no-managed-fields").requires("live").help("The stored object really has no managedFields"))
        .arg(definitions::argument())
        .arg(flag("force-conflicts").help("Take fields over from other managers"))
        .arg(flag("update").help("Record a create or a replace instead of an apply"))
        .args(output::arguments())
        .arg(limits::argument())
}

pub fn run(arguments: &ArgMatches, codecs: &CodecFactory, reporter: &mut Reporter) -> Result<(), Stop> {
    let definitions = Definitions::load(arguments, codecs, reporter);
    let has_definitions = !reporter.has_failed();
    let mut session = Session::new(arguments, &["file", "live"], codecs, reporter)?;
    let Some(file) = session.read("file", None).filter(|_| has_definitions) else { return Ok(()) };
    let Some(body) = session.check(&file, file.value.clone().try_into()) else { return Ok(()) };
    let Some(()) = session.check(&file, limits::check(&codecs.decoder().limits(limits::of(arguments)), &body)) else {
        return Ok(());
    };
    let live_file = session.read("live", None);
    let live: Option<Unstructured> = live_file.as_ref().and_then(|it| session.check(it, it.value.clone().try_into()));
    if live.is_none() && arguments.contains_id("live") {
        return Ok(());
    }
    if let Some(live_file) = &live_file
        && live.as_ref().is_some_and(hides_its_managers)
        && !arguments.get_flag("no-managed-fields")
    {
        session.report(Severity::Error, live_file, NO_MANAGERS);
        return Ok(());
    }
    let mut request = Request {
        manager: arguments.get_one::<String>("manager").expect("it is required"),
        is_update: arguments.get_flag("update"),
        force: arguments.get_flag("force-conflicts"),
        live: live.filter(|live| !live.content().is_empty()),
        warnings: Vec::new(),
    };
    let outcome = request.write(body, &definitions, codecs);
    session.problems(Severity::Warning, &file, &request.warnings);
    match outcome {
        Ok(object) => return session.print(&object.into()),
        Err(Refusal::Rejection(rejection)) => {
            let first = rejection.errors().iter().next().map(|fault| fault.path().clone());
            session.report_at(&file, &first.unwrap_or_default(), &rejection.to_string());
        }
        // A conflict is a line for each field.
        Err(Refusal::Error(error)) if error.kind() == ErrorKind::Conflict => {
            let hint = "leave these fields out, or pass --force-conflicts to take them over";
            session.report_lines(&file, &format!("{}\n{hint}", Status::from(error).message));
        }
        Err(Refusal::Error(error)) => {
            // The body of an apply has none.
            let is_of_live = !request.is_update && error.path().to_string().starts_with("metadata.managedFields[");
            session.problems(Severity::Error, live_file.as_ref().filter(|_| is_of_live).unwrap_or(&file), &[error]);
        }
    }
    Ok(())
}

/// Whether `live` came from a server, and has lost its `managedFields` on the way, as it does in `kubectl get`.
fn hides_its_managers(live: &Unstructured) -> bool {
    let has_uid = member(live, "uid").and_then(Value::as_str).is_some_and(|uid| !uid.is_empty());
    has_uid && member(live, "managedFields").and_then(Value::as_list).is_none_or(<[Value]>::is_empty)
}

struct Request<'a> {
    manager: &'a str,
    is_update: bool,
    force: bool,
    live: Option<Unstructured>,
    warnings: Vec<Error>,
}

type Outcome = Result<Unstructured, Refusal>;

enum Refusal {
    Error(Error),
    /// The server's verdict on the result.
    Rejection(Rejection),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Request<'_> {
    fn write(&mut self, mut body: Unstructured, definitions: &Definitions, codecs: &CodecFactory) -> Outcome {
        let no_kind = || Error::new(ErrorKind::MissingKind, "the document lacks an apiVersion or a kind");
        let gvk = body.gvk().ok_or_else(no_kind)?;
        self.check_identity(&body)?;
        if self.is_update && self.live.is_none() {
            forget(&mut body, &DELETION)?;
        }
        match definitions.get(&gvk.group_kind())? {
            Some(definition) => self.custom(body, &gvk, definition),
            None => Ok(self.built_in(body, &gvk, codecs)?),
        }
    }

    /// What a server checks against the URL and against its storage.
    fn check_identity(&self, body: &Unstructured) -> apimachinery::Result<()> {
        if self.manager.len() > 128 || self.manager.contains(char::is_control) {
            return Err(Error::invalid("a field manager's name has at most 128 bytes, all printable"));
        }
        let is_generated = self.is_update && self.live.is_none() && !body.generate_name().is_empty();
        if body.get::<&str>(["metadata", "name"])?.is_none_or(str::is_empty) && !is_generated {
            return Err(Error::invalid("metadata.name: the object needs a name"));
        }
        let Some(live) = &self.live else {
            let name = if self.is_update { "resourceVersion" } else { "uid" };
            if body.get::<&str>(["metadata", name])?.is_none_or(str::is_empty) {
                return Ok(());
            }
            let error = Error::invalid(format!("metadata.{name}: an object that is to be created has none"));
            return Err(error.with_hint("remove it, or pass the stored object with --live"));
        };
        for name in ["name", "namespace", "uid", "resourceVersion"] {
            let [sent, stored] = [body, live].map(|object| object.get::<&str>(["metadata", name]));
            // A file may leave its namespace to the request, but it cannot meet a precondition that it lacks.
            let stored = stored?.or((name != "namespace").then_some(""));
            if sent?.zip(stored).is_some_and(|(sent, stored)| !sent.is_empty() && sent != stored) {
                return Err(Error::invalid(format!("metadata.{name}: it differs from that of the live object")));
            }
        }
        Ok(())
    }

    fn custom(&mut self, body: Unstructured, gvk: &GroupVersionKind, definition: &Definition) -> Outcome {
        let fields = FieldManager::for_definition(definition, gvk.version())?;
        // A server prunes and defaults whatever it reads, but for the body of an apply.
        let read = |object: Unstructured| {
            let (mut value, schema) = (Value::from(object), definition.schema(gvk.version()).expect("it is served"));
            let findings = schema.prune(&mut value)?;
            schema.apply_defaults(&mut value)?;
            Ok::<_, Error>((Unstructured::try_from(value)?, findings))
        };
        if let Some(mut live) = self.live.take() {
            if let Some(own) = live.gvk().filter(|own| own.group_kind() == gvk.group_kind()) {
                // Under another label, its fields would be pruned and not converted.
                if own.version() != gvk.version() && definition.has_conversion_webhook() {
                    let message = "the live object is in another version, and only a webhook can convert it";
                    let error = Error::new(ErrorKind::Conversion, message);
                    return Err(error
                        .with_hint("get it in this version, with `kubectl get RESOURCE.VERSION.GROUP`")
                        .into());
                }
                live.set_gvk(gvk);
            }
            self.live = Some(read(live)?.0);
        }
        let (body, findings) = if self.is_update { read(body)? } else { (body, Vec::new()) };
        self.warnings.extend(findings);
        let mut object = self.track(&fields, body)?;
        self.keep_metadata(&mut object)?;
        let findings = match &self.live {
            live if !self.is_update => definition.applied(&mut object, live.as_ref()),
            Some(live) => definition.update(&mut object, live),
            None => definition.create(&mut object),
        };
        self.warnings.extend(findings.map_err(Refusal::Rejection)?);
        Ok(object)
    }

    fn built_in(
        &mut self,
        mut body: Unstructured,
        gvk: &GroupVersionKind,
        codecs: &CodecFactory,
    ) -> apimachinery::Result<Unstructured> {
        let zero = codecs.scheme().new_object(gvk).map_err(|error| match error.hint() {
            Some(_) => error,
            None => error.with_hint("pass its CustomResourceDefinition with --crd"),
        })?;
        let mut fields = FieldManager::new(codecs.scheme(), gvk)?;
        // The stored kinds that have a status write it through a subresource.
        let has_status = Unstructured::from_object(&*zero)?.content().contains_key("status");
        if has_status {
            fields = fields.reset_field(["status"]);
        }
        let mut object = if self.is_update {
            self.warnings.extend(schema::prune_by_type(codecs.scheme(), &mut body)?);
            self.replace(&fields, body, codecs)?
        } else {
            self.track(&fields, body)?
        };
        if has_status {
            match self.live.as_ref().and_then(|live| live.content().get("status")) {
                Some(status) => object.content_mut().insert("status", status.clone()),
                None => object.content_mut().remove("status"),
            };
        }
        self.keep_metadata(&mut object)?;
        Ok(object)
    }

    /// A server compares the two objects as it has decoded them, so nobody comes to own a zero that its
    /// type leaves out. The body is printed as it is written all the same.
    fn replace(
        &mut self,
        fields: &FieldManager,
        mut body: Unstructured,
        codecs: &CodecFactory,
    ) -> apimachinery::Result<Unstructured> {
        let decoded = stored_part(&body, codecs)?;
        let live = self.live.as_ref().map(|live| stored_part(live, codecs).unwrap_or_else(|_| live.clone()));
        let written = std::mem::replace(&mut self.live, live);
        let tracked = self.track(fields, decoded);
        self.live = written;
        copy_metadata(&mut body, Some(&tracked?), "managedFields")?;
        Ok(body)
    }

    fn keep_metadata(&self, object: &mut Unstructured) -> apimachinery::Result<()> {
        let live = self.live.as_ref();
        let is_kept = |name: &&str| live.is_some_and(|live| member(live, name).is_some());
        if live.is_none() {
            forget(object, &DELETION)?;
        }
        let mut names = SERVER_SET.into_iter().chain(DELETION.into_iter().chain(["namespace"]).filter(is_kept));
        names.try_for_each(|name| copy_metadata(object, live, name))
    }

    /// The object after the write, with its `managedFields`.
    fn track(&mut self, fields: &FieldManager, mut body: Unstructured) -> apimachinery::Result<Unstructured> {
        if !self.is_update {
            let mut object = self.live.clone().unwrap_or_default();
            let apply = if self.force { FieldManager::force_apply } else { FieldManager::apply };
            return apply(fields, &mut object, &body, self.manager).map(|()| object);
        }
        match fields.update(self.live.as_ref().map(|live| live as &dyn Object), &mut body, self.manager) {
            Err(error) if matches!(error.kind(), ErrorKind::Type | ErrorKind::Invalid) => {
                self.warnings.push(error.with_hint("the update is then not recorded in managedFields"));
            }
            outcome => outcome?,
        }
        Ok(body)
    }
}

fn member<'a>(object: &'a Unstructured, name: &str) -> Option<&'a Value> {
    object.content().get("metadata")?.as_map()?.get(name)
}

/// Makes a member of `metadata` what it is in `from`, be that absent.
fn copy_metadata(to: &mut Unstructured, from: Option<&Unstructured>, name: &str) -> apimachinery::Result<()> {
    match from.and_then(|from| member(from, name)) {
        Some(value) => to.set(["metadata", name], value.clone()).map(drop),
        None => forget(to, &[name]),
    }
}

fn forget(object: &mut Unstructured, names: &[&str]) -> apimachinery::Result<()> {
    names.iter().try_for_each(|&name| object.remove(["metadata", name]).map(drop))
}

/// What is left of a built-in `object` once it is decoded and encoded, without the zeros that this adds.
fn stored_part(object: &Unstructured, codecs: &CodecFactory) -> apimachinery::Result<Unstructured> {
    // The lines of this text are not the file's, so only the path is reported.
    let unplaced = |error: Error| {
        let bare = Error::new(error.kind(), error.message().to_owned()).within(error.path());
        error.hint().into_iter().fold(bare, |bare, hint| bare.with_hint(hint.to_owned()))
    };
    let decoded = codecs.decoder().decode(&json::to_vec(object)?).map_err(unplaced)?;
    let mut stored = Unstructured::from_object(decoded.object())?;
    keep_written(stored.content_mut(), object.content());
    Ok(stored)
}

fn keep_written(stored: &mut Map<Value>, written: &Map<Value>) {
    fn within(stored: &mut Value, written: &Value) {
        match (stored, written) {
            (Value::Map(stored), Value::Map(written)) => keep_written(stored, written),
            (Value::List(stored), Value::List(written)) => {
                stored.iter_mut().zip(written.iter()).for_each(|(stored, written)| within(stored, written));
            }
            _ => {}
        }
    }
    stored.retain(|name, stored| written.get(name).map(|written| within(stored, written)).is_some());
}
