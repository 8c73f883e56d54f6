//! Buttons, links and other things that the games show alike.

use mortar_sdk::{prelude::*, text};

/// The host takes no more for a name, a title or a line of lore.
const MAX_LABEL_BYTES: usize = 256;

/// Says whether a player can see menus and click on chat, which a stand-in cannot.
pub fn has_client(player: EntityId) -> bool {
    players::info(player).is_ok_and(|info| !info.stand_in)
}

/// Says whether a command's sender has a permission. The console has them all.
pub fn may(sender: Option<EntityId>, permission: &str) -> bool {
    sender.is_none_or(|player| players::has_permission(player, permission) == Ok(true))
}

/// Joins the lines of a help text, without those whose permission the sender lacks.
pub fn lines_for(sender: Option<EntityId>, lines: &[(Option<&str>, &str)]) -> String {
    let permitted = lines.iter().filter(|(permission, _)| permission.is_none_or(|it| may(sender, it)));
    permitted.map(|(_, line)| *line).collect::<Vec<_>>().join("\n")
}

/// Makes text for chat that runs a command when it is clicked. The label is shown as it is.
pub fn link(label: &str, command: &str) -> String {
    let tags = "<click:run_command:'/<command>'><hover:show_text:'Click to run /<command>'><yellow><u><label><reset>";
    // It fails only for a text of many kilobytes.
    text::rich(tags, &[("label", label), ("command", command)]).unwrap_or_else(|_| text::verbatim(label))
}

/// Makes an item with a name and lore, each cut to what the host takes.
pub fn button(item: &str, name: &str, lore: impl IntoIterator<Item = impl AsRef<str>>) -> ItemStack {
    let lore = lore.into_iter().map(|line| label(line.as_ref())).collect();
    ItemStack { name: Some(label(name)), lore, ..ItemStack::of(item) }
}

/// Opens a menu of buttons, each with its slot.
pub fn open_menu(
    player: EntityId,
    key: &str,
    title: &str,
    buttons: impl IntoIterator<Item = (usize, ItemStack)>,
) -> Result {
    let mut items = Vec::new();
    for (slot, button) in buttons {
        items.resize(items.len().max(slot + 1), None);
        items[slot] = Some(button);
    }
    Ok(menus::open(player, &menus::Menu { key: key.to_owned(), title: label(title), items })?)
}

/// Tells a player what came of a click. A click fails as a command does: with a reason, and no fault.
pub fn tell_outcome(player: EntityId, outcome: Result<String>) {
    display::notify(player, outcome.unwrap_or_else(|why| format!("&c{why}")));
}

/// Writes a length of time as minutes and seconds.
pub fn clock(ticks: u64) -> String {
    format!("{}:{:02}", ticks / 1_200, ticks / 20 % 60)
}

/// Returns as much of the start of a text as fits a name, a title or a line of lore.
pub fn label(text: &str) -> String {
    text[..text.floor_char_boundary(MAX_LABEL_BYTES)].to_owned()
}

/// Writes an id as one argument of a command.
pub fn word(id: &str) -> String {
    if id.contains(' ') { format!("\"{id}\"") } else { id.to_owned() }
}
