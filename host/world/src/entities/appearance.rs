//! What players, mannequins and displays show.

use mortar_data::{BlockState, EntityKind, Error, ItemStack, Result};
use serde::{Deserialize, Serialize};

const MAX_SKIN_BYTES: usize = 2_048;
const MAX_SIGNATURE_BYTES: usize = 1_024;

/// What an entity shows, where its kind shows something.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Appearance {
    Skin(Skin),
    Item(ItemStack),
    Block(BlockState),
}

/// The `textures` property of a profile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skin {
    pub value: String,
    pub signature: Option<String>,
}

impl Skin {
    /// Refuses what is not Base64, or is longer than any skin.
    pub fn check(&self) -> Result<()> {
        let fits = |text: &str, most: usize| {
            text.len() <= most && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
        };
        if fits(&self.value, MAX_SKIN_BYTES) && fits(self.signature.as_deref().unwrap_or(""), MAX_SIGNATURE_BYTES) {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "a skin is Base64 of at most {MAX_SKIN_BYTES} bytes, and its signature of at most {MAX_SIGNATURE_BYTES}"
        )))
    }
}

impl Appearance {
    /// Refuses what a plugin cannot give to an entity of this kind.
    pub(super) fn check_for(&self, kind: EntityKind) -> Result<()> {
        let (what, shown_by, checked) = match self {
            Self::Skin(skin) => ("a skin", EntityKind::MANNEQUIN, skin.check()),
            Self::Item(stack) => ("an item", EntityKind::ITEM_DISPLAY, stack.check()),
            Self::Block(_) if kind == EntityKind::FALLING_BLOCK => return Ok(()),
            Self::Block(_) => ("a block", EntityKind::BLOCK_DISPLAY, Ok(())),
        };
        if kind != shown_by {
            return Err(Error::Invalid(format!("{what} is shown by {}, not by {}", shown_by.name(), kind.name())));
        }
        checked
    }
}
