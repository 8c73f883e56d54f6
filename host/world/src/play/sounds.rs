//! The sounds that a client expects from the server. It makes those of its own steps, doors and blocks itself.

use glam::DVec3;
use mortar_data::{BlockPos, BlockState, Sound, WorldId};

use crate::{Cue, Universe, entities::Index};

impl Universe {
    /// `maker` has already played it for themself. A name that the game lacks is silent.
    pub(crate) fn sound(&mut self, name: &str, world: WorldId, position: DVec3, maker: Option<Index>) {
        if let Some(sound) = Sound::find(name) {
            self.cue(Cue::Sound { world, position, sound, maker: maker.map(|maker| self.entities.id(maker)) });
        }
    }

    pub(super) fn sound_footstep(&mut self, player: Index, position: DVec3) {
        let world = self.entities.body(player).world;
        let ground = self.block_at(world, BlockPos::containing(position - DVec3::Y * 0.01));
        if !ground.is_air() {
            self.sound(&format!("block.{}.step", material_of(ground)), world, position, Some(player));
        }
    }

    pub(super) fn sound_placing(&mut self, player: Index, position: BlockPos, block: BlockState) {
        let name = format!("block.{}.place", material_of(block));
        self.sound(&name, self.entities.body(player).world, position.corner() + 0.5, Some(player));
    }

    /// Of a door, a gate or a lever that a player has just worked.
    pub(super) fn sound_toggling(&mut self, player: Index, position: BlockPos) {
        let world = self.entities.body(player).world;
        let block = self.block_at(world, position);
        let way = if block.property("open") == Some("true") { "open" } else { "close" };
        let material = if block.name().contains("copper") { "copper" } else { "wooden" };
        let (name, maker) = match block.name().rsplit('_').next() {
            Some(kind @ ("door" | "trapdoor")) => (format!("block.{material}_{kind}.{way}"), Some(player)),
            Some("gate") => (format!("block.fence_gate.{way}"), Some(player)),
            _ => ("block.lever.click".to_owned(), None),
        };
        self.sound(&name, world, position.corner() + 0.5, maker);
    }

    pub(super) fn sound_lid(&mut self, world: WorldId, position: BlockPos, is_open: bool) {
        let kind = if self.block_at(world, position).name() == "barrel" { "barrel" } else { "chest" };
        self.sound(
            &format!("block.{kind}.{}", if is_open { "open" } else { "close" }),
            world,
            position.corner() + 0.5,
            None,
        );
    }
}

/// The nearest of the commonest sounds. The game's tables do not say which one each block has.
fn material_of(block: BlockState) -> &'static str {
    match block.name() {
        "grass_block" => "grass",
        _ if block.has_tag("wool") || block.has_tag("wool_carpets") => "wool",
        _ if block.has_tag("sand") => "sand",
        _ if block.has_tag("mineable/shovel") => "gravel",
        _ if block.has_tag("mineable/axe") => "wood",
        _ if block.has_tag("mineable/hoe") => "grass",
        _ => "stone",
    }
}
