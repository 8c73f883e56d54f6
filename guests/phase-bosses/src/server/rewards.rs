//! What a death gives, says and runs.

use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;
use serde::{Deserialize, Serialize};

use super::boss::{BossId, Spot};
use super::fight::Fight;
use super::{body, clock, scene};
use crate::files::loot::{Loot, Prize};
use crate::files::routines::Command;
use crate::rules::text::{Values, styled, without_colours};
use crate::rules::{damage, drops, up};
use crate::script::Deed;

/// The host does not tell an item's, so each is tried in turn.
const STACK_SIZES: [u32; 3] = [64, 16, 1];
/// One death drops at most this many stacks, so that its fuel stays within a tick's.
const MOST_STACKS: usize = 1_000;
/// The host queues no more.
const MOST_COMMANDS: usize = 256;
const MOST_MESSAGES: usize = 1_000;
/// The mob's own drops come after the file's loot, which so gets the first free slots.
const VANILLA_DELAY_TICKS: u64 = 5;
const COINS_PER_LEVEL: f64 = 2.0;
/// `bonus_coins` pays those who dealt more than this share of the boss's health.
const PAID_SHARE: f64 = 0.1;

/// What a mob of the game drops, for anyone to pick up.
#[derive(Serialize, Deserialize)]
pub struct Drops(BossId, String, WorldId, [f32; 3]);

impl Drops {
    pub fn scatter(self) {
        let Self(_, kind, world, [x, y, z]) = self;
        for (item, count) in drops::roll(&kind, &mut Dice::from_stream()) {
            let _ = entities::drop_items(
                world,
                Vec3::new(x.into(), y.into(), z.into()),
                &ItemStack { count, ..ItemStack::of(item) },
            );
        }
    }
}

/// What is left of the limits above.
struct Room {
    stacks: usize,
    commands: usize,
}

impl Fight<'_> {
    pub fn reward_damagers(&mut self) {
        let threat = self.boss.threat.clone();
        let names: Vec<&str> = threat.names().collect();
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

        let (file, books) = (self.file.clone(), self.plugin.library.books(&self.boss.chain.current().file));
        let deeds = || books.iter().flat_map(|book| book.actions()).map(|action| &action.deed);
        let rolls = 1 + deeds().map(|deed| if let Deed::RollLoot(rolls) = deed { *rolls } else { 0 }).sum::<u32>();
        let bonus = deeds().any(|deed| *deed == Deed::Coins).then(|| self.bonus_coins()).flatten();
        for &(player, name) in &online {
            for loot in (0..rolls).flat_map(|_| &file.loot) {
                let permitted = |permission: &str| players::has_permission(player, permission) == Ok(true);
                if loot.permission.as_deref().is_none_or(permitted) && scene::happens(loot.chance) {
                    self.award(loot, player, name, &mut room);
                }
            }
            let dealt = threat.ranking().iter().find(|(other, _)| other == name).map_or(0.0, |damager| damager.1);
            if let Some((coins, _)) = bonus.as_ref().filter(|(_, least_dealt)| dealt > *least_dealt) {
                self.award(coins, player, name, &mut room);
            }
        }
        // Followers that summon and kill each other would bury the world in items.
        if file.drops_vanilla_loot && !(self.boss.is_follower() && names.is_empty()) {
            let drops =
                Drops(self.boss.id, file.kind.clone(), self.spot.world, [x, y + 0.5, z].map(|part| part as f32));
            let _ = clock::drop_later(&drops, VANILLA_DELAY_TICKS);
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

    /// The coins of `bonus_coins`, and the damage to be passed for them.
    fn bonus_coins(&self) -> Option<(Loot, f64)> {
        let coins = f64::from(self.boss.level) * self.file.powers.coins_per_level.unwrap_or(COINS_PER_LEVEL);
        let health =
            damage::max_health(self.boss.level, body::base_health(&self.file.kind).ok()?, self.file.health_multiplier);
        Some((
            Loot { prize: Prize::Coins(coins as u32), amount: 1, chance: 1.0, permission: None },
            PAID_SHARE * health,
        ))
    }

    fn tell_of_death(&self, values: &Values, damagers: &[(EntityId, &str)]) {
        let lines = self.file.messages.death.iter().filter_map(|line| values.fill(line));
        for line in lines.take(MOST_MESSAGES / damagers.len().max(1)) {
            if self.file.messages.are_announced {
                self.announce(&line);
            } else {
                damagers.iter().for_each(|&(player, _)| _ = display::tell(player, &styled(&line)));
            }
        }
    }

    fn award(&mut self, loot: &Loot, player: EntityId, name: &str, room: &mut Room) {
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
        if let Some(item) = item {
            self.plugin.charms.note_drop(&item);
            drop_for(player, spot, &item, count, room);
        }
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
    run_line(None, &line);
}

/// Runs a line as a player, or else as the console.
pub fn run_line(player: Option<EntityId>, line: &str) {
    match player.map_or_else(|| commands::run_as_console(line), |player| commands::run_as(player, line)) {
        Ok(()) => {}
        // The host has logged the grant that is missing.
        Err(mortar_sdk::Error::Denied(_)) => {}
        Err(cause) => log::warn(format_args!("a boss's command was not run: {}", cause.message())),
    }
}
