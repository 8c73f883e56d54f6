use std::sync::Arc;

use mortar_data::{Error, Hand, Particle, Result, Sound, WorldId};
use mortar_world::{Cue, EntityId, Universe, check_position, check_range};

use super::{FUEL_PER_LOOKUP, MAX_KEY_BYTES, players::name_of_player, strings_fuel};
use crate::{
    Output,
    bindings::mortar::plugin::{
        display::{BossBar, Host, Particles, Sidebar, Title},
        types::{BlockPos, Vec3},
    },
    context::{Answer, Context, check_size},
};

const MAX_TEXT_BYTES: usize = 16 << 10;
const MAX_LABEL_BYTES: usize = 512;
const MOST_SIDEBAR_LINES: usize = 15;
const MOST_VIEWERS: usize = 1_024;
const MOST_DISPLAYS: usize = 4_096;
/// Text takes a person's attention and the console's time, so it counts as several events.
const EVENTS_PER_TEXT: u64 = 20;
const EVENTS_PER_BROADCAST: u64 = 500;

impl Host for Context {
    fn tell(&mut self, player: u64, text: String) -> Answer<()> {
        show_text(self, player, text.len(), |to| Output::Chat { to, text })
    }

    fn broadcast(&mut self, text: String) -> Answer<()> {
        self.writing(text.len(), |this| {
            check_size("a message", text.len(), MAX_TEXT_BYTES)?;
            show(this, EVENTS_PER_BROADCAST, Output::Broadcast { text })
        })
    }

    fn action_bar(&mut self, player: u64, text: String) -> Answer<()> {
        show_text(self, player, text.len(), |to| Output::ActionBar { to, text })
    }

    fn show_title(&mut self, player: u64, title: Title) -> Answer<()> {
        show_text(self, player, title.text.len() + title.subtitle.len(), |to| Output::Title { to, title })
    }

    fn set_boss_bar(&mut self, key: String, bar: Option<BossBar>) -> Answer<()> {
        self.writing(key.len() + bar.as_ref().map_or(0, |bar| bar.title.len() + 8 * bar.viewers.len()), |this| {
            check_size("a bar's key", key.len(), MAX_KEY_BYTES)?;
            if let Some(bar) = &bar {
                check_size("a bar's title", bar.title.len(), MAX_LABEL_BYTES)?;
                check_range("a bar's progress", bar.progress.into(), 0.0, 1.0)?;
                check_range("a bar's number of viewers", bar.viewers.len() as f64, 0.0, MOST_VIEWERS as f64)?;
            }
            this.replace_entry(|record| &mut record.bars, (key, bar.map(Arc::new)), (MOST_DISPLAYS, "boss bars"))
        })
    }

    fn set_sidebar(&mut self, player: u64, sidebar: Option<Sidebar>) -> Answer<()> {
        self.writing(sidebar.as_ref().map_or(0, |sidebar| sidebar.title.len() + strings_fuel(&sidebar.lines)), |this| {
            name_of_player(&this.core.universe, player)?;
            if let Some(Sidebar { title, lines }) = &sidebar {
                if lines.len() > MOST_SIDEBAR_LINES {
                    return Err(Error::Invalid(format!("a sidebar has at most {MOST_SIDEBAR_LINES} lines")));
                }
                lines
                    .iter()
                    .chain([title])
                    .try_for_each(|line| check_size("a sidebar's line", line.len(), MAX_LABEL_BYTES))?;
            }
            this.replace_entry(
                |record| &mut record.sidebars,
                (EntityId(player), sidebar.map(Arc::new)),
                (MOST_DISPLAYS, "sidebars"),
            )
        })
    }

    fn play_sound(&mut self, world: u32, position: Vec3, sound: String, volume: f32, pitch: f32) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP + sound.len(), |this| {
            let ((world, position), sound) =
                (place(&this.core.universe, world, position)?, checked_sound(&sound, volume, pitch)?);
            show(this, 1, Output::Sound { world, position, only_to: None, sound, volume, pitch })
        })
    }

    fn play_sound_to(&mut self, player: u64, sound: String, volume: f32, pitch: f32) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP + sound.len(), |this| {
            let (only_to, sound) =
                (Some(name_of_player(&this.core.universe, player)?), checked_sound(&sound, volume, pitch)?);
            let body = *this.core.universe.entities.body(this.entity(player)?);
            show(this, 1, Output::Sound { world: body.world, position: body.position, only_to, sound, volume, pitch })
        })
    }

    fn stop_sound(&mut self, player: u64, sound: String) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP + sound.len(), |this| {
            show(
                this,
                1,
                Output::StopSound { to: name_of_player(&this.core.universe, player)?, sound: Sound::parse(&sound)? },
            )
        })
    }

    fn show_swing(&mut self, id: u64) -> Answer<()> {
        self.writing(0, |this| {
            this.own_entity(id)?;
            this.spend_events(1)?;
            this.universe().events.cue(Cue::Swing(EntityId(id), Hand::Main));
            Ok(())
        })
    }

    fn show_crack(&mut self, world: u32, position: BlockPos, stage: Option<u8>) -> Answer<()> {
        self.writing(0, |this| {
            let position = position.into();
            this.core.universe.worlds.get(WorldId(world))?;
            mortar_data::BlockBox::between(position, position)?;
            check_range("a crack's stage", stage.unwrap_or(0).into(), 0.0, 9.0)?;
            show(this, 1, Output::Crack { world: WorldId(world), position, stage })
        })
    }

    fn show_particles(&mut self, world: u32, particles: Particles) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP + particles.kind.len(), |this| {
            let Particles { kind, position, spread, speed, count } = particles;
            let (world, position) = place(&this.core.universe, world, position)?;
            check_position(spread.into())?;
            check_range("the particles' speed", speed.into(), 0.0, 1_000.0)?;
            check_range("the particles' count", count.into(), 0.0, 1_000.0)?;
            show(
                this,
                1,
                Output::Particles {
                    world,
                    position,
                    spread: spread.into(),
                    kind: Particle::parse(&kind)?,
                    speed,
                    count,
                },
            )
        })
    }
}

fn show_text(context: &mut Context, player: u64, bytes: usize, output: impl FnOnce(String) -> Output) -> Answer<()> {
    context.writing(bytes * 20, |this| {
        check_size("a message", bytes, MAX_TEXT_BYTES)?;
        let to = name_of_player(&this.core.universe, player)?;
        show(this, EVENTS_PER_TEXT, output(to))
    })
}

pub(super) fn show(context: &mut Context, events: u64, output: Output) -> Result<()> {
    context.spend_events(events)?;
    context.pending.outputs.push(output);
    Ok(())
}

fn place(universe: &Universe, world: u32, position: Vec3) -> Result<(WorldId, mortar_data::DVec3)> {
    universe.worlds.get(WorldId(world))?;
    check_position(position.into())?;
    Ok((WorldId(world), position.into()))
}

fn checked_sound(name: &str, volume: f32, pitch: f32) -> Result<Sound> {
    check_range("a sound's volume", volume.into(), 0.0, 1_000.0)?;
    check_range("a sound's pitch", pitch.into(), 0.0, 2.0)?;
    Ok(Sound::parse(name)?)
}
