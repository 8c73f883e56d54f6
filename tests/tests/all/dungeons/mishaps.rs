//! Files and plugins that are away for a moment.

use super::*;
use crate::games::MISHAPS;

#[test]
fn a_run_keeps_its_waves_through_a_mishap_of_either_file() {
    let waves = pack("dungeonInstance: pit, entityType: PIG, waves: [{count: 1}, {count: 3, entityType: SHEEP}]");
    for (mishap, path) in MISHAPS.into_iter().flat_map(|mishap| [(mishap, SHARED), (mishap, PIT)]) {
        let folder = pit("").with_file(SHARED, &waves);
        let (mut game, good) = (in_hall(&folder), folder.read(path));
        game.take_logs();
        mishap(&folder, path);
        game.run("dungeon reload\ndungeon reload");
        game.take_log_with(path);
        folder.write(path, good);
        game.run("dungeon reload");
        kill_all(&mut game, "pig");
        game.step_until(5, |game| count(game, "sheep") == 3);
    }
}

#[test]
fn a_run_that_is_being_built_waits_for_its_template() {
    let template = "plugins/Dungeons/templates/crypt.schem";
    let file = format!("template: crypt\nsize: [256, 16, 256]\nspawnPoint: [15, 1, 5]\n{SLOTS}");
    let folder = bundled().with_file(PIT, file);
    let (mut game, good) = (party(&folder, &["Alex"]), folder.read(template));
    folder.remove(template);
    game.step(100);
    assert_eq!(logged(&mut game, "no template `crypt`").len(), 1);
    folder.write(template, good);
    game.step_until(100, |game| world_of(game, "Alex") == "pit_shared");
}

#[test]
fn a_boss_that_was_replaced_while_its_plugin_was_off_does_not_come_back() {
    let folder = pit(&pack("boss: phase_1_boss.yml, entityType: PIG"));
    let mut game = in_hall(&folder);
    game.run("plugin disable phase-bosses\ntick step 50\nplugin enable phase-bosses\ntick step 20");
    assert_eq!((list(&mut game, "em status").len(), count(&mut game, "pig")), (0, 1));
}
