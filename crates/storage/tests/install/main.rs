//! Installing from a server of the tests' own.

mod server;

use std::sync::{LazyLock, mpsc};
use std::time::Duration;
use std::{fs, thread};

use sha2::{Digest, Sha256};
use tempfile::TempDir;
use tengen_net::tiny::{self, Encoding};
use tengen_storage::networks::{CATALOGUE, Connection, Entry, Error, Event, Order, Origin, Store};

use crate::server::{Act, Server};

static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| tiny::network(8, Encoding::Binary));
static SHA256: LazyLock<String> = LazyLock::new(|| format!("{:x}", Sha256::digest(&*FILE)));

fn store() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    (Store::in_data_folder(folder.path()), folder)
}

/// For a network of the catalogue, whose address is the server's.
fn order(server: &Server) -> Order<'_> {
    let entry = Entry {
        name: "net",
        url: &server.url,
        bytes: FILE.len() as u64,
        sha256: &SHA256,
        ..CATALOGUE[0]
    };
    let connection =
        Connection { patience: Duration::from_secs(120), pause: Duration::ZERO, uses_proxy: false };
    Order { name: "net", origin: Origin::Url(server.url.clone()), entry: Some(entry), connection }
}

fn install(store: &Store, order: &Order) -> Result<bool, Error> {
    store.install(order, &mut |_| {})
}

fn files(store: &Store) -> Vec<String> {
    let names = fs::read_dir(store.folder()).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> =
        names.map(|it| it.into_string().unwrap()).filter(|it| !it.starts_with('.')).collect();
    names.sort();
    names
}

fn assert_installed(store: &Store) {
    assert_eq!(files(store), ["net.bin.gz"]);
    assert!(fs::read(store.find("net").unwrap().path).unwrap() == *FILE);
}

#[test]
fn it_follows_a_redirect_and_resumes_after_a_cut() {
    let acts = [Act::Status(503), Act::Cut(1000), Act::Cut(500), Act::Redirect, Act::Serve];
    let ((store, _folder), server) = (store(), Server::start(&FILE, acts));
    assert!(install(&store, &order(&server)).unwrap());
    assert_installed(&store);
    assert_eq!(server.offsets(), [0, 0, 1000, 1500, 1500]);
    assert_eq!(server.requests()[4].0, "/moved");

    assert!(!install(&store, &order(&server)).unwrap());
    store.remove("NET", || {}).unwrap();
    assert!(files(&store).is_empty());
    assert_eq!(store.remove("net", || {}).unwrap_err().to_string(), "net is not installed");
}

#[test]
fn a_stall_is_given_up() {
    let acts = [Act::Mute, Act::Stall(700), Act::Serve, Act::Serve, Act::Serve];
    let ((store, _folder), server) = (store(), Server::start(&FILE, acts));
    let (mut order, mut causes) = (order(&server), Vec::new());
    order.connection.patience = Duration::from_secs(1);
    let mut note = |event: Event| {
        if let Event::Retrying(cause) = event {
            causes.push(cause.to_owned());
        }
    };
    store.install(&order, &mut note).unwrap();
    assert_installed(&store);
    assert_eq!(causes[..2], ["the server has gone silent"; 2]);
}

#[test]
fn a_server_that_cannot_resume_is_asked_for_all_again() {
    for acts in
        [vec![Act::Cut(900), Act::IgnoreRange], vec![Act::Cut(900), Act::Status(416), Act::Serve]]
    {
        let ((store, _folder), server) = (store(), Server::start(&FILE, acts));
        install(&store, &order(&server)).unwrap();
        assert_installed(&store);
    }
}

#[test]
fn a_later_run_goes_on_from_the_part_unless_that_is_damaged() {
    for (is_damaged, offsets) in [(false, &[2000][..]), (true, &[2000, 0])] {
        let (store, _folder) = store();
        let failing = Server::start(&FILE, [2000, 0, 0, 0, 0].map(Act::Cut));
        let error = install(&store, &order(&failing)).unwrap_err().to_string();
        assert!(error.starts_with("cannot download http://127.0.0.1"), "{error}");
        assert_eq!((files(&store), failing.offsets().len()), (vec!["net.part".into()], 5));
        assert!(store.installed().is_empty());
        if is_damaged {
            fs::write(store.folder().join("net.part"), [0; 2000]).unwrap();
        }
        let server = Server::start(&FILE, [Act::Serve, Act::Serve]);
        install(&store, &order(&server)).unwrap();
        assert_installed(&store);
        assert_eq!(server.offsets(), offsets);
    }
}

/// For a network from outside the catalogue.
fn stranger(server: &Server) -> Order<'_> {
    Order { entry: None, ..order(server) }
}

/// Acts that leave 2,000 bytes, and then those of the next run.
fn after_a_cut(next: impl IntoIterator<Item = Act>) -> impl Iterator<Item = Act> {
    [Act::Cut(2000), Act::Status(404)].into_iter().chain(next)
}

#[test]
fn a_wrong_source_leaves_an_unfinished_download_as_it_was() {
    let other = tiny::network(9, Encoding::Binary)[..FILE.len() / 2].to_vec();
    for is_in_catalogue in [true, false] {
        let (store, folder) = store();
        let server = Server::start(&FILE, after_a_cut([Act::Serve]));
        let right = if is_in_catalogue { order(&server) } else { stranger(&server) };
        install(&store, &right).unwrap_err();
        let before = files(&store);
        fs::write(folder.path().join("other"), &other).unwrap();
        let servers = [
            Server::start(&FILE, [Act::Status(404)]),
            Server::start(b"<html>Not here</html>", [Act::IgnoreRange]),
            Server::start(&other, [Act::Serve, Act::Serve]),
        ];
        let urls = servers.iter().map(|server| Origin::Url(server.url.clone()));
        let paths = ["missing", "other"].map(|name| Origin::File(folder.path().join(name)));
        for origin in urls.chain(paths) {
            install(&store, &Order { origin: origin.clone(), ..right.clone() }).unwrap_err();
            assert_eq!(files(&store), before, "{origin:?}");
        }
        install(&store, &right).unwrap();
        assert_eq!(server.offsets()[2], if is_in_catalogue { 2000 } else { 2000 - 256 });
        assert!(fs::read(store.find("net").unwrap().path).unwrap() == *FILE);
        assert!(
            store.folder().read_dir().unwrap().flatten().all(|file| {
                file.path().extension().is_some_and(|extension| extension != "part")
            })
        );
    }
}

#[test]
fn a_login_page_at_the_right_address_costs_no_bytes() {
    let (store, _folder) = store();
    let servers = [
        Server::start(&FILE, after_a_cut([])),
        Server::start(b"<html>Log in</html>", [Act::IgnoreRange]),
        Server::start(&FILE, [Act::Serve]),
    ];
    let outcomes = servers.each_ref().map(|server| install(&store, &order(server)).is_ok());
    assert_eq!((outcomes, servers[2].offsets()), ([false, false, true], vec![2000]));
    assert_installed(&store);
}

#[test]
fn another_address_goes_on_from_the_part_if_it_has_the_same_file() {
    // The same length and header, and other weights.
    let mut retrained = FILE.clone();
    retrained[1900..2000].reverse();
    for (begun, offsets) in [(&*FILE, &[1744][..]), (&retrained, &[1744, 0])] {
        let (store, _folder) = store();
        install(&store, &stranger(&Server::start(begun, after_a_cut([])))).unwrap_err();
        let mirror = Server::start(&FILE, [Act::Serve, Act::Serve]);
        install(&store, &stranger(&mirror)).unwrap();
        assert_eq!(mirror.offsets(), offsets);
        assert!(fs::read(store.find("net").unwrap().path).unwrap() == *FILE);
        assert_eq!(files(&store), ["net.bin.gz", "net.json"]);
    }
}

#[test]
fn removing_takes_the_parts_of_that_name_only() {
    let (store, _folder) = store();
    for name in ["net", "net.2"] {
        let server = Server::start(&FILE, after_a_cut([]));
        install(&store, &Order { name, ..stranger(&server) }).unwrap_err();
    }
    store.remove("net", || {}).unwrap();
    assert!(matches!(&files(&store)[..], [part] if part.starts_with("net.2@")));
}

#[test]
fn a_wrong_file_is_refused_and_leaves_nothing() {
    let mut flipped = FILE.clone();
    flipped[5000] ^= 1;
    for (file, act, expected) in [
        (&flipped[..], Act::Serve, "the file is not net: its SHA-256 is"),
        (b"<html>Log in</html>", Act::Serve, "the file is not net"),
        (&FILE.repeat(2), Act::Serve, "larger than"),
        (&FILE, Act::Endless, "larger than"),
        (&FILE, Act::Status(404), "the server says 404 Not Found"),
    ] {
        let ((store, _folder), server) = (store(), Server::start(file, [act, Act::Serve]));
        let error = install(&store, &order(&server)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!((files(&store).len(), server.offsets().len()), (0, 1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_not_retried() {
    let ((store, _folder), server) = (store(), Server::start(&FILE, [Act::Serve, Act::Serve]));
    fs::create_dir(store.folder()).unwrap();
    std::os::unix::fs::symlink("/dev/full", store.folder().join("net.part")).unwrap();
    let error = install(&store, &order(&server)).unwrap_err().to_string();
    assert!(error.starts_with("cannot write") && error.contains("No space left"), "{error}");
    assert_eq!((files(&store).len(), server.offsets().len()), (0, 1));
}

#[test]
fn of_two_installs_at_once_one_waits_and_finds_it_done() {
    let ((go, signal), (store, _folder)) = (mpsc::channel(), store());
    let server = Server::start(&FILE, [Act::After(signal), Act::Serve]);
    let run = || {
        let mut release = |event: Event| {
            if let Event::Waiting = event {
                go.send(()).unwrap();
            }
        };
        store.install(&order(&server), &mut release).unwrap()
    };
    let (first, second) = thread::scope(|scope| {
        let other = scope.spawn(run);
        (run(), other.join().unwrap())
    });
    assert!(first != second && server.offsets() == [0]);
    assert_installed(&store);
}

#[test]
fn a_stranger_must_load_and_replaces_nothing() {
    let (store, _folder) = store();
    let stranger = |file: &[u8]| install(&store, &stranger(&Server::start(file, [Act::Serve])));
    let error = stranger(b"<html>").unwrap_err().to_string();
    assert!(error.contains("network http://127.0.0.1") && files(&store).is_empty(), "{error}");
    assert_eq!([stranger(&FILE).unwrap(), stranger(&FILE).unwrap()], [true, false]);
    assert!(matches!(stranger(&tiny::network(9, Encoding::Binary)), Err(Error::Taken(_))));
    assert_eq!(files(&store), ["net.bin.gz", "net.json"]);
    assert!(store.find("net").unwrap().work.is_some());
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let (store, _folder) = store();
    for name in
        ["", "..", "../x", "a/b", "a\\b", "c:x", ".x", "-x", "None", "builtin", &"x".repeat(65)]
    {
        assert!(matches!(store.place(name), Err(Error::Name(_))), "{name}");
    }
}

#[test]
fn networks_are_offered_by_strength() {
    let (store, _folder) = store();
    fs::create_dir(store.folder()).unwrap();
    let facts = |work: u64, human| {
        format!(r#"{{"version":1,"bytes":0,"multiply_adds":{work},"is_human_style":{human}}}"#)
    };
    let strangers = [
        ("b28", facts(8_300_000_000, false)),
        ("b20", facts(2_000_000_000, false)),
        ("small", facts(80_000_000, false)),
        ("person", facts(3_000_000_000, true)),
        ("by-hand", "?".into()),
    ];
    for (name, facts) in strangers.into_iter().chain(CATALOGUE.map(|it| (it.name, String::new()))) {
        fs::write(store.place(name).unwrap(), "").unwrap();
        fs::write(store.folder().join(format!("{name}.json")), facts).unwrap();
    }
    let mut stronger = store.stronger_than_builtin(Default::default());
    stronger.sort_by(|a, b| b.elo().total_cmp(&a.elo()));
    let names: Vec<_> = stronger.iter().map(|it| it.name()).collect();
    assert_eq!(names, ["b28", "b10c384", "b18c384nbt", "b20", "b10c128"]);
}
