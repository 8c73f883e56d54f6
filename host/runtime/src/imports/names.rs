use mortar_data::{
    Biome, Block, Component, Effect, Enchantment, EntityKind, Error, Item, ItemStack, Particle, Sound, tag_members,
};

use super::{FUEL_PER_LOOKUP, FUEL_PER_STRING, item_fuel};
use crate::{
    bindings::mortar::plugin::names::Host,
    context::{Answer, Context},
};

impl Host for Context {
    fn resolve(&mut self, registry: String, name: String) -> Answer<String> {
        self.reading(FUEL_PER_LOOKUP + registry.len() + name.len(), |_| {
            Ok(match registry.as_str() {
                "biome" => Biome::parse(&name)?.to_string(),
                "block" => Block::parse(&name)?.to_string(),
                "effect" => Effect::parse(&name)?.to_string(),
                "enchantment" => Enchantment::parse(&name)?.to_string(),
                "entity" => EntityKind::parse(&name)?.to_string(),
                "item" => Item::parse(&name)?.to_string(),
                "particle" => Particle::parse(&name)?.to_string(),
                "sound" => Sound::parse(&name)?.to_string(),
                _ => {
                    let known = "biome, block, effect, enchantment, entity, item, particle and sound";
                    return Err(Error::Invalid(format!("there is no registry \"{registry:.80}\"; there are {known}")));
                }
            })
        })
    }

    fn stack_size(&mut self, item: String) -> Answer<u8> {
        self.reading(item_fuel(&item), |_| Ok(ItemStack::parse(&item, 1)?.stack_size()))
    }

    fn tag(&mut self, registry: String, name: String) -> Answer<Vec<String>> {
        self.reading(4 * FUEL_PER_LOOKUP + registry.len() + name.len(), |this| {
            let (table, name_of): (_, fn(u16) -> Option<String>) = match registry.as_str() {
                "block" => ("block", |id| Some(Block::from_id(id.into())?.to_string())),
                "entity" => ("entity_type", |id| Some(EntityKind::from_id(id.into())?.to_string())),
                "item" => ("item", |id| Some(Item::from_id(id.into())?.to_string())),
                _ => return Err(Error::Invalid(format!("block, entity and item have tags, not \"{registry:.80}\""))),
            };
            let members = tag_members(table, name.trim_start_matches('#'))?;
            this.meter.add_debt(members.len() * 2 * FUEL_PER_STRING);
            Ok(members.iter().copied().filter_map(name_of).collect())
        })
    }

    fn durability(&mut self, item: String) -> Answer<Option<u32>> {
        self.reading(item_fuel(&item), |_| {
            let stack = ItemStack::parse(&item, 1)?;
            let own = stack.components.get(Component::MAX_DAMAGE).and_then(|uses| uses.parse().ok());
            Ok(own.or(stack.item.durability()))
        })
    }
}
