//! One client, and all that it has been told.
use std::time::Duration;

use mortar_data::{ChunkPos, WorldId};
use mortar_protocol::{Bytes, Compression, Frames, Profile, serverbound::ClientSettings};
use mortar_world::EntityId;

use crate::{
    BossBar, Sidebar, chunks::ChunkView, claims::Claims, displays::ShownDisplays, entities::KnownEntities,
    own_player::OwnPlayer, recipe_book::ShownBook, windows::ShownWindow,
};

/// What one client believes, and the frames that are waiting to be sent to it.
pub struct Session {
    pub(crate) player: EntityId,
    pub(crate) profile: Profile,
    pub(crate) settings: ClientSettings,
    pub(crate) link: Link,
    /// These frames are for this client alone.
    pub(crate) out: Frames,
    /// These buffers come before `out` in this send.
    queued: Vec<Bytes>,
    /// There is no view until the client has been put in a world.
    pub(crate) view: Option<View>,
    pub(crate) has_player_list: bool,
    pub(crate) claims: Claims,
    pub(crate) own: OwnPlayer,
    pub(crate) chunks: ChunkView,
    pub(crate) entities: KnownEntities,
    pub(crate) window: ShownWindow,
    pub(crate) book: ShownBook,
    displays: ShownDisplays,
    pub(crate) needs_commands: bool,
}

/// How a client's connection is doing.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// The client has yet to read this many bytes. Chunks are held back while there are many.
    pub queued_bytes: usize,
    /// The last keep-alive took this long to come back.
    pub latency: Duration,
}

/// A square of chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub world: WorldId,
    pub centre: ChunkPos,
    pub radius: i32,
}

impl View {
    /// Says whether a chunk is in the view.
    #[inline]
    pub fn contains(self, (world, pos): (WorldId, ChunkPos)) -> bool {
        world == self.world
            && (pos.x - self.centre.x).abs() <= self.radius
            && (pos.z - self.centre.z).abs() <= self.radius
    }
}

impl Session {
    pub(crate) fn new(player: EntityId, profile: Profile, settings: ClientSettings, compression: Compression) -> Self {
        Self {
            player,
            profile,
            settings,
            link: Link::default(),
            out: Frames::new(compression),
            queued: Vec::new(),
            view: None,
            has_player_list: false,
            claims: Claims::default(),
            own: OwnPlayer::default(),
            chunks: ChunkView::default(),
            entities: KnownEntities::default(),
            window: ShownWindow::default(),
            book: ShownBook::default(),
            displays: ShownDisplays::default(),
            needs_commands: true,
        }
    }

    /// Notes how the connection is doing, for the next send.
    pub fn set_link(&mut self, link: Link) {
        self.link = link;
    }

    /// Makes these the client's boss bars and sidebar, and adds the difference to the output.
    pub fn show_displays<'a>(&mut self, bars: impl Iterator<Item = BossBar<'a>>, sidebar: Option<Sidebar<'_>>) {
        self.displays.update_bars(&mut self.out, bars);
        self.displays.update_sidebar(&mut self.out, sidebar);
    }

    /// Makes these the header and the footer of the client's list of players.
    pub fn show_list_text(&mut self, text: (&str, &str)) {
        self.displays.update_list_text(&mut self.out, text);
    }

    /// Says, once, that the client must be sent its commands: it is new, has respawned, or has a new operator level.
    pub fn take_need_for_commands(&mut self) -> bool {
        std::mem::take(&mut self.needs_commands)
    }

    /// Returns the end of the output, for packets that the caller encodes itself.
    pub fn frames(&mut self) -> &mut Frames {
        &mut self.out
    }

    /// Takes the buffers that are waiting, in the order in which they must be sent.
    pub fn take_output(&mut self) -> impl ExactSizeIterator<Item = Bytes> {
        self.queued.extend((!self.out.is_empty()).then(|| self.out.take()));
        self.queued.drain(..)
    }

    /// Says whether the client has this entity, which may be its own player.
    pub(crate) fn knows(&self, id: EntityId) -> bool {
        self.number_for(id).is_some()
    }

    /// Returns what the client calls an entity that it has.
    pub(crate) fn number_for(&self, id: EntityId) -> Option<i32> {
        if id == self.player { Some(id.low_bits()) } else { self.entities.number_for(id) }
    }

    /// Adds frames that other clients get too, without copying them if they are large.
    pub(crate) fn share(&mut self, frames: &Bytes) {
        const WORTH_SHARING_BYTES: usize = 256;
        if frames.len() < WORTH_SHARING_BYTES {
            return self.out.extend(frames);
        }
        self.queued.extend((!self.out.is_empty()).then(|| self.out.take()));
        self.queued.push(frames.clone());
    }
}
