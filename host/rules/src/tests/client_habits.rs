//! What the real game sends, and bots do not.

use mortar_data::{BlockPos, DVec3, EquipmentSlot};
use mortar_world::{Action, Damage};

use super::{GROUND, Plain};
use crate::{actions, combat, players, spawning};

/// The heights of a jump, tick by tick.
const JUMP: [f64; 6] = [0.42, 0.7532, 1.0013, 1.1661, 1.2492, 1.2522];

#[test]
fn a_landing_on_an_edge_that_is_left_in_the_same_move_counts() {
    let mut plain = Plain::new();
    // Terraces of one block down for every three along.
    (0..10).for_each(|step| plain.fill([step * 3 - 2, 64, 0], [step * 3, 73 - step, 0], "stone"));
    let alex = plain.client();
    spawning::teleport(&mut plain.universe, alex, plain.world, DVec3::new(1.29, 74.0, 0.5)).unwrap();
    for step in 0..9 {
        let (edge, top) = (f64::from(step * 3) + 1.29, f64::from(74 - step));
        let heights = JUMP.into_iter().chain([1.0, 0.7, 0.3, -0.2, -0.7]);
        for (tick, height) in (1..).zip(heights) {
            assert!(plain.move_to(alex, [edge + f64::from(tick) * 3.0 / 11.0, top + height, 0.5]), "step {step}");
        }
        assert!(plain.move_to(alex, [edge + 3.25, top - 1.0, 0.5]));
    }
    assert_eq!(plain.body(alex).health, 20.0);
}

#[test]
fn fall_damage_is_rounded_down() {
    for (height, health) in [(3.25, 20.0), (3.99, 20.0), (4.0, 19.0), (10.5, 13.0)] {
        let mut plain = Plain::new();
        let (alex, pig) = (plain.client(), plain.spawn("pig", [5.5, GROUND + height, 0.5]));
        spawning::teleport(&mut plain.universe, alex, plain.world, DVec3::new(0.5, GROUND + height, 0.5)).unwrap();
        assert!((0..20).rev().all(|part| plain.move_to(alex, [0.5, GROUND + height * f64::from(part) / 20.0, 0.5])));
        assert_eq!(plain.body(alex).health, health, "a player from {height}");
        plain.step(40);
        assert_eq!(plain.body(pig).health, health - 10.0, "a pig from {height}");
    }
}

#[test]
fn scaffolding_is_climbed_and_shifted_stalks_are_no_walls() {
    let mut plain = Plain::new();
    plain.fill([0, 64, 0], [0, 70, 0], "scaffolding");
    let alex = plain.client();
    spawning::teleport(&mut plain.universe, alex, plain.world, DVec3::new(0.5, GROUND, 0.5)).unwrap();
    assert!((1..=60).all(|tick| plain.move_to(alex, [0.5, GROUND + 0.1176 * f64::from(tick), 0.5])));
    for (z, stalk) in [(5, "bamboo"), (9, "pointed_dripstone")] {
        plain.fill([1, 64, z], [1, 66, z], stalk);
        let z = f64::from(z) + 0.3;
        spawning::teleport(&mut plain.universe, alex, plain.world, DVec3::new(0.5, GROUND, z)).unwrap();
        assert!((1..10).all(|tick| plain.move_to(alex, [0.5 + 0.2 * f64::from(tick), GROUND, z])), "{stalk}");
    }
}

#[test]
fn a_stab_hits_all_in_its_line_up_to_a_wall_and_only_with_a_spear() {
    let mut plain = Plain::new();
    let alex = plain.client();
    let places = [[0.5, 2.5], [0.5, 3.5], [2.5, 2.5], [0.5, 5.5]];
    let zombies = places.map(|[x, z]| plain.spawn("zombie", [x, GROUND, z]));
    plain.fill([0, 64, 4], [0, 65, 4], "stone");
    plain.act(alex, Action::Stab);
    plain.give(alex, "iron_spear", 1);
    plain.act(alex, Action::Stab);
    plain.act(alex, Action::Stab);
    // An iron spear's jab does 3.
    assert_eq!(zombies.map(|zombie| plain.body(zombie).health), [17.0, 17.0, 20.0, 20.0]);
}

#[test]
fn gliding_needs_elytra_and_its_descent_is_no_fall() {
    for wears_elytra in [false, true] {
        let mut plain = Plain::new();
        let alex = plain.client();
        if wears_elytra {
            plain.equip(alex, EquipmentSlot::Chest, "elytra");
        }
        spawning::teleport(&mut plain.universe, alex, plain.world, DVec3::new(0.5, GROUND + 30.0, 0.5)).unwrap();
        plain.act(alex, Action::Glide);
        let glides = (1..=240)
            .all(|tick| plain.move_to(alex, [0.5 + 1.5 * f64::from(tick), GROUND + 30.0 - f64::from(tick) / 8.0, 0.5]));
        assert_eq!((glides, plain.body(alex).health), (wears_elytra, 20.0));
        assert!(!plain.universe.entities.player(alex).unwrap().activity.is_gliding, "landing ends it");
    }
}

#[test]
fn a_glider_climbs_on_a_dive_but_neither_climbs_nor_hovers_on_nothing() {
    for (dive_ticks, rise, is_allowed) in [(100, 0.25, true), (0, 0.25, false), (0, -0.001, false)] {
        let mut plain = Plain::new();
        let alex = plain.client();
        plain.equip(alex, EquipmentSlot::Chest, "elytra");
        spawning::teleport(&mut plain.universe, alex, plain.world, DVec3::new(0.5, 200.0, 0.5)).unwrap();
        let glides = (0..dive_ticks + 300).all(|tick| {
            plain.act(alex, Action::Glide);
            let step = DVec3::new(1.5, if tick < dive_ticks { -1.0 } else { rise }, 0.0);
            let to = plain.body(alex).position + step;
            plain.move_to(alex, to.into())
        });
        assert_eq!(glides, is_allowed, "{dive_ticks} ticks of dive, then {rise}");
    }
}

#[test]
fn a_dig_that_is_finished_early_or_without_a_start_happens_once_its_time_is_up() {
    let (mut plain, [first, second]) = (Plain::new(), [1, 2].map(|x| BlockPos::new(x, 62, 0)));
    let alex = plain.client();
    let dug = |plain: &mut Plain, ticks| {
        (0..ticks).for_each(|_| plain.act(alex, Action::Sprint(false)));
        [1, 2].map(|x| plain.block([x, 62, 0]).is_air())
    };
    // Dirt takes 15 ticks by hand. After a stall, two digs arrive together.
    for action in [first, second]
        .into_iter()
        .flat_map(|at| [Action::StartDigging(at, mortar_data::Face::Up), Action::FinishDigging(at)])
    {
        actions::act(&mut plain.universe, alex, action).unwrap();
    }
    assert_eq!([dug(&mut plain, 13), dug(&mut plain, 3), dug(&mut plain, 16)], [[false; 2], [true, false], [true; 2]]);

    plain.fill([2, 62, 0], [2, 62, 0], "dirt");
    plain.act(alex, Action::FinishDigging(second));
    assert_eq!(dug(&mut plain, 0), [true; 2]);
}

#[test]
fn a_player_is_not_hurt_until_they_have_loaded_or_acted_or_three_seconds_have_passed() {
    let step = Action::Move { position: Some(DVec3::new(0.7, GROUND, 0.5)), look: None };
    for action in [Some(Action::Loaded), Some(step), Some(Action::Stab), None] {
        let mut plain = Plain::new();
        let alex = players::join(&mut plain.universe, "Alex", Some("0-0".into()), None).unwrap();
        let health_after_a_hit = |plain: &mut Plain| {
            let hit = Damage::new(plain.universe.entities.id(alex), 5.0, "generic", None);
            combat::request_damage(&mut plain.universe, hit).unwrap();
            plain.allow_requests();
            plain.body(alex).health
        };
        actions::advance_client_clock(&mut plain.universe, 50);
        assert_eq!(health_after_a_hit(&mut plain), 20.0);
        match action {
            Some(action) => plain.act(alex, action),
            None => actions::advance_client_clock(&mut plain.universe, 10),
        }
        assert_eq!(health_after_a_hit(&mut plain), 15.0);
    }
}
