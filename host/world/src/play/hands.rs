//! What is held: the hotbar, blows, bows and shields.

use glam::DVec3;
use mortar_data::{BlockPos, EntityKind, Error, GameMode, Hand, Item, ItemStack, Result, Slot, take_from};

use super::{digging::item_of, direction};
use crate::{Cue, Damage, EntityId, Event, Projectile, Universe, entities::Index, physics::Aabb};

pub(super) const HOTBAR_SLOTS: usize = 9;
/// A target cannot be hurt again sooner by the same player, so that clicking fast gains nothing.
const TICKS_BETWEEN_BLOWS: u64 = 10;
/// The game gives a spear 4.5 blocks, and the target may have moved since the client saw it.
const STAB_BLOCKS: f64 = 5.0;
const STAB_MARGIN: f64 = 0.25;
const TICKS_TO_RAISE_SHIELD: u64 = 5;
const TICKS_TO_DRAW_BOW: f64 = 20.0;
const ARROW_BLOCKS_PER_TICK: f64 = 3.0;
const ARROW_LIFETIME_TICKS: u64 = 1_200;

impl Universe {
    pub fn hold_slot(&mut self, player: Index, slot: u8) -> Result<()> {
        if usize::from(slot) >= HOTBAR_SLOTS {
            return Err(Error::Invalid(format!("the hotbar has slots 0 to 8, not {slot}")));
        }
        self.edit_player(player, |player| {
            player.held_slot = slot.into();
            player.activity.using.take_if(|(hand, _)| *hand == Hand::Main);
        })
    }

    /// Plugins hear of one swing of the main hand in a tick, however fast a client sends them.
    pub(super) fn swing(&mut self, index: Index, hand: Hand) {
        let (player, now) = (self.entities.id(index), self.client_tick);
        self.cue(Cue::Swing(player, hand));
        if hand == Hand::Main && self.activity(index).is_some_and(|activity| activity.last_swing != Some(now)) {
            self.edit_activity(index, |activity| activity.last_swing = Some(now));
            self.report(Event::Swung { player }, self.involved(self.entities.body(index).world, [None; 2]));
        }
    }

    pub(super) fn swap_hands(&mut self, player: Index) {
        self.edit_activity(player, |activity| activity.using = None);
        self.edit_details(player, |details| details.swap_equipment(Slot::MainHand, Slot::OffHand));
    }

    pub(super) fn take_held(&mut self, player: Index, hand: Hand, count: u8) -> Option<ItemStack> {
        self.edit_details(player, |details| {
            let mut held = details.equipment(hand.slot()).cloned();
            let taken = take_from(&mut held, count);
            details.set_equipment(hand.slot(), held);
            taken
        })
    }

    /// Brings a block's item to hand, from the inventory or, in creative mode, from nowhere.
    pub(super) fn pick_block(&mut self, index: Index, position: BlockPos) -> Result<()> {
        let world = self.entities.body(index).world;
        let block = if self.can_reach_block(index, position) { Some(self.block_at(world, position)) } else { None };
        let Some(item) = block.and_then(item_of) else { return Ok(()) };
        self.edit_player(index, |player| {
            let free = player.inventory.iter().position(Option::is_none);
            let mut found =
                player.inventory.iter().position(|slot| slot.as_ref().is_some_and(|stack| stack.item == item));
            if found.is_none() && player.game_mode == GameMode::Creative {
                player.inventory[*found.insert(free.unwrap_or(player.held_slot))] = Some(ItemStack::new(item, 1));
            }
            match found {
                Some(slot) if slot < HOTBAR_SLOTS => player.held_slot = slot,
                Some(slot) => player.inventory.swap(slot, player.held_slot),
                None => {}
            }
        })
    }

    pub(super) fn claim_attack(&mut self, player: Index, id: EntityId) -> Result<()> {
        let Some(target) =
            self.reachable_entity(player, id).filter(|&target| self.entities.body(target).kind.is_living())
        else {
            return Ok(());
        };
        let (now, last_blow) = (self.client_tick, self.activity(player).and_then(|activity| activity.last_blow));
        if last_blow
            .is_none_or(|(last_target, then)| now > then && (last_target != id || now >= then + TICKS_BETWEEN_BLOWS))
        {
            self.edit_activity(player, |activity| (activity.last_blow, activity.using) = (Some((id, now)), None));
            self.attack(player, target)?;
        }
        Ok(())
    }

    /// It goes through every body in its line, as far as the first block.
    pub(super) fn stab(&mut self, player: Index) -> Result<()> {
        /// The index holds feet, and a dragon's are this far from its edge.
        const BODY_REACH: f64 = 12.0;
        let (me, now, last_blow) =
            (self.entities.id(player), self.client_tick, self.activity(player).and_then(|it| it.last_blow));
        let has_spear = self.held_item(player, Hand::Main).is_some_and(|held| held.name().ends_with("_spear"));
        if !has_spear || last_blow.is_some_and(|(_, then)| now < then + TICKS_BETWEEN_BLOWS) {
            return Ok(());
        }
        self.edit_activity(player, |activity| (activity.last_blow, activity.using) = (Some((me, now)), None));
        let (body, eyes) = (*self.entities.body(player), self.eyes(player));
        let reach = STAB_BLOCKS + if self.is_in_mode(player, GameMode::Creative) { 2.0 } else { 0.0 };
        let (thrust, charged_since) = (direction(body.yaw, body.pitch) * reach, self.player(player)?.last_attack_tick);
        for target in self.entities.nearby(body.world, eyes, reach + BODY_REACH).0 {
            let other = self.entities.body(target);
            let is_target = target != player && other.kind.is_living() && self.can_see(player, target);
            if let Some(share) = Aabb::of(other).grown(STAB_MARGIN).entered_at(eyes, thrust).filter(|_| is_target)
                && self.line_of_sight(body.world, eyes, eyes + thrust * share)?
            {
                // It is one blow, so each gets its whole charge.
                self.edit_player(player, |player| player.last_attack_tick = charged_since)?;
                self.attack(player, target)?;
            }
        }
        Ok(())
    }

    /// A right click at nothing: puts armour on, raises a shield or draws a bow.
    pub(super) fn use_item(&mut self, player: Index, hand: Hand) {
        let Some(item) = self.held_item(player, hand) else { return };
        if let Some(slot) = item.armor_slot() {
            self.edit_details(player, |details| details.swap_equipment(hand.slot(), slot.into()));
        } else if item.name() == "shield" || item.name() == "bow" {
            let now = self.client_tick;
            self.edit_activity(player, |activity| activity.using = Some((hand, now)));
        }
    }

    pub(super) fn release_item(&mut self, player: Index) -> Result<()> {
        let drawn_ticks = self.ticks_using(player, "bow");
        self.edit_activity(player, |activity| activity.using = None);
        let drawn = drawn_ticks.unwrap_or(0) as f64 / TICKS_TO_DRAW_BOW;
        let power = ((drawn * drawn + 2.0 * drawn) / 3.0).min(1.0);
        if power < 0.1 || !self.has_room_for_loose_entity() || !self.take_arrow(player) {
            return Ok(());
        }
        let (body, speed) = (*self.entities.body(player), power * ARROW_BLOCKS_PER_TICK);
        let arrow = Projectile {
            shooter: Some(self.entities.id(player)),
            damage: (2.0 * speed).ceil(),
            gravity: 0.05,
            expires_at_tick: self.tick + ARROW_LIFETIME_TICKS,
        };
        let flight = (self.eyes(player) - DVec3::Y * 0.1, direction(body.yaw, body.pitch) * speed);
        self.sound("entity.arrow.shoot", body.world, flight.0, None);
        self.launch(body.world, EntityKind::ARROW, flight, arrow).map(drop)
    }

    /// Whether the target has a shield up, and faces the attacker.
    pub(crate) fn is_shielded_from(&self, target: Index, hit: &Damage) -> bool {
        let body = self.entities.body(target);
        let is_in_front = |attacker: Index| {
            (self.entities.body(attacker).position - body.position).dot(direction(body.yaw, 0.0)) > 0.0
        };
        self.is_blocking(target) && hit.attacker.and_then(|id| self.entities.find(id)).is_some_and(is_in_front)
    }

    pub fn is_blocking(&self, player: Index) -> bool {
        self.ticks_using(player, "shield").is_some_and(|ticks| ticks >= TICKS_TO_RAISE_SHIELD)
    }

    fn ticks_using(&self, player: Index, item: &str) -> Option<u64> {
        let (hand, since) = self.activity(player)?.using?;
        (self.held_item(player, hand)?.name() == item).then(|| self.client_tick.saturating_sub(since))
    }

    fn held_item(&self, player: Index, hand: Hand) -> Option<Item> {
        self.entities.details(player).equipment(hand.slot()).map(|held| held.item)
    }

    fn take_arrow(&mut self, player: Index) -> bool {
        let is_arrow = |item: Item| item.name().ends_with("arrow");
        if self.is_in_mode(player, GameMode::Creative) {
            return true;
        }
        if self.held_item(player, Hand::Off).is_some_and(is_arrow) {
            return self.take_held(player, Hand::Off, 1).is_some();
        }
        let taken = self.edit_player(player, |player| {
            take_from(
                player.inventory.iter_mut().find(|slot| slot.as_ref().is_some_and(|stack| is_arrow(stack.item)))?,
                1,
            )
        });
        matches!(taken, Ok(Some(_)))
    }
}
