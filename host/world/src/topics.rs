//! The families of events and hooks that a plugin can subscribe to.

use mortar_data::{Error, Result, nearest};
use serde::Serialize;

macro_rules! topics {
    (events { $($event:ident = $event_name:literal),* } hooks { $($hook:ident = $hook_name:literal),* }) => {
        /// A family of events, or a hook.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub enum Topic {
            $($event,)*
            $($hook,)*
        }

        impl Topic {
            const ALL: &[(Self, &str)] = &[$((Self::$event, $event_name),)* $((Self::$hook, $hook_name),)*];

            /// Whether plugins are asked about it beforehand, rather than told afterwards.
            pub fn is_hook(self) -> bool {
                matches!(self, $(Self::$hook)|*)
            }
        }
    };
}

// The WIT and the save know each topic by this name.
topics! {
    events {
        Ticks = "ticks", Players = "players", Spawns = "spawns", Damages = "damages", Deaths = "deaths",
        Removals = "removals", ProjectileHits = "projectile-hits", BlockChanges = "block-changes", Swings = "swings",
        MenuClicks = "menu-clicks", Start = "start", Completions = "completions", Chats = "chats", Moves = "moves",
        Teleports = "teleports", Steps = "steps", PlayerChanges = "player-changes", Departures = "departures",
        Windows = "windows", Drops = "drops", PickUps = "pick-ups", Leases = "leases", Plugins = "plugins",
        Worlds = "worlds", Uses = "uses"
    }
    hooks {
        BreakHook = "break-hook", PlaceHook = "place-hook", InteractHook = "interact-hook", DamageHook = "damage-hook",
        TargetHook = "target-hook", ChatHook = "chat-hook", CommandHook = "command-hook", LoginHook = "login-hook",
        TravelHook = "travel-hook", BlockClickHook = "block-click-hook", SignHook = "sign-hook", OpenHook = "open-hook",
        SlotHook = "slot-hook", DropHook = "drop-hook", PickUpHook = "pick-up-hook", SwapHook = "swap-hook",
        SpawnHook = "spawn-hook", ExplosionHook = "explosion-hook", LootHook = "loot-hook", FlowHook = "flow-hook",
        UseHook = "use-hook"
    }
}

impl Topic {
    /// Returns the name that the WIT and the save know it by.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Finds a topic by its name, with an error that suggests another.
    pub fn parse(name: &str) -> Result<Self> {
        Self::ALL.iter().find_map(|&(topic, known)| (known == name).then_some(topic)).ok_or_else(|| {
            let near = nearest(name, Self::ALL.iter().map(|&(_, known)| known));
            let hint = near.map(|near| format!("; did you mean {near}?")).unwrap_or_default();
            Error::NotFound(format!("there is no topic \"{name:.80}\"{hint}"))
        })
    }
}

/// A set of topics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topics(u64);

const _: () = assert!(Topic::ALL.len() <= u64::BITS as usize);

impl Topics {
    /// Whether a topic is in the set.
    #[inline]
    pub fn contains(self, topic: Topic) -> bool {
        self.0 >> topic as u32 & 1 == 1
    }
}

impl FromIterator<Topic> for Topics {
    fn from_iter<I: IntoIterator<Item = Topic>>(topics: I) -> Self {
        Self(topics.into_iter().fold(0, |bits, topic| bits | 1 << topic as u32))
    }
}
