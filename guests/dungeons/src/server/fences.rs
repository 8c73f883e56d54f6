//! The hooks that keep runs apart. In a shared world, nothing else does.

use mortar_sdk::prelude::*;

use super::Dungeons;

/// A run's mobs go after its members and nobody else.
pub fn allow_target(plugin: &mut Dungeons, mob: EntityId, target: EntityId) -> Result<Verdict> {
    let (own, theirs) = (plugin.runs.of(mob), plugin.runs.of(target));
    let is_member = || theirs.and_then(|id| plugin.runs.get(id)).is_some_and(|(_, run)| run.member(target).is_some());
    Ok(verdict(own.is_none() || (own == theirs && is_member())))
}

pub fn allow_damage(plugin: &mut Dungeons, hit: Damage) -> Result<DamageVerdict> {
    let Some(attacker) = hit.attacker else { return Ok(DamageVerdict::Allow) };
    let is_player = |entity| players::info(entity).is_ok();
    let is_fair = match (plugin.runs.of(attacker), plugin.runs.of(hit.target)) {
        (Some(one), Some(other)) if one != other => false,
        (Some(id), Some(_)) => plugin.runs.get(id).is_none_or(|(venue, run)| {
            let is_friendly =
                attacker != hit.target && run.member(attacker).is_some() && run.member(hit.target).is_some();
            !is_friendly || plugin.library.definition(&venue.dungeon).is_some_and(|it| it.allow_friendly_fire)
        }),
        // What belongs to no run, such as a summoned mob, is anyone's to fight. A visitor is not.
        (Some(_), None) => !is_player(hit.target),
        (None, Some(_)) => !is_player(attacker),
        (None, None) => true,
    };
    Ok(if is_fair { DamageVerdict::Allow } else { DamageVerdict::Deny })
}

pub fn allow_building(plugin: &mut Dungeons, change: BlockChange) -> Result<Verdict> {
    let Some(actor) = change.actor else { return Ok(Verdict::Allow) };
    let is_allowed = || {
        let id = plugin.runs.at(change.in_world, change.position).filter(|&id| plugin.runs.of(actor) == Some(id))?;
        let (venue, run) = plugin.runs.get(id).filter(|(venue, _)| venue.plan.holds_block(change.position))?;
        let dungeon = plugin.library.definition(&venue.dungeon)?;
        if run.member(actor).is_some() {
            return Some(dungeon.allow_building);
        }
        let of_boss = || run.bosses.iter().find(|boss| boss.entities().any(|entity| entity == actor));
        let site = run.mobs.iter().find(|mob| mob.0 == actor).map(|mob| mob.1).or_else(|| Some(of_boss()?.site))?;
        Some(dungeon.mobs.get(&venue.plan.sites[site].mob)?.block_damage)
    };
    Ok(verdict(is_allowed() == Some(true)))
}

/// Takes clicks on NPCs, and keeps a run's chests and doors to its members.
pub fn allow_interaction(plugin: &mut Dungeons, click: Interaction) -> Result<Verdict> {
    let own = plugin.runs.of(click.player);
    match click.target {
        Clicked::Block(at) => {
            let Some(id) = plugin.runs.at(click.in_world, at) else { return Ok(Verdict::Allow) };
            if Some(id) == own {
                plugin.runs.stashes.note_click(id, &click, at);
            }
            Ok(verdict(Some(id) == own))
        }
        Clicked::Entity(entity) => {
            let npcs = own.and_then(|id| plugin.runs.get(id)).map_or(&[][..], |(_, run)| &run.npcs);
            let Some(npc) = npcs.iter().position(|npc| npc.entity == Some(entity)) else { return Ok(Verdict::Allow) };
            plugin.play_with(click.player, |play| play.click_npc(npc, click.player))?;
            Ok(Verdict::Deny)
        }
        Clicked::Air => Ok(Verdict::Allow),
    }
}

fn verdict(is_allowed: bool) -> Verdict {
    if is_allowed { Verdict::Allow } else { Verdict::Deny }
}
