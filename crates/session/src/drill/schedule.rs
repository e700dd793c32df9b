//! When a drill comes back, by the Free Spaced Repetition Scheduler.

use chrono::{NaiveDate, NaiveTime};
use rs_fsrs::{FSRS, Parameters, Rating, State};
use serde::{Deserialize, Serialize};

/// No drill waits for more days than this.
const LONGEST_WAIT: i32 = 3650;

/// How an attempt went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    Failed,
    /// It took a hint, or a move was taken back.
    Helped,
    Solved,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub due: NaiveDate,
    /// There is none until it has been asked.
    memory: Option<Memory>,
}

/// FSRS's model of a memory.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Memory {
    /// The days after which one answer in ten would be forgotten.
    stability: f64,
    /// From 1 to 10.
    difficulty: f64,
    asked: NaiveDate,
}

impl Schedule {
    pub fn new(today: &str) -> Self {
        Self { due: date(today), memory: None }
    }

    pub fn is_new(&self) -> bool {
        self.memory.is_none()
    }

    pub fn is_due(&self, today: &str) -> bool {
        self.due <= date(today)
    }

    pub fn answer(&mut self, recall: Recall, today: &str) {
        let (today, midnight) =
            (date(today), |day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc());
        // A file may have been edited, and a clock set back.
        let card = self.memory.map_or_else(rs_fsrs::Card::default, |memory| rs_fsrs::Card {
            stability: memory.stability.clamp(0.1, LONGEST_WAIT.into()),
            difficulty: memory.difficulty.clamp(1.0, 10.0),
            last_review: midnight(memory.asked.min(today)),
            state: State::Review,
            ..rs_fsrs::Card::default()
        });
        let rating = match recall {
            Recall::Failed => Rating::Again,
            Recall::Helped => Rating::Hard,
            Recall::Solved => Rating::Good,
        };
        // Short terms are minutes, within which a position is remembered and not read.
        let parameters = Parameters {
            enable_short_term: false,
            maximum_interval: LONGEST_WAIT,
            ..Parameters::default()
        };
        let rs_fsrs::Card { due, stability, difficulty, .. } =
            FSRS::new(parameters).next(card, midnight(today), rating).card;
        *self = Self {
            due: due.date_naive(),
            memory: Some(Memory { stability, difficulty, asked: today }),
        };
    }
}

fn date(text: &str) -> NaiveDate {
    text.parse().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The days until the next asking, after each of these answers on its due day.
    fn waits(answers: &[Recall]) -> Vec<i64> {
        let mut schedule = Schedule::new("2031-05-17");
        let wait = |&recall: &Recall| {
            let today = schedule.due;
            schedule.answer(recall, &today.to_string());
            (schedule.due - today).num_days()
        };
        answers.iter().map(wait).collect()
    }

    #[test]
    fn the_waits_grow_with_each_success_and_shrink_with_a_failure() {
        use Recall::{Failed, Helped, Solved};
        let days = waits(&[Failed, Solved, Solved, Solved, Failed]);
        assert!(
            days[0] == 1 && days[..4].is_sorted_by(|a, b| a < b) && 2 * days[4] < days[3],
            "{days:?}"
        );
        assert!(waits(&[Helped]) < waits(&[Solved]));
    }

    #[test]
    fn absurd_figures_in_a_file_give_a_date_within_reach() {
        for (figure, asked) in [(-1e300, NaiveDate::MAX), (1e300, NaiveDate::MIN), (0.0, date(""))]
        {
            let memory = Some(Memory { stability: figure, difficulty: figure, asked });
            let mut schedule = Schedule { due: asked, memory };
            schedule.answer(Recall::Solved, "2031-05-17");
            assert!(
                !schedule.is_due("2031-05-17") && schedule.is_due("2042-01-01"),
                "{schedule:?}"
            );
        }
    }
}
