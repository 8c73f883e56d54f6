//! What a hero is lent, and what they had before. A loan outlives the fight, since its player may be offline by then.

use game_kit::Ledger;
use mortar_sdk::entities::Slot;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

const SHIELD_NAME: &str = "Hero's Shield";

pub struct Loans {
    by_account: Ledger<Loan>,
}

#[derive(Serialize, Deserialize)]
struct Loan {
    own_max_health: f64,
    /// Kept while they are in a level, so that a level neither heals nor harms.
    own_share_of_health: Option<f64>,
    /// Kept if a level had to change it.
    own_game_mode: Option<GameMode>,
}

impl Loans {
    pub fn open() -> Result<Self> {
        Ok(Self { by_account: Ledger::new("loans") })
    }

    /// The hero's HP become the player's hearts. The host keeps the share that is full.
    pub fn lend_hp(&mut self, player: EntityId, hp: u32) -> Result {
        // The news of their joining may still be on its way.
        self.take_back(player)?;
        let own_max_health = entities::info(player)?.max_health;
        self.by_account
            .insert(&account(player)?, &Loan { own_max_health, own_share_of_health: None, own_game_mode: None });
        Ok(entities::set_max_health(player, hp.into())?)
    }

    /// For a level, after [`lend_hp`](Self::lend_hp): full health, a shield, and a game mode in which one can be hurt.
    pub fn lend_kit(&mut self, player: EntityId) -> Result {
        let (body, game_mode) = (entities::info(player)?, players::info(player)?.game_mode);
        let Some(mut loan) = self.by_account.get(&account(player)?)? else { return Ok(()) };
        loan.own_share_of_health = Some(body.health / body.max_health);
        entities::set_health(player, body.max_health)?;
        if matches!(game_mode, GameMode::Creative | GameMode::Spectator) {
            loan.own_game_mode = Some(game_mode);
            players::set_game_mode(player, GameMode::Adventure)?;
        }
        self.by_account.insert(&account(player)?, &loan);
        let shield = ItemStack { name: Some(SHIELD_NAME.into()), ..ItemStack::of("shield") };
        match entities::equipment(player, Slot::OffHand)? {
            None => entities::set_equipment(player, Slot::OffHand, Some(&shield))?,
            Some(held) if held.item_name() == "shield" => {}
            Some(_) => drop(players::give(player, &shield)?),
        }
        Ok(())
    }

    pub fn take_back(&mut self, player: EntityId) -> Result {
        let Some(loan) = self.by_account.take(&account(player)?)? else { return Ok(()) };
        entities::set_max_health(player, loan.own_max_health)?;
        if let Some(share) = loan.own_share_of_health {
            entities::set_health(player, share * loan.own_max_health)?;
            take_shield(player)?;
        }
        if let Some(game_mode) = loan.own_game_mode {
            players::set_game_mode(player, game_mode)?;
        }
        Ok(())
    }
}

/// A stand-in has no account, only a name.
pub fn account(player: EntityId) -> Result<String> {
    let info = players::info(player)?;
    Ok(info.uuid.unwrap_or(info.name.to_lowercase()))
}

pub fn is_lent(stack: &ItemStack) -> bool {
    stack.name.as_deref() == Some(SHIELD_NAME)
}

fn take_shield(player: EntityId) -> Result {
    if entities::equipment(player, Slot::OffHand)?.is_some_and(|held| is_lent(&held)) {
        entities::set_equipment(player, Slot::OffHand, None)?;
    }
    let slots = players::inventory(player)?.into_iter().map(|slot| slot.filter(|stack| !is_lent(stack)));
    Ok(players::set_inventory(player, &slots.collect::<Vec<_>>())?)
}
