//! The settings screen: menus that write `lethalbreed.json`.
//!
//! A menu's key names its page, so a click needs nothing stored. Only a write that waits for its tick is kept.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::Siege;
use crate::settings::{
    FILE, Key, Settings,
    pages::{Action, Page},
};

pub const PERMISSION: &str = "siege.settings";
/// The hordes stand still in the tick of a write, so writes are this far apart.
const TICKS_BETWEEN_WRITES: u64 = 4;

#[derive(Default, Serialize, Deserialize)]
pub struct Writes {
    /// Each player has at most one change waiting: who asked, the key's name and its value.
    waiting: Vec<(EntityId, String, f64)>,
    next_tick: u64,
    due_tick: Option<u64>,
}

pub fn open(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    show(&siege.config.settings, call.player()?, Page::Groups)?;
    Ok(Reply::text(format!("This screen writes to plugins/Siege/{FILE}.")))
}

pub fn click(siege: &mut Siege, click: MenuClick) -> Result {
    // The player may have left, or lost the permission, since the menu was opened.
    match players::has_permission(click.player, PERMISSION) {
        Ok(true) => {}
        Ok(false) => {
            menus::close(click.player)?;
            return Ok(display::tell(click.player, &format!("&cThat needs the permission {PERMISSION}."))?);
        }
        Err(_) => return Ok(()),
    }
    let Some(page) = Page::from_key(&click.key) else { return Ok(()) };
    match page
        .buttons(&siege.config.settings)
        .into_iter()
        .nth(click.slot.into())
        .flatten()
        .and_then(|button| button.action)
    {
        Some(Action::Show(page)) => show(&siege.config.settings, click.player, page)?,
        Some(Action::Save(key, value)) => {
            let waiting = &mut siege.writes.edit().waiting;
            waiting.retain(|&(player, ..)| player != click.player);
            waiting.push((click.player, key.name(), value));
        }
        None => {}
    }
    Ok(())
}

/// Does the oldest write, and tells its player how that went. True if it did, and so used the tick's fuel.
pub fn write_one(siege: &mut Siege, now: u64) -> bool {
    if siege.writes.waiting.is_empty() || now < siege.writes.next_tick {
        return false;
    }
    let mut writes = siege.writes.edit();
    // The tick is fixed beforehand, so that a write that faults, and is undone, is not tried again and again.
    let Some(due_tick) = writes.due_tick.take() else {
        writes.due_tick = Some(now + 1);
        return false;
    };
    writes.next_tick = now + TICKS_BETWEEN_WRITES;
    let (player, name, value) = writes.waiting.remove(0);
    drop(writes);
    let Some(key) = Key::find(&name) else { return false };
    let interrupted =
        || Err(Failure::new(format!("the plugin was interrupted. Type `siege config {name} {}`", key.spell(value))));
    let outcome = if now == due_tick { siege.config.write_within_a_tick(key, value) } else { interrupted() };
    let text = match outcome {
        Ok(()) => {
            siege.settings_changed();
            format!("&aSaved:&r {name} is {}.", key.spell(value))
        }
        Err(failure) => format!("&cNot saved:&r {failure}"),
    };
    // Both fail only if the player has gone.
    let _ = display::tell(player, &text);
    let _ = show(&siege.config.settings, player, Page::holding(key));
    true
}

fn show(settings: &Settings, player: EntityId, page: Page) -> Result {
    let items = page.buttons(settings).into_iter().map(|button| {
        button.map(|button| ItemStack { name: Some(button.name), lore: button.lore, ..ItemStack::of(button.item) })
    });
    Ok(menus::open(player, &menus::Menu { key: page.key(), title: page.title(), items: items.collect() })?)
}
