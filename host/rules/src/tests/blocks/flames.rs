use mortar_data::{DVec3, EntityKind, Face, GameRule};
use mortar_world::{Event, OwnerId};

use super::{Plain, assert_is, click, count, count_entities, held, lying, set};
use crate::{
    explosions::{self, Explosion},
    players,
};

const FLINT: (&str, u8) = ("flint_and_steel", 1);

#[test]
fn fire_goes_out_unless_it_is_on_netherrack_and_does_not_spread() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.fill([3, 63, -1], [5, 63, 1], "oak_planks");
    plain.fill([8, 63, 0], [8, 63, 0], "netherrack");
    click(&mut plain, alex, FLINT, [4, 63, 0], Face::Up);
    click(&mut plain, alex, ("fire_charge", 2), [8, 63, 0], Face::Up);
    assert_eq!(held(&plain, alex), Some(("fire_charge", 1)));
    plain.step(140);
    assert_eq!(count(&plain, [0, 64, -3], [9, 64, 3], "fire"), 2);
    plain.step(2_000);
    assert_eq!([4, 8].map(|x| plain.block([x, 64, 0]).name()), ["air", "fire"]);
    assert_eq!(count(&plain, [3, 63, -1], [5, 63, 1], "oak_planks"), 9);
}

#[test]
fn a_flame_lights_campfires_and_candles_that_are_dry() {
    let mut plain = Plain::new();
    let alex = plain.player();
    for (block, after) in [
        ("campfire[lit=false]", "campfire[lit=true]"),
        ("candle", "candle[lit=true]"),
        ("candle[waterlogged=true]", "candle[waterlogged=true]"),
    ] {
        plain.fill([3, 64, 0], [3, 64, 0], block);
        click(&mut plain, alex, FLINT, [3, 64, 0], Face::Up);
        assert_is(&mut plain, [3, 64, 0], after);
    }
}

#[test]
fn tnt_goes_off_after_80_ticks_drops_all_that_it_breaks_and_names_who_lit_it() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.fill([-9, 55, -9], [19, 63, 9], "dirt");
    plain.fill([6, 64, 0], [6, 64, 0], "tnt");
    click(&mut plain, alex, FLINT, [6, 64, 0], Face::Up);
    plain.step(79);
    assert_eq!((count_entities(&plain, EntityKind::TNT), plain.body(alex).health), (1, 20.0));
    plain.universe.events.take_reported();
    plain.step(1);
    let crater = count(&plain, [-9, 55, -9], [19, 63, 9], "air");
    assert!(crater > 20 && plain.body(alex).health < 20.0, "{crater}");
    assert_eq!(lying(&plain, "dirt") as usize, crater);
    let named = plain.universe.events.take_reported().into_iter().filter_map(|reported| match reported.event {
        Event::Broke { change, .. } => Some(change.actor),
        Event::Damaged { hit, .. } => Some(hit.attacker),
        _ => None,
    });
    assert_eq!(named.collect::<Vec<_>>(), vec![Some(plain.universe.entities.id(alex)); crater + 1]);
}

#[test]
fn lava_lights_tnt_and_its_blast_lights_more_with_a_fuse_of_10_to_29_ticks() {
    let mut plain = Plain::new();
    plain.fill([0, 64, 0], [1, 64, 0], "tnt");
    set(&mut plain, [-1, 64, 0], "lava");
    plain.step(1);
    set(&mut plain, [-1, 64, 0], "air");
    plain.step(79);
    assert_is(&mut plain, [1, 64, 0], "tnt");
    plain.step(10);
    assert_eq!((plain.block([1, 64, 0]).name(), count_entities(&plain, EntityKind::TNT)), ("air", 1));
    plain.step(20);
    assert_eq!((count_entities(&plain, EntityKind::TNT), lying(&plain, "tnt")), (0, 0));
}

#[test]
fn leaving_does_not_turn_tnt_on_players_where_pvp_is_off() {
    let mut plain = Plain::new();
    plain.universe.worlds.set_rule(plain.world, GameRule::Pvp, 0).unwrap();
    let (alex, sam) = (plain.player(), players::join(&mut plain.universe, "Sam", None, None).unwrap());
    let pig = plain.spawn("pig", [4.5, 64.0, 0.5]);
    plain.fill([3, 64, 0], [3, 64, 0], "tnt");
    click(&mut plain, alex, FLINT, [3, 64, 0], Face::Up);
    players::leave(&mut plain.universe, alex).unwrap();
    let pig = plain.universe.entities.id(pig);
    plain.step(80);
    assert_eq!((plain.body(sam).health, plain.universe.entities.find(pig)), (20.0, None));
}

#[test]
fn a_creepers_blast_drops_a_third_of_its_blocks_and_a_plugins_drops_none() {
    for (author, shares) in [(None, 0.2..0.5), (Some(OwnerId(0)), 0.0..0.001)] {
        let mut plain = Plain::new();
        plain.fill([-9, 55, -9], [9, 75, 9], "moss_block");
        let (world, position) = (plain.world, DVec3::new(0.5, 65.5, 0.5));
        author.into_iter().for_each(|author| plain.universe.begin(author));
        let explosion = Explosion { world, position, power: 3.0, source: None, breaks_blocks: true };
        let blast = explosions::plan_blast(&plain.universe, explosion).unwrap();
        explosions::set_off(&mut plain.universe, blast);
        plain.universe.commit();
        plain.allow_requests();
        let share = f64::from(lying(&plain, "moss_block")) / count(&plain, [-9, 55, -9], [9, 75, 9], "air") as f64;
        assert!(shares.contains(&share), "{share}");
    }
}
