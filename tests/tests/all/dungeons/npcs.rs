//! Who is shown an NPC.

use super::*;

const GUIDE: &str = "npcDefinitions:
  monk: {entityType: VILLAGER, name: Brother, equipment: {mainHand: book}, onClick: {event: 't:click'}}
";

fn with_guide(fields: &str) -> String {
    format!("{GUIDE}npcs:\n  guide: {{definition: monk, spawnLocation: [4, 64, 10], {fields}}}\n")
}

#[test]
fn each_run_has_its_own_npc_which_only_its_members_see() {
    let folder = pit(&format!("{SLOTS}{}", with_guide("")));
    let mut game = party(&folder, &["Alex", "Kim"]);
    enter(&mut game, "pit", &["Sam"]);
    let guides = all(&mut game, "villager");
    assert_eq!(
        guides.iter().map(|guide| json!([guide["name"], guide["x"]])).collect::<Vec<_>>(),
        [json!(["Brother", 4.5]), json!(["Brother", 2052.5])]
    );
    let first = guides[0]["id"].to_string();
    put(&mut game, "Sam", "3 64 10");
    game.step(1);
    assert_eq!(["Alex", "Kim", "Sam"].map(|name| sees(&mut game, name, &first)), [true, true, false]);
    assert_eq!(fired(&mut game), ["click Alex", "click Kim"]);

    // Without a tick in between.
    game.run("as Kim dungeon leave\nin pit_shared tp Kim 3 64 10");
    assert!(!sees(&mut game, "Kim", &first));
    game.run("as Alex dungeon leave");
    assert_eq!(count(&mut game, "villager"), 1);
}

#[test]
fn an_npc_stays_as_long_as_its_run() {
    let folder = pit(&with_guide("activity: patrol"));
    let mut game = party(&folder, &["Alex"]);
    assert_has(&game.take_log_with("pit.yml:11"), &["has no `patrol` positions"]);
    let guide = one(&mut game, "villager");
    game.attempt(&format!("player Alex attack {guide}"));
    game.step(40);
    assert_eq!(json!([body(&mut game, &guide)["health"], body(&mut game, &guide)["x"]]), json!([20.0, 4.5]));
    kill_all(&mut game, "villager");
    game.step(1);
    let guide = one(&mut game, "villager");
    assert!(sees(&mut game, "Alex", &guide));
    assert_eq!(first_run(&mut game)["mobs_alive"], 0);
}

#[test]
fn an_npc_is_hidden_beyond_its_show_range() {
    for (fields, last_x) in [("showRange: 10", 14), ("", 54)] {
        let folder = pit(&with_guide(fields));
        let mut game = party(&folder, &["Alex"]);
        let guide = one(&mut game, "villager");
        for (x, is_shown) in [(last_x, true), (last_x + 1, false), (last_x, true)] {
            go(&mut game, "Alex", x);
            assert_eq!(sees(&mut game, "Alex", &guide), is_shown, "at {x}");
        }
    }
}

#[test]
fn a_group_keeps_an_npc_to_those_of_it_who_are_in_the_run() {
    let groups = "groups:\n  mages: {players: [sam, Lee], permission: guild.mage}\n";
    let folder = pit(&format!("{SLOTS}{groups}{}", with_guide("group: mages")));
    let mut game = party(&folder, &["Alex", "Sam", "Kim"]);
    let guide = one(&mut game, "villager");
    enter(&mut game, "pit", &["Lee"]);
    put(&mut game, "Lee", "3 64 10");
    game.run("op Kim");
    game.step(1);
    assert_eq!(["Alex", "Sam", "Kim", "Lee"].map(|name| sees(&mut game, name, &guide)), [false, true, true, false]);
}

#[test]
fn allowed_dungeon_ids_choose_the_dungeons_and_none_means_all() {
    for (allowed, guides) in [("[]", [1, 2]), ("[well]", [0, 1]), ("[pit, well]", [1, 2])] {
        let folder = pit("").with_file("plugins/Dungeons/dungeons/well.yml", PIT_GROUND);
        let folder = folder.with_file(SHARED, with_guide(&format!("allowedDungeonIds: {allowed}")));
        let mut game = party(&folder, &["Alex"]);
        let in_pit = count(&mut game, "villager");
        enter(&mut game, "well", &["Sam"]);
        assert_eq!([in_pit, count(&mut game, "villager")], guides, "{allowed}");
    }
}
