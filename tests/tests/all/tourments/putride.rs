use super::*;

/// No rat comes in the course of a test.
const NO_RATS: &str = "ticks-between-rats: 100000";

fn boss(keys: &str, hero_x: f64) -> Duel {
    let config = format!("rat: {{attack-range: 0, patrol-range: 0}}\nputride: {{{keys}}}");
    Duel::in_folder(configured(&config), "grandPutride 0.0 64 0.0", hero_x)
}

fn rats(duel: &mut Duel) -> usize {
    list(&duel.status()["enemies"]).iter().filter(|enemy| enemy["kind"] == "rat").count()
}

/// Dashes in for some strikes at the belly, and out again.
fn harry(duel: &mut Duel, strikes: u32) {
    for _ in 0..strikes {
        duel.stand_off(3.0);
        duel.strike("level");
        duel.stand_off(9.0);
        duel.game.step(TICKS_BETWEEN_STRIKES);
    }
}

fn feed(duel: &mut Duel) {
    duel.game.run("tourments spawn rat -2.0 64 1.0");
    duel.wait_for("chewing");
    assert_eq!(rats(duel), 0);
    duel.wait_for("resting");
}

#[test]
fn it_never_leaves_its_spot_and_nobody_gets_past_it() {
    let mut duel = boss(NO_RATS, -10.0);
    for z in [0.0, 3.0, -8.0] {
        duel.move_hero(-4.0, z);
        duel.game.run(&format!("player Alex walk 10.0 64 {z:?}"));
        for _ in 0..60 {
            duel.game.step(1);
            duel.heal_hero();
            let [x, _, z] = position(&duel.enemy());
            assert!(number(&duel.status()["x"]) < 0.0 && [x, z] == [0.0, 0.0]);
        }
    }
}

#[test]
fn it_slams_a_hero_at_its_belly_for_30() {
    let mut duel = boss(NO_RATS, -2.0);
    duel.wait_until(|duel| {
        duel.heal_hero();
        duel.stand_off(2.0);
        duel.state() == "slamming"
    });
    assert_eq!(duel.next_wound(), 30.0);
}

#[test]
fn its_jump_makes_a_shock_wave_that_deals_60_and_throws_the_hero_back() {
    let mut duel = boss(NO_RATS, -5.0);
    duel.wait_for("jumping");
    assert!(number(&duel.watch(5)[4]["y"]) > 65.5);
    assert_eq!((duel.next_wound(), duel.enemy()["y"].take()), (60.0, json!(64.0)));
    duel.game.step(20);
    assert!(number(&duel.status()["x"]) < -9.0);
}

#[test]
fn a_hero_who_backs_away_at_the_warning_is_not_hurt() {
    let mut duel = boss(NO_RATS, -3.0);
    for attack in ["slamming", "crouching"] {
        duel.wait_until(|duel| {
            let state = duel.state();
            duel.stand_off(if state == "resting" || state == attack { 3.0 } else { 9.0 });
            state == attack
        });
        duel.game.run("player Alex walk -8.0 64 0.0");
        duel.wait_for("resting");
        duel.game.run("player Alex stop");
        assert_eq!(duel.hero_hp(), 200.0, "{attack}");
    }
}

#[test]
fn its_defence_is_60_and_17_at_the_belly() {
    let folder = configured("hero: {attack: 65}\nputride: {hp: 1000}");
    let mut duel = Duel::in_folder(folder, "grandPutride 0.0 64 0.0", -3.0);
    for (stroke, damage) in [("high", 5.0), ("low", 5.0), ("level", 48.0), ("neutral", 48.0)] {
        assert_eq!(duel.strike(stroke), damage, "{stroke}");
        duel.game.step(TICKS_BETWEEN_STRIKES);
    }
}

#[test]
fn a_rat_arrives_every_4_seconds() {
    let mut duel = boss("reach: 0", -10.0);
    duel.wait_until(|duel| rats(duel) == 1);
    assert_eq!([2, 3].map(|count| duel.wait_until(|duel| rats(duel) == count)), [80, 80]);
}

#[test]
fn a_swallowed_rat_heals_6() {
    let mut duel = boss(&format!("{NO_RATS}, swallow-chance: 1"), -9.0);
    harry(&mut duel, 3);
    assert_eq!(duel.enemy_hp(), 240.0 - 3.0 * 3.0);
    feed(&mut duel);
    assert_eq!((duel.enemy_hp(), duel.status()["xp"].take()), (237.0, json!(0)));
}

#[test]
fn a_spat_rat_is_a_hairball_that_deals_20_and_can_be_parried() {
    let mut duel = boss(&format!("{NO_RATS}, swallow-chance: 0"), -7.0);
    feed(&mut duel);
    assert_eq!(duel.next_wound(), 20.0);
    feed(&mut duel);
    duel.game.run("as Alex tourments parry");
    assert_eq!(duel.next_wound(), 1.0);
}

#[test]
fn left_to_itself_it_swallows_some_rats_and_spits_others() {
    let mut duel = boss(NO_RATS, -7.0);
    let spat = (0..20).filter(|_| {
        duel.heal_hero();
        feed(&mut duel);
        !list(&duel.status()["projectiles"]).is_empty()
    });
    assert!((1..20).contains(&spat.count()));
}

#[test]
fn it_vomits_after_2_rats_and_8_hits_for_15_and_poison() {
    for (rats, hits) in [(1, 8), (2, 7)] {
        let mut duel = boss(&format!("{NO_RATS}, swallow-chance: 1"), -9.0);
        harry(&mut duel, hits);
        (0..rats).for_each(|_| feed(&mut duel));
        assert!(duel.watch(80).iter().all(|boss| boss["state"] == "resting"), "{rats} rats and {hits} hits");
        if rats < 2 {
            feed(&mut duel)
        } else {
            harry(&mut duel, 1)
        }

        duel.wait_for("retching");
        duel.stand_off(2.0);
        assert_eq!(duel.next_wound(), 15.0);
        assert_eq!(duel.game.run("player Alex status")["effects"], json!(["minecraft:poison"]));
        duel.stand_off(9.0);
        assert!(duel.watch(80).iter().all(|boss| boss["state"] == "resting"), "it starts counting again");
        assert!(duel.hero_hp() < 185.0);
    }
}

#[test]
fn the_fight_is_won_at_a_quarter_of_its_hp_and_it_lives_on() {
    let mut duel = boss(NO_RATS, -9.0);
    harry(&mut duel, 19);
    let bar = duel.game.run("player Alex status")["boss_bars"][0].take();
    assert_eq!((duel.enemy_hp(), duel.state().as_str()), (183.0, "resting"));
    assert_eq!(bar["title"], "Grand Putride (3 HP to go)");
    harry(&mut duel, 3);
    assert_eq!((duel.enemy_hp(), duel.state().as_str()), (180.0, "beaten"));
    assert_eq!(duel.status()["xp"], 500);

    duel.game.run("player Alex walk 5.0 64 0.0\ntick step 100");
    let hero = duel.game.run("player Alex status");
    assert_eq!((number(&hero["x"]).round(), duel.hero_hp(), &hero["boss_bars"]), (5.0, 200.0, &json!([])));
}

#[test]
fn no_hit_kills_it() {
    let mut duel = boss(NO_RATS, -9.0);
    duel.game.run(&format!("damage {0} 5000\ndamage {0} 5000", duel.enemy));
    assert_eq!((duel.enemy_hp(), duel.state().as_str()), (180.0, "beaten"));
}
