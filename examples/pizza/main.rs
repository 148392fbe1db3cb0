//! Reads a Pizza in any format on stdin, and prints it as JSON in the version given; or prints its CRD:
//!
//! ```sh
//! cargo run --example pizza -- v1beta1 < examples/pizza/lunch.yaml
//! cargo run --example pizza -- crd
//! ```

mod api;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::process::ExitCode;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::schema::WebhookAddress;
use apimachinery::scheme::Scheme;
use apimachinery::{GroupVersion, Unstructured, yaml};

fn main() -> ExitCode {
    let Some(version) = std::env::args().nth(1) else {
        eprintln!("usage: pizza v1alpha1|v1beta1 < FILE\n       pizza crd");
        return ExitCode::from(2);
    };
    run(&version).inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(version: &str) -> Result<(), Box<dyn std::error::Error>> {
    if version == "crd" {
        return Ok(std::io::stdout().write_all(yaml::to_string(&crd()?)?.as_bytes())?);
    }
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input)?;
    Ok(std::io::stdout().write_all(&convert(&input, version)?)?)
}

fn crd() -> apimachinery::Result<Unstructured> {
    api::crd(WebhookAddress::service("restaurant", "pizza-webhook", 443, "/convert"))
}

fn convert(input: &[u8], version: &str) -> apimachinery::Result<Vec<u8>> {
    let version = if version.contains('/') { version.parse()? } else { GroupVersion::new(api::GROUP, version) };
    let codecs = CodecFactory::new(Scheme::builder().install(api::register).build()?);
    let decoded = codecs.decoder().to_version(version).decode(input)?;
    for finding in decoded.findings() {
        eprintln!("warning: {finding}");
    }
    codecs.encoder(Format::Json).to_vec(decoded.object())
}
