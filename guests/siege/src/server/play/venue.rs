//! A game's world: generated land with survival on, or else a plain and a kit.

use mortar_sdk::{
    prelude::*,
    requests::{NoAnswer, Request},
    text::verbatim,
    worlds::{Generation, Template},
};
use serde::{Deserialize, Serialize};

use super::{
    Games,
    game::{Game, Provision},
};
use crate::server::Siege;

const GENERATOR: &str = "terrain";
/// The first nine fill the hotbar.
const KIT: [(&str, u8); 19] = [
    ("iron_sword", 1),
    ("iron_pickaxe", 1),
    ("cobblestone", 64),
    ("cobblestone", 64),
    ("dirt", 64),
    ("bow", 1),
    ("water_bucket", 1),
    ("lava_bucket", 1),
    ("torch", 32),
    ("cobblestone", 64),
    ("cobblestone", 64),
    ("oak_planks", 64),
    ("ladder", 16),
    ("oak_door", 2),
    ("iron_shovel", 1),
    ("arrow", 64),
    ("bread", 32),
    ("shield", 1),
    ("iron_chestplate", 1),
];

/// Turns survival on in a world.
#[derive(Serialize, Deserialize)]
pub struct Enable {
    world: String,
    /// The horde is the only monster.
    monsters: bool,
    /// Nobody sleeps a night away.
    sleep: bool,
}

impl Request for Enable {
    const PLUGIN: &str = "survival";
    const NAME: &str = "enable";
    type Answer = serde_json::Value;
}

/// Makes a world in which a day has just begun.
pub fn create(seed: u64) -> Result<(WorldId, Provision)> {
    let name = worlds::free_name("siege", 1);
    let generation = Generation { generator: GENERATOR.to_owned(), seed, permanent: false };
    let warn = |cause: mortar_sdk::Error| log::warn(verbatim(format_args!("{name} is flat: {}", cause.message())));
    let has_both = messaging::is_running(GENERATOR) && messaging::is_running(Enable::PLUGIN);
    let (world, provision) = match has_both.then(|| worlds::generate(&name, &generation).map_err(warn)) {
        Some(Ok(world)) => (world, Provision::Survival),
        _ => (worlds::create(&name, &Template::Flat)?, Provision::Kit),
    };
    // No wave comes on Peaceful, so nights would be free.
    worlds::set_difficulty(world, "normal")?;
    worlds::set_day_time(world, 0, true)?;
    Ok((world, provision))
}

pub fn enable_survival(world: WorldId) -> Result {
    requests::send(&Enable { world: worlds::info(world)?.name, monsters: false, sleep: false }, world).map(drop)
}

/// A party that cannot craft gets the kit, on whatever land it has.
pub fn answered(siege: &mut Siege, world: WorldId, answer: Result<serde_json::Value, NoAnswer>) -> Result {
    let (Err(why), Some(mut game)) = (answer, siege.games.by_world.edit(&world)) else { return Ok(()) };
    log::warn(verbatim(format_args!("a party gets the kit, since survival was not turned on: {why}")));
    game.provision = Provision::Kit;
    hand_out_kits(&mut game)
}

/// Notices when the plugin `survival` has stopped, or runs again.
pub fn follow_survival(games: &mut Games, world: WorldId) -> Result {
    let Some(mut game) = games.by_world.edit(&world) else { return Ok(()) };
    match (game.provision, messaging::is_running(Enable::PLUGIN)) {
        (Provision::Survival, false) => {
            game.provision = Provision::Interrupted;
            game.tell("&eCrafting has stopped on this server, so each of you gets a kit.");
            hand_out_kits(&mut game)
        }
        (Provision::Interrupted, true) => {
            game.provision = Provision::Survival;
            enable_survival(world)
        }
        _ => Ok(()),
    }
}

/// Gives a kit to each player who stands and has had none, if the game calls for it.
pub fn hand_out_kits(game: &mut Game) -> Result {
    if game.provision == Provision::Survival {
        return Ok(());
    }
    for member in game.members.iter_mut().filter(|member| !member.has_kit && !member.has_fallen) {
        // What goes to someone whose lease has just ended would be theirs to keep.
        let Some(player) = member.player().filter(|_| leases::is_held_by::<Siege>(&member.key)) else { continue };
        member.has_kit = true;
        let place = entities::locate(player)?;
        for (item, count) in KIT {
            let count = players::give(player, &ItemStack { count, ..ItemStack::of(item) })?;
            if count > 0 {
                // The plugin may have no room for another entity.
                let _ =
                    entities::drop_items(place.in_world, place.position, &ItemStack { count, ..ItemStack::of(item) });
            }
        }
    }
    Ok(())
}
