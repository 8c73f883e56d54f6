//! Looking at files and at living bosses.

use mortar_sdk::config::Severity;
use mortar_sdk::prelude::*;
use mortar_sdk::timers::remaining_ticks;

use super::{KILL, PLACE, counted, figure};
use crate::files::boss_file::{BossFile, Mount};
use crate::files::{file_name, id_of, quoted};
use crate::powers::LUA;
use crate::rules::chain::Phase;
use crate::rules::damage;
use crate::rules::text::{self, verbatim, without_colours};
use crate::server::boss::Spot;
use crate::server::regional::{Point, State};
use crate::server::{PhaseBosses, body, clock, unsupported};

/// Each row has a file fetched, within a tick's fuel.
const MOST_ROWS: usize = 100;

pub fn help(_: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let lines = [
        (None, "&6Phase bosses&r change as you fight them"),
        (None, "&eem arena&r starts a fight in an arena of your own, and &eem leave&r ends it"),
        (Some(PLACE), "&eem list&r and &eem info FILE&r show what is in plugins/EliteMobs/custombosses/"),
        (Some(PLACE), "&eem spawn boss FILE&r starts a fight where you aim"),
        (Some(PLACE), "&eem place boss FILE&r makes a boss that comes back where you stand"),
        (Some(PLACE), "&eem trace&r shows which scripts start, and why others do not"),
        (Some(KILL), "&eem kill&r ends every fight"),
        (None, "&ehelp em&r lists your commands"),
    ];
    Ok(Reply::text(game_kit::ui::lines_for(call.sender, &lines)))
}

pub fn list(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let word = call.optional_arg::<String>()?.unwrap_or_default().to_lowercase();
    let mut ids = plugin.library.boss_ids();
    ids.retain(|id| format!("{}.yml", id.to_lowercase()).contains(&word));
    let (mut lines, mut rows) = (vec![counted(ids.len(), "boss file", "boss files")], Vec::new());
    for entry in ids.iter().take(MOST_ROWS).filter_map(|id| plugin.library.entry(id)) {
        let (name, state, phases) = match &entry {
            Ok(file) if plugin.library.chain_errors(file).is_empty() => {
                (file.file_name(), "ready", file.phases.len() + 1)
            }
            Ok(file) => (file.file_name(), "broken", 0),
            Err(problem) => {
                (file_name(&problem.file), if problem.severity == Severity::Error { "broken" } else { "off" }, 0)
            }
        };
        let summary = match &entry {
            Ok(file) if phases > 0 => {
                let chain = if phases > 1 { format!(", {phases} phases") } else { String::new() };
                format!("{}&r, {}{chain}", text::name(&file.name, level_of(plugin, file)), file.kind)
            }
            _ => format!("&c{state}"),
        };
        lines.push(format!("  &e{}&r  {summary}&r", verbatim(name)));
        rows.push(json!({ "file": name, "state": state, "phases": phases }));
    }
    if ids.len() > MOST_ROWS {
        lines.push(format!("These are the first {MOST_ROWS}; `em list WORD` narrows them down"));
    }
    Reply::text(lines.join("\n")).with_data(rows)
}

pub fn info(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let first = plugin.library.spawnable(&call.arg::<String>()?)?;
    let (mut lines, mut rows, mut level) = (vec![verbatim(&first.path)], Vec::new(), level_of(plugin, &first));
    for (number, Phase { file, share }) in (1..).zip(first.chain().phases()) {
        let file = plugin.library.find(file)?;
        level = file.level.unwrap_or(level);
        let max_health = damage::max_health(level, body::base_health(&file.kind)?, file.health_multiplier);
        let unsupported = unsupported::everything(&plugin.library, &file);
        let books = plugin.library.books(id_of(&file.path));
        let (own, powers): (Vec<_>, Vec<_>) = books.iter().partition(|book| book.power.is_empty());
        let powers: Vec<String> = powers.iter().map(|book| book.power.trim_end_matches(LUA).to_owned()).collect();
        let scripts: Vec<String> =
            own.iter().flat_map(|book| &book.scripts).map(|script| script.name.clone()).collect();
        lines.push(format!(
            "&6Phase {number}&r from {} %: &e{}&r, {}&r, {}, level {level}, {} of {} health",
            (share * 1e8).round() / 1e6,
            verbatim(file.file_name()),
            text::name(&file.name, level),
            file.kind,
            figure(share * max_health),
            figure(max_health),
        ));
        let summons = file.powers.summons.iter().map(|summon| match &summon.boss {
            Some(boss) => format!("{}.yml", boss.id),
            None => "a crystal".to_owned(),
        });
        let mount = file.mount.iter().map(|mount| match mount {
            Mount::Mob(kind) => kind.clone(),
            Mount::Boss(boss) => format!("{}.yml", boss.id),
        });
        let mut summons: Vec<String> = summons.collect();
        summons.dedup();
        let details = [
            ("powers", powers.clone()),
            ("scripts", scripts.clone()),
            ("summons", summons),
            ("rides", mount.collect()),
            ("skipped", unsupported.clone()),
        ];
        for (label, things) in details.iter().filter(|(_, things)| !things.is_empty()) {
            lines.push(format!("  &7{label}&r {:.2000}", verbatim(things.join(", "))));
        }
        rows.push(json!({
            "file": file.file_name(),
            "type": format!("minecraft:{}", file.kind),
            "level": level,
            "threshold": share,
            "health": share * max_health,
            "max_health": max_health,
            "powers": powers,
            "scripts": scripts,
            "unsupported": unsupported,
        }));
    }
    let points = plugin.points.of_file(id_of(&first.path)).take(MOST_ROWS);
    let points: Vec<String> = points.map(|(key, point)| describe_point(key, point)).collect();
    lines.extend(points.iter().map(|point| format!("&6Spawn point&r {}", verbatim(point))));
    Reply::text(lines.join("\n")).with_data(json!({ "phases": rows, "spawn_points": points }))
}

pub fn status(plugin: &mut PhaseBosses, _: &mut Call) -> Result<Reply> {
    let mut bosses: Vec<_> = plugin.roster.all().collect();
    bosses.sort_by_key(|boss| (!boss.is_in_combat(), boss.is_follower()));
    let (mut lines, mut rows) = (vec![format!("{} alive", counted(bosses.len(), "boss", "bosses"))], Vec::new());
    for boss in bosses.into_iter().take(MOST_ROWS) {
        let (Ok(body), Some(file)) =
            (entities::info(boss.body), plugin.library.boss_in_play(&boss.chain.current().file))
        else {
            continue;
        };
        let (name, BlockPos { x, y, z }) = (text::name(&file.name, boss.level), body.position.block());
        lines.push(format!(
            "  {} {name}&r, phase {} of {}, {} of {} health, at {x} {y} {z} in {}{}",
            boss.id,
            boss.chain.number(),
            boss.chain.phases().len(),
            figure(body.health),
            figure(body.max_health),
            Spot::new(body.in_world, body.position).world_name(),
            if boss.is_in_combat() { ", in combat" } else { "" },
        ));
        let threat = boss.threat.ranking().iter().map(|(player, damage)| json!({ "player": player, "damage": damage }));
        rows.push(json!({
            "boss": boss.id,
            "entity": boss.body,
            "leader": boss.is_follower().then(|| boss.leader()),
            "file": file.file_name(),
            "name": without_colours(&name),
            "phase": boss.chain.number(),
            "level": boss.level,
            "health": body.health,
            "max_health": body.max_health,
            "in_combat": boss.is_in_combat(),
            "target": mobs::target(boss.body).ok().flatten(),
            "threat": threat.collect::<Vec<_>>(),
        }));
    }
    Reply::text(lines.join("\n")).with_data(rows)
}

pub fn track(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let (player, typed): (_, u64) = (call.player()?, call.arg()?);
    let id = plugin.roster.of_body(typed).map_or(typed, |boss| boss.id);
    let outcome = plugin.with_boss(id, |fight| {
        if fight.boss.trackers.contains(&player) {
            fight.stop_tracking(player);
            return Ok(format!("No longer tracking {}", fight.name()));
        }
        if !fight.file.messages.are_announced {
            fail!("{}&r cannot be tracked: its `announcementPriority` is 0", fight.name());
        }
        fight.boss.trackers.push(player);
        fight.show_bars();
        Ok(format!("Tracking {}&r. Type this again to stop", fight.name()))
    });
    outcome.unwrap_or_else(|| fail!("No boss has the id {typed}; `em status` lists them")).map(Reply::text)
}

pub fn trace(plugin: &mut PhaseBosses, call: &mut Call) -> Result<Reply> {
    let word = match call.optional_arg::<String>()? {
        Some(word) => Some(word.to_lowercase()).filter(|word| word != "off"),
        None => (!plugin.tracers.is_tracing(call.sender)).then(String::new),
    };
    let matches = |id: &String| format!("{}.yml", id.to_lowercase()).contains(word.as_deref().unwrap_or_default());
    let text = match word.as_deref() {
        None => "No longer tracing scripts".into(),
        Some("") => "Tracing the scripts of every boss. &eem trace off&r ends it".into(),
        Some(word) if !plugin.library.boss_ids().iter().any(matches) => {
            fail!("No boss file's name holds {}; `em list` shows them", verbatim(quoted(word)))
        }
        Some(word) => format!(
            "Tracing the scripts of files whose names hold {}. &eem trace off&r ends it",
            verbatim(quoted(word))
        ),
    };
    let data = json!({ "tracing": word.is_some() });
    plugin.tracers.set(call.sender, word);
    Reply::text(text).with_data(data)
}

fn level_of(plugin: &PhaseBosses, file: &BossFile) -> u32 {
    file.level.unwrap_or(plugin.library.settings.default_level)
}

fn describe_point(key: &str, point: &Point) -> String {
    let state = match point.state {
        State::Alive(boss) => format!("alive, with id {boss}"),
        State::Cooling => format!("back in {} s", remaining_ticks(&clock::point_timer(key)).unwrap_or(0).div_ceil(20)),
        State::WaitingForWorld => "waiting for its world".into(),
        State::WaitingForFile => "waiting for `em reload`".into(),
        State::Dead => "dead until `em respawn all`".into(),
        State::Deleted => "removed for good".into(),
    };
    let BlockPos { x, y, z } = point.location.position.block();
    format!("{x} {y} {z} in {}: {state}", point.location.world.as_deref().unwrap_or("the main world"))
}
