use mortar_data::{Component, Components, Item, ItemStack};

use super::{Persist, persist_name};
use crate::schema::v2;

persist_name!(Item);

impl Persist for ItemStack {
    type Stored = v2::ItemStack;

    fn store(&self) -> Self::Stored {
        let Self { item, count, components } = self;
        let (name, lore) = components.own_labels();
        let components = components.iter().map(|(component, snbt)| (component.name().into(), snbt.map(str::to_owned)));
        Self::Stored {
            item: item.store(),
            count: *count,
            name: name.map(str::to_owned),
            lore: lore.to_vec(),
            components: components.collect(),
        }
    }

    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
        let v2::ItemStack { item, count, name, lore, components } = stored;
        let (item, mut values) = (Item::load(item, data_version)?, Vec::new());
        for (name, snbt) in components {
            let value = snbt.as_deref().map(mortar_nbt::Value::parse).transpose();
            let component = Component::parse(&name).map_err(|unknown| unknown.to_string())?;
            values.push((component, value.map_err(|error| format!("{name} of {item}: {error}"))?));
        }
        let components = Components::new(item, values).and_then(|components| components.labelled(name, lore));
        Ok(Self { item, count, components: components.map_err(|error| format!("{item}: {error}"))? })
    }
}
