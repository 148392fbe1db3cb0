//! The documents in which a server lists its groups, versions and resources, one request each.

use crate::{Object, Reflect, Str, UnknownFields};

/// The versions of the core group, as served at `/api`.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "", version = "v1", any_group)]
pub struct APIVersions {
    /// The versions.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub versions: Vec<Str>,
    /// Where clients best reach the server.
    #[api(tag = 2, rename = "serverAddressByClientCIDRs", nullable, list_type = "atomic")]
    pub server_address_by_client_cidrs: Vec<ServerAddressByClientCIDR>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The named groups, as served at `/apis`.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "", version = "v1", any_group)]
pub struct APIGroupList {
    /// The groups, in order of priority.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub groups: Vec<APIGroup>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// One group and its versions, as served at `/apis/GROUP`.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "", version = "v1", any_group)]
pub struct APIGroup {
    /// The group.
    #[api(tag = 1)]
    pub name: Str,
    /// Its versions, in order of priority.
    #[api(tag = 2, nullable, list_type = "atomic")]
    pub versions: Vec<GroupVersionForDiscovery>,
    /// The version to use when any will do.
    #[api(tag = 3, omit_empty)]
    pub preferred_version: GroupVersionForDiscovery,
    /// Where clients best reach the server.
    #[api(tag = 4, rename = "serverAddressByClientCIDRs", omit_empty, list_type = "atomic")]
    pub server_address_by_client_cidrs: Vec<ServerAddressByClientCIDR>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// One version of an [`APIGroup`].
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct GroupVersionForDiscovery {
    /// As in an `apiVersion`: `apps/v1`.
    #[api(tag = 1)]
    pub group_version: Str,
    /// The version alone: `v1`.
    #[api(tag = 2)]
    pub version: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The server's address for the clients in one network.
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct ServerAddressByClientCIDR {
    /// The network.
    #[api(tag = 1, rename = "clientCIDR")]
    pub client_cidr: Str,
    /// A host name or IP address, with or without a port.
    #[api(tag = 2)]
    pub server_address: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The resources of one group and version, as served at `/apis/GROUP/VERSION`.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "", version = "v1", any_group)]
pub struct APIResourceList {
    /// As in an `apiVersion`: `apps/v1`.
    #[api(tag = 1)]
    pub group_version: Str,
    /// The resources and subresources.
    #[api(tag = 2, nullable, list_type = "atomic")]
    pub resources: Vec<APIResource>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// One resource or subresource of an [`APIResourceList`].
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct APIResource {
    /// The plural, as in a URL: `pods`, or `pods/log` for a subresource.
    #[api(tag = 1)]
    pub name: Str,
    /// The singular: `pod`.
    #[api(tag = 6)]
    pub singular_name: Str,
    /// Whether its objects live in namespaces.
    #[api(tag = 2)]
    pub namespaced: bool,
    /// The group of its kind, where that is not the list's.
    #[api(tag = 8, omit_empty)]
    pub group: Str,
    /// The version of its kind, where that is not the list's.
    #[api(tag = 9, omit_empty)]
    pub version: Str,
    /// The kind of its objects.
    #[api(tag = 3)]
    pub kind: Str,
    /// What can be done with it: `get`, `list`, `watch` and so on.
    #[api(tag = 4, nullable, wrapped)]
    pub verbs: Vec<Str>,
    /// Abbreviations: `po`.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub short_names: Vec<Str>,
    /// The sets that it belongs to: `all`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub categories: Vec<Str>,
    /// Changes when the version in which it is stored does.
    #[api(tag = 10, omit_empty)]
    pub storage_version_hash: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The paths that a server lists at `/`.
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct RootPaths {
    /// The paths.
    #[api(tag = 1, nullable)]
    pub paths: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
