use mortar_tests::{Folder, Game, assert_has, block, point};
use serde_json::json;

use super::WORLD;

#[test]
fn block_names_resolve_and_describe_themselves() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    assert_eq!(game.call(json!(["blocks.state-of", "AIR"])), 0);
    let [stone, log, water] = ["stone", "minecraft:oak_log", "water"].map(|name| {
        let state = game.call(json!(["blocks.state-of", name]));
        game.call(json!(["blocks.info", state]))
    });
    assert_eq!(stone, json!({ "name": "minecraft:stone", "hardness": 1.5, "solid": true, "fluid": false }));
    assert_eq!(log["name"], "minecraft:oak_log[axis=y]");
    assert_eq!((&water["solid"], &water["fluid"]), (&json!(false), &json!(true)));
    assert_has(&game.error_of(json!(["blocks.state-of", "ston"])), &["NotFound", "did you mean stone?"]);
    let slab = game.call(json!(["blocks.state-of", "stone_slab[type=top]"]));
    let corners = json!([[{ "x": 0.0, "y": 0.5, "z": 0.0 }, { "x": 1.0, "y": 1.0, "z": 1.0 }]]);
    assert_eq!(game.call(json!(["blocks.collision-boxes", slab])), corners);
    assert_has(&game.error_of(json!(["blocks.info", u16::MAX])), &["NotFound"]);
}

#[test]
fn boxes_run_x_then_z_then_y_across_chunks_and_cause_no_event() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (corner, opposite, states) = (block(-1, 70, -1), block(0, 71, 0), json!([1, 2, 3, 4, 5, 6, 7, 10]));
    game.call(json!(["blocks.set-blocks", WORLD, opposite, corner, states]));
    assert_eq!(game.call(json!(["blocks.get-blocks", WORLD, corner, opposite])), states);
    for (position, state) in
        [(block(0, 70, -1), 2), (block(-1, 70, 0), 3), (block(-1, 71, -1), 5), (block(0, 999, 0), 0)]
    {
        assert_eq!(game.call(json!(["blocks.get-block", WORLD, position])), state);
    }
    game.call(json!(["blocks.fill", WORLD, corner, opposite, 0]));
    assert_eq!(game.call(json!(["blocks.highest-block", WORLD, 0, 0])), 63);
    game.call(json!(["blocks.set-block", WORLD, block(0, 319, 0), 1]));
    assert_eq!(game.call(json!(["blocks.highest-block", WORLD, 0, 0])), 319);

    assert_has(&game.error_of(json!(["blocks.set-block", WORLD, block(0, 320, 0), 1])), &["Invalid"]);
    assert_has(&game.error_of(json!(["blocks.fill", WORLD, block(0, 0, 0), block(2048, 0, 2047), 1])), &["4194304"]);
    assert_eq!(game.take_heard(), [json!(["probe", "start", null])]);
}

#[test]
fn worlds_are_made_from_each_template_and_keep_apart() {
    let schematic = Folder::bundled().read("plugins/EternalTD/worlds/etd_tutorial.schem");
    let folder = Folder::probed().with_file("plugins/Probe/level.schem", schematic);
    let mut game = Game::sim(&folder);
    game.call(json!(["blocks.set-block", WORLD, block(0, 80, 0), 1]));
    let templates = [json!("Empty"), json!("Flat"), json!({ "CopyOf": WORLD }), json!({ "File": "level" })];
    let worlds: Vec<_> = (0..)
        .zip(templates)
        .map(|(number, from)| game.call(json!(["worlds.create", format!("w{number}"), from])))
        .collect();
    game.call(json!(["blocks.set-block", WORLD, block(0, 90, 0), 1]));
    let tops: Vec<_> =
        worlds[..3].iter().map(|world| game.call(json!(["blocks.highest-block", world, 0, 0]))).collect();
    assert_eq!(json!(tops), json!([null, 63, 80]));
    assert!(game.call(json!(["blocks.highest-block", worlds[3], 20, 20])).is_number());

    assert_eq!(
        (game.call(json!(["worlds.find", "w1"])), game.call(json!(["worlds.main-world"]))),
        (worlds[1].clone(), json!(WORLD))
    );
    for name in ["w1", "with space", ""] {
        assert_has(&game.error_of(json!(["worlds.create", name, "Flat"])), &["Invalid"]);
    }
}

#[test]
fn a_removed_world_takes_its_entities_and_returns_its_players() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let arena = game.call(json!(["worlds.create", "arena", "Flat"]));
    let (alex, pig) =
        (game.run("in arena player Alex spawn")["id"].take(), game.run("in arena summon pig")["id"].take());
    assert_eq!(game.call(json!(["worlds.entities-in", arena])), json!([alex, pig]));
    game.call(json!(["worlds.remove", arena]));
    assert_eq!(game.call(json!(["worlds.entities-in", WORLD])), json!([alex]));
    assert_eq!(game.call(json!(["entities.exists", pig])), false);
    assert_ne!(game.call(json!(["worlds.create", "arena", "Flat"])), arena);
    assert_has(&game.error_of(json!(["worlds.remove", WORLD])), &["Denied"]);
}

#[test]
fn a_worlds_clock_and_sky_can_be_set() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let arena = game.call(json!(["worlds.create", "arena", "Flat"]));
    game.call(json!(["worlds.set-day-time", arena, 13_000, false]));
    game.step(7);
    let info = json!({
        "name": "arena", "owner": "probe", "spawn": point(0.5, 64.0, 0.5), "day_time": 13_000, "difficulty": "normal",
    });
    assert_eq!(game.call(json!(["worlds.info", arena])), info);
    assert_eq!(
        (&game.call(json!(["worlds.info", WORLD]))["day_time"], game.call(json!(["worlds.current-tick"]))),
        (&json!(7), json!(7))
    );

    game.call(json!(["worlds.set-dimension", arena, "the_end"]));
    let (_, world) = game.server.universe().worlds.iter().last().unwrap();
    assert_eq!(world.info.dimension, mortar_data::Dimension::End);
    game.error_of(json!(["worlds.set-dimension", arena, "moon"]));
    game.call(json!(["worlds.set-day-time", WORLD, u64::MAX, true]));
    game.run("time add 1d\n tick step 2\n time query day");
}
