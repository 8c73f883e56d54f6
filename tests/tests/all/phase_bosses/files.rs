//! Bad files, and folders of a real server's size.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

#[test]
fn a_broken_chain_is_an_error_at_its_line_and_stops_only_that_boss() {
    let cases = [
        ("absent.yml:0.5", "`absent.yml` is not in custombosses/"),
        ("off.yml:0.5", "`off.yml` is turned off"),
        ("typo.yml:0.5", "`typo.yml` has an error"),
        ("good.yml:60", "`60` is not a number from 0 to 1"),
        ("good.yml:-0.1", "`-0.1` is not a number from 0 to 1"),
        ("good.yml", "has no threshold"),
        ("a.yml:0.5", "cannot list itself"),
    ];
    for (entry, cause) in cases {
        let first = format!("name: A\nphases:\n- {entry}");
        let folder = bosses(&[("a", &first), ("good", ""), ("off", "isEnabled: false"), ("typo", "ai: maybe")]);
        let mut game = Game::sim(&folder);
        let logs = game.take("log");
        let line =
            logs.iter().find(|line| line["text"].as_str().unwrap().contains("custombosses/a.yml:3")).expect(entry);
        assert_eq!(line["level"], "error");
        assert_has(&game.refused("em spawn bossAt a.yml world 0 64 0"), &["a.yml:3", cause]);
        spawn(&mut game, "good");
    }
}

#[test]
fn a_bad_name_gets_a_warning_and_the_default() {
    let file = "entityType: ZOMBI\nlevel: high\nhealthMultiplier: -3\nmainHand: SWORD\nleashradius: 4\npowers: [attack_fier.yml]";
    let folder = bosses(&[("a", file)]);
    let mut game = Game::sim(&folder);
    let parts =
        ["a.yml:1: a zombie stands in", "a.yml:2: `high`", "a.yml:4: `SWORD`", "`leashRadius`?", "`attack_fire.yml`?"];
    assert_has(&game.take_logs().join("\n"), &parts);
    spawn(&mut game, "a");
    assert_close(&of_type(&mut game, "zombie")[0]["max_health"], 23.0);
}

#[test]
fn of_two_files_with_one_name_the_last_wins() {
    let folder = bosses(&[("first/a", "entityType: PIG"), ("second/a", "entityType: COW")]);
    let mut game = Game::sim(&folder);
    assert_has(&game.take_log_with("same name"), &["first/a.yml"]);
    spawn(&mut game, "a");
    assert_eq!(count(&mut game, "cow"), 1);
}

#[test]
fn a_reload_takes_in_edits_without_ending_a_fight() {
    let folder = two_phases("", "");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 100.0);
    write_boss(&folder, "b", "entityType: DROWNED");
    assert_eq!(game.run("em reload"), json!({ "files": 2, "errors": 0, "warnings": 0 }));
    hit(&mut game, 400.0);
    assert_eq!(count(&mut game, "drowned"), 1);
}

fn crowded(files: usize) -> Folder {
    let folder = bosses(&[]);
    let loot = "\n- material=DIAMOND:amount=2:chance=0.05".repeat(12);
    for number in 0..files {
        let points: String =
            (0..4).map(|point| format!("\n- world,{number}0,64,{point}00,0,0:1667480322865")).collect();
        let text = format!(
            "isRegionalBoss: true\nleashRadius: 18\nspawnLocations:{points}\nuniqueLootList:{loot}\npowers: [taze.yml]"
        );
        write_boss(&folder, &format!("pack {}/boss_{number}", number % 9), &text);
    }
    folder
}

#[test]
fn a_server_with_500_files_and_2000_spawn_points_starts_reloads_and_clears() {
    let folder = crowded(500);
    let mut game = with_alex(&folder);
    game.step(30);
    assert_eq!(count(&mut game, "zombie"), 2_000);
    game.run("plugin reload phase-bosses\n em reload\n em list\n em status\n em kill\n em respawn all");
    game.step(30);
    assert_eq!((count(&mut game, "zombie"), game.faults()), (2_000, 0), "{:#?}", game.take_logs());
}

#[test]
fn a_reload_without_the_start_budget_is_spread_over_ticks() {
    let folder = crowded(0);
    let mut game = with_alex(&folder);
    let loot = "\n- material=DIAMOND".repeat(100);
    (0..60).for_each(|number| write_boss(&folder, &format!("boss_{number:02}"), &format!("uniqueLootList:{loot}")));
    assert_has(
        &game.text("permission add Alex elitemobs.reload\n as Alex em reload"),
        &["60 boss files", "next ticks"],
    );
    game.step(10);
    spawn(&mut game, "boss_59");
    assert_eq!(game.faults(), 0);
}

#[test]
fn no_file_faults_the_plugin() {
    let many = |line: &str, count: usize| line.repeat(count);
    let blocks: String =
        (0..4_096).map(|number| format!("\n- {},{},{}/stone", number % 64, number / 64 % 8, number / 512)).collect();
    let wrong_blocks: String = (0..4_000).map(|number| format!("\n- 0,0,0/polished_blackstne_{number}")).collect();
    let files = [
        format!("name: {}\nlevel: 1000000\nhealthMultiplier: 1e8\ndamageMultiplier: 1e8\nscale: 0", many("é", 900)),
        format!(
            "isRegionalBoss: true\nspawnLocations: ['world,0,64,0']\nonSpawnBlockStates:{blocks}\nonRemoveBlockStates:{blocks}"
        ),
        format!("onSpawnBlockStates:{wrong_blocks}"),
        format!("uniqueLootList:{}", many("\n- material=IRON_SWORD:amount=2304", 256)),
        format!("uniqueLootList:{}", many("\n- command=say hello:amount=2304", 256)),
        format!("powers: [{}]", many("x,", 12_000)),
        (0..12_000).map(|number| format!("k{number}: 1\n")).collect(),
        many("# long\n", 200_000),
        "followDistance: 1e300\nmovementSpeedAttribute: 1e300\ntimeout: 1e300\nhealthMultiplier: 1e-300".into(),
        "powers: {a: b}\nphases: {a: b}\nuniqueLootList: [[1], {}, '=', ':']\nname: [1]\nsong: '->'".into(),
    ];
    let folder = bosses(&[]);
    files.iter().enumerate().for_each(|(number, text)| write_boss(&folder, &format!("f{number}"), text));
    let mut game = with_alex(&folder);
    for number in 0..files.len() {
        game.attempt(&format!("em info f{number}"));
        if let Some(id) = game.attempt(&format!("em spawn bossAt f{number} world 0 70 9"))["data"]["id"].as_u64() {
            game.run(&format!("tick step 2\n damage {id} 1e300 magic by Alex\n tick step 2"));
        }
    }
    game.run("em kill\n tick step 2\n permission add Alex elitemobs.reload\n as Alex em reload\n tick step 20");
    assert_eq!(
        game.faults(),
        0,
        "{:#?}",
        game.take_logs().iter().filter(|line| line.contains("fault")).collect::<Vec<_>>()
    );
}
