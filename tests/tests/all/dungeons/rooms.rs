//! Rooms, and the actions that triggers can take.

use super::*;

#[test]
fn overlapping_rooms_each_fire_and_the_higher_priority_is_first() {
    let folder = pit("
  plaza: {from: [40, 64, 0], to: [60, 70, 19], onEnter: {event: 't:plaza'}, onLeave: {event: 't:left-plaza'}}
  wedge:
    vertices: [[40, 64, 0], [60, 64, 0], [40, 70, 20]]
    priority: 5
    enterOnce: true
    onEnter: {event: 't:wedge'}
    onLeave: {event: 't:left-wedge'}");
    let mut game = party(&folder, &["Alex"]);
    for (x, expected) in [
        (45, &["wedge Alex", "plaza Alex"][..]),
        (55, &["left-wedge Alex"]),
        (PORCH, &["left-plaza Alex"]),
        (45, &["plaza Alex"]),
    ] {
        go(&mut game, "Alex", x);
        assert_eq!(fired(&mut game), expected, "at {x}");
    }
}

#[test]
fn a_room_whose_criteria_fail_is_not_entered() {
    let folder = pit("
  shrine: {from: [40, 64, 0], to: [60, 70, 19], criteria: [room_cleared/hall == 1, fact/probe/key >= 2]}
mobs:
  pack: {room: shrine, positions: [50, 64, 10], entityType: PIG}");
    let mut game = party(&folder, &["Alex"]);
    for (line, pigs) in
        [("list", 0), ("dungeon clearroom hall", 0), (r#"probe call [["messaging.set-fact", "key", 2]]"#, 1)]
    {
        game.run(line);
        go(&mut game, "Alex", PORCH);
        go(&mut game, "Alex", 50);
        assert_eq!(count(&mut game, "pig"), pigs, "after {line}");
    }
}

#[test]
fn clear_room_says_so_once_and_takes_the_rest_away() {
    let folder = pit("
  den: {from: [40, 64, 0], to: [60, 70, 19], onCleared: [{event: 't:den'}, {fill: gold_block, from: [3, 64, 3], to: [4, 64, 3]}]}
mobs:
  chief: {room: den, positions: [50, 64, 10], entityType: COW, onDeath: {clearRoom: den}}
  pack: {room: den, positions: [50, 64, 10], entityType: PIG, count: 5, maxSimultaneous: 2, onDeath: {event: 't:death'}}");
    let mut game = party(&folder, &["Alex"]);
    go(&mut game, "Alex", 50);
    kill_one(&mut game, "cow");
    game.run("dungeon clearroom den");
    assert_eq!(fired(&mut game), ["den Alex"]);
    let den = room(&mut game, "den");
    assert_eq!(json!([den["cleared"], den["mobs_owed"], count(&mut game, "pig")]), json!([true, 0, 0]));
    assert_eq!(block_at(&mut game, "4 64 3", "pit_run_1"), "gold_block");
    assert_has(&game.refused("dungeon clearroom dne"), &["Did you mean `den`?"]);
}

#[test]
fn messages_titles_and_commands_fill_in_their_placeholders() {
    let folder = pit("onStart:
  - message: 'Hello {player}, in run {run} of {dungeon}'
  - {title: Down, subtitle: 'to {world}'}
  - sound: entity.player.levelup
  - particles: flame
  - command: give {player} bread 2");
    let mut game = party(&folder, &["Alex", "Sam"]);
    assert_has(&game.take_messages().join("\n"), &["Hello Alex, in run 1 of pit", "Hello Sam,", "Down: to pit_run_1"]);
    assert_eq!(stacks(&game.run("player Sam status")["inventory"]), ["2 bread"]);
    assert_eq!(logged(&mut game, "failed"), [""; 0]);
}

#[test]
fn a_failing_trigger_blocks_neither_the_rest_nor_the_clean_up() {
    let file = "exitDelayTicks: 20\nonComplete: [{command: give nobody nothing}, {event: 't:after'}]\n";
    for grants in ["", "grants: {dungeons: [run-commands]}"] {
        let folder = pit(&format!("{file}{}", pack("entityType: PIG, onCleared: [{command: explode}, complete]")));
        let folder = folder.with_settings("", grants);
        let mut game = in_hall(&folder);
        kill_all(&mut game, "pig");
        assert_eq!(fired(&mut game), ["after Alex"]);
        game.step(20);
        assert_eq!(
            (world_of(&mut game, "Alex"), list(&mut game, "worlds").len(), game.faults()),
            ("world".into(), 1, 0)
        );
    }
}

#[test]
fn more_triggers_than_a_tick_can_run_wait_their_turn() {
    let chatter = ["{message: Rumble}"; 31].join(", ");
    let folder = pit(&pack(&format!("entityType: PIG, count: 50, onDeath: [{chatter}, {{event: 't:death'}}]")));
    let mut game = party(&folder, &["A", "B", "C", "D"]);
    go(&mut game, "A", HALL);
    game.take_messages();
    kill_all(&mut game, "pig");
    game.step(40);
    assert_eq!((fired(&mut game).len(), game.take_messages().len(), game.faults()), (50 * 4, 50 * 4 * 31, 0));
}
