//! A run's mobs are the game's own: each kind fights in its way, and Peaceful removes the hostile ones.

use super::*;

/// Alex, with no protection, two blocks from a mob that they have just struck.
fn after_striking(folder: &Folder, kind: &str) -> Game {
    let mut game = Game::sim(folder);
    game.run("player Alex spawn\nas Alex dungeon enter pit");
    go(&mut game, "Alex", 22);
    game.run(&format!("tick step 2\nplayer Alex attack @e[type={kind}]"));
    game
}

#[test]
fn neutral_mobs_hit_back() {
    for kind in ["piglin", "iron_golem", "wolf", "zombified_piglin", "enderman"] {
        let folder = pit(&pack(&format!("entityType: {kind}")));
        let mut game = after_striking(&folder, kind);
        game.step_until(100, |game| body(game, "Alex")["health"] != 20.0);
    }
}

#[test]
fn hostile_mobs_give_their_effects() {
    for (kind, effect) in [("shulker", "levitation"), ("cave_spider", "poison"), ("wither_skeleton", "wither")] {
        let folder = pit(&pack(&format!("entityType: {kind}")));
        let mut game = after_striking(&folder, kind);
        game.step_until(60, |game| game.run("player Alex status")["effects"].to_string().contains(effect));
    }
}

#[test]
fn mobs_do_not_notice_a_member_through_a_wall() {
    let folder = pit(&pack("entityType: ZOMBIE, attributes: {movementSpeed: 0}"));
    let mut game = party(&folder, &["Alex"]);
    game.run("in pit_run_1 fill 22 64 0 22 68 19 stone");
    go(&mut game, "Alex", HALL);
    let zombie = all(&mut game, "zombie")[0]["id"].take();
    game.step(40);
    assert_eq!(game.call(json!(["mobs.target", zombie])), Value::Null);
    game.run("in pit_run_1 fill 22 64 0 22 68 19 air\ntick step 11");
    assert_eq!(game.call(json!(["mobs.target", zombie])), body(&mut game, "Alex")["id"]);
}

#[test]
fn what_peaceful_removes_earns_nothing_and_comes_back_with_the_difficulty() {
    let rewards = "onDeath: {event: 't:death'}, onCleared: {event: 't:cleared'}";
    let folder = pit(&pack(&format!("entityType: ZOMBIE, count: 2, {rewards}")));
    let mut game = in_hall(&folder);
    game.run("in pit_run_1 difficulty peaceful\ntick step 100");
    assert_eq!((count(&mut game, "zombie"), fired(&mut game)), (0, vec![]));
    assert_eq!(room(&mut game, "hall")["mobs_owed"], 2);

    game.run("in pit_run_1 difficulty easy\ntick step 2");
    assert_eq!(count(&mut game, "zombie"), 2);
    kill_all(&mut game, "zombie");
    assert_eq!(fired(&mut game), ["death Alex", "death Alex", "cleared Alex"]);
}

#[test]
fn a_site_without_a_room_gets_its_mobs_once_the_difficulty_is_raised() {
    let folder = pit("mobs:\n  pack: {positions: [24, 64, 10], entityType: ZOMBIE}\n");
    let mut game = party(&folder, &["Alex"]);
    game.run("in pit_run_1 difficulty peaceful\ndungeon spawnmobs pack 1\ntick step 5");
    assert_eq!(count(&mut game, "zombie"), 0);
    game.run("in pit_run_1 difficulty normal\ntick step 2");
    assert_eq!(count(&mut game, "zombie"), 1);
}
