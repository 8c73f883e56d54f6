//! Breaking, placing and clicking, from the request to the outcome.

use crate::{
    BlockBox, BlockChange, BlockPos, EntityId, Event, GameMode, Interaction, Involved, Request, Result, Slot, Target,
    Universe, WorldId, entities::Index, registry::BlockState,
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

    /// A player's right click.
    pub fn request_interaction(&mut self, player: Index, target: Target) {
        let (id, world) = (self.entities.id(player), self.entities.body(player).world);
        let held = self.entities.details(player).equipment(Slot::MainHand).cloned();
        let involved = self.involved(world, [Some(id), target.entity()]);
        self.requests.push_back((Request::Interact(Interaction { player: id, world, target, held }), involved));
    }

    /// Whether the block is still there and can be broken, and so is worth asking the hooks about.
    pub fn can_break(&mut self, change: &BlockChange) -> bool {
        let block = change.block;
        self.block_at(change) == Some(block) && !block.is_air() && !block.is_fluid() && block.hardness() >= 0.0
    }

    /// Whether there is room for the block.
    pub fn can_place(&mut self, change: &BlockChange) -> bool {
        self.block_at(change).is_some_and(|there| there.is_air() || there.is_fluid())
    }

    pub fn settle_break(&mut self, change: BlockChange, allowed: bool, involved: Involved) {
        let done = allowed
            && self.can_break(&change)
            && self.set_block(change.world, change.position, BlockState::AIR).is_ok();
        self.report(Event::Broke { change, done }, involved);
    }

    pub fn settle_place(&mut self, change: BlockChange, allowed: bool, involved: Involved) {
        let done =
            allowed && self.can_place(&change) && self.set_block(change.world, change.position, change.block).is_ok();
        if let Some(builder) = change.actor.and_then(|id| self.entities.find(id))
            && done
            && involved.author.is_none()
        {
            self.use_up_held_block(builder);
        }
        self.report(Event::Placed { change, done }, involved);
    }

    /// The usual result of a click that no hook took: a held block goes on top of the clicked one.
    pub fn settle_interaction(&mut self, click: &Interaction) {
        let may_build = (self.entities.find(click.player).and_then(|index| self.player(index).ok()))
            .is_some_and(|player| matches!(player.game_mode, GameMode::Survival | GameMode::Creative));
        if let Target::Block(clicked) = click.target
            && let Some(block) = click.held.as_ref().and_then(|held| held.item.block())
            && may_build
        {
            let position = BlockPos { y: clicked.y.saturating_add(1), ..clicked };
            // A click at the top of the world places nothing.
            let _ = self.request_place(BlockChange { world: click.world, position, block, actor: Some(click.player) });
        }
    }

    fn block_at(&mut self, change: &BlockChange) -> Option<BlockState> {
        Some(self.blocks(change.world).ok()?.get(change.position))
    }

    fn use_up_held_block(&mut self, builder: Index) {
        if self.player(builder).is_ok_and(|player| player.game_mode == GameMode::Survival) {
            self.edit_details(builder, |details| {
                let held = details.equipment(Slot::MainHand).filter(|held| held.count > 1).cloned();
                details
                    .set_equipment(Slot::MainHand, held.map(|held| crate::ItemStack { count: held.count - 1, ..held }));
            });
        }
    }
}
