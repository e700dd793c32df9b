//! Reading requests, and the threads that answer them.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use serde_json::{Value, json};
use tengen_engine::Engine;

use crate::Limits;
use crate::fields::{Fault, Fields};
use crate::output::Output;
use crate::query::Query;
use crate::queue::{MOST_OPEN, Queue};

/// Several times what the longest game with the longest lists of moves takes.
const LONGEST_LINE: usize = 1 << 20;
/// The release of KataGo whose protocol this is. Clients compare it to find out what they may ask.
const PROTOCOL_VERSION: &str = "1.16.4";

struct Server<'a> {
    engine: &'a Engine,
    limits: Limits,
    queue: Queue,
    output: Output,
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
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let server = Server { engine, limits, queue: Queue::default(), output: Output::new(output) };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || server.work()).map(drop);
        let outcome = (0..engine.settings().threads).try_for_each(spawn);
        let outcome = outcome.and_then(|()| server.read(input));
        server.queue.close();
        outcome
    })?;
    server.output.finish()
}

impl Server<'_> {
    fn work(&self) {
        while let Some(mut loan) = self.queue.take() {
            // Separate searches use the cores better than a shared one does.
            let threads = self.engine.settings().threads.div_ceil(loan.open);
            let goes_on =
                !self.output.is_closed() && loan.job.advance(self.engine, threads, &self.output);
            if let Some(job) = self.queue.give_back(loan, goes_on) {
                job.finish(&self.output);
            }
        }
    }

    fn read(&self, mut input: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        while !self.output.is_closed() {
            line.clear();
            if input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line)? == 0 {
                break;
            } else if line.len() == LONGEST_LINE && !line.ends_with(b"\n") {
                let cause = format!("a line may have at most {LONGEST_LINE} bytes");
                self.output.refuse(None, Fault::general(cause));
                input.skip_until(b'\n')?;
            } else {
                self.receive(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim());
            }
        }
        Ok(())
    }

    fn receive(&self, line: &str) {
        if line.is_empty() {
            return;
        }
        let object = serde_json::from_str(line);
        let object = object.map_err(|cause| Fault::general(format!("not a JSON object: {cause}")));
        match object
            .map(Fields)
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
        let query = Query::read(id, &mut fields, self.engine.game().rules(), self.limits)?;
        let unread = fields.0.iter().filter(|(_, value)| **value != false);
        for (field, _) in unread.take(20) {
            self.output
                .send(&json!({ "id": id, "field": field, "warning": "this field is ignored" }));
        }
        let is_added = self.queue.add(query);
        let full = || Fault::general(format!("at most {MOST_OPEN} positions may be open at once"));
        is_added.then_some(()).ok_or_else(full)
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
                let mut turns: Option<Vec<usize>> = fields.optional("turnNumbers")?;
                turns.iter_mut().for_each(|turns| turns.sort_unstable());
                self.output.send(&echo);
                let jobs = self.queue.cancel(|id, turn| {
                    target.as_ref().is_none_or(|target| target == id)
                        && turns.as_ref().is_none_or(|turns| turns.binary_search(&turn).is_ok())
                });
                jobs.into_iter().for_each(|job| job.finish(&self.output));
                return Ok(());
            }
            "query_version" => {
                echo["version"] = PROTOCOL_VERSION.into();
                echo["git_hash"] = concat!("tengen-", env!("CARGO_PKG_VERSION")).into();
            }
            "query_models" => {
                let networks = self.engine.settings().network.iter();
                let model = |name: &str| json!({ "name": name, "internalName": name, "usesHumanSLProfile": false });
                echo["models"] = networks.map(|network| model(network.name())).collect();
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
