//! The size of hits, threat, combat, and what a fight shows.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

#[test]
fn an_iron_sword_takes_three_blows_for_each_health_multiplier_whatever_the_armour() {
    let armour =
        "helmet: GOLD_HELMET\nchestplate: NETHERITE_CHESTPLATE\nleggings: CHAIN_LEGGINGS\nboots: LEATHER_BOOTS:FF0000";
    let folder = bosses(&[("a", &format!("ai: false\n{armour}"))]);
    let mut game = with_alex(&folder);
    game.run("player Alex equip iron_sword");
    let id = spawn(&mut game, "a");
    for left in (1..=15).rev() {
        assert_close(&boss(&mut game)["health"], 1_000.0 * f64::from(left) / 15.0);
        game.run(&format!("tp {id} 0 64 0\n tick step 13\n player Alex attack {id}"));
    }
    assert!(living(&mut game).is_empty());
}

#[test]
fn other_weapons_count_in_proportion_and_by_their_modifier() {
    let modifiers = "damageModifiers: ['material=STONE_AXE:multiplier=2', 'material:WOODEN_SWORD,multiplier:0.5']";
    let folder = bosses(&[("a", modifiers)]);
    for (weapon, iron_swords) in [("diamond_sword", 7.0 / 6.0), ("stone_axe", 18.0 / 6.0), ("wooden_sword", 2.0 / 6.0)]
    {
        let mut game = with_alex(&folder);
        let id = spawn(&mut game, "a");
        game.run(&format!("player Alex equip {weapon}\n player Alex attack {id}"));
        assert_close(&boss(&mut game)["health"], 1_000.0 - iron_swords * 1_000.0 / 15.0);
    }
}

#[test]
fn damage_from_the_console_or_a_plugin_is_not_scaled_even_in_a_players_name() {
    let folder = bosses(&[("a", "chestplate: IRON_CHESTPLATE")]).with_plugin("probe");
    let mut game = with_alex(&folder);
    let (id, alex) = (spawn(&mut game, "a"), player(&mut game, "Alex")["id"].take());
    game.run(&format!("damage {id} 6 player_attack by Alex"));
    game.call(json!(["combat.request-damage", { "target": id, "amount": 4, "cause": "arrow", "attacker": alex }]));
    assert_close(&boss(&mut game)["health"], 990.0);
}

#[test]
fn a_boss_hunts_and_hits_for_four_times_its_multiplier_but_never_kills_from_full_health() {
    let cases =
        [("ZOMBIE", "1.5", 14.0), ("RABBIT", "500", 1.0), ("SKELETON\nmainHand: BOW", "2", 12.0), ("STRAY", "1", 16.0)];
    for (kind, multiplier, health) in cases {
        let folder = bosses(&[("a", &format!("frozen: false\ndamageMultiplier: {multiplier}\nentityType: {kind}"))]);
        let mut game = with_alex(&folder);
        spawn(&mut game, "a");
        game.step_until(200, |game| player(game, "Alex")["health"] != 20.0);
        assert_close(&player(&mut game, "Alex")["health"], health);
    }
}

#[test]
fn the_highest_damager_within_35_blocks_is_the_target() {
    let folder = bosses(&[("a", "followDistance: 60")]);
    let mut game = with_alex(&folder);
    game.run("player Bo spawn 9 64 0");
    spawn(&mut game, "a");
    let [alex, bo] = ["Alex", "Bo"].map(|name| player(&mut game, name)["id"].take());
    for (name, amount, target) in [("Alex", 10.0, &alex), ("Bo", 9.0, &alex), ("Bo", 1.5, &bo)] {
        hit_by(&mut game, name, amount);
        assert_eq!(&boss(&mut game)["target"], target);
    }
    game.run("tp Bo 37 64 0");
    hit_by(&mut game, "Bo", 100.0);
    assert_eq!(boss(&mut game)["target"], alex);
}

#[test]
fn combat_begins_with_a_target_and_ends_when_no_player_is_in_follow_range() {
    let folder =
        bosses(&[("a", "followDistance: 12\nonCombatEnterCommands: [say begun]\nonCombatLeaveCommands: [say over]")]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    game.step(11);
    assert_has(&heard(&mut game), &["begun"]);
    game.run("tp Alex 12 64 0\n tick step 60");
    assert_eq!((boss(&mut game)["in_combat"].take(), heard(&mut game)), (json!(true), String::new()));
    game.run("gamemode spectator Alex\n tick step 21");
    assert_has(&heard(&mut game), &["over"]);
}

#[test]
fn a_neutral_boss_waits_to_be_hit() {
    let folder = bosses(&[("a", "neutral: true")]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    game.step(40);
    assert_eq!(boss(&mut game)["target"], json!(null));
    hit(&mut game, 1.0);
    assert_eq!(boss(&mut game)["target"], player(&mut game, "Alex")["id"]);
}

#[test]
fn phantoms_and_servers_that_say_so_do_not_heal() {
    let setting = ("plugins/EliteMobs/MobCombatSettings.yml", "regenerateCustomBossHealthOnCombatEnd: false");
    for folder in [bosses(&[("a", "entityType: PHANTOM")]), bosses(&[("a", "")]).with_file(setting.0, setting.1)] {
        let mut game = with_alex(&folder);
        spawn(&mut game, "a");
        hit(&mut game, 100.0);
        walk_away(&mut game);
        assert_eq!(json!([boss(&mut game)["in_combat"], boss(&mut game)["health"]]), json!([false, 900.0]));
    }
}

#[test]
fn the_bar_follows_health_and_phase_and_a_taunt_lasts_80_ticks() {
    let folder = two_phases("name: '&cOgre $level'\nonDamagedMessages: [Ouch]", "name: Old Ogre");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 250.0);
    assert_eq!(player(&mut game, "Alex")["boss_bars"], json!([{ "title": "Ogre 60", "progress": 0.75 }]));
    game.step(79);
    assert_eq!(body(&mut game)["name"], "Ouch");
    game.step(1);
    assert_eq!(body(&mut game)["name"], "Ogre 60");
    hit(&mut game, 250.0);
    assert_eq!(player(&mut game, "Alex")["boss_bars"], json!([{ "title": "Old Ogre", "progress": 0.5 }]));
    walk_away(&mut game);
    assert_eq!(player(&mut game, "Alex")["boss_bars"], json!([]));
}

#[test]
fn each_phase_wears_its_own_equipment() {
    let folder =
        two_phases("mainHand: GOLD_AXE:1234", "helmet: 123e4567-e89b-12d3-a456-426614174000").with_plugin("probe");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    let worn = |game: &mut Game| {
        let entity = boss(game)["entity"].take();
        json!(["MainHand", "Head"].map(|slot| game.call(json!(["entities.equipment", entity, slot]))["item"].clone()))
    };
    assert_eq!(worn(&mut game), json!(["minecraft:golden_axe", null]));
    hit(&mut game, 500.0);
    assert_eq!(worn(&mut game), json!([null, "minecraft:player_head"]));
}

#[test]
fn a_boss_gives_no_effect_of_its_kind_and_stays_on_peaceful() {
    let folder = bosses(&[("a", "entityType: WITHER_SKELETON\nfrozen: false")]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    game.step_until(100, |game| player(game, "Alex")["health"] != 20.0);
    assert_eq!(player(&mut game, "Alex")["effects"].as_array().unwrap().len(), 0);
    game.run("difficulty peaceful\n tick step 40");
    assert_eq!(count(&mut game, "wither_skeleton"), 1);
}
