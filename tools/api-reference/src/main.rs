//! Writes `docs/api.md` from `wit/`. It goes by the layout of those files, which has one item or member on a line.

#[cfg(test)]
mod released;

use std::{collections::BTreeMap, fs, io, path::Path};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const HEAD: &str = "# Plugin API\n\nMade from [`wit/`](../wit) by `cargo run -p mortar-api-reference`. In Rust and in Python, \
                    a dash in a name is an\nunderscore. In TypeScript, names are in `camelCase`. Types are in `CamelCase`. The Rust SDK \
                    [wraps some interfaces](plugins.md#the-rust-sdk).\n";

fn main() -> io::Result<()> {
    fs::write(Path::new(REPOSITORY).join("docs/api.md"), reference()?)
}

fn reference() -> io::Result<String> {
    let mut sources = Vec::new();
    for entry in Path::new(REPOSITORY).join("wit").read_dir()? {
        sources.push(fs::read_to_string(entry?.path())?);
    }
    let (mut sections, mut page) = (BTreeMap::new(), HEAD.to_owned());
    for source in &sources {
        for (docs, line) in documented_lines(source) {
            if let Some(package) = line.strip_prefix("package ") {
                page += &format!("\nThe package is `{}`. {docs}\n", package.trim_end_matches(';'));
            }
        }
        sections.extend(interfaces_in(source));
    }

    let is_export = |name: &str| sources.iter().any(|source| source.contains(&format!("export {name};")));
    let mut body = String::new();
    for (heading, exported) in [("What a plugin calls", false), ("What the host calls", true)] {
        let chosen = || sections.iter().filter(|(name, _)| is_export(name) == exported);
        let links: Vec<String> = chosen().map(|(name, _)| format!("[{name}](#{name})")).collect();
        page += &format!("\n**{heading}:** {}\n", links.join(", "));
        body += &format!("\n## {heading}\n");
        body.extend(chosen().map(|(_, section)| section.as_str()));
    }
    Ok(page + &body)
}

/// Each one's name and Markdown.
fn interfaces_in(source: &str) -> Vec<(String, String)> {
    let (mut interfaces, mut is_inside) = (Vec::<(String, String)>::new(), false);
    for (docs, line) in documented_lines(source) {
        let (depth, item) =
            (line.len() - line.trim_start().len(), line.trim().trim_end_matches([';', ',', '{']).trim());
        if depth == 0 {
            let name = item.strip_prefix("interface ");
            interfaces.extend(name.map(|name| (name.to_owned(), format!("\n### {name}\n\n{docs}\n\n"))));
            is_inside = name.is_some();
        } else if let Some((_, section)) =
            interfaces.last_mut().filter(|_| is_inside && item != "}" && !item.starts_with("use "))
        {
            let (indent, separator) = if depth == 4 { ("", "<br>") } else { ("  ", ": ") };
            let docs = if docs.is_empty() { docs } else { format!("{separator}{}", docs.replace("\n\n", " ")) };
            *section += &format!("{indent}- `{}`{docs}\n", item.replace('%', "").replace(": func(", "("));
        }
    }
    interfaces
}

/// Each line of code, with the comment above it joined into paragraphs.
fn documented_lines(source: &str) -> Vec<(String, &str)> {
    let (mut lines, mut docs, mut since) = (Vec::new(), Vec::new(), None);
    for line in source.lines().filter(|line| !line.trim().is_empty()) {
        match line.trim().strip_prefix("///") {
            Some(text) => docs.push(text.trim()),
            None if let Some(version) = line.trim().strip_prefix("@since(version = ") => {
                since = Some(version.trim_end_matches(')'))
            }
            None => {
                let mut paragraphs: Vec<String> =
                    docs.split(|text| text.is_empty()).map(|texts| texts.join(" ")).collect();
                if let Some(last) = paragraphs.last_mut() {
                    last.extend(since.take().map(|version| format!(" Since {version}.")));
                }
                lines.push((paragraphs.join("\n\n"), line));
                docs.clear();
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interface_becomes_a_list_of_its_items_and_their_members() {
        let source = "/// Time.\ninterface clock {\n    use types.{error};\n\n    /// A\n    /// moment.\n    record moment {\n        \
                      /// From 0.\n        tick: u64,\n    }\n\n    /// Now.\n    now: func() -> moment;\n}\n";
        let section = "\n### clock\n\nTime.\n\n- `record moment`<br>A moment.\n  - `tick: u64`: From 0.\n- `now() -> moment`<br>Now.\n";
        assert_eq!(interfaces_in(source), [("clock".to_owned(), section.to_owned())]);
    }

    #[test]
    fn the_committed_page_is_current() {
        let committed = fs::read_to_string(Path::new(REPOSITORY).join("docs/api.md")).unwrap();
        assert!(committed == reference().unwrap(), "run `cargo run -p mortar-api-reference`");
    }
}
