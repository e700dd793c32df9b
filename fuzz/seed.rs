//! Gives each target valid inputs to start from, in `corpus`.

use std::path::Path;
use std::{fs, io};

use tengen_net::tiny::{Design, Encoding};

const QUERIES: &str = r#"{"id":"a","moves":[["B","C3"],["W","pass"],["B","(1,1)"]],"initialStones":[["W","D4"]],"initialPlayer":"B","boardXSize":5,"boardYSize":4,"komi":6.5,"rules":"japanese","whiteHandicapBonus":"N","analyzeTurns":[0,3],"priorities":[1,-1],"includeOwnership":true,"includeMovesOwnership":true,"includePolicy":true,"analysisPVLen":3}
{"id":"b","moves":[],"boardXSize":3,"boardYSize":3,"rules":{"ko":"SIMPLE","suicide":true},"priority":2,"rank":"8k","avoidMoves":[{"player":"B","moves":["B2","pass"],"untilDepth":2}],"allowMoves":[],"reportDuringSearchEvery":0.1,"overrideSettings":{"maxTime":1,"reportAnalysisWinratesAs":"WHITE"}}
{"id":"c","action":"query_version"}
{"id":"d","action":"terminate","terminateId":"a","turnNumbers":[3]}"#;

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
    add("query", QUERIES.as_bytes())?;
    QUERIES.lines().try_for_each(|line| add("query", line.as_bytes()))
}
