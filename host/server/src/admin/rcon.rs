//! The Source RCON protocol, as Minecraft speaks it.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use mortar_runtime::wit::Level;
use tokio::{
    io::{AsyncReadExt as _, AsyncWriteExt as _},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::{sleep, timeout},
};

use super::TickThread;
use crate::markup;

const LOGIN: i32 = 3;
const COMMAND: i32 = 2;
const LOGIN_ANSWER: i32 = 2;
const RESPONSE: i32 = 0;
const REFUSED: i32 = -1;
/// An id, a type and two zeroes.
const FRAME_BYTES: usize = 10;
const MOST_BODY_BYTES: usize = 4_096;
const MOST_CONNECTIONS: usize = 16;
const TIME_TO_LOG_IN: Duration = Duration::from_secs(5);
/// With the bound on connections, this bounds the rate of guesses.
const PAUSE_AFTER_WRONG_PASSWORD: Duration = Duration::from_secs(1);

struct Packet {
    id: i32,
    kind: i32,
    body: Vec<u8>,
}

pub async fn serve(listener: TcpListener, password: Arc<str>, tick_thread: TickThread) {
    let seats = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(seat) = seats.clone().acquire_owned().await {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let (password, tick_thread) = (password.clone(), tick_thread.clone());
        // Any error only ends that connection.
        tokio::spawn(async move { drop((converse(stream, peer, &password, &tick_thread).await, seat)) });
    }
}

async fn converse(mut stream: TcpStream, peer: SocketAddr, password: &str, tick_thread: &TickThread) -> io::Result<()> {
    let login = timeout(TIME_TO_LOG_IN, read(&mut stream)).await??;
    if login.kind != LOGIN || !is_same_in_constant_time(&login.body, password.as_bytes()) {
        tick_thread.ask(move |server| server.log(Level::Warn, format!("RCON refused {peer}: wrong password"))).await;
        sleep(PAUSE_AFTER_WRONG_PASSWORD).await;
        return write(&mut stream, REFUSED, LOGIN_ANSWER, "").await;
    }
    write(&mut stream, login.id, LOGIN_ANSWER, "").await?;
    loop {
        let Packet { id, kind, body } = read(&mut stream).await?;
        // Clients send another kind after a command, and take its answer as the end of a long response.
        let text = if kind == COMMAND {
            run(mortar_config::decode(&body), peer, tick_thread).await
        } else {
            format!("Unknown request {kind:x}")
        };
        let mut rest = text.as_str();
        loop {
            let part;
            (part, rest) = rest.split_at(rest.floor_char_boundary(MOST_BODY_BYTES));
            write(&mut stream, id, RESPONSE, part).await?;
            if rest.is_empty() {
                break;
            }
        }
    }
}

async fn run(line: String, peer: SocketAddr, tick_thread: &TickThread) -> String {
    let answer = tick_thread.ask(move |server| {
        server.log(Level::Info, format!("RCON ran `{:.200}` for {peer}", line.trim()));
        server.run_line(&line).unwrap_or_else(|| crate::Outcome::new(""))
    });
    match answer.await {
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

async fn write(stream: &mut TcpStream, id: i32, kind: i32, body: &str) -> io::Result<()> {
    let numbers = [(body.len() + FRAME_BYTES) as i32, id, kind].map(i32::to_le_bytes);
    stream.write_all(&[numbers.as_flattened(), body.as_bytes(), &[0, 0]].concat()).await
}

fn is_same_in_constant_time(given: &[u8], wanted: &[u8]) -> bool {
    let differences =
        given.iter().zip(wanted.iter().cycle()).fold(0, |found, (a, b)| std::hint::black_box(found | (a ^ b)));
    differences == 0 && given.len() == wanted.len()
}
