//! Reading a `Kubeconfig` from files and from text.

use apimachinery_client::Config;
use apimachinery_client::config::{Kubeconfig, Pem};

use super::{SHOP, message, write};

#[test]
fn contexts_are_listed_by_name() {
    let kubeconfig = Kubeconfig::from_text(SHOP).unwrap();
    let listed: Vec<_> = kubeconfig.contexts().map(|it| (it.name, it.cluster, it.user, it.namespace)).collect();
    assert_eq!(listed, [("other", Some("c"), None, Some("default")), ("x", Some("c"), Some("u"), None)]);
    assert_eq!(kubeconfig.current_context(), Some("x"));
}

#[test]
fn a_file_that_is_named_must_exist() {
    let folder = tempfile::tempdir().unwrap();
    let present = write(folder.path(), "present", SHOP);
    let gone = folder.path().join("gone");
    let error = Kubeconfig::from_files([&present, &gone]).unwrap_err();
    assert!(message(&error).contains(gone.to_str().unwrap()));

    let kubeconfig = Kubeconfig::from_files([&present, &present]).unwrap();
    assert_eq!(kubeconfig.files(), [present.as_path()]);
    let origin = kubeconfig.resolve(None).unwrap().origin.unwrap();
    assert_eq!(origin, format!("kubeconfig {}: context \"x\"", present.display()));
}

#[test]
fn content_in_place_of_a_path_is_not_quoted() {
    assert!(message(&Kubeconfig::from_file(SHOP).unwrap_err()).contains("from_text"));
}

#[test]
fn paths_in_text_count_from_the_working_directory() {
    let text = SHOP.replace("server:", "certificate-authority: Cargo.toml, server:");
    let config = Kubeconfig::from_text(text).unwrap().resolve(None).unwrap();
    let expected = std::env::current_dir().unwrap().join("Cargo.toml");
    assert_eq!(config.tls.certificate_authority, Some(Pem::File(expected)));
}

#[test]
fn a_file_that_powershell_wrote_reads_as_a_clean_one() {
    let text = format!("\u{feff}{}", SHOP.replace('\n', "\r\n"));
    let little_endian: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [little_endian, big_endian] {
        let config = Kubeconfig::from_text(bytes).unwrap().resolve(None).unwrap();
        assert_eq!(config.server, "https://shop.test");
        assert_eq!(config.credentials.token.unwrap().expose(), "hush");
    }
}

#[test]
fn the_placeholders_of_kubectl_config_view_are_explained() {
    let text = SHOP.replace("server:", "certificate-authority-data: DATA+OMITTED, server:");
    assert!(message(&Kubeconfig::from_text(text).unwrap().resolve(None).unwrap_err()).contains("--raw"));
}

#[test]
fn a_huge_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(65 << 20).unwrap();
    assert!(message(&Kubeconfig::from_file(file.path()).unwrap_err()).contains("larger than 64 MiB"));
}

#[test]
fn debug_hides_the_secrets_in_a_url_that_the_caller_set() {
    let shown = format!("{:?}", Config::new("https://jo:hush@shop.test:6443/k8s?token=hush".parse().unwrap()));
    assert!(shown.contains("https://shop.test:6443/k8s") && !shown.contains("hush"), "{shown}");
}
