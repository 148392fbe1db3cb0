//! Golden files, against later editions of the kind that wrote them.

use std::fs;
use std::path::{Path, PathBuf};

use apimachinery::scheme::Scheme;
use apimachinery::testing::{Failure, Golden, Report};
use apimachinery::{Foreign, GroupVersionKind, Object, Reflect, Str};

use super::Pantry;
use crate::kitchen;

/// A scheme with an edition of one kind.
macro_rules! stove {
    ($($field:ident: $type:ty = $tag:tt),*) => {{
        #[derive(Clone, Debug, PartialEq, Reflect, Object)]
        #[object(group = "kitchen.example.com", version = "v1")]
        struct Stove {
            $(#[api(tag = $tag)] $field: $type),*
        }
        Scheme::builder().kind::<Stove>().build().unwrap()
    }};
}

fn first() -> Scheme {
    stove!(fuel: Str = 1, rings: i32 = 2, lit: bool = 3, clean: bool = 4)
}

/// A directory that does not exist yet.
fn directory(test: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden").join(test);
    _ = fs::remove_dir_all(&directory);
    directory
}

fn file(directory: &Path, extension: &str) -> PathBuf {
    directory.join(format!("kitchen.example.com.v1.Stove.{extension}"))
}

fn check(scheme: &Scheme, directory: &Path) -> Result<Report, Failure> {
    Golden::new(scheme, directory).update(false).run()
}

fn update(scheme: &Scheme, directory: &Path) -> Result<Report, Failure> {
    Golden::new(scheme, directory).update(true).run()
}

#[test]
fn missing_files_fail_until_they_are_asked_for() {
    let directory = directory("missing");
    assert!(check(&first(), &directory).unwrap_err().to_string().contains("APIMACHINERY_UPDATE_GOLDEN=1"));
    assert!(!directory.exists());
    update(&first(), &directory).unwrap();
    let report = check(&first(), &directory).unwrap();
    assert_eq!((report.objects, report.notes.len()), (apimachinery::codec::Format::ALL.len(), 0));
    fs::remove_file(file(&directory, "pb")).unwrap();
    assert!(check(&first(), &directory).unwrap_err().to_string().contains("Stove.pb"));
}

#[test]
fn the_content_of_the_files_is_pinned() {
    let directory = directory("pinned");
    update(&Scheme::builder().kind::<Pantry>().build().unwrap(), &directory).unwrap();
    let expected = concat!(
        r#"{"kind":"Pantry","apiVersion":"kitchen.example.com/v1","list":[1],"map":{"mapKey":2},"#,
        r#""value":{"valueKey":"valueValue"},"raw":{"rawKey":"rawValue"},"time":"2001-01-01T00:00:05Z","#,
        r#""micro":"2001-01-01T00:00:06.000006Z","duration":"7s","quantity":"8","port":"portValue","#,
        r#""bytes":"Ynl0ZXM=","single":11.5,"double":[[12.5]],"recipe":{"raw":{}},"grams":14}"#,
        "\n"
    );
    assert_eq!(fs::read_to_string(directory.join("kitchen.example.com.v1.Pantry.json")).unwrap(), expected);
    let listing = fs::read_to_string(directory.join("kitchen.example.com.v1.Pantry.fields")).unwrap();
    assert!(
        listing.contains("recipe.mix = 3\nrecipe.mix.parts = 1\nrecipe.mix.speed = 2\nrecipe.mix.speed.Fast = 0\n")
    );
}

#[test]
fn a_breaking_change_fails_and_names_the_field_even_when_updating() {
    let directory = directory("breaking");
    update(&first(), &directory).unwrap();
    let cases = [
        (stove!(gas: Str = 1, rings: i32 = 2, lit: bool = 3, clean: bool = 4), "fuel", "`gas` has its tag 1"),
        (stove!(fuel: Str = 1, rings: i32 = 9, lit: bool = 3, clean: bool = 4), "rings", "changed from 2 to 9"),
        (stove!(fuel: Str = 1, rings: i32 = 2, lit: bool = 4, clean: bool = 3), "clean", "changed from 4 to 3"),
        (stove!(fuel: Str = 1, lit: bool = 3, clean: bool = 4), "rings", "renamed or removed"),
        (stove!(fuel: Str = 1, rings: Str = 2, lit: bool = 3, clean: bool = 4), "rings", "expected a string"),
        // The same in JSON, but not in protobuf.
        (stove!(fuel: Str = 1, rings: f64 = 2, lit: bool = 3, clean: bool = 4), "rings", "Stove.pb"),
    ];
    for (scheme, path, message) in cases {
        for failure in [check(&scheme, &directory).unwrap_err(), update(&scheme, &directory).unwrap_err()] {
            assert_eq!(failure.path().to_string(), path, "{failure}");
            assert!(failure.to_string().contains(message), "{failure}");
        }
    }
    check(&first(), &directory).unwrap();
}

#[test]
fn the_formats_must_agree_with_each_other() {
    let directory = directory("agree");
    update(&stove!(low: i32 = 1, high: i32 = 2), &directory).unwrap();
    fs::remove_file(file(&directory, "fields")).unwrap();
    let failure = update(&stove!(low: i32 = 2, high: i32 = 1), &directory).unwrap_err();
    assert_eq!((failure.path().to_string().as_str(), failure.values()), ("low", Some(("1", "2"))));
}

#[test]
fn a_field_may_be_added_moved_or_widened() {
    let directory = directory("added");
    update(&first(), &directory).unwrap();
    let second = stove!(timer: u8 = 5, rings: i64 = 2, fuel: Str = 1, lit: bool = 3, clean: bool = 4);
    assert!(check(&second, &directory).unwrap().notes[0].contains("out of date"));
    update(&second, &directory).unwrap();
    assert_eq!(check(&second, &directory).unwrap().notes, [""; 0]);
    assert_eq!(check(&first(), &directory).unwrap_err().path().to_string(), "timer");
}

#[test]
fn a_field_that_is_removed_on_purpose_keeps_its_tag() {
    let directory = directory("removed");
    fs::create_dir_all(&directory).unwrap();
    fs::write(file(&directory, "fields"), "fuel = 1\nrings = 2 removed\nrings.size = 1\n").unwrap();
    update(&stove!(fuel: Str = 1), &directory).unwrap();
    let failure = check(&stove!(fuel: Str = 1, ovens: i32 = 2), &directory).unwrap_err();
    assert_eq!(failure.path().to_string(), "ovens");
    assert!(failure.to_string().contains("the removed `rings`"), "{failure}");

    fs::write(file(&directory, "fields"), "fuel = 1\nrings\n").unwrap();
    assert!(check(&first(), &directory).unwrap_err().to_string().contains("line 2"));
}

#[test]
fn the_files_of_a_kind_that_is_gone_fail() {
    let directory = directory("gone");
    update(&first(), &directory).unwrap();
    let failure = update(kitchen::codecs().scheme(), &directory).unwrap_err();
    assert!(failure.to_string().contains("Stove.") && failure.to_string().contains("no kind"), "{failure}");
}

#[test]
fn only_the_users_own_kinds_have_files() {
    let directory = directory("own");
    update(kitchen::codecs().scheme(), &directory).unwrap();
    // Oven, OvenList and Ticket, but neither Status nor the options.
    assert_eq!(check(kitchen::codecs().scheme(), &directory).unwrap().kinds, 3);
}

#[test]
fn a_serde_only_kind_is_noted_until_it_has_a_sample() {
    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Stove {
        fuel: String,
    }
    let gvk = GroupVersionKind::new("kitchen.example.com", "v1", "Stove");
    let (scheme, directory) = (Scheme::builder().kind_as::<Foreign<Stove>>(gvk).build().unwrap(), directory("serde"));
    assert!(update(&scheme, &directory).unwrap().notes[0].contains("serde-only"));
    Golden::new(&scheme, &directory).update(true).sample(Foreign(Stove { fuel: "gas".into() })).run().unwrap();
    assert!(fs::read_to_string(file(&directory, "yaml")).unwrap().contains("fuel: gas"));
}

#[test]
fn files_still_pass_when_an_empty_field_is_left_out() {
    macro_rules! menus {
        ($($option:meta),*) => {{
            #[derive(Clone, Debug, PartialEq, Reflect, Object)]
            #[object(group = "kitchen.example.com", version = "v1")]
            struct Menu {
                $(#[$option])*
                title: Str,
                // The sample leaves a type within itself empty.
                sections: Vec<Self>,
            }
            Scheme::builder().kind::<Menu>().build().unwrap()
        }};
    }
    let directory = directory("left-out");
    update(&menus!(), &directory).unwrap();
    let written = fs::read_to_string(directory.join("kitchen.example.com.v1.Menu.yaml")).unwrap();
    assert!(written.contains(r#"title: """#), "{written}");
    check(&menus!(api(default = "Lunch")), &directory).unwrap();
}
