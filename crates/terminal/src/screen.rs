//! Fitting the board, the panel beside it and the news into the terminal.

use console::measure_text_width;

const GAP: &str = "  ";
/// A narrower panel is no place for sentences.
const NARROWEST_PANEL: usize = 24;

pub(crate) struct Screen {
    /// Its last line repeats the letters, and goes first if room is short.
    pub board: Vec<String>,
    pub panel: Vec<String>,
    pub news: Vec<String>,
    /// Stays right above the prompt, where it is kept up to date.
    pub clocks: Option<String>,
}

impl Screen {
    /// All but the prompt, which takes the last row.
    pub fn fitted(mut self, (rows, columns): (usize, usize)) -> String {
        let room = rows.saturating_sub(1 + self.clocks.iter().len());
        let width = measure_text_width(&self.board[0]);
        let beside = columns.saturating_sub(width + GAP.len() + 1);
        let wrapped = |width: usize| -> Vec<String> {
            // A path must stay whole, to be copied.
            let options = textwrap::Options::new(width)
                .break_words(false)
                .word_splitter(textwrap::WordSplitter::NoHyphenation);
            self.news
                .iter()
                .flat_map(|text| textwrap::wrap(text, &options))
                .map(Into::into)
                .collect()
        };
        let (mut below, narrow) =
            (wrapped(columns.max(NARROWEST_PANEL)), wrapped(beside.max(NARROWEST_PANEL)));
        if self.board.len() + below.len() > room {
            if self.board.len() + below.len() == room + 1 || self.board.len() > room {
                self.board.pop();
            } else if beside >= NARROWEST_PANEL
                && narrow.len() <= room
                && narrow.iter().all(|line| measure_text_width(line) <= beside)
            {
                self.panel.push(String::new());
                self.panel.truncate(room - narrow.len());
                self.panel.extend(narrow);
                below.clear();
            } else if below.len() <= room {
                // Such as the help. The board comes back with the next screen.
                (self.board, self.panel) = (Vec::new(), Vec::new());
                below.extend((below.len() < room).then(|| "Press Enter to see the board.".into()));
            }
        }
        self.board.resize(self.board.len().max(self.panel.len()), " ".repeat(width));
        let panel = self.panel.into_iter().chain(std::iter::repeat(String::new()));
        let table = self
            .board
            .into_iter()
            .zip(panel)
            .map(|(row, text)| format!("{row}{GAP}{text}").trim_end().to_owned());
        table.chain(below).chain(self.clocks).map(|line| line + "\n").collect()
    }
}
