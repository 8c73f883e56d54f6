//! Each built-in power. Ticks count from its start.

mod dragon;

use std::collections::BTreeSet;

use super::*;
use crate::script::{Amount, Deed, Need, Test};

fn with_power(name: &str) -> Play {
    Play::new(vec![crate::powers::compile(name).unwrap()])
}

/// A boss whose power has lost its chance, so that it starts at once.
fn sure(name: &str) -> Play {
    let mut book = crate::powers::compile(name).unwrap();
    book.scripts
        .iter_mut()
        .filter(|script| script.name == "Start")
        .for_each(|script| _ = script.conditions.take_if(|it| matches!(it.tests[0].0, Test::Chance(_))));
    Play::new(vec![book])
}

/// Hits the boss, and lets the power run its course.
fn after_a_hit(name: &str, ticks: u64) -> Play {
    let mut play = sure(name);
    play.hit().step(ticks);
    play
}

fn in_combat(name: &str, ticks: u64) -> Play {
    let mut play = sure(name);
    play.cue(Event::EnterCombat).step(ticks);
    play
}

fn ticks_of<T>(entries: &[(u64, T)]) -> Vec<u64> {
    entries.iter().map(|(tick, _)| *tick).collect()
}

fn every(period: u64, first: u64, count: u64) -> Vec<u64> {
    (0..count).map(|run| first + run * period).collect()
}

impl Play {
    /// When its AI first went off, and when it came back.
    fn stood(&self) -> (u64, u64) {
        let switches =
            self.pick(|did| if let Did::Change(Change::Ai(BOSS, is_on)) = did { Some(*is_on) } else { None });
        let first = |wanted| switches.iter().find(|(_, is_on)| *is_on == wanted).unwrap().0;
        (first(false), first(true))
    }

    /// The projectiles of a kind: where each left from, and its velocity.
    fn shots(&self, wanted: &str) -> Vec<(u64, (Vec3, Vec3))> {
        self.pick(|did| match did {
            Did::Spawn(Thing::Projectile { kind, .. }, place, velocity) if kind == wanted => {
                Some((place.position, *velocity))
            }
            _ => None,
        })
    }

    fn summoned(&self) -> Vec<(u64, String)> {
        self.pick(|did| if let Did::Spawn(Thing::Boss { file, .. }, ..) = did { Some(file.clone()) } else { None })
    }

    fn potions(&self) -> Vec<(EntityId, String, u8, u32)> {
        let potion = |(_, change)| {
            if let Change::Potion { entity, effect, amplifier, ticks } = change {
                Some((entity, effect, amplifier, ticks))
            } else {
                None
            }
        };
        self.changes().into_iter().filter_map(potion).collect()
    }

    fn pushes(&self, wanted: EntityId) -> Vec<(u64, Vec3)> {
        self.pick(|did| match did {
            Did::Change(Change::Velocity { entity, velocity, .. }) if *entity == wanted => Some(*velocity),
            _ => None,
        })
    }

    fn bolts(&self) -> Vec<(u64, Vec3)> {
        self.pick(|did| if let Did::Effect(Effect::Lightning(place)) = did { Some(place.position) } else { None })
    }

    fn blasts(&self) -> Vec<(u64, f64)> {
        self.pick(|did| if let Did::Effect(Effect::Blast { power, .. }) = did { Some(*power) } else { None })
    }

    /// Each block that was set, with how many of it and for how long.
    fn blocks(&self) -> Vec<(u64, (String, usize, u64))> {
        self.pick(|did| match did {
            Did::Effect(Effect::Blocks { block, positions, ticks, .. }) => {
                Some((block.clone(), positions.len(), *ticks))
            }
            _ => None,
        })
    }

    fn said(&self) -> Vec<(u64, (EntityId, u64))> {
        self.pick(
            |did| if let Did::Effect(Effect::Say { entity, ticks, .. }) = did { Some((*entity, *ticks)) } else { None },
        )
    }
}

#[test]
fn powers_of_a_hit_have_their_chances_gates_and_cooldowns() {
    #[rustfmt::skip]
    let table = [
        ("fireworks_barrage", 0.25, true, 600, 400), ("bullet_hell", 0.25, true, 400, 300), ("gold_explosion", 0.25, true, 400, 300),
        ("thunderstorm", 0.25, true, 400, 300), ("flamethrower", 0.25, true, 400, 300), ("gold_shotgun", 1.0, true, 400, 140),
        ("flame_pyre", 0.25, true, 400, 300), ("frost_cone", 1.0, false, 300, 140), ("meteor_shower", 0.25, true, 400, 300),
        ("death_slice", 0.1, false, 400, 0), ("zombie_bloat", 0.2, false, 200, 0), ("firestorm", 0.25, true, 400, 300),
        ("summon_embers", 0.25, true, 400, 300), ("summon_the_returned", 0.25, true, 400, 300), ("skeleton_pillar", 0.2, false, 540, 0),
        ("zombie_friends", 0.01, false, 0, 0), ("zombie_parents", 0.01, false, 0, 0), ("shield_wall", 0.1, false, 1_200, 140),
        ("lightning_bolts", 1.0, false, 400, 100), ("attack_lightning", 1.0, false, 0, 300), ("arrow_rain", 0.15, true, 0, 300),
        ("arrow_fireworks", 0.15, false, 0, 0), ("ground_pound", 0.1, false, 0, 200),
    ];
    for (name, chance, needs_ai, own, shared) in table {
        let book = crate::powers::compile(name).unwrap();
        let script = book.script("Start").unwrap();
        let tests =
            script.conditions.as_ref().map_or(vec![(Test::Chance(Amount::of(1.0)), true)], |it| it.tests.clone());
        assert_eq!(
            (&script.events[..], tests),
            (&[Event::HitByPlayer][..], vec![(Test::Chance(Amount::of(chance)), true)]),
            "{name}"
        );
        assert_eq!(script.gate.needs.contains(&Need::Ai), needs_ai, "{name}");
        assert_eq!(
            [script.own_cooldown, script.shared_cooldown],
            [own, shared].map(|it| Amount::of(it.into())),
            "{name}"
        );
    }
}

#[test]
fn powers_that_recur_have_their_cooldowns() {
    #[rustfmt::skip]
    let table = [
        ("photon_ray", 1_200, 400), ("channel_healing", 20, 0), ("ender_dragon_arrow_bombardment", 600, 100),
        ("ender_dragon_endermite_bombardment", 2_400, 600), ("ender_dragon_aimed_fireball", 600, 100),
        ("ender_dragon_ender_fireball_bombardment", 600, 100), ("ender_dragon_fireball_bombardment", 600, 100),
        ("ender_dragon_potion_bombardment", 600, 100), ("ender_dragon_empowered_lightning", 2_400, 600),
        ("ender_dragon_shockwave", 1_200, 600), ("ender_dragon_tornado", 1_200, 600), ("ender_dragon_disco_fireballs", 2_400, 600),
    ];
    for (name, own, shared) in table {
        let script = crate::powers::compile(name).unwrap().script("Start").unwrap().clone();
        assert_eq!(
            [script.own_cooldown, script.shared_cooldown],
            [own, shared].map(|it| Amount::of(it.into())),
            "{name}"
        );
        assert_eq!(script.gate.cooldown_unit, Some(20.0), "{name} has them in seconds in its file");
    }
}

#[test]
fn a_gated_power_needs_ai_and_ends_with_the_combat() {
    let mut play = sure("thunderstorm");
    play.model.edit(BOSS).has_ai = false;
    assert_eq!(play.hit().take(), []);
    play.model.edit(BOSS).has_ai = true;
    play.hit().step(10).cue(Event::ExitCombat).step(200);
    assert_eq!((play.stood(), play.bolts()), ((0, 10), vec![]));
}

#[test]
fn blows_and_births_give_their_effects() {
    let blows = [
        ("attack_blinding", "blindness", 0, 60),
        ("attack_confusing", "nausea", 0, 60),
        ("attack_gravity", "levitation", 0, 100),
        ("attack_poison", "poison", 0, 60),
        ("attack_weakness", "weakness", 0, 60),
        ("attack_wither", "wither", 0, 60),
        ("attack_freeze", "slowness", 5, 60),
        ("taze", "slowness", 5, 30),
    ];
    for (name, effect, amplifier, ticks) in blows {
        assert_eq!(with_power(name).cue(Event::HitsPlayer).potions(), [(ALEX, effect.into(), amplifier, ticks)]);
    }
    let births = [
        ("invulnerability_fire", "fire_resistance", 0, u32::MAX),
        ("invisibility", "invisibility", 0, u32::MAX),
        ("moonwalk", "jump_boost", 3, u32::MAX),
        ("movement_speed", "speed", 1, 100_000),
    ];
    for (name, effect, amplifier, ticks) in births {
        assert_eq!(with_power(name).cue(Event::Spawn).potions(), [(BOSS, effect.into(), amplifier, ticks)]);
    }
    assert_eq!(with_power("attack_fire").cue(Event::HitsPlayer).changes(), [(0, Change::Burn(ALEX, 60))]);
    let boots = Effect::Boots("leather_boots[enchantments={frost_walker:2,depth_strider:3}]".into());
    assert!(with_power("frost_walker").cue(Event::Spawn).take().contains(&(0, Did::Effect(boots))));
}

#[test]
fn blows_push_and_place_blocks() {
    let speeds = |name| {
        with_power(name)
            .cue(Event::HitsPlayer)
            .step(20)
            .pushes(ALEX)
            .iter()
            .map(|(tick, it)| (*tick, it.x))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [speeds("attack_push"), speeds("attack_vacuum"), speeds("taze")],
        [vec![(0, 3.0)], vec![(0, -1.0)], vec![(0, 1.0), (5, 1.0), (10, 1.0)]]
    );
    for (name, block, ticks) in
        [("attack_web", "cobweb", 120), ("attack_web.lua", "cobweb", 60), ("attack_freeze", "packed_ice", 60)]
    {
        assert_eq!(with_power(name).cue(Event::HitsPlayer).blocks(), [(0, (block.into(), 1, ticks))]);
        assert_eq!(with_power(name).put(ALEX, 5.0, 63.0, 0.0).cue(Event::HitsPlayer).blocks(), [], "only into air");
    }
    assert_eq!(with_power("attack_web.lua").cue(Event::HitsPlayer).potions(), [(BOSS, "speed".into(), 2, 60)]);
}

#[test]
fn invulnerabilities_cancel_their_own_causes() {
    for (name, cause) in [("arrow", "arrow"), ("fall_damage", "fall"), ("fireworks", "fireworks")] {
        let mut play = with_power(&format!("invulnerability_{name}"));
        assert_eq!([cause, "player_attack"].map(|cause| play.judge(Event::Hurt, cause)), [None, Some(1.0)]);
    }
    assert_eq!(
        with_power("invulnerability_knockback").cue(Event::Hurt).step(5).pushes(BOSS),
        [(0, Vec3::ZERO), (1, Vec3::ZERO)]
    );
}

#[test]
fn a_death_leaves_bones_loot_or_a_pull() {
    assert_eq!(with_power("corpse").die().blocks(), [(0, ("bone_block".into(), 1, 2_400))]);
    for (name, deed) in
        [("bonus_loot", Deed::RollLoot(1)), ("hyper_loot", Deed::RollLoot(10)), ("bonus_coins", Deed::Coins)]
    {
        assert_eq!(crate::powers::compile(name).unwrap().actions().map(|it| &it.deed).collect::<Vec<_>>(), [&deed]);
    }
    let mut play = with_power("implosion");
    let [far, frozen] = [(Role::Mob, 11.0), (Role::Elite, 3.0)].map(|(role, x)| play.model.add(role, at(x, 64.0, 0.5)));
    play.model.edit(frozen).is_frozen = true;
    play.die().step(80);
    assert_eq!([ALEX, far, frozen].map(|id| play.pushes(id)), [vec![(60, Vec3::new(-1.0, 0.0, 0.0))], vec![], vec![]]);
}

#[test]
fn arrows_recur_in_combat() {
    let arrows = in_combat("attack_arrow", 330).shots("arrow");
    assert_eq!(ticks_of(&arrows), [160, 320]);
    assert!((arrows[0].1.1.length() - 2.0).abs() < 1e-9);

    let mut play = in_combat("skeleton_tracking_arrow", 60);
    assert_near(play.shots("arrow")[0].1.1, Vec3::new(1.0, 0.0, 0.0));
    let turned = play.put(ALEX, 10.5, 64.0, 20.5).step(10).pushes(3);
    assert_eq!(ticks_of(&turned), [70]);
    assert!(((turned[0].1 - Vec3::new(1.0, 0.0, 0.0)).length() - 0.1).abs() < 1e-9 && turned[0].1.z > 0.09);
}

#[test]
fn arrow_rain_and_arrow_fireworks() {
    let play = after_a_hit("arrow_rain", 250);
    let arrows = play.shots("arrow");
    assert_eq!(ticks_of(&arrows), every(1, 21, 180));
    assert!(arrows.iter().all(|(_, (at, _))| (74.0..=75.0).contains(&at.y) && (at.x - HOME.x).abs() <= 15.0));
    assert!(play.changes().contains(&(201, Change::Teleport(BOSS, Place::new(0, HOME)))));

    let play = after_a_hit("arrow_fireworks", 40);
    assert_eq!((play.shots("firework_rocket").len(), ticks_of(&play.shots("arrow"))), (1, vec![30; 30]));
}

#[test]
fn fireworks_barrage_rises_and_fires_11_volleys() {
    let play = after_a_hit("fireworks_barrage", 200);
    let above = Change::Teleport(BOSS, at(0.5, 74.0, 0.5));
    assert!(play.changes().contains(&(0, above.clone())) && play.changes().contains(&(110, above)));
    let rockets = play.shots("firework_rocket");
    assert_eq!(ticks_of(&rockets), every(10, 1, 11).iter().flat_map(|&tick| [tick; 3]).collect::<Vec<_>>());
    assert_eq!(
        rockets.iter().filter(|(_, (_, velocity))| velocity.y < 0.0 && (velocity.length() - 0.5).abs() < 1e-9).count(),
        11
    );
    assert_eq!(play.stood(), (0, 110));

    let mut play = sure("fireworks_barrage");
    play.model.edit(BOSS).kind = "ghast".into();
    play.put(ALEX, 15.5, 62.0, 0.5).hit().step(32);
    assert_eq!(play.model.beings[&BOSS].feet(), HOME, "a ghast does not rise");
    assert!(matches!(&play.blocks()[0].1, (air, 9, 1..) if air == "air"), "a layer of its hole of 3 x 3 x 3 is ground");
}

#[test]
fn bullet_hell_fires_21_volleys_of_homing_arrows() {
    let play = after_a_hit("bullet_hell", 220);
    assert_eq!((ticks_of(&play.shots("arrow")), play.stood()), (every(10, 1, 21), (0, 210)));
    let (first, turned) = (play.shots("arrow")[0].1.1, play.pushes(3)[0]);
    assert!(turned.0 == 11 && ((turned.1 - first).length() - 0.2).abs() < 1e-9);
}

#[test]
fn a_boss_does_not_rise_through_a_roof() {
    let mut play = sure("bullet_hell");
    play.model.blocks.insert([0, 68, 0], "stone".into());
    assert_eq!(play.hit().model.beings[&BOSS].feet(), HOME);
}

#[test]
fn plasma_blaster_fires_every_80_and_its_bolt_lasts_60() {
    let mut play = in_combat("plasma_blaster", 80);
    play.put(ALEX, -25.0, 64.0, 0.5).step(80);
    assert_eq!(ticks_of(&play.shots("item_display")), [80, 160]);
    assert_near(play.shots("item_display")[0].1.1, Vec3::new(0.5, 0.0, 0.0));
    assert!(play.changes().contains(&(140, Change::Remove(3))));
}

#[test]
fn gold_flies_in_200_nuggets_that_a_shield_stops() {
    let play = after_a_hit("gold_explosion", 150);
    let nuggets = play.shots("item_display");
    assert_eq!((ticks_of(&nuggets), play.stood()), (vec![30; 200], (0, 30)));
    assert!(nuggets.iter().all(|(_, (_, it))| it.x.abs() <= 0.5 && (0.0..=0.67).contains(&it.y)));

    for is_blocking in [false, true] {
        let mut play = sure("gold_shotgun");
        play.model.edit(ALEX).is_blocking = is_blocking;
        play.hit().step(200);
        let nuggets = play.shots("item_display");
        assert_eq!((ticks_of(&nuggets), play.stood()), (vec![60; 200], (0, 60)));
        assert!(nuggets.iter().all(|(_, (_, it))| (it.distance(Vec3::new(0.5, 0.0, 0.0)) - 0.1).abs() < 1e-9));
        assert_eq!(play.hurts().is_empty(), is_blocking);
        assert!(play.hurts().iter().all(|(_, hurt)| *hurt == (ALEX, Harm::Raw(1.0))));
    }
}

#[test]
fn frost_cone_throws_10_snowballs_a_tick_that_slow_more_and_more() {
    let play = after_a_hit("frost_cone", 200);
    let ticks = ticks_of(&play.shots("snowball"));
    assert_eq!((ticks.len(), ticks[0], ticks[599], play.stood()), (600, 60, 119, (0, 120)));
    assert_eq!(play.hurts()[0].1, (ALEX, Harm::Raw(2.0)));
    assert_eq!(play.potions()[..2], [1, 2].map(|amplifier| (ALEX, "slowness".into(), amplifier, 140)));
}

#[test]
fn lightning_strikes_marked_places() {
    let mut play = sure("attack_lightning");
    assert_eq!(play.hit().put(ALEX, 12.0, 64.0, 0.5).step(80).bolts(), [(60, Vec3::new(5.5, 64.0, 0.5))]);

    let play = after_a_hit("lightning_bolts", 100);
    let line: Vec<_> = (1..=5).map(|step| (40 + 5 * step, HOME + Vec3::new(step as f64, 0.0, 0.0))).collect();
    assert_eq!((play.bolts(), play.stood()), (line, (0, 80)));

    let play = after_a_hit("thunderstorm", 200);
    let (on_alex, at_random): (Vec<_>, Vec<_>) =
        play.bolts().into_iter().partition(|(_, at)| *at == Vec3::new(5.5, 64.0, 0.5));
    assert_eq!(
        (ticks_of(&on_alex), ticks_of(&at_random), play.stood()),
        (every(20, 61, 5), every(2, 61, 50), (0, 100))
    );
    assert!(play.hurts().contains(&(61, (ALEX, Harm::Bolt))));
}

#[test]
fn flamethrower_burns_along_the_line_to_where_the_attacker_stood() {
    for (x, z, is_burnt) in [(19.5, 0.5, true), (22.0, 0.5, false), (5.5, 2.0, false)] {
        let mut play = sure("flamethrower");
        play.hit().put(ALEX, x, 64.0, z).step(150);
        assert_eq!(
            (ticks_of(&play.hurts()), play.stood()),
            (if is_burnt { every(1, 40, 60) } else { vec![] }, (0, 120))
        );
        // Three points, 0.5 apart, are within 0.5 of a body that is 0.6 wide.
        assert!(play.hurts().iter().all(|(_, hurt)| *hurt == (ALEX, Harm::Raw(3.0))));
    }
}

#[test]
fn a_pyre_grows_in_stages_of_40() {
    for (x, first, count) in [(1.0, 40, 120), (3.5, 80, 80), (5.5, 120, 40), (6.0, 0, 0)] {
        let mut play = sure("flame_pyre");
        play.put(ALEX, x, 110.0, 0.5).hit().step(200);
        let expected: Vec<_> = every(1, first, count).into_iter().map(|tick| (tick, (ALEX, Harm::Raw(1.0)))).collect();
        assert_eq!((play.hurts(), play.stood()), (expected, (0, 160)));
    }
    let play = after_a_hit("firestorm", 400);
    assert_eq!((play.model.traces.iter().filter(|it| it.contains("(Pyre)")).count(), play.stood()), (40, (0, 200)));
}

#[test]
fn death_slice_burns_15_of_16_spokes() {
    let mut play = sure("death_slice");
    let place =
        |spoke: u32| Place::new(0, HOME + crate::rules::around(std::f64::consts::TAU * f64::from(spoke) / 16.0) * 12.0);
    (0..16).for_each(|spoke| _ = play.model.add(Role::Mob, place(spoke)));
    play.model.add(Role::Elite, place(0));
    play.put(ALEX, 99.0, 64.0, 0.0).hit().step(250);
    let burnt: BTreeSet<EntityId> = play.hurts().iter().map(|(_, (entity, _))| *entity).collect();
    let ticks: BTreeSet<u64> = ticks_of(&play.hurts()).into_iter().collect();
    assert_eq!((burnt.len(), Vec::from_iter(ticks), play.stood()), (15, every(2, 101, 50), (0, 200)));
}

#[test]
fn meteors_fall_for_160_ticks() {
    let play = after_a_hit("meteor_shower", 300);
    let meteors = play.shots("fireball");
    assert_eq!((ticks_of(&meteors), play.stood(), play.blasts().len()), (every(1, 40, 160), (0, 200), 160));
    assert!(
        meteors.iter().all(|(_, (at, velocity))| at.y == 74.0 && (at.x - HOME.x).abs() <= 15.0 && velocity.y < 0.0)
    );
}

#[test]
fn fireballs_come_on_taking_a_target_and_then_every_160() {
    let mut play = with_power("attack_fireball");
    play.cue(Event::EnterCombat).cue(Event::TargetsPlayer).step(330);
    assert_eq!(
        (ticks_of(&play.shots("fireball")), play.blasts()[0].1, play.burnt()[0]),
        (vec![0, 160, 320], 3.0, ALEX)
    );

    let mut play = with_power("attack_fireball");
    play.model.edit(BOSS).kind = "cow".into();
    assert_eq!(play.cue(Event::TargetsPlayer).spawns(), [], "only monsters have them");
}

#[test]
fn a_blow_turns_a_tracking_fireball_on_the_boss_and_another_turns_it_back() {
    let mut play = with_power("tracking_fireball");
    play.put(ALEX, 18.5, 64.0, 0.5).cue(Event::TargetsPlayer).step(10);
    let mut speed_after_a_blow = || {
        play.call(|engine, _| engine.deflect(3, ALEX));
        play.step(1).pushes(3).last().unwrap().1.x
    };
    assert_eq!([(); 3].map(|()| speed_after_a_blow()), [-0.5, 0.5, -0.5]);
    let is_turned = |(_, did): &(u64, Did)| matches!(did, Did::Effect(Effect::Blast { turned_by: Some(ALEX), .. }));
    assert!(play.step(20).take().iter().any(is_turned));
}

#[test]
fn spirit_walk_glides_to_a_floor_at_every_ninth_hurt() {
    let mut play = with_power("spirit_walk");
    (0..8).for_each(|_| _ = play.cue(Event::Hurt).cue_with(Event::Hurt, None, "on_fire"));
    assert_eq!(play.take(), []);
    play.cue(Event::Hurt).step(1);
    assert!((play.model.beings[&BOSS].feet().distance(HOME) - 0.5).abs() < 1e-9);
    play.step(30);
    assert!((6.0..8.0).contains(&play.model.beings[&BOSS].feet().distance(HOME)));
    for is_on in [true, false] {
        let changes: Vec<Change> = play.changes().into_iter().map(|(_, change)| change).collect();
        assert!(
            changes.contains(&Change::Glowing(BOSS, is_on)) && changes.contains(&Change::Invulnerable(BOSS, is_on))
        );
    }
    assert!(play.take().contains(&(0, Did::Effect(Effect::StayInCombat { ticks: 400 }))));
    assert!(!play.cue_with(Event::Hurt, None, "in_wall").changes().is_empty(), "at once if it suffocates");
}

#[test]
fn channel_healing_heals_an_ally_by_half_its_level_until_it_is_above_80_percent() {
    let mut play = with_power("channel_healing");
    let ally = play.model.add(Role::Elite, at(10.0, 64.0, 0.5));
    play.model.edit(ally).health = 7.0;
    play.cue(Event::EnterCombat).step(200);
    let heals = play
        .pick(|did| if let Did::Change(Change::Heal(entity, amount)) = did { Some((*entity, *amount)) } else { None });
    assert_eq!((heals, play.stood().0), (vec![(60, (ally, 5.0)), (80, (ally, 5.0))], 40));
    assert!(play.model.beings[&BOSS].has_ai);
}

#[test]
fn photon_ray_aims_at_where_its_player_was_and_bounces() {
    let play = in_combat("photon_ray", 100);
    assert_eq!((ticks_of(&play.hurts()), play.stood()), (every(2, 16, 26), (5, 67)));

    let mut play = in_combat("photon_ray", 5);
    play.model.blocks.extend((63..67).map(|y| ([8, y, 0], "stone".into())));
    let behind = play.model.add(Role::Player, at(-2.5, 64.0, 0.5));
    play.step(2).put(ALEX, 5.5, 64.0, 5.0).step(9);
    assert_eq!(play.hurts().iter().map(|(_, (entity, _))| *entity).collect::<Vec<_>>(), [behind]);
}

#[test]
fn zombie_bloat_ground_pound_and_shield_wall() {
    let mut play = sure("zombie_bloat");
    play.put(ALEX, 4.5, 78.0, 0.5).hit().step(60);
    assert_eq!((play.stood(), play.pushes(ALEX)), ((20, 50), vec![(40, Vec3::new(2.0, 1.0, 0.0))]));
    assert_eq!(play.spawns(), [(40, (Thing::Entity("giant".into()), HOME, Vec3::ZERO))]);
    assert!(play.changes().contains(&(50, Change::Remove(3))));

    let mut play = sure("ground_pound");
    play.hit().model.edit(BOSS).is_on_ground = false;
    play.step(30).model.edit(BOSS).is_on_ground = true;
    play.step(30);
    assert_eq!(
        [play.pushes(BOSS), play.pushes(ALEX)],
        [[(0, Vec3::new(0.0, 1.5, 0.0))], [(31, Vec3::new(2.0, 1.5, 0.0))]]
    );
    assert_eq!(play.potions(), [(ALEX, "slowness".into(), 2, 60)]);

    let is_raised = |(_, did): &(u64, Did)| matches!(did, Did::Effect(Effect::RaiseShields { open_side: 0..4 }));
    assert!(after_a_hit("shield_wall", 0).take().iter().any(is_raised));
}

#[test]
fn skeleton_pillars_pass_twice_in_a_turn_and_spare_farm_animals() {
    let mut play = sure("skeleton_pillar");
    let cow = play.model.add(Role::Mob, at(7.5, 64.0, 0.5));
    play.model.edit(cow).kind = "cow".into();
    play.put(ALEX, 7.5, 64.0, 0.5).hit().step(200);
    let ticks = ticks_of(&play.hurts());
    assert!([20, 50, 80, 110].iter().all(|tick| ticks.contains(tick)) && !ticks.contains(&35));
    assert!(play.hurts().iter().all(|(_, hurt)| *hurt == (ALEX, Harm::Plain(1.0))));
    assert_eq!(play.stood(), (0, 140));
}

#[test]
fn summoning_powers_call_their_files() {
    for (name, file) in [("summon_embers", "ember"), ("summon_the_returned", "the_returned")] {
        let play = after_a_hit(name, 100);
        assert_eq!((play.summoned(), play.stood()), (vec![(60, file.into()); 10], (0, 60)));
        assert!(crate::powers::reinforcement(file).is_some());
    }
    let mut play = after_a_hit("zombie_friends", 1_700);
    assert_eq!(play.hit().summoned(), vec![(0, "zombie_friends_friend".into()); 2], "only once");
    assert_eq!(play.said().iter().map(|(_, (entity, _))| *entity).collect::<BTreeSet<_>>(), [BOSS, 3, 4].into());
    assert!(play.said().iter().all(|&(tick, (_, ticks))| tick % 160 == 0 && ticks == 60));
    assert_eq!(
        after_a_hit("zombie_parents", 0).summoned(),
        ["mom", "dad"].map(|it| (0, format!("zombie_parents_{it}")))
    );
}

#[test]
fn the_necronomicon_raises_11_who_vanish_when_the_player_leaves() {
    let mut play = after_a_hit("zombie_necronomicon", 100);
    play.hit().step(900).hit().step(100);
    assert_eq!((ticks_of(&play.summoned()), play.stood()), (every(60, 61, 11), (1, 662)));
    assert!(!play.said().is_empty() && play.summoned().iter().all(|(_, file)| crate::powers::has_reinforcement(file)));
    assert_eq!(play.put(ALEX, 31.0, 64.0, 0.5).step(20).model.beings.len(), 2);
}

#[test]
fn taunt_speaks_for_80_at_each_occasion() {
    let mut play = with_power("taunt");
    play.cue(Event::TargetsPlayer).cue(Event::HitsPlayer).hit().cue_with(Event::HitByPlayer, Some(ALEX), "arrow").die();
    assert_eq!(play.said(), [(0, (BOSS, 80)); 5]);
}
