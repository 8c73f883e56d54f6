//! Eating, drinking and the effects that come of it.

use mortar_data::{Effect, EquipmentSlot, GameMode, GameRule, Hand, ItemStack, Registry};
use mortar_world::{Action, Index, LeaseParts, Nourishment, OwnerId};

use super::{GROUND, Plain};
use crate::{actions, effects, leases, players};

impl Plain {
    pub(super) fn hold(&mut self, player: Index, item: &str, count: u8) {
        let stack = ItemStack::parse(item, count).unwrap();
        self.universe.entities.set_equipment(player, EquipmentSlot::MainHand, Some(stack)).unwrap();
    }

    pub(super) fn carried_by(&self, player: Index) -> Vec<(&'static str, u8)> {
        let stacks = self.universe.entities.player(player).unwrap().inventory.iter().flatten();
        stacks.map(|stack| (stack.item.name(), stack.count)).collect()
    }

    /// Lists each effect with its amplifier and the ticks that it has left.
    pub(super) fn effects_on(&self, index: Index) -> Vec<(&'static str, u8, u64)> {
        let effects = self.universe.entities.details(index).effects.iter();
        effects.map(|it| (it.effect.name(), it.amplifier, it.ends_at_tick - self.universe.clock.tick)).collect()
    }

    fn starve(&mut self, player: Index, food: u8) {
        self.universe.worlds.set_rule(self.world, GameRule::Hunger, 1).unwrap();
        self.universe
            .entities
            .edit_player(player, |it| it.nourishment = Nourishment { food, saturation: 0.0 })
            .unwrap();
    }

    fn fed(&self, player: Index) -> (u8, f32) {
        let fed = self.universe.entities.player(player).unwrap().nourishment;
        (fed.food, fed.saturation)
    }

    fn eat(&mut self, player: Index, item: &str, ticks: u32) {
        self.hold(player, item, 1);
        self.act(player, Action::UseItem(Hand::Main));
        self.step(ticks);
    }
}

#[test]
fn a_meal_takes_its_time_and_gives_its_food_and_saturation() {
    for (item, ticks, fed) in [
        ("bread", 32, (15, 6.0)),
        ("cooked_beef", 32, (18, 12.8)),
        ("dried_kelp", 16, (11, 0.6)),
        ("honey_bottle", 40, (16, 1.2)),
        ("stick[food={nutrition:1,saturation:15},consumable={consume_seconds:0.5}]", 10, (11, 11.0)),
    ] {
        let mut plain = Plain::new();
        let alex = plain.player();
        plain.starve(alex, 10);
        plain.eat(alex, item, ticks - 1);
        assert_eq!(plain.fed(alex), (10, 0.0), "{item}");
        plain.step(1);
        assert_eq!(plain.fed(alex), fed, "{item}");
    }
}

#[test]
fn a_client_eats_by_real_time_and_stops_when_it_lets_go() {
    let mut plain = Plain::new();
    let alex = plain.client();
    plain.starve(alex, 10);
    plain.hold(alex, "bread", 2);
    plain.act(alex, Action::UseItem(Hand::Main));
    actions::advance_client_clock(&mut plain.universe, 30);
    plain.act(alex, Action::ReleaseItem);
    plain.act(alex, Action::UseItem(Hand::Main));
    plain.step(100);
    actions::advance_client_clock(&mut plain.universe, 31);
    assert_eq!(plain.carried_by(alex), [("bread", 2)]);
    actions::advance_client_clock(&mut plain.universe, 1);
    assert_eq!((plain.carried_by(alex), plain.fed(alex)), (vec![("bread", 1)], (15, 6.0)));
}

#[test]
fn what_takes_a_meals_place_in_the_hand_is_not_eaten() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.eat(alex, "golden_apple", 31);
    plain.hold(alex, "enchanted_golden_apple", 1);
    plain.step(40);
    assert_eq!((plain.carried_by(alex), plain.effects_on(alex)), (vec![("enchanted_golden_apple", 1)], vec![]));
}

#[test]
fn without_hunger_only_what_is_always_edible_is_eaten_and_food_stays() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.starve(alex, 10);
    plain.universe.worlds.set_rule(plain.world, GameRule::Hunger, 0).unwrap();
    for item in ["bread", "golden_apple[!consumable]"] {
        plain.eat(alex, item, 32);
        assert_eq!(plain.carried_by(alex).len(), 1, "{item}");
    }
    plain.eat(alex, "golden_apple", 32);
    assert_eq!((plain.carried_by(alex), plain.fed(alex)), (vec![], (10, 0.0)));
    assert_eq!(plain.effects_on(alex), [("regeneration", 1, 100), ("absorption", 0, 2_400)]);
}

#[test]
fn with_hunger_the_host_heals_nobody_and_a_respawn_fills_the_bar() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.starve(alex, 3);
    plain.hit(alex, 10.0, "generic");
    plain.step(200);
    assert_eq!(plain.body(alex).health, 10.0);
    effects::set_effect(&mut plain.universe, alex, Effect::SATURATION, 0, 2);
    plain.step(5);
    assert_eq!(plain.fed(alex), (5, 4.0));
    plain.hit(alex, 10.0, "generic");
    plain.step(21);
    assert_eq!(plain.fed(alex), (20, 5.0));
}

#[test]
fn a_bowl_a_bottle_or_a_bucket_is_left_even_with_a_full_inventory() {
    let mut plain = Plain::new();
    let alex = plain.player();
    for (item, left) in [("suspicious_stew", "bowl"), ("potion", "glass_bottle"), ("milk_bucket", "bucket")] {
        plain.eat(alex, item, 32);
        assert_eq!(plain.carried_by(alex), [(left, 1)]);
    }
    (0..35).for_each(|_| plain.give(alex, "stone", 64));
    plain.hold(alex, "honey_bottle", 2);
    plain.act(alex, Action::UseItem(Hand::Main));
    plain.step(40);
    let lying = plain.universe.entities.awake_with_details().filter_map(|(_, details)| details.dropped.as_ref());
    assert_eq!(lying.map(|it| it.stack.item.name()).collect::<Vec<_>>(), ["glass_bottle"]);

    players::set_game_mode(&mut plain.universe.entities, alex, GameMode::Creative).unwrap();
    plain.eat(alex, "potion[potion_contents=luck]", 32);
    assert_eq!((plain.carried_by(alex)[0], plain.effects_on(alex)), (("potion", 1), vec![("luck", 0, 6_000)]));
}

#[test]
fn a_weaker_potion_leaves_a_stronger_effect_and_honey_and_milk_cure() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.eat(alex, "potion[potion_contents=strong_swiftness]", 32);
    plain.eat(alex, "potion[potion_contents=long_swiftness]", 32);
    plain.eat(alex, "potion[potion_contents=poison]", 32);
    assert_eq!(plain.effects_on(alex), [("speed", 1, 1_800 - 64), ("poison", 0, 900)]);
    plain.eat(alex, "honey_bottle", 40);
    assert_eq!(plain.effects_on(alex).len(), 1);
    plain.eat(alex, "milk_bucket", 32);
    assert_eq!(plain.effects_on(alex), []);
}

#[test]
fn every_potion_of_the_game_has_an_effect_but_the_four_bases() {
    let has_none = |name: &&str| {
        ItemStack::parse(&format!("potion[potion_contents={name}]"), 1).unwrap().potion_effects().is_empty()
    };
    let bases: Vec<&str> = Registry::Potion.names().iter().copied().filter(has_none).collect();
    assert_eq!(bases, ["water", "mundane", "thick", "awkward"]);
}

#[test]
fn rotten_flesh_gives_hunger_four_times_in_five() {
    let mut plain = Plain::new();
    let alex = plain.player();
    let sickens = |_: &u32| {
        plain.starve(alex, 0);
        effects::set_effect(&mut plain.universe, alex, Effect::HUNGER, 0, 0);
        plain.eat(alex, "rotten_flesh", 32);
        plain.effects_on(alex) == [("hunger", 0, 600)]
    };
    assert!((140..=180).contains(&(0..200).filter(sickens).count()));
}

#[test]
fn absorption_takes_hits_first_and_goes_with_its_effect() {
    let mut plain = Plain::new();
    let pig = plain.spawn("pig", [0.5, GROUND, 0.5]);
    effects::set_effect(&mut plain.universe, pig, Effect::ABSORPTION, 1, 20);
    plain.hit(pig, 5.0, "generic");
    assert_eq!(plain.body(pig).health, 10.0);
    plain.hit(pig, 5.0, "generic");
    assert_eq!(plain.body(pig).health, 8.0);
    effects::set_effect(&mut plain.universe, pig, Effect::ABSORPTION, 1, 20);
    plain.step(20);
    plain.hit(pig, 5.0, "generic");
    assert_eq!(plain.body(pig).health, 3.0);
}

#[test]
fn health_boost_adds_four_a_level_for_as_long_as_it_lasts() {
    let mut plain = Plain::new();
    let alex = plain.player();
    effects::set_effect(&mut plain.universe, alex, Effect::HEALTH_BOOST, 1, 20);
    effects::set_effect(&mut plain.universe, alex, Effect::INSTANT_HEALTH, 5, 1);
    assert_eq!(plain.body(alex).health, 28.0);
    plain.step(20);
    assert_eq!(plain.body(alex).health, 20.0);
}

#[test]
fn a_lease_gives_back_food_with_health_and_absorption_with_effects() {
    let mut plain = Plain::new();
    let alex = plain.player();
    plain.starve(alex, 7);
    effects::set_effect(&mut plain.universe, alex, Effect::ABSORPTION, 0, 200);
    plain.hit(alex, 1.0, "generic");
    leases::take(&mut plain.universe, OwnerId(0), alex, LeaseParts::HEALTH | LeaseParts::EFFECTS, 0).unwrap();
    assert_eq!(plain.universe.entities.details(alex).absorption, 0.0);
    plain.starve(alex, 19);
    leases::end_all(&mut plain.universe, OwnerId(0));
    assert_eq!((plain.fed(alex), plain.universe.entities.details(alex).absorption), ((7, 0.0), 3.0));
}
