use mortar_nbt::{CompoundWriter, Value};

use crate::{DATA_VERSION, Enchantment, ItemStack, complete_item, move_into};

const V1_13: i32 = 1631;
const V1_16: i32 = 2586;
const V1_21_1: i32 = 3955;

fn stack(text: &str) -> ItemStack {
    ItemStack::parse(text, 1).unwrap()
}

fn imported(snbt: &str, data_version: i32) -> crate::Result<Option<ItemStack>> {
    let document = CompoundWriter::default().value("item", &Value::parse(snbt).unwrap()).into_document();
    let item = mortar_nbt::parse(&document).unwrap().get("item", mortar_nbt::Tag::compound).unwrap();
    ItemStack::from_nbt(item, data_version)
}

#[track_caller]
fn assert_imports(snbt: &str, data_version: i32, expected: &str) {
    assert_eq!(imported(snbt, data_version).unwrap().unwrap().item_text(), stack(expected).item_text());
}

#[test]
fn every_spelling_comes_to_one_text_that_reads_back() {
    for (typed, canonical) in [
        ("stone", "stone"),
        ("Stone[ ]", "stone"),
        ("iron_sword[damage=0,enchantments={},lore=[],max_stack_size=1]", "iron_sword"),
        ("stick[damage=0,max_damage=5]", "stick[damage=0,max_damage=5]"),
        (
            "iron_sword[ minecraft:enchantments = {'minecraft:sharpness': 5s, knockback: 1}, damage = 10b, ]",
            "iron_sword[damage=10,enchantments={knockback:1,sharpness:5}]",
        ),
        ("apple[!food,custom_data={b:1b,a:'x ]'}]", r#"apple[custom_data={a:"x ]",b:1b},!food]"#),
        ("potion[potion_contents=swiftness]", r#"potion[potion_contents={potion:"swiftness"}]"#),
        ("stick[dyed_color=[1,0,0],item_model=bone]", r#"stick[dyed_color=16711680,item_model="minecraft:bone"]"#),
        ("stick[food={nutrition:4,saturation:.5f}]", "stick[food={nutrition:4,saturation:0.5f}]"),
    ] {
        let text = stack(typed).item_text();
        assert_eq!(text, format!("minecraft:{canonical}"));
        assert_eq!(stack(&text), stack(typed));
    }
}

#[test]
fn a_plain_stack_is_two_words() {
    assert_eq!(size_of::<ItemStack>(), 2 * size_of::<usize>());
    assert!(stack("iron_sword[damage=0]").components.is_empty());
}

#[test]
fn a_mistake_is_explained() {
    for (text, message) in [
        ("bow[enchantment={}]", "unknown component \"enchantment\"; did you mean enchantments?"),
        ("bow[enchantments={powr:1}]", "enchantments: unknown enchantment \"powr\"; did you mean power?"),
        ("bow[enchantments={power:256}]", "enchantments: power: expected a whole number from 1 to 255"),
        ("bow[damage=-1]", "damage: expected a whole number from 0 to 2147483647"),
        ("bow[damage=1,!damage]", "the component damage is given twice"),
        ("bow[damage=1", "expected `,` or `]`, at character 13 (the end)"),
        ("bow[damage]", "expected `=`, at character 11 (`]`)"),
        ("bow[unbreakable=true]", "unbreakable: expected {}"),
        ("bow[trim={material:gold}]", "trim: pattern is missing"),
        ("bow[trim={materal:gold}]", "trim: unknown field \"materal\"; did you mean material?"),
        ("bow[lore=[a,{text:b,color:reed}]]", "lore: element 2: color must be a name such as dark_red, or \"#rrggbb\""),
        ("bow[item_model='A B']", "item_model: expected a name such as \"my_pack:ruby\", of a-z, 0-9 and _ - . /"),
    ] {
        assert_eq!(ItemStack::parse(text, 1).unwrap_err().to_string(), message);
    }
}

#[test]
fn size_is_bounded_by_the_canonical_text() {
    let sized = |bytes: usize| ItemStack::parse(&format!("bow[custom_data={{a:{}}}]", "x".repeat(bytes)), 1);
    let framing = r#"[custom_data={a:""}]"#.len();
    let largest = sized(32_768 - framing).unwrap();
    assert_eq!((largest.components.to_string().len(), stack(&largest.item_text())), (32_768, largest));
    for bytes in [32_769 - framing, 1 << 20] {
        assert!(sized(bytes).unwrap_err().to_string().contains("at most 32768 bytes"));
    }
}

#[test]
fn only_equal_components_merge_and_up_to_their_own_size() {
    let mut to = Some(stack("stone[custom_data={a:1}]"));
    for other in ["stone", "stone[custom_data={a:1b}]", "stone[custom_data={a:1},!lore]"] {
        assert!(!stack(other).stacks_with(to.as_ref().unwrap()));
    }
    move_into(&mut Some(stack("stone[ custom_data = {'a': 1} ]")), &mut to, 64);
    assert_eq!(to.unwrap().count, 2);
    assert_eq!(["bow[max_stack_size=9]", "stone[!max_stack_size]"].map(|text| stack(text).room()), [8, 0]);
}

#[test]
fn a_name_and_lore_survive_being_read_and_written_back() {
    let original = stack("bow[custom_name={translate:'a.key',color:red},lore=[{text:'R&D',bold:true}]]");
    let (name, lore) = (original.components.name(), original.components.lore());
    assert_eq!((name, lore), (Some("&ca.key"), &["&lR&&D".to_owned()][..]));
    assert_eq!(original.clone().labelled(name.map(str::to_owned), lore.to_vec()).unwrap(), original);

    let renamed = original.labelled(Some("&A&lNew&r".into()), Vec::new()).unwrap();
    assert_eq!(renamed.item_text(), r#"minecraft:bow[lore=[{bold:1b,text:"R&D"}]]"#);
    assert_eq!(renamed.components.name(), Some("&A&lNew&r"));
}

#[test]
fn a_books_enchantments_are_only_stored() {
    let level = |text| stack(text).components.level(Enchantment::SHARPNESS);
    assert_eq!(level("stick[enchantments={sharpness:255}]"), 255);
    assert_eq!(level("enchanted_book[stored_enchantments={sharpness:5}]"), 0);
}

#[test]
fn names_inside_the_brackets_are_completed() {
    for (typed, completed) in [
        ("bow[unb", &["bow[unbreakable="][..]),
        ("bow[lore=['a,['], minecraft:rar", &["bow[lore=['a,['], minecraft:rarity="]),
        ("bow[!foo", &["bow[!food"]),
        ("bow[enchantments={power:1, fla", &["bow[enchantments={power:1, flame:"]),
        ("bow[rarity=e", &["bow[rarity=epic"]),
        ("potion[potion_contents=luc", &["potion[potion_contents=luck"]),
        ("bow[custom_name='unb", &[]),
        ("bow[damage=1]", &[]),
    ] {
        assert_eq!(complete_item(typed), completed);
    }
}

#[test]
fn an_old_tag_becomes_components() {
    assert_imports(
        r#"{id:"minecraft:iron_sword",Count:1b,Slot:3b,tag:{Damage:10,Unbreakable:1b,CustomModelData:7,quest:4L,
            Enchantments:[{id:"minecraft:sweeping",lvl:2s},{id:"sharpness",lvl:1000s}],
            display:{Name:'{"text":"Edge","italic":false}',Lore:['"Old"']}}}"#,
        V1_16,
        "iron_sword[damage=10,unbreakable={},custom_model_data={floats:[7]},custom_data={quest:4L},
            enchantments={sweeping_edge:2,sharpness:255},custom_name={text:Edge,italic:false},lore=[Old]]",
    );
    for (old, new) in [
        ("{id:bow,Count:1b,tag:{Damage:0}}", "bow"),
        ("{id:stick,Count:1b,tag:{Enchantments:[{}]}}", "stick[enchantment_glint_override=true]"),
        ("{id:potion,Count:1b,tag:{Potion:'minecraft:healing'}}", "potion[potion_contents=healing]"),
        ("{id:leather_boots,Count:1b,tag:{display:{color:255}}}", "leather_boots[dyed_color=255]"),
        (
            "{id:enchanted_book,Count:1b,tag:{StoredEnchantments:[{id:mending,lvl:1s}]}}",
            "enchanted_book[stored_enchantments={mending:1}]",
        ),
        (
            "{id:player_head,Count:1b,tag:{SkullOwner:{Id:[I;1,2,3,4],Properties:{textures:[{Value:abc}]}}}}",
            "player_head[profile={id:[I;1,2,3,4],properties:[{name:textures,value:abc}]}]",
        ),
        (
            r#"{id:written_book,Count:1b,tag:{title:Log,author:Me,pages:['{"text":"One"}']}}"#,
            "written_book[written_book_content={title:Log,author:Me,pages:[{text:One}]}]",
        ),
    ] {
        assert_imports(old, V1_16, new);
    }
    assert_imports("{id:'minecraft:rose_red',Count:1b}", V1_13, "red_dye");
}

#[test]
fn components_of_earlier_versions_are_brought_up_to_date() {
    assert_imports(
        r#"{id:bow,components:{"minecraft:enchantments":{levels:{"minecraft:power":2},show_in_tooltip:0b},
            "minecraft:custom_name":'"Yew"',"minecraft:dyed_color":{rgb:9},"!minecraft:food":{}}}"#,
        V1_21_1,
        "bow[enchantments={power:2},tooltip_display={hidden_components:[enchantments]},custom_name=Yew,dyed_color=9,!food]",
    );
    assert_imports(r#"{id:bow,components:{custom_name:'"Yew"'}}"#, DATA_VERSION, r#"bow[custom_name='"Yew"']"#);
}

#[test]
fn what_cannot_be_read_is_kept_as_custom_data() {
    assert_imports(
        "{id:bow,components:{'mod:aura':3,damage:-1,enchantments:{power:1,'pack:zap':2},custom_data:{a:1}}}",
        DATA_VERSION,
        "bow[enchantments={power:1},
            custom_data={a:1,unread_components:{'mod:aura':3,damage:-1,enchantments:{'pack:zap':2}}}]",
    );
}

#[test]
fn a_files_count_is_kept() {
    let swords = imported("{id:iron_sword,Count:5b}", V1_16).unwrap().unwrap();
    assert_eq!((swords.count, swords.check()), (5, Ok(())));
    assert_eq!(imported("{id:stone,Count:0b}", V1_16), Ok(None));
    assert_eq!(imported("{id:air,count:1}", DATA_VERSION), Ok(None));
    assert!(imported("{id:'mod:gem',count:1}", DATA_VERSION).unwrap_err().to_string().contains("mod:gem"));
}
