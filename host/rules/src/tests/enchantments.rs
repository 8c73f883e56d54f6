//! Expected figures follow the formulas in the game's enchantment registry and loot tables.

use mortar_data::{BlockPos, BlockState, ClickMode, DVec3, Effect, EquipmentSlot, GameMode, Hand, ItemStack};
use mortar_world::{Action, Click, Damage, Index, Traits};

use super::{GROUND, Plain, assert_near};
use crate::{
    actions, combat,
    enchantments::tools::harvest,
    explosions::{self, Explosion},
    mobs, players,
};

const HEALTH: f64 = 1_000.0;

impl Plain {
    /// Enchants an item that has no armour points, or damage of its own, unless `item` has.
    fn enchant(&mut self, index: Index, slot: EquipmentSlot, item: &str, levels: &str) {
        let stack = ItemStack::parse(&format!("{item}[enchantments={{{levels}}}]"), 1).unwrap();
        self.universe.entities.set_equipment(index, slot, Some(stack)).unwrap();
    }

    /// It stands on the ground, `z` blocks in front of where players join.
    fn target(&mut self, kind: &str, z: f64) -> Index {
        let target = self.spawn(kind, [0.5, GROUND, 0.5 + z]);
        self.universe.entities.edit_body(target, |body| {
            (body.max_health, body.health, body.on_ground) = (HEALTH, HEALTH, true);
        });
        target
    }

    fn lost(&self, target: Index) -> f64 {
        self.body(target).max_health - self.body(target).health
    }

    fn strike(&mut self, attacker: Index, target: Index) {
        combat::attack(&mut self.universe, attacker, target).unwrap();
        self.allow_requests();
    }

    fn burning_ticks(&self, index: Index) -> Option<u64> {
        Some(self.universe.entities.details(index).burns_until_tick? - self.universe.clock.tick)
    }

    fn stack_in(&self, index: Index, slot: EquipmentSlot) -> Option<&ItemStack> {
        self.universe.entities.details(index).equipment(slot)
    }
}

fn struck(kind: &str, levels: &str) -> (Plain, Index) {
    let mut plain = Plain::new();
    let (alex, target) = (plain.client(), plain.target(kind, 2.0));
    plain.enchant(alex, EquipmentSlot::MainHand, "iron_sword", levels);
    plain.strike(alex, target);
    (plain, target)
}

/// Shoots at full draw, puts the bow away, and stops at the tick of the hit.
fn shot(levels: &str, arrow: &str) -> (Plain, Index, Index) {
    let mut plain = Plain::new();
    let (alex, target) = (plain.client(), plain.target("iron_golem", 5.0));
    plain.enchant(alex, EquipmentSlot::MainHand, "bow", levels);
    plain.equip(alex, EquipmentSlot::OffHand, arrow);
    plain.act(alex, Action::UseItem(Hand::Main));
    actions::advance_client_clock(&mut plain.universe, 20);
    plain.act(alex, Action::ReleaseItem);
    plain.equip(alex, EquipmentSlot::MainHand, "stick");
    while plain.lost(target) == 0.0 {
        assert!(plain.universe.clock.tick < 10, "the arrow missed");
        plain.step(1);
    }
    (plain, alex, target)
}

#[test]
fn sharpness_smite_bane_and_impaling_add_damage_to_their_own_targets() {
    for (kind, levels, damage) in [
        ("pig", "sharpness:1", 7.0),
        ("pig", "sharpness:5", 9.0),
        ("pig", "smite:5,bane_of_arthropods:5,impaling:5", 6.0),
        ("skeleton", "smite:5", 18.5),
        ("spider", "bane_of_arthropods:2", 11.0),
        ("guardian", "impaling:3", 13.5),
    ] {
        let (plain, target) = struck(kind, levels);
        assert_near(plain.lost(target), damage);
    }
}

#[test]
fn a_hasty_blow_gets_a_share_of_the_bonus() {
    let (mut plain, pig) = struck("pig", "sharpness:5");
    let alex = plain.universe.players.online().next().unwrap();
    plain.strike(alex, pig);
    // Half a tick of the sword's 12.5.
    assert_near(plain.lost(pig) - 9.0, 6.0 * (0.2 + 0.8 * 0.04 * 0.04) + 3.0 * 0.04);
}

#[test]
fn bane_of_arthropods_slows_them() {
    let (plain, spider) = struck("spider", "bane_of_arthropods:1");
    let slowness = plain.universe.entities.details(spider).effects[0];
    assert_eq!((slowness.effect, slowness.amplifier, slowness.ends_at_tick), (Effect::SLOWNESS, 3, 30));
    let (plain, pig) = struck("pig", "bane_of_arthropods:1");
    assert!(plain.universe.entities.details(pig).effects.is_empty());
}

#[test]
fn knockback_adds_half_a_block_a_tick_for_each_level() {
    let (plain, pig) = struck("pig", "knockback:2");
    assert!(plain.body(pig).velocity.abs_diff_eq(DVec3::new(0.0, 0.4, 0.4 / 2.0 + 1.0), 1e-9));
}

#[test]
fn fire_aspect_burns_four_seconds_a_level_less_fire_protection() {
    let (plain, pig) = struck("pig", "fire_aspect:2");
    assert_eq!(plain.burning_ticks(pig), Some(160));

    let mut plain = Plain::new();
    let (alex, zombie) = (plain.client(), plain.target("zombie", 2.0));
    plain.enchant(alex, EquipmentSlot::MainHand, "stick", "fire_aspect:1");
    plain.enchant(zombie, EquipmentSlot::Feet, "stick", "fire_protection:4");
    combat::attack(&mut plain.universe, alex, zombie).unwrap();
    let Some((mortar_world::Request::Damage(hit), involved)) = plain.universe.events.next_request() else { panic!() };
    combat::settle_damage(&mut plain.universe, hit.clone(), false, involved);
    assert_eq!(plain.burning_ticks(zombie), None);
    combat::settle_damage(&mut plain.universe, hit, true, involved);
    assert_eq!(plain.burning_ticks(zombie), Some(32));
}

#[test]
fn breach_weakens_armour() {
    let mut plain = Plain::new();
    let (alex, target) = (plain.client(), plain.target("skeleton", 2.0));
    plain.enchant(alex, EquipmentSlot::MainHand, "mace", "breach:1");
    plain.equip(target, EquipmentSlot::Chest, "diamond_chestplate");
    plain.strike(alex, target);
    assert_near(plain.lost(target), 6.0 * (1.0 - ((8.0 - 6.0 / 2.5) / 25.0 - 0.15)));
}

#[test]
fn each_protection_guards_against_its_own_causes() {
    for (levels, cause, damage) in [
        ("protection:4", "mob_attack", 8.4),
        ("protection:4", "magic", 8.4),
        ("protection:4", "out_of_world", 10.0),
        ("protection:100", "fall", 2.0),
        ("fire_protection:4", "lava", 6.8),
        ("blast_protection:4", "explosion", 6.8),
        ("projectile_protection:4", "arrow", 6.8),
        ("feather_falling:4", "fall", 5.2),
        ("feather_falling:4,protection:2", "fall", 4.4),
        ("feather_falling:4,fire_protection:4,blast_protection:4,projectile_protection:4", "mob_attack", 10.0),
    ] {
        let mut plain = Plain::new();
        let pig = plain.target("pig", 0.0);
        plain.enchant(pig, EquipmentSlot::Head, "carved_pumpkin", levels);
        plain.enchant(pig, EquipmentSlot::MainHand, "iron_helmet", "protection:4");
        plain.hit(pig, 10.0, cause);
        assert_near(plain.lost(pig), damage);
    }
}

#[test]
fn blast_protection_softens_the_push() {
    let [bare, protected] = ["", "blast_protection:4"].map(|levels| {
        let mut plain = Plain::new();
        let pig = plain.target("pig", 2.0);
        plain.enchant(pig, EquipmentSlot::Head, "carved_pumpkin", levels);
        let (world, position) = (plain.world, DVec3::new(0.5, GROUND + 0.5, 0.5));
        let explosion = Explosion { world, position, power: 3.0, source: None, breaks_blocks: false };
        let blast = explosions::plan_blast(&plain.universe, explosion).unwrap();
        explosions::set_off(&mut plain.universe, blast);
        plain.allow_requests();
        plain.body(pig).velocity.length()
    });
    assert_near(protected / bare, 0.4);
}

#[test]
fn thorns_prick_15_percent_of_attackers_a_level_for_1_to_5() {
    let mut plain = Plain::new();
    let (attacker, wearer) = (plain.target("pig", 0.0), plain.target("pig", 1.0));
    plain.enchant(wearer, EquipmentSlot::Chest, "elytra", "thorns:3");
    plain.enchant(attacker, EquipmentSlot::Chest, "elytra", "thorns:255");
    let ids = [wearer, attacker].map(|index| plain.universe.entities.id(index));
    let mut pricks = Vec::new();
    for _ in 0..400 {
        plain.universe.begin_tick();
        let before = plain.lost(attacker);
        combat::request_damage(&mut plain.universe, Damage::new(ids[0], 1.0, "mob_attack", Some(ids[1]))).unwrap();
        plain.allow_requests();
        pricks.extend(Some(plain.lost(attacker) - before).filter(|&prick| prick > 0.0));
    }
    // 180 are expected, give or take 10. Thorns do not answer thorns.
    assert!((150..210).contains(&pricks.len()) && pricks.iter().all(|prick| (1.0..5.0).contains(prick)));
    assert_near(plain.lost(wearer), 400.0);
}

#[test]
fn power_adds_a_quarter_for_each_level_and_one_more() {
    for (levels, damage) in [("", 6.0), ("power:1", 9.0), ("power:2", 11.0), ("power:5", 15.0)] {
        let (plain, _, golem) = shot(levels, "arrow");
        assert_near(plain.lost(golem), damage);
    }
}

#[test]
fn punch_and_flame_act_where_the_arrow_lands() {
    let [(bare, _, golem), (plain, ..)] = ["", "punch:2,flame:1"].map(|levels| shot(levels, "arrow"));
    assert!((plain.body(golem).velocity - bare.body(golem).velocity).abs_diff_eq(DVec3::new(0.0, 0.1, 1.2), 1e-6));
    assert_eq!((bare.burning_ticks(golem), plain.burning_ticks(golem)), (None, Some(100)));
}

#[test]
fn infinity_spares_only_plain_arrows() {
    for (levels, arrow, is_kept) in
        [("infinity:1", "arrow", true), ("infinity:1", "spectral_arrow", false), ("power:1", "arrow", false)]
    {
        let (plain, alex, _) = shot(levels, arrow);
        assert_eq!(plain.stack_in(alex, EquipmentSlot::OffHand).is_some(), is_kept, "{levels} {arrow}");
    }
}

#[test]
fn a_mobs_weapon_is_enchanted_as_a_players_is() {
    let first_hit = |kind, item, levels| {
        let mut plain = Plain::new();
        plain.universe.settings.regeneration_ticks = 0;
        let (alex, mob) = (plain.player(), plain.spawn(kind, [0.5, GROUND, 3.5]));
        plain.universe.entities.set_traits(alex, Traits::empty());
        mobs::finalize_spawn(&mut plain.universe.entities, mob).unwrap();
        plain.enchant(mob, EquipmentSlot::MainHand, item, levels);
        while plain.lost(alex) == 0.0 {
            assert!(plain.universe.clock.tick < 200, "the {kind} never hit");
            plain.step(1);
        }
        (plain.lost(alex), plain.burning_ticks(alex))
    };
    let (bare, enchanted) =
        (first_hit("zombie", "stick", ""), first_hit("zombie", "stick", "sharpness:3,fire_aspect:1"));
    assert_eq!((enchanted.0 - bare.0, enchanted.1), (2.0, Some(80)));
    // A skeleton's arrow flies at 1.6 blocks a tick.
    let (bare, enchanted) = (first_hit("skeleton", "bow", ""), first_hit("skeleton", "bow", "power:3,flame:1"));
    assert_near(enchanted.0 - bare.0, 1.6 * 2.0);
    assert_eq!(enchanted.1, Some(100));
}

#[test]
fn efficiency_speeds_up_only_the_right_tool() {
    let is_dug_after = |tool, block, ticks: u32| {
        let (mut plain, position) = (Plain::new(), BlockPos::new(1, 64, 0));
        let alex = plain.client();
        plain.fill([1, 64, 0], [1, 64, 0], block);
        plain.enchant(alex, EquipmentSlot::MainHand, tool, "efficiency:5");
        plain.act(alex, Action::StartDigging(position, mortar_data::Face::Up));
        if ticks > 0 {
            actions::advance_client_clock(&mut plain.universe, ticks - 1);
            plain.act(alex, Action::FinishDigging(position));
        }
        plain.block([1, 64, 0]).is_air()
    };
    // A speed of 8 + 26 takes 45 ticks for obsidian, and breaks netherrack at once.
    assert!(is_dug_after("diamond_pickaxe", "obsidian", 45) && !is_dug_after("diamond_pickaxe", "obsidian", 25));
    assert!(is_dug_after("diamond_pickaxe", "netherrack", 0) && !is_dug_after("diamond_pickaxe", "dirt", 5));
}

fn yields(tool: &str, levels: &str, block: &str, times: i32) -> Vec<(&'static str, u32)> {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.enchant(alex, EquipmentSlot::MainHand, tool, levels);
    let dig = |x| {
        let stacks = harvest(&plain.universe, alex, BlockState::parse(block).unwrap(), BlockPos::new(x, 0, 0));
        stacks.iter().for_each(|stack| stack.check().unwrap());
        (stacks.first().map_or("", |stack| stack.item.name()), stacks.iter().map(|stack| u32::from(stack.count)).sum())
    };
    (0..times).map(dig).collect()
}

#[test]
fn silk_touch_yields_the_block_itself() {
    for (tool, block, expected) in [
        ("iron_pickaxe", "stone", ("stone", 1)),
        ("iron_pickaxe", "lapis_ore", ("lapis_ore", 1)),
        ("iron_pickaxe", "glass", ("glass", 1)),
        ("iron_pickaxe", "stone_slab[type=double]", ("stone_slab", 2)),
        ("iron_shovel", "grass_block", ("grass_block", 1)),
        ("iron_shovel", "farmland", ("dirt", 1)),
        ("iron_pickaxe", "spawner", ("", 0)),
        ("iron_pickaxe", "budding_amethyst", ("", 0)),
        ("iron_pickaxe", "trial_spawner", ("", 0)),
        ("iron_shovel", "suspicious_sand", ("", 0)),
        ("iron_pickaxe", "infested_stone", ("stone", 1)),
        ("wooden_pickaxe", "diamond_ore", ("", 0)),
    ] {
        assert_eq!(yields(tool, "silk_touch:1", block, 1), [expected]);
    }
}

#[test]
fn fortune_multiplies_ores() {
    for (levels, block, least, most, mean) in [
        ("", "diamond_ore", 1, 1, 1.0),
        ("fortune:3", "diamond_ore", 1, 4, 2.2),
        ("fortune:1", "iron_ore", 1, 2, 4.0 / 3.0),
        ("fortune:3", "redstone_ore", 4, 7, 5.5),
        ("fortune:3", "stone", 1, 1, 1.0),
        ("fortune:20", "lapis_ore", 4, 84, 4.0 * (1.0 / 22.0 + 21.0 / 2.0)),
    ] {
        let counts: Vec<u32> = yields("iron_pickaxe", levels, block, 2_000).iter().map(|&(_, count)| count).collect();
        assert_eq!((counts.iter().min(), counts.iter().max()), (Some(&least), Some(&most)), "{block}");
        assert!((f64::from(counts.iter().sum::<u32>()) / 2_000.0 / mean - 1.0).abs() < 0.04, "{block}");
    }
}

#[test]
fn soul_speed_acts_on_soul_blocks_and_passes_the_movement_check() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.fill([0, 63, 0], [400, 63, 0], "soul_soil");
    plain.enchant(alex, EquipmentSlot::Feet, "iron_boots", "soul_speed:10");
    // Sprinting is 0.2806 blocks a tick at the usual speed of 0.1, to which level 10 adds 0.135.
    for tick in 1..=600 {
        assert!(plain.move_to(alex, [0.5 + f64::from(tick) * 0.2806 * 2.35, GROUND, 0.5]), "tick {tick}");
    }
    assert_near(plain.universe.entities.details(alex).soul_speed(), 0.135);
    assert!(plain.move_to(alex, [plain.body(alex).position.x, GROUND, 1.5]));
    assert_eq!(plain.universe.entities.details(alex).soul_speed(), 0.0);
}

#[test]
fn depth_strider_and_swift_sneak_pass_the_movement_check() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.fill([0, 64, 0], [200, 66, 0], "water");
    plain.enchant(alex, EquipmentSlot::Feet, "iron_boots", "depth_strider:3");
    plain.enchant(alex, EquipmentSlot::Legs, "iron_leggings", "swift_sneak:3");
    plain.universe.entities.edit_activity(alex, |activity| activity.is_sneaking = true);
    // At best either gives the speed of sprinting on land.
    assert!((1..=600).all(|tick| plain.move_to(alex, [0.5 + f64::from(tick) * 0.2806, GROUND, 0.5])));
}

#[test]
fn a_curse_of_binding_holds_outside_creative_mode() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.enchant(alex, EquipmentSlot::Head, "iron_helmet", "binding_curse:1");
    plain.equip(alex, EquipmentSlot::MainHand, "golden_helmet");
    let click = |mode| Action::Click(Click { slot: 5, button: 0, mode });
    let clicks = [ClickMode::Pickup, ClickMode::QuickMove, ClickMode::Swap, ClickMode::Throw].map(click);
    for action in clicks.into_iter().chain([Action::UseItem(Hand::Main)]) {
        plain.act(alex, action);
        assert_eq!(plain.stack_in(alex, EquipmentSlot::Head).unwrap().item.name(), "iron_helmet");
    }
    players::set_game_mode(&mut plain.universe.entities, alex, GameMode::Creative).unwrap();
    plain.act(alex, click(ClickMode::QuickMove));
    assert_eq!(plain.stack_in(alex, EquipmentSlot::Head), None);
}
