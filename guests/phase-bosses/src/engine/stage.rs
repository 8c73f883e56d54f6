//! All that scripts can see of the game and do to it. The server gives the real thing, and tests a model.

use std::rc::Rc;

use game_kit::bosses::Audience;
use mortar_sdk::display::BarColour;
use mortar_sdk::worlds::Weather;
use mortar_sdk::{BlockPos, EntityId, Vec3, WorldId};
use serde::{Deserialize, Serialize};

use crate::rules::text::Values;
use crate::rules::up;
use crate::script::Book;

pub trait Stage {
    fn now(&self) -> u64;
    /// The scripts of a boss file, and then those of each of its powers.
    fn books(&mut self, file: &str) -> Rc<[Rc<Book>]>;

    fn being(&mut self, entity: EntityId) -> Option<Being>;
    /// The living players whom this boss's scripts may reach, in any world.
    fn players(&mut self, who: &Identity) -> Vec<Being>;
    /// What lives with its feet within `radius`, but for players.
    fn mobs_near(&mut self, centre: Place, radius: f64) -> Vec<Being>;
    /// An effect's amplifier, and the ticks that it has left.
    fn effect_on(&mut self, entity: EntityId, effect: &str) -> Option<(u8, u32)>;
    fn block(&mut self, world: WorldId, at: BlockPos) -> Rc<Block>;
    /// The y just above a column's highest block.
    fn surface(&mut self, place: Place) -> Option<f64>;
    fn world_named(&mut self, name: &str) -> Option<WorldId>;
    fn has_world(&mut self, world: WorldId) -> bool;

    /// The placeholders of the boss and of a direct target. `is_plain` leaves colours out.
    fn values(&mut self, who: &Identity, direct: Option<EntityId>, is_plain: bool) -> Values;
    fn has_boss(&mut self, boss: u64) -> bool;
    fn has_target(&mut self, who: &Identity) -> bool;
    fn is_monster(&mut self, who: &Identity) -> bool;
    fn damagers(&mut self, who: &Identity) -> usize;
    /// How many of its reinforcements come from files whose names start like this.
    fn followers(&mut self, who: &Identity, prefix: &str) -> usize;
    /// A regional boss that nobody is near does not repeat actions or watch zones.
    fn is_asleep(&mut self, who: &Identity) -> bool;
    /// When this is false, what is due waits for the next tick.
    fn has_fuel(&mut self) -> bool;

    fn change(&mut self, change: Change);
    fn perform(&mut self, who: &Identity, effect: Effect);
    /// Returns the new entity, or says why there is none.
    fn spawn(&mut self, who: &Identity, thing: Thing, place: Place, velocity: Vec3) -> Result<EntityId, String>;

    fn is_traced(&mut self, who: &Identity) -> bool;
    fn trace(&mut self, who: &Identity, line: String);
    /// The admin is told each text once.
    fn warn(&mut self, text: String);
}

/// One phase of one boss. Its scripts can outlive it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub body: EntityId,
    pub boss: u64,
    /// The boss that it follows, or itself.
    pub leader: u64,
    pub file: String,
    pub level: u32,
    pub spawn: Place,
    /// Where its body was last seen.
    pub last_place: Place,
    pub audience: Option<Audience>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub world: WorldId,
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

impl Place {
    pub fn new(world: WorldId, position: Vec3) -> Self {
        Self { world, position, yaw: 0.0, pitch: 0.0 }
    }

    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    pub fn shifted(self, offset: Vec3) -> Self {
        self.at(self.position + offset)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    /// A boss or a reinforcement.
    Elite,
    Mob,
    /// It does not live.
    Thing,
}

/// An entity as it is at this moment.
#[derive(Clone, Debug)]
pub struct Being {
    pub id: EntityId,
    /// What its tags are kept under: a boss's id, which lasts through its phases, or else its own.
    pub key: u64,
    pub role: Role,
    pub kind: Rc<str>,
    pub place: Place,
    pub velocity: Vec3,
    pub width: f64,
    pub height: f64,
    pub health: f64,
    pub max_health: f64,
    pub is_on_ground: bool,
    pub has_ai: bool,
    /// A boss whose file keeps it where it is.
    pub is_frozen: bool,
    /// A player in creative or spectator mode.
    pub is_protected: bool,
    pub is_spectator: bool,
    pub is_blocking: bool,
}

impl Being {
    /// A body that is gone, where it last was.
    pub fn remains(id: EntityId, key: u64, place: Place) -> Self {
        Self {
            id,
            key,
            role: Role::Elite,
            kind: "".into(),
            place,
            velocity: Vec3::ZERO,
            width: 0.0,
            height: 0.0,
            health: 0.0,
            max_health: 1.0,
            is_on_ground: true,
            has_ai: false,
            is_frozen: false,
            is_protected: false,
            is_spectator: false,
            is_blocking: false,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn feet(&self) -> Vec3 {
        self.place.position
    }

    pub fn chest(&self) -> Vec3 {
        self.feet() + up(self.height * 2.0 / 3.0)
    }

    /// How far a point is from the body, along each axis.
    pub fn gap_to(&self, point: Vec3) -> Vec3 {
        let away = point - (self.feet() + up(self.height / 2.0));
        let gap = |distance: f64, size: f64| (distance.abs() - size / 2.0).max(0.0);
        Vec3::new(gap(away.x, self.width), gap(away.y, self.height), gap(away.z, self.width))
    }

    /// Says whether the body touches a box that reaches this far from its centre, sideways and up and down.
    pub fn is_near(&self, centre: Place, sideways: f64, upright: f64) -> bool {
        let gap = self.gap_to(centre.position);
        self.place.world == centre.world && gap.x <= sideways && gap.z <= sideways && gap.y <= upright
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// Without `minecraft:` and properties.
    pub name: String,
    pub is_solid: bool,
    pub is_fluid: bool,
    pub blast_resistance: f64,
}

impl Block {
    pub fn is_air(&self) -> bool {
        matches!(self.name.as_str(), "air" | "cave_air" | "void_air")
    }
}

/// What can be stored and done later, since it needs no boss.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Ai(EntityId, bool),
    Aware(EntityId, bool),
    Invulnerable(EntityId, bool),
    Glowing(EntityId, bool),
    Scale(EntityId, f64),
    Velocity {
        entity: EntityId,
        velocity: Vec3,
        adds: bool,
    },
    Teleport(EntityId, Place),
    Face(EntityId, Vec3),
    Navigate {
        entity: EntityId,
        to: Place,
        speed: f64,
        ticks: u64,
        teleports: bool,
    },
    Potion {
        entity: EntityId,
        effect: String,
        amplifier: u8,
        ticks: u32,
    },
    Burn(EntityId, u32),
    Frost(EntityId, u32),
    Heal(EntityId, f64),
    /// Takes a boss's id or an entity's.
    Remove(u64),
    /// A `bar` of `None` takes it away.
    Bar {
        key: String,
        player: EntityId,
        bar: Option<(String, BarColour)>,
    },
    Time(WorldId, u64),
    Weather(WorldId, Weather),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Particles {
        cloud: Cloud,
        world: WorldId,
        points: Vec<Vec3>,
    },
    Sound {
        place: Place,
        sound: String,
        volume: f64,
        pitch: f64,
    },
    /// `depth` counts the scripted hits that have led to this one.
    Hurt {
        entity: EntityId,
        harm: Harm,
        depth: u8,
    },
    Message(EntityId, String),
    ActionBar(EntityId, String),
    /// The times are those of fading in, staying and fading out.
    Title {
        player: EntityId,
        title: String,
        subtitle: String,
        times: [u32; 3],
    },
    /// The old blocks return after `ticks`, unless that is 0, and when the fight ends, unless they outlast it.
    Blocks {
        world: WorldId,
        positions: Vec<BlockPos>,
        block: String,
        ticks: u64,
        outlast_the_fight: bool,
    },
    /// Only its flash and its thunder.
    Lightning(Place),
    /// It hurts and throws, and breaks nothing. `turned_by` is the player who sent it back.
    Blast {
        place: Place,
        power: f64,
        turned_by: Option<EntityId>,
    },
    Command {
        player: Option<EntityId>,
        line: String,
    },
    Say {
        entity: EntityId,
        line: String,
        ticks: u64,
    },
    RaiseShields {
        open_side: usize,
    },
    StayInCombat {
        ticks: u64,
    },
    Boots(String),
    /// Takes away its reinforcements from files whose names start like this.
    Dismiss(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    /// The boss's ordinary blow, times this.
    Blow(f64),
    Plain(f64),
    /// It lands however recently the victim was hit.
    Raw(f64),
    /// The game's lightning, which is nobody's doing.
    Lightning,
    /// The boss's ordinary blow, by lightning.
    Bolt,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cloud {
    pub kind: String,
    pub count: u32,
    pub spread: Vec3,
    pub speed: f64,
    /// As 0xrrggbb.
    pub colours: Vec<u32>,
}

impl Cloud {
    /// One particle that stays put.
    pub fn of(kind: &str) -> Self {
        Self { kind: kind.into(), count: 1, spread: Vec3::ZERO, speed: 0.0, colours: Vec::new() }
    }

    pub fn puff(kind: &str, count: u32, spread: f64) -> Self {
        Self { count, spread: Vec3::splat(spread), speed: 0.02, ..Self::of(kind) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Boss {
        file: String,
        inherits_level: bool,
    },
    Entity(String),
    FallingBlock(String),
    /// It counts as the boss's shot, unless it is harmless. `item` is what a display shows.
    Projectile {
        kind: String,
        item: Option<String>,
        gravity: f64,
        is_harmless: bool,
    },
}
