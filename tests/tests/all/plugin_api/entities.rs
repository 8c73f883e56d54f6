use mortar_tests::{Folder, Game, assert_has, point};
use serde_json::json;

use super::WORLD;

#[test]
fn an_entity_reads_back_what_was_set() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let id = game.call(json!(["entities.spawn", WORLD, "ZOMBIE", point(0.0, 64.0, 0.0)]));
    assert_eq!(game.call(json!(["entities.info", id]))["traits"], 0b11, "physics and gravity");
    for step in [
        json!(["entities.teleport", id, WORLD, point(1.0, 70.0, 2.0)]),
        json!(["entities.set-velocity", id, point(0.5, 0.0, 0.0)]),
        json!(["entities.set-look", id, 90, -45]),
        json!(["entities.set-health", id, 5]),
        json!(["entities.set-max-health", id, 100]),
        json!(["entities.set-name", id, "Bob"]),
        json!(["entities.set-traits", id, 0b1_0000]),
        json!(["entities.set-scale", id, 2]),
    ] {
        game.call(step);
    }
    game.step(5);
    let expected = json!({
        "kind": "minecraft:zombie", "name": "Bob", "owner": "probe", "in_world": WORLD,
        "position": point(1.0, 70.0, 2.0), "velocity": point(0.5, 0.0, 0.0), "yaw": 90.0, "pitch": -45.0,
        "health": 25.0, "max_health": 100.0, "on_ground": false, "traits": 0b1_0000,
    });
    assert_eq!(game.call(json!(["entities.info", id])), expected);
    assert_eq!(game.server.universe().entities.all().next().unwrap().1.scale, 2.0);
    assert_has(&game.error_of(json!(["entities.set-scale", id, 17])), &["Invalid"]);
    assert_has(&game.error_of(json!(["entities.set-velocity", id, point(11.0, 0.0, 0.0)])), &["Invalid"]);
    game.call(json!(["entities.remove", id]));
    assert_eq!(game.call(json!(["entities.exists", id])), false);
}

#[test]
fn a_plugin_reads_any_entity_but_changes_no_other_plugins() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    let theirs = game.call_as("guard", json!(["entities.spawn", WORLD, "zombie", point(3.0, 64.0, 0.0)]));
    let (pig, alex) =
        (game.run("summon pig 1.0 64 0.0")["id"].take(), game.run("player Alex spawn 9 64 0")["id"].take());
    assert_eq!(game.call(json!(["entities.nearby", WORLD, point(0.0, 64.0, 0.0), 3])), json!([pig, theirs]));
    assert_eq!(game.call(json!(["entities.owned"])), json!([]));
    for step in [json!(["entities.remove", theirs]), json!(["columns.set-healths", [pig, theirs], [0, 0]])] {
        assert_has(&game.error_of(step), &["Denied", "belongs to guard"]);
    }
    assert_has(&game.error_of(json!(["entities.remove", alex])), &["Invalid"]);
    game.call(json!(["entities.remove", pig]));

    game.call(json!(["columns.set-numbers", "mark", [theirs], [4]]));
    assert_eq!(game.call_as("guard", json!(["columns.numbers", "mark", [theirs]])), json!([0.0]));
}

#[test]
fn columns_read_and_write_many_entities_in_order() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let vectors = |ys: [f64; 2]| json!({ "xs": [0.0, 0.0], "ys": ys, "zs": [0.0, 0.0] });
    let ids = game.call(json!(["columns.spawn", WORLD, "zombie", vectors([70.0, 80.0])]));
    assert_eq!(game.call(json!(["columns.positions", [ids[1], ids[0]]])), vectors([80.0, 70.0]));
    game.call(json!(["columns.set-positions", ids, vectors([64.0, 90.0])]));
    game.call(json!(["columns.set-velocities", ids, vectors([-1.0, 2.0])]));
    assert_eq!(game.call(json!(["columns.velocities", ids])), vectors([-1.0, 2.0]));
    game.step(1);
    assert_eq!(game.call(json!(["columns.positions", ids])), vectors([64.0, 92.0]));
    assert_eq!(game.call(json!(["columns.on-ground", ids])), json!([true, false]));
    game.call(json!(["columns.set-yaws", ids, [10, 20]]));
    assert_eq!(game.call(json!(["entities.info", ids[1]]))["yaw"], 20.0);
    game.call(json!(["columns.set-healths", ids, [3, 99]]));
    assert_eq!(game.call(json!(["columns.healths", ids])), json!([3.0, 20.0]));
    game.call(json!(["columns.remove", [ids[0], ids[0], 12_345]]));
    assert_eq!(game.call(json!(["columns.exist", ids])), json!([false, true]));
}

#[test]
fn a_number_is_durable_and_goes_with_its_entity() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let spawn = json!(["entities.spawn", WORLD, "zombie", point(0.0, 64.0, 0.0)]);
    let first = game.call(spawn.clone());
    game.call(json!(["columns.set-numbers", "rage", [first], [2.5]]));
    game.run("plugin reload probe");
    assert_eq!(game.call(json!(["columns.numbers", "rage", [first]])), json!([2.5]));
    game.call(json!(["entities.remove", first]));
    let second = game.call(spawn);
    assert_eq!(game.call(json!(["columns.numbers", "rage", [second]])), json!([0.0]));
    (1..32).for_each(|number| drop(game.call(json!(["columns.set-numbers", number.to_string(), [], []]))));
    assert_has(&game.error_of(json!(["columns.set-numbers", "one-more", [], []])), &["OverLimit", "32"]);
}

#[test]
fn armour_softens_a_hit_and_effects_run_out() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let id = game.call(json!(["entities.spawn", WORLD, "pig", point(0.0, 64.0, 0.0)]));
    let plate = json!({ "item": "minecraft:iron_chestplate", "count": 1, "name": "Plate", "lore": ["Old"] });
    game.call(json!(["entities.set-equipment", id, "Chest", plate]));
    assert_eq!(game.call(json!(["entities.equipment", id, "Chest"])), plate);
    game.call(json!(["combat.request-damage", { "target": id, "amount": 2, "cause": "mob_attack" }]));
    // 6 points of armour, less half the hit, take 5/25 off it.
    assert_eq!(game.take_heard_of("damage")[0][1], 1.6);

    let slowness = |ticks| json!({ "effect": "minecraft:slowness", "amplifier": 1, "duration_ticks": ticks });
    game.call(json!(["entities.set-effect", id, slowness(10)]));
    game.step(4);
    assert_eq!(game.call(json!(["entities.effects", id])), json!([slowness(6)]));
    game.step(6);
    assert_eq!(game.call(json!(["entities.effects", id])), json!([]));
}

#[test]
fn a_projectile_ends_at_a_body_at_a_block_or_with_its_lifetime() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let [archer, target] =
        [0.5, 8.5].map(|x| game.call(json!(["entities.spawn", WORLD, "zombie", point(x, 64.0, 0.5)])));
    let mut shoot = |velocity| {
        let arrow = game.call(json!(["combat.launch", WORLD, {
            "kind": "arrow", "position": point(0.5, 65.0, 0.5), "velocity": velocity, "shooter": archer, "damage": 4,
            "gravity": 0, "lifetime_ticks": 10,
        }]));
        game.step(11);
        assert_eq!(game.call(json!(["entities.exists", arrow])), false);
        game.take_heard_of("impact").pop().map(|impact| impact["obstacle"].clone())
    };
    assert_eq!(shoot(point(2.0, 0.0, 0.0)), Some(json!({ "Entity": target })));
    assert_eq!(shoot(point(0.0, -2.0, 0.0)), Some(json!({ "Block": { "x": 0, "y": 63, "z": 0 } })));
    assert_eq!(shoot(point(0.0, 2.0, 0.0)), None);
    assert_eq!(game.call(json!(["columns.healths", [archer, target]])), json!([20.0, 16.0]));
}
