//! How hard weapons hit, and how fast tools dig.

use crate::{Block, BlockState, BlockTag, Item, ItemTag};

/// A player's damage with nothing in hand.
pub const BARE_HAND_DAMAGE: f64 = 1.0;
/// How many full-strength attacks a player makes in a second with nothing in hand.
pub const BARE_HAND_ATTACKS_PER_SECOND: f64 = 4.0;

#[derive(Clone, Copy)]
enum Tool {
    Sword,
    Shovel,
    Pickaxe,
    Spear,
    Hoe,
    Axe,
}

/// The tools of one material.
struct Tier {
    /// In the order of [`Tool`].
    tools: [Item; 6],
    digging_speed: f64,
    /// The blocks that yield nothing to it.
    too_hard: BlockTag,
    bonus_damage: f64,
    /// Damage, and attacks per second.
    axe: (f64, f64),
    hoe_speed: f64,
    spear_speed: f64,
}

static TIERS: [Tier; 7] = [
    Tier {
        tools: [
            Item::WOODEN_SWORD,
            Item::WOODEN_SHOVEL,
            Item::WOODEN_PICKAXE,
            Item::WOODEN_SPEAR,
            Item::WOODEN_HOE,
            Item::WOODEN_AXE,
        ],
        digging_speed: 2.0,
        too_hard: BlockTag::INCORRECT_FOR_WOODEN_TOOL,
        bonus_damage: 0.0,
        axe: (7.0, 0.8),
        hoe_speed: 1.0,
        spear_speed: 1.54,
    },
    Tier {
        tools: [
            Item::GOLDEN_SWORD,
            Item::GOLDEN_SHOVEL,
            Item::GOLDEN_PICKAXE,
            Item::GOLDEN_SPEAR,
            Item::GOLDEN_HOE,
            Item::GOLDEN_AXE,
        ],
        digging_speed: 12.0,
        too_hard: BlockTag::INCORRECT_FOR_GOLD_TOOL,
        bonus_damage: 0.0,
        axe: (7.0, 1.0),
        hoe_speed: 1.0,
        spear_speed: 1.05,
    },
    Tier {
        tools: [
            Item::STONE_SWORD,
            Item::STONE_SHOVEL,
            Item::STONE_PICKAXE,
            Item::STONE_SPEAR,
            Item::STONE_HOE,
            Item::STONE_AXE,
        ],
        digging_speed: 4.0,
        too_hard: BlockTag::INCORRECT_FOR_STONE_TOOL,
        bonus_damage: 1.0,
        axe: (9.0, 0.8),
        hoe_speed: 2.0,
        spear_speed: 1.33,
    },
    Tier {
        tools: [
            Item::COPPER_SWORD,
            Item::COPPER_SHOVEL,
            Item::COPPER_PICKAXE,
            Item::COPPER_SPEAR,
            Item::COPPER_HOE,
            Item::COPPER_AXE,
        ],
        digging_speed: 5.0,
        too_hard: BlockTag::INCORRECT_FOR_COPPER_TOOL,
        bonus_damage: 1.0,
        axe: (9.0, 0.8),
        hoe_speed: 2.0,
        spear_speed: 1.18,
    },
    Tier {
        tools: [
            Item::IRON_SWORD,
            Item::IRON_SHOVEL,
            Item::IRON_PICKAXE,
            Item::IRON_SPEAR,
            Item::IRON_HOE,
            Item::IRON_AXE,
        ],
        digging_speed: 6.0,
        too_hard: BlockTag::INCORRECT_FOR_IRON_TOOL,
        bonus_damage: 2.0,
        axe: (9.0, 0.9),
        hoe_speed: 3.0,
        spear_speed: 1.05,
    },
    Tier {
        tools: [
            Item::DIAMOND_SWORD,
            Item::DIAMOND_SHOVEL,
            Item::DIAMOND_PICKAXE,
            Item::DIAMOND_SPEAR,
            Item::DIAMOND_HOE,
            Item::DIAMOND_AXE,
        ],
        digging_speed: 8.0,
        too_hard: BlockTag::INCORRECT_FOR_DIAMOND_TOOL,
        bonus_damage: 3.0,
        axe: (9.0, 1.0),
        hoe_speed: 4.0,
        spear_speed: 0.95,
    },
    Tier {
        tools: [
            Item::NETHERITE_SWORD,
            Item::NETHERITE_SHOVEL,
            Item::NETHERITE_PICKAXE,
            Item::NETHERITE_SPEAR,
            Item::NETHERITE_HOE,
            Item::NETHERITE_AXE,
        ],
        digging_speed: 9.0,
        too_hard: BlockTag::INCORRECT_FOR_NETHERITE_TOOL,
        bonus_damage: 4.0,
        axe: (10.0, 1.0),
        hoe_speed: 4.0,
        spear_speed: 0.87,
    },
];

impl Item {
    /// A player's total damage with this in hand.
    pub fn attack_damage(self) -> f64 {
        self.damage_and_speed().0
    }

    /// How many full-strength attacks a player makes in a second with this in hand.
    pub fn attack_speed(self) -> f64 {
        self.damage_and_speed().1
    }

    /// How many times faster than a bare hand this digs a block.
    pub fn digging_speed(self, block: BlockState) -> f64 {
        self.suitability(block).0
    }

    /// Whether a block that is dug with this gives its yield. A bare hand holds [`Item::AIR`].
    pub fn harvests(self, block: BlockState) -> bool {
        !block.needs_tool() || self.suitability(block).1
    }

    fn damage_and_speed(self) -> (f64, f64) {
        match self.tool() {
            Some((Tool::Sword, tier)) => (4.0 + tier.bonus_damage, 1.6),
            Some((Tool::Shovel, tier)) => (2.5 + tier.bonus_damage, 1.0),
            Some((Tool::Pickaxe, tier)) => (2.0 + tier.bonus_damage, 1.2),
            Some((Tool::Spear, tier)) => (1.0 + tier.bonus_damage, tier.spear_speed),
            Some((Tool::Hoe, tier)) => (1.0, tier.hoe_speed),
            Some((Tool::Axe, tier)) => tier.axe,
            None if self == Self::MACE => (6.0, 0.6),
            None if self == Self::TRIDENT => (9.0, 1.1),
            None => (BARE_HAND_DAMAGE, BARE_HAND_ATTACKS_PER_SECOND),
        }
    }

    /// Its speed on a block, and whether it is the right tool for it.
    fn suitability(self, block: BlockState) -> (f64, bool) {
        let (is_sword, is_shears) = (self.has_tag(ItemTag::SWORDS), self == Self::SHEARS);
        let mines = |&(tool, _): &(Tool, &Tier)| tool.mines().is_some_and(|tag| block.has_tag(tag));
        match block.block() {
            Block::COBWEB if is_sword || is_shears => (15.0, true),
            Block::VINE | Block::GLOW_LICHEN if is_shears => (2.0, false),
            _ if is_sword && block.has_tag(BlockTag::SWORD_INSTANTLY_MINES) => (f64::MAX, false),
            _ if is_sword && block.has_tag(BlockTag::SWORD_EFFICIENT) => (1.5, false),
            _ if is_shears && block.has_tag(BlockTag::LEAVES) => (15.0, false),
            _ if is_shears && block.has_tag(BlockTag::WOOL) => (5.0, false),
            _ => match self.tool().filter(mines) {
                Some((_, tier)) => (tier.digging_speed, !block.has_tag(tier.too_hard)),
                None => (1.0, false),
            },
        }
    }

    fn tool(self) -> Option<(Tool, &'static Tier)> {
        TIERS.iter().find_map(|tier| Some((Tool::ALL[tier.tools.iter().position(|&tool| tool == self)?], tier)))
    }
}

impl Tool {
    const ALL: [Self; 6] = [Self::Sword, Self::Shovel, Self::Pickaxe, Self::Spear, Self::Hoe, Self::Axe];

    fn mines(self) -> Option<BlockTag> {
        match self {
            Self::Shovel => Some(BlockTag::MINEABLE_SHOVEL),
            Self::Pickaxe => Some(BlockTag::MINEABLE_PICKAXE),
            Self::Hoe => Some(BlockTag::MINEABLE_HOE),
            Self::Axe => Some(BlockTag::MINEABLE_AXE),
            Self::Sword | Self::Spear => None,
        }
    }
}
