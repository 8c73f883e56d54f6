//! The commands that a client knows. It gets each one's first word, and asks the server to complete the rest.

use mortar_protocol::clientbound::{self, CommandNode, NodeKind};
use mortar_replication::Session;
use mortar_runtime::Runtime;
use mortar_world::EntityId;
use xxhash_rust::xxh3::xxh3_64;

use crate::commands::{Sender, roots_for};

/// Plugins and permissions change rarely, so each client's commands are looked at only this often.
const SENDS_BETWEEN_LOOKS: u64 = 40;

/// The fingerprint of the commands that one client was last sent.
#[derive(Default)]
pub struct KnownCommands(Option<u64>);

impl KnownCommands {
    /// Sends the client its commands if they have changed, or if it has lost them.
    pub fn update(&mut self, session: &mut Session, runtime: &Runtime, player: EntityId, send: u64) {
        if session.take_need_for_commands() {
            self.0 = None;
        }
        if self.0.is_some() && !(send + player.0).is_multiple_of(SENDS_BETWEEN_LOOKS) {
            return;
        }
        let roots = roots_for(runtime, Sender::of_player(player));
        let fingerprint = xxh3_64(roots.join(" ").as_bytes());
        if self.0.replace(fingerprint) != Some(fingerprint) {
            let node = |name: String, kind, children| CommandNode { name, kind, executable: true, children };
            let command =
                |root| node(root, NodeKind::Literal, vec![node("arguments".to_owned(), NodeKind::Rest, Vec::new())]);
            clientbound::declare_commands(session.frames(), &roots.into_iter().map(command).collect::<Vec<_>>());
        }
    }
}
