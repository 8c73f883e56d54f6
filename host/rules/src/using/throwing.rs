//! Throwing snowballs, eggs, ender pearls and potions.

use mortar_data::{DVec3, EntityKind, GameMode, Hand, Item, ItemStack, ItemTag, Sound};
use mortar_world::{Cue, Index, Projectile, Universe};

use super::report_use;
use crate::{
    actions::{self, direction},
    drops, hands, projectiles, spawning,
};

const LIFETIME_TICKS: u64 = 1_200;
/// A potion is lobbed this many degrees above the line of sight.
const LOB_DEGREES: f32 = 20.0;

/// Returns what an item flies as, if it can be thrown, and the sound of the throw.
pub(super) fn flight_of(item: Item) -> Option<(EntityKind, Sound)> {
    Some(match item {
        Item::ENDER_PEARL => (EntityKind::ENDER_PEARL, Sound::ENTITY_ENDER_PEARL_THROW),
        Item::LINGERING_POTION => (EntityKind::LINGERING_POTION, Sound::ENTITY_LINGERING_POTION_THROW),
        Item::SNOWBALL => (EntityKind::SNOWBALL, Sound::ENTITY_SNOWBALL_THROW),
        Item::SPLASH_POTION => (EntityKind::SPLASH_POTION, Sound::ENTITY_SPLASH_POTION_THROW),
        _ if item.has_tag(ItemTag::EGGS) => (EntityKind::EGG, Sound::ENTITY_EGG_THROW),
        _ => return None,
    })
}

/// Throws one of what a hand holds, the way that the player looks.
pub(super) fn throw(universe: &mut Universe, player: Index, hand: Hand, item: &ItemStack) {
    let Some((kind, sound)) = flight_of(item.item).filter(|_| drops::has_room_for_loose_entity(&universe.entities))
    else {
        return;
    };
    let body = universe.entities.body(player);
    let ahead = direction(body.yaw, body.pitch);
    let (velocity, gravity) = match kind {
        EntityKind::LINGERING_POTION | EntityKind::SPLASH_POTION => {
            (ahead.with_y(direction(body.yaw, body.pitch - LOB_DEGREES).y).normalize_or_zero() * 0.5, 0.05)
        }
        _ => (ahead * 1.5, 0.03),
    };
    let (shooter, expires_at_tick) = (Some(universe.entities.id(player)), universe.clock.tick + LIFETIME_TICKS);
    let position = actions::eyes(&universe.entities, player) - DVec3::Y * 0.1;
    let projectile = Projectile { shooter, damage: 0.0, gravity, expires_at_tick };
    let thrown = spawning::launch(universe, body.world, kind, (position, velocity), projectile);
    let Some(thrown) = thrown.ok().and_then(|id| universe.entities.find(id)) else { return };
    projectiles::carry(&mut universe.entities, thrown, item.clone());
    if !universe.entities.is_in_mode(player, GameMode::Creative) {
        hands::take_held(&mut universe.entities, player, hand, 1);
    }
    universe.events.cue(Cue::Sound { world: body.world, position, sound, maker: None });
    report_use(universe, player, hand, item);
}
