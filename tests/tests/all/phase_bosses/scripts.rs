//! EliteScript on a whole server. Each action, target and shape has its own test in the plugin's `engine`.

use mortar_tests::{assert_has, assert_reloads_change_nothing};
use serde_json::json;

use super::*;

const HIT: &str = "EliteMobDamagedByPlayerEvent";
const SPAWN: &str = "EliteMobSpawnEvent";
const EAST: &str = "Target: {targetType: LOCATION, location: 'same_as_boss,6,64,0,0,0'}";
const ON_ALEX: &str = "Target: {targetType: DIRECT_TARGET}";

fn scripted(event: &str, actions: &str) -> Folder {
    bosses(&[("a", &script(event, actions, ""))]).with_plugin("probe")
}

fn health(game: &mut Game) -> f64 {
    number(&player(game, "Alex")["health"])
}

#[test]
fn a_power_file_turns_a_block_gold_and_a_stomp_warns_and_then_hits_for_one_and_a_half_blows() {
    let warn = "{action: MESSAGE, sValue: Stand back!, Target: {targetType: NEARBY_PLAYERS, range: 10}}";
    let stomp = format!("{warn}, {{action: DAMAGE, multiplier: 1.5, wait: 30, Target: {{targetType: ZONE_FULL}}}}");
    let stomp = script(HIT, &stomp, "Zone: {radius: 6, height: 3}, Cooldowns: {local: 200, global: 60}");
    let folder = bosses(&[("a", &format!("powers: [Marker.yml]\n{stomp}"))]);
    folder.write(
        &format!("{POWERS}/any folder/Marker.yml"),
        script(SPAWN, &format!("{{action: PLACE_BLOCK, material: GOLD_BLOCK, {EAST}}}"), ""),
    );
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    assert_eq!(block(&mut game, "6 64 0"), "gold_block");
    (0..2).for_each(|_| hit(&mut game, 1.0));
    assert_eq!(heard(&mut game).matches("Stand back!").count(), 1);
    game.step(29);
    assert_eq!(health(&mut game), 20.0);
    game.step(1);
    assert_eq!(health(&mut game), 14.0);
    game.run("em kill");
    assert_eq!(block(&mut game, "6 64 0"), "gold_block", "without a `duration` it stays");
}

#[test]
fn the_spellings_of_2026_work() {
    let folder = bosses(&[("a", "name: '<g:#ff0000:#0000ff>Marsh Warden</g>'\npowers: [attack_poison.lua]")]);
    let mut game = with_alex(&folder);
    let id = spawn(&mut game, "a");
    game.run(&format!("damage Alex 1 magic by {id}"));
    assert_eq!((boss(&mut game)["name"].take(), unsupported(&mut game, "a")), (json!("Marsh Warden"), vec![]));
    assert_eq!(player(&mut game, "Alex")["effects"], json!(["minecraft:poison"]));
}

#[test]
fn each_event_comes_at_its_moment() {
    let events = "EliteMobSpawnEvent ElitePhaseSwitchEvent EliteMobEnterCombatEvent EliteMobTargetPlayerEvent EliteMobDamagedEvent \
                  EliteMobDamagedByPlayerEvent PlayerDamagedByEliteMobEvent EliteMobExitCombatEvent EliteMobHealEvent EliteMobDeathEvent";
    let scripts = |phase: &str| {
        let say = |event: &str| {
            let word = event.replace("EliteMob", "").replace("Event", "");
            format!(
                "\n  {event}: {{Events: [{event}], Actions: [{{action: MESSAGE, sValue: {phase}.{word}, Target: ALL_PLAYERS}}]}}"
            )
        };
        format!("neutral: true\neliteScript:{}", events.split_whitespace().map(say).collect::<String>())
    };
    let folder = two_phases(&scripts("a"), &scripts("b"));
    let mut game = with_alex(&folder);
    let mut after = |line: &str| {
        game.run(line);
        game.take_messages().join(" ")
    };
    assert_eq!(after("em spawn bossAt a.yml world 0 64 0"), "a.Spawn");
    assert_eq!(after("damage @e[type=zombie] 1 cactus"), "a.Damaged");
    assert_eq!(
        after("damage @e[type=zombie] 1 magic by Alex"),
        "a.EnterCombat a.TargetPlayer a.DamagedByPlayer a.Damaged"
    );
    assert_eq!(after("damage Alex 1 magic by @e[type=zombie]"), "a.PlayerDamagedBy");
    assert_eq!(after("damage @e[type=zombie] 600 magic by Alex"), "b.Spawn b.ElitePhaseSwitch b.EnterCombat");
    assert_eq!(after("tp Alex 500 64 0\n tick step 20"), "b.ExitCombat b.Heal a.Spawn a.ElitePhaseSwitch");
    assert_eq!(after("damage @e[type=zombie] 1000 magic by Alex"), "a.DamagedByPlayer a.Damaged a.Death");
}

#[test]
fn a_scripts_hit_reaches_another_boss_which_can_answer_it() {
    let answer = script("EliteMobDamagedByEliteMobEvent", &format!("{{action: DAMAGE, amount: 9, {ON_ALEX}}}"), "");
    let first = script(SPAWN, "{action: DAMAGE, amount: 7, Target: NEARBY_ELITES}", "");
    let folder = bosses(&[("a", &first), ("b", &answer)]);
    let mut game = with_alex(&folder);
    ["b", "a"].iter().for_each(|file| _ = spawn(&mut game, file));
    assert_eq!(living(&mut game).iter().map(|boss| number(&boss["health"])).collect::<Vec<_>>(), [993.0, 991.0]);
}

#[test]
fn modify_damage_changes_hits_both_ways_and_a_player_is_immune_for_ten_ticks() {
    let halve = "{action: MODIFY_DAMAGE, multiplier: 0.5}";
    let folder = scripted(&format!("{HIT}, PlayerDamagedByEliteMobEvent"), halve);
    let mut game = with_alex(&folder);
    let id = spawn(&mut game, "a");
    hit(&mut game, 100.0);
    game.run(&format!("damage Alex 1 magic by {id}"));
    assert_eq!((number(&boss(&mut game)["health"]), health(&mut game)), (950.0, 18.0));

    let folder = scripted(HIT, &format!("{{action: DAMAGE, multiplier: 0.25, repeatEvery: 1, times: 21, {ON_ALEX}}}"));
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 1.0);
    game.step(30);
    assert_eq!(health(&mut game), 17.0);
}

#[test]
fn without_ai_a_boss_neither_moves_nor_falls_and_an_invulnerable_one_is_not_hurt() {
    let actions = "{action: TELEPORT, FinalTarget: {offset: '0,5,0'}}, {action: SET_MOB_AI, bValue: false, duration: 40}, \
                   {action: MAKE_INVULNERABLE, duration: 40}";
    let folder = bosses(&[("a", &format!("frozen: false\n{}", script(SPAWN, actions, "")))]);
    let mut game = with_alex(&folder);
    let id = spawn(&mut game, "a");
    game.step(39);
    game.attempt(&format!("damage {id} 5 magic"));
    assert_at(&body(&mut game), [0.5, 69.0, 0.5]);
    assert_close(&boss(&mut game)["health"], 1_000.0);
    game.step(30);
    assert!(number(&body(&mut game)["y"]) == 64.0 && number(&body(&mut game)["x"]) > 1.0);
}

#[test]
fn a_player_cannot_keep_invulnerability_or_a_size_by_leaving() {
    let folder =
        scripted(HIT, &format!("{{action: MAKE_INVULNERABLE, {ON_ALEX}}}, {{action: SCALE, scale: 3, {ON_ALEX}}}"));
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 1.0);
    for (line, expected_health, height) in
        [("tick step 1", 20.0, 5.4), ("player Alex leave\n player Alex spawn", 15.0, 1.8)]
    {
        game.run(line);
        game.attempt("damage Alex 5 cactus");
        let alex = player(&mut game, "Alex")["id"].take();
        assert_eq!(health(&mut game), expected_health);
        assert_close(&game.call(json!(["entities.size", alex]))["height"], height);
    }
}

#[test]
fn navigate_walks_to_a_place_and_the_worlds_time_and_weather_are_set() {
    let walk = "{action: NAVIGATE, velocity: 1.5, FinalTarget: {offset: '0,0,-8'}}";
    let actions =
        format!("{walk}, {{action: SET_TIME, time: 18000}}, {{action: SET_WEATHER, weather: THUNDER, duration: 60}}");
    let folder = bosses(&[("a", &format!("frozen: false\nneutral: true\n{}", script(SPAWN, &actions, "")))])
        .with_plugin("probe");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    let world = ask(&mut game, "entities.info")["in_world"].take();
    assert_eq!(game.call(json!(["worlds.info", world]))["day_time"], 18_000);
    assert_eq!(game.call(json!(["worlds.settings", world]))["weather"], "Thunder");
    game.step(60);
    assert!((number(&body(&mut game)["z"]) + 7.5).abs() <= 1.0, "{}", body(&mut game));
    assert_eq!(game.call(json!(["worlds.settings", world]))["weather"], "Clear");
}

#[test]
fn a_timed_block_drops_nothing_and_the_old_one_returns_after_its_time_or_with_the_fight() {
    let floor = "Target: {targetType: LOCATION, location: 'same_as_boss,6,63,0'}";
    let place =
        |block, wait| format!("{{action: PLACE_BLOCK, material: {block}, duration: 100, wait: {wait}, {floor}}}");
    let folder = scripted(HIT, &[place("SAND", 0), place("DIRT", 50)].join(", "));
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    let original = block(&mut game, "6 63 0");
    hit(&mut game, 1.0);
    for (ticks, expected) in [(49, "sand"), (100, "dirt"), (1, &original)] {
        game.step(ticks);
        assert_eq!(block(&mut game, "6 63 0"), expected);
    }
    hit(&mut game, 1.0);
    game.run("player Alex break 6 63 0");
    assert_eq!((block(&mut game, "6 63 0").as_str(), count(&mut game, "item")), ("air", 0));
    game.step(60);
    game.run("em kill");
    assert_eq!(block(&mut game, "6 63 0"), original);
}

#[test]
fn a_short_lived_block_uncovers_the_longer_lived_one_under_it() {
    let place = |block, wait, ticks| {
        format!("{{action: PLACE_BLOCK, material: {block}, wait: {wait}, duration: {ticks}, {EAST}}}")
    };
    let folder = scripted(SPAWN, &[place("STONE", 0, 40), place("GLASS", 10, 10)].join(", "));
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    for (ticks, expected) in [(15, "glass"), (24, "stone"), (1, "air")] {
        game.step(ticks);
        assert_eq!(block(&mut game, "6 64 0"), expected);
    }
}

#[test]
fn a_falling_block_lands_and_a_reinforcement_comes_without_a_word_and_leaves() {
    let drop = "{action: SPAWN_FALLING_BLOCK, material: SAND, offset: '3,6,0', landingScripts: [B]}";
    let summon = "{action: SUMMON_REINFORCEMENT, sValue: b.yml, duration: 50, Target: LANDING_LOCATION}";
    let folder = bosses(&[
        ("a", &format!("{}\n  B: {{Actions: [{summon}]}}", script(SPAWN, drop, ""))),
        ("b", "entityType: HUSK\nspawnMessage: Boo"),
    ]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    assert_eq!(count(&mut game, "falling_block"), 1);
    game.step_until(40, |game| count(game, "husk") == 1);
    assert_at(&of_type(&mut game, "husk")[0], [3.0, 64.0, 0.0]);
    assert_eq!(
        (count(&mut game, "falling_block"), block(&mut game, "3 64 0").as_str(), heard(&mut game)),
        (0, "air", String::new())
    );
    assert_eq!(game.step_until(60, |game| count(game, "husk") == 0), 50);
}

#[test]
fn waiting_actions_survive_a_reload_and_a_restart_even_without_their_boss() {
    let later = format!("{{action: PLACE_BLOCK, material: GOLD_BLOCK, wait: 100, duration: 50, {EAST}}}");
    let folder = scripted("EliteMobDeathEvent", &later);
    let mut game = Game::with_save(&folder);
    spawn(&mut game, "a");
    game.run("kill @e[type=zombie]\n tick step 30\n plugin reload phase-bosses\n em reload");
    for (ticks, expected) in [(69, "air"), (1, "gold_block"), (49, "gold_block"), (1, "air")] {
        game.stop();
        game = Game::with_save(&folder);
        game.step(ticks);
        assert_eq!(block(&mut game, "6 64 0"), expected);
    }
}

#[test]
fn the_sample_with_telegraphed_zones_plays_the_same_through_reloads() {
    assert_reloads_change_nothing(&Folder::bundled(), "phase-bosses", |game| {
        game.run("player Alex spawn 3 64 0\n effect give Alex resistance 9999 4\n em spawn bossAt storm_warden.yml world 0 64 0");
        while !living(game).is_empty() {
            hit(game, 100.0);
            game.step(45);
        }
        assert_has(&heard(game), &["Step back!", "The Warden calls down the sky", "Run ahead of the beam!"]);
        assert!(count(game, "item") > 0 || player(game, "Alex")["inventory"] != json!([]));
    });
}

#[test]
fn an_edit_to_a_built_in_powers_file_takes_effect() {
    let folder = bosses(&[("a", "powers: [attack_poison.yml, attack_fire.yml, gold_shotgun.yml]")]);
    let weaken =
        format!("{{action: POTION_EFFECT, potionEffectType: WEAKNESS, amplifier: 0, duration: 99, {ON_ALEX}}}");
    folder.write(&format!("{POWERS}/attack_poison.yml"), script("PlayerDamagedByEliteMobEvent", &weaken, ""));
    folder.write(&format!("{POWERS}/attack_fire.yml"), "isEnabled: false");
    folder.write(&format!("{POWERS}/gold_shotgun.yml"), "powerCooldown: 77\nglobalCooldown: 1");
    let mut game = with_alex(&folder);
    let id = spawn(&mut game, "a");
    game.run(&format!("em trace\n damage Alex 1 magic by {id}\n damage {id} 1 magic by Alex"));
    assert_eq!(player(&mut game, "Alex")["effects"], json!(["minecraft:weakness"]));
    game.run("tp Alex -9 64 0\n tick step 70");
    hit(&mut game, 1.0);
    assert_has(
        &game.take_logs().join("\n"),
        &["the power gold_shotgun: not started by", "its own cooldown has 7 ticks left"],
    );
    assert_eq!(unsupported(&mut game, "a"), ["the power `attack_fire.yml` (it is turned off)"]);
}

#[test]
fn check_and_info_name_all_that_has_no_effect_and_the_boss_keeps_its_other_scripts() {
    let scripts = format!(
        "powers: [own.yml, spell.lua]
eliteScript:
  Bad:
    Events: [{SPAWN}]
    Zone: {{shape: SPEHRE}}
    Actions: []
  Good:
    Events: [{SPAWN}]
    Actions:
    - {{action: PLACE_BLOCK, material: GOLD_BLOCK, {EAST}}}
    - {{action: SPAWN_PARTICLE, particles: [{{particle: FLAMES}}]}}
    - {{action: SUMMON_REINFORCEMENT, sValue: absent.yml}}
    - {{action: RUN_COMMAND_AS_CONSOLE, sValue: gvie $playerName apple}}"
    );
    let folder = bosses(&[("a", &scripts)]).with_file("plugins/EliteMobs/customquests/q.yml", "a: 1");
    folder.write(&format!("{POWERS}/own.yml"), script(SPAWN, "{action: PLAY_ANIMATION, sValue: roar}", ""));
    folder.write(&format!("{POWERS}/spell.lua"), "return {}");
    let report = mortar_tests::mortar(crate::MORTAR, &["check", folder.path().to_str().unwrap()], "").stdout;
    let named = [
        "a.yml:5",
        "did you mean `SPHERE`?",
        "a.yml:11",
        "a.yml:12",
        "a.yml:13",
        "own.yml:2",
        "`spell.lua`",
        "`customquests/`",
        "0 errors",
    ];
    assert_has(&report, &named);

    let mut game = with_alex(&folder);
    let expected = [
        "the script `Bad` on line 5",
        "a particle on line 11",
        "the power `spell.lua` (Lua is not run)",
        "the animation `roar` on line 2 of `own.yml`",
        "a follower: `absent.yml` is not in custombosses/",
    ];
    assert_eq!(unsupported(&mut game, "a"), expected);
    spawn(&mut game, "a");
    assert_eq!(block(&mut game, "6 64 0"), "gold_block");
}

#[test]
fn trace_tells_which_scripts_start_and_why_others_do_not() {
    let heal = "{action: HEAL, Target: NEARBY_ELITES}";
    let other = format!("\n  B: {{Events: [{HIT}], Actions: [], Conditions: {{hasTags: [angry]}}}}");
    let folder = bosses(&[("a", &(script(HIT, heal, "Cooldowns: {local: 200, global: 60}") + &other))]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    assert_eq!(game.run("op Alex\n as Alex em trace a.yml"), json!({ "tracing": true }));
    hit(&mut game, 1.0);
    game.step(50);
    hit(&mut game, 1.0);
    let lines = [
        "`A` on line 2: started by EliteMobDamagedByPlayerEvent",
        "the action on line 2 finds nobody",
        "`B` on line 3: not started by EliteMobDamagedByPlayerEvent: `hasTags` does not hold",
        "its own cooldown has 150 ticks left",
    ];
    assert_has(&heard(&mut game), &lines);
    assert_eq!(game.run("as Alex em trace"), json!({ "tracing": false }));
    game.take_messages();
    hit(&mut game, 1.0);
    assert_eq!(heard(&mut game), "");
    assert_has(&game.refused("em trace nothing"), &["`nothing`", "em list"]);
}

#[test]
fn a_player_disguise_is_a_mannequin_that_fights_with_its_own_health() {
    let data = r#"customDisguiseData: player knight setskin {"name":"x","properties":[{"name":"textures","value":"dmFsdWU=","signature":"c2ln"}]}"#;
    let folder = bosses(&[("a", &format!("entityType: SKELETON\nmainHand: BOW\ndisguise: custom:knight\n{data}"))]);
    write_boss(&folder, "b", "disguise: custom:Knight");
    let mut game = with_alex(&folder);
    assert_eq!(unsupported(&mut game, "b"), [""; 0], "one file describes it for all");
    spawn(&mut game, "a");
    assert_eq!((body(&mut game)["type"].take(), unsupported(&mut game, "a")), (json!("minecraft:mannequin"), vec![]));
    assert_close(&boss(&mut game)["max_health"], 1_000.0);
    game.step_until(60, |game| health(game) == 16.0);
}
