//! An NPC's `activity`.

use mortar_tests::assert_reloads_change_nothing;

use super::*;

fn rover(fields: &str) -> String {
    format!("npcs:\n  rover: {{definition: gravedigger, spawnLocation: [4, 64, 10], {fields}}}\n")
}

fn places(game: &mut Game) -> Vec<[f64; 2]> {
    all(game, "villager").iter().map(|npc| ["x", "z"].map(|axis| npc[axis].as_f64().unwrap())).collect()
}

#[test]
fn each_runs_npc_walks_its_round_in_its_own_slot() {
    let folder =
        pit(&format!("{SLOTS}{}", rover("activity: {patrol: [[8, 64, 10], [8, 64, 13]], speed: 2.5, pauseTicks: 10}")));
    assert_reloads_change_nothing(&folder, "dungeons", |game| {
        enter(game, "pit", &["Alex"]);
        enter(game, "pit", &["Sam"]);
        // 8 ticks a block, on legs of 4, 3 and 5 blocks.
        for (ticks, x, z) in [
            (10, 4.5, 10.5),
            (16, 6.5, 10.5),
            (26, 8.5, 10.5),
            (24, 8.5, 13.5),
            (30, 6.5, 12.0),
            (20, 4.5, 10.5),
            (26, 6.5, 10.5),
        ] {
            game.step(ticks);
            assert_eq!(places(game), [[x, z], [x + 2048.0, z]], "tick {}", game.tick());
        }
    });
}

#[test]
fn its_show_range_goes_with_it() {
    let folder = pit(&rover("showRange: 10, activity: {patrol: [44, 64, 10], speed: 10, pauseTicks: 20}"));
    let mut game = party(&folder, &["Alex", "Sam"]);
    let npc = one(&mut game, "villager");
    go(&mut game, "Sam", 46);
    assert_eq!(["Alex", "Sam"].map(|name| sees(&mut game, name, &npc)), [true, false]);
    game.step(100);
    assert_eq!(["Alex", "Sam"].map(|name| sees(&mut game, name, &npc)), [false, true]);
}

#[test]
fn in_a_generated_dungeon_the_round_turns_with_its_room() {
    let (folder, path) = (bundled(), "plugins/Dungeons/dungeons/catacombs.yml");
    let with_stop =
        |stop: &str| format!("    definition: hermit\n    activity: {{patrol: [{stop}], pauseTicks: 100}}\n");
    let file = folder.read_text(path);
    // One block from its marker, towards the middle of its cell.
    folder.write(path, file.replace("    definition: hermit\n", &with_stop("4, 1, 5")));
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\ngamemode creative Alex");
    let mut ways = std::collections::BTreeSet::new();
    for seed in 0..12 {
        game.run(&format!("as Alex dungeon enter catacombs {seed}\ntick step 5"));
        let has_hermit = |room: &Value| room["npcs"][0]["npc"] == "hermit";
        if let Some(cell) = list(&mut game, "as Alex dungeon rooms").into_iter().find(has_hermit) {
            put(&mut game, "Alex", &format!("{} {} {}", cell["x"], cell["y"], cell["z"]));
            game.step(1);
            let npc = one(&mut game, "wandering_trader");
            let off_middle = |game: &mut Game| {
                let (npc, middle) = (body(game, &npc), body(game, "Alex"));
                ["x", "z"].map(|axis| (npc[axis].as_f64().unwrap() - middle[axis].as_f64().unwrap()) as i32)
            };
            // Its round began when it was first in range.
            let mut seen = std::collections::BTreeSet::new();
            for _ in 0..22 {
                game.step(10);
                seen.insert(off_middle(&mut game));
            }
            assert!(seen.len() == 2 && seen.iter().all(|[x, z]| x * z == 0), "seed {seed}: {seen:?}");
            ways.insert(seen);
        }
        game.run("as Alex dungeon leave");
    }
    assert!(ways.len() > 1, "{ways:?}");

    folder.write(path, file.replace("    definition: hermit\n", &with_stop("40, 1, 5")));
    game.run("dungeon reload");
    assert_has(&game.refused("dungeon enter catacombs"), &["40 1 5 is outside the template"]);
}
