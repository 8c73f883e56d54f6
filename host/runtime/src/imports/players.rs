use mortar_data::{Error, Result};
use mortar_rules::{actions, beds, hands, players, travel};
use mortar_world::{Appearance, Body, Details, EntityId, INVENTORY_SLOTS, Universe};

use super::{
    MAX_KEY_BYTES,
    display::{self, show},
    entities::fuel_to_copy_items,
    slots_for_guest, slots_from_guest, slots_fuel, stack_fuel, strings_fuel,
};
use crate::{
    Grant, Output,
    bindings::mortar::plugin::{
        players::{GameMode, Host, Nourishment, PlayerInfo, Profile},
        types::{BlockPos, ItemStack, Location},
    },
    context::{Answer, Context, check_size},
};

const MOST_PROFILES: usize = 1_000;
const MOST_PERMISSIONS: usize = 4_096;
/// A profile may hold a skin.
const FUEL_PER_PROFILE: usize = 4_000;
/// A key is found by looking at each player.
const FUEL_PER_KNOWN_PLAYER: usize = 60;
/// Getting up may take a search for room to stand.
const FUEL_PER_BED: usize = 100_000;
/// A teleport of a player makes their client load a world.
const EVENTS_PER_TELEPORT: u64 = 20;
/// A change to a player copies their inventory.
pub(super) const FUEL_PER_INVENTORY: usize = 10_000;

impl Host for Context {
    fn online(&mut self) -> wasmtime::Result<Vec<u64>> {
        self.begin_read(0)?;
        Ok(self.ids(self.core.universe.players.online().collect()))
    }

    fn find(&mut self, name: String) -> wasmtime::Result<Option<u64>> {
        self.begin_read(name.len())?;
        let universe = &self.core.universe;
        Ok(universe.players.find(&name).map(|index| universe.entities.id(index).0))
    }

    fn info(&mut self, id: u64) -> Answer<PlayerInfo> {
        self.reading(200, |this| {
            let player = this.core.universe.entities.player(this.entity(id)?)?;
            Ok(PlayerInfo {
                name: name_of_player(&this.core.universe, id)?,
                game_mode: player.game_mode.into(),
                uuid: player.uuid.clone(),
                stand_in: player.is_stand_in(),
                held_slot: player.held_slot as u8,
                sneaking: player.activity.is_sneaking,
                blocking: hands::is_blocking(&this.core.universe.entities, this.core.universe.clock, this.entity(id)?),
            })
        })
    }

    fn has_permission(&mut self, id: u64, permission: String) -> Answer<bool> {
        self.reading(200 + permission.len(), |this| {
            let player = this.entity(id)?;
            this.core.universe.entities.player(player)?;
            this.meter.add_debt(this.core.given_permissions(EntityId(id)).count() * 20);
            Ok(this.core.has_permission(player, &permission))
        })
    }

    fn set_game_mode(&mut self, id: u64, mode: GameMode) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            players::set_game_mode(&mut universe.entities, index, mode.into())
        })
    }

    fn inventory(&mut self, id: u64) -> Answer<Vec<Option<ItemStack>>> {
        self.reading(FUEL_PER_INVENTORY + fuel_to_copy_items(&self.core.universe, id), |this| {
            let slots = &this.core.universe.entities.player(this.entity(id)?)?.inventory;
            Ok(slots_for_guest(slots))
        })
    }

    fn set_inventory(&mut self, id: u64, slots: Vec<Option<ItemStack>>) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY + slots_fuel(&slots), |universe, index| {
            players::set_inventory(&mut universe.entities, index, slots_from_guest(slots)?)
        })
    }

    fn experience(&mut self, id: u64) -> Answer<u32> {
        self.reading(0, |this| Ok(this.core.universe.entities.player(this.entity(id)?)?.experience_points))
    }

    fn set_experience(&mut self, id: u64, points: u32) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            players::set_experience(&mut universe.entities, index, points)
        })
    }

    fn set_may_fly(&mut self, id: u64, allowed: bool) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            actions::set_may_fly(&mut universe.entities, index, allowed)
        })
    }

    fn send_to_server(&mut self, id: u64, server: String) -> Answer<()> {
        self.writing(server.len(), |this| {
            check_size("a server's name", server.len(), MAX_KEY_BYTES)?;
            show(this, 1, Output::SendToServer { to: name_of_player(&this.core.universe, id)?, server })
        })
    }

    fn give(&mut self, id: u64, items: ItemStack) -> Answer<u8> {
        self.change_details(id, FUEL_PER_INVENTORY + stack_fuel(&items), |universe, index| {
            players::give(&mut universe.entities, index, items.try_into()?)
        })
    }

    fn key(&mut self, id: u64) -> Answer<String> {
        self.reading(200, |this| Ok(this.core.universe.entities.player(this.entity(id)?)?.key.clone()))
    }

    fn lookup(&mut self, wanted: String) -> wasmtime::Result<Option<Profile>> {
        self.begin_read(FUEL_PER_PROFILE + wanted.len())?;
        let Universe { players: known, entities, .. } = &self.core.universe;
        let is_name = mortar_world::player_key(&wanted).is_ok();
        let searched = if is_name { 0 } else { known.online().count() + known.offline_count() };
        self.meter.charge(searched * FUEL_PER_KNOWN_PLAYER)?;
        if let Some(index) = if is_name { known.find(&wanted) } else { players::with_key(known, entities, &wanted) } {
            return Ok(profile(&entities.body(index), entities.details(index), Some(entities.id(index))));
        }
        let by_key = || known.all_offline("").map(|(_, entity)| entity).find(|it| it.player_key() == Some(&wanted));
        let offline = if is_name { known.offline(&wanted) } else { by_key() };
        Ok(offline.and_then(|entity| profile(&entity.body, entity.details.as_ref()?, None)))
    }

    fn known(&mut self, after: Option<String>, most: u32) -> wasmtime::Result<Vec<Profile>> {
        let (after, most) = (after.unwrap_or_default().to_ascii_lowercase(), MOST_PROFILES.min(most as usize));
        self.begin_read(after.len())?;
        let Universe { players: known, entities, .. } = &self.core.universe;
        let online = known.online().filter(|&index| entities.player_name(index).to_ascii_lowercase() > after);
        let online =
            online.map(|index| profile(&entities.body(index), entities.details(index), Some(entities.id(index))));
        // One who has lost their name to another is kept under `#`, and has no place in an order of names.
        let offline = known.all_offline(after.as_str().max("$"));
        let offline = offline.map(|(_, entity)| profile(&entity.body, entity.details.as_ref()?, None));
        let mut profiles: Vec<Profile> = online.take(most).chain(offline.take(most)).flatten().collect();
        self.meter.charge(profiles.len() * FUEL_PER_PROFILE + known.online().count() * FUEL_PER_KNOWN_PLAYER)?;
        profiles.sort_by_cached_key(|profile| profile.name.to_ascii_lowercase());
        profiles.truncate(most);
        Ok(profiles)
    }

    fn inventory_slot(&mut self, id: u64, slot: u8) -> Answer<Option<ItemStack>> {
        self.reading(super::FUEL_PER_LOOKUP, |this| {
            let stack = this.core.universe.entities.player(this.entity(id)?)?.inventory.get(checked_slot(slot)?);
            let stack = stack.and_then(Option::as_ref);
            this.meter.add_debt(stack.map_or(0, super::components_fuel));
            Ok(stack.map(Into::into))
        })
    }

    fn set_inventory_slot(&mut self, id: u64, slot: u8, item: Option<ItemStack>) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY + item.as_ref().map_or(0, stack_fuel), |universe, index| {
            let mut slots = universe.entities.player(index)?.inventory.clone();
            slots.resize(INVENTORY_SLOTS, None);
            slots[checked_slot(slot)?] = item.map(TryInto::try_into).transpose()?;
            players::set_inventory(&mut universe.entities, index, slots)
        })
    }

    fn count_items(&mut self, id: u64, like: ItemStack) -> Answer<u32> {
        self.reading(stack_fuel(&like) + fuel_to_copy_items(&self.core.universe, id), |this| {
            players::count_items(
                &this.core.universe.entities,
                this.entity(id)?,
                &ItemStack { count: 1, ..like }.try_into()?,
            )
        })
    }

    fn take_items(&mut self, id: u64, like: ItemStack, count: u32) -> Answer<bool> {
        self.change_details(id, FUEL_PER_INVENTORY + stack_fuel(&like), |universe, index| {
            players::take_items(&mut universe.entities, index, &ItemStack { count: 1, ..like }.try_into()?, count)
        })
    }

    fn set_held_slot(&mut self, id: u64, slot: u8) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            hands::hold_slot(&mut universe.entities, index, slot)
        })
    }

    fn request_teleport(&mut self, id: u64, to: Location) -> Answer<()> {
        self.writing(FUEL_PER_INVENTORY, |this| {
            let player = this.entity(id)?;
            this.spend_events(EVENTS_PER_TELEPORT)?;
            travel::request(this.universe(), player, "plugin", to.into())
        })
    }

    fn kick(&mut self, id: u64, reason: String) -> Answer<()> {
        self.writing(FUEL_PER_INVENTORY + reason.len(), |this| {
            check_size("a reason", reason.len(), display::MAX_PANEL_BYTES)?;
            name_of_player(&this.core.universe, id)?;
            this.spend_events(display::EVENTS_PER_TEXT)?;
            this.pending.kicks.push((EntityId(id), reason));
            Ok(())
        })
    }

    fn set_permissions(&mut self, id: u64, permissions: Vec<String>) -> Answer<()> {
        self.writing(strings_fuel(&permissions), |this| {
            // A permission is the power to run a command.
            this.require_grant(Grant::RunCommands)?;
            name_of_player(&this.core.universe, id)?;
            if permissions.len() > MOST_PERMISSIONS {
                return Err(Error::OverLimit(format!(
                    "a plugin gives a player at most {MOST_PERMISSIONS} permissions"
                )));
            }
            permissions.iter().try_for_each(|it| check_size("a permission", it.len(), MAX_KEY_BYTES))?;
            let entry = (EntityId(id), (!permissions.is_empty()).then(|| permissions.into()));
            this.replace_entry(
                |record| &mut record.permissions,
                entry,
                (display::MOST_DISPLAYS, "players with permissions"),
            )
        })
    }

    fn food(&mut self, id: u64) -> Answer<Nourishment> {
        self.reading(0, |this| Ok(this.core.universe.entities.player(this.entity(id)?)?.nourishment.into()))
    }

    fn set_food(&mut self, id: u64, food: Nourishment) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            let food = mortar_world::Nourishment::from(food);
            food.check()?;
            universe.entities.edit_player(index, |player| player.nourishment = food)
        })
    }

    fn is_sprinting(&mut self, id: u64) -> Answer<bool> {
        self.reading(0, |this| Ok(this.core.universe.entities.player(this.entity(id)?)?.activity.is_sprinting))
    }

    fn bed(&mut self, id: u64) -> Answer<Option<BlockPos>> {
        self.reading(0, |this| Ok(this.core.universe.entities.player(this.entity(id)?)?.activity.bed.map(Into::into)))
    }

    fn set_bed(&mut self, id: u64, bed: Option<BlockPos>) -> Answer<()> {
        self.change_details(id, FUEL_PER_BED, |universe, index| match bed {
            Some(bed) => beds::lie_down(universe, index, bed.into()),
            None => universe.entities.player(index).map(drop).map(|()| beds::get_up(universe, index)),
        })
    }

    fn spawn_point(&mut self, id: u64) -> Answer<Option<Location>> {
        self.reading(0, |this| Ok(this.core.universe.entities.player(this.entity(id)?)?.spawn_point.map(Into::into)))
    }

    fn set_spawn_point(&mut self, id: u64, place: Option<Location>) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            let place = place.map(mortar_world::Location::from);
            place.iter().try_for_each(|&place| travel::check_location(&universe.worlds, place))?;
            universe.entities.edit_player(index, |player| player.spawn_point = place)
        })
    }
}

pub(super) fn name_of_player(universe: &Universe, id: u64) -> Result<String> {
    let index = universe.entities.index(EntityId(id))?;
    universe.entities.player(index)?;
    Ok(universe.entities.player_name(index).to_owned())
}

fn checked_slot(slot: u8) -> Result<usize> {
    let refusal = || Error::Invalid(format!("an inventory has slots 0 to {}, not {slot}", INVENTORY_SLOTS - 1));
    Some(slot.into()).filter(|&slot| slot < INVENTORY_SLOTS).ok_or_else(refusal)
}

fn profile(body: &Body, details: &Details, online: Option<EntityId>) -> Option<Profile> {
    let skin =
        if let Some(Appearance::Skin(skin)) = details.appearance.as_deref() { Some(skin.clone().into()) } else { None };
    let (key, name) = (details.player.as_ref()?.key.clone(), details.name.clone()?);
    Some(Profile { key, name, online: online.map(|id| id.0), place: body.location().into(), skin })
}
