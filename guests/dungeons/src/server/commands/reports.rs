//! Commands that only tell.

use game_kit::ui;
use mortar_sdk::prelude::*;
use mortar_sdk::text::{counted, without_colours};
use serde_json::Value;

use super::{chosen_run, not_in_a_run};
use crate::files::reader::words;
use crate::rules::dungeon::{Dungeon, Ground};
use crate::rules::geometry::Spot;
use crate::rules::plan::PlacedRoom;
use crate::rules::progress::{Progress, RunState};
use crate::server::runs::RunId;
use crate::server::venue::Venue;
use crate::server::{Dungeons, clock, command, verbatim};

pub fn help(_: &mut Dungeons, _: &mut Call) -> Result<Reply> {
    let lines = [
        ("dungeon list", "what there is to play"),
        ("dungeon invite NAME", "asks a player along, who answers with /dungeon accept"),
        ("dungeon enter ID", "starts a run for you and your party"),
        ("dungeon rooms", "where to go, and what waits there"),
        ("dungeon leave", "back to where you came from"),
    ];
    Ok(Reply::text(lines.map(|(line, purpose)| format!("{}: {purpose}", command(line))).join("\n")))
}

pub fn list(plugin: &mut Dungeons, _: &mut Call) -> Result<Reply> {
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    for (id, dungeon) in plugin.library.all() {
        let record = plugin.library.records.get(id).copied().unwrap_or_default();
        let mut row = json!(record);
        (row["id"], row["open"]) = (json!(id), json!(dungeon.is_ok()));
        lines.push(match dungeon {
            Ok(Dungeon { name, description, min_players, max_players, ground, .. }) => {
                let kind = if matches!(ground, Ground::Fixed { .. }) { "fixed" } else { "generated" };
                let best = record.best_ticks.map(|ticks| format!(", best time {}", clock(ticks))).unwrap_or_default();
                (row["name"], row["kind"]) = (json!(without_colours(name)), json!(kind));
                format!("&e{id}&r: {name}&r ({kind}, {min_players} to {max_players} players{best}). {description}&r")
            }
            Err(error) => format!("&7{id}&r is closed: {}", verbatim(error)),
        });
        rows.push(row);
    }
    lines.push(if rows.is_empty() {
        "There are no dungeons in plugins/Dungeons/dungeons/.".to_owned()
    } else {
        format!("To play one, type {}", command("dungeon enter ID"))
    });
    Reply::text(lines.join("\n")).with_data(rows)
}

pub fn status(plugin: &mut Dungeons, _: &mut Call) -> Result<Reply> {
    let runs = || plugin.runs.ids().into_iter().filter_map(|id| Some((id, plugin.runs.get(id)?)));
    let lines: Vec<String> = runs().map(|(id, (venue, run))| headline(id, venue, run)).collect();
    let text = if lines.is_empty() { "No run is under way.".to_owned() } else { lines.join("\n") };
    Reply::text(text).with_data(runs().map(|(id, (venue, run))| summary(id, venue, run)).collect::<Vec<_>>())
}

pub fn summary(id: RunId, venue: &Venue, run: &Progress) -> Value {
    let names = |is_away: bool| -> Vec<&String> {
        run.members.iter().filter(|member| !is_away || member.entity().is_none()).map(|member| &member.name).collect()
    };
    json!({
        "run": id, "dungeon": venue.dungeon, "world": venue.world_name, "members": names(false),
        "mobs_alive": run.mobs_alive(), "away": names(true), "state": state(run), "slot": venue.slot, "seed": venue.seed,
    })
}

fn headline(id: RunId, venue: &Venue, run: &Progress) -> String {
    let members = run.members.iter();
    let names: Vec<String> = members
        .map(|member| format!("{}{}", member.name, if member.entity().is_some() { "" } else { " (away)" }))
        .collect();
    let (Venue { dungeon, world_name, .. }, names, alive) = (venue, names.join(", "), run.mobs_alive());
    format!("Run {id} of {dungeon}, {} in {world_name}: {names}. Mobs alive: {alive}", state(run))
}

fn state(run: &Progress) -> &'static str {
    match run.stage {
        RunState::Building { .. } => "building",
        RunState::Playing { .. } => "playing",
        RunState::Completed { .. } => "completed",
    }
}

pub fn rooms(plugin: &mut Dungeons, call: &mut Call) -> Result<Reply> {
    let id = chosen_run(plugin, call)?;
    let (venue, run) = plugin.runs.get(id).ok_or_else(not_in_a_run)?;
    let dungeon = plugin.library.definition(&venue.dungeon).ok_or_else(not_in_a_run)?;
    let mut report = Report { venue, run, dungeon, lines: vec![headline(id, venue, run)] };
    let mut rows: Vec<Value> = (0..venue.plan.rooms.len()).map(|room| report.room(room)).collect();

    let before = report.lines.len();
    let elsewhere = report.contents(None);
    if report.lines.len() > before {
        report.lines.insert(before, "&eIn no room".to_owned());
        rows.push(elsewhere);
    }
    // The full report is for those who write dungeons and scripts.
    let player = call.sender.filter(|&player| ui::has_client(player) && run.member(player).is_some());
    let lines = match player {
        Some(player) => directions(venue, run, dungeon, entities::info(player)?.position),
        None => report.lines,
    };
    Reply::text(lines.join("\n")).with_data(rows)
}

/// Tells a player what waits in each room, and which way it lies.
fn directions(venue: &Venue, run: &Progress, dungeon: &Dungeon, from: Vec3) -> Vec<String> {
    const COMPASS: [&str; 8] =
        ["south", "south-west", "west", "north-west", "north", "north-east", "east", "south-east"];
    let describe = |(index, room): (usize, &PlacedRoom)| {
        let sites = venue.plan.sites.iter().zip(&run.sites).filter(|(placed, _)| placed.room == Some(index));
        let alive: u32 = sites.map(|(_, site)| site.alive()).sum();
        let state = match alive {
            1.. => format!("&c{}", counted(alive, "enemy", "enemies")),
            _ if run.cleared_rooms.contains(&index) => "&acleared".to_owned(),
            _ if run.members.iter().any(|member| member.visited_rooms.contains(&index)) => "&7quiet".to_owned(),
            _ => "&funexplored".to_owned(),
        };
        let way = (room.shape.bounds.middle().bottom_centre() - from).flat();
        let place = match room.shape.contains(from.block()) {
            true => "you are here".to_owned(),
            false => format!("{:.0} blocks {}", way.length(), COMPASS[((way.yaw() + 382.5) / 45.0) as usize % 8]),
        };
        format!("&e{}&r: {state}&r, {place}", room.id.replace('_', " "))
    };
    let heading = format!("The rooms of {}&r:", dungeon.name);
    [heading].into_iter().chain(venue.plan.rooms.iter().enumerate().map(describe)).collect()
}

/// Writes the text of `dungeon rooms` while it makes the rows of its data.
struct Report<'a> {
    venue: &'a Venue,
    run: &'a Progress,
    dungeon: &'a Dungeon,
    lines: Vec<String>,
}

impl Report<'_> {
    fn room(&mut self, index: usize) -> Value {
        let plan = &self.venue.plan;
        let (room, is_cleared) = (&plan.rooms[index], self.run.cleared_rooms.contains(&index));
        let (bounds, at) = (room.shape.bounds, self.footing(index));
        let way = room.entrance.map(|(from, door)| format!(", from room {} by the door at {}", from + 1, words(door)));
        let (way, cleared) = (way.unwrap_or_default(), if is_cleared { ", &acleared" } else { "" });
        let span = format!("{} to {}", words(bounds.min), words(bounds.max));
        self.lines.push(format!("&e{}. {}&r at {} &7({span})&r{way}{cleared}", index + 1, room.id, words(at)));

        let mut row = self.contents(Some(index));
        (row["room"], row["cleared"]) = (json!(room.id), json!(is_cleared));
        (row["x"], row["y"], row["z"]) = (json!(at.x), json!(at.y), json!(at.z));
        (row["min"], row["max"]) = (json!(bounds.min), json!(bounds.max));
        row["entrance"] = json!(room.entrance.map(|(from, door)| json!({ "from": from, "door": door })));
        row
    }

    /// A block to stand in, as near the room's middle as there is one.
    fn footing(&self, room: usize) -> BlockPos {
        let shape = &self.venue.plan.rooms[room].shape;
        let (middle, bottom, top) = (shape.bounds.middle(), shape.bounds.min.y, shape.bounds.max.y);
        let free_in_column = |(dx, dz): (i32, i32)| {
            let at = |y| BlockPos::new(middle.x + dx, y, middle.z + dz);
            let column = blocks::get_blocks(self.venue.world, at(bottom - 1), at(top + 1)).ok()?;
            let height = column.windows(3).position(|blocks| blocks[0] != 0 && blocks[1..] == [0, 0])?;
            Some(at(bottom + height as i32)).filter(|&at| shape.contains(at) && at.y <= bottom + 2)
        };
        let around = [(0, 0), (2, 0), (0, 2), (-2, 0), (0, -2), (3, 3), (-3, -3), (3, -3), (-3, 3)];
        around.into_iter().find_map(free_in_column).unwrap_or(middle)
    }

    fn contents(&mut self, room: Option<usize>) -> Value {
        let (plan, run) = (&self.venue.plan, self.run);
        let is_here = |spot: Spot| {
            room.map_or_else(
                || plan.rooms_at(spot.at).next().is_none(),
                |room| plan.rooms[room].shape.contains(spot.at),
            )
        };
        let (mut mobs, mut chests, mut npcs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut all_alive, mut all_owed) = (0, 0);
        for (placed, site) in plan.sites.iter().zip(&run.sites).filter(|(placed, _)| placed.room == room) {
            let Some(entry) = self.dungeon.mobs.get(&placed.mob) else { continue };
            let (alive, owed) = (site.alive(), site.owed(entry, placed.positions.len(), run.online().count()));
            let (wave, waves) = (site.waves_started().min(entry.waves.len()), entry.waves.len());
            self.lines.push(match waves {
                _ if site.is_cleared() => format!("  mobs {}: cleared", placed.mob),
                0 | 1 => format!("  mobs {}: {alive} alive, {owed} owed", placed.mob),
                _ => format!("  mobs {}: {alive} alive, {owed} owed, wave {wave} of {waves}", placed.mob),
            });
            mobs.push(
                json!({ "mob": placed.mob, "alive": alive, "owed": owed, "wave": wave, "cleared": site.is_cleared() }),
            );
            (all_alive, all_owed) = (all_alive + alive, all_owed + owed);
        }
        for (placed, state) in plan.chests.iter().zip(&run.chests).filter(|(placed, _)| is_here(placed.spot)) {
            let (BlockPos { x, y, z }, npc) = (placed.spot.at, placed.anchor.map(|npc| &plan.npcs[npc].id));
            let place = npc.map_or_else(|| format!("at {x} {y} {z}"), |npc| format!("with {npc}"));
            self.lines.push(format!(
                "  chest {} {place}{}",
                placed.id,
                if state.has_appeared { "" } else { ": not there yet" }
            ));
            chests
                .push(json!({ "chest": placed.id, "x": x, "y": y, "z": z, "npc": npc, "present": state.has_appeared }));
        }
        for (placed, figure) in plan.npcs.iter().zip(&run.npcs).filter(|(placed, _)| is_here(placed.spot)) {
            let BlockPos { x, y, z } = placed.spot.at;
            let body = figure.entity.map(|entity| format!(", entity {entity}")).unwrap_or_default();
            self.lines.push(format!("  NPC {} at {x} {y} {z}{body}", placed.id));
            npcs.push(json!({ "npc": placed.id, "id": figure.entity, "x": x, "y": y, "z": z }));
        }
        json!({ "room": null, "mobs_alive": all_alive, "mobs_owed": all_owed, "mobs": mobs, "chests": chests, "npcs": npcs })
    }
}
