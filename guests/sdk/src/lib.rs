//! What a Mortar plugin depends on: write a struct and its handlers, and name it in [`plugin!`].
//!
//! ```no_run
//! use mortar_sdk::prelude::*;
//!
//! struct Greeter {
//!     greetings: Durable<u32>,
//! }
//!
//! impl Plugin for Greeter {
//!     const NAME: &str = "greeter";
//!
//!     fn resume() -> Result<Self> {
//!         Ok(Self { greetings: Durable::open("greetings")? })
//!     }
//!
//!     fn setup(on: &mut Setup<Self>) {
//!         on.command("greet", "Says hello", Self::greet).arg("name", Kind::Word);
//!     }
//! }
//!
//! impl Greeter {
//!     fn greet(&mut self, call: &mut Call) -> Result<Reply> {
//!         let name: String = call.arg()?;
//!         *self.greetings.edit() += 1;
//!         Ok(Reply::text(format!("&aHello, {name}! That makes {}.", *self.greetings)))
//!     }
//! }
//!
//! mortar_sdk::plugin!(Greeter);
//! ```
//!
//! The host may throw the struct away between any two calls, so keep what must last in [`Durable`] and [`DurableMap`].
//! The modules named after the WIT's interfaces, such as [`entities`] and [`display`], are the host's functions.

#![warn(missing_docs)]

mod command;
mod durable;
#[doc(hidden)]
pub mod exports;
mod failure;
mod geometry;
mod items;
mod plugin;
mod setup;

pub mod blocks;
pub mod clock;
pub mod columns;
pub mod config;
pub mod content;
pub mod display;
pub mod generator;
pub mod http;
pub mod leases;
pub mod log;
pub mod messaging;
pub mod random;
pub mod requests;
pub mod text;
pub mod worlds;

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit",
        world: "plugin",
        pub_export_macro: true,
        export_macro_name: "export_bindings",
        default_bindings_module: "::mortar_sdk::bindings",
        additional_derives: [PartialEq, serde::Serialize, serde::Deserialize],
        additional_derives_ignore: ["entity-info", "behaviour"],
    });
}

pub use bindings::{
    exports::mortar::plugin::{
        activity_events::{Departure, Movement, PlayerChange},
        chat_hooks::ChatVerdict,
        click_hooks::BlockClick,
        command_hooks::{CommandVerdict, TypedCommand},
        damage_hooks::DamageVerdict,
        entity_events::Death,
        explosion_hooks::Blast,
        flow_hooks::Flow,
        interact_hooks::{Clicked, Interaction},
        inventory_events::Window,
        inventory_hooks::SlotClick,
        login_hooks::Login,
        loot_hooks::{Loot, LootSource},
        menu_events::MenuClick,
        projectile_events::{Impact, Obstacle},
        sign_hooks::{SignEdit, SignVerdict},
        travel_hooks::{Travel, TravelVerdict},
        use_events::ItemUse,
    },
    mortar::plugin::{
        budget, combat,
        commands::{self, Kind},
        crafting, entities, fields, files, menus, mobs, names, players, state,
        subscriptions::{self, Scope},
        timers,
        types::{
            BlockChange, BlockPos, BlockState, ChatMessage, Damage, EntityId, Error, Face, ItemStack, Location, Skin,
            Vec3, Verdict, WorldId,
        },
    },
};
pub use command::{Call, CommandBuilder, FromArgument, Reply};
pub use durable::{Durable, DurableMap, Edit};
pub use failure::{Failure, Result};
#[doc(hidden)]
pub use include_dir;
pub use plugin::{Grant, Plugin, refuse_foreign_world};
pub use serde_json::json;
pub use setup::{LeaseEvent, PlayerEvent, Setup};

/// Everything that most plugins use. The types that are new since 1.0.0 are in the crate's root, where they cannot
/// clash with a plugin's own.
pub mod prelude {
    pub use crate::{
        BlockChange, BlockPos, BlockState, Call, Clicked, Damage, DamageVerdict, Death, Durable, DurableMap, EntityId,
        Failure, Grant, Impact, Interaction, ItemStack, Kind, MenuClick, Obstacle, PlayerEvent, Plugin, Reply, Result,
        Scope, Setup, Vec3, Verdict, WorldId, blocks, budget, clock, columns, combat, commands, config, display,
        entities, fail, fields, files, http, json, leases, log, menus, messaging, mobs, names, players, random,
        refuse_foreign_world, requests, timers, worlds,
    };
}
