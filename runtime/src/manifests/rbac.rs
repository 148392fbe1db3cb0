//! From permissions to a service account, its roles and their bindings.

use std::collections::{BTreeMap, BTreeSet};

use apimachinery::patch::apply_body;
use apimachinery::validation::NameFormat;
use apimachinery::{Str, Unstructured};
use apimachinery_api::core::v1::ServiceAccount;
use apimachinery_api::rbac::v1::{ClusterRole, ClusterRoleBinding, PolicyRule, Role, RoleBinding, RoleRef, Subject};

use crate::permission::Place;
use crate::serving::config_error;
use crate::webhook::own_metadata;
use crate::{Error, Permission};

const RBAC_GROUP: &str = "rbac.authorization.k8s.io";

/// The verbs that one role grants on each thing.
#[derive(Default)]
struct Grants(BTreeMap<Objects, BTreeSet<Str>>);

/// What a rule is about. Permissions are merged only if this is equal, so merging never grants more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Objects {
    group: Str,
    /// With its subresource, as in `pods/eviction`.
    resource: Str,
    names: Option<BTreeSet<Str>>,
}

pub(super) fn objects(
    name: &str,
    own_namespace: &str,
    watched: Option<&[Str]>,
    permissions: &[Permission],
) -> Result<Vec<Unstructured>, Error> {
    let mut everywhere = Grants::default();
    let mut by_namespace: BTreeMap<&str, Grants> = BTreeMap::new();
    for permission in permissions.iter().filter(|permission| !grants_nothing(permission)) {
        check(permission)?;
        let Some(namespaces) = namespaces_of(permission, own_namespace, watched) else {
            everywhere.add(permission);
            continue;
        };
        for namespace in namespaces {
            if let Err(error) = NameFormat::DnsLabel.check(namespace) {
                let message =
                    format!("the namespace {namespace:?} of a permission on {} is invalid", permission.resource);
                return Err(config_error(message).with_source(error));
            }
            by_namespace.entry(namespace).or_default().add(permission);
        }
    }

    let account = ServiceAccount { metadata: own_metadata(name, own_namespace), ..Default::default() };
    let subjects = vec![Subject {
        kind: "ServiceAccount".into(),
        name: name.into(),
        namespace: own_namespace.into(),
        ..Default::default()
    }];
    let role_ref = |kind: &str| RoleRef {
        api_group: RBAC_GROUP.into(),
        kind: kind.into(),
        name: name.into(),
        ..Default::default()
    };

    let mut objects = vec![apply_body(&account)?];
    if !everywhere.0.is_empty() {
        let metadata = own_metadata(name, "");
        let role = ClusterRole { metadata: metadata.clone(), rules: everywhere.into_rules(), ..Default::default() };
        let subjects = subjects.clone();
        let binding =
            ClusterRoleBinding { metadata, subjects, role_ref: role_ref("ClusterRole"), ..Default::default() };
        objects.extend([apply_body(&role)?, apply_body(&binding)?]);
    }
    for (namespace, grants) in by_namespace {
        let metadata = own_metadata(name, namespace);
        let role = Role { metadata: metadata.clone(), rules: grants.into_rules(), ..Default::default() };
        let binding =
            RoleBinding { metadata, subjects: subjects.clone(), role_ref: role_ref("Role"), ..Default::default() };
        objects.extend([apply_body(&role)?, apply_body(&binding)?]);
    }
    Ok(objects)
}

/// To RBAC, a rule without names is for all objects. So such a permission must not become a rule.
fn grants_nothing(permission: &Permission) -> bool {
    permission.verbs.is_empty()
        || permission.names.as_ref().is_some_and(BTreeSet::is_empty)
        || matches!(&permission.place, Place::Namespaces(namespaces) if namespaces.is_empty())
}

/// A server takes any text in a rule, so these mistakes would show only as a 403 at run time.
fn check(permission: &Permission) -> Result<(), Error> {
    let is_word = |text: &str| text == "*" || (!text.is_empty() && !text.contains([' ', ',', '/']));
    let is_verb = |verb: &Str| is_word(verb) && !verb.contains(char::is_uppercase);
    let reason = if !is_word(permission.resource.resource()) || !permission.subresource.as_deref().is_none_or(is_word) {
        "a resource and a subresource are one word each"
    } else if !permission.verbs.iter().all(is_verb) {
        "each verb is one word in lower case"
    } else if permission.names.iter().flatten().any(|name| name.is_empty()) {
        // An empty name matches each request that has none, such as a list of all objects.
        "a name is empty"
    } else {
        return Ok(());
    };
    Err(config_error(format!("a permission on {:?} is invalid: {reason}", permission.resource.to_string())))
}

/// The namespaces in which `permission` holds, or `None` if it holds in the whole cluster.
fn namespaces_of<'a>(permission: &'a Permission, own: &'a str, watched: Option<&'a [Str]>) -> Option<Vec<&'a str>> {
    if !permission.is_namespaced {
        return None;
    }
    match &permission.place {
        Place::Everywhere => None,
        Place::Watched => watched.map(|namespaces| namespaces.iter().map(Str::as_str).collect()),
        Place::Own => Some(vec![own]),
        Place::Namespaces(namespaces) => Some(namespaces.iter().map(Str::as_str).collect()),
    }
}

impl Grants {
    fn add(&mut self, permission: &Permission) {
        let resource = match &permission.subresource {
            Some(subresource) => format!("{}/{subresource}", permission.resource.resource()).into(),
            None => permission.resource.resource().into(),
        };
        let objects = Objects { group: permission.resource.group().into(), resource, names: permission.names.clone() };
        self.0.entry(objects).or_default().extend(permission.verbs.iter().cloned());
    }

    fn into_rules(self) -> Vec<PolicyRule> {
        let rules = self.0.into_iter().map(|(objects, verbs)| PolicyRule {
            api_groups: vec![objects.group],
            resources: vec![objects.resource],
            resource_names: objects.names.into_iter().flatten().collect(),
            verbs: verbs.into_iter().collect(),
            ..Default::default()
        });
        rules.collect()
    }
}
