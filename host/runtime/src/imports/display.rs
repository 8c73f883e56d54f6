use std::sync::Arc;

use mortar_data::{Error, Hand, Particle, Result, Sound, TitleStep, WorldId};
use mortar_world::{Cue, EntityId, Universe, check_position, check_range};

use super::{FUEL_PER_LOOKUP, MAX_KEY_BYTES, players::name_of_player, strings_fuel};
use crate::{
    Output,
    bindings::mortar::plugin::{
        columns::Vectors,
        display::{BossBar, Host, NameTag, ParticlePoints, Particles, Sidebar, TabList, Title},
        types::{BlockPos, Vec3},
    },
    context::{Answer, Context, check_size},
};

const MAX_TEXT_BYTES: usize = 16 << 10;
const MAX_LABEL_BYTES: usize = 512;
const MOST_SIDEBAR_LINES: usize = 15;
const MOST_VIEWERS: usize = 1_024;
const MOST_POINTS: usize = 4_096;
const FULL_FROST_TICKS: u32 = 140;
/// This bounds a text of several lines that fills a part of the screen.
pub(super) const MAX_PANEL_BYTES: usize = 4_096;
pub(super) const MOST_DISPLAYS: usize = 4_096;
/// Text takes a person's attention and the console's time, so it counts as several events.
pub(super) const EVENTS_PER_TEXT: u64 = 20;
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
            let body = this.core.universe.entities.body(this.entity(player)?);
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
            show_clouds(this, world, particles, &[mortar_data::DVec3::ZERO], &[])
        })
    }

    fn show_particles_at(
        &mut self,
        world: u32,
        particles: Particles,
        offsets: Vectors,
        colours: Vec<u32>,
    ) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP + particles.kind.len() + 50 * offsets.values() + 4 * colours.len(), |this| {
            show_clouds(this, world, particles, &offsets.zipped()?.collect::<Vec<_>>(), &colours)
        })
    }

    fn time_title(&mut self, player: u64, fade_in: u32, stay: u32, fade_out: u32) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP, |this| {
            let to = name_of_player(&this.core.universe, player)?;
            show(this, 1, Output::TitleStep { to, step: TitleStep::Times([fade_in, stay, fade_out]) })
        })
    }

    fn show_frost(&mut self, player: u64, ticks: u32) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP, |this| {
            let to = name_of_player(&this.core.universe, player)?;
            show(this, 1, Output::Frost { to, ticks: ticks.min(FULL_FROST_TICKS) as u8 })
        })
    }

    fn set_name_tag(&mut self, player: u64, tag: Option<NameTag>) -> Answer<()> {
        let texts = |tag: &NameTag| [tag.prefix.len(), tag.suffix.len(), tag.list_name.as_ref().map_or(0, String::len)];
        self.writing(FUEL_PER_LOOKUP + tag.iter().flat_map(texts).sum::<usize>(), |this| {
            name_of_player(&this.core.universe, player)?;
            tag.iter()
                .flat_map(texts)
                .try_for_each(|bytes| check_size("each text of a name tag", bytes, MAX_LABEL_BYTES))?;
            if let Some(colour) = tag.as_ref().and_then(|tag| tag.colour.as_deref())
                && !matches!(mortar_text::Colour::parse(colour), Some(mortar_text::Colour::Named(_)))
            {
                return Err(Error::Invalid(format!(
                    "a name tag has one of the 16 named colours, not \"{colour:.80}\""
                )));
            }
            let entry = (EntityId(player), tag.map(Arc::new));
            this.replace_entry(|record| &mut record.name_tags, entry, (MOST_DISPLAYS, "name tags"))
        })
    }

    fn set_tab_list(&mut self, player: u64, text: Option<TabList>) -> Answer<()> {
        let bytes = text.as_ref().map_or(0, |text| text.header.len() + text.footer.len());
        self.writing(bytes, |this| {
            name_of_player(&this.core.universe, player)?;
            check_size("a tab list's header and footer", bytes, MAX_PANEL_BYTES)?;
            let entry = (EntityId(player), text.map(Arc::new));
            this.replace_entry(|record| &mut record.tab_lists, entry, (MOST_DISPLAYS, "tab lists"))
        })
    }

    fn show_particle_points(&mut self, world: u32, particles: ParticlePoints) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP + particles.kind.len() + 50 * particles.points.values(), |this| {
            let ParticlePoints { kind, points, colour, size, viewer } = particles;
            let (world, kind, points) = (WorldId(world), Particle::parse(&kind)?, points.zipped()?.collect::<Vec<_>>());
            this.core.universe.worlds.get(world)?;
            check_range("the number of points", points.len() as f64, 0.0, MOST_POINTS as f64)?;
            check_range("the particles' colour", colour.unwrap_or(0).into(), 0.0, 0xff_ffff.into())?;
            check_range("the particles' size", size.into(), 0.01_f32.into(), 4.0)?;
            points.iter().try_for_each(|&point| check_position(point))?;
            let only_to = viewer.map(|viewer| name_of_player(&this.core.universe, viewer)).transpose()?;
            this.spend_events(points.len() as u64)?;
            let (spread, speed, count) = (mortar_data::DVec3::ZERO, 0.0, 1);
            this.pending.outputs.extend(points.into_iter().map(|position| Output::Particles {
                world,
                position,
                spread,
                kind,
                speed,
                count,
                colours: [colour, None],
                size,
                only_to: only_to.clone(),
            }));
            Ok(())
        })
    }

    fn show_blocks(&mut self, player: u64, blocks: Vec<(BlockPos, Option<u16>)>) -> Answer<()> {
        self.writing(100 * blocks.len(), |this| {
            let to = name_of_player(&this.core.universe, player)?;
            check_range("the number of blocks", blocks.len() as f64, 0.0, MOST_POINTS as f64)?;
            let checked = |(position, block): (BlockPos, Option<u16>)| {
                mortar_data::BlockBox::between(position.into(), position.into())?;
                Ok((position.into(), block.map(crate::bindings::block_state).transpose()?))
            };
            let blocks = blocks.into_iter().map(checked).collect::<Result<Vec<_>>>()?;
            let world = this.core.universe.entities.body(this.entity(player)?).world;
            show(this, 1 + blocks.len() as u64 / 4, Output::Blocks { to, world, blocks })
        })
    }

    fn show_furnace(&mut self, player: u64, fuel_left: f32, progress: f32) -> Answer<()> {
        self.writing(FUEL_PER_LOOKUP, |this| {
            let to = name_of_player(&this.core.universe, player)?;
            check_range("a furnace's fuel", fuel_left.into(), 0.0, 1.0)?;
            check_range("a furnace's progress", progress.into(), 0.0, 1.0)?;
            show(this, 1, Output::Furnace { to, fuel_left, progress })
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

fn show_clouds(
    context: &mut Context,
    world: u32,
    Particles { kind, position, spread, speed, count }: Particles,
    offsets: &[mortar_data::DVec3],
    colours: &[u32],
) -> Result<()> {
    let ((world, middle), spread) = (place(&context.core.universe, world, position)?, spread.into());
    check_position(spread)?;
    check_range("the particles' speed", speed.into(), 0.0, 1_000.0)?;
    check_range("the particles' count", count.into(), 0.0, 1_000.0)?;
    check_range("the number of offsets", offsets.len() as f64, 0.0, MOST_POINTS as f64)?;
    check_range("the number of colours", colours.len() as f64, 0.0, 2.0)?;
    colours
        .iter()
        .try_for_each(|&colour| check_range("the particles' colour", colour.into(), 0.0, 0xff_ffff.into()))?;
    offsets.iter().try_for_each(|&offset| check_position(middle + offset))?;
    let (kind, colours) = (Particle::parse(&kind)?, [0, 1].map(|index| colours.get(index).copied()));
    context.spend_events(offsets.len() as u64)?;
    context.pending.outputs.extend(offsets.iter().map(|&offset| Output::Particles {
        world,
        position: middle + offset,
        spread,
        kind,
        speed,
        count,
        colours,
        size: 1.0,
        only_to: None,
    }));
    Ok(())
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
