//! Sums and maxima over each cell's neighbours, its row and its column.

use super::layout::SMALL;
use super::register::{Register, each, layout};

/// Each cell's neighbours in its row: the one in the same lane of the other half, and the other.
#[inline(always)]
fn beside<R: Register, const N: usize>(x: &[R; N]) -> [[R; N]; 2] {
    let near = each!(k => R::swapped(x, k));
    [near, each!(k => near[k].shuffled(const { layout::<R, N>().shift(0, [-1, 1]) }, k))]
}

/// Each cell's neighbours in its column. The first is in the group that pairs with its own, so that
/// the two share an operation.
#[inline(always)]
fn above_and_below<R: Register, const N: usize>(x: &[R; N]) -> [[R; N]; 2] {
    let step = R::PER_GROUP;
    let far = each!(k => match (x[(k + N - step) % N], x[(k + step) % N]) {
        (last, _) if k < step => last.shuffled(const { layout::<R, N>().shift(-1, [0; 2]) }, k),
        (_, first) if k >= N - step => first.shuffled(const { layout::<R, N>().shift(1, [0; 2]) }, k),
        (above, _) if k & step == 0 => above,
        (_, below) => below,
    });
    [each!(k => x[k ^ step]), far]
}

/// The sum of all groups, in every group.
#[inline(always)]
fn across_groups<R: Register, const N: usize>(x: &[R; N]) -> [R; N] {
    let mut sums = *x;
    for k in R::PER_GROUP..N {
        sums[k % R::PER_GROUP] += x[k];
    }
    each!(k => sums[k % R::PER_GROUP])
}

/// A register that grows whenever any of these does.
#[inline(always)]
pub fn tally<R: Register, const N: usize>(x: &[R; N]) -> R {
    let sums = across_groups(x);
    if R::PER_GROUP == 1 { sums[0] } else { sums[0] + sums[1] }
}

/// For each cell, a number about its 3×3 block, one about its row and one about its column.
#[derive(Clone, Copy)]
pub struct Sums<R, const N: usize> {
    pub blocks: [R; N],
    /// Only where a row and a column are both even or both odd. The other lanes are another row's.
    pub rows: [R; N],
    pub cols: [R; N],
}

impl<R: Register, const N: usize> Sums<R, N> {
    #[inline(always)]
    pub fn of(x: &[R; N]) -> Self {
        let [near, far] = beside(x);
        let pairs = each!(k => x[k] + near[k]);
        let triples = each!(k => pairs[k] + far[k]);
        let [near, far] = above_and_below(&triples);
        let bands = across_groups(x);
        Self {
            blocks: each!(k => triples[k] + near[k] + far[k]),
            rows: each!(k => along_bands::<R, N>(R::shared(&pairs, k))),
            cols: each!(k => across_bands::<R, N>(bands[k])),
        }
    }

    /// For each cell, the most that the sum of a block, row or column with that cell exceeds its
    /// threshold by, or `least` if that is more. `least` must not be negative.
    #[inline(always)]
    pub fn excess(&self, thresholds: &Self, least: &[R; N]) -> [R; N] {
        let blocks = each!(k => self.blocks[k] - thresholds.blocks[k]);
        let [near, far] = above_and_below(&blocks);
        let rows = each!(k => self.rows[k] - thresholds.rows[k]);
        let tall = each!(k => blocks[k].max(near[k]).max(far[k]));
        let tall = each!(k => if R::is_shared(k) { tall[k].max(rows[k]) } else { tall[k] });
        let [near, far] = beside(&tall);
        let cols = each!(k => self.cols[k] - thresholds.cols[k % R::PER_GROUP]);
        // What is ready first comes first, as each sweep waits for the one before it.
        each!(k => least[k].max(cols[k]).max(far[k]).max(tall[k].max(near[k])))
    }
}

/// Sums the 5 or 8 lanes of each band.
#[inline(always)]
fn along_bands<R: Register, const N: usize>(ones: R) -> R {
    let twos = ones + ones.shuffled(const { layout::<R, N>().rotate(0, 1) }, 0);
    let fours = twos + twos.shuffled(const { layout::<R, N>().rotate(0, 2) }, 0);
    let rest = if layout::<R, N>().groups == SMALL { ones } else { fours };
    fours + rest.shuffled(const { layout::<R, N>().rotate(0, 4) }, 0)
}

/// Sums the 3 or 2 bands of each half, lane by lane.
#[inline(always)]
fn across_bands<R: Register, const N: usize>(ones: R) -> R {
    let twos = ones + ones.shuffled(const { layout::<R, N>().rotate(1, 0) }, 0);
    match layout::<R, N>().groups {
        SMALL => twos + ones.shuffled(const { layout::<R, N>().rotate(2, 0) }, 0),
        _ => twos,
    }
}
