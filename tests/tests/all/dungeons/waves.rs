//! Scaling with players, pace, waves, and the order of triggers.

use super::*;

const KINDS: [&str; 3] = ["pig", "cow", "sheep"];

fn herd(game: &mut Game) -> [usize; 3] {
    KINDS.map(|kind| count(game, kind))
}

#[test]
fn the_count_follows_the_players_who_count() {
    // Two of three members enter; one more is in the run, and a fourth is offline.
    for (fields, pigs) in [
        ("count: 2", 2),
        ("count: 2, perExtraPlayer: 3", 2 + 3),
        ("count: 2, perExtraPlayer: 3, playerCountSource: RUN_MEMBERS", 2 + 3 * 2),
        ("count: 2, perExtraPlayer: 3, playerCountSource: RUN_MEMBERS, maxCount: 6", 6),
        ("count: 40, perExtraPlayer: 40, maxCount: 70", 50),
    ] {
        let folder = pit(&format!(
            "mobs:\n  pack: {{room: hall, positions: [[24, 64, 4], [24, 64, 16]], entityType: PIG, {fields}}}"
        ));
        let mut game = party(&folder, &["Alex", "Sam", "Kim", "Lee"]);
        game.run("player Lee leave");
        go(&mut game, "Alex Sam", HALL);
        assert_eq!(count(&mut game, "pig"), 2 * pigs, "{fields}");
    }
}

#[test]
fn max_simultaneous_paces_the_whole_site() {
    let folder = pit("mobs:
  pack: {room: hall, positions: [[24, 64, 4], [24, 64, 16]], entityType: PIG, count: 3, maxSimultaneous: 2}");
    let mut game = in_hall(&folder);
    for alive in [2, 2, 2, 2, 2, 1] {
        assert_eq!(count(&mut game, "pig"), alive);
        kill_one(&mut game, "pig");
    }
    assert_eq!(count(&mut game, "pig"), 0);
}

#[test]
fn a_wave_starts_its_delay_after_the_earlier_ones_are_beaten() {
    let folder = pit(&pack(
        "entityType: PIG, count: 9, name: Beast, attributes: {maxHealth: 33}, \
         waves: [{count: 2}, {count: 3, entityType: COW, start: AFTER_PREVIOUS_CLEARED, delayTicks: 40}]",
    ));
    let mut game = in_hall(&folder);
    game.step(100);
    assert_eq!(herd(&mut game), [2, 0, 0]);
    kill_all(&mut game, "pig");
    assert_eq!(game.step_until(100, |game| count(game, "cow") == 3), 40);
    let cow = all(&mut game, "cow").remove(0);
    assert_eq!(json!([cow["name"], cow["max_health"]]), json!(["Beast", 33.0]));
}

#[test]
fn a_delayed_wave_starts_whether_or_not_the_last_is_beaten() {
    for is_beaten in [false, true] {
        let folder =
            pit(&pack("entityType: PIG, waves: [{count: 1}, {entityType: COW, start: AFTER_DELAY, delayTicks: 30}]"));
        let mut game = in_hall(&folder);
        game.step(10);
        if is_beaten {
            kill_all(&mut game, "pig");
        }
        assert_eq!(game.step_until(100, |game| count(game, "cow") == 1), 20);
    }
}

#[test]
fn each_wave_scales_by_its_own_figures() {
    let folder = pit(&pack("entityType: PIG, waves: [{count: 1, perExtraPlayer: 2}, {count: 2, perExtraPlayer: 5}]"));
    let mut game = party(&folder, &["Alex", "Sam"]);
    go(&mut game, "Alex Sam", HALL);
    assert_eq!(count(&mut game, "pig"), 3);
    kill_all(&mut game, "pig");
    assert_eq!(count(&mut game, "pig"), 7);
}

#[test]
fn a_wave_of_a_refused_type_is_skipped() {
    let folder = pit(&pack("entityType: PIG, waves: [{count: 1}, {entityType: WITHER}, {entityType: SHEEP}]"));
    let mut game = in_hall(&folder);
    assert_has(&game.take_log_with("pit.yml:9"), &["WITHER is refused"]);
    kill_all(&mut game, "pig");
    assert_eq!((herd(&mut game), count(&mut game, "wither")), ([0, 0, 1], 0));
}

#[test]
fn spawn_mobs_starts_one_next_wave_at_once_however_many_members_there_are() {
    let folder = pit(&format!(
        "{}  bell: {{room: hall, positions: [24, 64, 10], entityType: CHICKEN, onCleared: {{spawnMobs: pack}}}}",
        pack("entityType: PIG, waves: [{count: 1}, {entityType: COW, delayTicks: 999}, {entityType: SHEEP}]")
    ));
    let mut game = party(&folder, &["Alex", "Sam"]);
    go(&mut game, "Alex", HALL);
    kill_one(&mut game, "chicken");
    assert_eq!(herd(&mut game), [1, 1, 0]);
}

#[test]
fn triggers_run_in_order_for_each_member_online() {
    let folder = pit(&pack(
        "entityType: PIG, onDeath: {event: 't:death'}, onWaveCleared: {event: 't:wave'}, onCleared: {event: 't:site'}, \
         waves: [{onWaveStart: {event: 't:start1'}, onWaveCleared: {event: 't:end1'}}, \
                 {onWaveStart: {event: 't:start2'}, onWaveCleared: {event: 't:end2'}}]",
    ));
    let mut game = party(&folder, &["Alex", "Sam", "Kim"]);
    game.run("player Kim leave");
    let for_both = |names: &[&str]| -> Vec<String> {
        names.iter().flat_map(|name| ["Alex", "Sam"].map(|player| format!("{name} {player}"))).collect()
    };
    go(&mut game, "Alex", HALL);
    assert_eq!(fired(&mut game), for_both(&["start1"]));
    kill_one(&mut game, "pig");
    assert_eq!(fired(&mut game), for_both(&["death", "end1", "wave", "start2"]));
    kill_one(&mut game, "pig");
    assert_eq!(fired(&mut game), for_both(&["death", "end2", "wave", "site"]));
    reenter(&mut game, "Sam");
    assert_eq!(fired(&mut game), for_both(&[]));
}

#[test]
fn a_site_is_not_cleared_while_a_wave_is_to_come() {
    let folder = pit(&pack(
        "entityType: PIG, onCleared: {event: 't:site'}, waves: [{count: 1}, {start: AFTER_DELAY, delayTicks: 50}]",
    ));
    let mut game = in_hall(&folder);
    kill_all(&mut game, "pig");
    game.step(50);
    assert_eq!(fired(&mut game), [""; 0]);
    kill_all(&mut game, "pig");
    assert_eq!(fired(&mut game), ["site Alex"]);
}

#[test]
fn waves_belong_to_their_site_and_any_death_counts() {
    let folder = pit("mobs:
  pigs: {room: hall, positions: [24, 64, 10], entityType: PIG, waves: [{count: 1}, {count: 2}]}
  cows: {room: hall, positions: [24, 64, 10], entityType: COW, waves: [{count: 1}, {count: 3}]}");
    let mut game = in_hall(&folder);
    let pig = one(&mut game, "pig");
    put(&mut game, &pig, "24 -200 10");
    game.step_until(100, |game| count(game, "pig") == 2);
    assert_eq!(count(&mut game, "cow"), 1);
}

#[test]
fn a_delay_does_not_carry_over_from_an_abandoned_run() {
    let folder = pit(&format!("{SLOTS}{}", pack("entityType: PIG, waves: [{delayTicks: 100}]")));
    let mut game = in_hall(&folder);
    game.step(80);
    game.run("as Alex dungeon leave\nas Alex dungeon enter pit");
    go(&mut game, "Alex", HALL);
    assert_eq!(game.step_until(200, |game| count(game, "pig") > 0), 100);
}
