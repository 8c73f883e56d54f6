//! Bounds on the work one file can cause. All are far above real use.

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 2 << 20;

/// How deep lists and sections may nest, counting what aliases bring in.
pub const MAX_DEPTH: usize = 64;

/// How much a file's aliases may repeat in all. A value counts as its text plus [`VALUE_BYTES`].
pub const MAX_ALIAS_BYTES: usize = 4 << 20;

/// What a value costs against [`MAX_ALIAS_BYTES`] on top of its text.
pub const VALUE_BYTES: usize = 16;

/// How many errors, and how many warnings, one file lists.
pub const MAX_PROBLEMS: usize = 100;
