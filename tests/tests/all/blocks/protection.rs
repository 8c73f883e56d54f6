//! A claim, the lobby and a world's rules hold against buckets, fire, TNT, sand and flow.

use mortar_tests::{Folder, Game};
use serde_json::Value;

use super::{count, name_at};

/// Alex has claimed the chunk from 0 0 to 15 15, and Sam stands to the west of it.
fn claimed() -> (Game, Folder) {
    let folder = Folder::empty().with_plugin("claims");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 14 64 14\n as Alex claim\n player Sam spawn -20 64 8");
    (game, folder)
}

fn click(game: &mut Game, name: &str, item: &str, place: &str) {
    game.run(&format!("player {name} equip {item}\n player {name} use {place}"));
}

fn held(game: &mut Game, name: &str) -> Value {
    game.run(&format!("player {name} status"))["equipment"][0].take()
}

#[test]
fn fluids_flow_within_a_claim_and_out_of_it_but_not_into_it() {
    let (mut game, _folder) = claimed();
    click(&mut game, "Sam", "lava_bucket", "-1 63 12");
    click(&mut game, "Alex", "water_bucket", "8 63 1");
    game.step(100);
    let places = ["-2 64 12", "0 64 12", "8 64 8", "8 64 -6"];
    assert_eq!(places.map(|place| name_at(&mut game, place)), ["lava", "air", "water", "water"]);
}

#[test]
fn a_stranger_neither_pours_scoops_nor_lights_in_a_claim_from_its_edge() {
    let (mut game, _folder) = claimed();
    game.run("setblock -1 64 3 stone");
    for item in ["water_bucket", "flint_and_steel", "fire_charge"] {
        click(&mut game, "Sam", item, "-1 64 3 east");
        assert_eq!(
            (name_at(&mut game, "0 64 3"), held(&mut game, "Sam")),
            ("air".into(), format!("minecraft:{item}").into())
        );
    }
    game.run("setblock 0 64 3 water strict");
    click(&mut game, "Sam", "bucket", "-1 64 3 east");
    assert_eq!(name_at(&mut game, "0 64 3"), "water");

    game.run("setblock 0 64 9 tnt");
    click(&mut game, "Sam", "flint_and_steel", "-1 63 9");
    game.step(5);
    assert_eq!(["-1 64 9", "0 64 9"].map(|place| name_at(&mut game, place)), ["fire", "tnt"]);
}

#[test]
fn tnt_breaks_into_a_claim_only_if_its_owner_lit_it() {
    for (lighter, inside) in [("Sam", "grass_block"), ("Alex", "air")] {
        let (mut game, _folder) = claimed();
        // The first lights the second, which reaches the claim.
        game.run("setblock -4 64 3 tnt\n setblock -1 64 3 tnt");
        click(&mut game, lighter, "flint_and_steel", "-4 64 3");
        game.step(120);
        assert_eq!(["-2 63 3", "0 63 3"].map(|place| name_at(&mut game, place)), ["air", inside]);
    }
}

#[test]
fn sand_falls_in_a_claim_for_its_owner_and_becomes_an_item_where_it_may_not_land() {
    let (mut game, _folder) = claimed();
    game.run("setblock 3 66 3 stone\n setblock 3 67 3 sand\n player Alex break 3 66 3\n tick step 30");
    assert_eq!(name_at(&mut game, "3 64 3"), "sand");

    game.run("setblock -8 90 3 sand\n tick step 5");
    game.run("tp Sam -3 64 12\n as Sam claim\n tick step 60");
    assert_eq!((name_at(&mut game, "-8 64 3"), count(&mut game, "item")), ("air".to_owned(), 1));
}

#[test]
fn a_worlds_rules_stop_flow_and_a_players_tnt_but_let_a_flood_recede() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("gamerule spawn_protection 4\n gamerule pvp false\n setblock 7 64 0 water\n tick step 50");
    assert_eq!(["5 64 0", "4 64 0"].map(|place| name_at(&mut game, place)), ["water", "air"]);

    game.run("player Alex spawn -30 64 0\n player Sam spawn -2 64 0\n setblock -5 64 0 tnt");
    click(&mut game, "Alex", "flint_and_steel", "-5 64 0");
    game.step(80);
    assert_eq!(["-5 63 0", "-4 63 0"].map(|place| name_at(&mut game, place)), ["air", "grass_block"]);
    assert_eq!(game.run("player Sam status")["health"], 20.0);

    game.run("gamerule building false\n setblock 7 64 0 air\n setblock 30 64 0 water\n tick step 100");
    assert_eq!(["5 64 0", "31 64 0"].map(|place| name_at(&mut game, place)), ["air", "air"]);
}

#[test]
fn the_lobby_is_safe_from_buckets_fire_tnt_and_flow() {
    let folder = Folder::new_server().with_settings("", "grants: {}");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\n as Alex hub\n player Alex hold 1");
    let name_at = |game: &mut Game, place: &str| name_at(game, &format!("{place} skyhaven"));
    let floor = name_at(&mut game, "50 30 52");
    for item in ["water_bucket", "lava_bucket", "flint_and_steel"] {
        click(&mut game, "Alex", item, "50 30 52");
        assert_eq!(name_at(&mut game, "50 31 52"), "air");
    }
    game.run("in skyhaven setblock 50 31 52 tnt\n in skyhaven setblock 50 32 52 lava");
    click(&mut game, "Alex", "flint_and_steel", "50 31 52");
    click(&mut game, "Alex", "bucket", "50 32 52");
    game.step(100);
    let places = ["50 30 52", "50 31 52", "50 32 52", "51 32 52"];
    assert_eq!(places.map(|place| name_at(&mut game, place)), [&*floor, "tnt", "lava", "air"]);
}
