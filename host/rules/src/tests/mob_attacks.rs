//! How each kind attacks. Expected figures are Minecraft's, as its wiki gives them.

use mortar_data::{BlockPos, DVec3, Difficulty, Effect};
use mortar_world::{Damage, Habits, Index, Instincts, Traits};

use super::{GROUND, Plain};
use crate::{combat, effects, mobs, spawning};

impl Plain {
    /// A player some blocks east of a mob that is after them.
    pub(super) fn duel(kind: &str, distance: f64) -> (Self, Index, Index) {
        let mut plain = Self::new();
        let (alex, mob) = (plain.dummy("Alex", [0.5 + distance, GROUND, 0.5]), plain.mob(kind, 0.5, 0.5));
        let target = plain.universe.entities.id(alex);
        mobs::set_target(&mut plain.universe.entities, mob, Some(target)).unwrap();
        (plain, alex, mob)
    }

    pub(super) fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.universe.worlds.edit(self.world, |info| info.difficulty = difficulty).unwrap();
    }

    pub(super) fn hit_by(&mut self, attacker: Index, target: Index, cause: &str) {
        let [attacker, target] = [attacker, target].map(|index| self.universe.entities.id(index));
        combat::request_damage(&mut self.universe, Damage::new(target, 1.0, cause, Some(attacker))).unwrap();
        self.allow_requests();
    }

    /// Each effect with its amplifier and the ticks that it has left.
    fn afflictions_of(&self, index: Index) -> Vec<(Effect, u8, u64)> {
        let effects = self.universe.entities.details(index).effects.iter();
        effects.map(|it| (it.effect, it.amplifier, it.ends_at_tick - self.universe.clock.tick)).collect()
    }
}

#[test]
fn each_kind_gives_its_effect_unless_that_is_switched_off() {
    for (kind, effect, amplifier, seconds) in [
        ("bee", Effect::POISON, 0, 10),
        ("bogged", Effect::POISON, 0, 5),
        ("cave_spider", Effect::POISON, 0, 7),
        ("elder_guardian", Effect::MINING_FATIGUE, 2, 300),
        ("husk", Effect::HUNGER, 0, 14),
        ("parched", Effect::WEAKNESS, 0, 30),
        ("shulker", Effect::LEVITATION, 0, 10),
        ("stray", Effect::SLOWNESS, 0, 30),
        ("wither", Effect::WITHER, 1, 10),
        ("wither_skeleton", Effect::WITHER, 0, 10),
    ] {
        for afflicts in [true, false] {
            let (mut plain, alex, mob) = Plain::duel(kind, 5.0);
            let instincts = if afflicts { Instincts::AFFLICTS } else { Instincts::empty() };
            mobs::set_instincts(&mut plain.universe.entities, mob, instincts).unwrap();
            assert!(plain.ticks_until_hurt(alex, 100).is_some(), "{kind}");
            let expected = Vec::from_iter(afflicts.then_some((effect, amplifier, seconds * 20)));
            assert_eq!(plain.afflictions_of(alex), expected, "{kind}");
        }
    }
}

#[test]
fn difficulty_scales_a_summoned_mobs_blow_and_its_poison() {
    for (difficulty, damage, poison_ticks) in [(Difficulty::Easy, 2.0, None), (Difficulty::Hard, 3.0, Some(300))] {
        let (mut plain, alex, _) = Plain::duel("cave_spider", 1.0);
        plain.set_difficulty(difficulty);
        plain.step(1);
        assert_eq!(20.0 - plain.health_of(alex), damage);
        assert_eq!(plain.afflictions_of(alex).first().map(|it| it.2), poison_ticks);
    }
}

#[test]
fn difficulty_leaves_the_damage_that_a_plugin_stated() {
    let (mut plain, alex, zombie) = Plain::duel("zombie", 1.0);
    let mut owned = plain.universe.entities.remove(zombie);
    owned.body.owner = Some(mortar_world::OwnerId(0));
    plain.universe.entities.insert(owned);
    plain.set_difficulty(Difficulty::Hard);
    plain.step(1);
    assert_eq!(plain.health_of(alex), 17.0);
}

#[test]
fn a_blaze_shoots_three_at_a_time_and_sets_alight() {
    let (mut plain, alex, _) = Plain::duel("blaze", 15.0);
    plain.step(13);
    assert_eq!(plain.count("small_fireball"), 3);
    plain.step(30);
    assert_eq!(plain.count("small_fireball"), 0);
    assert!(plain.health_of(alex) <= 5.0 && plain.universe.entities.details(alex).burns_until_tick.is_some());
}

#[test]
fn a_ghasts_fireball_explodes_and_breaks_blocks_only_if_it_may() {
    for may_break in [false, true] {
        let (mut plain, alex, ghast) = Plain::duel("ghast", 12.0);
        let mut behaviour = plain.universe.entities.brain(ghast).unwrap().behaviour;
        behaviour.habits.set(Habits::BREAKS_BLOCKS, may_break);
        mobs::set_behaviour(&mut plain.universe.entities, ghast, Some(behaviour)).unwrap();
        let bystander = plain.spawn("cow", [12.0, GROUND, 1.5]);
        plain.fill([11, 64, -1], [12, 65, -1], "glass");
        assert!(plain.ticks_until_hurt(alex, 30).is_some());
        assert!(plain.health_of(bystander) < 10.0);
        assert_eq!(plain.universe.worlds.block_at(plain.world, BlockPos::new(11, 65, -1)).is_air(), may_break);
    }
}

#[test]
fn a_witch_slows_then_poisons_then_harms() {
    let (mut plain, alex, _) = Plain::duel("witch", 9.0);
    let effects = |plain: &Plain| Vec::from_iter(plain.afflictions_of(alex).into_iter().map(|it| it.0));
    plain.step(30);
    assert_eq!((effects(&plain), plain.health_of(alex)), (vec![Effect::SLOWNESS], 20.0));
    plain.step(90);
    assert_eq!(effects(&plain), [Effect::SLOWNESS, Effect::POISON]);
    let before = plain.health_of(alex);
    plain.step(25);
    // Harming does 6, and the poison 1 more.
    assert_eq!(before - plain.health_of(alex), 7.0);
}

#[test]
fn a_guardians_beam_takes_four_seconds_and_cover_breaks_it() {
    let (mut plain, alex, _) = Plain::duel("guardian", 10.0);
    assert_eq!((plain.ticks_until_hurt(alex, 100), plain.health_of(alex)), (Some(81), 14.0));
    plain.step(90);
    plain.fill([5, 64, 0], [5, 66, 0], "stone");
    plain.step(1);
    plain.fill([5, 64, 0], [5, 66, 0], "air");
    plain.step(70);
    assert_eq!(plain.health_of(alex), 14.0);
}

#[test]
fn fangs_bite_once_and_only_whoever_stays() {
    for (steps_aside, health) in [(false, 14.0), (true, 20.0)] {
        let (mut plain, alex, evoker) = Plain::duel("evoker", 8.0);
        plain.universe.entities.edit_brain(evoker, |brain| brain.behaviour.habits.remove(Habits::MULTIPLIES));
        plain.step(2);
        assert!(plain.count("evoker_fangs") >= 6);
        if steps_aside {
            spawning::teleport(&mut plain.universe, alex, plain.world, DVec3::new(8.5, GROUND, 2.0)).unwrap();
        }
        plain.step(30);
        assert_eq!((plain.health_of(alex), plain.count("evoker_fangs")), (health, 0));
    }
}

#[test]
fn a_wardens_boom_goes_through_walls_and_armour() {
    let (mut plain, alex, _) = Plain::duel("warden", 10.0);
    plain.fill([5, 64, -9], [5, 70, 9], "obsidian");
    plain.equip(alex, mortar_data::EquipmentSlot::Chest, "diamond_chestplate");
    assert_eq!((plain.ticks_until_hurt(alex, 60), plain.health_of(alex)), (Some(35), 10.0));
}

#[test]
fn golems_hoglins_ravagers_and_breezes_throw_higher_than_a_zombie() {
    let lift = |kind| {
        let (mut plain, alex, _) = Plain::duel(kind, 1.3);
        plain.universe.entities.set_traits(alex, Traits::PHYSICS | Traits::GRAVITY);
        plain.universe.entities.edit_body(alex, |body| body.velocity.y = -0.08);
        plain.ticks_until_hurt(alex, 20).unwrap();
        plain.body(alex).velocity.y
    };
    assert_eq!([lift("zombie"), lift("iron_golem")], [0.4, 0.8]);
    assert!(["hoglin", "ravager", "breeze"].into_iter().all(|kind| lift(kind) > 0.5));
}

#[test]
fn only_a_burning_zombie_sets_alight() {
    for burns in [false, true] {
        let (mut plain, alex, zombie) = Plain::duel("zombie", 1.0);
        plain.universe.entities.set_max_health(alex, 1e3).unwrap();
        effects::set_burning(&mut plain.universe.entities, plain.universe.clock, zombie, if burns { 300 } else { 0 });
        let has_burnt = (0..30).any(|_| {
            plain.step(10);
            plain.universe.entities.details(alex).burns_until_tick.is_some()
        });
        assert_eq!(has_burnt, burns);
    }
}

#[test]
fn a_phantom_climbs_away_after_a_blow_and_swoops_again() {
    let (mut plain, alex, phantom) = Plain::duel("phantom", 5.0);
    plain.ticks_until_hurt(alex, 60).unwrap();
    plain.step(95);
    assert!(plain.body(phantom).position.y > GROUND + 4.0);
    assert_eq!(plain.health_of(alex), 18.0);
    plain.step(80);
    assert_eq!(plain.health_of(alex), 16.0);
}

#[test]
fn an_enderman_teleports_to_a_far_target_and_away_from_arrows() {
    let (mut plain, alex, enderman) = Plain::duel("enderman", 60.0);
    plain.step(20);
    let before = plain.body(enderman).position;
    assert!(before.distance(plain.body(alex).position) <= 5.0);
    plain.hit_by(alex, enderman, "arrow");
    assert!(plain.body(enderman).position.distance(before) >= 5.0);
}

#[test]
fn an_enderman_does_not_teleport_out_of_a_closed_room() {
    let (mut plain, alex, enderman) = Plain::duel("enderman", 2.0);
    plain.fill([-7, 64, -7], [7, 68, 7], "stone");
    plain.fill([-6, 64, -6], [6, 67, 6], "air");
    for _ in 0..30 {
        plain.universe.begin_tick();
        plain.hit_by(alex, enderman, "arrow");
        let at = plain.body(enderman).position;
        assert!((at.x - 0.5).abs() < 6.5 && (at.z - 0.5).abs() < 6.5 && at.y == GROUND, "{at}");
    }
}
