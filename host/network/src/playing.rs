//! A connection in play: packets both ways, keep-alives, and the close.

use std::{
    future,
    time::{Duration, Instant},
};

use mortar_protocol::{clientbound, serverbound::Play};
use tokio::{sync::watch, time};

use crate::{
    CloseReason,
    applicant::Admission,
    connection::Link,
    network::Shared,
    race::race,
    socket::{CLOSING_TIME, Inbound, Outbound, Socket},
};

/// Carries packets both ways for a client in play, until the connection ends.
pub async fn serve(Socket { mut inbound, outbound }: Socket, admission: &Admission, shared: &Shared) {
    let (link, limits) = (&*admission.link, &shared.config.limits);
    inbound.unframer.max_frame_bytes = limits.packet_bytes;
    inbound.unframer.max_inflated_bytes = limits.inflated_bytes;
    let last_answer = watch::Sender::new(0);

    let until_finished = async {
        let by_server = race(link.until_closed(), shared.stopped());
        let by_client =
            race(read(&mut inbound, admission, &last_answer), keep_alive(link, &last_answer, limits.keep_alive_time));
        link.close(race(by_server, by_client).await);
        if link.until_closed().await.farewell().is_some() {
            let _ = time::timeout(CLOSING_TIME, inbound.discard_until_closed()).await;
        }
    };
    race(write(outbound, link), until_finished).await;
}

async fn read(inbound: &mut Inbound, admission: &Admission, last_answer: &watch::Sender<i64>) -> CloseReason {
    loop {
        match inbound.next(Play::decode).await {
            Err(reason) => return reason,
            Ok(Play::KeepAlive(number)) => drop(last_answer.send_replace(number)),
            Ok(Play::PingRequest(payload)) => admission.link.send_packet(|frames| clientbound::pong(frames, payload)),
            Ok(Play::Ignored(_)) => {}
            // It fails only when the game has dropped its end, which has closed the link.
            Ok(packet) => drop(admission.packets.send(packet).await),
        }
    }
}

/// Ends when one goes unanswered.
async fn keep_alive(link: &Link, last_answer: &watch::Sender<i64>, patience: Duration) -> CloseReason {
    let mut answers = last_answer.subscribe();
    for number in 1.. {
        time::sleep(patience / 3).await;
        let sent = Instant::now();
        link.send_packet(|frames| clientbound::keep_alive(frames, number));
        if time::timeout(patience, answers.wait_for(|&answer| answer == number)).await.is_err() {
            break;
        }
        link.note_latency(sent.elapsed());
    }
    CloseReason::TimedOut
}

/// Writes what the game queues. It never ends: after the last byte, it is the client's turn to hang up.
async fn write(mut outbound: Outbound, link: &Link) {
    while let Some(batch) = link.next_batch().await {
        if outbound.write_batch(&batch, |bytes| link.note_written(bytes)).await.is_err() {
            link.close(CloseReason::Left);
            break;
        }
    }
    let _ = outbound.finish().await;
    future::pending().await
}
