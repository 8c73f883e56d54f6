//! The settings of worlds and entities that go by name.

crate::named_enum! {
    Dimension { Overworld = "overworld", Nether = "the_nether", End = "the_end" }
}

impl Dimension {
    /// Returns whether the sky gives light there.
    pub fn has_sky_light(self) -> bool {
        self != Self::Nether
    }
}

crate::named_enum! {
    Difficulty { Peaceful = "peaceful", Easy = "easy", Normal = "normal", Hard = "hard" }
}

crate::named_enum! {
    GameMode { Survival = "survival", Creative = "creative", Adventure = "adventure", Spectator = "spectator" }
}

impl GameMode {
    /// Whether a player in this mode is neither hurt nor pulled down.
    pub fn is_protected(self) -> bool {
        matches!(self, Self::Creative | Self::Spectator)
    }
}

crate::named_enum! {
    Weather { Clear = "clear", Rain = "rain", Thunder = "thunder" }
}

crate::named_enum! {
    /// The attributes that a plugin can read and set.
    Attribute {
        Armor = "armor", ArmorToughness = "armor_toughness", AttackDamage = "attack_damage",
        KnockbackResistance = "knockback_resistance", MaxHealth = "max_health", MovementSpeed = "movement_speed",
        Scale = "scale"
    }
}
