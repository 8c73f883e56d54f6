//! Commands that only tell.

use game_kit::ui;
use mortar_sdk::prelude::*;

use super::{ADMIN, counted, duration};
use crate::{
    rules::{
        breaking::{Tunnel, crowd_multiplier, is_breakable, thickness_for_a_minute, ticks_to_break},
        clock::ticks_to_night,
        curves::Curves,
        variants::Variant,
    },
    server::{Siege, campaign::Campaign, horde::Horde, land::Tally, palette::Palette, play, roster, screen},
    settings::Settings,
};

const MOST_BREACHES_SHOWN: usize = 5;

pub fn help(_: &mut Siege, call: &mut Call) -> Result<Reply> {
    let lines = [
        (None, "&lSiege&r: zombies that dig, climb and fill their way to you."),
        (None, "  &esiege play&r  gives you a world of your own, a day to build, and nights to survive"),
        (Some(ADMIN), "  &esiege demo&r  builds a shelter for a villager, and sets a horde on it"),
        (Some(ADMIN), "  &esiege start&r  brings waves each night, harder every half hour"),
        (None, "  &esiege status&r  shows the phase and the horde"),
        (None, "  &esiege breach stone 6&r  works out how long a wall holds"),
        (Some(screen::PERMISSION), "  &esiege settings&r  opens the settings screen"),
        (None, "&ehelp siege&r lists the rest."),
    ];
    Ok(Reply::text(ui::lines_for(call.sender, &lines)))
}

pub fn status(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let world = play::own_world(siege, call).or(siege.hordes.meant_from(call.world));
    // The console has no game of its own to ask about, so it is shown anyone's.
    let is_shown = |(_, horde): &(WorldId, &Horde)| call.sender.is_none() || !horde.campaign.is_game;
    let world = world.or(siege.hordes.active().find(is_shown).map(|(world, _)| world));
    let (horde, settings) = (world.and_then(|world| siege.hordes.by_world.get(&world)), &siege.config.settings);
    let (no_campaign, no_tally) = (Campaign::default(), Tally::default());
    let (campaign, tally) = horde.map_or((&no_campaign, &no_tally), |horde| (&*horde.campaign, &*horde.land.tally));
    let sky = world.filter(|_| horde.is_some_and(Horde::is_active)).and_then(|world| worlds::info(world).ok());
    let phase = horde.map_or(*siege.hordes.next_phase, |horde| horde.campaign.clock.phase);
    let zombies = world.filter(|_| sky.is_some()).map_or(Ok(Vec::new()), roster::zombies)?.len();
    let most_zombies = Curves::at(settings, phase).most_zombies();
    let to_next_phase = (campaign.is_running && !campaign.is_game && settings.phase_system_enabled)
        .then(|| campaign.clock.ticks_to_next_phase(settings, worlds::current_tick()));

    let mut lines = vec![match sky.as_ref().filter(|_| campaign.is_running) {
        Some(sky) if campaign.is_game => format!("The siege of {} is at &cphase {phase}&r.", sky.name),
        Some(sky) => {
            let next = to_next_phase.map(|ticks| format!(" for another {}", duration(ticks))).unwrap_or_default();
            format!("The siege of {} is at &cphase {phase}&r{next}. {}", sky.name, waves(settings, sky))
        }
        None if ui::may(call.sender, ADMIN) => "No waves come. &esiege start&r starts them.".to_owned(),
        None => "No waves come.".to_owned(),
    }];
    let game = play::report(siege, call, world);
    lines.extend(game.iter().map(|(text, _)| text.clone()));
    if sky.is_some() {
        let cap = if campaign.is_running { format!(" (waves stop at {most_zombies})") } else { String::new() };
        let (broken, placed) = (counted(tally.blocks_broken, "block"), tally.blocks_placed);
        lines.push(format!("{}{cap}; {broken} broken and {placed} placed.", counted(zombies as u64, "zombie")));
    }
    let breaches = horde.map_or(&[][..], |horde| horde.breaches.all());
    lines.extend(breaches.iter().take(MOST_BREACHES_SHOWN).map(|breach| {
        let diggers = counted(breach.diggers.into(), "zombie");
        format!("  Breach at {}: {:.0} % dug, by {diggers}", breach.foot, (100.0 * breach.progress()).floor())
    }));
    let besieged: Vec<String> =
        siege.hordes.active().filter_map(|(world, _)| Some(worlds::info(world).ok()?.name)).collect();
    if besieged.len() > 1 {
        lines.push(format!("Under siege: {}. &ein WORLD siege status&r shows another.", besieged.join(", ")));
    }
    let breaches = breaches.iter().map(|breach| {
        let (foot, progress) = (breach.foot, breach.progress());
        json!({ "x": foot.x, "y": foot.y, "z": foot.z, "zombies": breach.diggers, "progress": progress })
    });
    let mut data = json!({
        "running": campaign.is_running,
        "world": sky.map(|sky| sky.name),
        "phase": phase,
        "ticks_to_next_phase": to_next_phase,
        "zombies": zombies,
        "cap": most_zombies,
        "breaches": breaches.collect::<Vec<_>>(),
        "blocks_broken": tally.blocks_broken,
        "blocks_placed": tally.blocks_placed,
        "fields_solved": tally.fields_solved,
        "fields": horde.map_or(0, |horde| horde.land.survey.fields.len()),
        "worlds": besieged,
    });
    for (field, value) in game.iter().filter_map(|(_, fields)| fields.as_object()).flatten() {
        data[field] = value.clone();
    }
    Reply::text(lines.join("\n")).with_data(data)
}

/// When waves come, as a sentence.
pub fn waves(settings: &Settings, sky: &worlds::WorldInfo) -> String {
    match ticks_to_night(sky.day_time) {
        _ if !settings.night_spawn_enabled => "No waves come, since nightSpawnEnabled is false.".to_owned(),
        _ if sky.difficulty == "peaceful" => "No waves come while the difficulty is peaceful.".to_owned(),
        0 => "It is night.".to_owned(),
        ticks => format!("Night falls in {}; &etime set night&r brings it now.", duration(ticks)),
    }
}

pub fn phase(siege: &Siege, world: Option<WorldId>) -> Result<Reply> {
    let campaign = world.and_then(|world| siege.hordes.by_world.get(&world)).map(|horde| &*horde.campaign);
    let (settings, phase) =
        (&siege.config.settings, campaign.map_or(*siege.hordes.next_phase, |campaign| campaign.clock.phase));
    let curves = Curves::at(settings, phase);
    let variants: Vec<&str> = Variant::unlocked(settings, phase).map(Variant::name).collect();
    let range = |[low, high]: [f64; 2]| format!("x{low:.2} to x{high:.2}");
    let off = if campaign.is_some_and(|campaign| campaign.is_running) {
        ""
    } else {
        " &7(no waves come until `siege start`)&r"
    };
    let waves = curves
        .ticks_between_waves()
        .map(|ticks| format!("\n  A wave every {} at night, up to {} zombies", duration(ticks), curves.most_zombies()));
    let share = (!variants.is_empty())
        .then(|| format!("\n  {:.1} % are variants: {}", 100.0 * curves.variant_chance, variants.join(", ")));
    let text = format!(
        "&cPhase {phase}&r{off}\n  Health {}, damage {}, speed {}{}{}",
        range(curves.health),
        range(curves.damage),
        range(curves.speed),
        waves.unwrap_or_default(),
        share.unwrap_or_default(),
    );
    let mut data = json!(curves);
    (data["phase"], data["variants"]) = (json!(phase), json!(variants));
    Reply::text(text).with_data(data)
}

pub fn breach(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let (state, zombies): (BlockState, u32) = (call.arg()?, call.arg()?);
    let (thickness, tool): (u64, Option<String>) = (call.optional_arg()?.unwrap_or(1), call.optional_arg()?);
    let (settings, block) = (&siege.config.settings, blocks::info(state)?);
    let name = config::plain_name(block.name.split('[').next().unwrap_or_default());
    let tool =
        tool.map(|tool| config::plain_name(&tool)).filter(|tool| !["hand", "hands", "none"].contains(&tool.as_str()));
    let tool_speed = tool.as_ref().map_or(Ok(1.0), |tool| blocks::digging_speed(tool, state))?;

    let never = match block.hardness {
        _ if block.fluid => Some(format!("Zombies never dig {name}: they fill it.")),
        _ if name == "air" || name.ends_with("_air") => Some("Air holds nobody back.".to_owned()),
        hardness if hardness < 0.0 => Some(format!("Zombies cannot break {name}.")),
        hardness if !is_breakable(settings, hardness) => {
            Some(format!("Zombies cannot break {name}: its hardness of {hardness} is over breakMaxHardness."))
        }
        _ if !Palette::default().block(state).can_be_dug(settings) => {
            Some(format!("Zombies spare {name}, since breakProtectBlockEntities is true."))
        }
        _ => None,
    };
    if let Some(text) = never {
        return Reply::text(text).with_data(json!({ "ticks": null }));
    }
    let per_block = ticks_to_break(settings, block.hardness, zombies, tool_speed);
    let (ticks, crowd, for_a_minute) =
        (per_block * thickness, crowd_multiplier(settings, zombies), thickness_for_a_minute(per_block));
    let tunnel = Tunnel::through(settings, block.hardness, zombies, tool_speed);
    let with = tool.map_or("bare hands".to_owned(), |tool| format!("{tool} (x{tool_speed})"));
    Reply::text(format!(
        "{} of {name} against {} (x{crowd:.1}) with {with}: pierced in &e{}&r, or {}, if all of them get at each layer. \
         A minute of that takes {}.\n\
         In their own tunnel only one can dig: through in &e{}&r, or {}. To hold for a minute, build &e{}&r.",
        counted(thickness, "block"),
        counted(zombies.into(), "zombie"),
        counted(ticks, "tick"),
        duration(ticks),
        counted(for_a_minute, "block"),
        counted(tunnel.ticks(thickness), "tick"),
        duration(tunnel.ticks(thickness)),
        counted(tunnel.thickness_for_a_minute(), "block"),
    ))
    .with_data(json!({
        "ticks": ticks,
        "ticks_per_block": per_block,
        "crowd_multiplier": crowd,
        "thickness_for_a_minute": for_a_minute,
        "tunnel_ticks": tunnel.ticks(thickness),
        "tunnel_thickness_for_a_minute": tunnel.thickness_for_a_minute(),
    }))
}
