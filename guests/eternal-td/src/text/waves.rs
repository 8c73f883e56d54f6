//! Waves, in words.

use super::{counted, element_tag, mob_name, number};
use crate::rules::element::Element;
use crate::rules::enemy::{self, Flag, Flags};
use crate::rules::waves::{Wave, Waves};

/// `25 waves`, or `30 waves, then sudden death`.
pub fn length(waves: &Waves) -> String {
    let sudden_death = if waves.sudden_death.is_empty() { "" } else { ", then sudden death" };
    format!("{}{sudden_death}", counted(waves.last_regular_wave(), "wave", "waves"))
}

/// What is coming: the announcement before each wave.
pub fn forecast(wave: &Wave) -> String {
    let modifiers = if wave.flags() == Flags::default() { "none".into() } else { flag_list(wave.flags()) };
    let element = element_tag(Element::of_wave(wave.number));
    format!("{}. Modifiers: &e{modifiers}&r. Element: {element}.", counted(wave.total(), "enemy", "enemies"))
}

/// A table with a row for each entry.
pub fn preview(wave: &Wave) -> String {
    let mut lines = vec![
        format!("Wave {}: {} One appears every {} ticks.", wave.number, forecast(wave), wave.gap_ticks()),
        format!(
            "&7{:>5}  {:<18}{:>9}{:>8}{:>8}{:>7}  flags&r",
            "count", "enemy", "health", "armour", "bounty", "speed"
        ),
    ];
    for group in &wave.groups {
        let (entry, stats) = (group.entry, wave.stats(group.entry));
        let row = format!(
            "{:>5}  {:<18}{:>9}{:>8}{:>8}{:>7.3}  {}",
            group.count(),
            mob_name(&entry.entity_type),
            number(stats.max_health),
            number(stats.armor),
            stats.bounty,
            enemy::speed(wave.number, entry.flags, 0.0),
            flag_list(entry.flags),
        );
        lines.push(row.trim_end().into());
    }
    lines.join("\n")
}

fn flag_list(flags: Flags) -> String {
    flags.iter().map(Flag::name).collect::<Vec<_>>().join(", ")
}
