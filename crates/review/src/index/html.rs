//! The index as a page without scripts. All text from a review goes through `escaped`.

use html_escape::encode_safe as escaped;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tengen_board::Color;

use super::chart::{chart, window};
use super::entry::{Entry, Mean, Side};
use crate::page::THEME;
use crate::phase::Phase;

const HTML: &str = include_str!("../../page/index.html");
const STYLE: &str = include_str!("../../page/index.css");
const PHASES: [&str; 3] = ["Opening", "Middle game", "Endgame"];
const MISTAKES_LISTED: usize = 10;
const UNSAFE_IN_A_LINK: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

pub(super) fn page(entries: &[Entry], player: Option<&str>) -> String {
    let color_of = |entry: &Entry| {
        Color::BOTH
            .into_iter()
            .find(|&color| player.is_some() && entry.sides[color].name.as_deref() == player)
    };
    let own: Vec<_> = entries.iter().filter_map(|entry| Some((entry, color_of(entry)?))).collect();
    let about = player.map(|name| progress(name, &own) + &mistakes(&own)).unwrap_or_default();
    let rows: String = entries.iter().rev().map(row).collect();
    let body = format!(
        r#"<h1>{} reviewed</h1>
<main>{about}
<section class="card" id="games"><h2>Games, latest first</h2><table>
<tr><th>Game<th>Result<th>Points lost a move, Black and White</tr>
{rows}</table></section></main>"#,
        games(entries.len())
    );
    HTML.replacen("/* style */", &[THEME, STYLE].concat(), 1).replacen("<!-- body -->", &body, 1)
}

fn progress(name: &str, own: &[(&Entry, Color)]) -> String {
    let sides: Vec<&Side> = own.iter().map(|&(entry, color)| &entry.sides[color]).collect();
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
<small>{} a move over {}; lower is better.{smoothing}</small></section>"#,
        escaped(name),
        legend.collect::<String>(),
        chart(&sides),
        number(Mean::of(sides.iter().flat_map(|side| side.losses))),
        games(sides.len()),
    )
}

fn mistakes(own: &[(&Entry, Color)]) -> String {
    let slips = own.iter().flat_map(|&(entry, color)| {
        entry.sides[color].worst.iter().map(move |slip| (entry, color, slip))
    });
    let mut slips: Vec<_> = slips.collect();
    slips.sort_by(|a, b| b.2.points_lost.total_cmp(&a.2.points_lost));
    let items = slips.into_iter().take(MISTAKES_LISTED).map(|(entry, color, slip)| {
        format!(
            r#"<li><span class="bad">−{:.1}</span> <a href="{}#move={number}">Move {number} against {}</a> <small>{} {} → {}. {}</small>"#,
            slip.points_lost,
            link(entry),
            name(entry, color.opponent()),
            escaped(&entry.date),
            escaped(&slip.played),
            escaped(&slip.best),
            escaped(&slip.reason),
            number = slip.number,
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

fn row(entry: &Entry) -> String {
    let [black, white] = Color::BOTH.map(|color| name(entry, color));
    let losses = Color::BOTH.map(|color| number(Mean::of(entry.sides[color].losses))).join(" · ");
    let facts = [&entry.date, &entry.board, entry.page.trim_end_matches(".html")];
    let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).map(escaped).collect();
    format!(
        "<tr><td><a href=\"{}\">{black} against {white}</a> <small>{}</small><td>{}<td>{losses}</tr>\n",
        link(entry),
        facts.join(" · "),
        escaped(&entry.result),
    )
}

fn name(entry: &Entry, color: Color) -> String {
    entry.sides[color]
        .name
        .as_ref()
        .map_or(color.to_string(), |name| format!("<bdi>{}</bdi>", escaped(name)))
}

fn link(entry: &Entry) -> String {
    utf8_percent_encode(&entry.page, UNSAFE_IN_A_LINK).to_string()
}

fn number(mean: Mean) -> String {
    mean.value().map_or("–".into(), |value| format!("{value:.1}"))
}

fn games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}
