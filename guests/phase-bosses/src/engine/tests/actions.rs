//! Each type of action.

use mortar_sdk::BlockPos;
use mortar_sdk::display::BarColour;
use mortar_sdk::worlds::Weather;

use super::*;

const ON_ALEX: &str = "Target: {targetType: DIRECT_TARGET}";
const ABOVE: &str = "Target: {targetType: SELF, offset: '0,2,0'}";
const TO_SPAWN: &str = "FinalTarget: {targetType: SELF_SPAWN}";

#[track_caller]
fn assert_changes(action: &str, expected: &[(u64, Change)]) {
    assert_eq!(on_hit(&format!("{{action: {action}}}"), "").hit().step(7_000).changes(), expected, "{action}");
}

#[track_caller]
fn assert_effect(action: &str, expected: Effect) {
    assert_eq!(done_by(&format!("{{action: {action}}}"), 5), [(0, Did::Effect(expected))], "{action}");
}

#[test]
fn spawn_particle_has_its_defaults_and_its_colours() {
    let usual = Cloud { kind: "flame".into(), count: 1, spread: Vec3::splat(0.01), speed: 0.01, colours: vec![] };
    let shown = |cloud| Effect::Particles { cloud, world: 0, points: vec![HOME] };
    assert_effect("SPAWN_PARTICLE, particles: [{amount: 1}]", shown(usual.clone()));
    let dust = Cloud { kind: "dust".into(), count: 4, colours: vec![0xff_0010], ..usual.clone() };
    assert_effect("SPAWN_PARTICLE, particles: [{particle: REDSTONE, amount: 4, green: 0, blue: 16}]", shown(dust));
    let fading = Cloud { kind: "dust_color_transition".into(), colours: vec![0x00_ffff, 0xff_ff00], ..usual.clone() };
    assert_effect("SPAWN_PARTICLE, particles: [{particle: DUST_COLOR_TRANSITION, red: 0, toBlue: 0}]", shown(fading));
    let vector = "RelativeVector: {SourceTarget: ACTION_TARGET, DestinationTarget: DIRECT_TARGET}";
    let flying = Cloud { count: 0, spread: Vec3::new(5.0, 0.0, 0.0), ..usual };
    assert_effect(&format!("SPAWN_PARTICLE, particles: [{{amount: 9, {vector}}}]"), shown(flying));
}

#[test]
fn particles_at_a_location_are_moved_to_the_middle_of_the_block() {
    let action = "{action: SPAWN_PARTICLE, particles: [{amount: 1}], Target: {targetType: LOCATION, location: 'same_as_boss,3,70,4'}}";
    assert_eq!(on_hit(action, "").hit().points(), [Vec3::new(3.5, 70.0, 4.5)]);
}

#[test]
fn potion_effect_takes_old_names() {
    let potion = |effect: &str, amplifier, ticks| {
        [(0, Change::Potion { entity: ALEX, effect: effect.into(), amplifier, ticks })]
    };
    assert_changes(
        &format!("POTION_EFFECT, potionEffectType: SLOW, amplifier: 2, duration: '60', {ON_ALEX}"),
        &potion("slowness", 2, 60),
    );
    assert_changes(
        &format!("POTION_EFFECT, potionEffectType: HARM, amplifier: 0, {ON_ALEX}"),
        &potion("instant_damage", 0, 1),
    );
}

#[test]
fn damage_is_a_blow_for_players_and_the_amount_for_others_or_once_the_boss_is_gone() {
    let action = "{action: DAMAGE, multiplier: 1.5, amount: 3, repeatEvery: 10, times: 2, Target: ZONE_FULL}";
    let mut play = on_hit(action, "Zone: {radius: 9, filter: LIVING}");
    let cow = play.model.add(Role::Mob, at(2.0, 64.0, 0.0));
    play.hit().step(1).die().step(10);
    let first = [(ALEX, Harm::Blow(1.5)), (BOSS, Harm::Plain(3.0)), (cow, Harm::Plain(3.0))].map(|hit| (1, hit));
    assert_eq!(play.hurts(), [&first[..], &[(11, (ALEX, Harm::Plain(3.0))), (11, (cow, Harm::Plain(3.0)))]].concat());
}

#[test]
fn hits_nest_at_most_three_deep() {
    for (depth, hits) in [(2, 1), (3, 0)] {
        let mut play = on_hit(&format!("{{action: DAMAGE, {ON_ALEX}}}"), "");
        let cue = Cue { hit_depth: depth, ..Cue::new(play.model.identity(), Event::HitByPlayer, Some(ALEX)) };
        play.call(|engine, model| engine.cue(model, &cue));
        assert_eq!(play.hurts().len(), hits);
    }
}

#[test]
fn switches_turn_to_their_opposite_after_the_duration() {
    assert_changes(
        "SET_MOB_AI, bValue: false, duration: 40",
        &[(0, Change::Ai(BOSS, false)), (40, Change::Ai(BOSS, true))],
    );
    assert_changes("SET_MOB_AI, bValue: 'true'", &[(0, Change::Ai(BOSS, true))]);
    assert_changes(
        "SET_MOB_AWARE, bValue: false, duration: 5",
        &[(0, Change::Aware(BOSS, false)), (5, Change::Aware(BOSS, true))],
    );
    assert_changes(
        "MAKE_INVULNERABLE, duration: 9",
        &[(0, Change::Invulnerable(BOSS, true)), (9, Change::Invulnerable(BOSS, false))],
    );
    assert_changes("SCALE, scale: 2.5, duration: 30", &[(0, Change::Scale(BOSS, 2.5)), (30, Change::Scale(BOSS, 1.0))]);
}

#[test]
fn a_player_does_not_stay_invulnerable_after_the_boss() {
    let mut play = on_hit(&format!("{{action: MAKE_INVULNERABLE, {ON_ALEX}}}"), "");
    play.hit().step(500).die();
    assert_eq!(play.changes(), [(0, Change::Invulnerable(ALEX, true)), (500, Change::Invulnerable(ALEX, false))]);
    assert!(play.engine.is_idle());
}

#[test]
fn what_is_done_to_a_player_for_a_while_ends_with_the_boss_too() {
    for (keys, changes) in
        [("duration: 1000", &[true, false][..]), ("invulnerable: false, duration: 1000", &[false, true, false])]
    {
        let mut play = on_hit(&format!("{{action: MAKE_INVULNERABLE, {keys}, {ON_ALEX}}}"), "");
        let done: Vec<Change> = play.hit().step(5).die().changes().into_iter().map(|(_, change)| change).collect();
        assert_eq!(done, changes.iter().map(|&is_on| Change::Invulnerable(ALEX, is_on)).collect::<Vec<_>>());
        assert!(play.engine.is_idle());
    }
}

#[test]
fn the_four_messages_fill_their_placeholders() {
    let text =
        "sValue: '$playerName $playerX $playerY $playerZ, $bossName $bossLevel $bossWorldName $bossX $bossY $bossZ'";
    let filled = "Alex 5.5 64 0.5, Stomper 10 world 0.5 64 0.5";
    assert_effect(&format!("MESSAGE, {text}, {ON_ALEX}"), Effect::Message(ALEX, filled.into()));
    assert_effect(&format!("ACTION_BAR_MESSAGE, {text}, {ON_ALEX}"), Effect::ActionBar(ALEX, filled.into()));
    let title = Effect::Title { player: ALEX, title: "".into(), subtitle: "&#ff0000Alex".into(), times: [1, 0, 1] };
    assert_effect(&format!("TITLE_MESSAGE, subtitle: '<#ff0000>$playerName', {ON_ALEX}"), title);

    let bar = |bar| Change::Bar { key: "script 1 1 2".into(), player: ALEX, bar };
    let expected = [(0, bar(Some((filled.into(), BarColour::Pink)))), (20, bar(None))];
    assert_changes(&format!("BOSS_BAR_MESSAGE, {text}, barColor: PINK, duration: 20, {ON_ALEX}"), &expected);

    let mut play = on_hit("{action: MESSAGE, sValue: $playerName $playerX, Target: ALL_PLAYERS}", "");
    assert_eq!(play.cue_with(Event::HitByPlayer, None, "").messages(), [(0, "Unknown 0".into())]);
}

#[test]
fn commands_run_as_the_console_once_and_as_each_player() {
    let command = |player, line: &str| Effect::Command { player, line: line.into() };
    assert_effect("RUN_COMMAND_AS_CONSOLE, sValue: say $playerName, Target: NEARBY_ELITES", command(None, "say Alex"));
    let mut play =
        on_hit("{action: RUN_COMMAND_AS_PLAYER, sValue: me $targetName $playerName, Target: ALL_PLAYERS}", "");
    let bo = play.model.add(Role::Player, at(9.0, 64.0, 0.0));
    let expected = [command(Some(ALEX), "me Alex Alex"), command(Some(bo), "me Bo Alex")];
    assert_eq!(play.hit().take(), expected.map(|effect| (0, Did::Effect(effect))));
}

#[test]
fn push_comes_a_tick_later_and_a_relative_one_is_worked_out_for_each_entity() {
    let push = |x, y, adds| [(1, Change::Velocity { entity: ALEX, velocity: Vec3::new(x, y, 0.0), adds })];
    assert_changes(&format!("PUSH, vValue: '0,1.5,0', bValue: true, {ON_ALEX}"), &push(0.0, 1.5, true));
    assert_changes(&format!("PUSH, {ON_ALEX}"), &push(0.0, 0.0, false));
    let away =
        "{SourceTarget: SELF, DestinationTarget: ACTION_TARGET, normalize: true, multiplier: 2, offset: '0,0.25,0'}";
    assert_changes(&format!("PUSH, vValue: '9,9,9', RelativeVector: {away}, {ON_ALEX}"), &push(2.0, 0.25, false));
}

#[test]
fn place_block_sets_a_target_block_for_good_by_default() {
    let blocks = |block: &str, ticks| {
        let positions = vec![BlockPos::new(0, 64, 0)];
        Effect::Blocks { world: 0, positions, block: block.into(), ticks, outlast_the_fight: false }
    };
    assert_effect("PLACE_BLOCK", blocks("target", 0));
    assert_effect("PLACE_BLOCK, material: CHAIN, duration: 60", blocks("iron_chain", 60));
}

#[test]
fn a_reinforcement_comes_at_each_place_with_its_velocity_and_leaves_after_its_duration() {
    let target = "Target: {targetType: LOCATIONS, locations: ['same_as_boss,1,64,1', 'same_as_boss,2,64,2']}";
    let mut play = on_hit(
        &format!("{{action: SUMMON_REINFORCEMENT, sValue: imp.yml, vValue: '0,1,0', duration: 50, {target}}}"),
        "",
    );
    play.hit().step(60);
    let imp = |at| (0, (Thing::Boss { file: "imp".into(), inherits_level: false }, Vec3::new(at, 64.0, at), Vec3::UP));
    assert_eq!(play.spawns(), [imp(1.0), imp(2.0)]);
    assert_eq!(play.changes(), [(50, Change::Remove(3)), (50, Change::Remove(4))]);
}

#[test]
fn teleport_navigate_and_set_facing_use_the_first_place() {
    let spawn = at(-9.5, 64.0, 0.5);
    assert_changes(&format!("TELEPORT, {ON_ALEX}, {TO_SPAWN}"), &[(0, Change::Teleport(ALEX, spawn))]);
    let keep = Place { world: 1, position: Vec3::new(1.0, 2.0, 3.0), yaw: 90.0, pitch: 10.0 };
    assert_changes(
        "TELEPORT, FinalTarget: {targetType: LOCATION, location: 'keep,1,2,3,90,10:77'}",
        &[(0, Change::Teleport(BOSS, keep))],
    );
    let walk = Change::Navigate { entity: BOSS, to: spawn, speed: 1.0, ticks: 100, teleports: false };
    assert_changes(&format!("NAVIGATE, {TO_SPAWN}"), &[(0, walk)]);
    assert_changes(&format!("NAVIGATE, {ON_ALEX}, {TO_SPAWN}"), &[]);
    assert_changes("SET_FACING, vValue: '0,0,-1'", &[(0, Change::Face(BOSS, Vec3::new(0.0, 0.0, -1.0)))]);
}

#[test]
fn the_plain_actions_have_their_defaults() {
    let sound =
        Effect::Sound { place: Place::new(0, HOME), sound: "entity.pillager.ambient".into(), volume: 1.0, pitch: 1.0 };
    assert_effect("PLAY_SOUND, sValue: entity.pillager.ambient", sound);
    assert_changes(&format!("SET_ON_FIRE, duration: 60, {ON_ALEX}"), &[(0, Change::Burn(ALEX, 60))]);
    assert_changes(&format!("VISUAL_FREEZE, {ON_ALEX}"), &[(0, Change::Frost(ALEX, 1))]);
    assert_changes("HEAL", &[(0, Change::Heal(BOSS, 1.0))]);
    assert_changes("SET_TIME, time: 18000", &[(0, Change::Time(0, 18_000))]);
    assert_changes(
        "SET_WEATHER, weather: THUNDER",
        &[(0, Change::Weather(0, Weather::Thunder)), (6_000, Change::Weather(0, Weather::Clear))],
    );
    assert_changes("REMOVE_ELITE", &[(0, Change::Remove(BOSS))]);
    assert_changes(&format!("REMOVE_ELITE, {ON_ALEX}"), &[]);
}

#[test]
fn tags_come_and_go() {
    let ask =
        "{action: MESSAGE, sValue: x, repeatEvery: 10, times: 5, Target: ALL_PLAYERS, Conditions: {hasTags: [hot]}}";
    let mut play = on_hit(
        &format!(
            "{{action: TAG, tags: [hot], duration: 35}}, {{action: UNTAG, tags: [hot], wait: 5, duration: 10}}, {ask}"
        ),
        "",
    );
    assert_eq!(play.hit().step(50).ticks_of_messages(), [1, 21, 31]);
}

#[test]
fn strike_lightning_hurts_and_burns_within_three_blocks() {
    let mut play = on_hit(&format!("{{action: STRIKE_LIGHTNING, {ON_ALEX}}}"), "");
    let [near, _] = [8.7, 8.9].map(|x| play.model.add(Role::Mob, at(x, 64.0, 0.5)));
    play.hit();
    assert_eq!(play.model.log[0], (0, Did::Effect(Effect::Lightning(at(5.5, 64.0, 0.5)))));
    assert_eq!(play.hurts(), [(0, (ALEX, Harm::Lightning)), (0, (near, Harm::Lightning))]);
    assert_eq!(play.burnt(), [ALEX, near]);
}

#[test]
fn what_falls_starts_its_landing_scripts_at_the_corner_of_its_block() {
    for (action, thing, is_removed) in [
        ("SPAWN_FALLING_BLOCK, material: SAND", Thing::FallingBlock("sand".into()), true),
        ("SUMMON_ENTITY, sValue: Chicken", Thing::Entity("chicken".into()), false),
    ] {
        let mut play = scripted(&format!(
            "A: {{Events: [EliteMobDamagedByPlayerEvent], Actions: [{{action: {action}, vValue: '0.2,0,0', landingScripts: [B], {ABOVE}}}]}}
B: {{Actions: [{{action: PLAY_SOUND, sValue: x, Target: {{targetType: LANDING_LOCATION, offset: '9,9,9'}}}}]}}"
        ));
        play.hit().step(40);
        assert_eq!(play.spawns(), [(0, (thing, Vec3::new(0.5, 66.0, 0.5), Vec3::new(0.2, 0.0, 0.0)))]);
        assert_eq!(play.sounded(), [Vec3::new(2.0, 64.0, 0.0)]);
        assert_eq!(play.model.beings.contains_key(&3), !is_removed);
    }
}

#[test]
fn a_summoned_projectile_is_the_bosss_shot_and_leaves_from_the_place() {
    let mut play =
        on_hit(&format!("{{action: SUMMON_ENTITY, sValue: ARROW, vValue: '0,3,0', duration: 10, {ABOVE}}}"), "");
    play.hit().step(20);
    let arrow = Thing::Projectile { kind: "arrow".into(), item: None, gravity: 0.05, is_harmless: false };
    assert_eq!(play.spawns(), [(0, (arrow, Vec3::new(0.5, 66.0, 0.5), Vec3::new(0.0, 3.0, 0.0)))]);
    assert_eq!(play.changes(), [(10, Change::Remove(3))]);
}

#[test]
fn a_rocket_has_a_burst_for_each_type_with_the_nth_colours_or_the_last() {
    let keys = "fireworkEffects: [[RED], [LIME, NAVY]], fireworkEffectTypes: [BALL, STAR, CREEPER], power: 1";
    let mut play = on_hit(&format!("{{action: SPAWN_FIREWORKS, {keys}, vValue: '0,0.1,0'}}"), "");
    play.hit().step(40);
    let dust = play.pick(|did| match did {
        Did::Effect(Effect::Particles { cloud, .. }) => cloud.colours.first().copied(),
        _ => None,
    });
    assert_eq!(
        dust.iter().map(|(_, colour)| *colour).collect::<Vec<_>>(),
        [0xff0000, 0x00ff00, 0x000080, 0x00ff00, 0x000080]
    );
    assert!((20..32).contains(&dust[0].0), "the game's fuse is 10 ticks for each power, and up to 11 more");
    assert_eq!(play.spawns()[0].1.2, Vec3::new(0.0, 0.1, 0.0));
}

#[test]
fn modify_damage_multiplies_the_hit_but_not_from_a_called_script() {
    let mut play = scripted(
        "A: {Events: [EliteMobDamagedByPlayerEvent], Actions: [{action: MODIFY_DAMAGE, multiplier: 0.5, scripts: [B]}]}
B: {Events: [EliteMobDamagedEvent], Actions: [{action: MODIFY_DAMAGE, multiplier: 3}]}",
    );
    assert_eq!(play.judge(Event::HitByPlayer, "arrow"), Some(0.5));
    assert_eq!(play.judge(Event::Hurt, "arrow"), Some(3.0));
    assert_eq!(play.judge(Event::HitsPlayer, "arrow"), Some(1.0));
}

#[test]
fn run_script_starts_all_or_one_and_once_whatever_the_targets() {
    let says = |name| format!("{name}: {{Actions: [{{action: MESSAGE, sValue: {name}, {ON_ALEX}}}]}}");
    let play = |keys: &str| {
        let first = format!(
            "A: {{Events: [EliteMobDamagedByPlayerEvent], Actions: [{{action: RUN_SCRIPT, scripts: [B, C], {keys}}}]}}"
        );
        let mut play = scripted(&[first, says("B"), says("C")].join("\n"));
        play.hit().step(200).messages().into_iter().map(|(_, text)| text).collect::<String>()
    };
    assert_eq!(play("Target: NEARBY_ELITES"), "BC");
    let drawn = play("onlyRunOneScript: true, repeatEvery: 1, times: 200");
    assert_eq!(drawn.len(), 200);
    assert!((75..=125).contains(&drawn.matches('B').count()));
}

#[test]
fn play_animation_does_nothing_and_says_so() {
    let (book, warnings, unsupported) =
        compile("A: {Events: [EliteMobSpawnEvent], Actions: [{action: PLAY_ANIMATION, sValue: roar}]}");
    assert_eq!((warnings.len(), unsupported), (1, vec!["the animation `roar` on line 1".to_owned()]));
    assert_eq!(Play::new(vec![book]).cue(Event::Spawn).take(), []);
}

#[test]
fn debug_marks_the_targets() {
    assert_eq!(
        on_hit(&format!("{{action: HEAL, debug: true, {ON_ALEX}}}"), "").hit().points(),
        [Vec3::new(5.5, 64.0, 0.5)]
    );
}
