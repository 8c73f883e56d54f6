use std::collections::{BTreeMap, BTreeSet};

use mortar_data::BlockState;

use super::packets;
use crate::{Reader, clientbound, packet_ids::configuration_clientbound as id};

type Entries = Vec<(String, Vec<u8>)>;
type Tags = BTreeMap<String, Vec<i32>>;

/// The registries and tags as a client receives them.
fn received() -> (BTreeMap<String, Entries>, BTreeMap<String, Tags>) {
    let name = |reader: &mut Reader| Ok(reader.string(256)?.strip_prefix("minecraft:").unwrap().to_owned());
    let entry = |reader: &mut Reader| {
        let name = name(reader)?;
        assert!(reader.bool()?, "{name} has no NBT");
        let start = reader.remaining();
        reader.nbt()?;
        Ok((name, start[..start.len() - reader.remaining().len()].to_vec()))
    };
    let tag = |reader: &mut Reader| Ok((name(reader)?, reader.list(2000, Reader::var_int)?));
    let tags_of_registry = |reader: &mut Reader| Ok((name(reader)?, reader.list(1000, tag)?.into_iter().collect()));

    let mut packets = packets(clientbound::finish_configuration);
    assert_eq!(packets.pop().unwrap(), [id::FINISH_CONFIGURATION as u8]);
    let tags = Reader::packet(&packets.pop().unwrap(), |_, reader| reader.list(20, tags_of_registry)).unwrap();
    let registry = |packet: &Vec<u8>| Reader::packet(packet, |_, r| Ok((name(r)?, r.list(100, entry)?))).unwrap();
    (packets.iter().map(registry).collect(), tags.into_iter().collect())
}

#[test]
fn the_registries_that_a_client_demands_are_sent() {
    let (registries, _) = received();
    for animal in ["cat", "chicken", "cow", "frog", "pig", "wolf", "wolf_sound", "painting", "zombie_nautilus"] {
        assert!(!registries[&format!("{animal}_variant")].is_empty());
    }
    assert_eq!((registries.len(), registries["damage_type"].len(), registries["worldgen/biome"].len()), (21, 50, 65));
    assert_eq!(registries["worldgen/biome"][40].0, "plains");
}

#[test]
fn every_dimension_type_has_the_overworlds_height() {
    for (name, nbt) in &received().0["dimension_type"] {
        for entry in [&b"\x03\0\x05min_y\xff\xff\xff\xc0"[..], b"\x03\0\x06height\0\0\x01\x80"] {
            assert!(nbt.windows(entry.len()).any(|window| window == entry), "{name}");
        }
    }
}

#[test]
fn every_tag_that_an_entry_refers_to_is_bound() {
    const MARK: &[u8] = b"#minecraft:";
    let (registries, tags) = received();
    let mut references = BTreeSet::new();
    for (_, nbt) in registries.values().flatten() {
        // After a zero, the `#` is only the length of a name that has 35 letters.
        for at in (1..nbt.len()).filter(|&at| nbt[at..].starts_with(MARK) && nbt[at - 1] != 0) {
            references.insert(str::from_utf8(&nbt[at + MARK.len()..at + usize::from(nbt[at - 1])]).unwrap());
        }
    }
    let (enchantable, references): (Vec<_>, Vec<_>) =
        references.into_iter().partition(|name| name.starts_with("enchantable/"));
    assert!(
        enchantable.contains(&"enchantable/bow") && enchantable.iter().all(|&name| tags["item"].contains_key(name))
    );
    assert_eq!(references.len(), 8);
    for name in references {
        let registry = match name.split('_').next() {
            Some("in") => "timeline",
            Some("infiniburn") => "block",
            _ => "dialog",
        };
        assert!(tags[registry].contains_key(name), "{name}");
    }
}

#[test]
fn tags_hold_the_ids_of_their_members() {
    let (registries, tags) = received();
    let has = |tag: &str, block| tags["block"][tag].contains(&BlockState::parse(block).unwrap().block().id().into());
    assert!(has("climbable", "ladder[facing=east]") && has("mineable/pickaxe", "iron_ore"));
    assert!(!has("mineable/pickaxe", "dirt"));
    assert_eq!(tags["fluid"]["water"], [1, 2]);
    let timelines = tags["timeline"]["in_overworld"].iter().map(|&id| registries["timeline"][id as usize].0.as_str());
    assert_eq!(timelines.collect::<Vec<_>>(), ["villager_schedule", "day", "moon", "early_game"]);
}
