//! Expected figures are Minecraft's, as its wiki gives them.

use mortar_data::{BlockPos, BlockState, ClickMode, DVec3, EquipmentSlot, Face, GameMode, Hand, Item, ItemStack};
use mortar_world::{Action, BlockHit, Click, Damage, Index, window_slots};
use proptest::prelude::*;

use super::{GROUND, Plain, seeded};
use crate::{actions, combat, digging::progress_per_tick, players, spawning};

impl Plain {
    pub(crate) fn client(&mut self) -> Index {
        let alex = players::join(&mut self.universe, "Alex", Some("0-0".into()), None).unwrap();
        actions::act(&mut self.universe, alex, Action::Loaded).unwrap();
        alex
    }

    /// One tick of the client's.
    pub(crate) fn act(&mut self, player: Index, action: Action) {
        actions::advance_client_clock(&mut self.universe, 1);
        actions::act(&mut self.universe, player, action).unwrap();
        self.allow_requests();
    }

    pub(crate) fn move_to(&mut self, player: Index, [x, y, z]: [f64; 3]) -> bool {
        self.act(player, Action::Move { position: Some(DVec3::new(x, y, z)), look: None });
        self.body(player).position == DVec3::new(x, y, z)
    }

    pub(crate) fn give(&mut self, player: Index, item: &str, count: u8) {
        players::give(&mut self.universe.entities, player, ItemStack::new(Item::parse(item).unwrap(), count)).unwrap();
    }

    pub(crate) fn use_on(&mut self, player: Index, [x, y, z]: [i32; 3], face: Face) {
        self.act(
            player,
            Action::UseOnBlock(Hand::Main, BlockHit { position: BlockPos::new(x, y, z), face, is_upper_half: false }),
        );
    }

    pub(crate) fn block(&mut self, [x, y, z]: [i32; 3]) -> BlockState {
        self.universe.worlds.block_at(self.world, BlockPos::new(x, y, z))
    }

    pub(crate) fn click(&mut self, player: Index, slot: i16, button: u8, mode: ClickMode) {
        self.act(player, Action::Click(Click { slot, button, mode }));
    }

    pub(crate) fn counts(&self, player: Index, slots: &[usize]) -> Vec<u8> {
        let window = window_slots(&self.universe, player);
        slots.iter().map(|&slot| window[slot].as_ref().map_or(0, |stack| stack.count)).collect()
    }
}

#[test]
fn digging_takes_as_long_as_in_the_game() {
    for (block, tool, seconds) in [
        ("dirt", None, 0.75),
        ("stone", None, 7.5),
        ("stone", Some("wooden_pickaxe"), 1.15),
        ("oak_log", None, 3.0),
        ("oak_log", Some("iron_axe"), 0.5),
        ("iron_ore", Some("wooden_pickaxe"), 7.5),
        ("iron_ore", Some("stone_pickaxe"), 1.15),
        ("obsidian", Some("diamond_pickaxe"), 9.4),
        ("cobweb", Some("iron_sword"), 0.4),
    ] {
        let per_tick = progress_per_tick(
            BlockState::parse(block).unwrap(),
            tool.map(|tool| ItemStack::parse(tool, 1).unwrap()).as_ref(),
        );
        assert_eq!((1.0 / per_tick - 1e-6).ceil() / 20.0, seconds, "{block} with {tool:?}");
    }
}

#[test]
fn a_dig_must_take_its_time_and_its_drop_is_picked_up() {
    let (mut plain, under) = (Plain::new(), BlockPos::new(1, 63, 0));
    let alex = plain.client();
    plain.act(alex, Action::StartDigging(under, mortar_data::Face::Up));
    plain.act(alex, Action::FinishDigging(under));
    assert_eq!(plain.block([1, 63, 0]).name(), "grass_block");

    plain.act(alex, Action::StartDigging(under, mortar_data::Face::Up));
    actions::advance_client_clock(&mut plain.universe, 17);
    plain.act(alex, Action::FinishDigging(under));
    assert!(plain.move_to(alex, [1.5, 63.0, 0.5]));
    plain.step(15);
    assert_eq!(plain.universe.entities.details(alex).equipment(EquipmentSlot::MainHand).unwrap().item.name(), "dirt");
    assert_eq!(plain.universe.entities.count(), 1);
}

#[test]
fn reach_bounds_digging_placing_and_blows() {
    let mut plain = Plain::new();
    let (alex, far_pig) = (plain.client(), plain.spawn("pig", [9.5, GROUND, 0.5]));
    players::set_game_mode(&mut plain.universe.entities, alex, GameMode::Creative).unwrap();
    plain.give(alex, "stone", 1);
    plain.act(alex, Action::StartDigging(BlockPos::new(8, 63, 0), mortar_data::Face::Up));
    plain.use_on(alex, [8, 63, 0], Face::Up);
    plain.act(alex, Action::Attack(plain.universe.entities.id(far_pig)));
    assert_eq!((plain.block([8, 63, 0]).name(), plain.block([8, 64, 0]).name()), ("grass_block", "air"));
    assert_eq!(plain.body(far_pig).health, 10.0);
    plain.act(alex, Action::StartDigging(BlockPos::new(4, 63, 0), mortar_data::Face::Up));
    assert_eq!(plain.block([4, 63, 0]).name(), "air");
}

#[test]
fn sprinting_and_jumping_pass_but_teleporting_racing_flying_and_walls_do_not() {
    let mut plain = Plain::new();
    let alex = plain.client();
    // A sprint-jump: 7.127 blocks a second, over the game's arc.
    let arc = [0.42, 0.7532, 1.0013, 1.1661, 1.2492, 1.2522, 1.1768, 1.0244, 0.7967, 0.4952, 0.1213, 0.0];
    for (tick, height) in (1..=600).zip(arc.into_iter().cycle()) {
        assert!(plain.move_to(alex, [0.5 + f64::from(tick) * 0.3564, GROUND + height, 0.5]), "tick {tick}");
    }
    let x = plain.body(alex).position.x;
    assert_eq!(plain.body(alex).health, 20.0);
    assert!(!plain.move_to(alex, [x + 8.0, GROUND, 0.5]));
    assert!(!plain.move_to(alex, [x, GROUND - 0.5, 0.5]));
    assert!(!(1..10).all(|tick| plain.move_to(alex, [x, GROUND + 0.4 * f64::from(tick), 0.5])));
    assert!(plain.move_to(alex, [x, GROUND, 0.5]));
    assert!(!(1..100).all(|tick| plain.move_to(alex, [x + 1.5 * f64::from(tick), GROUND, 0.5])));
}

#[test]
fn a_ladder_can_be_climbed_and_a_fall_from_it_hurts() {
    let mut plain = Plain::new();
    plain.fill([0, 64, 0], [0, 80, 0], "ladder");
    let alex = plain.client();
    assert!((1..=100).all(|tick| plain.move_to(alex, [0.5, GROUND + 0.1 * f64::from(tick), 0.5])));
    assert!(plain.move_to(alex, [1.6, GROUND + 10.0, 0.5]));
    assert!((0..10).rev().all(|height| plain.move_to(alex, [1.6, GROUND + f64::from(height), 0.5])));
    assert_eq!(plain.body(alex).health, 13.0);
}

#[test]
fn blocks_face_the_way_they_were_placed_and_never_go_inside_a_player() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.give(alex, "oak_log", 2);
    plain.use_on(alex, [0, 63, 0], Face::Up);
    assert_eq!((plain.block([0, 64, 0]).name(), plain.counts(alex, &[36])), ("air", vec![2]));
    plain.use_on(alex, [2, 63, 0], Face::Up);
    plain.use_on(alex, [2, 64, 0], Face::East);
    assert_eq!([[2, 64, 0], [3, 64, 0]].map(|at| plain.block(at).property("axis")), [Some("y"), Some("x")]);

    plain.give(alex, "oak_door", 1);
    plain.use_on(alex, [0, 63, 2], Face::Up);
    plain.use_on(alex, [0, 64, 2], Face::North);
    let top = plain.block([0, 65, 2]);
    assert_eq!(["half", "facing", "open"].map(|name| top.property(name).unwrap()), ["upper", "south", "true"]);
}

#[test]
fn clicks_split_spread_gather_and_put_armour_on() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.give(alex, "stone", 15);
    plain.give(alex, "iron_helmet", 1);
    plain.click(alex, 36, 1, ClickMode::Pickup);
    for (slot, stage) in [(-999, 0), (9, 1), (10, 1), (11, 1), (5, 1), (-999, 2)] {
        plain.click(alex, slot, stage, ClickMode::Drag);
    }
    assert_eq!(plain.counts(alex, &[36, 9, 10, 11, 5]), [7, 2, 2, 2, 0]);
    plain.click(alex, 12, 0, ClickMode::PickupAll);
    plain.click(alex, 12, 0, ClickMode::Pickup);
    plain.click(alex, 37, 0, ClickMode::QuickMove);
    assert_eq!(plain.counts(alex, &[12, 36, 37, 5]), [15, 0, 0, 1]);
}

#[test]
fn a_bow_needs_an_arrow_and_a_shield_stops_only_what_comes_from_in_front() {
    let mut plain = Plain::new();
    let (alex, golem) = (plain.client(), plain.spawn("iron_golem", [0.5, GROUND, 6.5]));
    plain.give(alex, "bow", 1);
    plain.give(alex, "arrow", 1);
    for _ in 0..2 {
        plain.act(alex, Action::UseItem(Hand::Main));
        actions::advance_client_clock(&mut plain.universe, 20);
        plain.act(alex, Action::ReleaseItem);
        plain.step(5);
    }
    assert_eq!(plain.body(golem).health, 94.0);

    plain.equip(alex, EquipmentSlot::OffHand, "shield");
    plain.act(alex, Action::UseItem(Hand::Off));
    actions::advance_client_clock(&mut plain.universe, 5);
    for (yaw, health) in [(0.0, 20.0), (180.0, 15.0)] {
        plain.act(alex, Action::Move { position: None, look: Some((yaw, 0.0)) });
        let [target, attacker] = [alex, golem].map(|index| plain.universe.entities.id(index));
        combat::request_damage(&mut plain.universe, Damage::new(target, 5.0, "mob_attack", Some(attacker))).unwrap();
        plain.allow_requests();
        assert_eq!(plain.body(alex).health, health);
    }
}

#[test]
fn a_rider_goes_with_its_vehicle_and_cannot_carry_it() {
    let mut plain = Plain::new();
    let [zombie, horse] = ["zombie", "horse"].map(|kind| plain.spawn(kind, [0.5, GROUND, 0.5]));
    let [zombie_id, horse_id] = [zombie, horse].map(|index| plain.universe.entities.id(index));
    plain.universe.entities.set_vehicle(zombie, Some(horse_id)).unwrap();
    assert!(plain.universe.entities.set_vehicle(horse, Some(zombie_id)).is_err());
    spawning::teleport(&mut plain.universe, horse, plain.world, DVec3::new(9.5, GROUND, 0.5)).unwrap();
    plain.step(1);
    assert!(plain.body(zombie).position.x == 9.5 && plain.body(zombie).position.y > GROUND);
    spawning::remove_all(&mut plain.universe, &[horse_id]).unwrap();
    plain.step(20);
    assert_eq!(plain.body(zombie).position.y, GROUND);
}

#[test]
fn an_operators_rights_follow_the_account_and_not_the_name() {
    let mut universe = Plain::new().universe;
    universe.players.edit_account("Alex", |account| account.is_operator = true).unwrap();
    universe.players.bind_account("Alex", "first").unwrap();
    assert!(universe.players.account_for("Alex", Some("second")).is_none());
    universe.players.bind_account("Alex", "second").unwrap();
    universe.players.bind_account("Robin", "first").unwrap();
    assert_eq!([universe.players.is_operator("Alex"), universe.players.is_operator("Robin")], [false, true]);

    universe.players.edit_account("*", |account| account.permissions.extend(["shop.*".to_owned()])).unwrap();
    assert_eq!(
        ["shop.buy", "shopping"].map(|permission| universe.players.has_permission("Alex", permission)),
        [true, false]
    );
}

fn any_action() -> impl Strategy<Value = Action> {
    use mortar_data::ClickMode::*;
    let slot = prop_oneof![Just(-999), -2..66i16, 36..40i16, 54..58i16];
    let click = (
        slot,
        prop_oneof![0..11u8, Just(40)],
        prop::sample::select(&[Pickup, QuickMove, Swap, Clone, Throw, Drag, PickupAll][..]),
    );
    let chest = BlockHit { position: BlockPos::new(2, 64, 0), face: Face::Up, is_upper_half: true };
    let others = vec![
        Action::UseOnBlock(Hand::Main, chest),
        Action::CloseWindow,
        Action::SwapHands,
        Action::UseItem(Hand::Main),
        Action::Drop { whole_stack: false },
    ];
    prop_oneof![6 => click.prop_map(|(slot, button, mode)| Action::Click(Click { slot, button, mode })), 1 => prop::sample::select(others)]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_clicks_make_or_lose_an_item(actions in prop::collection::vec(any_action(), 1..120)) {
        let mut plain = Plain::new();
        plain.fill([2, 64, 0], [2, 64, 0], "chest");
        let alex = plain.client();
        [("stick", 64), ("stick", 30), ("white_banner", 16), ("iron_boots", 1)].into_iter().for_each(|(item, count)| plain.give(alex, item, count));
        actions.into_iter().for_each(|action| plain.act(alex, action));
        plain.act(alex, Action::CloseWindow);

        let mut stacks = [window_slots(&plain.universe, alex), plain.universe.worlds.chest_items(plain.world, BlockPos::new(2, 64, 0)).unwrap()].concat();
        let entities = &plain.universe.entities;
        stacks.extend(entities.all().map(|(index, _)| entities.details(index).dropped.as_ref().map(|dropped| dropped.stack.clone())));
        prop_assert!(stacks.iter().flatten().all(|stack| stack.check().is_ok()));
        prop_assert_eq!(stacks.iter().flatten().map(|stack| u32::from(stack.count)).sum::<u32>(), 111);
    }
}
