use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
};

use aws_lc_rs::digest;
use crypto_bigint::{
    Odd, U192, U2048,
    modular::{FixedMontyForm, FixedMontyParams},
};
use mortar_protocol::{Put, Reader, clientbound, serverbound::Play};

use super::{admit, client::*, eventually, listen};
use crate::{Auth, Config, Network};

const SECRET: [u8; 16] = *b"sixteen byte key";
const ACCOUNT: &str = r#"{"id": "069a79f444e94726a5be0ca90e38aaf5", "name": "Alex", "profileActions": [],
    "properties": [{"name": "textures", "value": "skin", "signature": "signed"}]}"#;

/// A server in online mode, and the mock session server that it asks.
fn online() -> (Network, TcpListener) {
    let mock = TcpListener::bind("127.0.0.1:0").unwrap();
    mock.set_nonblocking(true).unwrap();
    let auth = Auth::Online { session_server: format!("http://{}/", mock.local_addr().unwrap()) };
    (listen(Config { auth, ..Config::default() }), mock)
}

/// Answers one request, and returns its first line.
fn answer(mock: &TcpListener, status: &str, body: &str) -> String {
    let (mut stream, _) = eventually(|| mock.accept().ok());
    stream.set_nonblocking(false).unwrap();
    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
    let mut request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    // The server hangs up on an answer that is too long.
    let _ = write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    request.remove(0)
}

/// Logs in as far as the session check. `pad_token` may spoil the token's block. Also returns the server's key.
fn exchange_keys(network: &Network, pad_token: impl FnOnce(&[u8]) -> Vec<u8>) -> (Client, Vec<u8>) {
    let mut client = Client::log_in(network, "alex");
    let request = client.expect(0x01);
    let mut request = Reader::new(&request);
    assert_eq!(request.string(20), Ok(""));
    let (key, token) = (request.byte_array(294).unwrap(), request.byte_array(4).unwrap());
    assert_eq!(request.remaining(), [1]);
    client.send(0x01, |out| out.byte_array(&rsa(key, &pad(&SECRET))).byte_array(&rsa(key, &pad_token(token))));
    client.encrypt(SECRET);
    (client, key.to_vec())
}

fn pad(message: &[u8]) -> Vec<u8> {
    [&[0, 2][..], &vec![0x55; 253 - message.len()], &[0], message].concat()
}

fn rsa(key_der: &[u8], block: &[u8]) -> Vec<u8> {
    let modulus = FixedMontyParams::new(Odd::new(U2048::from_be_slice(&key_der[33..289])).unwrap());
    let number = FixedMontyForm::new(&U2048::from_be_slice(block), &modulus);
    number.pow(&U2048::from_u32(65_537)).retrieve().to_be_bytes().to_vec()
}

fn server_hash(key_der: &[u8]) -> String {
    let sha1 = digest::digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, &[&SECRET, key_der].concat());
    let (sign, extension) = if sha1.as_ref()[0] < 0x80 { ("", [0; 4]) } else { ("-", [0xff; 4]) };
    let number = U192::from_be_slice(&[&extension, sha1.as_ref()].concat());
    let magnitude = if sign.is_empty() { number } else { number.wrapping_neg() };
    format!("{sign}{}", format!("{magnitude:x}").trim_start_matches('0'))
}

#[test]
fn a_known_account_joins_and_plays_encrypted() {
    let (mut network, mock) = online();
    let (mut client, key) = exchange_keys(&network, pad);
    let expected = format!("GET /session/minecraft/hasJoined?username=alex&serverId={} HTTP/1.1", server_hash(&key));
    assert_eq!(answer(&mock, "200 OK", ACCOUNT), expected);

    let mut joined = admit(&mut network, &mut client);
    assert_eq!(joined.profile.uuid.to_string(), "069a79f4-44e9-4726-a5be-0ca90e38aaf5");
    assert_eq!((joined.profile.name.as_str(), joined.profile.properties[0].value.as_str()), ("Alex", "skin"));

    client.send(0x06, |out| out.string("help"));
    assert_eq!(eventually(|| joined.connection.drain().pop()), Play::Command("help".into()));
    let mut frames = network.frames();
    (0..10_000).for_each(|number| clientbound::pong(&mut frames, number));
    let shared = frames.take();
    joined.connection.send_all([shared.clone(), shared]);
    (0..20_000).for_each(|number: i64| assert_eq!(client.expect(0x3c), (number % 10_000).to_be_bytes()));
}

#[test]
fn a_wrong_or_badly_padded_token_is_refused_unasked() {
    let (network, mock) = online();
    for (place, value) in [(0, Some(1)), (1, Some(1)), (50, Some(0)), (251, Some(1)), (255, None)] {
        let spoil = |token: &[u8]| {
            let mut block = pad(token);
            block[place] = value.unwrap_or(!block[place]);
            block
        };
        exchange_keys(&network, spoil).0.expect_farewell(LOGIN_DISCONNECT, "wrong encryption token");
    }
    assert!(mock.accept().is_err());
}

#[test]
fn only_a_clear_yes_from_the_session_server_will_do() {
    let (mut network, mock) = online();
    for (status, body, words) in [
        ("204 No Content", String::new(), "could not be verified"),
        ("200 OK", ACCOUNT.replace("Alex", "Steve"), "could not be verified"),
        ("200 OK", "<html>".into(), "account service"),
        ("200 OK", ACCOUNT.replace("skin", &"a".repeat(70_000)), "account service"),
        ("503 Service Unavailable", ACCOUNT.into(), "account service"),
    ] {
        let (client, _) = exchange_keys(&network, pad);
        answer(&mock, status, &body);
        client.expect_farewell(LOGIN_DISCONNECT, words);
    }
    assert!(network.poll().is_none());
}

#[test]
fn encryption_cannot_be_skipped() {
    let (network, _mock) = online();
    let mut client = Client::log_in(&network, "Alex");
    client.expect(0x01);
    client.send(0x03, |out| out);
    client.expect_farewell(LOGIN_DISCONNECT, "place in the login");
}
