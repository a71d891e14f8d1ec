//! The numbers that decide who works how much. None of them can change an answer.

use super::method::Work;

pub struct Tuning {
    /// The first allowance, which doubles with each round. It is about what a part of a few
    /// variables takes by any method, so that many small parts each start just one.
    pub first_turn: Work,
    /// Reading a part takes any method this much for each variable and term. Tuned on chains and
    /// trees of 10,000 variables, which should be counted in their first turn.
    pub per_term: Work,
    /// In early rounds no member gets less than one in so many parts of an allowance, up to so
    /// much work. That is under a millisecond, so a wrong guess does not slow a small part.
    pub early_share: (Work, Work),
    /// How many times its allowance a method gets that expects to finish. Tuned on posets and strips.
    pub head_start: Work,
    /// An unlikely member gets one in so many parts of an allowance. It holds the unlikely members
    /// of a dense system or a table to a tenth of the time.
    pub unlikely: Work,
    /// The same for one that wins now and then, tuned on the families of the benchmark `cliffs`.
    pub less_likely: Work,
    /// How long hopeless methods go on alone: some seconds.
    pub last_chance: Work,
    /// How long poor ones go on once another has run out of memory: a tenth of a second.
    pub last_chance_after_memory: Work,
    /// More than this, about a day, is as good as for ever.
    pub endless: Work,
    /// Simplifying a narrowed part and starting its portfolio, besides reading it.
    pub recount: Work,
    /// Listing one solution of a part of sums, for each of its variables.
    pub listed_value: Work,
    /// A lister looks at the budget about once for this much work.
    pub listing_look: Work,
    /// Listing the solutions for draws may take so many times their count.
    pub listed_draws: Work,
    /// Sampling skips the count if so many times in a row, up to so much work hits a solution.
    pub probes: (u32, Work),
    /// Making an envelope looks at the budget once for this much work for each variable.
    pub envelope_look: Work,
    /// With more links than this for each variable, differences are dense. A grid has fewer.
    pub dense_graph: usize,
    /// Beyond this width, tables with an entry for each value seldom beat the cones of differences.
    pub wide_graph: i128,
    /// With more variables, the numbers in tables of differences take more room than the tables.
    pub long_graph: usize,
    /// Up to this width, a tree's tables are too quick for polynomials to be worth a try.
    pub wide_tree: i128,
    /// Below each width, the most variables for which the cones of differences are tried. Beyond,
    /// dense systems have more vertices than other methods have states.
    pub narrow_cones: [(i128, usize); 2],
    /// From this median width on, trying each value of some sums is unlikely to win. Tuned on tables.
    pub wide_sums: u64,
    /// From this width on, trying the cases of some switches can beat trying the values that they order.
    pub wide_switch: u64,
    /// Up to this much, enumeration is likely to win, and is also the way to list solutions.
    pub quick_enumeration: Work,
    /// A sweep that seems to need more than this, some minutes, uses one in so many parts of its
    /// allowance. That guess is often far too high. Tuned on trees, and on boards with few clues.
    pub long_sweep: (Work, Work),
    /// For draws, tables get so much work before a method without them has a turn.
    pub tables_first: Work,
    /// The methods that count get so much, 10 ms, before coupling has a turn. Their draws are far quicker.
    pub counts_before_coupling: Work,
    /// Before a part is estimated, a method that expects to count it within the first of these may: a
    /// tenth of a second. It has the second for each term, and the third for each pair of a variable and
    /// a constraint, which is far less than the runs would take.
    pub count_first: [Work; 3],
    /// Random runs and slow draws do so many times the work of the methods that try to count beside them.
    pub runs_per_count: Work,
    /// Runs that show no promise of an interval go on for at least this, some ten seconds.
    pub vain_runs: Work,
    /// Finding a lattice's coordinates for an estimate may look at the budget so often.
    pub lattice_looks: u64,
    /// Before any method works beside it, a search does this much, and so many times what reading the
    /// part takes. Tuned on Mosaic, where most need no more.
    pub search_alone: (Work, Work),
    /// It then does so many times what each method may, which slows a hard search by about a third.
    pub search_per_count: Work,
    /// The methods beside it have one in so many parts of the memory.
    pub rival_memory: u64,
    /// The first turn of branch and bound for a best solution, which doubles. Tuned on knapsacks.
    pub first_climb: Work,
    /// Its first linear programme may take so many times a turn, as it cannot pause.
    pub root_climb: Work,
    /// Bisection on the objective waits for a turn of this size.
    pub first_bisection: Work,
    /// The first allowance of a walk for a formula. Most small systems need no more.
    pub first_formula: Work,
    /// The last count for a formula takes about so many times their mean. Tuned on tables and dice.
    pub last_count: Work,
    /// A formula for a sequence may take this much more than its terms have so far, a fifth of a second.
    pub formula_ahead: Work,
}

pub const TUNING: Tuning = Tuning {
    first_turn: 4000,
    per_term: 40,
    early_share: (4, 50_000),
    head_start: 16,
    unlikely: 32,
    less_likely: 4,
    last_chance: 500_000_000,
    last_chance_after_memory: 10_000_000,
    endless: 10_000_000_000_000,
    recount: 2000,
    listed_value: 60,
    listing_look: 30,
    listed_draws: 4,
    probes: (3, 16_000_000),
    envelope_look: 25,
    dense_graph: 4,
    wide_graph: 1000,
    long_graph: 2000,
    wide_tree: 100,
    narrow_cones: [(32, 14), (128, 24)],
    wide_sums: 64,
    wide_switch: 50,
    quick_enumeration: 500_000,
    long_sweep: (30_000_000_000, 8),
    tables_first: 100_000,
    counts_before_coupling: 1_000_000,
    count_first: [10_000_000, 4000, 500],
    runs_per_count: 4,
    vain_runs: 1_000_000_000,
    lattice_looks: 100_000,
    search_alone: (50_000, 12),
    search_per_count: 4,
    rival_memory: 4,
    first_climb: 50_000,
    first_bisection: 8_000_000,
    root_climb: 16,
    first_formula: 100_000,
    last_count: 4,
    formula_ahead: 20_000_000,
};

impl Tuning {
    /// The allowance of a member that is due one in `divisor` parts of a round.
    pub fn share(&self, round: Work, divisor: Work) -> Work {
        let (parts, most) = self.early_share;
        (round / divisor).max((round / parts).min(most))
    }

    /// What the methods may expect to take before a part of this size is estimated.
    pub fn count_first(&self, variables: usize, constraints: usize, terms: usize) -> Work {
        let [always, per_term, per_pair] = self.count_first;
        let pairs = variables as Work * constraints.min(variables) as Work;
        always + per_term * terms as Work + per_pair * pairs
    }

    /// What it takes to read a part of this size.
    pub fn reading(&self, variables: usize, terms: usize) -> Work {
        self.per_term * (variables + terms) as Work
    }
}
