//! Reloads and restarts in mid-fight.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

const EVERY_LASTING_POWER: &str = "powers: [arrow_rain.yml, arrow_fireworks.yml, lightning_bolts.yml, attack_lightning.yml, \
    shield_wall.yml, skeleton_tracking_arrow.yml, taze.yml, attack_freeze.yml, corpse.yml, 'summon:onHit:0.3:imp.yml']";

fn busy_chain() -> Folder {
    let common = format!("frozen: false\nhealthMultiplier: 8\nonDamagedMessages: [Ow, Hey]\n{EVERY_LASTING_POWER}");
    let first = "mountedEntity: imp.yml\nleashRadius: 60\nspawnCooldown: 9\nsong: name=music_disc.cat length=3000";
    let folder =
        two_phases(&format!("{common}\n{first}"), &format!("{common}\nuniqueLootList: ['material=COAL:chance=0.5']"));
    write_boss(&folder, "imp", "entityType: PIG\nhealthMultiplier: 0.3\nfrozen: false\ndamageMultiplier: 0.1");
    folder
}

fn begin(game: &mut Game) {
    game.run("em place boss a\n player console leave");
    for name in ["Alex", "Bo"] {
        game.run(&format!(
            "player {name} spawn 4 64 2\n effect give {name} resistance 9999 4
             player {name} equip iron_sword\n player {name} fight @e[owner=phase-bosses]"
        ));
    }
}

fn finish(game: &mut Game) {
    game.step_until(3_000, |game| count(game, "zombie") + count(game, "husk") == 0);
    assert_eq!(events(game, "boss:death")[0]["file"], "b.yml");
}

#[test]
fn reloads_change_nothing_in_mid_fight() {
    mortar_tests::assert_reloads_change_nothing(&busy_chain(), "phase-bosses", |game| {
        begin(game);
        finish(game);
    });
}

#[test]
fn a_fight_ends_the_same_with_a_restart_in_the_middle() {
    let [straight, restarted] = [false, true].map(|restarts| {
        let folder = busy_chain();
        let mut game = Game::with_save(&folder);
        begin(&mut game);
        game.step(130);
        if restarts {
            game.stop();
            game = Game::with_save(&folder);
        }
        finish(&mut game);
        json!([game.tick(), game.run("entities")])
    });
    assert_eq!(straight, restarted);
}

#[test]
fn without_a_boss_the_plugin_is_never_called() {
    let folder = bosses(&[("a", "")]);
    let mut game = with_alex(&folder);
    let calls = game.run("plugin info phase-bosses")["calls"].take();
    game.step(100);
    assert_eq!(game.run("plugin info phase-bosses")["calls"], calls);
    assert_has(&game.text("em"), &["em list"]);
}
