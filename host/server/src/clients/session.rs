use mortar_data::{ChunkPos, WorldId};
use mortar_network::{Connection, Joined};
use mortar_protocol::{Bytes, Compression, Frames, Profile, serverbound::ClientSettings};
use mortar_world::EntityId;

use super::{
    chunks::ChunkView, displays::ShownDisplays, entities::KnownEntities, own_player::OwnPlayer, receive::Inbound,
    windows::ShownWindow,
};

/// One client, and all that it has been told.
pub struct Session {
    pub player: EntityId,
    pub profile: Profile,
    pub settings: ClientSettings,
    pub connection: Connection,
    /// What is for this client alone.
    pub out: Frames,
    /// What comes before `out` in this send.
    queued: Vec<Bytes>,
    /// `None` until it has been put in a world.
    pub view: Option<View>,
    pub has_player_list: bool,
    pub inbound: Inbound,
    pub own: OwnPlayer,
    pub chunks: ChunkView,
    pub entities: KnownEntities,
    pub window: ShownWindow,
    pub displays: ShownDisplays,
    /// The fingerprint of the commands that it knows.
    pub commands: Option<u64>,
}

/// A square of chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub world: WorldId,
    pub centre: ChunkPos,
    pub radius: i32,
}

impl View {
    #[inline]
    pub fn contains(self, (world, pos): (WorldId, ChunkPos)) -> bool {
        world == self.world
            && (pos.x - self.centre.x).abs() <= self.radius
            && (pos.z - self.centre.z).abs() <= self.radius
    }
}

impl Session {
    pub fn new(
        player: EntityId,
        Joined { connection, profile, settings, .. }: Joined,
        compression: Compression,
    ) -> Self {
        Self {
            player,
            profile,
            settings,
            connection,
            out: Frames::new(compression),
            queued: Vec::new(),
            view: None,
            has_player_list: false,
            inbound: Inbound::default(),
            own: OwnPlayer::default(),
            chunks: ChunkView::default(),
            entities: KnownEntities::default(),
            window: ShownWindow::default(),
            displays: ShownDisplays::default(),
            commands: None,
        }
    }

    /// Adds frames that other clients get too, without copying them if they are large.
    pub fn share(&mut self, frames: &Bytes) {
        const WORTH_SHARING_BYTES: usize = 256;
        if frames.len() < WORTH_SHARING_BYTES {
            return self.out.extend(frames);
        }
        self.queued.extend((!self.out.is_empty()).then(|| self.out.take()));
        self.queued.push(frames.clone());
    }

    pub fn flush(&mut self) {
        self.queued.extend((!self.out.is_empty()).then(|| self.out.take()));
        if !self.queued.is_empty() {
            self.connection.send_all(self.queued.drain(..));
        }
    }
}
