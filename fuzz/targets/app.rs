//! Any commands of two tabs are obeyed or refused, and leave only files that the app can read.

#![no_main]

use tengen_library::Files;
use tengen_runtime::InstalledNetwork;
use tengen_session::app::{App, Command, Event, NetworkEntry, Networks, View};
use tengen_storage::GameFolder;

const RECORD: &str = "(;SZ[5]AB[bb][ac][bd]AW[cb][bc][dc][cd]C[a];B[aa];W[ee](;B[cc])(;B[ea]))";
/// A search gets so many steps before the next command, which may then meet it half done.
const STEPS: usize = 20;

/// The fuzzer must not start a download.
struct NoNetworks;

impl Networks for NoNetworks {
    fn list(&self) -> Vec<NetworkEntry> {
        Vec::new()
    }

    fn has_changed(&mut self) -> bool {
        false
    }

    fn install(&mut self, name: &str) -> Result<(), String> {
        self.remove(name)
    }

    fn remove(&mut self, _: &str) -> Result<(), String> {
        Err("there are none".into())
    }

    fn stronger(&self) -> Vec<InstalledNetwork> {
        Vec::new()
    }
}

// Each line is a command as JSON. One that begins with a space comes from the second tab.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let data = tempfile::tempdir().expect("room for a folder");
    let folder = GameFolder::new(&data.path().join("games"), None).expect("room for a folder");
    folder.add(Some("a.sgf"), RECORD.as_bytes()).expect("room for a file");
    let files = Box::new(Files::new(data.path(), folder));
    let mut app = App::new(&tengen_fuzz::quick_engine(None), files, Box::new(NoNetworks), None);
    [0, 1].into_iter().for_each(|tab| app.connect(tab));
    for line in text.lines() {
        app.handle_parsed(line.starts_with(' ').into(), serde_json::from_str(line));
        for _ in 0..STEPS {
            if app.is_busy() {
                app.step();
            }
        }
        serde_json::to_string(&app.take_events()).expect("an event is plain data");
    }
    app.close();
    app.connect(0);
    app.take_events();
    app.handle(0, Command::Open { view: View::Practice });
    let Some((_, Event::Practice(practice))) = app.take_events().pop() else {
        panic!("there is nothing to practise");
    };
    assert_eq!(practice.trouble, None);
});
