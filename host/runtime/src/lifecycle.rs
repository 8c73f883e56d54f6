//! Adding, swapping, disabling and purging plugins. Errors are worded to follow the file's or the plugin's name.

use mortar_data::WorldId;
use mortar_rules::{leases, players, spawning, windows, worlds};
use mortar_world::{Event, Involved, OwnerId, Topic};

use crate::{
    Output, PluginState, Program, Runtime, Status, compiler::start_budget, delivery, exchanges, faults,
    live_plugin::FaultHistory,
};

pub(crate) const MOST_PLUGINS: usize = 1_024;

impl Runtime {
    /// Adds a plugin, or swaps a new instance in for the running one. On an error, what ran before still runs.
    /// `has_new_files` says that the program has just brought data files, which its `start` must get to read.
    pub fn load(&mut self, file: &str, program: &Program, has_new_files: bool) -> Result<OwnerId, String> {
        self.check_conflicts(file, program)?;
        let known = self.known_plugin(&program.manifest.name);
        let owner =
            known.unwrap_or_else(|| self.add_plugin(PluginState::new(program.manifest.clone(), self.core.seed)));
        let (status, was_loaded) = (self.plugin(owner).record.status, self.program(owner).is_some());
        let is_same_file = self.plugin(owner).record.installed.as_ref() == Some(&program.fingerprint);

        // A new file is the usual cure for faults, so it gets a try. What an admin disabled stays so.
        if status == Status::DisabledByAdmin || (status == Status::DisabledByFaults && is_same_file) {
            self.live_mut(owner).program = Some(program.clone());
        } else if let Err(cause) =
            self.bring_up(owner, program, status != Status::Running || !was_loaded, has_new_files)
        {
            if known.is_none() {
                self.core.plugins.pop();
                self.live.pop();
                self.order.retain(|&other| other != owner);
            }
            return Err(cause);
        }
        self.set_file(owner, file);
        self.core.record_mut(owner).carried = Some(program.carried().into());
        Ok(owner)
    }

    /// Notes the name that a plugin's file now has in `plugins/`.
    pub fn set_file(&mut self, owner: OwnerId, file: &str) {
        self.core.record_mut(owner).file = file.to_owned();
    }

    /// Starts a disabled plugin again from the program that it has.
    pub fn enable(&mut self, owner: OwnerId) -> Result<(), String> {
        if self.plugin(owner).is_running() {
            return Err("is already running".to_owned());
        }
        let program = self.program(owner).cloned().ok_or("has no file that can run; replace its .wasm")?;
        self.bring_up(owner, &program, true, false)
    }

    /// Stops calling a plugin and sends its players to the main world. All that it made is kept for its return.
    pub fn suspend(&mut self, owner: OwnerId, status: Status) {
        if self.plugin(owner).is_running() {
            self.announce(owner, false);
        }
        let record = self.core.record_mut(owner);
        (record.status, record.breakdown) = (status, None);
        exchanges::abandon(self, owner);
        if status != Status::Waiting {
            leases::end_all(&mut self.core.universe, owner);
        }
        let live = self.live_mut(owner);
        (live.instance, live.costs.memory_bytes) = (None, 0);
        self.core.console_lines.retain(|line| line.author != owner);
        let universe = &mut self.core.universe;
        universe.entities.set_dormant(owner, true);
        universe.recipes.forget(owner);
        universe.worlds.forget_usual_rules(owner);
        let in_its_menus = universe
            .players
            .online()
            .filter(|&player| universe.entities.open_menu_of(player).is_some_and(|menu| menu.owner == owner));
        in_its_menus.collect::<Vec<_>>().into_iter().for_each(|player| windows::close_window(universe, player));
        for world in self.worlds_of(owner) {
            players::evacuate(&mut self.core.universe, world);
        }
    }

    /// Lets go of a plugin that lacks something. All that it made is kept, and it goes on when it is loaded again.
    pub fn hold(&mut self, owner: OwnerId) {
        self.live_mut(owner).program = None;
        if !self.plugin(owner).is_running() {
            return;
        }
        let lent = self.core.universe.leases.iter().filter(|(_, lease)| lease.holder == owner);
        let lent: Vec<String> = lent.map(|(key, _)| key.clone()).collect();
        leases::pause_all(&mut self.core.universe, owner);
        let (universe, worlds) = (&self.core.universe, self.worlds_of(owner));
        let text = format!("&e{} is paused. You will be taken back when it goes on", self.plugin(owner).name());
        let mut sent_out = Vec::new();
        for player in universe.players.online() {
            let body = universe.entities.body(player);
            let is_inside = worlds.contains(&body.world);
            sent_out.extend(is_inside.then(|| (universe.entities.id(player), body.world, body.position)));
            if is_inside || universe.entities.player(player).is_ok_and(|player| lent.contains(&player.key)) {
                self.core
                    .outputs
                    .push(Output::Chat { to: universe.entities.player_name(player).to_owned(), text: text.clone() });
            }
        }
        self.core.record_mut(owner).sent_out = sent_out;
        self.suspend(owner, Status::Waiting);
    }

    /// Notes whether a plugin has had a data folder, and so must wait if it goes missing.
    pub fn set_has_data_folder(&mut self, owner: OwnerId, has_data_folder: bool) {
        self.core.record_mut(owner).has_data_folder = has_data_folder;
    }

    /// Finds purged plugins too.
    pub fn known_plugin(&self, name: &str) -> Option<OwnerId> {
        self.order.iter().copied().find(|&owner| self.plugin(owner).name() == name)
    }

    /// Deletes a plugin's entities, worlds, store, commands, timers, fields and displays.
    pub fn purge(&mut self, owner: OwnerId) {
        self.suspend(owner, Status::Removed);
        self.live_mut(owner).program = None;
        let worlds = self.worlds_of(owner);
        let universe = &mut self.core.universe;
        let entities: Vec<_> =
            universe.entities.owned_by(owner).into_iter().map(|index| universe.entities.id(index)).collect();
        // A plugin owns no player and not the main world, which are all that these refuse.
        let _ = spawning::remove_all(universe, &entities);
        worlds.into_iter().for_each(|world| drop(worlds::remove_world(universe, world)));
        universe.entities.clear_columns(owner);

        let plugin = &mut self.core.plugins[usize::from(owner.0)];
        plugin.fields.clear();
        plugin.store.clear();
        let record = self.core.record_mut(owner);
        // A response that is still on its way must not pass for the answer to a later request.
        let (blank, sent) = (PluginState::new(record.manifest.clone(), 0).record, record.exchanges.sent);
        *record = crate::plugin_state::Record { random: record.random, ..blank };
        record.exchanges.sent = sent;
    }

    /// Lists the worlds that a plugin owns.
    pub fn worlds_of(&self, owner: OwnerId) -> Vec<WorldId> {
        self.core
            .universe
            .worlds
            .iter()
            .filter(|(_, world)| world.info.owner == Some(owner))
            .map(|(id, _)| id)
            .collect()
    }

    fn check_conflicts(&self, file: &str, program: &Program) -> Result<(), String> {
        let manifest = &program.manifest;
        for (owner, other) in self.plugins() {
            let (other_name, other_file) = (other.name(), &other.record.file);
            if other_name == manifest.name && other_file != file && self.program(owner).is_some() {
                return Err(format!(
                    "is a second copy of {other_name}, which runs from {other_file}; remove one of the two"
                ));
            }
            if other_name != manifest.name
                && other.record.manifest.data_folder.eq_ignore_ascii_case(&manifest.data_folder)
            {
                return Err(format!(
                    "wants the data folder of {other_name}, {}; remove one of the two, and `plugin purge` it",
                    manifest.data_folder
                ));
            }
        }
        if self.live.len() >= MOST_PLUGINS {
            return Err(format!("cannot be loaded: a save knows at most {MOST_PLUGINS} plugins"));
        }
        Ok(())
    }

    fn bring_up(
        &mut self,
        owner: OwnerId,
        program: &Program,
        was_stopped: bool,
        has_new_files: bool,
    ) -> Result<(), String> {
        let (limits, limits_before) = (self.core.policy.limits_of(&program.manifest.name), self.live(owner).limits);
        let (status, earned) = (self.plugin(owner).record.status, self.live(owner).allowances);
        let live = self.live_mut(owner);
        live.begin_life(limits);
        if was_stopped {
            live.faults = FaultHistory::default();
            self.core.record_mut(owner).status = Status::Running;
            self.core.universe.entities.set_dormant(owner, false);
        } else {
            // A reload must not change what the game may do next.
            live.allowances.new_sections = earned.new_sections.min(limits.new_sections);
        }

        let had_start = self.plugin(owner).wants(Topic::Start);
        if let Err(fault) = self.launch(owner, program) {
            self.live_mut(owner).limits = limits_before;
            self.core.record_mut(owner).status = status;
            self.core.universe.entities.set_dormant(owner, status != Status::Running);
            return Err(format!("could not start: {fault}"));
        }
        self.live_mut(owner).faults.rests_until_tick = 0;
        self.core.record_mut(owner).breakdown = None;
        if was_stopped {
            self.bring_players_back(owner, status);
            self.announce(owner, true);
        }
        if (was_stopped || has_new_files || (self.plugin(owner).wants(Topic::Start) && !had_start))
            && let Err(fault) = self.call_within(owner, "start", &mut start_budget(&limits), |exports, store| {
                exports.lifecycle.call_start(store)
            })
        {
            faults::handle(self, owner, "start", &fault);
        }
        Ok(())
    }

    fn announce(&mut self, owner: OwnerId, is_running: bool) {
        let event = Event::PluginChanged { name: self.plugin(owner).name().to_owned(), is_running };
        self.core.universe.events.report(event, Involved { author: Some(owner), ..Involved::default() });
    }

    /// Returns players to where they stood when the plugin began to wait. It did not hear them go, so it does not hear
    /// them come back.
    fn bring_players_back(&mut self, owner: OwnerId, status_before: Status) {
        let sent_out = std::mem::take(&mut self.core.record_mut(owner).sent_out);
        if sent_out.is_empty() && !self.core.universe.leases.has_paused(owner) {
            return;
        }
        let universe = &mut self.core.universe;
        leases::resume_all(universe, owner);
        for (player, world, position) in sent_out {
            // One who has gone on to another world has found something else to do.
            let waits = |&player: &_| universe.entities.body(player).world == universe.worlds.main();
            if let Some(player) = universe.entities.find(player).filter(waits) {
                // An admin may have deleted the world meanwhile.
                let _ = spawning::teleport(universe, player, world, position);
            }
        }
        self.core.record_mut(owner).status = status_before;
        delivery::post_events(self);
        self.core.record_mut(owner).status = Status::Running;
    }
}
