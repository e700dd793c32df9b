//! An engine at the board: Go's conditions and moves, put in the commands that it knows.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen_board::{Color, Size};
use tengen_game::{Clock, Game, Rules, Turn};

use crate::process::{Fault, Process, Reply, excerpt};
use crate::settings::stones;
use crate::{Error, TimeLimit};

pub(crate) struct GtpPlayer<'a> {
    process: Process<'a>,
    command_line: String,
    known: HashSet<String>,
    /// How long any reply may take, unless a clock says otherwise.
    timeout: Duration,
    /// The clock, if this engine could only be told an approximation of it.
    approximated: Option<TimeLimit>,
}

impl<'a> GtpPlayer<'a> {
    pub fn start(command: &str, timeout: Duration, stop: &'a AtomicBool) -> Result<Self, Error> {
        let process = Process::start(command, stop).map_err(|cause| Error::Engine {
            command: command.to_owned(),
            problem: format!("cannot be started: {cause}"),
        })?;
        let (command_line, known) = (command.to_owned(), HashSet::new());
        let mut player = Self { process, command_line, known, timeout, approximated: None };
        let list = player.ask("list_commands").map_err(|fault| player.unfit(fault))?;
        player.known = list.split_whitespace().map(str::to_owned).collect();
        Ok(player)
    }

    /// Turns a fault into a reason to stop the whole match.
    pub fn unfit(&self, fault: Fault) -> Error {
        match fault {
            Fault::Interrupted => Error::Interrupted,
            _ => Error::Engine { command: self.command_line.clone(), problem: fault.to_string() },
        }
    }

    pub fn is_usable(&self) -> bool {
        self.process.is_usable()
    }

    pub fn knows(&self, command: &str) -> bool {
        self.known.contains(command)
    }

    pub fn name(&mut self) -> Result<Option<String>, Fault> {
        Ok(self.try_ask("name")?.map(|name| excerpt(&name)).filter(|name| !name.is_empty()))
    }

    /// Sets up `start`, and returns what the engine could not be told.
    pub fn begin(&mut self, start: &Game, clock: Option<TimeLimit>) -> Result<Vec<String>, Fault> {
        let size = start.size();
        self.ask(&match (size.width(), size.height()) {
            (width, height) if width == height => format!("boardsize {width}"),
            (width, height) => format!("rectangular_boardsize {width} {height}"),
        })?;
        self.ask("clear_board")?;
        let mut gaps = Vec::new();
        // Rules come before komi, because they may bring a komi of their own.
        if !self.set_rules(start.rules())? {
            let rules = start.rules();
            gaps.push(format!("cannot be told the rules: its own options must say {rules}"));
        }
        self.ask(&format!("komi {}", start.komi()))?;
        if let Some(limit) = clock
            && !self.set_clock(limit)?
        {
            gaps.push("cannot be told the clock, which holds for it all the same".into());
        }
        self.place_handicap(start)?;
        Ok(gaps)
    }

    fn set_rules(&mut self, rules: Rules) -> Result<bool, Fault> {
        // KataGo's plain `chinese` has simple ko.
        let name = if rules == Rules::CHINESE { "chinese-kgs".into() } else { rules.to_string() };
        let kgs_name = match rules.name() {
            Some("new-zealand") => Some("new_zealand"),
            name => name.filter(|name| ["chinese", "japanese", "aga"].contains(name)),
        };
        Ok(self.offer("kata-set-rules", &name)?
            || self.offer("kata-set-rules", &rules.to_json())?
            || kgs_name.map_or(Ok(false), |name| self.offer("kgs-rules", name))?)
    }

    fn set_clock(&mut self, limit: TimeLimit) -> Result<bool, Fault> {
        if let Some((command, arguments)) = limit.extension()
            && self.offer(command, &arguments)?
        {
            return Ok(true);
        }
        self.approximated = Some(limit);
        self.offer("time_settings", &limit.standard())
    }

    fn place_handicap(&mut self, start: &Game) -> Result<(), Fault> {
        let vertices: Vec<_> =
            stones(start).into_iter().map(|point| start.size().vertex(point).to_string()).collect();
        if vertices.is_empty() || self.offer("set_free_handicap", &vertices.join(" "))? {
            return Ok(());
        }
        vertices.iter().try_for_each(|vertex| self.ask(&format!("play b {vertex}")).map(drop))
    }

    pub fn play(&mut self, size: Size, Turn { color, mv }: Turn) -> Result<(), Fault> {
        self.ask(&format!("play {} {}", letter(color), size.vertex(mv))).map(drop)
    }

    /// Asks for a move, and waits until the flag has fallen if there is one.
    pub fn genmove(
        &mut self,
        color: Color,
        clock: &Clock,
        grace: Duration,
    ) -> Result<Reply, Fault> {
        let allowed = clock.time_to_flag().map(|time| time.saturating_add(grace));
        if allowed.is_some() {
            let (time, count) = clock.time_left();
            let left = (time.as_secs(), count);
            let (seconds, count) =
                self.approximated.map_or(left, |limit| limit.standard_left(left));
            self.offer("time_left", &format!("{} {seconds} {count}", letter(color)))?;
        }
        self.process.ask(&format!("genmove {}", letter(color)), allowed.unwrap_or(self.timeout))
    }

    /// The engine's count, unless it declines to give one.
    pub fn final_score(&mut self) -> Result<Option<String>, Fault> {
        if !self.knows("final_score") {
            return Ok(None);
        }
        Ok(self.try_ask("final_score")?.map(|score| excerpt(&score)))
    }

    /// Sends an optional command if it is listed, and says whether it was accepted.
    fn offer(&mut self, command: &str, arguments: &str) -> Result<bool, Fault> {
        Ok(self.knows(command) && self.try_ask(&format!("{command} {arguments}"))?.is_some())
    }

    fn try_ask(&mut self, command: &str) -> Result<Option<String>, Fault> {
        match self.ask(command) {
            Err(Fault::Refused { .. }) => Ok(None),
            reply => reply.map(Some),
        }
    }

    fn ask(&mut self, command: &str) -> Result<String, Fault> {
        Ok(self.process.ask(command, self.timeout)?.text)
    }
}

fn letter(color: Color) -> char {
    match color {
        Color::Black => 'b',
        Color::White => 'w',
    }
}
