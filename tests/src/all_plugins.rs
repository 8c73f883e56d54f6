//! Stand-ins who keep all five bundled plugins busy on one server.

/// Typed once.
pub const OPENING: &str = "
    player Towers spawn 500 64 0
    player Slayer spawn 1000 64 0
    player Delver spawn 1500 64 0
    player Hero spawn 2000 64 0
    player Sleeper spawn 0 64 0
    give Slayer iron_sword
    give Delver diamond_sword
    give Sleeper iron_sword
    siege start";

/// Ends whatever is still going. A line fails if that has ended by itself.
pub const CLEARING: [&str; 4] = ["as Towers etd quit", "as Delver dungeon leave", "as Hero tourments quit", "em kill"];

/// Starts a game in each plugin. The siege's phase is held, since a later one has more zombies.
pub fn new_games(round: usize) -> String {
    let dungeon = ["crypt", "catacombs"][round % 2];
    format!(
        "time set night
         siege phase 11
         tp Sleeper 0 64 0
         fill -3 64 -3 3 67 3 stone
         fill -2 64 -2 2 66 2 air
         effect give @a resistance 200 3
         as Towers etd join orchard
         as Towers etd place basic 5 5  9 5  5 4
         as Towers etd start
         tp Slayer 1000 64 0
         em spawn bossAt phase_1_boss.yml world 1006 64 0
         as Delver dungeon enter {dungeon}
         as Hero tourments play ramparts"
    )
}

/// Typed every few seconds. A line fails when there is nothing to fight.
pub const MOVES: [&str; 7] = [
    "player Slayer fight @e[owner=phase-bosses,world=world]",
    "player Delver fight @e[owner=dungeons,type=!villager]",
    "player Sleeper attack @e[owner=siege,limit=1]",
    "player Hero walk 90 64 0",
    "as Hero tourments strike low",
    "as Hero tourments parry",
    "as Towers etd upgrade 5 5",
];
