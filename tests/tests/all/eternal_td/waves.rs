//! What a wave is made of, with the figures of the original's description.

use mortar_tests::Game;
use serde_json::{Value, json};

use super::*;

fn preview(game: &mut Game, wave: u32) -> Value {
    game.run(&format!("etd preview lane_waves.yml {wave}"))
}

#[test]
fn a_preview_has_a_row_for_each_entry() {
    let folder =
        lane("baseMobAmount: 6\nwaveEntities:\n- wave=1:entityType=ZOMBIE:amount=10\n- wave=1:entityType=PHANTOM:air");
    let expected = json!({
        "total": 17,
        "gap_ticks": 22,
        "enemies": [
            { "type": "minecraft:zombie", "count": 11, "max_health": 0.5, "armor": 0.0, "bounty": 1, "speed": 0.301 },
            { "type": "minecraft:phantom", "count": 6, "max_health": 0.25, "armor": 0.0, "bounty": 1, "speed": 0.151 },
        ],
    });
    let mut game = Game::sim(&folder);
    assert_eq!(preview(&mut game, 1), expected);
    assert_eq!(game.run("etd preview lane 1"), expected, "a level stands for its wave file");
    assert_has(&game.refused("etd preview lane_waves 2"), "has 1 wave");
}

#[test]
fn amounts_and_clones_grow_with_the_wave() {
    let folder = lane(&repeated(20, "entityType=ZOMBIE:amount=20"));
    let mut game = Game::sim(&folder);
    for (wave, total) in [(1, 20 + 1), (3, 20 + 2), (4, 20 + 2), (9, 20 + 5), (10, 21 + 5), (15, 21 + 8), (20, 22 + 10)]
    {
        assert_eq!(preview(&mut game, wave)["total"], total, "wave {wave}");
    }
}

#[test]
fn flags_scale_an_enemy_in_the_stated_order() {
    // At wave 33 the base health is 0.5 + 32^1.2 / 2 = 32.5, and the first 17 clones go to the first entry.
    let rows = [
        ("amount=40", 43 + 17, 32.5, 33, 0.333),
        ("amount=1:healthMultiplier=3.0", 4, 97.5, 33, 0.333),
        ("boss", 3, 325.0, 325, 0.333),
        ("amount=1:horde", 8, 16.25, 17, 0.333),
        ("amount=1:treasure", 4, 32.5, 66, 0.333),
        ("amount=1:air", 4, 16.25, 33, 0.183),
        ("amount=1:fast", 4, 32.5, 33, 0.483),
    ];
    let last_wave: String = rows.iter().map(|row| format!("- wave=33:entityType=HUSK:{}\n", row.0)).collect();
    let folder = lane(&(repeated(32, "entityType=PIG") + &last_wave));
    let enemies = preview(&mut Game::sim(&folder), 33)["enemies"].take();
    for (index, (flags, count, health, bounty, speed)) in rows.into_iter().enumerate() {
        let enemy = &enemies[index];
        assert_eq!([&enemy["count"], &enemy["bounty"]], [count, bounty], "{flags}");
        assert_close(&enemy["max_health"], health);
        assert_close(&enemy["armor"], health / 80.0);
        assert_close(&enemy["speed"], speed);
    }
}

#[test]
fn enemies_appear_a_gap_apart_and_hordes_twice_as_fast() {
    for (entry, gap) in [("entityType=ZOMBIE:amount=19", 20), ("entityType=ZOMBIE:amount=10:horde", 9)] {
        let folder = lane(&repeated(1, entry));
        let mut game = joined(&folder);
        game.run("etd start");
        game.step(CONSTRUCTION_TICKS);
        for count in 1..=3 {
            assert_eq!(game.step_until(50, |game| entities(game, "zombie").len() == count), gap, "{entry}");
        }
    }
}

#[test]
fn an_enemy_is_an_entity_with_its_health_and_speed_but_not_its_name() {
    let folder = lane(&(repeated(1, "entityType=ZOMBIE:boss:name=Bob") + "- wave=1:entityType=PHANTOM:air:boss"));
    let mut game = joined(&folder);
    game.run("etd start");
    game.step(CONSTRUCTION_TICKS + 40 + 50);
    let (zombie, phantom) = (&entities(&mut game, "zombie")[0], &entities(&mut game, "phantom")[0]);
    assert_eq!([&zombie["world"], &zombie["owner"], &zombie["name"]], ["world_0", "eternal-td", "■■■■■■■■■■"]);
    assert_eq!([&zombie["health"], &zombie["max_health"], &zombie["y"], &zombie["z"]], [5.0, 5.0, 64.0, 3.5]);
    assert_close(&zombie["x"], 0.5 + 50.0 * 0.301);
    assert_eq!(phantom["y"], 68.0);
    assert_close(&phantom["x"], 0.5 + 10.0 * 0.151);
}

#[test]
fn from_wave_one_hundred_every_enemy_carries_the_waves_element() {
    let folder = lane(&repeated(104, "entityType=ZOMBIE:amount=1"));
    let mut game = joined(&folder);
    for (wave, element) in [(101, "Fire"), (102, "Air"), (103, "Water"), (104, "Earth")] {
        game.run(&format!("etd setwave {wave}"));
        game.step(CONSTRUCTION_TICKS + 60);
        let names: Vec<Value> = entities(&mut game, "zombie").iter().map(|zombie| zombie["name"].clone()).collect();
        assert!(
            names.len() > 1 && names.iter().all(|name| *name == format!("{element} ■■■■■■■■■■ ◆◆◆◆◆")),
            "{names:?}"
        );
    }
}

#[test]
fn sudden_death_cycles_through_its_pool_under_rising_numbers() {
    let pool = "suddenDeathWaveEntities:\n- wave=40:entityType=STRAY:boss\n- wave=7:entityType=HUSK:boss\n";
    let folder = lane(&(repeated(1, "entityType=ZOMBIE:boss") + pool));
    let mut game = joined(&folder);
    game.run("etd cheat\netd start");
    for (wave, kind) in [(1, "zombie"), (2, "husk"), (3, "stray"), (4, "husk")] {
        game.step_until(500, |game| !entities(game, kind).is_empty());
        assert_eq!(status(&mut game, "wave"), wave);
    }
    assert_eq!(heard(&mut game).matches("Sudden death!").count(), 1);
}

#[test]
fn the_dead_split_from_wave_twenty_unless_they_flew() {
    for (entry, young) in [("ZOMBIE", Some("cave_spider")), ("CAVE_SPIDER", Some("silverfish")), ("PHANTOM:air", None)]
    {
        let folder = lane(&repeated(20, &format!("entityType={entry}:boss")))
            .with_file(TOWERS, "basic_tower: {damage: 1000, secondsPerShot: 1}");
        let mut game = joined(&folder);
        game.run("etd place basic 5 0\netd setwave 20");
        game.step_until(500, |game| status(game, "gold") != 140);
        let spawned = game.run("entities @e[owner=eternal-td]");
        let kinds: Vec<&Value> = spawned.as_array().unwrap().iter().map(|entity| &entity["type"]).collect();
        let is_young = |kind: &Value| young.is_some_and(|young| *kind == format!("minecraft:{young}"));
        assert_eq!(kinds.iter().filter(|kind| is_young(kind)).count(), usize::from(young.is_some()), "{kinds:?}");

        // Two bosses at ceil(176.19) each, the wave bonus and half again: nothing for the splitterlings.
        finish_game(&mut game);
        assert_eq!(status(&mut game, "gold"), 140 + 2 * 177 + 300, "{entry}");
    }
}
