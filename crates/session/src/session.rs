//! What every session has in common.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// An activity that a front end drives: it hands over the person's commands, calls
/// [`step`](Self::step) for as long as the session [is busy](Self::is_busy), and shows the events.
pub trait Session {
    /// What a person can ask for.
    type Command: Serialize + DeserializeOwned;
    /// What there is to show them.
    type Event: Serialize + DeserializeOwned;

    /// Obeys a command, or refuses it with an event. It returns at once, and leaves long work to
    /// the steps that follow.
    fn handle(&mut self, command: Self::Command) -> Vec<Self::Event>;

    /// Does a few milliseconds of that work, and looks at the clocks.
    fn step(&mut self) -> Vec<Self::Event>;

    /// Whether there is work to do. Otherwise only a running clock is a reason to step it.
    fn is_busy(&self) -> bool;

    /// Steps it until it waits for the person.
    fn finish_work(&mut self) -> Vec<Self::Event> {
        let mut events = self.step();
        while self.is_busy() {
            events.extend(self.step());
        }
        events
    }
}
