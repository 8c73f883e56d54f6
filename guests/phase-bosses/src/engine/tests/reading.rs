//! Mistakes in scripts.

use super::*;

/// Returns the one warning about a script that stands between two good ones, and how many actions are left in all.
#[track_caller]
fn with_mistake(script: &str) -> (String, usize) {
    let good = "{Events: [EliteMobSpawnEvent], Actions: [{action: HEAL}]}";
    let (book, mut warnings, unsupported) =
        compile(&format!("First: {good}\nBad:\n  Events: [EliteMobSpawnEvent]\n{script}\nLast: {good}"));
    assert_eq!((warnings.len(), unsupported.len()), (1, 1), "{warnings:#?}");
    (warnings.remove(0), book.actions().count() - 2)
}

#[test]
fn a_mistake_has_its_line_and_a_suggestion_and_costs_only_its_action_or_script() {
    let cases = [
        (
            "  Actions:\n  - action: HEAL\n  - action: MESAGE",
            "f.yml:6: an action of the script `Bad` is skipped",
            "did you mean `MESSAGE`?",
            1,
        ),
        ("  Actions:\n  - {action: HEAL, wait: 1.5}", "f.yml:5:", "`1.5` is not a whole number; write `20`", 0),
        ("  Actions:\n  - {action: HEAL, wiat: 5}", "f.yml:5: `wiat` has no effect here", "did you mean `wait`?", 1),
        ("  Actions:\n  - {action: POTION_EFFECT, potionEffectType: SLOW}", "f.yml:5:", "`amplifier` is missing", 0),
        (
            "  Actions:\n  - {action: HEAL, scripts: [last]}",
            "f.yml:5: a call is skipped: this file has no `last`",
            "did you mean `Last`?",
            1,
        ),
        (
            "  Actions:\n  - {action: PUSH, vValue: '1,2'}",
            "f.yml:5: `1,2` is not a vector, so 0,0,0 is used",
            "write `x,y,z`",
            1,
        ),
        ("  Actions:\n  - {action: HEAL, Target: NEARBY_PLAYER}", "f.yml:5:", "did you mean `NEARBY_PLAYERS`?", 0),
        ("  Actions:\n  - {action: HEAL, Target: NEARBY_FOES}", "f.yml:5:", "is not known as a `targetType`", 0),
        (
            "  Actions:\n  - {action: HEAL, Target: LOCATION, location: '1,2,3'}",
            "f.yml:5:",
            "write `same_as_boss,x,y,z,yaw,pitch`",
            0,
        ),
        ("  Actions:\n  - {action: HEAL, Target: ZONE_FULL}", "f.yml:5:", "its script has no `Zone`", 0),
        ("  Actions:\n  - {action: MODIFY_DAMAGE}", "f.yml:5:", "there is no hit for it to change", 0),
        (
            "  Actions:\n  - {action: RUN_COMMAND_AS_CONSOLE, sValue: $playerName}",
            "f.yml:5:",
            "a placeholder cannot choose",
            0,
        ),
        ("  Actions:\n  - {action: PLAY_SOUND, sValue: wrong}", "f.yml:5: a sound is skipped", "unknown wrong", 1),
        ("  Actions:\n  - HEAL", "f.yml:5:", "should be a section of keys", 0),
        ("  Actions:\n  - {action: [HEAL]}", "f.yml:5:", "one value is needed", 0),
        (
            "  Zone: {shape: SPEHRE}\n  Actions: [{action: HEAL}]",
            "f.yml:4: the script `Bad` is skipped",
            "did you mean `SPHERE`?",
            0,
        ),
        (
            "  Zone: {shape: CONE}\n  Actions: [{action: HEAL}]",
            "f.yml:4: the script `Bad` is skipped",
            "`Target2` is missing",
            0,
        ),
        (
            "  Cooldown: {local: 5}\n  Actions: [{action: HEAL}]",
            "f.yml:4: `Cooldown` has no effect",
            "did you mean `Cooldowns`?",
            1,
        ),
        ("", "f.yml:2: the script `Bad` is skipped", "it has no `Actions`", 0),
    ];
    for (script, start, words, actions) in cases {
        let (warning, left) = with_mistake(script);
        assert!(warning.starts_with(start) && warning.contains(words), "{warning}");
        assert_eq!(left, actions, "{warning}");
    }
}

#[test]
fn an_unknown_event_and_a_script_that_nothing_starts_are_named() {
    let (_, warnings, _) = compile("A:\n  Events:\n  - EliteMobSpawnedEvent\n  Actions: []");
    assert!(warnings[0].starts_with("f.yml:1: nothing starts `A`"), "{warnings:?}");
    assert!(
        warnings[1].starts_with("f.yml:3:") && warnings[1].ends_with("did you mean `EliteMobSpawnEvent`?"),
        "{warnings:?}"
    );
}
