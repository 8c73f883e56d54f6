//! Item stacks on the wire. A component's [`Shape`](mortar_data::Shape) gives its layout in both directions.
//!
//! Only the components that a client draws are sent. Those that would make it predict what the server does not do,
//! such as `tool` and `food`, stay on the server.

mod read;
mod text;
mod write;

use mortar_data::Registry;
pub use read::CreativeStack;
pub use write::Marks;
pub(crate) use write::{put_marked_stack, put_stack};

/// The entry of `custom_data` that holds a stack's mark.
const MARK: &str = "mortar:stack";

/// What is added to an entry's id. Where a packet may spell an entry out in full, 0 announces that.
fn id_offset(registry: Registry) -> i32 {
    use Registry::*;
    matches!(registry, BannerPattern | Instrument | PaintingVariant | TrimMaterial | TrimPattern).into()
}
