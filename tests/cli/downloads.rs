//! Downloads through proxies and over TLS, from servers of the tests' own on loopback.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use tengen_net::tiny::{self, Encoding};

use crate::driver::finish;
use crate::networks::Home;

/// Meets every connection with `serve`, and passes on what that returns.
fn listen(
    serve: impl Fn(TcpStream) -> io::Result<String> + Send + 'static,
) -> (SocketAddr, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (sender, served)) = (listener.local_addr().unwrap(), mpsc::channel());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let _ = sender.send(serve(stream).unwrap_or_else(|error| error.to_string()));
        }
    });
    (address, served)
}

/// Reads an HTTP request, and returns its first line.
fn request(stream: &mut impl Read) -> io::Result<String> {
    let mut lines = BufReader::new(stream).lines();
    let first = lines.next().transpose()?.unwrap_or_default();
    while lines.next().transpose()?.is_some_and(|line| !line.is_empty()) {}
    Ok(first)
}

fn serve_network(mut stream: impl Read + Write) -> io::Result<String> {
    let (asked, file) = (request(&mut stream)?, tiny::network(8, Encoding::Binary));
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", file.len())?;
    stream.write_all(&file)?;
    stream.flush().map(|()| asked)
}

/// A server that has no file, so that a download can only succeed through a proxy.
fn empty_server() -> (SocketAddr, Receiver<String>) {
    listen(|mut stream| {
        let asked = request(&mut stream)?;
        write!(stream, "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n").map(|()| asked)
    })
}

/// Returns stderr, and whether it succeeded.
fn install(home: &Home, url: &str, variable: &str, value: &str) -> (String, bool) {
    let mut command = home.command(&format!("networks install own --from {url}"));
    let (_, stderr, succeeded) = finish(command.env(variable, value), Vec::new());
    (stderr, succeeded)
}

#[test]
fn a_failed_download_says_where_else_the_file_is() {
    let (server, _) = empty_server();
    let stderr = Home::new().refusal(&format!("networks install b6c96 --from http://{server}/net"));
    for part in ["cannot download", "can be had from https://", "b6c96.bin.gz"] {
        assert!(stderr.contains(part), "{stderr}");
    }
}

#[test]
fn a_download_goes_through_an_http_proxy() {
    let (server, _) = empty_server();
    let (proxy, tunnels) = listen(|mut stream| {
        let tunnel = request(&mut stream)?;
        write!(stream, "HTTP/1.1 200 OK\r\n\r\n")?;
        serve_network(stream).map(|_| tunnel)
    });
    let (url, proxy) = (format!("http://{server}/net"), format!("http://{proxy}"));
    assert_eq!(install(&Home::new(), &url, "HTTP_PROXY", &proxy), (String::new(), true));
    assert_eq!(tunnels.recv().unwrap(), format!("CONNECT {server} HTTP/1.1"));
}

#[test]
fn a_download_goes_through_a_socks_proxy() {
    let (server, _) = empty_server();
    // RFC 1928: the client's methods, of which "none" is chosen, and a request for an IPv4 address.
    let (proxy, tunnels) = listen(|mut stream| {
        let (mut greeting, mut connect) = ([0; 2], [0; 10]);
        stream.read_exact(&mut greeting)?;
        stream.read_exact(&mut vec![0; greeting[1].into()])?;
        stream.write_all(&[5, 0])?;
        stream.read_exact(&mut connect)?;
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
        let [_, _, _, _, a, b, c, d, high, low] = connect;
        let target = SocketAddr::from(([a, b, c, d], u16::from_be_bytes([high, low])));
        serve_network(stream).map(|_| target.to_string())
    });
    let (url, proxy) = (format!("http://{server}/net"), format!("socks5://{proxy}"));
    assert_eq!(install(&Home::new(), &url, "all_proxy", &proxy), (String::new(), true));
    assert_eq!(tunnels.recv().unwrap(), server.to_string());
}

#[test]
fn a_mistyped_proxy_is_not_bypassed() {
    let ((server, _), (proxy, _)) = (listen(serve_network), empty_server());
    let (url, proxy) = (format!("http://{server}/net"), format!("sock5://{proxy}"));
    let (stderr, succeeded) = install(&Home::new(), &url, "ALL_PROXY", &proxy);
    assert!(!succeeded && stderr.contains("ALL_PROXY is not the address"), "{stderr}");
}

/// Elsewhere no variable can stand in for the system's store.
#[test]
#[cfg(target_os = "linux")]
fn the_systems_certificates_are_trusted_and_no_others() {
    use std::sync::Arc;

    use rustls::pki_types::PrivatePkcs8KeyDer;
    use rustls::{ServerConfig, ServerConnection, StreamOwned};

    let [own, other] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth();
    let config =
        Arc::new(config.with_single_cert(vec![own.cert.der().clone()], key.into()).unwrap());
    let (server, _) = listen(move |stream| {
        serve_network(StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream))
    });

    let (home, url) = (Home::new(), format!("https://{server}/net"));
    home.write("other.pem", other.cert.pem().as_bytes());
    let (stderr, succeeded) = install(&home, &url, "SSL_CERT_FILE", "other.pem");
    assert!(!succeeded && stderr.contains("certificate") && !stderr.contains("again"), "{stderr}");
    home.write("own.pem", own.cert.pem().as_bytes());
    assert_eq!(install(&home, &url, "SSL_CERT_FILE", "own.pem"), (String::new(), true));
}
