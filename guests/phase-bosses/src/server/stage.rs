//! What scripts see of the server. `changes` and `effects` have what they do to it.

use std::collections::BTreeMap;
use std::rc::Rc;

use mortar_sdk::mobs::Habits;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;

use super::boss::Spot;
use super::fight::Fight;
use super::{PhaseBosses, changes, effects, scene};
use crate::engine::{Being, Block, Change, Effect, Identity, Place, Role, Stage, Thing};
use crate::rules::text::{self, Values, without_colours};
use crate::script::Book;

/// A script finds the nearest this many mobs, among the nearest this many entities.
const MOST_MOBS: usize = 128;
const MOST_NEIGHBOURS: usize = 1_500;
/// Scripts leave this share of a tick's fuel to the bosses, and to the hooks and events that follow.
const SPARE_SHARE: f64 = 0.55;
const USUAL_FUEL: u64 = 100_000_000;
/// Hostile in the game, but not monsters to Bukkit.
const NOT_MONSTERS: [&str; 7] = ["ender_dragon", "ghast", "hoglin", "magma_cube", "phantom", "shulker", "slime"];

/// It lasts for one call, and asks the host about each entity and block once.
pub struct HostStage<'a> {
    pub plugin: &'a mut PhaseBosses,
    pub now: u64,
    /// What the hooks and events of the hits so far will cost.
    pub fuel_owed: u64,
    beings: BTreeMap<EntityId, Option<Being>>,
    is_living: BTreeMap<EntityId, bool>,
    online: Option<Rc<[EntityId]>>,
    /// By leader.
    audiences: BTreeMap<u64, Rc<[EntityId]>>,
    blocks: BTreeMap<BlockState, Rc<Block>>,
    last_block: Option<(WorldId, BlockPos, Rc<Block>)>,
}

impl<'a> HostStage<'a> {
    pub fn new(plugin: &'a mut PhaseBosses) -> Self {
        plugin.scripts.most_fuel = plugin.scripts.most_fuel.max(budget::fuel_left().min(USUAL_FUEL));
        Self {
            plugin,
            now: worlds::current_tick(),
            fuel_owed: 0,
            beings: BTreeMap::new(),
            is_living: BTreeMap::new(),
            online: None,
            audiences: BTreeMap::new(),
            blocks: BTreeMap::new(),
            last_block: None,
        }
    }

    pub fn with_body<T>(&mut self, body: EntityId, act: impl FnOnce(&mut Fight) -> T) -> Option<T> {
        self.forget(Some(body));
        self.plugin.with_body(body, act)
    }

    /// Call it when an entity has changed, or with `None` when any may have.
    pub fn forget(&mut self, entity: Option<EntityId>) {
        match entity {
            Some(entity) => _ = self.beings.remove(&entity),
            None => self.beings.clear(),
        }
    }

    pub fn online(&mut self) -> Rc<[EntityId]> {
        self.online.get_or_insert_with(|| players::online().into()).clone()
    }

    /// Those of its reinforcements whose files' names start like this.
    pub fn reinforcements(&self, who: &Identity, prefix: &str) -> Vec<u64> {
        let is_one =
            |id: &u64| self.plugin.roster.get(*id).is_some_and(|it| it.chain.current().file.starts_with(prefix));
        self.plugin.roster.get(who.boss).iter().flat_map(|boss| &boss.reinforcements).copied().filter(is_one).collect()
    }

    fn look_at(&mut self, id: EntityId) -> Option<Being> {
        // A refusal costs far more than asking first.
        let (info, size) = entities::exists(id).then(|| entities::info(id).ok().zip(entities::size(id).ok()))??;
        let kind = info.kind.trim_start_matches("minecraft:");
        let place = Place { world: info.in_world, position: info.position, yaw: info.yaw, pitch: info.pitch };
        let mut being = Being {
            role: if size.living { Role::Mob } else { Role::Thing },
            kind: kind.into(),
            velocity: info.velocity,
            width: size.width,
            height: size.height,
            health: info.health,
            max_health: info.max_health,
            is_on_ground: info.on_ground,
            ..Being::remains(id, id, place)
        };
        if kind == "player" {
            let player = players::info(id).ok()?;
            (being.role, being.is_blocking) = (Role::Player, player.blocking);
            being.is_spectator = player.game_mode == GameMode::Spectator;
            being.is_protected = being.is_spectator || player.game_mode == GameMode::Creative;
        } else if let Some(boss) = self.plugin.roster.in_body(id) {
            let file = self.plugin.library.boss_in_play(&boss.chain.current().file).unwrap_or_default();
            (being.role, being.key, being.has_ai) = (Role::Elite, boss.id, boss.has_ai(&file));
            being.is_frozen = file.conduct.speed == Some(0.0);
            if !boss.mounts.is_empty() {
                being.is_on_ground = entities::info(scene::carrier(id)).is_ok_and(|carrier| carrier.on_ground);
            }
        }
        Some(being)
    }
}

impl Stage for HostStage<'_> {
    fn now(&self) -> u64 {
        self.now
    }

    fn books(&mut self, file: &str) -> Rc<[Rc<Book>]> {
        self.plugin.library.books(file)
    }

    fn being(&mut self, entity: EntityId) -> Option<Being> {
        if let Some(known) = self.beings.get(&entity) {
            return known.clone();
        }
        let being = self.look_at(entity);
        self.beings.entry(entity).or_insert(being).clone()
    }

    /// A boss in a dungeon run or an arena reaches only those who fight there.
    fn players(&mut self, who: &Identity) -> Vec<Being> {
        let ids = match &who.audience {
            Some(audience) => self.audiences.entry(who.leader).or_insert_with(|| audience.players().into()).clone(),
            None => self.online(),
        };
        ids.iter().filter_map(|&id| self.being(id)).filter(Being::is_alive).collect()
    }

    fn mobs_near(&mut self, centre: Place, radius: f64) -> Vec<Being> {
        let mut ids = entities::nearby(centre.world, centre.position, radius.max(0.0)).unwrap_or_default();
        ids.truncate(MOST_NEIGHBOURS);
        ids.retain(|&id| *self.is_living.entry(id).or_insert_with(|| entities::size(id).is_ok_and(|size| size.living)));
        ids.into_iter().filter_map(|id| self.being(id)).filter(|it| it.role != Role::Player).take(MOST_MOBS).collect()
    }

    fn effect_on(&mut self, entity: EntityId, effect: &str) -> Option<(u8, u32)> {
        scene::effect_on(entity, effect).map(|active| (active.amplifier, active.duration_ticks))
    }

    /// Closed land counts as barriers.
    fn block(&mut self, world: WorldId, at: BlockPos) -> Rc<Block> {
        if let Some((.., block)) = self.last_block.as_ref().filter(|last| (last.0, last.1) == (world, at)) {
            return block.clone();
        }
        let state = blocks::get_block(world, at).or_else(|_| blocks::state_of("barrier")).unwrap_or_default();
        let block = self.blocks.entry(state).or_insert_with(|| {
            let info = blocks::info(state).ok();
            let name = info.as_ref().and_then(|info| info.name.trim_start_matches("minecraft:").split('[').next());
            Rc::new(Block {
                name: name.unwrap_or("air").into(),
                is_solid: info.as_ref().is_some_and(|info| info.solid),
                is_fluid: info.as_ref().is_some_and(|info| info.fluid),
                blast_resistance: blocks::blast_resistance(state).unwrap_or(f32::MAX).into(),
            })
        });
        self.last_block.insert((world, at, block.clone())).2.clone()
    }

    fn surface(&mut self, place: Place) -> Option<f64> {
        let BlockPos { x, z, .. } = place.position.block();
        blocks::highest_block(place.world, x, z).ok().flatten().map(|y| f64::from(y) + 1.0)
    }

    fn world_named(&mut self, name: &str) -> Option<WorldId> {
        worlds::find(name)
    }

    fn has_world(&mut self, world: WorldId) -> bool {
        worlds::info(world).is_ok()
    }

    fn values(&mut self, who: &Identity, direct: Option<EntityId>, is_plain: bool) -> Values {
        let parts = |Vec3 { x, y, z }: Vec3| [x, y, z];
        let place = self.being(who.body).map_or(who.last_place, |being| being.place);
        let file = self.plugin.library.boss_in_play(&who.file).unwrap_or_default();
        let name = text::name(&file.name, who.level);
        let name = if is_plain { without_colours(&name) } else { name };
        let player = direct.and_then(|id| scene::player_name(id).zip(self.being(id)));
        Values::default()
            .with_player(player.as_ref().map(|(name, being)| (name.as_str(), parts(being.feet()))))
            .with_boss(&name, who.level, &Spot::from(place).world_name(), parts(place.position))
    }

    fn has_boss(&mut self, boss: u64) -> bool {
        self.plugin.roster.get(boss).is_some()
    }

    fn has_target(&mut self, who: &Identity) -> bool {
        mobs::target(who.body).is_ok_and(|target| target.is_some())
    }

    fn is_monster(&mut self, who: &Identity) -> bool {
        let file = self.plugin.library.boss_in_play(&who.file).unwrap_or_default();
        !NOT_MONSTERS.contains(&file.kind.as_str())
            && mobs::usual_behaviour(&file.kind).is_ok_and(|usual| usual.habits.contains(Habits::HUNTS))
    }

    fn damagers(&mut self, who: &Identity) -> usize {
        self.plugin.roster.in_body(who.body).map_or(0, |boss| boss.threat.ranking().len())
    }

    fn followers(&mut self, who: &Identity, prefix: &str) -> usize {
        self.reinforcements(who, prefix).len()
    }

    fn is_asleep(&mut self, who: &Identity) -> bool {
        self.plugin
            .roster
            .in_body(who.body)
            .is_some_and(|boss| boss.point().is_some() && !boss.is_watched && !boss.is_in_combat())
    }

    fn has_fuel(&mut self) -> bool {
        budget::fuel_left() > self.fuel_owed + (self.plugin.scripts.most_fuel as f64 * SPARE_SHARE) as u64
    }

    fn change(&mut self, change: Change) {
        changes::make(self, change);
    }

    fn perform(&mut self, who: &Identity, effect: Effect) {
        self.last_block.take_if(|_| matches!(effect, Effect::Blocks { .. }));
        effects::perform(self, who, effect);
    }

    fn spawn(&mut self, who: &Identity, thing: Thing, place: Place, velocity: Vec3) -> Result<EntityId, String> {
        effects::spawn(self, who, thing, place, velocity).map_err(|cause| without_colours(&cause.to_string()))
    }

    fn is_traced(&mut self, who: &Identity) -> bool {
        self.plugin.tracers.follow(&who.file)
    }

    fn trace(&mut self, who: &Identity, line: String) {
        self.plugin.tracers.show(self.now, who, &line);
    }

    fn warn(&mut self, text: String) {
        self.plugin.warn_once(text);
    }
}
