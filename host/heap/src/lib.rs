//! Gives the memory that the allocator keeps back to the system.
//!
//! This is a crate of its own so that every other can forbid `unsafe`.

/// Releases the free pages of the heap. glibc would otherwise keep all that loading plugins took. Elsewhere it does
/// nothing.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is glibc's signature. The function takes no pointer, and any thread may call it at any time.
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
