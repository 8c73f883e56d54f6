use mortar_data::Face;
use mortar_world::{
    BlockChange, BlockHit, Clicked, Damage, Death, Event, Impact, Interaction, Involved, MenuClick, Request, Target,
};

use super::{persist_enum, persist_struct};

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
});
persist_enum!(Request => Request { Damage(hit), Break(change), Place(change), Interact(click), Target { mob, target } });
persist_struct!(Involved => Involved { author, owners });
persist_struct!(Damage => Damage { target, amount, cause, attacker, push, is_players_own });
persist_struct!(Death => Death { entity, kind, world, position, cause, killer });
persist_struct!(BlockChange => BlockChange { world, position, block, actor });
persist_struct!(Interaction => Interaction { player, world, target, held });
persist_enum!(Clicked => Clicked { Block(hit), Entity(entity), Air });
persist_struct!(BlockHit => BlockHit { position, face, is_upper_half });
persist_enum!(Face => Face { Down, Up, North, South, West, East });
persist_struct!(MenuClick => MenuClick { player, key, slot, is_right, is_shifted });
persist_struct!(Impact => Impact { projectile, shooter, world, position, obstacle });
persist_enum!(Target => Obstacle { Entity(entity), Block(position) });
