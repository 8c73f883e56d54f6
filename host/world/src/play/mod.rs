//! What players do, with Minecraft's figures. A client only makes claims: each is checked here, where a replay sees it too.

mod building;
mod chests;
mod clicks;
mod digging;
mod drops;
mod hands;
mod moving;
mod placing;
mod sounds;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_habits;
mod windows;

use glam::DVec3;
use mortar_data::{BlockPos, GameMode, Hand, ItemStack, Result};
use serde::{Deserialize, Serialize};

use crate::{Clicked, EntityId, Universe, entities::Index};

pub use self::{
    chests::{CHEST_SLOTS, Chest},
    clicks::Click,
    digging::digging_speed,
    drops::Dropped,
    placing::BlockHit,
    windows::{Menu, Window},
};

/// Something that a player's client says they did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// `look` is yaw and pitch.
    Move {
        position: Option<DVec3>,
        look: Option<(f32, f32)>,
    },
    Sneak(bool),
    Sprint(bool),
    Fly(bool),
    Glide,
    Respawn,
    /// Their loading screen is gone.
    Loaded,
    StartDigging(BlockPos),
    AbortDigging,
    FinishDigging(BlockPos),
    UseOnBlock(Hand, BlockHit),
    UseEntity(EntityId),
    UseItem(Hand),
    ReleaseItem,
    Attack(EntityId),
    /// With a spear, along their line of sight.
    Stab,
    Swing(Hand),
    HoldSlot(u8),
    SwapHands,
    Drop {
        whole_stack: bool,
    },
    PickBlock(BlockPos),
    Click(Click),
    CloseWindow,
    /// By its number in the player's own window; a negative one drops the stack.
    CreativeSlot(i16, Option<ItemStack>),
}

impl Action {
    /// Nobody does this behind a loading screen, so it ends the shelter that they have there.
    fn needs_sight(&self, standing_at: DVec3) -> bool {
        match self {
            Self::Move { position, .. } => position.is_some_and(|to| (to - standing_at).with_y(0.0).length() > 0.01),
            Self::Sneak(_) | Self::Sprint(_) | Self::Fly(_) | Self::HoldSlot(_) | Self::CloseWindow => false,
            _ => true,
        }
    }
}

/// What a player is in the middle of. It starts afresh when they join, die or change world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Activity {
    pub is_sneaking: bool,
    pub is_sprinting: bool,
    pub is_flying: bool,
    pub is_gliding: bool,
    /// By a plugin's leave, whatever the game mode.
    pub may_fly: bool,
    /// The hand that draws a bow or raises a shield, and since when by the clients' clock.
    pub using: Option<(Hand, u64)>,
    pub window: Option<Window>,
    /// What the mouse holds in a window.
    pub cursor: Option<ItemStack>,
    dragged_slots: Vec<usize>,
    digging: Option<digging::Digging>,
    /// Digs that the client finished before their time was up here, oldest first.
    late_digs: Vec<digging::LateDig>,
    /// Where and when the last dig was finished.
    last_dig: Option<(BlockPos, u64)>,
    /// By the clients' clock. They are not hurt before they can see.
    loading_until: u64,
    pace: moving::Pace,
    /// When a block or an entity was last clicked, and whether the hooks allowed it.
    last_click: Option<(u64, bool)>,
    /// Whom they last hit, and when.
    last_blow: Option<(EntityId, u64)>,
    last_swing: Option<u64>,
}

impl Universe {
    /// Moves the clients' clock on. It keeps real time, since people go on walking and digging while the game is frozen
    /// or slow.
    pub fn advance_client_clock(&mut self, ticks: u32) {
        self.client_tick += u64::from(ticks);
        self.players().collect::<Vec<_>>().into_iter().for_each(|player| {
            self.show_digging(player);
            self.finish_late_digs(player);
        });
    }

    /// Does what a player may do of what they claim. A refusal changes nothing, which is how their client learns of it.
    pub fn act(&mut self, player: Index, action: Action) -> Result<()> {
        let is_spectator = self.player(player)?.game_mode == GameMode::Spectator;
        let is_dead = self.entities.body(player).health <= 0.0;
        if self.is_loading(player) && action.needs_sight(self.entities.body(player).position) {
            self.edit_activity(player, |activity| activity.loading_until = 0);
        }
        match action {
            Action::Respawn if is_dead => self.respawn(player),
            Action::Loaded => self.edit_activity(player, |activity| activity.loading_until = 0),
            _ if is_dead => {}
            Action::Move { position, look } => self.claim_move(player, position, look)?,
            Action::Sneak(is_sneaking) => {
                self.edit_activity(player, |activity| activity.is_sneaking = is_sneaking);
                if is_sneaking {
                    self.set_vehicle(player, None)?;
                }
            }
            Action::Sprint(is_sprinting) => self.edit_activity(player, |activity| activity.is_sprinting = is_sprinting),
            Action::Fly(is_flying) => {
                let is_flying = is_flying && self.player(player)?.may_fly();
                self.edit_activity(player, |activity| activity.is_flying = is_flying);
            }
            Action::Glide => self.start_gliding(player),
            Action::HoldSlot(slot) => self.hold_slot(player, slot)?,
            Action::CloseWindow => self.close_window(player),
            Action::Click(click) => self.click(player, click)?,
            Action::Respawn => {}
            _ if is_spectator => {}
            Action::StartDigging(position) => self.start_digging(player, position)?,
            Action::AbortDigging => self.stop_digging(player),
            Action::FinishDigging(position) => self.finish_digging(player, position)?,
            Action::UseOnBlock(hand, hit) if self.can_reach_block(player, hit.position) => {
                self.right_click(player, hand, Clicked::Block(hit));
            }
            Action::UseEntity(id) if self.reachable_entity(player, id).is_some() => {
                self.right_click(player, Hand::Main, Clicked::Entity(id));
            }
            Action::UseOnBlock(..) | Action::UseEntity(_) => {}
            Action::UseItem(hand) => self.right_click(player, hand, Clicked::Air),
            Action::ReleaseItem => self.release_item(player)?,
            Action::Attack(id) => self.claim_attack(player, id)?,
            Action::Stab => self.stab(player)?,
            Action::Swing(hand) => self.swing(player, hand),
            Action::SwapHands => self.swap_hands(player),
            Action::Drop { whole_stack } => self.drop_held(player, whole_stack),
            Action::PickBlock(position) => self.pick_block(player, position)?,
            Action::CreativeSlot(slot, stack) => self.set_creative_slot(player, slot, stack)?,
        }
        Ok(())
    }

    pub fn set_may_fly(&mut self, player: Index, allowed: bool) -> Result<()> {
        self.edit_player(player, |player| {
            player.activity.may_fly = allowed;
            player.activity.is_flying &= player.may_fly();
        })
    }

    /// As in the game, the wait is bounded, since a client could otherwise stay out of harm by never answering.
    pub(crate) fn await_loading(&mut self, player: Index) {
        const MOST_LOADING_TICKS: u64 = 60;
        let until = self.client_tick + MOST_LOADING_TICKS;
        if self.player(player).is_ok_and(|player| !player.is_stand_in()) {
            self.edit_activity(player, |activity| activity.loading_until = until);
        }
    }

    pub(crate) fn is_loading(&self, player: Index) -> bool {
        self.activity(player).is_some_and(|activity| self.client_tick < activity.loading_until)
    }

    /// Puts down whatever a player was in the middle of.
    pub(crate) fn interrupt(&mut self, player: Index) {
        self.close_window(player);
        self.stop_digging(player);
        self.edit_activity(player, |activity| {
            *activity = Activity { cursor: activity.cursor.take(), ..Activity::default() }
        });
    }

    fn activity(&self, player: Index) -> Option<&Activity> {
        self.player(player).ok().map(|player| &player.activity)
    }

    fn edit_activity(&mut self, player: Index, change: impl FnOnce(&mut Activity)) {
        self.edit_details(player, |details| details.player.as_mut().map(|player| change(&mut player.activity)));
    }

    fn is_in_mode(&self, player: Index, mode: GameMode) -> bool {
        self.player(player).is_ok_and(|player| player.game_mode == mode)
    }

    fn eyes(&self, player: Index) -> DVec3 {
        let body = self.entities.body(player);
        let height = match self.activity(player) {
            Some(Activity { is_gliding: true, .. }) => 0.4,
            Some(Activity { is_sneaking: true, .. }) => 1.27,
            _ => 1.62,
        };
        body.position + DVec3::Y * height * f64::from(body.scale)
    }

    /// The game allows 4.5 blocks, or 5 in creative mode, and its server one more for lag.
    fn can_reach_block(&self, player: Index, position: BlockPos) -> bool {
        let (eyes, reach) = (self.eyes(player), if self.is_in_mode(player, GameMode::Creative) { 6.0 } else { 5.5 });
        position.is_in_world() && eyes.distance(eyes.clamp(position.corner(), position.corner() + 1.0)) <= reach
    }

    /// The game allows 3 blocks, or 5 in creative mode. The target may have moved since the client saw it.
    fn reachable_entity(&self, player: Index, id: EntityId) -> Option<Index> {
        let target = self.entities.find(id).filter(|&target| target != player && self.can_see(player, target))?;
        let (eyes, body) = (self.eyes(player), self.entities.body(target));
        let (half_width, height) = body.size();
        let corner = DVec3::new(half_width, 0.0, half_width);
        let distance = eyes.distance(eyes.clamp(body.position - corner, body.position + corner.with_y(height)));
        (distance <= if self.is_in_mode(player, GameMode::Creative) { 6.5 } else { 4.5 }).then_some(target)
    }

    /// Whether an entity is in a player's world and shown to them.
    pub fn can_see(&self, player: Index, entity: Index) -> bool {
        let (body, viewers) = (self.entities.body(entity), &self.entities.details(entity).viewers);
        let is_hidden_spectator =
            self.is_in_mode(entity, GameMode::Spectator) && !self.is_in_mode(player, GameMode::Spectator);
        body.world == self.entities.body(player).world
            && !body.dormant
            && !is_hidden_spectator
            && viewers.as_ref().is_none_or(|viewers| viewers.contains(&self.entities.id(player)))
    }
}

/// The way that a yaw and a pitch look.
fn direction(yaw: f32, pitch: f32) -> DVec3 {
    let (yaw, pitch) = (f64::from(yaw).to_radians(), f64::from(pitch).to_radians());
    DVec3::new(-libm::sin(yaw) * libm::cos(pitch), -libm::sin(pitch), libm::cos(yaw) * libm::cos(pitch))
}
