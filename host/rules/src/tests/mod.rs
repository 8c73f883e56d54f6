//! Expected figures are Minecraft's, as its wiki gives them.

mod beds;
mod blocks;
mod client_habits;
mod collision;
mod containers;
mod crafting;
mod crowds;
mod enchantments;
mod footing;
mod harm;
mod loose_items;
mod meals;
mod mob_attacks;
mod mob_ways;
mod mobs;
mod play;
mod throws;

use mortar_data::{
    BlockBox, BlockPos, BlockState, ChunkPos, DVec3, Effect, EntityKind, EquipmentSlot, Error, Item, ItemStack, WorldId,
};
use mortar_world::{Body, Damage, Digest, Index, Projectile, Request, Task, Template, Traits, Universe};
use proptest::prelude::*;

use crate::{building, combat, effects, players, spawning, tick};

pub const GROUND: f64 = 64.0;

pub struct Plain {
    pub universe: Universe,
    pub world: WorldId,
}

impl Plain {
    pub fn new() -> Self {
        let mut universe = Universe::default();
        let world = universe.worlds.create("world", Template::flat(), None).unwrap();
        universe.worlds.set_main(world);
        Self { universe, world }
    }

    pub fn spawn(&mut self, kind: &str, at: [f64; 3]) -> Index {
        let id = spawning::spawn(&mut self.universe, self.world, EntityKind::parse(kind).unwrap(), at.into()).unwrap();
        self.universe.entities.index(id).unwrap()
    }

    fn player(&mut self) -> Index {
        players::join(&mut self.universe, "Alex", None, None).unwrap()
    }

    pub fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: &str) {
        let [from, to] = [from, to].map(|[x, y, z]| BlockPos::new(x, y, z));
        let block = BlockState::parse(block).unwrap();
        self.universe.worlds.set_blocks(self.world, BlockBox::between(from, to).unwrap(), |_| block).unwrap();
    }

    pub fn equip(&mut self, index: Index, slot: EquipmentSlot, item: &str) {
        self.universe.entities.set_equipment(index, slot, Some(ItemStack::new(Item::parse(item).unwrap(), 1))).unwrap();
    }

    fn hit(&mut self, target: Index, amount: f64, cause: &str) {
        let target = self.universe.entities.id(target);
        combat::request_damage(&mut self.universe, Damage::new(target, amount, cause, None)).unwrap();
        self.allow_requests();
    }

    pub fn step(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.universe.begin_tick();
            tick::simulate(&mut self.universe);
            self.allow_requests();
        }
    }

    pub fn allow_requests(&mut self) {
        while let Some((request, involved)) = self.universe.events.next_request() {
            match request {
                Request::Damage(hit) => combat::settle_damage(&mut self.universe, hit, true, involved),
                Request::Break(change) => building::settle_break(&mut self.universe, change, true, involved),
                Request::Place(change) => building::settle_place(&mut self.universe, change, true, involved),
                Request::Alter(alteration) => {
                    crate::blocks::alterations::settle(&mut self.universe, alteration, true, involved)
                }
                Request::Interact(click) => building::settle_interaction(&mut self.universe, &click, true),
                Request::Target { mob, target } => {
                    crate::mobs::settle_target(&mut self.universe.entities, mob, target, true)
                }
                Request::Travel { player, cause, to } => {
                    if let Some(player) = crate::travel::traveller(&self.universe.entities, player, &cause, to) {
                        crate::travel::settle(&mut self.universe, player, &cause, to).unwrap();
                    }
                }
                other => panic!("{other:?} is asked only of a hook, and there is none"),
            }
        }
    }

    pub fn body(&self, index: Index) -> Body {
        self.universe.entities.body(index)
    }

    fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.universe.digest(&mut digest);
        digest.finish()
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

#[test]
fn the_flat_world_has_its_top_block_at_63() {
    let plain = Plain::new();
    let blocks = plain.universe.worlds.blocks(plain.world).unwrap();
    assert_eq!(blocks.top(-1_000_001, 77), Some(63));
    assert_eq!(
        [63, 64, -64, -65].map(|y| blocks.get(BlockPos::new(5, y, -5)).name()),
        ["grass_block", "air", "bedrock", "air"]
    );
}

#[test]
fn a_copy_shares_chunks_until_either_world_changes_them() {
    let mut plain = Plain::new();
    plain.fill([0, 64, 0], [0, 64, 0], "gold_block");
    let copy = plain.universe.worlds.copy("copy", plain.world, None).unwrap();
    let [a, b] = [plain.world, copy]
        .map(|world| plain.universe.worlds.blocks(world).unwrap().chunk(ChunkPos::new(0, 0)).clone());
    assert!(std::sync::Arc::ptr_eq(&a, &b));

    plain.universe.worlds.set_block(copy, BlockPos::new(0, 64, 0), BlockState::STONE).unwrap();
    let names = [plain.world, copy]
        .map(|world| plain.universe.worlds.blocks(world).unwrap().get(BlockPos::new(0, 64, 0)).name());
    assert_eq!(names, ["gold_block", "stone"]);
}

#[test]
fn the_hash_follows_the_blocks_and_not_their_history() {
    let (mut plain, untouched) = (Plain::new(), Plain::new().hash());
    plain.fill([-20, 64, -20], [20, 70, 20], "stone");
    assert_ne!(plain.hash(), untouched);
    plain.fill([-20, 64, -20], [20, 70, 20], "air");
    plain.universe.worlds.unload_idle_chunks(0);
    assert_eq!(plain.hash(), untouched);
}

#[test]
fn a_fall_gains_speed_as_in_the_game_and_hurts_beyond_three_blocks() {
    let mut plain = Plain::new();
    let [high, low] = [10.0, 3.0].map(|height| plain.spawn("zombie", [0.5, GROUND + height, 0.5]));
    plain.step(2);
    // 0.08 a tick, less 2 % of drag.
    assert_near(plain.body(high).position.y, GROUND + 10.0 - 0.0784);
    plain.step(40);
    assert_near(plain.body(high).position.y, GROUND);
    assert!(plain.body(high).on_ground);
    assert_eq!([plain.body(high).health, plain.body(low).health], [13.0, 20.0]);
}

#[test]
fn entities_rest_on_real_collision_shapes() {
    let mut plain = Plain::new();
    let shapes =
        [("oak_slab", 0.5), ("oak_fence", 1.5), ("white_carpet", 0.0625), ("poppy", 0.0), ("soul_sand", 0.875)];
    for (x, (block, height)) in (0..).step_by(3).zip(shapes) {
        plain.fill([x, 64, 0], [x, 64, 0], block);
        let pig = plain.spawn("pig", [f64::from(x) + 0.5, 67.0, 0.5]);
        plain.step(30);
        assert_near(plain.body(pig).position.y, GROUND + height);
    }
}

#[test]
fn a_fast_entity_stops_at_a_thin_wall() {
    let mut plain = Plain::new();
    plain.fill([5, 64, -3], [5, 70, 3], "stone");
    let zombie = plain.spawn("zombie", [0.5, GROUND, 0.5]);
    plain.universe.entities.set_velocities(zombie.into(), [DVec3::X * 10.0].into_iter()).unwrap();
    plain.step(3);
    // A zombie is 0.6 wide.
    assert_near(plain.body(zombie).position.x, 4.7);
}

#[test]
fn a_stand_in_steps_onto_slabs_and_jumps_one_block_but_not_two() {
    let mut plain = Plain::new();
    plain.fill([3, 64, -2], [3, 64, 2], "stone_slab");
    plain.fill([7, 64, -2], [7, 64, 2], "stone");
    plain.fill([14, 64, -2], [14, 65, 2], "stone");
    let alex = plain.player();
    plain.universe.entities.set_task(alex, Some(Task::Walk(DVec3::new(20.5, GROUND, 0.5)))).unwrap();
    plain.step(200);
    assert_near(plain.body(alex).position.x, 13.7);
}

#[test]
fn the_void_kills_even_the_invulnerable() {
    let mut plain = Plain::new();
    let zombie = plain.spawn("zombie", [0.5, -100.0, 0.5]);
    plain.universe.entities.set_traits(zombie, Traits::PHYSICS | Traits::GRAVITY | Traits::INVULNERABLE);
    plain.step(60);
    assert_eq!(plain.universe.entities.count(), 0);
}

#[test]
fn armour_softens_blows_but_not_falls() {
    let mut plain = Plain::new();
    let zombie = plain.spawn("zombie", [0.5, GROUND, 0.5]);
    for (slot, piece) in EquipmentSlot::ARMOR.into_iter().zip(["helmet", "chestplate", "leggings", "boots"]) {
        plain.equip(zombie, slot, &format!("diamond_{piece}"));
    }
    // 20 points and 8 toughness stop (20 - 10 / 4) / 25 = 70 % of a 10-point blow.
    plain.hit(zombie, 10.0, "mob_attack");
    assert_near(plain.body(zombie).health, 17.0);
    plain.hit(zombie, 10.0, "minecraft:fall");
    assert_near(plain.body(zombie).health, 7.0);
    effects::set_effect(&mut plain.universe, zombie, Effect::RESISTANCE, 1, 100);
    plain.hit(zombie, 5.0, "magic");
    assert_near(plain.body(zombie).health, 4.0);
}

#[test]
fn a_swing_is_weak_until_the_weapon_has_recharged() {
    let mut plain = Plain::new();
    let (alex, golem) = (plain.player(), plain.spawn("iron_golem", [1.5, GROUND, 0.5]));
    plain.equip(alex, EquipmentSlot::MainHand, "iron_sword");
    assert_near(combat::attack(&mut plain.universe, alex, golem).unwrap(), 6.0);
    // A sword takes 12.5 ticks, and the game counts half a tick as passed.
    assert_near(combat::attack(&mut plain.universe, alex, golem).unwrap(), 6.0 * (0.2 + 0.8 * 0.04 * 0.04));
    plain.step(12);
    assert_near(combat::attack(&mut plain.universe, alex, golem).unwrap(), 6.0);
}

#[test]
fn poison_hurts_every_25_ticks_and_never_kills() {
    let mut plain = Plain::new();
    let pig = plain.spawn("pig", [0.5, GROUND, 0.5]);
    effects::set_effect(&mut plain.universe, pig, Effect::POISON, 0, 100);
    plain.step(101);
    assert_eq!(plain.body(pig).health, 6.0);
    assert!(plain.universe.entities.details(pig).effects.is_empty());
    effects::set_effect(&mut plain.universe, pig, Effect::POISON, 4, 200);
    plain.step(200);
    assert_eq!(plain.body(pig).health, 1.0);
}

#[test]
fn players_regain_one_health_every_40_ticks_and_stand_ins_respawn() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.hit(alex, 10.0, "generic");
    plain.step(119);
    assert_eq!(plain.body(alex).health, 12.0);
    plain.hit(alex, 100.0, "generic");
    plain.step(5);
    assert_eq!(plain.body(alex).health, 0.0);
    plain.step(20);
    assert_eq!(plain.body(alex).health, 20.0);
}

#[test]
fn a_projectile_passes_its_shooter_and_stops_at_the_first_thing_in_its_way() {
    let mut plain = Plain::new();
    let [shooter, near, far] = [0.5, 6.5, 8.5].map(|x| plain.spawn("zombie", [x, GROUND, 0.5]));
    plain.fill([-4, 64, 0], [-4, 66, 0], "glass");
    let behind_glass = plain.spawn("zombie", [-6.5, GROUND, 0.5]);
    let shot = Projectile {
        shooter: Some(plain.universe.entities.id(shooter)),
        damage: 5.0,
        gravity: 0.0,
        expires_at_tick: 99,
    };
    for speed in [9.0, -9.0] {
        spawning::launch(
            &mut plain.universe,
            plain.world,
            EntityKind::ARROW,
            (DVec3::new(0.5, 65.0, 0.5), DVec3::X * speed),
            shot,
        )
        .unwrap();
    }
    plain.step(3);
    assert_eq!([shooter, near, far, behind_glass].map(|index| plain.body(index).health), [20.0, 15.0, 20.0, 20.0]);
    assert_eq!(plain.universe.entities.count(), 4);
}

#[test]
fn a_stale_id_never_names_the_entity_that_takes_its_slot() {
    let mut plain = Plain::new();
    let first = plain.spawn("pig", [0.5, GROUND, 0.5]);
    let stale = plain.universe.entities.id(first);
    spawning::remove_all(&mut plain.universe, &[stale]).unwrap();
    assert_eq!(plain.spawn("cow", [0.5, GROUND, 0.5]), first);
    assert!(matches!(plain.universe.entities.index(stale), Err(Error::NotFound(_))));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_spatial_index_agrees_with_a_scan(
        spawns in prop::collection::vec([-30.0..30.0, 60.0..70.0, -30.0..30.0], 1..80),
        moves in prop::collection::vec((any::<prop::sample::Index>(), [-30.0..30.0, 60.0..70.0, -30.0..30.0]), 0..80),
        radius in 0.0..50.0,
    ) {
        let mut plain = Plain::new();
        let bats: Vec<Index> = spawns.into_iter().map(|at| plain.spawn("bat", at)).collect();
        for (which, to) in moves {
            spawning::teleport(&mut plain.universe, *which.get(&bats), plain.world, to.into()).unwrap();
        }
        let centre = DVec3::new(-3.0, 65.0, 2.0);
        let distance = |&bat: &Index| plain.body(bat).position.distance(centre);
        let mut expected: Vec<Index> = bats.iter().copied().filter(|bat| distance(bat) <= radius).collect();
        expected.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        prop_assert_eq!(plain.universe.entities.nearby(plain.world, centre, radius).0, expected);
    }
}

#[test]
fn fire_does_not_harm_the_mobs_of_the_nether() {
    let mut plain = Plain::new();
    let mobs = ["zombie", "wither_skeleton"].map(|kind| plain.spawn(kind, [0.5, GROUND, 0.5]));
    mobs.into_iter().for_each(|mob| effects::set_burning(&mut plain.universe.entities, plain.universe.clock, mob, 80));
    plain.step(100);
    assert_eq!(mobs.map(|mob| plain.body(mob).health), [16.0, 20.0]);
}
