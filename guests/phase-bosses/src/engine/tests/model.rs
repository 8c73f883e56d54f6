//! A small game: flat ground of dirt, bodies that stay where they are put, and things that fly.

use std::collections::BTreeMap;
use std::rc::Rc;

use mortar_sdk::{BlockPos, EntityId, Vec3, WorldId};

use super::{ALEX, BOSS, HOME, at};
use crate::engine::{Being, Block, Change, Effect, Identity, Place, Role, Stage, Thing};
use crate::rules::text::Values;
use crate::script::Book;

const MOST_FOLLOWERS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Did {
    Change(Change),
    Effect(Effect),
    Spawn(Thing, Place, Vec3),
}

pub struct Model {
    pub now: u64,
    pub beings: BTreeMap<EntityId, Being>,
    pub blocks: BTreeMap<[i32; 3], String>,
    pub log: Vec<(u64, Did)>,
    pub warnings: Vec<String>,
    pub traces: Vec<String>,
    pub has_fuel: bool,
    pub is_asleep: bool,
    pub books: Rc<[Rc<Book>]>,
    things: BTreeMap<EntityId, Thing>,
    /// By entity and name: the amplifier, and the tick of its end.
    effects: BTreeMap<(EntityId, String), (u8, u64)>,
    last_id: EntityId,
    last_place: Place,
}

impl Model {
    pub fn new(books: Rc<[Rc<Book>]>) -> Self {
        let mut model = Self {
            now: 0,
            beings: BTreeMap::new(),
            blocks: BTreeMap::new(),
            log: Vec::new(),
            warnings: Vec::new(),
            traces: Vec::new(),
            has_fuel: true,
            is_asleep: false,
            books,
            things: BTreeMap::new(),
            effects: BTreeMap::new(),
            last_id: 0,
            last_place: Place::new(0, HOME),
        };
        assert_eq!(
            [model.add(Role::Elite, at(0.5, 64.0, 0.5)), model.add(Role::Player, at(5.5, 64.0, 0.5))],
            [BOSS, ALEX]
        );
        model
    }

    /// Each has a player's size.
    pub fn add(&mut self, role: Role, place: Place) -> EntityId {
        self.last_id += 1;
        let (id, kind) = (self.last_id, "zombie".into());
        let being = Being {
            role,
            kind,
            width: 0.6,
            height: 1.8,
            health: 20.0,
            max_health: 20.0,
            has_ai: true,
            ..Being::remains(id, id, place)
        };
        self.beings.insert(id, being);
        id
    }

    pub fn edit(&mut self, entity: EntityId) -> &mut Being {
        self.beings.get_mut(&entity).unwrap()
    }

    /// It is of level 10, and spawned 10 blocks west of where it stands.
    pub fn identity(&mut self) -> Rc<Identity> {
        self.last_place = self.beings.get(&BOSS).map_or(self.last_place, |boss| boss.place);
        let (spawn, last_place) = (at(-9.5, 64.0, 0.5), self.last_place);
        Rc::new(Identity {
            body: BOSS,
            boss: BOSS,
            leader: BOSS,
            file: "a".into(),
            level: 10,
            spawn,
            last_place,
            audience: None,
        })
    }

    /// Returns the impacts of projectiles.
    pub fn move_things(&mut self) -> Vec<(EntityId, Place, Option<EntityId>)> {
        let mut impacts = Vec::new();
        for (id, thing) in self.things.clone() {
            let Some(mut body) = self.beings.get(&id).cloned().filter(|_| !matches!(thing, Thing::Boss { .. })) else {
                continue;
            };
            body.place.position = body.feet() + body.velocity;
            body.is_on_ground = body.feet().y <= HOME.y;
            body.place.position.y = body.feet().y.max(HOME.y);
            body.velocity.y -= if let Thing::Projectile { gravity, .. } = thing { gravity } else { 0.04 };
            let is_hit = |it: &&Being| it.role == Role::Player && it.gap_to(body.feet()).length() <= 0.7;
            let victim = self.beings.values().find(is_hit).map(|victim| victim.id);
            if matches!(thing, Thing::Projectile { .. })
                && (victim.is_some() || (body.is_on_ground && body.velocity.y < 0.0))
            {
                impacts.push((id, body.place, victim));
                self.beings.remove(&id);
                self.things.remove(&id);
            } else {
                self.beings.insert(id, body);
            }
        }
        impacts
    }

    fn followers_named(&self, prefix: &str) -> Vec<EntityId> {
        let is_one = |id, thing: &Thing| {
            self.beings.contains_key(id) && matches!(thing, Thing::Boss { file, .. } if file.starts_with(prefix))
        };
        self.things.iter().filter(|(id, thing)| is_one(*id, thing)).map(|(&id, _)| id).collect()
    }
}

impl Stage for Model {
    fn now(&self) -> u64 {
        self.now
    }

    fn books(&mut self, _: &str) -> Rc<[Rc<Book>]> {
        self.books.clone()
    }

    fn being(&mut self, entity: EntityId) -> Option<Being> {
        self.beings.get(&entity).cloned()
    }

    fn players(&mut self, _: &Identity) -> Vec<Being> {
        self.beings.values().filter(|being| being.role == Role::Player).cloned().collect()
    }

    fn mobs_near(&mut self, centre: Place, radius: f64) -> Vec<Being> {
        let mobs = self.beings.values().filter(|being| matches!(being.role, Role::Elite | Role::Mob));
        mobs.filter(|mob| mob.place.world == centre.world && mob.feet().distance(centre.position) <= radius)
            .cloned()
            .collect()
    }

    fn effect_on(&mut self, entity: EntityId, effect: &str) -> Option<(u8, u32)> {
        let &(amplifier, end) = self.effects.get(&(entity, effect.to_owned()))?;
        Some((amplifier, end.checked_sub(self.now)? as u32))
    }

    fn block(&mut self, _: WorldId, BlockPos { x, y, z }: BlockPos) -> Rc<Block> {
        let name = self.blocks.get(&[x, y, z]).map_or(if y < 64 { "dirt" } else { "air" }, String::as_str);
        let blast_resistance = if name == "obsidian" { 1_200.0 } else { 0.5 };
        Rc::new(Block { name: name.into(), is_solid: name != "air", is_fluid: false, blast_resistance })
    }

    fn surface(&mut self, _: Place) -> Option<f64> {
        Some(HOME.y)
    }

    fn world_named(&mut self, name: &str) -> Option<WorldId> {
        (name == "keep").then_some(1)
    }

    fn has_world(&mut self, _: WorldId) -> bool {
        true
    }

    fn values(&mut self, who: &Identity, direct: Option<EntityId>, _: bool) -> Values {
        let player = direct.map(|id| (if id == ALEX { "Alex" } else { "Bo" }, self.beings[&id].feet()));
        let values = Values::default().with_player(player.map(|(name, at)| (name, [at.x, at.y, at.z])));
        values.with_boss("Stomper", who.level, "world", [HOME.x, HOME.y, HOME.z])
    }

    fn has_boss(&mut self, boss: u64) -> bool {
        self.beings.get(&boss).is_some_and(|being| being.role == Role::Elite)
    }

    fn has_target(&mut self, _: &Identity) -> bool {
        true
    }

    fn is_monster(&mut self, _: &Identity) -> bool {
        &*self.beings[&BOSS].kind == "zombie"
    }

    fn damagers(&mut self, who: &Identity) -> usize {
        self.players(who).len()
    }

    fn followers(&mut self, _: &Identity, prefix: &str) -> usize {
        self.followers_named(prefix).len()
    }

    fn is_asleep(&mut self, _: &Identity) -> bool {
        self.is_asleep
    }

    fn has_fuel(&mut self) -> bool {
        self.has_fuel
    }

    fn change(&mut self, change: Change) {
        match &change {
            Change::Remove(id) => _ = self.beings.remove(id),
            Change::Ai(id, is_on) => _ = self.beings.entry(*id).and_modify(|it| it.has_ai = *is_on),
            Change::Teleport(id, to) => self.edit(*id).place = *to,
            Change::Heal(id, amount) => self.edit(*id).health += amount,
            Change::Velocity { entity, velocity, .. } if self.things.contains_key(entity) => {
                self.edit(*entity).velocity = *velocity
            }
            Change::Potion { entity, effect, amplifier, ticks } => {
                self.effects.insert((*entity, effect.clone()), (*amplifier, self.now + u64::from(*ticks)));
            }
            _ => {}
        }
        self.log.push((self.now, Did::Change(change)));
    }

    fn perform(&mut self, _: &Identity, effect: Effect) {
        if let Effect::Dismiss(prefix) = &effect {
            self.followers_named(prefix).iter().for_each(|id| _ = self.beings.remove(id));
        }
        self.log.push((self.now, Did::Effect(effect)));
    }

    fn spawn(&mut self, _: &Identity, thing: Thing, place: Place, velocity: Vec3) -> Result<EntityId, String> {
        let is_a_boss = matches!(thing, Thing::Boss { .. });
        if is_a_boss && self.followers_named("").len() >= MOST_FOLLOWERS {
            return Err("its boss has 100 followers already".into());
        }
        let id = self.add(if is_a_boss { Role::Elite } else { Role::Thing }, place);
        (self.edit(id).velocity, self.edit(id).is_on_ground) = (velocity, false);
        self.things.insert(id, thing.clone());
        self.log.push((self.now, Did::Spawn(thing, place, velocity)));
        Ok(id)
    }

    fn is_traced(&mut self, _: &Identity) -> bool {
        true
    }

    fn trace(&mut self, _: &Identity, line: String) {
        self.traces.push(line);
    }

    fn warn(&mut self, text: String) {
        if !self.warnings.contains(&text) {
            self.warnings.push(text);
        }
    }
}
