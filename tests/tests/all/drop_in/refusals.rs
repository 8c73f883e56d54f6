//! A file that is not a plugin gets one line on what it is and what to do.

use mortar_tests::{Folder, Game, assert_has, guest};

use crate::containment::raw_plugin::RawPlugin;

#[test]
fn each_kind_of_wrong_file_gets_its_line() {
    let newer = RawPlugin { api_version: Some("1.99.0"), ..RawPlugin::default() };
    let imports = r#"(import "mortar:plugin/weather@1.0.0" (instance (export "rain" (func))))"#;
    let misnamed = RawPlugin { describe: "(i32.store8 (i32.const 128) (i32.const 47))", ..RawPlugin::default() };
    let cases: [(&str, Vec<u8>, [&str; 2]); 9] = [
        ("Essentials.jar", b"PK\x03\x04".to_vec(), ["is a Java plugin", "look for a .wasm version"]),
        ("core.wasm", wat::parse_str("(module)").unwrap(), ["core WebAssembly module", "mortar-sdk"]),
        ("other.wasm", wat::parse_str("(component)").unwrap(), ["not a Mortar plugin", "mortar-sdk"]),
        ("newer.wasm", newer.build(), ["built for plugin API 1.99.0", "update Mortar"]),
        ("needy.wasm", RawPlugin { imports, ..RawPlugin::default() }.build(), ["weather", "update Mortar"]),
        ("misnamed.wasm", misnamed.build(), ["its name \"/aw\"", "tell its author"]),
        ("page.wasm", b"<!DOCTYPE html>".to_vec(), ["is not WebAssembly", "download it again"]),
        ("empty.wasm", Vec::new(), ["is empty", "copy it again"]),
        ("a-copy.wasm", guest("ledger"), ["second copy of ledger, which runs from ledger.wasm", "remove one"]),
    ];
    for (file, content, parts) in cases {
        let folder = Folder::empty().with_plugin("ledger").with_file(&format!("plugins/{file}"), content);
        let mut game = Game::sim(&folder);
        game.server.rescan_plugins();
        let logs = game.take_logs();
        assert_eq!((logs.len(), logs[0].lines().count()), (1, 1), "{logs:#?}");
        assert_has(&logs[0], &[&format!("plugins/{file}:"), parts[0], parts[1]]);
        assert_eq!(game.run("plugins").as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_component_with_only_the_lifecycle_is_a_plugin_and_other_files_are_passed_over() {
    let folder = Folder::empty().with_file("plugins/raw.wasm", RawPlugin::default().build());
    ["notes.txt", ".hidden.wasm", "new.wasm.part"]
        .iter()
        .for_each(|name| folder.write(&format!("plugins/{name}"), "?"));
    let mut game = Game::sim(&folder);
    assert_eq!((game.take_logs(), game.state_of("raw")), (Vec::new(), "running".into()));
}
