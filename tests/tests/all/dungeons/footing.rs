//! Positions in the floor, over the void, and outside the box.

use mortar_data::BlockState;

use super::*;

const STILL: &str = "attributes: {movementSpeed: 0}";

fn at(position: &str, fields: &str) -> Folder {
    pit(&format!("mobs:\n  pack: {{room: hall, positions: [{position}], {fields}}}\n"))
}

#[test]
fn mobs_and_bosses_in_the_floor_are_raised_to_it_with_one_warning() {
    for (fields, kind) in [("entityType: ZOMBIE, count: 2", "zombie"), ("boss: phase_1_boss.yml", "stray")] {
        let folder = at("[24, 62, 10]", fields);
        let mut game = in_hall(&folder);
        assert!(count(&mut game, kind) > 0 && all(&mut game, kind).iter().all(|mob| mob["y"] == 64.0));
        let warnings = logged(&mut game, "`pack`");
        assert_eq!(warnings.len(), 1);
        assert_has(&warnings[0], &["24 62 10", "raised to 24 64 10"]);
    }
}

#[test]
fn a_carpet_or_a_slab_under_a_low_roof_is_a_floor() {
    for (floor, y) in [("white_carpet", 64.0625), ("stone_slab", 64.5)] {
        let folder = at("[24, 64, 10]", &format!("entityType: ZOMBIE, {STILL}"));
        let mut game = Game::sim(&folder);
        game.run(&format!("setblock 24 64 10 {floor}\nsetblock 24 67 10 stone"));
        enter(&mut game, "pit", &["Alex"]);
        go(&mut game, "Alex", HALL);
        game.step(10);
        assert_eq!((all(&mut game, "zombie")[0]["y"].take(), logged(&mut game, "`pack`").len()), (json!(y), 0));
    }
}

#[test]
fn a_spawn_point_in_the_floor_puts_members_on_it() {
    let folder = bundled().with_file(PIT, PIT_GROUND.replace("[2, 64, 10]", "[2, 62, 10]"));
    assert_eq!(body(&mut party(&folder, &["Alex"]), "Alex")["y"], 64.0);
}

#[test]
fn a_member_respawns_beside_a_hole_that_was_dug_at_the_spawn_point() {
    let folder = bundled().with_file(PIT, PIT_GROUND);
    let mut game = party(&folder, &["Alex"]);
    let world = body(&mut game, "Alex")["world"].as_str().unwrap().to_owned();
    game.run(&format!("in {world} fill 0 62 4 8 63 16 air\n kill Alex\n tick step 100"));
    let alex = body(&mut game, "Alex");
    assert_eq!((&alex["world"], &alex["y"], &alex["health"]), (&json!(world), &json!(64.0), &json!(20.0)));
}

#[test]
fn mobs_over_the_void_go_to_firm_ground_unless_they_fly() {
    for (kind, x) in [("zombie", 20.5), ("ghast", 24.5)] {
        let folder = at("[24, 64, 10]", &format!("entityType: {kind}, {STILL}, onCleared: [complete]"));
        let mut game = Game::sim(&folder);
        game.run("fill 23 62 9 25 63 11 air");
        enter(&mut game, "pit", &["Alex"]);
        go(&mut game, "Alex", HALL + 7);
        game.step(150);
        assert_eq!(
            [all(&mut game, kind)[0]["x"].take(), first_run(&mut game)["state"].take()],
            [json!(x), json!("playing")]
        );
        assert_eq!(logged(&mut game, "over the void").len(), usize::from(kind == "zombie"));
    }
}

#[test]
fn a_mob_that_falls_off_by_itself_comes_back_and_only_a_boss_does_once_hit() {
    for (fields, kind, once_hit) in
        [("entityType: ZOMBIE", "zombie", "completed"), ("boss: phase_1_boss.yml", "stray", "playing")]
    {
        let folder = at("[24, 64, 10]", &format!("{fields}, onCleared: [complete]"));
        let mut game = in_hall(&folder);
        game.run("gamemode creative Alex");
        let mob = one(&mut game, kind);
        for (blow, state) in [(String::new(), "playing"), (format!("damage {mob} 1 magic by Alex"), once_hit)] {
            game.run(&blow);
            put(&mut game, &mob, "24 64 -3");
            game.step(150);
            assert_eq!(first_run(&mut game)["state"], state, "{kind}");
        }
    }
}

#[test]
fn a_spawn_point_over_the_void_is_an_error_at_its_line_until_it_has_a_floor() {
    const LEDGE: &str = "plugins/Dungeons/templates/ledge.schem";
    let ledge = |width: i32| {
        let block = |is_floor| if is_floor { BlockState::STONE } else { BlockState::AIR };
        mortar_formats::write_schematic([7, 5, 7], |at| block(at.y == 0 && at.x < width)).unwrap()
    };
    let room = "template: ledge, size: [7, 5, 7], doors: [[6, 1, 3]]";
    for (file, is_of_the_ledge) in [
        ("template: world\norigin: [0, 64, 0]\nspawnPoint: [2, 64, 2]\nsize: [9, 9, 9]".to_owned(), false),
        ("template: ledge\nsize: [7, 5, 7]\nspawnPoint: [5, 3, 3]".to_owned(), true),
        (
            format!(
                "generator: {{minRooms: 2, maxRooms: 2}}\nrooms:\n  a: {{role: START, spawnPoint: [5, 1, 3], {room}}}\n  b: {{{room}}}"
            ),
            true,
        ),
    ] {
        let folder = bundled().with_file(LEDGE, ledge(3)).with_file(PIT, file);
        let mut game = Game::sim(&folder);
        assert_has(&game.refused("dungeon enter pit"), &["pit.yml:3:", "over the void"]);
        if is_of_the_ledge {
            folder.write(LEDGE, ledge(7));
            game.run("dungeon reload\ndungeon enter pit");
        }
    }
}

#[test]
fn a_dungeon_goes_without_a_shared_entry_that_misses_its_box() {
    let entries = "npcs:
  far: {definition: gravedigger, spawnLocation: [4, 64, 99]}
  rover: {definition: gravedigger, spawnLocation: [4, 64, 9], activity: {patrol: [[4, 64, 99]]}}
  near: {definition: gravedigger, spawnLocation: [4, 64, 10]}
mobs:
  strays: {room: hall, positions: [[24, 64, 10], [24, 64, 99]], entityType: PIG}
chests:
  box: {location: [4, 64, 99]}
  purse: {npcAnchor: far}
";
    let folder = pit("");
    folder.write(SHARED, format!("{entries}{}", folder.read_text(SHARED)));
    let mut game = in_hall(&folder);
    let warnings = logged(&mut game, "pit goes without").join("\n");
    assert_has(&warnings, &["shared.yml:2:", "`far`", "`rover`", "`strays`", "`box`"]);
    assert_eq!([count(&mut game, "villager"), count(&mut game, "pig")], [1, 0]);
    assert_eq!(game.run("dungeon reload")["errors"], 0);

    // Named for this dungeon, it is a mistake.
    folder.write(SHARED, folder.read_text(SHARED).replacen("99]}", "99], allowedDungeonIds: [pit]}", 1));
    assert_eq!(game.run("dungeon reload")["errors"], 1);
}
