use mortar_data::{Effect, EntityKind, WorldId};
use mortar_rules::{attributes, drops, effects, footing, spawning};
use mortar_world::{EntityId, Universe, check_position, check_range};

use super::{FUEL_PER_LOOKUP, FUEL_PER_SPAWN, components_fuel, stack_fuel};
use crate::{
    bindings::mortar::plugin::{
        entities::{Appearance, BodySize, EntityInfo, Host, Slot, StatusEffect, Traits},
        types::{ItemStack, Location, Vec3},
    },
    context::{Answer, Context, check_size},
};

/// The first change to a name, an item or an effect copies the rest of them.
pub(super) const FUEL_PER_DETAIL: usize = 2_000;
/// Each line of lore counts for 100 more. A whole horde may hold such items, in the host's memory.
const MAX_MOB_ITEM_TEXT_BYTES: usize = 512;
/// A head with a signed skin fits in this.
const MAX_SHOWN_ITEM_TEXT_BYTES: usize = 4_096;

impl Host for Context {
    fn spawn(&mut self, world: u32, kind: String, position: Vec3) -> Answer<u64> {
        self.writing(FUEL_PER_LOOKUP + FUEL_PER_SPAWN + kind.len(), |this| {
            this.check_entity_room(1)?;
            Ok(spawning::spawn(this.universe(), WorldId(world), EntityKind::parse(&kind)?, position.into())?.0)
        })
    }

    fn remove(&mut self, id: u64) -> Answer<()> {
        self.change(id, FUEL_PER_SPAWN, |universe, _| spawning::remove_all(universe, &[EntityId(id)]))
    }

    fn exists(&mut self, id: u64) -> wasmtime::Result<bool> {
        self.begin_read(0)?;
        Ok(self.core.universe.entities.find(EntityId(id)).is_some())
    }

    fn info(&mut self, id: u64) -> Answer<EntityInfo> {
        self.reading(1_000, |this| {
            let (index, entities) = (this.entity(id)?, &this.core.universe.entities);
            let body = entities.body(index);
            Ok(EntityInfo {
                kind: body.kind.to_string(),
                name: entities.details(index).name.clone(),
                owner: this.core.owner_name(body.owner),
                in_world: body.world.0,
                position: body.position.into(),
                velocity: body.velocity.into(),
                yaw: body.yaw,
                pitch: body.pitch,
                health: body.health,
                max_health: body.max_health,
                on_ground: body.on_ground,
                traits: body.traits.into(),
            })
        })
    }

    fn owned(&mut self) -> wasmtime::Result<Vec<u64>> {
        self.begin_read(0)?;
        self.charge_scan();
        Ok(self.ids(self.core.universe.entities.owned_by(self.me)))
    }

    fn nearby(&mut self, world: u32, centre: Vec3, radius: f64) -> Answer<Vec<u64>> {
        self.reading(0, |this| {
            this.core.universe.worlds.get(WorldId(world))?;
            check_position(centre.into())?;
            check_range("a radius", radius, 0.0, f64::MAX)?;
            let (found, work) = this.core.universe.entities.nearby(WorldId(world), centre.into(), radius);
            this.meter.add_debt(work * 30 + found.len() * 100);
            Ok(this.ids(found))
        })
    }

    fn teleport(&mut self, id: u64, world: u32, position: Vec3) -> Answer<()> {
        /// This pays for the search for safe ground.
        const FUEL_PER_HOMECOMING: usize = 200_000;
        let (universe, world) = (self.universe(), WorldId(world));
        if universe
            .entities
            .find(mortar_world::EntityId(id))
            .is_some_and(|index| footing::is_homecoming(&universe.worlds, &universe.entities, index, world))
        {
            return self.change(id, FUEL_PER_HOMECOMING, |universe, index| {
                footing::bring_home(universe, index, world, position.into())
            });
        }
        self.change(id, 500, |universe, index| spawning::teleport(universe, index, world, position.into()))
    }

    fn set_look(&mut self, id: u64, yaw: f32, pitch: f32) -> Answer<()> {
        self.change(id, 0, |universe, index| universe.entities.set_look(index, yaw, pitch))
    }

    fn set_velocity(&mut self, id: u64, velocity: Vec3) -> Answer<()> {
        self.change(id, 0, |universe, index| {
            universe.entities.set_velocities(index.into(), [velocity.into()].into_iter())
        })
    }

    fn set_health(&mut self, id: u64, health: f64) -> Answer<()> {
        self.change(id, FUEL_PER_SPAWN, |universe, index| spawning::set_healths(universe, index.into(), &[health]))
    }

    fn set_max_health(&mut self, id: u64, max_health: f64) -> Answer<()> {
        self.change(id, 0, |universe, index| universe.entities.set_max_health(index, max_health))
    }

    fn set_name(&mut self, id: u64, name: Option<String>) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL + name.as_ref().map_or(0, String::len), |universe, index| {
            universe.entities.set_name(index, name)
        })
    }

    fn set_traits(&mut self, id: u64, traits: Traits) -> Answer<()> {
        self.change(id, 0, |universe, index| {
            universe.entities.set_traits(index, traits.into());
            Ok(())
        })
    }

    fn set_scale(&mut self, id: u64, scale: f32) -> Answer<()> {
        self.change(id, 0, |universe, index| universe.entities.set_scale(index, scale))
    }

    fn equipment(&mut self, id: u64, slot: Slot) -> Answer<Option<ItemStack>> {
        self.reading(FUEL_PER_DETAIL, |this| {
            let held = this.core.universe.entities.details(this.entity(id)?).equipment(slot.into());
            this.meter.add_debt(held.map_or(0, components_fuel));
            Ok(held.map(Into::into))
        })
    }

    fn set_equipment(&mut self, id: u64, slot: Slot, item: Option<ItemStack>) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL + item.as_ref().map_or(0, stack_fuel), |universe, index| {
            let item: Option<mortar_data::ItemStack> = item.map(TryInto::try_into).transpose()?;
            if let Some(item) = item.as_ref().filter(|_| !universe.entities.body(index).is_player()) {
                check_size("the text of a mob's item", components_fuel(item), MAX_MOB_ITEM_TEXT_BYTES)?;
            }
            universe.entities.set_equipment(index, slot.into(), item)
        })
    }

    fn set_burning(&mut self, id: u64, ticks: u32) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL, |universe, index| {
            effects::set_burning(&mut universe.entities, universe.clock, index, ticks);
            Ok(())
        })
    }

    fn set_viewers(&mut self, id: u64, viewers: Option<Vec<u64>>) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL + 8 * viewers.as_ref().map_or(0, Vec::len), |universe, index| {
            universe.entities.set_viewers(index, viewers.map(|viewers| viewers.into_iter().map(EntityId).collect()))
        })
    }

    fn set_vehicle(&mut self, id: u64, vehicle: Option<u64>) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL, |universe, index| {
            universe.entities.set_vehicle(index, vehicle.map(EntityId))
        })
    }

    fn vehicle(&mut self, id: u64) -> Answer<Option<u64>> {
        self.reading(0, |this| {
            let universe = &this.core.universe;
            Ok(universe.entities.vehicle(this.entity(id)?).map(|vehicle| universe.entities.id(vehicle).0))
        })
    }

    fn drop_items(&mut self, world: u32, position: Vec3, items: ItemStack) -> Answer<u64> {
        self.writing(FUEL_PER_SPAWN + FUEL_PER_DETAIL + stack_fuel(&items), |this| {
            this.check_entity_room(1)?;
            Ok(drops::drop_items(this.universe(), WorldId(world), position.into(), items.try_into()?)?.0)
        })
    }

    fn dropped_items(&mut self, id: u64) -> Answer<Option<ItemStack>> {
        self.reading(FUEL_PER_DETAIL, |this| {
            let dropped = this.core.universe.entities.details(this.entity(id)?).dropped.as_ref();
            this.meter.add_debt(dropped.map_or(0, |dropped| components_fuel(&dropped.stack)));
            Ok(dropped.map(|dropped| (&dropped.stack).into()))
        })
    }

    fn effects(&mut self, id: u64) -> Answer<Vec<StatusEffect>> {
        self.reading(FUEL_PER_DETAIL, |this| {
            let universe = &this.core.universe;
            let describe = |active: &mortar_world::StatusEffect| StatusEffect {
                effect: active.effect.to_string(),
                amplifier: active.amplifier,
                duration_ticks: active.ends_at_tick.saturating_sub(universe.tick()) as u32,
            };
            Ok(universe.entities.details(this.entity(id)?).effects.iter().map(describe).collect())
        })
    }

    fn set_effect(&mut self, id: u64, effect: StatusEffect) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL + effect.effect.len(), |universe, index| {
            effects::set_effect(
                universe,
                index,
                Effect::parse(&effect.effect)?,
                effect.amplifier,
                effect.duration_ticks,
            );
            Ok(())
        })
    }

    fn locate(&mut self, id: u64) -> Answer<Location> {
        self.reading(0, |this| Ok(this.core.universe.entities.body(this.entity(id)?).location().into()))
    }

    fn size(&mut self, id: u64) -> Answer<BodySize> {
        self.reading(0, |this| {
            let body = this.core.universe.entities.body(this.entity(id)?);
            let (half_width, height) = body.size();
            Ok(BodySize { width: 2.0 * half_width, height, living: body.kind.is_living() })
        })
    }

    fn set_appearance(&mut self, id: u64, appearance: Appearance) -> Answer<()> {
        let fuel = match &appearance {
            Appearance::Skin(skin) => 4 * (skin.value.len() + skin.signature.as_ref().map_or(0, String::len)),
            Appearance::Item(stack) => stack_fuel(stack),
            Appearance::Block(_) => 0,
        };
        self.change_details(id, FUEL_PER_DETAIL + fuel, |universe, index| {
            let appearance = match appearance {
                Appearance::Skin(skin) => mortar_world::Appearance::Skin(skin.into()),
                Appearance::Block(block) => mortar_world::Appearance::Block(crate::bindings::block_state(block)?),
                Appearance::Item(stack) => {
                    let stack = stack.try_into()?;
                    check_size("the text of a displayed item", components_fuel(&stack), MAX_SHOWN_ITEM_TEXT_BYTES)?;
                    mortar_world::Appearance::Item(stack)
                }
            };
            universe.entities.set_appearance(index, appearance)
        })
    }

    fn attribute(&mut self, id: u64, name: String) -> Answer<f64> {
        self.reading(200 + name.len(), |this| {
            attributes::get(&this.core.universe.entities, this.entity(id)?, attribute_named(&name)?)
        })
    }

    fn set_attribute(&mut self, id: u64, name: String, value: Option<f64>) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL + name.len(), |universe, index| {
            attributes::set(&mut universe.entities, index, attribute_named(&name)?, value)
        })
    }

    fn review_spawns(&mut self, ids: Vec<u64>, cause: String) -> Answer<()> {
        self.writing(cause.len() + 100 * ids.len(), |this| {
            mortar_data::check_name("a spawn's cause", &cause)?;
            let mut by_world = std::collections::BTreeMap::<WorldId, Vec<EntityId>>::new();
            for &id in &ids {
                let body = this.core.universe.entities.body(this.entity(id)?);
                if body.owner != Some(this.me) {
                    return Err(this.not_mine(&format!("entity {id}"), body.owner));
                }
                by_world.entry(body.world).or_default().push(EntityId(id));
            }
            this.spend_events(ids.len() as u64)?;
            for (world, entities) in by_world {
                // In batches that a hook can judge within a tick.
                entities
                    .chunks(256)
                    .for_each(|batch| spawning::request_review(this.universe(), world, batch.to_vec(), &cause));
            }
            Ok(())
        })
    }

    fn set_baby(&mut self, id: u64, baby: bool) -> Answer<()> {
        self.change(id, 0, |universe, index| universe.entities.set_baby(index, baby))
    }
}

pub(super) fn fuel_to_copy_items(universe: &Universe, id: u64) -> usize {
    use mortar_data::EquipmentSlot;
    let Ok(index) = universe.entities.index(EntityId(id)) else { return 0 };
    let details = universe.entities.details(index);
    let worn = [EquipmentSlot::MainHand, EquipmentSlot::OffHand].into_iter().chain(EquipmentSlot::ARMOR);
    let carried = details.player.iter().flat_map(|player| player.inventory.iter().flatten());
    let items = worn.filter_map(|slot| details.equipment(slot)).chain(carried);
    items.map(|item| 2 * components_fuel(item)).sum()
}

fn attribute_named(name: &str) -> mortar_data::Result<mortar_data::Attribute> {
    mortar_data::Attribute::parse(name.trim_start_matches("minecraft:"))
}
