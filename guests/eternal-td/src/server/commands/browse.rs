//! The commands that need no game: help, lists, previews and reloading.

use mortar_sdk::prelude::*;

use super::real_player;
use crate::files::id_of;
use crate::rules::towers::TowerKind;
use crate::rules::{enemy, prices, tutorial};
use crate::server::{EternalTd, data_file, screens};
use crate::text::{self, command, counted, verbatim};

/// The stand-in that the console plays as.
const CONSOLE_PLAYER: &str = "console";

pub fn help(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    if real_player(call).is_some() {
        return menu(td, call);
    }
    let rows = [
        ("etd levels", "the levels and their high scores"),
        ("etd join LEVEL", "open a game"),
        ("etd towers", "what you can build"),
        ("etd place TOWER COLUMN ROW", "build; name more tiles to build several"),
        ("etd upgrade|sell COLUMN ROW", "change a tower"),
        ("etd start", "send the first wave"),
        ("etd next", "call the next wave early"),
        ("etd invite|watch PLAYER", "play together, or look on"),
        ("etd map|status", "see how it is going"),
        ("etd quit", "leave"),
    ];
    let rows = rows.map(|(line, purpose)| format!("  {} {purpose}", command(format_args!("{line:<28}")))).join("\n");
    Ok(Reply::text(format!(
        "&6EternalTD&r: build a maze of towers, and stop the enemies before they reach the end.\n{rows}\n\
         The other commands are in {}\nNew here? Type {}",
        command("help etd"),
        command("etd join tutorial"),
    )))
}

pub fn menu(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    screens::show_levels(&td.library, call.player()?, 0)?;
    Ok(Reply::text(format!("Click a level to play it. The commands are in {}", command("help etd"))))
}

pub fn levels(td: &mut EternalTd, _: &mut Call) -> Result<Reply> {
    let mut ids: Vec<&String> = td.library.levels.keys().collect();
    ids.sort_by_key(|id| *id != tutorial::LEVEL_ID);
    let (mut lines, mut data) = (Vec::new(), Vec::new());
    for &id in &ids {
        match td.library.playable(id) {
            Ok((level, waves)) => {
                let (length, grid) = (text::waves::length(waves), &level.grid);
                lines.push(format!(
                    "&b{}&r: {}&r, {} by {} tiles, {length}",
                    verbatim(id),
                    level.name,
                    grid.columns,
                    grid.rows
                ));
                lines.extend(level.description().map(|line| format!("  {line}&r")));
                data.push(json!({
                    "id": id,
                    "waves": waves.last_regular_wave(),
                    "sudden_death": !waves.sudden_death.is_empty(),
                    "highscore_wave": level.record.wave,
                    "highscore_player": level.record.player,
                }));
            }
            Err(why) => {
                lines.push(format!("&7{}&r cannot be played:", verbatim(id)));
                lines.extend(why.to_string().lines().map(|line| format!("  {line}")));
            }
        }
    }
    lines.push(match ids.iter().find(|id| td.library.playable(id).is_ok()) {
        Some(id) => format!("Play one with {}", command(format_args!("etd join {}", verbatim(id)))),
        None => {
            format!("No level can be played. Add one to plugins/EternalTD/levels/, then type {}", command("etd reload"))
        }
    });
    Reply::text(lines.join("\n")).with_data(data)
}

/// In a game, the prices are that game's, and its Basic Towers are listed with what their supports make of them.
pub fn towers(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = call.sender.map_or(Ok(CONSOLE_PLAYER.into()), |player| players::info(player).map(|info| info.name))?;
    let game = td.games.get(&name);
    let settings = &game.map_or_else(|| td.library.towers(), |game| game.venue.scenario.towers.clone());
    let standing = game.map_or(&[][..], |game| &game.board.towers);
    let offers = TowerKind::ALL.map(|kind| (kind, prices::tower(settings.cost(kind), standing.len())));

    let mut lines = vec![format!("&7  {:<10}gold&r", "type")];
    lines.extend(offers.map(|(kind, price)| text::towers::offer(kind, price, settings)));
    lines.push("Only Basic Towers shoot. The last nine strengthen the Basic Towers on the 8 tiles around them.".into());
    lines.extend(
        standing
            .iter()
            .filter(|tower| tower.gun.is_some())
            .map(|tower| format!("  {}", text::towers::particulars(tower))),
    );
    lines.push(match game {
        Some(game) => game.situation().building_tip(),
        None => format!("Try them all with {}", command("etd join tutorial")),
    });
    Reply::text(lines.join("\n")).with_data(offers.map(|(kind, price)| json!({ "tower": kind.id(), "price": price })))
}

pub fn preview(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let (file, number): (String, u32) = (call.arg()?, call.arg()?);
    // A level's name will do for its wave file.
    let waves = match td.library.playable(&file) {
        Ok((_, waves)) if !td.library.waves.contains_key(&id_of(&file)) => waves,
        _ => td.library.wave_file(&file)?,
    };
    let Some(wave) = waves.wave(number) else {
        fail!("There is no wave {number}: {} has {}.", verbatim(&file), text::waves::length(waves))
    };
    let rows = wave.groups.iter().map(|group| {
        let stats = wave.stats(group.entry);
        json!({
            "type": group.entry.entity_type,
            "count": group.count(),
            "max_health": stats.max_health,
            "armor": stats.armor,
            "bounty": stats.bounty,
            "speed": enemy::speed(number, group.entry.flags, 0.0),
        })
    });
    let data = json!({ "total": wave.total(), "gap_ticks": wave.gap_ticks(), "enemies": rows.collect::<Vec<_>>() });
    let next = match waves.wave(number + 1) {
        Some(next) => format!(
            "See the next with {}",
            command(format_args!("etd preview {} {}", verbatim(id_of(&file)), next.number))
        ),
        None => format!("That is the last wave. Find its level with {}", command("etd levels")),
    };
    Reply::text(format!("{}\n{next}", text::waves::preview(&wave))).with_data(data)
}

pub fn reload(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    if !call.has_start_budget {
        data_file::check_folder_is_parsable()?;
    }
    let problems = td.library.reload()?;
    config::report(&problems);
    game_kit::lobby::announce(td);
    let playable = td.library.playable_ids().len();
    let errors = config::errors(&problems).count();
    let warnings = problems.len() - errors;

    // The console has just seen the problems in the log; a player has not.
    let mut lines: Vec<String> = problems.iter().filter(|_| call.sender.is_some()).map(verbatim).collect();
    lines.push(format!(
        "Reloaded, with {} and {}. {playable} of {} can be played; \
         running games keep the files they began with. See {}",
        counted(errors, "error", "errors"),
        counted(warnings, "warning", "warnings"),
        counted(td.library.levels.len(), "level", "levels"),
        command("etd levels"),
    ));
    Reply::text(lines.join("\n")).with_data(json!({ "levels": playable, "errors": errors, "warnings": warnings }))
}
