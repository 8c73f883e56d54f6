//! Text on a player's screen: chat, titles, boss bars and the sidebar.

use mortar_data::TitleStep;

use crate::{
    Frames, Put, Uuid,
    packet_ids::play_clientbound as id,
    text::{self, Place},
};

/// The most that a client shows.
pub const SIDEBAR_LINES: usize = 15;

const OBJECTIVE: &str = "sidebar";
const SIDEBAR_SLOT: i32 = 1;
const BLANK_NUMBERS: i32 = 0;
const FADE_IN_TICKS: i32 = 10;
const FADE_OUT_TICKS: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarColour {
    Pink,
    Blue,
    Red,
    Green,
    Yellow,
    Purple,
    White,
}

#[derive(Clone, Copy)]
enum BarAction {
    Add,
    Remove,
    Progress,
    Title,
    Style,
}

#[derive(Clone, Copy)]
enum ObjectiveAction {
    Add,
    Remove,
    Rename,
}

pub fn chat(frames: &mut Frames, text: &str) {
    let is_action_bar = false;
    frames.packet(id::SYSTEM_CHAT, |out| out.bytes(&text::nbt(text, Place::Chat)).bool(is_action_bar));
}

pub fn action_bar(frames: &mut Frames, text: &str) {
    frames.packet(id::ACTION_BAR, |out| out.text(text));
}

pub fn title(frames: &mut Frames, text: &str, subtitle: &str, stay_ticks: u32) {
    // The client adds the three times up.
    let stay_ticks = stay_ticks.min(i32::MAX as u32 / 2) as i32;
    frames.packet(id::SET_TITLE_TIME, |out| out.i32(FADE_IN_TICKS).i32(stay_ticks).i32(FADE_OUT_TICKS));
    frames.packet(id::SET_TITLE_SUBTITLE, |out| out.text(subtitle));
    frames.packet(id::SET_TITLE_TEXT, |out| out.text(text));
}

/// Sends one step of the `title` command. A client keeps the subtitle and the times for the next title.
pub fn title_step(frames: &mut Frames, step: &TitleStep) {
    // The client adds the three times up.
    let ticks = |ticks: u32| ticks.min(i32::MAX as u32 / 3) as i32;
    match *step {
        TitleStep::Title(ref text) => frames.packet(id::SET_TITLE_TEXT, |out| out.text(text)),
        TitleStep::Subtitle(ref text) => frames.packet(id::SET_TITLE_SUBTITLE, |out| out.text(text)),
        TitleStep::Times([fade_in, stay, fade_out]) => {
            frames.packet(id::SET_TITLE_TIME, |out| out.i32(ticks(fade_in)).i32(ticks(stay)).i32(ticks(fade_out)))
        }
        TitleStep::Clear { resets_times } => frames.packet(id::CLEAR_TITLES, |out| out.bool(resets_times)),
    }
}

/// Also replaces a bar. Changing one that the client does not have disconnects it.
pub fn add_boss_bar(frames: &mut Frames, bar: Uuid, title: &str, progress: f32, colour: BarColour) {
    let (notches, flags) = (0, 0);
    boss_bar(frames, bar, BarAction::Add, |out| {
        out.text(title).f32(progress).var_int(colour as i32).var_int(notches).u8(flags)
    });
}

pub fn boss_bar_progress(frames: &mut Frames, bar: Uuid, progress: f32) {
    boss_bar(frames, bar, BarAction::Progress, |out| out.f32(progress));
}

pub fn boss_bar_title(frames: &mut Frames, bar: Uuid, title: &str) {
    boss_bar(frames, bar, BarAction::Title, |out| out.text(title));
}

pub fn boss_bar_colour(frames: &mut Frames, bar: Uuid, colour: BarColour) {
    let notches = 0;
    boss_bar(frames, bar, BarAction::Style, |out| out.var_int(colour as i32).var_int(notches));
}

pub fn remove_boss_bar(frames: &mut Frames, bar: Uuid) {
    boss_bar(frames, bar, BarAction::Remove, |out| out);
}

/// An empty sidebar, which outlasts respawns. Adding a second one disconnects the client.
pub fn add_sidebar(frames: &mut Frames, title: &str) {
    objective(frames, ObjectiveAction::Add, title);
    frames.packet(id::SCOREBOARD_DISPLAY_OBJECTIVE, |out| out.var_int(SIDEBAR_SLOT).string(OBJECTIVE));
}

pub fn sidebar_title(frames: &mut Frames, title: &str) {
    objective(frames, ObjectiveAction::Rename, title);
}

/// Sets or removes a line. Line 0 is at the top.
pub fn sidebar_line(frames: &mut Frames, line: usize, text: Option<&str>) {
    let (holder, score) = (format!("line{line}"), SIDEBAR_LINES.saturating_sub(line));
    match text {
        Some(text) => frames.packet(id::SCOREBOARD_SCORE, |out| {
            out.string(&holder).string(OBJECTIVE).count(score).bool(true).text(text).bool(true).var_int(BLANK_NUMBERS)
        }),
        None => frames.packet(id::RESET_SCORE, |out| out.string(&holder).bool(true).string(OBJECTIVE)),
    }
}

pub fn remove_sidebar(frames: &mut Frames) {
    frames.packet(id::SCOREBOARD_OBJECTIVE, |out| out.string(OBJECTIVE).u8(ObjectiveAction::Remove as u8));
}

fn boss_bar(frames: &mut Frames, bar: Uuid, action: BarAction, put_rest: impl FnOnce(&mut Vec<u8>) -> &mut Vec<u8>) {
    frames.packet(id::BOSS_BAR, |out| put_rest(out.uuid(bar).var_int(action as i32)));
}

fn objective(frames: &mut Frames, action: ObjectiveAction, title: &str) {
    let as_integers = 0;
    frames.packet(id::SCOREBOARD_OBJECTIVE, |out| {
        out.string(OBJECTIVE).u8(action as u8).text(title).var_int(as_integers).bool(true).var_int(BLANK_NUMBERS)
    });
}
