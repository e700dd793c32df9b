//! Fetching a file over HTTP: resumed where it stopped, retried a little, and never past its size.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use ureq::http::{Response, StatusCode, header};
use ureq::{Agent, Body};

use crate::Error;

/// Tries in a row that get no further than an earlier one.
const MOST_FAILURES: u32 = 4;
const MOST_TRIES: u32 = 50;

#[derive(Clone, Copy, Debug)]
pub struct Connection {
    /// How long the server may be silent.
    pub patience: Duration,
    /// Before the first retry. It grows with each that fails.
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
    /// For another process that installs or removes the same name.
    Waiting,
    Progress {
        done: u64,
        total: Option<u64>,
    },
    Retrying(&'a str),
}

/// A file that is being filled.
pub(crate) struct Part<'a> {
    pub path: &'a Path,
    pub file: File,
    pub length: u64,
    /// The size that it must come to, if the catalogue states one.
    pub stated: Option<u64>,
}

enum Failure {
    Passing(String),
    Lasting(String),
    Ours(Error),
}

enum Piece {
    /// Where the body begins in the file, and the file's size if the server tells.
    Head(u64, Option<u64>),
    Bytes(Vec<u8>),
    End,
}

impl Part<'_> {
    /// Above what any network that loads can have.
    const LARGEST: u64 = 2_000_000_000;

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.make_sure_of_room(self.length + bytes.len() as u64)?;
        self.file.write_all(bytes).map_err(Error::io("write", self.path))?;
        self.length += bytes.len() as u64;
        Ok(())
    }

    pub fn cut_to(&mut self, length: u64) -> Result<(), Error> {
        let cut = if length < self.length { self.file.set_len(length) } else { Ok(()) };
        cut.and_then(|()| self.file.seek(SeekFrom::Start(length)))
            .map_err(Error::io("write", self.path))?;
        self.length = length;
        Ok(())
    }

    fn make_sure_of_room(&self, length: u64) -> Result<(), Error> {
        let most = self.stated.unwrap_or(Self::LARGEST);
        if length > most { Err(Error::TooLarge(most)) } else { Ok(()) }
    }
}

impl Connection {
    pub(crate) fn fetch(
        self,
        url: &str,
        part: &mut Part,
        tell: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let (mut furthest, mut failures, mut tries) = (part.length, 0, 0);
        while part.stated != Some(part.length) {
            let refusal = |cause| Err(Error::Download { url: url.into(), cause });
            let cause = match self.try_once(url, part, tell) {
                Ok(()) => break,
                Err(Failure::Ours(error)) => return Err(error),
                Err(Failure::Lasting(cause)) => return refusal(cause),
                Err(Failure::Passing(cause)) => cause,
            };
            failures = if part.length > furthest { 1 } else { failures + 1 };
            (furthest, tries) = (furthest.max(part.length), tries + 1);
            if failures == MOST_FAILURES || tries == MOST_TRIES {
                return refusal(cause);
            }
            tell(Event::Retrying(&cause));
            thread::sleep(self.pause * failures);
        }
        Ok(())
    }

    /// The client has no limit on a silence within a body, so it reads on a thread that can be left.
    fn try_once(
        self,
        url: &str,
        part: &mut Part,
        tell: &mut dyn FnMut(Event),
    ) -> Result<(), Failure> {
        let ((sender, pieces), url, offset) = (mpsc::sync_channel(4), url.to_owned(), part.length);
        let read = move || {
            self.request(&url, offset, &sender).map_err(|failure| sender.send(Err(failure)))
        };
        thread::Builder::new().spawn(move || drop(read())).map_err(passing)?;
        let mut total = part.stated;
        loop {
            match pieces
                .recv_timeout(self.patience)
                .map_err(|_| passing("the server has gone silent"))??
            {
                Piece::Head(start, size) => {
                    part.make_sure_of_room(size.unwrap_or(0)).map_err(Failure::Ours)?;
                    part.cut_to(start).map_err(Failure::Ours)?;
                    total = size.or(total);
                }
                Piece::Bytes(bytes) => part.append(&bytes).map_err(Failure::Ours)?,
                Piece::End if total.is_some_and(|total| part.length < total) => {
                    return Err(passing("the connection ended early"));
                }
                Piece::End => return Ok(()),
            }
            tell(Event::Progress { done: part.length, total });
        }
    }

    fn request(
        self,
        url: &str,
        offset: u64,
        sender: &SyncSender<Result<Piece, Failure>>,
    ) -> Result<(), Failure> {
        // It fails only if that has been done already. What ring lacks is secrecy against quantum
        // computers, and these files are public.
        #[allow(deprecated)]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .user_agent(concat!("tengen/", env!("CARGO_PKG_VERSION")));
        if !self.uses_proxy {
            config = config.proxy(None);
        }
        let mut request = config.build().new_agent().get(url);
        if offset > 0 {
            request = request.header(header::RANGE, format!("bytes={offset}-"));
        }
        let response = request.call().map_err(|error| match error {
            ureq::Error::BadUri(_) | ureq::Error::Http(_) | ureq::Error::TooManyRedirects => {
                Failure::Lasting(error.to_string())
            }
            ureq::Error::Io(error) => passing(error),
            _ => passing(error),
        })?;
        let send = |piece| sender.send(Ok(piece)).map_err(passing);
        let Some(head) = head(&response, offset)? else {
            send(Piece::Head(0, None))?;
            return Err(passing("the server cannot go on from there"));
        };
        send(head)?;
        let (mut body, mut buffer) = (response.into_body().into_reader(), vec![0; 1 << 16]);
        loop {
            match body.read(&mut buffer) {
                Ok(0) => return send(Piece::End),
                Ok(length) => send(Piece::Bytes(buffer[..length].to_vec()))?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(passing(error)),
            }
        }
    }
}

/// `None` if the file has to be begun again.
fn head(response: &Response<Body>, offset: u64) -> Result<Option<Piece>, Failure> {
    let status = response.status();
    let refusal = format!("the server says {status}");
    match status {
        StatusCode::OK => Ok(Some(Piece::Head(0, response.body().content_length()))),
        StatusCode::PARTIAL_CONTENT => {
            let range =
                response.headers().get(header::CONTENT_RANGE).and_then(|it| it.to_str().ok());
            let rest = range.and_then(|range| range.strip_prefix(&format!("bytes {offset}-")));
            Ok(rest.map(|rest| {
                Piece::Head(offset, rest.rsplit('/').next().and_then(|it| it.parse().ok()))
            }))
        }
        StatusCode::RANGE_NOT_SATISFIABLE => Ok(None),
        StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => Err(passing(refusal)),
        _ if status.is_server_error() => Err(passing(refusal)),
        _ => Err(Failure::Lasting(refusal)),
    }
}

fn passing(cause: impl ToString) -> Failure {
    Failure::Passing(cause.to_string())
}
