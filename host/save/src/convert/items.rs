use mortar_data::{Item, ItemStack};

use super::{persist_name, persist_struct};

persist_name!(Item);
persist_struct!(ItemStack => ItemStack { item, count, name, lore });
