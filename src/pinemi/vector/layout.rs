//! Where the cells of a board up to 15×15 lie in vector registers, at one byte each.
//!
//! Of N registers, number k holds rows k, k + N and so on, each in a *band* of lanes. So the rows
//! above and below lie in the same lanes of the neighbouring registers. The even columns take the
//! first half of a register, and the odd ones the second. Then three rows of 10 fit, and only a
//! swap ever crosses the halves, which processors keep apart. At 10×10:
//!
//! ```text
//!              columns 0 2 4 6 8               columns 1 3 5 7 9
//! register 0  | row 0 | row 4 | row 8 | pad || row 0 | row 4 | row 8 | pad |
//! register 1  | row 1 | row 5 | row 9 | pad || row 1 | row 5 | row 9 | pad |
//! register 2  | row 2 | row 6 |  pad  | pad || row 2 | row 6 |  pad  | pad |
//! register 3  | row 3 | row 7 |  pad  | pad || row 3 | row 7 |  pad  | pad |
//! ```

use fearless_simd::{i8x32, prelude::*, u8x32};

/// How many registers a board takes: a small one up to 10×10, or a large one.
pub const SMALL: usize = 4;
pub const LARGE: usize = 8;
pub const HALF: usize = 16;

pub type Lanes<S, const N: usize> = [i8x32<S>; N];
/// The registers in memory, where each row lies whole and in order.
pub type Stored<const N: usize> = [[i8; 2 * HALF]; N];

/// Builds an array of `N` registers from an expression of the register's number. A closure would
/// do, but one that is not inlined is compiled without the processor's vector features.
macro_rules! each {
    ($k:ident => $register:expr) => {{
        let $k = 0;
        let mut registers = [$register; N];
        #[allow(clippy::needless_range_loop, reason = "the number indexes other arrays too")]
        for $k in 1..N {
            registers[$k] = $register;
        }
        registers
    }};
}
pub(super) use each;

pub const fn max_side<const N: usize>() -> usize {
    if N == SMALL { 10 } else { 15 }
}

/// The lanes of a band.
pub const fn band_width<const N: usize>() -> usize {
    max_side::<N>().div_ceil(2)
}

/// The register and the first byte of a stored row.
pub const fn place<const N: usize>(row: usize) -> (usize, usize) {
    (row % N, row / N * 2 * band_width::<N>())
}

#[inline(always)]
pub fn from_stored<S: Simd>(simd: S, bytes: [i8; 2 * HALF]) -> i8x32<S> {
    let (first, second) = i8x32::load_array(simd, bytes).split();
    first.unzip_low(second).combine(first.unzip_high(second))
}

#[inline(always)]
pub fn to_stored<S: Simd>(register: i8x32<S>) -> [i8; 2 * HALF] {
    let (even, odd) = register.split();
    even.zip_low(odd).combine(even.zip_high(odd)).to_array()
}

/// The row and the column in a lane of register `k`. Padding lies below the board or beside it.
pub const fn cell<const N: usize>(k: usize, lane: usize) -> (usize, usize) {
    let (width, own) = (band_width::<N>(), lane % HALF);
    if own / width == HALF / width {
        return (max_side::<N>(), max_side::<N>());
    }
    (k + own / width * N, own % width * 2 + lane / HALF)
}

/// For each lane, the one in the same half whose value it takes. A negative one stands for 0.
#[derive(Clone, Copy)]
pub struct Shuffle([i8; 2 * HALF]);

impl Shuffle {
    /// From so many bands down, and in each half so many lanes along. Beyond the edges lie zeros.
    pub const fn shift<const N: usize>(down: isize, along: [isize; 2]) -> Self {
        Self::new::<N>(down, along, false)
    }

    /// Like `shift`, but what leaves at one edge comes in at the other.
    pub const fn rotate<const N: usize>(down: isize, along: isize) -> Self {
        Self::new::<N>(down, [along; 2], true)
    }

    const fn new<const N: usize>(down: isize, along: [isize; 2], wraps: bool) -> Self {
        let width = band_width::<N>() as isize;
        let bands = HALF as isize / width;
        let (mut sources, mut lane) = ([-1; 2 * HALF], 0);
        while lane < sources.len() {
            let own = (lane % HALF) as isize;
            let (band, place) = (own / width + down, own % width + along[lane / HALF]);
            let is_inside = 0 <= band && band < bands && 0 <= place && place < width;
            if own < bands * width && (wraps || is_inside) {
                sources[lane] = (band % bands * width + place % width) as i8;
            }
            lane += 1;
        }
        Self(sources)
    }

    /// It compiles to one instruction.
    #[inline(always)]
    pub fn of<S: Simd>(self, register: i8x32<S>) -> i8x32<S> {
        let sources = i8x32::load_array(register.simd, self.0);
        let taken = register.swizzle_dyn_within_blocks(sources.max(0).bitcast::<u8x32<S>>());
        sources.simd_ge(0).select(taken, i8x32::splat(register.simd, 0))
    }
}
