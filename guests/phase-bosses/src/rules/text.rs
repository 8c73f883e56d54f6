//! Placeholders in names, messages and commands.

use super::gradients;
use super::threat::Threat;
pub use mortar_sdk::text::{verbatim, without_colours};

/// Room for a few hundred players' names, and below what the host takes for a line.
const MAX_LINE_BYTES: usize = 8_000;
const MAX_NAME_BYTES: usize = 256;
const RANKS: usize = 3;

/// Placeholders with their values. One without a value blanks the line that it is in.
#[derive(Clone, Debug, Default)]
pub struct Values(Vec<(String, Option<String>)>);

impl Values {
    pub fn with(mut self, placeholder: &str, value: impl ToString) -> Self {
        self.0.push((placeholder.to_owned(), Some(value.to_string())));
        self
    }

    /// `$damager1name` and its kin, for the first three ranks.
    pub fn with_damagers(mut self, threat: &Threat) -> Self {
        for rank in 1..=RANKS {
            let damager = threat.ranking().get(rank - 1);
            for field in ["name", "Name"] {
                self.0.push((format!("$damager{rank}{field}"), damager.map(|(name, _)| name.clone())));
            }
            self.0.push((format!("$damager{rank}damage"), damager.map(|(_, damage)| format!("{damage:.2}"))));
        }
        self
    }

    /// What a command at a boss's death is told of it.
    pub fn with_death(self, level: u32, name: &str, world: &str, [x, y, z]: [f64; 3]) -> Self {
        self.with("$level", level)
            .with("$name", name)
            .with("$locationWorldName", world)
            .with("$locationX", format!("{x:.2}"))
            .with("$locationY", format!("{y:.2}"))
            .with("$locationZ", format!("{z:.2}"))
    }

    /// What a script is told of its direct target, if that is a player.
    pub fn with_player(self, player: Option<(&str, [f64; 3])>) -> Self {
        let (name, position) = player.unwrap_or(("Unknown", [0.0; 3]));
        self.with("$playerName", name).with_position("$player", position)
    }

    pub fn with_boss(self, name: &str, level: u32, world: &str, position: [f64; 3]) -> Self {
        self.with("$bossName", name)
            .with("$bossLevel", level)
            .with("$bossWorldName", world)
            .with_position("$boss", position)
    }

    /// Each has at most two decimals.
    fn with_position(self, prefix: &str, position: [f64; 3]) -> Self {
        let parts = ["X", "Y", "Z"].into_iter().zip(position);
        parts.fold(self, |values, (axis, part)| {
            values.with(&format!("{prefix}{axis}"), (part * 100.0).round() / 100.0 + 0.0)
        })
    }

    pub fn with_players(self, names: &str) -> Self {
        self.with("$players", names).with("$playersName", names)
    }

    /// One pass, so that a value is never read as a placeholder. Nor can it break the line and so start another.
    pub fn fill(&self, template: &str) -> Option<String> {
        let (mut line, mut rest) = (String::new(), template);
        while let Some(start) = rest.find(['$', '%']).filter(|_| line.len() < MAX_LINE_BYTES) {
            line += &rest[..start];
            rest = &rest[start..];
            let fitting = self.0.iter().filter(|(placeholder, _)| rest.starts_with(placeholder));
            let (placeholder, value) = match fitting.max_by_key(|(placeholder, _)| placeholder.len()) {
                Some((placeholder, value)) => (placeholder.as_str(), value.as_deref()?),
                None => (&rest[..1], &rest[..1]),
            };
            line += &one_line(value);
            rest = &rest[placeholder.len()..];
        }
        Some(clipped(&(line + rest), MAX_LINE_BYTES).to_owned())
    }
}

/// A boss's name plate.
pub fn name(template: &str, level: u32) -> String {
    let values = Values::default()
        .with("$level", level)
        .with("$normalLevel", format!("&2[&a{level}&2]&f"))
        .with("$minibossLevel", format!("&6<&e{level}&6>&f"))
        .with("$bossLevel", format!("&4«&c{level}&4»&f"))
        .with("$reinforcementLevel", format!("&8(&7{level}&8)&f"))
        .with("$eventBossLevel", format!("&5«&d{level}&5»&f"));
    label(&values.fill(template).unwrap_or_default())
}

/// Text that fits a name plate, a bar or a line of lore.
pub fn label(text: &str) -> String {
    one_line(clipped(&gradients::expand(text, MAX_NAME_BYTES), MAX_NAME_BYTES))
}

/// A message from a file, as players are to see it.
pub fn styled(text: &str) -> String {
    gradients::expand(text, MAX_LINE_BYTES)
}

pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn clipped(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_rank_blanks_its_line() {
        let mut threat = Threat::default();
        threat.add("Ann", 12.345);
        let values = Values::default().with_damagers(&threat).with_players("Ann");
        assert_eq!(values.fill("$damager1name: $damager1damage, 5$ 9%").unwrap(), "Ann: 12.35, 5$ 9%");
        assert_eq!(values.fill("by $playersName!").unwrap(), "by Ann!");
        assert_eq!(values.fill("then $damager2Name"), None);
    }

    #[test]
    fn a_value_is_not_read_again_and_stays_on_its_line() {
        let values = Values::default().with("$name", "$level\nop Eve").with("$level", 5);
        assert_eq!(values.fill("say $name").unwrap(), "say $level op Eve");
    }

    #[test]
    fn a_name_shows_its_level_and_fits_a_name_plate() {
        assert_eq!(without_colours(&name("$bossLevel &#ff8800Tom & Jerry $level", 50)), "«50» Tom & Jerry 50");
        assert_eq!(name(&"é".repeat(200), 1).len(), 256);
    }
}
