//! Two players do anything at one furnace, one chest and one table, under the survival plugin. No item may be made or
//! lost.

use mortar_data::{BlockPos, ItemStack, Random};
use mortar_tests::{Folder, Game};
use mortar_world::Details;

const NAMES: [&str; 2] = ["Alex", "Sam"];
const FURNACE: BlockPos = BlockPos::new(2, 64, 0);
const CHEST: BlockPos = BlockPos::new(0, 64, 2);
const TABLE: BlockPos = BlockPos::new(-2, 64, 0);
const STEPS: u32 = 2_000;
/// An ingot is worth this much, so that a nugget and an iron bar are worth whole numbers.
const INGOT: u32 = 144;

/// Returns the iron and the coal that go into a stack, by Minecraft's recipes.
fn worth(stack: &ItemStack) -> [u32; 2] {
    let each = match stack.item.name() {
        "coal" => [0, 1],
        "coal_block" => [0, 9],
        "iron_nugget" => [INGOT / 9, 0],
        "iron_bars" => [6 * INGOT / 16, 0],
        "iron_chain" => [INGOT + 2 * INGOT / 9, 0],
        "raw_iron" | "iron_ingot" => [INGOT, 0],
        "shears" | "heavy_weighted_pressure_plate" | "iron_door" => [2 * INGOT, 0],
        "bucket" => [3 * INGOT, 0],
        "iron_trapdoor" => [4 * INGOT, 0],
        "iron_block" | "raw_iron_block" => [9 * INGOT, 0],
        // It fills an inventory, and goes into no recipe.
        "trident" => [0, 0],
        other => panic!("this test does not know what goes into {other}"),
    };
    each.map(|each| each * u32::from(stack.count))
}

fn items_of(details: &Details) -> Vec<ItemStack> {
    let carried = details.player.iter().flat_map(|player| {
        player.inventory.iter().chain(&player.activity.grid).chain([&player.activity.cursor]).flatten()
    });
    let lying = details.dropped.iter().map(|dropped| &dropped.stack);
    carried.chain(details.equipment.iter().flatten()).chain(lying).cloned().collect()
}

/// Adds up the iron and the coal of players online and offline, of the containers, and on the ground.
fn materials(game: &Game) -> [u32; 2] {
    let universe = game.server.universe();
    let online = universe.entities.all().map(|(index, _)| universe.entities.details(index));
    let away = NAMES.into_iter().filter(|name| universe.players.find(name).is_none());
    let offline = away.filter_map(|name| universe.players.offline(name)?.details.as_deref());
    let stored = [FURNACE, CHEST].map(|at| universe.worlds.container_items(universe.worlds.main(), at)).concat();
    let stacks = online.chain(offline).flat_map(items_of).chain(stored.into_iter().flatten());
    stacks.map(|stack| worth(&stack)).fold([0, 0], |[iron, coal], more| [iron + more[0], coal + more[1]])
}

fn in_furnace(game: &Game, slot: usize) -> Option<ItemStack> {
    let worlds = &game.server.universe().worlds;
    worlds.container_items(worlds.main(), FURNACE).swap_remove(slot)
}

fn coal_in_furnace(game: &Game) -> u32 {
    in_furnace(game, 1).map_or(0, |fuel| worth(&fuel)[1])
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.next_u64() as usize % choices.len()]
}

/// Returns something that a player does with the mouse. Most clicks are on a slot that holds something.
fn any_move(game: &mut Game, random: &mut Random, name: &str) -> String {
    let window = game.run(&format!("player {name} status"))["window"].take();
    let useful = window["slots"].as_array().unwrap().iter().filter(|slot| slot["item"] != "minecraft:trident");
    let mut slots: Vec<u64> = useful.map(|slot| slot["slot"].as_u64().unwrap()).collect();
    slots.extend([0, 1, 2, random.next_u64() % 10, random.next_u64() % 66]);
    let buttons = ["left", "left", "right", "shift", "shift", "shift", "middle", "double", "drop", "swap", "1", "9"];
    let things = ["iron_ingot", "iron_nugget", "iron_block", "raw_iron", "raw_iron_block", "coal", "coal_block"];
    let (slot, thing) = (pick(random, &slots), pick(random, &things));
    match random.next_u64() % 20 {
        0 => format!("craft {thing} {}", pick(random, &[1, 1, 2, 20])),
        1 => format!("craft {}", pick(random, &["bucket", "iron_bars", "iron_nugget"])),
        2 | 3 => format!("recipe {thing}{}", pick(random, &["", "", " all"])),
        4 => format!("drag {} {slot} {} 3", pick(random, &["left", "right"]), pick(random, &slots)),
        5 => pick(random, &["click outside", "click outside right", "click 0 drop-stack"]).to_owned(),
        _ => format!("click {slot} {}", pick(random, &buttons)),
    }
}

/// Returns something that happens to a player, or the passing of time. The furnace may burn fuel meanwhile.
fn any_event(random: &mut Random, name: &str) -> String {
    match random.next_u64() % 40 {
        0 => format!("kill {name}"),
        1 => format!("player {name} leave"),
        2 | 3 => format!("player {name} close"),
        4..7 => format!("tp @e[type=item] {name}"),
        7..22 => format!("player {name} use {}", pick(random, &[FURNACE, FURNACE, CHEST, TABLE])),
        _ => format!("tick step {}", pick(random, &[1, 5, 21, 45])),
    }
}

#[test]
fn clicks_crafts_deaths_and_disconnects_at_a_furnace_and_a_chest_neither_make_nor_lose_an_item() {
    let folder = Folder::bundled().with_file("plugins/Survival/config.yml", "worlds: [world]\n");
    let (mut crafts, mut all_burnt, mut has_smelted) = (0, 0, false);
    for seed in 0..4 {
        let (mut game, mut random) = (Game::sim_with_seed(&folder, seed), Random::new(seed, "ledger"));
        game.run(&format!("setblock {FURNACE} furnace\n setblock {CHEST} chest\n setblock {TABLE} crafting_table"));
        game.run(&format!("gamerule spawn_mobs false\n gamerule keep_inventory {}", seed == 3));
        for name in NAMES {
            game.run(&format!("player {name} spawn\n give {name} raw_iron 100\n give {name} coal 70"));
            game.run(&format!("give {name} iron_ingot 20"));
        }
        // Sam has no room, so that things have nowhere to go back to.
        game.run("give Sam trident 31");
        let (mut expected, mut burnt) = ([240 * INGOT, 140], 0);

        for step in 0..STEPS {
            let (name, fuel_before) = (pick(&mut random, &NAMES), coal_in_furnace(&game));
            let is_online = game.server.universe().players.find(name).is_some();
            let is_move = is_online && random.next_u64() % 4 > 0;
            let line = match (is_online, is_move) {
                (false, _) if random.next_u64() % 2 == 0 => "tick step 3".to_owned(),
                (false, _) => format!("player {name} spawn"),
                (true, true) => format!("player {name} {}", any_move(&mut game, &mut random, name)),
                (true, false) => any_event(&mut random, name),
            };
            let is_done = game.attempt(&line)["ok"] == true;
            crafts += u32::from(is_done && line.contains(" craft "));
            // Fuel goes only from the furnace's own slot, and never by a click.
            let just_burnt = if is_move { 0 } else { fuel_before - coal_in_furnace(&game) };
            (expected[1], burnt) = (expected[1] - just_burnt, burnt + just_burnt);
            assert_eq!(materials(&game), expected, "seed {seed}, step {step}: {line}");
            has_smelted |= in_furnace(&game, 2).is_some();
        }
        assert!(game.tick() < 6_000, "items on the ground would have gone by now");
        // A coal burns for 1,600 ticks, and the last thing lit may be a block of nine.
        assert!(u64::from(burnt) <= game.tick() / 1_600 + 9, "{burnt} coal in {} ticks", game.tick());
        assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
        all_burnt += burnt;
    }
    assert!(crafts > 40 && all_burnt > 0 && has_smelted, "{crafts} crafts, {all_burnt} coal, smelted: {has_smelted}");
}
