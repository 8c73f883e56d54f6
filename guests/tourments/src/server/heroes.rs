//! Who is a hero. Any player becomes one near an enemy or in a level, and stops being one soon after.

use game_kit::Belongings;
use mortar_sdk::entities::Slot;
use mortar_sdk::leases::Parts;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::enemies::{ByWorld, Present};
use super::{Tourments, hud};
use crate::rules::enemies::Enemy;
use crate::rules::hero::Hero;
use crate::rules::settings::HeroSettings;
use crate::rules::turn::Figure;

pub const SHIELD_NAME: &str = "Hero's Shield";
/// No enemy sees further.
const NEAR_BLOCKS: f64 = 32.0;
const LINGER_TICKS: u64 = 200;

pub struct Heroes {
    enlisted: DurableMap<EntityId, Enlisted>,
    pub belongings: Belongings<Tourments>,
}

#[derive(Serialize, Deserialize)]
struct Enlisted {
    hero: Hero,
    until: u64,
}

impl Heroes {
    pub fn open() -> Result<Self> {
        Ok(Self { enlisted: DurableMap::open_whole("heroes")?, belongings: Belongings::open()? })
    }

    pub fn is_empty(&self) -> bool {
        self.enlisted.is_empty()
    }

    pub fn get(&self, player: EntityId) -> Option<&Hero> {
        self.enlisted.get(&player).map(|enlisted| &enlisted.hero)
    }

    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &Hero)> {
        self.enlisted.iter().map(|(&player, enlisted)| (player, &enlisted.hero))
    }

    /// Changes a hero. Returns `None` if the player is no hero.
    pub fn change<T>(&mut self, player: EntityId, change: impl FnOnce(&mut Hero) -> T) -> Option<T> {
        Some(change(&mut self.enlisted.edit(&player)?.hero))
    }

    /// Makes a player a hero, or keeps them one for a while longer. One who is in another plugin's game is left alone.
    pub fn enlist(&mut self, player: EntityId, settings: &HeroSettings) -> Result {
        let hero = match self.get(player).cloned() {
            Some(hero) => hero,
            None if self.lend_hp(player, settings.hp)? => Hero::new(entities::info(player)?.position, settings),
            None => return Ok(()),
        };
        self.enlisted.insert(player, Enlisted { hero, until: worlds::current_tick() + LINGER_TICKS });
        Ok(())
    }

    pub fn enlist_those_near(&mut self, enemies: &[Present], settings: &HeroSettings) -> Result {
        for player in players::online() {
            let body = entities::info(player)?;
            let is_threat = |enemy: &Present| {
                enemy.body.in_world == body.in_world
                    && enemy.body.position.distance(body.position) <= NEAR_BLOCKS
                    && !matches!(&enemy.mind, Enemy::Putride(boss) if boss.is_beaten())
            };
            if enemies.iter().any(is_threat) && players::info(player)?.game_mode != GameMode::Spectator {
                self.enlist(player, settings)?;
            }
        }
        Ok(())
    }

    pub fn tick(&mut self, now: u64, settings: &HeroSettings) -> Result {
        for (player, until) in self.enlisted.iter().map(|(&id, enlisted)| (id, enlisted.until)).collect::<Vec<_>>() {
            match entities::info(player) {
                Ok(body) if now < until => drop(self.change(player, |hero| hero.tick(now, body.position, settings))),
                _ => self.discharge(player)?,
            }
        }
        Ok(())
    }

    /// The heroes whom enemies go for. As with the game's own mobs, that leaves out creative mode.
    pub fn prey(&self, is_spared: impl Fn(EntityId) -> bool) -> ByWorld {
        let mut prey = ByWorld::new();
        for &id in self.enlisted.keys().filter(|&&id| !is_spared(id)) {
            if let (Ok(body), Ok(info)) = (entities::info(id), players::info(id))
                && body.health > 0.0
                && matches!(info.game_mode, GameMode::Survival | GameMode::Adventure)
            {
                prey.entry(body.in_world).or_default().push(Figure { id, feet: body.position });
            }
        }
        prey
    }

    /// For a level, after [`enlist`](Self::enlist): full health, a shield, and a game mode in which one can be hurt.
    pub fn equip(&self, player: EntityId) -> Result {
        entities::set_health(player, entities::info(player)?.max_health)?;
        if matches!(players::info(player)?.game_mode, GameMode::Creative | GameMode::Spectator) {
            players::set_game_mode(player, GameMode::Adventure)?;
        }
        let shield = ItemStack { name: Some(SHIELD_NAME.into()), ..ItemStack::of("shield") };
        match entities::equipment(player, Slot::OffHand)? {
            None => entities::set_equipment(player, Slot::OffHand, Some(&shield))?,
            Some(held) if held.item_name() == "shield" => {}
            Some(_) => drop(players::give(player, &shield)?),
        }
        Ok(())
    }

    /// Outside a level, a hero's wounds stay as the same share of their own health.
    pub fn discharge(&mut self, player: EntityId) -> Result {
        self.enlisted.remove(&player);
        hud::hide(player)?;
        let Ok(hero) = entities::info(player) else { return Ok(()) };
        if leases::release(&players::key(player)?)? && hero.health > 0.0 {
            entities::set_health(player, hero.health / hero.max_health * entities::info(player)?.max_health)?;
        }
        self.belongings.deliver(player)
    }

    /// Forgets the heroes whom the host has given their own health back.
    pub fn discharge_the_unleased(&mut self) -> Result {
        let is_held = |player| players::key(player).is_ok_and(|key| leases::is_held_by::<Tourments>(&key));
        let unleased: Vec<EntityId> = self.enlisted.keys().copied().filter(|&player| !is_held(player)).collect();
        unleased.into_iter().try_for_each(|player| self.discharge(player))
    }

    /// Makes the hero's HP the player's hearts, with the same share full. Returns whether they could be borrowed.
    fn lend_hp(&mut self, player: EntityId, hp: u32) -> Result<bool> {
        match leases::holder(&players::key(player)?) {
            // They are in a level.
            Some(holder) if holder == Tourments::NAME => {}
            None if entities::info(player)?.health > 0.0 => {
                self.belongings.deliver(player)?;
                leases::take(player, Parts::HEALTH, 0)?;
            }
            _ => return Ok(false),
        }
        entities::set_max_health(player, hp.into())?;
        Ok(true)
    }
}
