//! Worlds, private instances of them, and time.
//!
//! ```no_run
//! # use mortar_sdk::prelude::*;
//! # fn open() -> Result {
//! let Some(template) = worlds::find_template("maps", "arena")? else { fail!("There is no arena.") };
//! let world = worlds::create_private(&worlds::free_name("arena", 1), &template, "overworld", worlds::NOON)?;
//! # Ok(()) }
//! ```

pub use crate::bindings::mortar::plugin::worlds::*;
use crate::content;

/// The sun is at its highest at this time of day.
pub const NOON: u64 = 6_000;

/// Returns a name such as `arena_3`, with the lowest number from `first` on that no world has.
pub fn free_name(stem: &str, first: u32) -> String {
    (first..).map(|number| format!("{stem}_{number}")).find(|name| find(name).is_none()).unwrap_or_default()
}

/// Makes a world for one game, with this sky, whose time of day stands still. A [lease](crate::leases) is the way home.
pub fn create_private(name: &str, template: &Template, dimension: &str, day_time: u64) -> Result<WorldId, Error> {
    let world = create(name, template)?;
    let staged = set_dimension(world, dimension).and_then(|()| set_day_time(world, day_time, false));
    staged.or_else(|cause| remove(world).and(Err(cause))).map(|()| world)
}

/// Finds the Anvil folder, `.schem` or `.nbt` of this name, in any letter case, under a folder of the plugin's. Failing
/// that, it finds the server's world of that name.
pub fn find_template(folder: &str, name: &str) -> Result<Option<Template>, Error> {
    let path = format!("{folder}/{name}");
    let (folder, stem) = path.rsplit_once('/').unwrap_or_default();
    let stem = stem.to_lowercase();
    let is_it = |file: &str| matches!(file.to_lowercase().strip_prefix(&stem), Some("" | ".schem" | ".nbt"));
    Ok(match content::entries(folder)?.into_iter().find(|entry| is_it(&entry.name)) {
        Some(entry) => Some(Template::File(format!("{folder}/{}", entry.name).trim_start_matches('/').to_owned())),
        None => find(name).map(Template::CopyOf),
    })
}
