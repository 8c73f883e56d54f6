//! Who is a hero. Any player becomes one near an enemy or in a level, and stops being one soon after.

use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::enemies::{ByWorld, Present};
use super::hud;
use super::loans::Loans;
use crate::rules::enemies::Enemy;
use crate::rules::hero::Hero;
use crate::rules::settings::HeroSettings;
use crate::rules::turn::Figure;

/// No enemy sees further.
const NEAR_BLOCKS: f64 = 32.0;
const LINGER_TICKS: u64 = 200;

pub struct Heroes {
    enlisted: DurableMap<EntityId, Enlisted>,
    pub loans: Loans,
}

#[derive(Serialize, Deserialize)]
struct Enlisted {
    hero: Hero,
    until: u64,
}

impl Heroes {
    pub fn open() -> Result<Self> {
        Ok(Self { enlisted: DurableMap::open_whole("heroes")?, loans: Loans::open()? })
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

    /// Makes a player a hero, or keeps them one for a while longer.
    pub fn enlist(&mut self, player: EntityId, settings: &HeroSettings) -> Result {
        let hero = match self.get(player) {
            Some(hero) => hero.clone(),
            None => {
                self.loans.lend_hp(player, settings.hp)?;
                Hero::new(entities::info(player)?.position, settings)
            }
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

    pub fn discharge(&mut self, player: EntityId) -> Result {
        self.enlisted.remove(&player);
        hud::hide(player)?;
        self.settle_up(player)
    }

    /// Takes back what was lent to a player who is no hero any more, such as one who left in mid-fight.
    pub fn settle_up(&mut self, player: EntityId) -> Result {
        if self.enlisted.contains_key(&player) || !entities::exists(player) {
            return Ok(());
        }
        self.loans.take_back(player)
    }
}
