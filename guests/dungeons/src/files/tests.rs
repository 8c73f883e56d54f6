//! The samples, and the forms that a value may take. `tests/tests/all/dungeons/files.rs` has the mistakes.

use std::cell::Cell;

use mortar_config::{Document, Problem};
use mortar_sdk::BlockPos;

use super::read_dungeon;
use super::reader::Surroundings;
use crate::rules::dungeon::Dungeon;

fn data_file(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../plugins/Dungeons/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read(id: &str, file: &[u8]) -> (Option<Dungeon>, Vec<Problem>) {
    let surroundings = Surroundings {
        check: &|_, _| Ok(()),
        check_command: &|_, _| {},
        is_over_the_void: &|_| false,
        dungeon_ids: &[],
        items_left: Cell::new(10_000),
    };
    let document = Document::parse(id, file);
    let shared = Document::parse("shared.yml", &data_file("shared.yml"));
    (read_dungeon(id, document.root(), Some(shared.root()), &surroundings), document.problems())
}

pub fn sample(id: &str) -> Dungeon {
    let (dungeon, problems) = read(id, &data_file(&format!("dungeons/{id}.yml")));
    assert_eq!(problems, []);
    dungeon.unwrap()
}

fn with_mob(fields: &str) -> (Option<Dungeon>, Vec<Problem>) {
    let head = "template: t\nsize: [9, 9, 9]\nspawnPoint: [1, 1, 1]\nmobs:\n  rats:\n    entityType: SILVERFISH";
    read("cellar", format!("{head}\n    {fields}\n").as_bytes())
}

#[test]
fn the_defaults_are_the_safe_ones() {
    let dungeon = with_mob("positions: [1, 2, 3]").0.unwrap();
    let rats = &dungeon.mobs["rats"];
    assert_eq!((dungeon.max_alive_mobs, dungeon.shares_world), (150, false));
    assert_eq!([rats.block_damage, rats.drop_vanilla_loot, rats.drop_experience, rats.counts_whole_run], [false; 4]);
    assert_eq!((rats.waves.len(), rats.max_count, rats.max_simultaneous), (1, 0, 0));
}

#[test]
fn a_position_has_several_spellings() {
    for spelling in ["[1, 2, 3]", "[[1.5, 2, 3.9]]", "1 2 3", "'1, 2, 3'", "[1 2 3]", "{x: 1, y: 2, z: 3, yaw: 90}"] {
        let (dungeon, problems) = with_mob(&format!("positions: {spelling}"));
        assert_eq!(problems, [], "{spelling}");
        assert_eq!(dungeon.unwrap().mobs["rats"].positions, [BlockPos::new(1, 2, 3)], "{spelling}");
    }
    for mistake in ["[1, 2]", "1,5 2 3", "[]", "here", "[1, 2, 1e30]"] {
        assert_eq!(with_mob(&format!("positions: {mistake}")).1.len(), 1, "{mistake}");
    }
}

#[test]
fn attributes_take_the_names_of_the_game_and_of_bukkit() {
    for key in ["maxHealth", "max_health", "GENERIC_MAX_HEALTH", "minecraft:generic.max_health"] {
        let (dungeon, _) = with_mob(&format!("positions: [1, 2, 3]\n    attributes: {{'{key}': 40}}"));
        assert_eq!(dungeon.unwrap().mobs["rats"].attributes.max_health, Some(40.0), "{key}");
    }
}
