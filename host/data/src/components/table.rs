//! The components that Mortar checks, which are those that a client draws.

use super::{
    Registry,
    shape::{Absence, Field, LONGEST, Shape, Shape::*},
};
use crate::Component;

const MANY: usize = 256;
const NATURAL: Shape = Int(0, i32::MAX);
const TICKS: Shape = Int(-1, i32::MAX);
const COLOURS: Shape = List(&Colour, MANY);
#[rustfmt::skip]
const DYE: Shape = Choice(&[
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray", "light_gray", "cyan", "purple", "blue",
    "brown", "green", "red", "black",
]);

const MODEL_DATA: Shape = Record(&[
    or_default("floats", List(&Float(f32::MIN), MANY), 0),
    or_default("flags", List(&Bool, MANY), 0),
    or_default("strings", List(&String(LONGEST), MANY), 0),
    or_default("colors", COLOURS, 0),
]);
const TOOLTIP: Shape = Record(&[
    or_default("hide_tooltip", Bool, 0),
    or_default("hidden_components", List(&Name(Registry::Component), MANY), 0),
]);
const EFFECT: Shape = Record(&[
    required("id", Name(Registry::Effect)),
    or_default("amplifier", Int(0, 255), 0),
    or_default("duration", TICKS, 0),
    or_default("ambient", Bool, 0),
    or_default("show_particles", Bool, 1),
    or_default("show_icon", Bool, 1),
    optional("hidden_effect", Any),
]);
const POTION: Shape = Shorthand(&[
    optional("potion", Name(Registry::Potion)),
    optional("custom_color", Colour),
    or_default("custom_effects", List(&EFFECT, MANY), 0),
    optional("custom_name", String(LONGEST)),
]);
const STEW_EFFECT: Shape = Record(&[required("id", Name(Registry::Effect)), or_default("duration", TICKS, 160)]);
const BOOK: Shape = Record(&[
    required("title", Shorthand(&[required("raw", String(32)), optional("filtered", Any)])),
    required("author", String(LONGEST)),
    or_default("generation", Int(0, 3), 0),
    or_default("pages", List(&Shorthand(&[required("raw", Text), optional("filtered", Any)]), 4 * MANY), 0),
    or_default("resolved", Bool, 0),
]);
const TRIM: Shape =
    Record(&[required("material", Name(Registry::TrimMaterial)), required("pattern", Name(Registry::TrimPattern))]);
const EXPLOSION: Shape = Record(&[
    required("shape", Choice(&["small_ball", "large_ball", "star", "creeper", "burst"])),
    or_default("colors", COLOURS, 0),
    or_default("fade_colors", COLOURS, 0),
    or_default("has_trail", Bool, 0),
    or_default("has_twinkle", Bool, 0),
]);
const FIREWORKS: Shape =
    Record(&[or_default("flight_duration", Int(0, 255), 0), or_default("explosions", List(&EXPLOSION, MANY), 0)]);
const PROFILE_PROPERTY: Shape =
    Record(&[required("name", String(64)), required("value", String(LONGEST)), optional("signature", String(1024))]);
const PROFILE: Shape = Shorthand(&[
    optional("name", String(16)),
    optional("id", Uuid),
    or_default("properties", List(&PROFILE_PROPERTY, 16), 0),
    optional("texture", Identifier),
    optional("cape", Identifier),
    optional("elytra", Identifier),
    optional("model", Choice(&["wide", "slim"])),
]);
const BANNER_LAYER: Shape = Record(&[required("pattern", Name(Registry::BannerPattern)), required("color", DYE)]);

impl Component {
    /// Returns what the component's value may be.
    pub fn shape(self) -> Shape {
        match self {
            Self::BANNER_PATTERNS => List(&BANNER_LAYER, MANY),
            Self::BASE_COLOR => DYE,
            Self::BLOCK_STATE => Properties,
            Self::CUSTOM_DATA => Data,
            Self::CUSTOM_MODEL_DATA => MODEL_DATA,
            Self::CUSTOM_NAME | Self::ITEM_NAME => Text,
            Self::DAMAGE | Self::REPAIR_COST => NATURAL,
            Self::DYED_COLOR | Self::MAP_COLOR => Colour,
            Self::ENCHANTMENTS | Self::STORED_ENCHANTMENTS => Levels,
            Self::ENCHANTMENT_GLINT_OVERRIDE => Bool,
            Self::FIREWORKS => FIREWORKS,
            Self::FIREWORK_EXPLOSION => EXPLOSION,
            Self::INSTRUMENT => Name(Registry::Instrument),
            Self::ITEM_MODEL | Self::TOOLTIP_STYLE => Identifier,
            Self::LORE => List(&Text, MANY),
            Self::MAX_DAMAGE => Int(1, i32::MAX),
            Self::MAX_STACK_SIZE => Int(1, 99),
            Self::OMINOUS_BOTTLE_AMPLIFIER => Int(0, 4),
            Self::PAINTING_VARIANT => Name(Registry::PaintingVariant),
            Self::POTION_CONTENTS => POTION,
            Self::POTION_DURATION_SCALE => Float(0.0),
            Self::POT_DECORATIONS => List(&Name(Registry::Item), 4),
            Self::PROFILE => PROFILE,
            Self::RARITY => Choice(&["common", "uncommon", "rare", "epic"]),
            Self::SUSPICIOUS_STEW_EFFECTS => List(&STEW_EFFECT, MANY),
            Self::TOOLTIP_DISPLAY => TOOLTIP,
            Self::TRIM => TRIM,
            Self::UNBREAKABLE => Unit,
            Self::WRITTEN_BOOK_CONTENT => BOOK,
            _ => Any,
        }
    }
}

const fn required(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, absence: Absence::Refused }
}

const fn optional(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, absence: Absence::Nothing }
}

const fn or_default(name: &'static str, shape: Shape, default: i32) -> Field {
    Field { name, shape, absence: Absence::Default(default) }
}
