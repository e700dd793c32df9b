//! Whole games against a simulated referee's clock. No real time passes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const OPENING: Stage = Stage { area: 361, empty: 361 };

/// A game in which we make `moves` moves, each arriving `lag` seconds late.
#[derive(Clone, Debug)]
struct Simulation {
    control: TimeControl,
    area: usize,
    moves: usize,
    lag: f64,
    /// Whether the referee sends `time_left`, in whole seconds rounded down.
    told: bool,
    settings: Settings,
}

impl Simulation {
    fn new(control: TimeControl, area: usize, moves: usize, lag: f64) -> Self {
        Self { control, area, moves, lag, told: false, settings: Settings::default() }
    }

    /// The referee's clock at the end, and the seconds that it charged.
    fn play(&self, mut think: impl FnMut(Budget) -> Duration) -> (Clock, f64) {
        let (mut ours, mut referee) = (Clock::new(self.control), Clock::new(self.control));
        let mut used = Duration::ZERO;
        for played in 0..self.moves {
            if self.told {
                let (time, count) = referee.time_left();
                ours.set_time_left(Duration::from_secs(time.as_secs()), count);
            }
            // Captures keep part of the board empty however long the game goes on.
            let empty = self.area.saturating_sub(played * 9 / 5).max(self.area / 4);
            let stage = Stage { area: self.area, empty };
            let budget = Budget::new(&ours, stage, &self.settings).unwrap();
            assert!(budget.least <= budget.normal && budget.normal <= budget.most, "{budget:?}");
            let limit = budget.limit.unwrap();
            assert!(budget.most <= limit && limit <= budget.last_limit, "{budget:?}");
            assert!(Some(budget.last_limit) <= ours.time_to_flag(), "{budget:?}");
            let thought = think(budget);
            ours.charge(thought + lag(self.control, self.area, &self.settings));
            referee.charge(thought + seconds(self.lag));
            used += thought + seconds(self.lag);
        }
        (referee, used.as_secs_f64())
    }

    fn survives(&self) -> bool {
        !self.play(|budget| budget.most).0.flag_fell()
    }
}

fn absolute(main: f64) -> TimeControl {
    TimeControl::Absolute { main: seconds(main) }
}

fn canadian(main: f64, period: f64, stones: u32) -> TimeControl {
    TimeControl::Canadian { main: seconds(main), period: seconds(period), stones }
}

fn byo_yomi(main: f64, period: f64, periods: u32) -> TimeControl {
    TimeControl::ByoYomi { main: seconds(main), period: seconds(period), periods }
}

fn fischer(main: f64, increment: f64, cap: Option<f64>) -> TimeControl {
    let (main, increment, cap) = (seconds(main), seconds(increment), cap.map(seconds));
    TimeControl::Fischer { main, increment, cap, move_limit: None }
}

fn budget_when_told(control: TimeControl, time: f64, count: u32) -> Budget {
    let mut clock = Clock::new(control);
    clock.set_time_left(seconds(time), count);
    let settings = Settings { move_time: Some(Duration::MAX), ..Settings::default() };
    Budget::new(&clock, OPENING, &settings).unwrap()
}

/// Clocks on which a game can be finished at all with up to 0.3 s of lag.
fn playable_controls() -> impl Strategy<Value = TimeControl> {
    let main = || prop_oneof![Just(0.0), 0.0..600.0];
    prop_oneof![
        (130.0..3600.0).prop_map(absolute),
        (main(), 0.5..30.0, 1..30u32).prop_map(|(m, each, n)| canadian(m, each * f64::from(n), n)),
        (main(), 0.5..60.0, 1..6u32).prop_map(|(m, period, n)| byo_yomi(m, period, n)),
        (1.0..600.0, 0.4..30.0, any::<bool>()).prop_map(|(m, increment, capped)| fischer(
            m,
            increment,
            capped.then_some(m)
        )),
        (130.0..600.0, 0.0..0.4).prop_map(|(m, increment)| fischer(m, increment, None)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_flag_never_falls(
        control in playable_controls(),
        side in 5..=19usize,
        allowance in 0.0..0.3f64,
        real_share in 0.0..=1.0f64,
        told: bool,
        hurries: u64,
    ) {
        let area = side * side;
        let mut game = Simulation::new(control, area, area * 4 / 5, allowance * real_share);
        game.told = told;
        game.settings.lag = Some(seconds(allowance));
        prop_assert!(game.survives());

        let mut hurries = hurries;
        let (referee, _) = game.play(|budget| {
            hurries = hurries.rotate_left(1);
            if hurries & 1 == 1 { Duration::ZERO } else { budget.most }
        });
        prop_assert!(!referee.flag_fell());
    }

    #[test]
    fn sudden_death_is_used_well(main in 10.0..900.0f64, side in 9..=19usize, told: bool) {
        let area = side * side;
        let main = main.max(area as f64 / 6.0);
        let game = Simulation { told, ..Simulation::new(absolute(main), area, area * 2 / 5, 0.05) };
        let (referee, used) = game.play(|budget| budget.normal);
        prop_assert!(!referee.flag_fell());
        prop_assert!(used > main / 3.0, "used {used}");
    }
}

#[test]
fn the_assumed_lag_is_enough_without_time_left() {
    assert!(Simulation::new(canadian(0.0, 10.0, 10), 361, 30, 0.3).survives());
    assert!(Simulation::new(absolute(60.0), 361, 400, 0.05).survives());
    assert!(Simulation::new(absolute(10.0), 81, 80, 0.05).survives());
}

#[test]
fn the_simulation_can_lose_on_time() {
    let mut game = Simulation::new(canadian(0.0, 10.0, 10), 361, 30, 0.3);
    game.settings.lag = Some(Duration::ZERO);
    assert!(!game.survives());
}

#[test]
fn byo_yomi_gets_most_of_one_period() {
    let budget = budget_when_told(byo_yomi(0.0, 30.0, 5), 30.0, 5);
    assert!(budget.least > seconds(15.0) && budget.most < seconds(29.0), "{budget:?}");
}

#[test]
fn the_search_makes_room_for_the_ending_only_where_the_clock_is_tight() {
    let tight = budget_when_told(byo_yomi(0.0, 1.0, 1), 1.0, 1);
    assert_eq!(tight.leaving(seconds(1.0)).most, tight.limit.unwrap() / 2);
    let ample = budget_when_told(absolute(600.0), 600.0, 0);
    assert_eq!(ample.leaving(seconds(1.0)), ample);
}

#[test]
fn a_judgement_is_waited_for_as_long_as_the_clock_can_bear() {
    let ample = budget_when_told(absolute(600.0), 600.0, 0);
    assert!(ample.last_limit > 2 * ample.limit.unwrap() && !ample.is_running_out, "{ample:?}");
    let low = budget_when_told(absolute(600.0), 5.0, 0);
    assert!(Some(low.last_limit) == low.limit && low.is_running_out, "{low:?}");
    assert!(!budget_when_told(byo_yomi(0.0, 1.0, 1), 1.0, 1).is_running_out);
}

#[test]
fn fischer_time_is_a_bank_however_it_is_presented() {
    for budget in [
        budget_when_told(fischer(600.0, 10.0, None), 600.0, 0),
        budget_when_told(canadian(590.0, 10.0, 1), 600.0, 1),
    ] {
        assert!(budget.normal > seconds(10.0) && budget.most < seconds(30.0), "{budget:?}");
    }
}

#[test]
fn an_increment_is_not_spent_before_it_is_credited() {
    assert!(budget_when_told(fischer(600.0, 10.0, None), 2.0, 0).most < seconds(1.5));
}

#[test]
fn an_empty_clock_means_moving_at_once() {
    assert_eq!(budget_when_told(absolute(1.0), 0.0, 0).most, Duration::ZERO);
}

#[test]
fn the_move_time_caps_every_clock_and_has_defaults() {
    let most = |control, move_time: Option<f64>, playouts| {
        let move_time = move_time.map(seconds);
        let settings = Settings { move_time, playouts, ..Settings::default() };
        Budget::new(&Clock::new(control), OPENING, &settings).map(|b| b.most.as_secs_f64())
    };
    let three_days = fischer(259_200.0, 86_400.0, None);
    assert_eq!(most(three_days, None, None), Some(60.0));
    assert_eq!(most(three_days, Some(5.0), None), Some(5.0));
    assert_eq!(most(TimeControl::Unlimited, None, None), Some(3.0));
    assert_eq!(most(TimeControl::Unlimited, Some(5.0), Some(100)), Some(5.0));
    assert_eq!(most(TimeControl::Unlimited, None, Some(100)), None);
}
