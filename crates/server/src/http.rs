//! The page's files, and one socket for each tab.

use std::net::{SocketAddr, TcpListener};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::{io, thread};

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, RawQuery, Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tengen_session::app::MOST_MESSAGE_BYTES;
use tokio::sync::{Semaphore, oneshot};

use crate::gate::Gate;
use crate::relay::Input;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    // Another release may serve other files at the same address.
    ("cache-control", "no-store"),
];
const MOST_TABS: usize = 64;
/// A tab that is so many events behind is dropped, and gets all that it needs when it comes back.
const MOST_WAITING_EVENTS: usize = 4096;

struct Shared {
    gate: Gate,
    app: mpsc::Sender<Input>,
    free_tabs: Arc<Semaphore>,
    next_tab: AtomicU64,
}

pub(crate) fn serve_in_the_background(
    listener: TcpListener,
    gate: Gate,
    app: mpsc::Sender<Input>,
) -> io::Result<()> {
    let free_tabs = Semaphore::new(MOST_TABS).into();
    let router = Router::new()
        .route("/socket", get(open_socket))
        .fallback(get(file))
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(Shared { gate, app, free_tabs, next_tab: 0.into() }));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    // Without this, the second of two small events would wait for the first to be acknowledged.
    let listener =
        axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    let service = router.into_make_service_with_connect_info::<SocketAddr>();
    let serve = move || runtime.block_on(async { axum::serve(listener, service).await });
    thread::Builder::new().name("http".into()).spawn(serve).map(drop)
}

async fn guard(request: Request, next: Next) -> Response {
    let mut response = if Gate::admits_request(request.headers()) {
        next.run(request).await
    } else {
        StatusCode::FORBIDDEN.into_response()
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The files are the same for everybody, and need no token.
async fn file(uri: Uri) -> Response {
    match tengen_page::app_file(uri.path().trim_start_matches('/')) {
        Some((media_type, text)) => ([(header::CONTENT_TYPE, media_type)], text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn open_socket(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    RawQuery(query): RawQuery,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !shared.gate.admits_socket(&query.unwrap_or_default(), peer) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let Ok(place) = shared.free_tabs.clone().try_acquire_owned() else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    let upgrade = upgrade.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES);
    upgrade.on_upgrade(move |socket| async move {
        let tab = shared.next_tab.fetch_add(1, Ordering::Relaxed);
        carry(socket, tab, &shared.app).await;
        let _ = shared.app.send(Input::Closed(tab));
        drop(place);
    })
}

/// Carries commands and events until either side has gone.
async fn carry(mut socket: WebSocket, tab: u64, app: &mpsc::Sender<Input>) -> Option<()> {
    let (sender, mut events) = tokio::sync::mpsc::channel(MOST_WAITING_EVENTS);
    app.send(Input::Opened(tab, sender)).ok()?;
    loop {
        tokio::select! {
            // A tab that sends without a pause must still be sent its events.
            biased;
            event = events.recv() => socket.send(Message::text(event?)).await.ok()?,
            message = socket.recv() => {
                if let Message::Text(text) = message?.ok()? {
                    // One command at a time keeps the app's queue short.
                    let (done, is_done) = oneshot::channel();
                    app.send(Input::Command(tab, serde_json::from_str(&text), done)).ok()?;
                    is_done.await.ok()?;
                }
            }
        }
    }
}
