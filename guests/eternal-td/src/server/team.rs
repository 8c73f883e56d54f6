//! Who is in a game: those who build, those who watch, and those who are invited.

use std::fmt::Display;

use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

pub const MOST_BUILDERS: usize = 4;
pub const MOST_WATCHERS: usize = 16;
pub const INVITATION_MINUTES: u64 = 5;
const MOST_INVITATIONS: usize = 16;
/// So many names fit a level file's `highscorePlayerName`.
const MOST_CREDITED: usize = 5;

/// It always has a builder, since a game ends with its last one.
#[derive(Serialize, Deserialize)]
pub struct Team {
    members: Vec<Member>,
    invitations: Vec<Invitation>,
    /// A record goes to all who built, also to those who have left since.
    credited: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    pub key: String,
    /// This id is stale while they are away.
    pub player: EntityId,
    pub at_console: bool,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Builder,
    Watcher,
}

#[derive(Serialize, Deserialize)]
pub struct Invitation {
    /// This is the key of the player who is invited.
    guest: String,
    pub sender: String,
    pub until_tick: u64,
}

impl Team {
    pub fn of(founder: Member) -> Self {
        Self { credited: vec![founder.name.clone()], members: vec![founder], invitations: Vec::new() }
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn online(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_online())
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.role == role)
    }

    /// Lists the names of those who build, as `Alex, Bo`.
    pub fn builders(&self) -> String {
        self.with_role(Role::Builder).map(|member| member.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    pub fn credits(&self) -> String {
        self.credited.join(", ")
    }

    pub fn check_room(&self, role: Role) -> Result {
        match (role, self.with_role(role).count()) {
            (Role::Builder, MOST_BUILDERS..) => fail!("A game has room for {MOST_BUILDERS} builders."),
            (Role::Watcher, MOST_WATCHERS..) => fail!("A game has room for {MOST_WATCHERS} spectators."),
            _ => Ok(()),
        }
    }

    /// Adds a member, or brings one up to date. A builder's invitation is used up.
    pub fn enrol(&mut self, member: Member) {
        if member.builds() {
            self.invitations.retain(|invitation| invitation.guest != member.key);
            if self.credited.len() < MOST_CREDITED && !self.credited.contains(&member.name) {
                self.credited.push(member.name.clone());
            }
        }
        match self.members.iter_mut().find(|other| other.key == member.key) {
            Some(known) => *known = member,
            None => self.members.push(member),
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.members.retain(|member| member.key != key);
    }

    pub fn invite(&mut self, guest: String, sender: &str) -> Result {
        let now = worlds::current_tick();
        self.invitations.retain(|invitation| now < invitation.until_tick);
        if self.invitations.len() >= MOST_INVITATIONS {
            fail!("{MOST_INVITATIONS} invitations are open already.");
        }
        let until_tick = now + INVITATION_MINUTES * 60 * crate::rules::TICKS_PER_SECOND;
        self.invitations.push(Invitation { guest, sender: sender.to_owned(), until_tick });
        Ok(())
    }

    pub fn invitation_of(&self, key: &str) -> Option<&Invitation> {
        self.invitations.iter().find(|it| it.guest == key && worlds::current_tick() < it.until_tick)
    }

    pub fn tell(&self, text: impl Display) {
        self.members.iter().for_each(|member| display::notify(member.player, &text));
    }

    pub fn tell_all_but(&self, name: &str, text: impl Display) {
        self.members.iter().filter(|it| it.name != name).for_each(|member| display::notify(member.player, &text));
    }

    pub fn chime(&self, sound: &str) -> Result {
        self.online().try_for_each(|member| Ok(display::chime(member.player, sound)?))
    }
}

impl Member {
    pub fn new(player: EntityId, role: Role) -> Result<Self> {
        let info = players::info(player)?;
        Ok(Self { name: info.name, key: players::key(player)?, player, at_console: info.stand_in, role })
    }

    pub fn builds(&self) -> bool {
        self.role == Role::Builder
    }

    pub fn is_online(&self) -> bool {
        entities::exists(self.player)
    }

    /// Anyone may watch uninvited, so a watcher is unseen and can touch nothing.
    pub fn game_mode(&self) -> GameMode {
        if self.builds() { GameMode::Adventure } else { GameMode::Spectator }
    }
}
