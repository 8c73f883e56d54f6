//! A run's players: in, away, back and out.

use std::collections::BTreeSet;

use game_kit::footing;
use mortar_sdk::prelude::*;

use super::Play;
use crate::rules::progress::{Member, Occasion, Presence, RunState};
use crate::server::{clock, command, tolerate};

impl Play<'_> {
    pub fn admit(&mut self, player: EntityId) {
        let borrowed = self.stashes.belongings.borrow(player);
        let known = borrowed.and_then(|_| Ok((players::info(player)?.name, players::key(player)?)));
        let Some((name, key)) = tolerate(format_args!("{} cannot take a player in", self.label()), known) else {
            return;
        };
        if self.run.is_built() {
            self.tell_all(&format!("{name} has joined the run."));
        }
        tolerate("cannot set a fact", self.set_member_facts(&name));
        self.run.members.push(Member {
            name,
            key,
            presence: Presence::Online(player),
            rooms: Vec::new(),
            visited_rooms: BTreeSet::new(),
        });
        self.publish_members();
        self.seat(player);
    }

    /// Nobody is taken there before the last block is in place.
    pub fn built_up_to(&mut self, pieces_done: usize) {
        self.run.stage = RunState::Building { pieces_done };
        if pieces_done < self.venue.plan.pieces.len() {
            return;
        }
        self.run.stage = RunState::Playing { since_tick: self.now };
        self.place_first_chests();
        let members: Vec<&String> = self.run.members.iter().map(|member| &member.name).collect();
        self.publish("dungeon:run-started", json!({ "world": self.venue.world_name, "members": members }));
        self.run.act_next(&self.dungeon.on_start, &Occasion::default());
        for player in self.run.online().map(|(_, player)| player).collect::<Vec<_>>() {
            self.take_to_spawn(player);
        }
        self.look_around();
    }

    /// Takes a member to the spawn point, if there is one yet.
    pub fn seat(&mut self, player: EntityId) {
        if self.run.is_built() {
            self.take_to_spawn(player);
            self.look_around();
        }
    }

    fn take_to_spawn(&mut self, player: EntityId) {
        if blocks::is_closed(self.venue.world, self.venue.plan.spawn.at) {
            if self.run.unseated.insert(player) {
                display::notify(player, "&eYour dungeon cannot be read just now. You will be taken there when it can.");
            }
            return;
        }
        self.run.unseated.remove(&player);
        let (world, spawn) = (self.venue.world, self.venue.plan.spawn);
        let feet = footing::beside_any_hole(world, spawn.at).bottom_centre();
        let moved = entities::teleport(player, world, footing::out_of_the_floor(world, feet))
            .and_then(|()| entities::set_look(player, spawn.yaw, spawn.pitch));
        tolerate("cannot move a member", moved);
    }

    pub(super) fn seat_the_waiting(&mut self) {
        let online: Vec<EntityId> = self.run.online().map(|(_, player)| player).collect();
        self.run.unseated.retain(|player| online.contains(player));
        self.run.unseated.clone().into_iter().for_each(|player| self.take_to_spawn(player));
    }

    pub fn await_return(&mut self, player: EntityId) {
        let Some(index) = self.member_index(player) else { return };
        let member = &mut self.run.members[index];
        member.presence = Presence::Away { until_tick: self.now + self.dungeon.rejoin_ticks };
        member.rooms.clear();
        let text = format!("{} went offline, and has {} to come back.", member.name, clock(self.dungeon.rejoin_ticks));
        self.tell_all(&text);
        self.dismiss_expired();
    }

    pub fn readmit(&mut self, key: &str, player: EntityId) {
        let Some(index) = self.run.members.iter().position(|member| member.key == key) else { return };
        self.tell_all(&format!("{} is back.", self.run.members[index].name));
        let member = &mut self.run.members[index];
        member.presence = Presence::Online(player);
        // Facts and triggers go by a member's name.
        let has_same_name = players::info(player).is_ok_and(|info| member.is_called(&info.name));
        if !has_same_name || self.stashes.belongings.borrow(player).is_err() {
            return self.leave(player);
        }
        display::notify(
            player,
            format_args!("You are back in {}&r. To give up, type {}", self.dungeon.name, command("dungeon leave")),
        );
        self.seat(player);
    }

    pub fn leave(&mut self, player: EntityId) {
        if let Some(index) = self.member_index(player) {
            let member = self.dismiss(index);
            self.tell_all(&format!("{} has left the run.", member.name));
        }
    }

    pub(super) fn dismiss_expired(&mut self) {
        while let Some(name) = self.run.expired_member(self.now).map(|member| member.name.clone()) {
            if let Some(index) = self.run.members.iter().position(|member| member.name == name) {
                self.dismiss(index);
            }
        }
    }

    /// Ends a membership. One who is offline or in the run's world goes back to where they entered from.
    pub(super) fn dismiss(&mut self, index: usize) -> Member {
        let member = self.run.members.remove(index);
        self.publish_members();
        let released =
            self.stashes.belongings.let_go(member.entity().unwrap_or_default(), &member.key, self.venue.world);
        tolerate("cannot take a member to the exit", released);
        if let Some(player) = member.entity().filter(|&player| entities::exists(player)) {
            tolerate("cannot close a menu", menus::close(player));
            tolerate("cannot remove a sidebar", display::set_sidebar(player, None));
            self.hide_npcs_from(player);
        }
        let returned = self.return_things(&member);
        tolerate(format_args!("{} cannot return the things of {}", self.label(), member.name), returned);
        for key in fact_keys(&member.name) {
            tolerate("cannot remove a fact", messaging::remove_fact(&key));
        }
        member
    }

    /// Gives a member their things back. Call it after they are out, since leaving closes the chest that they had open.
    fn return_things(&mut self, member: &Member) -> Result {
        if self.run.members.is_empty() {
            self.stashes.clear(self.id, self.venue, &member.key)?;
        } else {
            self.stashes.collect(self.id, &member.key)?;
        }
        member.entity().map_or(Ok(()), |player| self.stashes.belongings.deliver(player))
    }

    pub fn end_now(&mut self) {
        self.run.agenda.clear();
        self.run.stage = RunState::Completed { closing_tick: self.now };
    }

    /// Catches up after the plugin was off: members may have gone or been sent away, and mobs and the world itself
    /// removed.
    pub fn catch_up(&mut self) {
        if worlds::info(self.venue.world).is_err() {
            return self.end_now();
        }
        for player in self.run.online().map(|(_, player)| player).collect::<Vec<_>>() {
            match entities::info(player) {
                Ok(_) if self.stashes.belongings.borrow(player).is_err() => self.leave(player),
                Ok(body) if body.in_world != self.venue.world && self.run.is_built() => self.take_to_spawn(player),
                Ok(_) => {}
                Err(_) => self.await_return(player),
            }
        }
        let mut bodies: Vec<EntityId> = self.run.mobs.iter().map(|mob| mob.0).collect();
        bodies.extend(self.run.npcs.iter().filter_map(|npc| npc.entity));
        for (&entity, _) in bodies.iter().zip(columns::exist(&bodies)).filter(|(_, exists)| !exists) {
            self.vanished(entity);
        }
    }

    pub(super) fn tell_all(&mut self, text: &str) {
        self.count_texts(self.run.members.len());
        self.run.online().for_each(|(_, player)| display::notify(player, text));
    }

    pub(super) fn count_texts(&mut self, count: usize) {
        self.effort.spend(count);
        self.texts_sent += count;
    }

    fn member_index(&self, player: EntityId) -> Option<usize> {
        self.run.members.iter().position(|member| member.entity() == Some(player))
    }

    /// The key of the fact that lists the run's members.
    pub(super) fn members_fact(&self) -> String {
        format!("dungeon_members/{}", self.id)
    }

    pub(super) fn publish_members(&self) {
        let (key, names) =
            (self.members_fact(), self.run.members.iter().map(|member| &member.name).collect::<Vec<_>>());
        let published = if names.is_empty() { messaging::remove_fact(&key) } else { messaging::set_fact(&key, names) };
        tolerate("cannot set a fact", published);
    }

    fn set_member_facts(&self, name: &str) -> Result {
        let [any, which] = fact_keys(name);
        messaging::set_fact(&any, 1)?;
        messaging::set_fact(&which, json!({ "dungeon": self.venue.dungeon, "run": self.id }))
    }
}

fn fact_keys(name: &str) -> [String; 2] {
    ["indungeon", "indungeon_instance"].map(|fact| format!("{fact}/{}", name.to_lowercase()))
}
