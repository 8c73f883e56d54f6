use mortar_tests::{Folder, mortar};

use crate::MORTAR;

fn warnings(folder: &Folder) -> Vec<String> {
    let checked = mortar(MORTAR, &["check", folder.path().to_str().unwrap()], "");
    checked.stdout.lines().filter(|line| line.contains("will not run")).map(str::to_owned).collect()
}

#[test]
fn check_names_each_line_of_a_boss_file_that_will_not_run() {
    let boss = "entityType: ZOMBIE
onSpawnCommands:
- minecraft:weather thunder 60s
- give $players diamond
onDeathCommands:
- give $players diamond $level
- execute in $locationWorldName positioned $locationX $locationY $locationZ run particle explosion
- siege status
- eco give $players 100
- execute as @a[distance=..9] run effect give @s sped
- title $players title {text:
";
    let folder = Folder::bundled().with_file("plugins/EliteMobs/custombosses/rich.yml", boss);
    let found = warnings(&folder);
    let expected = [(4, "a player's name has"), (9, "unknown command `eco`"), (10, "speed"), (11, "`title Alex title")];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (warning, (line, cause)) in found.iter().zip(expected) {
        assert!(warning.starts_with(&format!("plugins/EliteMobs/custombosses/rich.yml:{line}: warning:")), "{warning}");
        assert!(warning.contains(cause), "{warning}");
    }
}

#[test]
fn check_names_a_line_of_a_dungeon_file_that_will_not_run() {
    let folder = Folder::bundled();
    let path = "plugins/Dungeons/dungeons/crypt.yml";
    let file = folder.read_text(path);
    let (before, after) = file.split_at(file[..file.find("- message:").unwrap()].rfind('\n').unwrap() + 1);
    let indent = &after[..after.find('-').unwrap()];
    let added =
        format!("{indent}- command: xp add {{player}} {{wave}} levels\n{indent}- command: give {{player}} diamnd\n");
    folder.write(path, format!("{before}{added}{after}"));
    let found = warnings(&folder);
    assert_eq!(found.len(), 1, "{found:#?}");
    assert!(found[0].starts_with(&format!("{path}:{}:", before.lines().count() + 2)), "{found:#?}");
    assert!(found[0].contains("diamond"), "{found:#?}");
}
