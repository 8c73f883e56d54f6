//! The commands, the reading of the files, and the game as the lobby shows it.

use game_kit::lobby::{self, Listed, Listing};
use mortar_sdk::config::{Document, Problem};
use mortar_sdk::content::{self, Allowance};
use mortar_sdk::prelude::*;
use mortar_sdk::text::{counted, verbatim};

use super::{Survival, lands, population, travel};
use crate::files::settings::{Settings, WILDS};

const CONFIG: &str = "config.yml";
const ADMIN: &str = "survival.admin";

pub fn subscribe(on: &mut Setup<Survival>) {
    on.command("survival", "Takes you to the wilds, to survive there", go).needs_player().undone_on_failure();
    on.command("survival status", "Shows the worlds that survival is on in", status).permission(ADMIN);
    on.command("survival reload", "Reads config.yml and recipes.yml again", reload).reads_files().permission(ADMIN);
    on.start(|survival| load(survival).map(drop));
}

impl Listed for Survival {
    fn listing(&self) -> Option<Listing> {
        self.settings.home().map(|_| Listing {
            name: "Survival".into(),
            command: "survival".into(),
            description: "Gather, craft and build, and live through the nights".into(),
            icon: Some("iron_pickaxe".into()),
            figure: Some("sheep".into()),
            records: Vec::new(),
        })
    }

    fn offer(&mut self, player: EntityId) -> Result {
        travel::bring(self, player).map(|world| display::notify(player, welcome(&world)))
    }

    /// Survival borrows nobody, so anyone can just go.
    fn let_out(&mut self, _: EntityId) -> Result {
        Ok(())
    }
}

fn go(survival: &mut Survival, call: &mut Call) -> Result<Reply> {
    let world = travel::bring(survival, call.player()?)?;
    Reply::text(welcome(&world)).with_data(json!({ "world": world }))
}

fn welcome(world: &str) -> String {
    format!("You are in {}. Gather wood, and have a shelter by nightfall.", verbatim(world))
}

fn status(survival: &mut Survival, _: &mut Call) -> Result<Reply> {
    let (residents, mobs) = (survival.lands.residents(), population::count());
    let (mut lines, mut listed) = (Vec::new(), Vec::new());
    for (&world, land) in survival.lands.all() {
        let name = worlds::info(world)?.name;
        let players = residents.iter().filter(|resident| resident.world == world).count();
        let (monsters, animals) = mobs.get(&world).copied().unwrap_or_default();
        let furnaces = survival.furnaces.count_lit(world);
        let counts = [
            counted(players, "player", "players"),
            counted(monsters, "monster", "monsters"),
            counted(animals, "animal", "animals"),
            counted(furnaces, "lit furnace", "lit furnaces"),
        ];
        lines.push(format!("&e{}&r: {}", verbatim(&name), counts.join(", ")));
        listed.push(json!({
            "name": name, "players": players, "monsters": monsters, "animals": animals, "furnaces": furnaces,
            "has_monsters": land.has_monsters, "has_sleep": land.has_sleep,
        }));
    }
    let is_absent = |name: &&String| worlds::find(name).is_none();
    let absent = survival.settings.worlds.iter().filter(is_absent);
    lines.extend(absent.map(|name| format!("&e{}&r: there is no such world yet", verbatim(name))));
    let recipes = survival.cookbook.count();
    lines.push(format!("It has {}.", counted(recipes, "recipe", "recipes")));
    Reply::text(lines.join("\n")).with_data(json!({ "worlds": listed, "recipes": recipes }))
}

fn reload(survival: &mut Survival, _: &mut Call) -> Result<Reply> {
    let problems = load(survival)?;
    lobby::announce(survival);
    if let Some(error) = config::errors(&problems).next() {
        fail!("{}", verbatim(error));
    }
    Ok(Reply::text(format!("Reloaded. Survival is on in {}.", counted(survival.lands.all().len(), "world", "worlds"))))
}

/// Reads both files, and reports and returns their problems. Settings with errors change nothing.
fn load(survival: &mut Survival) -> Result<Vec<Problem>> {
    let mut allowance = Allowance::of_this_call();
    let mut problems = match content::find_settings("config").and_then(|path| read(path, &mut allowance)) {
        Ok(Some((document, _))) => {
            let settings = Settings::read(document.root());
            if !document.has_errors() {
                survival.settings.set(settings);
            }
            document.problems()
        }
        Ok(None) => vec![content::lost_settings(CONFIG)],
        Err(problem) => vec![problem],
    };
    problems.extend(match content::find_settings("recipes").and_then(|path| read(path, &mut allowance)) {
        Ok(file) => survival.cookbook.read(file),
        Err(problem) => vec![problem],
    });
    for name in survival.settings.worlds.iter().filter(|name| *name != WILDS && worlds::find(name).is_none()) {
        let message = format!("there is no world {} yet", config::quoted(name));
        problems.push(config::warning(CONFIG, message, "check its name against the command `worlds`"));
    }
    config::report(&problems);
    lands::restart(survival).map(|()| problems)
}

fn read(path: Option<String>, allowance: &mut Allowance) -> Result<Option<(Document, Vec<u8>)>, Problem> {
    path.map(|path| allowance.read(&path).map(|bytes| (Document::parse(&path, &bytes), bytes))).transpose()
}
