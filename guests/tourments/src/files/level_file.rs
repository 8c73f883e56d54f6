//! The level code: a line such as `Ennemi3 - sentinelle_40_2_99_5` for each enemy.

use mortar_config::{Problem, decode, nearest};

use super::quoted;
use crate::rules::enemies::Species;
use crate::rules::enemies::sentinel::Trigger;
use crate::rules::level::{Floor, Level, Placement, Thing, variable_name};

const LEVER: &str = "levier";
const GATE: &str = "herse";
const FLOORS: [(&str, Floor); 3] =
    [("terrasse", Floor::Terrace), ("plateforme", Floor::Platform), ("corniche", Floor::Ledge)];
const LABELS: [&str; 5] = ["ennemi", "enemy", "enemi", "objet", "object"];
/// In the place of PROBA, this says that a variable follows.
const BY_VARIABLE: u32 = 99;
const MOST_X: u32 = 1_000;
const MOST_Y: u32 = 30;
const MOST_LENGTH: i32 = 100;
/// The hero starts in the blocks before this.
const LEAST_X_TO_BUILD: i32 = 2;
pub const MOST_BYTES: usize = 64 << 10;
const MOST_PLACEMENTS: usize = 200;
const MOST_PROBLEMS: usize = 20;

/// A level, or every problem in it. `path` names the file in those.
pub fn read(path: &str, bytes: &[u8]) -> Result<Level, Vec<Problem>> {
    let error = |line, message: String| Problem { line, ..mortar_sdk::config::error(path, message, None) };
    if bytes.len() > MOST_BYTES {
        return Err(vec![error(None, format!("the file is larger than {} KiB; split the level", MOST_BYTES >> 10))]);
    }
    let (mut level, mut problems) = (Level::default(), Vec::new());
    for (number, line) in (1..).zip(decode(bytes).lines()) {
        let line = tidy(line);
        if line.is_empty() {
            continue;
        }
        if level.placements.len() == MOST_PLACEMENTS {
            problems.push(error(Some(number), format!("a level holds at most {MOST_PLACEMENTS} things; split it")));
            break;
        }
        if problems.len() == MOST_PROBLEMS {
            problems.push(error(Some(number), format!("reading stops here, after {MOST_PROBLEMS} errors")));
            break;
        }
        match placement(&line) {
            Ok(placement) => level.placements.push(placement),
            Err(cause) => problems.push(error(Some(number), cause)),
        }
    }
    if level.placements.is_empty() && problems.is_empty() {
        problems.push(error(None, "the level is empty; add a line such as `Ennemi1 - rat_10_0`".to_owned()));
    }
    level.unbury();
    if problems.is_empty() { Ok(level) } else { Err(problems) }
}

/// What follows a sentinel's X and Y: nothing, PROBA, or 99 and a variable.
pub fn trigger(fields: &[&str]) -> Result<Trigger, String> {
    let Some((first, rest)) = fields.split_first() else { return Ok(Trigger::default()) };
    match (first.parse(), rest) {
        (Ok(one_in @ 1..=9), []) => Ok(Trigger::Passing { one_in }),
        (Ok(BY_VARIABLE), [variable]) => Ok(Trigger::Variable(variable_name(variable)?)),
        (Ok(BY_VARIABLE), []) => Err("99 needs a variable after it, as in `sentinelle_40_2_99_5`".to_owned()),
        (Ok(BY_VARIABLE), [_, extra, ..]) => {
            Err(format!("nothing may follow the variable, but {} does", quoted(extra)))
        }
        (Ok(1..=9), [..]) => Err(format!("a variable needs 99 before it, not {}", quoted(first))),
        _ => Err(format!("PROBA should be from 1 to 9, not {}; or write 99 and a variable", quoted(first))),
    }
}

/// Returns a line without its comment and invisible characters, and with every kind of dash as `-`.
fn tidy(line: &str) -> String {
    let code = line.split('#').next().unwrap_or_default();
    let code = code.split("//").next().unwrap_or_default();
    let plain = code.chars().filter_map(|c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2043}' | '\u{2212}' | '\u{2E3A}' | '\u{2E3B}' => Some('-'),
        '\u{FE58}' | '\u{FE63}' | '\u{FF0D}' => Some('-'),
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{1A}' => None,
        _ => Some(c),
    });
    plain.collect::<String>().trim().to_owned()
}

fn placement(line: &str) -> Result<Placement, String> {
    let (name, fields) = name_and_fields(without_label(line));
    let species = Species::from_code(&name);
    let Some(code) = codes().find(|code| code.eq_ignore_ascii_case(&name)) else {
        return Err(unknown_enemy(&name, line));
    };
    let [x, y, rest @ ..] = &fields[..] else { return Err(format!("`{code}` needs X and Y, as in `{code}_10_0`")) };
    let (x, y) = (coordinate("X", x, MOST_X)?, coordinate("Y", y, MOST_Y)?);
    let thing = match (species, rest) {
        (Some(Species::Sentinel), _) => Thing::Enemy(Species::Sentinel, trigger(rest)?),
        (Some(species), []) => Thing::Enemy(species, Trigger::default()),
        (Some(_), [extra, ..]) => return Err(format!("`{code}` takes only X and Y, but {} follows", quoted(extra))),
        (None, _) => object(code, rest)?,
    };
    if x < LEAST_X_TO_BUILD && matches!(thing, Thing::Floor(..) | Thing::Gate(_)) {
        return Err(format!("`{code}` would stand where the hero starts; give it an X of {LEAST_X_TO_BUILD} or more"));
    }
    Ok(Placement { x, y, thing })
}

/// Reads what is no enemy, from the fields after its X and Y.
fn object(code: &str, fields: &[&str]) -> Result<Thing, String> {
    let floor = FLOORS.into_iter().find(|(name, _)| *name == code).map(|(_, floor)| floor);
    match (code, floor, fields) {
        (_, Some(floor), [length]) => match length.parse() {
            Ok(length @ 1..=MOST_LENGTH) => Ok(Thing::Floor(floor, length)),
            _ => Err(format!("the length should be from 1 to {MOST_LENGTH} blocks, not {}", quoted(length))),
        },
        (_, Some(_), _) => Err(format!("`{code}` takes X, Y and a length, as in `{code}_20_1_4`")),
        (GATE, _, []) => Ok(Thing::Gate(None)),
        (GATE, _, [variable]) => Ok(Thing::Gate(Some(variable_name(variable)?))),
        (GATE, ..) => Err("`herse` takes X, Y and at most a variable, as in `herse_30_0_5`".to_owned()),
        (_, _, [variable]) => Ok(Thing::Lever(variable_name(variable)?)),
        _ => Err("`levier` takes X, Y and a variable, as in `levier_30_1_5`".to_owned()),
    }
}

fn codes() -> impl Iterator<Item = &'static str> {
    Species::ALL.map(Species::code).into_iter().chain([LEVER, GATE]).chain(FLOORS.map(|(code, _)| code))
}

/// `Ennemi3 - ` only numbers the line, so it may be left out.
fn without_label(line: &str) -> &str {
    let strip =
        |label: &&str| line.split_at_checked(label.len()).filter(|(start, _)| start.eq_ignore_ascii_case(label));
    let Some((_, rest)) = LABELS.iter().find_map(strip) else { return line };
    let rest = rest.trim_start().trim_start_matches(|c: char| c.is_ascii_digit() || c.eq_ignore_ascii_case(&'x'));
    rest.trim_start_matches(|c: char| c.is_whitespace() || c == '-' || c == ':')
}

/// `sangsue volante_10 _ 5` gives `sangsuevolante`, then `10` and `5`.
fn name_and_fields(code: &str) -> (String, Vec<&str>) {
    let before_numbers = code.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    let name = before_numbers.trim_end_matches(|c: char| !c.is_alphabetic());
    let rest = code[name.len()..].trim_end_matches(|c: char| c == '_' || c.is_whitespace()).trim_start();
    let fields = if rest.contains('_') {
        rest.strip_prefix('_').unwrap_or(rest).split('_').map(str::trim).collect()
    } else {
        rest.split(|c: char| c == '-' || c.is_whitespace()).filter(|field| !field.is_empty()).collect()
    };
    (name.chars().filter(|c| c.is_alphabetic()).collect(), fields)
}

fn unknown_enemy(name: &str, line: &str) -> String {
    let codes: Vec<&str> = codes().collect();
    match nearest(name, &codes) {
        Some(code) => format!("unknown enemy {}; did you mean `{code}`?", quoted(name)),
        None if name.is_empty() => format!("{} names no enemy; write a line as `Ennemi1 - rat_10_0`", quoted(line)),
        None => format!("unknown enemy {}; use one of: {}", quoted(name), codes.join(", ")),
    }
}

fn coordinate(axis: &str, field: &str, most: u32) -> Result<i32, String> {
    let blocks = field.parse::<u32>().ok().filter(|&blocks| blocks <= most).map(|blocks| blocks as i32);
    blocks.ok_or_else(|| format!("{axis} should be a whole number of blocks from 0 to {most}, not {}", quoted(field)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn only(line: &str) -> Placement {
        read("l.txt", line.as_bytes()).unwrap_or_else(|problems| panic!("{line}: {problems:?}")).placements.remove(0)
    }

    #[test]
    fn the_three_forms_of_a_sentinel() {
        let sentinel = |trigger| Placement { x: 40, y: 2, thing: Thing::Enemy(Species::Sentinel, trigger) };
        assert_eq!(only("Ennemi3 - sentinelle_40_2"), sentinel(Trigger::Passing { one_in: 1 }));
        assert_eq!(only("Ennemi3 - sentinelle_40_2_9"), sentinel(Trigger::Passing { one_in: 9 }));
        assert_eq!(only("Ennemi3 - sentinelle_40_2_99_05"), sentinel(Trigger::Variable("5".into())));
    }

    #[test]
    fn spelling_makes_no_difference() {
        for line in [
            "EnnemiX - sangsueVolante_10_5",
            "ENNEMI12-SANGSUEVOLANTE_10_5",
            "\u{FEFF}\r\n\tennemi 1\u{A0}\u{2013}\u{A0}sangsue volante _ 10 _ 5 \r\n",
            "Ennemi1 \u{2014} sangsue_volante_10_5 # a note",
            "Ennemi1 -- sangsue\u{2011}volante\u{2212}10\u{2212}5",
            "Ennemi1 sangsueVolante 10 5 // a note",
            "sangsueVolante_010_5",
        ] {
            assert_eq!(only(line), Placement { x: 10, y: 5, thing: Thing::Enemy(Species::Leech, Trigger::default()) });
        }
    }

    #[test]
    fn each_mistake_has_its_cause() {
        for (code, cause) in [
            ("sentinele_1_2", "unknown enemy `sentinele`; did you mean `sentinelle`?"),
            ("dragon_1_2", "unknown enemy `dragon`; use one of: rat, "),
            ("12_0", "names no enemy"),
            ("sentinelle_1_2_0", "PROBA should be from 1 to 9, not `0`"),
            ("sentinelle_1_2_10", "PROBA should be from 1 to 9, not `10`"),
            ("sentinelle_1_2_99", "99 needs a variable"),
            ("sentinelle_1_2_99_", "99 needs a variable"),
            ("sentinelle_1_2_3_5", "a variable needs 99 before it"),
            ("sentinelle_1_2_99_5_6", "nothing may follow the variable"),
            ("sentinelle_1__2", "Y should be a whole number"),
            ("rat_5", "`rat` needs X and Y"),
            ("rat_-5_0", "X should be a whole number of blocks from 0 to 1000, not `-5`"),
            ("rat_1 0_0", "not `1 0`"),
            ("rat_5_1,5", "not `1,5`"),
            ("rat_5_0_3", "`rat` takes only X and Y"),
            ("terrasse_5_1", "`terrasse` takes X, Y and a length"),
            ("corniche_5_1_0", "the length should be from 1 to 100 blocks, not `0`"),
            ("plateforme_1_1_3", "would stand where the hero starts"),
            ("herse_5_0_1_2", "`herse` takes X, Y and at most a variable"),
            ("levier_5_0", "`levier` takes X, Y and a variable"),
        ] {
            let problems = read("l.txt", format!("\nEnnemi1 - {code}").as_bytes()).unwrap_err();
            let problem = problems[0].to_string();
            assert!(problem.starts_with("l.txt:2: ") && problem.contains(cause), "{code}: {problem}");
        }
    }
}
