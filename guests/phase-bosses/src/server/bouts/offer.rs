//! The ways into a bout and out of it: commands, menus and the lobby.

use game_kit::lobby::{self, Listed, Listing};
use game_kit::ui;
use mortar_sdk::content;
use mortar_sdk::prelude::*;

use crate::files::id_of;
use crate::files::settings::Settings;
use crate::rules::text;
use crate::server::PhaseBosses;

/// The name of the completion list.
pub const ARENA_BOSSES: &str = "arena-bosses";
const BOSS_MENU: &str = "bosses";
const LEAVE_MENU: &str = "leave";
const STAY_SLOT: usize = 2;
const LEAVE_SLOT: usize = 6;

pub fn enter(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let (offered, typed) = (plugin.arena_bosses(), call.optional_arg::<String>()?);
    let ids = || offered.iter().map(|(id, _)| id);
    let id = match &typed {
        Some(typed) => ids().find(|id| *id == id_of(typed)).ok_or_else(|| content::no_such("arena boss", typed, ids())),
        None => ids().next().ok_or_else(|| Failure::new("The arena is closed: no boss is listed in `arenaBosses`.")),
    }?;
    let greeting = begin(plugin, call.player()?, id)?;
    let world = worlds::info(entities::info(call.player()?)?.in_world)?.name;
    Reply::text(greeting).with_data(json!({ "file": format!("{id}.yml"), "world": world }))
}

pub fn leave(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    if !plugin.bouts.by_key.contains_key(&players::key(call.player()?)?) {
        fail!("You are not in the arena.");
    }
    plugin.let_out(call.player()?)?;
    Ok(Reply::text("You have left the arena."))
}

/// Leaving cannot be undone, and its item is one notch of the wheel from the sword.
pub fn ask_before_leaving(player: EntityId) -> Result {
    let stay = ui::button("lime_concrete", "&aKeep fighting", ["&7Closes this menu"]);
    let leave = ui::button("red_concrete", "&cLeave", ["&7You get your own things back"]);
    ui::open_menu(player, LEAVE_MENU, "Leave the arena?", [(STAY_SLOT, stay), (LEAVE_SLOT, leave)])
}

pub fn clicked(plugin: &mut PhaseBosses, MenuClick { player, key, slot, .. }: MenuClick) -> Result {
    if menus::close(player).is_err() {
        return Ok(());
    }
    match (key.as_str(), usize::from(slot)) {
        (BOSS_MENU, slot) => {
            if let Some((id, _)) = plugin.arena_bosses().get(slot) {
                ui::tell_outcome(player, begin(plugin, player, id));
            }
            Ok(())
        }
        (LEAVE_MENU, LEAVE_SLOT) => plugin.let_out(player),
        _ => Ok(()),
    }
}

fn begin(plugin: &mut PhaseBosses, player: EntityId, id: &str) -> Result<String> {
    plugin.open_bout(player, id)?;
    Ok(format!(
        "&6The arena&r: beat the boss through all of its phases. Wait for your sword to charge between blows, and hold \
         right-click to raise your shield. Your own things come back afterwards. {} gives up.",
        ui::link("/em leave", "em leave")
    ))
}

impl Listed for PhaseBosses {
    fn listing(&self) -> Option<Listing> {
        let offered = self.arena_bosses();
        (!offered.is_empty()).then(|| Listing {
            name: "Boss arena".into(),
            command: "em arena".into(),
            description: "Take a kit, and beat a boss that changes in mid-fight".into(),
            icon: Some("iron_sword".into()),
            figure: Some("stray".into()),
            records: offered.iter().filter_map(|(id, name)| self.bouts.best_times.line(id, name)).collect(),
        })
    }

    fn offer(&mut self, player: EntityId) -> Result {
        let button = |(id, name): (String, String)| {
            let record = self.bouts.best_times.line(&id, "Record");
            ui::button("wither_skeleton_skull", &name, record.into_iter().chain(["&eClick to fight".into()]))
        };
        ui::open_menu(player, BOSS_MENU, "Choose a boss", self.arena_bosses().into_iter().map(button).enumerate())
    }

    fn let_out(&mut self, player: EntityId) -> Result {
        self.end_bout(&players::key(player)?)
    }
}

impl PhaseBosses {
    /// Tells the completer and the lobby what the arena offers, after the files were read.
    pub(in crate::server) fn list_arena_bosses(&self) -> Result {
        lobby::announce(self);
        self.suggest_arena_bosses()
    }

    /// Warns of each boss that the admin has listed in vain. The samples may be deleted without a word.
    pub(in crate::server) fn unusable_arena_bosses(&self) -> Vec<config::Problem> {
        let samples = Settings::default().arena_bosses;
        let listed = self.library.settings.arena_bosses.iter().filter(|id| !samples.contains(id));
        let warning = |id: &String| {
            let message = format!("`arenaBosses` lists a boss in vain: {}", self.library.fault_of(id)?);
            Some(config::warning("config.yml", message, self.library.similar(id).as_deref()))
        };
        listed.filter_map(warning).collect()
    }

    pub(super) fn suggest_arena_bosses(&self) -> Result {
        let ids: Vec<String> = self.arena_bosses().into_iter().map(|(id, _)| id).collect();
        Ok(commands::set_suggestions(ARENA_BOSSES, &ids)?)
    }

    /// Lists the id and the name of each of the arena's bosses that can be spawned.
    fn arena_bosses(&self) -> Vec<(String, String)> {
        let settings = &self.library.settings;
        let describe = |id: &String| {
            let file = self.library.boss(id).filter(|file| self.library.chain_errors(file).is_empty())?;
            Some((id.clone(), text::name(&file.name, file.level.unwrap_or(settings.default_level))))
        };
        settings.arena_bosses.iter().filter_map(describe).collect()
    }
}
