//! Fetching a file over HTTP: resumed where it stopped, retried a little, and never past its size.

use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use backon::{BlockingRetryable, ExponentialBuilder};
use ureq::http::{Response, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

use super::Error;
use super::part::Part;

/// A download is given up after so many tries in a row that get no further than an earlier one.
const MOST_FAILURES: usize = 4;
/// It is also given up after so many tries that get further, but not to the end.
const MOST_INTERRUPTIONS: usize = 50;
/// Without a checksum, so many bytes are fetched a second time, to see that it is the same file.
const OVERLAP: u64 = 256;
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

#[derive(Clone, Copy, Debug)]
pub struct Connection {
    /// How long the server may be silent.
    pub patience: Duration,
    /// The pause before the first retry. It grows with each try that fails.
    pub pause: Duration,
    /// Whether the environment's proxy variables count.
    pub uses_proxy: bool,
}

impl Default for Connection {
    fn default() -> Self {
        Self {
            patience: Duration::from_secs(30),
            pause: Duration::from_millis(500),
            uses_proxy: true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Another process is installing or removing the same name.
    Waiting,
    Progress {
        done: u64,
        total: Option<u64>,
    },
    Retrying(&'a str),
}

enum Failure {
    /// The try got further than any before it.
    Interrupted(String),
    Passing(String),
    Lasting(String),
    Ours(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Ours(error)
    }
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error::{BadUri, Http, Io, Rustls, Timeout, TooManyRedirects};
        match error {
            BadUri(_) | Http(_) | TooManyRedirects | Rustls(_) => Self::Lasting(error.to_string()),
            // A certificate that is not trusted comes in this form.
            Io(error) if error.kind() == ErrorKind::InvalidData => Self::Lasting(error.to_string()),
            Io(error) => passing(error),
            Timeout(_) => passing("the server has gone silent"),
            _ => passing(error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        ureq::Error::from(error).into()
    }
}

/// What a response's body is.
enum Content {
    /// The whole file, with its size if the server tells.
    Whole(Option<u64>),
    /// The file from the byte that was asked for, with the size of all of it.
    Rest(Option<u64>),
    /// Something else, so the download has to begin again.
    Other,
}

impl Connection {
    pub(crate) fn fetch(
        self,
        url: &str,
        part: &mut Part,
        tell: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let refusal = |cause| Error::Download { url: url.into(), cause };
        let agent = self.agent().map_err(refusal)?;
        let (mut furthest, mut last_cause) = (part.length, None::<String>);
        let mut attempt = || {
            if let Some(cause) = last_cause.take() {
                tell(Event::Retrying(&cause));
            }
            match try_once(&agent, url, part, tell) {
                Err(Failure::Passing(cause)) => {
                    last_cause = Some(cause.clone());
                    if part.length > furthest {
                        furthest = part.length;
                        return Err(Failure::Interrupted(cause));
                    }
                    Err(Failure::Passing(cause))
                }
                outcome => outcome,
            }
        };
        // Each try that gets further earns a fresh allowance of those that do not.
        let pauses =
            ExponentialBuilder::new().with_min_delay(self.pause).with_max_times(MOST_FAILURES - 1);
        let is_passing = |failure: &Failure| matches!(failure, Failure::Passing(_));
        let outcome = (|| (&mut attempt).retry(pauses).when(is_passing).call())
            .retry(pauses.with_factor(1.0).with_max_times(MOST_INTERRUPTIONS))
            .when(|failure| matches!(failure, Failure::Interrupted(_)))
            .call();
        outcome.map_err(|failure| match failure {
            Failure::Ours(error) => error,
            Failure::Interrupted(cause) | Failure::Passing(cause) | Failure::Lasting(cause) => {
                refusal(cause)
            }
        })
    }

    fn agent(self) -> Result<Agent, String> {
        // Installing the provider fails only if one is installed already. The ring provider lacks
        // post-quantum key exchange, which public files do not need.
        #[allow(deprecated)]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let patience = Some(self.patience);
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .user_agent(concat!("tengen/", env!("CARGO_PKG_VERSION")))
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .proxy(if self.uses_proxy { proxy()? } else { None })
            .timeout_resolve(patience)
            .timeout_connect(patience)
            .timeout_per_write(patience)
            .timeout_per_read(patience);
        Ok(config.build().new_agent())
    }
}

/// Whoever has named a proxy does not want to go without one because of a typing error.
fn proxy() -> Result<Option<Proxy>, String> {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match (Proxy::try_from_env(), PROXY_VARIABLES.into_iter().find(is_set)) {
        (None, Some(name)) => Err(format!("{name} is not the address of an HTTP or SOCKS proxy")),
        (proxy, _) => Ok(proxy),
    }
}

fn try_once(
    agent: &Agent,
    url: &str,
    part: &mut Part,
    tell: &mut dyn FnMut(Event),
) -> Result<(), Failure> {
    if part.stated == Some(part.length) {
        return Ok(());
    }
    let overlap = if part.stated.is_some() { 0 } else { OVERLAP.min(part.length) };
    let offset = part.length - overlap;
    let mut request = agent.get(url);
    if offset > 0 {
        request = request.header(header::RANGE, format!("bytes={offset}-"));
    }
    let response = request.call()?;
    let content = content(&response, offset)?;
    let mut body = response.into_body().into_reader();
    let size = match content {
        Content::Whole(size) => {
            part.begin_again()?;
            size
        }
        Content::Rest(size) if size.is_none_or(|size| size >= part.length) => {
            let mut again = vec![0; overlap as usize];
            body.read_exact(&mut again)?;
            if !part.ends_with(&again)? {
                part.begin_again()?;
                return Err(passing("the file is not the one that was begun"));
            }
            size
        }
        Content::Rest(_) | Content::Other => {
            part.begin_again()?;
            return Err(passing("the server cannot go on from there"));
        }
    };
    part.make_sure_of_room(size.unwrap_or(0))?;

    let (total, mut buffer) = (size.or(part.stated), vec![0; 1 << 16]);
    loop {
        tell(Event::Progress { done: part.length, total });
        match body.read(&mut buffer) {
            Ok(0) if total.is_some_and(|total| part.length < total) => {
                return Err(passing("the connection ended early"));
            }
            Ok(0) => return Ok(()),
            Ok(length) => part.append(&buffer[..length])?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}

fn content(response: &Response<Body>, offset: u64) -> Result<Content, Failure> {
    let status = response.status();
    let refusal = format!("the server says {status}");
    match status {
        StatusCode::OK => Ok(Content::Whole(response.body().content_length())),
        StatusCode::PARTIAL_CONTENT => {
            let range =
                response.headers().get(header::CONTENT_RANGE).and_then(|it| it.to_str().ok());
            let rest = range.and_then(|range| range.strip_prefix(&format!("bytes {offset}-")));
            Ok(rest.map_or(Content::Other, |rest| {
                Content::Rest(rest.rsplit('/').next().and_then(|size| size.parse().ok()))
            }))
        }
        StatusCode::RANGE_NOT_SATISFIABLE => Ok(Content::Other),
        StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => Err(passing(refusal)),
        _ if status.is_server_error() => Err(passing(refusal)),
        _ => Err(Failure::Lasting(refusal)),
    }
}

fn passing(cause: impl ToString) -> Failure {
    Failure::Passing(cause.to_string())
}
