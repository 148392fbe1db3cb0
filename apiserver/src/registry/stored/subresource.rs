//! [`Subresource`]: one verb of a subresource that a handler of the user's serves.

use std::sync::Arc;

use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Verb};
use apimachinery::scheme::Operation;
use apimachinery::{GroupVersionKind, Object, Str};

use super::Store;
use super::handle::Target;
use crate::collection::Presenter;
use crate::registry::admit::Admission;
use crate::registry::answer;
use crate::registry::payload::{Payload, PayloadVersions};
use crate::registry::version::{OwnVersions, Version};
use crate::{BoxFuture, Call, Rejection, Response};

type Answer = BoxFuture<'static, Result<Box<dyn Object>, Rejection>>;
type Read = dyn Fn(Target) -> Answer + Send + Sync;
type Take = dyn Fn(Target, Box<dyn Object>) -> Answer + Send + Sync;
type Stream = dyn Fn(Target) -> BoxFuture<'static, Result<Response, Rejection>> + Send + Sync;

pub(in crate::registry) struct Subresource {
    pub(in crate::registry) name: Str,
    pub(in crate::registry) verb: Verb,
    pub(in crate::registry) action: Action,
}

pub(in crate::registry) enum Action {
    /// Answers with an object of this kind.
    Read(GroupVersionKind, Arc<Read>),
    /// Takes an object, and answers with one.
    Take(Payload, Arc<Take>),
    Stream(Arc<Stream>),
}

impl Subresource {
    pub(super) fn streams(&self) -> bool {
        matches!(self.action, Action::Stream(_))
    }

    /// `mapping` with this verb of this subresource too.
    pub(in crate::registry) fn add_to(&self, mapping: Mapping) -> Mapping {
        let mut verbs = mapping.subresource(&self.name).map(|known| known.verbs().to_vec()).unwrap_or_default();
        verbs.push(self.verb.as_str().into());
        verbs.sort();
        let gvk = match &self.action {
            Action::Read(gvk, _) => gvk.clone(),
            Action::Take(payload, _) => payload.gvk.clone(),
            Action::Stream(_) => mapping.gvk().clone(),
        };
        mapping.with_subresource(&self.name, &gvk, verbs)
    }
}

impl Store {
    pub(super) async fn serve_subresource(
        self: &Arc<Self>,
        version: &Arc<Version>,
        name: &str,
        call: &Call,
        warnings: &mut Vec<String>,
    ) -> Result<Response, Rejection> {
        let request = &call.request;
        // A handler that passes the path on would otherwise reach beyond the object that was authorized.
        if request.subpath().is_some_and(|path| path.split('/').any(|segment| segment == "..")) {
            return Err(Status::bad_request("the path may not contain `..`").into());
        }
        // Only a stream, such as a proxy, has paths below it.
        let is_addressed = |it: &&Subresource| it.name == name && (request.subpath().is_none() || it.streams());
        let addressed: Vec<&Subresource> = self.plan.subresources.iter().filter(is_addressed).collect();
        if addressed.is_empty() {
            return Err(Status::not_served().into());
        }
        let Some(subresource) = addressed.into_iter().find(|it| Some(it.verb) == request.verb()) else {
            return Err(answer::not_allowed(version.mapping(), request));
        };

        let target = Target { store: self.clone(), version: version.clone(), call: call.clone() };
        let mut texts = Vec::new();
        let result = self.run(version, subresource, target, call, &mut texts).await;
        warnings.extend(answer::warning_headers(&texts));
        result
    }

    async fn run(
        &self,
        version: &Version,
        subresource: &Subresource,
        target: Target,
        call: &Call,
        texts: &mut Vec<String>,
    ) -> Result<Response, Rejection> {
        let codecs = &self.context.codecs;
        let connect = Admission {
            plugins: &self.context.settings.admission,
            call,
            mapping: version.mapping(),
            kind: version.gvk(),
            operation: Operation::CONNECT,
            delete_options: None,
            // A stream is opened whatever the query says, so a plugin must not take it for harmless.
            is_dry_run: false,
            old_object: None,
            versions: &OwnVersions { all: &self.plan.versions, requested: version },
        };
        let negotiate = || codecs.negotiate(call.header("accept").unwrap_or_default());
        let (negotiated, object) = match &subresource.action {
            Action::Stream(handler) => {
                connect.mutate(None, texts).await?;
                connect.validate(None, texts).await?;
                return handler(target).await;
            }
            Action::Read(_, handler) => (negotiate()?, handler(target).await?),
            Action::Take(payload, handler) => {
                let negotiated = negotiate()?;
                let admission = Admission {
                    kind: &payload.gvk,
                    operation: if subresource.verb == Verb::Create { Operation::CREATE } else { Operation::UPDATE },
                    is_dry_run: target.is_dry_run(),
                    versions: &PayloadVersions { all: &self.plan.versions, codecs, payload },
                    ..connect
                };
                let mut object = payload.decode(codecs, call, texts)?;
                admission.mutate(Some(&mut object), texts).await?;
                let verdict = codecs.scheme().validate_write(&*object, None, "");
                texts.extend(verdict.warnings);
                verdict.result?;
                admission.validate(Some(&*object), texts).await?;
                (negotiated, handler(target, object).await?)
            }
        };

        let code = if subresource.verb == Verb::Create { 201 } else { 200 };
        // An object of the resource's own kind may be a hub, which no client can read.
        let is_own_kind = object.gvk().is_some_and(|gvk| gvk.group_kind() == version.gvk().group_kind());
        let negotiated = if is_own_kind { negotiated.to_version(version.gvk().group_version()) } else { negotiated };
        answer::plain(code, &*object, &negotiated)
    }
}
