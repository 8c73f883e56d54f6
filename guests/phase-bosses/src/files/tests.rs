use mortar_config::Document;
use mortar_sdk::{BlockPos, Vec3};

use super::boss_file::BossFile;
use super::content::{Catalog, Content};
use super::loot::Prize;
use super::places::Location;
use super::power_list::Moment;
use super::settings::Settings;

/// Knows every name that does not hold `wrong`. A particle is known unless it is a sword.
pub struct Lenient;

impl Catalog for Lenient {
    fn check(&self, content: Content, name: &str) -> Result<(), String> {
        let is_unknown = name.contains("wrong") || (content == Content::Particle && name.ends_with("sword"));
        if is_unknown { Err(format!("unknown {name}")) } else { Ok(()) }
    }

    fn check_command(&self, _: mortar_config::Node, _: &str) {}
}

fn read(text: &str) -> (BossFile, Vec<String>) {
    let document = Document::parse("f.yml", text.as_bytes());
    let file = BossFile::read(document.root(), "f.yml", &Lenient);
    (file, document.problems().iter().map(ToString::to_string).collect())
}

fn clean(text: &str) -> BossFile {
    let (file, problems) = read(text);
    assert_eq!(problems, [""; 0]);
    file
}

#[test]
fn an_empty_file_has_elitemobs_defaults() {
    let file = clean("mountedEntity: ''\nuniqueLootList:\nonSpawnBlockStates: []");
    assert_eq!((file.kind.as_str(), file.name.as_str(), file.level), ("zombie", "Default Name", None));
    assert_eq!((file.health_multiplier, file.damage_multiplier), (1.0, 1.0));
    assert_eq!((file.timeout_ticks, file.region.cooldown_ticks, file.mount), (None, Some(0), None));
    assert!(file.conduct.has_ai && !file.messages.are_announced);
}

#[test]
fn old_bukkit_names_are_mapped() {
    let file =
        clean("entityType: PIG_ZOMBIE\nhelmet: GOLD_BLOCK\nboots: CHAIN_BOOTS\ntrails: [SMOKE_NORMAL, IRON_SWORD]");
    assert_eq!(file.kind, "zombified_piglin");
    assert_eq!(file.looks.equipment.iter().flatten().collect::<Vec<_>>(), ["gold_block", "chainmail_boots"]);
    assert_eq!(file.looks.trails[0].particle, "smoke");
    assert_eq!(file.looks.trails.iter().map(|trail| trail.every_ticks).collect::<Vec<_>>(), [1, 5]);
}

#[test]
fn locations_have_three_forms() {
    let place = |text| Location::parse(text).map(|at| (at.world, at.position, at.yaw));
    let position = Vec3::new(1.5, 64.0, -3.0);
    assert_eq!(place("keep,1.5,64,-3,90,1.5E-5"), Some((Some("keep".into()), position, 90.0)));
    assert_eq!(place("115_world, 1.5, 64, -3"), Some((Some("115_world".into()), position, 0.0)));
    assert_eq!(place("1.5,64,-3,90,0"), Some((None, position, 90.0)));
    assert_eq!(place("same_as_boss,1.5,64,-3,0,0"), Some((None, position, 0.0)));
    assert_eq!([place("keep,1,2"), place("keep,1e99,2,3"), place("keep,NaN,2,3")], [None, None, None]);
}

#[test]
fn powers_mix_strings_and_sections() {
    let file = clean(
        "powers:
- taze.yml
- taze.yml
- bonus_coins.yml:20
- filename: corpse.yml
- filename: attack_fire.yml
  difficultyID: [1, 2]
- summon:onHit:0.8:imp.yml
- summonable:summonType=ONCE:filename=imp.yml:amount=2",
    );
    assert_eq!(file.powers.names, ["taze", "bonus_coins", "corpse", "attack_fire"]);
    assert_eq!(file.powers.coins_per_level, Some(20.0));
    let summons: Vec<_> =
        file.powers.summons.iter().map(|summon| (summon.moment, summon.chance, summon.amount)).collect();
    assert_eq!(summons, [(Moment::Hit, 0.8, 1), (Moment::FirstHit, 1.0, 2)]);
}

#[test]
fn loot_takes_a_stray_space_and_warns_of_a_missing_chance() {
    let (file, problems) =
        read("uniqueLootList:\n- gem.yml: 0.5\n- gem.yml\n- chance=0.1:itemlevel=3:filename=gem.yml");
    assert!(file.loot.iter().all(|loot| matches!(&loot.prize, Prize::Custom(item) if item.id == "gem")));
    assert_eq!(file.loot.iter().map(|loot| loot.chance).collect::<Vec<_>>(), [0.5, 1.0, 0.1]);
    assert_eq!(problems, ["f.yml:3: `gem.yml` has no chance, so it always drops; add `:1`"]);
}

#[test]
fn a_song_can_have_an_intro() {
    let song = clean("song: name=pack:intro length=2000->name=pack:loop length=60000").song.unwrap();
    assert_eq!((song.intro.unwrap().length_ticks, song.repeated.length_ticks), (40, 1_200));
    assert_eq!(song.repeated.sound, "pack:loop");
    assert_eq!(read("song: name=wrong length=1").1, ["f.yml:1: the song is left out: unknown wrong"]);
}

#[test]
fn a_bad_block_is_left_out_and_the_rest_are_kept() {
    let (file, problems) = read("onSpawnBlockStates:\n- 1,2/stone\n- 0,0,0/wrong\n- -1,2,3/minecraft:oak_log[axis=x]");
    let blocks: Vec<_> = file.region.blocks_on_spawn.iter().collect();
    assert_eq!((blocks, problems.len()), (vec![(BlockPos::new(-1, 2, 3), "minecraft:oak_log[axis=x]")], 2));
}

#[test]
fn settings_pass_over_elitemobs_own_keys_but_not_a_slip() {
    let document = Document::parse("config.yml", b"language: english\ndefaultLevel: 25\noneShotProtecton: true");
    let mut settings = Settings::default();
    settings.read(document.root());
    assert_eq!(settings, Settings { default_level: 25, ..Settings::default() });
    assert_eq!(document.problems().iter().map(|problem| problem.line).collect::<Vec<_>>(), [Some(3)]);
}
