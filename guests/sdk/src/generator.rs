//! Making the land of a world. Implement [`Generator`], and name the type in [`generator!`](crate::generator!) beside
//! the plugin's own [`plugin!`](crate::plugin!).
//!
//! ```no_run
//! use mortar_sdk::generator::{Chunk, Generator, Palette};
//!
//! struct Desert;
//!
//! impl Generator for Desert {
//!     fn get_palette() -> Palette {
//!         Palette { blocks: vec!["sandstone".into()], biomes: vec!["desert".into()] }
//!     }
//!
//!     fn find_spawn(_seed: u64) -> (i32, i32, i32) {
//!         (0, 64, 0)
//!     }
//!
//!     fn generate(_seed: u64, _x: i32, _z: i32) -> Chunk {
//!         Chunk { sections: vec![vec![0]; 8], biomes: vec![0; 16] }
//!     }
//! }
//!
//! mortar_sdk::generator!(Desert);
//! ```
//!
//! These functions run away from the game, so they can call none of the host's.

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit",
        world: "land",
        pub_export_macro: true,
        export_macro_name: "export_land",
        default_bindings_module: "::mortar_sdk::generator::bindings",
        additional_derives: [PartialEq],
    });
}

pub use bindings::exports::mortar::plugin::generator::{Chunk, Guest as Generator, Palette};

/// Exports a [`Generator`], so that `world create` and `worlds::generate` can name this plugin.
#[macro_export]
macro_rules! generator {
    ($generator:ident) => {
        // Native builds, which run unit tests, have no host to export to.
        #[cfg(target_family = "wasm")]
        $crate::generator::bindings::export_land!($generator);
    };
}
