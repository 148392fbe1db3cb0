//! The kind `Website`: its two versions, its defaults and its rules.

use apimachinery::meta::{Condition, ObjectMeta};
use apimachinery::scheme::Scheme;
use apimachinery::{Convert, Object, Reflect, Result, Str};

/// One page of HTML, and the web servers for it.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "hosting.example.com", version = "v2", plural = "websites", namespaced)]
pub struct Website {
    pub metadata: ObjectMeta,
    pub spec: WebsiteSpec,
    #[api(omit_zero)]
    pub status: WebsiteStatus,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct WebsiteSpec {
    /// What the directory of all websites calls it. By default that is its name.
    pub title: Option<Str>,
    /// The page.
    pub html: Str,
    /// How many web servers to run.
    #[api(default = 1, minimum = 0)]
    pub replicas: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct WebsiteStatus {
    /// How many web servers are ready.
    pub ready_replicas: i32,
    #[api(omit_empty, list_keys = ["type"])]
    pub conditions: Vec<Condition>,
}

/// One page of HTML, and the web servers for it.
#[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
#[object(group = "hosting.example.com", version = "v1", kind = "Website", plural = "websites", namespaced)]
#[convert(with = Website)]
pub struct WebsiteV1 {
    pub metadata: ObjectMeta,
    pub spec: WebsiteSpecV1,
    #[api(omit_zero)]
    pub status: WebsiteStatus,
}

#[derive(Clone, Debug, PartialEq, Reflect, Convert)]
#[convert(with = WebsiteSpec, ignore = [title])]
pub struct WebsiteSpecV1 {
    /// The page.
    #[convert(rename = html)]
    pub content: Str,
    /// How many web servers to run.
    #[api(default = 1, minimum = 0)]
    pub replicas: Option<i32>,
}

pub fn scheme() -> Result<Scheme> {
    Scheme::builder()
        .resource::<Website>()
        .hub::<Website>()
        .spoke_of::<WebsiteV1, Website>()
        .carry::<WebsiteV1>("hosting.example.com/carried")
        .defaults(|website: &mut Website| {
            // With `generateName`, there is no name yet.
            if website.spec.title.is_none() && !website.metadata.name.is_empty() {
                website.spec.title = Some(website.metadata.name.clone());
            }
        })
        .validation(|website: &Website, errors| {
            // The name becomes the value of a label.
            if website.metadata.name.len() > 63 {
                errors.invalid("metadata.name", &website.metadata.name, "must have at most 63 characters");
            }
            if let Some(title) = &website.spec.title
                && title.contains('\n')
            {
                errors.invalid("spec.title", title, "must be one line");
            }
        })
        .build()
}
