//! The objects that a website is made of.

use apimachinery::meta::LabelSelector;
use apimachinery::{Map, Str};
use apimachinery_api::apps::v1::Deployment;
use apimachinery_api::core::v1::{ConfigMap, ConfigMapVolumeSource, Container, Volume, VolumeMount};

use crate::api::Website;

pub fn page(website: &Website) -> ConfigMap {
    let mut page = ConfigMap::default();
    page.metadata.name = website.metadata.name.clone();
    page.data.insert("index.html", website.spec.html.clone());
    page
}

pub fn servers(website: &Website) -> Deployment {
    let name = &website.metadata.name;
    let labels: Map<Str> = Map::from([("hosting.example.com/website", name.clone())]);

    let mut page = ConfigMapVolumeSource::default();
    page.local_object_reference.name = name.clone();
    let mut volume = Volume { name: "page".into(), ..Default::default() };
    volume.volume_source.config_map = Some(Box::new(page));
    let mount = VolumeMount { name: "page".into(), mount_path: "/usr/share/nginx/html".into(), ..Default::default() };
    let nginx = Container {
        name: "nginx".into(),
        image: "nginx:1.29".into(),
        volume_mounts: vec![mount],
        ..Default::default()
    };

    let mut servers = Deployment::default();
    servers.metadata.name = name.clone();
    servers.spec.replicas = website.spec.replicas;
    servers.spec.selector = Some(Box::new(LabelSelector { match_labels: labels.clone(), ..Default::default() }));
    servers.spec.template.metadata.labels = labels;
    servers.spec.template.spec.volumes = vec![volume];
    servers.spec.template.spec.containers = vec![nginx];
    servers
}
