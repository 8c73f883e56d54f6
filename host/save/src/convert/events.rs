use mortar_data::Face;
use mortar_world::{
    BlockChange, BlockHit, ChatMessage, Clicked, Damage, Death, Event, Impact, Interaction, Involved, ItemUse, Loot,
    LootSource, MenuClick, Movement, PlayerChange, Request, Target,
};

use super::{Persist, persist_enum, persist_struct};
use crate::schema::v2;

persist_enum!(Event => Event {
    Joined { player },
    Left { player, name },
    Respawned { player },
    ChangedWorld { player, from, to },
    Swung { player },
    Spawned { entity, parent },
    Damaged { hit, dealt },
    Died(death),
    Removed { entity },
    Hit(impact),
    Broke { change, done },
    Placed { change, done },
    MenuClicked(click),
    Chatted(message),
    Moved(moves),
    Teleported(movement),
    Stepped { player, world, plate },
    Changed { player, change },
    Departed { player, key, name, place },
    UsedContainer { player, world, position, is_open },
    UsedMenu { player, key, is_open },
    Dropped { player, entity, stack },
    PickedUp { player, stack },
    UsedItem { player, hand, stack },
    LeaseResumed { player, key },
    LeaseEnded { key },
    PluginChanged { name, is_running },
    WorldChanged { world, name, exists },
});
persist_struct!(ChatMessage => ChatMessage { player, before, text, after, recipients });
persist_struct!(Movement => Movement { player, from, to });
persist_enum!(PlayerChange => PlayerChange { Sneaking(on), Sprinting(on), Flying(on), HeldSlot(slot), GameMode(mode) });
persist_struct!(Loot => Loot { world, position, source, actor, victim, victims_owner, stacks });
persist_enum!(LootSource => LootSource { Block(block), Death(kind) });
persist_struct!(Involved => Involved { author, owners });
persist_struct!(Death => Death { entity, kind, world, position, cause, killer });
persist_struct!(BlockChange => BlockChange { world, position, block, actor });
persist_struct!(Interaction => Interaction { player, world, target, held });
persist_struct!(ItemUse => ItemUse { player, world, hand, target, item });
persist_enum!(Clicked => Clicked { Block(hit), Entity(entity), Air });
persist_struct!(BlockHit => BlockHit { position, face, is_upper_half });
persist_enum!(Face => Face { Down, Up, North, South, West, East });
persist_struct!(MenuClick => MenuClick { player, key, slot, is_right, is_shifted });
persist_struct!(Impact => Impact { projectile, shooter, world, position, obstacle });
persist_enum!(Target => Obstacle { Entity(entity), Block(position) });

impl Persist for Request {
    type Stored = v2::Request;

    fn store(&self) -> Self::Stored {
        match self {
            Self::Damage(hit @ Damage { weapon: Some(weapon), .. }) => {
                v2::Request::DamageByWeapon { hit: hit.store(), weapon: weapon.store() }
            }
            Self::Damage(hit) => v2::Request::Damage(hit.store()),
            Self::Break(change) => v2::Request::Break(change.store()),
            Self::Place(change) => v2::Request::Place(change.store()),
            Self::Alter(alteration) => v2::Request::Alter(alteration.store()),
            Self::Interact(click) => v2::Request::Interact(click.store()),
            Self::Use(attempt) => v2::Request::Use(attempt.store()),
            Self::Target { mob, target } => v2::Request::Target { mob: mob.store(), target: target.store() },
            Self::Travel { player, cause, to } => {
                v2::Request::Travel { player: player.store(), cause: cause.store(), to: to.store() }
            }
            Self::PickUp { player, item } => v2::Request::PickUp { player: player.store(), item: item.store() },
            Self::Spawns { entities, cause } => {
                v2::Request::Spawns { entities: entities.store(), cause: cause.store() }
            }
            Self::Blast { world, position, source, blocks, drop_chance } => v2::Request::Blast {
                world: world.store(),
                position: position.store(),
                source: source.store(),
                blocks: blocks.store(),
                drop_chance: *drop_chance,
            },
            Self::Loot(loot) => v2::Request::Loot(loot.store()),
        }
    }

    fn load(stored: Self::Stored, version: i32) -> Result<Self, String> {
        Ok(match stored {
            v2::Request::DamageByWeapon { hit, weapon } => {
                Self::Damage(Damage { weapon: Some(Persist::load(weapon, version)?), ..Damage::load(hit, version)? })
            }
            v2::Request::Damage(hit) => Self::Damage(Persist::load(hit, version)?),
            v2::Request::Break(change) => Self::Break(Persist::load(change, version)?),
            v2::Request::Place(change) => Self::Place(Persist::load(change, version)?),
            v2::Request::Alter(alteration) => Self::Alter(Persist::load(alteration, version)?),
            v2::Request::Interact(click) => Self::Interact(Persist::load(click, version)?),
            v2::Request::Use(attempt) => Self::Use(Persist::load(attempt, version)?),
            v2::Request::Target { mob, target } => {
                Self::Target { mob: Persist::load(mob, version)?, target: Persist::load(target, version)? }
            }
            v2::Request::Travel { player, cause, to } => {
                Self::Travel { player: Persist::load(player, version)?, cause, to: Persist::load(to, version)? }
            }
            v2::Request::PickUp { player, item } => {
                Self::PickUp { player: Persist::load(player, version)?, item: Persist::load(item, version)? }
            }
            v2::Request::Spawns { entities, cause } => {
                Self::Spawns { entities: Persist::load(entities, version)?, cause }
            }
            v2::Request::Blast { world, position, source, blocks, drop_chance } => Self::Blast {
                world: Persist::load(world, version)?,
                position: Persist::load(position, version)?,
                source: Persist::load(source, version)?,
                blocks: Persist::load(blocks, version)?,
                drop_chance,
            },
            v2::Request::Loot(loot) => Self::Loot(Persist::load(loot, version)?),
        })
    }
}

/// Only a request has a weapon, and stores it beside the hit.
impl Persist for Damage {
    type Stored = v2::Damage;

    fn store(&self) -> Self::Stored {
        let Self { target, amount, cause, attacker, push, is_players_own, weapon: _ } = self;
        let (target, attacker, push) = (target.store(), attacker.store(), push.store());
        Self::Stored { target, amount: *amount, cause: cause.clone(), attacker, push, is_players_own: *is_players_own }
    }

    fn load(stored: Self::Stored, version: i32) -> Result<Self, String> {
        let v2::Damage { target, amount, cause, attacker, push, is_players_own } = stored;
        let (target, attacker) = (Persist::load(target, version)?, Persist::load(attacker, version)?);
        Ok(Self { target, amount, cause, attacker, push: Persist::load(push, version)?, is_players_own, weapon: None })
    }
}
