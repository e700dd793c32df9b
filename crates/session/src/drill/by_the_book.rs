//! Judging a move by the file's variations, which only a proof can overrule.

use tengen_board::{Move, Point, PointSet};
use tengen_judge::{Book, BookMove, Problem, Solution};
use tengen_runtime::Control;

use super::exchange::{Exchange, Guide, Solver, Stage, missed_move};
use super::{Grade, by_reading};

/// A stage of the book, with the person's move there.
pub(super) struct Choice<'a> {
    pub solver: &'a Solver,
    pub book: &'a Book,
    pub before: &'a Stage,
    /// The book's moves in this position.
    pub choices: Vec<BookMove>,
    pub mv: Move,
}

impl Choice<'_> {
    /// `after` is the stage once the move is on the board.
    pub async fn answer(&self, mut after: Stage) -> Exchange {
        let own = self.choices.iter().copied().find(|it| it.mv == self.mv);
        if self.right().is_some() && own.is_none_or(|it| !it.is_right) {
            if let Some(exchange) = self.overrule(&after, own).await {
                return exchange;
            }
            after.missed = self.missed();
        }
        match own {
            Some(own) => self.follow(after, own).await,
            None => self.refute(after).await,
        }
    }

    fn right(&self) -> Option<BookMove> {
        self.choices.first().copied().filter(|it| it.is_right)
    }

    fn missed(&self) -> Option<String> {
        let size = self.before.problem.game().size();
        Some(missed_move(size, self.right()?.mv, false))
    }

    async fn follow(&self, mut after: Stage, own: BookMove) -> Exchange {
        let reply = self.book.reply(own).filter(|it| after.problem.play(it.mv).is_ok());
        let last = reply.unwrap_or(own);
        let solver = self.before.problem.game().to_move();
        // Some files let the solver move twice, to show that there is no answer.
        after.problem.set_to_move(solver);
        let is_playable = |it: &BookMove| {
            it.is_right == own.is_right && after.problem.game().is_legal(solver, it.mv)
        };
        let goes_on = self.book.choices(Some(last)).iter().any(is_playable);
        let verdict = match own.is_right {
            _ if goes_on => None,
            true => Some(self.final_verdict(&after.problem, reply.is_some()).await),
            false => Some((Grade::Fails, String::new())),
        };
        Exchange {
            reply: reply.map(|it| it.mv),
            book_moves: [own].into_iter().chain(reply).collect(),
            remark: None,
            after: Stage { guide: Guide::Book(Some(last)), ..after },
            verdict,
        }
    }

    /// A right line solves the problem, unless it is proved to fail for the stones that the file marks.
    async fn final_verdict(&self, end: &Problem, has_reply: bool) -> (Grade, String) {
        let (before, mut end) = (&self.before.problem, end.clone());
        let solver = before.game().to_move();
        end.set_to_move(if has_reply { solver } else { solver.opponent() });
        if before.is_target_given() && end.quick_fate().await == Some(before.failure()) {
            let (group, fate) = (before.group_name(), before.failure());
            let text = format!(
                "The file calls this line right, but Tengen has proved that {group} is {fate}."
            );
            return (Grade::Doubtful, text);
        }
        (Grade::Works, String::new())
    }

    /// Goes on by reading, if a move that the file lacks or rejects is proved to do as well as its own.
    async fn overrule(&self, after: &Stage, own: Option<BookMove>) -> Option<Exchange> {
        let mut problem = self.before.problem.clone();
        // The file's word against a move weighs more than its silence, and needs no waiting for.
        if own.is_some() {
            let success = problem.success();
            if problem.has_a_guessed_target() || after.problem.quick_fate().await != Some(success) {
                return None;
            }
        }
        let solution = self.solver.solve_as_set(&mut problem).await;
        if !self.is_borne_out(&problem, &solution) {
            return None;
        }
        let group = problem.group_name();
        problem.play(self.mv).ok()?;
        let after = Stage { problem, ..after.clone() };
        let exchange = by_reading::answer(self.solver, after, self.mv, &solution, &group).await;
        let Guide::Reading(Solution { conclusion, .. }) = exchange.after.guide else { return None };
        let fails = matches!(exchange.verdict, Some((Grade::Fails, _)));
        if fails && own.is_none() && exchange.reply.is_some() {
            let missed = self.missed();
            return Some(Exchange { after: Stage { missed, ..exchange.after }, ..exchange });
        } else if fails || conclusion != solution.conclusion {
            return None;
        }
        let stance = if own.is_some() { "counts this move as wrong" } else { "lacks this move" };
        let right = self.before.problem.game().size().vertex(self.right()?.mv);
        let remark = format!(
            "The file {stance} and plays {right}, but Tengen has proved that it works too."
        );
        Some(Exchange { remark: Some(remark), ..exchange })
    }

    /// Whether a proof is about what the file asks: a move is needed, and the file's own works. For
    /// stones that are only guessed to be the target, none that it rejects may work.
    fn is_borne_out(&self, problem: &Problem, solution: &Solution) -> bool {
        let works = |it: &BookMove| solution.moves.contains(&it.mv);
        let mut rejected = self.choices.iter().filter(|it| !it.is_right);
        solution.conclusion.is_proof()
            && !problem.needs_no_move(solution)
            && self.choices.iter().any(|it| it.is_right && works(it))
            && !(problem.has_a_guessed_target() && rejected.any(works))
    }

    /// Answers a move that the file lacks, among the points that its variations are about.
    async fn refute(&self, mut after: Stage) -> Exchange {
        let (setup, effort) = (&self.solver.setup, self.solver.effort());
        let size = after.problem.game().size();
        let moves = self.choices.iter().map(|it| it.mv).chain(self.book.solution());
        let points: Vec<Point> = moves.filter_map(Move::point).collect();
        let near = points.iter().flat_map(|&it| size.neighbours(it).chain([it]));
        let (fight, control) = (near.collect::<PointSet>(), Control::default());
        let reply = after.problem.best_among(fight.iter(), setup, effort, &control).await;
        let reply = reply.map(Move::Play).filter(|&stone| after.problem.play(stone).is_ok());
        let why = match self.right() {
            Some(_) => "The file lacks this move, and Tengen has found no proof that it works.",
            None => "",
        };
        let verdict = Some((Grade::Fails, why.into()));
        Exchange { reply, book_moves: Vec::new(), remark: None, after, verdict }
    }
}
