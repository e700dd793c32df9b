//! Points and results as they are written out in English, Chinese, Japanese and Korean.

use tengen_board::Color;

use crate::Outcome;

/// The first amount in a text. A Chinese stone (子) is two points.
pub(crate) fn points(text: &str) -> Option<f32> {
    let text: String = text.chars().map(narrow).collect();
    let text = (FRACTIONS.iter())
        .fold(text, |text, (sign, fraction)| text.replace(sign, &format!(" {fraction}")));
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let (before, amount) = text.split_at(start - usize::from(text[..start].ends_with('.')));

    let is_numeric = |c: char| c.is_ascii_digit() || "./".contains(c);
    let mut numbers = amount.split(|c| !is_numeric(c)).filter(|word| !word.is_empty());
    let first = numbers.next()?.trim_end_matches('.');
    let mut amount = first.parse().ok().or_else(|| fraction(first))?;
    if !first.contains(['.', '/']) {
        amount += numbers.next().and_then(fraction).unwrap_or(0.0);
    }
    let unit = if text.contains('子') { 2.0 } else { 1.0 };
    Some(if before.trim_end().ends_with('-') { -unit } else { unit } * amount)
}

const FRACTIONS: [(&str, &str); 8] = [
    ("半", "1/2"),
    ("반", "1/2"),
    ("½", "1/2"),
    ("¼", "1/4"),
    ("¾", "3/4"),
    ("2分之1", "1/2"),
    ("4分之1", "1/4"),
    ("4分之3", "3/4"),
];

fn fraction(text: &str) -> Option<f32> {
    let (numerator, denominator) = text.split_once('/')?;
    Some(numerator.parse::<f32>().ok()? / denominator.parse::<f32>().ok()?).filter(|&it| it < 1.0)
}

/// A digit or sign as ASCII has it.
fn narrow(c: char) -> char {
    let numeral = "〇一二三四五六七八九".chars().position(|numeral| numeral == c);
    match c {
        ',' | '，' | '・' | '点' => '.',
        '−' | '–' => '-',
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => numeral.map_or(c, |digit| char::from(b'0' + digit as u8)),
    }
}

/// The result that a sentence such as `White wins by resign!` or `黑中盘胜` states.
pub(crate) fn outcome(text: &str) -> Option<Outcome> {
    let text = text.to_lowercase().replace("withdraw", "forfeit");
    let find = |words: &[&str]| words.iter().filter_map(|word| text.find(word)).min();
    let has = |words: &[&str]| find(words).is_some();
    if has(&["draw", "jigo", "和棋", "持碁", "ジゴ", "무승부"]) {
        return Some(Outcome::Draw);
    }
    let sides = [
        (find(&["black", "黑", "黒", "흑"]), Color::Black),
        (find(&["white", "白", "백"]), Color::White),
    ];
    let (_, named) = sides.into_iter().filter(|(at, _)| at.is_some()).min_by_key(|&(at, _)| at)?;
    let winner = if has(&["win", "won", "胜", "勝", "승"]) {
        named
    } else if has(&["lose", "lost", "resigns", "负", "負", "패"]) {
        named.opponent()
    } else {
        return None;
    };
    Some(if has(&["resign", "中盘", "中盤", "中押", "불계"]) {
        Outcome::Resignation(winner)
    } else if has(&["time", "时", "時", "시간"]) {
        Outcome::Time(winner)
    } else if has(&["forfeit", "不战", "不戦", "反則", "기권", "반칙"]) {
        Outcome::Forfeit(winner)
    } else {
        // Numerals from ten on are not read digit by digit, and a count of moves is no margin.
        let margin = points(&text).filter(|points| *points > 0.0 && !has(&["十", "手", "수"]));
        margin.map_or(Outcome::Win(winner), |points| Outcome::Points(winner, points))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_withdrawal_is_no_draw_and_a_fraction_may_be_spelt_out() {
        assert_eq!(outcome("White wins by withdrawal"), Some(Outcome::Forfeit(Color::White)));
        assert_eq!(outcome("黑胜四分之三子"), Some(Outcome::Points(Color::Black, 1.5)));
        assert_eq!(outcome("白胜一又四分之一子"), Some(Outcome::Points(Color::White, 2.5)));
    }
}
