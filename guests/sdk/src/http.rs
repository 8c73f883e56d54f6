//! Requests to web servers. [`Setup::http_response`](crate::Setup::http_response) receives what comes of them.
//!
//! ```no_run
//! # use mortar_sdk::prelude::*;
//! # fn relay() -> Result {
//! http::Request::to_secret("POST", "webhook").json(json!({ "content": "Hello" }))?.send("greeting")?;
//! # Ok(()) }
//! ```

use serde::{Serialize, de::DeserializeOwned};

pub use crate::bindings::mortar::plugin::http::{Part, Request, Response};
use crate::{Result, bindings::mortar::plugin::http as host};

impl Request {
    /// Starts a request to a URL. Its host needs a grant, which [`Plugin::HOSTS`](crate::Plugin::HOSTS) asks for.
    pub fn new(method: &str, url: &str) -> Self {
        let url = vec![Part::Text(url.to_owned())];
        Self { method: method.to_owned(), url, headers: Vec::new(), body: Vec::new(), context: String::new() }
    }

    /// Starts a request to the URL that is the plugin's secret of this name in `server.yml`.
    pub fn to_secret(method: &str, secret: &str) -> Self {
        Self { url: vec![Part::Secret(secret.to_owned())], ..Self::new(method, "") }
    }

    /// Adds a header.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), vec![Part::Text(value.to_owned())]));
        self
    }

    /// Adds a header whose value is `start`, such as `Bearer `, and then the plugin's secret of this name.
    pub fn secret_header(mut self, name: &str, start: &str, secret: &str) -> Self {
        self.headers.push((name.to_owned(), vec![Part::Text(start.to_owned()), Part::Secret(secret.to_owned())]));
        self
    }

    /// Makes a value the body, as JSON.
    #[track_caller]
    pub fn json(self, body: impl Serialize) -> Result<Self> {
        Ok(Self { body: serde_json::to_vec(&body)?, ..self.header("content-type", "application/json") })
    }

    /// Sends the request once this call has ended well, and returns its id. `context` comes back with the response.
    #[track_caller]
    pub fn send(self, context: &str) -> Result<u64> {
        Ok(host::send(&Self { context: context.to_owned(), ..self })?)
    }
}

impl Response {
    /// Says whether the status is from 200 to 299.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Reads the body as JSON. A web server's mistake should not be the plugin's fault, so handle the error.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_slice(&self.body)?)
    }
}

/// Makes text fit to stand in a URL's path or query, whatever a player has put in it.
///
/// ```
/// assert_eq!(mortar_sdk::http::encode("a&b=é/"), "a%26b%3D%C3%A9%2F");
/// ```
pub fn encode(text: &str) -> String {
    let encoded = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(encoded).collect()
}
