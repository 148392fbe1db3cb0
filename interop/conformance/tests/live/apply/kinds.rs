//! What a server does around its field manager, for the two kinds under test.

use apimachinery::meta::{IntOrString, Status};
use apimachinery::patch::FieldManager;
use apimachinery::schema::Definition;
use apimachinery::scheme::Scheme;
use apimachinery::{Kind, Object, Result, Unstructured, yaml};
use apimachinery_api::apps::v1::{Deployment, DeploymentSpec};
use apimachinery_api::core::v1::{Container, ContainerPort, PodSpec};
use apimachinery_conformance::{Random, Server};
use serde_json::{Value, json};

use super::{Subject, Write, bodies, text, untyped};

pub struct Custom {
    definition: Definition,
    schema: Value,
}

impl Custom {
    pub fn install(server: &Server) -> Self {
        let crd: Unstructured = yaml::from_str(include_str!("crd.yaml")).unwrap();
        let (definition, crd) = (Definition::new(&crd).unwrap(), Value::from(crd));
        server.install(&crd);
        Self { definition, schema: crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"].clone() }
    }
}

impl Subject for Custom {
    const VALIDATES: bool = true;

    fn plural(&self) -> &str {
        "quilts"
    }

    fn body(&self, random: &mut Random, is_whole: bool) -> Value {
        let version = format!("apply.example.com/{}", random.pick(&["v1", "v1", "v2"]));
        let mut body = json!({"apiVersion": version, "kind": "Quilt", "metadata": bodies::metadata(random)});
        for (name, tenths) in [("spec", 9), ("status", 3)] {
            if random.below(10) < tenths {
                // Duplicates in an update make the server drop the managers, if one used another version.
                body[name] = bodies::of_schema(random, &self.schema["properties"][name], 0, !is_whole);
            }
        }
        body
    }

    fn field_manager(&self, write: &Write) -> FieldManager {
        let (_, version) = text(&write.body["apiVersion"]).split_once('/').unwrap();
        let fields = FieldManager::for_definition(&self.definition, version).unwrap();
        if write.is_status { fields.subresource("status") } else { fields }
    }

    fn write(&self, fields: &FieldManager, write: &Write, live: Option<&Unstructured>) -> Result<Unstructured, Status> {
        let mut object = live.cloned().unwrap_or_default();
        if write.is_apply {
            apply(fields, &mut object, write)?;
        } else {
            let (schema, mut sent) =
                (self.definition.schema(fields.gvk().version()).unwrap(), write.body.clone().into());
            schema.prune(&mut sent).and_then(|_| schema.apply_defaults(&mut sent))?;
            object = sent.try_into()?;
            fields.update(live.map(|live| live as &dyn Object), &mut object, &write.manager)?;
        }
        match live {
            Some(live) if write.is_status && write.is_apply => self.definition.applied_status(&mut object, live)?,
            Some(live) if write.is_status => self.definition.update_status(&mut object, live)?,
            _ if write.is_apply => self.definition.applied(&mut object, live)?,
            Some(live) => self.definition.update(&mut object, live)?,
            None => self.definition.create(&mut object)?,
        };
        Ok(object)
    }
}

fn apply(fields: &FieldManager, object: &mut dyn Object, write: &Write) -> Result<()> {
    let apply = if write.force { FieldManager::force_apply } else { FieldManager::apply };
    apply(fields, object, &untyped(write.body.clone()), &write.manager)
}

pub struct Deployments(Scheme);

impl Deployments {
    /// With those of the server's defaults that the random bodies meet.
    pub fn new() -> Self {
        fn or<T: Default + PartialEq + From<&'static str>>(field: &mut T, default: &'static str) {
            if *field == T::default() {
                *field = default.into();
            }
        }
        let scheme = Scheme::builder()
            .kind::<Deployment>()
            .defaults(|spec: &mut DeploymentSpec| {
                spec.replicas.get_or_insert(1);
                spec.revision_history_limit.get_or_insert(10);
                spec.progress_deadline_seconds.get_or_insert(600);
                or(&mut spec.strategy.r#type, "RollingUpdate");
                let update = spec.strategy.rolling_update.get_or_insert_default();
                update.max_surge.get_or_insert(IntOrString::from("25%"));
                update.max_unavailable.get_or_insert(IntOrString::from("25%"));
            })
            .defaults(|pod: &mut PodSpec| {
                or(&mut pod.dns_policy, "ClusterFirst");
                or(&mut pod.restart_policy, "Always");
                or(&mut pod.scheduler_name, "default-scheduler");
                pod.security_context.get_or_insert_default();
                pod.termination_grace_period_seconds.get_or_insert(30);
            })
            .defaults(|container: &mut Container| {
                or(&mut container.image_pull_policy, "IfNotPresent");
                or(&mut container.termination_message_path, "/dev/termination-log");
                or(&mut container.termination_message_policy, "File");
            })
            .defaults(|port: &mut ContainerPort| or(&mut port.protocol, "TCP"));
        Self(scheme.build().unwrap())
    }
}

impl Subject for Deployments {
    const VALIDATES: bool = false;

    fn plural(&self) -> &str {
        "deployments"
    }

    fn body(&self, random: &mut Random, is_whole: bool) -> Value {
        bodies::deployment(random, is_whole)
    }

    fn field_manager(&self, write: &Write) -> FieldManager {
        let fields = FieldManager::new(&self.0, &Deployment::GVK).unwrap();
        if write.is_status {
            fields.subresource("status").reset_field(["spec"]).reset_field(["metadata", "labels"])
        } else {
            fields.reset_field(["status"])
        }
    }

    fn write(&self, fields: &FieldManager, write: &Write, live: Option<&Unstructured>) -> Result<Unstructured, Status> {
        let live: Option<Deployment> = live.map(Unstructured::to_typed).transpose()?;
        let old = live.clone().unwrap_or_default();
        let mut new = old.clone();
        if write.is_apply {
            apply(fields, &mut new, write)?;
        } else {
            new = untyped(write.body.clone()).to_typed()?;
            self.0.apply_defaults(&mut new)?;
            fields.update(live.as_ref().map(|live| live as &dyn Object), &mut new, &write.manager)?;
        }
        if write.is_status {
            (new.spec, new.metadata.labels) = (old.spec, old.metadata.labels);
        } else {
            new.status = old.status;
        }
        Ok(Unstructured::from_object(&new)?)
    }
}
