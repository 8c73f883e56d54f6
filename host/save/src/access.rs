//! Carries bans, operators, permissions and the whitelist from the present save into one that is being restored.
//!
//! The restored save keeps its format, so that an older Mortar can still open an old backup.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Batch, SaveError, SaveReader, SaveWriter,
    database::Salvaged,
    rows::{HEADER, PERSON, pack, unpack},
    schema::{
        v1,
        v2::{self, Access, Account},
    },
    version::Version,
};

/// The parts of one format's rows that say who may do what.
trait Format {
    type Header: Serialize + DeserializeOwned;
    type Person: Serialize + DeserializeOwned;
    type Belongings;

    fn seed_and_access(header: &Self::Header) -> (u64, Access);
    fn set_access(header: &mut Self::Header, access: Access);
    fn split(person: Self::Person) -> Person<Self::Belongings>;
    fn join(name: String, person: Person<Self::Belongings>) -> Self::Person;
}

struct Person<Belongings> {
    account: Option<Account>,
    belongings: Option<Belongings>,
}

impl<Belongings> Person<Belongings> {
    fn unknown() -> Self {
        Self { account: None, belongings: None }
    }
}

struct Format1;

impl Format for Format1 {
    type Header = v1::Header;
    type Person = v1::Person;
    type Belongings = v1::Entity;

    fn seed_and_access(v1::Header(world, runtime): &Self::Header) -> (u64, Access) {
        (runtime.seed, world.access.clone().into())
    }

    fn set_access(v1::Header(world, _): &mut Self::Header, Access { is_whitelist_on, imported, .. }: Access) {
        world.access = v1::Access { is_whitelist_on, imported };
    }

    fn split(v1::Person { name: _, account, offline }: Self::Person) -> Person<Self::Belongings> {
        Person { account, belongings: offline }
    }

    fn join(name: String, person: Person<Self::Belongings>) -> Self::Person {
        v1::Person { name, account: person.account, offline: person.belongings }
    }
}

struct Format2;

impl Format for Format2 {
    type Header = v2::Header;
    type Person = v2::Person;
    type Belongings = v2::Entity;

    fn seed_and_access(header: &Self::Header) -> (u64, Access) {
        (header.seed, header.access.clone())
    }

    fn set_access(header: &mut Self::Header, access: Access) {
        header.access = access;
    }

    fn split(v2::Person { name: _, account, offline }: Self::Person) -> Person<Self::Belongings> {
        Person { account, belongings: offline }
    }

    fn join(name: String, person: Person<Self::Belongings>) -> Self::Person {
        v2::Person { name, account: person.account, offline: person.belongings }
    }
}

/// All that can be read of a save's header and people.
struct People<F: Format> {
    header: Option<F::Header>,
    by_name: BTreeMap<String, Person<F::Belongings>>,
}

/// Who may do what in the present save.
struct Present {
    seed_and_access: Option<(u64, Access)>,
    accounts: BTreeMap<String, Option<Account>>,
}

impl<F: Format> People<F> {
    fn of(reader: &SaveReader) -> Result<Self, SaveError> {
        let mut people = Self { header: None, by_name: BTreeMap::new() };
        reader.salvage(|found| {
            match found {
                Salvaged::Row { kind, data, .. } if kind == HEADER => people.header = unpack(&data).ok(),
                Salvaged::Row { kind, key, data } if kind == PERSON => {
                    people.by_name.extend(unpack(&data).ok().map(|person| (key, F::split(person))));
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(people)
    }

    fn into_present(self) -> Present {
        Present {
            seed_and_access: self.header.as_ref().map(F::seed_and_access),
            accounts: self.by_name.into_iter().map(|(name, person)| (name, person.account)).collect(),
        }
    }

    /// Returns the rows to write.
    fn with_access_of(self, now: Present) -> Result<Batch, SaveError> {
        let (Self { header, mut by_name }, mut batch) = (self, Batch::default());
        let Some(mut header) = header else { return Ok(batch) };
        let (seed, mut access) = F::seed_and_access(&header);
        // Another game, such as one begun on a new disk, knows nothing of the backup's bans, and so takes none away.
        let is_same_game = now.seed_and_access.as_ref().is_none_or(|(seed_now, _)| *seed_now == seed);
        match now.seed_and_access {
            Some((_, now)) if is_same_game => access = now,
            Some((_, now)) => {
                access.is_whitelist_on |= now.is_whitelist_on;
                access.banned_addresses.extend(now.banned_addresses);
                access.mutes.extend(now.mutes);
                access.groups = now.groups.into_iter().chain(access.groups).collect();
            }
            None => {}
        }
        F::set_access(&mut header, access);

        // Belongings follow their owner to a new name, and do not go to whoever has the old one.
        let mut left_behind = BTreeMap::new();
        let names_now: BTreeMap<&str, &String> =
            now.accounts.iter().filter_map(|(name, account)| Some((uuid_of(account)?, name))).collect();
        for (name, person) in by_name.iter_mut().filter(|_| is_same_game) {
            let Some(uuid) = uuid_of(&person.account) else { continue };
            if names_now.get(uuid).map_or(now.accounts.contains_key(name), |name_now| *name_now != name) {
                left_behind.insert(uuid.to_owned(), person.belongings.take());
            }
        }
        for (name, present) in now.accounts {
            let person = by_name.entry(name).or_insert_with(Person::unknown);
            if let Some(belongings) = uuid_of(&present).and_then(|uuid| left_behind.remove(uuid)) {
                person.belongings = belongings;
            }
            person.account = match (present, person.account.take()) {
                (present, _) if is_same_game => present,
                (Some(present), Some(then)) => Some(joined(present, then)),
                (present, then) => present.or(then),
            };
        }

        batch.set(HEADER, String::new(), Some(pack(&header)?));
        for (name, person) in by_name {
            batch.set(PERSON, name.clone(), Some(pack(&F::join(name, person))?));
        }
        Ok(batch)
    }
}

pub fn carry_over_access(present: &SaveReader, restored: &Path) -> Result<(), SaveError> {
    let now = match Version::of(present)?.format {
        1 => People::<Format1>::of(present)?.into_present(),
        _ => People::<Format2>::of(present)?.into_present(),
    };
    let mut writer = SaveWriter::open(restored)?;
    let reader = writer.reader()?;
    let batch = match Version::of(&reader)?.format {
        1 => People::<Format1>::of(&reader)?.with_access_of(now)?,
        _ => People::<Format2>::of(&reader)?.with_access_of(now)?,
    };
    drop(reader);
    writer.write(&batch)
}

fn uuid_of(account: &Option<Account>) -> Option<&str> {
    account.as_ref()?.uuid.as_deref()
}

/// Two owners of one name are two people, and the backup's keeps what is theirs.
fn joined(present: Account, then: Account) -> Account {
    if present.uuid.as_ref().zip(then.uuid.as_ref()).is_some_and(|(present, then)| present != then) {
        return then;
    }
    let permissions: BTreeSet<String> = present.permissions.into_iter().chain(then.permissions).collect();
    Account {
        uuid: then.uuid.or(present.uuid),
        is_operator: present.is_operator || then.is_operator,
        is_whitelisted: present.is_whitelisted || then.is_whitelisted,
        ban: present.ban.or(then.ban),
        permissions: permissions.into_iter().collect(),
    }
}
