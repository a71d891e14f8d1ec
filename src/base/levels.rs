//! For tests of vector code, which must give the same bytes on every processor.

use fearless_simd::Level;

/// Every set of vector instructions that this processor has.
pub fn all() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    [Level::baseline(), best].into_iter().chain(lesser.into_iter().flatten()).collect()
}
