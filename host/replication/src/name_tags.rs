//! How players' names are decorated, which is the same for every client.

use std::collections::BTreeMap;

use mortar_protocol::{
    Frames, Uuid,
    clientbound::{self, Team},
};
use mortar_world::EntityId;

/// How one player's name looks. Its texts are markup.
#[derive(Clone, Copy, PartialEq)]
pub struct NameTag<Text> {
    /// It comes before the name.
    pub prefix: Text,
    /// It comes after the name.
    pub suffix: Text,
    /// This is the name of one of the 16 colours.
    pub colour: Option<Text>,
    /// Nothing shows above the player's head.
    pub is_hidden: bool,
    /// It takes the place of all else in the list of players.
    pub list_name: Option<Text>,
    /// The list has the lowest first.
    pub order: u8,
}

impl<Text: AsRef<str>> NameTag<Text> {
    pub(crate) fn map<'a, New>(&'a self, convert: impl Fn(&'a str) -> New) -> NameTag<New> {
        let convert = |text: &'a Text| convert(text.as_ref());
        let (colour, list_name) = (self.colour.as_ref().map(convert), self.list_name.as_ref().map(convert));
        let (prefix, suffix) = (convert(&self.prefix), convert(&self.suffix));
        NameTag { prefix, suffix, colour, is_hidden: self.is_hidden, list_name, order: self.order }
    }
}

/// A player who has a tag now.
pub struct Tagged<'a> {
    pub player: EntityId,
    pub uuid: Uuid,
    pub name: &'a str,
    pub tag: NameTag<&'a str>,
}

impl Tagged<'_> {
    /// Tells a client of the tag, which it does not have yet.
    pub fn introduce(&self, out: &mut Frames) {
        let NameTag { prefix, suffix, colour, is_hidden, list_name, order } = self.tag;
        let name = &team_of(self.player, order);
        clientbound::add_team(out, &Team { name, member: self.name, prefix, suffix, colour, hides_name: is_hidden });
        clientbound::player_list_name(out, self.uuid, list_name);
    }
}

/// The tags that every client has.
#[derive(Default)]
pub struct ShownTags(BTreeMap<EntityId, (Uuid, NameTag<String>)>);

impl ShownTags {
    /// Writes the packets that take away each tag that has gone or changed. They are due before its player is unlisted.
    pub fn remove_outdated(&mut self, out: &mut Frames, now: &[Tagged<'_>]) {
        let now: BTreeMap<EntityId, NameTag<&str>> = now.iter().map(|tagged| (tagged.player, tagged.tag)).collect();
        for (player, (uuid, tag)) in
            self.0.extract_if(.., |player, (_, tag)| now.get(player) != Some(&tag.map(|it| it)))
        {
            clientbound::remove_team(out, &team_of(player, tag.order));
            clientbound::player_list_name(out, uuid, None);
        }
    }

    /// Writes the packets for each tag that clients lack. They are due after its player is listed.
    pub fn add_missing(&mut self, out: &mut Frames, now: &[Tagged<'_>]) {
        for tagged in now {
            self.0.entry(tagged.player).or_insert_with(|| {
                tagged.introduce(out);
                (tagged.uuid, tagged.tag.map(str::to_owned))
            });
        }
    }
}

/// A client sorts its list by the names of teams.
fn team_of(player: EntityId, order: u8) -> String {
    format!("{order:03}-{player}")
}
