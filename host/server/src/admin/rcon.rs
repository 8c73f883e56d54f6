//! The Source RCON protocol, as Minecraft speaks it.

use std::{
    io,
    net::SocketAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use mortar_runtime::wit::Level;
use subtle::ConstantTimeEq as _;
use tokio::{
    io::{AsyncReadExt as _, AsyncWriteExt as _},
    net::{TcpListener, TcpStream},
    sync::{Semaphore, oneshot},
    time::{sleep, timeout},
};

use super::{
    TickThread,
    connections::{Connections, accept},
};
use crate::{markup, outside::locked};

const LOGIN: i32 = 3;
const COMMAND: i32 = 2;
const LOGIN_ANSWER: i32 = 2;
const RESPONSE: i32 = 0;
const REFUSED: i32 = -1;
/// A packet's frame is an id, a type and two zeroes.
const FRAME_BYTES: usize = 10;
const MOST_BODY_BYTES: usize = 4_096;
const MOST_GUESSES_AT_ONCE: usize = 16;
const TIME_TO_LOG_IN: Duration = Duration::from_secs(5);
/// With the bound on guesses at once, this bounds the rate of guesses.
const PAUSE_AFTER_WRONG_PASSWORD: Duration = Duration::from_secs(1);

struct Packet {
    id: i32,
    kind: i32,
    body: Vec<u8>,
}

struct RconState {
    password: String,
    guesses: Arc<Semaphore>,
    /// Admins' connections are counted apart from strangers', so that a flood closes none of them.
    admins: Mutex<Connections>,
    tick_thread: TickThread,
}

/// Answers RCON clients for as long as the server runs.
pub async fn serve(listener: TcpListener, most_connections: usize, password: String, tick_thread: TickThread) {
    let (guesses, admins) =
        (Arc::new(Semaphore::new(MOST_GUESSES_AT_ONCE)), Mutex::new(Connections::new(most_connections)));
    let (rcon, mut strangers) =
        (Arc::new(RconState { password, guesses, admins, tick_thread }), Connections::new(most_connections));
    loop {
        let ((stream, peer), rcon) = (accept(&listener).await, rcon.clone());
        // Any error only ends that connection.
        strangers.spawn(async move { drop(log_in(stream, peer, &rcon).await) });
    }
}

async fn log_in(mut stream: TcpStream, peer: SocketAddr, rcon: &RconState) -> io::Result<()> {
    let login = timeout(TIME_TO_LOG_IN, read(&mut stream)).await??;
    let guess = rcon.guesses.clone().acquire_owned().await.map_err(io::Error::other)?;
    let tick_thread = rcon.tick_thread.clone();
    if login.kind != LOGIN || login.body.ct_ne(rcon.password.as_bytes()).into() {
        // A task of its own, so that the pause goes on when the guesser loses their connection.
        let pause = tokio::spawn(async move {
            let note =
                tick_thread.ask(move |server| server.log(Level::Warn, format!("RCON refused {peer}: wrong password")));
            let _ = timeout(PAUSE_AFTER_WRONG_PASSWORD, note).await;
            sleep(PAUSE_AFTER_WRONG_PASSWORD).await;
            drop(guess);
        });
        pause.await?;
        return write(&mut stream, REFUSED, LOGIN_ANSWER, "").await;
    }
    write(&mut stream, login.id, LOGIN_ANSWER, "").await?;
    locked(&rcon.admins).spawn(async move { drop(converse(stream, peer, &tick_thread).await) });
    Ok(())
}

async fn converse(mut stream: TcpStream, peer: SocketAddr, tick_thread: &TickThread) -> io::Result<()> {
    loop {
        let Packet { id, kind, body } = read(&mut stream).await?;
        // Clients send another kind after a command, and take its answer as the end of a long response.
        let text = if kind == COMMAND {
            run(mortar_config::decode(&body), peer, tick_thread).await
        } else {
            format!("Unknown request {kind:x}")
        };
        write(&mut stream, id, RESPONSE, &text).await?;
    }
}

async fn run(line: String, peer: SocketAddr, tick_thread: &TickThread) -> String {
    tick_thread.brake.hear(&line);
    let (answer, answered) = oneshot::channel();
    let job = tick_thread.ask(move |server| {
        if let Some(shown) = server.shown_in_log(&line) {
            server.log(Level::Info, format!("RCON ran `{shown}` for {peer}"));
        }
        server.run_line_then(&line, |_, _, outcome| {
            drop(answer.send(outcome.unwrap_or_else(|| crate::Outcome::new(""))))
        });
    });
    job.await;
    match answered.await.ok() {
        Some(outcome) => format!("{}{}", if outcome.ok { "" } else { "error: " }, markup::to_plain(&outcome.text)),
        None => "error: the server is stopping, or too busy".to_owned(),
    }
}

async fn read(stream: &mut TcpStream) -> io::Result<Packet> {
    let body_bytes = (stream.read_u32_le().await? as usize).checked_sub(FRAME_BYTES);
    let body_bytes = body_bytes.filter(|&bytes| bytes <= MOST_BODY_BYTES).ok_or(io::ErrorKind::InvalidData)?;
    let (id, kind, mut body) = (stream.read_i32_le().await?, stream.read_i32_le().await?, vec![0; body_bytes + 2]);
    stream.read_exact(&mut body).await?;
    body.truncate(body_bytes);
    Ok(Packet { id, kind, body })
}

/// Writes an answer. A long body takes several packets. They go in one write, since some clients stop reading when the
/// socket is empty.
async fn write(stream: &mut TcpStream, id: i32, kind: i32, mut body: &str) -> io::Result<()> {
    let mut packets = Vec::new();
    while packets.is_empty() || !body.is_empty() {
        let part;
        (part, body) = body.split_at(body.floor_char_boundary(MOST_BODY_BYTES));
        let numbers = [(part.len() + FRAME_BYTES) as i32, id, kind].map(i32::to_le_bytes);
        packets.extend([numbers.as_flattened(), part.as_bytes(), &[0, 0]].concat());
    }
    stream.set_nodelay(true)?;
    stream.write_all(&packets).await
}
