//! Every handler of a plugin, by the export that calls it.

use crate::{
    Blast, BlockChange, BlockClick, BlockPos, ChatMessage, ChatVerdict, CommandVerdict, Damage, DamageVerdict, Death,
    Departure, EntityId, Flow, Impact, Interaction, ItemStack, ItemUse, LeaseEvent, Login, Loot, MenuClick, Movement,
    PlayerChange, PlayerEvent, Result, Scope, SignEdit, SignVerdict, SlotClick, Travel, TravelVerdict, TypedCommand,
    Verdict, Window, WorldId,
    bindings::{exports::mortar::plugin::reply_events::Reply, mortar::plugin::subscriptions},
    http::Response,
};

type Boxed<P, Event, Answer> = Box<dyn Fn(&mut P, Event) -> Result<Answer>>;

/// The handlers of one export, in the order in which they were added.
pub(crate) struct List<P, Event, Answer = ()>(Vec<(Scope, i32, Boxed<P, Event, Answer>)>);

impl<P, Event, Answer> List<P, Event, Answer> {
    pub fn add(&mut self, scope: Scope, priority: i32, handler: impl Fn(&mut P, Event) -> Result<Answer> + 'static) {
        self.0.push((scope, priority, Box::new(handler)));
    }

    /// Lists the handlers that the host's call is meant for. It calls once for each priority, with the widest scope.
    pub fn due(&self) -> impl Iterator<Item = &Boxed<P, Event, Answer>> {
        let occasion = (self.0.len() > 1).then(subscriptions::current);
        let is_due = move |scope: Scope, priority: i32| {
            occasion.is_none_or(|it| {
                it.priority == priority && (scope == Scope::All || (scope == Scope::Owned && it.is_owned))
            })
        };
        self.0.iter().filter(move |(scope, priority, _)| is_due(*scope, *priority)).map(|(.., handler)| handler)
    }
}

macro_rules! handlers {
    ($($name:ident: $event:ty $(=> $answer:ty)?,)*) => {
        pub(crate) struct Handlers<P> {
            $(pub $name: List<P, $event $(, $answer)?>,)*
        }

        impl<P> Default for Handlers<P> {
            fn default() -> Self {
                Self { $($name: List(Vec::new()),)* }
            }
        }
    };
}

handlers! {
    start: (),
    tick: u64,
    timer: String,
    named_event: (String, String, String),
    request: (u64, String, String, String),
    reply: Reply,
    http_response: (String, Result<Response, String>),
    plugin: (String, bool),
    world: (WorldId, bool),
    menu_click: MenuClick,
    player: (EntityId, PlayerEvent),
    departure: Departure,
    lease: LeaseEvent,
    chat: ChatMessage,
    moves: Vec<Movement>,
    teleport: Movement,
    step: (EntityId, BlockPos),
    player_change: (EntityId, PlayerChange),
    window: (EntityId, Window, bool),
    drop: (EntityId, EntityId, ItemStack),
    pick_up: (EntityId, ItemStack),
    item_use: ItemUse,
    swing: EntityId,
    spawn: (EntityId, Option<EntityId>),
    damage: (Damage, Option<f64>),
    death: Death,
    removal: EntityId,
    projectile_hit: Impact,
    block_break: (BlockChange, bool),
    block_place: (BlockChange, bool),
    suggest: (Option<EntityId>, String, String) => Vec<String>,
    break_hook: BlockChange => Verdict,
    place_hook: BlockChange => Verdict,
    interact_hook: Interaction => Verdict,
    damage_hook: Damage => DamageVerdict,
    target_hook: (EntityId, EntityId) => Verdict,
    chat_hook: ChatMessage => ChatVerdict,
    command_hook: TypedCommand => CommandVerdict,
    login_hook: Login => Option<String>,
    travel_hook: Travel => TravelVerdict,
    block_click_hook: BlockClick => Verdict,
    sign_hook: SignEdit => SignVerdict,
    open_hook: (EntityId, WorldId, BlockPos) => Verdict,
    slot_hook: SlotClick => Verdict,
    drop_hook: (EntityId, ItemStack) => Verdict,
    pick_up_hook: (EntityId, EntityId, ItemStack) => Verdict,
    swap_hook: EntityId => Verdict,
    spawn_hook: (Vec<EntityId>, String) => Vec<EntityId>,
    explosion_hook: Blast => Vec<BlockPos>,
    flow_hook: Flow => Verdict,
    use_hook: (EntityId, ItemStack) => Verdict,
    loot_hook: Loot => Option<Vec<ItemStack>>,
}
