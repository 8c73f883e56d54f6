//! The account service's `hasJoined` call.

use std::{
    io::{self, Read},
    time::Duration,
};

use mortar_protocol::{Profile, Property, Uuid};
use serde::Deserialize;
use ureq::{Agent, http::Uri};

use crate::{CloseReason, close_reason::Result};

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: u64 = 64 << 10;

#[derive(Clone)]
pub struct SessionServer {
    agent: Agent,
    url: Uri,
}

impl SessionServer {
    pub fn new(base_url: &str) -> io::Result<Self> {
        let url = format!("{}/session/minecraft/hasJoined", base_url.trim_end_matches('/')).parse::<Uri>().ok();
        let Some(url) = url.filter(|url| matches!(url.scheme_str(), Some("http" | "https"))) else {
            let problem = format!("the session server \"{base_url}\" is not an http or https URL");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
        };
        let config = Agent::config_builder().timeout_global(Some(TIMEOUT)).max_redirects(0).proxy(None).build();
        Ok(Self { agent: config.new_agent(), url })
    }

    /// The profile of `name`, if that account has told the service that it is joining with this hash. It blocks.
    pub fn has_joined(self, name: &str, server_hash: &str) -> Result<Profile> {
        let unavailable = || CloseReason::kicked("The server could not reach the account service. Try again later.");
        let unknown = || CloseReason::kicked("Your account could not be verified. Restart your game and launcher.");
        let response = self.agent.get(self.url).query("username", name).query("serverId", server_hash).call();
        let response = response.map_err(|_| unavailable())?;
        match response.status().as_u16() {
            200 => {}
            204 => return Err(unknown()),
            _ => return Err(unavailable()),
        }
        let body = io::BufReader::new(response.into_body().into_reader().take(MAX_ANSWER_BYTES));
        let account: SessionProfile = serde_json::from_reader(body).map_err(|_| unavailable())?;
        let uuid = Uuid::parse(&account.id).filter(|_| account.name.eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
        let property = |SessionProperty { name, value, signature }| Property { name, value, signature };
        Ok(Profile { uuid, name: account.name, properties: account.properties.into_iter().map(property).collect() })
    }
}

#[derive(Deserialize)]
struct SessionProfile {
    id: String,
    name: String,
    #[serde(default)]
    properties: Vec<SessionProperty>,
}

#[derive(Deserialize)]
struct SessionProperty {
    name: String,
    value: String,
    signature: Option<String>,
}
