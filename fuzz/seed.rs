//! Gives each target valid inputs to start from, in `corpus`.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use tengen_fuzz::{InMemory, quick_engine};
use tengen_game::sgf::Tree;
use tengen_net::tiny::{Design, Encoding};
use tengen_runtime::{Effort, Network};
use tengen_session::Session;
use tengen_session::drill::{Card, Outcome, Progress, Recall};
use tengen_session::review::{Event, GameUnderReview, ReviewSession};

const QUERIES: &str = r#"{"id":"a","moves":[["B","C3"],["W","pass"],["B","(1,1)"]],"initialStones":[["W","D4"]],"initialPlayer":"B","boardXSize":5,"boardYSize":4,"komi":6.5,"rules":"japanese","whiteHandicapBonus":"N","analyzeTurns":[0,3],"priorities":[1,-1],"includeOwnership":true,"includeMovesOwnership":true,"includePolicy":true,"analysisPVLen":3}
{"id":"b","moves":[],"boardXSize":3,"boardYSize":3,"rules":{"ko":"SIMPLE","suicide":true},"priority":2,"rank":"8k","avoidMoves":[{"player":"B","moves":["B2","pass"],"untilDepth":2}],"allowMoves":[],"reportDuringSearchEvery":0.1,"overrideSettings":{"maxTime":1,"reportAnalysisWinratesAs":"WHITE"}}
{"id":"c","action":"query_version"}
{"id":"d","action":"terminate","terminateId":"a","turnNumbers":[3]}"#;

/// A drill from this day is due when the target asks for it.
const LONG_AGO: &str = "2030-01-01";
/// The first has variations, and the second is left to the reader.
const PROBLEMS: &str = "(;SZ[9]AW[ab:db][da]AB[ac:ec][ea:eb](;B[ai];W[ba])(;B[ba]C[Correct]))
(;SZ[9]PL[B]AB[ig][hh]AW[hf][hg][ih]TR[ih])";
/// Black could capture six stones at D1, and plays A7.
const BLUNDER: &str = "(;SZ[7]KM[0.5]PB[Ann]AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]
AW[ea:ec][fc][gc:gg][cd:df]PL[W];W[fg];B[aa];W[dg])";

fn main() -> io::Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut count = 0;
    let mut add = |target: &str, bytes: &[u8]| {
        count += 1;
        let folder = here.join("corpus").join(target);
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(count.to_string()), bytes))
    };
    for folder in fs::read_dir(here.join("../gtp-fixtures"))? {
        for file in fs::read_dir(folder?.path())? {
            let path = file?.path();
            let bytes = fs::read(&path)?;
            if path.extension().is_some_and(|extension| extension == "sgf") {
                add("sgf", &bytes)?;
                continue;
            }
            let text = String::from_utf8_lossy(&bytes);
            let lines = text.lines().map(|line| line.split(" -> ").next().unwrap_or(line));
            let commands: Vec<_> = lines.filter(|line| !line.starts_with('#')).collect();
            commands.chunks(8).try_for_each(|part| add("gtp", part.join("\n").as_bytes()))?;
        }
    }
    for file in fs::read_dir(here.join("../crates/game/tests/records"))? {
        add("sgf", &fs::read(file?.path())?)?;
    }
    for design in Design::all() {
        add("network", &design.with_widths(1, 1).file(Encoding::Binary))?;
    }
    add("network", &Design::convolutional(15).with_widths(1, 1).file(Encoding::Text))?;
    let header = [&b"TENGENPW"[..], &1_u32.to_le_bytes(), &2_u32.to_le_bytes(), &[0; 48]];
    add("weights", &[&header.concat()[..], &[0x81; 128]].concat())?;
    let problems = Card::all_in(PROBLEMS.as_bytes(), "book").into_iter().flatten();
    let failures = problems.map(|card| Outcome::Answered(card.into(), Recall::Failed));
    for outcome in failures.chain([Outcome::Reviewed(mistakes())]) {
        let mut store = InMemory(None);
        Progress::record(&mut store, &outcome, LONG_AGO).map_err(io::Error::other)?;
        add("drills", &store.0.unwrap_or_default())?;
    }
    for commands in include_str!("app-seeds.txt").split("\n\n") {
        add("app", commands.as_bytes())?;
    }
    add("query", QUERIES.as_bytes())?;
    QUERIES.lines().try_for_each(|line| add("query", line.as_bytes()))
}

fn mistakes() -> Vec<Card> {
    let (engine, effort) =
        (quick_engine(Some(Network::builtin())), Effort { visits: Some(20), time: None });
    let tree = Tree::parse(BLUNDER.as_bytes()).expect("a valid record");
    let game = Arc::new(GameUnderReview::new(tree, engine.game()).expect("a legal game"));
    let mut session =
        ReviewSession::new(engine.search_setup().clone(), effort, engine.game().clone());
    session.start(game.clone()).expect("no other review is running");
    let Some(Event::Finished { review }) = session.finish_work().pop() else {
        panic!("the review has failed");
    };
    Card::of_mistakes(&game, &review.findings, None)
}
