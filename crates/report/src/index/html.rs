//! The index as a page without scripts. All text from a review goes through `escaped`.

use html_escape::encode_safe as escaped;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tengen_board::Color;
use tengen_session::app::CostlyKind;
use tengen_session::review::Phase;
use tengen_storage::reviews::{Entry, Mean, Side};

use super::chart::{chart, window};
use super::date::Dates;
use super::players;

const PHASES: [&str; 3] = ["Opening", "Middle game", "Endgame"];
const MISTAKES_LISTED: usize = 10;
const UNSAFE_IN_A_LINK: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// `deleted` is the number of games that are left out because their records are gone.
pub(super) fn page(
    entries: &[Entry],
    player: Option<&str>,
    dates: &Dates,
    deleted: usize,
) -> String {
    let is_mixed = entries.iter().any(|entry| entry.method.network != entries[0].method.network);
    let about = player.map_or_else(String::new, |name| {
        let own = players::games_of(entries, name);
        progress(name, &own) + &kinds(&own) + &mistakes(&own, is_mixed)
    });
    let rows: String = entries.iter().rev().map(|entry| row(entry, is_mixed)).collect();
    let mut notes = String::new();
    if dates.is_guessed {
        let month = if dates.is_month_first { "January" } else { "February" };
        notes += &format!(
            "<p><small>A date such as 01/02/2024 is taken to be in {month}. Written as 2024-02-01, it leaves no doubt.</small></p>"
        );
    }
    if deleted > 0 {
        notes += &format!("<p><small>Not listed: {} since deleted.</small></p>", games(deleted));
    }
    let body = format!(
        r#"<h1>{} reviewed</h1>
<main>{about}
<section class="card" id="games"><h2>Games, latest first</h2><table>
<tr><th>Game<th>Result<th>Points lost a move, Black and White</tr>
{rows}</table>{notes}</section></main>"#,
        games(entries.len())
    );
    tengen_page::index_page(&body)
}

fn progress(name: &str, own: &[(&Entry, Color)]) -> String {
    let charted = players::comparable(own);
    let others = match own.len() - charted.len() {
        0 => String::new(),
        others => format!(
            " All were {}. Not in the chart: {} reviewed otherwise.",
            escaped(&reviewer(charted[0].0)),
            games(others)
        ),
    };
    let sides: Vec<&Side> = charted.iter().map(|&(entry, color)| &entry.sides[color]).collect();
    let legend = Phase::ALL.into_iter().zip(PHASES).map(|(phase, title)| {
        let mean = Mean::of(sides.iter().map(|side| side.losses[phase as usize]));
        format!(r#"<span class="{}">{title} {}</span> "#, phase.name(), number(mean))
    });
    let smoothing = match window(sides.len()) {
        1 => String::new(),
        window => format!(" Each dot is the mean of {window} games in a row."),
    };
    format!(
        r#"<section class="card"><h2><bdi id="player">{}</bdi>: points lost a move</h2><p id="legend">{}</p>{}
<small>{} a move over {}; lower is better.{smoothing}{others}</small></section>"#,
        escaped(name),
        legend.collect::<String>(),
        chart(&charted),
        number(Mean::of(sides.iter().flat_map(|side| side.losses))),
        games(sides.len()),
    )
}

fn kinds(own: &[(&Entry, Color)]) -> String {
    let item = |CostlyKind { title, mistakes, points_lost }| {
        let times = if mistakes == 1 { "once".into() } else { format!("{mistakes} times") };
        format!(r#"<li><span class="bad">−{points_lost:.0}</span> {title} <small>{times}</small>"#)
    };
    let items: String = players::costly_kinds(own).into_iter().map(item).collect();
    if items.is_empty() {
        return items;
    }
    format!(
        r#"<section class="card" id="kinds"><h2>What costs most</h2><ol>{items}</ol></section>"#
    )
}

fn mistakes(own: &[(&Entry, Color)], is_mixed: bool) -> String {
    let all = own.iter().flat_map(|&(entry, color)| {
        entry.sides[color].worst.iter().map(move |mistake| (entry, color, mistake))
    });
    let mut all: Vec<_> = all.collect();
    all.sort_by(|a, b| b.2.points_lost.total_cmp(&a.2.points_lost));
    let items = all.into_iter().take(MISTAKES_LISTED).map(|(entry, color, mistake)| {
        let reviewer = if is_mixed { format!(" ({})", reviewer(entry)) } else { String::new() };
        format!(
            r#"<li><span class="bad">−{:.1}</span> <a href="{}#move={number}">Move {number} against {}</a> <small>{} {} → {}. {}{}</small>"#,
            mistake.points_lost,
            link(entry),
            name(entry, color.opponent()),
            escaped(&entry.date),
            escaped(&mistake.played),
            escaped(&mistake.best),
            escaped(&mistake.reason),
            escaped(&reviewer),
            number = mistake.number,
        )
    });
    let items: Vec<_> = items.collect();
    let list = if items.is_empty() {
        "<p>None found.</p>".into()
    } else {
        format!("<ol>{}</ol>", items.join("\n"))
    };
    format!(r#"<section class="card" id="worst"><h2>Worst mistakes</h2>{list}</section>"#)
}

fn row(entry: &Entry, is_mixed: bool) -> String {
    let [black, white] = Color::BOTH.map(|color| name(entry, color));
    let losses = Color::BOTH.map(|color| number(Mean::of(entry.sides[color].losses))).join(" · ");
    let board = format!("{}×{}", entry.size.0, entry.size.1);
    let reviewer = if is_mixed { reviewer(entry) } else { String::new() };
    let facts = [&entry.date, &board, entry.page.trim_end_matches(".html"), &reviewer];
    let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).map(escaped).collect();
    format!(
        "<tr><td><a href=\"{}\">{black} against {white}</a> <small>{}</small><td>{}<td>{losses}</tr>\n",
        link(entry),
        facts.join(" · "),
        escaped(&entry.result),
    )
}

fn reviewer(entry: &Entry) -> String {
    match &entry.method.network {
        Some(network) => format!("reviewed with {network}"),
        None => "reviewed without a network".into(),
    }
}

fn name(entry: &Entry, color: Color) -> String {
    entry.sides[color]
        .name
        .as_ref()
        .map_or(color.to_string(), |name| format!("<bdi>{}</bdi>", escaped(name)))
}

pub(super) fn link(entry: &Entry) -> String {
    utf8_percent_encode(&entry.page, UNSAFE_IN_A_LINK).to_string()
}

fn number(mean: Mean) -> String {
    mean.value().map_or("–".into(), |value| format!("{value:.1}"))
}

fn games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}
