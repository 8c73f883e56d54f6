//! Which mobs appear by themselves, where, and when they go again.

use mortar_sdk::{Vec3, random::Dice};

use super::block::Block;

/// Nothing appears nearer to a player than this.
pub const NEAREST_SPAWN: f64 = 24.0;
/// Light is worked out from the chunks around, so this keeps all reading within four chunks of the player.
pub const FURTHEST_SPAWN: i32 = 44;
/// Monsters appear at most this far above or below a player.
pub const SPAWN_HEIGHT: i32 = 24;
/// A mob leaves once it is further than this from every player, along either level axis.
pub const MONSTER_RANGE: f64 = 64.0;
pub const ANIMAL_RANGE: f64 = 80.0;
/// Beyond this distance, a monster may leave in any second.
const LINGERING_RANGE: f64 = 32.0;
const CHANCE_TO_LEAVE: f64 = 1.0 / 40.0;

/// A kind of mob that appears by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Species {
    pub kind: &'static str,
    weight: u32,
    /// A group has from the first to the second of these.
    pub group: (u32, u32),
    /// It needs this many free blocks on each side of its own.
    pub margin: i32,
    pub height: i32,
}

const fn species(kind: &'static str, weight: u32, group: (u32, u32)) -> Species {
    Species { kind, weight, group, margin: 0, height: 2 }
}

const MONSTERS: [Species; 7] = [
    species("zombie", 95, (1, 4)),
    species("zombie_villager", 5, (1, 1)),
    species("skeleton", 100, (1, 3)),
    species("creeper", 100, (1, 2)),
    Species { margin: 1, height: 1, ..species("spider", 100, (1, 2)) },
    Species { height: 3, ..species("enderman", 10, (1, 1)) },
    species("witch", 5, (1, 1)),
];
const ANIMALS: [Species; 4] = [
    species("sheep", 12, (2, 4)),
    species("pig", 10, (2, 4)),
    species("chicken", 10, (2, 4)),
    species("cow", 8, (2, 4)),
];
const HOSTILE: &str = "blaze bogged breeze cave_spider creaking creeper drowned elder_guardian enderman endermite evoker \
    ghast guardian hoglin husk illusioner magma_cube parched phantom piglin piglin_brute pillager ravager shulker \
    silverfish skeleton slime spider stray vex vindicator warden witch wither wither_skeleton zoglin zombie \
    zombie_villager zombified_piglin";

/// Picks a monster. Under the open sky, deserts and snow have kinds of their own.
pub fn pick_monster(biome: &str, is_outdoors: bool, dice: &mut Dice) -> Species {
    let picked = pick(&MONSTERS, dice);
    let local = match (picked.kind, biome) {
        ("zombie", "desert") => "husk",
        ("skeleton", "snowy_plains" | "ice_spikes") => "stray",
        _ => return picked,
    };
    if is_outdoors && dice.chance(0.8) { Species { kind: local, ..picked } } else { picked }
}

pub fn pick_animal(dice: &mut Dice) -> Species {
    pick(&ANIMALS, dice)
}

pub fn is_monster(kind: &str) -> bool {
    HOSTILE.split(' ').any(|hostile| hostile == kind)
}

pub fn is_animal(kind: &str) -> bool {
    ANIMALS.iter().any(|animal| animal.kind == kind)
}

pub fn burns_by_day(kind: &str) -> bool {
    matches!(kind, "zombie" | "zombie_villager" | "drowned" | "skeleton" | "stray" | "bogged" | "phantom")
}

pub fn weapon_of(kind: &str) -> Option<&'static str> {
    matches!(kind, "skeleton" | "stray").then_some("bow")
}

pub fn bears_monsters(floor: &Block) -> bool {
    let name = floor.name.as_str();
    floor.is_full && !floor.is_leaves() && !name.ends_with("glass") && !matches!(name, "bedrock" | "barrier" | "ice")
}

pub fn bears_animals(floor: &Block) -> bool {
    floor.name == "grass_block"
}

/// Says whether two places are within a range of each other, along both level axes.
pub fn is_within(range: f64, one: Vec3, other: Vec3) -> bool {
    (one.x - other.x).abs().max((one.z - other.z).abs()) <= range
}

/// Says whether a monster leaves in this second, with the players of its world at these places.
pub fn monster_leaves(at: Vec3, players: &[Vec3], dice: &mut Dice) -> bool {
    !players.iter().any(|&player| is_within(MONSTER_RANGE, at, player))
        || (players.iter().all(|&player| player.distance(at) > LINGERING_RANGE) && dice.chance(CHANCE_TO_LEAVE))
}

fn pick(all: &[Species], dice: &mut Dice) -> Species {
    let mut left = dice.whole(1, all.iter().map(|species| species.weight).sum());
    let is_reached = |species: &&Species| {
        left = left.saturating_sub(species.weight);
        left == 0
    };
    *all.iter().find(is_reached).unwrap_or(&all[0])
}

/// Returns what a mob deals at a difficulty, from what it deals on Normal.
pub fn damage_at(difficulty: &str, normal: f64) -> f64 {
    match difficulty {
        "easy" => (normal / 2.0 + 1.0).min(normal),
        "hard" => normal * 1.5,
        _ => normal,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_zombies_of_the_open_desert_are_husks() {
        let share = |biome, is_outdoors, kind| {
            let mut dice = Dice::with_seed(6);
            (0..4_150).filter(|_| pick_monster(biome, is_outdoors, &mut dice).kind == kind).count()
        };
        assert!((850..1_050).contains(&share("plains", true, "zombie")));
        assert!((680..840).contains(&share("desert", true, "husk")));
        assert_eq!([share("desert", false, "husk"), share("plains", true, "husk")], [0, 0]);
        assert!(MONSTERS.iter().all(|species| is_monster(species.kind)) && !is_monster("cow"));
    }

    #[test]
    fn a_monster_stays_near_a_player_and_leaves_far_from_all() {
        let seconds = |players: &[f64]| {
            let (players, mut dice) =
                (Vec::from_iter(players.iter().map(|&x| Vec3::new(x, 0.0, 0.0))), Dice::with_seed(8));
            (0..4_000).filter(|_| monster_leaves(Vec3::ZERO, &players, &mut dice)).count()
        };
        assert_eq!([seconds(&[30.0, 500.0]), seconds(&[65.0]), seconds(&[])], [0, 4_000, 4_000]);
        assert!((70..130).contains(&seconds(&[40.0])));
    }

    #[test]
    fn a_zombie_hits_by_the_difficulty() {
        assert_eq!(["easy", "normal", "hard"].map(|difficulty| damage_at(difficulty, 3.0)), [2.5, 3.0, 4.5]);
    }
}
