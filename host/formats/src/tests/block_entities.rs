//! What chests, signs and other blocks hold, in each format and each version's form.

use mortar_data::{BlockEntity, BlockPos, DyeColour, Sign, SignText};
use mortar_nbt::Value;

use super::fixtures::*;
use crate::{Template, open_template};

const OLD_CHEST: &str = r#"{Items:[{Slot:26b,id:"minecraft:rose_red",Count:3b},{Slot:2b,id:"apple",Count:1b}]}"#;
const NEW_CHEST: &str = r#"{Items:[{Slot:26b,id:"minecraft:red_dye",count:3},{Slot:2b,id:"apple"}],components:{}}"#;

/// A world, a region of one chunk, three schematics and a structure, each with `block` at 1 2 3, holding `snbt`.
fn in_each_format(data_version: i32, block: &str, snbt: &str) -> Vec<(Option<BlockEntity>, String)> {
    let read = |template: Template| (entity_at(&template), all_warnings(&template).concat());
    let mut found: Vec<_> = single_files(data_version, block, snbt).map(|file| read(open_bytes(&file).unwrap())).into();
    let world = folder(&[("r.0.0.mca", &zlib_region([(0, chunk_holding(data_version, block, &[snbt]))]))]);
    found.push(read(open_template(world.path()).unwrap()));
    found
}

fn single_files(data_version: i32, block: &str, snbt: &str) -> [Vec<u8>; 4] {
    let sponge = |version| {
        let sized = tags().short("Width", 4).short("Height", 4).short("Length", 4);
        sized.int("Version", version).int("DataVersion", data_version)
    };
    let (palette, entity) = (|| tags().int(block, 0), || from_snbt(snbt).vector("Pos", [1, 2, 3]));
    let [v1, v2] = [(1, "TileEntities"), (2, "BlockEntities")].map(|(version, list)| {
        sponge(version).compound("Palette", palette()).byte_array("BlockData", &[0; 64]).list(list, [entity()])
    });
    let v3_blocks = (tags().compound("Palette", palette()).byte_array("Data", &[0; 64]))
        .list("BlockEntities", [tags().vector("Pos", [1, 2, 3]).compound("Data", from_snbt(snbt))]);
    let v3 = tags().compound("Schematic", sponge(3).compound("Blocks", v3_blocks));
    let structure = (tags().int("DataVersion", data_version).vector("size", [4; 3]))
        .list("palette", [palette_entry(block)])
        .list("blocks", [tags().vector("pos", [1, 2, 3]).int("state", 0).compound("nbt", from_snbt(snbt))]);
    [v1, v2, v3, structure].map(|file| file.into_document())
}

fn entity_at(template: &Template) -> Option<BlockEntity> {
    let pos = BlockPos::new(1, 2, 3);
    template.terrain.chunk(pos.chunk()).unwrap()?.block_entities.get(pos).map(|entity| (**entity).clone())
}

fn items(entity: &BlockEntity) -> Vec<(u8, &'static str, u8)> {
    entity.items.iter().map(|(slot, stack)| (*slot, stack.item.name(), stack.count)).collect()
}

fn kept(entity: &BlockEntity) -> Value {
    Value::Compound(mortar_nbt::parse(&entity.kept.as_ref().unwrap().document).unwrap().to_map().unwrap())
}

fn side(lines: [&str; 4], colour: DyeColour, is_glowing: bool) -> SignText {
    SignText { lines: lines.map(String::from), colour, is_glowing }
}

#[track_caller]
fn assert_sign(data_version: i32, block: &str, snbt: &str, expected: Sign) {
    let expected = Some(BlockEntity { sign: Some(expected.into()), ..BlockEntity::default() });
    for (entity, warnings) in in_each_format(data_version, block, snbt) {
        assert_eq!((&entity, warnings.as_str()), (&expected, ""));
    }
}

#[test]
fn containers_keep_their_items_in_their_slots() {
    let cases = [(V1_13, "chest", OLD_CHEST), (V1_21, "barrel", NEW_CHEST), (V26_3, "red_shulker_box", NEW_CHEST)];
    for (data_version, block, snbt) in cases {
        for (entity, warnings) in in_each_format(data_version, block, snbt) {
            let entity = entity.unwrap();
            assert_eq!(items(&entity), [(2, "apple", 1), (26, "red_dye", 3)]);
            assert_eq!((entity.kept, warnings.as_str()), (None, ""));
        }
    }
}

#[test]
fn a_sign_from_before_1_20_has_four_lines_of_json() {
    let snbt = r#"{Text1:'{"text":"R&D"}',Text2:'{"text":"Shop","color":"red"}',Text3:'""',Text4:"null",
        Color:"blue",GlowingText:1b}"#;
    let front = side(["R&&D", "&cShop", "", ""], DyeColour::Blue, true);
    assert_sign(V1_16, "oak_wall_sign", snbt, Sign { front, ..Sign::default() });
}

#[test]
fn a_sign_since_1_20_has_two_sides_and_wax() {
    let json = r#"{front_text:{messages:['"Hi"','""','""','{"text":"Größe 🙂"}']},is_waxed:1b,
        back_text:{messages:['{"text":"Back","bold":true}','""','""','""'],color:"lime",has_glowing_text:1b}}"#;
    let components = r#"{front_text:{messages:["Hi","","","Größe 🙂"]},is_waxed:1b,
        back_text:{messages:[{text:"Back",bold:1b},"","",""],color:"lime",has_glowing_text:1b}}"#;
    let (front, back) = (["Hi", "", "", "Größe 🙂"], ["&lBack", "", "", ""]);
    let sign =
        Sign { front: side(front, DyeColour::Black, false), back: side(back, DyeColour::Lime, true), is_waxed: true };
    assert_sign(3700, "oak_sign", json, sign.clone());
    assert_sign(V1_21, "birch_hanging_sign", components, sign.clone());
    // As editors write it, with a new version on the old form.
    assert_sign(V1_21, "oak_sign", json, sign);
}

#[test]
fn quotes_on_a_sign_of_today_are_text() {
    let front = side(["\"Hi\"", "", "", ""], DyeColour::Black, false);
    assert_sign(V1_21, "oak_sign", r#"{front_text:{messages:['"Hi"',"","",""]}}"#, Sign { front, ..Sign::default() });
}

#[test]
fn a_block_that_holds_nothing_has_no_entity() {
    let blank = r#"{id:"minecraft:sign",keepPacked:0b,front_text:{color:"black",messages:["","","",""]}}"#;
    for (block, snbt) in [("chest", r#"{id:"minecraft:chest",Items:[]}"#), ("oak_sign", blank)] {
        assert_eq!(in_each_format(V1_21, block, snbt), vec![(None, String::new()); 5]);
    }
}

#[test]
fn what_mortar_does_not_act_on_is_kept_as_it_was() {
    let snbt = r#"{Delay:20s,SpawnData:{entity:{id:"minecraft:zombie",Health:2.5f}}}"#;
    for (entity, warnings) in in_each_format(V1_21, "spawner", snbt) {
        assert_eq!(kept(&entity.unwrap()), Value::parse(snbt).unwrap());
        assert_mentions(&warnings, &["is kept, but has no effect"]);
    }
}

#[test]
fn an_item_that_cannot_be_read_is_named_and_kept_and_the_others_load() {
    let unread = r#"{Slot:0b,id:"some_mod:wand"},{Slot:5b,id:"apple"}"#;
    for (entity, warnings) in
        in_each_format(V1_21, "hopper", &format!(r#"{{Items:[{unread},{{Slot:4b,id:"stick"}}]}}"#))
    {
        let entity = entity.unwrap();
        assert_eq!(items(&entity), [(4, "stick", 1)]);
        assert_eq!(kept(&entity), Value::parse(&format!("{{Items:[{unread}]}}")).unwrap());
        assert_mentions(&warnings, &["some_mod:wand", "a hopper has no such slot", "do not open"]);
    }
}

#[test]
fn data_past_the_limits_is_left_out_with_a_warning() {
    let pages = vec![format!("\"{}\"", "x".repeat(60_000)); 18].join(",");
    let long_line = format!(r#"{{front_text:{{messages:["{}","","",""]}}}}"#, "é".repeat(2_000));
    let [book, sign] =
        [("lectern", format!("{{Book:{{pages:[{pages}]}}}}")), ("oak_sign", long_line)].map(|(block, snbt)| {
            let [.., structure] = single_files(V1_21, block, &snbt);
            open_bytes(&structure).unwrap()
        });
    assert_eq!(entity_at(&book), None);
    assert_mentions(&book.warnings.concat(), &["too large to keep"]);
    assert_eq!(entity_at(&sign).unwrap().sign.unwrap().front.lines[0], "é".repeat(1_024));
    assert_mentions(&sign.warnings.concat(), &["cut to 2048 bytes"]);
}
