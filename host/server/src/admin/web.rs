//! The routes. All of them only read.

use std::{collections::BTreeMap, net::IpAddr, time::Duration};

use axum::{
    Router,
    extract::{RawQuery, Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::{self, Next},
    response::{IntoResponse as _, Response},
    routing::get,
};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use serde::Serialize;
use tokio::net::TcpListener;

use super::{
    TickThread,
    connections::{Connections, accept},
    map::{MapArea, entities_in, terrain_in},
    metrics, status,
};
use crate::Server;

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 12] = [
    ("/", "text/html; charset=utf-8", include_str!("../../web/index.html")),
    ("/page.css", "text/css; charset=utf-8", include_str!("../../web/page.css")),
    ("/page.js", JAVASCRIPT, include_str!("../../web/page.js")),
    ("/chart.js", JAVASCRIPT, include_str!("../../web/chart.js")),
    ("/dom.js", JAVASCRIPT, include_str!("../../web/dom.js")),
    ("/freshness.js", JAVASCRIPT, include_str!("../../web/freshness.js")),
    ("/gestures.js", JAVASCRIPT, include_str!("../../web/gestures.js")),
    ("/labels.js", JAVASCRIPT, include_str!("../../web/labels.js")),
    ("/lists.js", JAVASCRIPT, include_str!("../../web/lists.js")),
    ("/map.js", JAVASCRIPT, include_str!("../../web/map.js")),
    ("/terrain.js", JAVASCRIPT, include_str!("../../web/terrain.js")),
    ("/view.js", JAVASCRIPT, include_str!("../../web/view.js")),
];
/// A client has this long to send a request, on a new connection or between two.
const MOST_SILENCE: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(5);

/// Serves the web page, its API, `/metrics` and `/healthz` for as long as the server runs.
pub async fn serve(listener: TcpListener, most_connections: usize, tick_thread: TickThread) {
    let files = FILES.into_iter().fold(Router::new(), |router, (path, content_type, text)| {
        router.route(path, get(async move || ([(header::CONTENT_TYPE, content_type)], text)))
    });
    let router = files
        .merge(monitoring_routes())
        .route("/api/status", get(status))
        .route("/api/terrain", get(async |State(tick), RawQuery(query)| map(tick, query, terrain_in).await))
        .route(
            "/api/entities",
            get(async |State(tick), RawQuery(query)| {
                map(tick, query, |server, area| entities_in(server.universe(), area)).await
            }),
        )
        .layer(middleware::from_fn(guard))
        .with_state(tick_thread);
    serve_routes(listener, most_connections, router).await;
}

/// Serves `/metrics` and `/healthz` alone, under any host name, since a monitor knows the server by one of its own.
pub async fn serve_monitoring(listener: TcpListener, most_connections: usize, tick_thread: TickThread) {
    serve_routes(listener, most_connections, monitoring_routes().with_state(tick_thread)).await;
}

fn monitoring_routes() -> Router<TickThread> {
    Router::new().route("/healthz", get(health)).route("/metrics", get(metrics))
}

async fn serve_routes(listener: TcpListener, most_connections: usize, router: Router) {
    let mut connections = Connections::new(most_connections);
    loop {
        let (stream, _) = accept(&listener).await;
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(MOST_SILENCE)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
        // Any error only ends that connection.
        connections.spawn(async { drop(connection.await) });
    }
}

/// Refuses a request for another host than this one. Another site's name can be made to point at loopback, and its
/// scripts could then read this server.
async fn guard(request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local = |name: &str| {
        name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    };
    if !host.is_some_and(|host| is_local(host.host())) {
        return (StatusCode::FORBIDDEN, "the Host header must be localhost or a loopback address\n").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; img-src data:; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn health(State(tick_thread): State<TickThread>) -> (StatusCode, String) {
    match tick_thread.heartbeat.problem() {
        None => (StatusCode::OK, "ok\n".to_owned()),
        Some(problem) => (StatusCode::SERVICE_UNAVAILABLE, problem + "\n"),
    }
}

async fn metrics(State(tick_thread): State<TickThread>) -> Result<Response, Refusal> {
    let text = ask(&tick_thread, |server| {
        metrics::render(server.runtime(), server.profile(), server.saver(), server.backups())
    })
    .await?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response())
}

async fn status(State(tick_thread): State<TickThread>) -> Result<Response, Refusal> {
    Ok(json(&ask(&tick_thread, |server| status::render(server)).await?))
}

async fn map<T: Serialize + Send + 'static>(
    tick_thread: TickThread,
    query: Option<String>,
    look: fn(&mut Server, MapArea) -> mortar_data::Result<T>,
) -> Result<Response, Refusal> {
    let query = query.unwrap_or_default();
    let fields: BTreeMap<&str, &str> = query.split('&').filter_map(|field| field.split_once('=')).collect();
    let area = MapArea::parse(&fields).map_err(|cause| (StatusCode::BAD_REQUEST, cause + "\n"))?;
    let seen = ask(&tick_thread, move |server| look(server, area)).await?;
    Ok(json(&seen.map_err(|cause| (StatusCode::NOT_FOUND, format!("{cause}\n")))?))
}

type Refusal = (StatusCode, String);

async fn ask<T: Send + 'static>(
    tick_thread: &TickThread,
    question: impl FnOnce(&mut Server) -> T + Send + 'static,
) -> Result<T, Refusal> {
    let answer = tokio::time::timeout(PATIENCE, tick_thread.ask(question)).await.ok().flatten();
    answer.ok_or((StatusCode::SERVICE_UNAVAILABLE, "the server is too busy to answer\n".to_owned()))
}

fn json(value: &impl Serialize) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], serde_json::to_vec(value).unwrap_or_default()).into_response()
}
