//! What a death gives, says and runs.

use mortar_sdk::prelude::*;

use super::boss::Spot;
use super::fight::Fight;
use super::scene;
use crate::files::loot::{Loot, Prize};
use crate::files::routines::Command;
use crate::rules::powers::PowerAction;
use crate::rules::text::{Values, without_colours};
use crate::rules::up;

/// The host does not tell an item's, so each is tried in turn.
const STACK_SIZES: [u32; 3] = [64, 16, 1];
/// One death drops at most this many stacks, so that its fuel stays within a tick's.
const MOST_STACKS: usize = 1_000;
/// The host queues no more.
const MOST_COMMANDS: usize = 256;
const MOST_MESSAGES: usize = 1_000;

/// What is left of the limits above.
struct Room {
    stacks: usize,
    commands: usize,
}

impl Fight<'_> {
    pub fn reward_damagers(&mut self) {
        let names: Vec<&str> = self.boss.threat.names().collect();
        let online: Vec<(EntityId, &str)> =
            names.iter().filter_map(|&name| Some((players::find(name)?, name))).collect();
        let ranks = Values::default().with_damagers(&self.boss.threat);
        if !names.is_empty() {
            self.tell_of_death(&ranks.clone().with_players(&names.join(", ")), &online);
        }

        let mut room = Room { stacks: MOST_STACKS, commands: MOST_COMMANDS };
        let Vec3 { x, y, z } = self.spot.position;
        let values =
            ranks.with_death(self.boss.level, &without_colours(&self.name()), &self.spot.world_name(), [x, y, z]);
        for command in &self.file.commands.death {
            if command.template.contains("$players") {
                for name in names.iter().take(room.commands) {
                    run(command, &values.clone().with_players(name), &mut room);
                }
            } else {
                run(command, &values, &mut room);
            }
        }

        let rolls = 1 + self.file.powers().filter(|power| power.actions.contains(&PowerAction::RollLootAgain)).count();
        for &(player, name) in &online {
            for loot in (0..rolls).flat_map(|_| &self.file.loot) {
                let permitted = |permission: &str| players::has_permission(player, permission) == Ok(true);
                if loot.permission.as_deref().is_none_or(permitted) && scene::happens(loot.chance) {
                    self.award(loot, player, name, &mut room);
                }
            }
        }
        if room.stacks == 0 || room.commands == 0 {
            log::warn(format_args!(
                "a death gives at most {MOST_STACKS} stacks and {MOST_COMMANDS} commands, which {} has reached",
                self.file.file_name()
            ));
        }
    }

    pub fn run_commands(&self, commands: &[Command], values: &Values) {
        let mut room = Room { stacks: 0, commands: MOST_COMMANDS };
        commands.iter().for_each(|command| run(command, values, &mut room));
    }

    fn tell_of_death(&self, values: &Values, damagers: &[(EntityId, &str)]) {
        let lines = self.file.messages.death.iter().filter_map(|line| values.fill(line));
        for line in lines.take(MOST_MESSAGES / damagers.len().max(1)) {
            if self.file.messages.are_announced {
                self.announce(&line);
            } else {
                damagers.iter().for_each(|&(player, _)| _ = display::tell(player, &line));
            }
        }
    }

    fn award(&self, loot: &Loot, player: EntityId, name: &str, room: &mut Room) {
        let (item, count) = match &loot.prize {
            Prize::Command(command) => {
                let values = Values::default().with("%player%", name);
                return (0..loot.amount).take(room.commands).for_each(|_| run(command, &values, room));
            }
            _ if room.stacks == 0 => return,
            Prize::Custom(file) => (self.plugin.library.item_in_play(&file.id), loot.amount),
            Prize::Item(item) => (Some(ItemStack::of(item)), loot.amount),
            Prize::Coins(coins) => {
                let coin = ItemStack { name: Some("&6Elite Coin".into()), ..ItemStack::of("gold_nugget") };
                (Some(coin), coins.saturating_mul(loot.amount))
            }
        };
        // Someone who has left the world would never see it, and a boss can die in the void.
        let is_within_reach = |at: &Spot| at.world == self.spot.world && self.spot.position.y >= -64.0;
        let spot = Spot::of(player).filter(|at| !is_within_reach(at)).unwrap_or(self.spot);
        item.into_iter().for_each(|item| drop_for(player, spot, &item, count, room));
    }
}

/// Only that player sees it, and so only they can pick it up.
fn drop_for(player: EntityId, spot: Spot, item: &ItemStack, mut count: u32, room: &mut Room) {
    for size in STACK_SIZES {
        while count > 0 && room.stacks > 0 {
            room.stacks -= 1;
            let stack = ItemStack { count: count.min(size) as u8, ..item.clone() };
            let Ok(dropped) = entities::drop_items(spot.world, spot.position + up(0.5), &stack) else { break };
            let _ = entities::set_viewers(dropped, Some(&[player]));
            count -= u32::from(stack.count);
        }
    }
}

fn run(command: &Command, values: &Values, room: &mut Room) {
    if room.commands == 0 || !scene::happens(command.chance) {
        return;
    }
    let Some(line) = values.fill(&command.template) else { return };
    room.commands -= 1;
    match commands::run_as_console(&line) {
        Ok(()) => {}
        // The host has logged the grant that is missing.
        Err(mortar_sdk::Error::Denied(_)) => {}
        Err(cause) => log::warn(format_args!("a boss's command was not run: {}", cause.message())),
    }
}
