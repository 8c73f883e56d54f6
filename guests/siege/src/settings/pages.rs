//! The pages of the settings screen, and what each of their buttons does.

use super::{KEYS, Key, Settings, key::ValueKind};

/// The groups of the shipped file: each one's name, its icon and its first key.
const GROUPS: [(&str, &str, &str); 13] = [
    ("Breaking", "iron_pickaxe", "break_progress_per_tick"),
    ("Climb", "ladder", "descend_threshold"),
    ("Effects", "blaze_powder", "random_effect_enabled"),
    ("Leap", "rabbit_foot", "leap_enabled"),
    ("Learning", "book", "learn_enabled"),
    ("Misc", "bell", "breach_enabled"),
    ("Pathing", "map", "flow_recompute_interval"),
    ("Phases", "clock", "phase_system_enabled"),
    ("Play", "shield", "play_max_parties"),
    ("Spawn", "sunflower", "sun_burn_duration_ticks"),
    ("Specials", "tnt", "special_enabled"),
    ("Targeting", "target", "target_detect_radius"),
    ("Variation", "zombie_head", "enable_variation"),
];
const ROW: usize = 9;
const KEYS_PER_PAGE: usize = 5 * ROW;

#[derive(Clone, Copy)]
pub enum Page {
    Groups,
    Keys {
        group: usize,
        page: usize,
    },
    /// A number that is being changed, and is not saved yet.
    Number(&'static Key, f64),
}

#[derive(Clone, Copy)]
pub enum Action {
    Show(Page),
    Save(&'static Key, f64),
}

pub struct Button {
    pub item: &'static str,
    pub name: String,
    pub lore: Vec<String>,
    pub action: Option<Action>,
}

impl Page {
    /// The page that lists a key.
    pub fn holding(key: &Key) -> Self {
        let place_in = |group| keys_of(group).iter().position(|known| known.field == key.field);
        let find = |group| place_in(group).map(|place| Self::Keys { group, page: place / KEYS_PER_PAGE });
        (0..GROUPS.len()).find_map(find).unwrap_or(Self::Groups)
    }

    /// The page as a menu's key.
    pub fn key(self) -> String {
        match self {
            Self::Groups => "groups".to_owned(),
            Self::Keys { group, page } => format!("keys {} {page}", GROUPS[group].0),
            Self::Number(key, value) => format!("number {} {value}", key.name()),
        }
    }

    pub fn from_key(text: &str) -> Option<Self> {
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["groups"] => Some(Self::Groups),
            ["keys", name, page] => {
                Some(Self::Keys { group: GROUPS.iter().position(|group| group.0 == name)?, page: page.parse().ok()? })
            }
            ["number", name, value] => Some(Self::Number(Key::find(name)?, value.parse().ok()?)),
            _ => None,
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Groups => "Siege settings".to_owned(),
            Self::Keys { group, .. } => format!("Siege settings: {}", GROUPS[group].0),
            Self::Number(key, _) => key.name(),
        }
    }

    /// Row by row.
    pub fn buttons(self, settings: &Settings) -> Vec<Option<Button>> {
        match self {
            Self::Groups => (0..GROUPS.len()).map(|group| Some(group_button(group))).collect(),
            Self::Keys { group, page } => key_buttons(settings, group, page),
            Self::Number(key, value) => number_buttons(key, value),
        }
    }
}

fn keys_of(group: usize) -> &'static [Key] {
    let start = |group: usize| GROUPS.get(group).and_then(|group| KEYS.iter().position(|key| key.field == group.2));
    &KEYS[start(group).unwrap_or(0)..start(group + 1).unwrap_or(KEYS.len())]
}

fn button(item: &'static str, name: String, action: Action) -> Button {
    Button { item, name, lore: Vec::new(), action: Some(action) }
}

fn group_button(group: usize) -> Button {
    let (name, item, _) = GROUPS[group];
    let lore = vec![format!("&7{} settings", keys_of(group).len())];
    Button { lore, ..button(item, format!("&e{name}"), Action::Show(Page::Keys { group, page: 0 })) }
}

fn key_buttons(settings: &Settings, group: usize, page: usize) -> Vec<Option<Button>> {
    let keys = keys_of(group);
    let describe = |key: &'static Key| {
        let value = (key.get)(settings);
        let (item, action, hint) = match key.kind {
            ValueKind::Switch if value == 0.0 => ("gray_dye", Action::Save(key, 1.0), "&eClick to switch it on"),
            ValueKind::Switch => ("lime_dye", Action::Save(key, 0.0), "&eClick to switch it off"),
            _ => ("paper", Action::Show(Page::Number(key, value)), "&eClick to change it"),
        };
        let lore = vec![format!("&7Default: {}", key.spell(default_of(key))), hint.to_owned()];
        Some(Button { lore, ..button(item, format!("&f{}: &e{}", key.name(), key.spell(value)), action) })
    };
    let mut buttons: Vec<_> = keys.iter().skip(page * KEYS_PER_PAGE).take(KEYS_PER_PAGE).map(describe).collect();
    buttons.resize_with(buttons.len().next_multiple_of(ROW), || None);
    let turn_to = |name: &str, page| button("arrow", name.to_owned(), Action::Show(Page::Keys { group, page }));
    buttons.extend([
        Some(button("oak_door", "&fBack".to_owned(), Action::Show(Page::Groups))),
        page.checked_sub(1).map(|page| turn_to("&fPrevious page", page)),
        (keys.len() > (page + 1) * KEYS_PER_PAGE).then(|| turn_to("&fNext page", page + 1)),
    ]);
    buttons
}

/// A row of steps down and up around the value, and a row to leave by.
fn number_buttons(key: &'static Key, value: f64) -> Vec<Option<Button>> {
    let size = [value, default_of(key), 1.0].into_iter().find(|&size| size > 0.0).unwrap_or(1.0);
    let finest = (libm::floor(libm::log10(size)) as i32 - 2).max(if key.kind == ValueKind::Whole { 0 } else { -6 });
    let step = |power: i32, sign: f64| {
        let round = |number: f64| (number * 1e6).round() / 1e6;
        let change = round(sign * libm::pow(10.0, (finest + power).into()));
        let next = round(value + change).clamp(*key.range.start(), *key.range.end());
        let (item, colour) = if sign < 0.0 { ("red_dye", "&c") } else { ("lime_dye", "&a") };
        Some(button(item, format!("{colour}{change:+}"), Action::Show(Page::Number(key, next))))
    };
    let lore = vec![format!("&7It takes {}", key.takes())];
    let shown = Button { item: "paper", name: format!("&f{}: &e{}", key.name(), key.spell(value)), lore, action: None };
    let default = default_of(key);
    let mut buttons: Vec<_> = (0..4).rev().map(|power| step(power, -1.0)).collect();
    buttons.push(Some(shown));
    buttons.extend((0..4).map(|power| step(power, 1.0)));
    buttons.push(Some(button("oak_door", "&fBack, without saving".to_owned(), Action::Show(Page::holding(key)))));
    buttons.resize_with(ROW + ROW / 2, || None);
    buttons.push(Some(button(
        "book",
        format!("&fDefault: {}", key.spell(default)),
        Action::Show(Page::Number(key, default)),
    )));
    buttons.resize_with(2 * ROW - 1, || None);
    buttons.push(Some(button("writable_book", "&aSave".to_owned(), Action::Save(key, value))));
    buttons
}

fn default_of(key: &Key) -> f64 {
    (key.get)(&Settings::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_on_a_page_that_fits_a_menu() {
        for key in KEYS {
            let page = Page::from_key(&Page::holding(key).key()).unwrap();
            let buttons = page.buttons(&Settings::default());
            let name = format!("&f{}:", key.name());
            assert!(buttons.len() <= 54 && buttons.iter().flatten().any(|button| button.name.starts_with(&name)));
        }
    }

    #[test]
    fn no_step_leaves_the_range_of_its_key() {
        for key in KEYS.iter().filter(|key| key.kind != ValueKind::Switch) {
            let starts = [*key.range.start(), default_of(key), *key.range.end()];
            for button in starts.into_iter().flat_map(|value| number_buttons(key, value)).flatten() {
                if let Some(Action::Show(Page::Number(_, value))) = button.action {
                    assert_eq!(key.parse(&key.spell(value)), Some(value), "{}", key.field);
                }
            }
        }
    }
}
