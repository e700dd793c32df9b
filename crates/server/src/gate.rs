//! Who may come in. Any site can make a browser call loopback, and any user of the machine can call
//! it too.

use std::io;
use std::net::SocketAddr;

use axum::http::{HeaderMap, header};
use rand::TryRngCore;
use rand::rngs::OsRng;
use subtle::ConstantTimeEq;

/// Linux lists all sockets here. One for IPv6 can call an IPv4 address too.
const TABLES: [&str; 2] = ["/proc/net/tcp", "/proc/net/tcp6"];

pub(crate) struct Gate {
    port: u16,
    token: String,
}

impl Gate {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        OsRng.try_fill_bytes(&mut secret).map_err(io::Error::other)?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    /// A browser sends no fragment anywhere, so the token stays out of every `Referer`.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/#token={}", self.port, self.token)
    }

    /// Whether a request is addressed to this machine, which one is not whose site has had its name
    /// rebound to loopback, and comes from no other site. A tunnel may have another port than ours.
    pub fn admits_request(headers: &HeaderMap) -> bool {
        let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
            return false;
        };
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        ["127.0.0.1", "localhost"].contains(&name.map_or(host, |(name, _)| name))
            && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
    }

    /// Whether a socket may be opened with this query.
    pub fn admits_socket(&self, query: &str, peer: SocketAddr) -> bool {
        let token = query.strip_prefix("token=").unwrap_or_default();
        let sockets = || TABLES.map(|it| std::fs::read_to_string(it).unwrap_or_default()).concat();
        bool::from(token.as_bytes().ct_eq(self.token.as_bytes()))
            && !(cfg!(target_os = "linux") && is_another_users(&sockets(), self.port, peer.port()))
    }
}

/// On Linux every user can read the token in the browser's command line, so the owners of the two
/// ends of the connection are compared too. `sockets` is the kernel's table of them. Root can read
/// the games anyway, and is the user that relays a browser into a virtual machine.
fn is_another_users(sockets: &str, port: u16, peer: u16) -> bool {
    let owner = |own: u16, other: u16| {
        let (own, other) = (format!(":{own:04X}"), format!(":{other:04X}"));
        sockets.lines().find_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [_, local, remote, "01", _, _, _, user, ..] => {
                (local.ends_with(&own) && remote.ends_with(&other)).then_some(user)
            }
            _ => None,
        })
    };
    owner(peer, port).is_some_and(|user| user != "0" && Some(user) != owner(port, peer))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_page_itself_is_admitted() {
        let admits = |host: &str, origin: Option<&str>| {
            let mut headers = HeaderMap::new();
            headers.insert(header::HOST, host.parse().unwrap());
            headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
            Gate::admits_request(&headers)
        };
        assert!(
            admits("127.0.0.1:80", None) && admits("localhost:81", Some("http://localhost:81"))
        );
        for host in ["a.test:80", "127.0.0.1.a.test", "localhost:80@a.test", ""] {
            assert!(!admits(host, Some(&format!("http://{host}"))), "{host}");
        }
        for origin in ["null", "http://127.0.0.1:81", "http://a.test"] {
            assert!(!admits("127.0.0.1:80", Some(origin)), "{origin}");
        }
    }

    #[test]
    fn a_connection_of_another_user_is_told_apart() {
        let line = |own: u16, other: u16, user: u32| {
            format!("0: 0100007F:{own:04X} 0100007F:{other:04X} 01 0:0 00:0 0 {user} 0 1\n")
        };
        for (user, is_another) in [(1000, false), (0, false), (1001, true)] {
            let sockets = line(80, 5000, 1000) + &line(5000, 80, user) + &line(5001, 80, 7);
            assert_eq!(is_another_users(&sockets, 80, 5000), is_another);
        }
    }
}
