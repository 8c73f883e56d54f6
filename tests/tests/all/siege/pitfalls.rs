//! Faults that players have reported against other horde mods.

use serde_json::json;

use super::*;

#[test]
fn an_unreachable_goal_costs_about_what_a_reachable_one_does() {
    let folder = folder();
    let fuel_with = |walls: &str, ground: &str| {
        let pond = format!("fill -12 62 -12 12 63 12 {ground}\n");
        let mut game = scene(&folder, &format!("{pond} {} player Alex spawn 0 64 0", hut(walls)));
        game.run("effect give Alex resistance 1000 4\n siege spawn 1000 0 64 24\n tick step 200");
        let (before, _) = fuel(&game);
        game.step(100);
        assert_eq!((count(&mut game, "zombies"), game.faults()), (1_000, 0));
        (fuel(&game).0 - before) as f64
    };
    let reachable = fuel_with("stone", "dirt");
    for ground in ["dirt", "water"] {
        let ratio = fuel_with("bedrock", ground) / reachable;
        assert!(ratio <= 1.5, "on {ground}, it costs {ratio} times as much");
    }
}

#[test]
fn creative_and_spectator_players_are_ignored() {
    let folder = folder();
    for mode in ["creative", "spectator"] {
        let mut game =
            scene(&folder, &format!("player Alex spawn 0 64 0\n gamemode {mode} Alex\n siege spawn 1 6 64 0"));
        game.run("siege start\n time set night\n tick step 60");
        assert_eq!(zombies(&mut game, "x"), [6.5]);
        game.run("gamemode survival Alex");
        game.step_until(100, |game| health(game, "Alex") < 20.0);
    }
}

#[test]
fn fifty_thousand_zombies_fit_the_default_budget_and_excess_building_waits() {
    let folder = folder();
    let pond = "fill -30 60 -30 30 63 30 water\n";
    let mut game =
        scene(&folder, &format!("{pond} {} {} siege spawn 50000 0 64 40", hut("bedrock"), villager("0 64 0")));
    let (mut placed, mut spent) = (0, fuel(&game).0);
    for _ in 0..40 {
        game.step(1);
        let in_tick = fuel(&game).0 - spent;
        assert!(in_tick < TICK_FUEL * 3 / 4, "a tick took {in_tick}");
        let now_placed = count(&mut game, "blocks_placed");
        assert!(now_placed - placed <= 20);
        (placed, spent) = (now_placed, fuel(&game).0);
    }
    assert!(placed > 0);
    assert_eq!((count(&mut game, "zombies"), game.faults(), game.take_logs()), (50_000, 0, vec![]));
    assert_eq!(game.run("siege stop")["removed"], 50_000);
}

#[test]
fn every_way_of_spawning_stops_at_the_cap() {
    let eager = json!({
        "phaseFrequencyGrowth": 100, "specialBaseChance": 1, "specialMaxChance": 1, "specialActionInterval": 1,
        "specialNecromancerPhase": 0, "specialSplitterPhase": 0, "specialNecromancerDensityCap": 1000,
    });
    let folder = folder().with_file(CONFIG, eager.to_string());
    let mut game = scene(&folder, &format!("{} {} siege start\n time set night", hut("bedrock"), villager("0 64 0")));
    let mut most = 0;
    for _ in 0..40 {
        game.run("tick step 15\n damage @e[type=zombie,limit=3] 1000 magic\n tick step 1");
        most = most.max(count(&mut game, "zombies"));
    }
    // 70 x 0.915.
    assert_eq!(most, 64);
}

#[test]
fn a_horde_that_is_left_far_behind_makes_room_for_new_waves() {
    let folder = folder().with_file(CONFIG, r#"{"phaseFrequencyGrowth": 100}"#);
    let mut game = scene(&folder, "player Alex spawn 0 64 0\n siege start\n time set night\n tick step 100");
    game.run("tp Alex 1000 64 0\n tick step 30");
    let xs = zombies(&mut game, "x");
    assert_eq!(xs.len(), 64);
    assert!(xs.iter().filter(|&&x| x > 900.0).count() >= 20);
}

#[test]
fn a_digger_does_not_stop_for_a_player_just_behind_the_block() {
    let folder = folder();
    let mut game =
        scene(&folder, &format!("{} player Alex spawn 0.5 64 2.69\n siege spawn 1 0.5 64 4.31", hut("stone")));
    game.step_until(100, |game| {
        assert!(health(game, "Alex") == 20.0 || block(game, "0 65 3") == "air", "nobody is hit through a wall");
        block(game, "0 64 3") == "air"
    });
    game.step_until(40, |game| health(game, "Alex") < 20.0);
}

#[test]
fn bedrock_and_protected_blocks_are_never_broken() {
    let folder = folder().with_plugin("guard");
    let mut game = scene(&folder, &format!("{} {} siege spawn 6 0 64 4", hut("stone"), villager("0 64 0")));
    game.on("guard", "allow-break", json!([["answer", "Deny"]]));
    game.step(300);
    let refused: Vec<String> =
        game.take_heard_of("allow-break").iter().map(|change| change["position"].to_string()).collect();
    let places: std::collections::BTreeSet<&String> = refused.iter().collect();
    assert!(places.len() > 2 && places.len() == refused.len(), "they try elsewhere, and nowhere twice: {refused:?}");
    assert!(count(&mut game, "blocks_broken") == 0 && !villager_is_hurt(&mut game));

    let mut game = scene(&folder, &format!("{} {} siege spawn 1 0 64 4", hut("stone"), villager("0 64 0")));
    game.step_until(100, |game| !breaches(game).is_empty());
    game.run(&format!("tick step 35\n {} tick step 200", hut("bedrock")));
    assert_eq!((block(&mut game, "0 64 3").as_str(), count(&mut game, "blocks_broken")), ("bedrock", 0));
}

#[test]
fn absence_a_restart_and_the_time_of_day_do_not_shift_the_phase_clock() {
    let folder = folder().with_file(CONFIG, r#"{"phaseIntervalTicks": 100}"#);
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\n siege start\n tick step 30\n player Alex leave\n tick step 100\n time set 0");
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("plugin disable siege\n tick step 100\n plugin enable siege\n player Alex spawn\n tick step 20");
    assert_eq!(status(&mut game, "running"), true);
    assert_eq!([count(&mut game, "phase"), count(&mut game, "ticks_to_next_phase")], [3, 50]);
}

#[test]
fn placed_blocks_expire_after_600_ticks_even_across_a_restart() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run(&format!("fill 0 64 0 0 70 0 obsidian\n {} siege spawn 1 1 64 0", villager("0 71 0")));
    game.step_until(100, |game| block(game, "1 64 0") == "dirt");
    game.run("kill @e[type=zombie]\n tick step 300\n plugin reload siege");
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!(game.step_until(400, |game| block(game, "1 64 0") == "air"), 300);
}

#[test]
fn a_horde_that_falls_all_at_once_is_all_hurt() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("siege spawn 50000 0 64 0\n fill -120 59 -120 120 63 120 air\n tick step 25");
    // A fall of five blocks does 2 damage.
    let healths = game.server.universe().entities.all().map(|(_, body)| body.health);
    assert_eq!(healths.filter(|&health| health == 18.0).count(), 50_000);
}
