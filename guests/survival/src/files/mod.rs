//! The files of the data folder.

pub mod recipe_file;
pub mod settings;
