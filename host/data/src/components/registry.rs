//! The registries whose entries a component's value can name.

use crate::{
    generated::{component_values::*, components, effects, enchantments, items},
    names::NameTable,
};

/// A registry whose entries a component's value can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Registry {
    /// The patterns of banners and shields.
    BannerPattern,
    /// The types of component.
    Component,
    /// The status effects.
    Effect,
    /// The enchantments.
    Enchantment,
    /// The calls of goat horns.
    Instrument,
    /// The types of item.
    Item,
    /// The pictures of paintings.
    PaintingVariant,
    /// The kinds of potion.
    Potion,
    /// What an armour's trim is made of.
    TrimMaterial,
    /// The patterns of an armour's trim.
    TrimPattern,
}

impl Registry {
    /// Returns the names of the entries, in the order of their ids.
    pub fn names(self) -> &'static [&'static str] {
        self.table().names
    }

    /// Returns the id of the entry with this name.
    pub fn find(self, name: &str) -> Option<u16> {
        self.table().find(name)
    }

    pub(super) fn canonical(self, name: &str) -> Result<&'static str, String> {
        self.table().parse(name).map(|id| self.names()[usize::from(id)]).map_err(|unknown| unknown.to_string())
    }

    fn table(self) -> NameTable {
        macro_rules! table {
            ($what:literal, $module:ident) => {
                NameTable { what: $what, names: &$module::NAMES, by_name: &$module::BY_NAME }
            };
        }
        match self {
            Self::BannerPattern => table!("banner pattern", banner_pattern),
            Self::Component => table!("component", components),
            Self::Effect => table!("effect", effects),
            Self::Enchantment => table!("enchantment", enchantments),
            Self::Instrument => table!("instrument", instrument),
            Self::Item => table!("item", items),
            Self::PaintingVariant => table!("painting", painting_variant),
            Self::Potion => table!("potion", potion),
            Self::TrimMaterial => table!("trim material", trim_material),
            Self::TrimPattern => table!("trim pattern", trim_pattern),
        }
    }
}
