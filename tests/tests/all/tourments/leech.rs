use super::*;

fn leech_over(config: &str, height: u32, hero_x: f64) -> Duel {
    Duel::in_folder(configured(config), &format!("sangsueVolante 0.0 {} 0.0", 64 + height), hero_x)
}

fn steps(seen: &[Value]) -> Vec<[f64; 3]> {
    let step = |pair: &[Value]| std::array::from_fn(|axis| position(&pair[1])[axis] - position(&pair[0])[axis]);
    seen.windows(2).map(step).collect()
}

fn is_straight(seen: &[Value]) -> bool {
    let steps = steps(seen);
    steps.iter().all(|step| step.iter().zip(steps[0]).all(|(a, b)| (a - b).abs() < 1e-9))
}

#[test]
fn it_stays_on_its_perch_until_the_hero_is_within_200_px() {
    // 7.5 high and 10 along make 12.5 blocks.
    let mut duel = Duel::in_folder(folder(), "sangsueVolante 0.0 71.5 0.0", -10.1);
    assert!(duel.watch(100).iter().all(|leech| leech["state"] == "perched" && position(leech) == [0.0, 71.5, 0.0]));
    duel.move_hero(-10.0, 0.0);
    assert_eq!(duel.wait_for("diving"), 1);
}

#[test]
fn it_dives_straight_bites_for_20_and_backs_off_faster() {
    let mut duel = leech_over("", 6, -8.0);
    let dive = duel.watch(15);
    assert!(is_straight(&dive) && number(&dive[14]["y"]) < 68.0);
    assert_eq!(duel.next_wound(), 20.0);
    assert_eq!(duel.state(), "retreating");
    let retreat = duel.watch(9);
    assert!(distance(&retreat[0], &retreat[1]) > distance(&dive[0], &dive[1]));
    assert!(distance(&retreat[8], &duel.status()) > 5.0);
    assert_eq!(duel.hero_hp(), 180.0);
}

#[test]
fn a_step_aside_makes_it_miss_and_it_aims_again_50_ticks_after_the_first_time() {
    let mut duel = leech_over("", 6, -8.0);
    duel.wait_for("diving");
    duel.move_hero(-8.0, 3.0);
    let to_retreat = duel.wait_for("retreating");
    assert_eq!((duel.hero_hp(), duel.enemy()["z"].take()), (200.0, json!(0.0)));
    assert_eq!(to_retreat + duel.wait_for("diving"), 50);
    assert_eq!(duel.next_wound(), 20.0);
}

#[test]
fn a_long_dive_is_aimed_anew_after_200_frames() {
    let mut duel = leech_over("leech: {dive-speed: 0.1}", 6, -8.0);
    duel.wait_for("diving");
    duel.move_hero(-8.0, 5.0);
    let seen = duel.watch(60);
    assert!(seen.iter().all(|leech| leech["state"] == "diving"));
    assert!(is_straight(&seen[..49]) && seen[48]["z"] == 0.0);
    assert!(is_straight(&seen[48..]) && number(&seen[49]["z"]) > 0.0);
}

#[test]
fn one_strike_of_any_kind_kills_it() {
    for stroke in ["high", "level", "low", "neutral"] {
        let mut duel = leech_over("", 6, -8.0);
        duel.wait_until(|duel| distance(&duel.enemy(), &duel.status()) < 3.0);
        duel.strike(stroke);
        assert_eq!((duel.enemy(), duel.hero_hp(), duel.status()["xp"].take()), (Value::Null, 200.0, json!(24)));
    }
}

#[test]
fn it_goes_back_to_its_perch_when_the_hero_is_gone() {
    let mut duel = leech_over("", 6, -8.0);
    duel.game.step(10);
    duel.move_hero(-60.0, 0.0);
    duel.wait_for("perched");
    assert!(distance(&duel.enemy(), &json!({ "x": 0, "y": 70, "z": 0 })) < 0.02);
}
