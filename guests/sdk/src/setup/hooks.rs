//! The handlers that have a say in what is about to happen.

use super::{Handler, Handler2, Handler3, Setup};
use crate::{
    Blast, BlockChange, BlockClick, BlockPos, ChatMessage, ChatVerdict, CommandVerdict, Damage, DamageVerdict,
    EntityId, Flow, Interaction, ItemStack, Login, Loot, Scope, SignEdit, SignVerdict, SlotClick, Travel,
    TravelVerdict, TypedCommand, Verdict, WorldId,
};

impl<P: 'static> Setup<P> {
    /// Asks `hook` before a block is broken. It is asked about both halves of a door or a bed.
    pub fn break_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, BlockChange, Verdict>) {
        self.handlers.break_hook.add(scope, priority, hook);
        self.subscribe("break-hook", scope, priority);
    }

    /// Asks `hook` before a block is placed, and before a player writes on a sign.
    pub fn place_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, BlockChange, Verdict>) {
        self.handlers.place_hook.add(scope, priority, hook);
        self.subscribe("place-hook", scope, priority);
    }

    /// Asks `hook` when a player right-clicks a block, an entity or the air. A denial takes the click for the plugin.
    pub fn interact_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, Interaction, Verdict>) {
        self.handlers.interact_hook.add(scope, priority, hook);
        self.subscribe("interact-hook", scope, priority);
    }

    /// Asks `hook` when a player clicks a side of a block with either button. A denial takes the click for the plugin.
    pub fn block_click_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, BlockClick, Verdict>) {
        self.handlers.block_click_hook.add(scope, priority, hook);
        self.subscribe("block-click-hook", scope, priority);
    }

    /// Asks `hook` before a hit lands.
    pub fn damage_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, Damage, DamageVerdict>) {
        self.handlers.damage_hook.add(scope, priority, hook);
        self.subscribe("damage-hook", scope, priority);
    }

    /// Asks `hook` before a mob takes a target, with the mob and the target.
    pub fn target_hook(&mut self, scope: Scope, priority: i32, hook: Handler2<P, EntityId, EntityId, Verdict>) {
        self.handlers.target_hook.add(scope, priority, move |plugin, (mob, target)| hook(plugin, mob, target));
        self.subscribe("target-hook", scope, priority);
    }

    /// Asks `hook` before a player speaks.
    pub fn chat_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, ChatMessage, ChatVerdict>) {
        self.handlers.chat_hook.add(scope, priority, hook);
        self.subscribe("chat-hook", scope, priority);
    }

    /// Asks `hook` before a line runs that a player has typed.
    pub fn command_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, TypedCommand, CommandVerdict>) {
        self.handlers.command_hook.add(scope, priority, hook);
        self.subscribe("command-hook", scope, priority);
    }

    /// Asks `hook` before someone joins. A reason turns them away.
    pub fn login_hook(&mut self, priority: i32, hook: Handler<P, Login, Option<String>>) {
        self.handlers.login_hook.add(Scope::All, priority, hook);
        self.subscribe("login-hook", Scope::All, priority);
    }

    /// Asks `hook` when a player joins or respawns, and before `tp` or a plugin's request moves them.
    pub fn travel_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, Travel, TravelVerdict>) {
        self.handlers.travel_hook.add(scope, priority, hook);
        self.subscribe("travel-hook", scope, priority);
    }

    /// Asks `hook` before what a player has typed goes on a sign.
    pub fn sign_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, SignEdit, SignVerdict>) {
        self.handlers.sign_hook.add(scope, priority, hook);
        self.subscribe("sign-hook", scope, priority);
    }

    /// Asks `hook` before a player opens a container.
    pub fn open_hook(&mut self, scope: Scope, priority: i32, hook: Handler3<P, EntityId, WorldId, BlockPos, Verdict>) {
        self.handlers
            .open_hook
            .add(scope, priority, move |plugin, (player, world, container)| hook(plugin, player, world, container));
        self.subscribe("open-hook", scope, priority);
    }

    /// Asks `hook` before a click moves items in a container or in a player's own window.
    pub fn slot_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, SlotClick, Verdict>) {
        self.handlers.slot_hook.add(scope, priority, hook);
        self.subscribe("slot-hook", scope, priority);
    }

    /// Asks `hook` before a player throws items away.
    pub fn drop_hook(&mut self, scope: Scope, priority: i32, hook: Handler2<P, EntityId, ItemStack, Verdict>) {
        self.handlers.drop_hook.add(scope, priority, move |plugin, (player, items)| hook(plugin, player, items));
        self.subscribe("drop-hook", scope, priority);
    }

    /// Asks `hook` before a player picks items up, with the player, the items' entity and the items.
    pub fn pick_up_hook(
        &mut self,
        scope: Scope,
        priority: i32,
        hook: Handler3<P, EntityId, EntityId, ItemStack, Verdict>,
    ) {
        self.handlers
            .pick_up_hook
            .add(scope, priority, move |plugin, (player, entity, items)| hook(plugin, player, entity, items));
        self.subscribe("pick-up-hook", scope, priority);
    }

    /// Asks `hook` before a player swaps what their hands hold.
    pub fn swap_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, EntityId, Verdict>) {
        self.handlers.swap_hook.add(scope, priority, hook);
        self.subscribe("swap-hook", scope, priority);
    }

    /// Asks `hook` about entities that have just appeared, with the cause. Those that it returns go again.
    pub fn spawn_hook(&mut self, scope: Scope, priority: i32, hook: Handler2<P, Vec<EntityId>, String, Vec<EntityId>>) {
        self.handlers.spawn_hook.add(scope, priority, move |plugin, (entities, cause)| hook(plugin, entities, cause));
        self.subscribe("spawn-hook", scope, priority);
    }

    /// Asks `hook` before a blast breaks blocks. Those that it returns stay.
    pub fn explosion_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, Blast, Vec<BlockPos>>) {
        self.handlers.explosion_hook.add(scope, priority, hook);
        self.subscribe("explosion-hook", scope, priority);
    }

    /// Asks `hook` what a break or a death drops. With `None`, it stays as it is.
    pub fn loot_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, Loot, Option<Vec<ItemStack>>>) {
        self.handlers.loot_hook.add(scope, priority, hook);
        self.subscribe("loot-hook", scope, priority);
    }

    /// Asks `hook` before water or lava spreads. Without one, the plugin's place hook is asked, with no actor.
    pub fn flow_hook(&mut self, scope: Scope, priority: i32, hook: Handler<P, Flow, Verdict>) {
        self.handlers.flow_hook.add(scope, priority, hook);
        self.subscribe("flow-hook", scope, priority);
    }

    /// Asks `hook` before a player eats, drinks or throws an item, or uses a bucket or flint and steel.
    pub fn use_hook(&mut self, scope: Scope, priority: i32, hook: Handler2<P, EntityId, ItemStack, Verdict>) {
        self.handlers.use_hook.add(scope, priority, move |plugin, (player, item)| hook(plugin, player, item));
        self.subscribe("use-hook", scope, priority);
    }
}
