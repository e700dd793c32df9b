//! A game's events as they are said to the player.

use tengen_board::Color;
use tengen_game::Outcome;
use tengen_session::game::{Advice, Event, Grade, Judgement, Refusal, Suggestion, Tally};
use tengen_session::wire::Side;

/// What to say of an event, if the board and the prompt do not show it already.
pub(crate) fn event(event: &Event, human: Side) -> Option<String> {
    Some(match event {
        Event::Played { side, .. } if *side == human => return None,
        Event::Played { vertex, .. } if vertex.0 == "pass" => "Tengen passes.".into(),
        Event::Played { vertex, .. } => format!("Tengen plays {vertex}."),
        Event::EngineResigned => "Tengen resigns.".into(),
        Event::PlayingOn => "Tengen plays on to the end.".into(),
        Event::Undone { moves: 1 } => "Your last move is taken back.".into(),
        Event::Undone { moves } => format!("Your last {moves} moves are taken back."),
        Event::Hint { line, lead: points } => {
            let moves: Vec<_> = line.iter().map(|vertex| vertex.0.as_str()).collect();
            let first = moves.first().unwrap_or(&"pass");
            format!("Hint: {first}, and {}. The line: {}", lead(*points), moves.join(" "))
        }
        Event::Score { lead: points, win_rate, .. } => {
            let (lead, percent) = (lead(*points), 100.0 * win_rate);
            format!("With best play {lead}, and you win {percent:.0}% of the time.")
        }
        Event::Judgement(judged) => judgement(judged, human),
        Event::SearchFailed { cause } => format!("The search failed: {cause}."),
        Event::Agreed(tally) => count(tally),
        Event::Disputed => "Play goes on. Two more passes bring a new count.".into(),
        Event::Notice { text } => text.clone(),
        Event::Refused { refusal: refused } => refusal(refused),
        Event::Redone { .. } | Event::Ended { .. } | Event::Record { .. } | Event::State(_) => {
            return None;
        }
    })
}

fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::NoSuchPoint { vertex } => format!("{vertex} is not on this board."),
        Refusal::Illegal { vertex, cause } => format!("{vertex} is not allowed: {cause}."),
        Refusal::NotYourTurn => "It is not your turn.".into(),
        Refusal::QuestionOpen => "First answer yes or no.".into(),
        Refusal::NoQuestion | Refusal::NotCounting => {
            "The game is counted after two passes.".into()
        }
        Refusal::NoStoneToMark => "There is no stone to mark. To play on, first answer no.".into(),
        Refusal::NothingToUndo => "You have no move to take back.".into(),
        Refusal::NothingToRedo => "There is no move to play again.".into(),
        Refusal::Setting { cause } => format!("No change: {cause}."),
        Refusal::GameOver => "The game is over.".into(),
    }
}

pub(crate) fn judgement(Judgement { vertex, grade, .. }: &Judgement, human: Side) -> String {
    match grade {
        Grade::Good => format!("{vertex} is a good move."),
        Grade::Playable { better } => {
            format!("{vertex} is playable. Tengen likes {better} a little better.")
        }
        Grade::Doubtful { loss, better } => {
            let loss = points(loss.round());
            format!(
                "{vertex} may lose about {loss}, but Tengen is not sure. {better} looks better."
            )
        }
        Grade::Mistake { loss, better, reply, reason } => {
            let mut text = format!("{vertex} loses about {}.", points(loss.round()));
            if let Some(reason) = reason {
                text += &format!(" {}", reason.text);
            }
            if let Some(reply) = reply {
                text += &format!(" {} would reply at {reply}.", Color::from(human).opponent());
            }
            format!("{text} {better} is better.")
        }
    }
}

pub(crate) fn advice(Advice { won, played, next, rematch }: &Advice) -> String {
    let mut text =
        format!("You have won {won} of {played}. For a close game, try: {}", command_line(next));
    if let Some(rematch) = rematch {
        text += &format!("\nOr with stones: {}", command_line(rematch));
    }
    text
}

fn command_line(&Suggestion { width, height, rank, handicap }: &Suggestion) -> String {
    let size = if width == height { width.to_string() } else { format!("{width}x{height}") };
    let handicap = match handicap {
        0 => String::new(),
        1.. => format!(" --handicap {handicap}"),
        _ => format!(" --handicap {} --color white", -handicap),
    };
    format!("tengen play --size {size} --rank {rank}{handicap}")
}

/// Points to a tenth, as in `1 point` and `2.5 points`.
fn points(amount: f32) -> String {
    let rounded = (10.0 * amount).round() / 10.0;
    format!("{rounded} point{}", if rounded == 1.0 { "" } else { "s" })
}

/// The player's lead, as in `you are 3 points behind`.
fn lead(lead: f32) -> String {
    match lead {
        0.05.. => format!("you are {} ahead", points(lead)),
        ..=-0.05 => format!("you are {} behind", points(-lead)),
        _ => "the game is even".into(),
    }
}

pub(crate) fn count(tally: &Tally) -> String {
    let black = points(tally.black_points as f32);
    format!("Black has {black}, White {} {:+}.", tally.white_points, tally.white_bonus)
}

pub(crate) fn result(result: Outcome, human: Side) -> String {
    let winner = match result.winner() {
        Some(color) if color == human.into() => "You win",
        Some(_) => "Tengen wins",
        None if result == Outcome::Draw => return "The game is a draw.".into(),
        None => return "The game has no result.".into(),
    };
    let how = match result {
        Outcome::Points(_, 1.0) => "by 1 point".into(),
        Outcome::Points(_, margin) => format!("by {margin} points"),
        Outcome::Time(_) => "on time".into(),
        _ => "by resignation".into(),
    };
    format!("{winner} {how} ({result}).")
}

#[cfg(test)]
mod tests {
    use tengen_session::wire::Vertex;

    use super::*;

    #[test]
    fn an_unconfirmed_loss_is_named_with_its_doubt() {
        let grade = Grade::Doubtful { loss: 13.2, better: Vertex("E5".into()) };
        let judged = Judgement { vertex: Vertex("A1".into()), line: Vec::new(), grade };
        assert_eq!(
            judgement(&judged, Side::Black),
            "A1 may lose about 13 points, but Tengen is not sure. E5 looks better."
        );
    }

    #[test]
    fn the_next_game_is_suggested_as_a_command_line() {
        let game = |rank: &str, handicap| Suggestion {
            width: 19,
            height: 19,
            rank: rank.parse().unwrap(),
            handicap,
        };
        let rematch = Some(game("10k", 2));
        assert_eq!(
            advice(&Advice { won: 0, played: 1, next: game("12k", 0), rematch }),
            "You have won 0 of 1. For a close game, try: tengen play --size 19 --rank 12k\n\
             Or with stones: tengen play --size 19 --rank 10k --handicap 2"
        );
        assert!(command_line(&game("5d", -3)).ends_with("--rank 5d --handicap 3 --color white"));
    }

    #[test]
    fn numbers_are_said_as_people_say_them() {
        assert_eq!(
            [1.04, -0.5, 0.04].map(lead),
            ["you are 1 point ahead", "you are 0.5 points behind", "the game is even"]
        );
        assert_eq!(
            result(Outcome::Points(Color::Black, 1.0), Side::Black),
            "You win by 1 point (B+1)."
        );
    }
}
