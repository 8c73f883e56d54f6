//! Each condition, and what blocking and filtering make of a failure.

use super::*;

/// The boss has the tags `a` and `b`.
fn starts(conditions: &str) -> bool {
    let mut play = scripted(&format!(
        "T: {{Events: [EliteMobSpawnEvent], Actions: [{{action: TAG, tags: [a, b]}}]}}
A: {{Events: [EliteMobDamagedByPlayerEvent], Actions: [{{action: SET_ON_FIRE}}], Conditions: {{{conditions}}}}}"
    ));
    play.cue(Event::Spawn).hit().burnt() == [BOSS]
}

#[test]
fn each_test_holds_fails_and_can_be_inverted() {
    let cases = [
        ("isAlive", "true", "false", "runIfAliveIs"),
        ("hasTags", "[a, b]", "[a, c]", "runIfHasTagIs"),
        ("doesNotHaveTags", "[a, c]", "[a, b]", "runIfDoesNotHaveTagIs"),
        ("locationIsAir", "true", "false", "runIfLocationIsAirIs"),
        ("isOnFloor", "true", "false", "runIfIsOnFloorIs"),
        ("isStandingOnMaterial", "DIRT", "STONE", "runIfIsStandingOnMaterialIs"),
        ("randomChance", "1", "0", "runIfRandomChanceIs"),
        ("targetCountLowerThan", "2", "1", "runIfTargetCountLowerThanIs"),
        ("targetCountGreaterThan", "0", "1", "runIfTargetCountGreaterThanIs"),
    ];
    for (key, holds, fails, inverter) in cases {
        let outcomes = [(holds, true), (fails, true), (holds, false), (fails, false)];
        let outcomes = outcomes.map(|(value, wanted)| starts(&format!("{key}: {value}, {inverter}: {wanted}")));
        assert_eq!(outcomes, [true, false, false, true], "{key}");
    }
    assert!(!starts("isAlive: true, hasTags: [c]"), "every key must hold");
    assert!(starts("hasTags: [c], Target: NEARBY_ELITES"), "with no entities, only the counts and the chance can fail");
    assert!(!starts("locationIsAir: true, Target: {offset: '0,-1,0'}"));
}

/// An action that burns the players every 10 ticks and calls a script. Alex is tagged but from tick 5 to 15, and Bo never.
fn burning(conditions: &str) -> (Vec<EntityId>, Vec<u64>) {
    let mut play = scripted(&format!(
        "A:
  Events: [EliteMobDamagedByPlayerEvent]
  Actions:
  - {{action: TAG, tags: [t], Target: DIRECT_TARGET}}
  - {{action: UNTAG, tags: [t], Target: DIRECT_TARGET, wait: 5, duration: 10}}
  - {{action: SET_ON_FIRE, Target: ALL_PLAYERS, repeatEvery: 10, times: 3, scripts: [B], conditions: {{hasTags: [t], {conditions}}}}}
B: {{Actions: [{{action: MESSAGE, sValue: x, Target: DIRECT_TARGET}}]}}"
    ));
    play.model.add(Role::Player, at(9.0, 64.0, 0.0));
    play.hit().step(40);
    (play.burnt(), play.ticks_of_messages())
}

#[test]
fn blocking_skips_the_action_and_its_scripts_and_ends_it() {
    assert_eq!(burning("conditionType: BLOCKING, Target: DIRECT_TARGET"), (vec![ALEX, 3], vec![1]));
}

#[test]
fn filtering_the_actions_targets_leaves_out_those_that_fail() {
    assert_eq!(burning("Target: ACTION_TARGET"), (vec![ALEX, ALEX], vec![1, 11, 21]));
}

#[test]
fn filtering_by_another_target_empties_only_that_run() {
    assert_eq!(burning("Target: DIRECT_TARGET"), (vec![ALEX, ALEX, 3, 3], vec![1, 11, 21]));
}

#[test]
fn places_are_filtered_by_their_blocks() {
    let action =
        "{action: PLAY_SOUND, sValue: x, Target: ZONE_FULL, Conditions: {isOnFloor: true, Target: ACTION_TARGET}}";
    let mut play = on_hit(action, "Zone: {shape: CUBOID, x: 1, y: 5, Target: {offset: '0,-2,0'}}");
    assert_eq!(play.hit().sounded(), [HOME]);
}
