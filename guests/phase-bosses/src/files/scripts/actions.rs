//! The entries of `Actions`.

use mortar_config::Node;
use mortar_sdk::display::BarColour;
use mortar_sdk::worlds::Weather;

use super::Reader;
use super::keys::{self, Keys, Read, mistake};
use crate::files::content::Content;
use crate::files::routines::{Command, Flaw};
use crate::files::{id_of, quoted};
use crate::rules::text::Values;
use crate::script::{Action, Amount, Burst, BurstShape, Deed, Offset, Particle, Script, TargetKind, Vector};

const PARTICLE_COVERAGE: f64 = 0.3;
#[rustfmt::skip]
const ACTIONS: [&str; 35] = [
    "SPAWN_PARTICLE", "RUN_SCRIPT", "POTION_EFFECT", "DAMAGE", "SET_MOB_AI", "MESSAGE", "PUSH", "PLACE_BLOCK",
    "SUMMON_REINFORCEMENT", "TELEPORT", "PLAY_SOUND", "TITLE_MESSAGE", "SET_ON_FIRE", "TAG", "UNTAG", "STRIKE_LIGHTNING",
    "MAKE_INVULNERABLE", "VISUAL_FREEZE", "SPAWN_FALLING_BLOCK", "SPAWN_FIREWORKS", "SET_TIME", "SET_MOB_AWARE",
    "SET_WEATHER", "SUMMON_ENTITY", "ACTION_BAR_MESSAGE", "BOSS_BAR_MESSAGE", "RUN_COMMAND_AS_CONSOLE",
    "RUN_COMMAND_AS_PLAYER", "MODIFY_DAMAGE", "HEAL", "NAVIGATE", "SCALE", "SET_FACING", "REMOVE_ELITE", "PLAY_ANIMATION",
];
#[rustfmt::skip]
const BAR_COLOURS: [(&str, BarColour); 7] = [
    ("WHITE", BarColour::White), ("BLUE", BarColour::Blue), ("GREEN", BarColour::Green), ("PINK", BarColour::Pink),
    ("PURPLE", BarColour::Purple), ("RED", BarColour::Red), ("YELLOW", BarColour::Yellow),
];
const WEATHERS: [(&str, Weather); 3] =
    [("CLEAR", Weather::Clear), ("PRECIPITATION", Weather::Rain), ("THUNDER", Weather::Thunder)];
#[rustfmt::skip]
const BURSTS: [(&str, BurstShape); 5] = [
    ("BALL", BurstShape::Ball), ("BALL_LARGE", BurstShape::LargeBall), ("STAR", BurstShape::Star),
    ("BURST", BurstShape::Burst), ("CREEPER", BurstShape::Creeper),
];
#[rustfmt::skip]
const COLOURS: [(&str, u32); 17] = [
    ("WHITE", 0xffffff), ("SILVER", 0xc0c0c0), ("GRAY", 0x808080), ("BLACK", 0x000000), ("RED", 0xff0000),
    ("MAROON", 0x800000), ("YELLOW", 0xffff00), ("OLIVE", 0x808000), ("LIME", 0x00ff00), ("GREEN", 0x008000),
    ("AQUA", 0x00ffff), ("TEAL", 0x008080), ("BLUE", 0x0000ff), ("NAVY", 0x000080), ("FUCHSIA", 0xff00ff),
    ("PURPLE", 0x800080), ("ORANGE", 0xffa500),
];
const MOST_BURSTS: usize = 8;
const MOST_PARTICLES: usize = 32;
/// A prime, so that the names of types spread over it.
const TYPE_IDS: u32 = 1_000_003;

impl Reader<'_> {
    pub(super) fn action<'a>(&mut self, node: Node<'a>, script: &Script) -> Read<'a, Action> {
        let keys = Keys::of(node, "it")?;
        let kind = keys.require("action")?;
        let deed = match self.built_in_deed(keys::text(kind)?, &keys)? {
            Some(deed) => deed,
            None => self.deed(keys::choice(kind, "an `action`", &ACTIONS.map(|name| (name, name)))?, &keys)?,
        };
        let coverage = if matches!(deed, Deed::Particles { .. }) { PARTICLE_COVERAGE } else { 1.0 };
        let needs_destination = matches!(deed, Deed::Teleport | Deed::Navigate { .. });
        let destination = match needs_destination || matches!(deed, Deed::Shoot(_)) {
            true => self.target_at(&keys, "FinalTarget", 1.0)?,
            false => None,
        };
        if needs_destination && destination.is_none() {
            return keys.missing("FinalTarget");
        }
        let sequels = match deed {
            Deed::FallingBlock { .. } | Deed::Summon { .. } => self.script_names(&keys, "landingScripts")?,
            _ if self.is_built_in => self.script_names(&keys, "then")?,
            _ => Vec::new(),
        };
        let name = keys::text(kind)?.trim().bytes().map(|letter| u32::from(letter.to_ascii_uppercase()));
        let type_id = name.fold(0, |hash, letter| (hash * 31 + letter) % TYPE_IDS);
        let action = Action {
            id: type_id
                + TYPE_IDS * script.actions.iter().filter(|other| other.id % TYPE_IDS == type_id).count() as u32,
            line: node.line(),
            target: self.main_target(&keys, coverage)?,
            destination: destination.map(Box::new),
            wait: keys.whole("wait", 0)?,
            period: keys.whole("repeatEvery", 0)?,
            times: keys.whole("times", -1)?,
            conditions: keys.get("Conditions").map(|it| self.conditions(it, false)).transpose()?.map(Box::new),
            calls: self.script_names(&keys, "scripts")?,
            calls_only_one: keys.flag("onlyRunOneScript", false)?,
            marks_targets: keys.flag("debug", false)?,
            sequels,
            deed,
        };
        check(&action, node, script)?;
        self.finish(&keys);
        Ok(action)
    }

    fn deed<'a>(&mut self, name: &str, keys: &Keys<'a>) -> Read<'a, Deed> {
        let (ticks, text) = (|| keys.whole("duration", 0), || keys::text(keys.require("sValue")?).map(str::to_owned));
        let switch = || keys::flag(keys.require("bValue")?);
        Ok(match name {
            "SPAWN_PARTICLE" => Deed::Particles { particles: self.particles(keys)?, is_centred: !self.is_built_in },
            "POTION_EFFECT" => Deed::Potion {
                effect: self.content(keys.require("potionEffectType")?, Content::Effect)?,
                ticks: ticks()?,
                amplifier: keys::whole(keys.require("amplifier")?)?,
            },
            "DAMAGE" => {
                Deed::Damage { multiplier: keys.number("multiplier", 1.0)?, amount: keys.number("amount", 1.0)? }
            }
            "SET_MOB_AI" => Deed::Ai { is_on: switch()?, ticks: ticks()? },
            "SET_MOB_AWARE" => Deed::Aware { is_on: switch()?, ticks: ticks()? },
            "MAKE_INVULNERABLE" => Deed::Invulnerable { is_on: keys.flag("invulnerable", true)?, ticks: ticks()? },
            "MESSAGE" => Deed::Message(text()?),
            "ACTION_BAR_MESSAGE" => Deed::ActionBar(text()?),
            "TITLE_MESSAGE" => title(keys)?,
            "BOSS_BAR_MESSAGE" => {
                if let Some(style) = keys.get("barStyle").filter(|&it| keys::choice(it, "", &[("SOLID", ())]).is_err())
                {
                    self.ignore(style, "`barStyle`".into(), Some("every bar is `SOLID`".into()));
                }
                Deed::Bar {
                    text: text()?,
                    colour: keys.choice("barColor", &BAR_COLOURS, BarColour::White)?,
                    ticks: ticks()?,
                }
            }
            "PUSH" => Deed::Push {
                vector: self.velocity(keys)?.unwrap_or(Vector::Plain(Offset::default())),
                adds: keys.flag("bValue", false)?,
                is_at_once: self.is_built_in && keys.flag("atOnce", false)?,
            },
            "PLACE_BLOCK" => Deed::PlaceBlock { block: self.material(keys)?, ticks: ticks()? },
            "SPAWN_FALLING_BLOCK" => Deed::FallingBlock { block: self.material(keys)?, velocity: self.velocity(keys)? },
            "SUMMON_REINFORCEMENT" => Deed::Reinforce {
                file: id_of(&text()?).to_owned(),
                ticks: ticks()?,
                velocity: self.velocity(keys)?,
                count: if self.is_built_in { keys.whole("amount", 1)?.0 as u32 } else { 1 },
                inherits_level: self.is_built_in && keys.flag("inheritLevel", false)?,
            },
            "SUMMON_ENTITY" => Deed::Summon {
                kind: self.content(keys.require("sValue")?, Content::Entity)?,
                velocity: self.velocity(keys)?,
                ticks: ticks()?,
            },
            "TELEPORT" => Deed::Teleport,
            "PLAY_SOUND" => {
                let (volume, pitch) = (keys.number("volume", 1.0)?, keys.number("pitch", 1.0)?);
                // Packs bring sounds of their own, and the action may have scripts to start all the same.
                let sound = self.content(keys.require("sValue")?, Content::Sound);
                let sound = sound.map_err(|mistake| self.skip("a sound", mistake));
                sound.map_or(Deed::Nothing, |sound| Deed::Sound { sound, volume, pitch })
            }
            "SET_ON_FIRE" => Deed::Burn(ticks()?),
            "TAG" | "UNTAG" => {
                keys.require("tags")?;
                Deed::Tag { tags: keys.words("tags")?, is_added: name == "TAG", ticks: ticks()? }
            }
            "STRIKE_LIGHTNING" => Deed::Lightning { is_real: !self.is_built_in },
            "VISUAL_FREEZE" => Deed::Frost(keys.number("amount", 1.0)?),
            "SPAWN_FIREWORKS" => Deed::Fireworks {
                bursts: bursts(keys)?,
                flickers: keys.flag("flicker", true)?,
                trails: keys.flag("withTrail", true)?,
                power: keys.whole("power", 10)?,
                velocity: keys.get("vValue").map(|node| self.vector(node)),
            },
            "SET_TIME" => Deed::Time(keys.whole("time", 0)?),
            "SET_WEATHER" => {
                Deed::Weather { weather: keys.choice("weather", &WEATHERS, Weather::Clear)?, ticks: ticks()? }
            }
            "RUN_COMMAND_AS_CONSOLE" => Deed::ConsoleCommand(self.command(keys, true)?),
            "RUN_COMMAND_AS_PLAYER" => Deed::PlayerCommand(self.command(keys, false)?),
            "MODIFY_DAMAGE" => Deed::ModifyDamage(keys.number("multiplier", 1.0)?),
            "HEAL" => Deed::Heal(keys.number("amount", 1.0)?),
            "NAVIGATE" => Deed::Navigate {
                speed: keys.number("velocity", 1.0)?,
                ticks: ticks()?,
                teleports: keys.flag("bValue", false)?,
            },
            "SCALE" => Deed::Scale { scale: keys.number("scale", 1.0)?, ticks: ticks()? },
            "SET_FACING" => Deed::Face(self.velocity(keys)?.map_or_else(|| keys.missing("vValue"), Ok)?),
            "REMOVE_ELITE" => Deed::Remove,
            "PLAY_ANIMATION" => {
                let thing = format!("the animation {}", quoted(&text()?));
                self.ignore(keys.node, thing, Some("it needs a custom model, which Mortar does not show".into()));
                Deed::Nothing
            }
            _ => Deed::Nothing,
        })
    }

    /// `RelativeVector` wins over `vValue`.
    fn velocity<'a>(&mut self, keys: &Keys<'a>) -> Read<'a, Option<Vector>> {
        let plain = keys.get("vValue").map(|node| Vector::Plain(self.vector(node)));
        let relative = keys.get("RelativeVector").map(|node| self.relative(node, 0)).transpose()?;
        Ok(relative.map(|relative| Vector::Relative(relative.into())).or(plain))
    }

    fn material<'a>(&self, keys: &Keys<'a>) -> Read<'a, String> {
        keys.get("material").map_or(Ok("target".into()), |node| self.content(node, Content::Block))
    }

    fn command<'a>(&self, keys: &Keys<'a>, is_for_the_console: bool) -> Read<'a, Command> {
        let node = keys.require("sValue")?;
        let samples = Values::default().with_player(Some(("Alex", [0.0; 3]))).with_boss("Boss", 1, "world", [0.0; 3]);
        let command = Command::parse(keys::text(node)?).or_else(
            |(Flaw::Chance(message, fix) | Flaw::FirstWord(message, fix))| mistake(node, message, fix.to_owned()),
        )?;
        // What a player may run is not known beforehand.
        if is_for_the_console {
            command.check(node, &samples, self.catalog);
        }
        Ok(command)
    }

    fn particles<'a>(&mut self, keys: &Keys<'a>) -> Read<'a, Vec<Particle>> {
        let entries = keys::list(keys.require("particles")?)?;
        if let Some(&extra) = entries.get(MOST_PARTICLES) {
            return mistake(extra, format!("it has more than {MOST_PARTICLES} particles"), "split it".to_owned());
        }
        let mut particles = Vec::new();
        for node in entries {
            match self.particle(node) {
                Ok(particle) => particles.push(particle),
                Err(mistake) => self.skip("a particle", mistake),
            }
        }
        Ok(particles)
    }

    fn particle<'a>(&mut self, node: Node<'a>) -> Read<'a, Particle> {
        let keys = Keys::of(node, "it")?;
        let kind = keys.get("particle").map_or(Ok("flame".into()), |node| self.content(node, Content::Particle))?;
        let three = |[x, y, z]: [&'static str; 3], usual| {
            Ok([keys.number(x, usual)?, keys.number(y, usual)?, keys.number(z, usual)?])
        };
        let mut colours = vec![three(["red", "green", "blue"], 255.0)?, three(["toRed", "toGreen", "toBlue"], 255.0)?];
        colours
            .truncate(["dust", "dust_color_transition"].iter().position(|it| *it == kind).map_or(0, |index| index + 1));
        let particle = Particle {
            count: keys.whole("amount", 1)?,
            spread: Offset(three(["x", "y", "z"], 0.01)?),
            speed: keys.number("speed", 0.01)?,
            heading: keys.get("RelativeVector").map(|node| self.relative(node, 0)).transpose()?.map(Box::new),
            colours,
            kind,
        };
        self.finish(&keys);
        Ok(particle)
    }
}

/// Refuses an action that could never do anything.
fn check<'a>(action: &Action, node: Node<'a>, script: &Script) -> Read<'a, ()> {
    let is_late = action.wait != Amount::of(0.0) || action.period != Amount::of(0.0);
    if matches!(action.deed, Deed::ModifyDamage(_)) && (is_late || !script.events.iter().any(|it| it.is_a_hit())) {
        let fix = "start its script by a damage event, with no `wait` and no `repeatEvery`";
        return mistake(node, "there is no hit for it to change", fix.to_owned());
    }
    let is_for_players =
        matches!(action.deed, Deed::Message(_) | Deed::ActionBar(_) | Deed::Title { .. } | Deed::Bar { .. });
    if is_for_players && action.target.kind == TargetKind::Itself {
        node.warn("only the boss is told this", Some("give it a `Target`, such as `NEARBY_PLAYERS`".into()));
    }
    // An action that only calls others never looks at its target.
    let uses_zone = action.targets().any(|target| matches!(target.kind, TargetKind::Zone | TargetKind::Rim));
    if uses_zone && script.zone.is_none() && action.deed != Deed::Nothing {
        return mistake(node, "its script has no `Zone`", "add one, or use `INHERIT_SCRIPT_ZONE_FULL`".to_owned());
    }
    if action.target.kind == TargetKind::Acted && action.deed != Deed::Nothing {
        return mistake(
            node,
            "`ACTION_TARGET` is only for conditions and relative vectors",
            "use `DIRECT_TARGET`".to_owned(),
        );
    }
    Ok(())
}

fn title<'a>(keys: &Keys<'a>) -> Read<'a, Deed> {
    let (title, subtitle) = (keys.text("title")?, keys.text("subtitle")?);
    if title.or(subtitle).is_none() {
        return keys.missing("title");
    }
    Ok(Deed::Title {
        title: title.unwrap_or_default().to_owned(),
        subtitle: subtitle.unwrap_or_default().to_owned(),
        times: [keys.whole("fadeIn", 1)?, keys.whole("duration", 0)?, keys.whole("fadeOut", 1)?],
    })
}

/// The nth shape takes the nth list of colours, or the last.
fn bursts<'a>(keys: &Keys<'a>) -> Read<'a, Vec<Burst>> {
    let palette = |node| keys::list(node)?.into_iter().map(|it| keys::choice(it, "a colour", &COLOURS)).collect();
    let palettes: Vec<Vec<u32>> = keys.list("fireworkEffects")?.into_iter().map(palette).collect::<Read<_>>()?;
    let Some(last) = palettes.last() else { return keys.missing("fireworkEffects") };
    let shape = keys.choice("fireworkEffectType", &BURSTS, BurstShape::LargeBall)?;
    let shapes = keys.list("fireworkEffectTypes")?.into_iter().map(|it| keys::choice(it, "a firework's type", &BURSTS));
    let shapes = Some(shapes.collect::<Read<Vec<_>>>()?).filter(|it| !it.is_empty()).unwrap_or(vec![shape]);
    let burst = |(index, shape): (usize, _)| Burst { shape, colours: palettes.get(index).unwrap_or(last).clone() };
    Ok(shapes.into_iter().take(MOST_BURSTS).enumerate().map(burst).collect())
}
