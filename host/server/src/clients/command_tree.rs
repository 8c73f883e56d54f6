//! The commands that a client knows. It gets each one's first word, and asks the server to complete the rest.

use mortar_protocol::clientbound::{CommandNode, NodeKind};
use xxhash_rust::xxh3::xxh3_64;

use super::session::Session;
use crate::{Server, commands::Sender};

/// Plugins and permissions change rarely, so each client's commands are looked at only this often.
const SENDS_BETWEEN_LOOKS: u64 = 40;

impl Server {
    pub(super) fn update_commands(&self, session: &mut Session, send: u64) {
        if session.commands.is_some() && !(send + session.player.0).is_multiple_of(SENDS_BETWEEN_LOOKS) {
            return;
        }
        let roots = self.roots_for(Sender { player: Some(session.player), ..Sender::CONSOLE });
        let fingerprint = xxh3_64(roots.join(" ").as_bytes());
        if session.commands.replace(fingerprint) != Some(fingerprint) {
            let node = |name: String, kind, children| CommandNode { name, kind, executable: true, children };
            let command =
                |root| node(root, NodeKind::Literal, vec![node("arguments".to_owned(), NodeKind::Rest, Vec::new())]);
            session.out.declare_commands(&roots.into_iter().map(command).collect::<Vec<_>>());
        }
    }
}
