//! What the comments in problem files say: who moves, whether a line is right, and how it ends.

use tengen_board::Color;
use tengen_game::Fate;
use tengen_game::sgf::Node;

const TO_PLAY: [(Color, &[&str]); 2] = [
    (Color::Black, &["black to ", "black first", "黑先", "黒先", "黒番", "흑선"]),
    (Color::White, &["white to ", "white first", "白先", "白番", "백선"]),
];
const RIGHT: [&str; 4] = ["正解", "正确", "정해", "정답"];
const WRONG: [&str; 5] = ["不正", "失敗", "失败", "오답", "실패"];
const NEGATIONS: [&str; 6] = ["not", "no", "isn", "almost", "nearly", "without"];
/// English words are matched whole, and the others anywhere.
const FATES: [(Fate, &[&str]); 4] = [
    (Fate::Dead, &["kill", "kills", "dead", "dies", "死"]),
    (Fate::Alive, &["live", "lives", "alive", "活", "生"]),
    (Fate::Seki, &["seki", "双活", "雙活", "セキ", "빅"]),
    (Fate::Ko, &["ko", "劫", "コウ"]),
];
/// A clause of up to so many words is a label, such as `Also correct`. A longer one is talk.
const LABEL_WORDS: usize = 3;
/// Likewise for a whole comment, such as `Black to play and make a ko`.
const CAPTION_WORDS: usize = 7;

/// What a file says of a line of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grade {
    Right,
    Wrong,
}

/// A node's comment and names.
pub(super) fn texts(node: &Node) -> impl Iterator<Item = String> {
    ["C", "GN", "N"].into_iter().filter_map(|name| Some(node.get(name)?.trim().to_owned()))
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// The side to move, if a text such as `Problem 3: Black to live` names it.
pub(super) fn side_in(text: &str) -> Option<Color> {
    let text = text.to_lowercase();
    let found = TO_PLAY.iter().flat_map(|(color, phrases)| {
        phrases.iter().filter_map(|phrase| Some((text.find(phrase)?, *color)))
    });
    found.min_by_key(|&(at, _)| at).map(|(_, color)| color)
}

/// Like [`side_in`], but only at the start of a sentence, since the comment on a move may well say
/// that it `forces White to connect`.
pub(super) fn side_called_on(text: &str) -> Option<Color> {
    let text = text.to_lowercase();
    text.split(['.', '!', '?', ':', ';', '\n', '。']).find_map(|sentence| {
        let sentence = sentence.trim_start().trim_start_matches("now ");
        let begins = |phrases: &[&str]| phrases.iter().any(|phrase| sentence.starts_with(phrase));
        TO_PLAY.iter().find(|(_, phrases)| begins(phrases)).map(|&(color, _)| color)
    })
}

/// `right` is also a side of the board, and a wrong line may mention `the correct move`. So in small
/// letters those count only in a label at the start.
pub(super) fn grade(text: &str) -> Option<Grade> {
    let all = words(text);
    let opening = words(text.split(['.', ',', '!', ':', ';', '(', '-', '\n']).next()?);
    let is_label = opening.len() <= LABEL_WORDS;
    let praises = has_any(&opening, &["right", "correct", "success", "solved"])
        && !has_any(&opening, &["side", "edge", "corner", "group"]);
    let is_shouted = |word: &str| text.split(|c: char| !c.is_alphabetic()).any(|it| it == word);

    if WRONG.iter().any(|word| text.starts_with(word)) {
        return Some(Grade::Wrong);
    }
    if praises && has_any(&opening, &NEGATIONS) && is_label {
        return Some(Grade::Wrong);
    }
    let is_right = text.starts_with('+')
        || (praises && (is_label || opening[0] == "correct"))
        // goproblems.com puts its mark right after the last word of a comment.
        || text.contains("RIGHT")
        || is_shouted("CORRECT")
        || (RIGHT.iter().any(|word| text.contains(word)) && !text.contains("不正"));
    if is_right {
        return Some(Grade::Right);
    }
    let is_wrong = has_any(&all, &["wrong", "incorrect"])
        || all.first().is_some_and(|word| word.starts_with("fail"))
        || WRONG.iter().any(|word| text.contains(word));
    is_wrong.then_some(Grade::Wrong)
}

/// The fates that a text names.
pub(super) fn fates_in(text: &str) -> Vec<Fate> {
    // This is the name of the subject, and says nothing of the answer.
    let text = text.replace("死活", "");
    let all = words(&text);
    let is_named = |name: &&str| match name.is_ascii() {
        true => has_any(&all, &[name]),
        false => text.contains(name),
    };
    let named = FATES.iter().filter(|(_, names)| names.iter().any(is_named));
    named.map(|&(fate, _)| fate).collect()
}

/// Whether a fate that a text names is what it claims, and not something that it talks about.
pub(super) fn is_a_caption(text: &str) -> bool {
    let all = words(text.lines().next().unwrap_or_default());
    all.len() <= CAPTION_WORDS
        && !has_any(&all, &NEGATIONS)
        && !has_any(&all, &["avoid", "avoids", "double"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grades_are_told_from_talk() {
        let right =
            ["RIGHT", "Well doneRIGHT", "Also correct.", "right!", "+", "【正解】", "정답입니다"];
        let wrong = ["Wrong", "That is wrong.", "Not correct", "INCORRECT", "不正解", "Fails to A"];
        let talk = ["Right side dies.", "The correct move was at A.", "White lives.", ""];
        for (texts, expected) in
            [(&right[..], Some(Grade::Right)), (&wrong, Some(Grade::Wrong)), (&talk, None)]
        {
            texts.iter().for_each(|text| assert_eq!(grade(text), expected, "{text}"));
        }
    }

    #[test]
    fn a_forced_answer_is_no_call_to_play() {
        assert_eq!(side_called_on("White hanes. Now Black to kill"), Some(Color::Black));
        assert_eq!(side_called_on("This forces White to connect."), None);
    }
}
