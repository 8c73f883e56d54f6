//! From players' clicks to strikes, and from projectiles to parries.
//!
//! A click on an enemy reaches the plugin twice, in either order: as a swing, and as a hit for the damage hook to
//! judge. Both become a strike, and the hero's recovery time lets only the first one through.

use mortar_sdk::prelude::*;

use super::acts::hurt_hero;
use super::enemies::Present;
use super::projectiles::Shot;
use super::{Tourments, cues, hud, walls};
use crate::rules::damage;
use crate::rules::enemies::putride::Putride;
use crate::rules::enemies::{Enemy, Species};
use crate::rules::hero::{Outcome, Stroke, Sweep};
use crate::rules::turn::Figure;

/// The cause of the hits that strikes deal, by which the hook knows that defence is already taken off.
const STRIKE: &str = "tourments_strike";
const PITCH_OF_A_HANGING_HEAD: f32 = 60.0;

/// What came of a strike.
#[derive(Default)]
pub struct Tally {
    /// Each enemy in reach, with the HP that it loses unless the stroke missed it.
    pub enemies: Vec<(EntityId, Species, Option<f64>)>,
    pub projectiles_cut: usize,
}

pub fn on_swing(game: &mut Tourments, player: EntityId) -> Result {
    strike_as_they_look(game, player, None)
}

pub fn judge_hit(game: &mut Tourments, hit: Damage) -> Result<DamageVerdict> {
    let Some(enemy) = game.enemies.find(hit.target) else { return Ok(DamageVerdict::Allow) };
    let player = hit.attacker.filter(|&attacker| players::info(attacker).is_ok());
    let amount = match (hit.cause.as_str(), player, enemy.mind.plain_defense(&game.settings)) {
        ("player_attack", Some(player), _) => {
            game.heroes.enlist(player, &game.settings.hero)?;
            strike_as_they_look(game, player, Some(enemy.id))?;
            return Ok(DamageVerdict::Deny);
        }
        ("fall", ..) | (.., None) => return Ok(DamageVerdict::Deny),
        (STRIKE, ..) => hit.amount,
        (.., Some(defense)) => damage(hit.amount, defense),
    };
    let least_hp = match enemy.mind {
        Enemy::Putride(_) => Putride::beaten_at(enemy.body.max_health, &game.settings.putride),
        _ => 0.0,
    };
    Ok(DamageVerdict::Change(amount.min(enemy.body.health - least_hp).max(0.0)))
}

fn strike_as_they_look(game: &mut Tourments, player: EntityId, clicked: Option<EntityId>) -> Result {
    let Some(hero) = game.heroes.get(player) else { return Ok(()) };
    let (Ok(body), Ok(info)) = (entities::info(player), players::info(player)) else { return Ok(()) };
    let stroke = hero.stroke(worlds::current_tick(), body.pitch.into(), info.sneaking, &game.settings.hero);
    if let Some(tally) = strike(game, player, stroke, clicked)? {
        display::action_bar(player, &hud::describe_strike(stroke, &tally, &game.settings))?;
    }
    Ok(())
}

/// Makes a hero strike. Returns `None` if the hero cannot strike yet. A `clicked` enemy counts as in reach, since the
/// host has seen to that.
pub fn strike(
    game: &mut Tourments,
    player: EntityId,
    stroke: Stroke,
    clicked: Option<EntityId>,
) -> Result<Option<Tally>> {
    let (settings, body) = (&*game.settings, entities::info(player)?);
    let is_ready = game.heroes.change(player, |hero| hero.try_to_strike(worlds::current_tick(), &settings.hero));
    if is_ready != Some(true) || body.health <= 0.0 {
        return Ok(None);
    }
    let sweep = Sweep { chest: Figure { id: player, feet: body.position }.chest(), facing: Vec3::facing(body.yaw) };
    let mut tally = Tally::default();
    for enemy in game.enemies.present_in(body.in_world) {
        let (id, mind) = (enemy.id, &enemy.mind);
        let is_in_reach =
            clicked == Some(id) || sweep.reaches(enemy.body.position, mind.species().size(), &settings.hero);
        if !is_in_reach || !walls::is_exposed(&enemy, body.position) {
            continue;
        }
        let amount = mind.defense(stroke, settings).map(|defense| damage(settings.hero.attack, defense));
        if let Some(amount) = amount {
            combat::request_damage(&Damage { target: id, amount, cause: STRIKE.into(), attacker: Some(player) })?;
        }
        tally.enemies.push((id, mind.species(), amount));
    }
    for (id, position) in game.enemies.projectiles_in(body.in_world) {
        if sweep.cuts(position, &settings.hero) && walls::is_within_sight(body.in_world, position, body.position) {
            game.enemies.remove(id)?;
            cues::show(body.in_world, position, "entity.shulker_bullet.hurt", "crit", 0.3)?;
            tally.projectiles_cut += 1;
        }
    }
    Ok(Some(tally))
}

pub fn on_impact(game: &mut Tourments, Shot { attack, shooter, .. }: Shot, player: EntityId) -> Result {
    let Ok(info) = players::info(player) else { return Ok(()) };
    let (now, settings) = (worlds::current_tick(), &game.settings.hero);
    let outcome = game.heroes.change(player, |hero| hero.meet_projectile(now, attack, info.blocking, settings));
    let (amount, news) = match outcome {
        None => return Ok(()),
        Some(Outcome::Hit(amount)) => (amount, None),
        Some(Outcome::Parried(amount)) => (amount, Some("&bParried")),
        Some(Outcome::ParriedWithoutEnergy(amount)) => (amount, Some("&6Parried without energy")),
    };
    if let Some(news) = news {
        display::chime(player, "item.shield.block")?;
        display::action_bar(player, &format!("{news}: -{amount} HP"))?;
    }
    hurt_hero(player, amount, shooter)
}

pub fn on_damage(game: &mut Tourments, hit: Damage, dealt: Option<f64>) -> Result {
    let Some(Present { id, mut mind, body }) = dealt.and_then(|_| game.enemies.find(hit.target)) else { return Ok(()) };
    let mut is_won = false;
    if let Enemy::Putride(boss) = &mut mind {
        is_won = boss.take_hit(body.health, body.max_health, &game.settings.putride);
        game.enemies.minds.insert(id, mind.clone());
    }
    hud::update_name_plate(id, &mind, &body, &game.settings)?;
    if is_won {
        entities::set_look(id, body.yaw, PITCH_OF_A_HANGING_HEAD)?;
        reward(game, id, Species::Putride, hit.attacker)?;
        game.referee_runs(worlds::current_tick())?;
    }
    Ok(())
}

pub fn on_death(game: &mut Tourments, death: Death) -> Result {
    match game.enemies.minds.remove(&death.entity) {
        Some(enemy) => reward(game, death.entity, enemy.species(), death.killer),
        // It may be a hero.
        None => game.referee_runs(worlds::current_tick()),
    }
}

fn reward(game: &Tourments, id: EntityId, species: Species, victor: Option<EntityId>) -> Result {
    let Some((player, info)) = victor.and_then(|player| Some((player, players::info(player).ok()?))) else {
        return Ok(());
    };
    let profile = game.settings.profile(species);
    players::set_experience(player, players::experience(player)?.saturating_add(profile.xp))?;
    display::tell(player, &format!("&a{}&a beaten: +{} XP", profile.name, profile.xp))?;
    let news = json!({ "id": id, "kind": species.code(), "player": info.name, "xp": profile.xp });
    messaging::publish("tourments:enemy-beaten", news)
}
