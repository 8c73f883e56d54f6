use mortar_tests::{Folder, Game, assert_has, assert_reloads_change_nothing, point};
use serde_json::{Value, json};

use super::WORLD;

fn mob(game: &mut Game, kind: &str, x: f64) -> Value {
    let mob = game.call(json!(["entities.spawn", WORLD, kind, point(x, 64.0, 0.0)]));
    game.call(json!(["mobs.enliven", mob]));
    mob
}

fn health(game: &mut Game, target: &str) -> f64 {
    game.run(&format!("entities {target}"))[0]["health"].as_f64().unwrap()
}

#[test]
fn a_summoned_mob_attacks_unless_it_has_no_ai() {
    for (data, is_hurt) in [("", true), ("{NoAI:1b}", false)] {
        let folder = Folder::empty();
        let mut game = Game::sim(&folder);
        game.run(&format!("player Alex spawn 0 64 0\n summon zombie 4 64 0 {data}\n tick step 50"));
        assert_eq!(health(&mut game, "Alex") < 20.0, is_hurt, "{data}");
    }
}

#[test]
fn a_mob_that_is_denied_tries_the_next_nearest() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let [near, far] =
        ["Near spawn 5 64 0", "Far spawn 9 64 0"].map(|rest| game.run(&format!("player {rest}"))["id"].take());
    let zombie = mob(&mut game, "zombie", 0.0);
    game.on("probe", "allow-target", json!([["answer", "Deny"]]));
    game.step_until(10, |game| game.take_heard_of("allow-target") == [json!([zombie, near])]);
    assert_eq!(game.call(json!(["mobs.target", zombie])), Value::Null);

    game.on("probe", "allow-target", json!([["answer", "Allow"]]));
    game.step(1);
    assert_eq!(game.call(json!(["mobs.target", zombie])), far);
}

#[test]
fn a_behaviour_can_be_taken_away() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (alex, zombie) = (game.run("player Alex spawn 2 64 0")["id"].take(), mob(&mut game, "zombie", 0.0));
    game.call(json!(["mobs.calm", zombie]));
    game.step(39);
    assert_eq!(health(&mut game, "Alex"), 20.0);
    assert_has(&game.error_of(json!(["mobs.set-target", zombie, alex])), &["has no behaviour"]);
    assert_has(&game.error_of(json!(["mobs.enliven", alex])), &["not a mob"]);
}

#[test]
fn the_owner_hears_of_offspring_even_when_it_killed_the_parent() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let slime = mob(&mut game, "slime", 0.0);
    game.call(json!(["entities.set-scale", slime, 2]));
    game.take_logs();
    game.call(json!(["entities.set-health", slime, 0]));
    let pieces = game.take_heard_of("spawn");
    assert!(pieces.len() >= 2 && pieces.iter().all(|piece| piece[1] == slime), "{pieces:?}");
    assert_eq!(game.call(json!(["entities.owned"])).as_array().unwrap().len(), pieces.len());
}

#[test]
fn offspring_stay_within_the_entity_limit() {
    let folder = Folder::probed().with_settings("entities: 2", "");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 8 64 0");
    mob(&mut game, "evoker", 0.0);
    game.step(20);
    assert_eq!(game.call(json!(["entities.owned"])).as_array().unwrap().len(), 2);
}

#[test]
fn blows_and_blasts_go_through_the_hooks() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let alex = game.run("player Alex spawn 0 64 0")["id"].take();
    let zombie = game.call(json!(["entities.spawn", WORLD, "zombie", point(0.0, 64.0, 0.0)]));
    let blast = |power: f64| json!({ "position": point(0.0, 64.0, 0.0), "power": power, "source": zombie, "breaks_blocks": true });
    for hook in ["allow-damage", "allow-break"] {
        game.on("probe", hook, json!([["answer", "Deny"]]));
    }
    assert_eq!(game.call(json!(["combat.melee", zombie, alex, 5])), "Struck");
    game.call(json!(["combat.explode", WORLD, blast(2.0)]));
    assert_eq!(health(&mut game, "Alex"), 20.0);
    assert_eq!(game.run("block 0 63 0")["block"], "minecraft:grass_block[snowy=false]");
    assert_has(&game.error_of(json!(["combat.explode", WORLD, blast(9.0)])), &["power must be from 0 to 8"]);
}

#[test]
fn a_fight_goes_the_same_through_reloads() {
    assert_reloads_change_nothing(&Folder::probed(), "probe", |game| {
        game.run("player Alex spawn 12 64 0\n fill 6 64 -3 6 66 3 stone");
        for kind in ["zombie", "skeleton", "creeper", "evoker"] {
            mob(game, kind, 0.0);
        }
        game.step(200);
    });
}

#[test]
fn only_a_mob_has_a_usual_behaviour() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    assert_eq!(game.call(json!(["mobs.usual-range", "zombie"])), 35.0);
    for kind in ["arrow", "player"] {
        assert_eq!(game.error_of(json!(["mobs.usual-range", kind])), format!("Invalid: {kind} is not a mob"));
    }
}
