//! Plain clients of a test server's web page and RCON.

use std::{
    io::{Read as _, Write as _},
    net::{SocketAddr, TcpStream},
    time::Duration,
};

use crate::Process;

/// No test measures speed with it.
const PATIENCE: Duration = Duration::from_secs(120);

impl Process {
    /// The address in the log line that has `part`, such as "RCON is at".
    pub fn address(&mut self, part: &str) -> SocketAddr {
        let line = self.wait_for_log(part);
        line.split([' ', '/']).find_map(|word| word.parse().ok()).unwrap()
    }
}

pub fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// Waits for the other side to close it. False if it does not.
pub fn gets_closed(mut stream: &TcpStream) -> bool {
    stream.read_to_end(&mut Vec::new()).err().is_none_or(|cause| cause.kind() == std::io::ErrorKind::ConnectionReset)
}

/// The whole response, from its status line on.
pub fn get(address: SocketAddr, path: &str) -> String {
    let (mut stream, mut response) = (connect(address), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

pub struct Rcon(TcpStream);

impl Rcon {
    pub fn log_in(address: SocketAddr, password: &str) -> Self {
        let mut rcon = Self(connect(address));
        assert_eq!(rcon.exchange(3, password).0, 7, "the password was refused");
        rcon
    }

    pub fn run(&mut self, line: &str) -> String {
        self.exchange(2, line).1
    }

    fn exchange(&mut self, kind: i32, body: &str) -> (i32, String) {
        let numbers = [body.len() as i32 + 10, 7, kind].map(i32::to_le_bytes);
        self.0.write_all(&[numbers.as_flattened(), body.as_bytes(), &[0, 0]].concat()).unwrap();
        let mut numbers = [[0; 4]; 3];
        self.0.read_exact(numbers.as_flattened_mut()).unwrap();
        let [length, id, _] = numbers.map(i32::from_le_bytes);
        let mut answer = vec![0; length as usize - 8];
        self.0.read_exact(&mut answer).unwrap();
        (id, String::from_utf8_lossy(&answer[..answer.len() - 2]).into_owned())
    }
}
