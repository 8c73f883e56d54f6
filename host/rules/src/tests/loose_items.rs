//! Items that lie on the ground.

use mortar_data::{DVec3, ItemStack};
use mortar_world::{Action, Index, OwnerId, Template};
use proptest::prelude::*;

use super::{GROUND, Plain, seeded};
use crate::{drops, spawning};

const MIDDLE: [f64; 3] = [10.5, GROUND, 0.5];

fn lay(plain: &mut Plain, item: &str, count: u8, at: [f64; 3]) -> Index {
    let stack = ItemStack::parse(item, count).unwrap();
    let id = drops::drop_items(&mut plain.universe, plain.world, at.into(), stack).unwrap();
    plain.universe.entities.index(id).unwrap()
}

fn lying(plain: &Plain) -> Vec<(&'static str, u8)> {
    let dropped = plain.universe.entities.awake_with_details().filter_map(|(_, details)| details.dropped.as_ref());
    dropped.map(|it| (it.stack.item.name(), it.stack.count)).collect()
}

#[test]
fn like_stacks_that_lie_together_merge_as_far_as_one_stack_holds() {
    let mut plain = Plain::new();
    for (item, count, x) in
        [("dirt", 30, 10.9), ("dirt", 30, 11.1), ("dirt", 30, 11.1), ("sand", 1, 11.1), ("dirt", 1, 13.0)]
    {
        lay(&mut plain, item, count, [x, GROUND, 0.5]);
    }
    plain.step(40);
    let mut stacks = lying(&plain);
    stacks.sort_unstable();
    assert_eq!(stacks, [("dirt", 1), ("dirt", 30), ("dirt", 60), ("sand", 1)]);
}

#[test]
fn items_of_other_owners_or_viewers_or_with_names_stay_apart() {
    let mut plain = Plain::new();
    let alex = plain.player();
    let [_, private, named] = [(); 3].map(|()| lay(&mut plain, "dirt", 1, MIDDLE));
    let viewers = Some(vec![plain.universe.entities.id(alex)]);
    plain.universe.entities.set_viewers(private, viewers).unwrap();
    plain.universe.entities.set_name(named, Some("Flag".into())).unwrap();
    plain.universe.begin(OwnerId(0));
    lay(&mut plain, "dirt", 1, MIDDLE);
    plain.universe.commit();
    plain.step(60);
    assert_eq!(lying(&plain).len(), 4);
}

#[test]
fn what_players_throw_in_a_plugins_world_stays_apart() {
    for (owner, stacks) in [(None, 1), (Some(OwnerId(0)), 2)] {
        let mut plain = Plain::new();
        let (alex, world) = (plain.player(), plain.universe.worlds.create("arena", Template::flat(), owner).unwrap());
        spawning::teleport(&mut plain.universe, alex, world, MIDDLE.into()).unwrap();
        plain.give(alex, "dirt", 2);
        (0..2).for_each(|_| plain.act(alex, Action::Drop { whole_stack: false }));
        spawning::teleport(&mut plain.universe, alex, world, DVec3::new(50.0, GROUND, 0.0)).unwrap();
        plain.step(60);
        assert_eq!(lying(&plain).len(), stacks);
    }
}

#[test]
fn lava_and_fire_burn_items_but_not_netherite() {
    for block in ["lava", "fire"] {
        let mut plain = Plain::new();
        plain.fill([10, 64, 0], [10, 64, 0], block);
        ["diamond", "netherite_ingot"].into_iter().for_each(|item| _ = lay(&mut plain, item, 1, MIDDLE));
        plain.step(10);
        assert_eq!(lying(&plain), [("netherite_ingot", 1)]);
    }
}

#[test]
fn an_item_comes_to_rest_on_top_of_water_or_of_the_blocks_that_bury_it() {
    for (block, heights) in [("water", 66.6..66.9), ("stone", 67.0..67.01)] {
        let mut plain = Plain::new();
        plain.fill([8, 64, -2], [12, 66, 2], block);
        let item = lay(&mut plain, "stick", 1, MIDDLE);
        plain.step(300);
        assert!(heights.contains(&plain.body(item).position.y), "{block}: {:?}", plain.body(item));
        assert_eq!(plain.body(item).velocity.with_y(0.0), DVec3::ZERO);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn merging_neither_makes_nor_loses_an_item(
        piles in prop::collection::vec((prop::sample::select(vec!["dirt", "egg"]), 1u8..=16, 0.0..3.0), 1..200),
    ) {
        let mut plain = Plain::new();
        piles.iter().for_each(|&(item, count, x)| _ = lay(&mut plain, item, count, [x, GROUND, 0.5]));
        let total = |stacks: &[(&str, u8)], item| stacks.iter().filter(|it| it.0 == item).map(|it| u32::from(it.1)).sum::<u32>();
        let before = lying(&plain);
        plain.step(60);
        let after = lying(&plain);
        prop_assert_eq!(["dirt", "egg"].map(|it| total(&after, it)), ["dirt", "egg"].map(|it| total(&before, it)));
        let fits = |&(item, count): &(&str, u8)| count <= if item == "egg" { 16 } else { 64 };
        prop_assert!(after.iter().all(fits));
    }
}
