//! Generated dungeons. The generator's unit tests try 1,000 seeds; these look at the blocks that result.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::BlockState;

use super::*;

/// Halls of 7 by 5 by 7, with an open door in the north and east walls, and stairs that face the first.
fn mazes(rest: &str) -> Folder {
    let cell = mortar_formats::write_schematic([7, 5, 7], |at| {
        let is_wall = [at.x, at.z].iter().any(|axis| axis % 6 == 0) && !matches!((at.x, at.z), (3, 0) | (6, 3));
        let name = match () {
            () if (at.x, at.y, at.z) == (3, 0, 1) => "oak_stairs[facing=north]",
            () if at.y % 4 == 0 || is_wall => "stone",
            () => "air",
        };
        BlockState::parse(name).unwrap()
    });
    let ground = "generator: {minRooms: 3, maxRooms: 3, doorWidth: 1, sealBlock: bricks}
rooms:
  start: {role: START, template: cell, size: [7, 5, 7], spawnPoint: [3, 1, 3], doors: [[6, 1, 3]]}
  cell:
    template: cell
    size: [7, 5, 7]
    doors: [[3, 1, 0], [6, 1, 3]]
";
    bundled()
        .with_file("plugins/Dungeons/templates/cell.schem", cell.unwrap())
        .with_file(PIT, format!("{ground}{rest}"))
}

fn corner(room: &Value, key: &str) -> [i32; 3] {
    ["x", "y", "z"].map(|axis| room[key][axis].as_i64().unwrap() as i32)
}

fn visit(game: &mut Game, room: &Value) {
    put(game, "Alex", &format!("{} {} {}", room["x"], room["y"], room["z"]));
    game.step(1);
}

/// Whether each block of the rooms' floors, and of the two layers above, lets a player through.
fn free_blocks(game: &mut Game, rooms: &[Value]) -> BTreeMap<[i32; 3], bool> {
    let (world, mut free) = (game.call(json!(["worlds.find", "catacombs_shared"])), BTreeMap::new());
    for room in rooms {
        let ([west, floor, north], [east, _, south]) = (corner(room, "min"), corner(room, "max"));
        let blocks = game.call(json!(["blocks.get-blocks", world, room["min"], block(east, floor + 2, south)]));
        let layer = |y| (north..=south).flat_map(move |z| (west..=east).map(move |x| [x, y, z]));
        let is_free =
            |id: &Value| BlockState::from_id(id.as_u64().unwrap() as u32).unwrap().collision_boxes().is_empty();
        free.extend((floor..).flat_map(layer).zip(blocks.as_array().unwrap().iter().map(is_free)));
    }
    free
}

#[test]
fn every_room_of_the_catacombs_can_be_walked_to_and_none_is_open_to_the_void() {
    let folder = bundled();
    let mut game = Game::sim(&folder);
    let mut layouts = BTreeSet::new();
    for seed in (0..25).chain([0]) {
        game.run(&format!("dungeon enter catacombs {seed}"));
        let rooms = list(&mut game, "dungeon rooms");
        let free = free_blocks(&mut game, &rooms);
        let footing = |room: &Value| ["x", "z"].map(|axis| room[axis].as_i64().unwrap() as i32);
        let (mut reached, mut edge) = (BTreeSet::new(), vec![footing(&rooms[0])]);
        while let Some([x, z]) = edge.pop() {
            let is_free = |y| *free.get(&[x, y, z]).unwrap_or_else(|| panic!("seed {seed} is open at {x} {z}"));
            if is_free(65) && is_free(66) && reached.insert([x, z]) {
                assert!(!is_free(64), "seed {seed} has no floor at {x} {z}");
                edge.extend([[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]]);
            }
        }
        assert!(rooms.iter().all(|room| reached.contains(&footing(room))), "seed {seed}");
        layouts.insert(rooms.iter().map(|room| (room["room"].to_string(), corner(room, "min"))).collect::<Vec<_>>());
        game.run("dungeon leave");
    }
    assert_eq!(layouts.len(), 25, "each seed has one layout of its own");
}

#[test]
fn a_turned_room_takes_its_blocks_and_markers_along_and_dead_doors_are_sealed() {
    let folder = mazes("    markers: {type: CHEST, chest: box, at: [3, 1, 1, 180]}\nchests: {box: {lootTable: bread}}");
    let mut game = Game::sim(&folder);
    let mut ways = BTreeSet::new();
    for seed in 0..8 {
        let world = game.run(&format!("dungeon enter pit {seed}"))["world"].as_str().unwrap().to_owned();
        let rooms = list(&mut game, "dungeon rooms");
        for room in &rooms[1..] {
            let ([x, _, z], chest) = (corner(room, "min"), &room["chests"][0]);
            let way = match [chest["x"].as_i64().unwrap() as i32 - x, chest["z"].as_i64().unwrap() as i32 - z] {
                [3, 1] => "facing=north",
                [5, 3] => "facing=east",
                [3, 5] => "facing=south",
                [1, 3] => "facing=west",
                other => panic!("a chest at {other:?}"),
            };
            assert_has(
                &block_at(&mut game, &format!("{} 64 {}", chest["x"], chest["z"]), &world),
                &["oak_stairs", way],
            );
            assert_has(&block_at(&mut game, &format!("{} 65 {}", chest["x"], chest["z"]), &world), &["chest", way]);
            ways.insert(way);
        }
        let [x, _, z] = corner(&rooms[2], "min");
        let mut doors = [[3, 0], [6, 3], [3, 6], [0, 3]]
            .map(|[dx, dz]| block_at(&mut game, &format!("{} 65 {}", x + dx, z + dz), &world));
        doors.sort();
        assert_eq!(doors, ["air", "bricks", "stone", "stone"]);
        game.run("dungeon leave");
    }
    assert!(ways.len() >= 3, "{ways:?}");
}

#[test]
fn each_rooms_mob_markers_make_a_site_and_room_and_positions_are_ignored() {
    let folder = mazes("    markers: [{type: MOB, mob: pack, at: [2, 1, 2]}, {type: MOB, mob: pack, at: [4, 1, 4]}]
mobs:
  pack: {room: start, positions: [3, 1, 3], entityType: PIG, count: 2, maxSimultaneous: 3, onCleared: {event: 't:cleared'}}");
    let mut game = party(&folder, &["Alex"]);
    let rooms = list(&mut game, "as Alex dungeon rooms");
    assert_eq!(rooms.iter().map(|room| &room["mobs_owed"]).collect::<Vec<_>>(), [0, 4, 4]);
    for room in &rooms[1..] {
        visit(&mut game, room);
        for alive in [3, 1] {
            let (min, max, pigs) = (corner(room, "min"), corner(room, "max"), all(&mut game, "pig"));
            let is_inside = |pig: &Value| {
                [(0, "x"), (2, "z")]
                    .iter()
                    .all(|&(axis, key)| (min[axis]..max[axis]).contains(&(pig[key].as_f64().unwrap() as i32)))
            };
            assert!(pigs.len() == alive && pigs.iter().all(is_inside), "{pigs:?}");
            kill_all(&mut game, "pig");
        }
        assert_eq!(fired(&mut game), ["cleared Alex"]);
    }
}

#[test]
fn only_the_first_marker_of_an_npc_counts_and_one_without_a_marker_is_absent() {
    let folder = mazes(
        "    markers: [{type: NPC, npc: marked, at: [3, 1, 3]}, {type: NPC, npc: marked, at: [1, 1, 1]}]
npcs:
  marked: {definition: gravedigger, spawnLocation: [900, 0, 0]}
  unmarked: {definition: gravedigger, spawnLocation: [3, 65, 3]}",
    );
    let mut game = party(&folder, &["Alex"]);
    let places: Vec<Value> =
        all(&mut game, "villager").iter().map(|npc| json!([npc["x"], npc["y"], npc["z"]])).collect();
    // The middle of the room that is east of the start.
    assert_eq!(places, [json!([10.5, 65.0, 3.5])]);
}
