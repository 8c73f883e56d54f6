//! Changes to entities, each checked first and undone with its transaction.

use std::sync::Arc;

use mortar_data::{EntityKind, EquipmentSlot, Error, ItemStack, Result, check_name};

use crate::{
    Activity, Appearance, Brain, Entities, EntityId, Index, MAX_HEALTH, OwnerId, Player, Task, Traits, check_finite,
    check_position, check_range,
};

const MOST_VIEWERS: usize = 256;
const MAX_HOLOGRAM_BYTES: usize = 8 << 10;

/// How many entities can ride on top of each other.
pub const MOST_STACKED: usize = 8;

impl Entities {
    /// Changes what a player is in the middle of. Any other entity is left alone.
    pub fn edit_activity(&mut self, player: Index, change: impl FnOnce(&mut Activity)) {
        self.edit_details(player, |details| details.player.as_mut().map(|player| change(&mut player.activity)));
    }

    /// Changes a mob's state, if the mob has a behaviour.
    pub fn edit_brain(&mut self, mob: Index, change: impl FnOnce(&mut Brain)) {
        self.edit_details(mob, |details| details.brain.as_deref_mut().map(change));
    }

    /// Seats an entity on another in its world, or with `None` takes it off.
    pub fn set_vehicle(&mut self, rider: Index, vehicle: Option<EntityId>) -> Result<()> {
        if let Some(vehicle) = vehicle.map(|id| self.index(id)).transpose()? {
            let below: Vec<Index> =
                std::iter::successors(Some(vehicle), |&index| self.vehicle(index)).take(MOST_STACKED).collect();
            if below.contains(&rider) || below.len() == MOST_STACKED {
                return Err(Error::Invalid(format!(
                    "an entity cannot ride itself, and a stack is at most {MOST_STACKED} high"
                )));
            }
            if self.body(vehicle).world != self.body(rider).world {
                return Err(Error::Invalid("a rider and its vehicle must be in one world".to_owned()));
            }
        }
        if self.details(rider).vehicle != vehicle {
            self.edit_details(rider, |details| details.vehicle = vehicle);
        }
        Ok(())
    }

    /// Shows an entity to these players alone, or with `None` to everyone.
    pub fn set_viewers(&mut self, index: Index, viewers: Option<Vec<EntityId>>) -> Result<()> {
        if viewers.as_ref().is_some_and(|viewers| viewers.len() > MOST_VIEWERS) {
            return Err(Error::Invalid(format!("an entity has at most {MOST_VIEWERS} viewers")));
        }
        self.edit_details(index, |details| details.viewers = viewers);
        Ok(())
    }

    /// Changes a player, and refuses any other entity.
    pub fn edit_player<T>(&mut self, index: Index, change: impl FnOnce(&mut Player) -> T) -> Result<T> {
        self.player(index)?;
        let changed = self.edit_details(index, |details| details.player.as_mut().map(change));
        changed.ok_or_else(|| Error::Invalid("not a player".to_owned()))
    }

    /// Sets an entity's yaw and pitch, in degrees.
    pub fn set_look(&mut self, index: Index, yaw: f32, pitch: f32) -> Result<()> {
        check_finite("a yaw", yaw.into())?;
        check_range("a pitch", pitch.into(), -90.0, 90.0)?;
        self.edit_body(index, |body| (body.yaw, body.pitch) = (yaw, pitch));
        Ok(())
    }

    /// Sets an entity's maximum health, and keeps its share of that.
    pub fn set_max_health(&mut self, index: Index, max_health: f64) -> Result<()> {
        check_range("maximum health", max_health, 1e-6, MAX_HEALTH)?;
        self.edit_body(index, |body| {
            (body.health, body.max_health) = (body.health / body.max_health * max_health, max_health)
        });
        Ok(())
    }

    /// Sets an entity's size, as a multiple of its kind's.
    pub fn set_scale(&mut self, index: Index, scale: f32) -> Result<()> {
        check_range("a scale", scale.into(), 0.0625, 16.0)?;
        self.edit_body(index, |body| body.scale = scale);
        Ok(())
    }

    /// Replaces an entity's switches. A baby stays one.
    pub fn set_traits(&mut self, index: Index, traits: Traits) {
        self.edit_body(index, |body| body.traits = traits | (body.traits & Traits::BABY));
    }

    /// Makes an entity young or grown, if its kind has young.
    pub fn set_baby(&mut self, index: Index, is_baby: bool) -> Result<()> {
        let kind = self.body(index).kind;
        if !kind.has_young() {
            return Err(Error::Invalid(format!("a {} cannot be a baby, since its kind has no young", kind.name())));
        }
        self.edit_body(index, |body| body.traits.set(Traits::BABY, is_baby));
        Ok(())
    }

    /// Names an entity that is not a player.
    pub fn set_name(&mut self, index: Index, name: Option<String>) -> Result<()> {
        match name.as_deref().unwrap_or_default() {
            name if self.body(index).kind != EntityKind::TEXT_DISPLAY => check_name("an entity's name", name)?,
            text if text.len() > MAX_HOLOGRAM_BYTES => {
                let bytes = text.len();
                return Err(Error::Invalid(format!(
                    "a text display has at most {MAX_HOLOGRAM_BYTES} bytes, not {bytes}"
                )));
            }
            _ => {}
        }
        if self.body(index).is_player() {
            return Err(Error::Invalid("a player cannot be renamed".to_owned()));
        }
        self.edit_details(index, |details| details.name = name);
        Ok(())
    }

    /// Sets what a mannequin or a display shows.
    pub fn set_appearance(&mut self, index: Index, appearance: Appearance) -> Result<()> {
        appearance.check_for(self.body(index).kind)?;
        self.edit_details(index, |details| details.appearance = Some(Arc::new(appearance)));
        Ok(())
    }

    /// Sets what an entity holds or wears in one slot.
    pub fn set_equipment(&mut self, index: Index, slot: EquipmentSlot, item: Option<ItemStack>) -> Result<()> {
        item.iter().try_for_each(ItemStack::check)?;
        self.edit_details(index, |details| details.set_equipment(slot, item));
        Ok(())
    }

    /// Takes a plugin's entities out of the game, or brings them back.
    pub fn set_dormant(&mut self, owner: OwnerId, dormant: bool) {
        for index in self.owned_by(owner) {
            self.edit_body(index, |body| body.dormant = dormant);
        }
    }

    /// Tells a stand-in what to do in the ticks to come.
    pub fn set_task(&mut self, player: Index, task: Option<Task>) -> Result<()> {
        if let Some(Task::Walk(goal)) = task {
            check_position(goal)?;
        }
        self.edit_player(player, |player| player.task = task)
    }
}
