//! Requests to web servers, which are mocks on loopback.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::mpsc,
    thread,
    time::Duration,
};

use mortar_server::{Mode, Options};
use mortar_tests::{Folder, Game, assert_has, mortar};
use serde_json::{Value, json};

const SECRET: &str = "s3cr3t-t0ken";

/// A web server that gives its answers in turn.
struct Mock {
    host: String,
    requests: mpsc::Receiver<String>,
}

impl Mock {
    /// Each answer is a status line with any headers, and a body.
    fn new(answers: Vec<(String, Vec<u8>)>) -> Self {
        let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let host = listener.local_addr().unwrap().to_string();
        thread::spawn(move || {
            for ((head, body), stream) in answers.into_iter().zip(listener.incoming()) {
                let (mut stream, mut request) = (BufReader::new(stream.unwrap()), String::new());
                while !request.ends_with("\r\n\r\n") && stream.read_line(&mut request).unwrap() > 0 {}
                let length = request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                stream.by_ref().take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
                let _ = sender.send(request);
                let head = format!("HTTP/1.1 {head}\r\ncontent-length: {}\r\n\r\n", body.len());
                let _ = stream.get_mut().write_all(&[head.as_bytes(), &body].concat());
            }
        });
        Self { host, requests }
    }

    fn take(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }
}

fn answer(head: &str, body: &str) -> (String, Vec<u8>) {
    (head.to_owned(), body.into())
}

fn granting(hosts: &[&str]) -> Folder {
    let grants: Vec<String> = hosts.iter().map(|host| format!("http:{host}")).collect();
    let settings = format!("grants:\n  probe: [{}]\nsecrets:\n  probe:\n    token: {SECRET}", grants.join(", "));
    Folder::probed().with_settings("", &settings)
}

fn post(url: Value) -> Value {
    let (url, headers) =
        (if url.is_string() { json!([{ "Text": url }]) } else { url }, json!([["X-Key", [{ "Secret": "token" }]]]));
    json!(["http.send", { "method": "post", "url": url, "headers": headers, "body": b"hello", "context": "mine" }])
}

/// Waits in real time, so that the ticks of the request's own limit do not run out first.
fn response(game: &mut Game) -> Value {
    for _ in 0..250 {
        game.step(1);
        if let [heard] = &game.take_heard_of("response")[..] {
            assert_eq!(heard[0], "mine");
            return heard[1].clone();
        }
        thread::sleep(Duration::from_millis(50));
    }
    panic!("no response came");
}

#[test]
fn a_request_leaves_on_commit_and_replays_without_the_network_or_its_secret() {
    let mock = Mock::new(vec![answer("201 Created", &format!("your key is {SECRET}."))]);
    let folder = granting(&[&mock.host]);
    let record = Some(folder.path().join("game.rec"));
    let mut game =
        Game::start(&Options { folder: folder.path().to_owned(), mode: Mode::Run, seed: 0, record }).unwrap();
    game.on("probe", "response", json!([["keep", "time", ["clock.now"]]]));
    game.refused(&format!("probe call {}", json!([post(json!(format!("http://{}/undone", mock.host))), ["panic"]])));
    game.call(post(json!([{ "Text": format!("http://{}/hook/", mock.host) }, { "Secret": "token" }])));
    assert_eq!(response(&mut game), json!({ "Ok": [201, "your key is ***."] }));
    let [request] = &mock.take()[..] else { panic!("one request should have come") };
    assert_has(request, &[&format!("POST /hook/{SECRET} "), &format!("x-key: {SECRET}"), "\r\n\r\nhello"]);
    let hash = game.hash();
    game.stop();

    let mut recording = &folder.read("game.rec")["Mortar recording 2\n".len()..];
    while let Some((header, rest)) = recording.split_first_chunk::<8>() {
        let (frame, rest) = rest.split_at(u32::from_le_bytes(header[..4].try_into().unwrap()) as usize);
        let frame = lz4_flex::decompress_size_prepended(frame).unwrap();
        assert!(!frame.windows(SECRET.len()).any(|bytes| bytes == SECRET.as_bytes()));
        recording = rest;
    }
    let replay = mortar(crate::MORTAR, &["replay", &folder.text_of("game.rec")], "");
    assert_has(&replay.stdout, &["Every hash matches", &format!("{hash:016x}")]);
}

#[test]
fn a_response_that_quotes_a_part_of_a_secret_url_does_not_give_it_away() {
    let quoted = format!("Cannot POST /hooks/{SECRET}: {} and another-t0ken are unknown", SECRET.to_uppercase());
    let mock = Mock::new(vec![answer("404 Not Found", &quoted)]);
    let (host, url) = (&mock.host, format!("http://{}/hooks/{SECRET}?wait=true&key=another-t0ken", mock.host));
    let settings = format!("grants:\n  probe: [http:{host}]\nsecrets:\n  probe:\n    token: {url}");
    let folder = Folder::probed().with_settings("", &settings);
    let mut game = Game::with_save(&folder);
    game.call(post(json!([{ "Secret": "token" }])));
    assert_eq!(response(&mut game), json!({ "Ok": [404, "Cannot POST ***: *** and *** are unknown"] }));
}

#[test]
fn only_granted_hosts_are_reached_and_a_refusal_holds_no_secret() {
    let folder = granting(&["a.example", "b.example:8080"]);
    let mut game = Game::sim(&folder);
    for url in ["https://A.example/x", "http://a.example:80", "http://b.example:8080/?to=c.example"] {
        game.call(post(json!(url)));
    }
    for (url, cause) in [
        ("https://c.example", "`probe: [http:a.example, http:b.example:8080, http:c.example]`"),
        ("https://a.example:8080", "lacks the http:a.example:8080 grant"),
        ("https://b.example", "lacks the http:b.example grant"),
        ("https://a.example.c.example", "lacks"),
        ("https://a.example@c.example", "no user name"),
        ("https://a.example:99999", "a URL starts with"),
        ("ftp://a.example", "a URL starts with"),
    ] {
        assert_has(&game.error_of(post(json!(url))), &[cause]);
    }
    let refusal = game.error_of(post(json!([{ "Text": "http://" }, { "Secret": "token" }, { "Text": ".example" }])));
    assert!(refusal.contains("http:HOST") && !refusal.contains(SECRET), "{refusal}");
    assert_has(&game.error_of(post(json!([{ "Secret": "other" }]))), &["has no secret other", "`secrets:`"]);
    assert_eq!(game.run("http").as_array().unwrap().len(), 3);
}

#[test]
fn a_redirect_needs_its_own_grant_and_takes_no_secret_along() {
    let (granted, other) = (Mock::new(vec![answer("200 OK", "here")]), Mock::new(vec![answer("200 OK", "")]));
    let to = |status: u16, place: &str| answer(&format!("{status} Moved\r\nlocation: {place}"), "");
    let answers = vec![
        to(307, "/again"),
        to(302, &format!("http://{}/", granted.host)),
        to(302, &format!("http://{}/", other.host)),
    ];
    let first = Mock::new(answers);
    let folder = granting(&[&first.host, &granted.host]);
    let mut game = Game::with_save(&folder);
    game.call(post(json!(format!("http://{}/", first.host))));
    assert_eq!(response(&mut game), json!({ "Ok": [200, "here"] }));
    assert_has(&first.take()[1], &["POST /again", SECRET, "hello"]);
    let followed = granted.take().remove(0);
    assert!(followed.starts_with("GET / ") && !followed.contains(SECRET), "{followed}");

    game.call(post(json!(format!("http://{}/", first.host))));
    assert_has(response(&mut game)["Err"].as_str().unwrap(), &["a redirect was not followed", &other.host]);
    assert_eq!(other.take().len(), 0);
}

#[test]
fn a_body_past_the_limit_and_a_restart_are_errors() {
    let mock = Mock::new([1 << 20, (1 << 20) + 1].map(|bytes| ("200 OK".to_owned(), vec![b'x'; bytes])).into());
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let silent_host = silent.local_addr().unwrap().to_string();
    let folder = granting(&[&mock.host, &silent_host]);
    let mut game = Game::with_save(&folder);
    for outcome in ["Ok", "Err"] {
        game.call(post(json!(format!("http://{}/", mock.host))));
        assert!(response(&mut game).get(outcome).is_some(), "{outcome}");
    }
    game.call(post(json!(format!("http://{silent_host}/"))));
    game.stop();
    let mut game = Game::with_save(&folder);
    assert_has(response(&mut game)["Err"].as_str().unwrap(), &["restarted"]);
}

#[test]
fn a_simulation_holds_requests_for_the_console_to_answer() {
    let folder = granting(&["a.example"]);
    let mut game = Game::sim(&folder);
    (0..3).for_each(|_| drop(game.call(post(json!("https://a.example/x")))));
    let held = game.run("http answer 404 no such page");
    assert_eq!(
        json!([held["url"], held["headers"], held["body"]]),
        json!(["https://a.example/x", { "x-key": "<token>" }, "hello"])
    );
    game.run("http fail\n tick step 300");
    let outcomes: Vec<String> = game.take_heard_of("response").iter().map(|heard| heard[1].to_string()).collect();
    assert_eq!(outcomes.len(), 3);
    ["404", "failed", "in time"].iter().zip(&outcomes).for_each(|(part, outcome)| assert_has(outcome, &[part]));
    assert_has(&game.refused("http answer 200"), &["no request waits"]);
}
