use std::net::IpAddr;

use aws_lc_rs::hmac;
use mortar_protocol::{Put, Reader, Uuid};

use super::{admit, client::*, listen};
use crate::{Auth, Config, Network};

const SECRET: &str = "shared with the proxy";

fn behind_proxy() -> Network {
    listen(Config { auth: Auth::Velocity { secret: SECRET.into() }, ..Config::default() })
}

/// What a proxy with this secret says of a player.
fn forwarding(secret: &str, name: &str) -> Vec<u8> {
    let mut facts = Vec::new();
    facts.var_int(1).string("2001:db8:0:0:0:0:0:7%2").uuid(Uuid(77)).string(name);
    facts.count(1).string("textures").string("skin").bool(true).string("signed");
    [hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()), &facts).as_ref(), &facts].concat()
}

fn answer(network: &Network, data: Option<&[u8]>) -> Client {
    let mut proxy = Client::log_in(network, "Claimed");
    let request = proxy.expect(0x04);
    let mut request = Reader::new(&request);
    let message_id = request.var_int().unwrap();
    assert_eq!((request.string(64), request.remaining()), (Ok("velocity:player_info"), &[1][..]));
    proxy.send(0x02, |out| out.var_int(message_id).optional(data, Put::bytes));
    proxy
}

#[test]
fn the_forwarded_profile_and_address_are_used() {
    let mut network = behind_proxy();
    let mut proxy = answer(&network, Some(&forwarding(SECRET, "Alex")));
    let joined = admit(&mut network, &mut proxy);
    assert_eq!((joined.profile.name.as_str(), joined.profile.uuid), ("Alex", Uuid(77)));
    assert_eq!(joined.profile.properties[0].signature.as_deref(), Some("signed"));
    assert_eq!(joined.address, "2001:db8::7".parse::<IpAddr>().unwrap());
}

#[test]
fn anything_but_a_good_signature_is_refused() {
    let mut network = behind_proxy();
    let mut altered = forwarding(SECRET, "Alex");
    *altered.last_mut().unwrap() ^= 1;
    for data in [forwarding("another secret", "Alex"), altered] {
        answer(&network, Some(&data)).expect_farewell(LOGIN_DISCONNECT, "forwarding secret");
    }
    answer(&network, Some(&[0; 31])).expect_farewell(LOGIN_DISCONNECT, "ends too soon");
    answer(&network, None).expect_farewell(LOGIN_DISCONNECT, "through its Velocity proxy");
    assert!(network.poll().is_none());
}

#[test]
fn a_forwarded_name_must_be_plain_too() {
    let network = behind_proxy();
    answer(&network, Some(&forwarding(SECRET, "&kAlex"))).expect_farewell(LOGIN_DISCONNECT, "letters, digits");
}

#[test]
fn a_floodgate_name_is_taken_from_the_proxy_alone() {
    let mut network = behind_proxy();
    let mut proxy = answer(&network, Some(&forwarding(SECRET, ".Bedrock")));
    assert_eq!(admit(&mut network, &mut proxy).profile.name, ".Bedrock");
    answer(&network, Some(&forwarding(SECRET, ".."))).expect_farewell(LOGIN_DISCONNECT, "A name must have");
    let offline = listen(Config::default());
    Client::log_in(&offline, ".Bedrock").expect_farewell(LOGIN_DISCONNECT, "A name must have");
}
