//! Prints one line for each public item in a file of rustdoc's JSON output.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).ok_or("usage: apimachinery-listing RUSTDOC_JSON")?;
    let api = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
    print!("{api}");
    Ok(())
}
