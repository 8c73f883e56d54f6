//! What a game put away by itself before there were leases.
//!
//! Only a player who is online can be lent, so a migration cannot hand all of this to the host. It stays under the keys
//! that it had, and is read when its owner is back.

use mortar_sdk::{leases::Parts, players::GameMode, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    Borrower, Piles,
    inventory::{self, Slots},
    migration::stored_keys,
};

/// Any more stay. They cost only their room in the save, where running out of fuel would refuse the plugin.
const MOST_LOOKED_AT: usize = 20_000;

/// It reads EternalTD's lockers, Tourments' loans and Dungeons' exits, each of which has some of these fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Keepsake {
    world: Option<WorldId>,
    position: Option<Vec3>,
    inventory: Option<Slots>,
    worn: Slots,
    #[serde(alias = "own_game_mode")]
    game_mode: Option<GameMode>,
    own_max_health: Option<f64>,
    own_share_of_health: Option<f64>,
}

/// Adds the place that a player in mid-game is to go back to.
pub fn add_way_home<G: Borrower>(key: &str, world: WorldId, position: Vec3) {
    let mut all = open::<G>();
    let keepsake = Keepsake { world: Some(world), position: Some(position), ..all.remove(key).unwrap_or_default() };
    all.insert(key.to_owned(), keepsake);
}

/// Hands the host what is kept for a player in mid-game, and leaves them as they are. For one who cannot be lent just
/// now, it stays until their game ends.
pub fn turn_into_lease<G: Borrower>(player: EntityId, parts: Parts, wait_ticks: u32) -> Result {
    let Ok(body) = entities::info(player) else { return Ok(()) };
    let is_closed = blocks::is_closed(body.in_world, body.position.block());
    if body.health <= 0.0 || is_closed || leases::other_game_of::<G>(player).is_some() {
        return Ok(());
    }
    let has_items = parts.contains(Parts::INVENTORY);
    let in_the_game = Keepsake {
        world: Some(body.in_world).filter(|_| parts.contains(Parts::PLACE)),
        position: Some(body.position),
        inventory: has_items.then(|| players::inventory(player)).transpose()?,
        worn: inventory::worn(player)?,
        game_mode: Some(players::info(player)?.game_mode),
        own_max_health: Some(body.max_health),
        own_share_of_health: None,
    };
    hand_back::<G>(player)?;
    leases::take(player, parts, wait_ticks)?;
    in_the_game.put_on::<G>(player)?;
    Ok(entities::set_health(player, body.health)?)
}

/// Deletes the lockers of absent players that say no more than "nothing, in survival mode".
pub fn forget_the_empty<G: Borrower>() {
    let mut all = open::<G>();
    let online: Vec<String> = players::online().into_iter().flat_map(keys_of).collect();
    for key in stored_keys(G::KEEPSAKES).into_iter().filter(|key| !online.contains(key)).take(MOST_LOOKED_AT) {
        if all.get(&key).is_some_and(Keepsake::is_empty) {
            all.remove(&key);
        }
    }
}

/// Gives a player what is kept for them. Returns what they carried in its place.
pub(crate) fn hand_back<G: Borrower>(player: EntityId) -> Result<Piles> {
    let (mut all, mut carried) = (open::<G>(), Piles::default());
    for keepsake in keys_of(player).iter().filter_map(|key| all.remove(key)) {
        if keepsake.inventory.is_some() {
            carried.add_all(&inventory::take(player, |stack| !G::is_lent(stack))?);
        }
        keepsake.put_on::<G>(player)?;
    }
    Ok(carried)
}

impl Keepsake {
    fn is_empty(&self) -> bool {
        let mut slots = self.inventory.iter().flatten().chain(&self.worn);
        self.game_mode == Some(GameMode::Survival) && slots.all(Option::is_none)
    }

    fn put_on<G: Borrower>(&self, player: EntityId) -> Result {
        self.inventory.iter().try_for_each(|slots| inventory::dress(player, slots, &self.worn))?;
        self.game_mode.into_iter().try_for_each(|mode| players::set_game_mode(player, mode))?;
        if let Some(max_health) = self.own_max_health {
            entities::set_max_health(player, max_health)?;
            self.own_share_of_health
                .into_iter()
                .try_for_each(|share| entities::set_health(player, share * max_health))?;
        }
        if let Some((world, position)) = self.world.zip(self.position)
            && leases::other_game_of::<G>(player).is_none()
            && entities::teleport(player, world, position).is_err()
        {
            // Their world is gone or closed. So may the main one be.
            let main = worlds::main_world();
            let _ = entities::teleport(player, main, worlds::info(main)?.spawn);
        }
        Ok(())
    }
}

fn open<G: Borrower>() -> DurableMap<String, Keepsake> {
    DurableMap::open_lazily(G::KEEPSAKES)
}

/// Things were kept under a UUID, or under a name in lower case.
fn keys_of(player: EntityId) -> Vec<String> {
    players::key(player).into_iter().chain(players::info(player).map(|info| info.name.to_lowercase())).collect()
}
