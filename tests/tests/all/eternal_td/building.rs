//! Towers: prices, routes, and what they do to enemies.

use mortar_tests::Game;
use serde_json::json;

use super::*;

/// One enemy that no tower here can kill.
const TARGET: &str = "entityType=ZOMBIE:boss:healthMultiplier=100";

#[test]
fn each_of_the_eleven_towers_has_its_price_crown_and_tiers() {
    let towers = [
        ("BASIC_TOWER", 10, "dispenser"),
        ("barricade", 3, "oak_log"),
        ("sugar_tower", 20, "white_wool"),
        ("Spyglass", 20, "copper_block"),
        ("beam_generator", 40, "sea_lantern"),
        ("explosion", 40, "tnt"),
        ("ice_box", 40, "blue_ice"),
        ("armor_crusher", 40, "anvil"),
        ("obsidian", 20, "obsidian"),
        ("GoldMine", 100, "gold_ore"),
        ("napalm", 40, "magma_block"),
    ];
    let folder = lane(&repeated(1, TARGET));
    let mut game = joined(&folder);
    game.run("etd cheat");
    for (name, price, crown) in towers {
        assert_eq!(game.run(&format!("etd place {name} 2 0"))["price"], price);
        assert_has(game.run("block 6 65 0 world_0")["block"].as_str().unwrap(), crown);
        for factor in [4, 16, 64, 256].into_iter().filter(|_| name != "barricade") {
            assert_eq!(game.run("etd upgrade 2 0")["price"], price * factor);
        }
        game.refused("etd upgrade 2 0");
        assert_eq!(game.run("etd sell 2 0")["gold"], 10_000_000, "all of it comes back within 5 s");
        assert_eq!(game.run("entities @e[owner=eternal-td]"), json!([]));
    }
}

#[test]
fn prices_rise_after_fifteen_towers_and_late_refunds_are_three_quarters() {
    let folder = lane(&repeated(1, TARGET));
    let mut game = joined(&folder);
    assert_eq!(
        game.run("etd place barricade 0 0 1 0 2 0 3 0 4 0 5 0 6 0 7 0 8 0 9 0 10 0 11 0 0 2 1 2 2 2")["price"],
        45
    );
    assert_eq!(game.run("etd towers")[0], json!({"tower": "basic_tower", "price": 11}));
    assert_eq!(game.run("etd place basic 3 2\netd upgrade 3 2"), json!({"price": 44, "gold": 50}));
    game.step(101);
    assert_eq!(game.run("etd sell 3 2")["refund"], 41);
}

#[test]
fn an_order_that_fails_anywhere_builds_nothing() {
    let folder = lane(&repeated(1, TARGET));
    let mut game = joined(&folder);
    for (order, reason) in [
        ("basic 4 0 4 1 4 2", "A tower at 4 2 would block the last route"),
        ("basic 4 0 12 0", "columns run from 0 to 11 and rows from 0 to 2"),
        ("basic 4 0 -2147483648 2147483647", "There is no tile"),
        ("basic 4 0 0 1", "a start or an end"),
        ("gold 4 0 5 0", "costs 200 gold and you have 150"),
        ("basci 4 0", "Did you mean `basic`?"),
    ] {
        assert_has(&game.refused(&format!("etd place {order}")), reason);
    }
    game.refused("etd place basic 4 0 5");
    assert_eq!(status(&mut game, "gold"), 150);
    assert_eq!(game.run("entities @e[owner=eternal-td]"), json!([]));
}

#[test]
fn enemies_reroute_in_mid_wave_and_the_map_shows_it() {
    let folder = lane(&repeated(1, TARGET));
    let mut game = joined(&folder);
    game.run("etd start");
    game.step(CONSTRUCTION_TICKS + 40 + 20);
    assert_has(&game.refused("etd place barricade 2 1"), "An enemy is on tile 2 1");
    game.run("etd place barricade 4 1 4 2");
    let grid = "    0  1  2  3  4  5  6  7  8  9  10 11
 0  .  .  .  >  >  >  >  >  >  >  >  v
 1  S  >  @  ^  #  .  .  .  .  .  .  E
 2  .  .  .  .  #  .  .  .  .  .  .  .";
    assert_has(&game.text("etd map"), grid);
    game.step(30);
    assert_eq!(entities(&mut game, "zombie")[0]["z"], 0.5);
}

/// The damage of one tower's first hit in `wave`, with these supports beside it.
fn first_hit(game: &mut Game, wave: u32, supports: &[&str]) -> f64 {
    game.run("etd join lane\netd cheat\netd place basic 5 0");
    for (support, tile) in supports.iter().zip(["4 0", "6 0", "5 1"]) {
        game.run(&format!("etd place {support} {tile}"));
    }
    game.run(&format!("etd setwave {wave}"));
    game.step(CONSTRUCTION_TICKS);
    let mut damage = 0.0;
    game.step_until(200, |game| {
        let lost = |enemy: &Value| enemy["max_health"].as_f64().unwrap() - enemy["health"].as_f64().unwrap();
        damage = entities(game, "zombie").iter().map(lost).sum();
        damage > 0.0
    });
    game.run("etd quit");
    damage
}

#[test]
fn elements_halve_and_double_a_hit() {
    // Every enemy of wave 101 is Fire, with 126.094 health and so 1.576 armour.
    let folder = lane(&repeated(101, "entityType=ZOMBIE:amount=1")).with_file(TOWERS, "basic_tower: {damage: 10}");
    let mut game = Game::sim(&folder);
    for (supports, multiplier) in [
        (&[][..], 1.0),
        (&["napalm"], 0.5),
        (&["ice", "spyglass"], 2.0),
        (&["sugar"], 1.0),
        (&["napalm", "crusher"], 0.5),
        (&["ice", "sugar"], 2.0),
        (&["ice", "napalm"], 2.0),
        (&["napalm", "ice"], 0.5),
        (&["ice", "sugar", "crusher"], 1.0),
    ] {
        assert_close(&first_hit(&mut game, 101, supports).into(), 10.0 * multiplier - 126.09432 / 80.0);
    }
}

#[test]
fn ice_slows_all_but_those_who_resist() {
    for (flag, speed) in [("", 0.3 * 0.7 + 0.001), ("fast", 0.3 * 0.7 * 1.5 * 0.7 + 0.001), ("resist", 0.301)] {
        let folder = lane(&repeated(1, &format!("{TARGET}:{flag}")));
        let mut game = joined(&folder);
        game.run("etd place basic 1 0\netd place ice 2 0\netd start");
        game.step(CONSTRUCTION_TICKS + 40 + 10);
        assert_close(&entities(&mut game, "zombie")[0]["x"], 0.5 + 10.0 * speed);
    }
}

#[test]
fn a_gold_mine_adds_to_each_bounty() {
    let folder = lane(&repeated(1, "entityType=ZOMBIE:amount=4:treasure"));
    let mut game = joined(&folder);
    game.run("etd place basic 3 0\netd place gold 4 0\netd start");
    finish_game(&mut game);
    assert_eq!(status(&mut game, "gold"), 40 + 5 * (2 + 1) + 15);
}
