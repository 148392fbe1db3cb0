//! Splitting an argument such as `deployments.v1.apps` into a name, a version and a group.

/// One way to read an argument.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub(super) name: &'a str,
    /// Empty for any version.
    pub(super) version: &'a str,
    pub(super) group: &'a str,
}

/// `a.b.c` is tried as name, version and group, and then as name and group.
pub(super) fn readings(argument: &str) -> impl Iterator<Item = Reading<'_>> {
    let (name, rest) = argument.split_once('.').unwrap_or((argument, ""));
    let versioned = rest.split_once('.').map(|(version, group)| {
        // Go reads the name of its in-memory version as none at all.
        Reading { name, version: if version == "__internal" { "" } else { version }, group }
    });
    versioned.into_iter().chain([Reading { name, version: "", group: rest }])
}
