//! Expected figures are Minecraft's, as its wiki gives them.

use mortar_data::{BlockPos, BlockState, DVec3, Difficulty, GameMode};
use mortar_world::{Event, Habits, Index, Instincts, Traits};

use super::{GROUND, Plain};
use crate::{
    combat, effects,
    explosions::{self, Explosion},
    melee::{self, Blow},
    mobs, players,
};

impl Plain {
    pub(super) fn mob(&mut self, kind: &str, x: f64, z: f64) -> Index {
        let mob = self.spawn(kind, [x, GROUND, z]);
        mobs::finalize_spawn(&mut self.universe.entities, mob).unwrap();
        mob
    }

    /// A mob as a plugin would have it, which stays put and notices players through walls.
    pub(super) fn sentry(&mut self, kind: &str, x: f64, z: f64) -> Index {
        let mob = self.mob(kind, x, z);
        mobs::set_instincts(&mut self.universe.entities, mob, Instincts::OF_A_PLUGINS_MOB).unwrap();
        mob
    }

    /// A player who neither heals nor is pushed away.
    pub(super) fn dummy(&mut self, name: &str, at: [f64; 3]) -> Index {
        self.universe.settings.regeneration_ticks = 0;
        let player = players::join(&mut self.universe, name, None, Some((self.world, at.into()))).unwrap();
        self.universe.entities.set_traits(player, Traits::empty());
        player
    }

    pub(super) fn health_of(&self, index: Index) -> f64 {
        self.universe.entities.body(index).health
    }

    pub(super) fn count(&self, kind: &str) -> usize {
        self.universe.entities.all().filter(|(_, body)| body.kind.name() == kind).count()
    }

    pub(super) fn ticks_until_hurt(&mut self, player: Index, most: u64) -> Option<u64> {
        (1..=most).find(|_| {
            self.step(1);
            self.health_of(player) < 20.0
        })
    }
}

#[test]
fn a_zombie_walks_up_at_the_games_pace_and_strikes_once_a_second() {
    let mut plain = Plain::new();
    let (alex, _) = (plain.dummy("Alex", [24.5, GROUND, 0.5]), plain.mob("zombie", 0.5, 0.5));
    // 22.6 blocks at 2.3 a second, after up to 10 ticks to notice.
    let ticks = plain.ticks_until_hurt(alex, 300).unwrap();
    assert!((190..215).contains(&ticks), "{ticks}");
    plain.step(19);
    assert_eq!(plain.health_of(alex), 17.0);
    plain.step(1);
    assert_eq!(plain.health_of(alex), 14.0);
}

#[test]
fn a_crowd_lands_one_blow_in_ten_ticks() {
    let mut plain = Plain::new();
    let alex = plain.dummy("Alex", [0.5, GROUND, 0.5]);
    let zombies = [(); 3].map(|()| plain.spawn("zombie", [1.5, GROUND, 0.5]));
    let try_all =
        |plain: &mut Plain| zombies.map(|zombie| melee::melee(&mut plain.universe, zombie, alex, 1.0).unwrap());
    assert_eq!(try_all(&mut plain), [Blow::Struck, Blow::TooSoon, Blow::TooSoon]);
    plain.step(10);
    assert_eq!(try_all(&mut plain), [Blow::TooSoon, Blow::Struck, Blow::TooSoon]);
}

#[test]
fn a_blow_does_not_pass_through_a_pane() {
    let mut plain = Plain::new();
    let (alex, zombie) = (plain.dummy("Alex", [0.0, GROUND, 0.5]), plain.spawn("zombie", [1.0, GROUND, 0.5]));
    plain.fill([0, 64, 0], [0, 65, 0], "glass_pane[north=true,south=true]");
    assert_eq!(melee::melee(&mut plain.universe, zombie, alex, 1.0), Ok(Blow::OutOfReach));
}

#[test]
fn a_walker_goes_round_a_wall_and_up_a_step() {
    let mut plain = Plain::new();
    plain.fill([5, 64, -7], [5, 66, 7], "stone");
    plain.fill([9, 64, -3], [15, 64, 3], "stone");
    plain.fill([11, 65, -2], [15, 65, 2], "stone");
    let (alex, _) = (plain.dummy("Alex", [13.5, GROUND + 2.0, 0.5]), plain.sentry("zombie", 0.5, 0.5));
    assert!(plain.ticks_until_hurt(alex, 500).is_some());
}

#[test]
fn a_flier_goes_over_a_wall() {
    let mut plain = Plain::new();
    plain.fill([3, 64, -40], [3, 67, 40], "stone");
    let (alex, _) = (plain.dummy("Alex", [7.5, GROUND, 0.5]), plain.sentry("vex", 0.5, 0.5));
    assert!(plain.ticks_until_hurt(alex, 400).is_some());
}

#[test]
fn a_rider_steers_its_mount_and_strikes_from_it() {
    let mut plain = Plain::new();
    let (alex, rider) = (plain.dummy("Alex", [12.5, GROUND, 0.5]), plain.mob("zombie", 0.5, 0.5));
    let horse = plain.spawn("skeleton_horse", [0.5, GROUND, 0.5]);
    plain.universe.entities.set_vehicle(rider, Some(plain.universe.entities.id(horse))).unwrap();
    assert!(plain.ticks_until_hurt(alex, 200).is_some());
    assert!(plain.universe.entities.body(horse).position.x > 10.0);
}

#[test]
fn a_skeleton_shoots_from_where_it_stands() {
    for distance in [3.0, 9.0, 14.0] {
        let mut plain = Plain::new();
        let (alex, skeleton) = (plain.dummy("Alex", [distance, GROUND, 0.0]), plain.mob("skeleton", 0.0, 0.0));
        assert!(plain.ticks_until_hurt(alex, 30).is_some(), "{distance}");
        assert_eq!(plain.universe.entities.body(skeleton).position.x, 0.0);
    }
}

#[test]
fn nobody_is_hunted_in_creative_mode_on_peaceful_or_by_a_cow() {
    type Arrangement = fn(&mut Plain, Index);
    let cases: [(&str, Arrangement); 3] = [
        ("zombie", |plain, alex| {
            players::set_game_mode(&mut plain.universe.entities, alex, GameMode::Creative).unwrap()
        }),
        ("zombie", |plain, _| {
            plain.universe.worlds.edit(plain.world, |info| info.difficulty = Difficulty::Peaceful).unwrap()
        }),
        ("cow", |_, _| {}),
    ];
    for (kind, arrange) in cases {
        let mut plain = Plain::new();
        let (alex, mob) = (plain.dummy("Alex", [3.0, GROUND, 0.0]), plain.mob(kind, 0.0, 0.0));
        mobs::set_instincts(&mut plain.universe.entities, mob, Instincts::empty()).unwrap();
        arrange(&mut plain, alex);
        plain.step(30);
        assert_eq!(plain.universe.entities.brain(mob).unwrap().target, None);
    }
}

#[test]
fn a_creeper_goes_off_after_30_ticks_and_breaks_blocks_only_if_it_may() {
    for may_break in [false, true] {
        let mut plain = Plain::new();
        let (alex, creeper) = (plain.dummy("Alex", [3.4, GROUND, 0.5]), plain.mob("creeper", 0.5, 0.5));
        let mut behaviour = plain.universe.entities.brain(creeper).unwrap().behaviour;
        behaviour.habits.set(Habits::BREAKS_BLOCKS, may_break);
        mobs::set_behaviour(&mut plain.universe.entities, creeper, Some(behaviour)).unwrap();
        let target = plain.universe.entities.id(alex);
        mobs::set_target(&mut plain.universe.entities, creeper, Some(target)).unwrap();
        assert_eq!(plain.ticks_until_hurt(alex, 40), Some(31));
        assert_eq!(plain.count("creeper"), 0);
        let ground = plain.universe.worlds.blocks(plain.world).unwrap().get(BlockPos::new(0, 63, 0));
        assert_eq!(ground == BlockState::AIR, may_break);
    }
}

#[test]
fn a_blast_hurts_by_distance_and_cover() {
    let mut plain = Plain::new();
    let [open, covered, far] = [3.0, -3.0, 6.5].map(|x| plain.spawn("iron_golem", [x, GROUND, 0.0]));
    plain.fill([-2, 64, -3], [-2, 68, 3], "obsidian");
    let position = DVec3::new(0.0, GROUND, 0.0);
    let explosion = Explosion { world: plain.world, position, power: 3.0, source: None, breaks_blocks: true };
    let blast = explosions::plan_blast(&plain.universe, explosion).unwrap();
    explosions::set_off(&mut plain.universe, blast);
    plain.allow_requests();
    // Half way out, the impact is 0.5: (0.25 + 0.5) / 2 x 7 x 6 + 1.
    assert_eq!([open, covered, far].map(|golem| 100.0 - plain.health_of(golem)), [16.75, 1.0, 0.0]);
    assert!(plain.universe.entities.body(open).velocity.x > 0.0);
    assert_eq!(plain.universe.worlds.blocks(plain.world).unwrap().get(BlockPos::new(-2, 64, 0)).name(), "obsidian");
}

#[test]
fn a_slime_splits_twice_and_its_pieces_are_told_before_its_death() {
    let mut plain = Plain::new();
    let mut slime = plain.mob("slime", 0.0, 0.0);
    for (scale, health) in [(2.0, 4.0), (1.0, 1.0)] {
        let parent = plain.universe.entities.id(slime);
        plain.universe.events.take_reported();
        combat::kill(&mut plain.universe, parent, "generic", None);
        let mut events: Vec<Event> = plain.universe.events.take_reported().into_iter().map(|told| told.event).collect();
        assert!(matches!(events.pop(), Some(Event::Died(_))));
        assert!((2..=4).contains(&events.len()));
        for event in events {
            let Event::Spawned { entity, parent: named } = event else { panic!("{event:?}") };
            slime = plain.universe.entities.index(entity).unwrap();
            let piece = plain.universe.entities.body(slime);
            assert_eq!((named, piece.scale, piece.health), (Some(parent), scale, health));
        }
    }
    let before = plain.count("slime");
    let id = plain.universe.entities.id(slime);
    combat::kill(&mut plain.universe, id, "generic", None);
    assert_eq!(plain.count("slime"), before - 1);
}

#[test]
fn a_zombie_drowns_after_45_seconds() {
    let mut plain = Plain::new();
    plain.fill([-2, 64, -2], [2, 67, 2], "water");
    plain.mob("zombie", 0.5, 0.5);
    plain.step(899);
    assert_eq!((plain.count("zombie"), plain.count("drowned")), (1, 0));
    plain.step(11);
    assert_eq!((plain.count("zombie"), plain.count("drowned")), (0, 1));
}

#[test]
fn an_evoker_calls_three_vexes_at_a_time_up_to_eight() {
    let mut plain = Plain::new();
    let (alex, _) = (plain.dummy("Alex", [8.0, GROUND, 0.0]), plain.mob("evoker", 0.0, 0.0));
    plain.universe.entities.set_max_health(alex, 1e6).unwrap();
    plain.step(20);
    assert_eq!(plain.count("vex"), 3);
    plain.step(1_500);
    assert_eq!(plain.count("vex"), 8);
}

#[test]
fn fire_takes_one_health_a_second_until_water_ends_it() {
    let mut plain = Plain::new();
    let [dry, wet] = [0.5, 5.5].map(|x| plain.spawn("cow", [x, GROUND, 0.5]));
    plain.fill([5, 64, 0], [5, 64, 0], "water");
    [dry, wet]
        .into_iter()
        .for_each(|cow| effects::set_burning(&mut plain.universe.entities, plain.universe.clock, cow, 60));
    plain.step(100);
    assert_eq!([dry, wet].map(|cow| plain.health_of(cow)), [7.0, 10.0]);
}
