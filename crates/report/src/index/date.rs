//! Putting dates in order, as servers and people write them.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// A year of two digits is in this century up to this one, as in POSIX.
const LAST_SHORT_YEAR: u64 = 68;

/// Reads the dates of one index. `01/02/2024` has two readings, so the other dates decide.
pub(super) struct Dates {
    pub is_month_first: bool,
    /// Whether a date has two readings, and the other dates show neither order or both.
    pub is_guessed: bool,
}

impl Dates {
    pub fn among<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let (mut days_first, mut months_first, mut is_ambiguous) = (0, 0, false);
        for date in texts.map(Date::new).filter(Date::ends_with_year) {
            match date.numbers[..2] {
                [13..=31, _] => days_first += 1,
                [_, 13..=31] => months_first += 1,
                _ => is_ambiguous |= date.numbers[0] != date.numbers[1],
            }
        }
        let is_guessed = is_ambiguous && (days_first > 0) == (months_first > 0);
        Self { is_month_first: months_first > days_first, is_guessed }
    }

    /// The year, the month, the day and the time, as far as `text` has them.
    pub fn sort_key(&self, text: &str) -> Vec<u64> {
        let date = Date::new(text);
        let (ends_with_year, mut key) = (date.ends_with_year(), date.numbers);
        if let Some(month) = date.named_month {
            // `March 9, 2025`, `9 Mar 25` or `Sun Mar 9 14:05:00 2025`
            let year = key.iter().position(|&number| number >= 1000);
            let year = year.or((key.len() > 1).then_some(1)).map_or(0, |place| key.remove(place));
            key.splice(..0, [year, month]);
        } else if ends_with_year {
            key[..3].reverse();
            if key[1] > 12 || (self.is_month_first && key[2] <= 12) {
                key.swap(1, 2);
            }
        } else if let [..=12, 1000..=9999] = key[..] {
            // `06/2024`
            key.reverse();
        }
        match key.first_mut() {
            Some(year @ 1..=LAST_SHORT_YEAR) => *year += 2000,
            Some(year @ 1..=99) => *year += 1900,
            _ => {}
        }
        key
    }
}

struct Date {
    numbers: Vec<u64>,
    named_month: Option<u64>,
}

impl Date {
    fn new(text: &str) -> Self {
        let text = tengen_session::folded(text);
        let mut runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let mut parts = Vec::new();
        match runs.next() {
            // `20230101`, perhaps with the time
            Some(run) if run.len() >= 8 => {
                parts.extend([&run[..4], &run[4..6], &run[6..8], &run[8..]]);
            }
            run => parts.extend(run),
        }
        let numbers = parts.into_iter().chain(runs).filter_map(|part| part.parse().ok()).collect();
        let month = |word: &str| MONTHS.iter().position(|month| word.starts_with(month));
        let named_month = text.split(|c: char| !c.is_alphabetic()).find_map(month);
        Self { numbers, named_month: named_month.map(|index| index as u64 + 1) }
    }

    fn ends_with_year(&self) -> bool {
        self.named_month.is_none() && matches!(self.numbers[..], [..=31, ..=31, _, ..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_day_is_that_day() {
        let dates = Dates::among([].into_iter());
        for text in [
            "2024-06-15",
            "2024-06-15,16",
            "2024.06.15 19:43",
            "2024-06-15T09:59:32.868979037+00:00",
            "20240615",
            "202406151943",
            "2024年6月15日",
            "２０２４年６月１５日",
            "2024년 6월 15일",
            "15/06/2024",
            "15.6.24",
            "6/15/2024 7:43 PM",
            "June 15, 2024",
            "15th Jun 2024",
            "15-JUN-24",
            "2024 June 15",
            "Sat Jun 15 19:43:00 2024",
        ] {
            assert_eq!(dates.sort_key(text)[..3], [2024, 6, 15], "{text}");
        }
        for text in ["2024-06", "06/2024", "June 2024"] {
            assert_eq!(dates.sort_key(text), [2024, 6], "{text}");
        }
        assert!(dates.sort_key("unknown").is_empty());
    }

    #[test]
    fn the_other_dates_say_whether_the_day_comes_first() {
        for (other, month, is_guessed) in
            [("25/12/2023", 2, false), ("12/25/2023", 1, false), ("2023-12-25", 2, true)]
        {
            let dates = Dates::among(["01/02/2024", other].into_iter());
            assert_eq!((dates.sort_key("01/02/2024")[1], dates.is_guessed), (month, is_guessed));
            assert_eq!(dates.sort_key(other), [2023, 12, 25]);
        }
    }
}
