//! What is on the screen: name plates, the hero's sidebar, the boss's bar and the outcome of a strike.

use mortar_sdk::display::{BarColour, BossBar, Sidebar};
use mortar_sdk::entities::EntityInfo;
use mortar_sdk::prelude::*;

use super::enemies::Present;
use super::fighting::Tally;
use crate::rules::enemies::putride::Putride;
use crate::rules::enemies::{Enemy, Species, StateName};
use crate::rules::hero::{Hero, Stroke};
use crate::rules::settings::Settings;

/// More would not fit above the hotbar.
const MOST_ENEMIES_NAMED: usize = 3;

pub fn update_name_plate(id: EntityId, mind: &Enemy, body: &EntityInfo, settings: &Settings) -> Result {
    let name = &settings.profile(mind.species()).name;
    let mut plate = format!("{name} &7{}/{}", body.health.ceil(), body.max_health);
    if let StateName::Attack(warning) = mind.doing() {
        plate += &format!(" &c{warning}!");
    }
    Ok(entities::set_name(id, Some(&plate))?)
}

pub fn show(player: EntityId, hero: &Hero, enemies: &[Present], settings: &Settings) -> Result {
    let body = entities::info(player)?;
    let lines = vec![
        format!("&cHP: &f{}/{}", body.health.ceil(), body.max_health),
        format!("&bEnergy: &f{}/{}", hero.energy.floor(), settings.hero.energy),
        format!("&aXP: &f{}", players::experience(player)?),
    ];
    display::set_sidebar(player, Some(&Sidebar { title: "&6Tourments".into(), lines }))?;

    let boss = enemies.iter().find(|enemy| {
        matches!(&enemy.mind, Enemy::Putride(boss) if boss.is_fighting())
            && enemy.body.in_world == body.in_world
            && enemy.body.position.distance(body.position) <= 2.0 * settings.putride.sight
    });
    Ok(display::set_boss_bar(&player.to_string(), boss.map(|boss| boss_bar(&boss.body, player, settings)).as_ref())?)
}

pub fn hide(player: EntityId) -> Result {
    if entities::exists(player) {
        display::set_sidebar(player, None)?;
    }
    Ok(display::set_boss_bar(&player.to_string(), None)?)
}

fn boss_bar(boss: &EntityInfo, viewer: EntityId, settings: &Settings) -> BossBar {
    let to_go = boss.health - Putride::beaten_at(boss.max_health, &settings.putride);
    BossBar {
        title: format!("{} &7({} HP to go)", settings.putride.profile.name, to_go.ceil()),
        progress: (boss.health / boss.max_health).clamp(0.0, 1.0) as f32,
        colour: BarColour::Green,
        viewers: vec![viewer],
    }
}

pub fn describe_strike(stroke: Stroke, tally: &Tally, settings: &Settings) -> String {
    let describe = |&(_, species, amount): &(EntityId, Species, Option<f64>)| {
        let name = &settings.profile(species).name;
        match (amount, species) {
            (Some(amount), _) => format!("&a{amount} to the {name}"),
            (None, Species::Rat) => format!("&etoo high for the {name}"),
            (None, _) => format!("&7the {name}&7 is beaten"),
        }
    };
    let mut parts: Vec<String> = tally.enemies.iter().take(MOST_ENEMIES_NAMED).map(describe).collect();
    if tally.projectiles_cut > 0 {
        parts.push("&bprojectile struck down".into());
    }
    if parts.is_empty() {
        parts.push("&7nothing in reach".into());
    }
    format!("Strike {}: {}", stroke.word(), parts.join("&r, "))
}
