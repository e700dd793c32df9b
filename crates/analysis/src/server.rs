//! Reading requests, and the threads that answer them.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Write};
use std::thread;

use serde_json::{Value, json};
use tengen_engine::{Engine, Network};
use tengen_io::read_line;

use crate::Limits;
use crate::fields::{Fault, Fields};
use crate::output::Output;
use crate::query::{Query, Warning};
use crate::queue::{MOST_OPEN, Queue};
use crate::replay::Replays;

/// Several times what the longest game with the longest lists of moves takes.
const LONGEST_LINE: usize = 1 << 20;
/// The release of KataGo whose protocol this is. Clients compare it to find out what they may ask.
pub const PROTOCOL_VERSION: &str = "1.16.4";

struct Server<'a> {
    engine: &'a Engine,
    limits: Limits,
    queue: Queue,
    output: Output,
}

/// What becomes of the open queries when input ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtEnd {
    Answer,
    Terminate,
}

/// Answers the requests in `input` until it has ended and all are answered, or `output` is closed.
/// `limits` and the engine's rules hold for queries that state none.
///
/// # Errors
/// If a thread cannot be started, or writing fails for another reason than a closed pipe.
pub fn serve(
    engine: &Engine,
    limits: Limits,
    input: impl BufRead,
    output: impl Write + Send,
    at_end: AtEnd,
) -> io::Result<()> {
    let server = Server { engine, limits, queue: Queue::default(), output: Output::default() };
    thread::scope(|scope| {
        let writer =
            thread::Builder::new().spawn_scoped(scope, || server.output.write_to(output))?;
        let outcome = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || server.work()).map(drop);
            let outcome = (0..engine.settings().threads).try_for_each(spawn);
            let outcome = outcome.and_then(|()| server.read(input));
            if at_end == AtEnd::Terminate {
                server.terminate(None, None);
            }
            server.queue.close();
            outcome
        });
        server.output.end();
        outcome.and(writer.join().expect("writing does not panic"))
    })
}

impl Server<'_> {
    fn work(&self) {
        let mut replays = Replays::default();
        while let Some(mut loan) = self.queue.take() {
            // Separate searches use the cores better than a shared one does.
            let threads = self.engine.settings().threads.div_ceil(loan.open);
            let goes_on = self.output.await_room_for_answers()
                && loan.job.advance(self.engine, threads, &mut replays, &self.output);
            if let Some(job) = self.queue.give_back(loan, goes_on) {
                job.finish(&self.output);
            }
        }
    }

    fn read(&self, mut input: impl BufRead) -> io::Result<()> {
        while self.output.await_room_for_echoes()
            && let Some(line) = read_line(&mut input, LONGEST_LINE)?
        {
            if line.is_too_long {
                let cause = format!("a line may have at most {LONGEST_LINE} bytes");
                self.output.refuse(None, Fault::general(cause));
            } else {
                self.receive(line.text.trim_start_matches('\u{feff}').trim());
            }
        }
        Ok(())
    }

    fn terminate(&self, id: Option<&str>, turns: Option<&BTreeSet<usize>>) {
        for job in self.queue.cancel(id, turns) {
            job.finish(&self.output);
        }
    }

    fn receive(&self, line: &str) {
        if line.is_empty() {
            return;
        }
        match Fields::parse(line)
            .and_then(|mut fields| Ok((fields.required::<String>("id")?, fields)))
        {
            Ok((id, fields)) => {
                let is_action = fields.0.contains_key("action");
                let outcome =
                    if is_action { self.act(&id, fields) } else { self.enqueue(&id, fields) };
                outcome.unwrap_or_else(|fault| self.output.refuse(Some(&id), fault));
            }
            Err(fault) => self.output.refuse(None, fault),
        }
    }

    fn enqueue(&self, id: &str, mut fields: Fields) -> Result<(), Fault> {
        let (query, warnings) = Query::read(id, &mut fields, self.engine, self.limits.clone())?;
        for Warning { field, text } in warnings {
            let mut object = json!({ "id": id, "warning": text });
            if let Some(field) = field {
                object["field"] = field.into();
            }
            self.output.send(&object);
        }
        if !self.queue.add(query) {
            return Err(Fault::general(format!(
                "at most {MOST_OPEN} positions may be open at once"
            )));
        }
        Ok(())
    }

    /// Echoes an action with its result, and then ends the jobs that it cancels.
    fn act(&self, id: &str, mut fields: Fields) -> Result<(), Fault> {
        let mut echo = Value::Object(fields.0.clone());
        echo["id"] = id.into();
        let action: String = fields.required("action")?;
        match action.as_str() {
            "terminate" | "terminate_all" => {
                let target: Option<String> =
                    (action == "terminate").then(|| fields.required("terminateId")).transpose()?;
                let turns = fields.optional("turnNumbers")?;
                self.output.send(&echo);
                self.terminate(target.as_deref(), turns.as_ref());
                return Ok(());
            }
            "query_version" => {
                echo["version"] = PROTOCOL_VERSION.into();
                echo["git_hash"] = concat!("tengen-", env!("CARGO_PKG_VERSION")).into();
            }
            "query_models" => {
                let settings = self.engine.settings();
                let human = settings.human.iter().flat_map(|human| human.get());
                let model = |network: &Network| {
                    let (name, imitates) = (network.name(), network.capabilities().is_human_style);
                    json!({ "name": name, "internalName": name, "usesHumanSLProfile": imitates })
                };
                echo["models"] =
                    self.engine.network().into_iter().chain(human).map(model).collect();
            }
            "clear_cache" => self.engine.clear_cache(),
            _ => {
                let known = "terminate, terminate_all, query_version, query_models or clear_cache";
                return Err(Fault::new("action", format!("expected {known}")));
            }
        }
        self.output.send(&echo);
        Ok(())
    }
}
