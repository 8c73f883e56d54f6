//! The effects that potions, tipped arrows and suspicious stews hold. The game's tables lack their figures.

use mortar_nbt::Value;

use crate::{Component, Components, Effect, Item, ItemStack, Result};

/// More than there are kinds of effect. Any further entries of a list are passed over.
const MOST_EFFECTS: usize = 64;
const WATER_COLOUR: u32 = 0x38_5dc6;

/// A status effect as an item gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PotionEffect {
    /// The kind of effect.
    pub effect: Effect,
    /// Level I is 0.
    pub amplifier: u8,
    /// How long it lasts. An endless one has `u32::MAX`.
    pub ticks: u32,
}

impl PotionEffect {
    /// Makes an effect of this strength and length.
    pub const fn new(effect: Effect, amplifier: u8, ticks: u32) -> Self {
        Self { effect, amplifier, ticks }
    }

    /// Returns the effect with a share of its length. An instant or an endless one stays as it is.
    pub fn scaled(self, share: f64) -> Self {
        let is_fixed = self.effect.is_instant() || self.ticks == u32::MAX;
        Self { ticks: if is_fixed { self.ticks } else { (f64::from(self.ticks) * share).round() as u32 }, ..self }
    }

    /// Reads a list of effects from a component, leaving out the entries that name none.
    pub(crate) fn list(list: Option<&Value>, usual_ticks: i64) -> Vec<Self> {
        let read = |entry: &Value| {
            let number = |name| entry.get(name).and_then(Value::as_integer);
            let effect = Effect::find(entry.get("id")?.as_str()?)?;
            let ticks = u32::try_from(number("duration").unwrap_or(usual_ticks)).unwrap_or(u32::MAX);
            Some(Self::new(effect, number("amplifier").unwrap_or(0) as u8, ticks.max(1)))
        };
        list.and_then(Value::as_list).unwrap_or_default().iter().take(MOST_EFFECTS).filter_map(read).collect()
    }
}

impl Effect {
    /// Whether this heals or harms at once, and so has no length.
    pub fn is_instant(self) -> bool {
        matches!(self, Self::INSTANT_HEALTH | Self::INSTANT_DAMAGE)
    }

    /// Whether the game counts this as good for whoever has it.
    pub fn is_beneficial(self) -> bool {
        matches!(
            self,
            Self::ABSORPTION
                | Self::BREATH_OF_THE_NAUTILUS
                | Self::CONDUIT_POWER
                | Self::DOLPHINS_GRACE
                | Self::FIRE_RESISTANCE
                | Self::HASTE
                | Self::HEALTH_BOOST
                | Self::HERO_OF_THE_VILLAGE
                | Self::INSTANT_HEALTH
                | Self::INVISIBILITY
                | Self::JUMP_BOOST
                | Self::LUCK
                | Self::NIGHT_VISION
                | Self::REGENERATION
                | Self::RESISTANCE
                | Self::SATURATION
                | Self::SLOW_FALLING
                | Self::SPEED
                | Self::STRENGTH
                | Self::WATER_BREATHING
        )
    }
}

impl ItemStack {
    /// Makes one potion or tipped arrow that gives exactly these effects.
    pub fn potion(item: Item, effects: &[PotionEffect]) -> Result<Self> {
        let entry = |it: &PotionEffect| {
            let (amplifier, duration) =
                (Value::Int(it.amplifier.into()), Value::Int(it.ticks.try_into().unwrap_or(-1)));
            Value::compound([("id", it.effect.name().into()), ("amplifier", amplifier), ("duration", duration)])
        };
        let contents = Value::compound([("custom_effects", Value::List(effects.iter().map(entry).collect()))]);
        let values =
            [(Component::POTION_CONTENTS, Some(contents)), (Component::POTION_DURATION_SCALE, Some(Value::Float(1.0)))];
        Ok(Self { item, count: 1, components: Components::new(item, values)? })
    }

    /// Lists the effects of the stack's `potion_contents`, as long as this item gives them.
    pub fn potion_effects(&self) -> Vec<PotionEffect> {
        let Some(contents) = self.value_of(Component::POTION_CONTENTS) else { return Vec::new() };
        let scale = self.value_of(Component::POTION_DURATION_SCALE).and_then(|scale| scale.as_number());
        let scale = scale.unwrap_or(match self.item {
            Item::LINGERING_POTION => 0.25,
            Item::TIPPED_ARROW => 0.125,
            _ => 1.0,
        });
        let brewed = contents.get("potion").and_then(Value::as_str).map(brewed).unwrap_or_default();
        let all = brewed.into_iter().chain(PotionEffect::list(contents.get("custom_effects"), 0));
        all.map(|effect| effect.scaled(scale)).filter(|effect| effect.ticks > 0).collect()
    }

    /// Returns the red, green and blue of a potion: its own, or else those of its first effect.
    pub fn potion_colour(&self) -> u32 {
        let own = self.value_of(Component::POTION_CONTENTS).and_then(|it| it.get("custom_color")?.as_integer());
        let usual = || self.potion_effects().first().map_or(WATER_COLOUR, |first| colour_of(first.effect));
        own.map_or_else(usual, |colour| colour as u32)
    }

    pub(crate) fn value_of(&self, component: Component) -> Option<Value> {
        Value::parse(self.components.get(component)?).ok()
    }
}

/// Lists the effects of a potion that the game names.
fn brewed(name: &str) -> Vec<PotionEffect> {
    let (grade, name) = match name.split_once('_') {
        Some(("long", rest)) => (1, rest),
        Some(("strong", rest)) => (2, rest),
        _ => (0, name),
    };
    // The ticks are those of the plain, the long and the strong potion.
    let graded = |effect, ticks: [u32; 3]| PotionEffect::new(effect, (grade == 2).into(), ticks[grade]);
    let usual = |effect| graded(effect, [3_600, 9_600, 1_800]);
    vec![match name {
        "harming" => graded(Effect::INSTANT_DAMAGE, [1; 3]),
        "healing" => graded(Effect::INSTANT_HEALTH, [1; 3]),
        "leaping" => usual(Effect::JUMP_BOOST),
        "luck" => graded(Effect::LUCK, [6_000; 3]),
        "poison" => graded(Effect::POISON, [900, 1_800, 432]),
        "regeneration" => graded(Effect::REGENERATION, [900, 1_800, 450]),
        "slow_falling" => graded(Effect::SLOW_FALLING, [1_800, 4_800, 0]),
        "slowness" => PotionEffect::new(Effect::SLOWNESS, [0, 0, 3][grade], [1_800, 4_800, 400][grade]),
        "swiftness" => usual(Effect::SPEED),
        "turtle_master" => {
            let part =
                |effect, amplifiers: [u8; 3]| PotionEffect::new(effect, amplifiers[grade], [400, 800, 400][grade]);
            return vec![part(Effect::SLOWNESS, [3, 3, 5]), part(Effect::RESISTANCE, [2, 2, 3])];
        }
        "weakness" => graded(Effect::WEAKNESS, [1_800, 4_800, 0]),
        // The others have their effect's name, or like water have no effect.
        _ => return Effect::find(name).map(usual).into_iter().collect(),
    }]
}

fn colour_of(effect: Effect) -> u32 {
    match effect {
        Effect::FIRE_RESISTANCE => 0xff_9900,
        Effect::INSTANT_DAMAGE => 0xa9_656a,
        Effect::INSTANT_HEALTH => 0xf8_2423,
        Effect::INVISIBILITY => 0xf6_f6f6,
        Effect::JUMP_BOOST => 0xfd_ff84,
        Effect::NIGHT_VISION => 0xc2_ff66,
        Effect::POISON => 0x87_a363,
        Effect::REGENERATION => 0xcd_5cab,
        Effect::SLOW_FALLING => 0xf3_cfb9,
        Effect::SLOWNESS => 0x8b_afe0,
        Effect::SPEED => 0x33_ebff,
        Effect::STRENGTH => 0xff_c700,
        Effect::WATER_BREATHING => 0x98_dac0,
        Effect::WEAKNESS => 0x48_4d48,
        _ => WATER_COLOUR,
    }
}
