//! Mistakes in definitions.

use super::*;

/// The error that closes the pit, which must leave the samples open.
#[track_caller]
fn error_in(game: &mut Game, folder: &Folder, file: &str) -> String {
    folder.write(PIT, file);
    game.take_logs();
    let summary = game.run("dungeon reload");
    assert!(summary["dungeons"] == 2 && summary["errors"] == 1, "{summary} for {file}: {:#?}", game.take_logs());
    assert_has(&game.refused("dungeon enter pit"), &["pit is closed: dungeons/pit.yml"]);
    logged(game, "pit.yml").join("\n")
}

#[test]
fn a_mistake_names_its_file_line_and_cause_and_closes_only_its_dungeon() {
    let folder = pit("");
    let mut game = Game::sim(&folder);
    let mob = |fields: &str| pack(&format!("entityType: PIG, {fields}"));
    let chest = "\nchests: {box: {location: [1, 64, 1]}}";
    for (rest, line, cause) in [
        (mob("count: 0"), 9, "from 1 to 50"),
        (mob("count: 51"), 9, "from 1 to 50"),
        (mob("spread: 32.5"), 9, "from 0 to 32"),
        (mob("spread: -1"), 9, "from 0 to 32"),
        (mob("waves: [{count: 51}]"), 9, "from 1 to 50"),
        ("maxAliveMobs: 501".into(), 8, "from 0 to 500"),
        ("isolation: SHARED_WORLD".into(), 8, "SHARED_WORLD_SLOTS"),
        (pack("entityType: ZOMBI"), 9, "zombie"),
        (pack("entityType: ARROW"), 9, "arrow is not a mob"),
        (pack("count: 2"), 9, "`entityType` is missing"),
        (mob("equipment: {head: iron_helmt}"), 9, "iron_helmet"),
        (mob("onDeath: {spawnMobs: pak}"), 9, "did you mean `pack`?"),
        (mob("onDeath: {clearRoom: attic}"), 9, "no `attic` among its `rooms`"),
        (mob("onDeath: {mesage: hi}"), 9, "did you mean `message`?"),
        (mob("onDeath: {message: hi, sound: ui.button.click}"), 9, "two actions in one item"),
        (mob("onDeath: {sound: ui.buton.click}"), 9, "ui.button.click"),
        (mob("onDeath: {particles: flam}"), 9, "flame"),
        (mob("onDeath: {lootChest: box}") + chest, 9, "manualMode"),
        ("mobs:\n  a: {room: hal, positions: [1, 64, 1], entityType: PIG}".into(), 9, "did you mean `hall`?"),
        (
            "mobs:\n  a:\n    entityType: PIG\n    positions:\n    - [1, 64, 1]\n    - [96, 64, 1]".into(),
            13,
            "96 64 1 is outside the template",
        ),
        ("npcs:\n  a: {definition: gravediger}".into(), 9, "did you mean `gravedigger`?"),
        ("chests:\n  a: {npcAnchor: nobody}".into(), 9, "no `nobody` among its `npcs`"),
        ("  den: {vertices: [[1, 64, 1], [2, 64, 2]]}".into(), 8, "3 vertices or more"),
        ("  den: {from: [1, 64, 1], to: [2, 64, 2], criteria: luck > 3}".into(), 8, "`luck` is not a fact"),
    ] {
        let error = error_in(&mut game, &folder, &format!("{PIT_GROUND}{rest}"));
        assert_has(&error, &[&format!("plugins/Dungeons/dungeons/pit.yml:{line}:"), cause]);
    }
    let missing = error_in(&mut game, &folder, &PIT_GROUND.replace("world", "nowhere"));
    assert_has(&missing, &["pit.yml:1:", "there is no template `nowhere`"]);
    folder.write(PIT, format!("{PIT_GROUND}maxAliveMobs: 500\n{}", mob("count: 50, spread: 32")));
    assert_eq!(game.run("dungeon reload"), json!({ "dungeons": 3, "errors": 0, "warnings": 0 }));
}

#[test]
fn a_generators_mistakes_are_found_before_anyone_enters() {
    let folder = pit("");
    let mut game = Game::sim(&folder);
    let catacombs = folder.read_text("plugins/Dungeons/dungeons/catacombs.yml");
    for (right, wrong, cause) in [
        ("doors: [[9, 1, 0]]", "doors: [[9, 1, 4]]", "no outer wall has room for a door"),
        ("doors: [[9, 1, 0]]", "doors: []", "cannot be joined"),
        ("mob: court", "mob: curt", "did you mean `court`?"),
        ("at: [9, 1, 12]", "at: [9, 11, 12]", "outside the template"),
        ("role: START", "role: ROOM", "no room has `role: START`"),
        ("maxRooms: 12", "maxRooms: 7", "from 8 to 64"),
    ] {
        assert_has(&error_in(&mut game, &folder, &catacombs.replace(right, wrong)), &[cause]);
    }
}

#[test]
fn a_mistake_in_a_shared_entry_closes_only_the_dungeons_that_use_it() {
    let folder = pit("");
    let shared = folder.read_text(SHARED);
    folder.write(
        SHARED,
        format!("mobs:\n  pack: {{room: hall, positions: [1, 64, 1], entityType: PIG, count: 99}}\n{shared}"),
    );
    let mut game = Game::sim(&folder);
    assert_has(&game.refused("dungeon enter pit"), &["shared.yml:2:"]);
    game.run("dungeon enter crypt");
}

#[test]
fn a_damaged_template_refuses_the_run_and_leaves_nothing() {
    let folder = bundled();
    for template in ["crypt", "catacombs/bone_throne"] {
        folder.write(&format!("plugins/Dungeons/templates/{template}.schem"), "not a schematic");
    }
    let mut game = Game::sim(&folder);
    for (dungeon, file) in [("crypt", "crypt.schem"), ("catacombs", "bone_throne.schem")] {
        assert_has(&game.refused(&format!("dungeon enter {dungeon}")), &["cannot be opened", file]);
    }
    assert_eq!((game.run("dungeon status"), list(&mut game, "worlds").len(), game.faults()), (json!([]), 1, 0));
}

#[test]
fn no_folder_is_too_much_to_read() {
    let numbered = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let actions = ["{sound: no.such.sound}"; 32].join(", ");
    let repeated = format!(
        "{PIT_GROUND}onStart: &a [{actions}]\nx: &w [{}]\nmobs:\n{}",
        ["{onWaveStart: *a, onWaveCleared: *a}"; 4].join(", "),
        numbered(120, &|n| format!("  m{n}: {{entityType: PIG, positions: [1, 64, 1], waves: *w}}\n"))
    );
    let unknown_keys = numbered(20_000, &|n| format!("k{n}: 1\n"));
    for file in [repeated.replace("no.such.sound", "ui.button.click"), repeated, unknown_keys] {
        let folder = bundled();
        (0..140).for_each(|n| folder.write(&format!("plugins/Dungeons/dungeons/z{n}.yml"), &file));
        let mut game = Game::sim(&folder);
        game.run("dungeon list\ndungeon enter crypt");
        assert_eq!(game.faults(), 0, "{:#?}", logged(&mut game, "fault"));
    }
}
