//! Passes text between JavaScript and the library, through one buffer in the module's memory.
//!
//! The caller writes a request where `request` points, and calls `answer`. The reply then lies where
//! `reply` points. Rust never follows a pointer, so only the names of the exports are `unsafe`.

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for a request of so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn request(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// Replaces the request by its reply, and returns the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = sumgrid::pinemi::page::answer(buffer).into_bytes();
        buffer.len()
    })
}

/// Where the reply lies.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}
