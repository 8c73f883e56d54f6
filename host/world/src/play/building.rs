//! Breaking, placing and right-clicking, from the request to the outcome.

use mortar_data::{BlockBox, BlockPos, BlockState, GameMode, Hand, Result, Slot, WorldId};

use super::{
    BlockHit, chests,
    digging::yield_of,
    placing::{oriented, other_half, toggled},
};
use crate::{
    BlockChange, Clicked, Cue, EntityId, Event, Interaction, Involved, Request, Universe, entities::Index,
    physics::Aabb,
};

impl Universe {
    pub fn request_break(&mut self, world: WorldId, position: BlockPos, actor: Option<EntityId>) -> Result<()> {
        BlockBox::between(position, position)?;
        let change = BlockChange { world, position, block: self.blocks(world)?.get(position), actor };
        self.requests.push_back((Request::Break(change), self.involved(world, [actor, None])));
        Ok(())
    }

    pub fn request_place(&mut self, change: BlockChange) -> Result<()> {
        BlockBox::between(change.position, change.position)?;
        self.world(change.world)?;
        self.requests.push_back((Request::Place(change), self.involved(change.world, [change.actor, None])));
        Ok(())
    }

    /// The game sends one click for each hand, and again for the air. The hooks are asked once, and that answer holds.
    pub fn right_click(&mut self, player: Index, hand: Hand, target: Clicked) {
        let (id, world) = (self.entities.id(player), self.entities.body(player).world);
        let click = Interaction {
            player: id,
            world,
            target,
            held: self.entities.details(player).equipment(hand.slot()).cloned(),
        };
        let last_click = self.activity(player).and_then(|activity| activity.last_click);
        let earlier_answer = last_click.filter(|(tick, _)| tick + 1 >= self.client_tick).map(|(_, allowed)| allowed);
        match (hand, target, earlier_answer) {
            (Hand::Main, Clicked::Block(_) | Clicked::Entity(_), _) | (Hand::Main, Clicked::Air, None) => {
                self.requests.push_back((Request::Interact(click), self.involved(world, [Some(id), target.entity()])));
            }
            (_, _, Some(true)) | (Hand::Off, Clicked::Air, None) => self.use_hand(player, hand, target),
            _ => {}
        }
    }

    /// Whether the block is still there and can be broken, and so is worth asking the hooks about.
    pub fn can_break(&mut self, change: &BlockChange, involved: &Involved) -> bool {
        let block = change.block;
        let is_creative =
            self.acting_player(change, involved).is_some_and(|player| self.is_in_mode(player, GameMode::Creative));
        self.block_at(change.world, change.position) == block
            && !block.is_air()
            && !block.is_fluid()
            && (block.hardness() >= 0.0 || is_creative)
            && self.blocks(change.world).is_ok_and(|blocks| !blocks.is_closed(change.position.chunk()))
    }

    /// Whether there is room for the block, and a player who places it still has it.
    pub fn can_place(&mut self, change: &BlockChange, involved: &Involved) -> bool {
        let Some(player) = self.acting_player(change, involved) else {
            return self.has_room(change.world, change.position);
        };
        let mut places = [change.position]
            .into_iter()
            .chain(other_half(change.block, change.position).map(|(position, _)| position));
        self.hand_with(player, change.block).is_some() && places.all(|position| self.has_room(change.world, position))
    }

    pub fn settle_break(&mut self, change: BlockChange, allowed: bool, involved: Involved) {
        let BlockChange { world, position, block, .. } = change;
        let done = allowed && self.can_break(&change, &involved);
        if done {
            let digger = self.acting_player(&change, &involved);
            let mut spilled = self.take_chest_items(world, position);
            if let Some(player) = digger.filter(|&player| self.is_in_mode(player, GameMode::Survival)) {
                spilled.extend(yield_of(
                    block,
                    self.entities.details(player).equipment(Slot::MainHand).map(|held| held.item),
                ));
            }
            self.replace_whole(world, position, block, |_| Some(BlockState::AIR));
            spilled.into_iter().for_each(|stack| self.spill(world, position, stack));
            self.cue(Cue::BlockBroken {
                world,
                position,
                block,
                digger: digger.map(|player| self.entities.id(player)),
            });
        }
        self.report(Event::Broke { change, done }, involved);
    }

    pub fn settle_place(&mut self, change: BlockChange, allowed: bool, involved: Involved) {
        let BlockChange { world, position, block, .. } = change;
        let done = allowed && self.can_place(&change, &involved) && self.set_block(world, position, block).is_ok();
        if let Some(player) = self.acting_player(&change, &involved).filter(|_| done) {
            // `can_place` has found room for it.
            let _ = other_half(block, position).map(|(position, half)| self.set_block(world, position, half));
            self.sound_placing(player, position, block);
            if let Some(hand) = self.hand_with(player, block).filter(|_| self.is_in_mode(player, GameMode::Survival)) {
                self.take_held(player, hand, 1);
            }
        }
        self.report(Event::Placed { change, done }, involved);
    }

    /// Ends a click of the main hand, as the hooks decided.
    pub fn settle_interaction(&mut self, click: &Interaction, allowed: bool) {
        let Some(player) =
            self.entities.find(click.player).filter(|&player| self.entities.body(player).world == click.world)
        else {
            return;
        };
        // A stand-in clicks once, and its clock may never move.
        if click.target != Clicked::Air && self.player(player).is_ok_and(|player| !player.is_stand_in()) {
            let now = self.client_tick;
            self.edit_activity(player, |activity| activity.last_click = Some((now, allowed)));
        }
        if allowed && !self.operate_block(player, click) {
            self.use_hand(player, Hand::Main, click.target);
        }
    }

    /// Opens a chest or a door, unless the player crouches to place something against it.
    fn operate_block(&mut self, player: Index, click: &Interaction) -> bool {
        let Clicked::Block(BlockHit { position, .. }) = click.target else { return false };
        let block = self.block_at(click.world, position);
        if click.held.is_some() && self.activity(player).is_some_and(|activity| activity.is_sneaking) {
            return false;
        }
        if chests::is_chest(block) {
            self.open_chest(player, position);
        }
        let is_toggled = self.replace_whole(click.world, position, block, toggled);
        if is_toggled {
            self.sound_toggling(player, position);
        }
        is_toggled || chests::is_chest(block)
    }

    fn use_hand(&mut self, player: Index, hand: Hand, target: Clicked) {
        match target {
            Clicked::Block(hit) => self.place_held(player, hand, hit),
            Clicked::Air => self.use_item(player, hand),
            Clicked::Entity(_) => {}
        }
    }

    fn place_held(&mut self, player: Index, hand: Hand, hit: BlockHit) {
        let held = self.entities.details(player).equipment(hand.slot()).and_then(|held| held.item.block());
        let Some(block) = held.filter(|_| !self.is_in_mode(player, GameMode::Adventure)) else { return };
        let body = *self.entities.body(player);
        let replaces = self.block_at(body.world, hit.position).has_tag("replaceable");
        let position = if replaces { hit.position } else { hit.face.neighbour(hit.position) };
        let block = oriented(block, hit, body.yaw);

        let (near, _) = self.entities.nearby(body.world, position.bottom_centre(), 4.0);
        let is_in_the_way = |&other: &Index| {
            let other_body = self.entities.body(other);
            other_body.kind.is_living()
                && self.can_see(player, other)
                && Aabb::of(other_body).grown(-1e-3).overlaps_block(position, block)
        };
        if !near.iter().any(is_in_the_way) {
            // A click at the edge of the world places nothing.
            let _ = self.request_place(BlockChange {
                world: body.world,
                position,
                block,
                actor: Some(self.entities.id(player)),
            });
        }
    }

    /// Changes a block together with its other half, if it has one. False if `change` has nothing for it.
    fn replace_whole(
        &mut self,
        world: WorldId,
        position: BlockPos,
        block: BlockState,
        change: fn(BlockState) -> Option<BlockState>,
    ) -> bool {
        let half = other_half(block, position).map(|(position, _)| (position, self.block_at(world, position)));
        let parts = [(position, block)].into_iter().chain(half.filter(|(_, half)| half.name() == block.name()));
        parts
            .filter(|&(position, part)| change(part).is_some_and(|new| self.set_block(world, position, new).is_ok()))
            .count()
            > 0
    }

    /// The player who does this by hand, as opposed to one whom a plugin names.
    fn acting_player(&self, change: &BlockChange, involved: &Involved) -> Option<Index> {
        self.entities
            .find(change.actor?)
            .filter(|&actor| involved.author.is_none() && self.entities.body(actor).is_player())
    }

    fn hand_with(&self, player: Index, block: BlockState) -> Option<Hand> {
        let places_it =
            |held: BlockState| held.name() == block.name().replace("wall_", "") || held.name() == block.name();
        let details = self.entities.details(player);
        [Hand::Main, Hand::Off]
            .into_iter()
            .find(|hand| details.equipment(hand.slot()).and_then(|held| held.item.block()).is_some_and(places_it))
    }

    fn has_room(&mut self, world: WorldId, position: BlockPos) -> bool {
        self.world(world).is_ok() && self.block_at(world, position).has_tag("replaceable")
    }

    /// Air in a world that is gone.
    pub(super) fn block_at(&mut self, world: WorldId, position: BlockPos) -> BlockState {
        self.blocks(world).map(|blocks| blocks.get(position)).unwrap_or_default()
    }
}
