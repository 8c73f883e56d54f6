//! From the accounts that the games once stored things under, to players' keys.

use mortar_sdk::{prelude::*, state};
use serde::{Deserialize, Serialize};

use crate::{Piles, litter::Litter};

/// A UUID has more characters than this, and a name no more.
const LONGEST_NAME: usize = 16;

/// Whose a thing was. The account is a UUID, or a name in lower case.
#[derive(Serialize, Deserialize)]
pub struct Owner {
    account: String,
}

impl Owner {
    pub fn key(&self) -> String {
        key_of(&self.account)
    }
}

/// Returns the key of whoever has a UUID or a name.
pub fn key_of(account: &str) -> String {
    if account.len() > LONGEST_NAME {
        return account.to_owned();
    }
    players::lookup(account).map_or_else(|| format!("stand-in:{}", account.to_lowercase()), |profile| profile.key)
}

/// Lists the keys of a durable map, and reads none of its values.
pub fn stored_keys(map: &str) -> Vec<String> {
    state::keys(&format!("{map}/")).iter().map(|key| key[map.len() + 1..].to_owned()).collect()
}

/// Puts what [`Belongings`](crate::Belongings) stored under its owners' keys.
pub fn rekey_belongings() -> Result {
    #[derive(Deserialize)]
    struct Old {
        owner: Owner,
        stack: ItemStack,
        gone_at_tick: u64,
        may_vanish: bool,
    }

    let mut owed = DurableMap::<String, Piles>::open_lazily("owed-items");
    for name in stored_keys("owed-items").into_iter().filter(|account| account.len() <= LONGEST_NAME) {
        let (key, mut items) = (key_of(&name), owed.remove(&name).unwrap_or_default());
        items.add_all(&owed.remove(&key).unwrap_or_default());
        owed.insert(key, items);
    }
    DurableMap::<EntityId, Litter>::migrate("litter", |Old { owner, stack, gone_at_tick, may_vanish }| Litter {
        owner: owner.key(),
        stack,
        gone_at_tick,
        may_vanish,
    })
}
