//! Carries bans, operators, permissions and the whitelist from the present save into one that is being restored.

use std::{collections::BTreeMap, path::Path};

use mortar_world::{Account, save::Person};

use crate::{
    Batch, SaveError, SaveReader, SaveWriter,
    database::Salvaged,
    rows::{HEADER, Headers, PERSON, decode, encode},
};

/// All that can be read of who may do what.
#[derive(Default)]
struct People {
    headers: Option<Headers>,
    by_name: BTreeMap<String, Person>,
}

impl People {
    fn of(reader: &SaveReader) -> Result<Self, SaveError> {
        let mut people = Self::default();
        reader.salvage(|found| {
            match found {
                Salvaged::Row { kind, data, .. } if kind == HEADER => people.headers = decode(&data).ok(),
                Salvaged::Row { kind, key, data } if kind == PERSON => {
                    people.by_name.extend(decode(&data).ok().map(|person| (key, person)));
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(people)
    }
}

pub fn carry_over_access(present: &SaveReader, restored: &Path) -> Result<(), SaveError> {
    let mut writer = SaveWriter::open(restored)?;
    let (now, People { headers, mut by_name }) = (People::of(present)?, People::of(&writer.reader()?)?);
    let Some((mut header, runtime_header)) = headers else { return Ok(()) };
    // Another game, such as one begun on a new disk, knows nothing of the backup's bans, and so takes none away.
    let is_same_game = now.headers.as_ref().is_none_or(|(_, now)| now.seed == runtime_header.seed);
    match now.headers {
        Some((now, _)) if is_same_game => header.access = now.access,
        Some((now, _)) => header.access.is_whitelist_on |= now.access.is_whitelist_on,
        None => {}
    }

    let uuid_of = |person: &Person| person.account.as_ref()?.uuid.clone();
    let names_then: BTreeMap<String, String> =
        by_name.iter().filter_map(|(name, person)| Some((uuid_of(person)?, name.clone()))).collect();
    let mut earlier = by_name.clone();
    for (name, present) in now.by_name {
        let person = by_name.entry(name.clone()).or_insert_with(|| Person::unknown(name.clone()));
        // Belongings follow their owner to a new name, and do not go to whoever has the old one.
        if is_same_game && uuid_of(person) != uuid_of(&present) {
            let name_then = uuid_of(&present).and_then(|uuid| names_then.get(&uuid));
            match name_then.and_then(|name| earlier.get_mut(name)) {
                Some(owner) => person.take_belongings_of(owner),
                None if uuid_of(person).is_some() => *person = Person::unknown(name),
                None => {}
            }
        }
        person.account = match (present.account, person.account.clone()) {
            (present, _) if is_same_game => present,
            (Some(present), Some(then)) => Some(joined(present, then)),
            (present, then) => present.or(then),
        };
    }

    let mut batch = Batch::default();
    batch.set(HEADER, String::new(), Some(encode(&(header, runtime_header))?));
    for (name, person) in by_name {
        batch.set(PERSON, name, Some(encode(&person)?));
    }
    writer.write(&batch)
}

/// Two owners of one name are two people, and the backup's keeps what is theirs.
fn joined(present: Account, then: Account) -> Account {
    if present.uuid.as_ref().zip(then.uuid.as_ref()).is_some_and(|(present, then)| present != then) {
        return then;
    }
    Account {
        uuid: then.uuid.or(present.uuid),
        is_operator: present.is_operator || then.is_operator,
        is_whitelisted: present.is_whitelisted || then.is_whitelisted,
        ban: present.ban.or(then.ban),
        permissions: &present.permissions | &then.permissions,
    }
}
