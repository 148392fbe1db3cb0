//! The subresource `scale`, which shows an object's replicas as a `Scale` of `autoscaling/v1`.

mod managers;
mod paths;

use std::sync::LazyLock;

use apimachinery::codec::CodecFactory;
use apimachinery::meta::{PatchOptions, Status};
use apimachinery::patch::{FieldManager, PatchRequest};
use apimachinery::rest::Verb;
use apimachinery::scheme::{Operation, Scheme};
use apimachinery::validation::FieldErrors;
use apimachinery::{Kind, Object, StoredObject, Unstructured, json};
use apimachinery_api::autoscaling::v1::Scale;

use self::paths::ABSENT;
pub(in crate::registry) use self::paths::ScalePaths;
use super::Store;
use super::latest::{Latest, Try};
use crate::registry::admit::Admission;
use crate::registry::answer;
use crate::registry::payload::{Payload, PayloadVersions};
use crate::registry::stages::typed;
use crate::registry::version::Version;
use crate::{Call, Rejection, Response};

/// A server's own scheme need not have `Scale`.
static CODECS: LazyLock<CodecFactory> = LazyLock::new(|| {
    CodecFactory::new(Scheme::builder().kind::<Scale>().build().expect("one kind contradicts nothing"))
});

/// What a client asks of a scale.
enum Change {
    Replace(Box<Scale>),
    Patch(PatchRequest),
}

/// One request to write a scale.
struct Scaling<'a> {
    store: &'a Store,
    version: &'a Version,
    paths: &'a ScalePaths,
    call: &'a Call,
    change: Change,
}

impl Store {
    pub(super) async fn serve_scale(
        &self,
        version: &Version,
        paths: &ScalePaths,
        call: &Call,
        warnings: &mut Vec<String>,
    ) -> Result<Response, Rejection> {
        let request = &call.request;
        let negotiated = CODECS.endpoint_for(&Scale::GVK).negotiate(call.header("accept").unwrap_or_default())?;
        let mut findings = Vec::new();
        let change = match request.verb() {
            Some(Verb::Get) => None,
            Some(Verb::Update) => {
                let scale = typed(Payload::of::<Scale>().decode(&CODECS, call, &mut findings)?)?;
                Some(Change::Replace(Box::new(scale)))
            }
            Some(Verb::Patch) => {
                let content_type = call.header("content-type").unwrap_or_default();
                let mut options: PatchOptions = request.options()?;
                // An apply must name its manager, so the options are checked before the user agent fills that in.
                PatchRequest::new(content_type, &options)?;
                options.field_manager = manager(call).into();
                Some(Change::Patch(PatchRequest::new(content_type, &options)?))
            }
            _ => return Err(answer::not_allowed(version.mapping(), request)),
        };
        let object = match change {
            None => self.load(version, &self.collection.find(request).await?).await?,
            Some(change) => Scaling { store: self, version, paths, call, change }.run(&findings, warnings).await?,
        };

        let scale = paths.read(&document(version, &*object)?, version.is_custom())?;
        if scale.spec.replicas == ABSENT {
            return Err(
                Status::internal(format_args!("the spec replicas field {:?} does not exist", paths.wanted())).into()
            );
        }
        answer::plain(200, &scale, &negotiated)
    }
}

impl Scaling<'_> {
    /// Gives the object as it is stored afterwards.
    async fn run(self, findings: &[String], warnings: &mut Vec<String>) -> Result<Box<dyn Object>, Rejection> {
        let mut latest = self.store.latest(self.call, self.name()).await?;
        loop {
            let mut texts = findings.to_vec();
            let tried = self.try_once(&latest, &mut texts).await;
            *warnings = answer::warning_headers(&texts).collect();
            if let Some(accepted) = latest.settle(tried).await? {
                return Ok(accepted.object);
            }
        }
    }

    fn name(&self) -> &str {
        self.call.request.name().unwrap_or_default()
    }

    async fn try_once(&self, latest: &Latest<'_>, texts: &mut Vec<String>) -> Result<Try, Rejection> {
        let Self { store, version, paths, call, .. } = *self;
        let stored = latest.existing()?;
        let old = store.load(version, stored).await?;
        let mut document = document(version, &*old)?;
        let old_scale = paths.read(&document, version.is_custom())?;
        let mut new_scale: Box<dyn Object> = Box::new(self.change(&*old, &old_scale, texts)?);

        // Plugins see the scale, and not the object behind it.
        let payload = Payload::of::<Scale>();
        let admission = Admission {
            plugins: &store.context.settings.admission,
            call,
            mapping: version.mapping(),
            kind: &payload.gvk,
            operation: Operation::UPDATE,
            delete_options: None,
            is_dry_run: call.request.query().get("dryRun").is_some(),
            old_object: Some(&old_scale),
            versions: &PayloadVersions { all: &store.plan.versions, codecs: &CODECS, payload: &payload },
        };
        admission.mutate(Some(&mut new_scale), texts).await?;
        let new_scale: Scale = typed(new_scale)?;
        self.check(&new_scale)?;

        paths.write(&mut document, &new_scale)?;
        let write = version.strategy.replace_through(call, version.read_json(&json::to_vec(&document)?)?)?;
        let mut proposal = write.propose(Some(&*old))?;
        // The strategy has recorded an update of the object, but who owns the replicas was decided on the scale.
        if let Some(mut object) = proposal.take_object() {
            let own = &old.read_metadata()?.managed_fields;
            let entries = managers::to_object(own, &new_scale.metadata.managed_fields, version, &store.plan.scales)?;
            object.edit_metadata(|metadata| metadata.managed_fields = entries)?;
            proposal.put_object(object)?;
        }
        let accepted = proposal.validate()?.accept();
        admission.validate(Some(&new_scale), texts).await?;
        store.commit(version, &*write, accepted, Some(stored)).await
    }

    /// The scale that the client wants in place of `old_scale`, which is that of `old`. It has its managers.
    fn change(&self, old: &dyn Object, old_scale: &Scale, texts: &mut Vec<String>) -> Result<Scale, Rejection> {
        let mut scale = old_scale.clone();
        let own = &old.read_metadata()?.managed_fields;
        scale.metadata.managed_fields = managers::to_scale(own, &self.store.plan.scales)?;
        let fields = FieldManager::new(CODECS.scheme(), &Scale::GVK)?.subresource("scale").reset_field(["status"]);
        match &self.change {
            Change::Replace(sent) => {
                let mut sent = Scale::clone(sent);
                fields.update(Some(&scale), &mut sent, &manager(self.call))?;
                Ok(sent)
            }
            Change::Patch(patch) => {
                for finding in patch.apply(&self.call.body, &mut scale, &fields)? {
                    texts.push(format!("{} \"{}\"", finding.message(), finding.path()));
                }
                Ok(scale)
            }
        }
    }

    fn check(&self, scale: &Scale) -> Result<(), Rejection> {
        if scale.metadata.name != self.name() {
            return Err(Status::bad_request("the name of the object does not match the name on the URL").into());
        }
        if scale.spec.replicas == ABSENT {
            let message = format!("the spec replicas field {:?} cannot be empty", self.paths.wanted());
            return Err(Status::bad_request(message).into());
        }
        if scale.spec.replicas < 0 {
            let mut errors = FieldErrors::new();
            errors.invalid("spec.replicas", &scale.spec.replicas, "must be greater than or equal to 0");
            return Err(Status::invalid(&Scale::GVK.group_kind(), self.name(), &errors).into());
        }
        Ok(())
    }
}

/// `object` as a client of `version` sees it, which is what the paths refer to.
fn document(version: &Version, object: &dyn Object) -> Result<Unstructured, Rejection> {
    Ok(json::from_slice(&version.write_json(object)?)?)
}

/// A client that names no field manager is known by its product.
fn manager(call: &Call) -> String {
    const MAX_MANAGER_BYTES: usize = 128;
    if let Some(named) = call.request.query().get("fieldManager").filter(|named| !named.is_empty()) {
        return named.into();
    }
    let product = call.header("user-agent").unwrap_or_default().split('/').next().unwrap_or_default();
    product.chars().filter(|next| !next.is_control()).take(MAX_MANAGER_BYTES).collect()
}
