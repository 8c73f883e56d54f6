//! The exports that ask for an answer, and how the answers of several handlers make one.

use super::{Exports, PluginCrate};
use crate::{
    Blast, BlockChange, BlockClick, BlockPos, ChatMessage, ChatVerdict, CommandVerdict, Damage, DamageVerdict,
    EntityId, Flow, Interaction, ItemStack, Login, Loot, SignEdit, SignVerdict, SlotClick, Travel, TravelVerdict,
    TypedCommand, Verdict, WorldId, bindings::exports::mortar::plugin as exported,
};

/// Each row has an export's signature, the list of handlers that it asks, what they are handed, the answer if there are
/// none, and how to take in each answer.
macro_rules! hooks {
    ($($interface:ident {
        $($export:ident($($name:ident: $type:ty),*) -> $answer:ty => $list:ident $event:expr, $usual:expr, $merge:expr;)*
    })*) => {$(
        impl<S: PluginCrate> exported::$interface::Guest for Exports<S> {
            $(fn $export($($name: $type),*) -> $answer {
                Self::ask(|on| &on.$list, $event, $usual, $merge)
            })*
        }
    )*};
}

/// Takes in a verdict that can allow, change the event through `$apply`, or else end the asking.
macro_rules! changeable {
    ($verdict:ident::$change:ident, |$event:ident, $new:ident| $apply:expr) => {
        |$event, whole, answer| {
            match &answer {
                $verdict::Allow => return true,
                $verdict::$change($new) => $apply,
                _ => {}
            }
            *whole = answer;
            matches!(whole, $verdict::$change(_))
        }
    };
}

hooks! {
    block_hooks {
        allow_break(change: BlockChange) -> Verdict => break_hook change, Verdict::Allow, until_denied;
        allow_place(change: BlockChange) -> Verdict => place_hook change, Verdict::Allow, until_denied;
    }
    interact_hooks { allow_interaction(it: Interaction) -> Verdict => interact_hook it, Verdict::Allow, until_denied; }
    click_hooks { allow_block_click(it: BlockClick) -> Verdict => block_click_hook it, Verdict::Allow, until_denied; }
    target_hooks {
        allow_target(mob: EntityId, target: EntityId) -> Verdict => target_hook (mob, target), Verdict::Allow, until_denied;
    }
    inventory_hooks {
        allow_open(player: EntityId, world: WorldId, container: BlockPos) -> Verdict =>
            open_hook (player, world, container), Verdict::Allow, until_denied;
        allow_slot_click(click: SlotClick) -> Verdict => slot_hook click, Verdict::Allow, until_denied;
        allow_drop(player: EntityId, items: ItemStack) -> Verdict => drop_hook (player, items), Verdict::Allow, until_denied;
        allow_pick_up(player: EntityId, entity: EntityId, items: ItemStack) -> Verdict =>
            pick_up_hook (player, entity, items), Verdict::Allow, until_denied;
        allow_swap_hands(player: EntityId) -> Verdict => swap_hook player, Verdict::Allow, until_denied;
    }
    damage_hooks {
        allow_damage(hit: Damage) -> DamageVerdict => damage_hook hit, DamageVerdict::Allow,
            changeable!(DamageVerdict::Change, |hit, amount| hit.amount = *amount);
    }
    chat_hooks {
        allow_chat(message: ChatMessage) -> ChatVerdict => chat_hook message, ChatVerdict::Allow,
            changeable!(ChatVerdict::Change, |message, new| *message = new.clone());
    }
    command_hooks {
        allow_command(command: TypedCommand) -> CommandVerdict => command_hook command, CommandVerdict::Allow,
            changeable!(CommandVerdict::Rewrite, |command, line| rewrite(command, line));
    }
    travel_hooks {
        allow_travel(travel: Travel) -> TravelVerdict => travel_hook travel, TravelVerdict::Allow,
            changeable!(TravelVerdict::Redirect, |travel, place| travel.to = *place);
    }
    sign_hooks {
        allow_sign(edit: SignEdit) -> SignVerdict => sign_hook edit, SignVerdict::Allow,
            changeable!(SignVerdict::Change, |edit, lines| edit.lines.clone_from(lines));
    }
    login_hooks {
        refuse_login(login: Login) -> Option<String> => login_hook login, None, |_, whole, reason| {
            *whole = reason;
            whole.is_none()
        };
    }
    loot_hooks {
        change_loot(loot: Loot) -> Option<Vec<ItemStack>> => loot_hook loot, None, |loot, whole, items| {
            if let Some(items) = items {
                loot.items.clone_from(whole.insert(items));
            }
            true
        };
    }
    spawn_hooks {
        refuse_spawns(ids: Vec<EntityId>, cause: String) -> Vec<EntityId> => spawn_hook (ids, cause), Vec::new(), gather;
    }
    flow_hooks { allow_flow(flow: Flow) -> Verdict => flow_hook flow, Verdict::Allow, until_denied; }
    use_hooks {
        allow_use(player: EntityId, item: ItemStack) -> Verdict => use_hook (player, item), Verdict::Allow, until_denied;
    }
    explosion_hooks { spare_blocks(blast: Blast) -> Vec<BlockPos> => explosion_hook blast, Vec::new(), gather; }
    completions {
        complete(player: Option<EntityId>, name: String, line: String) -> Vec<String> =>
            suggest (player, name, line), Vec::new(), gather;
    }
}

fn until_denied<Event>(_: &mut Event, whole: &mut Verdict, answer: Verdict) -> bool {
    *whole = answer;
    answer == Verdict::Allow
}

fn gather<Event, T>(_: &mut Event, whole: &mut Vec<T>, answer: Vec<T>) -> bool {
    whole.extend(answer);
    true
}

fn rewrite(command: &mut TypedCommand, line: &str) {
    command.name = line.split_whitespace().next().unwrap_or_default().to_lowercase();
    line.clone_into(&mut command.line);
}
