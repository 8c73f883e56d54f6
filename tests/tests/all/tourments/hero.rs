use super::*;

fn player(game: &mut Game) -> Value {
    game.run("player Alex status")
}

#[test]
fn near_an_enemy_a_player_has_200_hp_and_a_sidebar_and_afterwards_their_own_health() {
    let mut duel = Duel::new("rat", -2.0);
    duel.next_wound();
    duel.game.run("as Alex tourments strike low\ntick step 10");
    duel.stand_off(2.0);
    duel.game.run("as Alex tourments strike low\ntick step 1");
    let hero = player(&mut duel.game);
    assert_eq!((number(&hero["health"]), number(&hero["max_health"])), (176.0, 200.0));
    assert_eq!(hero["sidebar"], json!(["Tourments", "HP: 176/200", "Energy: 100/100", "XP: 34"]));

    duel.game.step(200);
    let after = player(&mut duel.game);
    assert_eq!((number(&after["max_health"]), &after["sidebar"]), (20.0, &json!([])));
    assert!((number(&after["health"]) - 17.6).abs() < 1e-6);
}

#[test]
fn players_far_from_any_enemy_are_left_alone() {
    let mut duel = Duel::new("rat", -100.0);
    assert_has(&duel.game.text("as Alex tourments strike low"), &["No enemy is near"]);
    duel.game.run("as Alex tourments parry\ntick step 5");
    assert_eq!(number(&player(&mut duel.game)["max_health"]), 20.0);
}

#[test]
fn one_who_leaves_in_mid_fight_comes_back_with_their_own_health() {
    let mut duel = Duel::new("rat", -2.0);
    duel.game.run("tick step 1\nplayer Alex leave\ntick step 1\nplayer Alex spawn 100 64 0");
    assert_eq!(number(&player(&mut duel.game)["max_health"]), 20.0);
}

#[test]
fn there_is_one_strike_in_10_ticks_and_it_has_a_reach() {
    let mut duel = Duel::new("sentinelle", -3.0);
    assert_eq!(duel.strike("high"), 1.0);
    assert_eq!(duel.game.run("tick step 9\nas Alex tourments strike high")["struck"], false);
    duel.game.step(1);
    assert_eq!(duel.strike("high"), 1.0);
    duel.game.step(10);
    duel.stand_off(4.0);
    assert_eq!(duel.strike("high"), 0.0);
}

#[test]
fn energy_refills_at_5_a_second() {
    let mut duel = Duel::in_folder(folder(), "sentinelle 0.0 64 0.0 99 1", -5.0);
    duel.game.run("tourments var 1 1");
    duel.wait_for("open");
    duel.game.run("as Alex tourments parry");
    duel.next_wound();
    duel.game.run("tourments clear");
    let energies = [0, 20, 20, 60].map(|ticks| {
        duel.game.step(ticks);
        number(&duel.status()["energy"])
    });
    assert_eq!(energies, [80.0, 85.0, 90.0, 100.0]);
}

#[test]
fn the_heros_defence_counts_and_armour_does_not() {
    for (config, damage) in [("", 24.0), ("hero: {defense: 10}", 14.0), ("hero: {defense: 99}", 1.0)] {
        let mut duel = Duel::in_folder(configured(config), "rat 0.0 64 0.0", -2.0);
        duel.game.run("player Alex equip diamond_chestplate[enchantments={protection:4}]");
        assert_eq!(duel.next_wound(), damage);
    }
}

#[test]
fn a_stand_ins_attack_is_a_strike_whatever_it_holds() {
    let mut duel = Duel::new("grandPutride", -3.0);
    let attack = format!("player Alex attack {}", duel.enemy);
    duel.game.run("player Alex equip netherite_sword");
    assert_eq!([0, 1].map(|_| number(&duel.game.run(&attack)["dealt"])), [3.0, 0.0]);

    let mut duel = Duel::new("rat", -2.0);
    assert_eq!(number(&duel.game.run(&format!("player Alex attack {}", duel.enemy))["dealt"]), 0.0);
    assert_has(&duel.game.take_messages().join("\n"), &["Strike neutral: too high for the Rat"]);
}

#[test]
fn a_stand_in_can_fight() {
    let mut duel = Duel::new("sangsueVolante", -8.0);
    duel.game.run("player Alex fight @e[owner=tourments]");
    duel.wait_for("gone");
    assert_eq!(duel.status()["xp"], 24);
}

#[test]
fn other_hits_meet_the_same_defence() {
    let mut duel = Duel::new("rat", -20.0);
    assert_eq!(number(&duel.game.run(&format!("damage {} 10 arrow by Alex", duel.enemy))["dealt"]), 7.0);
}

#[test]
fn enemies_pass_over_creative_players() {
    let mut duel = Duel::new("sangsueVolante", -5.0);
    duel.game.run("gamemode creative Alex");
    assert!(duel.watch(20).iter().all(|leech| leech["state"] == "perched"));
}
