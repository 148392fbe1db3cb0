//! The round-trip kit, on every built-in kind.

use apimachinery::scheme::Scheme;
use apimachinery::testing::RoundTrip;

#[test]
fn every_built_in_kind_survives_every_format() {
    let scheme = Scheme::builder().install(apimachinery_api::register).build().unwrap();
    let report = RoundTrip::new(&scheme).seed(1).run().unwrap();
    println!("{report:?}");
    assert!(report.kinds > 300, "{report:?}");
}
