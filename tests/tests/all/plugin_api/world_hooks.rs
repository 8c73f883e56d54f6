//! The hooks and events about spawns, blasts, loot, plugins and worlds.

use mortar_tests::{Game, assert_has, block, guest, point};
use serde_json::{Value, json};

use super::{WORLD, answer, listening, stack};

fn count(game: &mut Game, kind: &str) -> usize {
    game.run(&format!("entities @e[type={kind}]")).as_array().unwrap().len()
}

#[test]
fn summoned_and_reviewed_spawns_can_be_refused_and_a_plugins_others_are_not_asked_about() {
    let (mut game, _folder) = listening(&["spawn-hook"]);
    answer(&mut game, "refuse-spawns", json!(true));
    assert_has(&game.refused("summon creeper"), &["a plugin has refused that creeper"]);
    let pigs: Vec<Value> =
        (0..2).map(|_| game.call(json!(["entities.spawn", WORLD, "pig", point(3.0, 64.0, 3.0)]))).collect();
    game.take_heard();
    game.call(json!(["entities.review-spawns", [pigs[0]], "natural"]));
    let heard = game.take_heard();
    assert_eq!(
        heard,
        [json!(["probe", "refuse-spawns", [[pigs[0]], "natural"]]), json!(["probe", "removal", pigs[0]])]
    );
    assert_eq!([count(&mut game, "creeper"), count(&mut game, "pig")], [0, 1]);
    assert_has(&game.error_of(json!(["entities.review-spawns", [1], "natural"])), &["Denied"]);
}

#[test]
fn a_blast_is_asked_about_once_and_spares_what_the_hook_returns() {
    let (mut game, _folder) = listening(&["explosion-hook"]);
    answer(&mut game, "spare-blocks", json!([block(20, 63, 20)]));
    game.call(
        json!(["combat.explode", WORLD, { "position": point(20.5, 64.0, 20.5), "power": 2, "breaks_blocks": true }]),
    );
    assert_eq!(game.take_heard_of("spare-blocks").len(), 1);
    assert_has(game.run("block 20 63 20")["block"].as_str().unwrap(), &["grass_block"]);
    assert_eq!(game.run("block 21 63 20")["block"], "minecraft:air");
}

#[test]
fn loot_can_be_replaced_and_a_faulty_hook_leaves_it_as_it_is() {
    let (mut game, _folder) = listening(&["loot-hook"]);
    let lying = |game: &mut Game| {
        let ids: Vec<Value> =
            game.run("entities @e[type=item]").as_array().unwrap().iter().map(|it| it["id"].clone()).collect();
        ids.iter().map(|id| game.call(json!(["entities.dropped-items", id]))).collect::<Vec<_>>()
    };
    answer(&mut game, "change-loot", json!([stack("emerald", 2)]));
    game.run("player Alex break 9 63 9\n summon pig 20 64 20\n kill @e[type=pig]");
    let asked: Vec<_> = game.take_heard_of("change-loot").iter().map(|it| it["items"].clone()).collect();
    assert_eq!(asked, [json!([stack("dirt", 1)]), json!([])]);
    assert_eq!(lying(&mut game), [stack("emerald", 2), stack("emerald", 2)]);

    answer(&mut game, "change-loot", json!([stack("emerald", 200)]));
    game.run("player Alex break 9 62 9");
    assert_eq!((lying(&mut game).contains(&stack("dirt", 1)), game.faults()), (true, 1));
}

#[test]
fn plugins_and_worlds_are_heard_coming_and_going() {
    let (mut game, folder) = listening(&["worlds"]);
    game.on("probe", "plugin", json!([]));
    folder.write("plugins/greeter.wasm", guest("greeter"));
    game.server.rescan_plugins();
    game.run("plugin reload greeter\n plugin disable greeter\n plugin enable greeter");
    assert_eq!(game.take_heard_of("plugin"), [true, false, true].map(|runs| json!(["greeter", runs])));

    game.run("world create hub\n world delete hub confirm");
    assert_eq!(game.take_heard_of("world"), [json!([2, true]), json!([2, false])]);
}
