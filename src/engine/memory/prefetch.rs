//! Asking for memory before it is needed.

use std::mem::MaybeUninit;

use super::CACHE_LINE;

/// WebAssembly has no prefetch hint, so `prefetch` loads a byte. The processor waits for that, but only once for
/// several in a row. So there it pays to ask for things together, and only for those that will be needed.
pub(crate) const PREFETCH_WAITS: bool = cfg!(target_family = "wasm");

/// Starts loading `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    if PREFETCH_WAITS && size_of::<T>() > 0 {
        // SAFETY: the byte is part of `item`, it may be padding, and no other thread exists to write it.
        unsafe { std::ptr::from_ref(item).cast::<MaybeUninit<u8>>().read_volatile() };
    }
    prefetch_at(std::slice::from_ref(item), 0);
}

/// `prefetch_at` of so many cache lines, from the first item on. With a constant number there is no loop to run.
#[inline(always)]
pub(crate) fn prefetch_lines<const LINES: usize>(items: &[impl bytemuck::NoUninit]) {
    for line in 0..LINES {
        prefetch_at::<u8>(bytemuck::cast_slice(items), line * CACHE_LINE);
    }
}

/// What stands in for `prefetch_lines` where a prefetch waits. It does nothing elsewhere, or if the items are too short.
#[inline(always)]
pub(crate) fn preload_lines<const LINES: usize>(items: &[impl bytemuck::NoUninit]) {
    let lines: &[[u8; CACHE_LINE]] = bytemuck::cast_slice(items).as_chunks().0;
    if PREFETCH_WAITS && let Some(lines) = lines.first_chunk::<LINES>() {
        lines.iter().for_each(prefetch);
    }
}

/// A hint to load an item, by its index, which needs no check: a hint may point anywhere. Does nothing where stable
/// Rust has no such hint.
#[inline(always)]
pub(crate) fn prefetch_at<T>(items: &[T], index: usize) {
    let item = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no visible effect, and every x86-64 processor has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch(item.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
