//! Who gets in.

use std::time::{Duration, Instant};

use mortar_network::{Applicant, Auth, Joined};
use mortar_runtime::{Runtime, wit::Level};
use mortar_world::{Skin, Universe};

use super::{ClientInput, Clients, Peer, command_tree::KnownCommands};
use crate::{commands::CONSOLE_PLAYER, markup};

const MOST_HELD_BACK: usize = 32;
const MOST_WAIT_FOR_LAND: Duration = Duration::from_secs(3);

impl Clients {
    /// Takes the next client that has logged in and waits to be let in. A player whose land is not ready is held back
    /// for a moment, so that the tick does not have to generate it.
    pub fn next_applicant(&mut self, mut has_land: impl FnMut(&str) -> bool) -> Option<Applicant> {
        let is_due = |(applicant, since): &(Applicant, Instant)| {
            has_land(&applicant.profile.name) || since.elapsed() > MOST_WAIT_FOR_LAND
        };
        if let Some(place) = self.held_back.iter().position(is_due) {
            return Some(self.held_back.remove(place).0);
        }
        loop {
            let applicant = self.network.poll()?;
            if self.held_back.len() >= MOST_HELD_BACK || has_land(&applicant.profile.name) {
                return Some(applicant);
            }
            self.held_back.push((applicant, Instant::now()));
        }
    }

    /// Turns an applicant away who is refused for this reason.
    pub fn refuse(applicant: Applicant, reason: &str, runtime: &mut Runtime) {
        let (name, address) = (&applicant.profile.name, applicant.address);
        runtime.log(Level::Info, format!("refused {name} from {address}: {}", markup::to_plain(reason)));
        applicant.refuse(reason);
    }

    /// Returns the inputs that bring an applicant's player online.
    pub fn welcome(&self, applicant: &Applicant, runtime: &mut Runtime) -> Vec<ClientInput> {
        let (name, uuid, address) = (applicant.profile.name.clone(), applicant.profile.uuid, applicant.address);
        let mut inputs = Vec::new();
        for (&player, earlier) in
            self.peers.iter().filter(|(_, peer)| peer.uuid == uuid || peer.name.eq_ignore_ascii_case(&name))
        {
            earlier.connection.disconnect("You logged in from somewhere else.");
            inputs.push(ClientInput::Leave(player));
        }
        runtime.log(Level::Info, format!("{name} joined from {address}"));
        let textures = applicant.profile.properties.iter().find(|property| property.name == "textures");
        let skin =
            textures.map(|textures| Skin { value: textures.value.clone(), signature: textures.signature.clone() });
        inputs.push(ClientInput::Join { name, uuid: uuid.to_string(), is_vouched_for: self.is_vouched_for(), skin });
        inputs
    }

    /// Puts an applicant in play, once the inputs from [`welcome`](Self::welcome) have been applied.
    pub fn admit(&mut self, applicant: Applicant, universe: &Universe) {
        let Some(index) = universe.players.find(&applicant.profile.name) else {
            return applicant.refuse("The server could not let you in.");
        };
        let address = applicant.address;
        let (player, Joined { connection, profile, settings, .. }) = (universe.entities.id(index), applicant.admit());
        let (name, uuid) = (profile.name.clone(), profile.uuid);
        self.peers.insert(
            player,
            Peer { connection, name, uuid, address, spam: 0, completion: None, commands: KnownCommands::default() },
        );
        self.replicator.add(player, profile, settings);
    }

    /// Returns why bans, the whitelist or the number of players keep an applicant out.
    pub fn refusal(&self, applicant: &Applicant, universe: &Universe) -> Option<String> {
        let (name, uuid) = (&applicant.profile.name, applicant.profile.uuid.to_string());
        let account =
            universe.players.account_for(name, self.is_vouched_for().then_some(&uuid)).cloned().unwrap_or_default();
        let now = time::UtcDateTime::now().unix_timestamp();
        let online = self.peers.len();
        let has_name = universe.players.find(name).and_then(|player| universe.entities.player(player).ok());
        let of_address = universe.players.access().banned_addresses.get(&applicant.address.to_canonical().to_string());
        let bans = [("You are", account.ban.as_ref()), ("Your address is", of_address)];
        let reason = match bans.into_iter().find_map(|(who, ban)| Some((who, ban.filter(|ban| ban.holds_at(now))?))) {
            Some((who, ban)) => {
                return Some(format!("{who} banned from this server: {}", markup::escape(&ban.explained_at(now))));
            }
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
            _ if online >= self.settings.max_players as usize && has_name.is_none() && !account.is_operator => {
                "The server is full."
            }
            _ => return None,
        };
        Some(reason.to_owned())
    }

    fn is_vouched_for(&self) -> bool {
        self.settings.auth != Auth::Offline
    }
}
