use glam::DVec3;
use mortar_data::{BlockPos, BlockState, Hand, Particle, Sound, WorldId};

use crate::EntityId;

/// Something for players to see that leaves no trace in the state. The game is the same whether or not anyone looks.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Swing(EntityId, Hand),
    Hurt {
        entity: EntityId,
        cause: String,
        attacker: Option<EntityId>,
    },
    Shielded(EntityId),
    /// A player has finished eating or drinking.
    Ate(EntityId),
    /// A potion has burst in this red, green and blue.
    Splashed {
        world: WorldId,
        position: DVec3,
        colour: u32,
    },
    /// A creeper has lit its fuse.
    Primed(EntityId),
    Exploded {
        world: WorldId,
        position: DVec3,
    },
    /// A line of particles, one for each block.
    Trail {
        world: WorldId,
        from: DVec3,
        to: DVec3,
        particle: Particle,
    },
    Died {
        entity: EntityId,
        cause: String,
        killer: Option<EntityId>,
    },
    /// A velocity for a player's own client to apply.
    Push(EntityId, DVec3),
    PickUp {
        item: EntityId,
        player: EntityId,
        count: u8,
    },
    /// The digger's own client has already shown it, here and for a crack.
    BlockBroken {
        world: WorldId,
        position: BlockPos,
        block: BlockState,
        digger: Option<EntityId>,
    },
    Crack {
        world: WorldId,
        position: BlockPos,
        digger: EntityId,
        stage: Option<u8>,
    },
    /// For all nearby but its maker.
    Sound {
        world: WorldId,
        position: DVec3,
        sound: Sound,
        maker: Option<EntityId>,
    },
    /// A player gets to write on the front or the back of a sign.
    OpenSign {
        player: EntityId,
        position: BlockPos,
        is_front: bool,
    },
    Lid {
        world: WorldId,
        position: BlockPos,
        block: BlockState,
        is_open: bool,
    },
}
