"""Every event and hook, as a decorator. A handler takes the parameters of the export that is named here.

A hook that returns `None` has no objection.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from wit_world import exports
from wit_world.exports import chat_hooks, command_hooks, damage_hooks, sign_hooks, travel_hooks
from wit_world.imports import subscriptions

from ._lifecycle import register
from ._topics import changing_hook, event, first_answer, gathering_hook, hook
from .http import Response

Suggester = TypeVar("Suggester", bound=Callable[[int | None, str], list[str]])
Listener = TypeVar("Listener", bound=Callable[[Any, str], None])
Receiver = TypeVar("Receiver", bound=Callable[[Response, str], None])

start = event(exports.Lifecycle.start, "start")
"""The server starts, the plugin is added or enabled, or a swap brings this handler or new data files."""
tick = event(exports.TickEvents.on_tick, "ticks")
"""Once a tick, before physics."""
timer = event(exports.TimerEvents.on_timer, None)
"""One of the plugin's timers has fired."""
menu_click = event(exports.MenuEvents.on_click, None)
"""A player has clicked an item in one of the plugin's menus."""
join = event(exports.PlayerEvents.on_join, "players")
"""A player has come online."""
leave = event(exports.PlayerEvents.on_leave, "players")
"""A player has gone offline, so their id is stale. `departure` has their key."""
respawn = event(exports.PlayerEvents.on_respawn, "players")
"""A dead player is back."""
world_change = event(exports.PlayerEvents.on_world_change, "players")
"""A player has moved to another world."""
lease_return = event(exports.LeaseEvents.on_return, "leases")
"""A borrowed player who had dropped out is back, under a new id."""
lease_end = event(exports.LeaseEvents.on_end, "leases")
"""The host has ended one of the plugin's leases."""
plugin = event(exports.ServerEvents.on_plugin, "plugins")
"""Another plugin has started or stopped."""
world = event(exports.ServerEvents.on_world, "worlds")
"""A world was made or removed."""
departure = event(exports.ActivityEvents.on_departure, "departures")
"""A player has gone offline. It has their key and their last place."""
moves = event(exports.ActivityEvents.on_moves, "moves")
"""Once a tick, for each world in which players have moved."""
teleport = event(exports.ActivityEvents.on_teleport, "teleports")
"""A player was put somewhere else, by any means."""
step = event(exports.ActivityEvents.on_step, "steps")
"""A player has stepped onto a pressure plate."""
player_change = event(exports.ActivityEvents.on_change, "player-changes")
"""A player crouches, sprints, flies, holds another slot or has another game mode."""
chat = event(exports.ChatEvents.on_chat, "chats")
"""A player has spoken. The message is as the hooks left it."""
window = event(exports.InventoryEvents.on_window, "windows")
"""A container, or one of the plugin's menus, has opened or closed for a player."""
drop = event(exports.InventoryEvents.on_drop, "drops")
"""A player has thrown items away."""
pick_up = event(exports.InventoryEvents.on_pick_up, "pick-ups")
"""A player has picked items up."""
item_use = event(exports.UseEvents.on_use, "uses")
"""A player has eaten, drunk, thrown, shot or otherwise used an item."""
swing = event(exports.SwingEvents.on_swing, "swings")
"""A player has swung their main hand."""
spawn = event(exports.EntityEvents.on_spawn, "spawns")
"""Something other than this plugin has spawned an entity."""
damage = event(exports.EntityEvents.on_damage, "damages")
"""A hit is settled. `dealt` is `None` if it was refused."""
death = event(exports.EntityEvents.on_death, "deaths")
"""An entity has died."""
removal = event(exports.EntityEvents.on_remove, "removals")
"""Something other than this plugin has taken an entity away without a death."""
projectile_hit = event(exports.ProjectileEvents.on_hit, "projectile-hits")
"""A projectile has met a block or an entity."""
block_break = event(exports.BlockEvents.on_break, "block-changes")
"""Breaking a block is settled. `done` is false if it was refused."""
block_place = event(exports.BlockEvents.on_place, "block-changes")
"""Placing a block is settled. `done` is false if it was refused."""

break_hook = hook(exports.BlockHooks.allow_break, "break-hook")
"""A block is about to be broken."""
place_hook = hook(exports.BlockHooks.allow_place, "place-hook")
"""A block is about to be placed, or a sign to be written on."""
interact_hook = hook(exports.InteractHooks.allow_interaction, "interact-hook")
"""A player right-clicks a block, an entity or the air. A denial takes the click for the plugin."""
block_click_hook = hook(exports.ClickHooks.allow_block_click, "block-click-hook")
"""A player clicks a side of a block, with either button. A denial takes the click for the plugin."""
target_hook = hook(exports.TargetHooks.allow_target, "target-hook")
"""A mob is about to take a target."""
open_hook = hook(exports.InventoryHooks.allow_open, "open-hook")
"""A player is about to open a container."""
slot_hook = hook(exports.InventoryHooks.allow_slot_click, "slot-hook")
"""A click is about to move items, in a container or in a player's own window."""
drop_hook = hook(exports.InventoryHooks.allow_drop, "drop-hook")
"""A player is about to throw items away."""
pick_up_hook = hook(exports.InventoryHooks.allow_pick_up, "pick-up-hook")
"""A player is about to pick items up."""
use_hook = hook(exports.UseHooks.allow_use, "use-hook")
"""A player is about to eat, drink or throw an item, or to use a bucket or flint and steel."""
flow_hook = hook(exports.FlowHooks.allow_flow, "flow-hook")
"""Water or lava is about to spread. Without this hook, the place hook is asked, with no actor."""
swap_hook = hook(exports.InventoryHooks.allow_swap_hands, "swap-hook")
"""A player is about to swap what their hands hold."""

spawn_hook = gathering_hook(exports.SpawnHooks.refuse_spawns, "spawn-hook")
"""Entities have just appeared. Those that are returned go again."""
explosion_hook = gathering_hook(exports.ExplosionHooks.spare_blocks, "explosion-hook")
"""A blast is about to break blocks. Those that are returned stay."""

login_hook = first_answer(exports.LoginHooks.refuse_login, "login-hook", None)
"""Someone is about to join. A reason turns them away."""
loot_hook = changing_hook(
    exports.LootHooks.change_loot, "loot-hook", None, list, lambda loot, items: replace(loot, items=items)
)
"""A break or a death is about to drop items. Those that are returned drop instead."""
damage_hook = changing_hook(
    exports.DamageHooks.allow_damage,
    "damage-hook",
    damage_hooks.DamageVerdict_Allow(),
    damage_hooks.DamageVerdict_Change,
    lambda hit, change: replace(hit, amount=change.value),
)
"""A hit is about to land."""
chat_hook = changing_hook(
    exports.ChatHooks.allow_chat,
    "chat-hook",
    chat_hooks.ChatVerdict_Allow(),
    chat_hooks.ChatVerdict_Change,
    lambda _, change: change.value,
)
"""A player is about to speak."""
command_hook = changing_hook(
    exports.CommandHooks.allow_command,
    "command-hook",
    command_hooks.CommandVerdict_Allow(),
    command_hooks.CommandVerdict_Rewrite,
    lambda typed, new: replace(typed, name=new.value.strip().partition(" ")[0].lower(), line=new.value),
)
"""A line that a player typed is about to run."""
travel_hook = changing_hook(
    exports.TravelHooks.allow_travel,
    "travel-hook",
    travel_hooks.TravelVerdict_Allow(),
    travel_hooks.TravelVerdict_Redirect,
    lambda travel, redirect: replace(travel, to=redirect.value),
)
"""A player is about to arrive somewhere."""
sign_hook = changing_hook(
    exports.SignHooks.allow_sign,
    "sign-hook",
    sign_hooks.SignVerdict_Allow(),
    sign_hooks.SignVerdict_Change,
    lambda edit, change: replace(edit, lines=change.value),
)
"""What a player has typed is about to go on a sign."""

_any_completion = gathering_hook(exports.Completions.complete, "completions")
_any_named_event = event(exports.NamedEvents.on_event, None)
_any_response = event(exports.HttpEvents.on_response, None)


def suggest(name: str) -> Callable[[Suggester], Suggester]:
    """Someone presses Tab on an `arg.suggested(name)`. The handler gets the player and the line, and returns words."""

    def add(handler: Suggester) -> Suggester:
        _any_completion(lambda player, asked, line: handler(player, line) if asked == name else None)
        return handler

    return add


def named_event(name: str) -> Callable[[Listener], Listener]:
    """A plugin has published the event `name`. The handler gets its payload, which it must check, and its source."""

    def add(handler: Listener) -> Listener:
        register(lambda: subscriptions.named_event(name, True))
        _any_named_event(lambda sent, source, text: handler(json.loads(text), source) if sent == name else None)
        return handler

    return add


def http_response(handler: Receiver) -> Receiver:
    """A request of `http.send` has ended, with a response or without. The handler also gets its context."""
    _any_response(lambda _, context, outcome: handler(Response.of(outcome), context))
    return handler
