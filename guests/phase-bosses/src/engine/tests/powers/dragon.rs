//! The dragon's powers.

use super::*;

#[test]
fn a_bombardment_needs_a_player_below_and_a_real_dragon_in_flight() {
    for (kind, x, y, starts) in [
        ("zombie", 9.0, 64.0, true),
        ("zombie", 17.0, 64.0, false),
        ("ender_dragon", 0.0, 64.0, false),
        ("ender_dragon", 0.0, 90.0, true),
    ] {
        let mut play = sure("ender_dragon_arrow_bombardment");
        play.model.edit(BOSS).kind = kind.into();
        play.put(BOSS, x, y, 0.5).cue(Event::EnterCombat).step(200);
        assert_eq!(ticks_of(&play.shots("arrow")), if starts { every(1, 6, 100) } else { vec![] }, "{kind} at {x} {y}");
    }
}

#[test]
fn each_bombardment_lasts_100() {
    let bombed = |name: &str| {
        let mut play = sure(&format!("ender_dragon_{name}"));
        play.put(BOSS, 0.5, 80.0, 0.5).cue(Event::EnterCombat).step(200);
        play
    };
    let play = bombed("aimed_fireball");
    assert_eq!((ticks_of(&play.shots("fireball")), play.blasts()[0].1), (every(20, 6, 5), 5.0));
    let dropped = bombed("fireball_bombardment").shots("fireball");
    assert_eq!(
        (dropped.len(), dropped[0].1.0, dropped[1].1.0),
        (20, Vec3::new(-2.5, 76.0, 0.5), Vec3::new(3.5, 76.0, 0.5))
    );
    assert!((3..=20).contains(&bombed("ender_fireball_bombardment").shots("dragon_fireball").len()), "10 % of 100");
    let play = bombed("potion_bombardment");
    assert_eq!((play.shots("splash_potion").len(), play.potions()), (500, vec![]));
    let play = bombed("endermite_bombardment");
    assert_eq!((&ticks_of(&play.summoned())[..4], play.spawns()[0].1.1.y), (&[6, 6, 7, 7][..], 76.0));
    assert_eq!(play.potions()[0], (3, "slow_falling".into(), 0, 100));
}

#[test]
fn empowered_lightning_marks_each_player_and_50_spots() {
    let play = in_combat("ender_dragon_empowered_lightning", 200);
    assert_eq!(
        (play.bolts().len(), play.bolts()[0], play.blasts()[0]),
        (51, (65, Vec3::new(5.5, 64.0, 0.5)), (65, 5.0))
    );
}

#[test]
fn the_shockwave_covers_three_quarters_of_a_disc() {
    let mut play = sure("ender_dragon_shockwave");
    let place = |eighth: u32, y| {
        Place::new(0, HOME + crate::rules::around(std::f64::consts::TAU * f64::from(eighth) / 8.0) * 9.5 + Vec3::UP * y)
    };
    (0..8).for_each(|eighth| [2.9, 3.1].into_iter().for_each(|y| _ = play.model.add(Role::Mob, place(eighth, y))));
    play.put(ALEX, 32.0, 64.0, 0.5).cue(Event::EnterCombat).step(200);
    let hurts = play.hurts();
    assert_eq!(ticks_of(&hurts), [5 + 60 + 9; 6]);
    let thrown = play.pushes(hurts[0].1.0)[0].1;
    assert!(hurts[0].1.1 == Harm::Raw(20.0) && (thrown.length() - 3.0).abs() < 1e-9 && thrown.y > 0.0);
    assert_eq!(play.blocks().len(), 30);
}

#[test]
fn the_tornado_lifts_and_tears_every_2_ticks_for_120() {
    let mut play = sure("ender_dragon_tornado");
    play.put(ALEX, 1.0, 84.0, 0.5).cue(Event::EnterCombat).step(200);
    let (tick, lift) = play.pushes(ALEX)[0];
    assert!(tick == 7 && lift.y == 0.5 && (lift.flat().length() - 0.5).abs() < 1e-9);
    assert!(play.pushes(ALEX).len() < 30, "it moves away");
    assert_eq!(ticks_of(&play.blocks()), every(2, 7, 60));
}

#[test]
fn twelve_disco_fireballs_circle_for_120_and_then_fly_out() {
    let mut play = sure("ender_dragon_disco_fireballs");
    play.put(ALEX, 99.0, 64.0, 0.5).cue(Event::EnterCombat).step(124);
    let fireballs = play.model.beings.values().filter(|it| it.role == Role::Thing);
    assert_eq!(fireballs.filter(|it| ((it.feet() - HOME).flat().length() - 7.0).abs() < 1e-6).count(), 12);
    assert_eq!(play.step(50).blasts().iter().map(|(_, power)| *power).collect::<Vec<_>>(), [5.0; 12]);
}
