//! What comes out of a mob belongs to the run, and gives no reward.

use super::*;

const REWARDS: &str = "onDeath: {event: 't:death'}, onCleared: {event: 't:cleared'}";

#[test]
fn a_slime_gives_one_reward_and_its_pieces_go_with_the_run() {
    for kind in ["slime", "magma_cube"] {
        let folder = pit(&format!("{SLOTS}{}", pack(&format!("entityType: {kind}, {REWARDS}"))));
        let mut game = in_hall(&folder);
        enter(&mut game, "pit", &["Sam"]);
        slay(&mut game, kind, "Alex");
        assert_eq!(fired(&mut game), ["death Alex", "cleared Alex"]);
        let pieces = count(&mut game, kind);
        assert!((2..=4).contains(&pieces) && first_run(&mut game)["mobs_alive"] == pieces);
        slay(&mut game, kind, "Alex");
        assert_eq!(game.take("event"), [Value::Null; 0]);
        game.run("as Alex dungeon leave");
        assert_eq!(count(&mut game, kind), 0);
    }
}

#[test]
fn pieces_never_take_a_run_over_its_cap() {
    let folder = pit(&format!("maxAliveMobs: 3\n{}", pack("entityType: SLIME, count: 3")));
    let mut game = in_hall(&folder);
    kill_all(&mut game, "slime");
    assert_eq!((count(&mut game, "slime"), &first_run(&mut game)["mobs_alive"]), (3, &json!(3)));
}

#[test]
fn an_evokers_vexes_do_not_outlive_the_run() {
    let folder = pit(&format!("{SLOTS}{}", pack(&format!("entityType: EVOKER, {REWARDS}"))));
    let mut game = in_hall(&folder);
    enter(&mut game, "pit", &["Sam"]);
    game.step_until(400, |game| count(game, "vex") > 1);
    assert_eq!(first_run(&mut game)["mobs_alive"], 1 + count(&mut game, "vex"));
    slay(&mut game, "vex", "Alex");
    assert_eq!(fired(&mut game), [""; 0]);
    // Wherever it has flown.
    let vex = one(&mut game, "vex");
    put(&mut game, &vex, "900 80 900");
    game.run("as Alex dungeon leave");
    assert_eq!([count(&mut game, "vex"), count(&mut game, "evoker")], [0, 0]);
}

#[test]
fn a_drowned_zombie_keeps_its_place_in_the_site_and_its_reward() {
    let folder = pit(&pack(&format!("entityType: ZOMBIE, attributes: {{movementSpeed: 0}}, {REWARDS}")));
    let mut game = in_hall(&folder);
    game.run("in pit_run_1 fill 23 64 9 25 67 11 water");
    game.step(500);
    game.step_until(1_000, |game| count(game, "drowned") == 1);
    assert_eq!((fired(&mut game).len(), &first_run(&mut game)["mobs_alive"]), (0, &json!(1)));
    slay(&mut game, "drowned", "Alex");
    assert_eq!(fired(&mut game), ["death Alex", "cleared Alex"]);
}
