//! What other build tools make by default is refused with the flag that avoids it.

use mortar_tests::{Folder, Game, assert_has};

fn refusal_of(component: &str) -> String {
    let folder = Folder::empty().with_file("plugins/foreign.wasm", wat::parse_str(component).unwrap());
    Game::sim(&folder).take_logs().join("\n")
}

#[test]
fn an_async_component_is_named_as_one() {
    for builtin in ["waitable-set.new", "context.get i32 0", "task.cancel"] {
        let refusal = refusal_of(&format!("(component (core func (canon {builtin})))"));
        assert_has(&refusal, &["foreign.wasm", "async feature", "--backend-qjs-disable-async", "--sync"]);
    }
}

#[test]
fn an_import_of_wasi_http_is_named() {
    let component = r#"(component
        (import "wasi:http/outgoing-handler@0.2.3" (instance (export "handle" (func))))
        (instance $lifecycle)
        (export "mortar:plugin/lifecycle@1.1.0" (instance $lifecycle)))"#;
    assert_has(&refusal_of(component), &["foreign.wasm", "imports wasi:http", "--disable http fetch-event"]);
}
