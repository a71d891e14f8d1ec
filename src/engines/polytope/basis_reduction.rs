//! Bases of a lattice. Floating point only chooses among exact steps, so it can make a basis
//! longer but never wrong.

use smallvec::{SmallVec, smallvec};

/// Lovász's condition.
const DELTA: f64 = 0.99;
/// Rounding errors could make the reduction cycle.
const MAX_STEPS: usize = 5000;

/// It carries two offsets along, modulo some number.
#[derive(Clone)]
pub struct Vector {
    pub entries: SmallVec<[i64; 16]>,
    pub offsets: [i64; 2],
}

impl Vector {
    /// `fit` makes an entry of each difference, or fails.
    fn less(
        &self,
        times: i64,
        other: &Self,
        modulus: i64,
        fit: impl Fn(i128) -> Option<i64>,
    ) -> Option<Self> {
        let less = |a: i64, b: i64| i128::from(a) - i128::from(times) * i128::from(b);

        let offsets =
            [0, 1].map(|at| remainder(less(self.offsets[at], other.offsets[at]), modulus));
        let mut entries = self.entries.clone();
        for (entry, &step) in entries.iter_mut().zip(&other.entries) {
            *entry = fit(less(*entry, step))?;
        }
        Some(Self { entries, offsets })
    }
}

/// From 0 up. A division of 128 bits is slow, and seldom needed.
pub fn remainder(number: i128, modulus: i64) -> i64 {
    match i64::try_from(number) {
        Ok(short) => short.rem_euclid(modulus),
        Err(_) => number.rem_euclid(modulus.into()) as i64,
    }
}

/// A triangular basis, by Euclid's algorithm, of what some vectors span together with `modulus`
/// times each unit vector. No entry of theirs is negative.
pub fn basis(vectors: impl Iterator<Item = Vector>, width: usize, modulus: i64) -> Vec<Vector> {
    let mut basis = vec![Vector { entries: smallvec![0; width], offsets: [0; 2] }; width];
    basis.iter_mut().enumerate().for_each(|(at, vector)| vector.entries[at] = modulus);
    let reduced = |entry: i128| Some(remainder(entry, modulus));
    for mut vector in vectors {
        for (at, known) in basis.iter_mut().enumerate() {
            while vector.entries[at] != 0 {
                let times = known.entries[at] / vector.entries[at];
                let rest = known.less(times, &vector, modulus, reduced).expect("a remainder fits");
                *known = std::mem::replace(&mut vector, rest);
            }
        }
    }
    basis
}

/// The reduction of Lenstra, Lenstra and Lovász, for independent vectors.
pub fn shorten(basis: &mut [Vector], modulus: i64) {
    let width = basis.first().map_or(1, |vector| vector.entries.len());
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    // Gram and Schmidt's vectors and their squares, for those before `next`.
    let (mut normals, mut squares, mut next) =
        (vec![0.0; basis.len() * width], vec![0.0; basis.len()], 0);
    for _ in 0..MAX_STEPS {
        let (done, rest) = normals.split_at_mut(next * width);
        let Some(own) = rest.get_mut(..width) else { return };
        let load = |own: &mut [f64], vector: &Vector| {
            own.iter_mut().zip(&vector.entries).for_each(|(real, &entry)| *real = entry as f64);
        };
        load(own, &basis[next]);
        for (earlier, normal) in done.chunks(width).enumerate().rev() {
            let times = (dot(own, normal) / squares[earlier]).round() as i64;
            if times != 0 {
                let fit = |entry: i128| entry.try_into().ok();
                let Some(shorter) = basis[next].less(times, &basis[earlier], modulus, fit) else {
                    return;
                };
                basis[next] = shorter;
                load(own, &basis[next]);
            }
        }
        let mut share = 0.0;
        for (normal, square) in done.chunks(width).zip(&squares) {
            share = dot(own, normal) / square;
            own.iter_mut().zip(normal).for_each(|(own, normal)| *own -= share * normal);
        }
        squares[next] = dot(own, own);
        if next > 0 && squares[next] < (DELTA - share * share) * squares[next - 1] {
            basis.swap(next - 1, next);
            next -= 1;
        } else {
            next += 1;
        }
    }
}
