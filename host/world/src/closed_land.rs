//! Land that cannot be read: closing it, trying it again, and putting a world on a template that has come back.

use mortar_data::{ChunkPos, Result, WorldId};
use serde::{Deserialize, Serialize};

use crate::{Template, Universe, blocks::Blocks};

/// A chunk whose read failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClosedChunk {
    pub world: WorldId,
    pub pos: ChunkPos,
    pub cause: String,
}

impl Universe {
    /// Those closed since the last call.
    pub fn take_closed_chunks(&mut self) -> Vec<ClosedChunk> {
        self.worlds.values_mut().for_each(|world| world.blocks.settle());
        let by_world = self.worlds.iter_mut().map(|(&id, world)| (id, world.blocks.closures.take_unreported()));
        by_world
            .flat_map(|(world, chunks)| chunks.into_iter().map(move |(pos, cause)| ClosedChunk { world, pos, cause }))
            .collect()
    }

    /// For a replay, which has the chunk in memory where the game had to read it again.
    pub fn close_chunk(&mut self, ClosedChunk { world, pos, cause }: ClosedChunk) {
        self.worlds.get_mut(&world).into_iter().for_each(|world| world.blocks.close(pos, cause.clone()));
    }

    /// Reads some closed chunks again. Returns how many opened.
    pub fn retry_closed_chunks(&mut self, id: WorldId) -> Result<usize> {
        Ok(self.blocks(id)?.retry_closed())
    }

    /// Says why a world that was restored cannot be opened yet.
    pub fn keep_closed(&mut self, id: WorldId, cause: String) -> Result<()> {
        if let Some(known) = &mut self.blocks(id)?.closures.whole {
            *known = cause;
        }
        Ok(())
    }

    /// Whether a template can go under a world with no question: it is the same map, or nothing was changed.
    pub fn fits(&self, id: WorldId, template: &Template) -> Result<bool> {
        let world = self.world(id)?;
        let has_changes = !world.blocks.written.is_empty() || self.chests.keys().any(|&(world, _)| world == id);
        Ok(!has_changes || world.built_on.is_none_or(|fingerprint| fingerprint == template.terrain.fingerprint()))
    }

    /// Opens a closed world on a template, with its changes.
    pub fn reopen_world(&mut self, id: WorldId, template: Template) -> Result<()> {
        let fingerprint = template.terrain.fingerprint();
        let is_another_map = self.world(id)?.built_on.is_some_and(|known| known != fingerprint);
        self.blocks(id)?.open_on(template.terrain.clone());
        self.edit_world(id, |info| info.source = template.source)?;
        self.worlds.entry(id).and_modify(|world| world.built_on = Some(fingerprint));
        if is_another_map {
            self.edit_world(id, |info| info.spawn = template.terrain.spawn().bottom_centre())?;
            self.gather_at_spawn(id)?;
        }
        Ok(())
    }

    /// Starts a world afresh on a template. Its changed blocks, its chests and what lies about in it are deleted.
    pub fn reset_world(&mut self, id: WorldId, template: Template) -> Result<()> {
        *self.blocks(id)? = Blocks::new(id, template.terrain.clone(), self.shelf.clone());
        self.reset_worlds.insert(id);
        self.reopen_world(id, template)?;
        self.gather_at_spawn(id)?;
        self.forget_lost_chests(id, None);
        let loose =
            self.entities.all().filter(|(_, body)| body.world == id && body.owner.is_none() && !body.is_player());
        loose.map(|(index, _)| index).collect::<Vec<_>>().into_iter().for_each(|index| self.remove_entity(index));
        Ok(())
    }

    /// Where its players stood may now be rock, or nothing.
    fn gather_at_spawn(&mut self, id: WorldId) -> Result<()> {
        let spawn = self.arrival_in(id)?;
        for (name, player) in self.roster.offline.iter_mut().filter(|(_, player)| player.body.world == id) {
            player.body.position = spawn;
            self.roster.unsaved.insert(name.clone());
        }
        let inside: Vec<_> = self.players().filter(|&player| self.entities.body(player).world == id).collect();
        inside.into_iter().try_for_each(|player| self.teleport(player, id, spawn))
    }
}
