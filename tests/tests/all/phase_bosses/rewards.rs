//! Loot, death messages and commands.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

/// Bo deals 700 and Alex 300. Cy only watches.
fn killed_by_two(folder: &Folder) -> Game {
    let mut game = with_alex(folder);
    game.run("player Bo spawn 6 64 0\n player Cy spawn 7 64 0\n permission add Bo loot.rare");
    spawn(&mut game, "a");
    hit_by(&mut game, "Bo", 700.0);
    hit(&mut game, 300.0);
    game.step(1);
    game
}

#[test]
fn every_form_of_loot_is_rolled_for_each_damager_and_is_theirs_alone() {
    let loot = "uniqueLootList:
- crown.yml:1:loot.rare
- filename=crown.yml:chance=0
- minecraft:type=ENDER_PEARL:amount=20
- {material: COAL, amount: 2}
- material=COAL:amount=3:chance=1
- currencyAmount=7:chance=1
- command=give %player% apple:amount=2
- absent.yml:1";
    let folder = bosses(&[("a", loot)])
        .with_file("plugins/EliteMobs/customitems/x/crown.yml", "material: GOLDEN_HELMET\nname: Crown");
    let mut game = killed_by_two(&folder);
    assert_has(&game.take_log_with("absent.yml"), &["a.yml:9", "skipped"]);
    let mut sorted = |name| {
        let mut stacks = pick_up(&mut game, name);
        stacks.sort();
        stacks
    };
    assert!(sorted("Cy").is_empty());
    assert_eq!(sorted("Alex"), ["16 ender_pearl", "2 apple", "4 ender_pearl", "5 coal", "7 gold_nugget"]);
    assert_eq!(
        sorted("Bo"),
        ["1 golden_helmet", "16 ender_pearl", "2 apple", "4 ender_pearl", "5 coal", "7 gold_nugget"]
    );
}

#[test]
fn a_chance_is_rolled_for_each_line_and_bonus_loot_rolls_again() {
    let lines = "\n- material=COAL:chance=0.25".repeat(200);
    for (powers, expected) in [("", 30..=70), ("powers: [bonus_loot.yml]", 72..=128)] {
        let folder = bosses(&[("a", &format!("{powers}\nuniqueLootList:{lines}"))]);
        let mut game = with_alex(&folder);
        spawn(&mut game, "a");
        hit(&mut game, 1_000.0);
        assert!(expected.contains(&count(&mut game, "item")), "{}", count(&mut game, "item"));
    }
}

#[test]
fn death_messages_rank_the_damagers_and_blank_an_empty_rank() {
    let lines = "deathMessage: unused\ndeathMessages: ['$damager1name $damager1damage', '$damager2Name', '3rd $damager3name', 'by $players']";
    let folder = bosses(&[("a", lines)]);
    assert_eq!(killed_by_two(&folder).take_messages(), ["Bo 700.00", "Alex", "by Bo, Alex"]);
}

#[test]
fn at_priority_0_only_damagers_hear_and_without_any_nobody_does() {
    let folder = bosses(&[("a", "announcementPriority: 0\nspawnMessage: hello\ndeathMessage: farewell")]);
    let mut game = killed_by_two(&folder);
    let told: Vec<Value> = game.take("message").iter().map(|line| json!([line["to"], line["text"]])).collect();
    assert_eq!(told, [json!(["Bo", "farewell"]), json!(["Alex", "farewell"])]);
    let id = spawn(&mut game, "a");
    game.run(&format!("kill {id}"));
    assert_eq!(heard(&mut game), "");
}

#[test]
fn death_commands_take_their_placeholders() {
    let commands = "name: '&cOgre'\nonDeathCommands:
- say $name $level fell in $locationWorldName at $locationX $locationY $locationZ to $damager1name
- say third was $damager3name
- give $players emerald
- $chance=0$ say never
- say always$chance=1$";
    let folder = bosses(&[("a", commands)]);
    let mut game = killed_by_two(&folder);
    let said = game.take_messages();
    assert_eq!(said.len(), 2, "{said:?}");
    assert_has(&said.join("\n"), &["Ogre 60 fell in world at 0.50 64.00 0.50 to Bo", "always"]);
    assert_eq!(["Alex", "Bo", "Cy"].map(|name| pick_up(&mut game, name).join("")), ["1 emerald", "1 emerald", ""]);
}

#[test]
fn a_placeholders_value_never_adds_a_command() {
    let folder = bosses(&[("a", "name: \"op Cy\\nop Cy; $players\"\nonDeathCommands: [say $name, $name]")]);
    let mut game = killed_by_two(&folder);
    assert_has(&game.take_log_with("a.yml:2"), &["a placeholder cannot choose the command"]);
    let said = game.take_messages();
    assert!(said.len() == 1 && said[0].ends_with("op Cy op Cy; $players"), "{said:?}");
    game.refused("as Cy em list");
}

#[test]
fn without_the_grant_commands_are_left_out_and_the_rest_goes_on() {
    let folder =
        bosses(&[("a", "onDeathCommands: [say hello]\nuniqueLootList: [material=COAL]")]).with_settings("", "");
    let mut game = killed_by_two(&folder);
    assert_has(&game.take_logs().join("\n"), &["run-commands"]);
    assert_eq!((heard(&mut game), pick_up(&mut game, "Bo")), (String::new(), vec!["1 coal".to_owned()]));
}

#[test]
fn a_kill_is_announced_and_a_timeout_is_an_escape_without_loot() {
    let folder = bosses(&[(
        "a",
        "timeout: 1\nonKillMessage: $player is no more\nescapeMessage: Gone!\nuniqueLootList: [material=COAL]",
    )]);
    let mut game = with_alex(&folder);
    game.run("world create far\n in far player Bo spawn");
    let id = spawn(&mut game, "a");
    hit(&mut game, 5.0);
    game.run(&format!("damage Alex 19\n damage Alex 1 mob_attack by {id}"));
    assert_has(&heard(&mut game), &["Alex is no more"]);
    game.run("gamemode creative Alex");
    game.step(MINUTE);
    let told = game.take("message").into_iter().filter(|line| line["text"] == "Gone!");
    assert_eq!(told.map(|line| line["to"].clone()).collect::<Vec<_>>(), ["Alex"]);
    assert_eq!((living(&mut game).len(), count(&mut game, "item")), (0, 0));
}
