//! `waves/*.yml`.

use std::collections::BTreeMap;

use mortar_config::limits::MAX_PROBLEMS;
use mortar_config::{Field, Node, nearest, plain_name};

use super::{mobs, quoted, shown_text};
use crate::rules::enemy::{Flag, Flags};
use crate::rules::waves::{DEFAULT_BASE_MOB_AMOUNT, Entry, Waves};

pub const MAX_WAVE: i64 = 10_000;
const MAX_AMOUNT: i64 = 5_000;
/// Starting or previewing a wave goes through its entries on one tick's fuel.
const MAX_ENTRIES_PER_WAVE: usize = 500;
const MAX_HEALTH_MULTIPLIER: f64 = 1_000_000.0;
const MAX_MESSAGE_CHARS: usize = 1_000;
const MAX_MESSAGE_LINES: usize = 32;

const KEYS: [&str; 6] =
    ["isEnabled", "baseMobAmount", "waveEntities", "suddenDeathWaveEntities", "prewaveMessages", "waveMessages"];
const ENTRY_KEYS: [&str; 5] = ["wave", "entityType", "healthMultiplier", "amount", "name"];

/// The entries that share a `wave=` number, and the line of the first.
type Numbered<'a> = BTreeMap<u32, (Node<'a>, Vec<Entry>)>;

/// The result is only fit to play if the document has no errors afterwards.
pub fn read(root: Node) -> Waves {
    root.known_keys(&KEYS);
    let base_mob_amount = root.get("baseMobAmount").and_then(|node| node.integer_in(1..=MAX_AMOUNT));
    let pool = root.get("suddenDeathWaveEntities").map(read_entries).unwrap_or_default();
    Waves {
        base_mob_amount: base_mob_amount.map_or(DEFAULT_BASE_MOB_AMOUNT, |amount| amount as u32),
        regular: root.require("waveEntities").map(read_regular_waves).unwrap_or_default(),
        sudden_death: pool.into_values().map(|(_, entries)| entries).collect(),
        prewave_messages: root.get("prewaveMessages").map(read_messages).unwrap_or_default(),
        wave_messages: root.get("waveMessages").map(read_messages).unwrap_or_default(),
    }
}

/// The waves from 1 up to the first gap, which is where the original stops too.
fn read_regular_waves(list: Node) -> Vec<Vec<Entry>> {
    if !list.is_map() && list.lines().is_empty() {
        list.error("`waveEntities` is empty", Some("add a line such as `- wave=1:entityType=ZOMBIE`".into()));
    }
    let mut waves = Vec::new();
    for ((number, (line, entries)), expected) in read_entries(list).into_iter().zip(1..) {
        if number != expected {
            let fix = Some(format!("add an entry with `wave={expected}`, or renumber the later ones"));
            match expected {
                1 => line.error(format!("the first wave is number {number}, but a game starts at wave 1"), fix),
                _ => line.warn(format!("wave {expected} is missing, so wave {number} and later are never played"), fix),
            }
            break;
        }
        waves.push(entries);
    }
    waves
}

fn read_entries(list: Node) -> Numbered {
    let mut waves = Numbered::new();
    let mut unknown_mobs = 0;
    for line in list.lines() {
        let (number, entry) = read_entry(line);
        // Each suggestion compares the word with every mob, and no more than these would be listed anyway.
        unknown_mobs += usize::from(entry.entity_type.is_empty());
        if unknown_mobs > MAX_PROBLEMS {
            break;
        }
        if let Some(number) = number {
            let (_, entries) = waves.entry(number).or_insert((line, Vec::new()));
            entries.push(entry);
            if entries.len() > MAX_ENTRIES_PER_WAVE {
                let message = format!("wave {number} has more than {MAX_ENTRIES_PER_WAVE} entries");
                line.error(message, Some("use `amount=` for many of one mob".into()));
                break;
            }
        }
    }
    waves
}

/// An entry with a mistake in it still holds its wave's number, so that it is not also reported as a gap.
fn read_entry(line: Node) -> (Option<u32>, Entry) {
    let mut number = None;
    let mut entry =
        Entry { entity_type: String::new(), health_multiplier: 1.0, amount: None, name: None, flags: Flags::default() };
    let fields = line.fields(':');
    for &field in &fields {
        match field.key.to_ascii_lowercase().as_str() {
            "wave" => number = field.integer_in(1..=MAX_WAVE).map(|number| number as u32),
            "entitytype" => entry.entity_type = read_entity_type(field).unwrap_or_default(),
            "healthmultiplier" => {
                entry.health_multiplier = field.number_in(0.001..=MAX_HEALTH_MULTIPLIER).unwrap_or(1.0);
            }
            "amount" => entry.amount = field.integer_in(1..=MAX_AMOUNT).map(|amount| amount as u32),
            "name" => entry.name = field.string().map(str::to_owned),
            word => match Flag::ALL.into_iter().find(|flag| flag.name() == word) {
                Some(flag) if field.boolean() == Some(true) => entry.flags = entry.flags.with(flag),
                Some(_) => {}
                None => report_unknown(field),
            },
        }
    }
    for (key, example) in [("wave", "1"), ("entityType", "ZOMBIE")] {
        if !fields.iter().any(|field| field.key.eq_ignore_ascii_case(key)) {
            line.error(format!("this entry has no `{key}`"), Some(format!("add one, such as `{key}={example}`")));
        }
    }
    (number, entry)
}

fn read_entity_type(field: Field) -> Option<String> {
    let typed = field.string()?;
    let mob = mobs::resolve(typed);
    if mob.is_none() {
        let suggestion = match nearest(&plain_name(typed), mobs::MOBS) {
            Some(mob) => format!("did you mean `{}`?", mob.to_uppercase()),
            None => "name a mob, such as `ZOMBIE`, and end it with `:` if more follows".into(),
        };
        field.error(format!("`entityType` {} is not a mob", quoted(typed)), Some(suggestion));
    }
    mob
}

fn report_unknown(field: Field) {
    let known: Vec<&str> = ENTRY_KEYS.into_iter().chain(Flag::ALL.map(Flag::name)).collect();
    let suggestion = match nearest(field.key, &known) {
        Some(word) => format!("did you mean `{word}`?"),
        None => format!("use one of: {}", known.join(", ")),
    };
    field.error(format!("{} is neither a key nor a flag", quoted(field.key)), Some(suggestion));
}

fn read_messages(list: Node) -> BTreeMap<u32, Vec<String>> {
    let mut messages = BTreeMap::<u32, Vec<String>>::new();
    for block in list.items() {
        block.known_keys(&["wave", "message"]);
        let wave = block.require("wave").and_then(|node| node.integer_in(1..=MAX_WAVE));
        let lines = block.require("message").map(Node::lines).unwrap_or_default();
        let Some(wave) = wave else { continue };
        let message = messages.entry(wave as u32).or_default();
        message.extend(lines.into_iter().filter_map(|line| shown_text(line, MAX_MESSAGE_CHARS)));
        if message.len() > MAX_MESSAGE_LINES {
            block
                .error(format!("wave {wave} has more than {MAX_MESSAGE_LINES} lines here"), Some("remove some".into()));
        }
    }
    messages
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::read_text;
    use crate::rules::enemy::Flag::{Air, Boss, Fast, Horde, Resist, Treasure};
    use crate::rules::fixtures::{entry, flags};

    fn problems_of(entries: &[&str]) -> Vec<String> {
        read_text(&format!("waveEntities:\n- {}\n", entries.join("\n- ")), read).1
    }

    #[test]
    fn the_entries_and_messages_of_the_brief() {
        let file = "\
waveEntities:
- wave=1:entityType=ZOMBIE:healthMultiplier=1.0:amount=10
- wave=2:entityType=SKELETON:fast:treasure
- wave=3:entityType=WITHER_SKELETON:boss:resist:name=Bones
- wave=3:entityType=PHANTOM:air:horde
prewaveMessages:
  - wave: 1
    message:
      - \"&aWelcome!\"
";
        let (waves, problems) = read_text(file, read);
        assert_eq!(problems, [""; 0]);
        assert_eq!(waves.base_mob_amount, 20);
        assert_eq!(waves.regular[0], [entry("zombie", 10, &[])]);
        assert_eq!(waves.regular[1], [Entry { amount: None, ..entry("skeleton", 0, &[Fast, Treasure]) }]);
        assert_eq!(
            (waves.regular[2][0].flags, waves.regular[2][1].flags),
            (flags(&[Boss, Resist]), flags(&[Air, Horde]))
        );
        assert_eq!(waves.regular[2][0].name.as_deref(), Some("Bones"));
        assert_eq!(waves.prewave_messages[&1], ["&aWelcome!"]);
    }

    #[test]
    fn loose_spelling_reads_the_same() {
        for line in [
            "wave = 1 : entityType = zombie : amount = 10 : fast :",
            "entityType=minecraft:zombie:FAST:Amount=10:wave=1",
            "wave=1: entityType=Zombie: amount=10: fast=yes: boss=no",
        ] {
            let (waves, problems) = read_text(&format!("waveEntities:\n- {line}\n"), read);
            assert_eq!((waves.regular, problems), (vec![vec![entry("zombie", 10, &[Fast])]], vec![]), "{line}");
        }
    }

    #[test]
    fn the_pool_rotates_by_its_numbers_whatever_their_order_and_gaps() {
        let file = "\
waveEntities: [wave=1:entityType=PIG]
suddenDeathWaveEntities: [wave=70:entityType=HUSK, wave=5:entityType=STRAY, wave=12:entityType=WITCH]";
        let (waves, problems) = read_text(file, read);
        assert_eq!(problems, [""; 0]);
        let types = [2, 3, 4, 5].map(|number| plain_name(&waves.wave(number).unwrap().groups[0].entry.entity_type));
        assert_eq!(types, ["stray", "witch", "husk", "stray"]);
    }

    #[test]
    fn a_gap_ends_the_waves_with_a_warning() {
        let (waves, problems) = read_text("waveEntities:\n- wave=1:entityType=PIG\n- wave=3:entityType=PIG\n", read);
        assert_eq!(waves.last_regular_wave(), 1);
        assert!(problems[0].starts_with("f.yml:3: wave 2 is missing"), "{problems:?}");
    }

    #[test]
    fn messages_too_long_to_show_are_refused() {
        for (lines, cause) in [("a, ".repeat(33), "more than 32 lines"), ("a".repeat(1001), "longer than 1000")] {
            let file =
                format!("waveEntities: [wave=1:entityType=PIG]\nwaveMessages: [{{wave: 1, message: [{lines}]}}]");
            let problems = read_text(&file, read).1;
            assert!(matches!(&problems[..], [only] if only.contains(cause)), "{problems:?}");
        }
    }

    #[test]
    fn each_mistake_is_one_problem_with_a_way_out() {
        for (line, way_out) in [
            ("wave=1:entityType=ZOMBI", "did you mean `ZOMBIE`?"),
            ("wave=1:entityType=ARROW", "is not a mob"),
            ("wave=1:entityType=PIG:healthMultiplier=1,5", "write `1.5`"),
            ("wave=1:entityType=PIG:healthMultiplier=0", "from 0.001"),
            ("wave=1:entityType=PIG:amount=2000000000", "from 1 to 5000"),
            ("wave=1:entityType=PIG:hord", "did you mean `horde`?"),
            ("wave=1", "`entityType=ZOMBIE`"),
            ("entityType=PIG", "`wave=1`"),
            ("wave=2:entityType=PIG", "`wave=1`"),
        ] {
            let problems = problems_of(&[line]);
            assert!(matches!(&problems[..], [p] if p.starts_with("f.yml:2: ") && p.contains(way_out)), "{problems:?}");
        }
    }
}
