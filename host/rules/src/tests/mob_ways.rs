//! Where mobs go, and whom they notice.

use mortar_data::{BlockPos, DVec3, Difficulty, GameMode};
use mortar_world::{Event, Index, Instincts, Traits};

use super::{GROUND, Plain};
use crate::{mobs, players};

impl Plain {
    /// A player whom mobs stroll for, and do not hunt.
    fn onlooker(&mut self) {
        let player = self.dummy("Sam", [0.5, GROUND + 12.0, 0.5]);
        players::set_game_mode(&mut self.universe.entities, player, GameMode::Creative).unwrap();
    }

    fn is_after(&self, mob: Index, target: Index) -> bool {
        self.universe.entities.brain(mob).unwrap().target == Some(self.universe.entities.id(target))
    }

    /// Where a mob is after each of the next ticks.
    fn trace(&mut self, mob: Index, ticks: u32) -> Vec<DVec3> {
        let next = |_| {
            self.step(1);
            self.body(mob).position
        };
        (0..ticks).map(next).collect()
    }
}

fn length_of(trace: &[DVec3]) -> f64 {
    trace.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

#[test]
fn mobs_stroll_only_near_a_player() {
    let mut plain = Plain::new();
    plain.onlooker();
    let [near, far] = [0.5, 60.5].map(|x| plain.mob("cow", x, 0.5));
    assert!(length_of(&plain.trace(near, 1_000)) > 5.0);
    assert_eq!(plain.body(far).position, DVec3::new(60.5, GROUND, 0.5));
}

#[test]
fn neither_a_stroll_nor_an_escape_leads_into_danger() {
    for (kind, (danger, depths)) in ["pig", "chicken", "zombie", "spider", "slime"].into_iter().flat_map(|kind| {
        [("air", [58, 63]), ("lava", [63, 63]), ("water", [62, 63]), ("fire", [64, 64]), ("cactus", [64, 64])]
            .map(|ring| (kind, ring))
    }) {
        let mut plain = Plain::new();
        plain.onlooker();
        plain.fill([-9, depths[0], -9], [9, depths[1], 9], danger);
        plain.fill([-3, 58, -3], [3, 63, 3], "stone");
        plain.fill([-3, 64, -3], [3, 64, 3], "air");
        let (mob, bully) = (plain.mob(kind, 0.5, 0.5), plain.spawn("armor_stand", [0.5, GROUND, 0.5]));
        let mut trace = plain.trace(mob, 1_500);
        plain.hit_by(bully, mob, "magic");
        trace.extend(plain.trace(mob, 100));
        assert!(length_of(&trace) > 5.0, "{kind} {danger}");
        let is_safe = |at: &DVec3| (at.x - 0.5).abs() < 3.5 && (at.z - 0.5).abs() < 3.5 && at.y >= GROUND;
        assert_eq!(trace.iter().find(|at| !is_safe(at)), None, "{kind} {danger}");
    }
}

#[test]
fn a_herd_strolls_over_hills_unhurt() {
    let mut plain = Plain::new();
    plain.onlooker();
    for (x, z) in (-6..6).flat_map(|x| (-6..6).map(move |z| (x, z))) {
        let height = [0, 1, 1, 2, 2, 3, 3, 8][(mortar_data::mix((x * 64 + z) as u64) % 8) as usize];
        plain.fill([3 * x, 63, 3 * z], [3 * x + 2, 63 + height, 3 * z + 2], "stone");
    }
    let herd = Vec::from_iter((-4..4).map(|n| {
        let top = plain.universe.worlds.blocks(plain.world).unwrap().top(3 * n + 1, 1).unwrap();
        let cow = plain.spawn("cow", [f64::from(3 * n) + 1.5, f64::from(top + 1), 1.5]);
        mobs::finalize_spawn(&mut plain.universe.entities, cow).unwrap();
        (cow, plain.body(cow).position)
    }));
    plain.step(3_000);
    assert!(herd.iter().all(|&(cow, _)| plain.health_of(cow) == 10.0));
    assert!(herd.iter().any(|&(cow, start)| plain.body(cow).position.y != start.y));
}

#[test]
fn a_hunter_goes_round_danger_or_stops_short_of_it() {
    for (danger, depths) in [("air", [50, 63]), ("lava", [63, 63]), ("fire", [64, 64]), ("cactus", [64, 64])] {
        for (half_length, arrives) in [(3, true), (70, false)] {
            let (mut plain, alex, zombie) = Plain::duel("zombie", 8.0);
            plain.fill([2, depths[0], -half_length], [4, depths[1], half_length], danger);
            let is_in_it = |at: &DVec3| match danger {
                "air" => at.y < GROUND,
                _ => BlockPos::containing(*at).z.abs() <= half_length && (2.0..5.0).contains(&at.x),
            };
            assert_eq!(plain.trace(zombie, 200).into_iter().find(is_in_it), None, "{danger}");
            assert_eq!(plain.health_of(alex) < 20.0, arrives, "{danger}");
        }
    }
}

#[test]
fn a_hunter_drops_from_a_ledge_to_its_target() {
    let (mut plain, alex, zombie) = Plain::duel("zombie", 6.0);
    plain.fill([-1, 64, -1], [1, 69, 1], "stone");
    plain.universe.entities.edit_body(zombie, |body| body.position.y += 6.0);
    assert!(plain.ticks_until_hurt(alex, 150).is_some());
}

#[test]
fn a_cow_floats_a_skeleton_sinks_and_a_fish_swims_within_its_pond() {
    let mut plain = Plain::new();
    plain.onlooker();
    plain.fill([-6, 58, -6], [6, 63, 6], "water");
    let [cow, skeleton] = [("cow", 3.5), ("skeleton", -3.5)].map(|(kind, x)| plain.sentry(kind, x, 3.5));
    let cod = plain.mob("cod", 0.5, 0.5);
    for mob in [cow, skeleton, cod] {
        plain.universe.entities.edit_body(mob, |body| body.position.y = 60.0);
    }
    let trace = plain.trace(cod, 600);
    assert!(length_of(&trace) > 15.0 && trace.iter().all(|at| at.y < GROUND) && trace[599].y > 58.0);
    assert!(plain.body(cow).eyes().y > GROUND);
    assert_eq!(plain.body(skeleton).position.y, 58.0);
}

#[test]
fn fliers_take_to_the_air_and_stay_near_the_ground() {
    for kind in ["bat", "parrot", "allay", "bee", "vex", "phantom", "blaze", "ghast"] {
        let mut plain = Plain::new();
        plain.onlooker();
        let flier = plain.mob(kind, 0.5, 0.5);
        let highest = plain.trace(flier, 600).iter().map(|at| at.y - GROUND).fold(0.0, f64::max);
        assert!((0.5..20.0).contains(&highest), "{kind} {highest}");
    }
}

#[test]
fn a_spider_climbs_a_wall_that_stops_a_zombie() {
    for (kind, arrives) in [("spider", true), ("zombie", false)] {
        let (mut plain, alex, _) = Plain::duel(kind, 6.0);
        plain.fill([4, 64, -2], [8, 68, 2], "stone");
        plain.universe.entities.edit_body(alex, |body| body.position.y += 5.0);
        assert_eq!(plain.ticks_until_hurt(alex, 200).is_some(), arrives, "{kind}");
    }
}

#[test]
fn slimes_hop_and_spiders_leap_where_zombies_walk() {
    for (kind, leaves_the_ground) in [("slime", true), ("spider", true), ("zombie", false)] {
        let has_left = (0..4).any(|extra| {
            let (mut plain, alex, mob) = Plain::duel(kind, 10.0 + f64::from(extra));
            let trace = plain.trace(mob, 130);
            assert!(plain.health_of(alex) < 20.0, "{kind}");
            trace.iter().any(|at| at.y > GROUND + 1.0)
        });
        assert_eq!(has_left, leaves_the_ground, "{kind}");
    }
}

#[test]
fn a_mob_that_needs_sight_notices_what_it_sees_and_forgets_what_it_does_not() {
    let mut plain = Plain::new();
    let alex = plain.dummy("Alex", [0.5, GROUND, 0.5]);
    let wall_in = |plain: &mut Plain, block| {
        plain.fill([-2, 64, -2], [2, 67, 2], block);
        plain.fill([-1, 64, -1], [1, 66, 1], "air");
    };
    wall_in(&mut plain, "stone");
    let (wild, sentry) = (plain.mob("zombie", 9.5, 0.5), plain.sentry("zombie", 9.5, 3.5));
    let mut after = |block, ticks| {
        wall_in(&mut plain, block);
        plain.step(ticks);
        [wild, sentry].map(|zombie| plain.is_after(zombie, alex))
    };
    assert_eq!(after("stone", 30), [false, true]);
    assert_eq!(after("air", 10), [true, true]);
    assert_eq!(after("stone", 290), [true, true]);
    assert_eq!(after("stone", 30), [false, true]);
}

#[test]
fn neutral_mobs_keep_the_peace_until_they_are_hurt() {
    for (kind, calls_its_kin) in [
        ("bee", true),
        ("enderman", false),
        ("iron_golem", false),
        ("llama", false),
        ("piglin", true),
        ("polar_bear", false),
        ("spider", false),
        ("wolf", true),
        ("zombified_piglin", true),
    ] {
        let mut plain = Plain::new();
        let alex = plain.dummy("Alex", [0.5, GROUND, 0.5]);
        let pair = [4.5, 7.5].map(|x| plain.mob(kind, x, 0.5));
        plain.step(20);
        assert_eq!(pair.map(|mob| plain.is_after(mob, alex)), [false; 2], "{kind}");
        plain.hit_by(alex, pair[0], "player_attack");
        assert_eq!(pair.map(|mob| plain.is_after(mob, alex)), [true, calls_its_kin], "{kind}");
        assert!(plain.ticks_until_hurt(alex, 100).is_some(), "{kind}");
    }
}

#[test]
fn a_spider_hunts_by_night_an_enderman_whoever_stares_and_a_plugins_at_any_time() {
    let mut plain = Plain::new();
    let alex = plain.dummy("Alex", [0.5, GROUND + 1.0, 0.5]);
    plain.universe.worlds.edit(plain.world, |info| info.day_time = 14_000).unwrap();
    let hunters =
        [plain.mob("spider", 9.5, 0.5), plain.mob("enderman", 0.5, 9.5), plain.sentry("zombified_piglin", -9.5, 0.5)];
    plain.step(10);
    assert_eq!(hunters.map(|mob| plain.is_after(mob, alex)), [true; 3]);
}

#[test]
fn a_hurt_animal_runs_and_a_wolf_without_the_instinct_forgives() {
    let mut plain = Plain::new();
    let alex = plain.dummy("Alex", [0.5, GROUND, 0.5]);
    let [runner, stoic, wolf] = [("cow", 2.5), ("cow", -2.5), ("wolf", -4.5)].map(|(it, x)| plain.sentry(it, x, 0.5));
    for mob in [stoic, wolf] {
        mobs::set_instincts(&mut plain.universe.entities, mob, Instincts::empty()).unwrap();
    }
    [runner, stoic, wolf].into_iter().for_each(|mob| plain.hit_by(alex, mob, "magic"));
    plain.step(60);
    assert!(plain.body(runner).position.x > 10.0);
    assert_eq!((plain.body(stoic).position.x, plain.is_after(wolf, alex)), (-2.5, false));
}

#[test]
fn a_zombie_hunts_a_villager_who_runs() {
    let mut plain = Plain::new();
    let (zombie, villager) = (plain.mob("zombie", 0.5, 0.5), plain.mob("villager", 6.5, 0.5));
    plain.step(200);
    assert!(plain.is_after(zombie, villager));
    assert!(plain.body(villager).position.x > 20.0);
}

#[test]
fn a_golem_fights_brainless_monsters_but_no_creeper_and_no_prop() {
    let mut plain = Plain::new();
    let golem = plain.mob("iron_golem", 0.5, 0.5);
    let [creeper, cow, invulnerable, hidden] =
        ["creeper", "cow", "zombie", "zombie"].map(|kind| plain.spawn(kind, [-2.5, GROUND, 0.5]));
    plain.universe.entities.set_traits(invulnerable, Traits::INVULNERABLE);
    plain.universe.entities.set_viewers(hidden, Some(Vec::new())).unwrap();
    plain.spawn("husk", [9.5, GROUND, 0.5]);
    plain.step(300);
    assert_eq!(plain.count("husk"), 0);
    assert_eq!([creeper, cow, invulnerable, hidden].map(|mob| plain.health_of(mob)), [20.0, 10.0, 20.0, 20.0]);
    assert_eq!(plain.universe.entities.brain(golem).unwrap().target, None);
}

#[test]
fn a_snow_golem_drives_a_monster_back() {
    let mut plain = Plain::new();
    let (_, zombie) = (plain.mob("snow_golem", 0.5, 0.5), plain.spawn("zombie", [5.5, GROUND, 0.5]));
    plain.step(60);
    assert!(plain.body(zombie).position.x > 7.0);
    assert_eq!(plain.health_of(zombie), 20.0);
}

#[test]
fn a_search_in_a_horde_finds_the_nearest_and_stops_early() {
    let mut plain = Plain::new();
    let golem = plain.spawn("iron_golem", [2.0, GROUND, 2.0]);
    for n in 0..10_000 {
        plain.spawn("zombie", [f64::from(n % 100) * 0.3 - 13.0, GROUND, f64::from(n / 100) * 0.3 - 13.0]);
    }
    let (entities, body) = (&plain.universe.entities, plain.body(golem));
    let (found, work) = entities.nearest_few(&body, 16.0, 4, |index, _| index != golem);
    let all = entities.nearby(plain.world, body.position, 16.0).0.into_iter().filter(|&index| index != golem);
    assert_eq!(found, Vec::from_iter(all.take(4)));
    assert!(work < 1_000, "{work}");
}

#[test]
fn peaceful_removes_the_hostile_mobs_that_have_a_behaviour() {
    let mut plain = Plain::new();
    let [zombie, ..] = ["zombie", "wolf", "cow"].map(|kind| plain.mob(kind, 0.5, 0.5));
    plain.spawn("husk", [0.5, GROUND, 0.5]);
    let entity = plain.universe.entities.id(zombie);
    plain.set_difficulty(Difficulty::Peaceful);
    plain.universe.events.take_reported();
    plain.step(1);
    assert_eq!(["zombie", "wolf", "cow", "husk"].map(|kind| plain.count(kind)), [0, 1, 1, 1]);
    let events = Vec::from_iter(plain.universe.events.take_reported().into_iter().map(|told| told.event));
    assert_eq!(events, [Event::Removed { entity }]);
}

#[test]
fn a_baby_stays_one_when_its_switches_are_replaced() {
    let mut plain = Plain::new();
    let zombie = plain.spawn("zombie", [0.5, GROUND, 0.5]);
    plain.universe.entities.set_baby(zombie, true).unwrap();
    plain.universe.entities.set_traits(zombie, Traits::GLOWING);
    assert_eq!(plain.body(zombie).size(), (0.15, 0.975));
}
