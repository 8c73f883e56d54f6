//! Status, login and configuration.

use serde_json::json;

use crate::{
    Frames, GAME_VERSION, PROTOCOL_VERSION, Profile, Put, Uuid,
    generated::registries::REGISTRIES,
    packet_ids::{
        configuration_clientbound as configuration, login_clientbound as login, status_clientbound as status,
    },
    read::MAX_STRING,
    text,
};

/// What servers since 1.7 tell an older client, which then shows them as incompatible.
const LEGACY_PROTOCOL: u8 = 127;
/// As many names as the game's own server shows.
const SAMPLE_NAMES: usize = 12;
/// JSON is cut off at 32,767 characters, and a span of three bytes can take a hundred.
const MAX_JSON_MARKUP_BYTES: usize = 768;

/// What the server list shows.
#[derive(Clone, Copy, Debug)]
pub struct ServerStatus<'a> {
    pub motd: &'a str,
    pub max_players: u32,
    pub online: &'a [String],
    /// A PNG of 64 x 64 pixels, as a `data:` URL.
    pub icon: Option<&'a str>,
}

impl ServerStatus<'_> {
    /// The whole answer to a client older than 1.7, which has no frames.
    pub fn legacy_answer(&self) -> Vec<u8> {
        let motd = text::plain(text::cut(self.motd, MAX_JSON_MARKUP_BYTES));
        let fields =
            format!("§1\0{LEGACY_PROTOCOL}\0{GAME_VERSION}\0{motd}\0{}\0{}", self.online.len(), self.max_players);
        let mut answer = vec![0xff];
        answer.i16(fields.encode_utf16().count() as i16).extend(fields.encode_utf16().flat_map(u16::to_be_bytes));
        answer
    }
}

pub fn status(frames: &mut Frames, status: &ServerStatus) {
    let sample = status.online.iter().take(SAMPLE_NAMES);
    let sample: Vec<_> = sample.map(|name| json!({ "name": name, "id": Uuid(0).to_string() })).collect();
    let mut answer = json!({
        "version": { "name": GAME_VERSION, "protocol": PROTOCOL_VERSION },
        "players": { "max": status.max_players, "online": status.online.len(), "sample": sample },
        "description": text::json(text::cut(status.motd, MAX_JSON_MARKUP_BYTES)),
        "enforcesSecureChat": true,
    });
    // A longer answer would make the client show no server at all.
    if let Some(icon) = status.icon.filter(|icon| answer.to_string().len() + icon.len() < MAX_STRING - 16) {
        answer["favicon"] = icon.into();
    }
    frames.packet(status::SERVER_INFO, |out| out.string(&answer.to_string()));
}

pub fn status_pong(frames: &mut Frames, payload: i64) {
    frames.packet(status::PING, |out| out.i64(payload));
}

/// Every version since 1.7 understands it.
pub fn login_disconnect(frames: &mut Frames, reason: &str) {
    let reason = text::json(text::cut(reason, MAX_JSON_MARKUP_BYTES));
    frames.packet(login::DISCONNECT, |out| out.string(&reason.to_string()));
}

pub fn encryption_request(frames: &mut Frames, public_key_der: &[u8], token: &[u8]) {
    let (server_id, should_authenticate) = ("", true);
    frames.packet(login::ENCRYPTION_BEGIN, |out| {
        out.string(server_id).byte_array(public_key_der).byte_array(token).bool(should_authenticate)
    });
}

pub fn login_plugin_request(frames: &mut Frames, message_id: i32, channel: &str, data: &[u8]) {
    frames.packet(login::LOGIN_PLUGIN_REQUEST, |out| out.var_int(message_id).string(channel).bytes(data));
}

/// The last packet that is framed without compression.
pub fn set_compression(frames: &mut Frames, threshold: usize) {
    frames.packet(login::COMPRESS, |out| out.count(threshold));
}

pub fn login_success(frames: &mut Frames, profile: &Profile) {
    frames.packet(login::SUCCESS, |out| profile.put(out));
}

/// The brand, the feature flags and the known packs. The client answers with its own packs.
pub fn begin_configuration(frames: &mut Frames, brand: &str) {
    frames.packet(configuration::CUSTOM_PAYLOAD, |out| out.vanilla_name("brand").string(brand));
    frames.packet(configuration::FEATURE_FLAGS, |out| out.count(1).vanilla_name("vanilla"));
    frames.packet(configuration::SELECT_KNOWN_PACKS, |out| {
        out.count(1).string("minecraft").string("core").string(GAME_VERSION)
    });
}

/// Every registry in full, the tags, and the request to go on to play.
pub fn finish_configuration(frames: &mut Frames) {
    for (registry, entries) in REGISTRIES {
        frames.packet(configuration::REGISTRY_DATA, |out| {
            out.vanilla_name(registry).list(*entries, |out, (name, nbt)| out.vanilla_name(name).bool(true).bytes(nbt))
        });
    }
    frames.packet(configuration::TAGS, |out| {
        out.list(mortar_data::TAGS, |out, (registry, tags)| {
            out.vanilla_name(registry).list(*tags, |out, (name, members)| {
                out.vanilla_name(name).list(*members, |out, &id| out.var_int(id.into()))
            })
        })
    });
    frames.packet(configuration::FINISH_CONFIGURATION, |out| out);
}

pub fn configuration_disconnect(frames: &mut Frames, reason: &str) {
    frames.packet(configuration::DISCONNECT, |out| out.text(reason));
}
