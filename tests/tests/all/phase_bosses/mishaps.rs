//! Files, and the plugin itself, away for a moment.

use super::*;
use crate::games::MISHAPS;

#[test]
fn a_fight_goes_on_to_its_loot_through_a_mishap_of_all_its_files() {
    let paths = ["custombosses/a.yml", "custombosses/b.yml", "customitems/prize.yml"];
    let paths = paths.map(|path| format!("plugins/EliteMobs/{path}"));
    for mishap in MISHAPS {
        let folder = two_phases("", "uniqueLootList: ['prize.yml:1']").with_file(&paths[2], "material: DIAMOND");
        let mut game = Game::with_save(&folder);
        game.run("player Alex spawn 5 64 0");
        spawn(&mut game, "a");
        hit(&mut game, 100.0);
        game.stop();

        paths.iter().for_each(|path| mishap(&folder, path));
        let mut game = Game::with_save(&folder);
        mortar_tests::assert_has(&game.take_logs().join("\n"), &paths.each_ref().map(String::as_str));
        game.run("em reload\nplugin reload phase-bosses");
        game.refused("em spawn bossAt a.yml world 9 64 9");
        assert_eq!(boss(&mut game)["health"], 900.0);
        hit(&mut game, 500.0);
        hit(&mut game, 1000.0);
        assert_eq!((pick_up(&mut game, "Alex"), game.faults()), (vec!["1 diamond".to_owned()], 0));
    }
}

#[test]
fn a_cooldown_outlasts_a_mishap_of_its_file() {
    let path = format!("{BOSSES}/a.yml");
    for mishap in MISHAPS {
        let folder = bosses(&[("a", "isRegionalBoss: true\nspawnLocations: ['world,0,64,0']\nspawnCooldown: 1")]);
        let (mut game, good) = (with_alex(&folder), folder.read(&path));
        game.step(1);
        mishap(&folder, &path);
        game.run("em reload\ntick step 5\nkill @e[type=zombie]");
        folder.write(&path, good);
        game.run("em reload");
        assert_eq!(game.step_until(MINUTE, |game| count(game, "zombie") == 1), MINUTE);
    }
}

#[test]
fn the_settings_outlast_a_mishap_of_their_file() {
    for mishap in MISHAPS {
        let folder = bosses(&[("a", "level: dynamic")]).with_file(CONFIG, "defaultLevel: 33");
        let mut game = with_alex(&folder);
        mishap(&folder, CONFIG);
        assert_eq!(game.run("em reload\nem reload\nem info a")["phases"][0]["level"], 33);
        game.take_log_with(CONFIG);
        folder.write(CONFIG, "{}");
        assert_eq!(game.run("em reload\nem info a")["phases"][0]["level"], 10);
    }
}

#[test]
fn a_fight_goes_on_when_the_plugin_is_enabled_again() {
    let folder = two_phases("", "uniqueLootList: [material=DIAMOND]");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 600.0);
    game.run("plugin disable phase-bosses\ntick step 100\nplugin enable phase-bosses\ntick step 30");
    assert_eq!(boss(&mut game)["health"], 500.0);
    hit(&mut game, 500.0);
    assert_eq!(pick_up(&mut game, "Alex"), ["1 diamond"]);
}

#[test]
fn no_recording_piles_up_for_those_who_have_left() {
    let folder = bosses(&[("a", "isRegionalBoss: true\nspawnLocations: ['world,0,64,0']")]);
    let mut game = with_alex(&folder);
    game.step(1);
    let mut stored_after = |visits| {
        for _ in 0..visits {
            game.run("player console spawn\nem transitiveBlocks register a ON_SPAWN\nplayer console leave");
        }
        crate::games::plugin_figure(&mut game, "phase-bosses", "stored_bytes")
    };
    // An id may grow by a few digits.
    assert!(stored_after(1) + 20 > stored_after(20));
}
