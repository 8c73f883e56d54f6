//! Events, cooldowns, and the timing of actions.

use super::*;

fn say(keys: &str) -> String {
    format!("{{action: MESSAGE, sValue: x, Target: ALL_PLAYERS, {keys}}}")
}

#[test]
fn each_event_starts_the_scripts_that_list_it() {
    for (name, event) in Event::NAMES {
        let mut play = scripted(&format!("A: {{Events: [{name}], Zone: {{radius: 1}}, Actions: [{}]}}", say("")));
        Event::NAMES.iter().for_each(|&(_, other)| _ = play.cue(other));
        assert_eq!((event.name(), play.messages().len()), (name, 1));
    }
}

#[test]
fn waits_count_from_the_scripts_start() {
    let actions =
        ["wait: 30", "", "wait: 10, repeatEvery: 5, times: 2", "repeatEvery: 7, times: 2"].map(say).join(", ");
    assert_eq!(on_hit(&actions, "").hit().step(100).ticks_of_messages(), [0, 1, 8, 10, 15, 30]);
}

#[test]
fn death_ends_only_an_action_that_repeats_without_times() {
    let after_death = |keys| {
        let mut play = on_hit(&say(keys), "");
        play.hit().step(5).die().step(45).ticks_of_messages()
    };
    assert_eq!(after_death("repeatEvery: 10"), [1]);
    assert_eq!(after_death("repeatEvery: 10, times: 3"), [1, 11, 21]);
    assert_eq!(after_death("repeatEvery: 10, times: 0"), [1, 11, 21, 31, 41]);
    assert_eq!(after_death("wait: 20"), [20]);
    assert_eq!(after_death("wait: 20, Conditions: {isAlive: true}"), [0; 0]);
}

#[test]
fn a_range_has_both_its_ends_and_nothing_beyond() {
    let mut play = on_hit(&say("wait: 10~12"), "");
    (0..60).for_each(|_| _ = play.hit());
    let mut ticks = play.step(20).ticks_of_messages();
    ticks.dedup();
    assert_eq!(ticks, [10, 11, 12]);

    let mut play = on_hit("{action: HEAL, amount: 0.5~2, repeatEvery: 1, times: 100}", "");
    let is_within =
        |(_, change): &(u64, Change)| matches!(change, Change::Heal(_, amount) if (0.5..=2.0).contains(amount));
    assert_eq!(play.hit().step(100).changes().iter().filter(|it| is_within(it)).count(), 100);
}

#[test]
fn a_script_waits_for_its_cooldowns_only_if_it_has_both() {
    for (cooldowns, expected) in
        [("local: 25, global: 5", &[0, 30][..]), ("local: 5, global: 25", &[0, 30]), ("global: 25", &[0, 10, 20, 30])]
    {
        let mut play = on_hit(&say(""), &format!("Cooldowns: {{{cooldowns}}}"));
        (0..4).for_each(|_| _ = play.hit().step(10));
        assert_eq!(play.ticks_of_messages(), expected, "{cooldowns}");
    }
}

#[test]
fn the_shared_flag_lasts_until_the_last_global_ends_and_a_call_passes_it_by() {
    let mut play = scripted(&format!(
        "Long: {{Events: [EliteMobSpawnEvent], Actions: [], Cooldowns: {{global: 50}}}}
Short: {{Events: [EliteMobSpawnEvent], Actions: [], Cooldowns: {{global: 10}}}}
Caller: {{Events: [EliteMobHealEvent], Actions: [{{action: RUN_SCRIPT, scripts: [A]}}]}}
A: {{Events: [EliteMobDamagedByPlayerEvent], Actions: [{}], Cooldowns: {{local: 100, global: 1}}}}",
        say("")
    ));
    play.cue(Event::Spawn).step(49).hit().step(1).hit().step(10).cue(Event::Heal).step(99).hit().step(1).hit();
    assert_eq!(play.ticks_of_messages(), [50, 60, 160]);
    assert!(play.model.traces.contains(
        &"`A` on line 4: not started by EliteMobDamagedByPlayerEvent: the shared cooldown has 1 ticks left".into()
    ));
}

#[test]
fn a_failed_condition_costs_no_cooldown() {
    let mut play = on_hit(
        &say(""),
        "Cooldowns: {local: 100, global: 100}, Conditions: {Target: {targetType: NEARBY_PLAYERS, range: 2}, targetCountGreaterThan: 0}",
    );
    assert_eq!(play.hit().step(1).put(ALEX, 1.0, 64.0, 0.0).hit().ticks_of_messages(), [1]);
    assert!(play.model.traces[0].ends_with("`targetCountGreaterThan` does not hold"));
}

#[test]
fn zone_events_reach_only_the_script_whose_zone_was_crossed() {
    let watch = |name, event, radius| {
        format!(
            "{name}: {{Events: [{event}], Zone: {{radius: {radius}}}, Actions: [{{action: MESSAGE, sValue: {name}, Target: DIRECT_TARGET}}]}}"
        )
    };
    let mut play = scripted(
        &[watch("In", "ZoneEnterEvent", 4), watch("Out", "ZoneLeaveEvent", 4), watch("Core", "ZoneEnterEvent", 1)]
            .join("\n"),
    );
    play.cue(Event::Spawn).step(5).put(ALEX, 3.0, 64.0, 0.5).step(5).put(ALEX, 9.0, 64.0, 0.5).step(5);
    play.die().put(ALEX, 0.5, 64.0, 0.5).step(5);
    assert_eq!(play.messages(), [(6, "In".into()), (11, "Out".into())]);
}

#[test]
fn a_regional_boss_that_nobody_is_near_does_not_repeat() {
    let mut play = on_hit(&[say("repeatEvery: 10"), say("wait: 15")].join(", "), "");
    play.hit().step(5).model.is_asleep = true;
    play.step(20).model.is_asleep = false;
    assert_eq!(play.step(10).ticks_of_messages(), [1, 15, 31]);
}

#[test]
fn after_an_edit_a_waiting_action_is_still_itself() {
    let mut play = on_hit(&say("wait: 100"), "");
    play.hit().step(20);
    play.model.books =
        on_hit(&format!("{{action: DAMAGE, wait: 5000, Target: ALL_PLAYERS}}, {}", say("wait: 100")), "").model.books;
    play.step(100);
    assert_eq!((play.ticks_of_messages(), play.hurts()), (vec![100], vec![]));
}

#[test]
fn a_direct_target_who_has_left_the_world_is_not_fetched_back() {
    let mut play = on_hit("{action: TELEPORT, wait: 10, Target: DIRECT_TARGET, FinalTarget: SELF}", "");
    play.hit().model.edit(ALEX).place.world = 1;
    assert_eq!(play.step(20).changes(), []);
}
