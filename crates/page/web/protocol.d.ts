// Generated from the types of tengen-session, by `UPDATE_TYPES=1 cargo test -p tengen-session typescript`.

/**
 * How many drills there are.
 */
export type Agenda = { due: number, later: number,
/**
 * The date of the first of the later ones.
 */
next: string | null, };

export type Analysis = { node: number, outlook: Outlook, visits: number,
/**
 * The best move comes first.
 */
candidates: Array<Candidate>,
/**
 * How surely Black gets each point, from -1 to 1, row by row from the top left.
 */
black_ownership: Array<number>,
/**
 * Whether the komi is too far beyond what the network has learnt for the lead to be trusted.
 */
komi_misjudged: boolean, is_finished: boolean, };

export type AppCommand = { "type": "open", view: View, } | { "type": "new_game", terms: Terms, } | { "type": "new_board", width: number, height: number, } | { "type": "import", name: string, base64: string, } | { "type": "paste", text: string, } | { "type": "open_link", packed: string, address: string, } | { "type": "import_problems", name: string, files: Array<ProblemFile>, } | { "type": "drill", command: DrillCommand, } | { "type": "lesson", command: LessonCommand, } | { "type": "game", command: GameCommand, } | { "type": "study", command: StudyCommand, } | { "type": "save" } | { "type": "discard" } | { "type": "download" } | { "type": "share", what: Shared, } | { "type": "review" } | { "type": "cancel_review" } | { "type": "export", format: Format, } | { "type": "delete", name: string, } | { "type": "install", name: string, } | { "type": "remove", name: string, } | { "type": "set_preferences", preferences: Preferences, };

export type AppEvent = { "type": "welcome",
/**
 * What a tab shows that was given no address.
 */
start: View,
/**
 * What a new game can choose from. The weakest rank comes first.
 */
ranks: Array<string>, rules: Array<string>, most_file_bytes: number, } | { "type": "preferences", preferences: Preferences,
/**
 * The terms of the last game, and those that its result suggests for the next.
 */
last: Terms, suggested: Terms | null,
/**
 * The name of the latest unfinished game.
 */
adjourned: string | null, } | { "type": "networks", networks: Array<NetworkEntry>,
/**
 * The one that analyses, unless playouts do.
 */
in_use: string | null, } | { "type": "opened", view: View, } | { "type": "not_opened", reason: string, } | { "type": "created", view: View, } | { "type": "game_status" } & GameStatus | { "type": "game", event: GameEvent, } | { "type": "record_status" } & RecordStatus | { "type": "study", event: StudyEvent, } | { "type": "list", listing: Listing, results: Array<GradedGame>, } | { "type": "practice" } & Practice | { "type": "drill", event: DrillEvent, } | { "type": "lesson" } & LessonState | { "type": "download" } & Download | { "type": "link", packed: string, address: string, } | { "type": "notice", text: string, } | { "type": "refused", reason: string, };

export type Attempt = { guess: Guess,
/**
 * The move, and the best play after it.
 */
line: Line, };

export type BetterMove = { move: Vertex,
/**
 * The line begins with the move itself.
 */
line: Array<Vertex>, black_win_rate: number, black_lead: number, };

export type Candidate = { vertex: Vertex,
/**
 * What it loses against the best move.
 */
points_lost: number, visits: number, line: Line, };

/**
 * Why a mistake lost points.
 */
export type Cause = {
/**
 * The name of a [`CauseKind`](tengen_judge::CauseKind).
 */
kind: string, point: Vertex | null, text: string,
/**
 * Whether what it says of a group has been read out.
 */
proved: boolean,
/**
 * The stones in question.
 */
stones: Array<Vertex>, };

/**
 * A mistake in brief. One that is told early may yet be left out of the list, which has only the worst
 * of each fight, or be lent the reason of another.
 */
export type CheckedMistake = { number: number, vertex: Vertex, best: Vertex, points_lost: number, reason: string | null, };

/**
 * What a clock shows at one moment. All times are in seconds.
 */
export type ClockReading = { "type": "main_time", seconds: number, } | { "type": "before_byo_yomi", seconds: number, periods: number, period: number, } | { "type": "byo_yomi", seconds: number, periods: number, } | { "type": "canadian", seconds: number, stones: number, };

/**
 * Each side's time. All times are in seconds.
 */
export type ClockTerms = { main: number, overtime: Overtime | null, };

/**
 * What one kind of mistake has cost a player in all their games.
 */
export type CostlyKind = { title: string, mistakes: number, points_lost: number, };

/**
 * A position. Its strings have one character for each point, row by row from the top left.
 */
export type Diagram = {
/**
 * `X` is a black stone, `O` a white one and `.` an empty point.
 */
stones: string,
/**
 * The digits run from `0` for White's point to `8` for Black's.
 */
owners: string,
/**
 * Black's prisoners, and White's.
 */
prisoners: [number, number],
/**
 * What the record says here.
 */
comment: string, marks: Array<Mark>, };

/**
 * A file for the browser to save.
 */
export type Download = { name: string, text: string, };

export type DrillCommand = { "type": "play", vertex: Vertex, } | { "type": "undo", count: number, } | { "type": "hint" } | { "type": "give_up" } | { "type": "retry" } | { "type": "next" } | { "type": "drop" } | { "type": "quit" };

export type DrillEvent = { "type": "problem", number: number, of: number, title: string, warnings: Array<string>, } | { "type": "skipped", number: number, reason: string, } | { "type": "question", position: MarkedBoard, player: Side, task: string, } | { "type": "played", position: MarkedBoard, } | { "type": "reply", vertex: Vertex, } | { "type": "comment", text: string, } | { "type": "remark", text: string, } | { "type": "hint", vertex: Vertex | null, text: string, } | { "type": "ended" } & Ending | { "type": "refused", reason: string, } | { "type": "score", solved: number, failed: number, unjudged: number, };

/**
 * What is known of a move, or of a whole attempt. The last two are estimates.
 */
export type DrillGrade = "works" | "fails" | "likely" | "doubtful";

export type Edit = { "type": "play", line: Array<Turn>, vertex: Vertex | null, } | { "type": "set_up", vertex: Vertex, side: Side, } | { "type": "switch_turn" } | { "type": "mark", vertex: Vertex, symbol: Symbol, } | { "type": "comment", seen: string, text: string, } | { "type": "delete" } | { "type": "promote" };

export type Ending = { grade: DrillGrade, position: MarkedBoard,
/**
 * The verdict, on whose word it is, and the move that was missed.
 */
text: string,
/**
 * Lines from the position of the first question.
 */
lines: Array<TitledLine>, };

/**
 * The game's particulars, and a judgement of each player and each move.
 */
export type Findings = { width: number, height: number, rules: string, komi: number, handicap: number, date: string | null, result: string | null,
/**
 * Whether the last lead is the count of a finished game.
 */
counted: boolean, network: string | null,
/**
 * What was repaired in the record, and whether memory ran short.
 */
warnings: Array<string>, black: Player, white: Player, start: Outlook, moves: Array<ReviewedMove>, };

/**
 * A move that involves no choice worth judging.
 */
export type Formality = "handicap" | "closing_pass";

/**
 * The forms in which a review is exported.
 */
export type Format = "page" | "sgf";

export type GameCommand = { "type": "play", vertex: Vertex, } | { "type": "undo", moves: number, } | { "type": "redo", moves: number, } | { "type": "hint" } | { "type": "score" } | { "type": "judge", vertex: Vertex, } | { "type": "answer", yes: boolean, } | { "type": "mark", vertex: Vertex, dead: boolean | null, } | { "type": "set_strength", strength: string, } | { "type": "resign" } | { "type": "quit" } | { "type": "state" } | { "type": "record" };

export type GameEvent = { "type": "played", side: Side, vertex: Vertex, } | { "type": "engine_resigned" } | { "type": "playing_on" } | { "type": "undone", moves: number, } | { "type": "redone", moves: number, } | { "type": "hint", line: Array<Vertex>, lead: number, } | { "type": "score", lead: number, win_rate: number, owners: Array<Side | null>, } | { "type": "judgement" } & Judgement | { "type": "search_failed", cause: string, } | { "type": "agreed" } & Tally | { "type": "disputed" } | { "type": "ended", result: string, } | { "type": "notice", text: string, } | { "type": "refused", refusal: Refusal, } | { "type": "record", sgf: string, graded: GradedGame | null, } | { "type": "state" } & GameState;

/**
 * The particulars of a game.
 */
export type GameInfo = {
/**
 * Each player's name and rank.
 */
black: string, white: string, result: string | null, date: string | null, rules: string | null, komi: number,
/**
 * What was corrected or passed over in the record.
 */
warnings: Array<string>, };

export type GamePhase = { "type": "human_to_move" } | { "type": "engine_to_move" } | { "type": "counting" } | { "type": "over", result: string, };

export type GamePlayer = { side: Side, prisoners: number,
/**
 * The player's clock, if the game has a time limit.
 */
clock: ClockReading | null, };

export type GameState = { width: number, height: number,
/**
 * Each point's stone, row by row from the top left.
 */
stones: Array<Side | null>, last_move: Vertex | null,
/**
 * How many moves have been made.
 */
moves: number,
/**
 * The name of the rules, if they have one.
 */
rules: string | null, komi: number, human: GamePlayer, engine: GamePlayer, strength: string,
/**
 * Whether the result will not count towards the person's grade.
 */
is_practice: boolean, phase: GamePhase, question: Question | null, work: Work | null, };

/**
 * How a game is kept.
 */
export type GameStatus = { name: string,
/**
 * Why its last move is not saved, if it is not.
 */
trouble: string | null, };

/**
 * A move against the best of the others. A loss is in points.
 */
export type Grade = { "type": "good" } | { "type": "playable", better: Vertex, } | { "type": "doubtful", loss: number, better: Vertex, } | { "type": "mistake", loss: number, better: Vertex, reply: Vertex | null, reason: Cause | null, };

/**
 * A result that counts. `results.json` holds these fields.
 */
export type GradedGame = { width: number, height: number,
/**
 * Tengen's rank. A game against one that this release does not know is kept, but not weighed.
 */
rank: string,
/**
 * The worth in stones of the handicap and komi that the person took, or gave if negative.
 */
stones: number, won: boolean, };

export type Graph = {
/**
 * How the game stands after each number of moves, as far as that is known.
 */
outlooks: Array<Outlook | null>,
/**
 * The numbers of the listed mistakes on this line.
 */
mistakes: Array<number>, };

export type GroupAnswer = { first: Side,
/**
 * The group's fate with its certainty, as in `dead (proved)`.
 */
conclusion: string,
/**
 * Whether that side gets its way even by playing elsewhere.
 */
needs_no_move: boolean,
/**
 * In a ko, the side that wins it if neither has a threat.
 */
ko_favours: Side | null, line: Line,
/**
 * The points beyond the margin within which a proof holds.
 */
frame: Array<Vertex>, };

export type GroupQuestion = {
/**
 * Such as `White's group at B2`.
 */
name: string, stones: Array<Vertex>,
/**
 * The side to move comes first. The question is open until there are two.
 */
answers: Array<GroupAnswer>, };

/**
 * What a guess is worth. A loss is in points, against the best move.
 */
export type Guess = { "type": "being_judged" } | { "type": "best" } | { "type": "good" } | { "type": "too_close_to_call" } | { "type": "played", loss: number, } | { "type": "worse", loss: number, reason: string | null, };

/**
 * What a review says of one move.
 */
export type JudgedMove = { judgement: ReviewedMove,
/**
 * The node before the move, and its stones. All the lines begin there.
 */
before: number, stones_before: Array<Side | null>,
/**
 * The line of each better move, or else of the best one.
 */
better: Array<Line>,
/**
 * For a mistake, the move and how it is punished.
 */
refutation: Line | null, };

/**
 * What a move is worth.
 */
export type Judgement = { vertex: Vertex,
/**
 * The move, and the best play after it.
 */
line: Array<Vertex>, grade: Grade, };

export type LessonCommand = { "type": "choose", vertex: Vertex, } | { "type": "next" } | { "type": "again" };

/**
 * All that there is to show.
 */
export type LessonState = { title: string,
/**
 * The step's number from 1, and how many there are.
 */
step: number, steps: number, text: string, position: MarkedBoard,
/**
 * The boards on the way there since the last command, to be shown for a moment each.
 */
on_the_way: Array<MarkedBoard>,
/**
 * What came of the last command.
 */
response: string | null, status: LessonStatus,
/**
 * The name of the lesson after this one.
 */
next: string | null, };

export type LessonStatus = "playing" | "may_pass" | "pointing" | "lost" | "done";

/**
 * Moves that follow one another from some position.
 */
export type Line = Array<Step>;

export type ListedGame = { place: Place, black: string, white: string, date: string, result: string, width: number, height: number, moves: number,
/**
 * Whether it is an unfinished game against Tengen.
 */
is_adjourned: boolean, is_reviewed: boolean,
/**
 * The [ids](crate::drill::Card::id) of the problems that it sets, if it is no game.
 */
problems: Array<string>,
/**
 * Why it cannot be read, if it cannot.
 */
flaw: string | null, };

export type ListedLesson = { name: string, title: string, is_done: boolean, };

export type ListedMistake = { number: number,
/**
 * The numbers of that player's smaller mistakes in the same fight.
 */
repeats: Array<number>, };

export type ListedSet = { set: Set, title: string, problems: number, solved: number, };

export type Listing = {
/**
 * Where the games are, in words for the person.
 */
whereabouts: string, games: Array<ListedGame>,
/**
 * Whether there are more than a list can hold.
 */
is_cut_short: boolean, trend: Trend, };

export type Mark = { vertex: Vertex, symbol: Symbol, };

/**
 * The stones on the board.
 */
export type MarkedBoard = {
/**
 * From the top, with `X` for Black, `O` for White and `.` for an empty point.
 */
rows: Array<string>, last_move: Vertex | null, marks: Array<Mark>, };

/**
 * What only a mistake has.
 */
export type MistakeDetails = {
/**
 * The opponent's answer, and how the game goes on from there.
 */
refutation: Array<Vertex>,
/**
 * The moves that would have saved at least half of the loss, the best first.
 */
better: Array<BetterMove>,
/**
 * Every move that was searched.
 */
candidates: Array<SearchedMove>, cause: Cause | null, };

export type MistakeEntry = { node: number,
/**
 * The numbers of that player's smaller mistakes in the same fight.
 */
repeats: Array<number>, number: number, vertex: Vertex, best: Vertex, points_lost: number, reason: string | null, };

export type NetworkEntry = { name: string, megabytes: number,
/**
 * What it is good for, and the address of its licence, if it is from the catalogue.
 */
suits: string | null, licence: string | null, state: NetworkState, };

export type NetworkState = { "type": "absent" } | { "type": "elsewhere", address: string, } | { "type": "installing", share: number, } | { "type": "failed", reason: string, } | { "type": "installed" };

/**
 * How a position stands.
 */
export type Outlook = { black_win_rate: number, black_lead: number, };

export type Overtime = { "type": "byo_yomi", periods: number, period: number, } | { "type": "canadian", stones: number, period: number, } | { "type": "fischer", increment: number, };

export type Phase = "opening" | "middle" | "endgame";

/**
 * Where a game is kept.
 */
export type Place = {
/**
 * The name of its file. A board that has not been saved yet has an empty one.
 */
name: string,
/**
 * Its number in that file, from 1.
 */
game: number, };

export type Player = { name: string | null, rank: string | null,
/**
 * The least loss, in points, that counts as this player's mistake.
 */
margin: number,
/**
 * Whether the player seems too strong for the network.
 */
stronger: boolean,
/**
 * The share of the player's moves that the network would have thought of.
 */
agreement: number | null,
/**
 * The worst mistakes, the largest first.
 */
worst: Array<ListedMistake>, };

export type Position = { node: number,
/**
 * Where the node is, in a form that opens the record here again.
 */
address: string, width: number, height: number,
/**
 * Each point's stone, row by row from the top left.
 */
stones: Array<Side | null>, to_move: Side,
/**
 * The node's own move, and how many have been played with it.
 */
last_move: Turn | null, moves: number,
/**
 * The moves that follow in the record, the main one first.
 */
next_moves: Array<Turn>, is_first: boolean, is_last: boolean, is_in_a_variation: boolean, can_undo: boolean,
/**
 * Black's prisoners, and White's.
 */
prisoners: [number, number], comment: string, marks: Array<Mark>,
/**
 * Why the board shows an earlier position, if the record cannot be followed to here.
 */
flaw: string | null, tree: Array<TreeNode>,
/**
 * What the review says of the node's move.
 */
judged: JudgedMove | null, info: GameInfo, };

export type Practice = { lessons: Array<ListedLesson>, agenda: Agenda, sets: Array<ListedSet>,
/**
 * Why the person's progress cannot be read, if it cannot.
 */
trouble: string | null, };

export type Preferences = {
/**
 * The person's name in the records of their games.
 */
name: string, sound: boolean, theme: Theme, };

export type ProblemFile = { name: string, base64: string, };

/**
 * What the person has to answer with yes or no.
 */
export type Question = { "type": "take_back" } & Judgement | { "type": "play_on" } | { "type": "count" } & Tally;

export type Quiz = { side: Side,
/**
 * How many questions there are, and how each went that is over.
 */
questions: number, solved: Array<Solved>,
/**
 * There is none after the last, which leaves the score.
 */
question: QuizQuestion | null, };

export type QuizQuestion = {
/**
 * The number of the move that is asked for.
 */
number: number, stones: Array<Side | null>, last_move: Vertex | null, attempt: Attempt | null,
/**
 * What the review says, once the question is over.
 */
answer: JudgedMove | null, };

/**
 * How a record is kept, and how far its review has got.
 */
export type RecordStatus = { place: Place,
/**
 * How many games its file has.
 */
games: number, is_saved: boolean,
/**
 * Whether its file is an unfinished game against Tengen.
 */
is_adjourned: boolean, review: ReviewProgress | null, };

/**
 * Why a command was not obeyed.
 */
export type Refusal = { "type": "no_such_point", vertex: Vertex, } | { "type": "illegal", vertex: Vertex, cause: string, } | { "type": "not_your_turn" } | { "type": "question_open" } | { "type": "no_question" } | { "type": "not_counting" } | { "type": "no_stone_to_mark" } | { "type": "nothing_to_undo" } | { "type": "nothing_to_redo" } | { "type": "setting", cause: string, } | { "type": "game_over" };

export type ReviewProgress = { percent: number,
/**
 * The numbers of the moves that seem to have lost most so far, the worst first.
 */
suspects: Array<number>,
/**
 * The largest of the mistakes that are sure so far, the worst first.
 */
mistakes: Array<CheckedMistake>, };

export type ReviewSummary = {
/**
 * Each player's worst mistakes, the largest first.
 */
black: Array<MistakeEntry>, white: Array<MistakeEntry>,
/**
 * The moves that may be as bad, but are too unclear to judge.
 */
unclear: Array<MistakeEntry>,
/**
 * The players who seem too strong for the network.
 */
stronger: Array<Side>, network: string | null, };

export type ReviewedMove = {
/**
 * Moves are numbered from 1.
 */
number: number, color: Side, move: Vertex, phase: Phase,
/**
 * Given only if the move follows a set-up or is out of turn.
 */
before?: Outlook,
/**
 * The fall of the player's lead, which is never negative.
 */
points_lost: number, best: Vertex, best_line: Array<Vertex>,
/**
 * Whether the move was searched at length beside its rivals.
 */
examined: boolean, mistake: boolean,
/**
 * Whether it seems to lose as much as a mistake, but the searches cannot confirm that.
 */
unclear: boolean, good: boolean, unjudged?: Formality, black_win_rate: number, black_lead: number, };

export type SearchedMove = { move: Vertex,
/**
 * What the move loses against the best.
 */
points_lost: number, };

/**
 * Some cards that are drilled together.
 */
export type Set = { "type": "due" } | { "type": "built_in", grade: number, } | { "type": "own", name: string, };

/**
 * What a link is to hold.
 */
export type Shared = "record" | "position";

/**
 * A player, spelt as in SGF.
 */
export type Side = "B" | "W";

export type Solved = "at_once" | "later" | "no";

export type Step = { side: Side, vertex: Vertex,
/**
 * The stones that leave the board with it.
 */
captured: Array<Vertex>, };

export type StudyCommand = { "type": "step", nodes: number, } | { "type": "switch", variations: number, } | { "type": "go_to_node", node: number, } | { "type": "go_to_move", number: number, } | { "type": "go_to_main_line" } | { "type": "edit", node: number, edit: Edit, } | { "type": "undo" } | { "type": "analyse", on: boolean, } | { "type": "ask_about_group", vertex: Vertex | null, } | { "type": "start_quiz", side: Side, solved: Array<Solved>, } | { "type": "guess", vertex: Vertex, } | { "type": "show_answer" } | { "type": "next_question" } | { "type": "leave_quiz" };

export type StudyEvent = { "type": "position" } & Position | { "type": "analysis" } & Analysis | { "type": "graph" } & Graph | { "type": "review", summary: ReviewSummary | null, } | { "type": "group", question: GroupQuestion | null, } | { "type": "quiz", quiz: Quiz | null, } | { "type": "refused", reason: string, };

export type Symbol = { "type": "triangle" } | { "type": "square" } | { "type": "circle" } | { "type": "cross" } | { "type": "label", text: string, };

/**
 * The count with the stones that are marked as dead.
 */
export type Tally = {
/**
 * Each point's owner, row by row from the top left. A stone on the opponent's point is dead.
 */
owners: Array<Side | null>, black_points: number, white_points: number,
/**
 * The komi and any compensation for a handicap, which are added to White's points.
 */
white_bonus: number, result: string, };

export type Terms = { width: number, height: number,
/**
 * The person's colour. Without one it is drawn by lot.
 */
side: Side | null,
/**
 * Tengen's rank, such as `8k`. Without one it plays its best.
 */
rank: string | null, handicap: number,
/**
 * Without one, the komi is that of the rules for an even or a handicap game.
 */
komi: number | null, rules: string, clock: ClockTerms | null,
/**
 * Whether a move that loses much brings an offer to take it back.
 */
teach: boolean, };

export type Theme = "system" | "light" | "dark";

export type TitledLine = { title: string, line: Line, };

/**
 * A node as the tree shows it.
 */
export type TreeNode = { node: number, column: number, row: number,
/**
 * The row of its parent, which the root lacks.
 */
parent_row: number | null,
/**
 * Who moves in it, if anybody does.
 */
side: Side | null, moves: number, has_comment: boolean, };

/**
 * One player's loss a move from game to game, as one network sees it.
 */
export type Trend = { player: string,
/**
 * The oldest comes first.
 */
games: Array<TrendGame>, kinds: Array<CostlyKind>, };

export type TrendGame = { place: Place, date: string, opponent: string, points_lost: number, };

/**
 * A move and its player.
 */
export type Turn = { side: Side, vertex: Vertex, };

/**
 * A move as GTP spells it, such as `D4` or `pass`. Unlike a [`Move`], it needs no board to be read.
 */
export type Vertex = string;

/**
 * What a tab shows.
 */
export type View = { "type": "nothing" } | { "type": "game", name: string, } | { "type": "record", place: Place, address: string, } | { "type": "list" } | { "type": "practice" } | { "type": "drill", set: Set, } | { "type": "lesson", name: string, };

/**
 * What a busy session is working on.
 */
export type Work = { "type": "move" } | { "type": "verdict" } | { "type": "advice" } | { "type": "check" };
