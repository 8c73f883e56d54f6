//! Telling everyone of a player's death, in Minecraft's words.

use mortar_data::EntityKind;
use mortar_world::{Death, Entities, Index};

/// Returns the chat line for a death, as markup. Only a player's has one.
pub(super) fn message(entities: &Entities, death: &Death) -> Option<String> {
    let victim = entities.find(death.entity).filter(|_| death.kind == EntityKind::PLAYER)?;
    let killer = death.killer.and_then(|id| entities.find(id)).filter(|&killer| killer != victim);
    let (alone, by) = words_for(&death.cause);
    let victim = entities.player_name(victim);
    Some(match killer {
        Some(killer) => format!("{victim} {by} {}", name_of(entities, killer)),
        None => format!("{victim} {alone}"),
    })
}

/// Returns the words for a death without a killer, and those that come before a killer's name.
fn words_for(cause: &str) -> (&'static str, &'static str) {
    match cause {
        "arrow" => ("was shot", "was shot by"),
        "cactus" => ("was pricked to death", "walked into a cactus while trying to escape"),
        "drown" => ("drowned", "drowned while trying to escape"),
        "explosion" | "player_explosion" => ("blew up", "was blown up by"),
        "fall" => ("hit the ground too hard", "hit the ground too hard while trying to escape"),
        "falling_anvil" => ("was squashed by a falling anvil", "was squashed by a falling anvil while fighting"),
        "fireball" => ("went up in flames", "was fireballed by"),
        "freeze" => ("froze to death", "was frozen to death by"),
        "generic_kill" => ("was killed", "was killed while fighting"),
        "hot_floor" => ("discovered the floor was lava", "walked into the danger zone due to"),
        "in_fire" | "campfire" => ("went up in flames", "walked into fire while fighting"),
        "in_wall" => ("suffocated in a wall", "suffocated in a wall while fighting"),
        "lava" => ("tried to swim in lava", "tried to swim in lava to escape"),
        "lightning_bolt" => ("was struck by lightning", "was struck by lightning while fighting"),
        "magic" | "indirect_magic" => ("was killed by magic", "was killed by magic while trying to escape"),
        "mob_attack" | "player_attack" | "mob_projectile" => ("was slain", "was slain by"),
        "on_fire" => ("burned to death", "was burned to a crisp while fighting"),
        "out_of_world" => ("fell out of the world", "didn't want to live in the same world as"),
        "starve" => ("starved to death", "starved to death while fighting"),
        "thorns" => ("was killed", "was killed while trying to hurt"),
        "thrown" => ("was pummeled", "was pummeled by"),
        "trident" => ("was impaled", "was impaled by"),
        "wither" => ("withered away", "withered away while fighting"),
        _ => ("died", "died because of"),
    }
}

/// A mob without a name goes by its kind, as in `Cave Spider`.
fn name_of(entities: &Entities, index: Index) -> String {
    let capitalised = |word: &str| {
        word.split_at_checked(1).map(|(first, rest)| first.to_ascii_uppercase() + rest).unwrap_or_default()
    };
    let kind = || entities.body(index).kind.name().split('_').map(capitalised).collect::<Vec<_>>().join(" ");
    entities.details(index).name.as_ref().map_or_else(kind, |name| name.replace('\n', " "))
}
