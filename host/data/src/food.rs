//! What eating or drinking an item does. Food and saturation are minecraft-data's figures.

use mortar_nbt::Value;

use crate::{Component, Effect, Item, ItemStack, PotionEffect, names::without_namespace};

const USUAL_TICKS: u32 = 32;
const STEW_EFFECT_TICKS: i64 = 160;
/// Any further entries of `on_consume_effects` are passed over.
const MOST_OUTCOMES: usize = 16;

/// What an item does for hunger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Food {
    /// What it adds to a food bar of 20.
    pub nutrition: u8,
    /// What it adds to the saturation.
    pub saturation: f32,
    /// Whether a player with a full bar can eat it.
    pub is_always_edible: bool,
}

/// What a meal does to status effects.
#[derive(Clone, Debug, PartialEq)]
pub enum MealEffect {
    /// It gives all of these effects, with a chance from 0 to 1.
    Gives(Vec<PotionEffect>, f64),
    /// It takes this effect away.
    Cures(Effect),
    /// It takes every effect away.
    CuresAll,
}

impl ItemStack {
    /// Returns how many ticks it takes to eat or drink one, if that can be done at all.
    pub fn consume_ticks(&self) -> Option<u32> {
        if self.has_own(Component::CONSUMABLE) {
            let seconds = self.value_of(Component::CONSUMABLE)?.get("consume_seconds").and_then(Value::as_number);
            return Some(seconds.map_or(USUAL_TICKS, |seconds| (seconds * 20.0).round() as u32));
        }
        match self.item {
            Item::DRIED_KELP => Some(16),
            Item::HONEY_BOTTLE => Some(40),
            Item::MILK_BUCKET | Item::POTION => Some(USUAL_TICKS),
            item => usual_food(item).map(|_| USUAL_TICKS),
        }
    }

    /// Returns what one does for hunger, if it is food.
    pub fn food(&self) -> Option<Food> {
        if !self.has_own(Component::FOOD) {
            return usual_food(self.item);
        }
        let food = self.value_of(Component::FOOD)?;
        let number = |name| food.get(name).and_then(Value::as_number).unwrap_or(0.0).clamp(0.0, 20.0);
        let (nutrition, saturation) = (number("nutrition") as u8, number("saturation") as f32);
        Some(Food { nutrition, saturation, is_always_edible: number("can_always_eat") > 0.0 })
    }

    /// Lists what eating or drinking one does to status effects, in order.
    pub fn meal_effects(&self) -> Vec<MealEffect> {
        let mut effects = match self.value_of(Component::CONSUMABLE) {
            Some(own) => {
                let listed = own.get("on_consume_effects").and_then(Value::as_list).unwrap_or_default();
                listed.iter().take(MOST_OUTCOMES).flat_map(read_meal_effect).collect()
            }
            None => Vec::from_iter(usual_meal_effect(self.item)),
        };
        let stew = self.value_of(Component::SUSPICIOUS_STEW_EFFECTS);
        let held = [self.potion_effects(), PotionEffect::list(stew.as_ref(), STEW_EFFECT_TICKS)];
        effects.extend(held.into_iter().filter(|held| !held.is_empty()).map(|held| MealEffect::Gives(held, 1.0)));
        effects
    }

    /// Returns the bowl, the bottle or the bucket that is left after a meal.
    pub fn meal_remainder(&self) -> Option<Item> {
        match self.item {
            Item::BEETROOT_SOUP | Item::MUSHROOM_STEW | Item::RABBIT_STEW | Item::SUSPICIOUS_STEW => Some(Item::BOWL),
            Item::HONEY_BOTTLE | Item::POTION => Some(Item::GLASS_BOTTLE),
            Item::MILK_BUCKET => Some(Item::BUCKET),
            _ => None,
        }
    }

    /// Whether the stack sets a component, or takes it off.
    fn has_own(&self, component: Component) -> bool {
        self.components.iter().any(|(other, _)| other == component)
    }
}

fn usual_food(item: Item) -> Option<Food> {
    let (nutrition, saturation) = match item {
        Item::PUFFERFISH | Item::TROPICAL_FISH => (1, 0.2),
        Item::DRIED_KELP | Item::POTATO => (1, 0.6),
        Item::BEETROOT => (1, 1.2),
        Item::COD | Item::COOKIE | Item::GLOW_BERRIES | Item::SALMON | Item::SWEET_BERRIES => (2, 0.4),
        Item::CHICKEN | Item::MELON_SLICE | Item::MUTTON | Item::POISONOUS_POTATO => (2, 1.2),
        Item::SPIDER_EYE => (2, 3.2),
        Item::BEEF | Item::PORKCHOP | Item::RABBIT => (3, 1.8),
        Item::CARROT => (3, 3.6),
        Item::ROTTEN_FLESH => (4, 0.8),
        Item::APPLE | Item::CHORUS_FRUIT => (4, 2.4),
        Item::ENCHANTED_GOLDEN_APPLE | Item::GOLDEN_APPLE => (4, 9.6),
        Item::BAKED_POTATO | Item::BREAD | Item::COOKED_COD | Item::COOKED_RABBIT => (5, 6.0),
        Item::HONEY_BOTTLE => (6, 1.2),
        Item::BEETROOT_SOUP | Item::COOKED_CHICKEN | Item::MUSHROOM_STEW | Item::SUSPICIOUS_STEW => (6, 7.2),
        Item::COOKED_MUTTON | Item::COOKED_SALMON => (6, 9.6),
        Item::GOLDEN_CARROT => (6, 14.4),
        Item::PUMPKIN_PIE => (8, 4.8),
        Item::COOKED_BEEF | Item::COOKED_PORKCHOP => (8, 12.8),
        Item::RABBIT_STEW => (10, 12.0),
        _ => return None,
    };
    let is_always_edible = matches!(
        item,
        Item::CHORUS_FRUIT
            | Item::ENCHANTED_GOLDEN_APPLE
            | Item::GOLDEN_APPLE
            | Item::HONEY_BOTTLE
            | Item::SUSPICIOUS_STEW
    );
    Some(Food { nutrition, saturation, is_always_edible })
}

fn usual_meal_effect(item: Item) -> Option<MealEffect> {
    let (effects, chance): (&[(Effect, u8, u32)], f64) = match item {
        Item::CHICKEN => (&[(Effect::HUNGER, 0, 600)], 0.3),
        Item::ENCHANTED_GOLDEN_APPLE => (
            &[
                (Effect::REGENERATION, 1, 400),
                (Effect::RESISTANCE, 0, 6_000),
                (Effect::FIRE_RESISTANCE, 0, 6_000),
                (Effect::ABSORPTION, 3, 2_400),
            ],
            1.0,
        ),
        Item::GOLDEN_APPLE => (&[(Effect::REGENERATION, 1, 100), (Effect::ABSORPTION, 0, 2_400)], 1.0),
        Item::HONEY_BOTTLE => return Some(MealEffect::Cures(Effect::POISON)),
        Item::MILK_BUCKET => return Some(MealEffect::CuresAll),
        Item::POISONOUS_POTATO => (&[(Effect::POISON, 0, 100)], 0.6),
        Item::PUFFERFISH => (&[(Effect::POISON, 1, 1_200), (Effect::HUNGER, 2, 300), (Effect::NAUSEA, 0, 300)], 1.0),
        Item::ROTTEN_FLESH => (&[(Effect::HUNGER, 0, 600)], 0.8),
        Item::SPIDER_EYE => (&[(Effect::POISON, 0, 100)], 1.0),
        _ => return None,
    };
    let effects = effects.iter().map(|&(effect, amplifier, ticks)| PotionEffect::new(effect, amplifier, ticks));
    Some(MealEffect::Gives(effects.collect(), chance))
}

/// Reads an entry of `on_consume_effects`. A sound or a teleport comes to nothing.
fn read_meal_effect(entry: &Value) -> Vec<MealEffect> {
    let effects = entry.get("effects");
    match entry.get("type").and_then(Value::as_str).map(without_namespace) {
        Some("apply_effects") => {
            let chance = entry.get("probability").and_then(Value::as_number).unwrap_or(1.0);
            vec![MealEffect::Gives(PotionEffect::list(effects, 0), chance)]
        }
        Some("remove_effects") => {
            let names = effects.into_iter().flat_map(|it| it.as_list().unwrap_or(std::slice::from_ref(it)));
            names.filter_map(|name| Effect::find(name.as_str()?)).map(MealEffect::Cures).collect()
        }
        Some("clear_all_effects") => vec![MealEffect::CuresAll],
        _ => Vec::new(),
    }
}
