//! The config reader that Mortar and its plugins share.
//!
//! It reads YAML as admins really save it, and reports what is wrong with file, line, cause and a suggestion. A reader
//! that fails records a [`Problem`] in its [`Document`] and returns `None`, so one pass collects all of a file's
//! problems. The crate does no I/O and is deterministic.
//!
//! ```
//! use mortar_config::{Document, plain_name};
//!
//! let file = "\
//! isEnabled: yes
//! lives: '20'
//! waves:
//! - entityType = minecraft:Zombie : healthMultiplier = 1,5 : fast
//! ";
//! let document = Document::parse("waves.yml", file.as_bytes());
//! let root = document.root();
//! root.known_keys(&["isEnabled", "lives", "waves"]);
//! assert_eq!(root.get("isEnabled").and_then(|node| node.boolean()), Some(true));
//! assert_eq!(root.get("lives").and_then(|node| node.integer_in(1..=100)), Some(20));
//!
//! for wave in root.require("waves").map(|node| node.lines()).unwrap_or_default() {
//!     for field in wave.fields(':') {
//!         match field.key {
//!             "entityType" => assert_eq!(field.string().map(plain_name).as_deref(), Some("zombie")),
//!             "healthMultiplier" => assert_eq!(field.number(), None),
//!             flag => assert_eq!(flag, "fast"),
//!         }
//!     }
//! }
//!
//! assert!(document.has_errors());
//! assert_eq!(
//!     document.problems()[0].to_string(),
//!     "waves.yml:4: `healthMultiplier` should be a number, not `1,5`; write `1.5`",
//! );
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod deserialize;
mod document;
mod edit;
mod encoding;
mod fields;
pub mod limits;
mod line;
mod names;
mod node;
mod problem;
mod quoting;
mod rewrite;
mod scalars;
mod spelling;
mod syntax;
mod tree;

pub use document::Document;
pub use edit::{NewValue, set_keys};
pub use encoding::decode;
pub use fields::Field;
pub use names::{is_yaml, nearest, plain_name, yaml_stem};
pub use node::Node;
pub use problem::{Problem, Severity, quoted};
pub use rewrite::Scalar;
