//! The potion effects that a piece of loot gives. They are kept in the item, so they outlast its file.

use std::fmt;

/// The key in an item's `custom_data`.
pub const KEY: &str = "elitemobs:potion_effects";
pub const MOST_CHARMS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Charm {
    pub effect: String,
    pub amplifier: u8,
    /// It goes to whoever is hit, rather than to the bearer.
    pub is_for_the_victim: bool,
    pub is_on_hit: bool,
}

impl Charm {
    /// Reads `EFFECT,AMPLIFIER`, then optionally `self` or `target`, and `continuous` or `onHit`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split(',').map(str::trim);
        let (effect, amplifier) = (parts.next()?.to_owned(), parts.next()?.parse().ok()?);
        let mut charm = Self { effect, amplifier, is_for_the_victim: false, is_on_hit: false };
        for word in parts {
            match word.to_ascii_lowercase().as_str() {
                "target" => charm.is_for_the_victim = true,
                "onhit" => charm.is_on_hit = true,
                "self" | "continuous" => {}
                _ => return None,
            }
        }
        // Only a hit has a target.
        Some(Self { is_on_hit: charm.is_on_hit || charm.is_for_the_victim, ..charm })
    }

    pub fn pack(charms: &[Self]) -> String {
        charms.iter().map(Self::to_string).collect::<Vec<_>>().join(";")
    }

    pub fn unpack(text: &str) -> impl Iterator<Item = Self> {
        text.split(';').take(MOST_CHARMS).filter_map(Self::parse)
    }

    /// The line of lore that tells a player of it.
    pub fn description(&self) -> String {
        const NUMERALS: [&str; 10] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];
        let level = NUMERALS
            .get(usize::from(self.amplifier))
            .map_or((u32::from(self.amplifier) + 1).to_string(), |it| (*it).into());
        let (first, rest) = self.effect.split_at_checked(1).unwrap_or_default();
        let when = match (self.is_for_the_victim, self.is_on_hit) {
            (true, _) => " on what you hit",
            (_, true) => " when you hit",
            _ => "",
        };
        format!("&9{}{} {level}&7{when}", first.to_uppercase(), rest.replace('_', " "))
    }
}

impl fmt::Display for Charm {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whom, when) = (
            if self.is_for_the_victim { "target" } else { "self" },
            if self.is_on_hit { "onHit" } else { "continuous" },
        );
        write!(out, "{},{},{whom},{when}", self.effect, self.amplifier)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_effect_is_the_bearers_own_and_continuous_unless_it_says_otherwise() {
        let charms =
            ["speed,1", "poison,0,target,onHit", "jump_boost,2,self,onHit"].map(|it| Charm::parse(it).unwrap());
        let lore = charms.each_ref().map(Charm::description);
        assert_eq!(lore, ["&9Speed II&7", "&9Poison I&7 on what you hit", "&9Jump boost III&7 when you hit"]);
        assert_eq!(Charm::unpack(&Charm::pack(&charms)).collect::<Vec<_>>(), charms);
        assert_eq!([Charm::parse("speed"), Charm::parse("speed,1,sometimes")], [None, None]);
    }
}
