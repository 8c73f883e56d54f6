//! Loot's enchantments and potion effects, and what the mob itself drops.

use serde_json::json;

use super::*;

/// A game in which Alex holds what a boss has dropped.
fn holding(folder: &Folder) -> Game {
    let mut game = with_alex(folder);
    spawn(&mut game, "a");
    hit(&mut game, 1_000.0);
    assert_eq!(pick_up(&mut game, "Alex").len(), 1);
    game.run("summon cow 1 64 0 {NoAI:1}\n tick step 40");
    game
}

fn dropping(item: &str) -> Folder {
    let folder = bosses(&[("a", "uniqueLootList: [blade.yml:1]")]).with_plugin("probe");
    folder.with_file("plugins/EliteMobs/customitems/blade.yml", format!("material: IRON_SWORD\n{item}"))
}

fn effects(game: &mut Game, selector: &str) -> Vec<Value> {
    let id = game.run(&format!("entities {selector}"))[0]["id"].take();
    let all = game.call(json!(["entities.effects", id]));
    all.as_array().unwrap().iter().map(|active| json!([active["effect"], active["amplifier"]])).collect()
}

#[test]
fn a_sword_of_sharpness_10_deals_11_and_a_half_and_gives_speed_2_while_it_is_held() {
    let folder = dropping("enchantments: ['DAMAGE_ALL,10']\npotionEffects: ['SPEED,1,self,continuous']");
    let mut game = holding(&folder);
    game.take_logs();
    game.run("player Alex attack @e[type=cow]");
    assert_eq!(game.take_heard_of("damage")[0][0]["amount"], 11.5);
    game.step(200);
    assert_eq!(effects(&mut game, "Alex"), [json!(["minecraft:speed", 1])]);
    game.run("player Alex hold 1\n tick step 61");
    assert_eq!(effects(&mut game, "Alex"), [Value::Null; 0]);
}

#[test]
fn effects_on_hit_go_to_the_bearer_or_to_any_victim_also_after_a_reload() {
    let folder = dropping("potionEffects: ['SLOW,2,target,onHit', 'FAST_DIGGING,0,self,onHit']");
    let mut game = holding(&folder);
    assert_eq!(effects(&mut game, "Alex"), [Value::Null; 0]);
    folder.remove("plugins/EliteMobs/customitems/blade.yml");
    game.run("plugin reload phase-bosses\n player Alex attack @e[type=cow]");
    assert_eq!(effects(&mut game, "@e[type=cow]"), [json!(["minecraft:slowness", 2])]);
    assert_eq!(effects(&mut game, "Alex"), [json!(["minecraft:haste", 0])]);
}

#[test]
fn elitemobs_own_enchantments_are_named_and_the_rest_are_kept() {
    let folder = dropping("enchantments: ['LOUD_STRIKES,1', 'DURABILITY,3']\ndropWeight: 5");
    let mut game = holding(&folder);
    assert_eq!(player(&mut game, "Alex")["inventory"][0]["item"], "minecraft:iron_sword[enchantments={unbreaking:3}]");
    let expected = [
        "the enchantment `LOUD_STRIKES` (not one of the game's own) of the loot `blade.yml`",
        "`dropWeight` of the loot `blade.yml`",
    ];
    assert_eq!(unsupported(&mut game, "a"), expected);
}

#[test]
fn the_mobs_own_drops_come_unless_its_file_says_not() {
    for (key, expected) in [("dropsVanillaLoot: true", &["1 totem_of_undying"][..]), ("", &[])] {
        let folder = bosses(&[("a", &format!("entityType: EVOKER\n{key}"))]);
        let mut game = with_alex(&folder);
        spawn(&mut game, "a");
        hit(&mut game, 9_999.0);
        game.step(5);
        let loot = pick_up(&mut game, "Alex");
        assert_eq!(loot.iter().filter(|it| !it.ends_with("emerald")).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn hyper_loot_rolls_ten_more_times_and_bonus_coins_pays_those_who_dealt_over_a_tenth() {
    for (power, expected) in [
        ("hyper_loot.yml", "11 diamond"),
        ("bonus_coins.yml", "64 gold_nugget 56 gold_nugget"),
        ("bonus_coins.yml:1", "60 gold_nugget"),
    ] {
        let loot = if power.starts_with("hyper") { "uniqueLootList: [material=DIAMOND]" } else { "" };
        let folder = bosses(&[("a", &format!("powers: ['{power}']\n{loot}"))]);
        let mut game = with_alex(&folder);
        game.run("player Bo spawn -5 64 0");
        spawn(&mut game, "a");
        hit_by(&mut game, "Bo", 100.0);
        hit(&mut game, 900.0);
        assert_eq!(pick_up(&mut game, "Alex").join(" "), expected);
        assert_eq!(pick_up(&mut game, "Bo").is_empty(), loot.is_empty());
    }
}
