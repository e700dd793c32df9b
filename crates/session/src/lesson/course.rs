//! The lessons. The person always has Black. No term is used before a board has shown it, which a
//! test checks.

#[derive(Clone, Copy)]
pub struct Lesson {
    /// It is stored with the person's progress, and so must stay as it is.
    pub name: &'static str,
    pub title: &'static str,
    pub(super) steps: &'static [Step],
}

pub(super) struct Step {
    pub board: &'static str,
    pub text: &'static str,
    pub task: Task,
    /// What is said after a wrong try, and after the right one.
    pub hint: &'static str,
    pub praise: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Task {
    AnyStone,
    /// Each of these points is to be clicked.
    Find(&'static str),
    /// Black's and White's moves in turn. Black may have several, as in `A1/B1`. A last one after a
    /// `!` is to be tried, and is against the rules.
    Line(&'static str),
    CaptureGo,
}

pub const LESSONS: [Lesson; 7] = [
    Lesson { name: "liberties", title: "Stones and liberties", steps: &LIBERTIES },
    Lesson { name: "capture", title: "Capturing", steps: &CAPTURE },
    Lesson { name: "ko", title: "Ko", steps: &KO },
    Lesson { name: "eyes", title: "Two eyes", steps: &EYES },
    Lesson { name: "passing", title: "The end of a game", steps: &PASSING },
    Lesson { name: "counting", title: "Counting", steps: &COUNTING },
    Lesson { name: "capture-go", title: "Capture go", steps: &CAPTURE_GO },
];

const LIBERTIES: [Step; 4] = [
    Step {
        board: "
            . . . . .
            . . . . .
            . . . . .
            . . . . .
            . . . . .",
        text: "Two players, Black and White, take turns to put a stone on the board. You are Black. \
               A stone goes where two lines meet. Put one anywhere.",
        task: Task::AnyStone,
        hint: "Choose a place where two lines meet.",
        praise: "That is a move. A stone never slides to another place.",
    },
    Step {
        board: "
            . . . . .
            . . . . .
            . . X . .
            . . . . .
            . . . . .",
        text: "Four lines lead from this stone to an empty point. Those points are its liberties. \
               Choose all four.",
        task: Task::Find("C4 B3 D3 C2"),
        hint: "Follow a line from the stone, one step. A diagonal does not count.",
        praise: "Four liberties. A stone stays on the board as long as it has one.",
    },
    Step {
        board: "
            . . . . .
            . . . . .
            X O . . .
            . . . . .
            . . . . .",
        text: "The edge leaves a stone fewer liberties, and so does a white neighbour. Choose the \
               liberties of the black stone.",
        task: Task::Find("A4 A2"),
        hint: "Only an empty point right beside the black stone counts.",
        praise: "It has just two.",
    },
    Step {
        board: "
            . . . . .
            . O . . .
            . X X O .
            . . . . .
            . . . . .",
        text: "Stones of one colour that are joined by a line form a chain, and share their \
               liberties. Choose all the liberties of the black chain.",
        task: Task::Find("A3 C4 B2 C2"),
        hint: "Look for the empty points beside either black stone.",
        praise: "Four liberties, which the two stones have together.",
    },
];

const CAPTURE: [Step; 6] = [
    Step {
        board: "
            . . . . .
            . . X . .
            . X O X .
            . . . . .
            . . . . .",
        text: "The white stone has one liberty left. Put your stone there.",
        task: Task::Line("C2"),
        hint: "Find the last empty point beside the white stone.",
        praise: "A stone without a liberty is captured. It leaves the board, and is your prisoner.",
    },
    Step {
        board: "
            . . . . .
            . . . . .
            . X X X .
            X O O O X
            . X . X .",
        text: "A chain is captured all at once. Capture these three stones.",
        task: Task::Line("C1"),
        hint: "The three white stones have one liberty between them.",
        praise: "Three prisoners.",
    },
    Step {
        board: "
            . . . . .
            . . O . .
            . O X . .
            . . O . .
            . . . . .",
        text: "Now your own stone has only one liberty. That is called atari: White could capture it \
               next. Add a stone to it, to get more liberties.",
        task: Task::Line("D3"),
        hint: "Put a stone on your stone's last liberty.",
        praise: "Your chain has three liberties now. Always look whether a move has put you in atari.",
    },
    Step {
        board: "
            . . . . .
            . . X . .
            . X O . .
            X O . . .
            . . . . .",
        text: "Each white stone has two liberties. Find the move that puts both in atari, and then \
               capture the one that White does not save.",
        task: Task::Line("C2 D3 B1"),
        hint: "First take the liberty that both white stones have. Then look which is still in atari.",
        praise: "That was a double atari. White could save only one.",
    },
    Step {
        board: "
            . . . . .
            . . O . .
            . O . O .
            . . O . .
            . . . . .",
        text: "Try to put a stone in the middle of the white ones.",
        task: Task::Line("!C3"),
        hint: "Try the very centre of the board.",
        praise: "The rules forbid it: your stone would have no liberty.",
    },
    Step {
        board: "
            . . . . .
            . . . . .
            X X X X .
            O O O X .
            O . O X .",
        text: "There is one exception: you may play there if that captures. Capture the white chain.",
        task: Task::Line("B1"),
        hint: "White's last liberty is inside the chain.",
        praise: "The captured stones go first, and that gives your stone its liberties.",
    },
];

const KO: [Step; 2] = [
    Step {
        board: "
            . . . . .
            . X O . .
            X . X O .
            . X O . .
            . . . . .",
        text: "Your stone in the centre is in atari. To see what happens, leave it there and play \
               in the top right corner. When White has captured it, try to capture straight back.",
        task: Task::Line("E5 B3 !C3"),
        hint: "First play at E5, the top right corner. Then try C3, the centre.",
        praise: "You may not, or the two of you could capture back and forth for ever. This shape is \
                 a ko, and you must play somewhere else before you take it back.",
    },
    Step {
        board: "
            . . . . .
            . X O . .
            X O . O .
            . X O . .
            . . . . .",
        text: "You have played elsewhere, and White has not filled the ko. So you may take it now. \
               White must then play elsewhere. End the ko by filling it.",
        task: Task::Line("C3 D1 B3"),
        hint: "Capture at C3 first. Then play at B3, where the white stone was.",
        praise: "The ko is over, and you have won it.",
    },
];

const EYES: [Step; 4] = [
    Step {
        board: "
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . X X X X X .
            . X O O O X .
            . X O . O X .",
        text: "An empty point that a chain surrounds is an eye. White has one eye, and no other \
               liberty. Capture White.",
        task: Task::Line("D1"),
        hint: "Play in the eye. You may, because it captures.",
        praise: "One eye does not keep a chain safe.",
    },
    Step {
        board: "
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            X X X X X X X
            X O O O O O X
            X O . O . O X",
        text: "Now White has two eyes. Try to play in one.",
        task: Task::Line("!C1/E1"),
        hint: "Try one of the two empty points in the bottom row.",
        praise: "You may not, since White would still have the other. Stones with two eyes can never \
                 be captured: they are alive.",
    },
    Step {
        board: "
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            O O O O O O O
            O X X X X X O
            O X . . . X O",
        text: "Your chain surrounds three points. Make two eyes of them.",
        task: Task::Line("D1"),
        hint: "Which stone leaves two separate empty points?",
        praise: "Two eyes: your stones are alive.",
    },
    Step {
        board: "
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            X X X X X X X
            X O O O O O X
            X O . . . O X",
        text: "Here White would like to do the same. Take that point first. If White struggles, \
               capture.",
        task: Task::Line("D1 C1 E1"),
        hint: "Play where White would make two eyes. Later, look for White's last liberty.",
        praise: "Stones that are shut in and cannot make two eyes are dead: sooner or later they can \
                 be captured.",
    },
];

const FINISHED: &str = "
    . . X O .
    . . X O .
    . . X O .
    . . X O .
    . . X O .";

const PASSING: [Step; 2] = [
    Step {
        board: "
            . . X O .
            . . X O .
            . . X O .
            . . X O .
            . . . O .",
        text: "The empty points that only your stones surround are your territory, and whoever has \
               more wins. Your wall has a gap on the bottom edge, where White could come in. Close it.",
        task: Task::Line("C1"),
        hint: "Make your wall reach the edge.",
        praise: "Now the left side is your territory, and the right is White's.",
    },
    Step {
        board: FINISHED,
        text: "Nothing is left to gain. A stone in your own territory would only fill it, and one in \
               White's would be captured. So give up your turn, which is called a pass.",
        task: Task::Line("pass pass"),
        hint: "No stone helps here. Use the Pass button.",
        praise: "White passes too. Two passes in a row end the game.",
    },
];

const COUNTING: [Step; 3] = [
    Step {
        board: "
            . . X O . . .
            . . X O . . .
            . X X O . X .
            . X O O . . .
            . X O . . . .
            . X O O O O O
            . X X X X X X",
        text: "The game is over. First the dead stones come off the board, as prisoners. One stone \
               here could never make two eyes. Choose it.",
        task: Task::Find("F5"),
        hint: "Look for a stone that is all alone among the other colour.",
        praise: "It is dead, so White takes it without having to play.",
    },
    Step {
        board: FINISHED,
        text: "Then each side counts its territory. Here is the game that you ended. Choose every \
               point of yours.",
        task: Task::Find("A5 B5 A4 B4 A3 B3 A2 B2 A1 B1"),
        hint: "Count the empty points on your side of the wall. Stones do not count.",
        praise: "Ten points. Each prisoner would add one.",
    },
    Step {
        board: FINISHED,
        text: "Now count White's territory.",
        task: Task::Find("E5 E4 E3 E2 E1"),
        hint: "Count the empty points on White's side of the wall.",
        praise: "Five points, so you win by five. In a real game White is also given some points, \
                 called komi, because Black moves first.",
    },
];

const CAPTURE_GO: [Step; 1] = [Step {
    board: "
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .",
    text: "Your first game has a simple aim: whoever captures first wins. Before each move, look \
           whether any stone is in atari. White's stones are easiest to catch near the edge.",
    task: Task::CaptureGo,
    hint: "White has won this one. Try again, and count the liberties of your stones after each of \
           White's moves.",
    praise: "You have won! You are ready for a real game, in which territory decides. Tengen lets \
             you begin with four stones on the board, which is called a handicap.",
}];
