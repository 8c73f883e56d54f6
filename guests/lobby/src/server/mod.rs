//! The layer that calls the host.

mod compass;
mod games;
mod grounds;
mod guard;
mod screens;
mod travel;

use game_kit::lobby::{Leave, Listing, Play};
use mortar_sdk::content;
use mortar_sdk::prelude::*;

use crate::settings::Settings;
use games::Games;
use grounds::Grounds;
use travel::Travellers;

const CONFIG: &str = "config.yml";
const ADMIN: &str = "lobby.admin";

/// Everything here is durable, so the host can replace the plugin between any two calls.
pub struct Lobby {
    settings: Durable<Settings>,
    games: Games,
    grounds: Grounds,
    travellers: Travellers,
}

/// What a button or a figure leads to.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
enum Choice {
    /// The game of this plugin.
    Game(String),
    Building,
}

impl Plugin for Lobby {
    const NAME: &str = game_kit::lobby::PLUGIN;
    const DATA_FOLDER: &str = "Lobby";

    fn resume() -> Result<Self> {
        let (settings, games) = (Durable::open("settings")?, Games::open()?);
        Ok(Self { settings, games, grounds: Grounds::open()?, travellers: Travellers::open() })
    }

    fn setup(on: &mut Setup<Self>) {
        on.command("games", "Lists the games", screens::list_games);
        on.command("hub", "Takes you to the lobby, out of any game", travel::hub).needs_player();
        on.command("hub leave", "Takes you from the lobby to the world where you build", travel::leave).needs_player();
        on.command("hub reload", "Reads the lobby's config.yml again", Self::reload).reads_files().permission(ADMIN);

        on.start(Self::start);
        on.request::<Listing>(games::announced);
        on.plugin(games::plugin_changed);
        on.reply::<Play, (EntityId, String)>(games::play_answered);
        on.reply::<Leave, EntityId>(travel::leave_answered);
        on.menu_click(screens::clicked);

        // A high priority is asked first, so another plugin can still send an arrival elsewhere.
        on.travel_hook(Scope::All, 100, travel::redirect_arrival);
        on.player(travel::player_did);
        on.world(Scope::All, |lobby, _, _| lobby.tend());
        on.death(Scope::Owned, |lobby, death| lobby.replace_figure(death.entity));
        on.removal(Scope::Owned, Self::replace_figure);
        guard::subscribe(on);
    }
}

impl Lobby {
    fn start(&mut self) -> Result {
        // Each game announces itself again when it hears of this start.
        self.games.clear();
        self.load().map(drop)
    }

    fn reload(&mut self, _: &mut Call) -> Result<Reply> {
        let problems = self.load()?;
        if let Some(error) = config::errors(&problems).next() {
            fail!("{}", mortar_sdk::text::verbatim(error));
        }
        Ok(Reply::text(match self.world() {
            Some(_) => format!("Reloaded. The lobby is the world {}.", self.settings.world),
            None if self.settings.is_enabled => format!("Reloaded. {}", self.why_closed()),
            None => "Reloaded. The lobby is turned off.".to_owned(),
        }))
    }

    /// Reads the settings, and reports and returns their problems. A file with errors changes nothing.
    fn load(&mut self) -> Result<Vec<config::Problem>> {
        let mut problems = match files::read(CONFIG) {
            Ok(bytes) if !content::is_blank(&bytes) => {
                let document = config::Document::parse(CONFIG, &bytes);
                let settings = Settings::read(document.root());
                if !document.has_errors() {
                    self.settings.set(settings);
                }
                document.problems()
            }
            Ok(_) | Err(mortar_sdk::Error::NotFound(_)) => vec![content::lost_settings(CONFIG)],
            Err(cause) => vec![content::unreadable(CONFIG, &cause)],
        };
        if self.settings.is_enabled && self.world().is_none() {
            let message =
                format!("there is no open world {} of the server's own", config::quoted(&self.settings.world));
            let fix = "put its map in worlds/, name another as `world`, or set `enabled: false`";
            problems.push(config::warning(CONFIG, message, fix));
        }
        config::report(&problems);
        self.grounds.clear()?;
        players::online().into_iter().try_for_each(|player| compass::update(player, self.world()))?;
        self.tend()?;
        Ok(problems)
    }

    /// Returns the lobby's world, if it is turned on and can be entered.
    fn world(&self) -> Option<WorldId> {
        let world = worlds::find(&self.settings.world).filter(|_| self.settings.is_enabled)?;
        let info = worlds::info(world).ok()?;
        (info.owner.is_none() && !blocks::is_closed(world, info.spawn.block())).then_some(world)
    }

    fn why_closed(&self) -> String {
        match self.settings.is_enabled {
            true => format!("The lobby's world {} is not open.", mortar_sdk::text::verbatim(&self.settings.world)),
            false => "This server has no lobby.".to_owned(),
        }
    }

    /// Brings the figures and the guard up to date. Both are there only while someone is in the lobby, so an empty
    /// one costs nothing, and a script in another world meets none of it.
    fn tend(&mut self) -> Result {
        let is_in = |player, world| entities::locate(player).is_ok_and(|place| place.in_world == world);
        let world = self.world().filter(|&world| players::online().into_iter().any(|player| is_in(player, world)));
        guard::set_watching(world.is_some())?;
        match world {
            Some(world) if self.grounds.world() == Some(world) => Ok(()),
            Some(world) => self.grounds.furnish(world, &self.settings, &self.games),
            None => self.grounds.clear(),
        }
    }

    /// Puts the figures up anew.
    fn refurnish(&mut self) -> Result {
        self.grounds.clear()?;
        self.tend()
    }

    /// A command such as `kill` has taken an entity of the lobby's.
    fn replace_figure(&mut self, entity: EntityId) -> Result {
        if self.grounds.has(entity) { self.refurnish() } else { Ok(()) }
    }

    fn choose(&mut self, player: EntityId, choice: &Choice) {
        let outcome = match choice {
            Choice::Game(plugin) => requests::send_to(plugin, &Play { player }, (player, plugin)).map(drop),
            Choice::Building => self.send_to_build(player).map(|text| display::notify(player, text)),
        };
        outcome.unwrap_or_else(|why| display::notify(player, format_args!("&c{why}")));
    }
}
