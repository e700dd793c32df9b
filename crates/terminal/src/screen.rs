//! Fitting the board, the panel beside it and the news into the terminal.

use console::measure_text_width;

const GAP: &str = "  ";
/// Sentences go beside the board only if there are this many columns for them.
const NARROWEST_PANEL: usize = 24;

pub(crate) struct Screen {
    /// The board's last line repeats the letters, and is the first to be left out.
    pub board: Vec<String>,
    pub panel: Vec<String>,
    pub news: Vec<String>,
    /// The clocks stay right above the prompt, where they are kept up to date.
    pub clocks: Option<String>,
}

impl Screen {
    /// The screen's text, which leaves the last row for the prompt.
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
                // A long text, such as the help, hides the board until the next screen.
                (self.board, self.panel) = (Vec::new(), Vec::new());
                if below.len() < room {
                    below.push("Press Enter to see the board.".into());
                }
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
