//! Blocks stop blows and shots. Other enemies stop neither.

use super::*;

#[test]
fn no_strike_passes_a_wall_but_one_passes_over_a_step() {
    for (top, lands) in [(67, false), (64, true)] {
        for kind in ["sentinelle", "grandPutride"] {
            let mut duel = Duel::new(kind, -2.5);
            duel.game.run(&format!("fill -2 64 -3 -2 {top} 3 glass"));
            let before = duel.enemy_hp();
            assert_eq!(duel.strike("level") > 0.0, lands, "{kind}");
            duel.game.run(&format!("tick step {TICKS_BETWEEN_STRIKES}\nplayer Alex attack {}", duel.enemy));
            assert_eq!(duel.enemy_hp() < before, lands, "{kind}");
        }
    }
}

#[test]
fn a_hero_behind_a_wall_is_neither_hurt_nor_thrown() {
    for (enemy, x, attack) in [
        ("sentinelle 0.0 64 0.0 99 1", -2.1, "bristling"),
        ("sentinelle 0.0 64 0.0 99 1", -6.0, "aiming"),
        ("grandPutride 0.0 64 0.0", -3.0, "jumping"),
    ] {
        let mut duel = Duel::in_folder(configured("putride: {ticks-between-rats: 100000}"), enemy, x);
        duel.game.run("fill -1 64 -9 -1 70 9 glass_pane[north=true,south=true]\ntourments var 1 1");
        duel.game.run("tourments spawn sangsueVolante 1.0 65 2.0\ntourments spawn rat 0.5 64 1.0");
        duel.wait_for(attack);
        let hero = duel.status();
        duel.game.step(40);
        assert_eq!((duel.hero_hp(), position(&duel.status())), (200.0, position(&hero)), "{attack}");
    }
}

#[test]
fn a_shot_passes_other_enemies_and_mobs() {
    let mut duel = Duel::in_folder(folder(), "sentinelle 0.0 64 0.0 99 1", -8.0);
    // Statues that never wake, two of them on one spot, and one where the hero stands.
    for x in [-2.0, -2.0, -8.0] {
        duel.game.run(&format!("tourments spawn sentinelle {x:?} 64 0.0 99 2"));
    }
    duel.game.run("summon iron_golem -5.0 64 0.0 {NoAI:1}\ntourments var 1 1");
    duel.wait_for("open");
    duel.game.step(30);
    assert_eq!(duel.hero_hp(), 180.0);
}
