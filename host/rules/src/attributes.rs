//! The base values of attributes, wherever an entity keeps each.

use mortar_data::{Attribute, Error, Result};
use mortar_world::{Behaviour, Entities, Index, check_range};

use crate::mobs;

/// Returns an attribute's base value.
pub fn get(entities: &Entities, index: Index, attribute: Attribute) -> Result<f64> {
    let body = entities.body(index);
    Ok(match attribute {
        Attribute::MaxHealth => body.max_health,
        Attribute::Scale => body.scale.into(),
        Attribute::AttackDamage if !body.is_player() => behaviour_of(entities, index, attribute)?.damage,
        Attribute::MovementSpeed if !body.is_player() => behaviour_of(entities, index, attribute)?.speed,
        _ => entities.details(index).attribute(attribute),
    })
}

/// Sets an attribute's base value within the game's bounds, or with `None` puts back the usual one.
pub fn set(entities: &mut Entities, index: Index, attribute: Attribute, value: Option<f64>) -> Result<()> {
    let body = entities.body(index);
    let most = match attribute {
        Attribute::MaxHealth => return entities.set_max_health(index, value.unwrap_or(body.kind.base_health())),
        Attribute::Scale => return entities.set_scale(index, value.unwrap_or(1.0) as f32),
        Attribute::Armor => 30.0,
        Attribute::ArmorToughness => 20.0,
        Attribute::AttackDamage => 2_048.0,
        Attribute::KnockbackResistance => 1.0,
        Attribute::MovementSpeed if body.is_player() => 1.0,
        Attribute::MovementSpeed => 2.0,
    };
    value.iter().try_for_each(|&value| check_range(attribute.name(), value, 0.0, most))?;
    if body.is_player() || !matches!(attribute, Attribute::AttackDamage | Attribute::MovementSpeed) {
        entities.edit_details(index, |details| {
            details.attributes.retain(|&(key, _)| key != attribute);
            details.attributes.extend(value.map(|value| (attribute, value)));
        });
        return Ok(());
    }
    behaviour_of(entities, index, attribute)?;
    let usual = mobs::kinds::usual_behaviour(body.kind);
    entities.edit_brain(index, |brain| match attribute {
        Attribute::AttackDamage => brain.behaviour.damage = value.unwrap_or(usual.damage),
        _ => brain.behaviour.speed = value.unwrap_or(usual.speed),
    });
    Ok(())
}

fn behaviour_of(entities: &Entities, index: Index, attribute: Attribute) -> Result<Behaviour> {
    let lack = || Error::Invalid(format!("only a player, or a mob with a behaviour, has {}", attribute.name()));
    entities.brain(index).map(|brain| brain.behaviour).ok_or_else(lack)
}
