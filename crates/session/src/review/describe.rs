//! From the judgements of a game to the plain data of its [`Review`].

use tengen_board::{ByColor, Color, Move, Size};
use tengen_game::Game;
use tengen_judge::{Critique, Line, Standing, Thresholds};

use super::data::{
    BetterMove, Cause, Diagram, Findings, ListedMistake, MistakeDetails, MoveDiagrams, Outlook,
    Player, Review, ReviewedMove, SHORTAGE, SearchedMove, round,
};
use super::game::Remarks;
use super::judgement::{Frame, Grade, Judgement};
use super::replay::Replay;
use super::seki::Seki;
use super::{CheckedMistake, GameUnderReview, Method, Phase, mistakes};
use crate::wire::Vertex;

/// A game with a judgement of every move.
pub(super) struct JudgedGame<'a> {
    pub game: &'a GameUnderReview,
    pub method: Method,
    pub thresholds: ByColor<Thresholds>,
    pub start: Frame,
    pub moves: Vec<Judgement>,
    /// The sekis of the last position, if the rules do not count their eyes.
    pub sekis: Vec<Seki>,
    pub is_counted: bool,
    pub ran_short: bool,
}

impl JudgedGame<'_> {
    pub fn describe(self) -> Review {
        let (remarks, mut replay) = (self.game.remarks(), Replay::new(self.game));
        let diagrams =
            self.moves.iter().map(|mv| self.diagrams(mv, &remarks[mv.number], &mut replay));
        let better_network =
            self.thresholds.black.better_network.or(self.thresholds.white.better_network);
        Review {
            findings: self.findings(),
            start: self.diagram(&self.start, &remarks[0]),
            diagrams: diagrams.collect(),
            event: self.game.info("EV"),
            stated_result: self.game.stated_result(),
            better_network: better_network.map(Into::into),
            ran_short: self.ran_short,
            method: self.method,
        }
    }

    fn findings(&self) -> Findings {
        let (record, size) = (self.game.record(), self.game.size());
        let mut warnings = self.game.warnings().to_vec();
        if self.ran_short {
            warnings.push(SHORTAGE.into());
        }
        Findings {
            width: size.width(),
            height: size.height(),
            rules: record.game.rules().to_string(),
            komi: record.game.komi(),
            handicap: self.game.handicap(),
            date: self.game.info("DT"),
            result: record.result.map(|result| result.to_string()),
            counted: self.is_counted,
            network: self.method.network.clone(),
            warnings,
            black: self.player(Color::Black, "PB", "BR"),
            white: self.player(Color::White, "PW", "WR"),
            start: Outlook::from(&self.start.standing),
            moves: self.moves.iter().map(|mv| reviewed_move(size, mv)).collect(),
        }
    }

    /// `name` and `rank` are the SGF properties that hold them.
    fn player(&self, color: Color, name: &str, rank: &str) -> Player {
        let worst = mistakes::worst(&self.moves, color, self.game.size()).into_iter();
        let worst =
            worst.map(|it| ListedMistake { number: it.judgement.number, repeats: it.repeats });
        let thresholds = self.thresholds[color];
        Player {
            name: self.game.info(name),
            rank: self.game.info(rank),
            margin: thresholds.margin,
            stronger: thresholds.better_network.is_some(),
            agreement: thresholds.agreement.map(|share| round(share, 2)),
            worst: worst.collect(),
        }
    }

    fn diagrams(
        &self,
        judgement: &Judgement,
        remarks: &Remarks,
        replay: &mut Replay,
    ) -> MoveDiagrams {
        let owners = |line: &Line| self.owners(&judgement.after.stones, &line.standing);
        MoveDiagrams {
            before: judgement.before.as_ref().map(|frame| self.diagram(frame, &Remarks::default())),
            after: self.diagram(&judgement.after, remarks),
            better_owners: judgement.fault().map(|_| judgement.better().map(owners).collect()),
            forbidden: match judgement.fault() {
                Some(_) => forbidden(replay.before(judgement.number - 1), judgement.turn.color),
                None => Vec::new(),
            },
        }
    }

    fn diagram(&self, frame: &Frame, remarks: &Remarks) -> Diagram {
        Diagram {
            stones: frame.stones.iter().copied().map(crate::wire::letter).collect(),
            owners: self.owners(&frame.stones, &frame.standing),
            prisoners: [frame.prisoners.black, frame.prisoners.white],
            comment: remarks.comments.join("\n\n"),
            marks: remarks.marks.clone(),
        }
    }

    fn owners(&self, stones: &[Option<Color>], standing: &Standing) -> String {
        let mut black_ownership = standing.black_ownership.clone();
        for seki in &self.sekis {
            seki.clear_eyes(stones, &mut black_ownership);
        }
        let digit = |owner: &f32| char::from(b'0' + (4.0 * (owner + 1.0)).round().min(8.0) as u8);
        black_ownership.iter().map(digit).collect()
    }
}

fn forbidden(game: &Game, color: Color) -> Vec<(Vertex, String)> {
    let empty = game.size().points().filter(|&point| game.board().stone(point).is_none());
    let refusal = |vertex: Vertex| Some((vertex.clone(), vertex.legal_in(game, color).err()?));
    empty.filter_map(|point| refusal(Vertex::new(game.size(), point))).collect()
}

pub(super) fn checked_mistake(size: Size, judgement: &Judgement) -> Option<CheckedMistake> {
    judgement.fault().map(|critique| CheckedMistake {
        number: judgement.number,
        vertex: Vertex::new(size, judgement.turn.mv),
        best: Vertex::new(size, judgement.best()),
        points_lost: judgement.points_lost,
        reason: critique.cause.as_ref().map(|cause| cause.sentence.clone()),
    })
}

fn reviewed_move(size: Size, judgement: &Judgement) -> ReviewedMove {
    ReviewedMove {
        number: judgement.number,
        color: judgement.turn.color.into(),
        vertex: Vertex::new(size, judgement.turn.mv),
        phase: Phase::of(judgement.number, size.area()),
        after: Outlook::from(&judgement.after.standing),
        before: judgement.before.as_ref().map(|frame| Outlook::from(&frame.standing)),
        points_lost: judgement.points_lost,
        best: Vertex::new(size, judgement.best()),
        best_line: vertices(size, &judgement.best_line),
        examined: judgement.critique.is_some(),
        mistake: judgement.grade == Grade::Mistake,
        unclear: judgement.grade == Grade::Unclear,
        good: judgement.grade == Grade::Good,
        unjudged: if let Grade::Unjudged(why) = judgement.grade { Some(why) } else { None },
        details: judgement.fault().map(|critique| MistakeDetails {
            refutation: vertices(size, &critique.played.moves[1..]),
            better: judgement.better().map(|line| better_move(size, line)).collect(),
            candidates: searched_moves(size, critique),
            cause: critique.cause.as_ref().map(|cause| Cause::new(size, cause)),
        }),
    }
}

fn better_move(size: Size, line: &Line) -> BetterMove {
    BetterMove {
        vertex: Vertex::new(size, line.first()),
        line: vertices(size, &line.moves),
        outlook: Outlook::from(&line.standing),
    }
}

fn searched_moves(size: Size, critique: &Critique) -> Vec<SearchedMove> {
    let lines = critique.rivals.iter().chain([&critique.played]);
    let all = lines
        .map(|line| (line.first(), critique.loss() - critique.gain(line)))
        .chain(critique.also_tried.iter().copied());
    all.map(|(mv, points_lost)| SearchedMove { vertex: Vertex::new(size, mv), points_lost })
        .collect()
}

pub(super) fn vertices(size: Size, moves: &[Move]) -> Vec<Vertex> {
    moves.iter().map(|&mv| Vertex::new(size, mv)).collect()
}
