//! The `tourments` commands.

use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;
use serde_json::Value;

use super::library::{self, LEVEL_NAMES};
use super::status::{self, number};
use super::switches::Lever;
use super::{Tourments, fighting, hud};
use crate::files::level_file;
use crate::rules::enemies::Species;
use crate::rules::hero::{PARRY_TICKS, Stroke};
use crate::rules::level::variable_name;

const ADMIN: &str = "tourments.admin";
const MOST_PROBLEMS_SHOWN: usize = 20;

const HOW_TO_FIGHT: &str = "\
&eLeft-click&r strikes: high, level or low by where you look, and low while you crouch.
&eRats&r are under all but low strikes. &eLeeches&r die of one strike as they dive.
&eSentinels&r are soft only while they glow. Parry their shots with your shield, and keep out of their spikes.
&eThe Grand Putride&r is soft at the belly: strike level, and back away when it winds up.
&eGates&r open once the enemies before them are beaten. Jump up the steps and platforms.";
const HOW_TO_FIGHT_AT_THE_CONSOLE: &str = "\
At the console: &eplayer NAME walk X 64 0&r, &etourments strike low&r, &etourments parry&r, &etick step 10&r and \
&etourments status&r.";

pub fn register(on: &mut Setup<Tourments>) {
    on.command("tourments", "Four enemies to fight. Start with `tourments play ramparts`", help);
    on.alias("tourments help", "tourments");
    on.command("tourments levels", "Lists the levels", levels);
    on.command("tourments play", "Starts a level, in a world of your own", play)
        .reads_files()
        .arg("level", Kind::suggested(LEVEL_NAMES))
        .needs_player();
    on.command("tourments quit", "Leaves the level", quit).needs_player();
    on.command("tourments status", "Shows a hero's HP, energy and XP, and the enemies around", status::report)
        .optional_arg("player", Kind::Player);
    on.command("tourments strike", "Turns to the nearest enemy or projectile, and strikes", strike)
        .arg("stroke", Kind::one_of(&Stroke::ALL.map(Stroke::word)))
        .needs_player();
    on.command("tourments parry", "Parries projectiles for a second, or until your next strike", parry).needs_player();

    on.command("tourments spawn", "Puts an enemy anywhere. A sentinel takes PROBA, or 99 and a variable", spawn)
        .arg("kind", Kind::one_of(&Species::ALL.map(Species::code)))
        .arg("at", Kind::Position)
        .optional_arg("proba", Kind::Word)
        .optional_arg("variable", Kind::Word)
        .permission(ADMIN);
    on.command("tourments var", "Shows or sets a variable. At 1, it wakes the sentinels that wait for it", variable)
        .arg("variable", Kind::Word)
        .optional_arg("value", Kind::INTEGER)
        .permission(ADMIN);
    on.command("tourments lever", "Places a lever that switches a variable between 0 and 1", lever)
        .arg("variable", Kind::Word)
        .arg("at", Kind::BlockPosition)
        .permission(ADMIN);
    on.command("tourments clear", "Removes this world's enemies, and forgets its variables and levers", clear)
        .permission(ADMIN);
    on.command("tourments reload", "Reads config.yml again, and checks the levels", reload)
        .reads_files()
        .permission(ADMIN);
}

fn help(_: &mut Tourments, _: &mut Call) -> Result<Reply> {
    let start = "&etourments play ramparts&r starts the first level, and &ehelp tourments&r lists the commands.";
    Ok(Reply::text(format!("{start}\n{HOW_TO_FIGHT}")))
}

fn levels(_: &mut Tourments, _: &mut Call) -> Result<Reply> {
    let names: Vec<String> = library::level_paths()?.into_keys().collect();
    let text = match names.is_empty() {
        true => "There is no level in plugins/Tourments/levels/.".to_owned(),
        false => format!("Levels: {}", verbatim(names.join(", "))),
    };
    Reply::text(text).with_data(names)
}

fn play(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    let (text, data) = begin(game, call.player()?, &call.arg::<String>()?)?;
    Reply::text(text).with_data(data)
}

/// Starts a level. Returns what to tell the player, and the data for scripts.
pub fn begin(game: &mut Tourments, player: EntityId, typed_level: &str) -> Result<(String, Value)> {
    let (name, level) = library::level(typed_level)?;
    if entities::info(player)?.health <= 0.0 {
        fail!("Respawn first.");
    }
    leases::refuse_if_busy::<Tourments>(player)?;
    game.welcome(player)?;
    let world = game.open_run(player, &name, &level)?;
    let mut text = format!("&6{}&r: head east, along x.\n{HOW_TO_FIGHT}", verbatim(&name));
    let info = players::info(player)?;
    if info.stand_in {
        text += &format!("\n{}", HOW_TO_FIGHT_AT_THE_CONSOLE.replace("NAME", &info.name));
    }
    Ok((text, json!({ "level": name, "world": world, "exit_x": level.exit_x() })))
}

fn quit(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    // The console's stand-in comes online with its command, before the news of its return.
    game.welcome(call.player()?)?;
    if !game.runs.has(call.player()?) {
        fail!("You are not in a level.");
    }
    game.close_run(call.player()?)?;
    Ok(Reply::text("You have left the level."))
}

fn strike(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    let (player, word) = (call.player()?, call.arg::<String>()?);
    let stroke = Stroke::ALL.into_iter().find(|stroke| stroke.word() == word).unwrap_or(Stroke::Neutral);
    let no_strike = |text: &str| Reply::text(text).with_data(json!({ "struck": false, "hits": [], "projectiles": 0 }));
    if !is_hero(game, player)? {
        return no_strike("No enemy is near.");
    }
    face_the_nearest_threat(game, player)?;
    let Some(tally) = fighting::strike(game, player, stroke, None)? else {
        return no_strike("You cannot strike again yet.");
    };
    display::show_swing(player)?;
    let hits = tally.enemies.iter().filter_map(|&(id, species, amount)| {
        Some(json!({ "id": id, "kind": species.code(), "damage": number(amount?) }))
    });
    let data = json!({ "struck": true, "hits": hits.collect::<Vec<_>>(), "projectiles": tally.projectiles_cut });
    Reply::text(hud::describe_strike(stroke, &tally, &game.settings)).with_data(data)
}

fn parry(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    if !is_hero(game, call.player()?)? {
        return Ok(Reply::text("No enemy is near."));
    }
    game.heroes.change(call.player()?, |hero| hero.parry(worlds::current_tick()));
    Ok(Reply::text(format!("You parry for {PARRY_TICKS} ticks, or until you strike.")))
}

/// Time may be frozen, so this cannot wait for the tick to enlist them.
fn is_hero(game: &mut Tourments, player: EntityId) -> Result<bool> {
    game.heroes.enlist_those_near(&game.enemies.present(), &game.settings.hero)?;
    Ok(game.heroes.get(player).is_some())
}

/// A console has no mouse to aim with.
fn face_the_nearest_threat(game: &Tourments, player: EntityId) -> Result {
    let body = entities::info(player)?;
    let enemies = game.enemies.present_in(body.in_world).into_iter().map(|enemy| enemy.body.position);
    let projectiles = game.enemies.projectiles_in(body.in_world).into_iter().map(|(_, position)| position);
    let ways = enemies.chain(projectiles).map(|position| position - body.position);
    if let Some(way) = ways.min_by(|a, b| a.length().total_cmp(&b.length())) {
        entities::set_look(player, way.yaw(), body.pitch)?;
    }
    Ok(())
}

fn spawn(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    let Some(species) = Species::from_code(&call.arg::<String>()?) else { fail!("There is no such enemy.") };
    let position: Vec3 = call.arg()?;
    let fields: Vec<String> = [call.optional_arg()?, call.optional_arg()?].into_iter().flatten().collect();
    if species != Species::Sentinel && !fields.is_empty() {
        fail!("Only a sentinelle takes PROBA or a variable.");
    }
    let trigger = level_file::trigger(&fields.iter().map(String::as_str).collect::<Vec<_>>()).map_err(Failure::new)?;
    let id = game.enemies.spawn(species, trigger, call.world, position, &game.settings)?;
    game.heroes.enlist_those_near(game.enemies.find(id).as_slice(), &game.settings.hero)?;

    let (profile, hp) = (game.settings.profile(species), entities::info(id)?.health);
    let (name, attack, defense, xp) = (&profile.name, profile.attack, profile.defense, profile.xp);
    Reply::text(format!("{name}&r is entity {id}: {hp} HP, attack {attack}, defence {defense}, {xp} XP"))
        .with_data(json!({ "id": id, "hp": number(hp), "attack": attack, "defense": defense, "xp": xp }))
}

fn variable(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    let name = variable_name(&call.arg::<String>()?).map_err(Failure::new)?;
    if let Some(value) = call.optional_arg()? {
        // An admin at the console stands in no level, and means all of them.
        if call.sender.is_none() && call.world == worlds::main_world() {
            game.switches.set_everywhere(&name, value)?;
        } else {
            game.switches.set(call.world, &name, value)?;
        }
    }
    let value = game.switches.variables(call.world).get(&name).copied().unwrap_or(0);
    Reply::text(format!("Variable {name} is {value}")).with_data(json!({ "variable": name, "value": value }))
}

fn lever(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    let variable = variable_name(&call.arg::<String>()?).map_err(Failure::new)?;
    let text = format!("That lever switches variable {variable}");
    game.switches.add_lever(call.world, Lever { position: call.arg()?, variable })?;
    Ok(Reply::text(text))
}

fn clear(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    let enemies: Vec<EntityId> = game.enemies.present_in(call.world).iter().map(|enemy| enemy.id).collect();
    let projectiles = game.enemies.projectiles_in(call.world).into_iter().map(|(id, _)| id);
    enemies.iter().copied().chain(projectiles).try_for_each(|id| game.enemies.remove(id))?;
    game.switches.forget(call.world);
    Reply::text(format!("Enemies removed: {}", enemies.len())).with_data(json!({ "count": enemies.len() }))
}

fn reload(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    if !call.has_start_budget {
        fail!("Only the console or an operator can reload.");
    }
    let problems = library::reload(&mut game.settings)?;
    game_kit::lobby::announce(game);
    let list = library::listed(&problems[..problems.len().min(MOST_PROBLEMS_SHOWN)]);
    if config::errors(&problems).next().is_some() {
        fail!("Reloaded, but not these. A wrong setting keeps its default, and a broken file changes nothing:\n{list}");
    }
    Ok(Reply::text(format!("Reloaded.\n{list}").trim_end()))
}
