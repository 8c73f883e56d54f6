//! Furnaces and double chests, and two players who click at random in every kind of window.

use mortar_data::{BlockPos, ClickMode::*, Face, GameRule, Hand, Item, ItemStack, Random};
use mortar_world::{Action, BlockHit, Click, Index, Window, window_slots};

use super::{Plain, crafting::TABLE};
use crate::{actions, building, players};

const FURNACE: [i32; 3] = [0, 64, 2];
const CHESTS: [[i32; 3]; 2] = [[-1, 64, -2], [0, 64, -2]];

fn at([x, y, z]: [i32; 3]) -> BlockPos {
    BlockPos::new(x, y, z)
}

impl Plain {
    fn window(&self, player: Index) -> Option<Window> {
        self.universe.entities.activity(player).unwrap().window.clone()
    }

    fn chest_type(&mut self, position: [i32; 3]) -> &'static str {
        self.block(position).property("type").unwrap()
    }
}

#[test]
fn a_furnace_sorts_shift_clicks_and_its_slots_take_only_what_belongs() {
    let (mut plain, alex) = Plain::workshop();
    plain.fill(FURNACE, FURNACE, "furnace");
    [("oak_log", 3), ("oak_planks", 2), ("dirt", 1)].into_iter().for_each(|(it, count)| plain.give(alex, it, count));
    plain.use_on(alex, FURNACE, Face::Up);
    plain.click(alex, 1, 2, Swap);
    plain.click(alex, 2, 1, Swap);
    (30..33).for_each(|slot| plain.click(alex, slot, 0, QuickMove));
    assert_eq!(plain.shown(alex), "0:3 oak_log, 1:2 oak_planks, 3:1 dirt");

    let mut slots = plain.universe.worlds.container_items(plain.world, at(FURNACE));
    slots[2] = Some(ItemStack::new(Item::CHARCOAL, 5));
    plain.universe.worlds.set_container_items(plain.world, at(FURNACE), slots).unwrap();
    plain.fill(FURNACE, FURNACE, "furnace[lit=true]");
    plain.step(1);
    plain.click(alex, 2, 1, Pickup);
    assert_eq!(plain.counts(alex, &[0, 1, 2]), [3, 2, 2]);
    plain.carry(alex, 2, 4);
    assert_eq!(plain.shown(alex), "0:3 oak_log, 1:2 oak_planks, 3:1 dirt, 4:5 charcoal");

    building::request_break(&mut plain.universe, plain.world, at(FURNACE), None).unwrap();
    plain.step(2);
    assert_eq!((plain.window(alex), plain.lying(Item::OAK_LOG)), (None, 3));
}

#[test]
fn two_chests_join_share_a_window_and_part_again() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.give(alex, "chest", 4);
    plain.give(alex, "stone", 9);
    // Alex looks south, so the chests face north, and the left half has its other half to the east.
    (0..3).for_each(|x| plain.use_on(alex, [x, 63, 2], Face::Up));
    assert_eq!([0, 1, 2].map(|x| plain.chest_type([x, 64, 2])), ["left", "right", "single"]);

    plain.use_on(alex, [0, 64, 2], Face::Up);
    plain.carry(alex, 82, 27);
    assert_eq!(window_slots(&plain.universe, alex).len(), 54 + 36);
    let first_in =
        |plain: &Plain, x| plain.universe.worlds.chest_items(plain.world, at([x, 64, 2])).unwrap()[0].clone();
    assert_eq!([first_in(&plain, 0), first_in(&plain, 1)], [Some(ItemStack::new(Item::STONE, 9)), None]);

    building::request_break(&mut plain.universe, plain.world, at([1, 64, 2]), None).unwrap();
    plain.step(2);
    assert_eq!((plain.window(alex), plain.chest_type([0, 64, 2])), (None, "single"));
    assert_eq!((first_in(&plain, 0).map(|it| it.count), plain.lying(Item::STONE)), (Some(9), 0));
}

#[test]
fn both_halves_break_at_once_although_the_first_changes_the_second() {
    let mut plain = Plain::new();
    plain.fill(CHESTS[0], CHESTS[0], "chest[type=left]");
    plain.fill(CHESTS[1], CHESTS[1], "chest[type=right]");
    for half in CHESTS {
        building::request_break(&mut plain.universe, plain.world, at(half), None).unwrap();
    }
    plain.allow_requests();
    assert_eq!(CHESTS.map(|half| plain.block(half).name()), ["air"; 2]);
}

#[test]
fn a_player_who_crouches_joins_only_the_chest_whose_side_they_click() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.give(alex, "chest", 2);
    plain.fill([0, 64, 2], [0, 64, 2], "chest[facing=north]");
    plain.fill([2, 64, 0], [2, 64, 0], "chest[facing=west]");
    plain.act(alex, Action::Sneak(true));
    plain.use_on(alex, [1, 63, 2], Face::Up);
    plain.use_on(alex, [2, 64, 0], Face::North);
    assert_eq!([0, 1].map(|x| plain.chest_type([x, 64, 2])), ["single"; 2]);
    assert_eq!([0, -1].map(|z| plain.chest_type([2, 64, z])), ["left", "right"]);
}

/// Adds up the wood, in sticks' worth, and the bottles, wherever they are.
fn materials(plain: &Plain) -> (u32, u32) {
    let Plain { universe, world } = plain;
    let containers = [FURNACE, CHESTS[0], CHESTS[1]].map(|it| universe.worlds.container_items(*world, at(it)));
    let mut stacks = containers.concat();
    for (_, details) in universe.entities.awake_with_details() {
        stacks.push(details.dropped.as_ref().map(|dropped| dropped.stack.clone()));
        if let Some(player) = &details.player {
            let held = player.inventory.iter().chain(&details.equipment).chain(&player.activity.grid);
            stacks.extend(held.chain([&player.activity.cursor]).cloned());
        }
    }
    stacks.iter().flatten().fold((0, 0), |(wood, bottles), stack| {
        stack.check().unwrap();
        let worth = [(Item::OAK_LOG, 8), (Item::OAK_PLANKS, 2), (Item::STICK, 1), (Item::WOODEN_AXE, 8)];
        let worth = worth.into_iter().find(|(item, _)| *item == stack.item).map_or(0, |(_, worth)| worth);
        let is_bottle = matches!(stack.item, Item::HONEY_BOTTLE | Item::GLASS_BOTTLE);
        (wood + worth * u32::from(stack.count), bottles + u32::from(is_bottle) * u32::from(stack.count))
    })
}

fn any_action(random: &mut Random, slots: usize) -> Action {
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    match below(20) {
        0 => {
            let position = at([TABLE, TABLE, FURNACE, CHESTS[0]][below(4)]);
            Action::UseOnBlock(Hand::Main, BlockHit { position, face: Face::Up, is_upper_half: true })
        }
        1 => Action::CloseWindow,
        2..5 => Action::PlaceRecipe { number: below(7) as u32, makes_all: below(4) == 0 },
        _ => Action::Click(Click {
            slot: [0, below(10) as i16, below(slots + 2) as i16, (slots - 1 - below(10)) as i16, -999][below(9) / 2],
            button: [0, 0, 1, below(11) as u8, 40][below(9) / 2],
            mode: [Pickup, Pickup, QuickMove, Swap, Clone, Throw, Drag, PickupAll][below(8)],
        }),
    }
}

#[test]
fn no_clicks_deaths_or_departures_of_two_players_make_or_lose_an_item() {
    let mut seeds_with_sticks = 0;
    for seed in 0..40 {
        let (mut plain, alex) = Plain::workshop();
        let mut random = Random::new(seed, "clicks");
        plain.fill(FURNACE, FURNACE, "furnace");
        plain.fill(CHESTS[0], CHESTS[0], "chest[type=left]");
        plain.fill(CHESTS[1], CHESTS[1], "chest[type=right]");
        plain.universe.worlds.set_rule(plain.world, GameRule::KeepInventory, (seed % 2) as u32).unwrap();
        let mut both = [alex, players::join(&mut plain.universe, "Bo", None, None).unwrap()];
        for player in both {
            for (item, count) in [("oak_log", 64), ("oak_planks", 30), ("honey_bottle", 9)] {
                plain.give(player, item, count);
            }
        }
        // Bo has no room, so that things have nowhere to go back to.
        (0..33).for_each(|_| plain.give(both[1], "iron_hoe", 1));

        for step in 0..500 {
            let who = random.next_u64() as usize % 2;
            match random.next_u64() % 100 {
                0 => {
                    players::await_respawn(&mut plain.universe, both[who]);
                    plain.act(both[who], Action::Respawn);
                }
                1 => {
                    players::leave(&mut plain.universe, both[who]).unwrap();
                    both[who] = players::join(&mut plain.universe, ["Alex", "Bo"][who], None, None).unwrap();
                }
                2..6 => plain.step(12),
                _ => {
                    let action = any_action(&mut random, window_slots(&plain.universe, both[who]).len());
                    actions::act(&mut plain.universe, both[who], action).unwrap();
                    plain.allow_requests();
                }
            }
            assert_eq!(materials(&plain), (2 * (64 * 8 + 30 * 2), 18), "seed {seed}, step {step}");
        }
        let has_sticks = both.iter().any(|&it| plain.shown(it).contains("stick")) || plain.lying(Item::STICK) > 0;
        seeds_with_sticks += u32::from(has_sticks);
    }
    assert!(seeds_with_sticks > 10, "hardly anything was crafted");
}
