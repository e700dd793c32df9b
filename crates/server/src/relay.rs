//! The loop that hands the app its commands, steps it, and sends its events on their way.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use tengen_session::app::{App, Command, Event, TabId};
use tokio::sync::{mpsc, oneshot};

/// While commands keep coming, the searches and the clocks still get a step after so many.
const COMMANDS_IN_A_ROW: usize = 16;
/// The next command of a tab is on its way once the last one is done, and worth this short a wait.
const NEXT_COMMAND: Duration = Duration::from_millis(1);

pub(crate) enum Input {
    /// A new tab, and where its events go as JSON.
    Opened(TabId, mpsc::Sender<String>),
    /// The sender is told when the command has been handled.
    Command(TabId, serde_json::Result<Command>, oneshot::Sender<()>),
    Closed(TabId),
}

struct Relay {
    app: App,
    tabs: HashMap<TabId, mpsc::Sender<String>>,
}

/// A panic drops the app and its connections. The games are in their files, so the tabs find them
/// there when they connect again.
pub(crate) fn run(mut new_app: impl FnMut() -> App, inbox: &Receiver<Input>, stop: &AtomicBool) {
    while !stop.load(Ordering::Relaxed) {
        let mut relay = Relay { app: new_app(), tabs: HashMap::new() };
        let _ = catch_unwind(AssertUnwindSafe(|| {
            while !stop.load(Ordering::Relaxed) {
                relay.turn(inbox);
            }
        }));
        let _ = catch_unwind(AssertUnwindSafe(|| relay.app.close()));
    }
}

impl Relay {
    fn turn(&mut self, inbox: &Receiver<Input>) {
        let mut patience = if self.app.is_busy() { Duration::ZERO } else { App::TICK };
        for _ in 0..COMMANDS_IN_A_ROW {
            let Ok(input) = inbox.recv_timeout(patience) else { break };
            self.take(input);
            self.send_events();
            patience = NEXT_COMMAND;
        }
        self.app.step();
        self.send_events();
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Opened(tab, events) => {
                self.tabs.insert(tab, events);
                self.app.connect(tab);
            }
            Input::Command(tab, command, done) => {
                self.app.handle_parsed(tab, command);
                let _ = done.send(());
            }
            Input::Closed(tab) => self.drop_tab(tab),
        }
    }

    fn send_events(&mut self) {
        for (tab, event) in self.app.take_events() {
            self.send(tab, &event);
        }
    }

    fn send(&mut self, tab: TabId, event: &Event) {
        let json = serde_json::to_string(event).expect("an event is plain data");
        if self.tabs.get(&tab).is_some_and(|events| events.try_send(json).is_err()) {
            self.drop_tab(tab);
        }
    }

    fn drop_tab(&mut self, tab: TabId) {
        if self.tabs.remove(&tab).is_some() {
            self.app.disconnect(tab);
        }
    }
}
