//! Three real servers' folders, unchanged.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

use crate::MORTAR;

/// The first file of each chain, and how many phases it has.
const CHAINS: [(&str, usize); 7] = [
    ("wood_league_wave_50_boss", 3),
    ("halloween_event_boss_p1", 2),
    ("the_castle_ser_prancelot_p1", 2),
    ("the_steamworks_clk_wrx702_p1", 7),
    ("rapid_mutator", 3),
    ("telepathic_nightwalker", 3),
    ("fireworks_level_50_boss_phase_1", 3),
];

fn server(name: &str) -> Option<Folder> {
    fn copy(from: &std::path::Path, folder: &Folder, to: &str) {
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let path = format!("{to}/{}", entry.file_name().display());
            match std::fs::read(entry.path()) {
                Ok(bytes) => folder.write(&path, bytes),
                Err(_) => copy(&entry.path(), folder, &path),
            }
        }
    }
    let folder = Folder::empty().with_plugin("phase-bosses").with_settings("", GRANTS);
    copy(&mortar_tests::samples()?.join("elitemobs").join(name), &folder, "plugins/EliteMobs");
    Some(folder)
}

/// Alex swings whenever the sword is ready, wherever the boss has flown or thrown them. Returns its events.
fn fight_to_the_death(folder: &Folder, file: &str) -> Vec<Value> {
    let mut game = armed(folder);
    fight(&mut game, file, 1.0);
    game.take("event").into_iter().filter(|event| event["name"] != "boss:summon").collect()
}

fn armed(folder: &Folder) -> Game {
    let mut game = with_alex(folder);
    game.run("effect give Alex resistance 999999 4\n player Alex equip netherite_sword");
    game
}

/// Each blow is followed by a hit for `1 / blows` of the boss's health, unless `blows` is 1. The plugin is reloaded on
/// the way.
fn fight(game: &mut Game, file: &str, blows: f64) {
    game.run("tp Alex 5 64 0");
    let id = spawn(game, file);
    for round in 0..600 {
        game.step(13);
        let Some(boss) = living(game).into_iter().find(|boss| boss["boss"] == id) else { break };
        let (entity, share) = (&boss["entity"], number(&boss["max_health"]) / blows);
        game.attempt("player Alex respawn");
        game.run(&format!("effect clear Alex weakness\n tp Alex {entity}"));
        // It may be invulnerable just now.
        game.attempt(&format!("player Alex attack {entity}"));
        if blows > 1.0 {
            game.attempt(&format!("damage {entity} {share} magic by Alex"));
        }
        if round == 3 && (blows == 1.0 || file.len().is_multiple_of(8)) {
            game.run("plugin reload phase-bosses");
        }
    }
    assert!(living(game).iter().all(|boss| boss["boss"] != id), "{file} lives on");
    assert_eq!(game.faults(), 0, "{file}: {:#?}", game.take_logs());
}

fn boss_files(folder: &Folder, path: &str) -> Vec<String> {
    let within = |name: String| {
        name.strip_suffix(".yml")
            .map_or_else(|| boss_files(folder, &format!("{path}/{name}")), |id| vec![id.to_owned()])
    };
    folder.names_in(path).into_iter().flat_map(within).collect()
}

#[test]
fn every_boss_keeps_its_scripts_and_powers_and_is_fought_to_its_end() {
    for name in ["server-a", "server-b", "server-c"] {
        let Some(folder) = server(name) else { return };
        let mut game = armed(&folder);
        for file in boss_files(&folder, BOSSES) {
            let lost = unsupported(&mut game, &file);
            // One file misspells a power, which EliteMobs lacks too.
            assert!(
                !lost.iter().any(|thing| thing.contains("the script `")
                    || (thing.starts_with("the power") && !thing.contains("attack_vaccuum"))),
                "{file}: {lost:?}"
            );
            fight(&mut game, &file, 8.0);
            game.run("em kill");
            game.take_logs();
        }
    }
}

#[test]
fn all_seven_chains_are_fought_to_the_death_through_every_phase() {
    let Some(folder) = server("server-a") else { return };
    for (file, phases) in CHAINS {
        let events = fight_to_the_death(&folder, file);
        let told: Vec<Value> = events.iter().map(|event| json!([event["name"], event["data"]["phase"]])).collect();
        let switches = (2..=phases).map(|phase| json!(["boss:phase-switch", phase]));
        let expected = [json!(["boss:spawned", null])].into_iter().chain(switches).chain([json!(["boss:death", null])]);
        assert_eq!(told, expected.collect::<Vec<_>>(), "{file}");
    }
}

#[test]
fn the_other_servers_bosses_are_fought_to_the_death() {
    let Some(folder) = server("server-b") else { return };
    for file in ["baron_of_hell", "cultist_of_cthulhu", "the_lich"] {
        assert_eq!(fight_to_the_death(&folder, file).last().unwrap()["name"], "boss:death", "{file}");
    }
}

/// What each line of `check` about one file has in backticks.
fn named_in(report: &str, file: &str) -> Vec<Vec<String>> {
    let lines = report.lines().filter(|line| line.split(':').next().unwrap().ends_with(&format!("/{file}.yml")));
    let names = |line: &str| {
        line.split("did you mean").next().unwrap().split('`').skip(1).step_by(2).map(String::from).collect()
    };
    lines.map(names).collect()
}

#[test]
fn check_finds_no_error_and_lists_exactly_what_is_skipped() {
    let check = |name: &str| {
        let folder = server(name)?;
        let checked = mortar_tests::mortar(MORTAR, &["check", folder.path().to_str().unwrap()], "");
        assert_eq!(checked.status, Some(0), "{}", checked.stdout);
        Some(checked.stdout)
    };
    let (Some(a), Some(b)) = (check("server-a"), check("server-b")) else { return };
    let expected: [(&str, &str, &[&[&str]]); 8] = [
        (&a, "wood_league_wave_50_boss", &[]),
        (&a, "wood_league_wave_50_boss_p2", &[]),
        (&a, "the_steamworks_clk_wrx702_p3", &[&["customModel", "em_steamworks_clk_wrx"]]),
        (&a, "halloween_event_boss_p1", &[&["em_hallosseum"]]),
        (&a, "halloween_event_boss_mount", &[]),
        (&a, "rapid_mutator_p2", &[]),
        (&a, "rapid_mutator_p3", &[&["rapid_mutator_drop_charm.yml"]]),
        (&b, "baron_of_hell", &[&["hell_axe.yml"], &["spawnChance"]]),
    ];
    for (report, file, names) in expected {
        assert_eq!(named_in(report, file), names, "{file} in:\n{report}");
    }
    assert_has(&a, &["0 errors"]);
}
