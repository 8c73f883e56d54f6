//! Look-ups in the generated tables.

use crate::generated::ids::DAMAGE_TYPES;

/// A plugin's own word for a cause counts as `generic`.
pub fn damage_type(cause: &str) -> i32 {
    let find = |name: &str| DAMAGE_TYPES.iter().position(|known| known.eq_ignore_ascii_case(name));
    find(cause.strip_prefix("minecraft:").unwrap_or(cause)).or_else(|| find("generic")).unwrap_or(0) as i32
}
