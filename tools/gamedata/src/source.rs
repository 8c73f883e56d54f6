//! Writes tables as compact Rust source.

use std::fmt::{self, Display};

const LINE_WIDTH: usize = 120;

#[derive(Default)]
pub struct Source(String);

impl Source {
    pub fn line(&mut self, text: impl Display) {
        self.0.push_str(&format!("{text}\n"));
    }

    /// `NAMES` by id, and `BY_NAME`, the ids in the order of their names, for binary search.
    pub fn names(&mut self, names: &[&str]) {
        let mut by_name: Vec<usize> = (0..names.len()).collect();
        by_name.sort_by_key(|&id| names[id]);
        self.array("NAMES", "&str", names.iter().map(|name| format!("{name:?}")));
        self.array("BY_NAME", "u16", by_name);
    }

    /// A module with a constant for each name.
    pub fn constants(&mut self, module: &str, ids: Vec<(String, usize)>) {
        self.line(format!("pub mod {module} {{"));
        for (name, id) in ids {
            self.line(format!("pub const {}: i32 = {id};", name.to_uppercase().replace(':', "_")));
        }
        self.line("}");
    }

    pub fn array(&mut self, name: &str, element_type: &str, values: impl IntoIterator<Item = impl Display>) {
        let values: Vec<_> = values.into_iter().collect();
        self.line(format!("pub static {name}: [{element_type}; {}] = [", values.len()));
        self.wrapped(values);
        self.line("];");
    }

    /// Values with a comma after each, on as few lines as they fit.
    pub fn wrapped(&mut self, values: impl IntoIterator<Item = impl Display>) {
        let mut line = String::new();
        for value in values.into_iter().map(|value| format!("{value},")) {
            if !line.is_empty() && line.len() + value.len() > LINE_WIDTH {
                self.line(std::mem::take(&mut line));
            }
            line.push_str(&value);
        }
        self.line(line);
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Pairs of a length and a value.
pub fn runs(values: &[u8]) -> impl Iterator<Item = String> {
    values.chunk_by(|a, b| a == b).map(|run| format!("({},{})", run.len(), run[0]))
}

/// The index of `value` among the `distinct` values, to which it is added when new.
pub fn intern<T: PartialEq>(distinct: &mut Vec<T>, value: T) -> usize {
    distinct.iter().position(|known| *known == value).unwrap_or_else(|| {
        distinct.push(value);
        distinct.len() - 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_with_their_sorted_order() {
        let mut source = Source::default();
        source.names(&["b", "c", "a"]);
        let expected =
            "pub static NAMES: [&str; 3] = [\n\"b\",\"c\",\"a\",\n];\npub static BY_NAME: [u16; 3] = [\n2,0,1,\n];\n";
        assert_eq!(source.to_string(), expected);
    }
}
