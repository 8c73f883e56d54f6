//! Hits, from the request to the death, with Minecraft's figures.

use mortar_data::{
    Attribute, BARE_HAND_ATTACKS_PER_SECOND, BARE_HAND_DAMAGE, DVec3, Effect, EquipmentSlot, Error, Result, check_name,
};
use mortar_world::{
    Clock, Cue, Damage, Death, Details, Entities, EntityId, Event, Index, Involved, Loot, LootSource, Request, Traits,
    Universe, check_range,
};

use crate::{
    actions, beds, drops, effects,
    enchantments::{armor, weapons},
    hands, mobs, players, potions, using,
};

pub(crate) const KNOCKBACK: f64 = 0.4;

const CAUSES_THROUGH_ARMOR: &[&str] = &[
    "cramming",
    "dragon_breath",
    "drown",
    "ender_pearl",
    "fall",
    "fly_into_wall",
    "freeze",
    "generic",
    "generic_kill",
    "in_wall",
    "indirect_magic",
    "magic",
    "on_fire",
    "out_of_world",
    "outside_border",
    "sonic_boom",
    "stalagmite",
    "starve",
    "wither",
];
pub(crate) const CAUSES_OF_FIRE: &[&str] = &["campfire", "fireball", "hot_floor", "in_fire", "lava", "on_fire"];
const CAUSES_WITH_KNOCKBACK: &[&str] = &["arrow", "mob_attack", "player_attack"];

/// Asks the hooks whether a hit may land.
pub fn request_damage(universe: &mut Universe, mut hit: Damage) -> Result<()> {
    let target = universe.entities.index(hit.target)?;
    check_range("damage", hit.amount, 0.0, f64::MAX)?;
    check_name("a hit's cause", &hit.cause)?;
    hit.cause = hit.cause.to_ascii_lowercase().trim_start_matches("minecraft:").to_owned();
    let involved = universe.involved(universe.entities.body(target).world, [Some(hit.target), hit.attacker]);
    universe.events.request(Request::Damage(hit), involved);
    Ok(())
}

/// Asks for a player's blow, as strong as the time since their last one allows. Returns the damage asked for.
pub fn attack(universe: &mut Universe, attacker: Index, target: Index) -> Result<f64> {
    let (from, to) = (universe.entities.body(attacker), universe.entities.body(target));
    if attacker == target || from.world != to.world || from.health <= 0.0 {
        return Err(Error::Invalid("only a living player can attack, and only another entity in their world".into()));
    }
    let charge = attack_charge(&universe.entities, universe.clock, attacker);
    let details = universe.entities.details(attacker);
    let weapon = details.equipment(EquipmentSlot::MainHand).map_or(BARE_HAND_DAMAGE, |held| held.item.attack_damage());
    let weapon = weapon - BARE_HAND_DAMAGE + details.attribute(Attribute::AttackDamage);
    let full = weapon + 3.0 * details.effect_level(Effect::STRENGTH) - 4.0 * details.effect_level(Effect::WEAKNESS);
    let weapon = weapons::if_enchanted(details.equipment(EquipmentSlot::MainHand));
    let amount =
        full.max(0.0) * (0.2 + 0.8 * charge * charge) + weapons::bonus_damage(weapon.as_ref(), to.kind) * charge;
    let tick = universe.clock.tick;
    universe.entities.edit_player(attacker, |player| player.last_attack_tick = Some(tick))?;
    let (target, attacker) = (universe.entities.id(target), Some(universe.entities.id(attacker)));
    request_damage(
        universe,
        Damage { is_players_own: true, weapon, ..Damage::new(target, amount, "player_attack", attacker) },
    )?;
    Ok(amount)
}

/// Whether a hit could land at all, and so is worth asking the hooks about.
pub fn can_be_hurt(entities: &Entities, clock: Clock, id: EntityId) -> bool {
    entities.find(id).is_some_and(|index| {
        let body = entities.body(index);
        let protected_mode = entities.player(index).is_ok_and(|player| player.game_mode.is_protected());
        let is_protected =
            protected_mode || body.traits.contains(Traits::INVULNERABLE) || actions::is_loading(entities, clock, index);
        body.health > 0.0 && !body.dormant && !is_protected
    })
}

/// Ends a damage request, as the hooks decided.
pub fn settle_damage(universe: &mut Universe, hit: Damage, allowed: bool, involved: Involved) {
    let target = universe
        .entities
        .find(hit.target)
        .filter(|_| allowed && can_be_hurt(&universe.entities, universe.clock, hit.target));
    let is_shielded = target.is_some_and(|target| {
        !goes_through_armor(&hit) && hands::is_shielded_from(&universe.entities, universe.clock, target, &hit)
    });
    if let Some(target) = target.filter(|_| is_shielded) {
        universe.events.cue(Cue::Shielded(hit.target));
        using::report_item_in_use(universe, target);
    }
    let Some(target) = target.filter(|_| !is_shielded) else {
        return universe.events.report(Event::Damaged { hit: Damage { weapon: None, ..hit }, dealt: None }, involved);
    };
    let health = universe.entities.body(target).health;
    let amount = softened(&hit, universe.entities.details(target));
    let dealt = effects::absorb(&mut universe.entities, target, amount).min(health);
    universe
        .events
        .report(Event::Damaged { hit: Damage { weapon: None, ..hit.clone() }, dealt: Some(dealt) }, involved);
    universe.events.cue(Cue::Hurt { entity: hit.target, cause: hit.cause.clone(), attacker: hit.attacker });
    let attacker = hit.attacker.and_then(|id| universe.entities.find(id)).filter(|&other| other != target);
    let striker = attacker.filter(|_| CAUSES_WITH_KNOCKBACK.contains(&hit.cause.as_str()));
    striker.into_iter().for_each(|striker| armor::prick(universe, target, striker));
    if dealt >= health {
        return kill(universe, hit.target, &hit.cause, hit.attacker);
    }
    beds::get_up(universe, target);
    if let Some(from) = striker.map(|striker| universe.entities.body(striker).position) {
        knock_back(&mut universe.entities, target, from, KNOCKBACK);
    }
    let push = hit.push.map(|push| push * armor::share_of_push(universe.entities.details(target), &hit.cause));
    universe.entities.edit_body(target, |body| {
        body.health -= dealt;
        body.velocity += push.filter(|_| body.traits.contains(Traits::PHYSICS)).unwrap_or_default();
    });
    weapons::after_hit(universe, &hit, target);
    potions::after_hit(universe, &hit, target);
    mobs::after_hit(universe, &hit, target, attacker);
}

/// Kills at once, whatever protects the entity. The dead and the gone are passed over.
pub fn kill(universe: &mut Universe, entity: EntityId, cause: &str, killer: Option<EntityId>) {
    let Some(index) = universe.entities.find(entity).filter(|&index| universe.entities.body(index).health > 0.0) else {
        return;
    };
    let body = universe.entities.body(index);
    let death =
        Death { entity, kind: body.kind, world: body.world, position: body.position, cause: cause.to_owned(), killer };
    mobs::split(universe, index);
    universe.events.cue(Cue::Died { entity, cause: cause.to_owned(), killer });
    universe.events.report(Event::Died(death), universe.involved(body.world, [Some(entity), killer]));
    let (source, stacks) = (LootSource::Death(body.kind), Vec::new());
    let (victim, victims_owner) = (Some(entity), body.owner);
    let loot =
        Loot { world: body.world, position: body.position, source, actor: killer, victim, victims_owner, stacks };
    drops::offer_loot(universe, loot);
    if body.is_player() {
        players::await_respawn(universe, index);
    } else {
        universe.entities.remove(index);
    }
}

/// How ready a player's held item is, from 0 just after a swing to 1.
pub(crate) fn attack_charge(entities: &Entities, clock: Clock, player: Index) -> f64 {
    let details = entities.details(player);
    let Some(last_tick) = details.player.as_ref().and_then(|player| player.last_attack_tick) else { return 1.0 };
    let per_second = details
        .equipment(EquipmentSlot::MainHand)
        .map_or(BARE_HAND_ATTACKS_PER_SECOND, |held| held.item.attack_speed());
    ((clock.tick.saturating_sub(last_tick) as f64 + 0.5) * per_second / 20.0).min(1.0)
}

pub(crate) fn knock_back(entities: &mut Entities, target: Index, from: DVec3, strength: f64) {
    let strength = strength * (1.0 - entities.details(target).attribute(Attribute::KnockbackResistance));
    entities.edit_body(target, |body| {
        if body.traits.contains(Traits::PHYSICS) && strength > 0.0 {
            let away = (body.position - from).with_y(0.0).normalize_or_zero();
            let lift = if body.on_ground { KNOCKBACK } else { body.velocity.y };
            body.velocity = (body.velocity / 2.0 + away * strength).with_y(lift);
        }
    });
}

fn goes_through_armor(hit: &Damage) -> bool {
    CAUSES_THROUGH_ARMOR.contains(&hit.cause.as_str())
}

/// What is left of a hit after armour, effects and protection.
fn softened(hit: &Damage, target: &Details) -> f64 {
    let cause = hit.cause.as_str();
    if CAUSES_OF_FIRE.contains(&cause) && target.effect_level(Effect::FIRE_RESISTANCE) > 0.0 {
        return 0.0;
    }
    let mut amount = hit.amount;
    if !goes_through_armor(hit) {
        let (armor, toughness) = target.armor_and_toughness();
        let points = (armor - amount / (2.0 + toughness / 4.0)).max(armor / 5.0).min(20.0);
        amount *= 1.0 - (points / 25.0 - weapons::breach(hit)).max(0.0);
    }
    amount * (1.0 - 0.2 * target.effect_level(Effect::RESISTANCE)).max(0.0) * armor::share_of_damage(target, cause)
}
