//! A line's position as the teacher and the student are shown it.

use rand::Rng;
use rand::rngs::SmallRng;
use tengen_mcts::GameState;
use tengen_net::{Header, Input};
use tengen_puct::{CheapFeatures, Encoder, Profile, Purpose, RecentBoards, Symmetry};

use super::line::Line;

/// How often a position is shown without its history. The search hides it more often after a pass.
const NO_HISTORY: f64 = 0.04;
const NO_HISTORY_AFTER_PASS: f64 = 0.4;

/// What it takes to make a label of the teacher's output.
pub struct View {
    pub state: GameState,
    pub cheap: CheapFeatures,
    pub symmetry: Symmetry,
    /// The student's input, where it is not the teacher's.
    pub for_student: Option<Box<Input>>,
}

pub struct Viewer {
    teacher: Header,
    encoder: Encoder,
    /// Some teachers are shown other pass-alive areas than the engine will show the student.
    student_encoder: Option<Encoder>,
}

impl Viewer {
    pub fn new(teacher: &Header) -> Self {
        Self {
            teacher: teacher.clone(),
            encoder: Encoder::for_network(teacher),
            student_encoder: teacher.assumes_suicide.then(Encoder::default),
        }
    }

    /// Gives the teacher's input too. It is under a random symmetry, so that the teacher's bias for
    /// one orientation averages out.
    pub fn show(&mut self, line: &Line, random: &mut SmallRng) -> (View, Input) {
        let game = &line.game;
        let (past, state) = (RecentBoards::of(game), GameState::new(game, game.to_move()));
        let mut cheap = CheapFeatures::of(&state, Purpose::Raw);
        cheap.fit_to(&self.teacher, Profile::default());
        cheap.tell_advantage(game.to_move().sign() * line.black_advantage);
        if random.random_bool(if game.passes() > 0 { NO_HISTORY_AFTER_PASS } else { NO_HISTORY }) {
            cheap.hide_history();
        }
        let symmetry = Symmetry::new(random.random());
        let encode = |encoder: &mut Encoder| {
            let mut input = Input::default();
            encoder.encode(&past, &state, &cheap, symmetry, &mut input);
            input
        };
        let input = encode(&mut self.encoder);
        let for_student = self.student_encoder.as_mut().map(|encoder| Box::new(encode(encoder)));
        (View { state, cheap, symmetry, for_student }, input)
    }
}
