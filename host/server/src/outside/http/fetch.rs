//! One request to a web server, with its redirects. It blocks.

use std::{
    io::Read,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use mortar_runtime::wit::HttpRequest;
use ureq::{
    Agent,
    http::{Method, Request, StatusCode, header},
};

use super::{
    Response,
    access::{Access, parse_url},
};

const TIMEOUT: Duration = Duration::from_secs(10);
const MOST_REDIRECTS: usize = 3;
const MAX_BODY_BYTES: u64 = 1 << 20;
const MAX_HEAD_BYTES: usize = 32 << 10;

/// Sends a request. Neither the response nor the error holds any of the plugin's secrets.
pub fn fetch(access: &Access, request: &HttpRequest) -> Result<Response, String> {
    follow(access, request).map_err(|cause| clean_text(access, cause.to_string().as_bytes()))
}

fn follow(access: &Access, request: &HttpRequest) -> Result<Response> {
    let (mut request, deadline) = (access.prepare(request)?, Instant::now() + TIMEOUT);
    for _ in 0..=MOST_REDIRECTS {
        let time_left = Some(deadline.saturating_duration_since(Instant::now()));
        // A proxy would be a host that nobody has granted.
        let config = Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        let agent = config.timeout_global(time_left).max_response_header_size(MAX_HEAD_BYTES).build().new_agent();
        let sent = request.clone();
        let has_body = !sent.body().is_empty() || [Method::POST, Method::PUT, Method::PATCH].contains(sent.method());
        let (head, mut body) = if has_body { agent.run(sent)? } else { agent.run(sent.map(drop))? }.into_parts();
        match head.headers.get(header::LOCATION).filter(|_| head.status.is_redirection()) {
            Some(location) => redirect(access, &mut request, head.status, location.to_str()?)?,
            None => {
                let mut bytes = Vec::new();
                body.as_reader().take(MAX_BODY_BYTES + 1).read_to_end(&mut bytes)?;
                ensure!(
                    bytes.len() as u64 <= MAX_BODY_BYTES,
                    "the response has more than {} MiB",
                    MAX_BODY_BYTES >> 20
                );
                let clean = |bytes: &[u8]| clean_text(access, bytes);
                let headers = head.headers.iter().map(|(name, value)| (clean(name.as_ref()), clean(value.as_bytes())));
                let (status, body) = (head.status.as_u16(), access.without_secrets(&bytes));
                return Ok(Response { status, headers: headers.collect(), body });
            }
        }
    }
    bail!("there were more than {MOST_REDIRECTS} redirects")
}

fn redirect(access: &Access, request: &mut Request<Vec<u8>>, status: StatusCode, location: &str) -> Result<()> {
    let old = request.uri().clone();
    let (scheme, authority) = (old.scheme_str().unwrap_or_default(), old.authority().map_or("", |it| it.as_str()));
    let new = parse_url(&match location {
        _ if location.contains("://") && !location.starts_with('/') => location.to_owned(),
        _ if location.starts_with("//") => format!("{scheme}:{location}"),
        _ if location.starts_with('/') => format!("{scheme}://{authority}{location}"),
        _ => format!("{scheme}://{authority}{}/{location}", old.path().rsplit_once('/').unwrap_or_default().0),
    })?;
    access.check_host(&new, true).map_err(|cause| anyhow::anyhow!("a redirect was not followed: {cause}"))?;
    if (new.scheme(), new.authority()) != (old.scheme(), old.authority()) {
        // Any other header may hold a secret that is meant for the first host alone.
        let content_type = request.headers_mut().remove(header::CONTENT_TYPE);
        *request.headers_mut() = content_type.map(|value| (header::CONTENT_TYPE, value)).into_iter().collect();
    }
    let keeps_method = [StatusCode::TEMPORARY_REDIRECT, StatusCode::PERMANENT_REDIRECT].contains(&status);
    if !keeps_method && request.method() != Method::HEAD {
        *request.method_mut() = Method::GET;
        request.body_mut().clear();
    }
    *request.uri_mut() = new;
    Ok(())
}

fn clean_text(access: &Access, bytes: &[u8]) -> String {
    String::from_utf8_lossy(&access.without_secrets(bytes)).into_owned()
}
