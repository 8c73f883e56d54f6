//! Who gets in.

use mortar_network::{Applicant, Auth};
use mortar_runtime::wit::Level;

use super::{ClientInput, session::Session};
use crate::{Server, commands::CONSOLE_PLAYER, markup, outside::Input};

/// Each join is a turn of the simulation, so a crowd comes in over several ticks.
const MOST_JOINS_PER_TICK: usize = 8;

impl Server {
    pub(super) fn admit_clients(&mut self) {
        for _ in 0..MOST_JOINS_PER_TICK {
            let Some(applicant) = self.clients.as_mut().and_then(|clients| clients.network.poll()) else { return };
            match self.refusal(&applicant) {
                Some(reason) => {
                    self.log(
                        Level::Info,
                        format!(
                            "refused {} from {}: {}",
                            applicant.profile.name,
                            applicant.address,
                            markup::to_plain(&reason)
                        ),
                    );
                    applicant.refuse(&reason);
                }
                None => self.admit(applicant),
            }
        }
    }

    fn refusal(&self, applicant: &Applicant) -> Option<String> {
        let (universe, name, uuid) = (self.universe(), &applicant.profile.name, applicant.profile.uuid.to_string());
        let account =
            universe.players.account_for(name, self.is_vouched_for().then_some(&uuid)).cloned().unwrap_or_default();
        let now = time::UtcDateTime::now().unix_timestamp();
        let online = self.clients.as_ref().map_or(0, |clients| clients.sessions.len());
        let has_name = universe.players.find(name).and_then(|player| universe.entities.player(player).ok());
        let reason = match account.ban.filter(|ban| ban.expires.is_none_or(|expires| now < expires)) {
            Some(ban) => return Some(format!("You are banned from this server: {}", markup::escape(&ban.reason))),
            _ if name.eq_ignore_ascii_case(CONSOLE_PLAYER) => "That name belongs to the server's console.",
            _ if universe.players.access().is_whitelist_on && !account.is_whitelisted && !account.is_operator => {
                "You are not on this server's whitelist."
            }
            // Where names are taken on trust, letting the newcomer in would let anyone throw anyone out.
            _ if has_name.is_some_and(|other| other.is_stand_in() || !self.is_vouched_for()) => {
                "Someone with that name is already online."
            }
            _ if universe.worlds.get_open(universe.worlds.main()).is_err() => {
                "The main world is closed until the admin has seen to its map."
            }
            _ if online >= self.settings.network.max_players as usize && has_name.is_none() && !account.is_operator => {
                "The server is full."
            }
            _ => return None,
        };
        Some(reason.to_owned())
    }

    fn admit(&mut self, applicant: Applicant) {
        let (name, uuid) = (applicant.profile.name.clone(), applicant.profile.uuid);
        let sessions = self.clients.iter().flat_map(|clients| clients.sessions.values());
        let earlier =
            sessions.filter(|session| session.profile.uuid == uuid || session.profile.name.eq_ignore_ascii_case(&name));
        let mut inputs = Vec::new();
        for session in earlier {
            session.connection.disconnect("You logged in from somewhere else.");
            inputs.push(ClientInput::Leave(session.player));
        }
        self.log(Level::Info, format!("{name} joined from {}", applicant.address));
        inputs.push(ClientInput::Join {
            name: name.clone(),
            uuid: uuid.to_string(),
            is_vouched_for: self.is_vouched_for(),
        });
        self.apply(&Input::Clients(inputs));

        let player = self.universe().players.find(&name).map(|index| self.universe().entities.id(index));
        match (player, &mut self.clients) {
            (Some(player), Some(clients)) => {
                clients.sessions.insert(player, Session::new(player, applicant.admit(), clients.network.compression()));
            }
            _ => applicant.refuse("The server could not let you in."),
        }
    }

    fn is_vouched_for(&self) -> bool {
        self.settings.network.auth != Auth::Offline
    }
}
