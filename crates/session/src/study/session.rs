//! One person's view of a document: where they are in it, and what is being searched for them.

use std::time::Duration;

use tengen_game::sgf::{self, Record, Tree};
use tengen_runtime::{Effort, Network, SearchSetup};
use web_time::Instant;

use super::analysis::LiveAnalysis;
use super::cursor::Cursor;
use super::graph::GraphFiller;
use super::life::Inquiry;
use super::quiz::QuizSession;
use super::{Command, Document, Edit, Event, Graph, GroupQuestion, Position, Quiz, Solved};

/// A graph that is filling in is drawn again no sooner.
const BETWEEN_GRAPHS: Duration = Duration::from_millis(150);
/// What a position depends on.
const POSITION_PROPERTIES: [&str; 12] =
    ["GM", "FF", "SZ", "KM", "RU", "HA", "AB", "AW", "AE", "PL", "B", "W"];

pub struct StudySession {
    /// Tells its edits from those of others.
    id: u64,
    setup: SearchSetup,
    /// The same with the quick network that fills in the graph.
    quick_setup: SearchSetup,
    /// The limits that the person has stated for every search.
    effort: Effort,
    cursor: Cursor,
    /// The game at the cursor, and the flaw that keeps it from getting there.
    replayed: (Record, Option<String>),
    analyses: bool,
    analysis: LiveAnalysis,
    filler: GraphFiller,
    inquiry: Option<Inquiry>,
    quiz: Option<QuizSession>,
    shown: Shown,
    events: Vec<Event>,
}

/// What the person has last been sent.
#[derive(Default)]
struct Shown {
    /// The document's count of changes, and the index and the address of the node.
    changes: Option<u64>,
    node: Option<usize>,
    address: String,
    /// The document's count of changed outlooks, the last node of the line, and the time.
    graph: Option<(u64, usize, Instant)>,
    group: Option<GroupQuestion>,
    quiz: Option<Quiz>,
}

impl StudySession {
    /// Opens `document` at an [address](Position::address). The graph is filled in by `quick_network`.
    pub fn new(
        id: u64,
        (setup, quick_network): (SearchSetup, Option<Network>),
        effort: Effort,
        document: &Document,
        address: &str,
    ) -> Self {
        let cursor = Cursor::at_address(document, address);
        Self {
            id,
            quick_setup: SearchSetup { network: quick_network, ..setup.clone() },
            setup,
            effort,
            replayed: document.replay(cursor.node()),
            cursor,
            analyses: true,
            analysis: LiveAnalysis::default(),
            filler: GraphFiller::default(),
            inquiry: None,
            quiz: None,
            shown: Shown::default(),
            events: Vec::new(),
        }
    }

    /// Takes this network for the analysis, and for the searches to come.
    pub fn set_network(&mut self, network: Option<Network>) {
        self.setup.network = network;
        self.restart_the_searches();
    }

    /// Obeys a command or refuses it. The next [`report`](Self::report) tells which.
    pub fn handle(&mut self, document: &mut Document, command: Command) {
        if let Err(reason) = self.obey(document, command) {
            self.events.push(Event::Refused { reason });
        }
    }

    /// The [address](Position::address) of the present node.
    pub fn address(&self, document: &Document) -> String {
        self.cursor.address(&document.tree)
    }

    /// A record of only the way to the present position, and the address of that position in it. The
    /// moves stay, since the ko and the prisoners follow from them.
    pub fn position_alone(&self, document: &Document) -> (Tree, String) {
        let path = document.outline.path(self.cursor.node());
        let (mut tree, mut last) = (Tree::new(), Tree::ROOT);
        for &id in &path {
            last = if id == Tree::ROOT { id } else { tree.add_child(last) };
            for (name, value) in document.tree[id].properties() {
                if POSITION_PROPERTIES.contains(&name) {
                    tree[last].add(name, value);
                }
            }
        }
        // Only the next move, which is left out, may have said whose turn it is.
        if let Ok(game) = document.game_at(self.cursor.node()) {
            tree[last].set("PL", sgf::letter(game.to_move()));
        }
        (tree, (path.len() - 1).to_string())
    }

    pub fn is_busy(&self) -> bool {
        match &self.quiz {
            Some(quiz) => quiz.is_running(),
            None => {
                self.inquiry.as_ref().is_some_and(Inquiry::is_running)
                    || self.analyses && (self.analysis.is_running() || self.filler.is_running())
            }
        }
    }

    /// Whether the person is waiting for the answer to a question.
    pub fn is_awaited(&self) -> bool {
        self.quiz.is_some() || self.inquiry.as_ref().is_some_and(Inquiry::is_running)
    }

    /// Whether the first candidates of a position are due in a moment.
    pub fn is_about_to_report(&self) -> bool {
        !self.is_awaited() && self.analysis.is_yet_to_report()
    }

    /// Searches for a few milliseconds. What the person is waiting for comes before the rest.
    pub fn step(&mut self, document: &mut Document) {
        if let Some(quiz) = &mut self.quiz {
            self.events.extend(quiz.step().err().map(|reason| Event::Refused { reason }));
        } else if let Some(inquiry) = self.inquiry.as_mut().filter(|it| it.is_running()) {
            inquiry.step();
        } else if self.analyses {
            self.step_the_analysis(document);
            if self.filler.is_running() && !self.analysis.is_yet_to_report() {
                self.filler.step(&self.quick_setup, document, &self.cursor);
            }
        }
    }

    /// The events for all that has changed since the last report, whoever has changed it.
    pub fn report(&mut self, document: &Document) -> Vec<Event> {
        let has_changed = self.shown.changes != Some(document.changes);
        if self.shown.changes.is_some_and(|changes| changes < document.replaced_at) {
            self.cursor = Cursor::at_address(document, &self.shown.address);
            (self.quiz, self.shown.node) = (None, None);
        }
        let mut events = Vec::new();
        if has_changed {
            self.cursor.follow_edits(document);
            self.shown.changes = Some(document.changes);
            events.push(Event::Review { summary: document.reviewed().map(|it| it.summary()) });
        }
        if has_changed || self.shown.node != Some(self.cursor.node().index()) {
            events.push(Event::Position(Box::new(self.arrive(document))));
        }
        events.extend(self.new_graph(document, has_changed).map(Event::Graph));

        let question = self.inquiry.as_ref().map(|inquiry| &inquiry.question);
        if question != self.shown.group.as_ref() {
            self.shown.group = question.cloned();
            events.push(Event::Group { question: question.cloned() });
        }
        let quiz = self.quiz.as_ref().map(|session| &session.quiz);
        if quiz != self.shown.quiz.as_ref() {
            self.shown.quiz = quiz.cloned();
            events.push(Event::Quiz { quiz: quiz.cloned().map(Box::new) });
        }
        events.append(&mut self.events);
        events
    }

    fn obey(&mut self, document: &mut Document, command: Command) -> Result<(), String> {
        let node = |index| {
            Ok::<_, String>(document.outline.place(index).ok_or("That move has been deleted.")?.id)
        };
        let quiz = self.quiz.as_mut().ok_or("There is no quiz.");
        match command {
            Command::Step { nodes } => self.cursor.step(nodes),
            Command::Switch { variations } => self.cursor.switch(document, variations),
            Command::GoToNode { node: index } => self.cursor.go_to(document, node(index)?),
            Command::GoToMove { number } => self.cursor.go_to_move(document, number),
            Command::GoToMainLine => self.cursor.go_to_main_line(document),
            Command::Edit { node: index, edit } => {
                // A comment is sent as its field is left, which may be for another node.
                let moves_there = !matches!(edit, Edit::Comment { .. });
                let end = document.edit(node(index)?, edit, self.id)?;
                if moves_there {
                    self.quiz = None;
                    self.cursor.go_to(document, end);
                }
            }
            Command::Undo => document.undo(self.id)?,
            Command::Analyse { on } => {
                self.analyses = on;
                self.restart_the_searches();
            }
            Command::AskAboutGroup { vertex } => {
                let game = document.game_at(self.cursor.node())?;
                let ask = |stone| Inquiry::new(&self.setup, self.effort, &game, stone);
                self.inquiry = vertex.as_ref().map(ask).transpose()?;
            }
            Command::StartQuiz { side, solved } => {
                self.quiz = Some(QuizSession::new(document, side, solved)?);
            }
            Command::Guess { vertex } => quiz?.guess(&self.setup, self.effort, &vertex)?,
            Command::ShowAnswer => quiz?.close(Solved::No),
            Command::NextQuestion => quiz?.next(document),
            Command::LeaveQuiz => {
                let asked = self.quiz.take().and_then(|quiz| quiz.node());
                if let Some(place) = asked.and_then(|node| document.outline.place(node.index())) {
                    self.cursor.go_to(document, place.id);
                }
            }
        }
        Ok(())
    }

    /// Replays the game to the cursor. The searches go on unless the position is another.
    fn arrive(&mut self, document: &Document) -> Position {
        let node = self.cursor.node();
        let (earlier, _) = std::mem::replace(&mut self.replayed, document.replay(node));
        if self.shown.node.replace(node.index()) != Some(node.index())
            || earlier.game.positions().last() != self.replayed.0.game.positions().last()
            || earlier.game.to_move() != self.replayed.0.game.to_move()
        {
            self.inquiry = None;
            self.restart_the_searches();
        }
        self.filler = GraphFiller::default();
        let position =
            Position::new(document, &self.cursor, &self.replayed, document.can_undo(self.id));
        self.shown.address.clone_from(&position.address);
        position
    }

    fn restart_the_searches(&mut self) {
        match &self.replayed {
            (record, None) if self.analyses => {
                self.analysis.start(&self.setup, &record.game, self.effort.visits);
            }
            _ => self.analysis.stop(),
        }
    }

    fn step_the_analysis(&mut self, document: &mut Document) {
        let node = self.cursor.node();
        match self.analysis.step(&self.replayed.0.game, node.index()) {
            None => {}
            Some(Err(reason)) => self.events.push(Event::Refused { reason }),
            Some(Ok(analysis)) => {
                // A review's leads agree with its losses, and must go on doing so.
                let moves = document.outline.moves(node);
                let is_reviewed = document.reviewed().is_some_and(|it| it.has(moves, node));
                if !is_reviewed && !analysis.komi_misjudged {
                    document.set_outlook(node, Some(analysis.outlook.clone()));
                }
                self.events.push(Event::Analysis(analysis));
            }
        }
    }

    fn new_graph(&mut self, document: &Document, has_changed: bool) -> Option<Graph> {
        let leaf = self.cursor.line().last()?.index();
        let is_due = self.shown.graph.is_none_or(|(changes, shown_leaf, at)| {
            shown_leaf != leaf
                || changes != document.outlook_changes && at.elapsed() >= BETWEEN_GRAPHS
        });
        (is_due || has_changed).then(|| {
            self.shown.graph = Some((document.outlook_changes, leaf, Instant::now()));
            Graph::along(document, self.cursor.line())
        })
    }
}
