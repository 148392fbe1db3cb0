//! The manual, a module for each page. Begin with [`client`] to use a cluster, or with [`getting_started`] to
//! define a kind.
//!
//! These modules exist only in the documentation, and their examples run as tests.

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        // A failed test names its line only if the page is included as it is.
        #[cfg_attr(doctest, doc = include_str!(concat!("../", $path)))]
        #[cfg_attr(not(doctest), doc = apimachinery_derive::manual_page!($path))]
        pub mod $name {
            // Has Cargo notice an edit to the page.
            const _: &str = include_str!(concat!("../", $path));
        }
    )*};
}

/// Pages whose examples need crates that this one lacks. Another package runs them as its doctests.
macro_rules! pages_tested_elsewhere {
    ($($name:ident = $path:literal,)*) => {$(
        #[cfg_attr(not(doctest), doc = apimachinery_derive::manual_page!($path))]
        pub mod $name {
            // Has Cargo notice an edit to the page.
            const _: &str = include_str!(concat!("../", $path));
        }
    )*};
}

pages! {
    apply = "docs/apply.md",
    cli = "docs/cli.md",
    codecs = "docs/codecs.md",
    compatibility = "docs/compatibility.md",
    derive = "docs/derive.md",
    design = "docs/design.md",
    design_cluster = "docs/design-cluster.md",
    discovery = "docs/discovery.md",
    getting_started = "docs/getting-started.md",
    glossary = "docs/glossary.md",
    go_names = "docs/go-names.md",
    limits = "docs/limits.md",
    objects = "docs/objects.md",
    patches = "docs/patches.md",
    performance = "docs/performance.md",
    rest = "docs/rest.md",
    schemas = "docs/schemas.md",
    selectors = "docs/selectors.md",
    server = "docs/server.md",
    streams = "docs/streams.md",
    testing = "docs/testing.md",
    validation = "docs/validation.md",
    versions = "docs/versions.md",
    watch_cache = "docs/watch-cache.md",
    webhooks = "docs/webhooks.md",
    yaml = "docs/yaml.md",
}

pages_tested_elsewhere! {
    admission = "docs/admission.md",
    apiserver = "docs/apiserver.md",
    caches = "docs/caches.md",
    client = "docs/client.md",
    connecting = "docs/connecting.md",
    controllers = "docs/controllers.md",
    exec = "docs/exec.md",
    kube_rs = "docs/kube-rs.md",
    leader_election = "docs/leader-election.md",
    manifests = "docs/manifests.md",
    operator = "docs/operator.md",
    proxy = "docs/proxy.md",
    resources = "docs/resources.md",
    storage = "docs/storage.md",
    transport = "docs/transport.md",
    webhook_server = "docs/webhook-server.md",
}
