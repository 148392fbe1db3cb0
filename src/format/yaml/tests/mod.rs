//! Tests of both transcoders and the splitter.

mod reading;
mod streams;
mod writing;

use super::read::tree::Transcoded;
use super::{from_json, to_json};
use crate::base::findings::{Findings, Wanted};
use crate::base::lines::located;
use crate::{Limits, Result};

/// The JSON of `yaml` and its findings, with lines and columns in place.
fn read_within(yaml: &str, limits: &Limits) -> Result<(String, Vec<String>)> {
    let mut findings = Findings::new(Wanted::All, limits);
    let json = to_json(yaml, limits, &mut findings).map_err(|error| located(error, yaml.as_bytes()))?;
    let findings = findings.into_vec().into_iter().map(|finding| located(finding, yaml.as_bytes()).to_string());
    Ok((json.as_ref().map_or("null", Transcoded::json).to_owned(), findings.collect()))
}

fn read(yaml: &str) -> Result<(String, Vec<String>)> {
    read_within(yaml, &Limits::new())
}

fn write(json: &str) -> String {
    let mut out = Vec::new();
    from_json(json, &mut out, &Limits::new()).unwrap();
    String::from_utf8(out).unwrap()
}

/// Texts of up to `most` of the `pieces`, the same on every run.
fn generated(pieces: &[&str], most: usize) -> impl Iterator<Item = String> {
    let mut state = 1_u64;
    let mut below = move |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    std::iter::repeat_with(move || (0..below(most + 1)).map(|_| pieces[below(pieces.len())]).collect())
}
