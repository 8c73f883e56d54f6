//! The host's source keeps the shape that `docs/architecture.md` describes.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

const MOST_FILES_PER_TYPE: usize = 5;

/// The crates that each crate leads to, all by the names of their folders in `host/`.
type Graph = BTreeMap<String, BTreeSet<String>>;

#[test]
fn each_host_crate_depends_only_on_what_the_diagram_lets_it_reach() {
    let diagram = arrows_in(&fs::read_to_string(repository().join("docs/architecture.md")).unwrap());
    let crates = host_dependencies();
    assert!(crates["server"].contains("runtime"), "cargo's answer was misread: {crates:?}");
    assert_eq!(Vec::from_iter(diagram.keys()), Vec::from_iter(crates.keys()), "the diagram's crates, and host/");

    for (name, dependencies) in &crates {
        let allowed = reached_from(&diagram, name);
        assert!(!allowed.contains(name), "the diagram has a cycle through {name}");
        let others = Vec::from_iter(dependencies.difference(&allowed));
        assert!(others.is_empty(), "{name} depends on {others:?}, and no arrows lead there in docs/architecture.md");
    }
}

#[test]
fn no_host_type_has_its_methods_in_more_than_a_handful_of_files() {
    let mut files_of = BTreeMap::<(String, String), BTreeSet<PathBuf>>::new();
    for name in host_dependencies().into_keys() {
        for file in sources_under(&repository().join("host").join(&name).join("src")) {
            for kind in fs::read_to_string(&file).unwrap().lines().filter_map(inherent_impl_of) {
                files_of.entry((name.clone(), kind.to_owned())).or_default().insert(file.clone());
            }
        }
    }
    assert!(files_of.contains_key(&("server".into(), "Server".into())), "the sources were misread");
    files_of.retain(|_, files| files.len() > MOST_FILES_PER_TYPE);
    assert!(files_of.is_empty(), "split these into types of their own, or into functions: {files_of:#?}");
}

#[test]
fn inherent_impls_are_told_from_those_of_traits() {
    for (line, expected) in [
        ("impl Server {", Some("Server")),
        ("impl crate::Server {", Some("Server")),
        ("impl PluginLoader<'_> {", Some("PluginLoader")),
        ("impl<T: Into<Vec<u8>>, F: Fn() -> T> Queue<T, F> {", Some("Queue")),
        ("impl<T> Drop for Queue<T> {", None),
        ("implode();", None),
    ] {
        assert_eq!(inherent_impl_of(line), expected, "{line}");
    }
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// Reads the lines `a --> b` and `a --> b & c` of a page's first Mermaid block.
fn arrows_in(page: &str) -> Graph {
    let block = page.split_once("```mermaid").and_then(|(_, rest)| rest.split_once("```")).expect("no diagram").0;
    let mut graph = Graph::new();
    for line in block.lines() {
        let steps: Vec<&str> = line.split("-->").collect();
        for pair in steps.windows(2) {
            for to in pair[1].split('&').map(str::trim) {
                graph.entry(to.to_owned()).or_default();
                pair[0]
                    .split('&')
                    .for_each(|from| _ = graph.entry(from.trim().to_owned()).or_default().insert(to.to_owned()));
            }
        }
    }
    graph
}

fn reached_from(graph: &Graph, start: &str) -> BTreeSet<String> {
    let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(&graph[start]));
    while let Some(next) = waiting.pop() {
        if reached.insert(next.clone()) {
            waiting.extend(&graph[next]);
        }
    }
    reached
}

/// Asks Cargo. What only a crate's tests depend on is left out.
fn host_dependencies() -> Graph {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(repository()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();

    let host = Path::new(metadata["workspace_root"].as_str().unwrap()).join("host");
    let crate_at =
        |path: &Value| Some(Path::new(path.as_str()?).strip_prefix(&host).ok()?.iter().next()?.to_str()?.to_owned());
    let dependencies_of = |package: &Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        all.filter(|used| used["kind"] != "dev").filter_map(|used| crate_at(&used["path"])).collect()
    };
    let packages = metadata["packages"].as_array().unwrap().iter();
    packages.filter_map(|package| Some((crate_at(&package["manifest_path"])?, dependencies_of(package)))).collect()
}

/// Lists the Rust files under a folder, without `tests.rs` and `tests/`.
fn sources_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    let files = paths.flat_map(|path| if path.is_dir() { sources_under(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Returns the type whose inherent `impl` block starts on a line that rustfmt has laid out.
fn inherent_impl_of(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("impl").filter(|rest| rest.starts_with([' ', '<']) && !rest.contains(" for "))?;
    let mut depth = 0;
    let after_generics = rest.char_indices().find(|&(at, letter)| {
        depth += i32::from(letter == '<') - i32::from(letter == '>' && !rest[..at].ends_with('-'));
        depth == 0 && letter == ' '
    })?;
    rest[after_generics.0 + 1..].split(['<', ' ']).next()?.rsplit("::").next()
}
