//! Loot chests and their triggers.

use super::*;

const PLACE: [i32; 3] = [15, 64, 5];
const MANUAL: &str = "chests:\n  prize: {location: [15, 64, 5], manualMode: true, lootTable: [diamond]}\n";

fn has_chest(game: &mut Game) -> bool {
    block_at(game, "15 64 5", "pit_run_1").starts_with("chest")
}

/// Whether the chest holds something, which is then taken.
fn loot_chest(game: &mut Game) -> bool {
    let has_loot = has_chest(game) && loot_at(game, "pit_run_1", PLACE) == ["1 diamond"];
    game.run("in pit_run_1 setblock 15 64 5 air");
    has_loot
}

#[test]
fn a_chest_is_there_from_the_start_with_a_roll_of_its_table() {
    let folder = pit("chests:
  prize:
    location: [15, 64, 5, 90]
    lootTable: [{item: BREAD, amount: 5}, {item: ender_pearl, amount: 20}, {item: bow, amount: 2}, {item: dirt, dropChance: 0}]");
    let mut game = party(&folder, &["Alex"]);
    assert_has(&block_at(&mut game, "15 64 5", "pit_run_1"), &["chest[", "facing=west"]);
    assert_eq!(
        loot_at(&mut game, "pit_run_1", PLACE),
        ["1 bow", "1 bow", "5 bread", "4 ender_pearl", "16 ender_pearl"]
    );
    assert_eq!(count(&mut game, "item"), 0);
}

#[test]
fn a_manual_chest_appears_once_when_the_last_mob_is_beaten() {
    let trigger = "{chestEntry: prize, triggerMode: ONCE, triggerSound: block.chest.open, particleEffect: flame, \
                   broadcastMessage: '{player} found it'}";
    let by_listener = format!("events:\n  done: {{event: on_dungeon_mobs_cleared, mob: pack, triggers: {trigger}}}\n");
    for (events, fields) in [("", format!("onCleared: {trigger}")), (&by_listener, String::new())] {
        let folder = pit(&format!("{MANUAL}{events}{}", pack(&format!("entityType: PIG, count: 2, {fields}"))));
        let mut game = party(&folder, &["Alex", "Sam"]);
        go(&mut game, "Alex", HALL);
        kill_one(&mut game, "pig");
        assert!(!has_chest(&mut game) && room(&mut game, "hall")["chests"][0]["present"] == false);
        game.take_messages();
        kill_one(&mut game, "pig");
        assert!(loot_chest(&mut game) && room(&mut game, "hall")["chests"][0]["present"] == true);
        assert_eq!(game.take_messages(), ["Alex found it", "Alex found it"]);
    }
}

#[test]
fn the_trigger_mode_says_which_waves_bring_the_chest() {
    for (mode, after_each_wave) in [
        ("", [true, false, false]),
        ("triggerMode: REPEATABLE", [true, true, true]),
        ("triggerMode: CONDITIONAL, triggerCriteria: [dungeon_mobs_alive/cows < 2, members == 1]", [false, true, true]),
    ] {
        let waves = format!("entityType: PIG, waves: [{{}}, {{}}, {{}}], onWaveCleared: {{lootChest: prize, {mode}}}");
        let cows = "  cows: {room: hall, positions: [24, 64, 10], entityType: COW, count: 2}";
        let folder = pit(&format!("{MANUAL}{}{cows}", pack(&waves)));
        let mut game = in_hall(&folder);
        for (wave, expected) in after_each_wave.into_iter().enumerate() {
            kill_one(&mut game, "pig");
            assert_eq!(loot_chest(&mut game), expected, "{mode}, wave {wave}");
            game.attempt("kill @e[type=cow,limit=1]");
        }
    }
}

#[test]
fn a_trigger_can_wait() {
    let folder = pit(&format!("{MANUAL}{}", pack("entityType: PIG, onCleared: {lootChest: prize, triggerDelay: 25}")));
    let mut game = in_hall(&folder);
    kill_one(&mut game, "pig");
    assert_eq!(game.step_until(100, has_chest), 25);
}

#[test]
fn a_chest_on_an_npc_opens_at_a_click_and_is_shared_by_the_party() {
    let folder = pit("npcs:
  porter: {definition: gravedigger, spawnLocation: [4, 64, 10]}
chests:
  sack: {name: Sack, npcAnchor: porter, lootTable: [{item: bread, amount: 3}, apple]}");
    let mut game = party(&folder, &["Alex", "Sam"]);
    let porter = one(&mut game, "villager");
    game.run(&format!("player Alex use {porter}\nplayer Sam use {porter}"));
    assert_eq!(game.run("player Sam status")["menu"]["title"], "Sack");
    game.run("player Alex click 0\nplayer Sam click 0\nplayer Sam click 1");
    let carried = ["Alex", "Sam"].map(|name| stacks(&game.run(&format!("player {name} status"))["inventory"]));
    assert_eq!(carried, [["3 bread"], ["1 apple"]]);
    game.run("as Alex dungeon leave");
    assert_eq!(game.run("player Alex status")["menu"], Value::Null);
}
