//! Phases, waves, and the caps on what they bring.

use super::*;

/// A villager whom nothing can reach, at night.
fn night(folder: &Folder, phase: u32) -> Game {
    scene(
        folder,
        &format!("{} {} siege start\n siege phase {phase}\n time set night", hut("bedrock"), villager("0 64 0")),
    )
}

#[test]
fn the_curves_match_the_mods_table() {
    // Health, damage and speed, each low and high; then the mob cap, the frequency, and the chances of a variant and a buff.
    let table = [
        (0, [1.000, 1.000, 1.000, 1.000, 1.000, 1.000, 0.000, 0.000, 0.050, 0.000]),
        (1, [1.026, 1.046, 1.034, 1.050, 1.027, 1.040, 0.915, 1.067, 0.065, 0.150]),
        (2, [1.080, 1.139, 1.089, 1.131, 1.053, 1.080, 1.962, 2.133, 0.080, 0.278]),
        (4, [1.241, 1.422, 1.236, 1.346, 1.107, 1.160, 4.206, 4.267, 0.110, 0.478]),
        (6, [1.462, 1.808, 1.416, 1.610, 1.160, 1.240, 6.569, 6.400, 0.140, 0.623]),
        (9, [1.883, 2.546, 1.734, 2.076, 1.240, 1.360, 10.262, 9.600, 0.185, 0.768]),
        (11, [2.218, 3.131, 1.972, 2.425, 1.293, 1.440, 12.797, 11.734, 0.215, 0.833]),
        (15, [3.000, 4.500, 2.500, 3.200, 1.400, 1.600, 18.000, 16.000, 0.275, 0.913]),
        (20, [4.043, 6.049, 3.170, 4.104, 1.523, 1.770, 23.134, 19.893, 0.350, 0.961]),
        (30, [5.782, 7.541, 4.266, 5.228, 1.715, 1.979, 27.841, 22.918, 0.350, 0.992]),
        (50, [7.521, 7.990, 5.468, 5.911, 1.951, 2.142, 29.809, 23.925, 0.350, 1.000]),
        (100, [7.998, 8.000, 5.988, 6.000, 2.153, 2.198, 30.000, 24.000, 0.350, 1.000]),
    ];
    let figures = ["health/0", "health/1", "damage/0", "damage/1", "speed/0", "speed/1"];
    let figures = figures.into_iter().chain(["mob_cap", "frequency", "variant_chance", "buff_chance"]);
    let folder = folder();
    let mut game = Game::sim(&folder);
    for (phase, mut row) in table {
        // The mod's share of variants goes on to 35 %; ours stops at one in three.
        row[8] = f64::min(row[8], 1.0 / 3.0);
        let curves = game.run(&format!("siege phase {phase}"));
        for (figure, expected) in figures.clone().zip(row) {
            let actual = number(curves.pointer(&format!("/{figure}")).unwrap());
            assert!((actual - expected).abs() < 0.000_51, "{figure} at phase {phase} is {actual}, not {expected}");
        }
    }
}

#[test]
fn a_phase_lasts_exactly_36000_ticks() {
    let folder = folder();
    let mut game = scene(&folder, "tick step 123\n siege start\n tick step 35999");
    assert_eq!(count(&mut game, "phase"), 1);
    game.step(1);
    assert_eq!(count(&mut game, "phase"), 2);
    assert_eq!(game.take_messages(), ["The siege enters phase 2. Beware of the sprinter."]);
}

#[test]
fn waves_of_ten_come_at_night_at_the_phases_pace_from_24_to_48_blocks() {
    let folder = folder();
    let mut game = night(&folder, 15);
    game.run("time set day\n tick step 100");
    assert_eq!(count(&mut game, "zombies"), 0);

    game.run("time set night\n tick step 1");
    let (xs, zs) = (zombies(&mut game, "x"), zombies(&mut game, "z"));
    assert_eq!(xs.len(), 10);
    assert!(xs.iter().zip(zs).all(|(x, z)| (24.0..=48.0).contains(&(x - 0.5).hypot(z - 0.5))));
    // 20 x 3.0 x 0.9 at the least.
    assert!(zombies(&mut game, "max_health").iter().all(|health| (54.0..=200.0).contains(health)));

    game.step(160);
    let waves = game.take("event").into_iter().filter(|event| event["name"] == "siege:wave");
    // 1,200 / 16 ticks apart.
    assert_eq!(waves.map(|wave| number(&wave["tick"])).collect::<Vec<_>>(), [101.0, 176.0, 251.0]);
}

#[test]
fn one_zombie_in_ten_carries_a_stone_tool() {
    let folder = folder().with_plugin("probe");
    let mut game = night(&folder, 15);
    game.run("siege config specialEnabled false\n tick step 80");
    let ids = entities(&mut game, "zombie").into_iter().map(|mut zombie| zombie["id"].take());
    let held: Vec<Value> = ids.map(|id| game.call(serde_json::json!(["entities.equipment", id, "MainHand"]))).collect();
    let tools: Vec<&str> = held.iter().filter_map(|stack| stack["item"].as_str()).collect();
    assert_eq!((held.len(), tools.len()), (20, 2));
    assert!(tools.iter().all(|tool| tool.contains("stone_")), "{tools:?}");
}

#[test]
fn dawn_burns_a_wave_before_phase_5_but_never_a_spawned_zombie() {
    let folder = folder();
    for (phase, survivors) in [(1, 1), (5, 11)] {
        let mut game = night(&folder, phase);
        game.run("tick step 1\n time set day\n siege spawn 1 10 64 0\n tick step 900");
        assert_eq!(count(&mut game, "zombies"), survivors, "at phase {phase}");
    }
}

#[test]
fn no_hit_at_phase_1000_kills_a_player_in_full_armour() {
    let folder = folder().with_plugin("probe");
    let mut game =
        scene(&folder, "player Alex spawn 0 64 0\n difficulty hard\n siege start\n siege phase 1000\n time set night");
    for piece in ["helmet", "chestplate", "leggings", "boots"] {
        game.run(&format!("player Alex equip leather_{piece}"));
    }
    let alex = game.run("entities Alex")[0]["id"].take();
    game.run("effect give Alex resistance 1000 4\n siege spawn 3 1 64 0 bomber\n tick step 500");

    let hits = game.take_heard_of("damage").into_iter().map(|mut heard| heard[0].take());
    let hits: Vec<Value> = hits.filter(|hit| hit["target"] == alex).collect();
    for cause in ["mob_attack", "explosion"] {
        let amounts = hits.iter().filter(|hit| hit["cause"] == cause).map(|hit| number(&hit["amount"]));
        let hardest = amounts.fold(0.0, f64::max);
        assert!((18.8..=18.9).contains(&hardest), "before armour, the hardest {cause} was {hardest}");
    }

    game.run(
        "siege stop\n effect clear Alex\n effect give Alex instant_health 1 5\n siege config specialBomberPowerMin 8",
    );
    game.run("siege config specialBomberPowerMax 8\n tp Alex 0 64 0\n tick step 40\n tp Alex 0 64 0\n siege spawn 1 1 64 0 bomber");
    game.step_until(130, |game| count(game, "zombies") == 0);
    assert!((1.0..5.0).contains(&health(&mut game, "Alex")), "the strongest blast there is should nearly kill");
}

#[test]
fn some_zombies_of_a_late_wave_have_haste_or_jump_boost() {
    let folder = folder().with_plugin("probe");
    let mut game =
        scene(&folder, &format!("{} siege start\n siege phase 30\n time set night\n tick step 60", villager("0 64 0")));
    let ids: Vec<Value> = entities(&mut game, "zombie").iter().map(|zombie| zombie["id"].clone()).collect();
    let effects: String =
        ids.iter().map(|id| game.call(serde_json::json!(["entities.effects", id])).to_string()).collect();
    mortar_tests::assert_has(&effects, &["haste", "jump_boost"]);
}
