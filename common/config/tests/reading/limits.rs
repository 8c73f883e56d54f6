//! Files past a limit are refused; files within one are read.

use mortar_config::limits::{MAX_DEPTH, MAX_FILE_BYTES, MAX_PROBLEMS};

use crate::{parse, problems};

fn assert_refused(file: &str, cause: &str) {
    let document = parse(file);
    let found = problems(&document);
    assert!(document.has_errors() && document.root().is_null());
    assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
}

#[test]
fn size_is_limited() {
    assert!(!parse(&"#".repeat(MAX_FILE_BYTES)).has_errors());
    assert_refused(&"#".repeat(MAX_FILE_BYTES + 1), "larger than 2 MiB");
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(!parse(&nested(MAX_DEPTH)).has_errors());
    assert_refused(&nested(MAX_DEPTH + 1), "nest more than 64");
    assert_refused(&nested(100_000), "nest more than 64");
    assert_refused(&"- ".repeat(100_000), "nest more than 64");
}

#[test]
fn aliases_cannot_nest_past_the_limit() {
    let chain: String = (1..100).map(|n| format!("k{n}: &k{n} [*k{}]\n", n - 1)).collect();
    assert_refused(&format!("k0: &k0 x\n{chain}"), "nest more than 64");
}

#[test]
fn aliases_cannot_multiply_a_file() {
    let levels: String = (1..12).map(|n| format!("k{n}: &k{n} [{}]\n", format!("*k{},", n - 1).repeat(9))).collect();
    assert_refused(&format!("k0: &k0 x\n{levels}"), "aliases repeat");
    assert_refused(&format!("a: &t {}\nb: [{}]", "x".repeat(100_000), "*t,".repeat(100)), "aliases repeat");
}

#[test]
fn a_flood_of_warnings_is_cut_short_and_hides_no_error() {
    let document = parse(&(0..5000).map(|n| format!("k{n}: x\n")).collect::<String>());
    document.root().known_keys(&["name"]);
    assert_eq!(document.root().get("k4999").unwrap().number(), None);
    let found = problems(&document);
    assert_eq!(found.len(), MAX_PROBLEMS + 2);
    assert!(found[MAX_PROBLEMS].starts_with("a.yml:5000: `k4999` should be a number"));
    assert!(found[MAX_PROBLEMS + 1].starts_with("a.yml: only the first 100 warnings"));
}
