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

/// The bits of `instincts`, in the order of the WIT.
const ALL_INSTINCTS: u8 = 0b111_1111;
const WANDERS: u8 = 0b1;
const NEEDS_SIGHT: u8 = 0b10;

#[test]
fn a_plugins_mob_stays_put_until_it_is_told_to_wander_and_then_keeps_near_home() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let summoned = game.run("player Alex spawn 0 64 9\n summon pig 90 64 0")["id"].take();
    let cow = mob(&mut game, "cow", 0.0);
    assert_eq!(game.call(json!(["mobs.instincts-of", summoned])), ALL_INSTINCTS);
    assert_eq!(game.call(json!(["mobs.instincts-of", cow])), ALL_INSTINCTS - WANDERS - NEEDS_SIGHT);
    let distance_after = |game: &mut Game, ticks| {
        game.step(ticks);
        let body = game.run(&format!("entities {cow}"))[0].take();
        body["x"].as_f64().unwrap().hypot(body["z"].as_f64().unwrap())
    };
    assert_eq!(distance_after(&mut game, 600), 0.0);
    game.call(json!(["mobs.set-instincts", cow, WANDERS]));
    let farthest = (0..60).map(|_| distance_after(&mut game, 100)).fold(0.0, f64::max);
    assert!((2.0..12.0).contains(&farthest), "{farthest}");

    game.call(json!(["mobs.calm", cow]));
    assert_has(&game.error_of(json!(["mobs.instincts-of", cow])), &["has no behaviour"]);
    assert_has(&game.error_of(json!(["mobs.set-instincts", cow, WANDERS])), &["has no behaviour"]);
}

#[test]
fn the_owner_hears_of_what_peaceful_removes() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let [zombie, kept] = [0.0, 5.0].map(|x| mob(&mut game, "zombie", x));
    game.call(json!(["mobs.set-instincts", kept, 0]));
    game.take_logs();
    game.run("difficulty peaceful\n tick step 1");
    assert_eq!(game.take_heard_of("removal"), [zombie]);
    assert_eq!(game.call(json!(["entities.owned"])), json!([kept]));
}

#[test]
fn a_hit_that_is_denied_gives_no_effect() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 1 64 0");
    mob(&mut game, "cave_spider", 0.0);
    for (answer, effects) in [("Deny", 0), ("Allow", 1)] {
        game.on("probe", "allow-damage", json!([["answer", answer]]));
        game.step(40);
        assert_eq!(game.run("player Alex status")["effects"].as_array().unwrap().len(), effects, "{answer}");
    }
}

#[test]
fn a_baby_is_half_the_size_and_only_some_kinds_have_them() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let [cow, creeper] = ["cow", "creeper"].map(|kind| mob(&mut game, kind, 0.0));
    for (is_baby, height) in [(true, 0.7), (false, 1.4)] {
        game.call(json!(["entities.set-baby", cow, is_baby]));
        assert_eq!(game.call(json!(["entities.size", cow]))["height"], height);
    }
    assert_has(&game.error_of(json!(["entities.set-baby", creeper, true])), &["a creeper cannot be a baby"]);
}

#[test]
fn strolls_and_spells_go_the_same_through_a_restart() {
    let hash = |restarts: bool| {
        let folder = Folder::empty();
        let mut game = Game::with_save(&folder);
        for (x, kind) in ["cow", "bat", "villager", "zombie", "iron_golem", "evoker", "guardian"].iter().enumerate() {
            game.run(&format!("summon {kind} {} 64 0", 3 * x));
        }
        for _ in 0..4 {
            game.run("player Alex spawn 8 64 9\n tick step 45\n player Alex leave");
            if restarts {
                game.stop();
                game = Game::with_save(&folder);
            }
        }
        game.hash()
    };
    assert_eq!(hash(true), hash(false));
}
