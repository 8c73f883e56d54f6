//! Scripts that ask for too much.

use super::*;

#[test]
fn what_would_go_on_for_ever_ends_ten_minutes_after_its_boss_or_when_it_is_halted() {
    let say = |keys| format!("{{action: MESSAGE, sValue: x, Target: ALL_PLAYERS, {keys}}}");
    let mut play = on_hit(&say("repeatEvery: 5000, times: 0"), "");
    assert_eq!(play.hit().die().step(15_001).ticks_of_messages(), [1, 5_001, 10_001]);
    assert!(play.engine.is_idle());

    let mut play = on_hit(&say("wait: 10, scripts: [A]"), "");
    play.hit().die().step(15).call(|engine, _| engine.halt(|_| true));
    assert_eq!(play.step(50).ticks_of_messages(), [10, 20]);
}

#[track_caller]
fn assert_warned(play: &Play, words: &str) {
    assert!(
        play.model.warnings.iter().any(|it| it.contains(words) && it.starts_with("a.yml")),
        "{:#?}",
        play.model.warnings
    );
}

#[test]
fn scripts_that_call_each_other_for_ever_are_slowed_and_leave_room_for_the_rest() {
    let mut play = scripted(
        "A: {Events: [EliteMobDamagedByPlayerEvent], Actions: [{action: RUN_SCRIPT, scripts: [B, B]}]}
B: {Actions: [{action: RUN_SCRIPT, scripts: [A, A]}]}
C: {Events: [EliteMobHealEvent], Actions: [{action: MESSAGE, sValue: x, wait: 2, Target: ALL_PLAYERS}]}",
    );
    play.hit().step(20).cue(Event::Heal).step(5);
    assert_warned(&play, "scripts call each other without end, so they are slowed to 32 calls a tick");
    assert_eq!((play.engine.state().waiting.len(), play.ticks_of_messages()), (2, vec![22]));
}

#[test]
fn a_script_that_doubles_in_every_tick_is_bounded() {
    let mut play = on_hit("{action: RUN_SCRIPT, scripts: [A, A], wait: 1}", "");
    play.hit().step(200);
    assert_warned(&play, "too many actions wait");
    assert_warned(&play, "is slowed");
    assert!(play.engine.state().waiting.len() <= 500);
}

#[test]
fn a_zone_of_radius_10000_holds_everyone_and_has_bounded_places() {
    for shape in
        ["CYLINDER, height: 9999", "SPHERE", "CUBOID, x: 20000, y: 9999", "CONE, Target2: {offset: '9999,0,0'}"]
    {
        let (book, warnings, _) = compile(&format!(
            "A:
  Events: [EliteMobDamagedByPlayerEvent]
  Zone: {{radius: 10000, shape: {shape}}}
  Actions: [{{action: SET_ON_FIRE, Target: ZONE_FULL}}, {{action: PLACE_BLOCK, Target: ZONE_FULL}}]"
        ));
        assert!(warnings[0].starts_with("f.yml:3: this zone holds all who are in it, but has places only within 100"));
        let mut play = Play::new(vec![book]);
        assert_eq!(play.put(ALEX, 9_000.0, 64.0, 0.0).hit().burnt(), [ALEX], "{shape}");
        let placed = play.pick(|did| {
            if let Did::Effect(Effect::Blocks { positions, .. }) = did { Some(positions.len()) } else { None }
        });
        assert!(matches!(placed[..], [(0, 1..=16_384)]), "{shape}: {placed:?}");
    }
}

#[test]
fn a_summon_at_every_place_of_a_zone_stops_at_the_limit() {
    let mut play = on_hit("{action: SUMMON_REINFORCEMENT, sValue: imp.yml, Target: ZONE_FULL}", "Zone: {radius: 30}");
    assert_eq!(play.hit().spawns().len(), 100);
    assert_warned(&play, "`A` on line 1: an action is done at only 256 places of its zone");
    assert_warned(&play, "it summons no more: its boss has 100 followers already");
}

#[test]
fn a_slowed_boss_keeps_the_order_and_the_gaps_of_its_actions() {
    let say = |wait| format!("{{action: MESSAGE, sValue: x, wait: {wait}, Target: ALL_PLAYERS}}");
    let mut play = on_hit(&[say(5), say(35)].join(", "), "");
    play.hit().model.has_fuel = false;
    play.step(20).model.has_fuel = true;
    assert_eq!(play.step(50).ticks_of_messages(), [21, 51]);
}
