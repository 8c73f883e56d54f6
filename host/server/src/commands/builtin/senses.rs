//! Sounds and particles.

use anyhow::{Result, anyhow, ensure};
use mortar_data::{DVec3, Particle, Sound};
use mortar_nbt::Value;
use mortar_runtime::{Output, Runtime};
use mortar_world::{check_position, check_range};
use serde_json::json;

use super::{
    speech::tell_each,
    targets::{describe, players_or_sender},
};
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
};

const SOURCES: &str = "master|music|record|weather|block|hostile|neutral|player|ambient|voice|ui";
/// A sound of volume 1 carries this far.
const HEARING_BLOCKS: f64 = 16.0;

/// Lists the commands that play sounds and show particles.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin(
            &format!(
                "playsound <sound:@sound> [source:{SOURCES}] [players:targets] [at:position] [volume:number] \
                 [pitch:number] [least-volume:number]"
            ),
            "Plays a sound to players in earshot, or with a least volume to all of them",
            play_sound,
        ),
        Syntax::builtin(
            &format!("stopsound <players:targets> <source:*|{SOURCES}> <sound:@sound>"),
            "Stops a sound",
            stop_sound,
        ),
        Syntax::builtin("particle <particle:@particle> [at:position]", "Shows a particle", show_particles),
        Syntax::builtin(
            "particle <particle:@particle> <at:position> <dx:number> <dy:number> <dz:number> <speed:number> \
             <count:0..10000> [mode:normal|force] [viewers:targets]",
            "Shows a cloud of them",
            show_particles,
        ),
    ]
}

fn play_sound(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (sound, _source) = (Sound::parse(&call.arg::<String>()?)?, call.optional_arg::<String>());
    let players = players_or_sender(runtime, call)?;
    let here = call.sender.location_in(runtime.universe());
    let position = call.optional_arg().unwrap_or(here.position);
    let [volume, pitch, least_volume] = [1.0, 1.0, 0.0].map(|usual| call.optional_arg::<f64>().unwrap_or(usual));
    check_range("a sound's volume", volume, 0.0, f32::MAX.into())?;
    check_range("a sound's pitch", pitch, 0.0, 2.0)?;
    check_range("a sound's least volume", least_volume, 0.0, 1.0)?;
    let mut hearers = Vec::new();
    for player in players {
        let body = runtime.universe().entities.body(player);
        let way = position - body.position;
        // As in the game, one who is too far hears it from two blocks away, in its direction.
        let (position, volume) = match way.length() <= HEARING_BLOCKS * volume.max(1.0) {
            _ if body.world != here.world => continue,
            true => (position, volume as f32),
            false if least_volume > 0.0 => (body.position + way.normalize() * 2.0, least_volume as f32),
            false => continue,
        };
        let (world, pitch) = (here.world, pitch as f32);
        tell_each(runtime, &[player], |to| Output::Sound { world, position, only_to: Some(to), sound, volume, pitch });
        hearers.push(player);
    }
    ensure!(!hearers.is_empty(), "the sound is too far away to be heard; put `execute at PLAYER run` before it");
    let text = format!("Played {} to {}", sound.name(), describe(runtime.universe(), &hearers));
    Ok(Outcome::new(text).with_data(json!({ "count": hearers.len() })))
}

fn stop_sound(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (players, _source) = (players_or_sender(runtime, call)?, call.arg::<String>()?);
    let sound = Sound::parse(&call.arg::<String>()?)?;
    tell_each(runtime, &players, |to| Output::StopSound { to, sound });
    Ok(Outcome::new(format!("Stopped {} for {}", sound.name(), describe(runtime.universe(), &players))))
}

/// Reads a particle such as `flame` or `dust{color:[1,0,0],scale:2}`, with its colour and its size.
pub fn particle_in(word: &str) -> Result<(Particle, Option<u32>, f32)> {
    let (name, options) = word.split_at(word.find('{').unwrap_or(word.len()));
    let (kind, options) = (Particle::parse(name)?, Value::parse(if options.is_empty() { "{}" } else { options })?);
    let colour = ["color", "from_color"].into_iter().find_map(|key| options.get(key)).map(|colour| {
        let channel = |share: &Value| Some((share.as_number()?.clamp(0.0, 1.0) * 255.0).round() as u32);
        let rgb = match colour.as_list() {
            Some([red, green, blue, ..]) => {
                [red, green, blue].into_iter().try_fold(0, |rgb, share| Some(rgb << 8 | channel(share)?))
            }
            _ => colour.as_integer().map(|rgb| rgb as u32 & 0xff_ffff),
        };
        rgb.ok_or_else(|| anyhow!("a particle's colour is [red,green,blue], each from 0 to 1"))
    });
    let size = options.get("scale").and_then(Value::as_number).unwrap_or(1.0);
    check_range("a particle's scale", size, 0.01, 4.0)?;
    Ok((kind, colour.transpose()?, size as f32))
}

fn show_particles(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (kind, colour, size) = particle_in(&call.arg::<String>()?)?;
    let here = call.sender.location_in(runtime.universe());
    let (world, position) = (here.world, call.optional_arg().unwrap_or(here.position));
    let [dx, dy, dz, speed] = [(); 4].map(|()| call.optional_arg::<f64>().unwrap_or(0.0));
    let (spread, count) = (DVec3::new(dx, dy, dz), call.optional_arg::<i64>().unwrap_or(0) as u32);
    check_position(spread)?;
    check_range("the particles' speed", speed, 0.0, 1_000.0)?;
    let speed = speed as f32;
    let colours = [colour, None];
    let cloud = |only_to| Output::Particles { world, position, spread, kind, speed, count, colours, size, only_to };
    let _mode = call.optional_arg::<String>();
    match call.optional_arg() {
        Some(viewers) => {
            let mut players = runtime.universe().entities.select(&viewers);
            players.retain(|&it| runtime.universe().entities.body(it).is_player());
            tell_each(runtime, &players, |to| cloud(Some(to)));
        }
        None => runtime.emit(cloud(None)),
    }
    Ok(Outcome::new(format!("Showed {} at {}", kind.name(), super::coordinates(position))))
}
