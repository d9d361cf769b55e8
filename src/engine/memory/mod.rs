//! Large aligned allocations, huge pages and prefetching.

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod cgroup;
mod prefetch;

use std::alloc::{self, Layout};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;

pub(crate) use prefetch::{PREFETCH_WAITS, prefetch, prefetch_at, prefetch_lines, preload_lines};

const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not enough memory")]
pub(crate) struct OutOfMemory;

/// A zeroed slice that starts on a cache line, on huge pages where the system has them.
pub(crate) struct Buffer<T: Zeroable> {
    start: NonNull<T>,
    length: usize,
    layout: Layout,
}

// SAFETY: a buffer owns its items, as a `Box<[T]>` does.
unsafe impl<T: Zeroable + Send> Send for Buffer<T> {}
// SAFETY: sharing a buffer shares only `&[T]`.
unsafe impl<T: Zeroable + Sync> Sync for Buffer<T> {}

impl<T: Zeroable> Buffer<T> {
    /// Every page is touched here, so that none faults later.
    pub fn zeroed(length: usize) -> Result<Self, OutOfMemory> {
        const { assert!(!std::mem::needs_drop::<T>()) };
        let needed = length.checked_mul(size_of::<T>()).ok_or(OutOfMemory)?.max(1);
        // A huge page must be whole, so one that would be mostly used is padded out.
        let bytes = if needed % HUGE_PAGE > HUGE_PAGE / 2 {
            (needed | (HUGE_PAGE - 1)).saturating_add(1)
        } else {
            needed
        };
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { CACHE_LINE }.max(align_of::<T>());
        let layout = Layout::from_size_align(bytes, alignment).map_err(|_| OutOfMemory)?;
        // SAFETY: the layout's size is not zero.
        let start = NonNull::new(unsafe { alloc::alloc(layout) }).ok_or(OutOfMemory)?;
        #[cfg(target_os = "linux")]
        if alignment == HUGE_PAGE {
            // SAFETY: the range is ours, and this advice never changes its contents.
            unsafe { libc::madvise(start.as_ptr().cast(), bytes, libc::MADV_HUGEPAGE) };
        }
        // SAFETY: `bytes` were just allocated. The compiler cannot see where the opaque pointer
        // leads, so it cannot swap these writes for lazily zeroed pages.
        unsafe { std::hint::black_box(start).write_bytes(0, bytes) };
        Ok(Self { start: start.cast(), length, layout })
    }
}

#[cfg(feature = "trainer")]
impl<T: Zeroable> Buffer<T> {
    /// Makes room for at least `length` items, on whole huge pages. What a shorter buffer held is lost.
    pub fn grow(&mut self, length: usize) -> Result<(), OutOfMemory> {
        if self.length < length {
            *self = Self::zeroed(length.next_multiple_of(HUGE_PAGE / size_of::<T>()))?;
        }
        Ok(())
    }
}

#[cfg(feature = "trainer")]
impl<T: Zeroable> Default for Buffer<T> {
    fn default() -> Self {
        Self::zeroed(0).expect("an empty buffer takes a single byte")
    }
}

impl<T: Zeroable> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `length` items are allocated and aligned, and zeros are valid items.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.length) }
    }
}

impl<T: Zeroable> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes the access exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.length) }
    }
}

impl<T: Zeroable> Drop for Buffer<T> {
    fn drop(&mut self) {
        // SAFETY: this is the pointer and the layout of the allocation.
        unsafe { alloc::dealloc(self.start.as_ptr().cast(), self.layout) };
    }
}

/// Whether the system would grant this much more address space now.
pub(crate) fn can_reserve(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_granted = trial.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(&trial);
    is_granted
}

/// Whether this much more memory could also be used. None of it is touched.
pub(crate) fn can_allocate(bytes: usize) -> bool {
    can_reserve(bytes) && usable_bytes().is_none_or(|usable| bytes as u64 <= usable)
}

/// Linux grants more than it has, or than a container may use, and then kills whoever touches it.
#[cfg(target_os = "linux")]
fn usable_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_machine = (system.total_memory() > 0).then(|| system.available_memory() + system.free_swap());
    in_machine.into_iter().chain(cgroup::spare_bytes()).min()
}

#[cfg(not(target_os = "linux"))]
fn usable_bytes() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buffers_are_zeroed_and_aligned() {
        for length in [0, 3, HUGE_PAGE / 3, HUGE_PAGE] {
            let buffer = Buffer::<u16>::zeroed(length).unwrap();
            assert_eq!((buffer.len(), buffer.as_ptr() as usize % CACHE_LINE), (length, 0));
            assert!(buffer.iter().all(|&item| item == 0));
        }
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(Buffer::<u64>::zeroed(usize::MAX / 4).is_err());
        assert!(Buffer::<u8>::zeroed(usize::MAX / 4).is_err());
        assert!(Buffer::<u8>::zeroed(usize::MAX).is_err());
        assert!(can_allocate(1 << 20) && !can_allocate(usize::MAX / 4));
    }
}
