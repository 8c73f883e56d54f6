//! What the server sends: each function adds one packet to a buffer of [`Frames`](crate::Frames).
//!
//! An `entity` is the id that the client knows it by, which is never 0. Text is in Mortar's markup. Where a packet
//! would make the game disconnect for some types of entity, its function takes the type and sends nothing for those.

mod block_entities;
mod blocks;
mod chunk;
mod commands;
mod display;
mod entities;
mod joining;
mod light;
mod metadata;
mod movement;
mod player;
mod player_list;
mod recipes;
mod senses;
mod windows;

pub use block_entities::block_entity;
pub use blocks::{
    acknowledge_blocks, block_action, block_broken, block_update, block_updates, chunk_batch_end, chunk_batch_start,
    crack, open_sign, potion_splash, unload_chunk, view_centre, world_event,
};
pub use chunk::chunk;
pub use commands::{CommandNode, NodeKind, declare_commands, suggestions};
pub use display::{
    BarColour, SIDEBAR_LINES, action_bar, add_boss_bar, add_sidebar, boss_bar_colour, boss_bar_progress,
    boss_bar_title, chat, remove_boss_bar, remove_sidebar, sidebar_line, sidebar_title, title, title_step,
};
pub use entities::{
    Animation, Attribute, EntityStatus, Spawn, add_effect, animation, attributes, collect_item, damage_event,
    entity_status, equipment, modified_attribute, passengers, remove_effect, remove_entities, spawn_entity,
};
pub use joining::{
    ServerStatus, begin_configuration, configuration_disconnect, encryption_request, finish_configuration,
    login_disconnect, login_plugin_request, login_success, set_compression, status, status_pong,
};
pub use light::chunk_light;
pub use metadata::{Billboard, EntityFlags, Metadata, Pose, metadata};
pub use movement::{
    Angle, WirePosition, entity_velocity, move_and_turn_entity, move_entity, sync_entity, turn_entity, turn_head,
};
pub use player::{
    Abilities, GameEvent, JoinGame, WorldView, abilities, connect_to_server, custom_payload, death_screen, difficulty,
    disconnect, experience, game_event, health, join_game, keep_alive, pong, respawn, spawn_position, statistics,
    teleport, time,
};
pub use player_list::{
    ListedPlayer, Team, add_player, add_team, player_game_mode, player_latencies, player_list_name, player_list_text,
    remove_player, remove_team,
};
pub use recipes::{RecipeDisplay, RecipeLayout, ghost_recipe, recipe_book, recipe_book_settings};
pub use senses::{Particles, SoundCategory, entity_sound, particles, sound, stop_sound};
pub use windows::{
    PLAYER_WINDOW, close_window, furnace_gauges, held_slot, open_chest, open_crafting_table, open_furnace, set_cursor,
    set_slot, window_items,
};

pub use crate::stacks::Marks;
