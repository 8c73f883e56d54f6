//! The harm that blocks do.

use mortar_data::{DVec3, Effect, EquipmentSlot, GameRule, ItemStack, Weather};
use mortar_world::{Action, Behaviour, Habits, Index, Task, Traits};

use super::{GROUND, Plain};
use crate::{effects, mobs};

const MIDDLE: [f64; 3] = [0.5, GROUND, 0.5];

/// Returns a plain on which players do not heal, with a stand-in in its middle.
fn with_alex() -> (Plain, Index) {
    let mut plain = Plain::new();
    plain.universe.settings.regeneration_ticks = 0;
    let alex = plain.player();
    (plain, alex)
}

fn burns(plain: &Plain, index: Index) -> bool {
    plain.universe.entities.details(index).burns_until_tick.is_some()
}

/// Spawns a mob that has a behaviour but no habit, and so stays where it is.
fn idle(plain: &mut Plain, kind: &str) -> Index {
    let mob = plain.spawn(kind, MIDDLE);
    let usual = mobs::usual_behaviour(plain.body(mob).kind);
    let behaviour = Behaviour { habits: Habits::empty(), ..usual };
    mobs::set_behaviour(&mut plain.universe.entities, mob, Some(behaviour)).unwrap();
    mob
}

#[test]
fn each_block_does_its_harm_twice_a_second_to_players_and_to_mobs_without_a_behaviour() {
    for (block, y, per_hit, lights) in [
        ("lava", 64, 4.0, true),
        ("fire", 64, 1.0, true),
        ("soul_fire", 64, 2.0, true),
        ("campfire[lit=true]", 64, 1.0, false),
        ("soul_campfire[lit=true]", 64, 2.0, false),
        ("campfire[lit=false]", 64, 0.0, false),
        ("magma_block", 63, 1.0, false),
        ("cactus", 64, 1.0, false),
        ("sweet_berry_bush[age=3]", 64, 0.0, false),
    ] {
        let (mut plain, alex) = with_alex();
        let zombie = plain.spawn("zombie", MIDDLE);
        plain.step(5);
        plain.fill([0, y, 0], [0, y, 0], block);
        plain.step(40);
        for index in [alex, zombie] {
            assert_eq!((plain.body(index).health, burns(&plain, index)), (20.0 - 4.0 * per_hit, lights), "{block}");
        }
    }
}

#[test]
fn lava_spares_the_fireproof_the_invulnerable_and_figures_without_physics() {
    let (mut plain, alex) = with_alex();
    effects::set_effect(&mut plain.universe, alex, Effect::FIRE_RESISTANCE, 0, 100);
    let [blaze, guard, statue] = ["blaze", "zombie", "zombie"].map(|kind| plain.spawn(kind, MIDDLE));
    plain.universe.entities.set_traits(guard, Traits::PHYSICS | Traits::INVULNERABLE);
    plain.universe.entities.set_traits(statue, Traits::empty());
    plain.fill([0, 64, 0], [0, 64, 0], "lava");
    plain.step(40);
    for index in [alex, blaze, guard, statue] {
        assert_eq!((plain.body(index).health, burns(&plain, index)), (20.0, false));
    }
}

#[test]
fn a_world_without_fire_damage_does_not_light_its_players() {
    let (mut plain, alex) = with_alex();
    plain.universe.worlds.set_rule(plain.world, GameRule::FireDamage, 0).unwrap();
    plain.fill([0, 64, 0], [0, 64, 0], "lava");
    plain.step(40);
    assert_eq!((plain.body(alex).health, burns(&plain, alex)), (20.0, false));
}

#[test]
fn magma_spares_one_who_sneaks_and_a_bush_pricks_one_who_walks() {
    let (mut plain, alex) = with_alex();
    plain.fill([0, 63, 0], [0, 63, 0], "magma_block");
    plain.act(alex, Action::Sneak(true));
    plain.step(40);
    assert_eq!(plain.body(alex).health, 20.0);
    plain.fill([3, 64, 0], [3, 64, 0], "sweet_berry_bush[age=2]");
    plain.universe.entities.set_task(alex, Some(Task::Walk(DVec3::new(6.5, GROUND, 0.5)))).unwrap();
    plain.step(40);
    assert_eq!(plain.body(alex).health, 19.0);
}

#[test]
fn a_breath_lasts_fifteen_seconds_and_then_water_takes_two_health_a_second() {
    let (mut plain, alex) = with_alex();
    plain.fill([-1, 64, -1], [1, 67, 1], "water");
    plain.step(300);
    assert_eq!((plain.body(alex).health, plain.universe.entities.details(alex).lost_air), (20.0, 300));
    plain.step(60);
    assert_eq!(plain.body(alex).health, 14.0);
    plain.fill([-1, 65, -1], [1, 67, 1], "air");
    plain.step(80);
    assert_eq!((plain.body(alex).health, plain.universe.entities.details(alex).lost_air), (14.0, 0));
}

#[test]
fn respiration_stretches_a_breath_and_water_breathing_saves_it() {
    let (mut plain, alex) = with_alex();
    let helmet = ItemStack::parse("iron_helmet[enchantments={respiration:3}]", 1).unwrap();
    plain.universe.entities.set_equipment(alex, EquipmentSlot::Head, Some(helmet)).unwrap();
    plain.fill([-1, 64, -1], [1, 67, 1], "water");
    plain.step(400);
    assert_eq!(plain.universe.entities.details(alex).lost_air, 100);
    effects::set_effect(&mut plain.universe, alex, Effect::WATER_BREATHING, 0, 1_000);
    plain.step(400);
    assert_eq!(plain.universe.entities.details(alex).lost_air, 0);
}

#[test]
fn only_a_living_land_mob_with_a_behaviour_drowns() {
    let mut plain = Plain::new();
    plain.fill([-2, 64, -2], [2, 67, 2], "glass");
    plain.fill([-1, 64, -1], [1, 66, 1], "water");
    let [villager, skeleton, guardian] = ["villager", "skeleton", "guardian"].map(|kind| idle(&mut plain, kind));
    let figure = plain.spawn("villager", MIDDLE);
    plain.step(360);
    assert_eq!([villager, skeleton, guardian, figure].map(|mob| plain.body(mob).health), [14.0, 20.0, 30.0, 20.0]);
}

#[test]
fn stone_suffocates_but_not_glass_nor_a_gap_to_crawl_in() {
    for (block, lowest, player_health, mob_health) in
        [("stone", 64, 16.0, 16.0), ("glass", 64, 20.0, 20.0), ("stone", 65, 20.0, 16.0)]
    {
        let (mut plain, alex) = with_alex();
        let (villager, figure) = (idle(&mut plain, "villager"), plain.spawn("villager", MIDDLE));
        plain.fill([0, lowest, 0], [0, 65, 0], block);
        plain.step(40);
        assert_eq!([alex, villager, figure].map(|it| plain.body(it).health), [player_health, mob_health, 20.0]);
    }
}

#[test]
fn water_and_rain_put_out_a_fire_but_not_under_a_roof() {
    let mut plain = Plain::new();
    let mobs = [0.5, 4.5, 8.5].map(|x| plain.spawn("zombie", [x, GROUND, 0.5]));
    plain.fill([0, 64, 0], [0, 64, 0], "water");
    plain.fill([4, 70, 0], [4, 70, 0], "glass");
    mobs.into_iter().for_each(|mob| effects::set_burning(&mut plain.universe.entities, plain.universe.clock, mob, 80));
    plain.step(1);
    assert_eq!(mobs.map(|mob| burns(&plain, mob)), [false, true, true]);
    plain.universe.worlds.edit(plain.world, |info| info.weather = Weather::Rain).unwrap();
    plain.step(1);
    assert_eq!(mobs.map(|mob| burns(&plain, mob)), [false, true, false]);
}
