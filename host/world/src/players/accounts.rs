//! Who may join and what they may do, by name.
//!
//! A name can pass to another person. Once an account service has vouched for a name's owner, all that is kept under the
//! name follows that owner.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::{Error, Result};
use serde::Serialize;

use crate::Players;

/// The name whose permissions every player has.
pub const EVERYONE: &str = "*";

/// A player is in a group by having the permission that is this and the group's name.
pub const GROUP_PREFIX: &str = "group.";

/// What one player may do, whether or not they have ever joined.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Account {
    /// The UUID of the owner that the account service vouched for.
    pub uuid: Option<String>,
    pub is_operator: bool,
    pub is_whitelisted: bool,
    pub ban: Option<Ban>,
    pub permissions: BTreeSet<String>,
}

/// Why a player may not join or may not speak, and until when.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ban {
    pub reason: String,
    /// When the ban ends, in seconds since 1970.
    pub expires: Option<i64>,
}

impl Ban {
    /// Says whether it still holds at this time, in seconds since 1970.
    pub fn holds_at(&self, now: i64) -> bool {
        self.expires.is_none_or(|expires| now < expires)
    }

    /// Returns the reason, and how long it still holds if it has an end.
    pub fn explained_at(&self, now: i64) -> String {
        let Some(left) = self.expires.map(|expires| expires.saturating_sub(now).max(1)) else {
            return self.reason.clone();
        };
        let parts = [(left / 86_400, 'd'), (left / 3_600 % 24, 'h'), (left / 60 % 60, 'm'), (left % 60, 's')];
        let largest = parts.into_iter().skip_while(|&(count, _)| count == 0).take(2).filter(|&(count, _)| count > 0);
        format!(
            "{} (ends in {})",
            self.reason,
            largest.map(|(count, unit)| format!("{count}{unit}")).collect::<String>()
        )
    }
}

/// What applies to the whole server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Access {
    pub is_whitelist_on: bool,
    /// The names last taken from each access file, so that reading the file again undoes no command.
    pub imported: BTreeMap<String, BTreeSet<String>>,
    /// The permissions of each group.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub groups: BTreeMap<String, BTreeSet<String>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub banned_addresses: BTreeMap<String, Ban>,
    /// Each is under its player's key, so that it outlasts a change of name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub mutes: BTreeMap<String, Ban>,
}

impl Players {
    /// The settings of access that apply to the whole server.
    pub fn access(&self) -> &Access {
        &self.access
    }

    /// The settings of access that apply to the whole server, to change.
    pub fn access_mut(&mut self) -> &mut Access {
        &mut self.access
    }

    /// Every account, by name in lower case. An owner who lost their name is under `#` and their UUID until they
    /// return.
    pub fn accounts(&self) -> &BTreeMap<String, Account> {
        &self.accounts
    }

    /// The account that someone would get on joining. `vouched_uuid` is `None` where names are taken on trust.
    pub fn account_for(&self, name: &str, vouched_uuid: Option<&str>) -> Option<&Account> {
        let by_name = self.accounts.get(&name.to_ascii_lowercase());
        let Some(uuid) = vouched_uuid else { return by_name };
        self.key_of(uuid).and_then(|key| self.accounts.get(&key)).or(by_name.filter(|account| account.uuid.is_none()))
    }

    /// Changes the account of a name. An account that holds nothing is not kept.
    pub fn edit_account(&mut self, name: &str, change: impl FnOnce(&mut Account)) -> Result<()> {
        let key = if name == EVERYONE { name.to_owned() } else { player_key(name)? };
        let mut account = self.accounts.remove(&key).unwrap_or_default();
        change(&mut account);
        self.unsaved.insert(key.clone());
        self.accounts.extend((account != Account::default()).then_some((key, account)));
        Ok(())
    }

    /// Whether the player of this name is an operator.
    pub fn is_operator(&self, name: &str) -> bool {
        self.account_for(name, None).is_some_and(|account| account.is_operator)
    }

    /// Whether a player has a permission, of their own or through a group. Operators have all, and a given one that
    /// ends in `*` covers all that start like it.
    pub fn has_permission(&self, name: &str, permission: &str) -> bool {
        let own = [name, EVERYONE]
            .into_iter()
            .filter_map(|name| self.account_for(name, None))
            .flat_map(|account| &account.permissions);
        let groups = own.clone().filter_map(|given| self.access.groups.get(given.strip_prefix(GROUP_PREFIX)?));
        self.is_operator(name) || own.chain(groups.flatten()).any(|given| permission_covers(given, permission))
    }

    /// Deletes a group and its memberships, so that a later group of that name starts with no members.
    pub fn delete_group(&mut self, group: &str) {
        self.access.groups.remove(group);
        for (name, account) in &mut self.accounts {
            if account.permissions.remove(&format!("{GROUP_PREFIX}{group}")) {
                self.unsaved.insert(name.clone());
            }
        }
        self.accounts.retain(|_, account| *account != Account::default());
    }

    /// Gives a name to the owner that was vouched for, with what they had under an earlier one.
    pub fn bind_account(&mut self, name: &str, uuid: &str) -> Result<()> {
        let key = player_key(name)?;
        let holder = self.accounts.get(&key).and_then(|account| account.uuid.clone());
        if let Some(other) = holder.filter(|holder| holder != uuid) {
            self.rename_account(&key, format!("#{other}"));
        }
        if let Some(earlier) = self.key_of(uuid).filter(|earlier| *earlier != key) {
            self.rename_account(&earlier, key);
        }
        self.edit_account(name, |account| account.uuid = Some(uuid.to_owned()))
    }

    fn key_of(&self, uuid: &str) -> Option<String> {
        self.accounts.iter().find(|(_, account)| account.uuid.as_deref() == Some(uuid)).map(|(key, _)| key.clone())
    }

    fn rename_account(&mut self, from: &str, to: String) {
        self.unsaved.extend([from.to_owned(), to.clone()]);
        let (account, player) = (self.accounts.remove(from), self.offline.remove(from));
        self.accounts.extend(account.map(|account| (to.clone(), account)));
        self.offline.extend(player.map(|player| (to, player)));
    }
}

/// The key that a player is kept under, or an error if the name is not one that a player can have.
pub fn player_key(name: &str) -> Result<String> {
    // Floodgate puts a dot before the names of Bedrock players.
    let letters = name.strip_prefix('.').unwrap_or(name);
    if letters.is_empty()
        || name.len() > 16
        || !letters.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    {
        return Err(Error::Invalid(format!(
            "a player's name has 1 to 16 letters, digits and `_`; \"{name:.80}\" does not"
        )));
    }
    Ok(name.to_ascii_lowercase())
}

/// Whether a permission that was given covers one that is asked for.
pub fn permission_covers(given: &str, asked: &str) -> bool {
    given == asked || given.strip_suffix('*').is_some_and(|start| asked.starts_with(start))
}
