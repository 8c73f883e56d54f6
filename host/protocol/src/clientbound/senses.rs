//! Sounds and particles.

use mortar_data::{BlockPos, BlockState, DVec3, Item, ItemStack, Particle, Sound};

use crate::{Frames, Put, packet_ids::play_clientbound as id, stacks::put_stack};

const WHITE: i32 = -1;
const RED: i32 = 0xffff_0000_u32 as i32;
const TRAVEL_TICKS: i32 = 20;

/// Which of the player's volume sliders applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundCategory {
    Master = 0,
    Block = 4,
    Hostile = 5,
    Neutral = 6,
    Player = 7,
}

#[derive(Clone, Copy, Debug)]
pub struct Particles {
    pub kind: Particle,
    pub position: DVec3,
    /// How far they scatter along each axis. With a count of 0, the direction of a single particle.
    pub spread: DVec3,
    pub speed: f32,
    pub count: u32,
    /// As 0xrrggbb: for the kinds that have a colour, and for the one that fades to a second.
    pub colours: [Option<u32>; 2],
    /// For dust, where 1 is usual.
    pub size: f32,
}

/// `seed` picks among the sound's variants.
pub fn sound(
    frames: &mut Frames,
    sound: Sound,
    category: SoundCategory,
    at: DVec3,
    volume: f32,
    pitch: f32,
    seed: u64,
) {
    let eighths = (at * 8.0).as_ivec3();
    frames.packet(id::SOUND_EFFECT, |out| {
        put_sound(out, sound, category).i32(eighths.x).i32(eighths.y).i32(eighths.z);
        out.f32(volume).f32(pitch).i64(seed as i64)
    });
}

/// A sound that follows an entity, unless that is silent.
pub fn entity_sound(
    frames: &mut Frames,
    sound: Sound,
    category: SoundCategory,
    entity: i32,
    volume: f32,
    pitch: f32,
    seed: u64,
) {
    frames.packet(id::ENTITY_SOUND_EFFECT, |out| {
        put_sound(out, sound, category).var_int(entity).f32(volume).f32(pitch).i64(seed as i64)
    });
}

pub fn stop_sound(frames: &mut Frames, sound: Sound) {
    let by_name_alone = 2;
    frames.packet(id::STOP_SOUND, |out| out.u8(by_name_alone).string(&sound.to_string()));
}

/// Seen from as far as the client draws. Kinds that need a block, an item or a colour get stone, red or white.
pub fn particles(frames: &mut Frames, particles: &Particles) {
    let (from_afar, despite_settings) = (true, false);
    frames.packet(id::WORLD_PARTICLES, |out| {
        out.bool(from_afar).bool(despite_settings).point(particles.position).offset(particles.spread);
        out.f32(particles.speed).i32(particles.count as i32).var_int(particles.kind.id().into());
        put_particle_data(out, particles)
    });
}

/// 0 would mean a sound given by name.
fn put_sound(out: &mut Vec<u8>, sound: Sound, category: SoundCategory) -> &mut Vec<u8> {
    out.var_int(i32::from(sound.id()) + 1).var_int(category as i32)
}

fn put_particle_data<'a>(out: &'a mut Vec<u8>, particles: &Particles) -> &'a mut Vec<u8> {
    let (size, power, roll, delay_ticks, towards_block) = (particles.size, 1.0, 0.0, 0, 0);
    let [first, second] = particles.colours.map(|colour| colour.map(|rgb| (0xff << 24 | rgb) as i32));
    let (red, white) = (first.unwrap_or(RED), first.unwrap_or(WHITE));
    let above = particles.position + DVec3::Y;
    match particles.kind {
        Particle::BLOCK
        | Particle::BLOCK_CRUMBLE
        | Particle::BLOCK_MARKER
        | Particle::DUST_PILLAR
        | Particle::FALLING_DUST => out.var_int(BlockState::STONE.id().into()),
        Particle::ITEM => put_stack(out, Some(&ItemStack::new(Item::STONE, 1))),
        Particle::DUST => out.i32(red).f32(size),
        Particle::DUST_COLOR_TRANSITION => out.i32(red).i32(second.unwrap_or(white)).f32(size),
        Particle::EFFECT | Particle::INSTANT_EFFECT => out.i32(white).f32(power),
        Particle::ENTITY_EFFECT | Particle::FLASH | Particle::TINTED_LEAVES => out.i32(white),
        Particle::DRAGON_BREATH => out.f32(power),
        Particle::SCULK_CHARGE => out.f32(roll),
        Particle::SHRIEK => out.var_int(delay_ticks),
        Particle::TRAIL => out.point(above).i32(white).var_int(TRAVEL_TICKS),
        Particle::VIBRATION => out.var_int(towards_block).block_pos(BlockPos::containing(above)).var_int(TRAVEL_TICKS),
        _ => out,
    }
}
