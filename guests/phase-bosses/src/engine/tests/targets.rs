//! Each type of target, and tracking.

use super::*;

/// Beside the boss and Alex: a player in the corner of the box of 20, one just outside it, and one in another world; a
/// cow; and another boss.
fn crowd(play: &mut Play) -> [EntityId; 5] {
    [
        play.model.add(Role::Player, at(20.7, 83.9, -19.7)),
        play.model.add(Role::Player, at(20.9, 64.0, 0.5)),
        play.model.add(Role::Player, Place::new(1, HOME)),
        play.model.add(Role::Mob, at(3.0, 64.0, 0.5)),
        play.model.add(Role::Elite, at(-3.0, 64.0, 0.5)),
    ]
}

#[test]
fn each_target_gives_its_entities() {
    let [corner, outside, elsewhere, cow, elite] = crowd(&mut scripted("{}"));
    let cases: [(&str, &[EntityId]); 12] = [
        ("SELF", &[BOSS]),
        ("SELF_SPAWN", &[BOSS]),
        ("DIRECT_TARGET", &[ALEX]),
        ("NEARBY_PLAYERS", &[ALEX, corner]),
        ("NEARBY_PLAYERS, range: 4.6, offset: '5,0,0'", &[]),
        ("NEARBY_MOBS", &[cow, elite]),
        ("NEARBY_ELITES", &[elite]),
        ("WORLD_PLAYERS", &[ALEX, corner, outside]),
        ("ALL_PLAYERS", &[ALEX, corner, outside, elsewhere]),
        ("ZONE_FULL, coverage: 0", &[ALEX]),
        ("ZONE_BORDER", &[ALEX]),
        ("LOCATION, location: 'same_as_boss,5.5,64,0.5'", &[]),
    ];
    for (target, expected) in cases {
        let mut play =
            on_hit(&format!("{{action: SET_ON_FIRE, Target: {{targetType: {target}}}}}"), "Zone: {radius: 6}");
        crowd(&mut play);
        assert_eq!(play.hit().burnt(), expected, "{target}");
    }
}

#[test]
fn a_zones_filter_picks_players_elites_or_all_that_lives() {
    for (filter, expected) in [("PLAYER", &[ALEX][..]), ("ELITE", &[BOSS, 7]), ("LIVING", &[BOSS, ALEX, 6, 7])] {
        let mut play =
            on_hit("{action: SET_ON_FIRE, Target: ZONE_FULL}", &format!("Zone: {{radius: 6, filter: {filter}}}"));
        crowd(&mut play);
        assert_eq!(play.hit().burnt(), expected, "{filter}");
    }
}

#[test]
fn each_target_gives_its_places() {
    let towards_alex =
        "relativeOffset: {SourceTarget: ACTION_TARGET, DestinationTarget: DIRECT_TARGET, multiplier: 0.5}";
    let cases: [(&str, &[[f64; 3]]); 7] = [
        ("offset: '1,2,3'", &[[1.5, 66.0, 3.5]]),
        ("Target: {targetType: SELF_SPAWN}", &[[-9.5, 64.0, 0.5]]),
        ("target: NEARBY_PLAYERS, range: 9, offset: '0,1,0'", &[[5.5, 65.0, 0.5]]),
        ("TARGET: {TargetType: LOCATION, location: 'keep,1,2,3'}", &[[1.0, 2.0, 3.0]]),
        (
            "Target: {targetType: LOCATIONS, locations: ['keep,1,2,3', 'absent,0,0,0', 'same_as_boss,4,5,6,0,0']}",
            &[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]],
        ),
        (&format!("Target: {{offset: '1,0,0', {towards_alex}}}"), &[[3.5, 64.0, 0.5]]),
        ("Target: LANDING_LOCATION", &[]),
    ];
    for (keys, expected) in cases {
        let places = on_hit(&format!("{{action: PLAY_SOUND, sValue: x, {keys}}}"), "").hit().sounded();
        assert_eq!(places.iter().map(|it| [it.x, it.y, it.z]).collect::<Vec<_>>(), expected, "{keys}");
    }
}

#[test]
fn self_gives_the_last_place_of_a_dead_boss() {
    let mut play = scripted("A: {Events: [EliteMobDeathEvent], Actions: [{action: PLAY_SOUND, sValue: x, wait: 5}]}");
    assert_eq!(play.put(BOSS, 7.0, 64.0, 7.0).die().step(5).sounded(), [Vec3::new(7.0, 64.0, 7.0)]);
    assert!(play.engine.is_idle());
}

#[test]
fn an_action_without_its_direct_target_fails() {
    let mut play = on_hit("{action: HEAL, Target: DIRECT_TARGET}", "");
    assert_eq!(play.cue_with(Event::HitByPlayer, None, "").take(), []);
    assert!(play.model.traces[1].ends_with("fails: this start has no direct target"));
}

#[test]
fn a_called_script_inherits_the_target_and_the_zone() {
    for (target, expected) in [("TARGET", &[6, 7][..]), ("ZONE_FULL", &[ALEX, 8]), ("ZONE_BORDER", &[ALEX])] {
        let mut play = scripted(&format!(
            "A: {{Events: [EliteMobDamagedByPlayerEvent], Zone: {{radius: 6, borderRadius: 3}}, Actions: [{{action: RUN_SCRIPT, scripts: [B], Target: NEARBY_MOBS}}]}}
B: {{Actions: [{{action: SET_ON_FIRE, wait: 2, Target: INHERIT_SCRIPT_{target}}}]}}"
        ));
        crowd(&mut play);
        play.model.add(Role::Player, at(1.0, 64.0, 0.5));
        assert_eq!(play.hit().step(2).burnt(), expected, "{target}");
    }
}

#[test]
fn without_tracking_places_are_fixed_at_the_start_and_entities_are_not() {
    for (track, x) in [(true, 9.0), (false, 5.5)] {
        let action = format!(
            "{{action: PLAY_SOUND, sValue: x, wait: 10, Target: {{targetType: DIRECT_TARGET, track: {track}}}}}"
        );
        assert_eq!(on_hit(&action, "").hit().put(ALEX, 9.0, 64.0, 0.5).step(10).sounded(), [Vec3::new(x, 64.0, 0.5)]);
    }
    // Either `track` fixes a zone, so Alex can step out of it.
    for (of_action, of_zone, is_hit) in [(true, true, true), (false, true, false), (true, false, false)] {
        let action =
            format!("{{action: SET_ON_FIRE, wait: 10, Target: {{targetType: ZONE_FULL, track: {of_action}}}}}");
        let mut play =
            on_hit(&action, &format!("Zone: {{radius: 2, Target: {{targetType: NEARBY_PLAYERS, track: {of_zone}}}}}"));
        assert_eq!(play.hit().put(ALEX, 9.0, 64.0, 0.5).step(10).burnt() == [ALEX], is_hit);
    }
}

#[test]
fn coverage_thins_places_and_its_draw_is_fixed_with_them() {
    let shown = |keys: &str| {
        let action = format!(
            "{{action: SPAWN_PARTICLE, particles: [{{x: 0}}], repeatEvery: 1, times: 2, Target: {{targetType: ZONE_FULL, {keys}}}}}"
        );
        let mut play = on_hit(&action, "Zone: {shape: CUBOID, x: 30, y: 1}");
        let first = play.hit().step(1).points();
        play.take();
        (first.len(), first == play.step(1).points())
    };
    assert_eq!(shown("coverage: 1"), (900, true));
    assert!(matches!(shown(""), (230..=310, false)), "0.3 of 900");
    assert!(matches!(shown("coverage: 0.1, track: false"), (60..=120, true)));
}
