//! What earlier hits and effects make of the next hit. It is kept in columns, so it goes with its entity.

use mortar_sdk::prelude::*;

/// These three are the causes of scripts' hits, which have their size already. A hazard's lands in every tick.
pub const BY_SCRIPT: &str = "boss_power";
pub const BY_HAZARD: &str = "boss_hazard";
pub const BY_LIGHTNING: &str = "lightning_bolt";
/// After a hit, only what a larger one has over it counts for this long, as in the game.
const IMMUNE_TICKS: f64 = 10.0;
/// These three are columns.
const SAFE_UNTIL: &str = "safe-until";
const LAST_HIT: &str = "last-hit";
const HIT_DEPTH: &str = "hit-depth";

/// A scripted hit is about to be asked for, to which `depth` such hits have led, itself included.
pub fn note_depth(target: EntityId, depth: u8) {
    let _ = columns::set_numbers(HIT_DEPTH, &[target], &[depth.into()]);
}

pub fn depth_of(target: EntityId, cause: &str) -> u8 {
    let is_scripted = [BY_SCRIPT, BY_HAZARD, BY_LIGHTNING].contains(&cause) && entities::exists(target);
    is_scripted.then(|| number(HIT_DEPTH, target).ok()).flatten().unwrap_or(0.0) as u8
}

/// The host keeps mobs' blows apart by itself, so those only start the immunity.
pub fn past_immunity(hit: &Damage, amount: f64) -> Result<Option<f64>> {
    let (target, now) = (hit.target, worlds::current_tick() as f64);
    if hit.cause == BY_HAZARD {
        return Ok(Some(amount));
    }
    let is_immune = hit.cause != "mob_attack" && number(SAFE_UNTIL, target)? > now;
    let taken = if is_immune { number(LAST_HIT, target)? } else { 0.0 };
    if is_immune && amount <= taken {
        return Ok(None);
    }
    columns::set_numbers(LAST_HIT, &[target], &[amount])?;
    if !is_immune {
        columns::set_numbers(SAFE_UNTIL, &[target], &[now + IMMUNE_TICKS])?;
    }
    Ok(Some(amount - taken))
}

fn number(column: &str, entity: EntityId) -> Result<f64> {
    Ok(columns::numbers(column, &[entity])?[0])
}
