//! Anvil regions, written from the format's description rather than with the host's code.

const SECTOR_BYTES: usize = 4_096;
/// Minecraft 1.21.1.
const DATA_VERSION: i32 = 3_955;

/// The region `r.X.0.mca`, whose 8 x 8 chunks at its north-west corner are solid `block` from y = 0 to 15.
pub fn region(x: i32, block: &str) -> Vec<u8> {
    let mut file = vec![0; 2 * SECTOR_BYTES];
    for (across, down) in (0..8).flat_map(|down| (0..8).map(move |across| (across, down))) {
        let (nbt, entry) = (chunk(x * 32 + across, down, block), 4 * (across + 32 * down) as usize);
        let location = ((file.len() / SECTOR_BYTES) as u32) << 8 | 1;
        file[entry..entry + 4].copy_from_slice(&location.to_be_bytes());
        // 3 is "not compressed".
        file.extend([&(nbt.len() as u32 + 1).to_be_bytes()[..], &[3], &nbt].concat());
        file.resize(file.len().next_multiple_of(SECTOR_BYTES), 0);
    }
    file
}

fn chunk(x: i32, z: i32, block: &str) -> Vec<u8> {
    let text = |text: &str| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    let tag = |kind: u8, name: &str, payload: &[u8]| [&[kind], &text(name)[..], payload].concat();
    let compound = |tags: &[Vec<u8>]| [tags.concat(), vec![0]].concat();
    let list_of_one = |compound: Vec<u8>| [vec![10, 0, 0, 0, 1], compound].concat();

    let palette = list_of_one(compound(&[tag(8, "Name", &text(&format!("minecraft:{block}")))]));
    let section = compound(&[tag(1, "Y", &[0]), tag(10, "block_states", &compound(&[tag(9, "palette", &palette)]))]);
    let root = compound(&[
        tag(3, "DataVersion", &DATA_VERSION.to_be_bytes()),
        tag(3, "xPos", &x.to_be_bytes()),
        tag(3, "zPos", &z.to_be_bytes()),
        tag(8, "Status", &text("minecraft:full")),
        tag(9, "sections", &list_of_one(section)),
    ]);
    tag(10, "", &root)
}
