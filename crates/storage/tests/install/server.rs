//! An HTTP server on loopback that misbehaves as it is told.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::thread;

pub enum Act {
    /// Sends what was asked for.
    Serve,
    IgnoreRange,
    Redirect,
    Status(u16),
    /// Sends so many bytes of the body, and hangs up.
    Cut(usize),
    /// The same, but stays on the line.
    Stall(usize),
    Mute,
    Endless,
    /// Serves once it is told to.
    After(Receiver<()>),
}

pub struct Server {
    pub url: String,
    /// The path and the first byte that each request asked for.
    requests: Arc<Mutex<Vec<(String, usize)>>>,
}

impl Server {
    /// Meets each request with the next act, and refuses connections after the last.
    pub fn start(file: &[u8], acts: impl IntoIterator<Item = Act>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/file", listener.local_addr().unwrap());
        let (file, requests) = (file.to_vec(), Arc::new(Mutex::new(Vec::new())));
        let (log, acts) = (requests.clone(), Vec::from_iter(acts));
        thread::spawn(move || {
            for (act, stream) in acts.into_iter().zip(listener.incoming().flatten()) {
                let (path, offset) = read_request(&stream);
                log.lock().unwrap().push((path, offset));
                let file = file.clone();
                thread::spawn(move || act.perform(&file, offset, stream));
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<(String, usize)> {
        self.requests.lock().unwrap().clone()
    }

    pub fn offsets(&self) -> Vec<usize> {
        self.requests().into_iter().map(|(_, offset)| offset).collect()
    }
}

fn read_request(stream: &TcpStream) -> (String, usize) {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let lines: Vec<_> =
        lines.take_while(|line| !line.is_empty()).map(|it| it.to_lowercase()).collect();
    let range = lines.iter().find_map(|line| line.strip_prefix("range: bytes=")?.strip_suffix('-'));
    (lines[0].split(' ').nth(1).unwrap().into(), range.map_or(0, |it| it.parse().unwrap()))
}

impl Act {
    fn perform(self, file: &[u8], offset: usize, mut stream: TcpStream) -> io::Result<()> {
        let (offset, size) = (if let Act::IgnoreRange = self { 0 } else { offset }, file.len());
        let head = match self {
            Act::Redirect => "302 Found\r\nLocation: /moved\r\nContent-Length: 0".into(),
            Act::Status(status) => format!("{status} No\r\nContent-Length: 0"),
            Act::Endless => "200 OK".into(),
            Act::Mute => return stream.read(&mut [0]).map(drop),
            _ if offset == 0 => format!("200 OK\r\nContent-Length: {size}"),
            _ => format!(
                "206 Partial Content\r\nContent-Range: bytes {offset}-{}/{size}\r\nContent-Length: {}",
                size - 1,
                size - offset
            ),
        };
        write!(stream, "HTTP/1.1 {head}\r\nConnection: close\r\n\r\n")?;
        match self {
            Act::Serve | Act::IgnoreRange => stream.write_all(&file[offset..]),
            Act::Cut(length) => stream.write_all(&file[offset..][..length]),
            Act::Stall(length) => {
                stream.write_all(&file[offset..][..length])?;
                stream.read(&mut [0]).map(drop)
            }
            Act::Endless => io::copy(&mut io::repeat(7), &mut stream).map(drop),
            Act::After(signal) => {
                signal.recv().unwrap();
                stream.write_all(&file[offset..])
            }
            Act::Redirect | Act::Status(_) | Act::Mute => Ok(()),
        }
    }
}
