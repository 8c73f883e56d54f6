use super::*;

/// It neither walks nor attacks.
const TAME: &str = "rat: {patrol-range: 0, attack-range: 0}";

#[test]
fn it_walks_to_and_fro_and_stops_to_pause_or_rear() {
    let mut duel = Duel::new("rat", -20.0);
    let seen = duel.watch(600);
    let (west, east) = range(seen.iter().map(|rat| number(&rat["x"])));
    assert!((-3.1..-1.0).contains(&west) && (1.0..3.1).contains(&east), "{west} to {east}");
    assert!(seen.iter().all(|rat| rat["y"] == 64.0 && rat["z"] == 0.0));
    for state in ["pausing", "rearing"] {
        let stops: Vec<_> = seen.windows(2).filter(|pair| pair.iter().all(|rat| rat["state"] == state)).collect();
        assert!(!stops.is_empty() && stops.iter().all(|pair| pair[0]["x"] == pair[1]["x"]), "{state}");
    }
    assert!(seen.iter().all(|rat| rat["state"] != "charging"));
}

#[test]
fn it_speeds_up_hops_and_claws_the_shins_for_24() {
    let mut duel = Duel::in_folder(configured("rat: {patrol-range: 0}"), "rat 0.0 64 0.0", -3.9);
    duel.wait_for("charging");
    let id = duel.enemy.clone();
    assert_has(duel.game.run(&format!("entities {id}"))[0]["name"].as_str().unwrap(), &["Rat", "31/31", "charging!"]);
    let seen = duel.watch(30);
    let charge: Vec<f64> =
        seen.windows(2).filter(|at| at[1]["state"] == "charging").map(|at| distance(&at[0], &at[1])).collect();
    assert!(charge.len() > 2 && charge.windows(2).all(|steps| steps[1] > steps[0]), "{charge:?}");
    let (_, peak) = range(seen.iter().map(|rat| number(&rat["y"]) - 64.0));
    assert!((0.2..0.7).contains(&peak), "{peak}");
    assert_eq!(duel.hero_hp(), 200.0 - 24.0);
}

#[test]
fn only_low_strikes_reach_it_on_the_ground_and_two_kill_it() {
    let mut duel = Duel::in_folder(configured(TAME), "rat 0.0 64 0.0", -2.0);
    for (stroke, damage) in [("high", 0.0), ("level", 0.0), ("neutral", 0.0), ("low", 20.0 - 3.0)] {
        assert_eq!(duel.strike(stroke), damage, "{stroke}");
        duel.game.step(TICKS_BETWEEN_STRIKES);
    }
    duel.strike("low");
    assert_eq!((duel.enemy(), duel.status()["xp"].take()), (Value::Null, json!(34)));
    let event = duel.game.take("event").remove(0);
    assert_eq!(event["name"], "tourments:enemy-beaten");
    assert_eq!(event["data"], json!({ "id": duel.enemy, "kind": "rat", "player": "Alex", "xp": 34 }));
}

#[test]
fn the_neutral_strike_reaches_it_during_its_leap_and_higher_ones_never() {
    for (stroke, state, damage) in [
        ("neutral", "charging", 0.0),
        ("neutral", "leaping", 17.0),
        ("level", "leaping", 0.0),
        ("high", "leaping", 0.0),
    ] {
        let mut duel = Duel::new("rat", -2.5);
        duel.wait_for(state);
        duel.stand_off(1.5);
        assert_eq!(duel.strike(stroke), damage, "{stroke} while {state}");
        if state == "leaping" {
            assert!(duel.wait_for("recovering") <= 10, "the leap lasts only a few ticks");
        }
    }
}
