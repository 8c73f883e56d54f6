use mortar_data::{BlockPos, BlockState, ChunkPos, DVec3, EntityKind, EquipmentSlot, Item, ItemStack};

use super::{hex, packets};
use crate::{
    Compression, Frames, Put, Uuid,
    clientbound::{self, *},
};

#[track_caller]
fn assert_sends(add: impl FnOnce(&mut Frames), expected: &[&str]) {
    assert_eq!(packets(add), expected.iter().map(|packet| hex(packet)).collect::<Vec<_>>());
}

#[test]
fn velocities_match_those_of_node_minecraft_protocol() {
    for (velocity, expected) in [
        ([0.0, 0.0, 0.0], "63 01 00"),
        ([0.0, 0.42, 0.0], "63 01 f9ff7fff6b81"),
        ([1.0, -1.0, 0.5], "63 01 f1ffbffe0003"),
        ([10.0, 0.0, -3.0], "63 01 f6ff5998ffff02"),
    ] {
        assert_sends(|frames| clientbound::entity_velocity(frames, 1, velocity.into()), &[expected]);
    }
}

#[test]
fn the_fast_path_for_moves_agrees_with_the_general_one() {
    for compression in [Compression::OFF, Compression::new(Some(0))] {
        let (mut fast, mut general) = (Frames::new(compression), Frames::new(compression));
        for entity in [0, 127, 128, 16_383, 16_384, 1 << 21, 1 << 28, i32::MAX, -1] {
            clientbound::move_and_turn_entity(&mut fast, entity, [1, -2, 4096], Angle(3), Angle(4), true);
            general.packet(0x34, |out| out.var_int(entity).bytes(&hex("0001 fffe 1000 03 04 01")));
        }
        assert_eq!(fast.as_bytes(), general.as_bytes());
    }
}

#[test]
fn a_relative_move_reaches_under_eight_blocks() {
    let step = |to: [f64; 3]| WirePosition::new(DVec3::ZERO).step_to(WirePosition::new(to.into()));
    assert_eq!(step([1.0, -0.5, -0.0002]), Some([4096, -2048, -1]));
    assert_eq!(step([0.0, 8.0, 0.0]), None);
    assert_eq!([90.0, -90.0, 450.0].map(Angle::from_degrees), [Angle(64), Angle(192), Angle(64)]);
}

#[test]
fn an_unloaded_chunk_has_z_first() {
    assert_sends(|frames| clientbound::unload_chunk(frames, ChunkPos::new(1, -2)), &["25 fffffffe 00000001"]);
}

#[test]
fn block_changes_are_grouped_by_section() {
    let changes = [(1, 2, 3), (-1, -1, -1), (0, 0, 0)].map(|(x, y, z)| (BlockPos::new(x, y, z), BlockState::STONE));
    assert_sends(
        |frames| clientbound::block_updates(frames, changes),
        &["52 ffffffffffffffff 01 ff3f", "52 0000000000000000 02 b222 8020"],
    );
}

#[test]
fn an_entity_gets_only_the_metadata_that_its_type_has() {
    let stone = ItemStack::new(Item::parse("stone").unwrap(), 2);
    let values = [Metadata::Health(1.0), Metadata::SkinParts(0x7f), Metadata::Item(&stone), Metadata::Text("a")];
    let send =
        |kind| move |frames: &mut Frames| clientbound::metadata(frames, 1, EntityKind::parse(kind).unwrap(), &values);
    assert_sends(send("player"), &["61 01  09 03 3f800000  10 00 7f  ff"]);
    assert_sends(send("zombie"), &["61 01  09 03 3f800000  ff"]);
    assert_sends(send("item"), &["61 01  08 07 02010000  ff"]);
    assert_sends(send("text_display"), &["61 01  17 05 08000161  ff"]);
    assert_sends(send("arrow"), &[]);
    assert_sends(
        |frames| clientbound::metadata(frames, 1, EntityKind::PLAYER, &[Metadata::Pose(Pose::Sneaking)]),
        &["61 01 061405 ff"],
    );
}

#[test]
fn packets_that_would_disconnect_a_client_are_not_sent() {
    assert_sends(|frames| clientbound::attributes(frames, 1, EntityKind::ARROW, &[(Attribute::Scale, 2.0)]), &[]);
    assert_sends(|frames| clientbound::animation(frames, 1, EntityKind::ITEM, Animation::SwingMainHand), &[]);
    assert_sends(|frames| clientbound::equipment(frames, 1, &[]), &[]);
}

#[test]
fn equipment_marks_all_slots_but_the_last() {
    assert_sends(
        |frames| clientbound::equipment(frames, 1, &[(EquipmentSlot::Head, None), (EquipmentSlot::Feet, None)]),
        &["64 01 8500 0200"],
    );
}

#[test]
fn an_items_name_is_not_italic() {
    let stack = ItemStack::parse("stone", 3).unwrap().labelled(Some("a".into()), Vec::new()).unwrap();
    let expected = b"\x5e\x03\x01\x01\0\x06\x0a\x08\0\x04text\0\x01a\x01\0\x06italic\0\0";
    assert_eq!(packets(|frames| clientbound::set_cursor(frames, Some(&stack))), [expected]);
}

#[test]
fn commands_become_a_flat_list_with_the_root_first() {
    let node = |name: &str, kind, children: Vec<_>| CommandNode {
        name: name.into(),
        kind,
        executable: children.is_empty(),
        children,
    };
    let commands =
        [node("a", NodeKind::Literal, vec![node("c", NodeKind::Rest, vec![])]), node("b", NodeKind::Literal, vec![])];
    let expected = b"\x10\x04\0\x02\x01\x02\x01\x01\x03\x01a\x05\0\x01b\x16\0\x01c\x05\x02\x14minecraft:ask_server\0";
    assert_eq!(packets(|frames| clientbound::declare_commands(frames, &commands)), [expected]);
}

#[test]
fn suggestions_count_in_utf16_units() {
    assert_sends(|frames| clientbound::suggestions(frames, 7, "/😀 é", 6, &["a"]), &["0f 07 04 01 01 0161 00"]);
}

#[test]
fn the_proxy_is_asked_in_bungeecords_form() {
    assert_eq!(
        packets(|frames| clientbound::connect_to_server(frames, "hub")),
        [b"\x18\x0fbungeecord:main\0\x07Connect\0\x03hub"]
    );
}

#[test]
fn uuids_are_read_with_or_without_hyphens() {
    let text = "069a79f4-44e9-4726-a5be-0ca90e38aaf5";
    assert_eq!(Uuid::parse(&text.replace('-', "")).unwrap().to_string(), text);
    assert_eq!([Uuid::parse("069a"), Uuid::parse(&text.replacen('0', "+", 1))], [None, None]);
}
