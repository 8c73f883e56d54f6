use mortar_data::{Biome, Block, Effect, Enchantment, EntityKind, Error, Item, ItemStack, Particle, Sound};

use super::{FUEL_PER_LOOKUP, item_fuel};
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

    fn tag(&mut self, _: String, _: String) -> Answer<Vec<String>> {
        self.reading(0, |_| Err(mortar_data::Error::Invalid("UNBUILT".into())))
    }

    fn durability(&mut self, _: String) -> Answer<Option<u32>> {
        self.reading(0, |_| Err(mortar_data::Error::Invalid("UNBUILT".into())))
    }
}
