use super::*;

/// Awake and on guard, with the hero this far away.
fn awake(config: &str, blocks: f64) -> Duel {
    let mut duel = Duel::in_folder(configured(config), "sentinelle 0.0 64 0.0 99 1", -blocks);
    duel.game.run("tourments var 1 1");
    duel.wait_for("guarding");
    duel
}

fn projectile(duel: &mut Duel) -> Value {
    duel.status()["projectiles"][0].clone()
}

fn cross(duel: &mut Duel, to_x: f64) {
    duel.game.step(1);
    duel.move_hero(to_x, 0.0);
    duel.game.step(1);
}

#[test]
fn it_wakes_as_the_hero_passes_and_jumps_down_from_its_ledge() {
    let mut duel = Duel::in_folder(folder(), "sentinelle 0.5 66 4.5", -5.0);
    duel.game.run("fill -1 64 4 1 65 5 stone\nplayer Alex walk 0.4 64 0.0");
    assert!(duel.watch(60).iter().all(|statue| statue["state"] == "asleep" && position(statue) == [0.5, 66.0, 4.5]));
    duel.game.run("player Alex walk 5.0 64 0.0");
    assert!(duel.wait_for("jumping") <= 2);
    assert!(number(&duel.watch(3)[2]["y"]) > 66.5);
    duel.wait_for("guarding");
    let [x, y, z] = position(&duel.enemy());
    assert!(x == 0.5 && y == 64.0 && z.abs() < 2.5, "{x} {y} {z}");
}

#[test]
fn it_wakes_one_time_in_proba_on_each_pass() {
    const SENTINELS: u32 = 300;
    for proba in 1..=9 {
        let folder = folder();
        let mut game = Game::sim_with_seed(&folder, proba);
        game.run("player Alex spawn -5 64 0");
        (0..SENTINELS).for_each(|_| drop(game.run(&format!("tourments spawn sentinelle 0 64 0 {proba}"))));
        game.step(1);
        let (mut asleep, mut passes, odds) = (f64::from(SENTINELS), 0.0, 1.0 / proba as f64);
        // Both ways, with a wait after each that must not count as another pass.
        for x in [5, -5, 5, -5, 5, -5] {
            game.run(&format!("tp Alex {x} 64 0"));
            game.step(2);
            passes += asleep;
            asleep = list(&status(&mut game)["enemies"]).iter().filter(|it| it["state"] == "asleep").count() as f64;
        }
        let (woken, deviation) = (f64::from(SENTINELS) - asleep, (passes * odds * (1.0 - odds)).sqrt());
        assert!((woken - passes * odds).abs() <= 3.0 * deviation, "PROBA {proba}: {woken} woke in {passes} passes");
    }
}

#[test]
fn with_99_only_its_variable_at_1_wakes_it() {
    let mut duel = Duel::in_folder(folder(), "sentinelle 0.0 64 0.0 99 5", -3.0);
    duel.game.run("tourments var 4 1\ntourments var 5 2");
    [3.0, -3.0, 3.0].into_iter().for_each(|x| cross(&mut duel, x));
    assert_eq!(duel.state(), "asleep");
    assert_eq!(duel.game.run("tourments var 5 1"), json!({ "variable": "5", "value": 1 }));
    assert_eq!(duel.wait_for("jumping"), 1);
}

#[test]
fn a_lever_sets_its_variable() {
    let mut duel = Duel::in_folder(folder(), "sentinelle 0.0 64 0.0 99 gate", -3.0);
    duel.game.run("tourments lever Gate -4 64 0\nplayer Alex use -4 64 0");
    assert_has(duel.game.run("block -4 64 0")["block"].as_str().unwrap(), &["lever", "powered=true"]);
    assert_eq!(duel.wait_for("jumping"), 1);
    assert_eq!(duel.game.run("player Alex use -4 64 0\ntourments var gate")["value"], 0);
}

#[test]
fn another_plugins_event_sets_its_variable() {
    let mut duel = Duel::in_folder(folder().with_plugin("probe"), "sentinelle 0.0 64 0.0 99 5", -3.0);
    let mut publish = |payload: Value| {
        duel.game.call(json!(["messaging.publish", "tourments:set-variable", payload]));
        duel.game.step(1);
        duel.state()
    };
    assert_eq!(publish(json!({ "variable": 5, "value": 1, "world": "nowhere" })), "asleep");
    assert_eq!(publish(json!({ "variable": [], "value": 1 })), "asleep");
    assert_eq!(publish(json!({ "variable": 5, "value": 1 })), "jumping");
}

#[test]
fn it_shoots_at_a_varying_rate_and_speed_for_20() {
    let mut duel = awake("", 10.0);
    let (mut ticks, mut speeds) = (Vec::new(), Vec::new());
    for _ in 0..12 {
        duel.wait_until(|duel| !projectile(duel).is_null());
        ticks.push(duel.game.tick());
        let before = projectile(&mut duel);
        duel.game.step(1);
        speeds.push(distance(&before, &projectile(&mut duel)));
        assert_eq!(duel.next_wound(), 20.0);
        duel.heal_hero();
    }
    let (slowest, fastest) = range(speeds);
    let (shortest, longest) = range(ticks.windows(2).map(|pair| (pair[1] - pair[0]) as f64));
    assert!(fastest > slowest * 1.3 && longest > shortest * 1.3, "{slowest} {fastest} {shortest} {longest}");
}

#[test]
fn at_35_px_it_uses_spikes_and_at_36_it_shoots() {
    for (blocks, attack, damage) in
        [(35.0 / 16.0, "bristling", 44.0), (2.2, "bristling", 44.0), (36.0 / 16.0, "aiming", 20.0)]
    {
        let mut duel = awake("", blocks);
        duel.wait_until(|duel| duel.state() != "guarding");
        assert_eq!((duel.state().as_str(), duel.next_wound()), (attack, damage), "at {blocks}");
    }
}

#[test]
fn spikes_throw_the_hero_out_of_their_range_and_it_goes_back_to_shooting() {
    let mut duel = awake("", 1.0);
    assert_eq!(duel.next_wound(), 44.0);
    duel.wait_for("guarding");
    assert!(number(&duel.status()["x"]) < -3.0);
    assert_eq!(duel.next_wound(), 20.0);
}

#[test]
fn its_defence_of_50_is_10_for_8_ticks_of_each_attack() {
    for (blocks, attack) in [(3.0, "aiming"), (2.0, "bristling")] {
        let mut duel = awake("hero: {ticks-between-strikes: 1, attack: 55}\nsentinel: {hp: 1000}", blocks);
        duel.wait_for(attack);
        let damages: Vec<f64> = (0..20)
            .map(|_| {
                duel.stand_off(3.0);
                let damage = duel.strike("level");
                duel.game.step(1);
                damage
            })
            .collect();
        assert_eq!(damages, [vec![5.0; 10], vec![45.0; 8], vec![5.0; 2]].concat(), "{attack}");
    }
}

#[test]
fn the_hero_chips_it_for_1_and_kills_it_through_its_openings() {
    let mut duel = awake("", 3.0);
    assert_eq!(duel.strike("level"), 1.0);
    while !duel.enemy().is_null() {
        duel.wait_for("open");
        let left = duel.enemy_hp();
        assert_eq!(duel.strike("level"), left.min(10.0));
        duel.game.step(TICKS_BETWEEN_STRIKES);
    }
    assert_eq!(duel.status()["xp"], 101);
}

#[test]
fn a_parry_costs_1_hp_and_20_energy_and_without_energy_half_the_attack() {
    let mut duel = awake("hero: {energy-per-second: 0}", 5.0);
    for (damage, energy) in [(1.0, 80), (1.0, 60), (1.0, 40), (1.0, 20), (1.0, 0), (10.0, 0)] {
        duel.wait_for("open");
        duel.game.run("as Alex tourments parry");
        assert_eq!((duel.next_wound(), duel.status()["energy"].take()), (damage, json!(energy)));
        duel.wait_for("guarding");
    }
    assert_eq!(duel.next_wound(), 20.0, "a parry does not last");
}

#[test]
fn spikes_cannot_be_parried() {
    let mut duel = awake("", 1.0);
    duel.wait_for("bristling");
    duel.game.run("as Alex tourments parry");
    assert_eq!(duel.next_wound(), 44.0);
}

#[test]
fn a_projectile_is_struck_down_only_in_a_window_of_a_few_ticks() {
    let config = "sentinel: {least-projectile-speed: 0.5, most-projectile-speed: 0.5}";
    let mut duel = awake(config, 8.0);
    let mut outcomes = String::new();
    for delay in 8..=16 {
        duel.wait_until(|duel| !projectile(duel).is_null());
        duel.game.step(delay);
        let cut = duel.game.run("as Alex tourments strike level")["projectiles"] == 1;
        duel.wait_until(|duel| projectile(duel).is_null());
        assert_eq!(duel.hero_hp(), if cut { 200.0 } else { 180.0 });
        outcomes.push(if cut { '#' } else { '.' });
        duel.heal_hero();
    }
    let window = outcomes.trim_matches('.');
    assert!(outcomes.starts_with('.') && outcomes.ends_with('.') && ["###", "####"].contains(&window), "{outcomes}");
}
