//! Potions, pearls and snowballs in flight.

use mortar_data::{DVec3, EntityKind, EquipmentSlot, GameRule, Hand, ItemStack};
use mortar_world::{
    Action, Index, Projectile, Request, Template,
    physics::{Aabb, Collider},
};
use proptest::prelude::*;

use super::{GROUND, Plain, assert_near, seeded};
use crate::{actions, players, projectiles, protection, spawning, tick};

impl Plain {
    fn throw_at(&mut self, player: Index, item: &str, yaw: f32, pitch: f32) {
        self.hold(player, item, 1);
        self.universe.entities.set_look(player, yaw, pitch).unwrap();
        self.act(player, Action::UseItem(Hand::Main));
    }

    /// Has a potion burst on the ground at 0.5, 0.5 in the next tick.
    fn let_fall(&mut self, contents: &str, thrower: Option<Index>) {
        let shooter = thrower.map(|thrower| self.universe.entities.id(thrower));
        let shot = Projectile { shooter, damage: 0.0, gravity: 0.0, expires_at_tick: u64::MAX };
        let flight = (DVec3::new(0.5, GROUND + 0.5, 0.5), DVec3::NEG_Y);
        let id = spawning::launch(&mut self.universe, self.world, EntityKind::SPLASH_POTION, flight, shot).unwrap();
        let potion = ItemStack::parse(&format!("splash_potion[potion_contents={contents}]"), 1).unwrap();
        let bottle = self.universe.entities.index(id).unwrap();
        projectiles::carry(&mut self.universe.entities, bottle, potion);
    }
}

#[test]
fn a_splash_weakens_with_distance_and_the_undead_feel_it_the_other_way() {
    let mut plain = Plain::new();
    // Their sides are 2, 2 and 4.5 blocks from the burst.
    let mobs = [("villager", 2.8), ("zombie", -1.8), ("villager", 5.3)];
    let mobs = mobs.map(|(kind, x)| plain.spawn(kind, [x, GROUND, 0.5]));
    let mut splash = |contents| {
        plain.let_fall(contents, None);
        plain.step(1);
        mobs.map(|mob| plain.body(mob).health)
    };
    assert_eq!(splash("strong_harming"), [14.0, 20.0, 20.0]);
    assert_eq!(splash("healing"), [16.0, 17.0, 20.0]);
    splash("poison");
    assert_eq!(mobs.map(|mob| plain.effects_on(mob)), [vec![("poison", 0, 450)], vec![], vec![]]);
}

#[test]
fn a_harmful_splash_is_a_hit_that_pvp_forbids_even_once_its_thrower_has_left() {
    let mut plain = Plain::new();
    let [alex, sam] = [("Alex", 20.5), ("Sam", 1.5)].map(|(name, x)| {
        players::join(&mut plain.universe, name, None, Some((plain.world, DVec3::new(x, GROUND, 0.5)))).unwrap()
    });
    plain.universe.worlds.set_rule(plain.world, GameRule::Pvp, 0).unwrap();
    plain.let_fall("poison", Some(alex));
    plain.let_fall("swiftness", Some(alex));
    tick::simulate(&mut plain.universe);
    let Some((Request::Damage(hit), _)) = plain.universe.events.next_request() else { panic!("no hit was asked for") };
    assert!(!protection::allows_hit(&plain.universe.worlds, &plain.universe.entities, &hit));

    plain.let_fall("poison", Some(alex));
    players::leave(&mut plain.universe, alex).unwrap();
    plain.step(1);
    assert_eq!(plain.effects_on(sam).iter().map(|it| it.0).collect::<Vec<_>>(), ["speed"]);
}

#[test]
fn a_potion_thrown_at_ones_feet_is_used_up_and_acts_on_the_thrower() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.throw_at(alex, "splash_potion[potion_contents=harming]", 0.0, 90.0);
    plain.step(10);
    assert_eq!((plain.body(alex).health, plain.carried_by(alex)), (14.0, vec![]));
}

#[test]
fn a_tipped_arrow_gives_an_eighth_of_its_potion_and_keeps_its_bows_flame() {
    let mut plain = Plain::new();
    let (alex, golem) = (plain.client(), plain.spawn("iron_golem", [0.5, GROUND, 3.5]));
    plain.hold(alex, "bow[enchantments={flame:1,infinity:1}]", 1);
    let arrow = ItemStack::parse("tipped_arrow[potion_contents=weakness]", 1).unwrap();
    plain.universe.entities.set_equipment(alex, EquipmentSlot::OffHand, Some(arrow)).unwrap();
    plain.act(alex, Action::UseItem(Hand::Main));
    actions::advance_client_clock(&mut plain.universe, 20);
    plain.act(alex, Action::ReleaseItem);
    plain.step(1);
    assert_eq!(plain.effects_on(golem), [("weakness", 0, 225)]);
    assert!(plain.universe.entities.details(golem).burns_until_tick.is_some());
    assert_eq!(plain.universe.entities.details(alex).equipment(EquipmentSlot::OffHand), None);
}

#[test]
fn a_snowball_hurts_only_a_blaze_and_shoves_any_mob() {
    for (kind, health) in [("blaze", 17.0), ("zombie", 20.0)] {
        let mut plain = Plain::new();
        let (alex, mob) = (plain.player(), plain.spawn(kind, [0.5, GROUND, 3.5]));
        plain.throw_at(alex, "snowball", 0.0, 0.0);
        plain.step(10);
        assert_eq!(plain.body(mob).health, health);
        assert!(plain.body(mob).position.z > 4.0);
    }
}

#[test]
fn a_pearl_takes_its_thrower_to_the_wall_for_five_health() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.fill([-2, 64, 8], [2, 70, 8], "stone");
    plain.throw_at(alex, "ender_pearl", 0.0, 0.0);
    plain.step(30);
    assert!((7.6..=7.7).contains(&plain.body(alex).position.z));
    assert_near(plain.body(alex).health, 15.0);
}

#[test]
fn a_pearl_does_not_fetch_one_who_has_changed_world_or_died() {
    for dies in [false, true] {
        let mut plain = Plain::new();
        let (alex, other) = (plain.player(), plain.universe.worlds.create("other", Template::flat(), None).unwrap());
        let start = plain.body(alex).position;
        plain.throw_at(alex, "ender_pearl", 0.0, -60.0);
        if dies {
            plain.hit(alex, 100.0, "generic");
        } else {
            spawning::teleport(&mut plain.universe, alex, other, start).unwrap();
        }
        plain.step(150);
        assert_eq!((plain.body(alex).position, plain.universe.entities.count()), (start, 1));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_pearl_leads_out_of_a_closed_room_or_into_its_walls(
        yaw in -180.0f32..180.0,
        pitch in -90.0f32..90.0,
        wall in prop::sample::select(vec!["stone", "glass", "oak_leaves"]),
    ) {
        let mut plain = Plain::new();
        let alex = plain.player();
        plain.fill([-3, 63, -3], [3, 66, 3], wall);
        plain.fill([-2, 64, -2], [2, 65, 2], "air");
        plain.throw_at(alex, "ender_pearl", yaw, pitch);
        plain.step(10);
        let (body, blocks) = (plain.body(alex), plain.universe.worlds.blocks(plain.world).unwrap());
        prop_assert_eq!(body.health, 15.0);
        prop_assert!(!Collider::default().touches(blocks, Aabb::of(&body)));
        prop_assert!((body.position - DVec3::new(0.5, GROUND, 0.5)).abs().cmplt(DVec3::new(2.5, 0.3, 2.5)).all());
    }
}
