//! What one plugin may reach on the web, and with which secrets.

use std::sync::Arc;

use mortar_data::{Error, Result};
use mortar_runtime::{
    Grant,
    wit::{HttpRequest, Part},
};
use ureq::http::{HeaderName, HeaderValue, Method, Request, Uri, header};

use crate::settings::Settings;

const METHODS: [Method; 6] = [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::PATCH, Method::DELETE];
/// With these, a request could pass for one to another host, or hide a second request in its body.
const OWN_HEADERS: [HeaderName; 5] =
    [header::HOST, header::CONTENT_LENGTH, header::TRANSFER_ENCODING, header::CONNECTION, header::UPGRADE];

/// One plugin's share of `server.yml`.
pub struct Access {
    pub plugin: String,
    pub settings: Arc<Settings>,
}

impl Access {
    /// Fills in a request's secrets, and checks it.
    pub fn prepare(&self, request: &HttpRequest) -> Result<Request<Vec<u8>>> {
        let mut prepared = Request::new(request.body.clone());
        let method = METHODS.into_iter().find(|method| method.as_str().eq_ignore_ascii_case(&request.method));
        let unknown = || format!("\"{:.20}\" is none of GET, HEAD, POST, PUT, PATCH and DELETE", request.method);
        *prepared.method_mut() = method.ok_or_else(|| Error::Invalid(unknown()))?;
        *prepared.uri_mut() = parse_url(&self.filled(&request.url)?)?;
        // A plugin could otherwise put a secret where the host goes, and read it in the refusal.
        let may_name_host = match &request.url[..] {
            [Part::Text(start), _, ..] => start.matches('/').count() >= 3,
            parts => parts.len() == 1,
        };
        let has_secret = request.url.iter().any(|part| matches!(part, Part::Secret(_)));
        self.check_host(prepared.uri(), may_name_host || !has_secret)?;
        for (name, value) in &request.headers {
            let parsed = HeaderName::try_from(name).ok().filter(|name| !OWN_HEADERS.contains(name));
            let parsed = parsed.zip(HeaderValue::try_from(self.filled(value)?).ok());
            let refusal = || format!("the header \"{name:.80}\" is malformed, or is one that the server sets");
            let (name, value) = parsed.ok_or_else(|| Error::Invalid(refusal()))?;
            prepared.headers_mut().append(name, value);
        }
        Ok(prepared)
    }

    /// Refuses a URL whose host the plugin has no grant for.
    pub fn check_host(&self, url: &Uri, may_name_host: bool) -> Result<()> {
        let (name, policy) = (url.host().unwrap_or_default().to_ascii_lowercase(), &self.settings.policy);
        let usual_port = if url.scheme_str() == Some("https") { 443 } else { 80 };
        let with_port = format!("{name}:{}", url.port_u16().unwrap_or(usual_port));
        let host = if url.port_u16().is_none_or(|port| port == usual_port) { &name } else { &with_port };
        if policy.hosts.get(&self.plugin).is_some_and(|hosts| hosts.contains(host) || hosts.contains(&with_port)) {
            return Ok(());
        }
        let grant = format!("{}{:.300}", Grant::HOST_PREFIX, if may_name_host { host } else { "HOST" });
        Err(Error::Denied(format!(
            "{} lacks the {grant} grant: {}",
            self.plugin,
            policy.how_to_grant(&self.plugin, &grant)
        )))
    }

    /// Returns bytes with `***` in place of each of the plugin's secrets, in any letter case.
    pub fn without_secrets(&self, bytes: &[u8]) -> Vec<u8> {
        let secrets = self.settings.secrets.get(&self.plugin).into_iter().flat_map(|secrets| secrets.values());
        let secrets: Vec<String> =
            secrets.flat_map(|secret| telling_parts(secret)).filter(|it| !it.is_empty()).collect();
        let (mut clean, mut rest) = (Vec::with_capacity(bytes.len()), bytes);
        while let Some((&first, after)) = rest.split_first() {
            let past = |secret: &String| {
                let (start, after) = rest.split_at_checked(secret.len())?;
                start.eq_ignore_ascii_case(secret.as_bytes()).then_some(after)
            };
            match secrets.iter().filter_map(past).min_by_key(|after| after.len()) {
                Some(after) => {
                    clean.extend(b"***");
                    rest = after;
                }
                None => {
                    clean.push(first);
                    rest = after;
                }
            }
        }
        clean
    }

    fn filled(&self, parts: &[Part]) -> Result<String> {
        let secrets = self.settings.secrets.get(&self.plugin);
        let filled = parts.iter().map(|part| match part {
            Part::Text(text) => Ok(text.as_str()),
            Part::Secret(name) => secrets.and_then(|it| it.get(name)).map(String::as_str).ok_or_else(|| {
                let plugin = &self.plugin;
                Error::NotFound(format!(
                    "{plugin} has no secret {name:.80}: put `{plugin}: {{{name:.80}: VALUE}}` under `secrets:` in \
                     server.yml, then type `plugin reload {plugin}`"
                ))
            }),
        });
        filled.collect()
    }
}

/// Lists a secret, and for a URL the parts that hold its token. A web server's error often quotes just the path.
fn telling_parts(secret: &str) -> Vec<String> {
    const SHORTEST_TOKEN: usize = 8;
    let mut parts = vec![secret.to_owned()];
    if let Ok(url) = parse_url(secret) {
        let values = url.query().unwrap_or_default().split('&').filter_map(|pair| pair.rsplit('=').next());
        let tokens = values.chain([url.path()]).chain(url.path().rsplit('/').find(|segment| !segment.is_empty()));
        parts.extend(tokens.filter(|token| token.len() >= SHORTEST_TOKEN).map(str::to_owned));
    }
    parts
}

/// The error does not quote the URL, which may hold a secret.
pub fn parse_url(text: &str) -> Result<Uri> {
    let is_plain = |url: &Uri| {
        let authority = url.authority().map_or("", |authority| authority.as_str());
        let has_valid_port = url.port_u16().is_some() || url.host() == Some(authority);
        matches!(url.scheme_str(), Some("http" | "https")) && has_valid_port && !authority.contains('@')
    };
    let refusal = "a URL starts with https:// or http://, and has no space and no user name";
    text.parse().ok().filter(is_plain).ok_or_else(|| Error::Invalid(refusal.to_owned()))
}
