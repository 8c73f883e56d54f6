//! Each power's trigger and figures. That players see them is tested in `tests/clients/`.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

fn with_power(power: &str) -> Folder {
    bosses(&[("a", &format!("powers: [{power}.yml]"))]).with_plugin("probe")
}

/// Alex is 5 blocks east of the boss, and nothing takes their health.
fn facing(folder: &Folder) -> (Game, u64) {
    let mut game = with_alex(folder);
    game.run("effect give Alex resistance 9999 4\n tick step 2");
    let id = spawn(&mut game, "a");
    (game, id)
}

/// A blow that does not knock Alex back by itself.
fn strike_alex(game: &mut Game, id: u64) {
    game.run(&format!("damage Alex 1 magic by {id}"));
}

fn about_alex(game: &mut Game, function: &str) -> Value {
    let alex = player(game, "Alex")["id"].take();
    game.call(json!([function, alex]))
}

fn effect(name: &str, amplifier: u8, ticks: u32) -> Value {
    json!({ "effect": format!("minecraft:{name}"), "amplifier": amplifier, "duration_ticks": ticks })
}

/// Enough for a power of 10 % to go off.
fn hit_often(game: &mut Game) {
    (0..80).for_each(|_| hit(game, 0.01));
}

fn hits_on_alex(game: &mut Game, cause: &str) -> usize {
    game.take_heard_of("damage").iter().filter(|heard| heard[0]["cause"] == cause && heard[1].is_number()).count()
}

#[test]
fn blows_give_their_effects() {
    let cases = [
        ("attack_blinding", effect("blindness", 0, 60)),
        ("attack_poison", effect("poison", 0, 60)),
        ("attack_gravity", effect("levitation", 0, 100)),
        ("attack_wither", effect("wither", 0, 60)),
        ("attack_weakness", effect("weakness", 0, 60)),
        ("attack_freeze", effect("slowness", 5, 60)),
        ("taze", effect("slowness", 5, 30)),
    ];
    for (power, expected) in cases {
        let folder = with_power(power);
        let (mut game, id) = facing(&folder);
        strike_alex(&mut game, id);
        assert_eq!(about_alex(&mut game, "entities.effects")[1], expected);
    }
}

#[test]
fn attack_fire_burns_for_three_seconds() {
    let folder = with_power("attack_fire");
    let (mut game, id) = facing(&folder);
    strike_alex(&mut game, id);
    game.step(100);
    assert_eq!(hits_on_alex(&mut game, "on_fire"), 3);
}

#[test]
fn pushes_have_their_speeds_and_cooldowns() {
    for (power, speed, cooldown) in [("attack_push", 3.0, 200), ("attack_vacuum", -1.0, 10), ("taze", 1.0, 60)] {
        let folder = with_power(power);
        let (mut game, id) = facing(&folder);
        let pushed = |game: &mut Game| {
            game.run("tp Alex 9 64 0");
            strike_alex(game, id);
            let speed = about_alex(game, "entities.info")["velocity"]["x"].take();
            game.run("tp Alex 9 64 0");
            speed
        };
        assert_close(&pushed(&mut game), speed);
        game.step(cooldown - 10);
        assert_close(&pushed(&mut game), 0.0);
        game.step(10);
        assert_close(&pushed(&mut game), speed);
    }
}

#[test]
fn taze_pulses_three_times() {
    let folder = with_power("taze");
    let (mut game, id) = facing(&folder);
    strike_alex(&mut game, id);
    game.step(20);
    assert_eq!(about_alex(&mut game, "entities.effects")[1], effect("slowness", 5, 20));
}

#[test]
fn ice_and_bones_go_again_even_after_the_boss() {
    let folder = bosses(&[("a", "powers: [attack_freeze.yml, corpse.yml]")]);
    let (mut game, id) = facing(&folder);
    strike_alex(&mut game, id);
    hit(&mut game, 1_000.0);
    for (ticks, ice, bones) in [(59, "packed_ice", true), (1, "air", true), (2_339, "air", true), (1, "air", false)] {
        game.step(ticks);
        assert_eq!(
            (block(&mut game, "5 64 0").as_str(), block(&mut game, "0 64 0").starts_with("bone_block")),
            (ice, bones)
        );
    }
}

#[test]
fn invulnerabilities_stop_their_own_causes_only() {
    for (power, cause) in [("fire", "lava"), ("arrow", "arrow"), ("fall_damage", "fall")] {
        let folder = with_power(&format!("invulnerability_{power}"));
        let (mut game, id) = facing(&folder);
        game.run(&format!("damage {id} 100 {cause} by Alex\n damage {id} 1 cactus"));
        assert_close(&boss(&mut game)["health"], 999.0);
    }
}

#[test]
fn movement_speed_is_speed_2_and_a_firm_boss_is_not_knocked_back() {
    let folder = bosses(&[("a", "powers: [movement_speed.yml, invulnerability_knockback.yml]")]).with_plugin("probe");
    let (mut game, id) = facing(&folder);
    assert_eq!(ask(&mut game, "entities.effects"), json!([effect("speed", 1, 100_000)]));
    game.run(&format!("tick step 3\n player Alex attack {id}\n tick step 10"));
    assert_at(&body(&mut game), [0.5, 64.0, 0.5]);
}

#[test]
fn a_shield_wall_covers_three_sides_until_each_has_taken_the_bosss_level() {
    let folder = with_power("shield_wall");
    let (mut game, _) = facing(&folder);
    game.run("player Bo spawn -5 64 0");
    (0..50).for_each(|_| ["Alex", "Bo"].iter().for_each(|name| hit_by(&mut game, name, 0.001)));
    let mut taken = ["5 64 0", "-5 64 0", "0 64 5", "0 64 -5"].map(|place| {
        let before = number(&boss(&mut game)["health"]);
        game.run(&format!("tp Alex {place}"));
        (0..3).for_each(|_| hit(&mut game, 40.0));
        (before - number(&boss(&mut game)["health"])).round() as u32
    });
    taken.sort();
    assert_eq!(taken, [40, 40, 40, 120]);
}

#[test]
fn attack_lightning_strikes_where_players_stood_60_ticks_before() {
    let folder = with_power("attack_lightning");
    let (mut game, _) = facing(&folder);
    game.run("player Bo spawn -9 64 0\n player Far spawn 0 64 21");
    hit(&mut game, 1.0);
    game.run("tp Alex 12 64 0\n tick step 59");
    assert_eq!(count(&mut game, "lightning_bolt"), 0);
    game.step(1);
    assert_eq!(count(&mut game, "lightning_bolt"), 2);
    assert_eq!((hits_on_alex(&mut game, "lightning_bolt"), player(&mut game, "Bo")["health"].take()), (1, json!(16.0)));
    game.step(20);
    assert_eq!(count(&mut game, "lightning_bolt"), 0);
}

#[test]
fn lightning_bolts_stop_the_boss_for_80_ticks_and_march_towards_each_player() {
    let folder = bosses(&[("a", "frozen: false\npowers: [lightning_bolts.yml]")]);
    let (mut game, _) = facing(&folder);
    hit(&mut game, 1.0);
    game.step(40);
    for strike in 1..=5 {
        game.step(5);
        let furthest = of_type(&mut game, "lightning_bolt").iter().map(|bolt| number(&bolt["x"])).fold(0.0, f64::max);
        assert_close(&json!(furthest), 0.5 + f64::from(strike));
    }
    game.step(14);
    assert_at(&body(&mut game), [0.5, 64.0, 0.5]);
    game.step(10);
    assert!(number(&body(&mut game)["x"]) > 0.6);
}

#[test]
fn arrow_rain_drops_180_arrows_and_puts_the_boss_back() {
    let folder = with_power("arrow_rain");
    let (mut game, id) = facing(&folder);
    hit_often(&mut game);
    game.run(&format!("tp {id} -3 64 0\n tick step 20"));
    assert_eq!(count(&mut game, "arrow"), 0);
    game.take_logs();
    game.step(1);
    assert!((73.0..=75.0).contains(&number(&of_type(&mut game, "arrow")[0]["y"])));
    game.step(230);
    assert_eq!(game.take_heard_of("spawn").len(), 180);
    assert_at(&body(&mut game), [0.5, 64.0, 0.5]);
}

#[test]
fn arrow_fireworks_sends_a_rocket_for_each_damager_that_bursts_into_30_arrows() {
    let folder = with_power("arrow_fireworks");
    let (mut game, _) = facing(&folder);
    game.run("player Bo spawn -5 64 0");
    hit_by(&mut game, "Bo", 0.01);
    game.step(200);
    while count(&mut game, "firework_rocket") == 0 {
        hit(&mut game, 0.01);
    }
    game.step(29);
    let rockets = of_type(&mut game, "firework_rocket");
    assert_eq!(rockets.len(), 2);
    assert_close(&rockets[0]["y"], 64.0 + 3.0 + 29.0 * 0.5);
    game.step(1);
    assert_eq!((count(&mut game, "firework_rocket"), count(&mut game, "arrow")), (0, 60));

    let folder = bosses(&[("a", "entityType: WOLF\npowers: [arrow_fireworks.yml]")]);
    let (mut game, _) = facing(&folder);
    hit_often(&mut game);
    assert_eq!(count(&mut game, "firework_rocket"), 0, "only monsters have them");
}

#[test]
fn arrows_come_at_their_intervals_and_set_off_the_powers_of_a_blow() {
    for (power, period) in [("skeleton_tracking_arrow", 60), ("attack_arrow", 160)] {
        let folder = bosses(&[("a", &format!("powers: [{power}.yml, attack_blinding.yml]"))]);
        let (mut game, _) = facing(&folder);
        game.run("tp Alex 15 64 0");
        hit(&mut game, 1.0);
        assert_eq!(game.step_until(200, |game| count(game, "arrow") == 1), period);
        game.step_until(30, |game| player(game, "Alex")["effects"][1] == "minecraft:blindness");
    }
}

#[test]
fn a_tracking_arrow_turns_towards_its_player() {
    let folder = with_power("skeleton_tracking_arrow");
    let (mut game, _) = facing(&folder);
    game.run("tp Alex 18 64 0");
    hit(&mut game, 1.0);
    game.run("tick step 60\n tp Alex 18 64 15\n tick step 15");
    let arrow = of_type(&mut game, "arrow").remove(0);
    assert!(number(&arrow["z"]) > 0.8 && number(&arrow["y"]) > 65.0, "{arrow}");
}

#[test]
fn ground_pound_leaps_and_throws_those_near_the_landing() {
    let folder = with_power("ground_pound");
    let (mut game, _) = facing(&folder);
    hit_often(&mut game);
    game.step(10);
    assert!(number(&body(&mut game)["y"]) > 70.0);
    game.step_until(60, |game| number(&player(game, "Alex")["y"]) > 65.0);
    assert_has(&about_alex(&mut game, "entities.effects").to_string(), &["slowness"]);
    assert!(number(&player(&mut game, "Alex")["x"]) > 7.0);
}

/// The plugin's own tests have each power's figures. This one shows that the host takes all that they ask of it.
#[test]
fn every_further_power_runs_its_course_and_leaves_the_ground_whole() {
    let powers = "fireworks_barrage bullet_hell plasma_blaster gold_explosion thunderstorm spirit_walk channel_healing attack_web \
        attack_fireball invisibility flamethrower gold_shotgun attack_confusing flame_pyre hyper_loot frost_cone meteor_shower \
        death_slice bonus_coins tracking_fireball moonwalk zombie_bloat firestorm implosion photon_ray summon_embers \
        summon_the_returned skeleton_pillar frost_walker invulnerability_fireworks taunt zombie_friends zombie_parents \
        zombie_necronomicon";
    let dragons = "arrow_bombardment endermite_bombardment aimed_fireball ender_fireball_bombardment fireball_bombardment \
        potion_bombardment empowered_lightning shockwave tornado disco_fireballs";
    let dragons = dragons.split_whitespace().map(|name| format!("ender_dragon_{name}"));
    let harmful = "fireworks_barrage bullet_hell plasma_blaster thunderstorm attack_fireball flamethrower gold_shotgun flame_pyre \
        frost_cone tracking_fireball photon_ray skeleton_pillar ender_dragon_arrow_bombardment ender_dragon_aimed_fireball";
    let powers: Vec<String> = powers.split_whitespace().map(str::to_owned).chain(dragons).collect();
    let folder = with_power("taze");
    powers.iter().for_each(|power| write_boss(&folder, power, &format!("followDistance: 200\npowers: [{power}.yml]")));
    let mut game = with_alex(&folder);
    let alex = player(&mut game, "Alex")["id"].take();
    game.call(json!(["entities.set-max-health", alex, 1e6]));
    let ground = |game: &mut Game| {
        game.call(json!(["blocks.get-blocks", 1, { "x": -32, "y": 60, "z": -32 }, { "x": 32, "y": 66, "z": 32 }]))
    };
    let before = ground(&mut game);
    for power in &powers {
        game.run("tp Alex 5 64 0\n effect clear Alex");
        assert_eq!(unsupported(&mut game, power), [""; 0]);
        let id = spawn(&mut game, power);
        game.take_logs();
        strike_alex(&mut game, id);
        hit_often(&mut game);
        game.call(json!(["entities.set-health", alex, 1e6]));
        let is_hurt = |_| {
            game.step(5);
            number(&player(&mut game, "Alex")["health"]) < 1e6
        };
        let was_hit = (0..34).map(is_hurt).filter(|&is_hurt| is_hurt).count() > 0;
        assert!(was_hit || !harmful.split_whitespace().any(|name| name == power), "{power} did no harm");
        game.run("kill @e[type=zombie]\n em kill\n tick step 70");
        let logs = game.take_logs().join("\n");
        assert!(game.faults() == 0 && ground(&mut game) == before, "{power}: {logs}");
    }
}
