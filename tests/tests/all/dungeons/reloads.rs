//! Reloading the plugin, reloading its files, and restarting the server, all in mid-wave.

use mortar_tests::assert_reloads_change_nothing;

use super::*;

fn waves(count: u32) -> String {
    pack(&format!(
        "entityType: PIG, count: {count}, onCleared: {{event: 't:cleared'}}, onWaveCleared: {{event: 't:wave'}}, \
         waves: [{{count: 2, entityType: COW}}, {{count: 3, entityType: SHEEP, delayTicks: 30}}]"
    ))
}

#[test]
fn reloads_change_nothing() {
    assert_reloads_change_nothing(&bundled(), "dungeons", |game| {
        enter(game, "crypt", &["Alex", "Sam"]);
        enter(game, "catacombs", &["Kim"]);
        enter(game, "catacombs", &["Lee"]);
        let last = list(game, "as Kim dungeon rooms").pop().unwrap();
        put(game, "Kim", &format!("{} {} {}", last["x"], last["y"], last["z"]));
        put(game, "Alex", "15 1 53");
        game.run("player Alex equip iron_sword\nplayer Kim equip iron_sword");
        game.step(10);
        game.run("player Sam leave");
        for round in 0..8 {
            for name in ["Alex", "Kim"] {
                game.attempt(&format!("player {name} fight @e[owner=dungeons,type=!villager,type=!wandering_trader]"));
            }
            game.step(30);
            if round == 3 {
                game.run("player Sam spawn\nas Lee dungeon leave\nas Lee dungeon enter catacombs");
            }
        }
        let restless = room(game, "ossuary")["mobs"][0].take();
        assert!(restless["wave"] == 2 && restless["cleared"] == false, "the game should end in mid-wave: {restless}");
    });
}

#[test]
fn waves_carry_on_through_reloads_and_a_restart() {
    let folder = pit(&waves(4));
    let mut game = Game::with_save(&folder);
    enter(&mut game, "pit", &["Alex"]);
    go(&mut game, "Alex", HALL);
    kill_one(&mut game, "cow");
    // A change to anything but the site itself leaves it alone.
    folder.write(PIT, format!("# Edited\n{PIT_GROUND}name: Another\n{}", waves(4)));
    game.run("plugin reload dungeons\ndungeon reload");
    kill_one(&mut game, "cow");
    game.step(10);
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!(game.step_until(100, |game| count(game, "sheep") == 3), 20);
    kill_all(&mut game, "sheep");
    assert_eq!(fired(&mut game), ["wave Alex", "cleared Alex"]);
    game.stop();
}

#[test]
fn a_changed_site_that_owes_mobs_spawns_one_silent_batch_and_loses_its_waves() {
    let folder = pit(&waves(4));
    let mut game = in_hall(&folder);
    folder.write(PIT, format!("{PIT_GROUND}{}", waves(5)));
    game.run("dungeon reload");
    kill_all(&mut game, "cow");
    game.step(100);
    assert_eq!([count(&mut game, "sheep"), count(&mut game, "pig")], [0, 0]);
    reenter(&mut game, "Alex");
    assert_eq!(count(&mut game, "pig"), 5);
    kill_all(&mut game, "pig");
    reenter(&mut game, "Alex");
    game.step(100);
    assert_eq!((first_run(&mut game)["mobs_alive"].take(), fired(&mut game).len()), (json!(0), 0));
}

#[test]
fn a_run_outlasts_its_file_being_broken_or_its_entries_removed() {
    let folder = pit(&waves(4));
    let mut game = in_hall(&folder);
    folder.write(PIT, "template: [");
    assert_eq!(game.run("dungeon reload")["errors"], 1);
    assert_has(&game.refused("dungeon enter pit"), &["pit is closed", "pit.yml:"]);
    kill_all(&mut game, "cow");
    game.step_until(40, |game| count(game, "sheep") == 3);

    folder.write(PIT, "template: world\nsize: [9, 99, 9]\nspawnPoint: [1, 64, 1]");
    game.run("dungeon reload");
    kill_one(&mut game, "sheep");
    reenter(&mut game, "Alex");
    game.run("as Alex dungeon rooms\nas Alex dungeon leave");
    assert_eq!((count(&mut game, "sheep"), game.faults()), (0, 0));
}
